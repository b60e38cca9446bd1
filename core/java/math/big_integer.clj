;; java.math.BigInteger. Bit operations see a negative number in two's complement.
(ns clojure.core)

(defn- big-not [n]
  (big-subtract -1 n))

(defn- big-shift-left [n bits]
  (if (k/< bits 0)
    (big-rounded-quot n (big-power 2 (k/- 0 bits)) 0 :FLOOR)
    (k/big-multiply n (big-power 2 bits))))

(defn- big-words
  "A raw array of the 30-bit words of n, least significant first, ending with the 0 or -1 that repeats for ever."
  [n]
  (loop [left n, words (k/array)]
    (if (or (k/= left 0) (k/= left -1))
      (k/apush words left)
      (let [word (big-mod left 1073741824)]
        (recur (big-quot (big-subtract left word) 1073741824) (k/apush words word))))))

(defn- big-bitwise [combine a b]
  (let [a-words (big-words a)
        b-words (big-words b)
        word-at (fn [words index] (k/aget words (min index (k/- (k/alength words) 1))))
        combined-at (fn [index] (combine (word-at a-words index) (word-at b-words index)))
        top (k/- (max (k/alength a-words) (k/alength b-words)) 1)]
    (loop [index (k/- top 1), n (combined-at top)]
      (if (k/< index 0)
        n
        (recur (k/- index 1) (k/big-add (k/big-multiply n 1073741824) (k/mod (combined-at index) 1073741824)))))))

(defn- unsigned-words
  "The words of n, or of its complement if it is negative."
  [n]
  (big-words (if (k/< (big-sign n) 0) (big-not n) n)))

(defn- big-bit-length [n]
  (let [words (unsigned-words n)
        top (k/- (k/alength words) 2)]
    (if (k/< top 0) 0 (k/+ (k/* top 30) (k/+ (k/binary-exponent (k/aget words top)) 1)))))

(defn- big-bit-count [n]
  (let [words (unsigned-words n)]
    (loop [total 0]
      (if-let [word (k/apop words)] (recur (k/+ total (Long/bitCount word))) total))))

(defn- big-radix-text [n radix]
  (if (k/< (big-sign n) 0)
    (k/concat "-" (big-radix-text (k/big-negate n) radix))
    ;; Each division gives as many digits as fit in a limb.
    (let [divisor (loop [power radix] (if (k/< (k/* power radix) 10000000) (recur (k/* power radix)) power))]
      (loop [left n, text ""]
        (if (host-number? left)
          (k/concat (Long/toString left radix) text)
          (let [parts (k/big-divide left divisor)
                digits (Long/toString (k/+ divisor (k/aget parts :Division/remainder)) radix)]
            (recur (k/aget parts :Division/quotient) (k/concat (text-from digits 1) text))))))))

(defn- big->bytes [n]
  (byte-array (map (fn [index] (unchecked-byte (big-mod (big-shift-left n (k/* index -8)) 256)))
                   (range (k/div (big-bit-length n) 8) -1 -1))))

(defn- bytes->big
  "Appends big-endian bytes to the bits of start, which is -1 for a negative number in two's complement."
  [start bytes]
  (let [size (alength bytes)]
    (loop [n start, part 0, scale 1, index 0]
      (cond
        (and (k/< index size) (k/< scale 1000000000000))
        (recur n (k/+ (k/* part 256) (k/mod (widened (nth bytes index)) 256)) (k/* scale 256) (k/+ index 1))

        (k/= scale 1) n
        :else (recur (k/big-add (k/big-multiply n scale) part) 0 1 index)))))

(defn- big-sqrt [n]
  (cond
    (k/< (big-sign n) 0) (throw (ArithmeticException. "Negative BigInteger"))
    (k/= n 0) 0
    :else (loop [root (big-times-ten-to 1 (k/div (k/+ (big-digit-count n) 1) 2))]
            (let [better (big-quot (k/big-add root (big-quot n root)) 2)]
              (if (k/< (k/big-compare better root) 0) (recur better) root)))))

(defn- big-mod-inverse [n modulus]
  (loop [a modulus, b (big-mod n modulus), a-factor 0, b-factor 1]
    (cond
      (k/not (k/= b 0)) (let [parts (k/big-divide a b)]
                          (recur b (k/aget parts :Division/remainder)
                                 b-factor (big-subtract a-factor (k/big-multiply (k/aget parts :Division/quotient) b-factor))))
      (k/= a 1) (big-mod a-factor modulus)
      :else (throw (ArithmeticException. "BigInteger not invertible.")))))

(defn- big-product-mod
  "Both factors are natural numbers below the modulus."
  [a b modulus]
  (cond
    (k/below? modulus 90000000) (k/mod (k/* a b) modulus)
    (k/below? modulus 3000000000) (product-mod a b 0 modulus)
    :else (big-rem (k/big-multiply a b) modulus)))

(defn- big-mod-power [base exponent modulus]
  (loop [result (big-mod 1 modulus)
         square (if (k/< (big-sign exponent) 0) (big-mod-inverse base modulus) (big-mod base modulus))
         left (big-abs exponent)]
    (if (k/= left 0)
      result
      (let [parts (when-not (host-number? left) (k/big-divide left 2))]
        (recur (if (k/= (if parts (k/aget parts :Division/remainder) (k/mod left 2)) 0)
                 result
                 (big-product-mod result square modulus))
               (big-product-mod square square modulus)
               (if parts (k/aget parts :Division/quotient) (k/div left 2)))))))

(defn- big-lowest-set-bit [n]
  (if (k/= n 0)
    -1
    (loop [left n, bit 0]
      (let [parts (k/big-divide left 2)]
        (if (k/= (k/aget parts :Division/remainder) 0) (recur (k/aget parts :Division/quotient) (k/+ bit 1)) bit)))))

(defn- strong-probable-prime? [n base odd-part twos]
  (let [minus-one (k/big-add n -1)
        start (big-mod-power base odd-part n)]
    (or (k/= start 1)
        (loop [x start, left twos]
          (and (k/> left 0)
               (or (k/= (k/big-compare x minus-one) 0) (recur (big-product-mod x x n) (k/- left 1))))))))

(defn- prime-witnesses
  "The bases that settle whether n is prime. From 3e24 on no few are known to, so random ones join them."
  [n small-primes]
  (cond
    (k/below? n 1373653) [2 3]
    (k/below? n 3215031751) [2 3 5 7]
    (k/> (big-digit-count n) 24) (into small-primes (repeatedly 12 (fn [] (k/+ 43 (rand-int 1000000000)))))
    :else small-primes))

(defn- big-prime?
  "The Miller-Rabin test."
  [n]
  (let [small-primes [2 3 5 7 11 13 17 19 23 29 31 37 41]
        factor (some (fn [prime] (when (k/= (if (host-number? n) (k/mod n prime) (big-rem n prime)) 0) prime)) small-primes)]
    (cond
      factor (k/= n factor)
      (k/= n 1) false
      :else (let [minus-one (k/big-add n -1)
                  twos (big-lowest-set-bit minus-one)
                  odd-part (big-quot minus-one (big-power 2 twos))]
              (every? (fn [base] (strong-probable-prime? n base odd-part twos)) (prime-witnesses n small-primes))))))

(defn- ^:inline make-big-integer [n]
  (k/make BigInteger n))

(defn- big-of [x]
  (if (instance? BigInteger x) (.truncatedBig x) (throw-wrong-kind x "java.math.BigInteger")))

(defn- big-divisor-of [x]
  (if (k/= (big-of x) 0) (throw (ArithmeticException. "BigInteger divide by zero")) (big-of x)))

(defn- big-modulus-of [x]
  (if (k/> (big-sign (big-of x)) 0) (big-of x) (throw (ArithmeticException. "BigInteger: modulus not positive"))))

(defn- single-bit [index]
  (if (neg? index) (throw (ArithmeticException. "Negative bit address")) (big-power 2 (int index))))

(defn- exact-or-throw [n limit]
  (let [fitting (big->exact-long n)]
    (if (and fitting (<= (- -1 limit) fitting limit))
      fitting
      (throw (ArithmeticException. "Overflow")))))

(defclass java.math.BigInteger [] [AnyBigInteger Comparable]
  (hashCode [this] (big-hash-code (big-of this)))
  (toString [this radix] (big-radix-text (big-of this) (usable-radix radix)))
  (toByteArray [this] (big->bytes (big-of this)))
  (longValueExact [this] (exact-or-throw (big-of this) Long/MAX_VALUE))
  (intValueExact [this] (exact-or-throw (big-of this) Integer/MAX_VALUE))
  (add [this other] (make-big-integer (k/big-add (big-of this) (big-of other))))
  (subtract [this other] (make-big-integer (big-subtract (big-of this) (big-of other))))
  (multiply [this other] (make-big-integer (k/big-multiply (big-of this) (big-of other))))
  (divide [this other] (make-big-integer (big-quot (big-of this) (big-divisor-of other))))
  (remainder [this other] (make-big-integer (big-rem (big-of this) (big-divisor-of other))))
  (divideAndRemainder [this other] (object-array [(.divide this other) (.remainder this other)]))
  (mod [this other] (make-big-integer (big-mod (big-of this) (big-modulus-of other))))
  (gcd [this other] (make-big-integer (big-gcd (big-of this) (big-of other))))
  (negate [this] (make-big-integer (k/big-negate (big-of this))))
  (abs [this] (make-big-integer (big-abs (big-of this))))
  (min [this other] (min this other))
  (max [this other] (max this other))
  (sqrt [this] (make-big-integer (big-sqrt (big-of this))))
  (pow [this exponent]
    (if (neg? exponent)
      (throw (ArithmeticException. "Negative exponent"))
      (make-big-integer (big-power (big-of this) (int exponent)))))
  (modPow [this exponent modulus]
    (make-big-integer (big-mod-power (big-of this) (big-of exponent) (big-modulus-of modulus))))
  (modInverse [this modulus] (make-big-integer (big-mod-inverse (big-of this) (big-modulus-of modulus))))
  (isProbablePrime [this certainty] (or (<= certainty 0) (big-prime? (big-abs (big-of this)))))
  (nextProbablePrime [this]
    (when (neg? this)
      (throw (ArithmeticException. (str "start < 0: " this))))
    (loop [n (k/big-add (big-of this) 1)]
      (if (big-prime? n) (make-big-integer n) (recur (k/big-add n 1)))))
  (shiftLeft [this bits] (make-big-integer (big-shift-left (big-of this) (int bits))))
  (shiftRight [this bits] (make-big-integer (big-shift-left (big-of this) (- (int bits)))))
  (not [this] (make-big-integer (big-not (big-of this))))
  (and [this other] (make-big-integer (big-bitwise bit-and (big-of this) (big-of other))))
  (or [this other] (make-big-integer (big-bitwise bit-or (big-of this) (big-of other))))
  (xor [this other] (make-big-integer (big-bitwise bit-xor (big-of this) (big-of other))))
  (andNot [this other] (make-big-integer (big-bitwise bit-and-not (big-of this) (big-of other))))
  (setBit [this index] (make-big-integer (big-bitwise bit-or (big-of this) (single-bit index))))
  (clearBit [this index] (make-big-integer (big-bitwise bit-and-not (big-of this) (single-bit index))))
  (flipBit [this index] (make-big-integer (big-bitwise bit-xor (big-of this) (single-bit index))))
  (testBit [this index] (k/not (k/= (big-bitwise bit-and (big-of this) (single-bit index)) 0)))
  (bitCount [this] (big-bit-count (big-of this)))
  (getLowestSetBit [this] (big-lowest-set-bit (big-of this))))

(defn BigInteger/new
  ([text-or-bytes]
   (make-big-integer (cond
                       (k/not (bytes? text-or-bytes)) (parse-big-text text-or-bytes 10)
                       (empty? text-or-bytes) (throw (NumberFormatException. "Zero length BigInteger"))
                       :else (bytes->big (if (neg? (first text-or-bytes)) -1 0) text-or-bytes))))
  ([text-or-sign radix-or-bytes]
   (make-big-integer (if (bytes? radix-or-bytes)
                       (let [size (bytes->big 0 radix-or-bytes)]
                         (if (or (k/= (abs text-or-sign) 1) (and (zero? text-or-sign) (k/= size 0)))
                           (k/big-multiply text-or-sign size)
                           (throw (NumberFormatException. "Invalid signum value"))))
                       (parse-big-text text-or-sign (checked-radix radix-or-bytes))))))

(defn BigInteger/valueOf [n]
  (make-big-integer (long->big (long n))))

(def BigInteger/ZERO (make-big-integer 0))
(def BigInteger/ONE (make-big-integer 1))
(def BigInteger/TWO (make-big-integer 2))
(def BigInteger/TEN (make-big-integer 10))
