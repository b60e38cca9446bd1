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
  (let [part (k/concat c)]
    (if (k/offset-of s part 0)
      (k/join-text (k/split-text part s) (string-escape c))
      s)))

(defn- string-literal [s]
  (k/concat "\""
            (-> s
                (escape-each \\)
                (escape-each \")
                (escape-each \newline)
                (escape-each \tab)
                (escape-each \return)
                (escape-each \formfeed)
                (escape-each \backspace))
            "\""))

(extend-class Nil
  (printTo [_ writer] (.write writer "nil")))

(extend-class Boolean
  (printTo [x writer] (.write writer (if x "true" "false"))))

(extend-class String
  (printTo [s writer] (.write writer (if *print-readably* (string-literal s) s))))

(extend-class Character
  (printTo [c writer]
    (.write writer (if *print-readably* (k/concat "\\" (or (character-name c) c)) (k/concat c)))))

(extend-class Keyword
  (printTo [x writer] (.write writer (k/concat ":" (k/keyword-text x)))))

(extend-class Symbol
  (printTo [x writer] (print-simple x writer)))

(extend-class Number
  (printTo [n writer] (.write writer (.toString n))))

(extend-class Long
  (printTo [n writer] (.write writer (k/integer-text n))))

(extend-class Double
  (printTo [n writer]
    (let [text (.toString n)]
      (.write writer (cond
                       (k/= text "Infinity") "##Inf"
                       (k/= text "-Infinity") "##-Inf"
                       (k/= text "NaN") "##NaN"
                       :else text)))))

(extend-class BigInt
  (printTo [n writer] (.write writer (k/concat (.toString n) "N"))))

(extend-class BigDecimal
  (printTo [n writer] (.write writer (k/concat (.toString n) "M"))))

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
