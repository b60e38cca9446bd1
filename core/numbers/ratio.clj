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

(defn- ^:inline ratio-top [^Ratio x]
  (if (instance? Ratio x) (.-top x) (integer->big x)))

(defn- ^:inline ratio-bottom [^Ratio x]
  (if (instance? Ratio x) (.-bottom x) 1))

(defn- ^:inline without-factor [n factor]
  (if (k/= factor 1) n (big-quot n factor)))

;; Only the constructor can make a ratio that is not in lowest terms.
(defslots ^:extra Ratio [constructed?])

(defn- ^:inline lowest-terms [^Ratio x]
  (if (and (instance? Ratio x) (k/at x :Ratio/constructed?)) (reduced-ratio (.-top x) (.-bottom x)) x))

(defmacro ^:private in-lowest-terms [[a b] form]
  `(let [~a (lowest-terms ~a), ~b (lowest-terms ~b)] ~form))

;; These two take common factors out first, where those are quickest to find.
(defn- ratio-sum [a-top a-bottom b-top b-bottom]
  (let [shared (big-gcd a-bottom b-bottom)
        a-part (without-factor a-bottom shared)
        top (k/big-add (k/big-multiply a-top (without-factor b-bottom shared)) (k/big-multiply b-top a-part))
        common (big-gcd top shared)]
    (ratio-or-bigint (without-factor top common) (k/big-multiply a-part (without-factor b-bottom common)))))

(defn- ratio-product
  "Both bottoms are positive."
  [a-top a-bottom b-top b-bottom]
  (let [rising (big-gcd a-bottom b-top), falling (big-gcd a-top b-bottom)]
    (ratio-or-bigint (k/big-multiply (without-factor a-top falling) (without-factor b-top rising))
                     (k/big-multiply (without-factor a-bottom rising) (without-factor b-bottom falling)))))

(defn- ^:inline top-over-both
  "The numerator of a when it is written over the product of both denominators."
  [a b]
  (k/big-multiply (ratio-top a) (ratio-bottom b)))

(defn- same-terms? [^Ratio a ^Ratio b]
  (and (k/= (k/big-compare (.-top a) (.-top b)) 0) (k/= (k/big-compare (.-bottom a) (.-bottom b)) 0)))

(defn- over-both [top a b]
  (reduced-ratio top (k/big-multiply (ratio-bottom a) (ratio-bottom b))))

(defclass clojure.lang.Ratio [top bottom] [Number Comparable OwnRational]
  (towerRank [_] 2)
  (truncatedBig [_] (big-quot top bottom))
  (signum [_] (big-sign top))
  (exactAdd [_ a b] (in-lowest-terms [a b] (ratio-sum (ratio-top a) (ratio-bottom a) (ratio-top b) (ratio-bottom b))))
  (exactSubtract [_ a b]
    (in-lowest-terms [a b] (ratio-sum (ratio-top a) (ratio-bottom a) (k/big-negate (ratio-top b)) (ratio-bottom b))))
  (exactMultiply [_ a b] (in-lowest-terms [a b] (ratio-product (ratio-top a) (ratio-bottom a) (ratio-top b) (ratio-bottom b))))
  (exactDivide [_ a b]
    (in-lowest-terms [a b]
      (ratio-product (ratio-top a) (ratio-bottom a)
                     (k/big-multiply (ratio-bottom b) (big-sign (ratio-top b))) (big-abs (ratio-top b)))))
  (exactQuot [_ a b] (make-bigint (big-quot (top-over-both a b) (top-over-both b a))))
  (exactRem [_ a b] (over-both (big-rem (top-over-both a b) (top-over-both b a)) a b))
  (exactCompare [_ a b] (k/big-compare (top-over-both a b) (top-over-both b a)))
  (exactNegate [this] (k/aset (k/aclone this) :Ratio/top (k/big-negate top)))
  (exactAbs [this] (k/aset (k/aclone this) :Ratio/top (big-abs top)))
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
  (k/make Ratio (big-of top) (big-of bottom) true))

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
