;; POSIX permissions, as sets, as bits and as text.
(ns clojure.core)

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
