;; Streams of ints, longs and doubles.
(ns clojure.core)

(defn- add-compensated
  "A step of Kahan's summation, which Java uses for streams. A state is the sum, its error and the plain sum."
  ([] [0.0 0.0 0.0])
  ([[sum error plain]]
   (let [total (- sum error)]
     (if (and (NaN? total) (infinite? plain)) plain total)))
  ([[sum error plain] x]
   (let [corrected (- x error)
         total (+ sum corrected)]
     [total (- (- total sum) corrected) (+ plain x)])))

(defn- add-wrapping
  ([] 0)
  ([sum] sum)
  ([sum n] (unchecked-add (long sum) (long n))))

(defn- averaging
  "A reducing function that gives the mean of what add sums, or nil."
  [add]
  (fn
    ([] [(add) 0])
    ([[sum n]] (when (pos? n) (/ (double (add sum)) n)))
    ([[sum n] x] [(add sum x) (inc n)])))

(defn- complete-stream [rf stream]
  (rf (stream-reduce! rf (rf) stream)))

;; A subclass supplies adder, a reducing function that sums.
(defclass jolt.NumberPipeline [] [Pipeline]
  (adder [_] add-wrapping)
  (boxed [this] (.mapToObj this identity))
  (asLongStream [this] (.mapToLong this identity))
  (asDoubleStream [this] (.mapToDouble this identity))
  (min [this] (.reduce this (fn [a b] (Math/min a b))))
  (max [this] (.reduce this (fn [a b] (Math/max a b))))
  (sum [this] (complete-stream (.adder this) this))
  (average [this] (k/make OptionalDouble (complete-stream (averaging (.adder this)) this))))

(definterface java.util.stream.IntStream [BaseStream])
(definterface java.util.stream.LongStream [BaseStream])
(definterface java.util.stream.DoubleStream [BaseStream])

(defclass jolt.IntPipeline [] [NumberPipeline IntStream]
  (admit [_ x] (int x))
  (optional [_ x] (k/make OptionalInt x))
  (boxed [this] (.mapToObj this box-int))
  (sum [this] (unchecked-int (complete-stream add-wrapping this)))
  (toArray [this] (int-array (stream-items this))))

(defclass jolt.LongPipeline [] [NumberPipeline LongStream]
  (admit [_ x] (long x))
  (optional [_ x] (k/make OptionalLong x))
  (toArray [this] (long-array (stream-items this))))

(defclass jolt.DoublePipeline [] [NumberPipeline DoubleStream]
  (admit [_ x] (double x))
  (optional [_ x] (k/make OptionalDouble x))
  (adder [_] add-compensated)
  (toArray [this] (double-array (stream-items this))))

(defn IntStream/empty [] (coll->stream IntPipeline []))
(defn IntStream/of [x] (coll->stream IntPipeline (mapv int (spread-items x))))
(defn IntStream/range [start end] (coll->stream IntPipeline (range (int start) (int end))))
(defn IntStream/rangeClosed [start end] (coll->stream IntPipeline (range (int start) (inc (int end)))))
(defn IntStream/generate [supply] (pull->stream IntPipeline (comp int supply)))
(defn IntStream/concat [a b] (joined-stream a b))

(defn IntStream/iterate
  ([seed step] (IntStream/iterate seed any? step))
  ([seed more? step] (iterating-stream IntPipeline (int seed) more? (comp int step))))

(defn LongStream/empty [] (coll->stream LongPipeline []))
(defn LongStream/of [x] (coll->stream LongPipeline (mapv long (spread-items x))))
(defn LongStream/range [start end] (coll->stream LongPipeline (range (long start) (long end))))
(defn LongStream/rangeClosed [start end] (coll->stream LongPipeline (range (long start) (inc' (long end)))))
(defn LongStream/generate [supply] (pull->stream LongPipeline (comp long supply)))
(defn LongStream/concat [a b] (joined-stream a b))

(defn LongStream/iterate
  ([seed step] (LongStream/iterate seed any? step))
  ([seed more? step] (iterating-stream LongPipeline (long seed) more? (comp long step))))

(defn DoubleStream/empty [] (coll->stream DoublePipeline []))
(defn DoubleStream/of [x] (coll->stream DoublePipeline (mapv double (spread-items x))))
(defn DoubleStream/generate [supply] (pull->stream DoublePipeline (comp double supply)))
(defn DoubleStream/concat [a b] (joined-stream a b))

(defn Arrays/stream
  ([array] (Arrays/stream array 0 (alength array)))
  ([array start end]
   (let [items (subvec (vec array) start end)]
     (case (.getName (.getComponentType (class array)))
       "int" (coll->stream IntPipeline (mapv long items))
       "long" (coll->stream LongPipeline items)
       "double" (coll->stream DoublePipeline items)
       (coll->stream ObjectPipeline items)))))
