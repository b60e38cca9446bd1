;; Updates for a transient, or for an accumulator of which no older version is seen again.
;; Each result is an ordinary collection.
(ns clojure.core)

;; `draft` is the version that may be changed in place. `credit` is how many items another may have for a copy of it
;; to be worth making.
(defclass jolt.Owner [draft credit] [])

(defn- ^{:harmless :object} new-owner []
  (Owner. no-default 32))

;; Gives up the owner's draft whenever its source, which may keep what it is given, gets to see it.
(defclass jolt.WatchfulSource [^Owner owner source] [IReduceInit IKVReduce]
  (reduce [_ f init] (reduce (fn [acc x] (disown owner (f acc x))) (disown owner init) source))
  (kvreduce [_ f init] (reduce-kv (fn [acc k v] (disown owner (f acc k v))) (disown owner init) source)))

(defn- disown [^Owner owner coll]
  (set! (.-draft owner) no-default)
  coll)

(defn- ^{:returns :seq} source-for-owner
  "What to reduce in place of source, with a function that updates through owner."
  {:types [([_ (maybe (coll a))] (maybe (coll a))) ([_ (table k v)] (table k v)) ([_ string] string)]}
  [owner source]
  (if (or (nil? source) (instance? PersistentVector source) (instance? ASeq source) (instance? LazySeq source)
          (and (or (string? source) (instance? APersistentMap source) (instance? APersistentSet source))
               (k/not (k/table-get (k/type-of source) :jolt/reduces-by-protocol))))
    source
    (WatchfulSource. owner source)))

(defn- claim
  "A copy of a long vector, hash map or hash set, to change in place. nil while the updates made without one have
  cost less than it would."
  [^Owner owner ^Versioned coll]
  (if-let [source (when (k/<= (.-size coll) (.-credit owner)) (with-cells coll))]
    (do (set! (.-credit owner) 32)
        (set! (.-draft owner) (.compactCopy source)))
    (do (set! (.-credit owner) (k/+ (.-credit owner) 8))
        nil)))

(defn- ^:inline owned [^Owner owner coll]
  (if (k/= coll (.-draft owner)) coll (claim owner coll)))

(defn- ^:takes-owner ^:quiet assoc-owned
  {:sets-fields :owned, :loop-paths [(quick-assoc-owned _ _ _ _)]
   :types [([_ (vector a) & _ a] (vector a)) ([_ (maybe (table k v)) & k v] (table k v))]}
  [^Owner owner coll key val]
  (cond
    (instance? PersistentHashMap coll) (if-let [m (owned owner coll)] (hash-map-put! m key val) (assoc coll key val))

    (instance? LongVector coll)
    (if-let [^LongVector v (when (k/index? key (.-size ^LongVector coll)) (owned owner coll))]
      (do (k/aset (.-cells v) key val) v)
      (assoc coll key val))

    (instance? PersistentArrayMap coll)
    (if-let [slot (array-map-slot coll key)]
      (k/aset (if (k/= coll (.-draft owner)) coll (set! (.-draft owner) (k/aclone coll))) slot val)
      (if (and (k/= coll (.-draft owner)) (k/< (array-map-size coll) 8))
        (array-map-append! coll key val)
        (set! (.-draft owner) (array-map-add coll key val))))

    :else (assoc coll key val)))

(defn- ^:takes-owner ^:quiet conj-owned
  {:loop-paths [(quick-conj-owned _ _ _)]
   :types [([_ (vector a) & a] (vector a))
           ([_ (set a) & a] (set a))
           ([_ (maybe (coll a)) a] (coll a))
           ([_ (table k v) (tuple k v)] (table k v))]}
  [owner coll x]
  (cond
    (instance? PersistentHashSet coll) (if-let [s (owned owner coll)] (hash-set-add! s x) (conj coll x))
    (instance? LongVector coll) (if-let [^LongVector v (owned owner coll)]
                                  (do (k/aset (.-cells v) (.-size v) x)
                                      (set! (.-size v) (k/+ (.-size v) 1))
                                      v)
                                  (conj coll x))
    (instance? ShortVector coll) (short-vector-conj coll x)

    (and (instance? PersistentHashMap coll) (k/= coll (.-draft ^Owner owner)) (pair? x))
    (hash-map-put! coll (k/aget x 1) (k/aget x 2))

    (and (or (instance? PersistentHashMap coll) (instance? PersistentArrayMap coll)) (pair? x))
    (assoc-owned owner coll (k/aget x 1) (k/aget x 2))

    :else (conj coll x)))

(defn- conj-all
  "to with each item of from added. Only equal hashes would show the order in which one hash store is added to another."
  [to from]
  (let [^Owner owner (new-owner)]
    (when (instance? Versioned from)
      (set! (.-credit owner) (k/+ 32 (k/* 8 (.-size ^Versioned from)))))
    (cond
      (and (instance? PersistentHashSet to) (instance? PersistentHashSet from))
      (let [members (unordered-members from)]
        (loop [result to, index 0]
          (if (k/< index (k/alength members))
            (let [x (k/aget members index)]
              (recur (if (quick-position result x) result (conj-owned owner result x)) (k/+ index 1)))
            result)))

      (and (instance? PersistentHashMap to) (instance? PersistentHashMap from))
      (.foldEntries from (fn [result key val] (assoc-owned owner result key val)) to)

      (instance? PersistentArrayMap to)
      (reduce (fn [result x] (when (pair? x) (meet-as-transient result (k/aget x 1))) (conj-owned owner result x)) to from)

      :else (reduce (fn [result x] (conj-owned owner result x)) to from))))

(defn- ^:takes-owner pop-owned
  {:types [([_ (vector a)] (vector a)) ([_ (coll a)] (coll a))]}
  [owner coll]
  (if-let [^LongVector v (when (and (instance? LongVector coll) (k/> (.-size ^LongVector coll) 0)) (owned owner coll))]
    (do (k/aset (.-cells v) (set! (.-size v) (k/- (.-size v) 1)) nil)
        v)
    (pop coll)))

(defn- ^:takes-owner dissoc-owned
  {:types [([_ (table k v) & _] (table k v))]}
  [owner coll key]
  (if-let [m (when (instance? PersistentHashMap coll) (owned owner coll))] (.removeInPlace m key) (dissoc coll key)))

(defn- ^:takes-owner disj-owned
  {:types [([_ (set a) & _] (set a))]}
  [owner coll x]
  (if-let [s (when (instance? PersistentHashSet coll) (owned owner coll))] (.removeInPlace s x) (disj coll x)))

(extend-class HashStore
  (removeInPlace [this key] (store-remove! this key)))
