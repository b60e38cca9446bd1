;; A mutable table whose keys compare by =, for functions that look up every item of a sequence.
;; Keys that the host compares correctly go in a raw table, and the others in a hash trie.
(ns clojure.core)

(defclass jolt.KeyTable [simple] [HashTrie])

(defn- key-table []
  (KeyTable. 0 nil (k/table)))

(defn- simple-number [x]
  (when (and (instance? Number x) (integer? x) (k/narrow? (unbox-double x)))
    (unbox-double x)))

(defn- ^:inline simple-key
  "The raw-table key that stands for x, or nil when it has none. 1N is the same key as 1."
  [x]
  (cond
    (k/scalar? x) (when (and x (k/= x x)) x)
    (instance? PersistentVector x) nil
    :else (simple-number x)))

(defn- key-table-entry
  "The entry for x, whose value may be changed in place, or nil."
  [^KeyTable table x]
  (if-let [simple (simple-key x)]
    (k/table-get (.-simple table) simple)
    (.findEntry table x)))

(defn- key-table-add!
  "Adds x, which is absent, and returns its entry."
  [^KeyTable table x value]
  (if-let [simple (simple-key x)]
    (let [entry (MapEntry. x value)]
      (k/table-put (.-simple table) simple entry)
      entry)
    (let [entry (trie-entry x value (hash x))]
      (when-not (.-root table)
        (set! (.-root table) (new-trie-node table)))
      (trie-put-entry! (.-root table) table entry)
      entry)))
