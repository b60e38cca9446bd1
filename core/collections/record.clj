;; The base of every record. Its fields follow in slots of their own; other keys go in the map `extension`.
(ns clojure.core)

(defn- ^:inline record-slot [record key]
  (k/table-get (k/type-slots (k/tag record)) key))

(defn- with-extension [record extension]
  (k/aset (k/aclone record) :Record/extension (if (k/= (count extension) 0) nil extension)))

(defn- record-assoc [^Record record key val]
  (if-let [slot (record-slot record key)]
    (k/aset (k/aclone record) slot val)
    (with-extension record (assoc (.-extension record) key val))))

(defn- type-hash [type]
  (or (k/table-get type :jolt/name-hash)
      (let [h (hash-name nil (k/type-name type))]
        (k/put-unprinted type :jolt/name-hash h)
        h)))

(definterface clojure.lang.IKeywordLookup [])

(defclass jolt.Record [meta extension] [MapMethods IRecord IPersistentMap Map IHashEq IObj IKeywordLookup Serializable]
  (meta [_] meta)
  (withMeta [this new-meta] (k/aset (k/aclone this) :Record/meta new-meta))
  (count [this] (k/+ (k/- (k/alength this) 3) (count extension)))
  (valAt [this key] (keyword-get this key))
  (valAt [this key not-found]
    (if-let [slot (record-slot this key)] (k/aget this slot) (get extension key not-found)))
  (entryAt [this key]
    (if-let [slot (record-slot this key)] (MapEntry. key (k/aget this slot)) (find extension key)))
  (assoc [this key val] (record-assoc this key val))
  (without [this key]
    (if (record-slot this key)
      (.without (.withMeta (conj {} this) meta) key)
      (with-extension this (dissoc extension key))))
  (empty [this] (throw (UnsupportedOperationException. (k/concat "Can't create empty: " (class-name this)))))
  (seq [this]
    (let [entries (slot-entries this (k/type-fields (k/tag this)))]
      (array-seq (if extension (push-by-reducing! entries extension) entries) 0)))
  (kvreduce [this f init]
    (let [acc (fold-slots this (k/type-fields (k/tag this)) f init)]
      (if (instance? Reduced acc) (.-value ^Reduced acc) (reduce-kv f acc extension))))
  (equiv [this other] (and (k/= (k/tag this) (k/tag other)) (same-slots? this other)))
  (hasheq [this] (k/bit-xor (type-hash (k/tag this)) (entries-hash this))))

(defn- ^{:pure :object} map->record [type m]
  (let [fields (k/type-fields type)]
    (loop [record (k/make type nil nil)
           others (if (instance? MapEquivalence m) m (conj {} m))
           position 0]
      (if (k/< position (k/alength fields))
        (let [field (k/aget fields position)]
          (recur (k/apush record (get others field)) (dissoc others field) (k/+ position 1)))
        (k/aset record :Record/extension (when (k/> (count others) 0) others))))))
