;; A ratio holds two bigs in lowest terms, the second above 1.
(ns clojure.core)

(defn- ^:inline ratio-or-bigint [top bottom]
  (if (k/= bottom 1) (make-bigint top) (k/make Ratio top bottom)))

(defn- reduced-ratio
  "The number top / bottom: a Ratio, or a BigInt if it is whole."
  [top bottom]
  (if (and (host-number? top) (host-number? bottom))
    (let [common (k/* (narrow-gcd top bottom) (if (k/< bottom 0) -1 1))]
      (ratio-or-bigint (k// top common) (k// bottom common)))
    (let [common (k/big-multiply (big-gcd top bottom) (big-sign bottom))]
      (ratio-or-bigint (big-quot top common) (big-quot bottom common)))))

(defn- divide-longs
  "A whole quotient is a long, except that the JVM divides the least long as a BigInt."
  [a b]
  (let [quotient (reduced-ratio (long->big a) (long->big b))]
    (if (or (ratio? quotient) (k/= a Long/MIN_VALUE) (k/= b Long/MIN_VALUE))
      quotient
      (.longValue quotient))))

(defn- ratio-top [^Ratio x]
  (if (instance? Ratio x) (.-top x) (.truncatedBig x)))

(defn- ratio-bottom [^Ratio x]
  (if (instance? Ratio x) (.-bottom x) 1))

(defn- top-over-both
  "The numerator of a when it is written over the product of both denominators."
  [a b]
  (k/big-multiply (ratio-top a) (ratio-bottom b)))

(defn- over-both [top a b]
  (reduced-ratio top (k/big-multiply (ratio-bottom a) (ratio-bottom b))))

(defclass clojure.lang.Ratio [top bottom] [Number Comparable]
  (towerRank [_] 2)
  (truncatedBig [_] (big-quot top bottom))
  (signum [_] (big-sign top))
  (exactAdd [_ a b] (over-both (k/big-add (top-over-both a b) (top-over-both b a)) a b))
  (exactSubtract [_ a b] (over-both (big-subtract (top-over-both a b) (top-over-both b a)) a b))
  (exactMultiply [_ a b] (over-both (k/big-multiply (ratio-top a) (ratio-top b)) a b))
  (exactDivide [_ a b] (reduced-ratio (top-over-both a b) (top-over-both b a)))
  (exactQuot [_ a b] (make-bigint (big-quot (top-over-both a b) (top-over-both b a))))
  (exactRem [_ a b] (over-both (big-rem (top-over-both a b) (top-over-both b a)) a b))
  (exactCompare [_ a b] (k/big-compare (top-over-both a b) (top-over-both b a)))
  (exactNegate [_] (k/make Ratio (k/big-negate top) bottom))
  (exactAbs [_] (k/make Ratio (big-abs top) bottom))
  ;; As on the JVM, the quotient is first rounded to 16 decimal digits, unless it plainly has fewer.
  (rawDouble [_]
    (if (and (k/below? (big-abs top) 1000000000) (host-number? bottom) (k/= (k/mod 1000000 bottom) 0))
      (k// top bottom)
      (let [shift (shift-for-precision top bottom 16)]
        (scaled-big->raw (big-rounded-quot top bottom shift :HALF_EVEN) (k/- 0 shift)))))
  (checkedLong [_]
    (if (and (moderate? top) (moderate? bottom) (k/> top 0))
      (k/div top bottom)
      (big->checked-long (big-quot top bottom))))
  (longValue [_] (big->long (big-quot top bottom)))
  (intValue [this] (raw->int (.rawDouble this)))
  (bigIntegerValue [this] (biginteger this))
  (decimalValue [this] (.decimalValue this MathContext/UNLIMITED))
  (decimalValue [_ context] (divide-decimals (make-decimal top 0) (make-decimal bottom 0) context))
  (numerator [this] (numerator this))
  (denominator [this] (denominator this))
  (toString [_] (k/concat (k/big-text top) "/" (k/big-text bottom)))
  (compareTo [this other] (number-order this other))
  (hashCode [_] (k/bit-xor (big-hash-code top) (big-hash-code bottom)))
  (hasheq [this] (.hashCode this)))

(defn Ratio/new [top bottom]
  (k/make Ratio (big-of top) (big-of bottom)))

(defn- as-ratio [x]
  (if (ratio? x) x (throw-wrong-kind x "clojure.lang.Ratio")))

(defn ^:numeric numerator
  "The numerator of a ratio, as a BigInteger."
  [r]
  (make-big-integer (ratio-top (as-ratio r))))

(defn ^:numeric denominator
  "The denominator of a ratio, as a BigInteger."
  [r]
  (make-big-integer (ratio-bottom (as-ratio r))))

(defn ^:numeric rationalize
  "The integer or ratio that a double or decimal stands for when written out. Other numbers are returned as they are."
  [x]
  (if (or (float? x) (decimal? x))
    (let [^BigDecimal decimal (.toDecimal x)
          places (.-places decimal)]
      (reduced-ratio (big-times-ten-to (.-unscaled decimal) (max 0 (- places))) (big-times-ten-to 1 (max 0 places))))
    (num x)))
