;; Janet's own data, read in place as vectors and maps. A change gives a Clojure collection.
;; These classes are linked only into a program that calls Janet, or that Janet may import.
(ns clojure.core)

(defclass ^{:host [:tuple :array]} jolt.JanetIndexed [] [APersistentVector IObj IEditableCollection]
  (copy [this] (array->vector (to-raw-array this)))
  (meta [_] nil)
  (withMeta [this m] (with-meta (.copy this) m))
  (asTransient [this] (transient (.copy this)))
  (count [this] (k/alength this))
  (itemAt [this index] (from-janet (k/janet-get this index)))
  (withItem [this index x] (assoc (.copy this) index x))
  (cons [this x] (conj (.copy this) x))
  (pop [this] (pop (.copy this)))
  (empty [_] [])
  (toJanet [this mutable?]
    (if mutable? (items->janet (convert-from! (k/aconcat (k/array) this) 0 from-janet) true) this)))

(defn- janet-entries
  "A raw array of the entries that a struct or table has now."
  [dictionary]
  (let [entries (k/table-keys dictionary)]
    (loop [index 0]
      (when (k/< index (k/alength entries))
        (let [key (k/aget entries index)]
          (k/aset entries index (MapEntry. (from-janet key) (from-janet (k/janet-get dictionary key)))))
        (recur (k/+ index 1))))
    entries))

(defclass ^{:host [:struct :table]} jolt.JanetDictionary [] [APersistentMap IObj IEditableCollection]
  (meta [_] nil)
  (withMeta [this m] (with-meta (.copy this) m))
  (asTransient [this] (transient (.copy this)))
  (count [this] (k/alength this))
  (valAt [this key not-found]
    (let [found (k/janet-get this (to-janet key false))]
      (if (nil? found) not-found (from-janet found))))
  (entryAt [this key] (when-some [found (.valAt this key nil)] (MapEntry. key found)))
  (seq [this] (array-seq (janet-entries this) 0))
  (kvreduce [this f init] (reduce-entries f init (.seq this)))
  (copy [this] (.kvreduce this assoc-entry {}))
  (assoc [this key x] (assoc (.copy this) key x))
  (without [this key] (dissoc (.copy this) key))
  (empty [_] {})
  (asException [this message] (ex-info message this))
  (toJanet [this mutable?]
    (if mutable? (entries->janet (convert-from! (k/janet-keys-and-values this) 0 from-janet) true) this)))

;; Its items are its bytes, from 0 to 255.
(defclass ^{:host [:buffer]} jolt.JanetBuffer [] []
  (toString [this] (k/janet-text this))
  (printTo [this writer] (pr-on (k/janet-text this) writer))
  (seq [this] (indexed-seq this 0 1))
  (count [this] (k/alength this))
  (itemAt [this index] (k/janet-get this index))
  (elementCount [this] (k/alength this))
  (indexLimit [this] (k/alength this))
  (elementAt [this index] (k/janet-get this (checked-index index (k/alength this))))
  (lookUp [this key not-found] (or (k/janet-get this key) not-found))
  (openInput [this options] (.openInput (octets->bytes (k/octet-slice this 0 (k/alength this))) options))
  (toJanet [this _] this))

;; Processes, channels, fibers and the like.
(defclass ^{:host [:abstract]} jolt.JanetObject [] [HostValue]
  (lookUp [this key not-found]
    (if-some [found (k/janet-get this (to-janet key false))] (from-janet found) not-found))
  (close [this]
    (k/flush-out)
    (when-not (k/janet-close this)
      (throw (IllegalArgumentException. (str "A Janet " (k/keyword-text (k/janet-kind this)) " cannot be closed")))))
  (toJanet [this _] this))

(defclass ^{:host [:core/file :core/stream]} jolt.JanetHandle [] [JanetObject Closeable]
  (openInput [this options] (.openInput (k/make FileInputStream this) options))
  (openOutput [this options] (.openOutput (k/make FileOutputStream this) options)))

;; Code that may be given Janet data reads this, so that the classes are linked.
(def ^:private janet-classes
  (k/array JanetIndexed JanetDictionary JanetBuffer JanetObject JanetHandle))

;; Code that calls Janet reads this, which also links the method that makes an exception of Janet's error.
(def ^:private janet-calls (k/array janet-classes :asException:2))
