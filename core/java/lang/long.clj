(ns clojure.core)

(extend-class Long
  (rawDouble [n] (k/wide->double n))
  (toString [n] (k/integer-text n))
  (hashCode [n] (k/bit-xor (k/wide-shift-right n 32) (wrap-signed 2147483648 n)))
  (hasheq [n] (hash-halves (k/wide-shift-right n 32) (wrap-signed 2147483648 n))))

(defn- parse-within
  "Parses an integer from -1 - limit to limit."
  [limit text radix]
  (let [n (when-not (nil? text) (scan-long (as-string text) (if (k/= radix 10) 10 (checked-radix radix))))]
    (if (and n (or (nil? limit) (if (k/number? n) (and (k/<= n limit) (k/<= (k/- -1 limit) n)) (<= (- -1 limit) n limit))))
      n
      (bad-number-text text))))

(defn- decode-within
  "Parses an integer that may be marked as hexadecimal or octal."
  [limit text]
  (let [start (sign-size (as-string text))
        unsigned (text-from text start)
        marker (cond
                 (or (k/prefix? "0x" unsigned) (k/prefix? "0X" unsigned)) 2
                 (k/prefix? "#" unsigned) 1
                 :else 0)
        radix (cond (k/> marker 0) 16, (k/prefix? "0" unsigned) 8, :else 10)]
    (parse-within limit (k/concat (if (k/prefix? "-" text) "-" "+") (text-from unsigned marker)) radix)))

(defn- text-or-nil? [x]
  (or (nil? x) (k/string? x)))

(def Long/MAX_VALUE 9223372036854775807)
(def Long/MIN_VALUE -9223372036854775808)
(def Long/SIZE 64)
(def Long/BYTES 8)

(defn ^:numeric ^{:returns :long} Long/parseLong
  ([text] (parse-within nil text 10))
  ([text radix] (parse-within nil text radix)))

(defn ^:numeric ^{:returns :long} Long/valueOf
  ([x] (if (text-or-nil? x) (Long/parseLong x) (long x)))
  ([text radix] (Long/parseLong text radix)))

(defn Long/new [x] (Long/valueOf x))
(defn ^:numeric Long/decode [text] (decode-within nil text))

(defn ^:numeric Long/toString
  ([n] (k/integer-text (long n)))
  ([n radix] (long-radix-text (long n) (usable-radix radix))))

(defn ^:numeric Long/toUnsignedString
  ([n] (unsigned-radix-text (long n) 10))
  ([n radix] (unsigned-radix-text (long n) (usable-radix radix))))

(defn ^:numeric Long/toBinaryString [n] (unsigned-radix-text (long n) 2))
(defn ^:numeric Long/toOctalString [n] (unsigned-radix-text (long n) 8))
(defn ^:numeric Long/toHexString [n] (unsigned-radix-text (long n) 16))
(defn ^:numeric Long/hashCode [n] (.hashCode (long n)))
(defn ^:numeric Long/compare [x y] (number-order (long x) (long y)))
(defn ^:numeric Long/signum [n] (Long/compare n 0))
(defn ^:numeric Long/max [x y] (max (long x) (long y)))
(defn ^:numeric Long/min [x y] (min (long x) (long y)))
(defn ^:numeric Long/sum [x y] (unchecked-add (long x) (long y)))

(defn ^:numeric Long/compareUnsigned [x y]
  (Long/compare (bit-xor x Long/MIN_VALUE) (bit-xor y Long/MIN_VALUE)))

(defn ^:numeric Long/divideUnsigned [x y]
  ;; Halving makes the dividend positive, and leaves the quotient at most 1 short.
  (let [estimate (if (neg? y) 0 (bit-shift-left (quot (unsigned-bit-shift-right x 1) y) 1))]
    (if (neg? (Long/compareUnsigned (unchecked-subtract x (unchecked-multiply estimate y)) y))
      estimate
      (unchecked-inc estimate))))

(defn ^:numeric Long/remainderUnsigned [x y]
  (unchecked-subtract x (unchecked-multiply (Long/divideUnsigned x y) y)))

(defn ^:numeric Long/parseUnsignedLong
  ([text] (Long/parseUnsignedLong text 10))
  ([text radix]
   (let [n (parse-big-text text (checked-radix radix))]
     (if (or (k/prefix? "-" text) (k/> (big-bit-length n) 64)) (bad-number-text text) (big->long n)))))

(defn ^:numeric ^{:returns :index} Long/bitCount [n]
  (if (and (int32? n) (k/>= n 0))
    (loop [bits n, total 0]
      (if (k/= bits 0) total (recur (k/bit-and bits (k/- bits 1)) (k/+ total 1))))
    (k/+ (Long/bitCount (bit-and n 2147483647)) (Long/bitCount (unsigned-bit-shift-right n 31)))))

(defn ^:numeric ^{:returns :index} Long/numberOfLeadingZeros [n]
  (cond
    (zero? n) 64
    (k/narrow? n) (if (k/< n 0) 0 (k/- 63 (k/binary-exponent n)))
    :else (k/- (Long/numberOfLeadingZeros (unsigned-bit-shift-right n 32)) 32)))

(defn ^:numeric Long/lowestOneBit [n] (bit-and n (unchecked-negate n)))
(defn ^:numeric Long/highestOneBit [n] (if (zero? n) 0 (bit-shift-left 1 (- 63 (Long/numberOfLeadingZeros n)))))
(defn ^:numeric Long/numberOfTrailingZeros [n] (if (zero? n) 64 (- 63 (Long/numberOfLeadingZeros (Long/lowestOneBit n)))))
(defn ^:numeric Long/rotateLeft [n bits] (bit-or (bit-shift-left n bits) (unsigned-bit-shift-right n (- bits))))
(defn ^:numeric Long/rotateRight [n bits] (Long/rotateLeft n (- bits)))

(defn- reverse-bit-groups [n size]
  (loop [shift 0, reversed 0]
    (if (k/< shift 64)
      (recur (k/+ shift size) (bit-or (bit-shift-left reversed size) (mod (bit-shift-right n shift) (two-to-the size))))
      reversed)))

(defn ^:numeric Long/reverse [n] (reverse-bit-groups n 1))
(defn ^:numeric Long/reverseBytes [n] (reverse-bit-groups n 8))
