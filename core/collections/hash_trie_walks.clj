;; Going through the entries of a hash trie. A `part` of 1 or 2 picks just their keys or values, and nil the whole.
(ns clojure.core)

(defn- collision-node
  "A node with the entries of a collision from position on. Its last child has any that do not fit."
  [collision position]
  (let [entries (k/aget collision 1)
        node (new-trie-node nil)]
    (loop [slot 0]
      (let [entry (k/at entries (k/+ position slot))]
        (cond
          (nil? entry) node
          (k/= slot 15) (k/aset node slot (collision-node collision (k/+ position slot)))
          :else (do (k/aset node slot entry)
                    (recur (k/+ slot 1))))))))

(defn- trie-gather
  "Appends to a raw array, until it has limit items, the entries of node from slot on and then those that `resume`,
  a raw array [node slot resume], leads to. Returns a seq of the others."
  [items limit node slot resume part]
  (loop [node node, slot slot, resume resume]
    (cond
      (k/< slot 16)
      (if-let [child (k/aget node slot)]
        (cond
          (trie-node? child) (recur child 0 (k/array node (k/+ slot 1) resume))
          (collision? child) (recur (collision-node child 0) 0 (k/array node (k/+ slot 1) resume))
          (k/< (k/alength items) limit) (do (k/apush items (if part (k/aget child part) child))
                                            (recur node (k/+ slot 1) resume))
          :else (TrieSeq. nil node slot resume part))
        (recur node (k/+ slot 1) resume))

      resume (recur (k/aget resume 0) (k/aget resume 1) (k/aget resume 2)))))

(defn- trie-seq [root part]
  (when root (trie-gather no-default 0 root 0 nil part)))

(defn- trie-fold
  "Folds (f acc entry) over node. A reduced result is returned still wrapped."
  [node part f init]
  (loop [acc init, slot 0]
    (if (k/< slot 16)
      (if-let [child (k/aget node slot)]
        (let [acc (cond
                    (trie-node? child) (trie-fold child part f acc)
                    (collision? child) (trie-fold (collision-node child 0) part f acc)
                    :else (f acc (if part (k/aget child part) child)))]
          (if (instance? Reduced acc) acc (recur acc (k/+ slot 1))))
        (recur acc (k/+ slot 1)))
      acc)))

(defn- trie-reduce [root part f init]
  (if root (unreduced (trie-fold root part f init)) init))

(defclass jolt.TrieSeq [node slot resume part] [ASeq]
  (withMeta [_ new-meta] (TrieSeq. new-meta node slot resume part))
  (first [_] (if part (k/aget (k/aget node slot) part) (k/aget node slot)))
  (next [_] (trie-gather no-default 0 node (k/+ slot 1) resume part)))

(defn- trie-map-values
  "A copy of a node or leaf with f applied to each value."
  [f child]
  (cond
    (trie-node? child) (let [copy (new-trie-node nil)]
                         (loop [slot 0]
                           (when (k/< slot 16)
                             (when-let [inner (k/aget child slot)]
                               (k/aset copy slot (trie-map-values f inner)))
                             (recur (k/+ slot 1))))
                         copy)
    (collision? child) (k/aset (k/aclone child) 1 (map-array (fn [entry] (trie-map-values f entry)) (k/aget child 1)))
    :else (trie-entry (k/aget child 1) (f (k/aget child 2)) (k/aget child 3))))
