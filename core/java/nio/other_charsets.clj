;; The charsets other than UTF-8.
(ns clojure.core
  (:require [jolt.text :as text]
            [jolt.unicode :as unicode]))

(defn- encode-each
  "The octets that (push octets code) appends for each code point."
  [s push]
  (let [codes (text/code-points s)]
    (loop [octets (k/new-octets 0) index 0]
      (if (k/< index (k/alength codes))
        (recur (push octets (k/aget codes index)) (k/+ index 1))
        octets))))

(defn- single-byte-charset
  "The characters of `different` stand for the octets from start on. Other octets are their own codes."
  [name start different]
  (let [characters (k/array)
        octets-by-code (k/table)]
    (dotimes [octet 256]
      (let [c (or (k/char-at different (k/- octet start)) (k/code-char octet))]
        (k/apush characters c)
        (when-not (k/= c \uFFFD) (k/table-put octets-by-code (k/char-code c) octet))))
    (Charset. name
              (fn [s]
                (if (k/ascii? s)
                  (k/text->utf-8 s)
                  (encode-each s (fn [octets code] (k/push-octet octets (or (k/table-get octets-by-code code) 63))))))
              (fn [octets]
                (let [plain (k/utf-8->text octets)]
                  (if (and plain (k/ascii? plain))
                    plain
                    (loop [buffer (k/buffer) index 0]
                      (if-let [octet (k/octet-at octets index)]
                        (recur (k/buffer-push buffer (k/aget characters octet)) (k/+ index 1))
                        (k/buffer-text buffer))))))
              (fn [octets] (k/octet-count octets))
              nil)))

(def StandardCharsets/US_ASCII (single-byte-charset "US-ASCII" 0x80 (k/repeat-text "\uFFFD" 128)))
(def StandardCharsets/ISO_8859_1 (single-byte-charset "ISO-8859-1" 0 ""))

(def ^:private iso-8859-2
  (single-byte-charset "ISO-8859-2" 0xA1
                       (k/concat "Ą˘Ł¤ĽŚ§¨ŠŞŤŹ\u00ADŽŻ°ą˛ł´ľśˇ¸šşťź˝žżŔÁÂĂÄĹĆÇČÉĘËĚÍÎĎĐŃŇÓÔŐÖ×ŘŮÚŰÜÝŢßŕ"
                                 "áâăäĺćçčéęëěíîďđńňóôőö÷řůúűüýţ˙")))

(def ^:private iso-8859-15
  (single-byte-charset "ISO-8859-15" 0xA4
                       "€¥Š§š©ª«¬\u00AD®¯°±²³Žµ¶·ž¹º»ŒœŸ"))

(def ^:private windows-1250
  (single-byte-charset "windows-1250" 0x80
                       (k/concat "€\uFFFD‚\uFFFD„…†‡\uFFFD‰Š‹ŚŤŽŹ\uFFFD‘’“”•–—\uFFFD™š›śťžź\u00A0ˇ˘Ł¤Ą¦§¨©Ş«¬\u00AD®Ż°±˛ł´µ¶·¸ąş»Ľ˝ľż"
                                 "ŔÁÂĂÄĹĆÇČÉĘËĚÍÎĎĐŃŇÓÔŐÖ×ŘŮÚŰÜÝŢßŕáâăäĺćçčéęëěíîďđńňóôőö÷řůúűüýţ˙")))

(def ^:private windows-1251
  (single-byte-charset "windows-1251" 0x80
                       (k/concat "ЂЃ‚ѓ„…†‡€‰Љ‹ЊЌЋЏђ‘’“”•–—\uFFFD™љ›њќћџ\u00A0ЎўЈ¤Ґ¦§Ё©Є«¬\u00AD®Ї°±Ііґµ¶·ё№є»јЅѕї"
                                 "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯабвгдежзийклмнопрстуфхцчшщъыьэюя")))

(def ^:private windows-1252
  (single-byte-charset "windows-1252" 0x80
                       "€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ"))

(def ^:private koi8-r
  (single-byte-charset "KOI8-R" 0x80
                       (k/concat "─│┌┐└┘├┤┬┴┼▀▄█▌▐░▒▓⌠■∙√≈≤≥\u00A0⌡°²·÷═║╒ё╓╔╕╖╗╘╙╚╛╜╝╞╟╠╡Ё╢╣╤╥╦╧╨╩╪╫╬©"
                                 "юабцдефгхийклмнопярстужвьызшэщчъЮАБЦДЕФГХИЙКЛМНОПЯРСТУЖВЬЫЗШЭЩЧЪ")))

(defn- unit-in
  "The unsigned number in `width` octets, or nil if they are not all there."
  [octets index width big-endian?]
  (when (and (k/>= index 0) (k/<= (k/+ index width) (k/octet-count octets)))
    (loop [n 0 place 0]
      (if (k/< place width)
        (recur (k/+ (k/* n 256) (k/octet-at octets (k/+ index (if big-endian? place (k/- (k/- width 1) place))))) (k/+ place 1))
        n))))

(defn- decode-units [octets start width big-endian?]
  (loop [buffer (k/buffer) index start]
    (if (k/< index (k/octet-count octets))
      (let [unit (or (unit-in octets index width big-endian?) 0xFFFD)
            paired? (and (k/= width 2) (unicode/within? unit 0xD800 0xDBFF))
            low (or (when paired? (unit-in octets (k/+ index 2) 2 big-endian?)) 0)
            code (cond
                   (unicode/within? low 0xDC00 0xDFFF) (k/+ (k/* (k/- unit 0xD800) 1024) (k/+ low 0x2400))
                   (or (k/> unit 0x10FFFF) (and (k/= width 2) (unicode/within? unit 0xD800 0xDFFF))) 0xFFFD
                   :else unit)]
        (recur (k/buffer-push buffer (k/code-char code)) (k/+ index (if paired? 4 width))))
      (k/buffer-text buffer))))

(defn- unit-charset
  "UTF-16 or UTF-32, without a byte order mark."
  [name width big-endian?]
  (let [push (fn [octets n] (jolt.digest/push-number octets n width big-endian?))]
    (Charset. name
              (fn [s]
                (encode-each s (fn [octets code]
                                 (cond
                                   (unicode/within? code 0xD800 0xDFFF) (push octets 0xFFFD)
                                   (and (k/= width 2) (k/>= code 0x10000)) (-> octets (push (high-surrogate code)) (push (low-surrogate code)))
                                   :else (push octets code)))))
              (fn [octets] (decode-units octets 0 width big-endian?))
              (fn [octets]
                (let [size (k/* width (k/div (k/octet-count octets) width))
                      last-unit (or (unit-in octets (k/- size width) width big-endian?) 0)]
                  (if (and (k/= width 2) (unicode/within? last-unit 0xD800 0xDBFF)) (k/- size 2) size)))
              nil)))

(defn- marked-charset
  "Skips a byte order mark. Without one, or with `fixed?`, the order is big-endian?. Only UTF-16 writes a mark."
  [name width big-endian? fixed?]
  (let [marked? (fn [octets big-endian?] (k/= 0xFEFF (unit-in octets 0 width big-endian?)))
        order (fn [octets] (if (and (not fixed?) (marked? octets false)) false big-endian?))
        ^Charset big (unit-charset name width true)
        ^Charset little (unit-charset name width false)
        sequel (fn [octets] (if (order octets) big little))]
    (Charset. name
              (fn [s] (text->octets (if (and (k/= width 2) (not (k/= s ""))) (k/concat "\uFEFF" s) s) (if big-endian? big little)))
              (fn [octets] (decode-units octets (if (marked? octets (order octets)) width 0) width (order octets)))
              (fn [octets] ((.-whole-count ^Charset (sequel octets)) octets))
              sequel)))

(def StandardCharsets/UTF_16BE (unit-charset "UTF-16BE" 2 true))
(def StandardCharsets/UTF_16LE (unit-charset "UTF-16LE" 2 false))
(def StandardCharsets/UTF_16 (marked-charset "UTF-16" 2 true false))
(def StandardCharsets/UTF_32BE (marked-charset "UTF-32BE" 4 true true))
(def StandardCharsets/UTF_32LE (marked-charset "UTF-32LE" 4 false true))
(def StandardCharsets/UTF_32 (marked-charset "UTF-32" 4 true false))

(defn- listed-in? [names key]
  (and (k/index-of names (k/concat " " key " ") 0) (not (k/index-of key " " 0))))

;; How the names of the JVM's other charsets begin.
(def ^:private charset-families
  "X- IBM ISO CS CP MS WINDOWS- EUC GB BIG5 KOI8 KS SHIFT SJIS JIS TIS CESU LATIN 8859 MAC UNICODE ECMA ASMO ARABIC GREEK HEBREW CYRILLIC")

(defn- ^:rare other-charset-named
  "key is the name in upper case."
  [key name]
  (cond
    (listed-in? " UTF8 UNICODE-1-1-UTF-8 " key) StandardCharsets/UTF_8
    (listed-in? " US-ASCII ASCII ASCII7 US 646 ISO646-US ANSI_X3.4-1968 CP367 " key) StandardCharsets/US_ASCII
    (listed-in? " ISO-8859-1 ISO8859-1 ISO8859_1 ISO_8859-1 ISO_8859_1 8859_1 LATIN1 L1 CP819 " key) StandardCharsets/ISO_8859_1
    (listed-in? " ISO-8859-2 ISO8859-2 ISO8859_2 ISO_8859-2 8859_2 LATIN2 L2 " key) iso-8859-2
    (listed-in? " ISO-8859-15 ISO8859-15 ISO8859_15 ISO_8859-15 8859_15 LATIN9 LATIN-9 L9 " key) iso-8859-15
    (listed-in? " WINDOWS-1250 CP1250 " key) windows-1250
    (listed-in? " WINDOWS-1251 CP1251 " key) windows-1251
    (listed-in? " WINDOWS-1252 CP1252 " key) windows-1252
    (listed-in? " KOI8-R KOI8_R KOI8 " key) koi8-r
    (listed-in? " UTF-16 UTF16 UTF_16 UNICODE UNICODEBIG " key) StandardCharsets/UTF_16
    (listed-in? " UTF-16BE UTF_16BE UNICODEBIGUNMARKED " key) StandardCharsets/UTF_16BE
    (listed-in? " UTF-16LE UTF_16LE UNICODELITTLEUNMARKED " key) StandardCharsets/UTF_16LE
    (listed-in? " UTF-32 UTF32 UTF_32 " key) StandardCharsets/UTF_32
    (listed-in? " UTF-32BE UTF_32BE " key) StandardCharsets/UTF_32BE
    (listed-in? " UTF-32LE UTF_32LE " key) StandardCharsets/UTF_32LE
    :else (loop [families (k/split-text " " charset-families)]
            (when-let [family (k/apop families)]
              (if (k/prefix? family key) (unavailable (k/concat "The charset " name)) (recur families))))))
