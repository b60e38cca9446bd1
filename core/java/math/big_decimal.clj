;; The class BigDecimal, and conversions to it.
(ns clojure.core)

(defn- parse-decimal [text]
  (let [parts (or (scan-decimal (any-digits (as-string text))) (bad-number-text text))]
    (if (k/< (k/abs (k/aget parts :Scanned/exponent)) 2147483648)
      (make-decimal (signed-big (k/prefix? "-" text) (k/aget parts :Scanned/digits)) (k/- 0 (k/aget parts :Scanned/exponent)))
      (throw (NumberFormatException. "Exponent overflow.")))))

(defn- exact-decimal
  "Every digit of the binary fraction that a raw double holds."
  [raw]
  (let [power (unit-exponent (finite-or-throw raw))
        units (k/scale raw (k/- 0 power))]
    (cond
      (k/= raw 0) (make-decimal 0 0)
      (k/< power 0) (strip-decimal (make-decimal (k/big-multiply units (big-power 5 (k/- 0 power))) (k/- 0 power)) 0)
      :else (make-decimal (k/big-multiply units (big-power 2 power)) 0))))

(extend-class Number
  (toDecimal [n] (make-decimal (.truncatedBig n) 0)))

(extend-class Double
  (toDecimal [x] (parse-decimal (raw-double-text (finite-or-throw (unbox-double x))))))

(extend-class Ratio
  (toDecimal [r] (.decimalValue r *math-context*)))

(defn- decimal-of [x]
  (if (decimal? x) x (throw-wrong-kind x "java.math.BigDecimal")))

(defn- decimal-text [unscaled places scientific?]
  (let [digits (big-digits unscaled)
        exponent (k/- (k/- (k/text-size digits) 1) places)]
    (k/concat (if (k/< (big-sign unscaled) 0) "-" "")
              (cond
                (and scientific? (or (k/< places 0) (k/< exponent -6)))
                (k/concat (place-point digits 1 (k/- (k/text-size digits) 1))
                          (if (k/< exponent 0) "E" "E+") (k/integer-text exponent))

                (and (k/= unscaled 0) (k/< places 0)) "0"
                :else (place-point digits (k/+ exponent 1) (max places 0))))))

(defclass java.math.BigDecimal [unscaled places] [Number Comparable]
  (towerRank [_] 3)
  (toDecimal [this] this)
  (truncatedBig [_] (big-rounded-quot unscaled 1 (k/- 0 places) :DOWN))
  (signum [_] (big-sign unscaled))
  (exactAdd [_ a b] (add-decimals (.toDecimal a) (.toDecimal b) *math-context*))
  (exactSubtract [_ a b] (add-decimals (.toDecimal a) (negate-decimal (.toDecimal b) *math-context*) *math-context*))
  (exactMultiply [_ a b] (multiply-decimals (.toDecimal a) (.toDecimal b) *math-context*))
  (exactDivide [_ a b] (divide-decimals (.toDecimal a) (.toDecimal b) *math-context*))
  (exactQuot [_ a b] (quot-decimals (.toDecimal a) (.toDecimal b) *math-context*))
  (exactRem [_ a b] (rem-decimals (.toDecimal a) (.toDecimal b) *math-context*))
  (exactCompare [_ a b] (compare-decimals (.toDecimal a) (.toDecimal b)))
  (exactNegate [this] (negate-decimal this *math-context*))
  (exactAbs [this] (.abs this *math-context*))
  (rawDouble [_] (scaled-big->raw unscaled (k/- 0 places)))
  (checkedLong [this] (long (double this)))
  (longValue [this] (big->long (.truncatedBig this)))
  (leadingDigits [_]
    (let [digits (big-digits unscaled)]
      (k/array digits (k/- (k/- (k/text-size digits) 1) places))))

  (toString [_] (decimal-text unscaled places true))
  (toPlainString [_] (decimal-text unscaled places false))
  (equals [this other] (and (decimal? other) (k/= places (.scale other)) (== this other)))
  (hashCode [_] (wrap-int (k/+ (k/* 31 (big-hash-code unscaled)) places)))
  (hasheq [this] (.hashCode (.stripTrailingZeros this)))

  (scale [_] places)
  (precision [_] (big-digit-count unscaled))
  (unscaledValue [_] (make-big-integer unscaled))
  (ulp [_] (make-decimal 1 places))
  (toBigInteger [this] (biginteger this))
  (toBigIntegerExact [this] (biginteger (rescale-decimal this 0 :UNNECESSARY)))
  (longValueExact [this] (.longValueExact (.toBigIntegerExact this)))
  (intValueExact [this] (.intValueExact (.toBigIntegerExact this)))
  (setScale [this scale] (rescale-decimal this (int scale) :UNNECESSARY))
  (setScale [this scale mode] (rescale-decimal this (int scale) (rounding-keyword mode)))
  (round [this context] (round-decimal this context))
  (stripTrailingZeros [this] (if (k/= unscaled 0) (make-decimal 0 0) (strip-decimal this -2147483648)))
  (scaleByPowerOfTen [_ n] (make-decimal unscaled (k/- places (int n))))
  (movePointLeft [this n] (.movePointRight this (- n)))
  (movePointRight [this n] (rescale-decimal (.scaleByPowerOfTen this n) (max 0 (k/- places (int n))) :DOWN))

  (add [this other] (add-decimals this (decimal-of other) nil))
  (add [this other context] (add-decimals this (decimal-of other) context))
  (subtract [this other] (subtract-decimals this (decimal-of other) nil))
  (subtract [this other context] (subtract-decimals this (decimal-of other) context))
  (multiply [this other] (multiply-decimals this (decimal-of other) nil))
  (multiply [this other context] (multiply-decimals this (decimal-of other) context))
  (divide [this other] (divide-decimals this (decimal-of other) nil))
  (divide [this other context-or-mode]
    (if (instance? MathContext context-or-mode)
      (divide-decimals this (decimal-of other) context-or-mode)
      (.divide this other places context-or-mode)))
  (divide [this other scale mode] (divide-to-places this (decimal-of other) (int scale) (rounding-keyword mode)))
  (divideToIntegralValue [this other] (quot-decimals this (decimal-of other) nil))
  (divideToIntegralValue [this other context] (quot-decimals this (decimal-of other) context))
  (remainder [this other] (rem-decimals this (decimal-of other) nil))
  (remainder [this other context] (rem-decimals this (decimal-of other) context))
  (divideAndRemainder [this other] (object-array [(.divideToIntegralValue this other) (.remainder this other)]))
  (pow [this n] (decimal-power this (int n) nil))
  (pow [this n context] (decimal-power this (int n) context))
  (sqrt [this context] (decimal-sqrt this context))
  (negate [this] (negate-decimal this nil))
  (negate [this context] (negate-decimal this context))
  (plus [this] this)
  (plus [this context] (round-decimal this context))
  (abs [this] (.abs this nil))
  (abs [_ context] (round-decimal (make-decimal (big-abs unscaled) places) context))
  (min [this other] (if (<= this (decimal-of other)) this other))
  (max [this other] (if (>= this (decimal-of other)) this other)))

(defn ^:numeric bigdec
  "Converts a number, or its text, to a BigDecimal. A double gives the digits that it prints with."
  [x]
  (cond
    (number? x) (.toDecimal x)
    (or (nil? x) (string? x)) (parse-decimal x)
    :else (throw (IllegalArgumentException. (k/concat "Cannot make a decimal from a " (class-name x))))))

(defn BigDecimal/new
  ([x] (if (float? x) (exact-decimal (unbox-double x)) (bigdec x)))
  ([x scale-or-context]
   (if (instance? MathContext scale-or-context)
     (round-decimal (BigDecimal/new x) scale-or-context)
     (make-decimal (big-of x) (int scale-or-context))))
  ([x scale context] (round-decimal (BigDecimal/new x scale) context)))

(defn BigDecimal/valueOf
  ([x] (bigdec (num x)))
  ([unscaled scale] (make-decimal (long->big (long unscaled)) (int scale))))

(def BigDecimal/ZERO (make-decimal 0 0))
(def BigDecimal/ONE (make-decimal 1 0))
(def BigDecimal/TWO (make-decimal 2 0))
(def BigDecimal/TEN (make-decimal 10 0))

(def BigDecimal/ROUND_UP 0)
(def BigDecimal/ROUND_DOWN 1)
(def BigDecimal/ROUND_CEILING 2)
(def BigDecimal/ROUND_FLOOR 3)
(def BigDecimal/ROUND_HALF_UP 4)
(def BigDecimal/ROUND_HALF_DOWN 5)
(def BigDecimal/ROUND_HALF_EVEN 6)
(def BigDecimal/ROUND_UNNECESSARY 7)
