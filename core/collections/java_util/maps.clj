;; The mutable maps and sets of java.util. Each holds a persistent map, which it replaces on every change.
(ns clojure.core)

(definterface java.util.SortedMap [Map])
(definterface java.util.SortedSet [Set])
(definterface java.util.concurrent.ConcurrentMap [Map])

(defn- host-entry-text [entry]
  (k/concat (shown-text (key entry)) "=" (shown-text (val entry))))

(defn- host-map-text [m]
  (host-listing "{" (map host-entry-text m) "}"))

;; Not a vector, unlike MapEntry. With an owner, setValue writes through to that map.
(defclass java.util.AbstractMap$SimpleEntry [key val owner] [Map$Entry Serializable]
  (getKey [_] key)
  (getValue [_] val)
  (setValue [_ new-val]
    (let [replaced val]
      (when owner (.put owner key new-val))
      (set! val new-val)
      replaced))
  (equals [_ other]
    (and (instance? Map$Entry other) (host-equals? key (.getKey other)) (host-equals? val (.getValue other))))
  (hashCode [this] (entry-hash-code this))
  (toString [this] (host-entry-text this)))

(defn AbstractMap$SimpleEntry/new [key val]
  (k/make AbstractMap$SimpleEntry key val nil))

(defn- store-or-remove! [m key val]
  (if (nil? val) (.remove m key) (.put m key val))
  val)

(defclass java.util.AbstractMap [contents] [Map]
  (size [_] (count contents))
  (isEmpty [_] (empty? contents))
  (get [_ key] (get contents key))
  (getOrDefault [_ key not-found] (get contents key not-found))
  (containsKey [_ key] (contains? contents key))
  (containsValue [this x] (.contains (.values this) x))
  (orderedEntries [_] (seq contents))
  (ownEntry [this entry] (when entry (k/make AbstractMap$SimpleEntry (key entry) (val entry) this)))
  (seq [this] (seq (map (fn [entry] (.ownEntry this entry)) (.orderedEntries this))))
  (entrySet [this] (MapEntries. this))
  (keySet [this] (MapKeys. this))
  (values [this] (ArrayList. (vals (.orderedEntries this))))
  (forEach [this f] (run! (fn [entry] (f (key entry) (val entry))) (.orderedEntries this)))
  (clone [this] (k/aclone this))
  (clear [_] (set! contents (empty contents)) nil)
  (put [_ key val]
    (let [replaced (get contents key)]
      (set! contents (assoc contents key val))
      replaced))
  (remove [_ key]
    (let [removed (get contents key)]
      (set! contents (dissoc contents key))
      removed))
  (putAll [this other] (run! (fn [entry] (.put this (key entry) (val entry))) (seq other)))
  (putIfAbsent [this key val] (if-some [present (.get this key)] present (.put this key val)))
  (replace [this key val] (when (.containsKey this key) (.put this key val)))
  (compute [this key f] (store-or-remove! this key (f key (.get this key))))
  (computeIfPresent [this key f] (when (some? (.get this key)) (.compute this key f)))
  (computeIfAbsent [this key f] (if-some [present (.get this key)] present (store-or-remove! this key (f key))))
  (merge [this key val f] (store-or-remove! this key (if-some [present (.get this key)] (f present val) val)))
  (equals [this other] (same-entries? this other host-equals?))
  (hashCode [this] (summed-hash-code this entry-hash-code))
  (toString [this] (host-map-text this)))

(defn- filled-map
  "m after adding the entries of a constructor's argument, unless that is a capacity or a comparator."
  [m source]
  (when (instance? Map source) (.putAll m source))
  m)

(defclass java.util.HashMap [] [AbstractMap Serializable])

(defclass java.util.concurrent.ConcurrentHashMap [] [AbstractMap ConcurrentMap Serializable])

;; Its entries are never collected, which the JVM is free to do too.
(defclass java.util.WeakHashMap [] [AbstractMap])

(defn AbstractMap/construct [type & [source]]
  (filled-map (k/make type PersistentHashMap/EMPTY) source))

;; `arrivals` takes each key to the number of keys that had been added before it.
(defclass java.util.LinkedHashMap [arrivals added] [HashMap]
  (orderedEntries [_] (seq (sort-by (fn [entry] (get arrivals (key entry))) contents)))
  (put [_ key val]
    (let [present (find contents key)]
      (when-not present
        (set! arrivals (assoc arrivals key added))
        (set! added (k/+ added 1)))
      (set! contents (assoc contents key val))
      (when present (.getValue present))))
  (remove [_ key]
    (let [removed (get contents key)]
      (set! contents (dissoc contents key))
      (set! arrivals (dissoc arrivals key))
      removed)))

(defn LinkedHashMap/new [& [source _load-factor access-order?]]
  (when access-order? (throw (UnsupportedOperationException. "A LinkedHashMap in access order is not supported")))
  (filled-map (k/make LinkedHashMap PersistentHashMap/EMPTY {} 0) source))

(defn- identity-rank [x]
  (if (k/scalar? x) [(class-name x) x] ["" (System/identityHashCode x)]))

(defclass java.util.IdentityHashMap [] [AbstractMap Serializable])

(defn IdentityHashMap/new [& [source]]
  (filled-map (k/make IdentityHashMap (sorted-map-by (fn [a b] (compare (identity-rank a) (identity-rank b))))) source))

(defn- key-of-found [entry]
  (when entry (key entry)))

(defclass java.util.TreeMap [] [AbstractMap SortedMap Serializable]
  (firstEntry [this] (.ownEntry this (first contents)))
  (lastEntry [this] (.ownEntry this (first (rseq contents))))
  (floorEntry [this key] (.ownEntry this (first (rsubseq contents <= key))))
  (lowerEntry [this key] (.ownEntry this (first (rsubseq contents < key))))
  (ceilingEntry [this key] (.ownEntry this (first (subseq contents >= key))))
  (higherEntry [this key] (.ownEntry this (first (subseq contents > key))))
  (pollEntry [this entry] (when entry (.remove this (key entry)) entry))
  (pollFirstEntry [this] (.pollEntry this (.firstEntry this)))
  (pollLastEntry [this] (.pollEntry this (.lastEntry this)))
  (firstKey [this] (key (present-item this (.firstEntry this))))
  (lastKey [this] (key (present-item this (.lastEntry this))))
  (floorKey [this key] (key-of-found (.floorEntry this key)))
  (lowerKey [this key] (key-of-found (.lowerEntry this key)))
  (ceilingKey [this key] (key-of-found (.ceilingEntry this key)))
  (higherKey [this key] (key-of-found (.higherEntry this key))))

(defn TreeMap/new [& [source]]
  (filled-map (k/make TreeMap (if (instance? Comparator source) (sorted-map-by source) (sorted-map))) source))

;; A set is a view of a mutable map: of its entries here, and of its keys below.
(defclass java.util.AbstractSet [backing] [AbstractCollection Set]
  (size [_] (.size backing))
  (clear [_] (.clear backing))
  (equals [this other] (same-members? this other))
  (hashCode [this] (summed-hash-code this host-hash-code)))

(defclass jolt.MapEntries [] [AbstractSet]
  (seq [_] (.seq backing))
  (remove [this entry]
    (and (.contains this entry) (do (.remove backing (key entry)) true))))

(defclass jolt.MapKeys [] [AbstractSet]
  (seq [_] (keys (.orderedEntries backing)))
  (contains [_ x] (.containsKey backing x))
  (clone [this] (k/make (k/tag this) (.clone backing)))
  (add [_ x] (nil? (.put backing x true)))
  (remove [this x] (and (.contains this x) (do (.remove backing x) true))))

(defn- filled-set [type backing source]
  (let [s (k/make type backing)]
    (when (instance? Collection source) (.addAll s source))
    s))

(defclass java.util.HashSet [] [MapKeys Serializable])

(defn HashSet/new [& [source]]
  (filled-set HashSet (HashMap.) source))

(defclass java.util.LinkedHashSet [] [HashSet])

(defn LinkedHashSet/new [& [source]]
  (filled-set LinkedHashSet (LinkedHashMap.) source))

(defclass java.util.TreeSet [] [MapKeys SortedSet Serializable]
  (first [_] (.firstKey backing))
  (last [_] (.lastKey backing))
  (floor [_ x] (.floorKey backing x))
  (lower [_ x] (.lowerKey backing x))
  (ceiling [_ x] (.ceilingKey backing x))
  (higher [_ x] (.higherKey backing x))
  (pollFirst [_] (key-of-found (.pollFirstEntry backing)))
  (pollLast [_] (key-of-found (.pollLastEntry backing))))

(defn TreeSet/new [& [source]]
  (filled-set TreeSet (TreeMap. source) source))
