;; Bit operations on longs: in 32 bits where the operands fit, else in two halves, else in 64 bits.
(ns clojure.core)

(defn- ^:inline int32?
  "True for a long that fits in 32 bits. x may be any value."
  [x]
  (if (k/below? x 2147483648)
    (if (k/>= x -2147483648) (whole-raw? x) false)
    false))

(defn- bit-operand [x]
  (cond
    (instance? NarrowInteger x) (widened x)
    (nil? x) (throw-wrong-kind x "java.lang.Long")
    :else (throw (IllegalArgumentException. (k/concat "bit operation not supported for: class " (class-name x))))))

(defn- ^:inline long-operand [x]
  (if (long? x) x (bit-operand x)))

(defn- ^:inline high-half [n]
  (k/div n 1073741824))

(defn- ^:inline low-half [n]
  (k/mod n 1073741824))

(defn- ^:inline join-halves [high low]
  (k/+ (k/* high 1073741824) low))

(defmacro ^:private in-halves-or [raw wide a b]
  `(let [a# (long-operand ~a)
         b# (long-operand ~b)]
     (or (when (if (k/number? a#) (k/number? b#) false)
           (let [bits# (join-halves (~raw (high-half a#) (high-half b#)) (~raw (low-half a#) (low-half b#)))]
             (when (narrow-range? bits#) bits#)))
         (~wide a# b#))))

(defmacro ^:private in-32-bits-or [raw general x y]
  `(if (int32? ~x)
     (if (int32? ~y) (~raw ~x ~y) (~general ~x ~y))
     (~general ~x ~y)))

(defn- long-and [a b]
  (in-halves-or k/bit-and k/wide-and a b))

(defn ^{:operation :bit-and} ^{:returns :long} bit-and
  "The bits that are set in all of the longs."
  {:overloads #{:pairs :long-result}}
  ([x y] (in-32-bits-or k/bit-and long-and x y))
  ([x y & more] (fold-operands (fn [a b] (bit-and a b)) (bit-and x y) more)))

(defn- long-or [a b]
  (in-halves-or k/bit-or k/wide-or a b))

(defn ^{:operation :bit-or} ^{:returns :long} bit-or
  "The bits that are set in any of the longs."
  {:overloads #{:pairs :long-result}}
  ([x y] (in-32-bits-or k/bit-or long-or x y))
  ([x y & more] (fold-operands (fn [a b] (bit-or a b)) (bit-or x y) more)))

(defn- long-xor [a b]
  (in-halves-or k/bit-xor k/wide-xor a b))

(defn ^{:operation :bit-xor} ^{:returns :long} bit-xor
  "The bits that are set in an odd number of the longs."
  {:overloads #{:pairs :long-result}}
  ([x y] (in-32-bits-or k/bit-xor long-xor x y))
  ([x y & more] (fold-operands (fn [a b] (bit-xor a b)) (bit-xor x y) more)))

(defn ^:numeric ^{:returns :long} bit-not
  "The long x with every bit flipped."
  {:overloads #{:long-result}, :sees :value}
  [x]
  (bit-xor x -1))

(defn ^:numeric ^{:returns :long} bit-and-not
  "The bits of x that are set in none of the other longs."
  {:overloads #{:long-result}, :sees :value}
  ([x y] (bit-and x (bit-not y)))
  ([x y & more] (fold-operands (fn [a b] (bit-and-not a b)) (bit-and-not x y) more)))

(defn- ^:inline shift-distance [n]
  (if (int32? n) (k/bit-and n 63) (bit-and n 63)))

(defn- ^:inline two-to-the [n]
  (if (k/< n 31) (k/shift-left 1 n) (k/scale 1 n)))

(defn ^{:operation :shift-left} ^{:returns :long} bit-shift-left
  "Shifts the long x left by n bits, modulo 64."
  {:overloads #{:long-result}}
  [x n]
  (let [bits (shift-distance n)]
    (if (moderate? x)
      (let [shifted (k/* x (two-to-the bits))]
        (if (if (whole-raw? x) (narrow-range? shifted) false)
          shifted
          (k/wide-shift-left (long-operand x) bits)))
      (k/wide-shift-left (long-operand x) bits))))

(defn ^{:operation :shift-right} ^{:returns :long} bit-shift-right
  "Shifts the long x right by n bits, modulo 64, keeping its sign."
  {:overloads #{:long-result}}
  [x n]
  (let [bits (shift-distance n)]
    (if (k/narrow? x)
      (k/div x (two-to-the bits))
      (k/wide-shift-right (long-operand x) bits))))

(defn ^{:operation :shift-right-unsigned} ^{:returns :long} unsigned-bit-shift-right
  "Shifts the long x right by n bits, modulo 64, filling with zeros."
  {:overloads #{:long-result}}
  [x n]
  (let [bits (shift-distance n)]
    (if (if (k/narrow? x) (k/>= x 0) false)
      (k/div x (two-to-the bits))
      (k/wide-shift-unsigned (long-operand x) bits))))

(defn ^:numeric ^{:returns :long} bit-set
  "The long x with bit n set."
  {:overloads #{:long-result}, :sees :value}
  [x n]
  (bit-or x (bit-shift-left 1 n)))

(defn ^:numeric ^{:returns :long} bit-clear
  "The long x with bit n cleared."
  {:overloads #{:long-result}, :sees :value}
  [x n]
  (bit-and-not x (bit-shift-left 1 n)))

(defn ^:numeric ^{:returns :long} bit-flip
  "The long x with bit n flipped."
  {:overloads #{:long-result}, :sees :value}
  [x n]
  (bit-xor x (bit-shift-left 1 n)))

(defn ^:numeric ^{:returns :boolean} bit-test
  "True if bit n of the long x is set."
  {:sees :value}
  [x n]
  (if (if (k/narrow? x) (k/index? n 31) false)
    (k/= (k/mod (k/div x (k/shift-left 1 n)) 2) 1)
    (odd? (bit-shift-right x n))))
