(ns clojure.core)

;; `blank` is an array map from each of the struct's keys to nil.
(defclass clojure.lang.PersistentStructMap$Def [blank] [Serializable])

(defclass clojure.lang.PersistentStructMap [meta ^PersistentStructMap$Def basis fixed extension] [APersistentMap IObj]
  (meta [_] meta)
  (withMeta [_ new-meta] (PersistentStructMap. new-meta basis fixed extension))
  (count [_] (k/+ (count fixed) (count extension)))
  (entryAt [_ key] (or (find fixed key) (find extension key)))
  (valAt [_ key not-found] (get fixed key (get extension key not-found)))
  (assoc [_ key val]
    (if (contains? fixed key)
      (PersistentStructMap. meta basis (assoc fixed key val) extension)
      (PersistentStructMap. meta basis fixed (assoc extension key val))))
  (without [_ key]
    (when (contains? fixed key) (throw (RuntimeException. "Can't remove struct key")))
    (PersistentStructMap. meta basis fixed (dissoc extension key)))
  (empty [_] (struct basis))
  (seq [_] (array-seq (push-by-reducing! (to-raw-array fixed) extension) 0))
  (kvreduce [this f init] (reduce-entries f init (.seq this))))

(defn create-struct
  "The basis for struct maps that always have these keys."
  [& keys]
  (when-not keys (throw (IllegalArgumentException. "Must supply keys")))
  (PersistentStructMap$Def. (fold-operands (fn [m key] (array-map-put! m key nil)) (array-map) keys)))

(defn- blank-struct [basis]
  (if (instance? PersistentStructMap$Def basis)
    (.-blank ^PersistentStructMap$Def basis)
    (throw-wrong-kind basis "clojure.lang.PersistentStructMap$Def")))

(defn struct-map
  "A struct map of the basis, with the given keys and values. The basis's other keys hold nil."
  [basis & keyvals]
  (put-alternating (PersistentStructMap. nil basis (blank-struct basis) nil) assoc-entry keyvals))

(defn struct
  "A struct map of the basis, with values for its keys in their order."
  [basis & vals]
  (let [fixed-keys (keys (blank-struct basis))]
    (when (k/> (count vals) (count fixed-keys))
      (throw (IllegalArgumentException. "Too many arguments to struct constructor")))
    (apply struct-map basis (interleave fixed-keys vals))))

(defn accessor
  "A function that reads key from struct maps of the basis."
  [basis key]
  (when-not (contains? (blank-struct basis) key) (throw (IllegalArgumentException. "Not a key of struct")))
  (fn [m]
    (cond
      (k/not (instance? PersistentStructMap m)) (throw-wrong-kind m "clojure.lang.PersistentStructMap")
      (k/= basis (.-basis ^PersistentStructMap m)) (get m key)
      :else (throw (RuntimeException. "Accessor/struct mismatch")))))
