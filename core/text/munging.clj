;; Names as the JVM spells them.
(ns clojure.core)

(defn namespace-munge
  "A namespace's name with each hyphen replaced by an underscore."
  [ns]
  (.replace (str ns) "-" "_"))

(defn- munged-spelling [c]
  (case c
    \- "_", \: "_COLON_", \+ "_PLUS_", \> "_GT_", \< "_LT_", \= "_EQ_", \~ "_TILDE_", \! "_BANG_", \@ "_CIRCA_",
    \# "_SHARP_", \' "_SINGLEQUOTE_", \" "_DOUBLEQUOTE_", \% "_PERCENT_", \^ "_CARET_", \& "_AMPERSAND_",
    \* "_STAR_", \| "_BAR_", \{ "_LBRACE_", \} "_RBRACE_", \[ "_LBRACK_", \] "_RBRACK_", \/ "_SLASH_",
    \\ "_BSLASH_", \? "_QMARK_"
    nil))

(defn- munged-text [text]
  (loop [buffer (k/buffer) offset 0]
    (if-let [c (k/offset-char text offset)]
      (recur (k/buffer-push buffer (or (munged-spelling c) c)) (k/+ offset (k/text-size c)))
      (k/buffer-text buffer))))

(defn munge
  "A string or symbol with its punctuation spelled out, as in the name of a JVM class."
  [s]
  (let [text (munged-text (str s))]
    (if (symbol? s) (symbol text) text)))
