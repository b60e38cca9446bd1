;; Making, copying, moving and deleting files.
(ns clojure.core)

(defclass java.nio.file.Files [] [])

(defclass java.nio.file.StandardCopyOption [] [Enum CopyOption])
(defconstants StandardCopyOption REPLACE_EXISTING COPY_ATTRIBUTES ATOMIC_MOVE)

(defn Files/createFile [path attributes]
  (if (k/create-file (system-name path) (initial-bits attributes 0666)) path (path-failure path)))

(defn Files/createDirectory [path attributes]
  (if (k/make-directory (system-name path) (initial-bits attributes 0777)) path (path-failure path)))

(defn- ensure-directory
  "False if the directory above is missing."
  [path bits]
  (or (k/make-directory (system-name path) bits)
      (if (failed-for? "No such file or directory")
        false
        (let [failure (path-exception path nil)]
          (or (Files/isDirectory path nil) (throw failure))))))

(defn Files/createDirectories [path attributes]
  (let [bits (initial-bits attributes 0777)]
    (if (ensure-directory path bits)
      path
      (let [absolute (.toAbsolutePath path)]
        (Files/createDirectories (.getParent absolute) attributes)
        (if (ensure-directory absolute bits) absolute (path-failure absolute))))))

(defn- create-temporary [directory prefix suffix create]
  (let [name (parse-path (str prefix (temporary-digits) suffix))]
    (when (.getParent name)
      (throw (IllegalArgumentException. "Invalid prefix or suffix")))
    (let [path (.resolve (or directory (parse-path (System/getProperty "java.io.tmpdir"))) name)]
      (cond
        (create (system-name path)) path
        (failed-for? "File exists") (recur directory prefix suffix create)
        :else (path-failure path)))))

(defn Files/createTempFile
  ([prefix suffix attributes] (Files/createTempFile nil prefix suffix attributes))
  ([directory prefix suffix attributes]
   (create-temporary directory prefix (or suffix ".tmp") (fn [name] (k/create-file name (initial-bits attributes 0600))))))

(defn Files/createTempDirectory
  ([prefix attributes] (Files/createTempDirectory nil prefix attributes))
  ([directory prefix attributes]
   (create-temporary directory prefix nil (fn [name] (k/make-directory name (initial-bits attributes 0700))))))

(defn Files/createSymbolicLink [link target attributes]
  (when (seq attributes)
    (throw (UnsupportedOperationException. "Initial file attributes not supported when creating symbolic link")))
  (if (k/make-link (system-name link) (.toString (expect-instance Path target)) true) link (path-failure link)))

(defn Files/createLink [link existing]
  (if (k/make-link (system-name link) (system-name existing) false) link (path-failure link existing)))

(defn Files/readSymbolicLink [link]
  (when-not (k/= :link (k/aget (path-status link false) :FileStatus/kind))
    (throw (NotLinkException. (str link))))
  (parse-path (or (k/read-link (system-name link)) (path-failure link))))

(defn Files/delete [path]
  (when-not (k/delete-file (system-name path))
    (path-failure path)))

(defn Files/deleteIfExists [path]
  (or (k/delete-file (system-name path))
      (if (failed-for? "No such file or directory") false (path-failure path))))

(defn- check-copy-options [options allowed]
  (when-let [other (first (remove allowed options))]
    (throw (UnsupportedOperationException. (str "Unsupported option: " other)))))

(defn- target-state
  "One of :absent, :same as the source whose status is given, or :replaceable."
  [status target options]
  (let [existing (k/file-status (system-name target) false)]
    (cond
      (nil? existing) :absent
      (same-file? status existing) :same
      (some #{StandardCopyOption/REPLACE_EXISTING} options) :replaceable
      :else (throw (FileAlreadyExistsException. (str target))))))

(defn- copy-to-new-file [in target bits]
  (let [out (k/make FileOutputStream (create-and-open target bits :wb))]
    (try
      (with-open [out out] (copy-stream in out))
      (catch IOException e
        (k/delete-file (system-name target))
        (throw e)))))

(defn- copy-entry
  "The target is removed only once the source is known to be readable."
  [source status target replace?]
  (let [clear (fn [] (when replace? (Files/delete target)))]
    (case (k/aget status :FileStatus/kind)
      :directory (do (clear)
                     (when-not (k/make-directory (system-name target) (k/aget status :FileStatus/bits))
                       (path-failure target)))
      :link (let [link (Files/readSymbolicLink source)] (clear) (Files/createSymbolicLink target link nil))
      :file (with-open [in (Files/newInputStream source nil)]
              (clear)
              (copy-to-new-file in target (k/aget status :FileStatus/bits)))
      (unavailable "Copying a device, socket or pipe as such"))))

(defn- copy-attributes [status times target]
  ;; Only the superuser may give a file away, and for others the copy stays theirs.
  (k/set-owners (system-name target) (k/aget status :FileStatus/user) (k/aget status :FileStatus/group) false)
  (when-not (k/= :link (k/aget status :FileStatus/kind))
    (change-bits target (k/aget status :FileStatus/bits) true))
  (k/set-file-times (system-name target) (k/aget times :FileTimes/accessed) (k/aget times :FileTimes/modified) false))

(defn- copy-path [source target options]
  (check-copy-options options #{StandardCopyOption/REPLACE_EXISTING StandardCopyOption/COPY_ATTRIBUTES LinkOption/NOFOLLOW_LINKS})
  (let [status (path-status source (follows-links? options))
        times (when (some #{StandardCopyOption/COPY_ATTRIBUTES} options) (path-times source (follows-links? options)))
        state (target-state status target options)]
    (when-not (k/= state :same)
      (copy-entry source status target (k/= state :replaceable))
      (when times (copy-attributes status times target)))
    target))

(defn Files/copy
  ([source out] (with-open [in (Files/newInputStream source nil)] (copy-stream in (expect-instance OutputStream out))))
  ([source target options]
   (if (instance? InputStream source)
     (do (check-copy-options options #{StandardCopyOption/REPLACE_EXISTING})
         (when (seq options) (Files/deleteIfExists target))
         (with-open [out (k/make FileOutputStream (create-and-open target 0666 :wb))] (copy-stream source out)))
     (copy-path source target options))))

(defn- move-between-devices [source status target]
  (when (and (k/= :directory (k/aget status :FileStatus/kind)) (seq (directory-entries source)))
    (throw (DirectoryNotEmptyException. (str source))))
  (copy-path source target [StandardCopyOption/REPLACE_EXISTING StandardCopyOption/COPY_ATTRIBUTES LinkOption/NOFOLLOW_LINKS])
  (Files/delete source))

(defn Files/move [source target options]
  (check-copy-options options #{StandardCopyOption/REPLACE_EXISTING StandardCopyOption/ATOMIC_MOVE LinkOption/NOFOLLOW_LINKS})
  (let [atomic? (some #{StandardCopyOption/ATOMIC_MOVE} options)
        status (when-not atomic? (path-status source false))
        state (when-not atomic? (target-state status target options))]
    ;; A rename replaces a file with a file by itself.
    (when (and (k/= state :replaceable) (some #{:directory} [(k/aget status :FileStatus/kind) (path-kind target false)]))
      (Files/delete target))
    (cond
      (or (k/= state :same) (k/rename-file (system-name source) (system-name target))) nil
      (not (or (failed-for? "Invalid cross-device link") (failed-for? "Cross-device link"))) (path-failure source target)
      atomic? (throw (AtomicMoveNotSupportedException. (str source) (str target) (k/failure-reason)))
      :else (move-between-devices source status target))
    target))
