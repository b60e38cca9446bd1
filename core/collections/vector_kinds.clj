;; What all vectors share, and the vectors that are views: map entries, subvectors and arrays.
(ns clojure.core)

(defn- ^:numeric truncate-index
  "A number as a host integer, truncated as Java truncates an int argument."
  [n]
  (if (k/index? n 2147483648) n (int n)))

(defn- key->index
  "The host integer that an integer key stands for, or nil for any other key."
  [key]
  (cond
    (k/index? key 2147483648) key
    (instance? NarrowInteger key) (widened key)
    (integer? key) (.intValue key)))

(defn- required-index [key]
  (or (key->index key) (throw (IllegalArgumentException. "Key must be integer"))))

(defn- checked-index [n size]
  (let [index (truncate-index n)]
    (if (k/index? index size) index (throw-bad-index index size))))

;; A subclass supplies count and itemAt, which is given an index in range.
(definterface jolt.IndexedItems []
  (nth [this index]
    (let [size (.count this)]
      (.itemAt this (if (k/index? index size) index (checked-index index size)))))
  (nth [this index not-found] (.valAt this (truncate-index index) not-found))
  (valAt [this key] (.valAt this key nil))
  (valAt [this key not-found]
    (let [index (key->index key)]
      (if (k/index? index (.count this)) (.itemAt this index) not-found)))
  (containsKey [this key] (let [index (key->index key)] (k/index? index (.count this))))
  (entryAt [this key] (when (.containsKey this key) (MapEntry. key (.valAt this key))))
  (invoke [this key] (.nth this (required-index key))))

(defn- compare-short-vectors [a b]
  (let [end (k/alength a)]
    (if (k/= end (k/alength b))
      (loop [slot 1]
        (if (k/< slot end)
          (let [x (k/aget a slot)
                y (k/aget b slot)]
            (if (and (host-number? x) (host-number? y))
              (cond (k/< x y) -1, (k/> x y) 1, :else (recur (k/+ slot 1)))
              (let [order (compare x y)]
                (if (k/= order 0) (recur (k/+ slot 1)) order))))
          0))
      (if (k/< end (k/alength b)) -1 1))))

(defn- compare-vectors [a b]
  (when-not (instance? IPersistentVector b) (throw-wrong-kind b "clojure.lang.IPersistentVector"))
  (let [size (count a)]
    (if (k/= size (count b))
      (loop [index 0]
        (if (k/< index size)
          (let [order (compare (nth a index) (nth b index))]
            (if (k/= order 0) (recur (k/+ index 1)) order))
          0))
      (compare size (count b)))))

;; A subclass also supplies withItem, cons, pop and empty.
(defclass clojure.lang.APersistentVector []
  [IndexedItems AFn IPersistentVector List RandomAccess Comparable IHashEq Serializable]
  (orderAgainst [this other] (compare-vectors this other))
  (length [this] (.count this))
  (assocN [this n x]
    (let [size (.count this)]
      (if (k/= (truncate-index n) size) (.cons this x) (.withItem this (checked-index n size) x))))
  (assoc [this key x] (.assocN this (required-index key) x))
  (peek [this] (.valAt this (k/- (.count this) 1) nil))
  (seq [this] (indexed-seq this 0 1))
  (rseq [this] (indexed-seq this (k/- (.count this) 1) -1))
  (kvreduce [this f init]
    (let [size (.count this)]
      (loop [acc init, index 0]
        (if (k/< index size)
          (let [acc (f acc index (.itemAt this index))]
            (if (instance? Reduced acc) (.-value ^Reduced acc) (recur acc (k/+ index 1))))
          acc))))
  (equiv [this other] (items-equiv? this other))
  (equals [this other] (same-items? this other host-equals?))
  (hasheq [this] (hash-ordered-coll this))
  (hashCode [this] (ordered-hash-code this))
  (compareTo [this other] (compare-vectors this other)))

(defn- indexed-seq
  "The items of source from index on, forwards for a step of 1 and backwards for -1."
  [source index step]
  (when (and (k/>= index 0) (k/< index (.count source)))
    (k/make (if (k/= step 1) APersistentVector$Seq APersistentVector$RSeq) nil source index step)))

(defclass jolt.IndexedWalk [source index step] [ASeq Counted]
  (withMeta [this new-meta] (k/make (k/tag this) new-meta source index step))
  (index [_] index)
  (first [_] (.itemAt source index))
  (next [_] (indexed-seq source (k/+ index step) step))
  (count [_] (if (k/= step 1) (k/- (.count source) index) (k/+ index 1))))

(defclass clojure.lang.APersistentVector$Seq [] [IndexedWalk])
(defclass clojure.lang.APersistentVector$RSeq [] [IndexedWalk])

(defclass clojure.lang.MapEntry [key val] [APersistentVector IMapEntry]
  (key [_] key)
  (val [_] val)
  (getKey [_] key)
  (getValue [_] val)
  (count [_] 2)
  (itemAt [_ index] (if (k/= index 0) key val))
  (withItem [_ index x] (if (k/= index 0) [x val] [key x]))
  (cons [_ x] [key val x])
  (pop [_] [key])
  (empty [_] nil)
  (seq [_] (short-vector-seq [key val] 0))
  (hasheq [_] (pair-hash key val)))

(defn ^:inline MapEntry/new [key val]
  (k/tuple MapEntry key val))

(defn MapEntry/create [key val]
  (MapEntry. key val))

(defn- subvector-seq [v index]
  (when (k/< index (.count v)) (SubVectorSeq. nil v index 1)))

(defclass jolt.SubVectorSeq [] [APersistentVector$Seq]
  (withMeta [_ new-meta] (SubVectorSeq. new-meta source index 1))
  (next [_] (subvector-seq source (k/+ index 1)))
  (asSource [_]
    (let [end (if (k/< (k/+ index 64) (.count source)) (k/+ index 64) (.count source))]
      (array->run (.itemsBetween source index end) (subvector-seq source end)))))

(defclass clojure.lang.APersistentVector$SubVector [meta source start end] [APersistentVector IObj IKVReduce]
  (meta [_] meta)
  (withMeta [_ new-meta] (APersistentVector$SubVector. new-meta source start end))
  (count [_] (k/- end start))
  (itemsBetween [this from to]
    (if (instance? PersistentVector source)
      (vector-slice source (k/+ start from) (k/+ start to))
      (push-first-items (k/array) (k/- to from) (indexed-seq this from 1))))
  (seq [this]
    (if (k/<= (k/- end start) 16) (array-seq (.itemsBetween this 0 (k/- end start)) 0) (subvector-seq this 0)))
  (reduce [this f init]
    (if (instance? PersistentVector source) (vector-reduce source start end f init) (reduce f init (seq this))))
  (hasheq [this] (sequence-hash this))
  (itemAt [_ index] (let [at (k/+ start index)] (item-or (quick-item source at) (nth source at))))
  (withItem [_ index x] (APersistentVector$SubVector. meta (assoc source (k/+ start index) x) start end))
  (cons [_ x]
    (APersistentVector$SubVector. meta (if (k/= end (count source)) (conj source x) (assoc source end x)) start (k/+ end 1)))
  (withItems [this more]
    (if (k/> (k/- end start) (k/* 32 (k/alength more)))
      (reduce-array (fn [v x] (.cons v x)) this more 0 (k/alength more))
      (let [items (k/aconcat (.itemsBetween this 0 (k/- end start)) more)]
        (APersistentVector$SubVector. meta (array->vector items) 0 (k/alength items)))))
  (pop [_] (if (k/= (k/- end 1) start) [] (APersistentVector$SubVector. meta source start (k/- end 1))))
  (empty [_] (.withMeta [] meta)))

;; What vec makes of a short array of objects. As on the JVM, it shows later changes to the array.
(defclass jolt.ArrayView [meta items] [APersistentVector IObj IEditableCollection IKVReduce]
  (meta [_] meta)
  (withMeta [_ new-meta] (ArrayView. new-meta items))
  (count [_] (k/alength items))
  (itemAt [_ index] (k/aget items index))
  (snapshot [_] (.withMeta (array->vector (k/aclone items)) meta))
  (withItem [this index x] (assoc (.snapshot this) index x))
  (cons [this x] (conj (.snapshot this) x))
  (pop [this] (pop (.snapshot this)))
  (empty [_] (.withMeta [] meta))
  (seq [_] (when (k/> (k/alength items) 0) (prepend-array items nil)))
  (asTransient [this] (transient (.snapshot this))))

(defn ^{:pure :collection} subvec
  "A view of the items of the vector v from start up to end, or to its last. Takes constant time."
  {:types [([(vector a) & _] (vector a))]
   :sees [:object :value]}
  ([v start] (subvec v start (count v)))
  ([v start end]
   (when-not (instance? IPersistentVector v) (throw-wrong-kind v "clojure.lang.IPersistentVector"))
   (let [start (truncate-index start)
         end (truncate-index end)]
     (cond
       (or (k/< start 0) (k/< end start)) (throw-bad-index start (count v))
       (k/> end (count v)) (throw-bad-index end (count v))
       (k/= start end) []
       (instance? APersistentVector$SubVector v)
       (let [^APersistentVector$SubVector view v]
         (APersistentVector$SubVector. nil (.-source view) (k/+ (.-start view) start) (k/+ (.-start view) end)))
       :else (APersistentVector$SubVector. nil v start end)))))
