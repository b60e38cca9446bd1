;; Paths, and the one file system that they belong to.
(ns clojure.core)

(definterface java.nio.file.Watchable [])
(definterface java.nio.file.Path [Comparable Iterable Watchable])
(defclass java.nio.file.Paths [] [])
(defclass java.nio.file.InvalidPathException [] [IllegalArgumentException])

(defn- parse-path [text]
  (when (k/index-of (as-string text) "\u0000" 0)
    (throw (InvalidPathException. (k/concat "Nul character not allowed: " text))))
  (k/make UnixPath (tidy-path text)))

(defn- as-path [x]
  (if (k/string? x) (parse-path x) (expect-instance Path x)))

(defn- path-names
  "The names between the slashes. The root and the empty path have none."
  [path]
  (filterv (fn [name] (not (k/= name ""))) (array-seq (k/split-text "/" (.toString path)) 0)))

(defn- counted-names
  "The empty path counts as one name."
  [path]
  (if (k/= "" (.toString path)) [""] (path-names path)))

(defn- names->path [absolute? names]
  (k/make UnixPath (k/concat (if absolute? "/" "") (k/join-text (to-raw-array names) "/"))))

(defn- system-name
  "What the system is told for a path."
  [path]
  (let [text (.toString (expect-instance Path path))]
    (if (k/= text "") "." text)))

(defn- without-dots [absolute? names up?]
  (reduce (fn [kept name]
            (cond
              (k/= name ".") kept
              (not (k/= name "..")) (conj kept name)
              (and (seq kept) (not (k/= (peek kept) "..")) (up? kept)) (pop kept)
              (and absolute? (empty? kept)) kept
              :else (conj kept name)))
          []
          names))

(defn- relative-path [base other]
  (when-not (k/= (.isAbsolute base) (.isAbsolute other))
    (throw (IllegalArgumentException. "'other' is different type of Path")))
  (let [from (path-names (.normalize base))
        to (path-names (.normalize other))
        shared (count (take-while true? (map = from to)))]
    (when (some #{".."} (drop shared from))
      (throw (IllegalArgumentException. (str "Unable to compute relative path from " base " to " other))))
    (names->path false (concat (repeat (- (count from) shared) "..") (drop shared to)))))

(defn- path-octets [path]
  (vec (text-octets (.toString path) StandardCharsets/UTF_8)))

(defclass sun.nio.fs.UnixPath [text] [Path]
  (toString [_] text)
  (equals [_ other] (and (instance? UnixPath other) (k/= text (.toString other))))
  (hashCode [this] (reduce (fn [code octet] (unchecked-int (+ (* 31 code) octet))) 0 (path-octets this)))
  (compareTo [this other]
    (let [ours (path-octets this)
          theirs (path-octets (expect-instance Path other))]
      (or (first (remove zero? (map - ours theirs))) (- (count ours) (count theirs)))))
  (getFileSystem [_] (FileSystems/getDefault))
  (isAbsolute [_] (absolute-path? text))
  (getRoot [_] (when (absolute-path? text) (k/make UnixPath "/")))
  (getFileName [_] (when-not (k/= text "/") (k/make UnixPath (.getName (File. text)))))
  (getParent [_] (when-let [parent (.getParent (File. text))] (k/make UnixPath parent)))
  (getNameCount [this] (narrowed Integer/TYPE (count (counted-names this))))
  (getName [this index] (.subpath this index (inc index)))
  (subpath [this start end]
    (let [names (counted-names this)]
      (when-not (< -1 start end (inc (count names)))
        (throw (IllegalArgumentException.)))
      (names->path false (subvec names start end))))
  (iterator [this] (.iterator (mapv parse-path (counted-names this))))
  (forEach [this f] (run! f this))
  (startsWith [this x]
    (let [other (as-path x)
          names (counted-names other)]
      (and (k/= (.isAbsolute this) (.isAbsolute other)) (= names (take (count names) (counted-names this))))))
  (endsWith [this x]
    (let [other (as-path x)
          names (counted-names other)]
      (if (.isAbsolute other) (.equals this other) (= names (take-last (count names) (counted-names this))))))
  (normalize [this] (names->path (absolute-path? text) (without-dots (absolute-path? text) (path-names this) any?)))
  (resolve [_ x]
    (let [other (as-path x)]
      (if (or (.isAbsolute other) (k/= text "")) other (parse-path (k/concat text "/" (.toString other))))))
  (resolve [this x more] (reduce (fn [path part] (.resolve path part)) (.resolve this x) more))
  (resolveSibling [this x] (if-let [parent (.getParent this)] (.resolve parent x) (as-path x)))
  (relativize [this other]
    (cond
      (.equals this (expect-instance Path other)) (k/make UnixPath "")
      (and (k/= text "") (not (.isAbsolute other))) other
      :else (relative-path this other)))
  (toAbsolutePath [this] (.resolve (parse-path (k/working-directory)) this))
  (toRealPath [this options]
    (if (follows-links? options)
      (parse-path (or (k/real-path (system-name this)) (path-failure this)))
      (let [plain? (fn [names] (not (Files/isSymbolicLink (names->path true names))))]
        (path-status this false)
        (names->path true (without-dots true (path-names (.toAbsolutePath this)) plain?)))))
  (toFile [_] (File. text))
  (toUri [this] (URI. (k/concat "file://" (.toASCIIString (URI. nil nil (.getPath (.toURI (File. text))) nil))))))

(defn Path/of
  ([uri] (parse-path (uri-file-path (expect-instance URI uri))))
  ([start more] (parse-path (k/join-text (to-raw-array (remove empty? (cons (as-string start) more))) "/"))))

(defn Paths/get
  ([uri] (Path/of uri))
  ([start more] (Path/of start more)))

(extend-class File
  (toPath [file] (parse-path (.getPath file))))

(defclass java.nio.file.FileSystem [] [Closeable]
  (getPath [_ start more] (Path/of start more))
  (getSeparator [_] "/")
  (getRootDirectories [_] [(parse-path "/")])
  (getPathMatcher [_ pattern] (path-matcher pattern))
  (supportedFileAttributeViews [_] #{"basic" "owner" "posix" "unix"})
  (isOpen [_] true)
  (isReadOnly [_] false)
  (close [_] (throw (UnsupportedOperationException.))))

(defclass java.nio.file.FileSystems [] [])

(defn FileSystems/getDefault []
  (k/constant (FileSystem.)))
