;; The numeric conversions of format. They work on strings of digits, so they link no big-number code.
(ns clojure.core)

(defn- group-thousands
  "Puts commas among the digits that text starts with."
  [text]
  (loop [end (skip-digits text 0 10), grouped (text-from text end)]
    (if (k/> end 3)
      (recur (k/- end 3) (k/concat "," (k/offset-slice text (k/- end 3) end) grouped))
      (k/concat (k/offset-slice text 0 end) grouped))))

(defn- sign-formatted [directive negative? text]
  (cond
    negative? (if (format-flag? directive "(") (k/concat "(" text ")") (k/concat "-" text))
    (format-flag? directive "+") (k/concat "+" text)
    (format-flag? directive " ") (k/concat " " text)
    :else text))

(defn- decorate-number [^FormatDirective directive negative? prefix digits]
  (let [grouped (if (format-flag? directive ",") (group-thousands digits) digits)
        plain (sign-formatted directive negative? (if (k/= prefix "") grouped (k/concat prefix grouped)))]
    (if (format-flag? directive "0")
      (let [zeros (zero-digits (k/- (.-width directive) (k/text-size plain)))]
        (sign-formatted directive negative? (k/concat prefix zeros grouped)))
      plain)))

(defn- format-integer [^FormatDirective directive n]
  (if (and (k/narrow? n) (k/= (.-conversion directive) \d))
    (decorate-number directive (k/< n 0) "" (k/integer-text (k/abs n)))
    (format-any-integer directive n)))

(defn- ^:rare format-any-integer [^FormatDirective directive n]
  (let [conversion (.-conversion directive)
        radix (cond (k/= conversion \d) 10, (k/= conversion \x) 16, :else 8)
        text (cond
               (instance? BigInteger n) (.toString n radix)
               (k/not (int? n)) (format-mismatch directive n)
               (k/= radix 10) (k/integer-text (widened n))
               :else (do (check-format-flags directive "<-#0")
                         (unsigned-radix-text (if (instance? NarrowInteger n) (k/mod (widened n) (.valueCount n)) n) radix)))
        prefix (if (format-flag? directive "#") (if (k/= radix 16) "0x" "0") "")]
    (decorate-number directive (k/prefix? "-" text) prefix (text-from text (sign-size text)))))

;; A magnitude is a raw array of digits and the power of ten of the first.
(defn- round-magnitude
  "Keeps the first `size` digits, rounding half up."
  [magnitude size]
  (let [digits (k/aget magnitude :Digits/text)
        exponent (k/aget magnitude :Digits/exponent)]
    (cond
      (k/>= size (k/text-size digits)) magnitude
      (or (k/< size 0) (digit-at digits size 5)) (if (k/> size 0)
                                                   (k/array (k/offset-slice digits 0 size) exponent)
                                                   (k/array "0" 0))
      :else (loop [at (k/- size 1)]
              (if (k/< at 0)
                (k/array "1" (k/+ exponent 1))
                (if-let [digit (digit-at digits at 9)]
                  (k/array (k/concat (k/offset-slice digits 0 at) (digit-char (k/+ digit 1))) exponent)
                  (recur (k/- at 1))))))))

(defn- format-mantissa [directive digits point places]
  (k/concat (place-point digits point places) (if (and (k/= places 0) (format-flag? directive "#")) "." "")))

(defn- format-fixed [directive magnitude places]
  (let [rounded (round-magnitude magnitude (k/+ (k/+ (k/aget magnitude :Digits/exponent) 1) places))
        digits (k/aget rounded :Digits/text)]
    (format-mantissa directive digits (if (k/= digits "0") 1 (k/+ (k/aget rounded :Digits/exponent) 1)) places)))

(defn- format-scientific [directive magnitude places]
  (let [rounded (round-magnitude magnitude (k/+ places 1))
        exponent (k/aget rounded :Digits/exponent)]
    (k/concat (format-mantissa directive (k/aget rounded :Digits/text) 1 places)
              (if (k/< exponent 0) "e-" "e+")
              (if (k/< (k/abs exponent) 10) "0" "")
              (k/integer-text (k/abs exponent)))))

(defn- format-significant [directive magnitude size]
  (let [exponent (if (k/= (k/aget magnitude :Digits/text) "0") 0 (k/aget (round-magnitude magnitude size) :Digits/exponent))]
    (if (and (k/>= exponent -4) (k/< exponent size))
      (format-fixed directive magnitude (k/- (k/- size 1) exponent))
      (format-scientific directive magnitude (k/- size 1)))))

(defn- format-magnitude [^FormatDirective directive negative? magnitude]
  (let [conversion (.-conversion directive)
        precision (or (.-precision directive) 6)]
    (decorate-number directive negative? ""
                     (cond
                       (k/= conversion \f) (format-fixed directive magnitude precision)
                       (k/= conversion \e) (format-scientific directive magnitude precision)
                       :else (format-significant directive magnitude (max precision 1))))))

(defn- fixed-by-scaling
  "size with 1 to 9 places, or nil when it is too large or too near a tie for floating point to round it."
  [size places]
  (when (and (k/> places 0) (k/< places 10))
    (let [unit (k/pow 10 places)
          scaled (k/* size unit)
          units (k/div (k/+ scaled 0.5) 1)]
      (when (and (k/< scaled 1000000000000) (k/< (k/abs (k/- scaled units)) 0.499))
        (let [fraction (k/integer-text (k/mod units unit))]
          (k/concat (k/integer-text (k/div units unit)) "."
                    (zero-digits (k/- places (k/text-size fraction))) fraction))))))

(defn- rounded-hex
  "The digits and exponent of a positive raw double. Rounding is to even, and starts from the first bit that is set."
  [size places]
  (let [exponent (k/binary-exponent size)
        units (round-raw-to-even (k/scale size (k/- (k/* places 4) exponent)))
        carry (if (k/< units (k/scale 2 (k/* places 4))) 0 1)]
    (k/concat (place-point (trim-zero-digits (long-radix-text (k/scale units (k/- 0 carry)) 16)) 1 1)
              "p" (k/integer-text (k/+ exponent carry)))))

(defn- ^:rare format-hex-double
  "As in Java, the zeros that a precision adds do not count toward a width that is filled with zeros."
  [^FormatDirective directive x]
  (let [size (k/abs x)
        places (or (.-precision directive) 13)
        digits (if (and (k/< places 13) (k/> size 0))
                 (rounded-hex size (max places 1))
                 (text-from (raw-double-hex-text size) 2))
        text (decorate-number directive (sign-bit? x) "0x" digits)
        marker (k/offset-of text "p" 0)
        missing (k/- (or (.-precision directive) 0) (k/- (k/offset-of digits "p" 0) 2))]
    (k/concat (k/offset-slice text 0 marker) (zero-digits missing) (text-from text marker))))

(defn- format-raw-double [^FormatDirective directive x]
  (let [size (k/abs x)
        fixed (when (k/= (.-conversion directive) \f) (fixed-by-scaling size (or (.-precision directive) 6)))]
    (cond
      fixed (decorate-number directive (sign-bit? x) "" fixed)
      (nan-raw? x) "NaN"
      (k/= size ##Inf) (sign-formatted directive (k/< x 0) "Infinity")
      (k/not (k/= (.-conversion directive) \a))
      (format-magnitude directive (sign-bit? x) (if (k/= x 0) (k/array "0" 0) (k/shortest-decimal size)))

      :else (format-hex-double directive x))))

(defn- format-fractional [^FormatDirective directive x]
  (cond
    (float? x) (format-raw-double directive (unbox-double x))
    (and (decimal? x) (k/not (k/= (.-conversion directive) \a)))
    (format-magnitude directive (neg? x) (.leadingDigits x))
    :else (format-mismatch directive x)))
