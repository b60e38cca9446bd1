;; What the expansions of destructuring, case, doseq and for call at run time.
(ns clojure.core)

(defn seq-to-map-for-destructuring
  "The map that a seq of keyword arguments stands for: keys and values, then perhaps one map of more."
  [s]
  (if (and (seq s) (nil? (next s)))
    (first s)
    (loop [result {} items (seq s)]
      (if items
        (if-let [more (next items)]
          (recur (assoc result (first items) (first more)) (next more))
          (conj result (first items)))
        result))))

(defn- as-map [x]
  (if (instance? ISeq x) (.asKeywordArguments x) x))

;; A method, so that callers of as-map do not box every map as they would a seq whose head is to be freed.
(extend-class ISeq
  (asKeywordArguments [this] (seq-to-map-for-destructuring this)))

(defn- no-matching-clause [value]
  (IllegalArgumentException. (str "No matching clause: " value)))

(defn- ready-items
  "A raw array, not to be changed, of the items that the seq s has ready: a chunk, or just the first."
  [s]
  (if (instance? IChunkedSeq s)
    (let [^ArrayChunk block (leading-chunk s)
          items (.-array block)]
      (if (k/= (k/- (.-end block) (.-offset block)) (k/alength items))
        items
        (k/aslice items (.-offset block) (.-end block))))
    (k/array (first s))))

(defn- ^{:returns :seq} after-chunk [s]
  (if (instance? IChunkedSeq s) (chunk-next s) (next s)))

(defn- for-chunk [step s]
  (let [items (ready-items s)
        size (k/alength items)
        results (k/array)]
    (loop [index 0]
      (if (k/< index size)
        (let [result (step (k/aget items index))]
          (if (k/= result :jolt/stop)
            (prepend-array results nil)
            (do (when-not (k/= result :jolt/skip)
                  (k/apush results result))
                (recur (k/+ index 1)))))
        (prepend-array results (for-items step (chunk-rest s)))))))

;; After this many skipped items a walk starts a fresh lazy seq, which lets go of them.
(def ^:private for-skip-limit 64)

(defn- ^{:returns :seq} for-items
  "The innermost level of for. step gives an item's result, :jolt/skip or :jolt/stop."
  [step coll]
  (lazy-seq
   (loop [s (seq coll) skipped 0]
     (when s
       (if (instance? IChunkedSeq s)
         (for-chunk step s)
         (let [result (step (first s))]
           (cond
             (k/= result :jolt/stop) nil
             (not (k/= result :jolt/skip)) (cons result (for-items step (rest s)))
             (k/< skipped for-skip-limit) (recur (next s) (k/+ skipped 1))
             :else (for-items step (rest s)))))))))

(defn- yield-results
  "The items of the non-empty seq results, lazily followed by those for the rest of the outer items."
  [results step outer]
  (if (instance? IChunkedSeq results)
    (prepend-array (ready-items results) (for-remaining (chunk-rest results) step outer))
    (cons (first results) (for-remaining (rest results) step outer))))

(defn- ^{:returns :seq} for-remaining [pending step outer]
  (lazy-seq
   (if-let [results (seq pending)]
     (yield-results results step outer)
     (loop [s (seq outer) skipped 0]
       (when s
         (let [results (step (first s))]
           (when-not (k/= results :jolt/stop)
             (if-let [results (seq results)]
               (yield-results results step (rest s))
               (if (k/< skipped for-skip-limit)
                 (recur (next s) (k/+ skipped 1))
                 (for-remaining nil step (rest s)))))))))))

(defn- ^{:returns :seq} for-nested
  "An outer level of for. step gives a collection of an item's results, or :jolt/stop."
  [step coll]
  (for-remaining nil step coll))

(defn- leading-items
  "A raw array, not to be changed, that starts with the first n items of coll, padded with nil."
  [coll n]
  (cond
    (and (instance? PersistentVector coll) (k/<= n (.-size ^PersistentVector coll)) (k/<= (.-size ^PersistentVector coll) 32))
    (.-tail ^PersistentVector coll)

    (and (instance? PersistentVector coll) (k/<= (.-size ^PersistentVector coll) 32))
    (k/apad (k/aslice (.-tail ^PersistentVector coll) 0 (.-size ^PersistentVector coll)) n)

    (and (instance? ArraySeq coll) (k/= 0 (.-index ^ArraySeq coll)) (k/<= n (k/alength (.-items ^ArraySeq coll))))
    (.-items ^ArraySeq coll)

    (and (instance? MapEntry coll) (k/= n 2)) (k/aslice coll 1 3)

    :else (let [items (k/array)
                walks? (or (instance? ASeq coll) (instance? LazySeq coll))]
            (loop [s (when walks? (seq coll))]
              (k/apush items (if walks? (first s) (nth coll (k/alength items) nil)))
              (if (k/< (k/alength items) n) (recur (next s)) items)))))
