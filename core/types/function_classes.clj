;; As on the JVM, a function that a var names has a class of its own, which libraries read the name from
;; or extend protocols to. The class is made when it is first asked for. Other functions share one.
(ns clojure.core)

(def ^:private function-classes (k/table))

(defn- function-label [f]
  (let [label (or (k/fn-name f) "fn")]
    (cond
      ;; What the library's functions are called in Janet.
      (k/prefix? "clj/" label) (k/concat "clojure.core" (k/offset-slice label 3 (k/text-size label)))
      (k/offset-of label "/" 0) label
      :else (k/concat "clojure.core/" label "--0"))))

(defn- ^:rare function-class-name [label]
  (let [slash (k/offset-of label "/" 0)]
    (k/concat (munged-text (k/offset-slice label 0 slash)) "$"
              (munged-text (k/offset-slice label (k/+ slash 1) (k/text-size label))))))

(defn- function-class [f]
  (let [label (function-label f)]
    (or (k/table-get function-classes label)
        (let [made (k/make-type (function-class-name label) (k/array AFunction) (k/array) 1)]
          (k/table-put function-classes label (k/table-put made :jolt/function true))
          made))))

(defn- known-class
  "The most specific class of x that exists so far."
  [x]
  (or (when (k/fn? x) (k/table-get function-classes (function-label x))) (k/type-of x)))

(defn- ^{:returns :boolean} is-instance? [type x]
  (or (k/instance? type x) (and (k/fn? x) (k/= type (known-class x)))))
