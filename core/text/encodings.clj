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
  (let [digit (fn [at] (Character/digit (or (k/char-at s at) \%) 16))
        high (digit (+ index 1))
        low (digit (+ index 2))]
    (if (or (neg? high) (neg? low))
      (throw (IllegalArgumentException. (str "URLDecoder: malformed escape (%) at index " index)))
      (+ (* high 16) low))))

(defn URLDecoder/decode
  ([s] (URLDecoder/decode s "UTF-8"))
  ([s charset]
   (let [charset (as-charset charset)
         s (as-string s)
         buffer (k/buffer)]
     (loop [index 0
            octets nil]
       (let [c (k/char-at s index)]
         (if (k/= c \%)
           (recur (k/+ index 3) (conj (or octets []) (escaped-octet s index)))
           (do (when octets
                 (k/buffer-push buffer (decode-bytes (byte-array octets) charset)))
               (if c
                 (do (k/buffer-push buffer (if (k/= c \+) \space c))
                     (recur (k/+ index 1) nil))
                 (k/buffer-text buffer)))))))))

(def ^:private base64-digits "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789")

(defn- regroup-bits
  "Reads numbers of from-width bits as numbers of to-width bits. The bits left over are padded if pad?, else dropped."
  [numbers from-width to-width pad?]
  (let [result (k/array)]
    (loop [numbers (seq numbers)
           bits 0
           width 0]
      (cond
        (k/>= width to-width) (let [width (k/- width to-width)]
                                (k/apush result (k/shift-right bits width))
                                (recur numbers (k/bit-and bits (k/- (k/shift-left 1 width) 1)) width))
        numbers (recur (next numbers)
                       (k/bit-or (k/shift-left bits from-width) (k/bit-and (widened (first numbers)) 255))
                       (k/+ width from-width))
        (and pad? (k/> width 0)) (recur nil (k/shift-left bits (k/- to-width width)) to-width)
        :else (array-seq result 0)))))

(defclass java.util.Base64 [] [])

(defclass java.util.Base64$Encoder [alphabet padded? wrapped?] []
  (withoutPadding [_] (Base64$Encoder. alphabet false wrapped?))
  (encode [this bytes] (encode-text (.encodeToString this bytes) "US-ASCII"))
  (encodeToString [_ bytes]
    (let [digits (text/join-with "" (fn [digit] (k/char-at alphabet digit)) (regroup-bits bytes 8 6 true))
          encoded (if padded? (k/concat digits (text/repeated "=" (mod (- (count digits)) 4))) digits)]
      (if wrapped?
        (text/join-with "\r\n" chars-text (partition-all 76 encoded))
        encoded))))

(defclass java.util.Base64$Decoder [alphabet lenient?] []
  (decode [_ source]
    (let [encoded (if (k/string? source) source (decode-bytes source "ISO-8859-1"))
          digit-of (fn [c] (k/index-of alphabet (k/concat c) 0))
          [digits padding] (split-with digit-of (filter (fn [c] (or (not lenient?) (digit-of c) (k/= c \=))) encoded))
          missing (mod (- (count digits)) 4)]
      (when (or (= missing 3) (and (seq padding) (not= padding (repeat missing \=))))
        (throw (IllegalArgumentException. "The input is not valid Base64")))
      (byte-array (regroup-bits (map digit-of digits) 6 8 false)))))

(defn Base64/getEncoder [] (Base64$Encoder. (k/concat base64-digits "+/") true false))
(defn Base64/getUrlEncoder [] (Base64$Encoder. (k/concat base64-digits "-_") true false))
(defn Base64/getMimeEncoder [] (Base64$Encoder. (k/concat base64-digits "+/") true true))
(defn Base64/getDecoder [] (Base64$Decoder. (k/concat base64-digits "+/") false))
(defn Base64/getUrlDecoder [] (Base64$Decoder. (k/concat base64-digits "-_") false))
(defn Base64/getMimeDecoder [] (Base64$Decoder. (k/concat base64-digits "+/") true))
