;; Writing numbers as text. Digits are ASCII, so an offset into them is also an index.
(ns clojure.core)

(defn- ^{:returns :string} repeat-text [text times]
  (if (k/> times 1) (k/repeat-text text times) (if (k/> times 0) text "")))

(defn- zero-digits [n]
  (repeat-text "0" n))

(defn- trim-zero-digits [digits]
  (loop [end (k/text-size digits)]
    (if (and (k/> end 0) (k/= (k/offset-char digits (k/- end 1)) \0))
      (recur (k/- end 1))
      (k/offset-slice digits 0 end))))

(defn- place-point
  "Writes digits with a point after the first `point` of them, padded with zeros to have `places` after it."
  [digits point places]
  (let [size (k/text-size digits)
        split (cond (k/< point 0) 0, (k/> point size) size, :else point)
        whole (if (k/> point 0) (k/concat (k/offset-slice digits 0 split) (zero-digits (k/- point size))) "0")
        fraction (k/concat (zero-digits (k/- 0 point)) (k/offset-slice digits split size))
        padded (k/concat fraction (zero-digits (k/- places (k/text-size fraction))))]
    (if (k/= padded "") whole (k/concat whole "." padded))))

(defn- ^:rare scientific-text [x]
  (let [decimal (k/shortest-decimal x)]
    (k/concat (place-point (k/aget decimal :Digits/text) 1 1) "E" (k/integer-text (k/aget decimal :Digits/exponent)))))

(defn- raw-double-text [x]
  (cond
    (and (k/>= x 0.001) (k/< x 10000000)) (if (whole-raw? x) (k/concat (k/integer-text x) ".0") (k/fraction-text x))
    (nan-raw? x) "NaN"
    (sign-bit? x) (k/concat "-" (raw-double-text (negate-raw x)))
    (k/= x 0) "0.0"
    (k/= x ##Inf) "Infinity"
    :else (scientific-text x)))

(defn- digit-char [digit]
  (k/offset-char "0123456789abcdefghijklmnopqrstuvwxyz" digit))

(defn- usable-radix [radix]
  (if (<= 2 radix 36) (int radix) 10))

(defn- narrow-radix-text [n radix]
  (loop [buffer (k/buffer), left (if (k/< n 0) (k/- 0 n) n)]
    (let [digit (k/mod left radix)
          buffer (k/buffer-push buffer (k/ascii-char "0123456789abcdefghijklmnopqrstuvwxyz" digit))]
      (if (k/< left radix)
        (k/ascii-reverse (k/buffer-text (if (k/< n 0) (k/buffer-push buffer "-") buffer)))
        (recur buffer (k// (k/- left digit) radix))))))

(defn- long-radix-text [n radix]
  (if (and (k/narrow? n) (k/index? radix 37)) (narrow-radix-text n radix) (wide-radix-text n radix)))

(defn- wide-radix-text [n radix]
  (loop [left n, text ""]
    (let [text (k/concat (digit-char (abs (rem left radix))) text)
          left (quot left radix)]
      (cond
        (k/not (k/= left 0)) (recur left text)
        (neg? n) (k/concat "-" text)
        :else text))))

(defn- unsigned-radix-text [n radix]
  (if (neg? n)
    (k/concat (long-radix-text (Long/divideUnsigned n radix) radix) (digit-char (Long/remainderUnsigned n radix)))
    (long-radix-text n radix)))

(defn- raw-double-hex-text [x]
  (cond
    (k/not (finite-raw? x)) (raw-double-text x)
    (sign-bit? x) (k/concat "-" (raw-double-hex-text (negate-raw x)))
    (k/= x 0) "0x0.0p0"
    :else (let [power (unit-exponent x)
                digits (long-radix-text (k/scale x (k/- 0 power)) 16)
                padded (k/concat (zero-digits (k/- 14 (k/text-size digits))) digits)]
            (k/concat "0x" (place-point (trim-zero-digits padded) 1 1) "p" (k/integer-text (k/+ power 52))))))
