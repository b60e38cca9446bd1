;; Building maps from sequences.
(ns clojure.core)

;; A key table that also has its entries in a raw array, oldest first.
(defclass jolt.Groups [entries] [KeyTable])

(defn- new-tally []
  (Groups. 0 nil (k/table) (k/array)))

(defn- ^:inline add-group! [^Groups table key value]
  (k/apush (.-entries table) (key-table-add! table key value)))

(defn- groups->map
  "The map of the entries of a table of groups, which is used up."
  [^Groups table]
  (let [groups (.-entries table)
        size (k/alength groups)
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
    ;; The trie keeps the table alive, as the token of its nodes.
    (set! (.-index table) nil)
    (set! (.-entries table) nil)
    (if small? target (PersistentHashMap. size target nil nil nil))))

(defn group-by
  "A map from each result of f to the vector of the items of coll that gave it, in order."
  [f coll]
  (groups->map (reduce (fn [table x]
                         (let [group-key (f x)]
                           (if-let [^MapEntry group (entry-for table group-key)]
                             (let [^PersistentVector members (.-val group)]
                               (set! (.-size members) (k/alength (k/apush (.-items members) x))))
                             (add-group! table group-key [x]))
                           table))
                       (new-tally)
                       coll)))

(defn- tally! [table x]
  (if-let [^MapEntry group (entry-for table x)]
    (set! (.-val group) (k/+ (.-val group) 1))
    (add-group! table x 1))
  table)

(defn frequencies
  "A map from each distinct item of coll to the number of times that it occurs."
  [coll]
  (groups->map (reduce tally! (new-tally) coll)))

(defn zipmap
  "A map from each of ks to the item of vs at the same position, as far as both go."
  [ks vs]
  (let [owner (new-owner)]
    (loop [ks (seq ks) vs (seq vs) result {}]
      (if (and ks vs)
        (let [result (assoc-owned owner result (seq-first ks) (seq-first vs))]
          (recur (.next ks) (.next vs) result))
        result))))
