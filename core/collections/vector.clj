;; A vector of up to 32 items without metadata is a tuple: its type, then its items. Any other is a LongVector.
(ns clojure.core)

(defn- ^:inline longest-short-vector [] 32)

(defclass ^:abstract clojure.lang.PersistentVector [] [APersistentVector IObj IEditableCollection IReduce IKVReduce IDrop]
  (shownType [_] PersistentVector)
  (withItem [this index x] (assoc this index x))
  (cons [this x] (conj this x))
  (pop [this] (pop this))
  (hasheq [this] (hash this))
  (asTransient [this] (transient-vector this))
  (reduce [this f]
    (if (k/= (vector-size this) 0) (f) (vector-reduce this 1 (vector-size this) f (vector-item this 0))))
  (reduce [this f init] (vector-reduce this 0 (vector-size this) f init)))

(defclass jolt.ShortVector [first-item] [PersistentVector]
  (meta [_] nil)
  (withMeta [this new-meta] (if new-meta (long-vector new-meta (copy-items this)) this))
  (count [this] (k/- (k/alength this) 1))
  (itemAt [this index] (k/aget this (k/+ index 1)))
  (invoke [this key] (item-or (slot-item this key) (nth this (required-index key))))
  (empty [_] [])
  (seq [this] (short-vector-seq this 0))
  (drop [this n] (short-vector-seq this n)))

(def ^:private empty-vector (k/tuple ShortVector))

(def PersistentVector/EMPTY empty-vector)

(defn PersistentVector/create [items]
  (array->vector (to-raw-array items)))

(defn- ^{:harmless :collection, :makes :literal} array->vector
  {:types [([(raw a)] (vector a))]}
  [items]
  (cond
    (k/> (k/alength items) (longest-short-vector)) (long-vector nil items)
    (k/= (k/alength items) 0) []
    :else (k/tuple-of ShortVector items)))

(defn- ^:inline vector-size [v]
  (if (instance? ShortVector v) (k/- (k/alength v) 1) (.-size ^LongVector v)))

(defn- ^:inline pair?
  "True for a tuple of two items, which are in its slots 1 and 2."
  [x]
  (if (instance? ShortVector x) (k/= (k/alength x) 3) (instance? MapEntry x)))

(defn- ^:inline vector-item
  "The item at an index in range."
  [v index]
  (if (instance? ShortVector v)
    (k/aget v (k/+ index 1))
    (if (.-cells ^LongVector v) (k/aget (.-cells ^LongVector v) index) (.itemAt v index))))

(defn- ^:inline vector-slice
  "A new raw array of the items from start up to end."
  [v start end]
  (if (instance? ShortVector v) (k/aslice v (k/+ start 1) (k/+ end 1)) (.itemsBetween v start end)))

(defn- ^:inline copy-items
  "A new raw array of the items of v."
  [v]
  (if (instance? ShortVector v) (k/aslice v 1 (k/alength v)) (.itemsBetween v 0 (.-size ^LongVector v))))

(defn- ^:inline short-vector-conj [v x]
  (if (k/> (k/alength v) (longest-short-vector))
    (long-vector nil (k/apush (k/aslice v 1 (k/alength v)) x))
    (k/tuple-with v x)))

(defn- ^:inline short-vector-replace [v index x]
  (cond
    (k/> (k/alength v) 4) (k/freeze (k/aset (k/aclone v) (k/+ index 1) x))
    (k/= (k/alength v) 3) (if (k/= index 0) [x (k/aget v 2)] [(k/aget v 1) x])
    (k/= (k/alength v) 2) [x]
    (k/= index 0) [x (k/aget v 2) (k/aget v 3)]
    :else (if (k/= index 1) [(k/aget v 1) x (k/aget v 3)] [(k/aget v 1) (k/aget v 2) x])))

(defn- short-vector-pop [v]
  (let [size (k/- (k/alength v) 1)]
    (cond
      (k/> size 1) (k/tuple-start v 0 size)
      (k/= size 1) []
      :else (throw-empty-vector))))

(defn- vector-with-items
  "v followed by the items of a raw array, which it takes over."
  [v more]
  (let [size (vector-size v)]
    (cond
      (k/= (k/alength more) 0) v
      (k/> size (k/* 32 (k/alength more))) (reduce-array (fn [v x] (conj v x)) v more 0 (k/alength more))
      :else (let [items (if (k/= size 0) more (k/aconcat (copy-items v) more))]
              (if-let [metadata (.meta v)] (long-vector metadata items) (array->vector items))))))

(defn- vector-reduce
  "Reduces the items from index start up to end."
  [v start end f init]
  (if (instance? ShortVector v)
    (let [result (reduce-array f init v (k/+ start 1) (k/+ end 1))]
      (if (reduced? result) (.-value ^Reduced result) result))
    (.reduceBetween v start end f init)))

(defn- short-vectors-equiv? [a b]
  (let [end (k/alength a)]
    (if (k/= end (k/alength b))
      (loop [slot 1]
        (if (k/< slot end)
          (let [x (k/aget a slot)
                y (k/aget b slot)]
            (cond
              (k/= x y) (recur (k/+ slot 1))
              (and (k/scalar? x) (k/scalar? y)) false
              (= x y) (recur (k/+ slot 1))
              :else false))
          true))
      false)))

(defn- short-vector-seq [v index]
  (when (k/< (k/+ index 1) (k/alength v))
    (PersistentVector$ChunkedSeq. nil v (k/+ index 1) (k/alength v) v -1)))

(defn- vector-seq-from [v index]
  (if (instance? ShortVector v) (short-vector-seq v index) (.drop v index)))

;; `base` is the index in the vector of the array's first item.
(defclass clojure.lang.PersistentVector$ChunkedSeq [source base] [BlockSeq Counted IReduce IDrop]
  (next [this]
    (if (k/< (k/+ offset 1) end)
      (PersistentVector$ChunkedSeq. nil array (k/+ offset 1) end source base)
      (when (k/>= base 0) (.drop source (k/+ base end)))))
  (more [this]
    (if (k/< (k/+ offset 1) end)
      (PersistentVector$ChunkedSeq. nil array (k/+ offset 1) end source base)
      (or (when (k/>= base 0) (.drop source (k/+ base end))) ())))
  (count [_] (k/- (vector-size source) (k/+ base offset)))
  (drop [_ n] (vector-seq-from source (k/+ (k/+ base offset) n)))
  (laterBlocks [_] (when (k/>= base 0) (.drop source (k/+ base end))))
  (reduce [this f] (vector-reduce source (k/+ (k/+ base offset) 1) (vector-size source) f (.first this)))
  (reduce [_ f init] (vector-reduce source (k/+ base offset) (vector-size source) f init)))
