;; Text as bytes.
(ns clojure.core
  (:require [jolt.unicode :as unicode]))

(defn- utf-8-bytes [code]
  (let [following (cond (< code 0x80) 0 (< code 0x800) 1 (< code 0x10000) 2 :else 3)
        bits (fn [position] (k/shift-right code (k/* 6 position)))]
    (cond
      (zero? following) [code]
      (unicode/within? code 0xD800 0xDFFF) [63]
      :else (cons (k/bit-or (k/bit-and (k/shift-right 0xF80 following) 0xF0) (bits following))
                  (map (fn [position] (k/bit-or 0x80 (k/bit-and (bits position) 0x3F)))
                       (range (dec following) -1 -1))))))

(defn- push-utf-8-sequence
  "Appends the character whose bytes start at index, or U+FFFD if they are malformed. Returns the index after them."
  [buffer octets index]
  (let [lead (k/aget octets index)
        following (cond (k/< lead 0xC2) 0 (k/< lead 0xE0) 1 (k/< lead 0xF0) 2 (k/< lead 0xF5) 3 :else 0)
        end (k/+ (k/+ index following) 1)]
    (loop [at (k/+ index 1)
           code (if (k/< lead 128) lead (k/bit-and lead (k/shift-right 0x3F following)))
           lowest (case lead 0xE0 0xA0 0xF0 0x90 0x80)
           highest (if (k/= lead 0xF4) 0x8F 0xBF)]
      (let [octet (if (and (k/< at end) (k/< at (k/alength octets))) (k/aget octets at) 0)]
        (if (unicode/within? octet lowest highest)
          (recur (k/+ at 1) (k/+ (k/* code 64) (k/bit-and octet 0x3F)) 0x80 0xBF)
          (let [valid? (and (k/= at end) (or (k/< lead 128) (k/> following 0))
                            (not (unicode/within? code 0xD800 0xDFFF)))]
            (k/buffer-push buffer (k/code-char (if valid? code 0xFFFD)))
            at))))))

(defn- decode-utf-8 [octets]
  (let [buffer (k/buffer)]
    (loop [index 0]
      (if (k/< index (k/alength octets))
        (recur (push-utf-8-sequence buffer octets index))
        (k/buffer-text buffer)))))

;; encode gives the unsigned bytes of a code point; decode gives the text of a raw array of unsigned bytes.
(defclass java.nio.charset.Charset [name encode decode] [Comparable]
  (name [_] name)
  (displayName [_] name)
  (toString [_] name)
  (compareTo [_ other] (.compareTo name (.name other))))

(defn- single-byte-charset [name limit]
  (Charset. name
            (fn [code] [(if (< code limit) code 63)])
            (fn [octets] (chars-text (map (fn [octet] (if (< octet limit) octet 0xFFFD)) (array-seq octets 0))))))

(defn- utf-16-charset [name order]
  (Charset. name
            (fn [code]
              (mapcat (fn [unit] (order [(quot unit 256) (rem unit 256)]))
                      (if (< code 0x10000) [code] [(high-surrogate code) (low-surrogate code)])))
            (fn [octets]
              (chars-text (map (fn [pair] (let [[high low] (order pair)] (if low (+ (* high 256) low) 0xFFFD)))
                               (partition-all 2 (array-seq octets 0)))))))

(defclass java.nio.charset.StandardCharsets [] [])
(defclass java.nio.charset.UnsupportedCharsetException [] [IllegalArgumentException])

(def StandardCharsets/UTF_8 (Charset. "UTF-8" utf-8-bytes decode-utf-8))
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

(defn- text-octets
  "The unsigned bytes of a string in a charset, or in the charset of that name."
  [s charset]
  (let [encode (.-encode ^Charset (as-charset charset))]
    (mapcat (fn [c] (encode (k/char-code c))) (k/pair-surrogates s))))

(defn- octets->bytes [octets]
  (byte-array (map (fn [octet] (if (k/< octet 128) octet (k/- octet 256))) octets)))

(defn- bytes->octets [bytes]
  (to-raw-array (map (fn [byte] (k/bit-and byte 255)) bytes)))

(defn- encode-text [s charset]
  (octets->bytes (text-octets s charset)))

(defn- decode-bytes [bytes charset]
  ((.-decode ^Charset (as-charset charset)) (bytes->octets bytes)))
