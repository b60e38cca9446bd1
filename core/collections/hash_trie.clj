;; The trie under hash maps and hash sets. A node is a raw array: slot 0 holds the token of the transient that
;; may change it in place, and 16 more, chosen by 4 bits of the hash, hold nil, a MapEntry or another node.
;; Entries whose hashes are equal share a node that has :collision in slot 0, and then just those entries.
(ns clojure.core)

(defn- ^:inline trie-slot [h shift]
  (k/+ (k/bit-and (k/shift-right h shift) 15) 1))

(defn- collision-slot [node key]
  (loop [slot 1]
    (when (k/< slot (k/alength node))
      (if (= key (.-key ^MapEntry (k/aget node slot))) slot (recur (k/+ slot 1))))))

;; `root` may be nil. Lookup is a method so that `get` links no hashing into a program that has no trie.
(defclass jolt.HashTrie [size root] []
  (count [_] size)
  (findEntry [_ key]
    (when root
      (loop [node root, h (hash key)]
        (when-let [child (k/aget node (k/+ (k/bit-and h 15) 1))]
          (let [kind (k/aget child 0)]
            (cond
              (k/= kind MapEntry) (when (same-value? key (.-key ^MapEntry child)) child)
              (k/= kind :collision) (when-let [slot (collision-slot child key)] (k/aget child slot))
              :else (recur child (k/shift-right h 4)))))))))

(defn- ^:inline new-trie-node [owner]
  (k/array owner nil nil nil nil nil nil nil nil nil nil nil nil nil nil nil nil))

(defn- ^:inline editable-node
  "node itself if owner, which may be nil, owns it, and otherwise a copy."
  [node owner]
  (if owner
    (if (k/= owner (k/aget node 0)) node (k/aset (k/aclone node) 0 owner))
    (k/aclone node)))

(defn- editable-root [root owner]
  (if root (editable-node root owner) (new-trie-node owner)))

(defn- replace-entry! [node slot val]
  (let [^MapEntry entry (k/aget node slot)]
    (k/aset node slot (MapEntry. (.-key entry) val))
    entry))

(defn- collision-put! [node key val]
  (if-let [slot (collision-slot node key)]
    (replace-entry! node slot val)
    (do (k/apush node (MapEntry. key val)) nil)))

(defn- trie-put!
  "Sets key under an editable root, and returns the entry that it replaced, or nil."
  [root owner key val]
  (let [h (hash key)]
    (loop [node root, shift 0]
      (let [slot (trie-slot h shift)
            child (k/aget node slot)]
        (if child
          (let [kind (k/aget child 0)
                entry? (k/= kind MapEntry)]
            (cond
              (if owner (k/= kind owner) false) (recur child (k/+ shift 4))

              (k/not (if entry? true (k/= kind :collision)))
              (let [copy (editable-node child owner)]
                (k/aset node slot copy)
                (recur copy (k/+ shift 4)))

              (if entry? (same-value? key (.-key ^MapEntry child)) false)
              (replace-entry! node slot val)

              :else
              (let [other-hash (hash (.-key ^MapEntry (if entry? child (k/aget child 1))))]
                (if (k/= h other-hash)
                  (let [collision (if entry? (k/array :collision child) (k/aclone child))]
                    (k/aset node slot collision)
                    (collision-put! collision key val))
                  (let [deeper (k/aset (new-trie-node owner) (trie-slot other-hash (k/+ shift 4)) child)]
                    (k/aset node slot deeper)
                    (recur deeper (k/+ shift 4)))))))
          (do (k/aset node slot (MapEntry. key val)) nil))))))

(defn- collapse-node
  "What can stand for node: nil if it is empty, its entry if it has just one, or else itself."
  [node]
  (loop [slot 1, only nil]
    (if (k/< slot (k/alength node))
      (if-let [child (k/aget node slot)]
        (if only node (recur (k/+ slot 1) child))
        (recur (k/+ slot 1) only))
      (if (or (nil? only) (k/= (k/aget only 0) MapEntry)) only node))))

(defn- trie-remove
  "An editable form of node without key, which is present. h holds the bits of its hash that are still unread."
  [node owner h key]
  (let [slot (k/+ (k/bit-and h 15) 1)
        child (k/aget node slot)
        kind (k/aget child 0)]
    (k/aset (editable-node node owner) slot
            (cond
              (k/= kind MapEntry) nil
              (k/= kind :collision) (collapse-node (k/aremove (k/aclone child) (collision-slot child key)))
              :else (collapse-node (trie-remove child owner (k/shift-right h 4) key))))))

(defn- trie-without [root owner key]
  (trie-remove root owner (hash key) key))

(defn- trie-fold
  "Folds (f acc entry) over node from slot on. A reduced result is returned still wrapped."
  [node slot f init]
  (let [end (k/alength node)]
    (loop [acc init, slot slot]
      (if (k/< slot end)
        (if-let [child (k/aget node slot)]
          (let [acc (if (k/= (k/aget child 0) MapEntry) (f acc child) (trie-fold child 1 f acc))]
            (if (instance? Reduced acc) acc (recur acc (k/+ slot 1))))
          (recur acc (k/+ slot 1)))
        acc))))

(defn- trie-reduce [root f init]
  (if root (unreduced (trie-fold root 1 f init)) init))

(defn- trie-seq
  "The entries of node from slot on, then those that `resume`, a raw array [node slot resume], leads to.
  Each is passed through the function part, unless that is nil."
  [node slot resume part]
  (when node
    (loop [node node, slot slot, resume resume]
      (if (k/< slot (k/alength node))
        (let [child (k/aget node slot)]
          (cond
            (nil? child) (recur node (k/+ slot 1) resume)
            (k/= (k/aget child 0) MapEntry) (TrieSeq. nil node slot resume part)
            :else (recur child 1 (k/array node (k/+ slot 1) resume))))
        (when resume
          (recur (k/aget resume 0) (k/aget resume 1) (k/aget resume 2)))))))

(defclass jolt.TrieSeq [node slot resume part] [ASeq IReduce]
  (withMeta [_ new-meta] (TrieSeq. new-meta node slot resume part))
  (first [_] (if part (part (k/aget node slot)) (k/aget node slot)))
  (next [_] (trie-seq node (k/+ slot 1) resume part))
  (reduce [this f] (reduce f (.first this) (.next this)))
  (reduce [_ f init]
    (let [step (if part (fn [acc entry] (f acc (part entry))) f)]
      (loop [acc (trie-fold node slot step init), outer resume]
        (cond
          (instance? Reduced acc) (.-value ^Reduced acc)
          outer (recur (trie-fold (k/aget outer 0) (k/aget outer 1) step acc) (k/aget outer 2))
          :else acc)))))
