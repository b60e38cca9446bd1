;; Streams that compress and decompress, and gzip (RFC 1952).
(ns jolt.zip)

(defn- malformed [problem]
  (throw (ZipException. problem)))

(defn- read-exactly
  "The next octets of a stream."
  [in size]
  (let [octets (clojure.core/bytes->octets (.readNBytes in size))]
    (if (k/< (k/octet-count octets) size) (throw (EOFException.)) octets)))

(defn- read-little [in size]
  (little-number (read-exactly in size) 0 size))

(defn- feed-from-source! [^InflaterInputStream in]
  (let [^HeldInput source (.-source in)]
    (when-not (or (k/< (.-position source) (.-end source)) (.refill source))
      (throw (EOFException. "Unexpected end of ZLIB input stream")))
    (feed-inflater! (.-inflater in) (.-octets source) (.-position source) (.-end source))
    (set! (.-position source) (.-end source))))

(defn- inflate-into
  "Like read. At the end, the source gets back what the inflater has not used."
  [^InflaterInputStream in bytes start length]
  (let [^Inflater inflater (.-inflater in)
        ^HeldInput source (.-source in)
        size (try (.inflate inflater bytes start length) (catch DataFormatException e (malformed (ex-message e))))]
    (cond
      (k/> size 0) (do (when-let [crc (.-crc in)] (.update crc bytes start size))
                       size)
      (.finished inflater) (let [unused (.getRemaining inflater)]
                             (set! (.-position source) (k/- (.-position source) unused))
                             (set! (.-total-in inflater) (k/- (.-total-in inflater) unused))
                             (set! (.-limit inflater) (.-position inflater))
                             -1)
      :else (do (feed-from-source! in) (recur in bytes start length)))))

;; source is a BufferedInputStream, and nil once this is closed. crc is nil or follows the output.
;; A subclass may supply readPart, and endPart, which is true if another part follows.
(defclass java.util.zip.InflaterInputStream [source inflater crc ended?] [InputStream]
  (read [this bytes start length]
    (clojure.core/byte-range-end bytes start length)
    (loop []
      (cond
        (nil? source) (clojure.core/stream-closed)
        (zero? length) 0
        ended? -1
        :else (let [size (.readPart this bytes start length)]
                (if (k/< size 0)
                  (do (set! ended? (not (.endPart this))) (recur))
                  size)))))
  (readPart [this bytes start length] (inflate-into this bytes start length))
  (endPart [_] false)
  (available [_] (cond (nil? source) (clojure.core/stream-closed) ended? 0 :else 1))
  (close [_]
    (when-let [open source]
      (set! source nil)
      (.close open))))

(defn InflaterInputStream/new
  ([in] (InflaterInputStream/new in (Inflater.)))
  ([in inflater] (k/make InflaterInputStream (BufferedInputStream. in) (clojure.core/expect-instance Inflater inflater) nil false))
  ([in inflater _size] (InflaterInputStream/new in inflater)))

(def GZIPInputStream/GZIP_MAGIC 0x8B1F)

(defn- read-gzip-header
  "Reads what follows the magic number."
  [source]
  (let [in (CheckedInputStream. source (doto (CRC32.) (.update 0x1F) (.update 0x8B)))
        header (read-exactly in 8)
        flag? (fn [bit] (bit-test (k/octet-at header 1) bit))]
    (when-not (k/= 8 (k/octet-at header 0)) (malformed "Unsupported compression method"))
    (when (flag? 2) (read-exactly in (read-little in 2)))
    (doseq [bit [3 4] :when (flag? bit)]
      (while (k/> (read-little in 1) 0)))
    (when (and (flag? 1) (not= (k/mod (.getValue (.getChecksum in)) 65536) (read-little source 2)))
      (malformed "Corrupt GZIP header"))))

(defclass java.util.zip.GZIPInputStream [] [InflaterInputStream]
  (endPart [_]
    (when-not (and (== (read-little source 4) (.getValue crc))
                   (== (read-little source 4) (k/mod (.getBytesWritten inflater) 4294967296)))
      (malformed "Corrupt GZIP trailer"))
    (.reset crc)
    (.reset inflater)
    ;; Members may follow one another. Anything else after one is ignored.
    (and (k/= 0x1F (.read source))
         (k/= 0x8B (.read source))
         (try (read-gzip-header source) true (catch ZipException _ false) (catch EOFException _ false)))))

(defn GZIPInputStream/new
  ([in]
   (let [source (BufferedInputStream. in)]
     (when-not (== (read-little source 2) GZIPInputStream/GZIP_MAGIC) (malformed "Not in GZIP format"))
     (read-gzip-header source)
     (k/make GZIPInputStream source (Inflater. true) (CRC32.) false)))
  ([in _size] (GZIPInputStream/new in)))

(defn- send-deflated! [^DeflaterOutputStream stream mode]
  (let [^Deflater deflater (.-deflater stream)]
    (flush-deflater! deflater mode)
    (when (k/> (waiting-count deflater) 0)
      (let [bytes (clojure.core/blank-bytes (waiting-count deflater))]
        (.write (.-out stream) bytes 0 (.deflate deflater bytes))))))

(defn- deflate-from [^DeflaterOutputStream stream bytes start length]
  (when (.finished (.-deflater stream))
    (throw (IOException. "write beyond end of stream")))
  (.setInput (.-deflater stream) bytes start length)
  (when-let [crc (.-crc stream)] (.update crc bytes start length))
  (send-deflated! stream 0))

(defn- finish-deflating! [^DeflaterOutputStream stream]
  (.finish (.-deflater stream))
  (send-deflated! stream 0))

;; crc is nil or follows the input. With syncs?, flush sends all that has been written.
(defclass java.util.zip.DeflaterOutputStream [deflater crc syncs? closed?] [FilterOutputStream]
  (write [this x]
    (let [bytes (if (number? x) (byte-array [(unchecked-byte x)]) x)]
      (.write this bytes 0 (alength bytes))))
  (write [this bytes start length] (deflate-from this bytes start length))
  (finish [this] (finish-deflating! this))
  (flush [this]
    (when syncs? (send-deflated! this Deflater/SYNC_FLUSH))
    (.flush out))
  (close [this]
    (when-not closed?
      (try
        (.finish this)
        (finally
          (set! closed? true)
          (.close out))))))

(defn DeflaterOutputStream/new
  ([out] (DeflaterOutputStream/new out false))
  ([out x] (if (boolean? x) (DeflaterOutputStream/new out (Deflater.) x) (DeflaterOutputStream/new out x false)))
  ([out deflater size-or-syncs?]
   (k/make DeflaterOutputStream (clojure.core/expect-instance OutputStream out) (clojure.core/expect-instance Deflater deflater)
           nil (true? size-or-syncs?) false))
  ([out deflater _size syncs?] (DeflaterOutputStream/new out deflater syncs?)))

(defn- little-fields
  "The octets of numbers. Each is followed by how many it takes."
  [& numbers-and-sizes]
  (reduce (fn [octets [n size]] (push-little octets n size)) (k/new-octets 0) (partition 2 numbers-and-sizes)))

(defclass java.util.zip.GZIPOutputStream [] [DeflaterOutputStream]
  (finish [this]
    (when-not (.finished deflater)
      (finish-deflating! this)
      (clojure.core/write-octets out (little-fields (.getValue crc) 4 (.getBytesRead deflater) 4)))))

(defn GZIPOutputStream/new
  ([out] (GZIPOutputStream/new out false))
  ([out size-or-syncs?]
   (clojure.core/write-octets (clojure.core/expect-instance OutputStream out) (little-fields 0x8B1F 2 8 1 0 6 255 1))
   (k/make GZIPOutputStream out (Deflater. -1 true) (CRC32.) (true? size-or-syncs?) false))
  ([out _size syncs?] (GZIPOutputStream/new out syncs?)))
