(ns clojure.core)

(defn- push-first-items
  "Appends the first n items of coll to a raw array. Realizes nothing beyond them."
  [items n coll]
  (loop [items items, coll coll, wanted (if (k/narrow? n) n (whole-count n))]
    (if-let [^ItemRun source (when (k/> wanted 0) (quick-source coll))]
      (if (instance? ItemRun source)
        (let [size (source-size source)
              end (if (k/< wanted size) (k/+ (.-offset source) wanted) (.-end source))]
          (recur (push-slice! items (.-array source) (.-offset source) end) (.-tail source) (k/- wanted size)))
        (recur (append! items (k/aget source 2)) (source-tail source) (k/- wanted 1)))
      items)))

(defn- ^:harmless array->seq
  "A group as programs see it: a lazy seq that is realized already."
  [items]
  (realized-seq (when (k/> (k/alength items) 0) (k/make ArraySeq nil items 0))))

;; finish is nil to leave out a short group, true to build it as any other, or else a function of its raw array that
;; gives the last group. whole? says that n and step are positive narrow longs.
(defclass jolt.Windows [build finish n step whole?] [])

(defn- windows-at-hand
  "At most so many groups of a run, which start from index up to last-start, and then the later ones."
  [^Windows shape index last-start most ^ItemRun run]
  (let [n (.-n shape), step (.-step shape), build (.-build shape), items (.-array run), groups (k/array)]
    (loop [start index, made 0]
      (if (and (k/<= start last-start) (k/< made most))
        (do (k/aset groups made (k/call build (k/aslice items start (k/+ start n))))
            (recur (k/+ start step) (k/+ made 1)))
        (array->run groups (when (and (k/< start (.-end run)) (or (k/<= start last-start) (.-tail run) (.-finish shape)))
                             (windows-from shape start run)))))))

(defn- joined-with-next
  "A run from an index on together with the next, if that is more of a string, vector or range. Otherwise nil."
  [index ^ItemRun run]
  (let [later (.-tail run)]
    (when (and (or (instance? StringSeq later) (instance? PersistentVector$ChunkedSeq later) (instance? LongRange later))
               (not (may-change? run)))
      (let [^ItemRun next-run (.asSource later)
            items (push-slice! (k/aslice (.-array run) index (.-end run)) (.-array next-run) (.-offset next-run) (.-end next-run))]
        (array->run items (.-tail next-run))))))

(defn- windows-from [^Windows shape index coll]
  (lazy-seq
   (when-let [s (open-cursor index coll)]
     (let [n (.-n shape)
           step (.-step shape)
           ^ItemRun run (cond index s, (.-whole? shape) (run-at-hand s))
           start (or index (when run (.-offset run)))
           ;; Giving a group realizes the first item of the next.
           last-start (when run (k/- (.-end run) (if (and (.-tail run) (k/>= step n)) (k/+ step 1) n)))]
       (if (and run (k/<= start last-start))
         (windows-at-hand shape start last-start (cond (may-change? run) 1, index (longest-run), :else 8) run)
         (if-let [longer (when (and run (k/< (k/+ n step) 64)) (joined-with-next start run))]
           (windows-from shape 0 longer)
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

               finish (list (finish items))))))))))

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

(defn- ^:template sliding-few
  "A step that passes on groups of two to four items, which need not be made. The state has the number of items
  until the next group, and then the latest items."
  [n stride step]
  (let [state (k/array n nil nil nil)]
    (fn [acc x]
      (let [wanted (k/aget state 0)
            a (k/aget state 1)
            b (when (k/> n 2) (k/aget state 2))
            c (when (k/> n 3) (k/aget state 3))]
        (k/aset state 1 x)
        (when (k/> n 2) (k/aset state 2 a))
        (when (k/> n 3) (k/aset state 3 b))
        (if (k/> wanted 1)
          (do (k/aset state 0 (k/- wanted 1)) acc)
          (do (when (k/> stride 1) (k/aset state 0 stride))
              (step acc (cond
                          (k/= n 2) (k/known-seq array->seq a x)
                          (k/= n 3) (k/known-seq array->seq b a x)
                          :else (k/known-seq array->seq c b a x)))))))))

(defn- ^:template sliding-many [n stride step]
  (let [window (k/array (k/array))]
    (fn [acc x]
      (let [items (k/apush (k/aget window 0) x)]
        (if (k/< (k/alength items) n)
          acc
          (do (k/aset window 0 (k/aslice items stride n))
              (step acc (array->seq items))))))))

(defn- ^:template sliding [n stride coll]
  (fn [step acc ahead]
    ;; Groups that overlap have realized the start of the next already.
    (when (k/= n stride) (k/reading-ahead ahead))
    (let [slide (if (and (k/> n 1) (k/< n 5)) (sliding-few n stride step) (sliding-many n stride step))]
      (k/fold (unless-stopped slide) acc nil coll))))

(defn ^:lazy ^{:returns :seq} partition
  "A lazy seq of seqs of n items, starting step apart, by default n. A short last group is left out,
  unless pad is given to fill it as far as it can."
  {:types [([_ (items a)] (coll (coll a))) ([_ _ (items a)] (coll (coll a)))]
   :sees [:value :object]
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
  {:types [([_ (items a)] (coll (coll a))) ([_ _ (items a)] (coll (coll a)))]
   :sees [:value :object]}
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

(defn- ^:transparent batching-by [f]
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

(defn- equal-runs-at-hand
  "The groups of equal scalars that end within a run, from an index on, and then the later ones. nil if there is none."
  [index ^ItemRun run]
  (let [items (.-array run), end (.-end run), groups (k/array)
        later (loop [start index, at (k/+ index 1)]
                (let [x (k/aget items start)]
                  (cond
                    (k/= at end) (if (or (.-tail run) (not (k/scalar? x)))
                                   start
                                   (do (append! groups (make-run items start at nil)) nil))
                    (not (and (k/scalar? x) (k/scalar? (k/aget items at)))) start
                    (k/= x (k/aget items at)) (recur start (k/+ at 1))
                    (k/< (k/alength (append! groups (make-run items start at nil))) (longest-run)) (recur at (k/+ at 1))
                    :else at)))]
    (when (k/> (k/alength groups) 0)
      (array->run groups (when later (equal-runs later run))))))

(defn- equal-runs
  "partition-by identity."
  [index coll]
  (lazy-seq
   (when-let [s (open-cursor index coll)]
     (let [^ItemRun run (if index s (run-at-hand s))]
       (or (when (and run (not (may-change? run))) (equal-runs-at-hand (or index (.-offset run)) run))
           (let [s (cursor-items index s)
                 x (seq-first s)
                 group (Cons. nil x (take-while-from (fn [y] (= x y)) nil (open-seq (seq-rest s))))]
             (Cons. nil group (lazy-seq (equal-runs nil (skip-items (count-by-walking group) s))))))))))

(defn- ^:harmless ^{:returns :seq} group-of [items]
  (array->run items nil))

(defn- ^:template grouping-by [f coll]
  (fn [step acc ahead]
    (k/reading-ahead ahead)
    (let [group (k/array nil nil)
          add (fn [acc x]
                (let [value (f x), items (k/aget group 0)]
                  (if (and items (= (k/aget group 1) value))
                    (do (k/apush items x) acc)
                    (do (k/aset group 0 (k/array x))
                        (k/aset group 1 value)
                        (if items (step acc (group-of items)) acc)))))
          acc (k/fold (unless-stopped add) acc nil coll)
          items (k/aget group 0)]
      (if items ((unless-stopped step) acc (group-of items)) acc))))

(defn ^:lazy ^{:returns :seq} partition-by
  "A lazy seq of the runs of items for which f gives equal results. With no collection, a transducer of vectors."
  {:types [([(fn a _) (items a)] (coll (coll a)))]
   :fold (fn [f coll] (if (k/effect-free? f) (grouping-by f coll) (k/as-written)))}
  (^:transducer [^:called f] (batching-by f))
  ([^:unary f coll] (if (k/= f identity) (equal-runs nil coll) (runs-after (unary-function f) nil coll))))
