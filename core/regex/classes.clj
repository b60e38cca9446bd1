;; Parsing what matches one character: a literal, an escape or a class in brackets.
(ns jolt.regex
  (:require [jolt.code-set :as code-set]
            [jolt.unicode :as unicode]))

(defn- add-code [codes code]
  (if (code-set/contains? codes code) codes (code-set/union codes (code-set/between code code))))

(defn- with-ascii-cases [codes]
  (let [shifted (fn [lowest distance]
                  (let [letters (code-set/intersection codes (code-set/between lowest (k/+ lowest 25)))]
                    (dotimes [index (k/alength letters)]
                      (k/aset letters index (k/+ (k/aget letters index) distance)))
                    letters))]
    (union-of codes (shifted 65 32) (shifted 97 -32))))

(def ^:private cased-codes
  (array-seq (k/aconcat (k/table-keys unicode/upper-mapping) (k/table-keys unicode/lower-mapping)) 0))

(defn- with-unicode-cases [codes]
  (reduce (fn [result code]
            (if (or (code-set/contains? codes (unicode/upper code)) (code-set/contains? codes (unicode/fold code)))
              (add-code result code)
              result))
          codes
          cased-codes))

(defn- range-codes
  "The set from lowest to highest, in every case that the flags allow."
  [parser lowest highest]
  (let [codes (code-set/between lowest highest)]
    (cond
      (not (flag? parser Pattern/CASE_INSENSITIVE)) codes
      (not (flag? parser Pattern/UNICODE_CASE)) (with-ascii-cases codes)
      (k/= lowest highest) (with-unicode-cases (add-code codes (unicode/fold lowest)))
      :else (with-unicode-cases codes))))

(defn- parse-property [parser]
  (let [name (if (take-if parser \{)
               (take-until parser "}" "Unclosed character family")
               (str (take-char parser)))]
    (or (property-codes name (flag? parser Pattern/CASE_INSENSITIVE) (flag? parser Pattern/UNICODE_CHARACTER_CLASS))
        (when (or (k/prefix? "Is" name) (k/prefix? "In" name) (k/prefix? "java" name) (k/offset-of name "=" 0))
          (absent-codes parser (k/concat "\\p{" name "}")))
        (syntax-error parser (str "Unknown character property name {" name "}")))))

(defn- parse-hex-escape [parser]
  (or (if (take-if parser \{)
        (let [code (take-number parser 16 1 99 0x10FFFF)]
          (when (take-if parser \}) code))
        (take-number parser 16 2 2 0xFF))
      (syntax-error parser "Illegal hexadecimal escape sequence")))

(defn- parse-unicode-escape [^Parser parser]
  (let [take-unit (fn [] (or (take-number parser 16 4 4 0xFFFF)
                             (syntax-error parser "Illegal Unicode escape sequence")))
        high (take-unit)
        after-high (.-offset parser)
        low (and (Character/isHighSurrogate high) (take-if parser \\) (take-if parser \u) (take-unit))]
    (if (and low (Character/isLowSurrogate low))
      (Character/toCodePoint high low)
      (do (set! (.-offset parser) after-high)
          high))))

(defn- parse-escape
  "What a backslash and c start: a code point, or a set."
  [parser c]
  (case c
    nil (syntax-error parser "Unescaped trailing backslash")
    \a 7
    \t 9
    \n 10
    \f 12
    \r 13
    \e 27
    \0 (or (take-number parser 8 1 3 255) (syntax-error parser "Illegal octal escape sequence"))
    \x (parse-hex-escape parser)
    \N (do (expect parser \{ "Illegal character name escape sequence")
           (absent-codes parser (k/concat "\\N{" (take-until parser "}" "Unclosed character name escape sequence") "}"))
           0)
    \u (parse-unicode-escape parser)
    \c (k/bit-xor 64 (k/char-code (or (take-char parser) (syntax-error parser "Illegal control escape sequence"))))
    \p (parse-property parser)
    \P (code-set/complement (parse-property parser))
    (if (or (ascii-letter? c) (digit-in c 10))
      (or (shorthand-codes c (flag? parser Pattern/UNICODE_CHARACTER_CLASS))
          (syntax-error parser "Illegal/unsupported escape sequence"))
      (k/char-code c))))

(defn- parse-class-member [parser]
  (let [c (or (take-char parser) (syntax-error parser "Unclosed character class"))]
    (if (k/= c \\) (parse-escape parser (take-raw parser)) (k/char-code c))))

(defn- char-after-next [^Parser parser]
  (k/offset-char (.-text parser) (k/+ (.-offset parser) 1)))

(defn- range-dash? [parser]
  (and (k/= \- (peek-char parser))
       (not (k/= \] (char-after-next parser)))
       (not (k/= \[ (char-after-next parser)))))

(defn- parse-class-range [parser]
  (let [lowest (parse-class-member parser)]
    (cond
      (not (k/number? lowest)) lowest
      (range-dash? parser) (let [highest (do (take-raw parser) (parse-class-member parser))]
                             (if (and (k/number? highest) (k/<= lowest highest))
                               (range-codes parser lowest highest)
                               (syntax-error parser "Illegal character range")))
      :else (range-codes parser lowest lowest))))

(defn- intersect-operands
  "Either side of && may be empty, and is then ignored."
  [a b]
  (if (and a b) (code-set/intersection a b) (or a b)))

(defn- parse-class
  "The set of a class whose opening bracket has been read."
  [parser]
  (let [negated? (and (k/= \^ (peek-raw parser)) (take-raw parser))]
    (loop [earlier nil
           operand nil]
      (let [c (peek-char parser)]
        (cond
          (and (k/= c \]) (or earlier operand))
          (let [codes (intersect-operands earlier operand)]
            (take-raw parser)
            (if negated? (code-set/complement codes) codes))

          (and (k/= c \&) (k/= \& (char-after-next parser)))
          (do (take-raw parser)
              (take-raw parser)
              (recur (intersect-operands earlier operand) nil))

          :else
          (let [member (if (take-if parser \[) (parse-class parser) (parse-class-range parser))]
            (recur earlier (if operand (code-set/union operand member) member))))))))
