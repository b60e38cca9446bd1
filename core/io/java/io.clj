(ns clojure.java.io
  "Files, readers, writers and streams. Text files are in UTF-8.")

(defprotocol Coercions
  "Things that stand for a file."
  (as-file [x] "The File that x stands for."))

(extend-protocol Coercions
  nil
  (as-file [_] nil)
  String
  (as-file [path] (File. path))
  File
  (as-file [f] f))

(defn as-relative-path
  "The path of x as a string. Throws if it is absolute."
  [x]
  (let [f (as-file x)]
    (when (.isAbsolute f)
      (throw (IllegalArgumentException. (str f " is not a relative path"))))
    (.getPath f)))

(defn file
  "The File for a path. Each further argument is a path relative to the one before."
  ([arg] (as-file arg))
  ([parent child] (File. (as-file parent) (as-relative-path child)))
  ([parent child & more] (reduce file (file parent child) more)))

(defn reader
  "A BufferedReader on a file, path or reader."
  [x & {:as opts}]
  (open-reader x opts))

(defn writer
  "A BufferedWriter on a file, path or writer. With :append true, a file keeps its text."
  [x & {:as opts}]
  (open-writer x opts))

(defn input-stream
  "A BufferedInputStream on a file, path, array of bytes or stream."
  [x & _opts]
  (open-input-stream x))

(defn output-stream
  "A BufferedOutputStream on a file, path or stream. With :append true, a file keeps its bytes."
  [x & {:as opts}]
  (open-output-stream x opts))

(defn delete-file
  "Deletes a file and returns true. If it cannot, returns silently when that is truthy, and otherwise throws."
  [f & [silently]]
  (or (.delete (file f))
      silently
      (throw (IOException. (str "Couldn't delete " f)))))

(defn make-parents
  "Creates the missing directories above the file that the arguments name, as for file."
  [f & more]
  (when-let [parent (.getParentFile (apply file f more))]
    (.mkdirs parent)))

(defn- copy-bytes [input output]
  (let [source (open-input-stream input)]
    (if (instance? File output)
      (with-open [target (FileOutputStream. output)] (.transferTo source target))
      (.transferTo source output))))

(defn copy
  "Copies a string, reader, stream, array or File to a writer, stream or File. Bytes stay as they are."
  [input output & {:as opts}]
  (if (and (or (instance? File input) (instance? InputStream input) (bytes? input))
           (or (instance? File output) (instance? OutputStream output)))
    (copy-bytes input output)
    (let [text (if (string? input) input (.readRemaining (open-reader input opts)))]
      (cond
        (instance? Writer output) (.write output text)
        (instance? OutputStream output) (doto (open-writer output opts) (.write text) (.flush))
        :else (spit (expect-instance File output) text opts))))
  nil)

(defn resource
  "The URL of a text file on the search path, for slurp or reader. Nil if there is none."
  ([n] (resource-url n (k/resource-text (as-string n))))
  ([n _loader] (resource n)))
