;; Reading and writing the file at a Path. Unlike those of java.io, these throw for text that a charset cannot carry.
(ns clojure.core)

(defclass java.nio.file.StandardOpenOption [] [Enum OpenOption])
(defconstants StandardOpenOption READ WRITE APPEND TRUNCATE_EXISTING CREATE CREATE_NEW DELETE_ON_CLOSE SPARSE SYNC DSYNC)

(defn- open-existing [path mode]
  (or (k/open-file (system-name path) mode) (path-failure path)))

(defn- create-and-open
  "The file can be written through the handle, whatever its permission bits are."
  [path bits mode]
  (when-not (k/create-file (system-name path) (bit-or bits 0600))
    (path-failure path))
  (let [handle (open-existing path mode)]
    (when-not (k/= 0600 (bit-and bits 0600))
      (change-bits path (bit-and bits (k/aget (path-status path true) :FileStatus/bits)) true))
    handle))

(defn- open-path
  "A handle, for a set of the names of options."
  [path option? bits]
  (let [writes? (or (option? "WRITE") (option? "APPEND"))
        mode (cond
               (not writes?) :rb
               (option? "APPEND") :ab
               (option? "TRUNCATE_EXISTING") (if (option? "READ") :w+b :wb)
               :else :r+b)]
    (cond
      (and (option? "APPEND") (or (option? "READ") (option? "TRUNCATE_EXISTING")))
      (throw (IllegalArgumentException. "APPEND is not allowed with READ or TRUNCATE_EXISTING"))
      (and writes? (or (option? "SYNC") (option? "DSYNC"))) (unavailable "Opening a file with SYNC or DSYNC")
      (and (option? "NOFOLLOW_LINKS") (Files/isSymbolicLink path))
      (throw (IOException. "Too many levels of symbolic links (NOFOLLOW_LINKS specified)")))
    (let [handle (cond
                   (and writes? (or (option? "CREATE_NEW") (and (option? "CREATE") (nil? (path-kind path false)))))
                   (create-and-open path bits mode)
                   (or (option? "CREATE") (path-status path true)) (open-existing path mode))]
      (when (option? "DELETE_ON_CLOSE")
        (k/delete-file (system-name path)))
      handle)))

(defn- option-names [options]
  (into #{} (map (fn [option] (.name (expect-instance OpenOption option)))) options))

(defn Files/newInputStream [path options]
  (let [option? (option-names options)]
    (when-let [refused (some option? ["WRITE" "APPEND"])]
      (throw (UnsupportedOperationException. (str "'" refused "' not allowed"))))
    (k/make FileInputStream (open-path path option? 0666))))

(defn Files/newOutputStream [path options]
  (let [option? (if (seq options) (option-names options) #{"CREATE" "TRUNCATE_EXISTING"})]
    (when (option? "READ")
      (throw (IllegalArgumentException. "READ not allowed")))
    (k/make FileOutputStream (open-path path (conj option? "WRITE") 0666))))

(defn Files/newBufferedReader
  ([path] (Files/newBufferedReader path StandardCharsets/UTF_8))
  ([path charset]
   (let [decoder (.newDecoder charset)]
     (BufferedReader. (InputStreamReader. (Files/newInputStream path nil) decoder)))))

(defn Files/newBufferedWriter
  ([path options] (Files/newBufferedWriter path StandardCharsets/UTF_8 options))
  ([path charset options]
   (let [encoder (.newEncoder charset)]
     (BufferedWriter. (OutputStreamWriter. (Files/newOutputStream path options) encoder)))))

(defn Files/readAllBytes [path]
  (with-open [in (Files/newInputStream path nil)]
    (.readAllBytes in)))

(defn Files/readString
  ([path] (Files/readString path StandardCharsets/UTF_8))
  ([path charset] (decode-bytes (Files/readAllBytes path) (.newDecoder charset))))

(defn Files/readAllLines
  ([path] (Files/readAllLines path StandardCharsets/UTF_8))
  ([path charset] (with-open [reader (Files/newBufferedReader path charset)] (ArrayList. (vec (line-seq reader))))))

(defn Files/lines
  ([path] (Files/lines path StandardCharsets/UTF_8))
  ([path charset]
   (let [reader (Files/newBufferedReader path charset)]
     (.onClose (line-stream reader) (fn [] (.close reader))))))

(defn Files/write
  ([path contents options]
   (if (bytes? contents)
     (with-open [out (Files/newOutputStream path options)]
       (.write out contents)
       path)
     (Files/write path contents StandardCharsets/UTF_8 options)))
  ([path lines charset options]
   (expect-instance Iterable lines)
   (with-open [writer (Files/newBufferedWriter path charset options)]
     (run! (fn [line] (.append (.append writer (when line (expect-instance CharSequence line))) "\n")) lines)
     path)))

(defn Files/writeString
  ([path text options] (Files/writeString path text StandardCharsets/UTF_8 options))
  ([path text charset options]
   (Files/write path (encode-text (.toString (expect-instance CharSequence text)) (.newEncoder charset)) options)))

(defn Files/mismatch [path other]
  (with-open [ours (Files/newInputStream path nil)
              theirs (Files/newInputStream other nil)]
    (loop [offset 0]
      (let [a (.readNBytes ours 65536)
            b (.readNBytes theirs 65536)]
        (cond
          (not (Arrays/equals a b)) (+ offset (count (take-while true? (map = a b))))
          (zero? (alength a)) -1
          :else (recur (+ offset (alength a))))))))
