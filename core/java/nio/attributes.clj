;; What is known about a file: its kind, size, times, permissions and owners.
(ns clojure.core)

(definterface java.nio.file.OpenOption [])
(definterface java.nio.file.CopyOption [])
(defclass java.nio.file.LinkOption [] [Enum OpenOption CopyOption])
(defconstants LinkOption NOFOLLOW_LINKS)

(defn- follows-links? [options]
  (not-any? #{LinkOption/NOFOLLOW_LINKS} options))

(defclass java.nio.file.attribute.FileTime [instant] [Comparable]
  (toInstant [_] instant)
  (toMillis [_] (.toEpochMilli instant))
  (to [_ unit]
    (+ (.convert unit (.getEpochSecond instant) TimeUnit/SECONDS) (.convert unit (.getNano instant) TimeUnit/NANOSECONDS)))
  (compareTo [_ other] (Long/signum (.compareTo instant (.toInstant (expect-instance FileTime other)))))
  (equals [_ other] (and (instance? FileTime other) (.equals instant (.toInstant other))))
  (hashCode [_] (.hashCode instant))
  (toString [_]
    (loop [text (.toString instant)]
      (if (and (k/index-of text "." 0) (k/suffix? "0Z" text)) (recur (str (subs text 0 (- (count text) 2)) "Z")) text))))

(defn FileTime/from
  ([instant] (FileTime. (expect-instance Instant instant)))
  ([n unit]
   (let [seconds (.toSeconds unit n)]
     (FileTime. (Instant/ofEpochSecond seconds (.toNanos unit (- n (.convert unit seconds TimeUnit/SECONDS))))))))

(defn FileTime/fromMillis [millis]
  (FileTime. (Instant/ofEpochMilli millis)))

(defclass java.nio.file.attribute.PosixFilePermission [] [Enum])
(defconstants PosixFilePermission
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_WRITE GROUP_EXECUTE OTHERS_READ OTHERS_WRITE OTHERS_EXECUTE)

(defn- permission-bit [permission]
  (k/shift-right 0400 (.ordinal (expect-instance PosixFilePermission permission))))

(defn- permissions->bits [permissions]
  (transduce (map permission-bit) + (expect-instance Set permissions)))

(defn- bits->permissions [bits]
  (EnumSet/copyOf (filterv (fn [permission] (pos? (bit-and bits (permission-bit permission)))) (PosixFilePermission/values))))

(definterface java.nio.file.attribute.FileAttribute [])

(defclass jolt.PermissionsAttribute [bits] [FileAttribute]
  (name [_] "posix:permissions")
  (value [_] (bits->permissions bits)))

(defn- initial-bits [attributes default]
  (reduce (fn [_ attribute]
            (if (#{"posix:permissions" "unix:permissions"} (.name attribute))
              (permissions->bits (.value attribute))
              (throw (UnsupportedOperationException. (str "'" (.name attribute) "' not supported as initial attribute")))))
          default
          attributes))

(defclass java.nio.file.attribute.PosixFilePermissions [] [])

(defn PosixFilePermissions/toString [permissions]
  (apply str (map (fn [letter permission] (if (.contains permissions permission) letter \-))
                  "rwxrwxrwx" (PosixFilePermission/values))))

(defn PosixFilePermissions/fromString [text]
  (when-not (and (k/= 9 (count (as-string text))) (every? true? (map (fn [c letter] (or (= c letter) (= c \-))) text "rwxrwxrwx")))
    (throw (IllegalArgumentException. "Invalid mode")))
  (bits->permissions (reduce (fn [bits c] (+ bits bits (if (k/= c \-) 0 1))) 0 text)))

(defn PosixFilePermissions/asFileAttribute [permissions]
  (PermissionsAttribute. (permissions->bits permissions)))

(definterface java.security.Principal [])
(definterface java.nio.file.attribute.UserPrincipal [Principal])
(definterface java.nio.file.attribute.GroupPrincipal [UserPrincipal])

(defclass jolt.FileOwner [kind id] [UserPrincipal]
  (getName [_] (or (k/account-name kind id) (str id)))
  (toString [this] (.getName this))
  (equals [_ other] (and (instance? FileOwner other) (k/= kind (.-kind ^FileOwner other)) (k/= id (.-id ^FileOwner other))))
  (hashCode [_] id))

(defclass jolt.FileGroup [] [FileOwner GroupPrincipal])

(definterface java.nio.file.attribute.BasicFileAttributes [])
(definterface java.nio.file.attribute.PosixFileAttributes [BasicFileAttributes])

(defclass jolt.FileKey [device inode] []
  (equals [this other] (and (instance? FileKey other) (k/= (.toString this) (.toString other))))
  (hashCode [_] (unchecked-int (+ (.hashCode device) (.hashCode inode))))
  (toString [_] (str "(dev=" (Long/toHexString device) ",ino=" inode ")")))

;; status and times are as the kernel gives them.
(defclass jolt.FileAttributes [status times] [PosixFileAttributes]
  (isRegularFile [_] (k/= :file (k/aget status :FileStatus/kind)))
  (isDirectory [_] (k/= :directory (k/aget status :FileStatus/kind)))
  (isSymbolicLink [_] (k/= :link (k/aget status :FileStatus/kind)))
  (isOther [this] (not (or (.isRegularFile this) (.isDirectory this) (.isSymbolicLink this))))
  (size [_] (k/aget status :FileStatus/size))
  (permissions [_] (bits->permissions (k/aget status :FileStatus/bits)))
  (fileKey [_] (FileKey. (k/aget status :FileStatus/device) (k/aget status :FileStatus/inode)))
  (owner [_] (FileOwner. :user (k/aget status :FileStatus/user)))
  (group [_] (FileGroup. :group (k/aget status :FileStatus/group)))
  (timeAt [_ index] (FileTime/from (long (k/aget times index)) TimeUnit/MICROSECONDS))
  (lastAccessTime [this] (.timeAt this 0))
  (lastModifiedTime [this] (.timeAt this 1))
  (creationTime [this] (.timeAt this 2)))

(defn- path-status [path follow-links?]
  (or (k/file-status (system-name path) follow-links?) (path-failure path)))

(defn- path-times [path follow-links?]
  (or (k/file-times (system-name path) follow-links?) (path-failure path)))

(defn- path-attributes [path follow-links?]
  (FileAttributes. (path-status path follow-links?) (path-times path follow-links?)))

(defn- path-kind
  "Nil if there is no such file."
  [path follow-links?]
  (when-let [status (k/file-status (system-name path) follow-links?)] (k/aget status :FileStatus/kind)))

(defn- change-times
  "A time that is nil stays as it is."
  [path modified accessed follow-links?]
  (let [times (path-times path follow-links?)
        micros (fn [time index] (if time (unbox-double (.to time TimeUnit/MICROSECONDS)) (k/aget times index)))]
    (when-not (k/set-file-times (system-name path) (micros accessed 0) (micros modified 1) follow-links?)
      (path-failure path))))

(defn- change-bits [path bits follow-links?]
  (when (and (not follow-links?) (Files/isSymbolicLink path))
    (throw (FileSystemException. (str path) nil "Too many levels of symbolic links")))
  (when-not (k/set-permissions (system-name path) bits)
    (path-failure path)))

(defn- change-owners
  "The id -1 stays as it is."
  [path user group follow-links?]
  (when-not (k/set-owners (system-name path) user group follow-links?)
    (path-failure path)))

(defn- account-id [account]
  (.-id ^FileOwner (expect-instance FileOwner account)))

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

(defn Files/exists [path options] (some? (path-kind path (follows-links? options))))
(defn Files/notExists [path options] (and (not (Files/exists path options)) (failed-for? "No such file or directory")))
(defn Files/isDirectory [path options] (k/= :directory (path-kind path (follows-links? options))))
(defn Files/isRegularFile [path options] (k/= :file (path-kind path (follows-links? options))))
(defn Files/isSymbolicLink [path] (k/= :link (path-kind path false)))
(defn Files/isReadable [path] (k/accessible? (system-name path) 4))
(defn Files/isWritable [path] (k/accessible? (system-name path) 2))
(defn Files/isExecutable [path] (k/accessible? (system-name path) 1))
(defn Files/size [path] (k/aget (path-status path true) :FileStatus/size))
(defn Files/getLastModifiedTime [path options] (.lastModifiedTime (path-attributes path (follows-links? options))))
(defn Files/getOwner [path options] (.owner (path-attributes path (follows-links? options))))
(defn Files/getPosixFilePermissions [path options]
  (bits->permissions (k/aget (path-status path (follows-links? options)) :FileStatus/bits)))

(defn Files/isHidden [path]
  (k/prefix? "." (.getName (.toFile (if (k/= "" (.toString path)) (.toAbsolutePath path) path)))))

(defn- same-file? [status other]
  (and (k/= (k/aget status :FileStatus/device) (k/aget other :FileStatus/device))
       (k/= (k/aget status :FileStatus/inode) (k/aget other :FileStatus/inode))))

(defn Files/isSameFile [path other]
  (or (.equals path other) (same-file? (path-status path true) (path-status other true))))

(defn Files/setLastModifiedTime [path time]
  (change-times path (expect-instance FileTime time) nil true)
  path)

(defn Files/setPosixFilePermissions [path permissions]
  (change-bits path (permissions->bits permissions) true)
  path)

(defn Files/setOwner [path user]
  (change-owners path (account-id user) -1 true)
  path)
