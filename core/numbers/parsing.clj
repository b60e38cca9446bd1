;; Reading numbers from text, by Java's rules.
(ns clojure.core)

(defn- bad-number-text [text]
  (throw (NumberFormatException. (if (nil? text)
                                   "Cannot parse null string: null"
                                   (k/concat "For input string: \"" text "\"")))))

(defn- checked-radix [radix]
  (if (<= 2 radix 36)
    (int radix)
    (throw (NumberFormatException. (str "radix " radix " is out of range")))))

(defn- digit-at
  "The value of the digit at an offset, or nil if there is none."
  [text offset radix]
  (when-let [code (k/unit-at text offset)]
    (let [digit (cond
                  (k/< code 58) (k/- code 48)
                  (k/>= code 97) (k/- code 87)
                  (k/>= code 65) (k/- code 55)
                  :else -1)]
      (when (and (k/>= digit 0) (k/< digit radix))
        digit))))

(defn- digit-in
  "The value of c as a digit in a radix, or nil. c may be nil."
  [c radix]
  (when c
    (let [code (k/char-code c)
          value (cond
                  (k/< code 48) radix
                  (k/<= code 57) (k/- code 48)
                  (k/< code 65) radix
                  (k/<= code 90) (k/- code 55)
                  (k/< code 97) radix
                  :else (k/- code 87))]
      (when (k/< value radix) value))))

(defn- ^:rare ascii-digits
  "text with the digits of other scripts, and full-width letters, as the ASCII ones that Java reads them as."
  [text]
  (let [zeros "٠۰߀०০੦૦୦௦౦೦൦෦๐໐༠၀႐០᠐᥆᧐᪀᪐᭐᮰᱀᱐꘠꣐꤀꧐꧰꩐꯰０"
        ascii (fn [c]
                (let [code (k/char-code c)]
                  (reduce-string (fn [found zero]
                                   (let [digit (k/- code (k/char-code zero))]
                                     (if (k/index? digit 10) (digit-char digit) found)))
                                 (if (or (k/index? (k/- code 0xFF21) 26) (k/index? (k/- code 0xFF41) 26))
                                   (k/code-char (k/- code 0xFEE0))
                                   c)
                                 zeros
                                 0)))]
    (reduce-string (fn [done c] (k/concat done (ascii c))) "" text 0)))

(defn- skip-digits [text start radix]
  (loop [offset start]
    (if (digit-at text offset radix) (recur (k/+ offset 1)) offset)))

(defn- sign-size [text]
  (let [c (k/offset-char text 0)]
    (if (or (k/= c \-) (k/= c \+)) 1 0)))

(defn- text-from [text offset]
  (k/offset-slice text offset (k/text-size text)))

(defn- ^:inline short-number? [allowed text]
  (if (k/index? (k/- (k/text-size text) 1) 15) (k/only? allowed text) false))

(defn- scan-long
  "The long that the whole text stands for, or nil."
  [text radix]
  (cond
    (and (k/= (k/text-size text) 1) (k/index? (k/- (k/unit-at text 0) 48) (if (k/< radix 10) radix 10))) (k/- (k/unit-at text 0) 48)
    (and (k/= radix 10) (short-number? "0123456789-+" text)) (k/scan-short-number text)
    :else (scan-any-long text radix)))

(defn- ^:inline any-digits [text]
  (if (k/ascii? text) text (ascii-digits text)))

(defn- ^:rare scan-any-long [written radix]
  (let [text (any-digits written)
        start (sign-size text)
        end (k/text-size text)
        sign (if (k/prefix? "-" text) -1 1)]
    (loop [offset start, n 0]
      (if (k/= offset end)
        (when (k/> end start) n)
        (when-let [digit (digit-at text offset radix)]
          (if (k/< offset 10)
            (recur (k/+ offset 1) (k/+ (k/* n radix) (k/* sign digit)))
            (when-let [shifted (long-product n radix)]
              (when-let [sum (long-sum shifted (k/* sign digit))]
                (recur (k/+ offset 1) sum)))))))))

(defn- scan-exponent
  "The value of optionally signed digits, or nil. One too large for any number is cut short."
  [text]
  (let [start (sign-size text)]
    (when (and (k/> (k/text-size text) start) (k/= (skip-digits text start 10) (k/text-size text)))
      (let [size (min 1000000000000 (or (scan-long (text-from text start) 10) Long/MAX_VALUE))]
        (if (k/prefix? "-" text) (k/- 0 size) size)))))

(defslots Mantissa [digits places after])

(defn- scan-mantissa
  "For digits with an optional point, a raw array of the digits, how many follow the point, and the text after them."
  [text start radix]
  (let [point (skip-digits text start radix)
        fraction (if (k/= (k/offset-char text point) \.) (k/+ point 1) point)
        end (skip-digits text fraction radix)
        digits (k/concat (k/offset-slice text start point) (k/offset-slice text fraction end))]
    (when-not (k/= digits "")
      (k/array digits (k/- end fraction) (text-from text end)))))

(defn- scan-marked-exponent [text lower upper]
  (when (or (k/prefix? lower text) (k/prefix? upper text))
    (scan-exponent (text-from text 1))))

(defslots Scanned [digits exponent])

(defn- scan-decimal
  "For text such as -1.5e3, a raw array of its digits and the power of ten of the last. Otherwise nil."
  [text]
  (when-let [mantissa (scan-mantissa text (sign-size text) 10)]
    (when-let [exponent (if (k/= (k/aget mantissa :Mantissa/after) "")
                          0
                          (scan-marked-exponent (k/aget mantissa :Mantissa/after) "e" "E"))]
      (k/array (k/aget mantissa :Mantissa/digits) (k/- exponent (k/aget mantissa :Mantissa/places))))))

(defn- hex-digits->raw
  "Keeps over 54 leading bits, and a last one for whether any other is set, so that the result rounds correctly."
  [digits power]
  (loop [offset 0, bits 0, power power]
    (if-let [digit (digit-at digits offset 16)]
      (if (< bits 72057594037927936)
        (recur (k/+ offset 1) (+ (* bits 16) digit) power)
        (recur (k/+ offset 1) (bit-or bits (min digit 1)) (k/+ power 4)))
      (k/scale (unbox-double bits) (max -4000 (min 4000 power))))))

(defn- scan-unsigned-double [text start]
  (let [unsigned (text-from text start)]
    (if (or (k/prefix? "0x" unsigned) (k/prefix? "0X" unsigned))
      (when-let [mantissa (scan-mantissa unsigned 2 16)]
        (when-let [power (scan-marked-exponent (k/aget mantissa :Mantissa/after) "p" "P")]
          (hex-digits->raw (k/aget mantissa :Mantissa/digits) (k/- power (k/* 4 (k/aget mantissa :Mantissa/places))))))
      (when-let [decimal (scan-decimal text)]
        (k/decimal->double (k/aget decimal :Scanned/digits) (k/aget decimal :Scanned/exponent))))))

(defn- without-type-suffix [text]
  (if (or (k/suffix? "d" text) (k/suffix? "D" text) (k/suffix? "f" text) (k/suffix? "F" text))
    (k/offset-slice text 0 (k/- (k/text-size text) 1))
    text))

(defn- scan-double [text]
  (if (short-number? "0123456789-+." text)
    (when-let [raw (k/scan-short-number text)]
      (box-double raw))
    (scan-any-double text)))

(defn- ^:rare scan-any-double [padded]
  (let [text (.trim padded)
        start (sign-size text)
        unsigned (text-from text start)]
    (when-let [size (cond
                      (k/= unsigned "NaN") ##NaN
                      (k/= unsigned "Infinity") ##Inf
                      :else (scan-unsigned-double (without-type-suffix text) start))]
      (box-double (if (k/prefix? "-" text) (negate-raw size) size)))))

(defn- text-to-parse [s]
  (if (k/string? s)
    s
    (throw (IllegalArgumentException. (k/concat "Expected string, got " (if (nil? s) "nil" (class-name s)))))))

(defn ^:numeric parse-long
  "The long that a string of decimal digits, perhaps signed, stands for; nil for any other string."
  {:types [([_] (maybe long))]}
  [s]
  (if (and (k/string? s) (short-number? "0123456789-+" s))
    (k/scan-short-number s)
    (scan-long (text-to-parse s) 10)))

(defn ^:numeric parse-double
  "The double that a string stands for, or nil if it is not a number."
  [s]
  (scan-double (text-to-parse s)))

(defn ^:numeric parse-boolean
  "true for \"true\", false for \"false\", and nil for any other string."
  [s]
  (let [text (text-to-parse s)]
    (cond
      (k/= text "true") true
      (k/= text "false") false)))
