;; Double, and the statics of Float, whose values are doubles too.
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
  (k/- (max (stored-exponent raw) -1022) 52))

;; In both IEEE 754 formats, the bits after the sign count up through the magnitudes:
;; each exponent adds as many as the fraction can hold.
(defn- magnitude->bits [raw fraction-size bias]
  (let [exponent (if (finite-raw? raw) (max (stored-exponent raw) (k/- 1 bias)) (k/+ bias 1))
        significand (cond (nan-raw? raw) 1.5, (finite-raw? raw) (k/scale (k/abs raw) (k/- 0 exponent)), :else 1)]
    (+ (bit-shift-left (k/+ exponent (k/- bias 1)) fraction-size) (k/scale significand fraction-size))))

(defn- bits->magnitude [bits fraction-size bias]
  (let [exponent (k/- (bit-shift-right bits fraction-size) bias)
        fraction (k/scale (k/+ (mod bits (two-to-the fraction-size)) 0) (k/- 0 fraction-size))]
    (cond
      (k/> exponent bias) (if (k/= fraction 0) ##Inf ##NaN)
      (k/= exponent (k/- 0 bias)) (k/scale fraction (k/- 1 bias))
      :else (k/scale (k/+ fraction 1) exponent))))

(defn- raw->bits [raw]
  (bit-or (magnitude->bits raw 52 1023) (if (sign-bit? raw) Long/MIN_VALUE 0)))

(extend-class Double
  (toString [x] (raw-double-text (unbox-double x)))
  (isNaN [x] (NaN? x))
  (isInfinite [x] (infinite? x))
  (equals [x other] (and (double? other) (k/= (Double/compare x other) 0)))
  (compareTo [x other] (Double/compare x other))
  (hashCode [x] (Double/hashCode x))
  (hasheq [x]
    (let [raw (unbox-double x)]
      (if (and (finite-raw? raw) (k/not (k/= raw 0)))
        (let [exponent (k/binary-exponent raw)]
          (k/bit-xor (hash (k/scale raw (k/- 52 exponent))) (hash exponent)))
        0))))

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

(defn ^{:returns :double} Double/parseDouble [text]
  (or (scan-double (as-string text)) (bad-number-text text)))

(defn ^{:returns :double} Double/valueOf [x]
  (if (k/string? x) (Double/parseDouble x) (double x)))

(defn Double/new [x] (Double/valueOf x))
(defn Double/toString [x] (raw-double-text (unbox-double x)))
(defn Double/toHexString [x] (raw-double-hex-text (unbox-double x)))
(defn ^{:returns :boolean} Double/isNaN [x] (NaN? x))
(defn ^{:returns :boolean} Double/isInfinite [x] (infinite? x))
(defn ^{:returns :boolean} Double/isFinite [x] (k/< (k/abs (unbox-double x)) ##Inf))
(defn Double/max [x y] (max (double x) (double y)))
(defn Double/min [x y] (min (double x) (double y)))
(defn Double/sum [x y] (+ (double x) (double y)))
(defn Double/doubleToLongBits [x] (raw->bits (unbox-double x)))
(defn Double/doubleToRawLongBits [x] (Double/doubleToLongBits x))
(defn Double/hashCode [x] (fold-halves (Double/doubleToLongBits x)))

(defn ^{:returns :double} Double/longBitsToDouble [bits]
  (let [size (bits->magnitude (bit-and bits Long/MAX_VALUE) 52 1023)]
    (box-double (if (neg? bits) (negate-raw size) size))))

(defn Double/compare
  "A total order: -0.0 is below 0.0, and NaN above everything."
  [x y]
  (let [a (unbox-double x), b (unbox-double y)]
    (cond
      (k/< a b) -1
      (k/> a b) 1
      (k/= a b) (k/- (if (sign-bit? b) 1 0) (if (sign-bit? a) 1 0))
      :else (k/- (if (nan-raw? a) 1 0) (if (nan-raw? b) 1 0)))))

(defclass java.lang.Float [] [Number Comparable])

(def Float/MAX_VALUE 3.4028234663852886E38)
(def Float/MIN_NORMAL 1.1754943508222875E-38)
(def Float/MIN_VALUE 1.401298464324817E-45)
(def Float/POSITIVE_INFINITY ##Inf)
(def Float/NEGATIVE_INFINITY ##-Inf)
(def Float/NaN ##NaN)
(def Float/SIZE 32)
(def Float/BYTES 4)

(defn Float/parseFloat [text] (unchecked-float (Double/parseDouble text)))
(defn Float/valueOf [x] (unchecked-float (Double/valueOf x)))
(defn Float/new [x] (Float/valueOf x))
(defn Float/isNaN [x] (NaN? x))
(defn Float/isInfinite [x] (infinite? x))
(defn Float/isFinite [x] (Double/isFinite x))
(defn Float/compare [x y] (Double/compare x y))

(defn Float/floatToIntBits [x]
  (let [raw (round-raw-to-single (unbox-double x))]
    (+ (magnitude->bits raw 23 127) (if (sign-bit? raw) Integer/MIN_VALUE 0))))

(defn Float/floatToRawIntBits [x] (Float/floatToIntBits x))

(defn Float/intBitsToFloat [bits]
  (let [size (bits->magnitude (bit-and (int bits) Integer/MAX_VALUE) 23 127)]
    (box-double (if (neg? bits) (negate-raw size) size))))
