;; Reads the entries of an archive in any order, by its central directory.
(ns jolt.zip)

;; Several of these share one open file, so each seeks before it reads.
(defclass jolt.ArchiveSection [archive place] [InputStream]
  (read [_ bytes start length]
    (let [handle (or (.-handle ^ZipFile archive) (clojure.core/stream-closed))]
      (k/seek-handle handle :set place)
      (let [size (clojure.core/read-handle handle bytes start length)]
        (set! place (k/+ place (max size 0)))
        size))))

(defn- section [archive place]
  (if (neg? place) (malformed "invalid END header (bad central directory offset)") (BufferedInputStream. (k/make ArchiveSection archive place))))

(defn- expect-signature [in signature problem]
  (when-not (== signature (read-little in 4)) (malformed problem))
  in)

(defn- read-directory!
  "An archive ends with a record that locates its directory, and a comment. Other data may precede the archive."
  [^ZipFile archive file-size]
  (let [tail-start (max 0 (k/- file-size (k/+ 42 0xFFFF)))
        tail (read-exactly (section archive tail-start) (k/- file-size tail-start))
        signed? (fn [at signature] (and (k/>= at 0) (== signature (little-number tail at 4))))
        comment-end (fn [at] (+ at 22 (little-number tail (k/+ at 20) 2)))
        at (or (first (filter (fn [at] (and (signed? at end-signature) (k/<= (comment-end at) (k/octet-count tail))))
                              (range (k/- (k/octet-count tail) 22) -1 -1)))
               (malformed (if (k/= file-size 0) "zip file is empty" "zip END header not found")))
        wide-end (when (signed? (k/- at 20) 0x07064B50) (little-number tail (k/- at 12) 8))
        [record size-at width] (if wide-end [(read-exactly (section archive wide-end) 56) 40 8] [tail (k/+ at 12) 4])
        size (little-number record size-at width)
        start (- (or wide-end (k/+ tail-start at)) size)
        shift (- start (little-number record (k/+ size-at width) width))
        in (ByteArrayInputStream. (clojure.core/octets->bytes (read-exactly (section archive start) size)))]
    (when (k/> (comment-end at) (k/+ at 22))
      (set! (.-comment archive) (clojure.core/octets->text (k/octet-slice tail (k/+ at 22) (comment-end at)) (.-charset archive))))
    (while (pos? (.available in))
      (let [^ZipEntry entry (read-entry (expect-signature in central-signature "invalid CEN header (bad signature)") true (.-charset archive))]
        (set! (.-place entry) (+ (.-place entry) shift))
        (set! (.-listed archive) (conj (.-listed archive) entry))
        (k/table-put (.-named archive) (.-name entry) entry)))))

(defn- open-entries [^ZipFile archive]
  (if (.-handle archive) (.-listed archive) (throw (IllegalStateException. "zip file closed"))))

(defclass java.util.zip.ZipFile [path handle charset listed named comment] [Closeable]
  (getName [_] path)
  (getComment [_] comment)
  (size [this] (count (open-entries this)))
  (entries [this] (Collections/enumeration (mapv (fn [entry] (.copyOf this entry)) (open-entries this))))
  (stream [this] (.map (.stream (open-entries this)) (fn [entry] (.copyOf this entry))))
  (getEntry [this name]
    (open-entries this)
    (some->> (or (k/table-get named (clojure.core/as-string name)) (k/table-get named (k/concat name "/"))) (.copyOf this)))
  (copyOf [_ entry] (.clone entry))
  (getInputStream [this wanted]
    (open-entries this)
    (when-let [^ZipEntry entry (k/table-get named (.getName wanted))]
      (let [in (expect-signature (section this (.-place entry)) local-signature "ZipFile invalid LOC header (bad signature)")]
        (read-entry in false charset)
        (doto (ZipInputStream. in charset) (start-entry! entry)))))
  (close [_]
    (let [open handle]
      (set! handle nil)
      (clojure.core/close-handle open))))

(defn- open-archive [type file charset]
  (when-not (.exists (File. (clojure.core/path-text file)))
    (throw (NoSuchFileException. (clojure.core/path-text file))))
  (let [handle (clojure.core/open-handle file :rb)
        archive (k/make type (clojure.core/path-text file) handle charset [] (k/table) nil)]
    (try
      (doto archive (read-directory! (or (clojure.core/handle-size handle) 0)))
      (catch Throwable e (.close archive) (throw e)))))

(defn ZipFile/new
  ([file] (ZipFile/new file StandardCharsets/UTF_8))
  ([file charset] (open-archive ZipFile file (if (number? charset) StandardCharsets/UTF_8 charset))))

(def ZipFile/OPEN_READ 1)
