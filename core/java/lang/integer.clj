;; The statics of Integer, Short and Byte.
(ns clojure.core)

(def Integer/MAX_VALUE 2147483647)
(def Integer/MIN_VALUE -2147483648)
(def Integer/SIZE 32)
(def Integer/BYTES 4)

(defn ^:numeric ^{:returns :long} Integer/parseInt
  {:types [([& _] int)]}
  ([text] (parse-within 2147483647 text 10))
  ([text radix] (parse-within 2147483647 text radix)))

(defn ^:numeric ^{:returns :long} Integer/valueOf
  ([x] (if (text-or-nil? x) (Integer/parseInt x) (int x)))
  ([text radix] (Integer/parseInt text radix)))

(defn ^:numeric Integer/parseUnsignedInt
  ([text] (Integer/parseUnsignedInt text 10))
  ([text radix]
   (let [n (parse-within 4294967295 text radix)]
     (if (k/prefix? "-" text) (bad-number-text text) (unchecked-int n)))))

(defn ^:numeric Integer/toString
  ([n] (Long/toString (int n)))
  ([n radix] (Long/toString (int n) radix)))

(defn ^:numeric Integer/toUnsignedString
  ([n] (Long/toString (Integer/toUnsignedLong n)))
  ([n radix] (Long/toString (Integer/toUnsignedLong n) radix)))

(defn Integer/new [x] (Integer/valueOf x))
(defn ^:numeric Integer/decode [text] (decode-within 2147483647 text))
(defn ^:numeric Integer/toUnsignedLong [n] (k/mod (int n) 4294967296))
(defn ^:numeric Integer/toBinaryString [n] (Integer/toUnsignedString n 2))
(defn ^:numeric Integer/toOctalString [n] (Integer/toUnsignedString n 8))
(defn ^:numeric Integer/toHexString [n] (hex-digits (Integer/toUnsignedLong n)))
(defn ^:numeric Integer/hashCode [n] (int n))
(defn ^:numeric Integer/compare [x y] (number-order (int x) (int y)))
(defn ^:numeric Integer/compareUnsigned [x y] (number-order (Integer/toUnsignedLong x) (Integer/toUnsignedLong y)))
(defn ^:numeric Integer/signum [n] (Integer/compare n 0))
(defn ^:numeric Integer/max [x y] (max (int x) (int y)))
(defn ^:numeric Integer/min [x y] (min (int x) (int y)))
(defn ^:numeric Integer/sum [x y] (unchecked-add-int x y))
(defn ^:numeric Integer/bitCount [n] (Long/bitCount (Integer/toUnsignedLong n)))
(defn ^:numeric Integer/numberOfLeadingZeros [n] (- (Long/numberOfLeadingZeros (Integer/toUnsignedLong n)) 32))
(defn ^:numeric Integer/numberOfTrailingZeros [n] (min 32 (Long/numberOfTrailingZeros (int n))))
(defn ^:numeric Integer/lowestOneBit [n] (unchecked-int (Long/lowestOneBit (int n))))
(defn ^:numeric Integer/highestOneBit [n] (unchecked-int (Long/highestOneBit (Integer/toUnsignedLong n))))
(defn ^:numeric Integer/reverse [n] (bit-shift-right (Long/reverse (int n)) 32))
(defn ^:numeric Integer/reverseBytes [n] (bit-shift-right (Long/reverseBytes (int n)) 32))
(defn ^:numeric Integer/rotateRight [n bits] (Integer/rotateLeft n (- bits)))

(defn ^:numeric Integer/rotateLeft [n bits]
  (let [distance (bit-and bits 31)]
    (wrap-int (k/+ (k/shift-left (int n) distance) (bit-shift-right (Integer/toUnsignedLong n) (k/- 32 distance))))))

(def Short/MAX_VALUE 32767)
(def Short/MIN_VALUE -32768)
(def Short/SIZE 16)
(def Short/BYTES 2)

(defn Short/parseShort
  ([text] (parse-within 32767 text 10))
  ([text radix] (parse-within 32767 text radix)))

(defn Short/valueOf
  ([x] (if (text-or-nil? x) (Short/parseShort x) (short x)))
  ([text radix] (Short/parseShort text radix)))

(defn Short/new [x] (Short/valueOf x))
(defn Short/toString [n] (Long/toString (short n)))
(defn Short/decode [text] (decode-within 32767 text))
(defn Short/hashCode [n] (short n))
(defn Short/compare [x y] (k/- (short x) (short y)))
(defn Short/toUnsignedInt [n] (k/mod (short n) 65536))
(defn Short/toUnsignedLong [n] (Short/toUnsignedInt n))

(def Byte/MAX_VALUE 127)
(def Byte/MIN_VALUE -128)
(def Byte/SIZE 8)
(def Byte/BYTES 1)

(defn Byte/parseByte
  ([text] (parse-within 127 text 10))
  ([text radix] (parse-within 127 text radix)))

(defn Byte/valueOf
  ([x] (if (text-or-nil? x) (Byte/parseByte x) (byte x)))
  ([text radix] (Byte/parseByte text radix)))

(defn Byte/new [x] (Byte/valueOf x))
(defn Byte/toString [n] (Long/toString (byte n)))
(defn Byte/decode [text] (decode-within 127 text))
(defn Byte/hashCode [n] (byte n))
(defn Byte/compare [x y] (k/- (byte x) (byte y)))
(defn Byte/toUnsignedInt [n] (k/mod (byte n) 256))
(defn Byte/toUnsignedLong [n] (Byte/toUnsignedInt n))
