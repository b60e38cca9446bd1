(ns clojure.java.io
  "Files, readers, writers and streams. Text is in UTF-8 unless :encoding names another charset.")

(defprotocol Coercions
  "Things that stand for a file or a URL."
  (as-file [x] "The File that x stands for.")
  (as-url [x] "The URL that x stands for."))

(defn- url->file [url]
  (case (.getProtocol url)
    "file" (File. (clojure.core/file-url-path (.getFile url)))
    "resource" (clojure.core/unavailable "A resource as a File")
    (throw (IllegalArgumentException. (str "Not a file: " url)))))

(extend-protocol Coercions
  nil
  (as-file [_] nil)
  (as-url [_] nil)
  String
  (as-file [path] (File. path))
  (as-url [text] (URL. text))
  File
  (as-file [f] f)
  (as-url [f] (.toURL (.toURI f)))
  URL
  (as-file [url] (url->file url))
  (as-url [url] url)
  URI
  (as-file [uri] (url->file (.toURL uri)))
  (as-url [uri] (.toURL uri)))

(defprotocol IOFactory
  "Things that can be opened. opts is a map that may have :append and :encoding."
  (make-reader [x opts] "A BufferedReader on x.")
  (make-writer [x opts] "A BufferedWriter on x.")
  (make-input-stream [x opts] "A BufferedInputStream on x.")
  (make-output-stream [x opts] "A BufferedOutputStream on x."))

(extend-protocol IOFactory
  nil
  (make-reader [x _] (cannot-open x "a Reader"))
  (make-writer [x _] (cannot-open x "a Writer"))
  (make-input-stream [x _] (cannot-open x "an InputStream"))
  (make-output-stream [x _] (cannot-open x "an OutputStream"))
  Object
  (make-reader [x opts] (.openReader x opts))
  (make-writer [x opts] (.openWriter x opts))
  (make-input-stream [x opts] (.openInput x opts))
  (make-output-stream [x opts] (.openOutput x opts)))

(def default-streams-impl
  "Methods to extend IOFactory with. Its readers and writers are made from the streams, which it cannot open."
  {:make-reader (fn [x opts] (make-reader (make-input-stream x opts) opts))
   :make-writer (fn [x opts] (make-writer (make-output-stream x opts) opts))
   :make-input-stream (fn [x _] (cannot-open x "an InputStream"))
   :make-output-stream (fn [x _] (cannot-open x "an OutputStream"))})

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
  {:io :reads-file}
  [x & {:as opts}]
  (open-reader x opts))

(defn writer
  "A BufferedWriter on a file, path or writer. With :append true, a file keeps its text."
  {:io :writes-file}
  [x & {:as opts}]
  (open-writer x opts))

(defn input-stream
  "A BufferedInputStream on a file, path, array of bytes or stream."
  {:io :reads-file}
  [x & {:as opts}]
  (open-input-stream x opts))

(defn output-stream
  "A BufferedOutputStream on a file, path or stream. With :append true, a file keeps its bytes."
  {:io :writes-file}
  [x & {:as opts}]
  (open-output-stream x opts))

(defn delete-file
  "Deletes a file and returns true. If it cannot, returns silently when that is truthy, and otherwise throws."
  {:io :writes-file}
  [f & [silently]]
  (or (.delete (file f))
      silently
      (throw (IOException. (str "Couldn't delete " f)))))

(defn make-parents
  "Creates the missing directories above the file that the arguments name, as for file."
  [f & more]
  (when-let [parent (.getParentFile (apply file f more))]
    (.mkdirs parent)))

(defn- copy-to-stream [input out opts]
  (cond
    (instance? InputStream input) (copy-stream input out)
    (bytes? input) (.write out input)
    :else (let [writer (OutputStreamWriter. out (chosen-charset opts))]
            (copy-to-writer input writer opts)
            (.flush writer))))

(defn- copy-to-writer [input writer opts]
  (cond
    (string? input) (.write writer input)
    (instance? Reader input) (.transferTo input writer)
    :else (.transferTo (open-reader input opts) writer)))

(defn- copyable? [input output]
  (and (or (string? input) (bytes? input) (char-array? input)
           (instance? InputStream input) (instance? Reader input) (instance? File input))
       (or (instance? OutputStream output) (instance? Writer output) (instance? File output))))

(defn copy
  "Copies a string, reader, stream, array or File to a writer, stream or File. Bytes stay as they are."
  {:io :writes-any-file}
  [input output & {:as opts}]
  (when-not (copyable? input output)
    (throw (IllegalArgumentException.
            (str "No method in multimethod 'do-copy' for dispatch value: " [(type input) (type output)]))))
  (cond
    (instance? File input) (with-open [in (FileInputStream. input)] (copy in output opts))
    (instance? File output) (with-open [out (FileOutputStream. output)] (copy-to-stream input out opts))
    (instance? Writer output) (copy-to-writer input output opts)
    :else (copy-to-stream input output opts))
  nil)

(defn resource
  "The URL of a file on the search path, or of one that a class loader finds. Nil if there is none."
  {:compiler :finds-resource}
  ([n] (resource n (RT/baseLoader)))
  ([n loader] (.getResource loader n)))
