;; java.lang.String. Its methods that take a regular expression are in core/regex.
(ns clojure.core
  (:require [jolt.text :as text]
            [jolt.unicode :as unicode]))

(defn- region-matches? [s ignore-case? start other other-start length]
  (let [region (fn [s start]
                 (when (and (>= start 0) (<= (+ start length) (k/text-length s)))
                   (if (pos? length) (subs s start (+ start length)) "")))
        a (region s start)
        b (region (as-string other) other-start)]
    (if (and a b)
      (if ignore-case? (k/= 0 (text/compare-ignoring-case a b)) (k/= a b))
      false)))

(defn- found-index [search s x from]
  (or (when-let [part (text/sought-text x)] (k/call search s part from)) -1))

(extend-class String
  (toString [this] this)
  (intern [this] this)
  (hashCode [this] (k/string-hash this))
  (equals [this other] (k/= this other))
  (contentEquals [this other] (k/= this (text/text-of other)))
  (equalsIgnoreCase [this other] (and (k/string? other) (k/= 0 (text/compare-ignoring-case this other))))
  (compareTo [this other] (text/compare-strings this (as-string other)))
  (orderAgainst [this other] (text/compare-strings this (if (k/string? other) other (as-string other))))
  (compareToIgnoreCase [this other] (text/compare-ignoring-case this (as-string other)))
  (regionMatches [this start other other-start length] (region-matches? this false start other other-start length))
  (regionMatches [this ignore-case? start other other-start length]
    (region-matches? this ignore-case? start other other-start length))

  (length [this] (k/text-length this))
  (isEmpty [this] (k/= this ""))
  (isBlank [this] (text/blank? this))
  (charAt [this index] (string-char this index))
  (substring [this start] (subs this start))
  (substring [this start end] (subs this start end))
  (subSequence [this start end] (subs this start end))
  (toCharArray [this] (char-array this))
  (getBytes [this] (encode-text this "UTF-8"))
  (getBytes [this charset] (encode-text this charset))
  (getChars [this start end target at]
    (reduce (fn [at c] (aset target at c) (inc at)) at (subs this start end))
    nil)

  (contains [this part] (text/includes? this (text/text-of part)))
  (startsWith [this part] (let [part (as-string part)] (text/starts-with? this part)))
  (startsWith [this part start] (text/units-at? this (as-string part) (as-index start)))
  (endsWith [this part] (let [part (as-string part)] (text/ends-with? this part)))
  (indexOf [this x] (found-index text/index-of this x 0))
  (indexOf [this x from] (found-index text/index-of this x (as-index from)))
  (lastIndexOf [this x] (found-index text/last-index-of this x (k/text-size this)))
  (lastIndexOf [this x from] (found-index text/last-index-of this x (as-index from)))

  (concat [this other] (k/concat this (as-string other)))
  (repeat [this times] (text/repeated this (as-index times)))
  (replace [this part replacement]
    (if (k/char? part)
      (text/replace-all this (k/concat part) (k/concat (as-char replacement)))
      (text/replace-all this (text/text-of part) (text/text-of replacement))))
  (toUpperCase [this] (unicode/upper-text this))
  (toUpperCase [this _locale] (unicode/upper-text this))
  (toLowerCase [this] (unicode/lower-text this))
  (toLowerCase [this _locale] (unicode/lower-text this))
  (trim [this] (text/trim this (fn [code] (k/<= code 32))))
  (strip [this] (text/trim this unicode/whitespace?))
  (stripLeading [this] (text/trim-start this unicode/whitespace?))
  (stripTrailing [this] (text/trim-end this unicode/whitespace?)))

(defn- char-array? [x]
  (and (instance? JavaArray x) (k/= (.-component ^JavaArray x) Character/TYPE)))

(defn- chars-text
  "The text of an array of characters or of code points, or of count items of it from start."
  ([chars]
   (text/join-with "" (fn [x] (if (k/char? x) x (text/code-point-text x))) chars))
  ([chars start count]
   (check-text-range (as-index start) (as-index (+ start count)) (alength chars))
   (chars-text (map (fn [index] (aget chars index)) (range start (+ start count))))))

(defn String/valueOf
  ([x]
   (cond
     (nil? x) "null"
     (char-array? x) (chars-text x)
     :else (str x)))
  ([chars start count] (chars-text chars start count)))

(defn String/copyValueOf
  ([chars] (chars-text chars))
  ([chars start count] (chars-text chars start count)))

(defn String/new
  ([] "")
  ([source]
   (cond
     (char-array? source) (chars-text source)
     (bytes? source) (decode-bytes source "UTF-8")
     :else (text/text-of source)))
  ([bytes charset] (decode-bytes bytes charset))
  ([source start count]
   (if (bytes? source)
     (String. source start count "UTF-8")
     (chars-text source start count)))
  ([bytes start count charset]
   (check-text-range (as-index start) (as-index (+ start count)) (alength bytes))
   (octets->text (k/octet-slice (bytes->octets bytes) (int start) (int (+ start count))) charset)))

(defn String/join [separator parts]
  (text/join-with (text/text-of separator) (fn [part] (if (nil? part) "null" (text/text-of part))) parts))

(def String/CASE_INSENSITIVE_ORDER
  (fn [a b] (.compareToIgnoreCase (as-string a) b)))
