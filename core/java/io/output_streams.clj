;; Streams that take bytes.
(ns clojure.core)

;; A subclass supplies write of one argument, or of three.
(defclass java.io.OutputStream [] [Closeable Flushable]
  (write [this x]
    (let [bytes (if (number? x) (octets->bytes (k/push-octet (k/new-octets 0) (low-octet x))) x)]
      (.write this bytes 0 (k/octet-count (bytes->octets bytes)))))
  (write [this bytes start length]
    (let [end (byte-range-end bytes start length)]
      (loop [index start]
        (when (< index end)
          (.write this (long (aget bytes index)))
          (recur (inc index))))))
  (flush [_] nil)
  (close [_] nil))

(defn- low-octet [n]
  (bit-and (long n) 255))

(defn- write-octets [out octets]
  (.write out (octets->bytes octets) 0 (k/octet-count octets)))

(defn- append-bytes [octets bytes start length]
  (let [end (byte-range-end bytes start length)]
    (k/copy-octets octets (bytes->octets bytes) (k/octet-count octets) (long start) end)))

(defclass java.io.ByteArrayOutputStream [octets] [OutputStream]
  (write [this x]
    (if (number? x) (k/push-octet octets (low-octet x)) (.write this x 0 (k/octet-count (bytes->octets x))))
    nil)
  (write [_ bytes start length]
    (append-bytes octets bytes start length)
    nil)
  (writeBytes [this bytes] (.write this bytes 0 (alength bytes)))
  (writeTo [this out] (.write out (.toByteArray this) 0 (.size this)))
  (size [_] (k/octet-count octets))
  (reset [_]
    (k/clear-octets octets)
    nil)
  (toByteArray [_] (octets->bytes (k/octet-slice octets 0 (k/octet-count octets))))
  (toString [_] (octets->text octets StandardCharsets/UTF_8))
  (toString [_ charset] (octets->text octets charset)))

(defn ByteArrayOutputStream/new
  ([] (k/make ByteArrayOutputStream (k/new-octets 0)))
  ([_capacity] (ByteArrayOutputStream/new)))

(defclass jolt.NullOutputStream [] [OutputStream]
  (write [_ _bytes _start _length] nil))

(defn OutputStream/nullOutputStream []
  (NullOutputStream.))

(defclass java.io.FilterOutputStream [out] [OutputStream]
  (write [this x] (if (number? x) (.write out x) (.write this x 0 (alength x))))
  (flush [_] (.flush out))
  (close [this]
    (try
      (.flush this)
      (finally (.close out)))))

(defclass java.io.BufferedOutputStream [pending size] [FilterOutputStream]
  (write [this x]
    (if (number? x)
      (do (when (k/>= (k/octet-count pending) size)
            (drain-octets this))
          (k/push-octet pending (low-octet x))
          nil)
      (.write this x 0 (k/octet-count (bytes->octets x)))))
  (write [this bytes start length]
    (when (> (+ (k/octet-count pending) length) size)
      (drain-octets this))
    (if (>= length size) (.write out bytes start length) (append-bytes pending bytes start length))
    nil)
  (flush [this]
    (drain-octets this)
    (.flush out)))

(defn- drain-octets [^BufferedOutputStream stream]
  (let [octets (.-pending stream)]
    (when (k/> (k/octet-count octets) 0)
      (set! (.-pending stream) (k/new-octets 0))
      (write-octets (.-out stream) octets))))

(defn BufferedOutputStream/new
  ([out] (BufferedOutputStream/new out stream-buffer-size))
  ([out size] (k/make BufferedOutputStream (expect-instance OutputStream out) (k/new-octets 0) (buffer-size size))))

(defclass jolt.StandardStream [error?] [OutputStream]
  (write [_ bytes start length]
    (let [octets (append-bytes (k/new-octets 0) bytes start length)]
      (if error? (k/write-error-octets octets) (k/write-out-octets octets))
      nil))
  (flush [_] (k/flush-out)))
