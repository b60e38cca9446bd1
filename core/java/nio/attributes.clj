;; What is known about a file: its kind, size, times, permissions and owners.
(ns clojure.core)

(definterface java.nio.file.OpenOption [])
(definterface java.nio.file.CopyOption [])
(defclass java.nio.file.LinkOption [] [Enum OpenOption CopyOption])
(defconstants LinkOption NOFOLLOW_LINKS)

(defn- follows-links? [options]
  (not-any? #{LinkOption/NOFOLLOW_LINKS} options))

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
