(ns clojure.core)

(defn- string-escape
  "How the character c is written inside a string literal, or nil if it stands for itself."
  [c]
  (cond
    (k/= c \") "\\\""
    (k/= c \\) "\\\\"
    (k/= c \newline) "\\n"
    (k/= c \tab) "\\t"
    (k/= c \return) "\\r"
    (k/= c \formfeed) "\\f"
    (k/= c \backspace) "\\b"))

(defn- character-name
  "The name that the character c has in a character literal, or nil if it has none."
  [c]
  (cond
    (k/= c \space) "space"
    (k/= c \newline) "newline"
    (k/= c \tab) "tab"
    (k/= c \return) "return"
    (k/= c \formfeed) "formfeed"
    (k/= c \backspace) "backspace"))

(defn- escape-each
  "s with every c escaped. The host's search is much faster than a walk over the characters."
  [s c]
  (if (k/offset-of s c 0)
    (k/replace-text c (string-escape (k/offset-char c 0)) s)
    s))

(defn- ^:rare escape-string [s]
  (-> s
      (escape-each "\\")
      (escape-each "\"")
      (escape-each "\n")
      (escape-each "\t")
      (escape-each "\r")
      (escape-each "\f")
      (escape-each "\b")))

(def ^:private commonest-characters " aA0bB1cC2dD3eE4fF5gG6hH7iI8jJ9kK.lL,mM-nN/oO:pP!qQ?rR'sS(tT)uU_vV@wWxXyYzZ")

(defn- ^:rare character-literal [c]
  (k/concat "\\" (or (character-name c) c)))

(defn- ^:rare double-literal [n]
  (let [raw (unbox-double n)]
    (cond
      (finite-raw? raw) (raw-double-text raw)
      (k/> raw 0) "##Inf"
      (k/< raw 0) "##-Inf"
      :else "##NaN")))

(defn- push-scalar
  "Appends the text before, and then a scalar as it prints."
  [buffer before x readably?]
  (cond
    (k/number? x) (if (k/narrow? x)
                    (k/buffer-push buffer before (k/integer-text x))
                    (k/buffer-push buffer before (double-literal x)))
    (k/keyword? x) (k/buffer-push buffer before (keyword-literal x))
    (k/not (k/text? x)) (k/buffer-push buffer before (cond x "true" (nil? x) "nil" :else "false"))
    (k/not readably?) (k/buffer-push buffer before x)
    (k/char? x) (k/buffer-push buffer before (character-literal x))
    :else (k/buffer-push buffer before "\"" (if (k/only? commonest-characters x) x (escape-string x)) "\"")))

(defn- ^:rare other-plain-text [x]
  (cond
    (k/keyword? x) (k/concat ":" (with-slashes (k/keyword-text x)))
    (nil? x) "nil"
    (k/= x true) "true"
    (k/= x false) "false"
    :else (.numberLiteral x)))

(defn- plain-text
  "A scalar or any number, as print shows it."
  [x]
  (cond
    (k/narrow? x) (k/integer-text x)
    (k/text? x) x
    :else (other-plain-text x)))

(defn- print-scalar [x writer]
  (.write writer (k/buffer-text (push-scalar (k/buffer) "" x *print-readably*))))

(extend-class Nil
  (printTo [x writer] (print-scalar x writer)))

(extend-class Boolean
  (printTo [x writer] (print-scalar x writer)))

(extend-class String
  (printTo [s writer] (print-scalar s writer)))

(extend-class Character
  (printTo [c writer] (print-scalar c writer)))

(extend-class Keyword
  (printTo [x writer] (print-scalar x writer)))

(extend-class Symbol
  (printTo [x writer] (print-simple x writer)))

(extend-class Number
  (numberLiteral [n] (.toString n))
  (printTo [n writer] (.write writer (.numberLiteral n))))

(extend-class Long
  (numberLiteral [n] (k/integer-text n)))

(extend-class Double
  (numberLiteral [n] (double-literal n)))

(extend-class BigInt
  (numberLiteral [n] (k/concat (.toString n) "N")))

(extend-class BigDecimal
  (numberLiteral [n] (k/concat (.toString n) "M")))

(defn- regex-literal
  "The source of a pattern as #\"…\". A bare quote is escaped, outside \\Q…\\E if it is within one."
  [source]
  (let [buffer (k/buffer-push (k/buffer) "#\"")]
    (loop [offset 0 escaped? false verbatim? false]
      (if-let [c (k/offset-char source offset)]
        (do
          (k/buffer-push buffer (cond (or escaped? (not (k/= c \"))) c
                                      verbatim? "\\E\\\"\\Q"
                                      :else "\\\""))
          (recur (k/+ offset (k/text-size c))
                 (and (not escaped?) (k/= c \\))
                 (cond (not escaped?) verbatim?
                       verbatim? (not (k/= c \E))
                       :else (k/= c \Q))))
        (k/buffer-text (k/buffer-push buffer "\""))))))

(extend-class Pattern
  (printTo [pattern writer] (.write writer (regex-literal (.toString pattern)))))
