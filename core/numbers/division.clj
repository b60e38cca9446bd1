(ns clojure.core)

(defn- divide-by-zero []
  (throw (ArithmeticException. "Divide by zero")))

(defn- divide-numbers
  "As on the JVM, a zero divisor throws even among doubles, unless the compiler knows an operand to be one."
  [x y]
  (let [a (widened x), b (widened y)]
    (cond
      (and (moderate-longs? a b) (k/> b 0) (k/> (k/mod a b) 0)) (reduced-ratio a b)
      (zero? b) (if (and (number? a) (NaN? a)) x (divide-by-zero))
      :else (exact-or .exactDivide a b
                      (cond
                        (both-longs? a b) (divide-longs a b)
                        (either-double? a b) (divide-as-doubles a b)
                        :else (.exactDivide (dominant a b) a b))))))

(defn ^{:operation :/} /
  "x divided by the other numbers, or with no others its reciprocal. Integers that do not divide give a ratio."
  {:overloads #{:pairs :hints}}
  ([x] (/ 1 x))
  ([x y]
   (if (moderate? x)
     (if (moderate? y)
       (let [quotient (k// x y)]
         (cond
           (k/not (both-whole? x y)) (if (k/> (k/mod quotient 1) 0) quotient (divide-numbers x y))
           (and (whole-raw? quotient) (moderate-sum? (k/+ x y))) quotient
           :else (divide-numbers x y)))
       (divide-numbers x y))
     (divide-numbers x y)))
  ([x y & more] (fold-operands (fn [a b] (/ a b)) (/ x y) more)))

(defn- truncated-raw-quotient [a b]
  (k/+ (k/trunc (finite-or-throw (k// a b))) 0))

(defn- quot-numbers [x y]
  (let [a (widened x), b (widened y)]
    (if (if (host-number? b) (k/= b 0) (zero? b))
      (divide-by-zero)
      (exact-or .exactQuot a b
                (cond
                  (moderate-longs? a b) (k/trunc (k// a b))
                  (both-longs? a b) (k/wide-quot a b)
                  (either-double? a b) (box-double (truncated-raw-quotient (unbox-double a) (unbox-double b)))
                  :else (.exactQuot (dominant a b) a b))))))

(defn- rem-numbers [x y]
  (let [a (widened x), b (widened y)]
    (if (if (host-number? b) (k/= b 0) (zero? b))
      (divide-by-zero)
      (exact-or .exactRem a b
                (cond
                  (moderate-longs? a b) (k/rem a b)
                  (both-longs? a b) (k/wide-rem a b)
                  (either-double? a b) (let [a (unbox-double a), b (unbox-double b)]
                                         (box-double (k/- a (k/* (truncated-raw-quotient a b) b))))
                  :else (.exactRem (dominant a b) a b))))))

(defn- mod-numbers [x y]
  (let [a (widened x), b (widened y)]
    (cond
      (k/not (if (k/index? b 2251799813685248) (k/> b 0) false)) (mod-by-remainder a b)
      (k/index? a 9007199254740991) (k/mod a b)
      (long? a) (k/wide-mod a b)
      :else (mod-by-remainder a b))))

(defn- mod-by-remainder [a b]
  (let [remainder (rem-numbers a b)]
    (if (or (zero? remainder) (k/= (pos? a) (pos? b)))
      remainder
      (+ remainder b))))

;; The fast paths take a positive divisor, and make the dividend positive too, so that flooring truncates.
(defmacro ^:private divide-naturals-or [raw general x y]
  `(if (k/below? ~x 9007199254740991)
     (if (k/below? ~y 9007199254740991)
       (if (both-whole? ~x ~y)
         (cond
           (k/not (k/> ~y 0)) (~general ~x ~y)
           (k/>= ~x 0) (~raw ~x ~y)
           (moderate-sum? ~x) (k/- 0 (~raw (k/- 0 ~x) ~y))
           :else (~general ~x ~y))
         (~general ~x ~y))
       (~general ~x ~y))
     (~general ~x ~y)))

(defn ^{:operation :quot} quot
  "The quotient of x and y, rounded toward zero."
  {:overloads #{:hints :longs :any-double}}
  [x y]
  (divide-naturals-or k/div quot-numbers x y))

(defn ^{:operation :rem} rem
  "The remainder of dividing x by y, with the sign of x."
  {:overloads #{:hints :longs :any-double}}
  [x y]
  (divide-naturals-or k/mod rem-numbers x y))

(defn ^{:operation :mod} mod
  "The remainder of dividing x by y, with the sign of y."
  [x y]
  (if (k/below? x 9007199254740991)
    (if (moderate? y)
      (if (both-whole? x y)
        (if (k/> y 0)
          (if (moderate-sum? x) (k/mod x y) (mod-numbers x y))
          (mod-numbers x y))
        (mod-numbers x y))
      (mod-numbers x y))
    (mod-numbers x y)))

(defn- even-integer? [n]
  (cond
    (instance? NarrowInteger n) (k/= (k/mod (widened n) 2) 0)
    (long? n) (k/= (k/wide-and n 1) 0)
    (integer? n) (zero? (rem n 2))
    :else (throw (IllegalArgumentException. (k/concat "Argument must be an integer: " (str n))))))

(defn ^{:operation [:parity 0]} ^{:returns :boolean} even?
  "True if the integer n divides by 2."
  {:fast-paths [(number-even? _)]}
  [n]
  (if (k/below? n 9007199254740991)
    (if (k/> n -9007199254740991)
      (if (whole-raw? n) (k/= (k/mod n 2) 0) (even-integer? n))
      (even-integer? n))
    (even-integer? n)))

(defn ^:inline ^{:returns :boolean} odd?
  "True if the integer n does not divide by 2."
  {:fast-paths [(number-odd? _)], :sees :value}
  [n]
  (k/not (even? n)))
