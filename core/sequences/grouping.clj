;; Building maps from sequences.
(ns clojure.core)

(defn- ^{:pure :collection} as-built-by-assoc
  "A hash map that was filled in place, or an array map of its entries if they are few enough."
  [^PersistentHashMap m]
  (if (k/> (.-size m) 8)
    (sealed m)
    (let [cells (.-cells m)
          size (.-size m)
          keys (k/new-array size)
          small (k/aset (k/new-array (k/+ size 3)) 0 PersistentArrayMap)]
      (loop [index 0, position 2]
        (when (k/< index size)
          (k/aset keys index (k/aget cells position))
          (k/aset small (k/+ index 3) (k/aget cells (k/+ position 1)))
          (recur (k/+ index 1) (k/+ position 2))))
      (k/aset small :PersistentArrayMap/layout (layout-of keys)))))

;; In an index, it says that the map has keys which are not in the index.
(def ^:private unindexed (k/array))

(defn- ^:rare index-every-key! [^PersistentHashMap m]
  (let [cells (.-cells m)
        index (k/aget cells :Cells/index)]
    (k/index-put index unindexed nil)
    (loop [position 2]
      (when (k/< position (k/alength cells))
        (let [key (k/aget cells position)]
          (k/index-put index (or (index-key key (most-key-levels)) (probe-key m key)) position))
        (recur (k/+ position 2))))))

(defn- ^:rare place-by-comparing! [^PersistentHashMap m key val]
  (let [cells (.-cells m)]
    (loop [position 2]
      (cond
        (k/< position (k/alength cells)) (if (same-value? (k/aget cells position) key) position (recur (k/+ position 2)))
        (k/< (.-size m) 8) (append-entry! m unindexed key val)
        :else (do (index-every-key! m) (place-new! m key val))))))

(defn- place-as-by-assoc!
  "place-new!, but like an array map it only compares its first eight keys, since hashing may realize more of one."
  [^PersistentHashMap m key val]
  (cond
    (and (k/<= (.-size m) 8) (k/index-get (k/aget (.-cells m) :Cells/index) unindexed)) (place-by-comparing! m key val)
    (own-key? key) (append-entry! m key key val)
    (and (k/<= (.-size m) 8) (or (instance? IPersistentCollection key) (instance? Collection key) (instance? Map key)))
    (place-by-comparing! m key val)

    :else (place-new! m key val)))

(defn- convert-vals!
  "Replaces each value by (f value), in a hash map that has only been added to."
  [^PersistentHashMap m f]
  (let [cells (.-cells m)]
    (loop [slot 3]
      (when (k/< slot (k/alength cells))
        (k/aset cells slot (k/call f (k/aget cells slot)))
        (recur (k/+ slot 2))))
    m))

(defn ^{:pure :table} group-by
  "A map from each result of f to the vector of the items of coll that gave it, in order."
  {:types [([(fn a k) (items a)] (table k (vector a)))]}
  [^:unary f coll]
  (let [^PersistentHashMap groups (new-hash-map)
        cells (.-cells groups)
        index (k/aget cells 0)]
    (reduce (fn [_ x]
              (let [key (f x)
                    slot (k/+ (or (k/table-get index key) (place-as-by-assoc! groups key nil)) 1)]
                (if-let [members (k/aget cells slot)]
                  (append! members x)
                  (k/aset cells slot (k/array x)))
                nil))
            nil
            coll)
    (as-built-by-assoc (convert-vals! groups array->vector))))

(defmacro ^:private count-in! [cells position]
  `(let [slot# (jolt.kernel/+ ~position 1)]
     (jolt.kernel/aset ~cells slot# (jolt.kernel/+ (jolt.kernel/aget ~cells slot#) 1))))

(defn- ^{:pure :collection} tally! [^PersistentHashMap counts x]
  (let [cells (.-cells counts)]
    (count-in! cells (or (k/table-get (k/aget cells :Cells/index) x) (place-as-by-assoc! counts x 0)))
    counts))

(defn ^{:pure :table} frequencies
  "A map from each distinct item of coll to the number of times that it occurs."
  {:types [([(items a)] (table a natural))]
   :when-known (fn [coll]
                 (if (k/pipeline? coll)
                   (let [counts (new-hash-map)]
                     (each-item! (fn [x] (tally! counts x)) coll)
                     (as-built-by-assoc counts))
                   (k/as-written)))}
  [coll]
  (let [^PersistentHashMap counts (new-hash-map)]
    (if (or (instance? PersistentVector coll) (k/string? coll) (instance? LazySeq coll))
      (let [cells (.-cells counts), index (k/aget cells :Cells/index)]
        (loop [s (seq coll)]
          (when s
            (let [x (first s)]
              (count-in! cells (or (k/table-get index x) (place-as-by-assoc! counts x 0))))
            (recur (next s)))))
      (reduce tally! counts coll))
    (as-built-by-assoc counts)))

(defn- layout-of-keywords
  "The shared layout for a short vector of distinct keywords, or nil."
  [ks]
  (loop [layout empty-layout, slot 1]
    (if (and layout (k/< slot (k/alength ks)))
      (let [key (k/aget ks slot)]
        (recur (or (k/table-get (k/aget layout :MapLayout/transitions) key)
                   (when (and (k/keyword? key) (not (k/table-get (k/aget layout :MapLayout/index) key)))
                     (shared-layout-with layout key)))
               (k/+ slot 1)))
      layout)))

(defn- zip-layout
  "As on the JVM, it realizes one value more than there are keys."
  [layout vs]
  (let [keys (k/aget layout :MapLayout/keys)
        size (k/alength keys)
        m (push-first-items (PersistentArrayMap. nil layout) (k/+ size 1) vs)]
    (cond
      (k/> (array-map-size m) size) (do (k/apop m) m)
      (k/= (array-map-size m) size) m
      :else (k/aset m :PersistentArrayMap/layout (layout-of (k/aslice keys 0 (array-map-size m)))))))

(defn- zip-vectors [ks vs]
  (let [size (shorter-size ks vs)
        keys (vector-slice ks 0 size)
        vals (vector-slice vs 0 size)]
    (loop [m (new-hash-map), index 0]
      (if (k/< index size)
        (recur (hash-map-put! m (k/aget keys index) (k/aget vals index)) (k/+ index 1))
        (as-built-by-assoc m)))))

(defn ^{:pure :table} zipmap
  "A map from each of ks to the item of vs at the same position, as far as both go."
  {:types [([(items k) (items v)] (table k v))]}
  [ks vs]
  (if-let [layout (when (instance? ShortVector ks) (layout-of-keywords ks))]
    (zip-layout layout vs)
    (if (and (instance? LongVector ks) (instance? LongVector vs))
      (zip-vectors ks vs)
      (let [owner (new-owner), keys (follower-of ks), vals (follower-of vs)]
        (loop [result {}]
          (if (advance-both! keys vals)
            (let [key (followed-item keys)]
              (when (instance? PersistentArrayMap result) (meet-as-transient result key))
              (recur (assoc-owned owner result key (followed-item vals))))
            result))))))
