;; Conversions to the primitive kinds. They give longs and doubles, which a program boxes as narrow.clj describes.
(ns clojure.core)

(defn- out-of-range [kind x]
  (throw (IllegalArgumentException. (k/concat "Value out of range for " kind ": " (.toString x)))))

(defn- raw->long
  "Truncates a raw double as the JVM does: NaN gives 0, and what is out of range gives the nearest long."
  [x]
  (cond
    (narrow-range? x) (k/trunc x)
    (nan-raw? x) 0
    (k/>= x 9.223372036854776E18) Long/MAX_VALUE
    (k/<= x -9.223372036854776E18) Long/MIN_VALUE
    :else (k/double->wide x)))

(defn- raw->int [x]
  (cond
    (nan-raw? x) 0
    (k/> x 2147483647) 2147483647
    (k/< x -2147483648) -2147483648
    :else (k/trunc x)))

(defn- ^:numeric ^{:returns :long} double->long
  {:sees :value}
  [raw]
  (cond
    (narrow-range? raw) (if (k/< raw 0) (k/ceil raw) (k/div raw 1))
    (k/> (k/abs raw) 9.223372036854776E18) (out-of-range "long" raw)
    :else (raw->long raw)))

(defn- cast-to-long [x]
  (cond
    (k/wide? x) x
    (k/char? x) (k/char-code x)
    (instance? NarrowInteger x) (widened x)
    (float? x) (double->long (unbox-double x))
    :else (.checkedLong (as-number x))))

(defn ^{:operation :to-long} ^{:returns :long} long
  "Converts a number or character to a long, rounding toward zero. Throws if it is out of range."
  {:fast-paths [(number->long _)], :unchecked unchecked-long, :overloads #{:long-result}}
  [x]
  (if (host-number? x)
    (cond
      (k/not (narrow-range? x)) (cast-to-long x)
      (k/< x 0) (k/ceil x)
      :else (k/div x 1))
    (cast-to-long x)))

(defn- cast-within
  "Converts the long x if it is from -limit up to, but not including, limit."
  [kind limit x]
  (if (and (k/below? x limit) (k/>= x (k/- 0 limit))) x (out-of-range kind x)))

;; The JVM checks the range of a double that it knows to be a primitive before it rounds. These take a raw one.
(defn- ^:inline round-within [kind limit raw]
  (if (or (k/< raw (k/- 0 limit)) (k/> raw (k/- limit 1)))
    (out-of-range kind (box-double raw))
    (raw->int raw)))

(defn- ^:numeric ^{:returns :long} double->int
  {:overloads #{:long-result}, :width :int, :sees :value}
  [raw] (round-within "int" 2147483648 raw))
(defn- ^{:returns :long} double->short
  {:width :short, :sees :value}
  [raw] (round-within "short" 32768 raw))
(defn- ^{:returns :long} double->byte
  {:width :byte, :sees :value}
  [raw] (round-within "byte" 128 raw))

(defn- cast-to-int [x]
  (let [n (long x)]
    (if (int32? n) n (throw (ArithmeticException. "integer overflow")))))

(defn ^{:operation :to-int} ^{:returns :long} int
  "Converts a number or character to a 32-bit integer, rounding toward zero. Throws if it is out of range."
  {:loop-paths [(char->int _)], :unchecked unchecked-int, :overloads #{:long-result}, :width :int}
  [x]
  (cond
    (int32? x) x
    (k/char? x) (k/char-code x)
    (instance? NarrowInteger x) (widened x)
    :else (cast-to-int x)))

(defn ^:numeric ^{:returns :long} short
  "Converts a number or character to a 16-bit integer, rounding toward zero. Throws if it is out of range."
  {:unchecked unchecked-short, :width :short, :sees :value}
  [x]
  (cast-within "short" 32768 (long x)))

(defn ^:numeric ^{:returns :long} byte
  "Converts a number or character to an 8-bit integer, rounding toward zero. Throws if it is out of range."
  {:unchecked unchecked-byte, :width :byte, :sees :value}
  [x]
  (cast-within "byte" 128 (long x)))

(defn ^{:operation :to-double} ^:inline ^{:returns :double} double
  "Converts a number to the nearest double."
  [x]
  (box-double (unbox-double x)))

(defn- copy-sign-raw [magnitude sign]
  (if (sign-bit? sign) (negate-raw (k/abs magnitude)) (k/abs magnitude)))

(defn- round-raw-to-even
  "Adding 2^52 leaves no room for a fraction, so the hardware does the rounding."
  [x]
  (let [size (k/abs x)]
    (if (k/< size 4503599627370496)
      (copy-sign-raw (k/- (k/+ size 4503599627370496) 4503599627370496) x)
      x)))

(defn- round-raw-to-single [x]
  (if (and (finite-raw? x) (k/not (k/= x 0)))
    (let [unit (k/- (max (k/binary-exponent x) -126) 23)
          rounded (k/scale (round-raw-to-even (k/scale x (k/- 0 unit))) unit)]
      (if (k/> (k/abs rounded) Float/MAX_VALUE) (k/* x ##Inf) rounded))
    x))

(defn ^{:returns :double} unchecked-float
  "Rounds a number to single precision. One that is too large becomes infinite."
  {:width :float, :sees :value}
  [x]
  (box-double (round-raw-to-single (unbox-double x))))

(defn ^:numeric ^{:returns :double} float
  "Rounds a number to single precision. Throws if it is out of range."
  {:width :float, :sees :value}
  [x]
  (if (k/> (k/abs (unbox-double x)) Float/MAX_VALUE)
    (out-of-range "float" x)
    (unchecked-float x)))

(defn ^:inline ^{:returns :double} unchecked-double
  "Converts a number to the nearest double."
  {:sees :value}
  [x]
  (double x))

(defn ^{:operation :wrap-long} ^{:returns :long} unchecked-long
  "Converts a number to a long, keeping the low 64 bits of an integer."
  {:overloads #{:long-result}}
  [x]
  (cond
    (long? x) x
    (k/char? x) (k/char-code x)
    :else (.longValue (as-number x))))

(defn- wrap-signed
  "Wraps a long into the range from -limit up to limit, a power of two."
  [limit n]
  (let [span (k/* limit 2)
        low (if (host-number? n) (k/mod n span) (k/wide-and n (k/- span 1)))]
    (if (k/< low limit) low (k/- low span))))

(defn ^{:operation :wrap-int} ^{:returns :long} unchecked-int
  "Converts a number or character to a 32-bit integer, keeping the low bits of an integer."
  {:overloads #{:long-result}, :width :int}
  [x]
  (cond
    (int32? x) x
    (long? x) (wrap-signed 2147483648 x)
    (k/char? x) (k/char-code x)
    :else (.intValue (as-number x))))

(defn ^:numeric ^{:returns :long} unchecked-short
  "Converts a number to a 16-bit integer, keeping the low bits."
  {:width :short, :sees :value}
  [x]
  (wrap-signed 32768 (unchecked-int x)))

(defn ^:numeric ^{:returns :long} unchecked-byte
  "Converts a number to an 8-bit integer, keeping the low bits."
  {:width :byte, :sees :value}
  [x]
  (wrap-signed 128 (unchecked-int x)))
