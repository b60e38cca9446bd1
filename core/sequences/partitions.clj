(ns clojure.core)

(defn- push-first-items
  "Appends the first n items of coll to a raw array. Realizes nothing beyond them."
  [items n coll]
  (loop [items items, coll coll, wanted (if (k/narrow? n) n (whole-count n))]
    (if-let [^ItemRun source (when (k/> wanted 0) (quick-source coll))]
      (if (instance? ItemRun source)
        (let [size (source-size source)
              end (if (k/< wanted size) (k/+ (.-offset source) wanted) (.-end source))]
          (recur (k/aconcat items (k/aslice (.-array source) (.-offset source) end)) (.-tail source) (k/- wanted size)))
        (recur (k/apush items (k/aget source 2)) (source-tail source) (k/- wanted 1)))
      items)))

(defn- ^:harmless array->seq
  "A group as programs see it: a lazy seq that is realized already."
  [items]
  (realized-seq (when (k/> (k/alength items) 0) (k/make ArraySeq nil items 0))))

;; finish is nil to leave out a short group, true to build it as any other, or else a function of its raw array that
;; gives the last group. whole? says that n and step are positive narrow longs.
(defclass jolt.Windows [build finish n step whole?] [])

(defn- windows-from [^Windows shape index coll]
  (lazy-seq
   (when-let [s (open-cursor index coll)]
     (let [n (.-n shape)
           step (.-step shape)
           ^ItemRun run (cond
                      index s
                      (and (.-whole? shape) (not (open-cell? s)) (not (instance? Iterate s))) (.asSource s))
           start (or index (when (instance? ItemRun run) (.-offset run)))]
       (if (and start (k/<= (k/+ start n) (.-end run)) (k/< (k/+ start step) (.-end run)))
         (Cons. nil
                (k/call (.-build shape) (k/aslice (.-array run) start (k/+ start n)))
                (windows-from shape (k/+ start step) run))
         (let [s (cursor-items index s)
               items (push-first-items (k/array) n s)
               finish (.-finish shape)]
           (cond
             (or (k/= n (k/alength items)) (k/= finish true) (= n (k/alength items)))
             (let [group (k/call (.-build shape) items)]
               (cond
                 (not (.-whole? shape)) (Cons. nil group (windows-from shape nil (nthrest s step)))
                 (k/> step (longest-skip)) (window-before-gap shape group step s)
                 :else (Cons. nil group (windows-from shape nil (skip-items step s)))))

             finish (list (finish items)))))))))

(defn- window-before-gap
  "group, then the windows that start after a gap in coll. It is crossed in stages, which lets its items go."
  [shape group gap coll]
  (lazy-seq
   (if (and coll (k/> gap (longest-skip)))
     (window-before-gap shape group (k/- gap (longest-skip)) (skip-items (longest-skip) coll))
     (Cons. nil group (windows-from shape nil (skip-items gap coll))))))

(defn- windows
  "A lazy seq of (build raw-array) for each group of n items, step apart."
  [build finish n step coll]
  (let [whole? (and (k/narrow? n) (k/narrow? step) (k/> n 0) (k/> step 0))]
    (windows-from (Windows. build finish n step whole?) nil coll)))

(defn- padded [n items pad]
  (take n (concat (array-seq items 0) pad)))

(defn- ^:template slides? [n step]
  (and (k/small-long? n) (k/small-long? step) (k/> step 0) (not (k/> step n))))

(defn- ^:template sliding [n stride coll]
  (fn [step acc ahead]
    (k/reading-ahead ahead)
    (let [window (k/array (k/array))]
      (k/fold (unless-stopped (fn [acc x]
                                (let [items (k/apush (k/aget window 0) x)]
                                  (if (k/< (k/alength items) n)
                                    acc
                                    (do (k/aset window 0 (k/aslice items stride n))
                                        (step acc (array->seq items)))))))
              acc nil coll))))

(defn ^:lazy ^{:returns :seq} partition
  "A lazy seq of seqs of n items, starting step apart, by default n. A short last group is left out,
  unless pad is given to fill it as far as it can."
  {:sees [:value :object]
   :fold (fn ([n coll] (if (slides? n n) (sliding n n coll) (k/as-written)))
             ([n step coll] (if (slides? n step) (sliding n step coll) (k/as-written))))}
  ([n coll] (partition n n coll))
  ([n step coll] (windows array->seq nil n step coll))
  ([n step pad coll] (windows array->seq (fn [items] (padded n items pad)) n step coll)))

(defn ^:lazy ^{:returns :seq} partitionv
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

(defn- ^:transparent batching-reducer
  "A reducing function with the given step, which passes rf what is left in batch before completing."
  [rf batch step]
  (reducer rf step (fn [acc]
                     (rf (if (k/= 0 (k/alength (k/aget batch 0)))
                           acc
                           (unreduced (rf acc (drain! batch))))))))

(defn- ^:transparent batching [n]
  (let [size (long n)]
    (fn [rf]
      (let [step (step-of rf)
            batch (k/array (k/array))]
        (batching-reducer rf batch (fn [acc x]
                                     (if (k/= size (k/alength (k/apush (k/aget batch 0) x)))
                                       (step acc (drain! batch))
                                       acc)))))))

(defn ^:pure ^{:returns :seq} partition-all
  "Like partition, but keeps the short groups at the end. With no collection, a transducer of vectors."
  {:sees [:value :object]}
  (^:transducer [n] (batching n))
  ([n coll] (partition-all n n coll))
  ([n step coll] (windows array->seq true n step coll)))

(defn ^{:returns :seq} partitionv-all
  "Like partition-all, but the groups are vectors."
  ([n] (batching n))
  ([n coll] (partitionv-all n n coll))
  ([n step coll]
   (lazy-seq
    (when-let [s (seq coll)]
      (Cons. nil (array->vector (push-first-items (k/array) n s)) (partitionv-all n step (drop step s)))))))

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

(defn- runs-after
  "partition-by, from the end of the group that coll starts with."
  [f group coll]
  (lazy-seq
   (when-let [s (source-of (if group (skip-items (count-by-walking group) coll) coll))]
     (let [x (source-first s)
           shared (k/call f x)
           group (Cons. nil x (take-while-from (fn [y] (= shared (k/call f y))) nil (open-seq (source-rest s))))]
       (Cons. nil group (runs-after f group s))))))

(defn- equal-runs
  "partition-by identity. A group of scalars that ends among the items at hand is taken at once."
  [index coll]
  (lazy-seq
   (when-let [^ItemRun run (if index coll (source-of coll))]
     (let [start (or index (when (and (instance? ItemRun run) (not (k/at run 6))) (.-offset run)))
           x (if start (k/aget (.-array run) start) (source-first run))
           end (when (and start (k/scalar? x))
                 (loop [at (k/+ start 1)]
                   (when (k/< at (.-end run))
                     (let [y (k/aget (.-array run) at)]
                       (cond (k/= x y) (recur (k/+ at 1)), (k/scalar? y) at)))))]
       (if end
         (Cons. nil (make-run (.-array run) start end nil) (equal-runs end run))
         (let [s (cursor-items index run)
               group (Cons. nil x (take-while-from (fn [y] (= x y)) nil (open-seq (source-rest s))))]
           (Cons. nil group (lazy-seq (equal-runs nil (skip-items (count-by-walking group) s))))))))))

(defn ^{:returns :seq} partition-by
  "A lazy seq of the runs of items for which f gives equal results. With no collection, a transducer of vectors."
  ([f] (batching-by f))
  ([f coll] (if (k/= f identity) (equal-runs nil coll) (runs-after (unary-function f) nil coll))))
