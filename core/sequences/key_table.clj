;; A mutable table whose keys compare by =, for functions that look up every item of a sequence.
;; Simple keys are only in its index, and the others only in its trie. entry-for finds either,
;; and the value of that entry may be changed in place.
(ns clojure.core)

(defclass jolt.KeyTable [] [HashTrie])

(defn- key-table []
  (KeyTable. 0 nil (k/table)))

(defn- key-table-add!
  "Adds x, which is absent, and returns its entry."
  [^KeyTable table x value]
  (if-let [simple (simple-key x)]
    (let [entry (MapEntry. x value)]
      (k/table-put (.-index table) simple entry)
      entry)
    (let [entry (trie-entry x value (hash x))]
      (when-not (.-root table)
        (set! (.-root table) (new-trie-node table)))
      (trie-put-entry! (.-root table) table entry)
      entry)))
