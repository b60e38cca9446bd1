;; A vector is a 32-way trie of raw arrays, and a tail that holds its last 1 to 32 items.
;; Versions share a tail: it may run past `size`, and the version that ends where it ends may append in place.
(ns clojure.core)

(defn- ^:inline tail-start [size]
  (k/bit-and (k/- size 1) -32))

(defn- vector-leaf
  "The raw array that holds the item at an index in range."
  [^PersistentVector v index]
  (if (k/>= index (tail-start (.-size v)))
    (.-tail v)
    (loop [node (.-root v), shift (.-shift v)]
      (if (k/> shift 0)
        (recur (k/aget node (k/bit-and (k/shift-right index shift) 31)) (k/- shift 5))
        node))))

(defn- ^:inline vector-item [^PersistentVector v index]
  (if (.-root v)
    (k/aget (if (if (k/< (.-shift v) 10) (k/< index (tail-start (.-size v))) false)
              (k/aget (.-root v) (k/shift-right index 5))
              (vector-leaf v index))
            (k/bit-and index 31))
    (k/aget (.-tail v) index)))

(defn- node-with-leaf
  "A copy of node, which may be nil, with leaf as its new last leaf, starting at index."
  [node shift index leaf]
  (let [slot (k/bit-and (k/shift-right index shift) 31)
        child (when (and node (k/< slot (k/alength node))) (k/aget node slot))]
    (k/apush (if node (k/aslice node 0 slot) (k/array))
             (if (k/= shift 5) leaf (node-with-leaf child (k/- shift 5) index leaf)))))

(defn- node-up-to
  "A copy of node that ends with the leaf holding index."
  [node shift index]
  (let [slot (k/bit-and (k/shift-right index shift) 31)
        kept (k/aslice node 0 (k/+ slot 1))]
    (if (k/= shift 5)
      kept
      (k/aset kept slot (node-up-to (k/aget node slot) (k/- shift 5) index)))))

(defn- vector-with-new-tail
  "Moves the full tail of v into its trie, and continues with the raw array tail."
  [^PersistentVector v tail]
  (let [start (k/- (.-size v) 32)
        full? (k/= (k/shift-right start (.-shift v)) 32)
        shift (if full? (k/+ (.-shift v) 5) (.-shift v))
        root (if full? (k/array (.-root v)) (.-root v))]
    (PersistentVector. (.-meta v) (k/+ (.-size v) (k/alength tail)) shift
                       (node-with-leaf root shift start (.-tail v)) tail)))

(defn- vector-conj [^PersistentVector v x]
  (let [size (.-size v)
        used (k/bit-and size 31)
        tail (.-tail v)]
    (cond
      (k/> used 0) (PersistentVector. (.-meta v) (k/+ size 1) (.-shift v) (.-root v)
                                      (k/apush (if (k/= used (k/alength tail)) tail (k/aslice tail 0 used)) x))
      (k/= size 0) (PersistentVector. (.-meta v) 1 5 nil (k/array x))
      :else (vector-with-new-tail v (k/array x)))))

(defn- vector-replace
  "v with x at an index in range."
  [^PersistentVector v index x]
  (let [size (.-size v)]
    (if (k/>= index (tail-start size))
      (PersistentVector. (.-meta v) size (.-shift v) (.-root v) (k/aset (k/aclone (.-tail v)) (k/bit-and index 31) x))
      (let [root (k/aclone (.-root v))]
        (loop [node root, shift (.-shift v)]
          (if (k/= shift 0)
            (k/aset node (k/bit-and index 31) x)
            (let [slot (k/bit-and (k/shift-right index shift) 31)
                  child (k/aclone (k/aget node slot))]
              (k/aset node slot child)
              (recur child (k/- shift 5)))))
        (PersistentVector. (.-meta v) size (.-shift v) root (.-tail v))))))

(defn- vector-without-tail [^PersistentVector v]
  (let [size (k/- (.-size v) 1)
        tail (vector-leaf v (k/- size 1))
        shift (.-shift v)]
    (if (k/= size 32)
      (PersistentVector. (.-meta v) size 5 nil tail)
      (let [root (node-up-to (.-root v) shift (k/- size 33))]
        (if (and (k/> shift 5) (k/= (k/alength root) 1))
          (PersistentVector. (.-meta v) size (k/- shift 5) (k/aget root 0) tail)
          (PersistentVector. (.-meta v) size shift root tail))))))

(defn- vector-pop [^PersistentVector v]
  (let [size (k/- (.-size v) 1)]
    (cond
      (k/< size 0) (throw-empty-vector)
      (k/> (k/bit-and size 31) 0) (PersistentVector. (.-meta v) size (.-shift v) (.-root v) (.-tail v))
      (k/= size 0) (.empty v)
      :else (vector-without-tail v))))

(defn- group-by-32
  "A raw array of the slices of 32 that make up the first `end` items."
  [items end]
  (loop [groups (k/array), start 0]
    (if (k/< start end)
      (let [stop (k/+ start 32)]
        (recur (k/apush groups (k/aslice items start (if (k/< stop end) stop end))) stop))
      groups)))

(defn- array->vector [items]
  (let [size (k/alength items)]
    (if (k/<= size 32)
      (PersistentVector. nil size 5 nil items)
      (loop [nodes (group-by-32 items (tail-start size)), shift 5]
        (if (k/<= (k/alength nodes) 32)
          (PersistentVector. nil size shift nodes (k/aslice items (tail-start size) size))
          (recur (group-by-32 nodes (k/alength nodes)) (k/+ shift 5)))))))

(defn- vector-reduce
  "Reduces the items from index start up to end."
  [v start end f init]
  (loop [acc init, index start, leaf (when (k/< start end) (vector-leaf v start))]
    (if (k/< index end)
      (let [acc (f acc (k/aget leaf (k/bit-and index 31)))
            index (k/+ index 1)]
        (if (instance? Reduced acc)
          (.-value ^Reduced acc)
          (recur acc index (if (k/= (k/bit-and index 31) 0) (vector-leaf v index) leaf))))
      acc)))

(defn- same-prefix? [left right length]
  (loop [index 0]
    (if (k/< index length)
      (if (same-value? (k/aget left index) (k/aget right index)) (recur (k/+ index 1)) false)
      true)))

(defn- vectors-equiv? [^PersistentVector a ^PersistentVector b]
  (let [size (.-size a)]
    (cond
      (k/not (k/= size (.-size b))) false
      (k/> size 32) (loop [start 0]
                      (let [left (k/- size start)]
                        (cond
                          (k/<= left 0) true
                          (same-prefix? (vector-leaf a start) (vector-leaf b start) (if (k/< left 32) left 32))
                          (recur (k/+ start 32))
                          :else false)))
      :else (same-prefix? (.-tail a) (.-tail b) size))))

(defn- vector-hash [^PersistentVector v]
  (let [size (.-size v)
        items (if (k/> size 32) (vector-reduce v 0 size push-item! (k/array)) (.-tail v))]
    (loop [index 0, basis 1]
      (if (k/< index size)
        (let [x (k/aget items index)]
          ;; Coordinates are the commonest vector keys, so their hashes are computed in line.
          (recur (k/+ index 1) (extend-ordered-hash basis (if (k/index? x 2147483648) (scramble x) (hash x)))))
        (finish-hash basis size)))))

(defn- vector-seq-from [^PersistentVector v index]
  (when (k/< index (.-size v))
    (PersistentVector$ChunkedSeq. nil v (vector-leaf v index) index)))

(defclass clojure.lang.PersistentVector [meta size shift root tail]
  [APersistentVector IObj IEditableCollection IReduce IKVReduce IDrop]
  (meta [_] meta)
  (withMeta [_ new-meta] (PersistentVector. new-meta size shift root tail))
  (count [_] size)
  (itemAt [this index] (vector-item this index))
  (withItem [this index x] (vector-replace this index x))
  (invoke [this key] (nth this (if (k/index? key size) key (required-index key))))
  (cons [this x] (vector-conj this x))
  (pop [this] (vector-pop this))
  (empty [_] (PersistentVector. meta 0 5 nil (k/array)))
  (seq [this] (vector-seq-from this 0))
  (drop [this n] (vector-seq-from this n))
  (hasheq [this] (vector-hash this))
  (asTransient [this] (transient-vector this))
  (reduce [this f] (if (k/= size 0) (f) (vector-reduce this 1 size f (vector-item this 0))))
  (reduce [this f init] (vector-reduce this 0 size f init)))

(def PersistentVector/EMPTY [])

(defn PersistentVector/create [items]
  (array->vector (to-raw-array items)))

(defclass clojure.lang.PersistentVector$ChunkedSeq [^PersistentVector source leaf index]
  [ASeq IChunkedSeq Counted IReduce IDrop]
  (withMeta [_ new-meta] (PersistentVector$ChunkedSeq. new-meta source leaf index))
  (first [_] (k/aget leaf (k/bit-and index 31)))
  (next [_]
    (let [following (k/+ index 1)]
      (cond
        (k/= (k/bit-and following 31) 0) (vector-seq-from source following)
        (k/< following (.-size source)) (PersistentVector$ChunkedSeq. nil source leaf following))))
  (count [_] (k/- (.-size source) index))
  (drop [_ n] (vector-seq-from source (k/+ index n)))
  (chunkedFirst [_]
    (let [remaining (k/- (.-size source) (k/bit-and index -32))]
      (ArrayChunk. leaf (k/bit-and index 31) (if (k/< remaining 32) remaining 32))))
  (chunkedNext [_] (vector-seq-from source (k/+ (k/bit-or index 31) 1)))
  (chunkedMore [this] (or (.chunkedNext this) ()))
  (reduce [this f] (vector-reduce source (k/+ index 1) (.-size source) f (.first this)))
  (reduce [_ f init] (vector-reduce source index (.-size source) f init)))
