;; Addition, subtraction and multiplication. Nested ifs keep the fast paths free of calls and of spare jumps.
(ns clojure.core)

(defn- long-overflow []
  (throw (ArithmeticException. "long overflow")))

(defn- long-sum
  "The sum of two longs, or nil if it overflows."
  [a b]
  (let [sum (k/wide-add a b)]
    (when (k/= (k/wide-compare sum a) (k/wide-compare b 0))
      sum)))

(defn- long-difference
  "The difference of two longs, or nil if it overflows."
  [a b]
  (let [difference (k/wide-subtract a b)]
    (when (k/= (k/wide-compare a difference) (k/wide-compare b 0))
      difference)))

(defn- ^:inline long->raw [n]
  (if (host-number? n) n (k/wide->double n)))

(defn- long-product
  "The product of two longs, or nil if it overflows. Wrapping moves it by 2^64, far more than an estimate can err."
  [a b]
  (let [estimate (k/* (long->raw a) (long->raw b))
        size (k/abs estimate)]
    (when (k/< size 1e19)
      (let [product (k/wide-multiply a b)]
        (when (or (k/< size 9e18) (k/> (k/* estimate (long->raw product)) 0))
          product)))))

(defmacro ^:private narrow-result-or
  "(raw a b) where its operands and result are all narrow longs, and otherwise the general form."
  [raw a b general]
  `(or (when (k/narrow? ~a)
         (when (k/narrow? ~b)
           (let [result# (~raw ~a ~b)]
             (when (narrow-range? result#) result#))))
       ~general))

(defmacro ^:private by-kind
  "Applies the raw operator, the function for longs or the method for exact numbers, as the operands need."
  [raw checked method x y]
  `(cond
     (k/= (k/tag ~x) Double) (box-double (~raw (double-value ~x) (unbox-double ~y)))
     (k/= (k/tag ~y) Double) (box-double (~raw (unbox-double ~x) (double-value ~y)))
     :else (let [a# (widened ~x), b# (widened ~y)]
             (narrow-result-or ~raw a# b#
                               (exact-or ~method a# b#
                                         (cond
                                           (both-longs? a# b#) (or (~checked a# b#) (long-overflow))
                                           (either-double? a# b#) (box-double (~raw (unbox-double a#) (unbox-double b#)))
                                           :else (~method (dominant a# b#) a# b#)))))))

(defn- add-numbers [x y]
  (by-kind k/+ long-sum .exactAdd x y))

(defn- ^{:operation :long-} subtract-longs
  "What - means when the JVM would know both operands to be primitive longs."
  {:on-boxed -, :overloads #{:long-result}}
  [a b]
  (cond
    (moderate-longs? a b) (k/- a b)
    (both-longs? a b) (or (long-difference a b) (long-overflow))
    :else (- a b)))

(defn- ^:numeric ^:inline double-operand
  {:sees :value}
  [x]
  (box-double (unbox-double x)))

(defn- subtrahend
  "The raw double to subtract in place of adding the negation of x."
  {:fast-paths [(unbox-subtrahend _)]}
  [x]
  (negate-raw (unbox-double (- x))))

(defn- subtract-numbers [x y]
  (let [a (widened x), b (widened y)]
    (narrow-result-or k/- a b
                      (exact-or .exactSubtract a b
                                (cond
                                  (k/= (k/tag b) Double) (box-double (k/- (unbox-double a) (double-value b)))
                                  (either-double? a b) (box-double (k/- (unbox-double a) (subtrahend b)))
                                  (k/= b Long/MIN_VALUE) (do (as-number a) (long-overflow))
                                  (both-longs? a b) (or (long-difference a b) (long-overflow))
                                  :else (.exactSubtract (dominant a b) a b))))))

(defn- multiply-numbers [x y]
  (by-kind k/* long-product .exactMultiply x y))

(defn- negate-number [n]
  (let [x (widened n)]
    (cond
      (double? x) (box-double (negate-raw (unbox-double x)))
      (int? x) (subtract-longs 0 x)
      :else (.exactNegate (as-number x)))))

(defn- fold-operands
  "Folds the operands of a variadic operator, without linking reduce."
  [operator initial operands]
  (loop [result initial, remaining (seq operands)]
    (if remaining
      (recur (k/call operator result (first remaining)) (next remaining))
      result)))

(defn ^:numeric num
  "Returns x, which must be a number or nil."
  {:sees :result}
  [x]
  (when-not (nil? x)
    (as-number x)))

(defn ^{:operation :+} +
  "The sum of the numbers; 0 for none. Throws when longs overflow."
  {:quiet true, :unchecked unchecked-add, :overloads #{:pairs :hints :longs :any-double}
   :expands (fn [x y z] (+ (+ x y) z))}
  ([] 0)
  ([x] (num x))
  ([x y]
   (if (moderate? x)
     (if (moderate? y)
       (let [sum (k/+ x y)]
         (cond
           (both-whole? x y) (if (moderate-sum? sum) sum (add-numbers x y))
           (whole-raw? sum) (box-double sum)
           :else sum))
       (add-numbers x y))
     (add-numbers x y)))
  ([x y z] (+ (+ x y) z))
  ([x y z & more] (fold-operands (fn [a b] (+ a b)) (+ x y z) more)))

(defn ^{:operation :-} -
  "x less the other numbers, or with no others its negation. Throws when longs overflow."
  {:quiet true, :unchecked unchecked-subtract, :on-longs subtract-longs
   :overloads #{:pairs :hints :longs :any-double}
   :expands (fn [x y z] (- (- x y) z))}
  ([x]
   (if (host-number? x) (k/- 0 x) (negate-number x)))
  ([x y]
   (if (moderate? x)
     (if (moderate? y)
       (let [difference (k/- x y)]
         (cond
           (both-whole? x y) (if (moderate-sum? (k/+ x y)) difference (subtract-numbers x y))
           (whole-raw? difference) (box-double difference)
           :else difference))
       (subtract-numbers x y))
     (subtract-numbers x y)))
  ([x y & more] (fold-operands (fn [a b] (- a b)) (- x y) more)))

(defn ^{:operation :*} *
  "The product of the numbers; 1 for none. Throws when longs overflow."
  {:quiet true, :unchecked unchecked-multiply, :overloads #{:pairs :hints :longs :any-double}
   :expands (fn [x y z] (* (* x y) z))}
  ([] 1)
  ([x] (num x))
  ([x y]
   (if (moderate? x)
     (if (moderate? y)
       (let [product (k/* x y)]
         (cond
           (both-whole? x y) (if (narrow-range? product)
                               (if (moderate-sum? (k/+ x y)) product (multiply-numbers x y))
                               (multiply-numbers x y))
           (whole-raw? product) (box-double (k/* (k/+ x 0) (k/+ y 0)))
           :else product))
       (multiply-numbers x y))
     (multiply-numbers x y)))
  ([x y z] (* (* x y) z))
  ([x y z & more] (fold-operands (fn [a b] (* a b)) (* x y z) more)))

(defn ^{:operation [:+ 1]} inc
  "One more than x. Throws when a long overflows."
  {:quiet true, :unchecked unchecked-inc, :overloads #{:hints :longs :any-double}}
  [x]
  (if (moderate? x)
    (if (whole-raw? x)
      (if (moderate-sum? x) (k/+ x 1) (add-numbers x 1))
      (box-double (k/+ x 1)))
    (add-numbers x 1)))

(defn ^{:operation [:- 1]} dec
  "One less than x. Throws when a long overflows."
  {:quiet true, :unchecked unchecked-dec, :overloads #{:hints :longs :any-double}}
  [x]
  (if (moderate? x)
    (if (whole-raw? x)
      (if (moderate-sum? x) (k/- x 1) (subtract-numbers x 1))
      (box-double (k/- x 1)))
    (subtract-numbers x 1)))

(defn ^{:operation :abs} abs
  "The magnitude of x. The least long, which has no positive twin, is returned as it is."
  {:loop-paths [(number-abs _)], :overloads #{:longs :doubles}}
  [x]
  (cond
    (host-number? x) (if (k/< x 0) (k/- 0 x) x)
    (double? x) (box-double (k/abs (unbox-double x)))
    (instance? NarrowNumber x) (recur (widened x))
    (k/wide? x) (if (neg? x) (k/wide-subtract 0 x) x)
    :else (.exactAbs (as-number x))))
