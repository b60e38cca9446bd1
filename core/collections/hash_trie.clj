;; The form that a hash map or set takes when many of its versions are in use, or its first entries are wanted after
;; each update. A node is a raw array of 16 children, chosen by 4 bits of the rank from the top, so that a walk has the
;; JVM's order. A child is nil, a node, or a leaf [key val rank next arrival]. `next` is nil or a leaf of the same rank,
;; and `arrival` the position that the entry had in the cells, or infinity for a later one.
(ns clojure.core)

(defslots Leaf [key val rank next arrival])

(defn- ^:inline top-scale [] 0x10000000)

(defn- ^:inline trie-slot [rank scale]
  (k/mod (k/div rank scale) 16))

(defn- ^:inline trie-node? [child]
  (k/= (k/alength child) 16))

(defn- ^:inline new-trie-node []
  (k/new-array 16))

(defn- hash-trie-find
  "The leaf for key, or nil."
  [root key]
  (let [rank (rank-of key)]
    (loop [child root, scale (top-scale)]
      (cond
        (nil? child) nil
        (trie-node? child) (recur (k/aget child (trie-slot rank scale)) (k// scale 16))
        (k/not (k/= rank (k/aget child :Leaf/rank))) nil
        (same-value? key (k/aget child :Leaf/key)) child
        :else (recur (k/aget child :Leaf/next) scale)))))

(defn- chain-with
  "Keys of one rank stay in the order in which they came, except that nil is first."
  [chain leaf]
  (cond
    (nil? chain) leaf
    (same-value? (k/aget leaf :Leaf/key) (k/aget chain :Leaf/key)) (k/aset (k/aclone chain) :Leaf/val (k/aget leaf :Leaf/val))
    (k/< (k/aget leaf :Leaf/arrival) (k/aget chain :Leaf/arrival)) (k/aset leaf :Leaf/next chain)
    :else (k/aset (k/aclone chain) :Leaf/next (chain-with (k/aget chain :Leaf/next) leaf))))

(defn- child-with [child leaf scale shared?]
  (cond
    (nil? child) leaf

    (trie-node? child)
    (let [slot (trie-slot (k/aget leaf :Leaf/rank) scale)]
      (k/aset (if shared? (k/aclone child) child) slot (child-with (k/aget child slot) leaf (k// scale 16) shared?)))

    (k/= (k/aget child :Leaf/rank) (k/aget leaf :Leaf/rank)) (chain-with child leaf)
    :else (child-with (k/aset (new-trie-node) (trie-slot (k/aget child :Leaf/rank) scale) child) leaf scale false)))

(defn- ^:inline new-leaf [key val arrival]
  (k/array key val (rank-of key) nil (if (nil? key) 0 arrival)))

(defn- hash-trie-put [root key val arrival]
  (child-with root (new-leaf key val arrival) (top-scale) true))

(defn- hash-trie-add!
  "Adds to a trie that nothing else has seen."
  [root key val arrival]
  (child-with root (new-leaf key val arrival) (top-scale) false))

(defn- collapsed
  "What can stand for node: nil if it is empty, its leaf if it has just one, or else itself."
  [node]
  (loop [slot 0, only nil]
    (if (k/< slot 16)
      (if-let [child (k/aget node slot)]
        (if (or only (trie-node? child)) node (recur (k/+ slot 1) child))
        (recur (k/+ slot 1) only))
      only)))

(defn- child-without [child key rank scale]
  (cond
    (nil? child) nil

    (trie-node? child)
    (let [slot (trie-slot rank scale)
          smaller (child-without (k/aget child slot) key rank (k// scale 16))
          node (k/aset (k/aclone child) slot smaller)]
      (if (or (k/= scale (top-scale)) (and smaller (trie-node? smaller))) node (collapsed node)))

    ;; A note that removes NaN has to find it.
    (or (same-value? key (k/aget child :Leaf/key)) (nil? (k/aget child :Leaf/next))) (k/aget child :Leaf/next)
    :else (k/aset (k/aclone child) :Leaf/next (child-without (k/aget child :Leaf/next) key rank scale))))

(defn- hash-trie-without
  "key is present."
  [root key]
  (child-without root key (rank-of key) (top-scale)))

(defn- hash-trie-fold
  "Folds (f acc key val) over a child. A reduced result is returned still wrapped."
  [child f init]
  (cond
    (or (nil? child) (instance? Reduced init)) init
    (trie-node? child) (loop [acc init, slot 0]
                         (if (k/< slot 16)
                           (recur (if (k/aget child slot) (hash-trie-fold (k/aget child slot) f acc) acc) (k/+ slot 1))
                           acc))
    :else (recur (k/aget child :Leaf/next) f (f init (k/aget child :Leaf/key) (k/aget child :Leaf/val)))))

(defslots Resume [node slot resume])

(defn- trie-seq
  "The leaves of node from slot on, and then those that `resume`, a raw array [node slot resume], leads to."
  [node slot resume part]
  (cond
    (k/< slot 16) (let [child (k/aget node slot)]
                    (cond
                      (nil? child) (recur node (k/+ slot 1) resume part)
                      (trie-node? child) (recur child 0 (k/array node (k/+ slot 1) resume) part)
                      :else (TrieSeq. nil child node (k/+ slot 1) resume part)))
    resume (recur (k/aget resume :Resume/node) (k/aget resume :Resume/slot) (k/aget resume :Resume/resume) part)))

(defclass jolt.TrieSeq [leaf node slot resume part] [ASeq]
  (withMeta [this new-meta] (k/aset (k/aclone this) :ASeq/meta new-meta))
  (first [_] (if part (k/aget leaf part) (MapEntry. (k/aget leaf :Leaf/key) (k/aget leaf :Leaf/val))))
  (next [_]
    (if-let [colliding (k/aget leaf :Leaf/next)]
      (TrieSeq. nil colliding node slot resume part)
      (trie-seq node slot resume part))))
