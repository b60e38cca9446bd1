;; The base of every record. Its fields follow in slots of their own; other keys go in the map `extension`.
(ns clojure.core)

(defn- ^:inline record-slot [record key]
  (k/table-get (k/type-slots (k/tag record)) key))

(defn- record-entries [^Record record]
  (let [fields (k/type-fields (k/tag record))]
    (loop [entries (k/array), position 0]
      (if (k/< position (k/alength fields))
        (recur (k/apush entries (MapEntry. (k/aget fields position) (k/aget record (k/+ position 3)))) (k/+ position 1))
        (push-items! entries (.-extension record))))))

(defn- with-extension [record extension]
  (k/aset (k/aclone record) 2 (if (k/= (count extension) 0) nil extension)))

(defn- same-record? [record other]
  (and (k/= (k/tag record) (k/tag other))
       (loop [slot 2]
         (cond
           (k/= slot (k/alength record)) true
           (= (k/aget record slot) (k/aget other slot)) (recur (k/+ slot 1))
           :else false))))

(defclass jolt.Record [meta extension] [MapMethods IRecord IPersistentMap Map IHashEq IObj Serializable]
  (meta [_] meta)
  (withMeta [this new-meta] (k/aset (k/aclone this) 1 new-meta))
  (count [this] (k/+ (k/- (k/alength this) 3) (count extension)))
  (valAt [this key not-found]
    (if-let [slot (record-slot this key)] (k/aget this slot) (get extension key not-found)))
  (entryAt [this key]
    (if-let [slot (record-slot this key)] (MapEntry. key (k/aget this slot)) (find extension key)))
  (assoc [this key val]
    (if-let [slot (record-slot this key)]
      (k/aset (k/aclone this) slot val)
      (with-extension this (assoc extension key val))))
  (without [this key]
    (if (record-slot this key)
      (.without (.withMeta (conj {} this) meta) key)
      (with-extension this (dissoc extension key))))
  (empty [this] (throw (UnsupportedOperationException. (k/concat "Can't create empty: " (class-name this)))))
  (seq [this] (array-seq (record-entries this) 0))
  (kvreduce [this f init] (reduce-entries f init (.seq this)))
  (equiv [this other] (same-record? this other))
  (hasheq [this] (k/bit-xor (k/text-hash (k/type-name (k/tag this))) (hash-unordered-coll this))))

(defn- map->record [type m]
  (let [fields (k/type-fields type)]
    (loop [record (k/make type nil nil)
           others (if (instance? MapEquivalence m) m (conj {} m))
           position 0]
      (if (k/< position (k/alength fields))
        (let [field (k/aget fields position)]
          (recur (k/apush record (get others field)) (dissoc others field) (k/+ position 1)))
        (k/aset record 2 (when (k/> (count others) 0) (conj {} others)))))))
