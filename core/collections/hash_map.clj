(ns clojure.core)

(defn- hash-map-assoc [^PersistentHashMap m key val]
  (let [cells (.-cells m)]
    (if (and cells (k/> (.-fuel m) 0))
      (if-let [position (k/table-get (k/aget cells 0) key)]
        (let [slot (k/+ position 1)
              replaced (k/aget cells slot)]
          (if (k/identical? val replaced) m (with-value m slot key replaced val (newer-store m (.-size m) 1))))
        (if (own-key? key) (with-entry m key key val) (.putSlowly m key val)))
      (.putSlowly m key val))))

(defn- ^:inline new-hash-map []
  (new-store PersistentHashMap nil))

(defclass clojure.lang.PersistentHashMap [] [HashStore APersistentMap IObj IEditableCollection]
  (valAt [this key not-found] (get this key not-found))
  (containsKey [this key] (contains? this key))
  (entryAt [this key]
    (if-let [position (quick-position this key)]
      (MapEntry. (k/aget cells position) (k/aget cells (k/+ position 1)))
      (let [stored (.lookUpSlowly this key 0 vacant)]
        (when-not (k/= stored vacant) (MapEntry. stored (get this key))))))
  (assoc [this key val] (hash-map-assoc this key val))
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

(defn hash-map
  "A hash map of the given keys and values. Of equal keys, the last value wins."
  [& keyvals]
  (if keyvals (PersistentHashMap/create keyvals) {}))

(defn PersistentHashMap/create [source]
  (sealed (if (instance? Map source)
            (conj-entries (new-hash-map) source put-in-hash-map!)
            (put-alternating (new-hash-map) put-in-hash-map! source))))
