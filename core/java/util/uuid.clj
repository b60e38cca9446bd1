(ns clojure.core
  (:require [jolt.reader :as reader]))

(defn- last-digits
  "The last width characters of digits, with zeros in front if there are fewer."
  [digits width]
  (let [padded (k/concat "0000000000000000" digits)]
    (text-from padded (k/- (k/text-size padded) width))))

(defn- uuid-from-digits
  "The UUID of 32 lower-case hexadecimal digits."
  [digits]
  (k/make UUID digits))

(defn- uuid-half [digits start]
  (bit-or (bit-shift-left (reader/small-integer digits start (k/+ start 8) 16) 32)
          (reader/small-integer digits (k/+ start 8) (k/+ start 16) 16)))

(defclass java.util.UUID [digits] [Comparable Serializable]
  (getMostSignificantBits [_] (uuid-half digits 0))
  (getLeastSignificantBits [_] (uuid-half digits 16))
  (version [_] (reader/small-integer digits 12 13 16))
  (variant [_]
    (let [bits (reader/small-integer digits 16 17 16)]
      (cond (k/< bits 8) 0 (k/< bits 12) 2 :else (k/shift-right bits 1))))
  (equals [_ other] (and (instance? UUID other) (k/= digits (.-digits ^UUID other))))
  (hashCode [_] (.hashCode (bit-xor (uuid-half digits 0) (uuid-half digits 16))))
  (compareTo [_ other]
    (when-not (instance? UUID other) (throw-wrong-kind other "java.util.UUID"))
    (let [others (.-digits ^UUID other)
          order (compare (uuid-half digits 0) (uuid-half others 0))]
      (if (k/= order 0) (compare (uuid-half digits 16) (uuid-half others 16)) order)))
  (toString [_]
    (k/concat (k/offset-slice digits 0 8) "-" (k/offset-slice digits 8 12) "-" (k/offset-slice digits 12 16) "-"
              (k/offset-slice digits 16 20) "-" (k/offset-slice digits 20 32)))
  (printTo [this writer] (.write writer (k/concat "#uuid \"" (.toString this) "\""))))

(defn UUID/new [high low]
  (uuid-from-digits (k/concat (last-digits (Long/toHexString high) 16) (last-digits (Long/toHexString low) 16))))

(defn- uuid-group
  "One group of a UUID's text at its full width, or nil if it is not a hexadecimal long."
  [group width]
  (let [digits (if (k/prefix? "+" group) (text-from group 1) group)]
    (when (and (reader/digits-from? digits 0 16)
               (k/< (reader/small-integer digits 0 (k/- (k/text-size digits) 15) 16) 8))
      (last-digits (k/ascii-lower digits) width))))

(defn parse-uuid
  "The UUID that the string s spells, or nil if it spells none."
  [s]
  (let [groups (k/split-text "-" (as-string s))
        widths (k/array 8 4 4 4 12)]
    (when (and (k/<= (k/text-size s) 36) (k/= 5 (k/alength groups)))
      (loop [index 0 digits ""]
        (if (k/< index 5)
          (when-let [group (uuid-group (k/aget groups index) (k/aget widths index))]
            (recur (k/+ index 1) (k/concat digits group)))
          (uuid-from-digits digits))))))

(defn UUID/fromString [s]
  (or (parse-uuid s) (throw (IllegalArgumentException. (k/concat "Invalid UUID string: " s)))))

(defn- read-uuid [text]
  (if (string? text)
    (UUID/fromString text)
    (throw (IllegalArgumentException. "#uuid data reader expected string"))))

(defn- uuid-of-version
  "The UUID of 16 octets, in which it marks the version and the variant."
  [version octets]
  (k/set-octet octets 6 (k/+ (k/* version 16) (k/bit-and (k/octet-at octets 6) 0x0F)))
  (k/set-octet octets 8 (k/+ 0x80 (k/bit-and (k/octet-at octets 8) 0x3F)))
  (loop [buffer (k/buffer) index 0]
    (if (k/< index 16)
      (recur (push-hex-octet buffer (k/octet-at octets index) "0123456789abcdef") (k/+ index 1))
      (uuid-from-digits (k/buffer-text buffer)))))

(defn random-uuid
  "A new UUID of version 4, from the system's secure source of randomness."
  {:makes :uuid, :unrepeatable true}
  []
  (uuid-of-version 4 (k/random-octets 16)))

(defn ^{:makes :uuid} UUID/randomUUID []
  (random-uuid))

(defn uuid?
  "True for a java.util.UUID."
  [x]
  (instance? UUID x))
