;; Making collections, and new versions of them.
(ns clojure.core)

(defn ^{:in-place conj-owned} ^{:pure :collection} conj
  "coll with the items added where its kind adds them: a vector at the end, a list or nil at the front."
  {:types [([(vector a) & a] (vector a))
           ([(set a) & a] (set a))
           ([(maybe (coll a)) a] (coll a))
           ([(table k v) (tuple k v)] (table k v))]
   :quiet true}
  ([] [])
  ([coll] coll)
  ([^:kept coll x]
   (cond
     (instance? ShortVector coll) (short-vector-conj coll x)
     (instance? LongVector coll) (let [index (.-size ^LongVector coll), size (k/+ index 1)]
                                   (long-vector-put coll size index x))
     (instance? PersistentList coll) (let [^PersistentList items coll]
                                       (PersistentList. (.-meta items) x items (k/+ (.-size items) 1)))
     (instance? PersistentHashSet coll) (.cons coll x)
     (instance? IPersistentCollection coll) (.cons coll x)
     (nil? coll) (PersistentList. nil x nil 1)
     :else (throw-wrong-kind coll "clojure.lang.IPersistentCollection")))
  ([^:kept coll x y] (conj (conj coll x) y))
  ([^:kept coll x y & more] (fold-operands conj (conj coll x y) more)))

(defn- throw-odd-assoc []
  (throw (IllegalArgumentException. "assoc expects even number of arguments after map/vector, found odd number")))

(defn- ^{:pure :collection} assoc-again
  "assoc on original or a new version of it. An array map that has just been copied is not copied again."
  {:sets-fields :again
   :types [([_ (vector a) & _ a] (vector a)) ([_ (maybe (table k v)) & k v] (table k v))]}
  [original version key val]
  (if-let [slot (when (and (instance? PersistentArrayMap original) (instance? PersistentArrayMap version))
                  (when-not (k/= version original) (array-map-slot version key)))]
    (k/aset version slot val)
    (assoc version key val)))

(defn- ^:template replaceable? [coll key]
  (and (k/has-part? coll key) (k/unmade? coll)))

(defn ^{:in-place assoc-owned} ^{:pure :collection} assoc
  "The map or vector coll with each key set to its value. nil counts as an empty map."
  {:sets-fields :copying, :on-copy assoc-again
   :types [([(vector a) & _ a] (vector a)) ([(maybe (table k v)) & k v] (table k v))]
   :fast-paths [(cached-assoc _ :keyword-pairs)], :quiet true
   :when-known (fn ([coll key val] (if (replaceable? coll key) (k/with-part coll key val) (k/as-written)))
                   ([coll k1 v1 k2 v2] (if (replaceable? coll k1) (assoc (assoc coll k1 v1) k2 v2) (k/as-written)))
                   ([coll k1 v1 k2 v2 k3 v3]
                    (if (replaceable? coll k1) (assoc (assoc coll k1 v1) k2 v2 k3 v3) (k/as-written))))}
  ([coll key val]
   (cond
     (instance? PersistentArrayMap coll) (if-let [slot (array-map-slot coll key)]
                                           (if (k/identical? val (k/aget coll slot)) coll (k/aset (k/aclone coll) slot val))
                                           (array-map-add coll key val))
     (instance? PersistentHashMap coll) (hash-map-assoc coll key val)
     (instance? LongVector coll) (let [size (.-size ^LongVector coll)]
                                   (if (k/index? key size) (long-vector-put coll size key val) (.assoc coll key val)))
     (instance? ShortVector coll) (if (k/index? key (k/- (k/alength coll) 1))
                                    (short-vector-replace coll key val)
                                    (.assoc coll key val))
     (instance? Associative coll) (.assoc coll key val)
     (nil? coll) (array-map-append! (PersistentArrayMap. nil empty-layout) key val)
     :else (throw-wrong-kind coll "clojure.lang.Associative")))
  ([_ _ _ _] (throw-odd-assoc))
  ([coll k1 v1 k2 v2] (assoc-again coll (assoc coll k1 v1) k2 v2))
  ([_ _ _ _ _ _] (throw-odd-assoc))
  ([coll k1 v1 k2 v2 k3 v3] (assoc-again coll (assoc coll k1 v1 k2 v2) k3 v3))
  ([coll k1 v1 k2 v2 k3 v3 & keyvals]
   (loop [coll (assoc coll k1 v1 k2 v2 k3 v3), items (seq keyvals)]
     (if items
       (if-let [more (next items)]
         (recur (assoc coll (first items) (first more)) (next more))
         (throw-odd-assoc))
       coll))))

(defn- assoc-and-remember
  "assoc of a raw array of keywords and values, for a call site that keeps their slots by a map's layout."
  [m keyvals by-layout]
  (let [layout (when (instance? PersistentArrayMap m) (.-layout ^PersistentArrayMap m))
        slots (k/array)]
    (loop [result m, position 0]
      (if (k/< position (k/alength keyvals))
        (let [key (k/aget keyvals position)]
          (when-let [slot (when (k/at layout :MapLayout/transitions) (k/table-get (k/aget layout :MapLayout/index) key))]
            (k/apush slots slot))
          (recur (assoc-again m result key (k/aget keyvals (k/+ position 1))) (k/+ position 2)))
        (do (when (k/= position (k/* 2 (k/alength slots)))
              (k/table-put by-layout layout slots))
            result)))))

(defn ^{:in-place dissoc-owned} ^{:pure :collection} dissoc
  "The map m without the given keys."
  {:types [([(table k v) & _] (table k v))]}
  ([m] m)
  ([m key]
   (cond
     (or (instance? PersistentHashMap m) (instance? IPersistentMap m)) (.without m key)
     (some? m) (throw-wrong-kind m "clojure.lang.IPersistentMap")))
  ([m key & more] (fold-operands dissoc (dissoc m key) more)))

(defn ^{:in-place pop-owned} ^{:pure :collection} pop
  "A vector without its last item, or a list or queue without its first."
  {:types [([(vector a)] (vector a)) ([(coll a)] (coll a))]}
  [coll]
  (cond
    (instance? ShortVector coll) (short-vector-pop coll)
    (instance? LongVector coll) (long-vector-pop coll)
    (instance? PersistentList coll) (or (.-tail ^PersistentList coll) (.empty coll))
    (instance? IPersistentStack coll) (.pop coll)
    (some? coll) (throw-wrong-kind coll "clojure.lang.IPersistentStack")))

(defn ^:pure empty
  "An empty collection of the same kind as coll, or nil if that is not a collection."
  [coll]
  (when (instance? IPersistentCollection coll) (.empty coll)))

(defn- push-item! [items x]
  (k/apush items x))

(defn- push-by-reducing! [raw coll]
  (if-let [reduce-method (when-not (instance? ASeq coll) (reducing-method coll :reduce:3))]
    (do (if (instance? Eduction coll) (reduce push-item! raw coll) (k/call reduce-method coll push-item! raw))
        raw)
    (push-items raw coll)))

(defn- to-raw-array [coll]
  (cond
    (instance? PersistentVector coll) (copy-items coll)
    (instance? APersistentVector$SubVector coll) (.itemsBetween coll 0 (.count coll))
    (k/string? coll) (chars-of coll)
    (instance? LazySeq coll) (seq->array coll)
    (and (instance? Repeat coll) (k/index? (.-times ^Repeat coll) 2147483648)) (k/filled-array (.-times ^Repeat coll) (.-value ^Repeat coll))
    :else (or (all-at-hand coll) (push-by-reducing! (k/array) coll))))

(defn ^{:pure :collection} vec
  "A vector of the items of coll. It may share the storage of an array of objects."
  {:types [([(items a)] (vector a))]
   :when-known (fn [coll] (if (k/pipeline? coll) (collect (fn [items x] (k/apush items x)) coll) (k/as-written)))}
  [coll]
  (cond
    (instance? ShortVector coll) coll

    ;; One of Janet's own has no tag, and is copied.
    (and (instance? IPersistentVector coll) (instance? IObj coll))
    (if (or (.meta coll) (k/not (k/type? (k/tag coll)))) (.withMeta coll nil) coll)

    (and (instance? ObjectArray coll) (k/<= (k/alength (.-items ^JavaArray coll)) 32)) (ArrayView. nil (.-items ^JavaArray coll))
    :else (array->vector (to-raw-array coll))))

(defn ^:transparent vector
  "A vector of the arguments."
  ([] [])
  ([a] [a])
  ([a b] [a b])
  ([a b c] [a b c])
  (^{:harmless :collection} [a b c & more] (array->vector (push-by-reducing! (k/array a b c) more))))
