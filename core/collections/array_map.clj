;; An array map keeps its values in its own slots, from slot 3 on, and its keys in a layout: a raw array
;; [keys index transitions scans]. Maps with the same keyword keys share one layout, in which `index` takes a key to
;; its slot, and `transitions` takes a new key to the layout that ends with it. Any other layout has no transitions,
;; and a lookup scans its keys. If each is its own index key, `scans` counts those lookups until they earn an index.
(ns clojure.core)

;; A shared layout gets two more items when they are needed: `removals` takes a slot to the layout without it, and
;; `shape` is for index keys.
(defslots MapLayout [keys index transitions scans removals shape])

(def ^:private empty-layout (k/array (k/array) (k/table) (k/table) 0))

;; Shared layouts are never freed, so keywords that come from data may only make so many.
(def ^:private layouts-left (k/array 4096))

(defn- slot-index [keys]
  (loop [index (k/table), position 0]
    (if (k/< position (k/alength keys))
      (recur (k/table-put index (k/aget keys position) (k/+ position 3)) (k/+ position 1))
      index)))

(defn- share-layout [parent key]
  (let [keys (k/array-with (k/aget parent :MapLayout/keys) key)
        layout (k/array keys (slot-index keys) (k/table) 0)]
    (k/put-unprinted (k/aget parent :MapLayout/transitions) key layout)
    layout))

(defn- shared-layout-with
  "The shared layout that has a keyword after the keys of layout, or nil if there can be none."
  [layout key]
  (when-let [transitions (k/aget layout :MapLayout/transitions)]
    (or (k/table-get transitions key)
        (when (and (k/> (k/aget layouts-left 0) 0) (k/< (k/alength (k/aget layout :MapLayout/keys)) 8))
          (k/aset layouts-left 0 (k/- (k/aget layouts-left 0) 1))
          (share-layout layout key)))))

(defn- layout-with [layout key]
  (let [keys (k/aget layout :MapLayout/keys)]
    (or (k/table-at (k/aget layout :MapLayout/transitions) key)
        (when (k/keyword? key) (shared-layout-with (if (k/= (k/alength keys) 0) empty-layout layout) key))
        (k/array (k/array-with keys key) nil nil (when (and (k/at layout :MapLayout/scans) (own-key? key)) 0)))))

(defn- own-layout [keys]
  (loop [position 0]
    (cond
      (k/= position (k/alength keys)) (k/array keys nil nil 0)
      (let [key (k/aget keys position)] (own-key? key)) (recur (k/+ position 1))
      :else (k/array keys nil nil nil))))

(defn- layout-of [keys]
  (loop [layout empty-layout, position 0]
    (cond
      (k/= position (k/alength keys)) layout
      (k/keyword? (k/aget keys position)) (if-let [longer (shared-layout-with layout (k/aget keys position))]
                                            (recur longer (k/+ position 1))
                                            (own-layout keys))
      :else (own-layout keys))))

(defn- ^{:harmless :collection, :makes :literal} keyword-layout [keys]
  (loop [layout empty-layout, position 0]
    (if (k/< position (k/alength keys))
      (let [key (k/aget keys position)]
        (recur (or (k/table-get (k/aget layout :MapLayout/transitions) key) (share-layout layout key)) (k/+ position 1)))
      layout)))

(defmacro ^:private array-map-slot
  "The slot of the array map m that holds the value for key, or nil. Both are locals."
  [m key]
  `(or (k/table-at (k/aget (k/aget ~m :PersistentArrayMap/layout) :MapLayout/index) ~key)
       (if (k/aget (k/aget ~m :PersistentArrayMap/layout) :MapLayout/transitions) nil (.scanForSlot ~m ~key))))

(defn- ^:inline array-map-keys [^PersistentArrayMap m]
  (k/aget (.-layout m) :MapLayout/keys))

(defn- ^:inline array-map-size [m]
  (k/- (k/alength m) 3))

(defn- ^:inline meet-as-transient
  "The JVM's transient array map compares its keys with a new one, not the reverse, and so realises them first."
  [m key]
  (when (and (instance? LazySeq key) (instance? PersistentArrayMap m))
    (compare-keys-with m key)))

(defn- compare-keys-with [m key]
  (let [keys (array-map-keys m)]
    (loop [index 0]
      (when (and (k/< index (array-map-size m)) (not (= (k/aget keys index) key)))
        (recur (k/+ index 1))))))

(defn- array-map-append!
  "Adds a key that is absent to an array map that nothing else has seen."
  [^PersistentArrayMap m key val]
  (set! (.-layout m) (or (k/table-at (k/aget (.-layout m) :MapLayout/transitions) key) (layout-with (.-layout m) key)))
  (append! m val))

(defn- array-map-put!
  "Sets a key in an array map that nothing else has seen."
  [m key val]
  (if-let [slot (array-map-slot m key)]
    (k/aset m slot val)
    (array-map-append! m key val)))

(defn- array-map-add [^PersistentArrayMap m key val]
  (if (k/< (array-map-size m) 8)
    (k/aset (k/array-with m val) :PersistentArrayMap/layout (layout-with (.-layout m) key))
    (put-in-hash-map! (array-map->hash-map m (.-meta m)) key val)))

(defn- array-map->hash-map [m meta]
  (fold-slots m (array-map-keys m) copy-entry! (new-store PersistentHashMap meta)))

(defn- layout-without [layout slot]
  (let [smaller (layout-of (k/aremove (k/aclone (k/aget layout :MapLayout/keys)) (k/- slot 3)))]
    (when (k/aget layout :MapLayout/transitions)
      (k/aset layout :MapLayout/removals (k/put-unprinted (or (k/at layout :MapLayout/removals) (k/table)) slot smaller)))
    smaller))

(defn- ^:inline array-map-without [^PersistentArrayMap m slot]
  (k/aset (k/aremove (k/aclone m) slot) :PersistentArrayMap/layout
          (or (k/table-at (k/at (.-layout m) :MapLayout/removals) slot) (layout-without (.-layout m) slot))))

(defn- array-maps-equiv? [a b]
  (and (k/= (k/alength a) (k/alength b))
       (loop [keys (array-map-keys a), slot 3]
         (if (k/< slot (k/alength a))
           (let [key (k/aget keys (k/- slot 3))
                 other-slot (array-map-slot b key)]
             (if (and other-slot (same-value? (k/aget a slot) (k/aget b other-slot))) (recur keys (k/+ slot 1)) false))
           true))))

(defn- merge-array-maps [m other]
  (loop [result m, keys (array-map-keys other), slot 3]
    (if (k/< slot (k/alength other))
      (recur (assoc-again m result (k/aget keys (k/- slot 3)) (k/aget other slot)) keys (k/+ slot 1))
      result)))

;; Records keep their values from slot 3 on too, so they share the next three functions.
(defn- slot-entries [m keys]
  (loop [entries (k/new-array (k/alength keys)), position 0]
    (if (k/< position (k/alength keys))
      (recur (k/aset entries position (MapEntry. (k/aget keys position) (k/aget m (k/+ position 3)))) (k/+ position 1))
      entries)))

(defn- fold-slots
  "Folds (f acc key val) over the slots of m. A reduced result is returned still wrapped."
  [m keys f init]
  (loop [acc init, position 0]
    (if (and (k/< position (k/alength keys)) (k/not (instance? Reduced acc)))
      (recur (f acc (k/aget keys position) (k/aget m (k/+ position 3))) (k/+ position 1))
      acc)))

(defn- same-slots?
  "True when two objects of the same shape have equal fields after their metadata."
  [a b]
  (loop [slot 2]
    (cond
      (k/= slot (k/alength a)) true
      (same-value? (k/aget a slot) (k/aget b slot)) (recur (k/+ slot 1))
      :else false)))

(defn- equal-key-slot [keys key]
  (let [size (k/alength keys)]
    (loop [position 0]
      (when (k/< position size)
        (let [other (k/aget keys position)]
          (if (or (k/= key other) (if (and (k/scalar? other) (k/scalar? key)) false (= key other)))
            (k/+ position 3)
            (recur (k/+ position 1))))))))

(defn- symbol-slot [keys ^Symbol key]
  (let [name (.-name key)]
    (loop [position 0]
      (when (k/< position (k/alength keys))
        (if (and (k/= name (k/at (k/aget keys position) 3)) (same-symbol? key (k/aget keys position)))
          (k/+ position 3)
          (recur (k/+ position 1)))))))

(defclass clojure.lang.PersistentArrayMap [meta layout] [APersistentMap IObj IEditableCollection]
  (meta [_] meta)
  (withMeta [this new-meta] (k/aset (k/aclone this) :PersistentArrayMap/meta new-meta))
  (count [this] (array-map-size this))
  (scanForSlot [_ key]
    (let [keys (k/aget layout :MapLayout/keys)
          scans (k/at layout :MapLayout/scans)]
      (cond
        (k/not (and scans (own-key? key))) (if (instance? Symbol key) (symbol-slot keys key) (equal-key-slot keys key))
        (k/aget layout :MapLayout/index) nil
        :else (let [size (k/alength keys)]
                (if (k/< scans 8)
                  (k/aset layout :MapLayout/scans (k/+ scans 1))
                  (k/aset layout :MapLayout/index (slot-index keys)))
                (loop [position 0]
                  (when (k/< position size)
                    (if (k/= key (k/aget keys position)) (k/+ position 3) (recur (k/+ position 1)))))))))
  (equiv [this other]
    (cond
      (k/not (instance? PersistentArrayMap other)) (maps-equiv? this other)
      (k/= layout (.-layout ^PersistentArrayMap other)) (same-slots? this other)
      :else (array-maps-equiv? this other)))
  (cons [this x]
    (cond
      (pair? x) (assoc this (k/aget x 1) (k/aget x 2))
      (instance? PersistentArrayMap x) (merge-array-maps this x)
      :else (conj-entries this x assoc-entry)))
  (valAt [this key not-found] (get this key not-found))
  (containsKey [this key] (contains? this key))
  (entryAt [this key]
    (when-let [slot (array-map-slot this key)]
      (MapEntry. (k/aget (array-map-keys this) (k/- slot 3)) (k/aget this slot))))
  (assoc [this key val] (assoc this key val))
  (without [this key]
    (if-let [slot (array-map-slot this key)] (array-map-without this slot) this))
  (empty [_] (if meta (PersistentArrayMap. meta empty-layout) {}))
  (seq [this] (array-seq (slot-entries this (array-map-keys this)) 0))
  (asTransient [this] (transient-array-map this))
  (kvreduce [this f init] (unreduced (fold-slots this (array-map-keys this) f init))))

(def ^:private ^{:type (table nothing nothing)} empty-map (PersistentArrayMap. nil empty-layout))

(def PersistentArrayMap/EMPTY empty-map)

(defn- check-distinct-keys [layout]
  (let [keys (k/aget layout :MapLayout/keys)]
    (loop [later 1, earlier 0]
      (when (k/< later (k/alength keys))
        (let [key (k/aget keys later)]
          (cond
            (k/= earlier later) (recur (k/+ later 1) 0)
            (or (k/= key (k/aget keys earlier))
                (if (k/aget layout :MapLayout/scans) false (= key (k/aget keys earlier))))
            (throw-duplicate-key key)

            :else (recur later (k/+ earlier 1))))))
    layout))

(defn- ^{:pure :table, :makes :literal} array->map
  {:types [([(raw k v)] (table k v))]}
  [items]
  (let [end (k/alength items)]
    (if (k/<= end 16)
      (loop [m (PersistentArrayMap. nil nil), keys (k/array), position 0]
        (if (k/< position end)
          (recur (k/apush m (k/aget items (k/+ position 1))) (k/apush keys (k/aget items position)) (k/+ position 2))
          (k/aset m :PersistentArrayMap/layout (check-distinct-keys (layout-of keys)))))
      (loop [^PersistentHashMap m (new-hash-map), position 0]
        (if (k/< position end)
          (let [key (k/aget items position)]
            (place! m key (k/aget items (k/+ position 1)))
            (when (k/= (k/* 2 (.-size m)) position) (throw-duplicate-key key))
            (recur m (k/+ position 2)))
          (sealed m))))))

(defn- put-alternating
  "Calls (put m key val) for each key and value that alternate in keyvals."
  [m put keyvals]
  (let [items (to-raw-array keyvals)]
    (loop [m m, position 0]
      (cond
        (k/= position (k/alength items)) m
        (k/= (k/+ position 1) (k/alength items)) (throw-missing-value (k/aget items position))
        :else (recur (k/call put m (k/aget items position) (k/aget items (k/+ position 1))) (k/+ position 2))))))

(defn ^{:pure :table} array-map
  "A map that keeps the given keys in order. Of equal keys, the last value wins."
  [& keyvals]
  (put-alternating (PersistentArrayMap. nil empty-layout) array-map-put! keyvals))

(defn PersistentArrayMap/createAsIfByAssoc [keyvals]
  (let [items (to-raw-array keyvals)
        trailing (when (k/= (k/bit-and (k/alength items) 1) 1) (conj {} (k/apop items)))
        m (put-alternating (PersistentArrayMap. nil empty-layout) array-map-put! (array->vector items))]
    (if trailing (.kvreduce trailing array-map-put! m) m)))

(defn PersistentArrayMap/createWithCheck [keyvals]
  (array->map (to-raw-array keyvals)))

(defn PersistentArrayMap/create [m]
  (conj {} m))
