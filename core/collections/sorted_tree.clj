;; The AVL tree under sorted maps and sets. A node is a raw array [entry left right height]; nil is the empty tree.
;; A comparator of nil stands for compare.
(ns clojure.core)

(defn- ^:inline tree-key [node] (.-key ^MapEntry (k/aget node 0)))

(defn- ^:inline tree-height [node] (if node (k/aget node 3) 0))

(defn- tree-node [entry left right]
  (let [left-height (tree-height left)
        right-height (tree-height right)]
    (k/array entry left right (k/+ (if (k/> left-height right-height) left-height right-height) 1))))

;; A side is the slot of a child: 1 for the left, 2 for the right. Mirrored cases share their code through it.
(defn- ^:inline other-side [side] (k/- 3 side))

(defn- with-child [node side child]
  (if (k/= side 1)
    (tree-node (k/aget node 0) child (k/aget node 2))
    (tree-node (k/aget node 0) (k/aget node 1) child)))

(defn- raise-child [node side]
  (let [child (k/aget node side)]
    (with-child child (other-side side) (with-child node side (k/aget child (other-side side))))))

(defn- rebalance [node]
  (let [lean (k/- (tree-height (k/aget node 1)) (tree-height (k/aget node 2)))]
    (if (and (k/< lean 2) (k/> lean -2))
      node
      (let [side (if (k/> lean 0) 1 2)
            child (k/aget node side)]
        (raise-child (if (k/< (tree-height (k/aget child side)) (tree-height (k/aget child (other-side side))))
                       (with-child node side (raise-child child (other-side side)))
                       node)
                     side)))))

(defn- replace-child [node side child]
  (let [height (tree-height child)
        sibling (k/aget node (other-side side))
        sibling-height (tree-height sibling)
        lean (k/- height sibling-height)
        copy (k/aset (k/aset (k/aclone node) side child) 3 (k/+ (if (k/> lean 0) height sibling-height) 1))]
    (if (k/< (k/* lean lean) 4) copy (rebalance copy))))

(defn- custom-order [comparator a b]
  (cond
    (k/not (and (host-number? a) (host-number? b))) (compare-with comparator a b)
    (k/= comparator >) (host-order b a)
    (k/= comparator <) (host-order a b)
    :else (compare-with comparator a b)))

(defmacro ^:private tree-order
  "A number whose sign orders key against the key of node. All three are locals."
  [comparator key node]
  `(let [other# (tree-key ~node)]
     (cond
       ~comparator (custom-order ~comparator ~key other#)
       (and (host-number? ~key) (host-number? other#)) (host-order ~key other#)
       :else (natural-order ~key other#))))

(defn- tree-find [root comparator key]
  (loop [node root]
    (when node
      (let [order (tree-order comparator key node)]
        (cond
          (k/< order 0) (recur (k/aget node 1))
          (k/> order 0) (recur (k/aget node 2))
          :else (k/aget node 0))))))

(defn- tree-put
  "node with key set to val. Pushes the entry that this replaces, if any, on the raw array `replaced`."
  [node comparator key val replaced]
  (if node
    (let [order (tree-order comparator key node)]
      (cond
        (k/< order 0) (replace-child node 1 (tree-put (k/aget node 1) comparator key val replaced))
        (k/> order 0) (replace-child node 2 (tree-put (k/aget node 2) comparator key val replaced))
        :else (do (k/apush replaced (k/aget node 0))
                  (k/aset (k/aclone node) 0 (MapEntry. (tree-key node) val)))))
    (k/array (MapEntry. key val) nil nil 1)))

(defn- tree-least-entry [node]
  (if-let [left (k/aget node 1)] (recur left) (k/aget node 0)))

(defn- tree-without-least [node]
  (if-let [left (k/aget node 1)]
    (replace-child node 1 (tree-without-least left))
    (k/aget node 2)))

(defn- tree-without
  "node without key; the same node if it lacks the key."
  [node comparator key]
  (when node
    (let [order (tree-order comparator key node)]
      (if (k/= order 0)
        (if-let [right (k/aget node 2)]
          (rebalance (tree-node (tree-least-entry right) (k/aget node 1) (tree-without-least right)))
          (k/aget node 1))
        (let [side (if (k/< order 0) 1 2)
              child (tree-without (k/aget node side) comparator key)]
          (if (k/= child (k/aget node side)) node (replace-child node side child)))))))

(defn- tree-fold
  "Folds (f acc entry) over node in order. A reduced result is returned still wrapped."
  [node f init]
  (if node
    (let [acc (tree-fold (k/aget node 1) f init)
          acc (if (instance? Reduced acc) acc (f acc (k/aget node 0)))]
      (if (instance? Reduced acc) acc (recur (k/aget node 2) f acc)))
    init))

;; A path is nil or a raw array [node path]: the nodes whose entries are still to come, the nearest first.
(defn- path-to-end [node side path]
  (if node (recur (k/aget node side) side (k/array node path)) path))

(defn- path-to-key [root comparator key side]
  (loop [node root, path nil]
    (if node
      (let [order (tree-order comparator key node)]
        (cond
          (k/= order 0) (k/array node path)
          (k/= side (if (k/< order 0) 1 2)) (recur (k/aget node side) (k/array node path))
          :else (recur (k/aget node (other-side side)) path)))
      path)))

(defn- tree-seq-along [path side]
  (when path (PersistentTreeMap$Seq. nil path side)))

(defclass clojure.lang.PersistentTreeMap$Seq [path side] [ASeq]
  (withMeta [_ new-meta] (PersistentTreeMap$Seq. new-meta path side))
  (first [_] (k/aget (k/aget path 0) 0))
  (next [_] (tree-seq-along (path-to-end (k/aget (k/aget path 0) (other-side side)) side (k/aget path 1)) side)))
