(ns clojure.core
  (:require [jolt.code-set :as code-set]
            [jolt.text :as text]
            [jolt.unicode :as unicode]))

(defn ^:numeric char
  "The character whose code is x, from 0 to 65535. A character is returned as it is."
  {:unchecked unchecked-char, :sees :value}
  [x]
  (cond
    (k/index? x 128) (k/code-char x)
    (k/char? x) x
    (k/narrow? x) (if (unicode/within? x 0 0xFFFF)
                    (k/code-char x)
                    (throw (IllegalArgumentException. (str "Value out of range for char: " x))))
    (instance? Number x) (let [code (.longValue x)]
                           (if (k/narrow? code)
                             (recur code)
                             (throw (IllegalArgumentException. (str "Value out of range for char: " x)))))
    :else (throw-wrong-kind x "java.lang.Number")))

(def char-escape-string
  "A map from each character that a string literal escapes to its escape."
  {\newline "\\n" \tab "\\t" \return "\\r" \" "\\\"" \\ "\\\\" \formfeed "\\f" \backspace "\\b"})

(def char-name-string
  "A map from each character that has a name to that name."
  {\newline "newline" \tab "tab" \space "space" \backspace "backspace" \formfeed "formfeed" \return "return"})

(defn- as-char [x]
  (if (k/char? x) x (throw-wrong-kind x "java.lang.Character")))

(defn- ^:inline code-of
  "The code point that a method was given, as a character or as a number."
  [x]
  (if (k/char? x) (k/char-code x) (as-index x)))

(defn- same-kind
  "A code point as a character if x is one, else as a number."
  [x code]
  (if (k/char? x) (k/code-char code) code))

(defn- ascii-letter? [c]
  (and c (unicode/within? (k/bit-or (k/char-code c) 32) 97 122)))

(extend-class Character
  (toString [this] (k/concat this))
  (hashCode [this] (k/char-code this))
  (charValue [this] this)
  (compareTo [this other] (k/- (k/char-code this) (k/char-code (as-char other)))))

(def Character/MIN_VALUE \u0000)
(def Character/MAX_VALUE \uffff)
(def Character/MIN_RADIX 2)
(def Character/MAX_RADIX 36)
(def Character/MIN_CODE_POINT 0)
(def Character/MAX_CODE_POINT 0x10FFFF)
(def Character/MIN_SUPPLEMENTARY_CODE_POINT 0x10000)
(def Character/MIN_SURROGATE (k/code-char 0xD800))
(def Character/MAX_SURROGATE (k/code-char 0xDFFF))
(def Character/MIN_HIGH_SURROGATE (k/code-char 0xD800))
(def Character/MAX_HIGH_SURROGATE (k/code-char 0xDBFF))
(def Character/MIN_LOW_SURROGATE (k/code-char 0xDC00))
(def Character/MAX_LOW_SURROGATE (k/code-char 0xDFFF))
(def Character/SIZE 16)
(def Character/BYTES 2)

(def Character/UNASSIGNED 0)
(def Character/UPPERCASE_LETTER 1)
(def Character/LOWERCASE_LETTER 2)
(def Character/TITLECASE_LETTER 3)
(def Character/MODIFIER_LETTER 4)
(def Character/OTHER_LETTER 5)
(def Character/NON_SPACING_MARK 6)
(def Character/ENCLOSING_MARK 7)
(def Character/COMBINING_SPACING_MARK 8)
(def Character/DECIMAL_DIGIT_NUMBER 9)
(def Character/LETTER_NUMBER 10)
(def Character/OTHER_NUMBER 11)
(def Character/SPACE_SEPARATOR 12)
(def Character/LINE_SEPARATOR 13)
(def Character/PARAGRAPH_SEPARATOR 14)
(def Character/CONTROL 15)
(def Character/FORMAT 16)
(def Character/PRIVATE_USE 18)
(def Character/SURROGATE 19)
(def Character/DASH_PUNCTUATION 20)
(def Character/START_PUNCTUATION 21)
(def Character/END_PUNCTUATION 22)
(def Character/CONNECTOR_PUNCTUATION 23)
(def Character/OTHER_PUNCTUATION 24)
(def Character/MATH_SYMBOL 25)
(def Character/CURRENCY_SYMBOL 26)
(def Character/MODIFIER_SYMBOL 27)
(def Character/OTHER_SYMBOL 28)
(def Character/INITIAL_QUOTE_PUNCTUATION 29)
(def Character/FINAL_QUOTE_PUNCTUATION 30)

(defn Character/new [c] (as-char c))
(defn Character/valueOf [c] (as-char c))
(defn ^:numeric Character/toString [c] (if (k/char? c) (k/concat c) (text/code-point-text c)))
(defn ^:numeric Character/hashCode [c] (k/char-code (as-char c)))
(defn ^:numeric Character/compare [a b] (k/- (code-of a) (code-of b)))

(defn ^:numeric Character/getType [c] (unicode/category (code-of c)))
(defn ^:numeric Character/isLetter [c] (unicode/letter? (code-of c)))
(defn ^:numeric Character/isDigit [c] (unicode/digit? (code-of c)))
(defn ^:numeric Character/isLetterOrDigit [c] (unicode/letter-or-digit? (code-of c)))
(defn ^:numeric Character/isUpperCase [c] (unicode/upper? (code-of c)))
(defn ^:numeric Character/isLowerCase [c] (unicode/lower? (code-of c)))
(defn ^:numeric Character/isTitleCase [c] (k/= Character/TITLECASE_LETTER (Character/getType c)))
(defn ^:numeric Character/isDefined [c] (k/> (Character/getType c) Character/UNASSIGNED))
(defn ^:numeric Character/isWhitespace [c] (unicode/whitespace? (code-of c)))
(defn ^:numeric Character/isSpace [c] (some? (k/index-of " \t\n\f\r" (k/concat c) 0)))
(defn ^:numeric Character/isIdeographic [c] (code-set/contains? unicode/ideographic (code-of c)))

(defn ^:numeric Character/isAlphabetic [c]
  (or (Character/isLetter c) (code-set/contains? unicode/other-alphabetic (code-of c))))

(defn ^:numeric Character/isSpaceChar [c]
  (let [category (Character/getType c)]
    (unicode/within? category Character/SPACE_SEPARATOR Character/PARAGRAPH_SEPARATOR)))

(defn ^:numeric Character/isISOControl [c]
  (let [code (code-of c)]
    (or (unicode/within? code 0 31) (unicode/within? code 127 159))))

(defn ^:numeric Character/isIdentifierIgnorable [c]
  (if (Character/isISOControl c)
    (not (Character/isWhitespace c))
    (k/= Character/FORMAT (Character/getType c))))

(defn- category-among? [c categories]
  (contains? categories (Character/getType c)))

(defn ^:numeric Character/isJavaIdentifierStart [c]
  (or (Character/isLetter c)
      (category-among? c #{Character/LETTER_NUMBER Character/CURRENCY_SYMBOL Character/CONNECTOR_PUNCTUATION})))

(defn ^:numeric Character/isJavaIdentifierPart [c]
  (or (Character/isJavaIdentifierStart c)
      (Character/isIdentifierIgnorable c)
      (category-among? c #{Character/DECIMAL_DIGIT_NUMBER Character/NON_SPACING_MARK
                           Character/COMBINING_SPACING_MARK})))

(defn- has-property? [c name]
  (code-set/contains? (unicode/named-set name) (code-of c)))

(defn ^:numeric Character/isEmoji [c] (has-property? c "emoji"))
(defn ^:numeric Character/isEmojiPresentation [c] (has-property? c "emoji_presentation"))
(defn ^:numeric Character/isEmojiModifier [c] (has-property? c "emoji_modifier"))
(defn ^:numeric Character/isEmojiModifierBase [c] (has-property? c "emoji_modifier_base"))
(defn ^:numeric Character/isEmojiComponent [c] (has-property? c "emoji_component"))
(defn ^:numeric Character/isExtendedPictographic [c] (has-property? c "extended_pictographic"))

(defn ^:numeric Character/reverseBytes [c]
  (k/code-char (k/+ (k/* 256 (k/bit-and (code-of c) 255)) (k/shift-right (code-of c) 8))))

(defn ^:numeric Character/toUpperCase [c] (same-kind c (unicode/upper (code-of c))))
(defn ^:numeric Character/toLowerCase [c] (same-kind c (unicode/lower (code-of c))))
(defn ^:numeric Character/toTitleCase [c] (same-kind c (unicode/title (code-of c))))

(defn- digit-value
  "The value of a digit, counting Latin letters of either width from 10, or nil."
  [code]
  (let [letter (unicode/ascii-lower (if (unicode/within? code 0xFF21 0xFF5A) (k/- code 0xFEE0) code))]
    (if (unicode/within? letter 97 122)
      (k/- letter 87)
      (unicode/decimal-value code))))

(defn ^:numeric Character/digit [c radix]
  (let [code (code-of c)
        value (if (unicode/within? code 48 57) (k/- code 48) (digit-value code))
        radix (if (k/= radix 10) 10 (as-index radix))]
    (if (and value (k/< value radix) (unicode/within? radix 2 36)) value -1)))

(defn ^:numeric Character/getNumericValue [c]
  (or (let [code (code-of c)] (if (unicode/within? code 48 57) (k/- code 48) (digit-value code)))
      (if (category-among? c #{Character/LETTER_NUMBER Character/OTHER_NUMBER})
        (unavailable (str "The numeric value of " (Character/toString c)))
        -1)))

(defn ^:numeric Character/forDigit [digit radix]
  (let [digit (as-index digit)
        radix (as-index radix)]
    (if (and (unicode/within? radix 2 36) (k/>= digit 0) (k/< digit radix))
      (digit-char digit)
      \u0000)))

