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

;; What a step of for gives when a :when or a :while fails. No program can make either.
(def ^:private for-skip (k/array))
(def ^:private for-stop (k/array))

(defn- for-chunk [step ^BlockSeq block]
  (let [items (.-array block)
        end (.-end block)
        results (k/array)]
    (loop [index (.-offset block)]
      (if (k/< index end)
        (let [result (k/call step (k/aget items index))]
          (cond
            (k/= result for-skip) (recur (k/+ index 1))
            (k/= result for-stop) (prepend-array results nil)
            :else (do (k/apush results result)
                      (recur (k/+ index 1)))))
        (prepend-array results (after-block block for-items step))))))

;; After this many skipped items a walk starts a fresh lazy seq, which lets go of them.
(def ^:private for-skip-limit 64)

(defn- ^{:returns :seq} for-items
  "The innermost level of for. step gives an item's result, for-skip or for-stop."
  [step coll]
  (lazy-seq
   (loop [s (seq coll) skipped 0]
     (when s
       (if-let [block (as-block s)]
         (for-chunk step block)
         (let [result (k/call step (seq-first s))]
           (cond
             (k/= result for-stop) nil
             (not (k/= result for-skip)) (Cons. nil result (for-items step (seq-rest s)))
             (k/< skipped for-skip-limit) (recur (next s) (k/+ skipped 1))
             :else (for-items step (rest s)))))))))

(defn- yield-results
  "The items of the non-empty seq results, lazily followed by those for the rest of the outer items."
  [results step outer]
  (if-let [^BlockSeq block (as-block results)]
    (ChunkedCons. nil (.-array block) (.-offset block) (.-end block) (for-remaining (.laterBlocks block) step outer))
    (Cons. nil (seq-first results) (for-remaining (seq-rest results) step outer))))

(defn- ^{:returns :seq} for-remaining [pending step outer]
  (lazy-seq
   (if-let [results (seq pending)]
     (yield-results results step outer)
     (loop [s (seq outer) skipped 0]
       (when s
         (let [results (step (first s))]
           (when-not (k/= results for-stop)
             (if-let [results (seq results)]
               (yield-results results step (rest s))
               (if (k/< skipped for-skip-limit)
                 (recur (next s) (k/+ skipped 1))
                 (for-remaining nil step (rest s)))))))))))

(defn- ^{:returns :seq} for-nested
  "An outer level of for. step gives a collection of an item's results, or for-stop."
  [step coll]
  (for-remaining nil step coll))

(defn- leading-items
  "A raw array, not to be changed, that starts with the first n items of coll, or holds all if there are fewer."
  [coll n]
  (let [s (if (instance? LazySeq coll) (lazy-value coll) coll)]
    (cond
      (instance? MapEntry s) (k/aslice s 1 3)
      (and (instance? ArraySeq s) (k/= 0 (.-index ^ArraySeq s))) (.-items ^ArraySeq s)
      (nil? s) no-default
      (instance? ASeq s) (take-array n s)
      :else (loop [items (k/array)]
              (if (k/< (k/alength items) n) (recur (k/apush items (nth s (k/alength items) nil))) items)))))
