;; Iterators, and the transducing contexts that pull their input through one.
(ns clojure.core)

;; Moves on only when asked for the next item, so it realizes no more of a lazy seq than it gives.
(defclass clojure.lang.SeqIterator [index position] [Iterator]
  (hasNext [this] (if index true (some? (set! position (open-seq position)))))
  (next [this]
    (let [at index
          coll (or (open-cursor at position) (throw (NoSuchElementException.)))]
      (with-item [x at coll]
        (do (set! index at)
            (set! position coll)
            x)))))

(defn SeqIterator/new [coll]
  (k/make SeqIterator nil coll))

(extend-class Seqable
  (iterator [this] (SeqIterator. this)))

(extend-class Iterable
  (seq [this] (iterator-seq (.iterator this))))

(defn- iterator-of [coll]
  (if-let [method (k/find-method coll :iterator:1)]
    (method coll)
    (SeqIterator. (seq coll))))

(extend-class Iterator
  (pullChunk [this]
    (loop [items (k/array)]
      (if (and (.hasNext this) (k/< (k/alength items) 32))
        (recur (k/apush items (.next this)))
        items))))

(defn ^{:returns :seq} iterator-seq
  "A seq of the items that an iterator has left, or nil."
  [iterator]
  (when (.hasNext iterator)
    (lazy-seq (prepend-array (.pullChunk iterator) (iterator-seq iterator)))))

(defn ^{:returns :seq} enumeration-seq
  "A seq of the items that an enumeration has left, or nil."
  [enumeration]
  (when (.hasMoreElements enumeration)
    (Cons. nil (.nextElement enumeration) (lazy-seq (enumeration-seq enumeration)))))

(defn- feed-from-run
  "Feeds the items that an iterator has at hand, until ready has more than limit. Gives the last result."
  [^SeqIterator source feed ready limit]
  (let [^ItemRun run (.-position source), items (.-array run), final (k/- (.-end run) 1)]
    (loop [at (.-index source)]
      (if (k/< at final)
        (do (set! (.-index source) (k/+ at 1))
            (let [result (feed nil (k/aget items at))]
              (if (or (reduced? result) (k/> (k/alength ready) limit)) result (recur (k/+ at 1)))))
        (feed nil (.next source))))))

;; feed takes one input from source to rf, whose outputs gather in the raw array ready. source is nil once finished.
(defclass clojure.lang.TransformerIterator [source feed rf ready index] [Iterator]
  (hasNext [this]
    (loop []
      (cond
        (k/< index (k/alength ready)) true
        (nil? source) false
        :else (do (set! ready (k/array))
                  (set! index 0)
                  (.feedOnce this)
                  (recur)))))
  ;; Like the general one, this stops once it has the first output after the chunk.
  (pullChunk [this]
    (loop []
      (when (and source (k/<= (k/- (k/alength ready) index) 32))
        (if (and (instance? SeqIterator source) (.-index ^SeqIterator source))
          (when (reduced? (feed-from-run source feed ready (k/+ index 32))) (.finish this))
          (.feedOnce this))
        (recur)))
    (let [start index
          end (if (k/< (k/+ start 32) (k/alength ready)) (k/+ start 32) (k/alength ready))
          items (k/aslice ready start end)]
      (if (k/< (k/- (k/alength ready) end) 32)
        (do (set! ready (k/aslice ready end (k/alength ready))) (set! index 0))
        (set! index end))
      items))
  (feedOnce [this]
    (when (or (not (.hasNext source)) (reduced? (feed nil (.next source))))
      (.finish this)))
  (finish [_]
    (set! source nil)
    (rf nil))
  (next [this]
    (when-not (.hasNext this)
      (throw (NoSuchElementException.)))
    (set! index (k/+ index 1))
    (k/aget ready (k/- index 1))))

(defn- transforming-iterator
  "An iterator over the items of the iterator source, passed through xform. With spread?, each is a seq of arguments."
  [xform source spread?]
  (let [^TransformerIterator iterator (TransformerIterator. source nil nil (k/array) 0)
        collect (fn [acc x] (append! (.-ready iterator) x) acc)
        rf (xform (reducer (fn [] nil) collect identity))]
    (set! (.-rf iterator) rf)
    (set! (.-feed iterator) (if spread? (fn [acc row] (apply rf acc row)) (step-of rf)))
    iterator))

(defn- take-iterator [coll]
  (iterator-of (take-over (k/forward coll))))

(defn- transformed-seq [xform source spread?]
  (or (iterator-seq (transforming-iterator xform source spread?)) ()))

(defn ^:pure ^{:returns :seq} sequence
  "coll as a seq, empty rather than nil. With xform, a lazy seq of the items passed through it; given several
  collections, xform receives one item of each until one runs out."
  ([coll] (if (seq? coll) coll (or (seq coll) ())))
  ([^:called xform coll] (transformed-seq xform (take-iterator (k/forward coll)) false))
  ([^:called xform coll & colls] (transformed-seq xform (iterator-of (rows (cons coll colls))) true)))

(defn- reduce-outputs
  "Reduces what xform makes of coll, from its first item. As through an iterator, f sees the outputs for an input
  only once they are all made."
  [f xform coll]
  (let [ready (k/array)
        rf (xform (reducer (fn [] nil) (fn [acc x] (k/apush ready x) acc) identity))
        feed (step-of rf)
        step (binary-function f)
        drain (fn [acc]
                (loop [acc acc, at 0]
                  (cond
                    (k/= at (k/alength ready)) (loop [] (if (k/> (k/alength ready) 0) (do (k/apop ready) (recur)) acc))
                    (k/= acc no-default) (recur (k/aget ready at) (k/+ at 1))
                    :else (let [acc (k/call step acc (k/aget ready at))]
                            (if (reduced? acc) acc (recur acc (k/+ at 1)))))))
        finish (fn [acc] (rf nil) (drain acc))
        result (loop [acc no-default, s (seq coll)]
                 (if s
                   (if (reduced? (k/call feed nil (first s)))
                     (ensure-reduced (finish acc))
                     (let [acc (cond
                                 (k/= (k/alength ready) 0) acc
                                 (or (k/> (k/alength ready) 1) (k/= acc no-default)) (drain acc)
                                 :else (k/call step acc (k/apop ready)))]
                       (if (reduced? acc) acc (recur acc (next s)))))
                   acc))
        result (unreduced (if (reduced? result) result (finish result)))]
    (if (k/= result no-default) (f) result)))

(defclass clojure.core.Eduction [xform coll] [Iterable IReduceInit Sequential GrowingSeq]
  (iterator [this] (transforming-iterator xform (iterator-of coll) false))
  (reduce [_ f] (reduce-outputs f xform coll))
  (reduce [this f init] (transduce xform (completing f) init coll))
  ;; Takes the eduction's place in its box with coll, and gives what reduces that.
  (reducerOfBox [_ box]
    (let [stages xform]
      (k/aset box 1 coll)
      (fn
        ([f] (reduce-outputs f stages (hand-off (k/apop box))))
        ([f init] (transduce stages (completing f) init (hand-off (k/apop box))))))))

(defn ^:reducible ->Eduction
  "The eduction of coll through xform."
  [xform coll]
  (Eduction. xform coll))

(defn ^:reducible ^{:returns :seq} eduction
  "A reducible and iterable view of the last argument through the transducers before it, which run anew on each use."
  [& xforms-then-coll]
  (Eduction. (apply comp (butlast xforms-then-coll)) (last xforms-then-coll)))
