;; URL form encoding and Base64.
(ns clojure.core
  (:require [jolt.text :as text]))

(defclass java.net.URLEncoder [] [])
(defclass java.net.URLDecoder [] [])

(def ^:private url-unreserved "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-*_")

(defn- percent-escape [octet]
  (k/concat "%" (k/char-at "0123456789ABCDEF" (k/div octet 16)) (k/char-at "0123456789ABCDEF" (k/mod octet 16))))

(defn URLEncoder/encode
  ([s] (URLEncoder/encode s "UTF-8"))
  ([s charset]
   (let [charset (as-charset charset)]
     (text/join-with ""
                     (fn [code]
                       (let [c (k/concat (k/code-char code))]
                         (cond
                           (k/= c " ") "+"
                           (text/includes? url-unreserved c) c
                           :else (text/join-with "" percent-escape (text-octets c charset)))))
                     (array-seq (text/code-points (as-string s)) 0)))))

(defn- escaped-octet [s index]
  (let [digit (fn [at] (digit-in (k/char-at s at) 16))
        high (digit (k/+ index 1))
        low (digit (k/+ index 2))]
    (if (and high low)
      (k/+ (k/* high 16) low)
      (throw (IllegalArgumentException. (str "URLDecoder: malformed escape (%) at index " index))))))

(defn URLDecoder/decode
  ([s] (URLDecoder/decode s StandardCharsets/UTF_8))
  ([s charset]
   (let [charset (as-charset charset)
         s (as-string s)
         buffer (k/buffer)]
     (loop [index 0
            octets nil]
       (let [c (k/char-at s index)]
         (if (k/= c \%)
           (recur (k/+ index 3) (k/push-octet (or octets (k/new-octets 0)) (escaped-octet s index)))
           (do (when octets
                 (k/buffer-push buffer (octets->text octets charset)))
               (if c
                 (do (k/buffer-push buffer (if (k/= c \+) \space c))
                     (recur (k/+ index 1) nil))
                 (k/buffer-text buffer)))))))))

(def ^:private base64-digits "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789")

(defn- encode-base64 [octets alphabet padded? line-size line-break]
  (let [size (k/octet-count octets)
        digits (k/text->utf-8 alphabet)
        encoded (k/new-octets 0)]
    (loop [at 0, column 0]
      (when (k/< at size)
        (let [bits (k/+ (k/+ (k/* (k/octet-at octets at) 65536) (k/* (or (k/octet-at octets (k/+ at 1)) 0) 256))
                        (or (k/octet-at octets (k/+ at 2)) 0))
              breaks? (k/= column line-size)]
          (when breaks?
            (k/copy-octets encoded line-break (k/octet-count encoded) 0 (k/octet-count line-break)))
          (-> encoded
              (k/push-octet (k/octet-at digits (k/shift-right bits 18)))
              (k/push-octet (k/octet-at digits (k/bit-and (k/shift-right bits 12) 63)))
              (k/push-octet (if (k/< (k/+ at 1) size) (k/octet-at digits (k/bit-and (k/shift-right bits 6) 63)) 61))
              (k/push-octet (if (k/< (k/+ at 2) size) (k/octet-at digits (k/bit-and bits 63)) 61)))
          (recur (k/+ at 3) (if breaks? 4 (k/+ column 4))))))
    (if padded? encoded (k/octet-slice encoded 0 (k/- (k/octet-count encoded) (k/mod (k/- 0 size) 3))))))

(defn- decode-base64
  "With lenient?, what is neither a digit nor padding is skipped."
  [octets alphabet lenient?]
  (let [values (k/new-array 256)
        decoded (k/new-octets 0)
        invalid (fn [] (throw (IllegalArgumentException. "The input is not valid Base64")))]
    (dotimes [value 64]
      (k/aset values (k/unit-at alphabet value) value))
    (loop [at 0, bits 0, width 0]
      (let [octet (k/octet-at octets at)
            value (k/at values octet)]
        (cond
          value (let [bits (k/bit-and (k/+ (k/* bits 64) value) 0xFFF)]
                  (when (k/> width 0) (k/push-octet decoded (k/shift-right bits (k/- width 2))))
                  (recur (k/+ at 1) bits (if (k/> width 0) (k/- width 2) 6)))
          (nil? octet) (if (k/= width 6) (invalid) decoded)
          (k/= octet 61) (let [[padding more] (split-at (k/div width 2) (drop at (octet-seq octets)))]
                           (if (and (<= 2 width 4) (= padding (repeat (k/div width 2) 61))
                                    (every? (fn [octet] (and lenient? (nil? (k/aget values octet)))) more))
                             decoded
                             (invalid)))
          lenient? (recur (k/+ at 1) bits width)
          :else (invalid))))))

(defclass java.util.Base64 [] [])

;; line-size is nil, or the digits after which the octets line-break come.
(defclass java.util.Base64$Encoder [alphabet padded? line-size line-break] []
  (withoutPadding [_] (Base64$Encoder. alphabet false line-size line-break))
  (encode [_ bytes] (octets->bytes (encode-base64 (bytes->octets bytes) alphabet padded? line-size line-break)))
  (encodeToString [this bytes] (k/utf-8->text (bytes->octets (.encode this bytes)))))

(defclass java.util.Base64$Decoder [alphabet lenient?] []
  (decode [_ source]
    (octets->bytes (decode-base64 (if (k/string? source) (k/text->utf-8 source) (bytes->octets source)) alphabet lenient?))))

(defn Base64/getEncoder [] (Base64$Encoder. (k/concat base64-digits "+/") true nil nil))
(defn Base64/getUrlEncoder [] (Base64$Encoder. (k/concat base64-digits "-_") true nil nil))

(defn Base64/getMimeEncoder
  ([] (Base64/getMimeEncoder 76 (octets->bytes (k/text->utf-8 "\r\n"))))
  ([line-size line-break]
   (Base64$Encoder. (k/concat base64-digits "+/") true (when (>= line-size 4) (* 4 (quot line-size 4))) (bytes->octets line-break))))

(defn Base64/getDecoder [] (Base64$Decoder. (k/concat base64-digits "+/") false))
(defn Base64/getUrlDecoder [] (Base64$Decoder. (k/concat base64-digits "-_") false))
(defn Base64/getMimeDecoder [] (Base64$Decoder. (k/concat base64-digits "+/") true))
