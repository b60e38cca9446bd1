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
  (charAt [this index] (or (k/char-at this index) (string-char this index)))
  (substring [this start] (subs this start))
  (substring [this start end] (or (when end (k/substring this start end)) (checked-substring this start end)))
  (subSequence [this start end] (subs this start end))
  (toCharArray [this] (raw->array Character/TYPE (chars-of this)))
  (getBytes [this] (encode-text this "UTF-8"))
  (getBytes [this charset] (encode-text this charset))

  (contains [this part] (text/includes? this (text/text-of part)))
  (startsWith [this part] (let [part (as-string part)] (text/starts-with? this part)))
  (startsWith [this part start] (text/units-at? this (as-string part) (as-index start)))
  (endsWith [this part] (let [part (as-string part)] (text/ends-with? this part)))
  (indexOf [this x]
    (if (and (k/string? x) (k/not (k/unpaired? x)))
      (or (k/index-of this x 0) -1)
      (found-index text/index-of this x 0)))
  (indexOf [this x from] (found-index text/index-of this x (as-index from)))
  (indexOf [this x from end]
    (check-text-range (as-index from) (as-index end) (k/text-length this))
    (let [index (.indexOf (subs this from end) x)]
      (if (k/< index 0) -1 (k/+ index (as-index from)))))
  (lastIndexOf [this x] (found-index text/last-index-of this x (k/text-size this)))
  (lastIndexOf [this x from] (found-index text/last-index-of this x (as-index from)))

  (transform [this f] (f this))
  (concat [this other] (k/concat this (as-string other)))
  (repeat [this times] (text/repeated this (as-index times)))
  (replace [this part replacement]
    (if (k/char? part)
      (text/replace-all this (k/concat part) (k/concat (as-char replacement)))
      (text/replace-all this (text/text-of part) (text/text-of replacement))))
  (toUpperCase [this] (unicode/upper-text this))
  (toUpperCase [this locale] (.upperText (expect-instance Locale locale) this))
  (toLowerCase [this] (unicode/lower-text this))
  (toLowerCase [this locale] (.lowerText (expect-instance Locale locale) this))
  (trim [this] (k/trim-among this " \n\t\r\0\1\2\3\4\5\6\7\b\13\f\16\17\20\21\22\23\24\25\26\27\30\31\32\33\34\35\36\37"))
  (strip [this] (text/trim this))
  (stripLeading [this] (text/trim-start this unicode/whitespace?))
  (stripTrailing [this] (text/trim-end this unicode/whitespace?)))

(extend-class CharSequence
  (getChars [this start end target at]
    (let [s (.toString (.subSequence this start end))
          items (char-items target)
          at (as-index at)]
      (check-text-range at (k/+ at (k/text-length s)) (k/alength items))
      (put-chars items at s)
      nil)))

(defn CharSequence/compare [a b]
  (text/compare-strings (text/text-of a) (text/text-of b)))

(defn- put-chars [items at s]
  (let [shift (k/- 0 at)]
    (loop [index at]
      (if-let [c (k/ascii-char s (k/+ index shift))]
        (do (k/aset items index c) (recur (k/+ index 1)))
        (reduce-string (fn [index c] (k/aset items index c) (k/+ index 1)) index s (k/+ index shift))))))

(defn- char-items [array]
  (if (char-array? array) (.-items ^JavaArray array) (throw-wrong-kind array "[C")))

(defn- char-array? [x]
  (and (instance? JavaArray x) (k/= (.-component ^JavaArray x) Character/TYPE)))

(defn- chars-text
  "The text of a collection of characters or of code points, or of count items of such an array from start."
  ([chars]
   (if (char-array? chars)
     (k/join-text (char-items chars) "")
     (text/join-with "" (fn [x] (if (k/char? x) x (text/code-point-text x))) chars)))
  ([chars start count]
   (let [start (as-index start)
         end (k/+ start (as-index count))]
     (check-text-range start end (alength chars))
     (if (char-array? chars)
       (k/join-text (k/aslice (char-items chars) start end) "")
       (loop [items (k/array), index start]
         (if (k/< index end) (recur (k/apush items (aget chars index)) (k/+ index 1)) (chars-text (array-seq items 0))))))))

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
