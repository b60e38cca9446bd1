;; What the mutable maps of java.util share, and their views.
(ns clojure.core)

(defn- host-entry-text [entry]
  (k/concat (shown-text (key entry)) "=" (shown-text (val entry))))

(defn- host-map-text [m]
  (host-listing "{" (map host-entry-text m) "}"))

;; Not a vector, unlike MapEntry.
(defclass jolt.MutableEntry [key val] [Map$Entry]
  (getKey [_] key)
  (getValue [_] val)
  (setValue [_ new-val]
    (let [replaced val]
      (set! val new-val)
      replaced))
  (equals [_ other]
    (and (instance? Map$Entry other) (host-equals? key (.getKey other)) (host-equals? val (.getValue other))))
  (hashCode [this] (entry-hash-code this))
  (toString [this] (host-entry-text this)))

(defclass java.util.AbstractMap$SimpleEntry [] [MutableEntry Serializable])

(defn- key-of-found [entry]
  (when entry (key entry)))

(defn- store-computed!
  "Stores the value that a function gave for key, or removes the key for nil. expected is m's changes before the call."
  [m expected key val]
  (.checkComputed m expected)
  (if (nil? val) (.remove m key) (.putComputed m key val))
  val)

;; A subclass supplies size, getOrDefault, put, remove and clear, and partIterator, which is given 1 for the keys,
;; 2 for the values or nil for the entries.
(defclass java.util.AbstractMap [] [Mutable Map]
  (get [this key] (.getOrDefault this key nil))
  (lookUp [this key not-found] (.getOrDefault this key not-found))
  (containsKey [this key] (k/not (k/= (.getOrDefault this key no-default) no-default)))
  (containsValue [this x] (.contains (.values this) x))
  (iterator [this] (.partIterator this nil))
  (entrySet [this] (MapEntries. 0 this))
  (keySet [this] (MapKeys. 0 this))
  (values [this] (MapValues. 0 this))
  (forEach [this f] (run! (fn [entry] (f (key entry) (val entry))) this))
  (replaceAll [this f] (run! (fn [entry] (.setValue entry (f (key entry) (val entry)))) this))
  (makeRoom [_ _] nil)
  (putAll [this other]
    (.makeRoom this (.size other))
    (run! (fn [entry] (.put this (key entry) (val entry))) other))
  (putIfAbsent [this key val] (if-some [present (.get this key)] present (.put this key val)))
  (maps [this key val] (and (.containsKey this key) (host-equals? val (.get this key))))
  (remove [this key val] (and (.maps this key val) (do (.remove this key) true)))
  (replace [this key val] (when (.containsKey this key) (.put this key val)))
  (replace [this key old new] (and (.maps this key old) (do (.put this key new) true)))
  (startComputing [_] changes)
  (checkComputed [this expected] (check-unchanged this expected))
  (putComputed [this key val] (.put this key val))
  (compute [this key f] (store-computed! this (.startComputing this) key (f key (.get this key))))
  (computeIfPresent [this key f]
    (when-some [present (.get this key)] (store-computed! this changes key (f key present))))
  (computeIfAbsent [this key f]
    (let [expected (.startComputing this)]
      (if-some [present (.get this key)]
        present
        (when-some [val (f key)] (store-computed! this expected key val)))))
  (merge [this key val f]
    (non-null val)
    (store-computed! this (.startComputing this) key (if-some [present (.get this key)] (f present val) val)))
  (pollEntry [this entry] (when entry (.remove this (key entry)) entry))
  (pollFirstEntry [this] (.pollEntry this (.firstEntry this)))
  (pollLastEntry [this] (.pollEntry this (.lastEntry this)))
  (equals [this other] (same-entries? this other host-equals?))
  (hashCode [this] (summed-hash-code this entry-hash-code))
  (toString [this] (host-map-text this)))

(defn- filled-map
  "m after adding the entries of a constructor's argument, unless that is a capacity or a comparator."
  [m source]
  (when (instance? Map source) (.putAll m source))
  m)

(defclass jolt.MapView [backing] [AbstractCollection]
  (size [_] (.size backing))
  (clear [_] (.clear backing)))

(defclass jolt.MapValues [] [MapView]
  (iterator [_] (.partIterator backing 2)))

(defclass java.util.AbstractSet [] [MapView Set]
  (remove [this x] (and (.contains this x) (do (.remove backing (.keyOf this x)) true)))
  (removeAll [this other]
    (if (k/> (.size this) (count other))
      (reduce (fn [changed? x] (or (.remove this x) changed?)) false other)
      (.removeIf this (fn [x] (.contains other x)))))
  (equals [this other] (same-members? this other))
  (hashCode [this] (summed-hash-code this host-hash-code)))

(defclass jolt.MapEntries [] [AbstractSet]
  (iterator [_] (.partIterator backing nil))
  (keyOf [_ entry] (key entry))
  (contains [_ entry] (and (instance? Map$Entry entry) (.maps backing (key entry) (val entry)))))

(defclass jolt.MapKeys [] [AbstractSet]
  (iterator [_] (.partIterator backing 1))
  (keyOf [_ x] x)
  (contains [_ x] (.containsKey backing x))
  (holdsKey [_ x] (.containsKey backing x))
  (getFirst [this] (key (present-item this (.firstEntry backing))))
  (getLast [this] (key (present-item this (.lastEntry backing))))
  (removeFirst [this] (present-item this nil) (key (.pollFirstEntry backing)))
  (removeLast [this] (present-item this nil) (key (.pollLastEntry backing))))

;; A set is the keys of a map that nothing else holds.
(defclass jolt.MapBackedSet [] [MapKeys Serializable]
  (add [_ x] (nil? (.put backing x true)))
  (remove [_ x] (some? (.remove backing x)))
  (clone [this] (k/aset (k/aclone this) :MapView/backing (.clone backing))))

(defn- filled-set [type backing source]
  (let [s (k/make type 0 backing)]
    (when (instance? Collection source) (.addAll s source))
    s))
