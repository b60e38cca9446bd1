;; Java's streams, all sequential. A stream is a function, pull, that gives one more item at each call, and then `drained`.
(ns clojure.core)

(def ^:private drained (k/array))

(defn- ^:inline drained? [x]
  (k/= x drained))

(defn- iterator-pull [iterator]
  (fn [] (if (.hasNext iterator) (.next iterator) drained)))

(defn- deferred-pull
  "A pull that calls make-pull only when its first item is wanted."
  [make-pull]
  (let [pull (delay (make-pull))]
    (fn [] (@pull))))

(defn- reduce-pulled [f init pull]
  (loop [acc init]
    (let [x (pull)]
      (if (drained? x)
        acc
        (let [acc (f acc x)]
          (if (reduced? acc) @acc (recur acc)))))))

(defn- pull-until
  "The next item that passes a test, or drained."
  [pull wanted?]
  (loop []
    (let [x (pull)]
      (if (or (drained? x) (wanted? x)) x (recur)))))

(defn- flattening-pull
  "Gives the items of each stream that pull gives, and closes it. nil stands for an empty one."
  [pull]
  (let [current (volatile! nil)]
    (fn []
      (if-let [[stream inner] @current]
        (let [x (inner)]
          (if (drained? x)
            (do (vreset! current nil) (.close stream) (recur))
            x))
        (let [stream (pull)]
          (if (drained? stream)
            drained
            (do (when stream (vreset! current [stream (take-pull stream)]))
                (recur))))))))

(defclass jolt.PullIterator [pull upcoming] [Iterator]
  (hasNext [_] (k/not (drained? (k/aget (or upcoming (set! upcoming (k/array (pull)))) 0))))
  (next [this]
    (when-not (.hasNext this) (throw-no-element))
    (let [x (k/aget upcoming 0)]
      (set! upcoming nil)
      x))
  (nextInt [this] (.next this))
  (nextLong [this] (.next this))
  (nextDouble [this] (.next this)))

(definterface java.util.stream.BaseStream [AutoCloseable])

(defn- take-pull
  "A stream can be used once."
  [^Pipeline stream]
  (expect-instance Pipeline stream)
  (let [pull (or (.-pull stream)
                 (throw (IllegalStateException. "stream has already been operated upon or closed")))]
    (set! (.-pull stream) nil)
    pull))

(defn- next-stage [^Pipeline stream type size wrap]
  (k/make type (wrap (take-pull stream)) size (.-closers stream)))

(defn- same-stage [stream size wrap]
  (next-stage stream (k/type-of stream) size wrap))

(defn- mapped-stage [^Pipeline stream type f]
  (next-stage stream type (.-size stream) (fn [pull] (fn [] (let [x (pull)] (if (drained? x) x (f x)))))))

(defn- flattened-stage [stream type f]
  (next-stage (mapped-stage stream type f) type nil flattening-pull))

(defn- check-stream-size [n]
  (if (neg? n) (throw (IllegalArgumentException. (str n))) (long n)))

(defn- run-closers [closers]
  (when-let [closer (k/at closers 0)]
    (k/aremove closers 0)
    (try (.run closer) (finally (run-closers closers)))))

;; size is nil, or a function that counts the items without running any stage. All stages share the raw array closers.
;; A subclass supplies admit, which converts an item, and optional.
(defclass jolt.Pipeline [pull size closers] [BaseStream]
  (sequential [this] this)
  (parallel [this] this)
  (unordered [this] this)
  (isParallel [_] false)
  (onClose [this closer]
    (set! pull (take-pull this))
    (k/apush closers closer)
    this)
  (close [_]
    (set! pull nil)
    (run-closers closers)
    nil)

  (map [this f] (mapped-stage this (k/type-of this) (fn [x] (.admit this (f x)))))
  (mapToObj [this f] (mapped-stage this ObjectPipeline f))
  (mapToInt [this f] (mapped-stage this IntPipeline (comp int f)))
  (mapToLong [this f] (mapped-stage this LongPipeline (comp long f)))
  (mapToDouble [this f] (mapped-stage this DoublePipeline (comp double f)))
  (flatMap [this f] (flattened-stage this (k/type-of this) f))
  (peek [this action] (.map this (fn [x] (action x) x)))
  (filter [this keep?] (same-stage this nil (fn [pull] (fn [] (pull-until pull keep?)))))
  (distinct [this]
    (let [seen (HashSet.)]
      (.filter this (fn [x] (.add seen x)))))
  (dropWhile [this drop?]
    (let [dropping? (volatile! true)]
      (.filter this (fn [x] (not (and @dropping? (vreset! dropping? (drop? x))))))))
  (takeWhile [this keep?]
    (let [taking? (volatile! true)]
      (same-stage this nil (fn [pull]
                             (fn []
                               (let [x (if @taking? (pull) drained)]
                                 (if (or (drained? x) (vreset! taking? (keep? x))) x drained)))))))
  (limit [this n]
    (let [left (volatile! (check-stream-size n))]
      (same-stage this (when size (fn [] (min (size) n))) (fn [pull] (fn [] (if (neg? (vswap! left dec)) drained (pull)))))))
  (skip [this n]
    (let [left (volatile! (check-stream-size n))]
      (same-stage this (when size (fn [] (max 0 (- (size) n))))
                  (fn [pull] (fn [] (pull-until pull (fn [_] (neg? (vswap! left dec)))))))))
  (sorted [this] (.sorted this (Comparator/naturalOrder)))
  (sorted [this comparator]
    (same-stage this size
                (fn [pull] (deferred-pull (fn [] (iterator-pull (SeqIterator. (sort comparator (reduce-pulled conj [] pull)))))))))

  (iterator [this] (PullIterator. (take-pull this) nil))
  (forEach [this action] (reduce-pulled (fn [_ x] (action x) nil) nil (take-pull this)))
  (forEachOrdered [this action] (.forEach this action))
  (count [this]
    (let [pull (take-pull this)]
      (if size (size) (reduce-pulled (fn [n _] (inc n)) 0 pull))))
  (anyMatch [this test] (k/not (drained? (pull-until (take-pull this) test))))
  (noneMatch [this test] (k/not (.anyMatch this test)))
  (allMatch [this test] (.noneMatch this (complement test)))
  (findFirst [this] (found-optional this ((take-pull this))))
  (findAny [this] (.findFirst this))
  (reduce [this f]
    (let [pull (take-pull this)
          head (pull)]
      (found-optional this (if (drained? head) head (fold-stream this f head pull)))))
  (reduce [this init f] (fold-stream this f (.admit this init) (take-pull this)))
  (collect [this supply add _combine] (reduce-pulled (fn [acc x] (add acc x) acc) (supply) (take-pull this))))

(defn- fold-stream [stream f init pull]
  (reduce-pulled (fn [acc x] (.admit stream (f acc x))) init pull))

(defn- found-optional [stream x]
  (.optional stream (when-not (drained? x) (non-null x))))

(defn- stream-items [stream]
  (reduce-pulled conj [] (take-pull stream)))

(defn- pull->stream [type pull]
  (k/make type pull nil (k/array)))

(defn- coll->stream
  "A stream of a subclass of Pipeline over a collection. It realises no more of a lazy sequence than it gives."
  [type coll]
  (k/make type (deferred-pull (let [held (k/array coll)] (fn [] (iterator-pull (iterator-of (k/apop held))))))
          (when (or (counted? coll) (instance? Mutable coll)) (fn [] (count coll)))
          (k/array)))

(defn- iterating-stream [type seed more? step]
  (let [latest (volatile! drained)]
    (.takeWhile (pull->stream type (fn [] (vswap! latest (fn [x] (if (drained? x) seed (step x)))))) more?)))

(defn- joined-stream [a b]
  (-> (pull->stream (k/type-of a)
                    (let [front (take-pull a), back (take-pull b), in-front? (volatile! true)]
                      (fn []
                        (let [x (if @in-front? (front) drained)]
                          (if (drained? x) (do (vreset! in-front? false) (back)) x)))))
      (.onClose (fn [] (.close a)))
      (.onClose (fn [] (.close b)))))

(defn- spread-items
  "The items for a method that takes either one item or an array of them."
  [x]
  (if (instance? JavaArray x) (vec x) [x]))

(definterface java.util.stream.Stream [BaseStream])

(defclass jolt.ObjectPipeline [] [Pipeline Stream]
  (admit [_ x] x)
  (optional [_ x] (Optional/ofNullable x))
  (flatMapToInt [this f] (flattened-stage this IntPipeline f))
  (flatMapToLong [this f] (flattened-stage this LongPipeline f))
  (flatMapToDouble [this f] (flattened-stage this DoublePipeline f))
  (reduce [this init f _combine] (.reduce this init f))
  (min [this comparator] (.reduce this (lesser-by comparator)))
  (max [this comparator] (.reduce this (greater-by comparator)))
  (toList [this] (ReadOnlyList. (stream-items this)))
  (toArray [this] (object-array (stream-items this)))
  (toArray [this make]
    (let [items (stream-items this)]
      (doto (make (count items)) (overwrite-from! 0 items))))
  (collect [this collector] (run-collector collector (take-pull this))))

(defn- lesser-by [comparator]
  (fn [a b] (if (k/<= (compare-with comparator a b) 0) a b)))

(defn- greater-by [comparator]
  (fn [a b] (if (k/>= (compare-with comparator a b) 0) a b)))

(defn Stream/empty [] (coll->stream ObjectPipeline []))
(defn Stream/of [x] (coll->stream ObjectPipeline (spread-items x)))
(defn Stream/ofNullable [x] (maybe-stream ObjectPipeline x))
(defn Stream/generate [supply] (pull->stream ObjectPipeline supply))
(defn Stream/concat [a b] (joined-stream a b))

(defn Stream/iterate
  ([seed step] (Stream/iterate seed any? step))
  ([seed more? step] (iterating-stream ObjectPipeline seed more? step)))

(extend-class Collection
  (stream [this] (coll->stream ObjectPipeline this))
  (parallelStream [this] (.stream this)))

(defn stream-reduce!
  "Like reduce, over the items of a Java stream, which it uses up."
  ([f stream]
   (let [pull (take-pull stream)
         head (pull)]
     (if (drained? head) (f) (reduce-pulled f head pull))))
  ([f init stream] (reduce-pulled f init (take-pull stream))))

(defn stream-seq!
  "A seq of the items of a Java stream, which it uses up."
  [stream]
  (iterator-seq (.iterator stream)))

(defn stream-transduce!
  "Like transduce, over the items of a Java stream, which it uses up."
  ([xform f stream] (stream-transduce! xform f (f) stream))
  ([xform f init stream]
   (let [rf (xform f)]
     (rf (stream-reduce! rf init stream)))))

(defn stream-into!
  "Like into, from the items of a Java stream, which it uses up."
  ([to stream] (stream-into! to identity stream))
  ([to xform stream] (into to xform (reify IReduceInit (reduce [_ f init] (stream-reduce! f init stream))))))
