;; Files. Paths use slashes, and text is UTF-8.
(ns clojure.core)

(def File/separator "/")
(def File/separatorChar \/)
(def File/pathSeparator ":")
(def File/pathSeparatorChar \:)

(defn- absolute-path? [path]
  (.startsWith path "/"))

(defn- tidy-path
  "A path without doubled or trailing slashes."
  [path]
  (cond
    (k/index-of path "//" 0) (recur (.replace path "//" "/"))
    (and (k/> (k/text-length path) 1) (.endsWith path "/")) (k/substring path 0 (k/- (k/text-length path) 1))
    :else path))

(defn- file-fact
  "One item of a file's status, or default if there is no such file."
  [path index default]
  (if-let [status (k/file-status path)] (k/aget status index) default))

(defclass java.io.File [path] [Comparable Serializable]
  (toString [_] path)
  (equals [_ other] (and (instance? File other) (k/= path (.getPath other))))
  (hashCode [_] (.hashCode path))
  (compareTo [_ other] (.compareTo path (.getPath other)))
  (getPath [_] path)
  (getName [_] (subs path (k/+ (.lastIndexOf path "/") 1)))
  (getParent [_]
    (let [slash (.lastIndexOf path "/")]
      (cond
        (k/> slash 0) (k/substring path 0 slash)
        (and (k/= slash 0) (not (k/= path "/"))) "/")))
  (getParentFile [this] (when-let [parent (.getParent this)] (File. parent)))
  (isAbsolute [_] (absolute-path? path))
  (getAbsoluteFile [this] (if (absolute-path? path) this (File. (k/working-directory) path)))
  (getAbsolutePath [this] (.getPath (.getAbsoluteFile this)))
  (getCanonicalFile [this] (canonical-file (.getAbsoluteFile this)))
  (getCanonicalPath [this] (.getPath (.getCanonicalFile this)))
  (exists [_] (some? (k/file-status path)))
  (isFile [_] (k/= :file (file-fact path 0 nil)))
  (isDirectory [_] (k/= :directory (file-fact path 0 nil)))
  (isHidden [this] (.startsWith (.getName this) "."))
  (length [_] (file-fact path 1 0))
  (lastModified [_] (file-fact path 2 0))
  (list [_] (when-let [names (k/list-directory path)] (into-array String (array-seq names 0))))
  (listFiles [this]
    (when-let [names (k/list-directory path)]
      (into-array File (map (fn [child] (File. this child)) (array-seq names 0)))))
  (mkdir [_] (k/make-directory path))
  (mkdirs [this]
    (let [target (.getCanonicalFile this)]
      (when-not (.exists target)
        (.mkdirs (.getParentFile target)))
      (.mkdir target)))
  (createNewFile [this]
    (cond
      (.exists this) false
      (k/write-file path "" true) true
      :else (throw (IOException. (k/concat "Cannot create " path)))))
  (delete [_] (k/delete-file path))
  (renameTo [_ other] (k/rename-file path (.getPath other))))

(defn File/new
  ([path] (k/make File (tidy-path (expect-instance String path))))
  ([parent child]
   (File/new (if (nil? parent) child (k/concat (.toString parent) "/" (expect-instance String child))))))

(defn- canonical-file [file]
  (if-let [real (k/real-path (.getPath file))]
    (File. real)
    (let [parent (canonical-file (.getParentFile file))
          child (.getName file)]
      (cond
        (k/= child ".") parent
        (k/= child "..") (or (.getParentFile parent) parent)
        :else (File. parent child)))))

(defn File/createTempFile
  ([prefix suffix] (File/createTempFile prefix suffix nil))
  ([prefix suffix directory]
   (let [file (File. (or directory (System/getProperty "java.io.tmpdir"))
                     (str prefix (rand-int 1000000000) (System/nanoTime) (or suffix ".tmp")))]
     (if (.createNewFile file) file (recur prefix suffix directory)))))

(defn- unopenable [path]
  (let [kind (file-fact path 0 nil)
        reason (cond
                 (nil? kind) "No such file or directory"
                 (k/= kind :directory) "Is a directory"
                 :else "Permission denied")]
    (FileNotFoundException. (k/concat path " (" reason ")"))))

(defn- path-text [file]
  (if (k/string? file) file (.getPath (expect-instance File file))))

(defn- file-text [file]
  (or (k/read-file (path-text file)) (throw (unopenable (path-text file)))))

(defn- store-text [path text append?]
  (when-not (k/write-file path text append?)
    (throw (unopenable path))))

(defclass java.io.FileReader [] [InputStreamReader])

(defn FileReader/new [file]
  (text-reader FileReader (file-text file) nil))

(defclass java.io.FileWriter [] [BatchingWriter])

(defn FileWriter/new
  ([file] (FileWriter/new file false))
  ([file append?]
   (let [path (path-text file)]
     (store-text path "" append?)
     (k/make FileWriter (k/buffer) (fn [text] (store-text path text true)) nil))))

(defn- check-encoding [encoding]
  (when-not (or (nil? encoding) (contains? #{"UTF-8" "utf-8" "UTF8" "utf8"} (str encoding)))
    (throw (UnsupportedEncodingException. (str encoding ": only UTF-8 is supported")))))

(defn- opened-path [x role]
  (cond
    (instance? File x) (.getPath x)
    (not (k/string? x)) (throw (IllegalArgumentException. (str "Cannot open <" (pr-str x) "> as a " role ".")))
    (.startsWith x "file:") (subs x 5)
    (some #(k/prefix? % x) ["http:" "https:" "ftp:" "jar:"])
    (throw (UnsupportedOperationException. (str "Cannot open " x ": URLs are not supported")))
    :else x))

(defn- opened-text-path [x role options]
  (check-encoding (:encoding options))
  (opened-path x role))

(defn- open-reader [x options]
  (cond
    (k/find-method x :asReader:2) (BufferedReader. (.asReader x (:encoding options)))
    (instance? BufferedReader x) x
    (instance? Reader x) (BufferedReader. x)
    (instance? URL x) (BufferedReader. (.openReader x))
    :else (BufferedReader. (FileReader. (opened-text-path x "Reader" options)))))

(defn- open-writer [x options]
  (cond
    (instance? OutputStream x) (BufferedWriter. (.asWriter x (:encoding options)))
    (instance? BufferedWriter x) x
    (instance? Writer x) (BufferedWriter. x)
    :else (BufferedWriter. (FileWriter. (opened-text-path x "Writer" options) (boolean (:append options))))))

(defn slurp
  "All the text of a file or reader, which is then closed."
  [f & {:as options}]
  (with-open [reader (open-reader f options)]
    (.readRemaining reader)))

(defn spit
  "Writes (str content) to a file or writer, which is then closed. With :append true, a file keeps its text."
  [f content & {:as options}]
  (with-open [writer (open-writer f options)]
    (.write writer (str content))))

(defn file-seq
  "A lazy sequence of a file and, if it is a directory, of everything under it."
  [dir]
  (tree-seq (fn [file] (.isDirectory file)) (fn [file] (seq (.listFiles file))) dir))
