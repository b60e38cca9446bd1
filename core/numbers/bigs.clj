;; Algorithms on the kernel's bigs, shared by BigInt, BigInteger, Ratio and BigDecimal.
(ns clojure.core)

(defn- ^:inline big-sign [n]
  (k/big-compare n 0))

(defn- ^:inline big-subtract [a b]
  (k/big-add a (k/big-negate b)))

(defn- ^:inline big-quot [a b]
  (k/aget (k/big-divide a b) :Division/quotient))

(defn- ^:inline big-rem [a b]
  (k/aget (k/big-divide a b) :Division/remainder))

(defn- big-abs [n]
  (if (k/< (big-sign n) 0) (k/big-negate n) n))

(defn- big-mod
  "The remainder, never negative, of dividing by a positive modulus."
  [n modulus]
  (let [remainder (big-rem n modulus)]
    (if (k/< (big-sign remainder) 0) (k/big-add remainder modulus) remainder)))

(defn- narrow-gcd [a b]
  (loop [a (k/abs a), b (k/abs b)]
    (if (k/= b 0) a (recur b (k/mod a b)))))

(defn- big-gcd [a b]
  (loop [a a, b b]
    (cond
      (or (k/= a 1) (k/= b 1)) 1
      (and (host-number? a) (host-number? b)) (narrow-gcd a b)
      (k/= b 0) (big-abs a)
      :else (recur b (big-rem a b)))))

(defn- big-power [base exponent]
  (loop [result 1, square base, left exponent]
    (let [result (if (k/= (k/mod left 2) 1) (k/big-multiply result square) result)]
      (if (k/< left 2)
        result
        (recur result (k/big-multiply square square) (k/div left 2))))))

(defn- big-digits [n]
  (k/big-text (big-abs n)))

(defn- big-digit-count [n]
  (k/text-size (big-digits n)))

(defn- big-times-ten-to
  "n times 10 to a power that is not negative."
  [n power]
  (if (k/= power 0)
    n
    (k/big-multiply n (k/parse-big (k/concat "1" (zero-digits power))))))

(defn- signed-big [negative? digits]
  (if negative? (k/big-negate (k/parse-big digits)) (k/parse-big digits)))

(defn- long->big [n]
  (if (host-number? n)
    n
    (k/big-add (k/big-multiply (k/wide-shift-right n 32) 4294967296) (k/wide-and n 4294967295))))

(defn- big->long
  "The low 64 bits."
  [n]
  (if (host-number? n)
    n
    (let [halves (k/big-divide n 4294967296)]
      (k/wide-add (k/wide-shift-left (big-rem (k/aget halves :Division/quotient) 4294967296) 32)
                  (k/aget halves :Division/remainder)))))

(defn- big->exact-long
  "The long equal to n, or nil if there is none."
  [n]
  (let [low (big->long n)]
    (when (k/= (k/big-compare (long->big low) n) 0)
      low)))

(defn- big->checked-long [n]
  (or (big->exact-long n) (out-of-range "long" (k/big-text n))))

(defn- scaled-big->raw
  "The raw double nearest to n times 10 to the power exponent."
  [n exponent]
  (let [size (k/decimal->double (big-digits n) exponent)]
    (if (k/< (big-sign n) 0) (negate-raw size) size)))

(defn- big-hash-code
  "Java's hash code for a BigInteger: a polynomial in its 32-bit words."
  [n]
  (loop [left (big-abs n), weight 1, code 0]
    (if (k/= left 0)
      (wrap-int (k/* code (big-sign n)))
      (let [parts (k/big-divide left 4294967296)]
        (recur (k/aget parts :Division/quotient)
               (wrap-int (k/* weight 31))
               (wrap-int (k/+ code (unchecked-multiply-int weight (wrap-int (k/aget parts :Division/remainder))))))))))

(defn- rounds-away?
  "Whether an inexact quotient moves away from zero. past-half says how the part dropped compares with a half."
  [mode sign past-half truncated]
  (cond
    (k/= mode :UP) true
    (k/= mode :DOWN) false
    (k/= mode :CEILING) (k/> sign 0)
    (k/= mode :FLOOR) (k/< sign 0)
    (k/= mode :UNNECESSARY) (throw (ArithmeticException. "Rounding necessary"))
    (k/not (k/= past-half 0)) (k/> past-half 0)
    (k/= mode :HALF_EVEN) (k/not (k/= (big-rem truncated 2) 0))
    :else (k/= mode :HALF_UP)))

(defn- big-rounded-quot
  "a / b, times 10 to the power shift, rounded to an integer. mode is the name of a RoundingMode, as a keyword."
  [a b shift mode]
  (let [divisor (big-times-ten-to b (max 0 (k/- 0 shift)))
        parts (k/big-divide (big-times-ten-to a (max 0 shift)) divisor)
        truncated (k/aget parts :Division/quotient)
        dropped (big-abs (k/aget parts :Division/remainder))
        sign (k/* (big-sign a) (big-sign b))]
    (if (and (k/not (k/= dropped 0))
             (rounds-away? mode sign (k/big-compare (k/big-multiply dropped 2) (big-abs divisor)) truncated))
      (k/big-add truncated sign)
      truncated)))

(defn- shift-for-precision
  "The power of ten by which to multiply a / b so that it has this many digits before the point."
  [a b precision]
  (let [a-size (big-digit-count a)
        b-size (big-digit-count b)
        leading-order (k/big-compare (big-times-ten-to (big-abs a) (max 0 (k/- b-size a-size)))
                                     (big-times-ten-to (big-abs b) (max 0 (k/- a-size b-size))))]
    (k/- (k/+ precision b-size) (if (k/< leading-order 0) a-size (k/+ a-size 1)))))
