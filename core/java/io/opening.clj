;; What slurp, spit and clojure.java.io can open, and how.
(ns clojure.core)

(defn- io-factory []
  (k/table-get protocols-by-interface-name "clojure.java.io.IOFactory"))

(defn- io-factory-method
  "The function that opens x, in a program that has clojure.java.io's IOFactory and so may have extended it."
  [x key]
  (when-let [protocol (io-factory)]
    (.openerFor protocol x key)))

;; Methods, so that a program with no protocols links none of this.
(extend-class Protocol
  (openerFor [protocol x key] (resolve-protocol-method protocol x key))
  (slurpThrough [_ path] (slurp-by-reader path nil)))

(defn- cannot-open [x role]
  (throw (IllegalArgumentException. (str "Cannot open <" (pr-str x) "> as " role "."))))

(defn- open-input-stream [x options]
  (if-let [open (io-factory-method x :clojure.java.io/make-input-stream:2)]
    (open x options)
    (if (nil? x) (cannot-open x "an InputStream") (.openInput x options))))

(defn- open-output-stream [x options]
  (if-let [open (io-factory-method x :clojure.java.io/make-output-stream:2)]
    (open x options)
    (if (nil? x) (cannot-open x "an OutputStream") (.openOutput x options))))

(defn- open-reader [x options]
  (if-let [open (io-factory-method x :clojure.java.io/make-reader:2)]
    (open x options)
    (if (nil? x) (cannot-open x "a Reader") (.openReader x options))))

(defn- open-writer [x options]
  (if-let [open (io-factory-method x :clojure.java.io/make-writer:2)]
    (open x options)
    (if (nil? x) (cannot-open x "a Writer") (.openWriter x options))))

(defn- chosen-charset [options]
  (as-charset (or (:encoding options) StandardCharsets/UTF_8)))

;; The charset is checked first, so that a wrong name empties no file.
(extend-class Object
  (openInput [x _] (cannot-open x "an InputStream"))
  (openOutput [x _] (cannot-open x "an OutputStream"))
  (openReader [x options]
    (let [charset (chosen-charset options)]
      (BufferedReader. (InputStreamReader. (open-input-stream x options) charset))))
  (openWriter [x options]
    (let [charset (chosen-charset options)]
      (BufferedWriter. (OutputStreamWriter. (open-output-stream x options) charset)))))

(extend-class InputStream
  (openInput [in _] (if (instance? BufferedInputStream in) in (BufferedInputStream. in))))

(extend-class OutputStream
  (openOutput [out _] (if (instance? BufferedOutputStream out) out (BufferedOutputStream. out))))

(extend-class Reader
  (openReader [reader _] (if (instance? BufferedReader reader) reader (BufferedReader. reader))))

(extend-class Writer
  (openWriter [writer _] (if (instance? BufferedWriter writer) writer (BufferedWriter. writer))))

(extend-class File
  (openInput [file options] (.openInput (FileInputStream. file) options))
  (openOutput [file options] (.openOutput (FileOutputStream. file (:append options)) options)))

(defn- file-url-path
  "The path that the path of a file URL stands for. Unlike in a form, a plus sign is no space."
  [path]
  (URLDecoder/decode (k/replace-text "+" "%2B" path)))

(defn- ^:rare url-path [url]
  (cond
    (k/prefix? "file://localhost/" url) (file-url-path (subs url 16))
    (k/prefix? "file:" url) (file-url-path (subs url 5))
    :else (unavailable (k/concat "Opening the URL " url))))

(defn- named-path [name]
  (if (or (k/prefix? "file:" name) (k/prefix? "http:" name) (k/prefix? "https:" name)
          (k/prefix? "ftp:" name) (k/prefix? "jar:" name))
    (url-path name)
    name))

(extend-class String
  (openInput [name options]
    (.openInput (if (jolt.http/url-origin name) (jolt.http/open-http-url name) (FileInputStream. (named-path name))) options))
  (openOutput [name options] (.openOutput (FileOutputStream. (named-path name) (:append options)) options)))

(extend-class URI
  (openInput [uri options] (.openInput (.toString uri) options))
  (openOutput [uri options] (.openOutput (.toString uri) options)))

(extend-class JavaArray
  (openInput [array options]
    (if (bytes? array) (.openInput (ByteArrayInputStream. array) options) (cannot-open array "an InputStream")))
  (openReader [array options]
    (.openReader (if (char-array? array) (CharArrayReader. array) (.openInput array options)) options)))

(defn- ^:rare slurp-by-reader [f options]
  (with-open [reader (open-reader f options)]
    (.readRemaining reader)))

(defn- slurp-path
  "Most scripts start with this, so it loads none of the streams."
  [path]
  (let [handle (or (k/open-file path :rb) (cannot-open-file path))
        piece (k/new-octets 65536)]
    (try
      (loop [octets (k/new-octets 0)]
        (let [size (or (k/read-handle handle piece 0 65536) (io-failure))]
          (if (k/= size 0) (decode-utf-8 octets) (recur (k/copy-octets octets piece (k/octet-count octets) 0 size)))))
      (finally (k/close-handle handle)))))

(defn- slurp-file
  "What slurp of a path that is surely no URL compiles to. It links no streams and no HTTP."
  [path]
  (if-let [protocol (io-factory)]
    (.slurpThrough protocol path)
    (slurp-path path)))

(defn slurp
  "All the text of a file, stream or reader, which is then closed. :encoding names a charset other than UTF-8."
  {:fast-paths [(slurp-file :file-path)], :io :reads-file, :unrepeatable true}
  ([f]
   (if (and (k/string? f) (nil? (k/offset-of f ":" 0)) (not (k/suffix? "/" f)))
     (slurp-file f)
     (slurp-by-reader f nil)))
  ([f & {:as options}] (slurp-by-reader f options)))

(defn- spit-with [f content options]
  (with-open [writer (open-writer f options)]
    (.write writer (str content))))

(defn spit
  "Writes (str content) to a file, stream or writer, which is then closed. With :append true, a file keeps its text.
  :encoding names a charset other than UTF-8."
  {:io :writes-file, :unrepeatable true}
  ([f content] (spit-with f content nil))
  ([f content & {:as options}] (spit-with f content options)))
