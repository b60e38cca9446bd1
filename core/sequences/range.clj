(ns clojure.core)

(defn- reduce-steps
  "Reduces the size narrow longs that go up from start by step."
  [f init start step size]
  (let [f (binary-function f)]
    (loop [acc init, n start, left size]
      (if (k/> left 0)
        (let [acc (k/call f acc n)]
          (if (reduced? acc)
            (unreduced acc)
            (recur acc (k/+ n step) (k/- left 1))))
        acc))))

(defn- steps-array [start step size]
  (let [items (k/new-array size)]
    (loop [index 0 n start]
      (when (k/< index size)
        (k/aset items index n)
        (recur (k/+ index 1) (k/+ n step))))
    items))

;; One or more narrow longs.
(defclass clojure.lang.LongRange [start step size] [ASeq Counted IChunkedSeq IReduce IDrop HeadedSeq SkippingSeq]
  (first [this] start)
  (next [this]
    (when (k/> size 1)
      (LongRange. nil (k/+ start step) step (k/- size 1))))
  (count [this] size)
  (drop [this n]
    (cond
      (k/<= n 0) this
      (k/< n size) (LongRange. nil (k/+ start (k/* n step)) step (k/- size n))))
  (asBlock [this]
    (let [end (if (k/< size 32) size 32)]
      (ChunkedCons. nil (steps-array start step end) 0 end (when (k/> size 32) (.drop this 32)))))
  (skip [this n] (.drop this n))
  (asSource [this]
    (let [end (if (k/< size 32) size 32)]
      (array->run (steps-array start step end) (when (k/> size 32) (.drop this 32)))))
  (chunkedFirst [this] (.chunkedFirst (.asBlock this)))
  (chunkedNext [this] (.drop this 32))
  (chunkedMore [this] (or (.drop this 32) ()))
  (reduce [this f] (reduce-steps f start (k/+ start step) step (k/- size 1)))
  (reduce [this f init] (reduce-steps f init start step size))
  (withMeta [this new-meta] (LongRange. new-meta start step size)))

;; One or more numbers of any other kind.
(defclass clojure.lang.Range [tail limit step before?] [BlockSeq IReduce GrowingSeq]
  (reduce [this f] (.reduceFrom this f (.first this) (+' (.first this) step)))
  (reduce [this f init] (.reduceFrom this f init (.first this)))
  ;; It makes no chunks, which whoever holds the range would keep.
  (reduceFrom [_ f init start]
    (if (and (k/narrow? start) (k/= step 1) (k/< (k/abs start) 2147483648))
      (reduce-steps f init start 1 (k/- (range-limit limit) start))
      (loop [acc init, n start]
        (if (before? n limit)
          (let [acc (f acc n)]
            (if (reduced? acc) (unreduced acc) (recur acc (+' n step))))
          acc))))
  (next [this] (if (k/< (k/+ offset 1) end) (.skip this 1) (seq tail)))
  (laterBlocks [_] tail))

;; A range with a step of NaN, which the JVM takes for a step down. Only reduce with a start sees that it has ended.
(defclass jolt.StalledRange [start step] [ASeq IReduce]
  (first [_] start)
  (next [_] (seq (repeat step)))
  (reduce [_ f] (reduce f start (repeat step)))
  (reduce [_ _f init] init)
  (itemsToReduce [_] nil)
  (withMeta [_ new-meta] (k/make StalledRange new-meta start step)))

(defn- range-chunks
  "The numbers from start, by step, while they are (before? n end), as a chunked seq or nil."
  [start end step before?]
  (let [items (k/array)
        beyond (loop [n start]
                 (if (and (k/< (k/alength items) 32) (before? n end))
                   (do (k/apush items n)
                       (recur (+' n step)))
                   n))]
    (when (k/> (k/alength items) 0)
      (k/make Range nil items 0 (k/alength items) (lazy-seq (range-chunks beyond end step before?)) end step before?))))

(defn- general-range [start end step]
  (cond
    (and (int? start) (int? end) (int? step) (k/not (and (both-longs? start end) (long? step))))
    (range (widened start) (widened end) (widened step))

    (== start end) ()
    (zero? step) (repeat start)
    ;; As on the JVM, a range never reaches a NaN, nor leaves one.
    (not (== step step)) (if (<= start end) (k/make StalledRange nil start step) (cons start (repeat step)))
    :else (or (range-chunks start end step (if (pos? step) (fn [n end] (not (>= n end))) (fn [n end] (not (<= n end)))))
              ())))

(defn- ^:template counting-up [start end]
  (fn [step acc ahead] (fold-steps step acc ahead start (fn [n] (< n end)) inc)))

(defn- ^{:operation :range-next} range-next
  "The number after n in a range that goes to end."
  [n stride _end]
  (+' n stride))

(defn- long-range-next
  "Like range-next, where the result must be a long. The last long stands for those beyond it, if it ends the range too."
  [n stride end]
  (cond
    (int? (+' n stride)) (+ n stride)
    (and (pos? stride) (>= Long/MAX_VALUE end)) Long/MAX_VALUE
    (and (neg? stride) (<= Long/MIN_VALUE end)) Long/MIN_VALUE
    :else (+ n stride)))

;; A range never reaches a NaN.
(defn- ^:template striding [start end stride]
  (let [more? (fn [n] (cond (pos? stride) (not (>= n end)), (neg? stride) (not (<= n end)), :else (not (== n end))))
        ;; Short strides do not overflow before an end that is near zero, nor from such a start in a lifetime.
        advance (if (and (k/small-long? stride) (or (k/small-long? start) (k/small-long? end)))
                  (fn [n] (+ n stride))
                  (fn [n] (range-next n stride end)))]
    (fn [step acc ahead] (fold-steps step acc ahead start more? advance))))

(defn ^:cheap ^:keeps-no-items ^:pure ^{:returns :seq} range
  "The numbers from start (by default 0) up to but not including end (by default endless), step apart (by default 1)."
  {:types [([index] (coll index))
           ([_] (coll natural))
           ([] (coll natural))
           ([int int] (coll int))
           ([long long] (coll long))
           ([long long long] (coll long))]
   :sees :value
   :fold (fn ([] (endlessly 0 inc))
             ([end] (counting-up 0 (range-end end)))
             ([start end] (if (k/small-long? start) (counting-up start (range-limit end)) (striding start end 1)))
             ([start end stride]
              (if (and (k/known? stride) (not (k/small-long? stride))) (k/as-written) (striding start end (range-stride stride)))))}
  ([] (iterate successor 0))
  ([end]
   (cond
     (k/narrow? end) (if (k/> end 0) (LongRange. nil 0 1 end) ())
     (pos? end) (range 0 end 1)
     :else ()))
  ([start end]
   (if (and (k/narrow? start) (k/index? end 2147483648) (k/> start -2147483648))
     (if (k/< start end) (LongRange. nil start 1 (k/- end start)) ())
     (range start end 1)))
  ([start end step]
   (if (and (k/narrow? start) (k/narrow? end) (k/narrow? step) (k/narrow? (k/- end start)) (not (k/= step 0)))
     (let [size (k/- 0 (k/div (k/- start end) step))]
       (if (k/> size 0) (LongRange. nil start step size) ()))
     (general-range start end step))))

(defn- ^{:operation :range-end} range-end
  "A narrow long that a count by ones from near zero reaches when it reaches end, or that it never lives to reach."
  {:when-known (fn [end] (if (k/small-long? end) end (k/as-written)))}
  [end]
  (cond
    (k/narrow? end) end
    (>= end 4503599627370496) 4503599627370496
    (> end -4503599627370496) (let [whole (long end)] (if (< whole end) (k/+ whole 1) whole))
    :else -4503599627370496))

(defn- ^{:operation :range-end} range-limit
  "Like range-end, for a range with a start, which a NaN makes endless and not empty."
  {:when-known (fn [end] (if (k/small-long? end) end (k/as-written)))}
  [end]
  (cond
    (k/narrow? end) end
    (== end end) (range-end end)
    :else 4503599627370496))

(defn- ^{:operation :range-stride} range-stride
  "A step of zero repeats the start, which adding 0.0 would turn into a double."
  {:when-known (fn [step] (if (k/small-long? step) step (k/as-written)))}
  [step]
  (if (zero? step) 0 step))
