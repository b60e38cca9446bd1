(ns clojure.core)

(defn- finite-or-throw [raw]
  (if (finite-raw? raw) raw (throw (NumberFormatException. "Infinite or NaN"))))

(defn- stored-exponent
  "The exponent as IEEE 754 stores it, without its bias."
  [raw]
  (cond
    (k/not (finite-raw? raw)) 1024
    (k/< (k/abs raw) Double/MIN_NORMAL) -1023
    :else (k/binary-exponent raw)))

(defn- unit-exponent
  "The power of two of the last bit of a finite raw double."
  [raw]
  (if (k/< (k/abs raw) Double/MIN_NORMAL) -1074 (k/- (k/binary-exponent raw) 52)))

(defn- stored-fraction
  "The 52 bits after the exponent."
  [raw]
  (cond
    (finite-raw? raw) (k/mod (k/scale (k/abs raw) (k/- 0 (unit-exponent raw))) 0x10000000000000)
    (nan-raw? raw) 0x8000000000000
    :else 0))

(defn- high-word
  "The sign, the exponent and the first 20 bits of the fraction, as an int."
  [raw]
  (k/+ (k/* (k/+ (stored-exponent raw) (if (sign-bit? raw) -1025 1023)) 0x100000)
       (k/div (stored-fraction raw) 0x100000000)))

(defn- raw->bits [raw]
  (k/wide-add (k/wide-shift-left (high-word raw) 32) (k/mod (stored-fraction raw) 0x100000000)))

(defn- bits->magnitude [bits fraction-size bias]
  (let [exponent (k/- (bit-shift-right bits fraction-size) bias)
        fraction (k/scale (k/+ (mod bits (two-to-the fraction-size)) 0) (k/- 0 fraction-size))]
    (cond
      (k/> exponent bias) (if (k/= fraction 0) ##Inf ##NaN)
      (k/= exponent (k/- 0 bias)) (k/scale fraction (k/- 1 bias))
      :else (k/scale (k/+ fraction 1) exponent))))

(extend-class Double
  (toString [x] (raw-double-text (unbox-double x)))
  (isNaN [x] (NaN? x))
  (isInfinite [x] (infinite? x))
  (equals [x other] (and (double? other) (k/= (Double/compare x other) 0)))
  (compareTo [x other] (Double/compare x (same-class x other)))
  (hashCode [x] (Double/hashCode x))
  (hasheq [x] (if (zero? x) 0 (Double/hashCode x))))

(def Double/MAX_VALUE 1.7976931348623157E308)
(def Double/MIN_NORMAL 2.2250738585072014E-308)
(def Double/MIN_VALUE 4.9E-324)
(def Double/POSITIVE_INFINITY ##Inf)
(def Double/NEGATIVE_INFINITY ##-Inf)
(def Double/NaN ##NaN)
(def Double/MAX_EXPONENT 1023)
(def Double/MIN_EXPONENT -1022)
(def Double/SIZE 64)
(def Double/BYTES 8)

(defn ^:numeric ^{:returns :double} Double/parseDouble [text]
  (or (scan-double (as-string text)) (bad-number-text text)))

(defn ^:numeric ^{:returns :double} Double/valueOf [x]
  (if (k/string? x) (Double/parseDouble x) (double x)))

(defn Double/new [x] (Double/valueOf x))
(defn ^:numeric Double/toString [x] (raw-double-text (unbox-double x)))
(defn ^:numeric Double/toHexString [x] (raw-double-hex-text (unbox-double x)))
(defn ^:numeric ^{:returns :boolean} Double/isNaN [x] (NaN? x))
(defn ^:numeric ^{:returns :boolean} Double/isInfinite [x] (infinite? x))
(defn ^:numeric ^{:returns :boolean} Double/isFinite [x] (k/< (k/abs (unbox-double x)) ##Inf))
(defn ^:numeric Double/max [x y] (Math/max (double x) (double y)))
(defn ^:numeric Double/min [x y] (Math/min (double x) (double y)))
(defn ^:numeric Double/sum [x y] (+ (double x) (double y)))
(defn ^:numeric Double/doubleToLongBits [x] (raw->bits (unbox-double x)))
(defn ^:numeric Double/doubleToRawLongBits [x] (Double/doubleToLongBits x))

(defn ^:numeric Double/hashCode [x]
  (let [raw (unbox-double x)]
    (k/bit-xor (high-word raw) (wrap-int (stored-fraction raw)))))

(defn ^:numeric ^{:returns :double} Double/longBitsToDouble [bits]
  (let [size (bits->magnitude (bit-and bits Long/MAX_VALUE) 52 1023)]
    (box-double (if (neg? bits) (negate-raw size) size))))

(defn ^:numeric Double/compare
  "A total order: -0.0 is below 0.0, and NaN above everything."
  [x y]
  (let [a (unbox-double x), b (unbox-double y)]
    (cond
      (k/< a b) -1
      (k/> a b) 1
      (k/= a b) (k/- (if (sign-bit? b) 1 0) (if (sign-bit? a) 1 0))
      :else (k/- (if (nan-raw? a) 1 0) (if (nan-raw? b) 1 0)))))
