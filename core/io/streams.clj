;; Streams of bytes. Each holds all of its bytes, unsigned, in a raw array.
(ns clojure.core)

(defn- unsigned-items [bytes]
  (to-raw-array (octet-seq (bytes->octets bytes))))

(defclass java.io.InputStream [octets position] [Closeable]
  (read [_]
    (if (k/< position (k/alength octets))
      (k/aget octets (k/- (set! position (k/+ position 1)) 1))
      -1))
  (read [this bytes] (.read this bytes 0 (alength bytes)))
  (read [this bytes start length]
    (let [taken (.readNBytes this length)]
      (System/arraycopy taken 0 bytes start (alength taken))
      (if (and (zero? (alength taken)) (pos? length)) -1 (alength taken))))
  (takeOctets [this n]
    (let [start position]
      (k/aslice octets start (set! position (k/+ start (max 0 (min n (.available this))))))))
  (readNBytes [this n] (byte-array (array-seq (.takeOctets this n) 0)))
  (readAllBytes [this] (.readNBytes this (.available this)))
  (skip [this n] (k/alength (.takeOctets this n)))
  (available [_] (k/- (k/alength octets) position))
  (transferTo [this out]
    (let [taken (.takeOctets this (.available this))]
      (.writeOctets (expect-instance OutputStream out) taken)
      (k/alength taken)))
  (asReader [this charset]
    (let [decode (.-decode ^Charset (as-charset (or charset "UTF-8")))]
      (StringReader. (decode (pack-octets (.takeOctets this (.available this)))))))
  (close [_] nil))

(defclass java.io.ByteArrayInputStream [] [InputStream])
(defclass java.io.FileInputStream [] [InputStream])
(defclass java.io.BufferedInputStream [] [InputStream])

(defn ByteArrayInputStream/new [bytes]
  (k/make ByteArrayInputStream (unsigned-items (expect-instance JavaArray bytes)) 0))

(defn FileInputStream/new [file]
  (k/make FileInputStream (or (k/read-octets (path-text file)) (throw (unopenable (path-text file)))) 0))

(defn BufferedInputStream/new
  ([source] (k/make BufferedInputStream (.takeOctets source (.available (expect-instance InputStream source))) 0))
  ([source _size] (BufferedInputStream/new source)))

;; A subclass supplies writeOctets.
(defclass java.io.OutputStream [] [Closeable Flushable]
  (write [this x] (.writeOctets this (if (number? x) (k/array (bit-and x 255)) (unsigned-items x))))
  (write [this bytes start length] (.writeOctets this (k/aslice (unsigned-items bytes) start (k/+ start length))))
  (asWriter [this charset]
    (BatchingWriter. (k/buffer)
                     (fn [text]
                       (.writeOctets this (to-raw-array (text-octets text (or charset "UTF-8"))))
                       (.flush this))
                     (fn [] (.close this))))
  (flush [_] nil)
  (close [this] (.flush this)))

(defclass java.io.ByteArrayOutputStream [octets] [OutputStream]
  (writeOctets [_ more] (push-by-reducing! octets (array-seq more 0)) nil)
  (size [_] (k/alength octets))
  (reset [_] (set! octets (k/array)) nil)
  (toByteArray [_] (byte-array (array-seq octets 0)))
  (toString [this] (.toString this "UTF-8"))
  (toString [_ charset] ((.-decode ^Charset (as-charset charset)) (pack-octets octets))))

(defn ByteArrayOutputStream/new
  ([] (k/make ByteArrayOutputStream (k/array)))
  ([_capacity] (ByteArrayOutputStream/new)))

(defn- store-octets [path octets append?]
  (when-not (k/write-octets path octets append?)
    (throw (unopenable path))))

(defclass java.io.FileOutputStream [path] [OutputStream]
  (writeOctets [_ octets] (store-octets path octets true)))

(defn FileOutputStream/new
  ([file] (FileOutputStream/new file false))
  ([file append?]
   (store-octets (path-text file) (k/array) append?)
   (k/make FileOutputStream (path-text file))))

(defclass java.io.BufferedOutputStream [target pending] [OutputStream]
  (writeOctets [this octets]
    (when (k/>= (k/alength (push-by-reducing! pending (array-seq octets 0))) 8192)
      (.flush this)))
  (flush [_]
    (.writeOctets target pending)
    (set! pending (k/array))
    (.flush target))
  (close [this]
    (.flush this)
    (.close target)))

(defn BufferedOutputStream/new
  ([target] (k/make BufferedOutputStream (expect-instance OutputStream target) (k/array)))
  ([target _size] (BufferedOutputStream/new target)))

(extend-class JavaArray
  (asReader [this charset]
    (if (bytes? this) (.asReader (ByteArrayInputStream. this) charset) (StringReader. (written-text this)))))

(defn- open-input-stream [x]
  (cond
    (instance? BufferedInputStream x) x
    (instance? InputStream x) (BufferedInputStream. x)
    (bytes? x) (BufferedInputStream. (ByteArrayInputStream. x))
    (or (instance? URL x) (identical? x System/in)) (recur (encode-text (slurp x) "UTF-8"))
    :else (BufferedInputStream. (FileInputStream. (opened-path x "InputStream")))))

(defn- open-output-stream [x options]
  (cond
    (instance? BufferedOutputStream x) x
    (instance? OutputStream x) (BufferedOutputStream. x)
    :else (BufferedOutputStream. (FileOutputStream. (opened-path x "OutputStream") (boolean (:append options))))))
