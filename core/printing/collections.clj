(ns clojure.core)

(defn- print-items
  "Calls (push-item printout item) for each. Walking the items may print too, so the text is sent before each step."
  [items push-item separator writer]
  (let [^Printout out (new-printout writer (prints-readably?))]
    (loop [items (seq items) room (when (print-options-used?) *print-length*)]
      (when items
        (let [more (next items)]
          (if (and room (k/= room 0))
            (.write writer "...")
            (do
              (k/call push-item out (first items))
              (when more (k/buffer-push (.-buffer out) separator))
              (send-printout out)
              (when more (recur more (and room (k/- room 1)))))))))))

(defn- print-bracketed
  "Prints items between delimiters, within *print-level* and *print-length*."
  [open push-item separator close items writer]
  (let [level (when (print-options-used?) *print-level*)]
    (if (and level (k/< level 1))
      (.write writer "#")
      (do
        (.write writer open)
        (if (and (print-options-used?) level)
          (binding [*print-level* (k/- level 1)]
            (print-items items push-item separator writer))
          (print-items items push-item separator writer))
        (.write writer close)))))

(defn- push-element [out x]
  (push-argument out "" x))

(defn- print-delimited [open coll close writer]
  (print-meta coll writer)
  (print-bracketed open push-element " " close coll writer))

(defn- print-seq [coll writer] (print-delimited "(" coll ")" writer))
(defn- print-vector [coll writer] (print-delimited "[" coll "]" writer))
(defn- print-set [coll writer] (print-delimited "#{" coll "}" writer))

(defn- push-entry [out entry]
  (push-argument (push-argument out "" (key entry)) " " (val entry)))

(defn- without-namespace [k]
  (if (k/keyword? k) (keyword nil (name k)) (symbol nil (name k))))

(defn- push-entry-without-namespace [out entry]
  (push-argument (push-argument out "" (without-namespace (key entry))) " " (val entry)))

(defn- narrowed-namespace
  "The namespace of the key k if shared is that or nil, and otherwise nil."
  [shared k]
  (let [own (cond (k/keyword? k) (k/aget (parts-of k) :KeywordParts/ns) (symbol? k) (.-ns ^Symbol k))]
    (when (or (nil? shared) (k/= own shared)) own)))

(defn- shared-namespace
  "A step of reduce-kv that gives the namespace which all the keys have, if there is one."
  [shared k _]
  (or (narrowed-namespace shared k) (k/constant (reduced nil))))

(defn- shared-key-namespace [m]
  (reduce-kv shared-namespace nil m))

(defn- print-entries [m writer]
  (print-bracketed "{" push-entry ", " "}" m writer))

(defn- print-whole-map [m writer]
  (print-meta m writer)
  (if-let [shared (and (prints-namespace-maps?) (shared-key-namespace m))]
    (print-bracketed (k/concat "#:" shared "{") push-entry-without-namespace ", " "}" m writer)
    (print-entries m writer)))

(defn- print-record [record writer]
  (print-meta record writer)
  (.write writer (k/concat "#" (class-name record)))
  (print-entries record writer))

(extend-class ISeq
  (printTo [coll writer] (print-seq coll writer))
  (toString [coll] (printed-text coll)))

(extend-class IPersistentVector
  (printTo [coll writer] (print-vector coll writer))
  (toString [coll] (printed-text coll)))

(extend-class IPersistentSet
  (printTo [coll writer] (print-set coll writer))
  (toString [coll] (printed-text coll)))

(extend-class IPersistentMap
  (printTo [m writer] (print-whole-map m writer))
  (toString [m] (printed-text m)))

(extend-class Eduction
  (printTo [coll writer]
    (if *print-readably* (print-seq coll writer) (print-object coll writer))))

(extend-class LazySeq
  (toString [coll] (hashed-name coll)))

(extend-class Record
  (printTo [record writer] (print-record record writer))
  (toString [record] (hashed-name record)))

;; Clojure's collections implement Java's interfaces too, and may inherit these methods first.
(extend-class Collection
  (printTo [coll writer]
    (cond
      (instance? ISeq coll) (print-seq coll writer)
      (instance? IPersistentVector coll) (print-vector coll writer)
      (instance? IPersistentSet coll) (print-set coll writer)
      (not *print-readably*) (print-object coll writer)
      (instance? RandomAccess coll) (print-vector coll writer)
      (instance? List coll) (print-seq coll writer)
      (instance? Set coll) (print-set coll writer)
      :else (print-object coll writer))))

(extend-class Map
  (printTo [m writer]
    (cond
      (instance? IPersistentMap m) (print-whole-map m writer)
      *print-readably* (print-entries m writer)
      :else (print-object m writer))))

;; Libraries call these two private functions of Clojure's.
(defn- print-sequential [open print-one separator close items writer]
  (print-bracketed open (fn [_ x] (print-one x writer)) separator close items writer))

(defn- print-map [m print-one writer]
  (print-sequential "{" (fn [[k v] _] (print-one k writer) (.write writer " ") (print-one v writer)) ", " "}" m writer))
