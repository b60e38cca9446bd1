;; A mutable table whose keys compare by =, for functions that look up every item of a sequence.
;; Keys that the host compares correctly go in a raw table, and the others in a transient map.
(ns clojure.core)

(defclass jolt.KeyTable [simple others] [])

(defn- key-table []
  (KeyTable. (k/table) nil))

(defn- simple-key
  "The raw-table key that stands for x, or nil when it has none."
  [x]
  (cond
    (k/number? x) (when (k/narrow? x) x)
    (or (k/string? x) (k/keyword? x) (k/char? x)) x
    ;; 1N is the same key as 1.
    (and (instance? Number x) (integer? x) (k/narrow? (unbox-double x))) (unbox-double x)))

(defn- key-table-get [^KeyTable table x]
  (if-let [simple (simple-key x)]
    (k/table-get (.-simple table) simple)
    (get (.-others table) x)))

(defn- key-table-put
  "Stores a truthy value under x, and returns that value."
  [^KeyTable table x value]
  (if-let [simple (simple-key x)]
    (k/table-put (.-simple table) simple value)
    (set! (.-others table) (assoc! (or (.-others table) (transient {})) x value)))
  value)
