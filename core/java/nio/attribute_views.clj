;; A file's attributes through a view, or by name.
(ns clojure.core)

(definterface java.nio.file.attribute.BasicFileAttributeView [])
(definterface java.nio.file.attribute.FileOwnerAttributeView [])
(definterface java.nio.file.attribute.PosixFileAttributeView [BasicFileAttributeView FileOwnerAttributeView])

(defclass jolt.AttributeView [label path follow-links?] [PosixFileAttributeView]
  (name [_] label)
  (readAttributes [_] (path-attributes path follow-links?))
  (setTimes [_ modified accessed _created] (change-times path modified accessed follow-links?))
  (setPermissions [_ permissions] (change-bits path (permissions->bits permissions) follow-links?))
  (getOwner [this] (.owner (.readAttributes this)))
  (setOwner [_ user] (change-owners path (account-id user) -1 follow-links?))
  (setGroup [_ group] (change-owners path -1 (account-id group) follow-links?)))

(defn Files/getFileAttributeView [path type options]
  (let [label (condp = type
                BasicFileAttributeView "basic"
                FileOwnerAttributeView "owner"
                PosixFileAttributeView "posix"
                (unavailable (.getName type)))]
    (AttributeView. label path (follows-links? options))))

(defn- view-names [view]
  (let [basic ["size" "creationTime" "lastAccessTime" "lastModifiedTime" "fileKey"
               "isDirectory" "isRegularFile" "isSymbolicLink" "isOther"]
        posix (conj basic "permissions" "owner" "group")]
    (case view
      "basic" basic
      "owner" ["owner"]
      "posix" posix
      "unix" (conj posix "mode" "ino" "dev" "nlink" "uid" "gid" "ctime")
      ("dos" "user") (unavailable (str "The file attribute view " view))
      (throw (UnsupportedOperationException. (str "View '" view "' not available"))))))

(defn- view-and-names [text]
  (let [[before after] (cut-at (as-string text) ":")]
    (if after [before after] ["basic" before])))

(defn- named-attribute [^FileAttributes attributes name path follow-links?]
  (let [small (fn [index] (narrowed Integer/TYPE (k/aget (.-status attributes) index)))]
    (case name
      "size" (.size attributes)
      "creationTime" (.creationTime attributes)
      "lastAccessTime" (.lastAccessTime attributes)
      "lastModifiedTime" (.lastModifiedTime attributes)
      "ctime" (.timeAt attributes 3)
      "fileKey" (.fileKey attributes)
      "isDirectory" (.isDirectory attributes)
      "isRegularFile" (.isRegularFile attributes)
      "isSymbolicLink" (.isSymbolicLink attributes)
      "isOther" (.isOther attributes)
      "permissions" (.permissions attributes)
      "owner" (.owner attributes)
      "group" (.group attributes)
      "mode" (narrowed Integer/TYPE (or (k/file-mode (system-name path) follow-links?) (unavailable "unix:mode on this system")))
      "dev" (k/aget (.-status attributes) :FileStatus/device)
      "ino" (k/aget (.-status attributes) :FileStatus/inode)
      "nlink" (small 5)
      "uid" (small 6)
      "gid" (small 7))))

(defn- unrecognized-attribute [name]
  (throw (IllegalArgumentException. (str "'" name "' not recognized"))))

(defn- attribute-map [path text follow-links?]
  (let [[view listed] (view-and-names text)
        known (view-names view)
        names (doall (mapcat (fn [name] (cond (k/= name "*") known (some #{name} known) [name] :else (unrecognized-attribute name)))
                             (array-seq (k/split-text "," listed) 0)))
        attributes (path-attributes path follow-links?)
        values (HashMap.)]
    (run! (fn [name] (.put values name (named-attribute attributes name path follow-links?))) names)
    (Collections/unmodifiableMap values)))

(defn Files/readAttributes [path wanted options]
  (cond
    (k/string? wanted) (attribute-map path wanted (follows-links? options))
    (or (k/= wanted BasicFileAttributes) (k/= wanted PosixFileAttributes)) (path-attributes path (follows-links? options))
    :else (unavailable (.getName wanted))))

(defn Files/getAttribute [path text options]
  (when (some #{\* \,} text)
    (throw (IllegalArgumentException. text)))
  (.get (attribute-map path text (follows-links? options)) (second (view-and-names text))))

(defn Files/setAttribute [path text value options]
  (let [[view name] (view-and-names text)
        follow-links? (follows-links? options)
        time (fn [] (when value (expect-instance FileTime value)))]
    (case (some #{name} (view-names view))
      "lastModifiedTime" (change-times path (time) nil follow-links?)
      "lastAccessTime" (change-times path nil (time) follow-links?)
      ;; As on the JVM under Linux, this changes nothing.
      "creationTime" (time)
      "permissions" (change-bits path (permissions->bits value) follow-links?)
      "mode" (change-bits path (bit-and (long value) 07777) follow-links?)
      "owner" (change-owners path (account-id value) -1 follow-links?)
      "group" (change-owners path -1 (account-id value) follow-links?)
      "uid" (change-owners path (long value) -1 follow-links?)
      "gid" (change-owners path -1 (long value) follow-links?)
      (unrecognized-attribute text))
    path))
