;; Streams, readers and writers that hold an open file.
(ns clojure.core)

(defn- io-failure []
  (throw (IOException. (k/failure-reason))))

(defn- path-text [file]
  (if (k/string? file) (tidy-path file) (.getPath (expect-instance File file))))

(defn- cannot-open-file [path]
  (throw (FileNotFoundException. (k/concat (tidy-path path) " (" (k/failure-reason) ")"))))

(defn- open-handle [file mode]
  (let [path (path-text file)]
    (or (k/open-file path mode) (cannot-open-file path))))

(defn- read-handle [handle bytes start length]
  (byte-range-end bytes start length)
  (if (zero? length)
    0
    (let [size (or (k/read-handle handle (bytes->octets bytes) (long start) (long length)) (io-failure))]
      (if (k/= size 0) -1 size))))

(defn- write-handle [handle bytes start length]
  (let [end (byte-range-end bytes start length)]
    (when-not (k/write-handle handle (bytes->octets bytes) (long start) end)
      (io-failure))))

(defn- close-handle [handle]
  (when (and handle (not (k/close-handle handle)))
    (io-failure)))

(defn- handle-size
  "The size of an open file, or nil for a pipe."
  [handle]
  (when-let [position (k/seek-handle handle :cur 0)]
    (let [size (k/seek-handle handle :end 0)]
      (k/seek-handle handle :set position)
      size)))

;; handle is nil once the stream is closed.
(defclass java.io.FileInputStream [handle] [InputStream]
  (read [_ bytes start length] (read-handle (or handle (stream-closed)) bytes start length))
  (skip [this n]
    (if (k/seek-handle (or handle (stream-closed)) :cur (long n))
      n
      (if (neg? n) (io-failure) (skip-by-reading this n))))
  (available [_]
    (if-let [size (handle-size (or handle (stream-closed)))]
      (max 0 (min (k/- size (k/seek-handle handle :cur 0)) 2147483647))
      0))
  (close [_]
    (let [open handle]
      (set! handle nil)
      (close-handle open))))

(defn FileInputStream/new [file]
  (k/make FileInputStream (open-handle file :rb)))

(defclass java.io.FileOutputStream [handle] [OutputStream]
  (write [_ bytes start length] (write-handle (or handle (stream-closed)) bytes start length))
  (close [_]
    (let [open handle]
      (set! handle nil)
      (close-handle open))))

(defn FileOutputStream/new
  {:io :writes-file}
  ([file] (FileOutputStream/new file false))
  ([file append?]
   (let [handle (open-handle file (if append? :ab :wb))]
     (when append? (k/seek-handle handle :end 0))
     (k/make FileOutputStream handle))))

(defclass java.io.FileReader [] [InputStreamReader])

(defn FileReader/new
  ([file] (FileReader/new file StandardCharsets/UTF_8))
  ([file charset] (InputStreamReader/construct FileReader (FileInputStream. file) charset)))

(defclass java.io.FileWriter [] [OutputStreamWriter])

(defn FileWriter/new
  {:io :writes-file}
  ([file] (FileWriter/new file false))
  ([file option]
   (if (instance? Charset option) (FileWriter/new file option false) (FileWriter/new file StandardCharsets/UTF_8 option)))
  ([file charset append?] (OutputStreamWriter/construct FileWriter (FileOutputStream. file append?) charset)))
