;; Arithmetic that moves on to BigInt where longs overflow.
(ns clojure.core)

(defn- promote [n]
  (make-bigint (long->big n)))

(defn ^:numeric +'
  "The sum of the numbers; 0 for none. Gives a BigInt when longs overflow."
  {:overloads #{:any-double}, :sees :value}
  ([] 0)
  ([x] (num x))
  ([x y]
   (cond
     (instance? BigInt x) (add-numbers x y)
     (moderate-longs? x y) (k/+ x y)
     (and (int? x) (int? y)) (or (long-sum (widened x) (widened y)) (+ (promote (widened x)) y))
     :else (+ x y)))
  ([x y & more] (fold-operands (fn [a b] (+' a b)) (+' x y) more)))

(defn- subtract-longs-promoting
  "What -' means when the JVM would know both operands to be primitive longs."
  {:on-boxed -', :sees :value}
  [x y]
  (if (both-longs? x y)
    (or (long-difference x y) (- (promote x) (promote y)))
    (-' x y)))

(defn ^:numeric -'
  "x less the other numbers, or with no others its negation. Gives a BigInt when longs overflow."
  {:on-longs subtract-longs-promoting, :overloads #{:any-double}, :sees :value}
  ([x] (if (long? x) (subtract-longs-promoting 0 x) (- x)))
  ([x y]
   (if (moderate-longs? x y) (k/- x y) (+' x (-' y))))
  ([x y & more] (fold-operands (fn [a b] (-' a b)) (-' x y) more)))

(defn ^:numeric *'
  "The product of the numbers; 1 for none. Gives a BigInt when longs overflow."
  {:overloads #{:any-double}, :sees :value}
  ([] 1)
  ([x] (num x))
  ([x y]
   (cond
     (instance? BigInt x) (multiply-numbers x y)
     (and (moderate-longs? x y) (narrow-range? (k/* x y))) (k/* x y)
     (and (int? x) (int? y)) (or (long-product (widened x) (widened y)) (* (promote (widened x)) y))
     :else (* x y)))
  ([x y & more] (fold-operands (fn [a b] (*' a b)) (*' x y) more)))

(defn ^:numeric inc'
  "One more than x. Gives a BigInt when a long overflows."
  {:overloads #{:any-double}, :sees :value}
  [x]
  (+' x 1))

(defn ^:numeric dec'
  "One less than x. Gives a BigInt when a long overflows."
  {:overloads #{:any-double}, :sees :value}
  [x]
  (-' x 1))
