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
           lowest (cond (k/= lead 0xE0) 0xA0 (k/= lead 0xF0) 0x90 :else 0x80)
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
;; many of some octets are left without a last character that is unfinished. If the charset starts with a byte order
;; mark, sequel gives the one for what follows the first octets.
(defclass java.nio.charset.Charset [name encode decode whole-count sequel] [Comparable]
  (name [_] name)
  (displayName [_] name)
  (toString [_] name)
  (canEncode [_] true)
  (isRegistered [_] true)
  (hashCode [_] (.hashCode name))
  (after [this octets] (if (and sequel (k/> (k/octet-count octets) 0)) (sequel octets) this))
  (compareTo [_ other] (.compareToIgnoreCase name (.name other))))

(defclass java.nio.charset.StandardCharsets [] [])
(defclass java.nio.charset.UnsupportedCharsetException [] [IllegalArgumentException]
  (getCharsetName [_] message))
(defclass java.nio.charset.IllegalCharsetNameException [] [IllegalArgumentException]
  (getCharsetName [_] message))

(def StandardCharsets/UTF_8 (Charset. "UTF-8" (fn [s] (k/text->utf-8 s)) decode-utf-8 whole-utf-8-count nil))

(defn- charset-named [name]
  (let [key (k/ascii-upper (as-string name))]
    (if (k/= key "UTF-8") StandardCharsets/UTF_8 (other-charset-named key name))))

(defn Charset/isSupported [name]
  (when-not (and (some? name) (not (k/= name "")) (k/only? (k/concat ascii-alphanumerics "-+:_.") name)
                 (k/only? ascii-alphanumerics (k/substring name 0 1)))
    (throw (if name (IllegalCharsetNameException. name) (IllegalArgumentException. "Null charset name"))))
  (some? (charset-named name)))

(def ^:private ascii-alphanumerics "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789")

(defn Charset/forName
  ([name] (if (Charset/isSupported name) (charset-named name) (throw (UnsupportedCharsetException. name))))
  ([name fallback] (or (charset-named name) fallback)))

(defn Charset/defaultCharset [] StandardCharsets/UTF_8)

(defn- as-charset
  "The charset for itself, its name, a decoder or an encoder."
  [x]
  (cond
    (instance? Charset x) x
    (k/string? x) (or (charset-named x) (throw (UnsupportedEncodingException. x)))
    :else (.asCharset x)))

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
