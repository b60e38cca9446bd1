(ns clojure.core)

(defn- shortest-for-single
  "For a positive raw float, the raw double nearest to the fewest digits that identify it, and at least two."
  [x]
  (let [decimal (k/shortest-decimal x)
        digits (k/aget decimal :Digits/text)]
    (loop [size 2]
      (if (k/>= size (k/text-size digits))
        x
        (let [unit (k/- (k/+ (k/aget decimal :Digits/exponent) 1) size)
              leading (k/scan-short-number (k/offset-slice digits 0 size))
              below (k/decimal->double (k/integer-text leading) unit)
              above (k/decimal->double (k/integer-text (k/+ leading 1)) unit)
              above-is-nearer? (if (k/= (text-from digits size) "5") (odd? leading) (nil? (digit-at digits size 5)))
              above-fits? (k/= (round-raw-to-single above) x)]
          (cond
            (and above-fits? above-is-nearer?) above
            (k/= (round-raw-to-single below) x) below
            above-fits? above
            :else (recur (k/+ size 1))))))))

(defn- as-written
  "The double that prints as this float does."
  [x]
  (let [raw (unbox-double x)]
    (box-double (if (and (finite-raw? raw) (k/not (k/= raw 0)))
                  (copy-sign-raw (shortest-for-single (k/abs raw)) raw)
                  raw))))

(defclass java.lang.Float [] [NarrowNumber]
  (toString [x] (Float/toString x))
  (numberLiteral [x] (.numberLiteral (as-written x)))
  (isNaN [x] (NaN? x))
  (isInfinite [x] (infinite? x))
  (equals [x other] (and (instance? Float other) (k/= (Double/compare x other) 0)))
  (compareTo [x other] (Double/compare x (same-class x other)))
  (hashCode [x] (Float/hashCode x))
  (hasheq [x] (if (zero? x) 0 (Float/hashCode x))))

(def Float/MAX_VALUE 3.4028234663852886E38)
(def Float/MIN_NORMAL 1.1754943508222875E-38)
(def Float/MIN_VALUE 1.401298464324817E-45)
(def Float/POSITIVE_INFINITY ##Inf)
(def Float/NEGATIVE_INFINITY ##-Inf)
(def Float/NaN ##NaN)
(def Float/MAX_EXPONENT 127)
(def Float/MIN_EXPONENT -126)
(def Float/SIZE 32)
(def Float/BYTES 4)

(defn- ^:rare break-single-tie
  "Text that read as the double halfway between two floats may itself lie to one side."
  [text halfway nudge]
  (let [digits (without-type-suffix (.trim text))
        side (if (scan-decimal digits) (compare-decimals (parse-decimal digits) (exact-decimal halfway)) 0)]
    (k/+ halfway (k/* side nudge))))

(defn ^{:returns :double} Float/parseFloat [text]
  (let [raw (unbox-double (Double/parseDouble text))
        nudge (k/* (k/abs raw) 2.220446049250313E-16)
        tie? (k/< (round-raw-to-single (k/- raw nudge)) (round-raw-to-single (k/+ raw nudge)))]
    (box-double (round-raw-to-single (if tie? (break-single-tie text raw nudge) raw)))))

(defn Float/valueOf [x] (if (k/string? x) (Float/parseFloat x) (unchecked-float x)))
(defn Float/toString [x] (.toString (as-written (unchecked-float x))))
(defn Float/hashCode [x] (Float/floatToIntBits x))
(defn ^{:returns :double} Float/max [x y] (Math/max (unchecked-float x) (unchecked-float y)))
(defn ^{:returns :double} Float/min [x y] (Math/min (unchecked-float x) (unchecked-float y)))
(defn ^{:returns :double} Float/sum [x y] (unchecked-float (+ (unchecked-float x) (unchecked-float y))))
(defn Float/new [x] (Float/valueOf x))
(defn Float/isNaN [x] (NaN? x))
(defn Float/isInfinite [x] (infinite? x))
(defn Float/isFinite [x] (Double/isFinite x))
(defn Float/compare [x y] (Double/compare x y))

(defn Float/floatToIntBits [x]
  (let [raw (round-raw-to-single (unbox-double x))
        size (if (k/< (k/abs raw) Float/MIN_NORMAL)
               (k/scale (k/abs raw) 149)
               (k/+ (k/* (min 255 (k/+ (stored-exponent raw) 127)) 0x800000) (k/div (stored-fraction raw) 0x20000000)))]
    (if (sign-bit? raw) (k/+ size Integer/MIN_VALUE) size)))

(defn Float/floatToRawIntBits [x] (Float/floatToIntBits x))

(defn ^{:returns :double} Float/intBitsToFloat [bits]
  (let [size (bits->magnitude (bit-and (int bits) Integer/MAX_VALUE) 23 127)]
    (box-double (if (neg? bits) (negate-raw size) size))))
