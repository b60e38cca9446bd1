(ns clojure.core
  (:require [jolt.text :as text]))

(defn- push-hex-octet [buffer octet digits]
  (k/buffer-push buffer (k/ascii-char digits (k/shift-right octet 4)) (k/ascii-char digits (k/bit-and octet 15))))

(defn HexFormat/isHexDigit [c]
  (and (k/< (code-of c) 128) (k/>= (Character/digit c 16) 0)))

(defn HexFormat/fromHexDigit [c]
  (if (HexFormat/isHexDigit c)
    (Character/digit c 16)
    (throw (NumberFormatException. (str "not a hexadecimal digit: " (char c))))))

(defn- from-hex-digits [s most]
  (when (> (count s) most)
    (throw (IllegalArgumentException. (str "string length greater than " most ": " (count s)))))
  (reduce (fn [n c] (bit-or (bit-shift-left n 4) (HexFormat/fromHexDigit c))) 0 s))

(defn HexFormat/fromHexDigits [s] (unchecked-int (from-hex-digits s 8)))
(defn HexFormat/fromHexDigitsToLong [s] (from-hex-digits s 16))

(defclass java.util.HexFormat [delimiter prefix suffix upper?] []
  (delimiter [_] delimiter)
  (prefix [_] prefix)
  (suffix [_] suffix)
  (isUpperCase [_] upper?)
  (withDelimiter [_ s] (HexFormat. (as-string s) prefix suffix upper?))
  (withPrefix [_ s] (HexFormat. delimiter (as-string s) suffix upper?))
  (withSuffix [_ s] (HexFormat. delimiter prefix (as-string s) upper?))
  (withUpperCase [_] (HexFormat. delimiter prefix suffix true))
  (withLowerCase [_] (HexFormat. delimiter prefix suffix false))
  (formatHex [this bytes] (.formatHex this bytes 0 (alength bytes)))
  (formatHex [_ bytes start end]
    (byte-range-end bytes start (- end start))
    (let [octets (bytes->octets bytes)
          digits (if upper? "0123456789ABCDEF" "0123456789abcdef")]
      (k/buffer-text (reduce (fn [buffer at]
                               (-> (k/buffer-push buffer (if (== at start) "" delimiter) prefix)
                                   (push-hex-octet (k/octet-at octets at) digits)
                                   (k/buffer-push suffix)))
                             (k/buffer) (range (long start) (long end))))))
  (parseHex [_ input]
    (let [s (text/text-of input)
          width (+ (count prefix) 2 (count suffix))
          stride (+ width (count delimiter))
          malformed (fn [] (throw (IllegalArgumentException. "The text is not in this hexadecimal format")))]
      (when-not (or (k/= s "") (== 0 (rem (+ (count s) (count delimiter)) stride))) (malformed))
      (byte-array (for [at (range 0 (count s) stride)
                        :let [digits-at (+ at (count prefix))]]
                    (if (and (.startsWith s prefix at) (.startsWith s suffix (+ digits-at 2))
                             (or (== (+ at width) (count s)) (.startsWith s delimiter (+ at width))))
                      (from-hex-digits (subs s digits-at (+ digits-at 2)) 2)
                      (malformed)))))))

(defn HexFormat/of [] (HexFormat. "" "" "" false))
(defn HexFormat/ofDelimiter [delimiter] (.withDelimiter (HexFormat/of) delimiter))
