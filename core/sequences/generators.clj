;; Sequences that make their own items. Reducing one builds no cells.
(ns clojure.core)

(defn- reduce-iterations [f init advance start]
  (let [f (binary-function f)]
    (loop [acc init x start]
      (let [acc (k/call f acc x)]
        (if (reduced? acc)
          (unreduced acc)
          (recur acc (k/call advance x)))))))

(defn- successor [n]
  (k/+ n 1))

(defmacro ^:private iteration-value [cell]
  `(if (jolt.kernel/aget ~cell 5)
     (jolt.kernel/aget ~cell 2)
     (let [x# (jolt.kernel/call (jolt.kernel/aget ~cell 4) (jolt.kernel/aget ~cell 2))]
       (jolt.kernel/aset (jolt.kernel/aset ~cell 2 x#) 5 true)
       x#)))

(defmacro ^:private next-iteration [cell]
  `(or (jolt.kernel/aget ~cell 3)
       (let [later# (jolt.kernel/make Iterate nil (iteration-value ~cell) nil (jolt.kernel/aget ~cell 4) false)]
         (jolt.kernel/aset ~cell 3 later#)
         later#)))

;; Until it is ready, value is the item before this one. It has a tail only once it is ready.
(defclass clojure.lang.Iterate [value tail advance ready?] [ASeq IReduce IPending GrowingSeq]
  (first [this] (iteration-value this))
  (next [this] (next-iteration this))
  (more [this] (next-iteration this))
  (skip [this n]
    (if (k/= advance successor)
      (Iterate. nil (k/+ (.first this) n) nil advance true)
      (loop [cell this, n n] (if (k/> n 0) (recur (next-iteration cell) (k/- n 1)) cell))))
  (asSource [this]
    (if (k/= advance successor)
      (let [start (.first this)]
        (array->run (steps-array start 1 (longest-run)) (Iterate. nil (k/+ start (longest-run)) nil advance true)))
      (do (next-iteration this) this)))
  (isRealized [this] ready?)
  (reduce [this f]
    (let [x (.first this)]
      (reduce-iterations f x advance (k/call advance x))))
  (reduce [this f init] (reduce-iterations f init advance (.first this)))
  (withMeta [this new-meta] (Iterate. new-meta value tail advance ready?)))

(defn ^:lazy ^{:returns :seq} iterate
  "The endless seq of x, (f x), (f (f x)) and so on. f should have no side effects."
  {:types [([(fn a a) a] (cursor a))]
   :fold (fn [f x] (endlessly x f))}
  [^:unary f x]
  (Iterate. nil x nil (if (and (k/= f inc) (k/index? x 2147483648)) successor (unary-function f)) true))

(defn- reduce-repeats [f init x times]
  (let [f (binary-function f)]
    (loop [acc init left times]
      (if (k/= left 0)
        acc
        (let [acc (k/call f acc x)]
          (if (reduced? acc)
            (unreduced acc)
            (recur acc (k/- left 1))))))))

;; times is a positive host number, infinite for an endless seq.
(defclass clojure.lang.Repeat [value times] [ASeq IReduce IDrop]
  (first [this] value)
  (next [this] (.drop this 1))
  (drop [this n]
    (when (k/< n times)
      (Repeat. nil value (k/- times n))))
  (skip [this n] (.drop this n))
  (asSource [this]
    (let [size (if (k/< times (longest-run)) times (longest-run))]
      (array->run (k/filled-array size value) (.drop this size))))
  (reduce [this f] (reduce-repeats f value value (k/- times 1)))
  (reduce [this f init] (reduce-repeats f init value times))
  (withMeta [this new-meta] (Repeat. new-meta value times)))

(defn ^:cheap ^:pure ^{:returns :seq} repeat
  "A seq of x, n times or endlessly."
  {:types [([a] (cursor a)) ([_ a] (coll a))]
   :fold (fn ([x] (calling-repeatedly (fn [] x)))
             ([n x] (calling-repeatedly (whole-count (long n)) (fn [] x))))}
  ([x] (Repeat. nil x (k// 1 0)))
  ([n x]
   (let [times (whole-count (long n))]
     (if (k/> times 0) (Repeat. nil x times) ()))))

(defn ^{:returns :seq} replicate
  "A lazy seq of x, n times. Deprecated in favour of repeat."
  [n x]
  (take n (repeat x)))

(defn ^:lazy ^{:returns :seq} repeatedly
  "A lazy seq of the results of calling f with no arguments, n times or endlessly."
  {:sees [:value :object]
   :fold (fn ([f] (calling-repeatedly f))
             ([n f] (fn [step acc _] ((calling-repeatedly (whole-count n) f) step acc nil))))}
  ;; With a closure as its body, an item that has thrown is tried again.
  ([^:nullary f] (let [step (fn step [] (Cons. nil (f) (defer-seq step)))] (defer-seq step)))
  ([n ^:nullary f] (take n (repeatedly f))))

(defn- cycle-position [^Cycle cell]
  (when-not (.-ready? cell)
    (set! (.-position cell) (or (open-seq (.-position cell)) (.-lap cell)))
    (set! (.-ready? cell) true))
  (.-position cell))

;; position is what is left of this lap. Once it is ready, that is an open seq that is not nil.
(defclass clojure.lang.Cycle [lap position ready?] [ASeq IReduce IPending SkippingSeq]
  (first [this] (seq-first (cycle-position this)))
  (next [this] (Cycle. nil lap (seq-rest (cycle-position this)) false))
  (skip [this n] (Cycle. nil lap (.skip (cycle-position this) n) true))
  ;; A number of items that leads to the same place as n. A lap is counted only if skipping would realize all of it.
  (withinLap [_ n]
    (if (or (instance? Counted lap) (and (k/> n (longest-skip)) (nil? (skip-items n lap))))
      (k/mod n (count lap))
      n))
  (asSource [this]
    (let [position (cycle-position this)
          source (or (run-at-hand position) (source-of position))]
      (if (instance? ItemRun source)
        (let [run (k/aclone source)
              later (source-tail source)]
          ;; A run that is a whole lap is its own tail.
          (k/aset run 3 (if (and (k/= position lap) (or (nil? later) (k/= later spent-seq)))
                          run
                          (Cycle. nil lap later false))))
        (Cons. nil (k/aget source 2) (Cycle. nil lap (source-tail source) false)))))
  (isRealized [this] ready?)
  (reduce [this f] (reduce-by-walking f (.first this) (.next this)))
  (reduce [this f init] (reduce-by-walking f init this))
  (withMeta [this new-meta] (Cycle. new-meta lap position ready?)))

(defn ^:pure ^{:returns :seq} cycle
  "An endless seq of the items of coll, over and over. Empty when coll is."
  {:types [([(items a)] (coll a))]}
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

(defn ^:reducible iteration
  "A seqable and reducible source that calls step with a token, first :initk. While a result satisfies :somef
  (some?), it gives the item :vf (identity) of it, and goes on with the token :kf (identity) of it unless that is nil."
  [step & {:keys [somef vf kf initk] :or {somef some? vf identity kf identity}}]
  (Iteration. step somef vf kf initk))

(defn- throw-endless-hash []
  (throw (UnsupportedOperationException. "An endless sequence has no hash")))

(extend-class Iterate
  (hasheq [_] (throw-endless-hash))
  (hashCode [_] (throw-endless-hash)))

(extend-class Cycle
  (hasheq [_] (throw-endless-hash))
  (hashCode [_] (throw-endless-hash)))

(extend-class Repeat
  (hasheq [^Repeat this] (if (k/< (.-times this) (k// 1 0)) (hash-ordered-coll this) (throw-endless-hash)))
  (hashCode [^Repeat this] (if (k/< (.-times this) (k// 1 0)) (ordered-hash-code this) (throw-endless-hash))))
