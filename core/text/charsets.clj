;; Text as bytes.
(ns clojure.core
  (:require [jolt.text :as text]
            [jolt.unicode :as unicode]))

(defn- push-utf-8-sequence
  "Appends the character whose bytes start at index, or U+FFFD if they are malformed. Returns the index after them."
  [buffer octets index]
  (let [lead (k/octet-at octets index)
        following (cond (k/< lead 0xC2) 0 (k/< lead 0xE0) 1 (k/< lead 0xF0) 2 (k/< lead 0xF5) 3 :else 0)
        end (k/+ (k/+ index following) 1)]
    (loop [at (k/+ index 1)
           code (if (k/< lead 128) lead (k/bit-and lead (k/shift-right 0x3F following)))
           lowest (case lead 0xE0 0xA0 0xF0 0x90 0x80)
           highest (if (k/= lead 0xF4) 0x8F 0xBF)]
      (let [octet (or (when (k/< at end) (k/octet-at octets at)) 0)]
        (if (unicode/within? octet lowest highest)
          (recur (k/+ at 1) (k/+ (k/* code 64) (k/bit-and octet 0x3F)) 0x80 0xBF)
          (let [valid? (and (k/= at end) (or (k/< lead 128) (k/> following 0))
                            (not (unicode/within? code 0xD800 0xDFFF)))]
            (k/buffer-push buffer (k/code-char (if valid? code 0xFFFD)))
            at))))))

(defn- ^:rare decode-malformed-utf-8 [octets]
  (let [buffer (k/buffer)]
    (loop [index 0]
      (if (k/< index (k/octet-count octets))
        (recur (push-utf-8-sequence buffer octets index))
        (k/buffer-text buffer)))))

(defn- decode-utf-8 [octets]
  (or (k/utf-8->text octets) (decode-malformed-utf-8 octets)))

(defn- whole-utf-8-count [octets]
  (let [size (k/octet-count octets)]
    (loop [back 1]
      (let [octet (or (when (k/< back 4) (k/octet-at octets (k/- size back))) 0)]
        (cond
          (k/< octet 0x80) size
          (k/< octet 0xC0) (recur (k/+ back 1))
          (k/< back (cond (k/< octet 0xE0) 2 (k/< octet 0xF0) 3 :else 4)) (k/- size back)
          :else size)))))

(defn- octet-seq [octets]
  (map (fn [index] (k/octet-at octets index)) (range (k/octet-count octets))))

;; encode gives the octets of a string, and decode the reverse. A stream comes in pieces, so whole-count tells how
;; many of some octets are left without a last character that is unfinished.
(defclass java.nio.charset.Charset [name encode decode whole-count] [Comparable]
  (name [_] name)
  (displayName [_] name)
  (toString [_] name)
  (compareTo [_ other] (.compareTo name (.name other))))

(defn- encoder
  "A function from a string to octets, given one from a code point to unsigned bytes."
  [code-bytes]
  (fn [s] (pack-octets (to-raw-array (mapcat code-bytes (array-seq (text/code-points s) 0))))))

(defn- single-byte-charset [name limit]
  (Charset. name
            (encoder (fn [code] [(if (< code limit) code 63)]))
            (fn [octets] (chars-text (map (fn [octet] (if (< octet limit) octet 0xFFFD)) (octet-seq octets))))
            (fn [octets] (k/octet-count octets))))

(defn- utf-16-charset [name order]
  (Charset. name
            (encoder (fn [code]
                       (mapcat (fn [unit] (order [(quot unit 256) (rem unit 256)]))
                               (cond
                                 (>= code 0x10000) [(high-surrogate code) (low-surrogate code)]
                                 (unicode/within? code 0xD800 0xDFFF) [0xFFFD]
                                 :else [code]))))
            (fn [octets]
              (chars-text (map (fn [pair] (let [[high low] (order pair)] (if low (+ (* high 256) low) 0xFFFD)))
                               (partition-all 2 (octet-seq octets)))))
            (fn [octets]
              (let [size (k/* 2 (k/div (k/octet-count octets) 2))
                    high (k/octet-at octets (k/- size (first (order [2 1]))))]
                (if (and high (unicode/within? high 0xD8 0xDB)) (k/- size 2) size)))))

(defclass java.nio.charset.StandardCharsets [] [])
(defclass java.nio.charset.UnsupportedCharsetException [] [IllegalArgumentException])

(def StandardCharsets/UTF_8 (Charset. "UTF-8" (fn [s] (k/text->utf-8 s)) decode-utf-8 whole-utf-8-count))
(def StandardCharsets/US_ASCII (single-byte-charset "US-ASCII" 128))
(def StandardCharsets/ISO_8859_1 (single-byte-charset "ISO-8859-1" 256))
(def StandardCharsets/UTF_16BE (utf-16-charset "UTF-16BE" identity))
(def StandardCharsets/UTF_16LE (utf-16-charset "UTF-16LE" reverse))

(defn- charset-named [name]
  (case (k/ascii-upper (as-string name))
    ("UTF-8" "UTF8") StandardCharsets/UTF_8
    ("US-ASCII" "ASCII") StandardCharsets/US_ASCII
    ("ISO-8859-1" "ISO8859_1" "ISO_8859_1" "LATIN1") StandardCharsets/ISO_8859_1
    "UTF-16BE" StandardCharsets/UTF_16BE
    "UTF-16LE" StandardCharsets/UTF_16LE
    nil))

(defn Charset/forName [name]
  (or (charset-named name) (throw (UnsupportedCharsetException. name))))

(defn Charset/defaultCharset [] StandardCharsets/UTF_8)

(defn- as-charset [x]
  (if (instance? Charset x)
    x
    (or (charset-named x) (throw (UnsupportedEncodingException. x)))))

(defn- text->octets
  "The octets of a string in a charset, or in the charset of that name."
  [s charset]
  ((.-encode ^Charset (as-charset charset)) s))

(defn- octets->text [octets charset]
  ((.-decode ^Charset (as-charset charset)) octets))

(defn- text-octets
  "Like text->octets, as a sequence of unsigned bytes."
  [s charset]
  (octet-seq (text->octets s charset)))

(defn- encode-text [s charset]
  (octets->bytes (text->octets s charset)))

(defn- decode-bytes [bytes charset]
  (octets->text (bytes->octets bytes) charset))
