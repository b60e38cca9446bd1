;; Numbers and text in Java's binary format.
(ns clojure.core)

(definterface java.io.DataInput [])
(definterface java.io.DataOutput [])
(defclass java.io.UTFDataFormatException [] [IOException])

(defn- read-exactly [in size]
  (let [bytes (blank-bytes size)]
    (.readFully in bytes)
    (bytes->octets bytes)))

(defn- read-integer [in size]
  (integer-at (read-exactly in size) 0 size true))

(defn- write-integer [out size n]
  (write-octets out (set-integer (k/new-octets size) 0 size true n)))

;; Unlike in UTF-8, each UTF-16 unit stands alone, and NUL takes two bytes.
(defn- encode-modified-utf-8 [text]
  (let [tail (fn [code shift] (bit-or 0x80 (bit-and (bit-shift-right code shift) 0x3F)))]
    (pack-octets (to-raw-array (mapcat (fn [c]
                                         (let [code (int c)]
                                           (cond
                                             (< 0 code 0x80) [code]
                                             (< code 0x800) [(bit-or 0xC0 (bit-shift-right code 6)) (tail code 0)]
                                             :else [(bit-or 0xE0 (bit-shift-right code 12)) (tail code 6) (tail code 0)])))
                                       text)))))

(defn- decode-modified-utf-8 [octets]
  (loop [index 0 buffer (k/buffer)]
    (if-let [lead (k/octet-at octets index)]
      (let [malformed (fn [] (throw (UTFDataFormatException. (str "malformed input around byte " index))))
            size (cond (< lead 0x80) 1 (<= 0xC0 lead 0xDF) 2 (<= 0xE0 lead 0xEF) 3 :else (malformed))
            code (reduce (fn [code offset]
                           (let [octet (or (k/octet-at octets (+ index offset)) 0)]
                             (if (<= 0x80 octet 0xBF) (+ (* code 64) (- octet 0x80)) (malformed))))
                         (bit-and lead (case size 1 0x7F 2 0x1F 3 0x0F))
                         (range 1 size))]
        (recur (+ index size) (k/buffer-push buffer (k/code-char code))))
      (k/buffer-text buffer))))

;; A class supplies read, skip and unreadLast.
(definterface jolt.DataReading [DataInput]
  (readFully [this bytes] (.readFully this bytes 0 (alength bytes)))
  (readFully [this bytes start length]
    (byte-range-end bytes start length)
    (loop [filled 0]
      (when (< filled length)
        (let [size (.read this bytes (+ start filled) (- length filled))]
          (if (neg? size) (throw (EOFException.)) (recur (+ filled size)))))))
  (skipBytes [this n]
    (loop [skipped 0]
      (let [size (if (< skipped n) (.skip this (- n skipped)) 0)]
        (if (pos? size) (recur (+ skipped size)) skipped))))
  (readBoolean [this] (not (zero? (read-integer this 1))))
  (readByte [this] (narrowed Byte/TYPE (read-integer this 1)))
  (readUnsignedByte [this] (narrowed Integer/TYPE (bit-and (read-integer this 1) 0xFF)))
  (readShort [this] (narrowed Short/TYPE (read-integer this 2)))
  (readUnsignedShort [this] (narrowed Integer/TYPE (bit-and (read-integer this 2) 0xFFFF)))
  (readChar [this] (unchecked-char (read-integer this 2)))
  (readInt [this] (narrowed Integer/TYPE (read-integer this 4)))
  (readLong [this] (read-integer this 8))
  (readFloat [this] (Float/intBitsToFloat (read-integer this 4)))
  (readDouble [this] (Double/longBitsToDouble (read-integer this 8)))
  (readUTF [this] (decode-modified-utf-8 (read-exactly this (long (.readUnsignedShort this)))))
  (readLine [this]
    (loop [buffer nil]
      (let [octet (long (.read this))]
        (when (k/= octet 13)
          (let [following (long (.read this))]
            (when-not (or (k/= following 10) (k/= following -1)) (.unreadLast this following))))
        (case octet
          -1 (when buffer (k/buffer-text buffer))
          (10 13) (if buffer (k/buffer-text buffer) "")
          (recur (k/buffer-push (or buffer (k/buffer)) (k/code-char octet))))))))

;; A class supplies write.
(definterface jolt.DataWriting [DataOutput]
  (writeBoolean [this x] (write-integer this 1 (if x 1 0)))
  (writeByte [this n] (write-integer this 1 (int n)))
  (writeShort [this n] (write-integer this 2 (int n)))
  (writeChar [this n] (write-integer this 2 (int n)))
  (writeInt [this n] (write-integer this 4 (int n)))
  (writeLong [this n] (write-integer this 8 n))
  (writeFloat [this x] (write-integer this 4 (Float/floatToIntBits x)))
  (writeDouble [this x] (write-integer this 8 (Double/doubleToLongBits x)))
  (writeBytes [this text] (write-octets this (pack-octets (to-raw-array (map int (as-string text))))))
  (writeChars [this text] (run! (fn [c] (.writeChar this c)) (as-string text)))
  (writeUTF [this text]
    (let [octets (encode-modified-utf-8 (as-string text))]
      (when (k/> (k/octet-count octets) 0xFFFF)
        (throw (UTFDataFormatException. (str "encoded string too long: " (k/octet-count octets) " bytes"))))
      (write-integer this 2 (k/octet-count octets))
      (write-octets this octets))))

(defclass java.io.DataInputStream [] [FilterInputStream DataReading]
  (unreadLast [_ octet]
    (when-not (instance? PushbackInputStream in)
      (set! in (PushbackInputStream. in)))
    (.unread in octet)))

(defclass java.io.DataOutputStream [written] [FilterOutputStream DataWriting]
  (write [this x]
    (if (number? x) (do (.write out x) (set! written (k/+ written 1))) (.write this x 0 (alength x)))
    nil)
  (write [_ bytes start length]
    (.write out bytes start length)
    (set! written (+ written (long length)))
    nil)
  (size [_] (min written Integer/MAX_VALUE)))

(defn DataOutputStream/new [out]
  (k/make DataOutputStream (expect-instance OutputStream out) 0))
