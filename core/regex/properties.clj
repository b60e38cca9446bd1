;; The named sets of characters: \w and its kin, and \p{…}.
(ns jolt.regex
  (:require [jolt.code-set :as code-set]
            [jolt.text :as text]
            [jolt.unicode :as unicode]))

(defn- union-of [& sets]
  (reduce code-set/union sets))

(def ^:private category-names "CnLuLlLtLmLoMnMeMcNdNlNoZsZlZpCcCf--CoCsPdPsPePcPoSmScSkSoPiPf")

(defn- category-mask
  "The categories whose names start with prefix."
  [prefix]
  (loop [category 0
         mask 0]
    (if (k/< category 31)
      (recur (k/+ category 1)
             (if (text/part-at? category-names prefix (k/* 2 category)) (k/bit-or mask (k/shift-left 1 category)) mask))
      mask)))

(defn- categories [& prefixes]
  (unicode/category-set (reduce (fn [mask prefix] (k/bit-or mask (category-mask prefix))) 0 prefixes)))

(defn- category-property [name any-case?]
  (cond
    (or (k/= name "LC") (and any-case? (or (k/= name "Lu") (k/= name "Ll") (k/= name "Lt"))))
    (categories "Lu" "Ll" "Lt")
    (k/= name "LD") (categories "L" "Nd")
    (k/= name "L1") (code-set/between 0 255)
    (k/= name "all") code-set/all
    (and (ascii-letter? (k/char-at name 0)) (k/<= (k/text-size name) 2) (k/> (category-mask name) 0))
    (categories name)))

(defn- posix-property [name any-case?]
  (when-let [ranges (case name
                      "Lower" (if any-case? "AZaz" "az")
                      "Upper" (if any-case? "AZaz" "AZ")
                      "ASCII" "\u0000\u007f"
                      "Alpha" "AZaz"
                      "Digit" "09"
                      "Alnum" "09AZaz"
                      "Punct" "!/:@[`{~"
                      "Graph" "!~"
                      "Print" " ~"
                      "Blank" "\t\t  "
                      "Cntrl" "\u0000\u001f\u007f\u007f"
                      "XDigit" "09AFaf"
                      "Space" "\t\r  "
                      nil)]
    (code-set/of-ranges ranges)))

(defn- unicode-property
  "The set for a binary property or a POSIX class in its Unicode meaning. name is in lower case."
  [name any-case?]
  (let [named (fn [other] (unicode-property other false))]
    (case (if (and any-case? (text/includes? " lowercase lower uppercase upper titlecase " (k/concat " " name " ")))
            "any case" name)
      "any case" (union-of (named "lower") (named "upper") (named "titlecase"))
      ("lowercase" "lower") (union-of (categories "Ll") unicode/other-lowercase)
      ("uppercase" "upper") (union-of (categories "Lu") unicode/other-uppercase)
      "titlecase" (categories "Lt")
      ("alphabetic" "alpha") (union-of (categories "L") unicode/other-alphabetic)
      "letter" (categories "L")
      "ideographic" unicode/ideographic
      "digit" (categories "Nd")
      "alnum" (union-of (named "alpha") (named "digit"))
      ("punctuation" "punct") (categories "P")
      ("control" "cntrl") (categories "Cc")
      ("white_space" "whitespace" "space") (union-of (categories "Z") (code-set/of-ranges "\t\r\u0085\u0085"))
      ("hex_digit" "hexdigit" "xdigit") (union-of (named "digit") (code-set/of-ranges "AFafＡＦａｆ"))
      ("join_control" "joincontrol") (code-set/between 0x200C 0x200D)
      "assigned" (code-set/complement (categories "Cn"))
      "blank" (union-of (categories "Zs") (code-set/between 9 9))
      "graph" (code-set/complement (categories "Z" "Cc" "Cs" "Cn"))
      "print" (union-of (named "graph") (categories "Zs"))
      "word" (union-of (named "alpha") (categories "M" "Nd" "Pc") (named "join_control"))
      nil)))

(defn- java-property [name any-case?]
  (case name
    "javaLowerCase" (unicode-property "lower" any-case?)
    "javaUpperCase" (unicode-property "upper" any-case?)
    "javaTitleCase" (unicode-property "titlecase" any-case?)
    "javaAlphabetic" (unicode-property "alpha" false)
    "javaIdeographic" unicode/ideographic
    "javaDigit" (categories "Nd")
    "javaLetter" (categories "L")
    "javaLetterOrDigit" (categories "L" "Nd")
    "javaDefined" (unicode-property "assigned" false)
    "javaSpaceChar" (categories "Z")
    "javaISOControl" (categories "Cc")
    "javaWhitespace"
    (code-set/of-ranges "\t\r\u001c \u1680\u1680\u2000\u2006\u2008\u200a\u2028\u2029\u205f\u205f\u3000\u3000")
    "javaJavaIdentifierStart" (categories "L" "Nl" "Sc" "Pc")
    "javaJavaIdentifierPart" (union-of (categories "L" "Nl" "Sc" "Pc" "Nd" "Mc" "Mn" "Cf")
                                       (code-set/of-ranges "\u0000\u0008\u000e\u001b\u007f\u009f"))
    nil))

(defn- script-property [name]
  (unicode/named-set (k/ascii-lower name)))

(defn- block-property [name]
  (when-let [ranges (case (reduce (fn [s c] (text/replace-all s (k/concat c) "")) (k/ascii-lower name) " _-")
                      "basiclatin" "\u0000\u007f"
                      "latin1supplement" "\u0080\u00ff"
                      "latinextendeda" "\u0100\u017f"
                      "latinextendedb" "\u0180\u024f"
                      "combiningdiacriticalmarks" "\u0300\u036f"
                      ("greek" "greekandcoptic") "\u0370\u03ff"
                      "cyrillic" "\u0400\u04ff"
                      "hebrew" "\u0590\u05ff"
                      "arabic" "\u0600\u06ff"
                      "devanagari" "\u0900\u097f"
                      "thai" "\u0e00\u0e7f"
                      "generalpunctuation" "\u2000\u206f"
                      "hiragana" "\u3040\u309f"
                      "katakana" "\u30a0\u30ff"
                      "cjkunifiedideographs" "\u4e00\u9fff"
                      "hangulsyllables" "\uac00\ud7af"
                      nil)]
    (code-set/of-ranges ranges)))

(defn- property-codes
  "The set that \\p{name} stands for, or nil."
  [name any-case? unicode?]
  (let [after (fn [offset] (k/offset-slice name offset (k/text-size name)))
        plain (fn [name]
                (or (posix-property name any-case?) (category-property name any-case?) (java-property name any-case?)))]
    (if-let [equals (k/offset-of name "=" 0)]
      (let [value (after (k/+ equals 1))]
        (case (k/ascii-lower (k/offset-slice name 0 equals))
          ("sc" "script") (script-property value)
          ("blk" "block") (block-property value)
          ("gc" "general_category") (plain value)
          nil))
      (cond
        (k/prefix? "In" name) (block-property (after 2))
        (k/prefix? "Is" name) (or (unicode-property (k/ascii-lower (after 2)) any-case?)
                                  (plain (after 2)) (script-property (after 2)))
        :else (or (and unicode? (posix-property name false) (unicode-property (k/ascii-lower name) any-case?))
                  (plain name))))))

(def ^:private word-codes (code-set/of-ranges "09AZ__az"))

(def ^:private unicode-word-codes (unicode-property "word" false))

(defn- shorthand-codes
  "The set that a backslash and the letter c stand for, or nil."
  [c unicode?]
  (case c
    \d (if unicode? (categories "Nd") (code-set/of-ranges "09"))
    \s (if unicode? (unicode-property "space" false) (code-set/of-ranges "\t\r  "))
    \w (if unicode? unicode-word-codes word-codes)
    \h (code-set/of-ranges "\t\t  \u00a0\u00a0\u1680\u1680\u180e\u180e\u2000\u200a\u202f\u202f\u205f\u205f\u3000\u3000")
    \v (code-set/of-ranges "\n\r\u0085\u0085\u2028\u2029")
    (\D \S \W \H \V) (code-set/complement (shorthand-codes (k/code-char (k/+ (k/char-code c) 32)) unicode?))
    nil))
