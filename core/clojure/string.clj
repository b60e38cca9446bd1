(ns clojure.string
  "Functions on strings."
  (:refer-clojure :exclude [replace reverse])
  (:require [jolt.text :as text]
            [jolt.unicode :as unicode]))

(defn- other-text [x]
  (if (nil? x) (throw-wrong-kind x "java.lang.CharSequence") (str x)))

(defn- ^:inline ^{:returns :string} any-text
  "The text of anything but nil."
  [x]
  (if (k/string? x) x (other-text x)))

(defn- text-parts
  "A raw array of the text of each item."
  [coll]
  (if (instance? PersistentVector coll)
    (clojure.core/to-texts! (to-raw-array coll))
    (let [parts (k/array)]
      (loop [items (seq coll)]
        (if items
          (let [x (first items)]
            (append! parts (text-part x))
            (recur (next items)))
          parts)))))

(defn ^:pure ^{:returns :string} join
  "The text of each item of coll, joined, with the text of separator between them."
  {:when-known (fn ([coll] (if (k/pipeline? coll) (clojure.core/text-of-pipeline coll) (k/as-written)))
                   ([separator coll]
                    (if (k/pipeline? coll) (join separator (clojure.core/items-for-text coll)) (k/as-written))))}
  ([coll] (joined-text coll))
  ([separator coll]
   (let [separator (str separator)]
     (k/join-text (text-parts coll) separator))))

(defn ^:numeric ^{:returns :string} reverse
  "The characters of s in the opposite order."
  [s]
  (text/reversed (text/text-of s)))

;; Programs often change case one character at a time, so the results for those are kept.
(def ^:private upper-letters (k/table))
(def ^:private lower-letters (k/table))

(defn- kept-if-letter [known s converted]
  (when (and (k/= (k/text-size converted) 1) (k/text? s))
    (k/table-put known s converted))
  converted)

(defn ^:numeric ^{:returns :string} upper-case
  "s in upper case."
  [s]
  (or (k/table-at upper-letters s) (kept-if-letter upper-letters s (unicode/upper-text (any-text s)))))

(defn ^:numeric ^{:returns :string} lower-case
  "s in lower case."
  [s]
  (or (k/table-at lower-letters s) (kept-if-letter lower-letters s (unicode/lower-text (any-text s)))))

(defn ^:numeric ^{:returns :string} capitalize
  "s with its first character in upper case and the others in lower case."
  [s]
  (let [s (any-text s)]
    (if-let [initial (k/offset-unit s 0)]
      (let [unit (k/unit-at s 0)
            others (k/unit-slice s (k/unit-after s 0) (k/text-size s))]
        (if (k/ascii? s)
          (k/concat (k/code-char (if (unicode/within? unit 97 122) (k/- unit 32) unit)) (k/ascii-lower others))
          (k/concat (unicode/upper-text (k/concat initial)) (unicode/lower-text others))))
      s)))

(defn ^:numeric ^{:returns :string} trim
  "s without the white space at its start and end."
  [s]
  (text/trim (text/text-of s)))

(defn ^:numeric ^{:returns :string} triml
  "s without the white space at its start."
  [s]
  (text/trim-start (text/text-of s) unicode/whitespace?))

(defn ^:numeric ^{:returns :string} trimr
  "s without the white space at its end."
  [s]
  (text/trim-end (text/text-of s) unicode/whitespace?))

(defn ^:numeric ^{:returns :string} trim-newline
  "s without the newlines and returns at its end."
  [s]
  (text/trim-end (text/text-of s) (fn [code] (or (k/= code 10) (k/= code 13)))))

(defn ^:numeric ^{:returns :boolean} blank?
  "True when s is nil or holds nothing but white space."
  [s]
  (if s (text/blank? (text/text-of s)) true))

(defn ^:numeric ^{:returns :boolean} starts-with?
  "True when s begins with substr."
  [s substr]
  (let [s (any-text s), part (as-string substr)]
    (text/starts-with? s part)))

(defn ^:numeric ^{:returns :boolean} ends-with?
  "True when substr is the end of s."
  [s substr]
  (let [s (any-text s), part (as-string substr)]
    (text/ends-with? s part)))

(defn ^:numeric ^{:returns :boolean} includes?
  "True when substr occurs in s."
  [s substr]
  (text/includes? (any-text s) (text/text-of substr)))

(defn- sought [value]
  (if (k/char? value) (str value) (as-string value)))

(defn ^:numeric index-of
  "The first index of a string or character in s, at or after from-index, or nil."
  {:overloads #{:boxed-result}, :width :int}
  ([s value]
   (if (and (k/text? value) (k/not (k/unpaired? value)))
     (k/index-of (any-text s) value 0)
     (index-of s value 0)))
  ([s value from-index] (text/index-of (any-text s) (sought value) (as-index from-index))))

(defn ^:numeric last-index-of
  "The last index of a string or character in s, at or before from-index, or nil."
  {:overloads #{:boxed-result}, :width :int}
  ([s value] (last-index-of s value 0x7FFFFFFF))
  ([s value from-index] (text/last-index-of (any-text s) (sought value) (as-index from-index))))

(defn- replacements-in
  "A raw table of the entries of a small map whose keys are characters of s, or nil if there are none."
  [s cmap]
  (.kvreduce cmap
             (fn [found c x]
               (if (and (k/char? c) (text/includes? s (str c))) (k/table-put (or found (k/table)) c x) found))
             nil))

(defn- escape-by [s replacement-of]
  (k/buffer-text
   (reduce-string (fn [buffer c] (if-let [x (replacement-of c)] (push-text buffer x) (k/buffer-push buffer c)))
                  (k/buffer) s 0)))

(defn- escape-found
  "escape-by for a raw table. It copies the stretches between replacements whole."
  [s found]
  (let [buffer (k/buffer)]
    (loop [offset 0, kept 0]
      (if-let [c (k/ascii-char s offset)]
        (if-let [x (k/table-get found c)]
          (do (push-text (k/buffer-push-slice buffer s kept offset) x)
              (recur (k/+ offset 1) (k/+ offset 1)))
          (recur (k/+ offset 1) kept))
        (do (k/buffer-push-slice buffer s kept offset)
            (when (k/< offset (k/text-size s))
              (k/buffer-push buffer (escape-by (text-from s offset) (fn [c] (k/table-get found c)))))
            (k/buffer-text buffer))))))

(defn ^{:returns :string} escape
  "s with each character for which cmap gives a value replaced by the text of that value."
  [s cmap]
  (let [s (text/text-of s)]
    (if (instance? PersistentArrayMap cmap)
      (if-let [found (replacements-in s cmap)] (escape-found s found) s)
      (escape-by s cmap))))

;; A regular expression is reached only through its methods, so that a program with none links no matcher.
(defn ^{:pure :collection} split
  "A vector of the pieces of s around the matches of re. A positive limit is the most pieces to make.
  Empty pieces at the end are dropped unless there is a limit other than 0."
  {:types [([& _] (vector string))]}
  ([s re] (split s re 0))
  ([s re limit]
   (if (instance? Pattern re)
     (array->vector (.splitText re (text/text-of s) (if (k/= limit 0) 0 (as-index limit))))
     (throw-wrong-kind re "java.util.regex.Pattern"))))

(defn ^{:pure :collection} split-lines
  "A vector of the lines of s, which end in a newline or in a return and a newline."
  {:types [([& _] (vector string))]}
  [s]
  (let [lines (k/split-text "\n" (text/replace-all (text/text-of s) "\r\n" "\n"))]
    (array->vector (if (k/= 1 (k/alength lines)) lines (text/drop-empty-tail lines)))))

(defn- replace-with [replace-text all? s match replacement]
  (let [s (any-text s)]
    (cond
      (k/char? match) (replace-text s (k/concat match) (k/concat (if all? (as-char replacement) (str replacement))))
      (instance? Pattern match) (.replaceText match s replacement all?)
      (instance? CharSequence match)
      (replace-text s (text/text-of match) (if all? (text/text-of replacement) (any-text replacement)))
      :else (throw (IllegalArgumentException. (str "Invalid match arg: " match))))))

(defn ^:pure ^{:returns :string} replace
  "s with every occurrence of match replaced: a character by a character, a string by a string, or a regular
  expression by a string or by a function of the match. In that last string, $1 or ${name} stands for a group."
  [s match ^:called replacement]
  (if (and (k/string? s) (k/string? match) (k/string? replacement))
    (text/replace-all s match replacement)
    (replace-with text/replace-all true s match replacement)))

(defn ^:pure ^{:returns :string} replace-first
  "Like replace, but for the first occurrence only."
  [s match ^:called replacement]
  (replace-with text/replace-first false s match replacement))

(defn ^{:returns :string} re-quote-replacement
  "Escapes a string so that replace inserts it as it is for a regular expression."
  [replacement]
  (Matcher/quoteReplacement (any-text replacement)))
