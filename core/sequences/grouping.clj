;; Building maps from sequences.
(ns clojure.core)

(defn- groups->map
  "The map of the entries of a key table, which is used up. groups is a raw array of them, oldest first."
  [^KeyTable table groups]
  (let [size (k/alength groups)
        small? (k/<= size 8)
        target (if small? (PersistentArrayMap. nil empty-layout) (editable-root (.-root table) table))]
    (loop [index 0]
      (when (k/< index size)
        (let [^MapEntry entry (k/aget groups index)]
          (cond
            small? (array-map-append! target (.-key entry) (.-val entry))
            ;; An entry that has its hash is in the trie already.
            (k/= 3 (k/alength entry)) (trie-put-entry! target table (k/apush entry (hash (.-key entry))))))
        (recur (k/+ index 1))))
    (set! (.-simple table) nil)
    (if small? target (PersistentHashMap. size target nil nil))))

(defn group-by
  "A map from each result of f to the vector of the items of coll that gave it, in order."
  [f coll]
  (let [table (key-table)
        add (fn [groups x]
              (let [group-key (f x)]
                (if-let [^MapEntry group (key-table-entry table group-key)]
                  (let [^PersistentVector members (.-val group)]
                    (set! (.-size members) (k/alength (k/apush (.-items members) x)))
                    groups)
                  (k/apush groups (key-table-add! table group-key [x])))))]
    (groups->map table (reduce add (k/array) coll))))

(defn frequencies
  "A map from each distinct item of coll to the number of times that it occurs."
  [coll]
  (let [table (key-table)
        add (fn [groups x]
              (if-let [^MapEntry group (key-table-entry table x)]
                (do (set! (.-val group) (k/+ (.-val group) 1))
                    groups)
                (k/apush groups (key-table-add! table x 1))))]
    (groups->map table (reduce add (k/array) coll))))

(defn zipmap
  "A map from each of ks to the item of vs at the same position, as far as both go."
  [ks vs]
  (let [owner (new-owner)]
    (loop [ks (seq ks) vs (seq vs) result {}]
      (if (and ks vs)
        (let [result (assoc-owned owner result (seq-first ks) (seq-first vs))]
          (recur (.next ks) (.next vs) result))
        result))))
