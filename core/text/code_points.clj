;; Code points, and the pairs of surrogates that stand for those above U+FFFF.
(ns clojure.core
  (:require [jolt.text :as text]
            [jolt.unicode :as unicode]))

(defn- high-surrogate [code]
  (k/+ 0xD7C0 (k/shift-right code 10)))

(defn- low-surrogate [code]
  (k/+ 0xDC00 (k/bit-and code 0x3FF)))

(defn- code-within? [c lowest highest]
  (let [code (code-of c)]
    (unicode/within? code lowest highest)))

(defn ^:numeric Character/isValidCodePoint [code] (code-within? code 0 0x10FFFF))
(defn ^:numeric Character/isBmpCodePoint [code] (code-within? code 0 0xFFFF))
(defn ^:numeric Character/isSupplementaryCodePoint [code] (code-within? code 0x10000 0x10FFFF))
(defn ^:numeric Character/isSurrogate [c] (code-within? c 0xD800 0xDFFF))
(defn ^:numeric Character/isHighSurrogate [c] (code-within? c 0xD800 0xDBFF))
(defn ^:numeric Character/isLowSurrogate [c] (code-within? c 0xDC00 0xDFFF))
(defn ^:numeric Character/isSurrogatePair [high low] (and (Character/isHighSurrogate high) (Character/isLowSurrogate low)))
(defn ^:numeric Character/highSurrogate [code] (k/code-char (k/bit-and (high-surrogate (code-of code)) 0xFFFF)))
(defn ^:numeric Character/lowSurrogate [code] (k/code-char (low-surrogate (code-of code))))
(defn ^:numeric Character/charCount [code] (if (k/< (code-of code) 0x10000) 1 2))

(defn ^:numeric Character/toCodePoint [high low]
  (k/+ (k/* 1024 (k/- (code-of high) 0xD7C0)) (k/- (code-of low) 0xDC00)))

(defn Character/toChars
  ([code] (char-array (text/code-point-text code)))
  ([code target at]
   (let [s (text/code-point-text code)]
     (.getChars s 0 (k/text-length s) target at)
     (k/text-length s))))

;; In these, chars is a CharSequence or an array of characters.
(defn- pair-code
  "The code point of the pair that starts at an index and lies from start up to limit, or nil."
  [chars index start limit]
  (when (and (>= index start) (< (inc index) limit))
    (let [high (nth chars index), low (nth chars (inc index))]
      (when (Character/isSurrogatePair high low) (Character/toCodePoint high low)))))

(defn- code-within-limits [chars index start limit]
  (if (and (<= 0 start index) (< index limit) (<= limit (count chars)))
    (k/char-code (nth chars index))
    (index-out-of-text index limit)))

(defn Character/codePointAt
  ([chars index] (Character/codePointAt chars index (count chars)))
  ([chars index limit]
   (let [code (code-within-limits chars index 0 limit)]
     (or (when (k/>= code 0xD800) (pair-code chars index 0 limit)) code))))

(defn Character/codePointBefore
  ([chars index] (Character/codePointBefore chars index 0))
  ([chars index start]
   (let [code (code-within-limits chars (dec index) start (count chars))]
     (or (pair-code chars (- index 2) start index) code))))

(defn Character/codePointCount [chars start end-or-count]
  (let [s (if (char-array? chars) (chars-text chars start end-or-count) (subs (text/text-of chars) start end-or-count))]
    (k/alength (text/code-points s))))

(defn Character/offsetByCodePoints [chars index distance]
  (let [length (count chars)]
    (loop [index (as-index index), distance (as-index distance)]
      (cond
        (not (k/index? index (k/+ length 1))) (index-out-of-text index length)
        (k/> distance 0) (recur (k/+ index (if (pair-code chars index 0 length) 2 1)) (k/- distance 1))
        (k/< distance 0) (recur (k/- index (if (pair-code chars (k/- index 2) 0 length) 2 1)) (k/+ distance 1))
        :else index))))

(extend-class CharSequence
  (codePointAt [this index] (Character/codePointAt this index))
  (codePointBefore [this index] (Character/codePointBefore this index))
  (codePointCount [this start end] (Character/codePointCount this start end))
  (offsetByCodePoints [this index distance] (Character/offsetByCodePoints this index distance)))
