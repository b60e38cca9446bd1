(ns clojure.core)

(defn- number-order
  "-1, 0 or 1 as a is below, equal to or above b; NaN when they have no order."
  [x y]
  (let [a (widened x), b (widened y)]
    (cond
      (if (host-number? a) (host-number? b) false) (cond (k/< a b) -1, (k/> a b) 1, :else 0)
      :else (exact-or .exactCompare a b
                      (cond
                        (either-double? a b) (let [a (unbox-double a), b (unbox-double b)]
                                               (cond (k/< a b) -1, (k/> a b) 1, (k/= a b) 0, :else ##NaN))
                        (both-longs? a b) (k/wide-compare a b)
                        :else (.exactCompare (dominant a b) a b))))))

(defn- ^{:returns :boolean} numbers-equiv?
  "Equality as = has it: the same value, and the same category of number. y may be any value."
  [x y]
  (let [a (widened x), b (widened y)]
    (cond
      (if (k/number? a) (k/number? b) false) (k/= a b)
      (and (instance? BigInt a) (or (k/narrow? b) (instance? BigInt b))) (k/= (k/big-compare (integer->big a) (integer->big b)) 0)
      (instance? Ratio a) (and (instance? Ratio b) (same-terms? a b))
      (double? a) (and (double? b) (k/= (unbox-double a) (unbox-double b)))
      (k/= a b) true
      (integer? a) (and (integer? b) (k/= (number-order a b) 0))
      :else (and (k/= (k/tag a) (k/tag b)) (k/= (number-order a b) 0)))))

(defn- ^{:returns :boolean} same-amount? [a b]
  (if (and (instance? Ratio a) (instance? Ratio b)) (same-terms? a b) (k/= (number-order a b) 0)))

(defn- holds-pairwise? [relation x y more]
  (loop [a x, b y, remaining (seq more)]
    (cond
      (k/not (relation a b)) false
      remaining (recur b (first remaining) (next remaining))
      :else true)))

(defn ^{:operation :<} ^{:returns :boolean} <
  "True if each number is less than the next."
  {:expands (fn [x y z] (and (< x y) (< y z)))}
  ([x] true)
  ([x y]
   (if (host-number? x)
     (if (host-number? y) (k/< x y) (k/< (number-order x y) 0))
     (k/< (number-order x y) 0)))
  ([x y & more] (holds-pairwise? (fn [a b] (< a b)) x y more)))

(defn ^{:operation :<=} ^{:returns :boolean} <=
  "True if no number is greater than the next."
  {:expands (fn [x y z] (and (<= x y) (<= y z)))}
  ([x] true)
  ([x y]
   (if (host-number? x)
     (if (host-number? y) (k/<= x y) (k/<= (number-order x y) 0))
     (k/<= (number-order x y) 0)))
  ([x y & more] (holds-pairwise? (fn [a b] (<= a b)) x y more)))

(defn ^{:operation :>} ^{:returns :boolean} >
  "True if each number is greater than the next."
  {:expands (fn [x y z] (and (> x y) (> y z)))}
  ([x] true)
  ([x y]
   (if (host-number? x)
     (if (host-number? y) (k/> x y) (k/> (number-order x y) 0))
     (k/> (number-order x y) 0)))
  ([x y & more] (holds-pairwise? (fn [a b] (> a b)) x y more)))

(defn ^{:operation :>=} ^{:returns :boolean} >=
  "True if no number is less than the next."
  {:expands (fn [x y z] (and (>= x y) (>= y z)))}
  ([x] true)
  ([x y]
   (if (host-number? x)
     (if (host-number? y) (k/>= x y) (k/>= (number-order x y) 0))
     (k/>= (number-order x y) 0)))
  ([x y & more] (holds-pairwise? (fn [a b] (>= a b)) x y more)))

(defn ^{:operation :==} ^{:returns :boolean} ==
  "True if the numbers all have the same value, whatever their kinds."
  {:expands (fn [x y z] (and (== x y) (== y z)))}
  ([x] true)
  ([x y]
   (if (host-number? x)
     (if (host-number? y) (k/= x y) (same-amount? x y))
     (same-amount? x y)))
  ([x y & more] (holds-pairwise? (fn [a b] (== a b)) x y more)))

(defn- raw-sign
  "A raw double with the sign of the number x."
  [x]
  (cond
    (instance? OwnRational x) (.signum x)
    (or (instance? NarrowNumber x) (double? x) (k/wide? x)) (unbox-double x)
    :else (.signum (as-number x))))

(defn ^{:operation [:== 0]} ^{:returns :boolean} zero?
  "True if the number x is zero."
  [x]
  (if (host-number? x) (k/= x 0) (k/= (raw-sign x) 0)))

(defn ^{:operation [:> 0]} ^{:returns :boolean} pos?
  "True if the number x is above zero."
  {:when-known (fn [x] (if (k/small-long? x) (k/> x 0) (k/as-written)))}
  [x]
  (if (host-number? x) (k/> x 0) (k/> (raw-sign x) 0)))

(defn ^{:operation [:< 0]} ^{:returns :boolean} neg?
  "True if the number x is below zero."
  {:when-known (fn [x] (if (k/small-long? x) (k/< x 0) (k/as-written)))}
  [x]
  (if (host-number? x) (k/< x 0) (k/< (raw-sign x) 0)))

(defn- extreme-number
  "The greater of two numbers for a direction of 1, and the lesser for -1. NaN wins, and b wins a tie."
  [direction a b]
  (let [order (k/* direction (number-order a b))]
    (cond
      (k/> order 0) a
      (k/< order 0) b
      (nan-raw? order) (if (NaN? a) a b)
      :else b)))

(defn- extreme-primitive
  "extreme-number as Java's Math has it, where 0.0 is above -0.0."
  [direction a b]
  (if (and (float? a) (float? b) (k/= (unbox-double a) 0) (k/= (unbox-double b) 0))
    (if (k/= (sign-bit? (unbox-double a)) (k/< direction 0)) a b)
    (if (k/< direction 0) (min a b) (max a b))))

(defmacro ^:private fold-extremes [general beats? initial operands]
  `(loop [best# ~initial, remaining# (seq ~operands)]
     (if remaining#
       (let [x# (first remaining#)]
         (recur (if (and (host-number? x#) (host-number? best#)) (if (~beats? best# x#) best# x#) (~general best# x#))
                (next remaining#)))
       best#)))

(defn ^{:operation :max} max
  "The greatest of the numbers."
  {:fast-paths [(number-max _ _)], :quiet true, :overloads #{:pairs :hints :longs :doubles}, :sees :result
   :expands (fn [x y z] (max (max x y) z))}
  ([x] x)
  ([x y]
   (if (host-number? x)
     (if (host-number? y) (if (k/> x y) x y) (extreme-number 1 x y))
     (extreme-number 1 x y)))
  ([x y & more] (fold-extremes max k/> (max x y) more)))

(defn ^{:operation :min} min
  "The least of the numbers."
  {:fast-paths [(number-min _ _)], :quiet true, :overloads #{:pairs :hints :longs :doubles}, :sees :result
   :expands (fn [x y z] (min (min x y) z))}
  ([x] x)
  ([x y]
   (if (host-number? x)
     (if (host-number? y) (if (k/< x y) x y) (extreme-number -1 x y))
     (extreme-number -1 x y)))
  ([x y & more] (fold-extremes min k/< (min x y) more)))
