(ns clojure.core)

(defn- hash-map-add
  "assoc, for a key that has no quick position or a map that has no fuel."
  [^PersistentHashMap m key val]
  (if (and (surely-absent? m key) (k/> (.-fuel m) 0)) (with-entry m key key val) (.putSlowly m key val)))

(defmacro ^:private hash-map-assoc
  "The operands are locals."
  [m key val]
  `(let [cells# (k/aget ~m :Versioned/cells)
         position# (k/table-at (k/at cells# :Cells/index) ~key)
         fuel# (k/aget ~m :Versioned/fuel)]
     (if (and position# (k/> fuel# 0))
       (let [slot# (k/+ position# 1)
             replaced# (k/aget cells# slot#)]
         (if (k/identical? ~val replaced#)
           ~m
           (with-value ~m cells# slot# ~key replaced# ~val
                       (k/make PersistentHashMap (k/aget ~m :Versioned/meta) cells# (k/aget ~m :Versioned/size) nil
                               (k/- fuel# 1) nil (k/aget ~m :Versioned/account) nil nil))))
       (hash-map-add ~m ~key ~val))))

(defn- ^{:harmless :collection} ^:inline new-hash-map []
  (new-store PersistentHashMap nil))

(defclass clojure.lang.PersistentHashMap [] [HashStore APersistentMap IObj IEditableCollection]
  (valAt [this key not-found] (get this key not-found))
  (invoke [this key] (stored-or this key 1 nil))
  (containsKey [this key] (contains? this key))
  (entryAt [this key]
    (if-let [position (quick-position this key)]
      (MapEntry. (k/aget cells position) (k/aget cells (k/+ position 1)))
      (let [stored (.lookUpSlowly this key 0 vacant)]
        (when-not (k/= stored vacant) (MapEntry. stored (get this key))))))
  (assoc [this key val] (assoc this key val))
  (without [this key] (store-without this key))
  (empty [_] (new-store PersistentHashMap meta))
  (seq [this] (store-seq this nil))
  (partSeq [this part] (store-seq this part))
  (asTransient [this] (transient-hash-map this))
  (hasheq [this] (or cached-hash (set! cached-hash (entries-hash this))))
  (foldEntries [this f init] (unreduced (fold-store this f init)))
  (reduce [this f init] (reduce-store this nil f init))
  (kvreduce [this f init] (kvreduce-store this f init)))

(def PersistentHashMap/EMPTY (k/make PersistentHashMap nil (k/array (k/table) nil) 0 nil 0 nil nil nil nil))

(defn- put-in-hash-map! [m key val]
  (hash-map-put! m key val))

(defn- alternating->hash-map [keyvals]
  (sealed (put-alternating (new-hash-map) put-in-hash-map! keyvals)))

(defn ^{:pure :table} hash-map
  "A hash map of the given keys and values. Of equal keys, the last value wins."
  [& keyvals]
  (if keyvals (alternating->hash-map keyvals) {}))

(defn PersistentHashMap/create [source]
  (if (instance? Map source)
    (sealed (conj-entries (new-hash-map) source put-in-hash-map!))
    (alternating->hash-map source)))
