;; Telling the kinds of number apart, and crossing between doubles and raw host numbers.
;; In raw arithmetic a whole constant is written as a long, since 1.0 is an object.
(ns clojure.core)

(defn- ^:inline host-number?
  "A quick test that passes every host number but NaN and the largest doubles."
  [x]
  (k/below? x 1e308))

(defn- ^:inline moderate?
  "True for a host number below 2^51. Fast paths start here, and bound their operands from below later."
  [x]
  (k/below? x 2251799813685248))

(defn- ^:inline moderate-sum?
  "Given the sum of two moderate numbers, true when they, their sum and their difference are all in narrow range."
  [sum]
  (k/> sum -2251799813685248))

(defn- ^:inline whole-raw? [x]
  (k/= (k/mod x 1) 0))

(defn- ^:inline both-whole? [a b]
  (k/= (k/+ (k/mod a 1) (k/mod b 1)) 0))

(defn- ^{:returns :boolean} moderate-longs?
  "True for two longs so small that their sum, their difference and any mix of their bits are narrow."
  [a b]
  (if (moderate? a)
    (if (moderate? b)
      (if (both-whole? a b) (moderate-sum? (k/+ a b)) false)
      false)
    false))

(defn- ^:inline narrow-range?
  "True for a raw double below 2^53 in magnitude. 2^106 is the square of that."
  [x]
  (k/< (k/* x x) 8.112963841460668E31))

(defn- ^:inline finite-raw? [x]
  (k/= (k/- x x) 0))

(defn- ^:inline nan-raw? [x]
  (k/not (k/<= x x)))

(defn- ^:inline negate-raw [x]
  (k/* x -1))

(defn- sign-bit?
  "True for a raw double that is negative or -0.0."
  [x]
  (k/< (if (k/= x 0) (k// 1 x) x) 0))

(defn- as-number [x]
  (if (number? x) x (throw-wrong-kind x "java.lang.Number")))

(defn- ^{:operation :box} ^{:returns :double} box-double
  {:fast-paths [(box _)], :quiet true, :sees :object}
  [x]
  (if (whole-raw? x)
    (if (narrow-range? x) (k/make Double x) x)
    x))

(defn- ^:inline widened
  "The long or double that a boxed byte, short, int or float stands for. Any other value stays as it is."
  [^NarrowNumber x]
  (if (instance? NarrowNumber x) (.-wide x) x))

(defn- ^:inline double-value [^Double boxed]
  (.-value boxed))

(defn- ^{:operation :unbox} unbox-double
  {:fast-paths [(unbox _)], :quiet true}
  [x]
  (cond
    (host-number? x) (k/+ x 0)
    (k/= (k/tag x) Double) (double-value x)
    (k/number? x) x
    :else (.rawDouble (if (instance? NarrowNumber x) x (as-number x)))))

(defn- ^:numeric ^{:returns :long} wide-long
  {:overloads #{:long-result}}
  [digits]
  (k/parse-wide digits))

(defn ^:numeric ^{:returns :boolean} number?
  "True if x is a number of any kind."
  [x]
  (if (k/number? x) true (instance? Number x)))

(defn- ^:inline long? [x]
  (if (k/number? x) (k/narrow? x) (k/wide? x)))

(defn ^:numeric ^{:returns :boolean} int?
  "True if x is a fixed-precision integer."
  [x]
  (if (k/number? x)
    (if (whole-raw? x) (narrow-range? x) false)
    (or (instance? NarrowInteger x) (k/wide? x))))

(defn ^:numeric ^{:returns :boolean} double?
  "True if x is a double."
  [x]
  (if (k/number? x)
    (if (whole-raw? x) (k/not (narrow-range? x)) true)
    (k/= (k/tag x) Double)))

(defn ^:numeric ^{:returns :boolean} float?
  "True if x is a floating-point number."
  [x]
  (if (k/number? x) (k/not (k/narrow? x)) (or (k/= (k/tag x) Double) (instance? Float x))))

(defn ^:numeric ^{:returns :boolean} integer?
  "True if x is an integer of any size."
  [x]
  (or (int? x) (instance? BigInt x) (instance? BigInteger x)))

(defn ^:numeric ^{:returns :boolean} ratio?
  "True if x is a ratio."
  [x]
  (instance? Ratio x))

(defn ^{:returns :boolean} decimal?
  "True if x is a BigDecimal."
  [x]
  (instance? BigDecimal x))

(defn ^:numeric ^{:returns :boolean} rational?
  "True if x is an exact number: an integer, a ratio or a decimal."
  [x]
  (or (integer? x) (ratio? x) (decimal? x)))

(defn ^:numeric ^{:returns :boolean} pos-int?
  "True if x is a fixed-precision integer above zero."
  [x]
  (and (int? x) (pos? x)))

(defn ^:numeric ^{:returns :boolean} neg-int?
  "True if x is a fixed-precision integer below zero."
  [x]
  (and (int? x) (neg? x)))

(defn ^:numeric ^{:returns :boolean} nat-int?
  "True if x is a fixed-precision integer that is zero or more."
  [x]
  (and (int? x) (k/not (neg? x))))

(defn ^:numeric ^{:returns :boolean} NaN?
  "True if the number x is NaN."
  [x]
  (let [raw (unbox-double x)]
    (nan-raw? raw)))

(defn ^:numeric ^{:returns :boolean} infinite?
  "True if the number x is positive or negative infinity."
  [x]
  (k/= (k/abs (unbox-double x)) ##Inf))

;; Big numbers are reached only through methods, so a program that makes none links none of their code.
;; Each class has a towerRank and a signum, and operations such as (exactAdd [_ a b]) that accept any lower rank.
(defn- tower-rank [x]
  (if (int? x) 0 (.towerRank (as-number x))))

(defn- dominant
  "Of two exact numbers, the one whose class carries out an operation on both."
  [a b]
  (if (k/< (tower-rank a) (tower-rank b)) b a))

;; BigInt and Ratio.
(definterface jolt.OwnRational [])

(defmacro ^:private exact-or
  "The result of an operation's method, where one of two locals is a BigInt or a ratio, and the other is too or is a
  narrow long. Otherwise general."
  [method a b general]
  `(or (if (instance? OwnRational ~a)
         (when (or (k/narrow? ~b) (instance? OwnRational ~b)) (~method (if (instance? Ratio ~b) ~b ~a) ~a ~b))
         (when (instance? OwnRational ~b) (when (k/narrow? ~a) (~method ~b ~a ~b))))
       ~general))

(defn- ^{:returns :boolean} both-longs? [a b]
  (if (long? a) (long? b) false))

(defn- ^:inline either-double? [a b]
  (if (double? a) true (double? b)))
