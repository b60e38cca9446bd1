(ns clojure.core)

;; Any number gives the big of its whole part through truncatedBig.
(extend-class Long
  (truncatedBig [n] (long->big n)))

(extend-class Double
  (truncatedBig [x]
    (let [raw (finite-or-throw (unbox-double x))]
      (if (narrow-range? raw)
        (k/trunc raw)
        (let [decimal (k/shortest-decimal (k/abs raw))
              digits (k/aget decimal :Digits/text)]
          (big-times-ten-to (signed-big (k/< raw 0) digits)
                            (k/- (k/+ (k/aget decimal :Digits/exponent) 1) (k/text-size digits))))))))

(defn- ^:inline make-bigint [n]
  (k/make BigInt n))

(defn- ^:inline integer->big [n]
  (cond (instance? BigInt n) (k/aget n :AnyBigInteger/value), (host-number? n) n, :else (.truncatedBig n)))

;; What BigInt and BigInteger share. Arithmetic on either gives a BigInt.
(defclass jolt.AnyBigInteger [value] [Number]
  (towerRank [_] 1)
  (truncatedBig [_] value)
  (signum [_] (big-sign value))
  (exactAdd [_ a b] (make-bigint (k/big-add (integer->big a) (integer->big b))))
  (exactSubtract [_ a b] (make-bigint (big-subtract (integer->big a) (integer->big b))))
  (exactMultiply [_ a b] (make-bigint (k/big-multiply (integer->big a) (integer->big b))))
  (exactDivide [_ a b] (reduced-ratio (integer->big a) (integer->big b)))
  (exactQuot [_ a b] (make-bigint (big-quot (integer->big a) (integer->big b))))
  (exactRem [_ a b] (make-bigint (big-rem (integer->big a) (integer->big b))))
  (exactCompare [_ a b] (k/big-compare (integer->big a) (integer->big b)))
  (exactNegate [_] (make-bigint (k/big-negate value)))
  (exactAbs [_] (make-bigint (big-abs value)))
  (rawDouble [_] (if (host-number? value) (k/+ value 0) (scaled-big->raw value 0)))
  (checkedLong [_] (big->checked-long value))
  (longValue [_] (big->long value))
  (bitLength [_] (big-bit-length value))
  (toString [_] (k/big-text value))
  (indexKey [_ _] (if (host-number? value) value (marked-key :integer (k/big-text value) nil)))
  (hasheq [_] (if-let [fitting (big->exact-long value)] (hash fitting) (big-hash-code value))))

(defclass clojure.lang.BigInt [] [AnyBigInteger IHashEq OwnRational]
  (toBigInteger [this] (biginteger this))
  (toBigDecimal [this] (bigdec this))
  (hashCode [this]
    (let [n (.truncatedBig this)]
      (if-let [fitting (big->exact-long n)] (.hashCode fitting) (big-hash-code n)))))

(defn BigInt/fromLong [n] (make-bigint (long->big (long n))))
(defn BigInt/valueOf [n] (BigInt/fromLong n))
(defn BigInt/fromBigInteger [n] (bigint n))
(def BigInt/ZERO (make-bigint 0))
(def BigInt/ONE (make-bigint 1))

(defn- parse-big-text [text radix]
  (let [start (sign-size (as-string text))
        digits (any-digits (text-from text start))
        size (cond
               (or (k/= digits "") (k/< (skip-digits digits 0 radix) (k/text-size digits))) (bad-number-text text)
               (k/= radix 10) (k/parse-big digits)
               :else (loop [offset 0, n 0]
                       (if-let [digit (digit-at digits offset radix)]
                         (recur (k/+ offset 1) (k/big-add (k/big-multiply n radix) digit))
                         n)))]
    (if (k/prefix? "-" text) (k/big-negate size) size)))

(defn- to-big [x]
  (cond
    (number? x) (.truncatedBig x)
    (or (nil? x) (string? x)) (parse-big-text x 10)
    :else (throw (IllegalArgumentException. (k/concat "Cannot make a big integer from a " (class-name x))))))

(defn ^:numeric bigint
  "Converts a number, or a string of digits, to a BigInt, rounding toward zero."
  [x]
  (make-bigint (to-big x)))

(defn ^:numeric biginteger
  "Converts a number, or a string of digits, to a BigInteger, rounding toward zero."
  [x]
  (make-big-integer (to-big x)))
