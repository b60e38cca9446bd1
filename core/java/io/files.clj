;; java.io.File. Paths use slashes.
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
  (if-let [status (k/file-status path true)] (k/aget status index) default))

(definterface java.io.FileFilter [])
(definterface java.io.FilenameFilter [])

(defn- change-permission [path bit allowed? owner-only?]
  (if-let [bits (or (k/file-mode path true) (file-fact path 2 nil))]
    (let [mask (k/* bit (if owner-only? 64 73))]
      (k/set-permissions path (k/bit-and 07777 (if allowed? (k/bit-or bits mask) (k/bit-and bits (k/bit-xor mask -1))))))
    false))

(defn- create-file
  "False if the name is taken."
  [path bits]
  (or (k/create-file path bits)
      (if (k/= (k/failure-reason) "File exists") false (io-failure))))

(defn- accepted-children [directory filter]
  (when-let [names (k/list-directory (file-system-path directory))]
    (filterv (fn [child]
               (cond
                 (nil? filter) true
                 (instance? FilenameFilter filter) (.accept filter directory (.getName child))
                 (instance? FileFilter filter) (.accept filter child)
                 :else (filter child)))
             (map (fn [name] (if (k/= "" (.getPath directory)) (File. name) (File. directory name)))
                  (array-seq names 0)))))

(defn- file-system-path
  "The empty path is the working directory."
  [file]
  (if (k/= "" (.getPath file)) "." (.getPath file)))

(defclass java.io.File [path] [Comparable Serializable]
  (toString [_] path)
  (equals [_ other] (and (instance? File other) (k/= path (.getPath other))))
  (hashCode [_] (bit-xor (.hashCode path) 1234321))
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
  (toURI [this]
    (let [absolute (.getAbsolutePath this)]
      (URI. "file" nil (if (and (.isDirectory this) (not (k/= absolute "/"))) (k/concat absolute "/") absolute) nil)))
  (exists [this] (some? (file-fact (file-system-path this) 0 nil)))
  (isFile [_] (k/= :file (file-fact path 0 nil)))
  (isDirectory [this] (k/= :directory (file-fact (file-system-path this) 0 nil)))
  (isHidden [this] (.startsWith (.getName this) "."))
  (length [this] (file-fact (file-system-path this) 1 0))
  (lastModified [this]
    (if-let [times (k/file-times (file-system-path this) true)] (k/div (k/aget times :FileTimes/modified) 1000) 0))
  (setLastModified [_ millis]
    (when (neg? millis)
      (throw (IllegalArgumentException. "Negative time")))
    (if-let [times (k/file-times path true)]
      (k/set-file-times path (k/aget times :FileTimes/accessed) (k/* 1000 (unbox-double millis)) true)
      false))
  (canRead [this] (k/accessible? (file-system-path this) 4))
  (canWrite [this] (k/accessible? (file-system-path this) 2))
  (canExecute [this] (k/accessible? (file-system-path this) 1))
  (setReadable [this allowed?] (.setReadable this allowed? true))
  (setReadable [_ allowed? owner-only?] (change-permission path 4 allowed? owner-only?))
  (setWritable [this allowed?] (.setWritable this allowed? true))
  (setWritable [_ allowed? owner-only?] (change-permission path 2 allowed? owner-only?))
  (setExecutable [this allowed?] (.setExecutable this allowed? true))
  (setExecutable [_ allowed? owner-only?] (change-permission path 1 allowed? owner-only?))
  (setReadOnly [this] (.setWritable this false false))
  (list [this] (.list this nil))
  (list [this filter]
    (when-let [children (accepted-children this (if (fn? filter) (fn [child] (filter this (.getName child))) filter))]
      (into-array String (map (fn [child] (.getName child)) children))))
  (listFiles [this] (.listFiles this nil))
  (listFiles [this filter] (when-let [children (accepted-children this filter)] (into-array File children)))
  (mkdir [_] (k/make-directory path 0777))
  (mkdirs [this]
    (let [target (.getCanonicalFile this)]
      (when-not (.exists target)
        (.mkdirs (.getParentFile target)))
      (.mkdir target)))
  (createNewFile [_] (create-file path 0666))
  (delete [_] (k/delete-file path))
  (deleteOnExit [_] (delete-on-exit path))
  (renameTo [_ other] (k/rename-file path (.getPath other))))

(defn- uri-file-path [uri]
  (cond
    (not (.isAbsolute uri)) (throw (IllegalArgumentException. "URI is not absolute"))
    (not= "file" (.getScheme uri)) (throw (IllegalArgumentException. "URI scheme is not \"file\""))
    (.getAuthority uri) (throw (IllegalArgumentException. "URI has an authority component"))
    :else (or (.getPath uri) (throw (IllegalArgumentException. "URI is not hierarchical")))))

(defn File/new
  ([path] (k/make File (tidy-path (if (instance? URI path) (uri-file-path path) (expect-instance String path)))))
  ([parent child]
   (File/new (if (nil? parent) child (k/concat (.toString parent) "/" (expect-instance String child))))))

(defn File/listRoots []
  (into-array File [(File. "/")]))

(defn- canonical-file [file]
  (if-let [real (k/real-path (.getPath file))]
    (File. real)
    (let [parent (canonical-file (.getParentFile file))
          child (.getName file)]
      (cond
        (k/= child ".") parent
        (k/= child "..") (or (.getParentFile parent) parent)
        :else (File. parent child)))))

(defn- temporary-digits []
  (str (rand-int 1000000000) (k/mod (k/clock-nanos) 1000000000)))

(defn File/createTempFile
  ([prefix suffix] (File/createTempFile prefix suffix nil))
  ([prefix suffix directory]
   (when (< (count prefix) 3)
     (throw (IllegalArgumentException. (str "Prefix string \"" prefix "\" too short: length must be at least 3"))))
   (let [file (File. (or directory (System/getProperty "java.io.tmpdir"))
                     (str (.getName (File. prefix)) (temporary-digits) (or suffix ".tmp")))]
     (if (.createNewFile file) file (recur prefix suffix directory)))))

(defn file-seq
  "A lazy sequence of a file and, if it is a directory, of everything under it."
  {:io :reads-file}
  [dir]
  (tree-seq (fn [file] (.isDirectory file)) (fn [file] (seq (.listFiles file))) dir))
