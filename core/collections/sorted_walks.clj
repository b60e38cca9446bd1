;; Walks over a sorted tree. step is 2 to ascend and -2 to descend. part is 0 for keys, 1 for values and nil for entries.
;; A path is nil at the root, or a raw array [branch slot path]: where the node in hand was found.
;; In the first leaf of an ascending walk, which often goes no further, the tree itself stands for the path.
(ns clojure.core)

(defslots TreePath [branch slot above])

(defn- ^:inline leaf-item [leaf slot part]
  (if part (k/aget leaf (k/+ slot part)) (MapEntry. (k/aget leaf slot) (k/aget leaf (k/+ slot 1)))))

(defn- ^:inline slot-within? [node slot]
  (if (k/< slot (k/alength node)) (k/>= slot 0) false))

(defn- walk-from-end [node height path step part]
  (let [slot (if (k/> step 0) 0 (k/- (k/alength node) 2))]
    (if (k/> height 0)
      (recur (k/aget node (k/+ slot 1)) (k/- height 1) (k/array node slot path) step part)
      (PersistentTreeMap$Seq. nil node slot path step part))))

(defn- path-to-first-leaf [^SortedTree tree]
  (loop [node (.-root tree), height (.-height tree), path nil]
    (if (k/> height 0) (recur (k/aget node 1) (k/- height 1) (k/array node 0 path)) path)))

(defn- walk-from-next-leaf [path step part]
  (loop [path (if (and path (k/> (k/alength path) 3)) (path-to-first-leaf path) path), height 0]
    (when path
      (let [branch (k/aget path :TreePath/branch)
            slot (k/+ (k/aget path :TreePath/slot) step)]
        (if (slot-within? branch slot)
          (walk-from-end (k/aget branch (k/+ slot 1)) height (k/array branch slot (k/aget path :TreePath/above)) step part)
          (recur (k/aget path :TreePath/above) (k/+ height 1)))))))

(defn- walk-tree [^SortedTree tree step part]
  (when (k/> (.-size tree) 0)
    (if (k/> step 0)
      (loop [node (.-root tree), height (.-height tree)]
        (if (k/> height 0) (recur (k/aget node 1) (k/- height 1)) (PersistentTreeMap$Seq. nil node 0 tree step part)))
      (walk-from-end (.-root tree) (.-height tree) nil step part))))

(defn- walk-from-key
  "A seq that starts at key, or else at the key that would follow it."
  [^SortedTree tree key step part]
  (loop [node (.-root tree), height (.-height tree), path nil, kind (shared-kind tree key)]
    (let [found (search-node node (.-comparator tree) kind key)]
      (if (k/> height 0)
        (let [slot (child-slot found)]
          (recur (k/aget node slot) (k/- height 1) (k/array node (k/- slot 1) path) kind))
        (let [slot (if (found-slot? found) found (k/+ found (k// step 2)))]
          (if (slot-within? node slot)
            (PersistentTreeMap$Seq. nil node slot path step part)
            (walk-from-next-leaf path step part)))))))

(defmacro ^:private fold-walk
  "Folds over a seq of a tree, or nil, making no cells. The last form gives the next acc, from leaf and slot."
  [[acc init leaf slot walk] form]
  `(loop [~acc ~init, ^PersistentTreeMap$Seq walk# ~walk]
     (if walk#
       (let [~leaf (.-leaf walk#)
             step# (.-step walk#)
             end# (if (k/> step# 0) (k/alength ~leaf) -2)
             result# (loop [~acc ~acc, ~slot (.-slot walk#)]
                       (if (k/= ~slot end#)
                         ~acc
                         (let [~acc ~form] (if (reduced? ~acc) ~acc (recur ~acc (k/+ ~slot step#))))))]
         (if (reduced? result#)
           (.-value ^Reduced result#)
           (recur result# (walk-from-next-leaf (.-path walk#) step# nil))))
       ~acc)))

(defn- reduce-walk [f init walk part]
  (fold-walk [acc init leaf slot walk] (f acc (leaf-item leaf slot part))))

(defn- reduce-walk-kv [f init walk]
  (fold-walk [acc init leaf slot walk] (f acc (k/aget leaf slot) (k/aget leaf (k/+ slot 1)))))

(defn- leaf-run
  "A run of at most limit items of a walk. A walk that stops early should have made few, so only later runs are long."
  [^PersistentTreeMap$Seq walk limit]
  (let [leaf (.-leaf walk), step (.-step walk), part (.-part walk)
        left (if (k/> step 0) (k// (k/- (k/alength leaf) (.-slot walk)) 2) (k/+ (k// (.-slot walk) 2) 1))
        size (if (k/< left limit) left limit)]
    (loop [items (k/new-array size), index 0, slot (.-slot walk)]
      (if (k/< index size)
        (recur (k/aset items index (leaf-item leaf slot part)) (k/+ index 1) (k/+ slot step))
        (let [more (if (k/< size left)
                     (PersistentTreeMap$Seq. nil leaf slot (.-path walk) step part)
                     (walk-from-next-leaf (.-path walk) step part))]
          (array->run items (when more (k/aset more :PersistentTreeMap$Seq/follows-run? true))))))))

(defslots ^:extra PersistentTreeMap$Seq [follows-run?])

(defclass clojure.lang.PersistentTreeMap$Seq [leaf slot path step part] [ASeq]
  (asSource [this] (leaf-run this (if (k/at this :PersistentTreeMap$Seq/follows-run?) 32 3)))
  (withMeta [_ new-meta] (PersistentTreeMap$Seq. new-meta leaf slot path step part))
  (first [_] (leaf-item leaf slot part))
  (next [_]
    (let [following (k/+ slot step)]
      (if (slot-within? leaf following)
        (PersistentTreeMap$Seq. nil leaf following path step part)
        (walk-from-next-leaf path step part))))
  (reduce [this f] (reduce-walk f (.first this) (.next this) part))
  (reduce [this f init] (reduce-walk f init this part)))
