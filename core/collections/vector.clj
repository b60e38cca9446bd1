;; A vector starts flat: `items` is a raw array that starts with its items, and its slots end with its hash.
;; Versions share that array. It may run past `size`, and the version that ends where it ends appends in place.
;; Any other change copies the items of a short vector, and turns a long one into a trie, whose `items` is nil.
(ns clojure.core)

(defn- ^:inline flat-vector [meta size items]
  (k/make PersistentVector meta size items nil))

(defn- ^:inline longest-copied [] 128)

(defn- array->vector [items]
  (flat-vector nil (k/alength items) items))

(defn- ^:inline vector-item
  "The item at an index in range."
  [^PersistentVector v index]
  (if (.-items v)
    (k/aget (.-items v) index)
    (k/aget (trie-leaf v index) (k/bit-and index 31))))

(defn- ^:inline copy-items
  "A new raw array of the items of v."
  [^PersistentVector v]
  (if (.-items v) (k/aslice (.-items v) 0 (.-size v)) (trie-items v)))

(defn- ^:inline leading-array
  "A raw array, not to be changed, that starts with the items of v."
  [^PersistentVector v]
  (if (.-items v) (.-items v) (trie-items v)))

(defn- ^:inline within-double?
  "Items are not shared past a power of two, so that a vector never keeps many more alive than it has."
  [size larger]
  (k/< (k/bit-xor size larger) size))

(defn- vector-conj [^PersistentVector v x]
  (let [size (.-size v)]
    (if-let [items (.-items v)]
      (cond
        (and (k/>= size (k/alength items)) (within-double? size (k/+ size 1)))
        (flat-vector (.-meta v) (k/+ size 1) (k/apush items x))

        (k/< size (longest-copied)) (flat-vector (.-meta v) (k/+ size 1) (k/aset (k/aslice items 0 size) size x))

        ;; The nil makes any further version of v a branch, so that the items are copied only once.
        (k/= size (k/alength items)) (flat-vector (.-meta v) (k/+ size 1) (k/aset (k/aclone (k/apush items nil)) size x))
        :else (.conjAsTrie v x))
      (.conjAsTrie v x))))

(defn- vector-with-items
  "v followed by the items of a raw array, which it takes over."
  [^PersistentVector v more]
  (let [size (.-size v)
        items (.-items v)
        total (k/+ size (k/alength more))]
    (cond
      (k/= size 0) (flat-vector (.-meta v) total more)
      (and items (k/>= size (k/alength items)) (within-double? size total))
      (flat-vector (.-meta v) total (k/aconcat items more))

      (k/< size (k/* (longest-copied) (k/alength more))) (flat-vector (.-meta v) total (k/aconcat (copy-items v) more))
      :else (reduce-array vector-conj v more 0 (k/alength more)))))

(defn- vector-replace
  "v with x at an index in range."
  [^PersistentVector v index x]
  (let [size (.-size v)]
    (if (and (.-items v) (k/< size (longest-copied)))
      (flat-vector (.-meta v) size (k/aset (k/aslice (.-items v) 0 size) index x))
      (.replaceAsTrie v index x))))

(defn- vector-pop [^PersistentVector v]
  (let [size (k/- (.-size v) 1)]
    (cond
      (k/< size 0) (throw-empty-vector)
      (.-items v) (flat-vector (.-meta v) size (.-items v))
      :else (.popAsTrie v))))

(defn- vector-reduce
  "Reduces the items from index start up to end."
  [^PersistentVector v start end f init]
  (if-let [items (.-items v)]
    (let [result (reduce-array f init items start end)]
      (if (reduced? result) (.-value ^Reduced result) result))
    (.reduceAsTrie v start end f init)))

(defn- vectors-equiv? [^PersistentVector a ^PersistentVector b]
  (let [size (.-size a)]
    (if (k/= size (.-size b))
      (if (and (.-items a) (.-items b))
        (let [left (.-items a)
              right (.-items b)]
          (loop [index 0]
            (if (k/< index size)
              (if (same-value? (k/aget left index) (k/aget right index)) (recur (k/+ index 1)) false)
              true)))
        (.equiv a b))
      false)))

(defn- vector-hash [^PersistentVector v]
  (let [size (.-size v)
        items (leading-array v)]
    (loop [index 0, basis 1]
      (if (k/< index size)
        (let [x (k/aget items index)]
          (recur (k/+ index 1) (extend-ordered-hash basis (hash-of x))))
        (set! (.-cached-hash v) (finish-hash basis size))))))

(defn- vector-seq-from [^PersistentVector v index]
  (let [size (.-size v)]
    (when (k/< index size)
      (let [start (k/bit-and index -32)
            end (if (k/< (k/+ start 32) size) (k/+ start 32) size)]
        (if (.-items v)
          (PersistentVector$ChunkedSeq. nil (.-items v) index end v 0)
          (PersistentVector$ChunkedSeq. nil (trie-leaf v index) (k/- index start) (k/- end start) v start))))))

(defclass clojure.lang.PersistentVector [meta size items cached-hash shift root tail]
  [APersistentVector IObj IEditableCollection IReduce IKVReduce IDrop]
  (meta [_] meta)
  (withMeta [this new-meta] (k/aset (k/aclone this) 1 new-meta))
  (count [_] size)
  (itemAt [this index] (vector-item this index))
  (withItem [this index x] (vector-replace this index x))
  (invoke [this key] (if (k/index? key size) (vector-item this key) (nth this (required-index key))))
  (cons [this x] (vector-conj this x))
  (pop [this] (vector-pop this))
  (empty [_] (flat-vector meta 0 (k/array)))
  (seq [this] (vector-seq-from this 0))
  (drop [this n] (vector-seq-from this n))
  (hasheq [this] (hash this))
  (asTransient [this] (transient-vector this))
  (reduce [this f] (if (k/= size 0) (f) (vector-reduce this 1 size f (vector-item this 0))))
  (reduce [this f init] (vector-reduce this 0 size f init))
  ;; Methods, so that Janet compiles the trie only for a program that makes one.
  (conjAsTrie [this x] (trie-conj (if items (become-trie! this) this) x))
  (replaceAsTrie [this index x] (trie-replace (if items (become-trie! this) this) index x))
  (popAsTrie [this] (trie-pop this))
  (reduceAsTrie [this start end f init] (reduce-leaves this start end f init)))

(def PersistentVector/EMPTY [])

(defn PersistentVector/create [items]
  (array->vector (to-raw-array items)))

;; `base` is the index in the vector of the array's first item.
(defclass clojure.lang.PersistentVector$ChunkedSeq [^PersistentVector source base] [BlockSeq Counted IReduce IDrop]
  (next [_]
    (if (k/< (k/+ offset 1) end)
      (PersistentVector$ChunkedSeq. nil array (k/+ offset 1) end source base)
      (vector-seq-from source (k/+ base end))))
  (more [_]
    (if (k/< (k/+ offset 1) end)
      (PersistentVector$ChunkedSeq. nil array (k/+ offset 1) end source base)
      (or (vector-seq-from source (k/+ base end)) ())))
  (count [_] (k/- (.-size source) (k/+ base offset)))
  (drop [_ n] (vector-seq-from source (k/+ (k/+ base offset) n)))
  (laterBlocks [_] (vector-seq-from source (k/+ base end)))
  (reduce [this f] (vector-reduce source (k/+ (k/+ base offset) 1) (.-size source) f (.first this)))
  (reduce [_ f init] (vector-reduce source (k/+ base offset) (.-size source) f init)))
