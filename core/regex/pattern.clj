;; java.util.regex.Pattern and the functions that use one.
(ns clojure.core
  (:require [jolt.regex :as regex]
            [jolt.text :as text]))

(def Pattern/UNIX_LINES 1)
(def Pattern/CASE_INSENSITIVE 2)
(def Pattern/COMMENTS 4)
(def Pattern/MULTILINE 8)
(def Pattern/LITERAL 16)
(def Pattern/DOTALL 32)
(def Pattern/UNICODE_CASE 64)
(def Pattern/CANON_EQ 128)
(def Pattern/UNICODE_CHARACTER_CLASS 256)

(defclass java.util.regex.Pattern [source program] [Serializable]
  (toString [_] source)
  (pattern [_] source)
  (flags [_] (.-flags ^Program program))
  (namedGroups [_] (or (.-names ^Program program) {}))
  (matcher [this input] (new-matcher this (text/text-of input)))
  (split [this input] (.split this input 0))
  (split [this input limit]
    (into-array String (array-seq (.splitText this (text/text-of input) (as-index limit)) 0)))
  (splitWithDelimiters [this input limit]
    (into-array String (split-with-delimiters (.matcher this input) (text/text-of input) limit)))

  (splitText [_ s limit] (regex/split-text program s limit))
  (replaceText [_ s replacement all?]
    (if (instance? CharSequence replacement)
      (regex/replace-by-template program s (text/text-of replacement) all?)
      (regex/replace-matches program s
                             (fn [batch at] (as-string (replacement (regex/match-value program s batch at)))) all?))))

(defn- split-with-delimiters [matcher s limit]
  (loop [parts [], kept 0]
    (cond
      (and (or (<= limit 0) (< (count parts) (* 2 (dec limit)))) (.find matcher))
      (recur (if (zero? (.end matcher)) parts (conj parts (subs s kept (.start matcher)) (.group matcher))) (.end matcher))

      (or (empty? parts) (not (zero? limit))) (conj parts (subs s kept))
      :else (reverse (drop-while empty? (rseq (conj parts (subs s kept))))))))

(defn Pattern/compile
  ([source] (Pattern/compile source 0))
  ([source flags]
   (let [flags (as-index flags)]
     (when-not (k/= flags (k/bit-and flags 2r111111111))
       (throw (IllegalArgumentException. (str "Unknown flag in " flags))))
     (Pattern. source (regex/program-for (as-string source)
                                         (if (k/< flags Pattern/UNICODE_CHARACTER_CLASS)
                                           flags
                                           (k/bit-or flags Pattern/UNICODE_CASE)))))))

(defn Pattern/matches [source input]
  (some? (re-matches (Pattern/compile source) input)))

(defn Pattern/quote [s]
  (k/concat "\\Q" (text/replace-all (as-string s) "\\E" "\\E\\\\E\\Q") "\\E"))

(extend-class String
  (matches [this source] (Pattern/matches source this))
  (split [this source] (.split (Pattern/compile source) this 0))
  (split [this source limit] (.split (Pattern/compile source) this limit))
  (splitWithDelimiters [this source limit] (.splitWithDelimiters (Pattern/compile source) this limit))
  (replaceAll [this source template] (.replaceText (Pattern/compile source) this (as-string template) true))
  (replaceFirst [this source template] (.replaceText (Pattern/compile source) this (as-string template) false)))

(defn- ^:inline program-of [re]
  (if (instance? Pattern re) (.-program ^Pattern re) (throw-wrong-kind re "java.util.regex.Pattern")))

(defn ^{:pure :object} re-pattern
  "The regular expression whose source is the string s. A regular expression is returned as it is."
  [s]
  (if (instance? Pattern s) s (Pattern/compile s)))

(defn re-matcher
  "A matcher that steps through the matches of re in s, for re-find and re-groups."
  [re s]
  (program-of re)
  (.matcher re s))

(defn re-groups
  "The matcher's latest match: its text, or a vector of that and each group's if the pattern has groups."
  [m]
  (if (instance? Matcher m) (.matchValue m) (throw-wrong-kind m "java.util.regex.Matcher")))

(defn ^:pure re-find
  "The first match of re in s, or a matcher's next match, in the form that re-groups gives. nil if there is none."
  (^:effects [m] (when (.find m) (re-groups m)))
  ([re s] (regex/first-match (program-of re) (text/text-of s) :first)))

(defn ^:pure re-matches
  "The match of re against the whole of s, in the form that re-groups gives, or nil."
  [re s]
  (regex/first-match (program-of re) (text/text-of s) :whole))

(defn ^:pure re-seq
  "A lazy sequence of the matches of re in s, each in the form that re-groups gives. nil if there is none."
  [re s]
  (regex/match-seq (program-of re) (text/text-of s)))
