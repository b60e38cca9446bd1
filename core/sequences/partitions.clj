(ns clojure.core)

(defn- take-array
  "A raw array of the first n items of the non-empty seq s. Realizes nothing beyond them."
  [n s]
  (let [items (k/array)]
    (loop [s s wanted (whole-count n)]
      (when (and s (k/> wanted 0))
        (k/apush items (seq-first s))
        (when (k/> wanted 1)
          (recur (if (instance? Cons s) (seq-of (.-tail ^Cons s)) (.next s)) (k/- wanted 1)))))
    items))

(defn- array->seq
  "A group as programs see it: a lazy seq that is realized already."
  [items]
  (k/make LazySeq nil nil (array-seq items 0)))

(defn- ^:inline after-step [s step]
  (if (k/= step 1) (next s) (nthrest s step)))

(defn- shaped-windows [shape coll]
  (lazy-seq
   (when-let [s (seq-of coll)]
     (let [n (k/aget shape 2)
           items (take-array n s)]
       (if (= n (k/alength items))
         (Cons. nil (k/call (k/aget shape 0) items) (shaped-windows shape (after-step s (k/aget shape 3))))
         (when-let [finish (k/aget shape 1)]
           (list (finish items))))))))

(defn- windows
  "A lazy seq of (build raw-array) for each full group of n items, step apart. If a short group is left,
  the seq ends with what finish, when given, returns for its raw array."
  [build finish n step coll]
  (shaped-windows (k/array build finish n step) coll))

(defn- padded [n items pad]
  (take n (concat (array-seq items 0) pad)))

(defn ^{:returns :seq} partition
  "A lazy seq of seqs of n items, starting step apart, by default n. A short last group is left out,
  unless pad is given to fill it as far as it can."
  ([n coll] (partition n n coll))
  ([n step coll] (windows array->seq nil n step coll))
  ([n step pad coll] (windows array->seq (fn [items] (padded n items pad)) n step coll)))

(defn ^{:returns :seq} partitionv
  "Like partition, but the groups are vectors."
  ([n coll] (partitionv n n coll))
  ([n step coll] (windows array->vector nil n step coll))
  ([n step pad coll] (windows array->vector (fn [items] (vec (padded n items pad))) n step coll)))

(defn- drain!
  "A vector of the raw array held in the one-item raw array batch, which starts a new one."
  [batch]
  (let [items (k/aget batch 0)]
    (k/aset batch 0 (k/array))
    (array->vector items)))

(defn- batching-reducer
  "A reducing function with the given step, which passes rf what is left in batch before completing."
  [rf batch step]
  (reducer rf step (fn [acc]
                     (rf (if (k/= 0 (k/alength (k/aget batch 0)))
                           acc
                           (unreduced (rf acc (drain! batch))))))))

(defn- batching [n]
  (let [size (long n)]
    (fn [rf]
      (let [step (step-of rf)
            batch (k/array (k/array))]
        (batching-reducer rf batch (fn [acc x]
                                     (if (k/= size (k/alength (k/apush (k/aget batch 0) x)))
                                       (step acc (drain! batch))
                                       acc)))))))

(defn ^{:returns :seq} partition-all
  "Like partition, but keeps the short groups at the end. With no collection, a transducer of vectors."
  ([n] (batching n))
  ([n coll] (partition-all n n coll))
  ([n step coll]
   (lazy-seq
    (when-let [s (seq coll)]
      (Cons. nil (array->seq (take-array n s)) (partition-all n step (after-step s step)))))))

(defn ^{:returns :seq} partitionv-all
  "Like partition-all, but the groups are vectors."
  ([n] (batching n))
  ([n coll] (partitionv-all n n coll))
  ([n step coll]
   (lazy-seq
    (when-let [s (seq coll)]
      (Cons. nil (array->vector (take-array n s)) (partitionv-all n step (drop step s)))))))

(defn- batching-by [f]
  (fn [rf]
    (let [step (step-of rf)
          batch (k/array (k/array))
          latest (k/array :clojure.core/none)]
      (batching-reducer rf batch (fn [acc x]
                                   (let [previous (k/aget latest 0)
                                         current (f x)
                                         _ (k/aset latest 0 current)
                                         acc (if (or (k/= previous :clojure.core/none) (= current previous))
                                               acc
                                               (step acc (drain! batch)))]
                                     (when-not (reduced? acc)
                                       (k/apush (k/aget batch 0) x))
                                     acc))))))

(defn ^{:returns :seq} partition-by
  "A lazy seq of the runs of items for which f gives equal results. With no collection, a transducer of vectors."
  ([f] (batching-by f))
  ([f coll]
   (lazy-seq
    (when-let [s (seq coll)]
      (let [x (first s)
            shared (f x)
            run (Cons. nil x (take-while (fn [y] (= shared (f y))) (next s)))]
        (Cons. nil run (partition-by f (lazy-seq (drop (count run) s)))))))))
