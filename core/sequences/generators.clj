;; Sequences that make their own items. Reducing one builds no cells.
(ns clojure.core)

(defn- reduce-iterations [f init advance start]
  (loop [acc init x start]
    (let [acc (f acc x)]
      (if (reduced? acc)
        (unreduced acc)
        (recur acc (advance x))))))

;; Until it is ready, value is the item before this one.
(defclass clojure.lang.Iterate [advance value ready? tail] [ASeq IReduce IPending]
  (first [this]
    (when-not ready?
      (set! value (advance value))
      (set! ready? true))
    value)
  (next [this]
    (when-not tail
      (set! tail (Iterate. nil advance (if ready? value (.first this)) false nil)))
    tail)
  (more [this] (or tail (.next this)))
  (isRealized [this] ready?)
  (reduce [this f]
    (let [x (.first this)]
      (reduce-iterations f x advance (advance x))))
  (reduce [this f init] (reduce-iterations f init advance (.first this)))
  (withMeta [this new-meta] (Iterate. new-meta advance value ready? tail)))

(defn ^{:returns :seq} iterate
  "The endless seq of x, (f x), (f (f x)) and so on. f should have no side effects."
  [f x]
  (Iterate. nil f x true nil))

(defn- reduce-repeats [f init x times]
  (loop [acc init left times]
    (if (k/= left 0)
      acc
      (let [acc (f acc x)]
        (if (reduced? acc)
          (unreduced acc)
          (recur acc (k/- left 1)))))))

;; times is a positive host number, infinite for an endless seq.
(defclass clojure.lang.Repeat [value times] [ASeq IReduce IDrop]
  (first [this] value)
  (next [this] (.drop this 1))
  (drop [this n]
    (when (k/< n times)
      (Repeat. nil value (k/- times n))))
  (reduce [this f] (reduce-repeats f value value (k/- times 1)))
  (reduce [this f init] (reduce-repeats f init value times))
  (withMeta [this new-meta] (Repeat. new-meta value times)))

(defn ^{:returns :seq} repeat
  "A seq of x, n times or endlessly."
  ([x] (Repeat. nil x (k// 1 0)))
  ([n x]
   (let [times (whole-count (long n))]
     (if (k/> times 0) (Repeat. nil x times) ()))))

(defn ^{:returns :seq} replicate
  "A lazy seq of x, n times. Deprecated in favour of repeat."
  [n x]
  (take n (repeat x)))

(defn ^{:returns :seq} repeatedly
  "A lazy seq of the results of calling f with no arguments, n times or endlessly."
  ([f] (lazy-seq (Cons. nil (f) (repeatedly f))))
  ([n f] (take n (repeatedly f))))

(defn- reduce-laps [f init lap start]
  (loop [acc init s start]
    (let [acc (f acc (first s))]
      (if (reduced? acc)
        (unreduced acc)
        (recur acc (or (next s) lap))))))

(defn- cycle-position [^Cycle cell]
  (when-not (.-ready? cell)
    (set! (.-position cell) (or (next (.-position cell)) (.-lap cell)))
    (set! (.-ready? cell) true))
  (.-position cell))

;; position is a seq within lap. Until it is ready, it is that of the item before this one.
(defclass clojure.lang.Cycle [lap position ready?] [ASeq IReduce IPending]
  (first [this] (first (cycle-position this)))
  (next [this] (Cycle. nil lap (cycle-position this) false))
  (isRealized [this] ready?)
  (reduce [this f]
    (let [s (cycle-position this)]
      (reduce-laps f (first s) lap (or (next s) lap))))
  (reduce [this f init] (reduce-laps f init lap (cycle-position this)))
  (withMeta [this new-meta] (Cycle. new-meta lap position ready?)))

(defn ^{:returns :seq} cycle
  "An endless seq of the items of coll, over and over. Empty when coll is."
  [coll]
  (if-let [s (seq coll)]
    (Cycle. nil s s true)
    ()))

(defn- iteration-seq [^Iteration source result]
  (when ((.-more? source) result)
    (Cons. nil
           ((.-value-of source) result)
           (when-some [token ((.-token-of source) result)]
             (lazy-seq (iteration-seq source ((.-step source) token)))))))

(defclass jolt.Iteration [step more? value-of token-of first-token] [Seqable IReduceInit]
  (seq [this] (iteration-seq this (step first-token)))
  (reduce [this f init]
    (loop [acc init result (step first-token)]
      (if (more? result)
        (let [acc (f acc (value-of result))]
          (if (reduced? acc)
            (unreduced acc)
            (if-some [token (token-of result)]
              (recur acc (step token))
              acc)))
        acc))))

(defn iteration
  "A seqable and reducible source that calls step with a token, first :initk. While a result satisfies :somef
  (some?), it gives the item :vf (identity) of it, and goes on with the token :kf (identity) of it unless that is nil."
  [step & {:keys [somef vf kf initk] :or {somef some? vf identity kf identity}}]
  (Iteration. step somef vf kf initk))
