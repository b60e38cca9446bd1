;; What JVM Clojure has and Jolt lacks.
(ns clojure.core)

;; Not an Exception, so that a handler for bad input does not turn it into a wrong answer.
(defclass jolt.UnavailableError [] [Error])

(defn- unavailable
  "Throws for something that would work on the JVM. what names it, as the subject of a sentence."
  [what]
  (throw (k/make UnavailableError (k/concat what " is not available in Jolt") nil nil nil)))

(def ^:private inert-classes (k/table))

;; A class that Jolt does not provide. It has a name, and no instances.
;; Its bases on the JVM are kept apart from its supertypes, as it must not inherit methods that expect fields.
(defn- ^{:harmless :object, :makes :literal} inert-class
  ([name]
   (or (k/table-get inert-classes name)
       (let [inert (k/make-type name (k/array Object) (k/array) 1)]
         (k/table-put inert-classes name inert)
         inert)))
  ([name jvm-bases]
   (let [inert (inert-class name)]
     (k/table-put inert :jolt/jvm-bases jvm-bases)
     inert)))

;; What the build gives to the vars of Clojure that the library does not define.
(defn- absent-function [id]
  (fn [& _] (unavailable id)))

(defn- absent-value [id]
  (ExternalRoot. (fn [] (unavailable id)) nil))

(defn- forbid-binding! [v]
  (set! (.-validator ^Guard (guard-of v)) (fn [_] (var-root v)))
  v)

(defn- has-ancestor-where? [x test]
  (let [ancestors (k/type-ancestors (k/type-of x))]
    (loop [index 0]
      (and (k/< index (k/alength ancestors))
           (or (k/call test (k/type-name (k/aget ancestors index))) (recur (k/+ index 1)))))))

(defn- ^:rare throw-missing-member
  "owners is nil, or has between spaces the name of each class that has the member on the JVM."
  [x member arg-count owners]
  (let [owned? (and owners (has-ancestor-where? x (fn [name] (k/index-of owners (k/concat " " name " ") 0))))
        call (k/concat member " with " (k/integer-text arg-count) (if (k/= arg-count 1) " argument" " arguments"))]
    (cond
      (and (or (instance? IType x) (instance? Reified x))
           (or owned? (has-ancestor-where? x (fn [name] (k/table-get inert-classes name)))))
      (throw (k/make AbstractMethodError (k/concat (class-name x) " does not define " call) nil nil nil))

      owned? (unavailable (k/concat (class-name x) "." call))
      :else (throw (IllegalArgumentException. (k/concat (class-name x) " has no method or field " call))))))

(defn- public-field
  "(.-field x), for a field that some of the JVM's classes have. The library's may have a method in its place."
  [x field selector owners]
  (cond
    (or (nil? x) (k/table-get (k/type-slots (k/type-of x)) field)) (k/field x field)
    (has-ancestor-where? x (fn [name] (k/index-of owners (k/concat " " name " ") 0)))
    (if-let [method (k/find-method x selector)]
      (k/call method x)
      (unavailable (k/concat "The field " (class-name x) "." (k/keyword-text field))))
    :else (k/field x field)))

(defn- unless-unavailable
  "The exception that reports another one, unless that would let (catch Exception …) swallow what Jolt lacks."
  [wrapper]
  (if (instance? UnavailableError (ex-cause wrapper)) (ex-cause wrapper) wrapper))
