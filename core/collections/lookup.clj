;; Reading from any collection. Each function tries the commonest classes first, then the clojure.lang
;; interface, and last a method that the host's own kinds of collection define.
(ns clojure.core)

(defn- count-of-other [coll]
  (if (instance? IPersistentCollection coll) (count-by-walking coll) (.elementCount coll)))

(defn ^:borrows ^:pure ^{:returns :index} count
  "The number of items in coll. nil has none."
  {:loop-paths [(quick-count _)], :walks :rarely, :overloads #{:long-result}, :width :int
   :when-known (fn [coll]
                 (cond
                   (k/known-items? coll) (k/size coll)
                   (k/pipeline? coll) (fold-items (fn [n _] (inc n)) 0 coll)
                   :else (k/as-written)))}
  [coll]
  (cond
    (instance? ShortVector coll) (k/- (k/alength coll) 1)
    (versioned? coll) (.-size ^Versioned coll)
    (instance? PersistentArrayMap coll) (array-map-size coll)
    (nil? coll) 0
    (k/string? coll) (k/text-length coll)
    (instance? LazySeq coll) (count-of-other (k/forward coll))
    (instance? PersistentList coll) (.-size ^PersistentList coll)
    (instance? ArraySeq coll) (k/- (k/alength (.-items ^ArraySeq coll)) (.-index ^ArraySeq coll))
    (and (instance? ItemRun coll) (nil? (source-tail coll))) (source-size coll)
    (instance? Counted coll) (.count coll)
    :else (count-of-other (k/forward coll))))

(def ^:marker ^:private no-default (k/array))

(defn- ^:pure nth-missing [index not-found]
  (if (k/= not-found no-default)
    (throw (IndexOutOfBoundsException. (k/concat "Index " (k/integer-text index) " out of bounds")))
    not-found))

(defn- nth-of-other [coll n not-found]
  (let [index (if (k/index? n 2147483648) n (truncate-index n))]
    (cond
      (if (instance? PersistentVector coll) (k/index? index (vector-size coll)) false) (vector-item coll index)
      (nil? coll) (when-not (k/= not-found no-default) not-found)
      (k/string? coll) (cond
                         (and (k/>= index 0) (k/< index (k/text-length coll))) (k/char-at coll index)
                         (k/= not-found no-default) (throw (StringIndexOutOfBoundsException.
                                                            (k/concat "String index out of range: " (k/integer-text index))))
                         :else not-found)
      (instance? Indexed coll) (if (k/= not-found no-default) (.nth coll index) (.nth coll index not-found))
      (instance? Sequential coll) (or (item-at-hand coll index) (nth-by-walking coll index not-found))
      (k/= not-found no-default) (.elementAt coll index)
      (and (k/>= index 0) (k/< index (.indexLimit coll))) (.elementAt coll index)
      :else not-found)))

;; Adding one to an index would round a fraction such as 0.9999999999999999 to a slot.
(def ^:private item-slots
  (k/array 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32))

(defn- ^:inline slot-item
  "The item of a tuple at any index. nil says nothing."
  [v index]
  (k/at v (k/at item-slots index)))

(defn- ^:inline cell-item
  "The item of a long vector at any index. nil says nothing."
  [^LongVector v index]
  (k/at (.-cells v) index))

(defmacro ^:private item-or [item otherwise]
  `(let [x# ~item] (if (nil? x#) ~otherwise x#)))

(defn- vector-lookup [v key not-found]
  (cond
    (k/index? key (vector-size v)) (vector-item v key)
    (k/scalar? key) not-found
    (instance? NarrowInteger key) (recur v (k/aget key 1) not-found)
    :else (.valAt v key not-found)))

(defmacro ^:private quick-item
  "The operands are locals. nil says nothing."
  [coll index]
  `(cond
     (instance? LongVector ~coll) (cell-item ~coll ~index)
     (or (instance? ShortVector ~coll) (instance? MapEntry ~coll)) (slot-item ~coll ~index)
     (k/string? ~coll) (k/char-at ~coll ~index)
     (instance? PersistentVector$TransientVector ~coll) (drafted-item (k/aget ~coll :PersistentVector$TransientVector/draft) ~index)))

(defmacro ^:private nth-item [coll index not-found]
  `(item-or (quick-item ~coll ~index)
            (item-or (when (instance? NarrowInteger ~index)
                       (let [unboxed# (k/aget ~index 1)] (quick-item ~coll unboxed#)))
                     (nth-of-other (k/forward ~coll) ~index ~not-found))))

(defn- ^:template has-item? [coll index]
  (and (k/small-long? index) (k/has-part? coll index)))

(defn- ^:template item-after [coll n]
  (let [index (truncate-index n)
        left (k/array index)
        step (fn [acc x]
               (let [wanted (k/aget left 0)]
                 (k/aset left 0 (k/- wanted 1))
                 (if (k/> wanted 0) acc (reduced (if (k/= wanted 0) x (nth-missing index no-default))))))
        found (fold-items step no-default coll)]
    (if (k/= found no-default) (nth-missing index no-default) found)))

(defn ^:borrows ^:pure nth
  "The item of coll at index. Out of range, gives not-found, or throws if there is none."
  {:part :at-index, :destructures true
   :types [([(coll a) _] a) ([string _] char) ([(items a) _] (maybe a)) ([(items a) _ a] a)]
   :loop-paths [(quick-nth _ _) (quick-nth _ _ _)], :walks :rarely, :sees [:object :value :object]
   :when-known (fn ([coll index]
                    (cond
                      (has-item? coll index) (k/part coll index)
                      (k/pipeline? coll) (item-after coll index)
                      :else (k/as-written)))
                   ([coll index _] (if (has-item? coll index) (k/part coll index) (k/as-written))))}
  ([coll index] (nth-item coll index no-default))
  ([coll index not-found] (nth-item coll index not-found)))

(defn- stored-unless-absent
  "What follows in stored-or, for a key that has no quick position."
  [store key offset not-found]
  (if (surely-absent? store key) not-found (.lookUpSlowly store key offset not-found)))

(defn- holds-unless-absent? [store key]
  (if (surely-absent? store key) false (k/not (k/= vacant (.lookUpSlowly store key 0 vacant)))))

(defmacro ^:private stored-or
  "What a hash map or set has for key, at an offset in its entry. The operands are locals or literals."
  [store key offset not-found]
  `(if-let [position# (quick-position ~store ~key)]
     (k/aget (k/aget ~store :Versioned/cells) (k/+ position# ~offset))
     (if (surely-absent? ~store ~key) ~not-found (.lookUpSlowly ~store ~key ~offset ~not-found))))

(defmacro ^:private look-up
  "The body of get. other is the call for a collection that only implements ILookup."
  [coll key not-found other]
  `(cond
     (instance? PersistentHashMap ~coll) (stored-or ~coll ~key 1 ~not-found)
     (instance? PersistentArrayMap ~coll) (if-let [slot# (array-map-slot ~coll ~key)] (k/aget ~coll slot#) ~not-found)
     (instance? LongVector ~coll) (item-or (cell-item ~coll ~key) (vector-lookup ~coll ~key ~not-found))
     (instance? ShortVector ~coll) (item-or (slot-item ~coll ~key) (vector-lookup ~coll ~key ~not-found))
     (instance? PersistentHashSet ~coll) (stored-or ~coll ~key 0 ~not-found)
     (nil? ~coll) ~not-found
     (k/string? ~coll) (or (k/char-at ~coll ~key) (.lookUp ~coll ~key ~not-found))
     (instance? ILookup ~coll) ~other
     :else (.lookUp ~coll ~key ~not-found)))

(defn ^:borrows ^:pure get
  "The value that coll has for key, or else not-found or nil."
  {:loop-paths [(quick-get _ _) (quick-get _ _ _)], :part :at-index
   :types [([(maybe (table _ v)) _] (maybe v))
           ([(maybe (table _ v)) _ v] v)
           ([(maybe (coll a)) _] (maybe a))
           ([(maybe (coll a)) _ a] a)
           ([(maybe string) _] (maybe char))]
   :when-known (fn ([coll key]
                    (cond
                      (k/keyword-literal? key) (keyword-get coll key)
                      (and (k/known-vector? coll) (k/has-part? coll key)) (k/part coll key)
                      :else (k/as-written)))
                   ([coll key not-found] (if (k/keyword-literal? key) (keyword-get coll key not-found) (k/as-written))))}
  ([coll key] (look-up coll key nil (.valAt coll key)))
  ([coll key not-found] (look-up coll key not-found (.valAt coll key not-found))))

(defn- ^:borrows ^:pure keyword-get
  {:part :at-keyword
   :types [([(maybe (table _ v)) _] (maybe v)) ([(maybe (table _ v)) _ v] v)]
   :fast-paths [(cached-get _ :keyword)]
   :when-known (fn [m key & _] (if (k/has-part? m key) (k/part m key) (k/as-written)))}
  ([m key]
   (cond
     (instance? PersistentArrayMap m) (when-let [slot (array-map-slot m key)] (k/aget m slot))
     (instance? Record m) (if-let [slot (record-slot m key)] (k/aget m slot) (get (.-extension ^Record m) key))
     :else (get m key)))
  ([m key not-found]
   (if (instance? PersistentArrayMap m)
     (if-let [slot (array-map-slot m key)] (k/aget m slot) not-found)
     (get m key not-found))))

(defn ^:borrows ^:pure ^{:returns :boolean} contains?
  "True when coll has key. The keys of a vector, string or array are its indexes."
  {:loop-paths [(quick-contains? _ _)]}
  [coll key]
  (cond
    (or (instance? PersistentHashSet coll) (instance? PersistentHashMap coll))
    (cond
      (quick-position coll key) true
      (surely-absent? coll key) false
      :else (k/not (k/= vacant (.lookUpSlowly coll key 0 vacant))))

    (instance? PersistentArrayMap coll) (if (array-map-slot coll key) true false)
    (nil? coll) false
    :else (if (.holdsKey coll key) true false)))

(defn ^:pure find
  "The entry that m has for key, or nil."
  [m key]
  (cond
    (nil? m) nil
    (or (instance? Associative m) (instance? ITransientAssociative2 m)) (.entryAt m key)
    (instance? Map m) (when (.containsKey m key) (MapEntry. key (.get m key)))
    :else (throw (IllegalArgumentException. (k/concat "find not supported on type: " (class-name m))))))

(defn ^:borrows ^:pure peek
  "The item that pop would remove: the last of a vector, the first of a list or queue."
  {:loop-paths [(quick-peek _)], :part :last
   :types [([(items a)] (maybe a))]
   :when-known (fn [coll]
                 (let [index (k/- (k/size coll) 1)]
                   (if (and (k/known-vector? coll) (k/has-part? coll index)) (k/part coll index) (k/as-written))))}
  [coll]
  (cond
    (instance? LongVector coll) (let [index (k/- (.-size ^LongVector coll) 1)]
                                  (item-or (cell-item coll index) (vector-lookup coll index nil)))
    (instance? ShortVector coll) (when (k/> (k/alength coll) 1) (k/aget coll (k/- (k/alength coll) 1)))
    (instance? PersistentList coll) (.-head ^PersistentList coll)
    (instance? IPersistentStack coll) (.peek coll)
    (some? coll) (throw-wrong-kind coll "clojure.lang.IPersistentStack")))

(defn ^:borrows ^:pure ^{:returns :boolean} empty?
  "True when coll has no items."
  {:walks :to-test, :steps [empty?]
   :when-known (fn [coll] (if (k/pipeline? coll) (nil? (fold-items (fn [_ _] (reduced true)) nil coll)) (k/as-written)))}
  [coll]
  (cond
    (instance? ShortVector coll) (k/= (k/alength coll) 1)
    (versioned? coll) (k/= (.-size ^Versioned coll) 0)
    (instance? LazySeq coll) (nil? (open-lazy coll))
    (instance? ASeq coll) false
    (instance? Counted coll) (k/= (.count coll) 0)
    :else (nil? (seq coll))))

(defn ^:pure rseq
  "A seq of a vector or sorted collection from its end, made in constant time."
  {:types [([(items a)] (maybe (cursor a)))]}
  [coll]
  (if (instance? Reversible coll) (.rseq coll) (throw-wrong-kind coll "clojure.lang.Reversible")))

(defn- numeric-key->index
  "The index that a key stands for in a string or array of this size, or nil."
  [key size]
  (when (instance? Number key)
    (let [index (if (k/narrow? key) key (.intValue key))]
      (when (k/index? index size) index))))

(defn- throw-no-keys [coll]
  (throw (IllegalArgumentException. (k/concat "contains? not supported on type: " (class-name coll)))))

(extend-class Object
  (elementCount [this] (throw-not-supported "count" this))
  (indexLimit [this] (throw-not-supported "nth" this))
  (elementAt [this _] (throw-not-supported "nth" this))
  (lookUp [_ _ not-found] not-found)
  (holdsKey [this key]
    (cond
      (or (instance? Associative this) (instance? ITransientAssociative2 this) (instance? Map this)) (.containsKey this key)
      (or (instance? IPersistentSet this) (instance? ITransientSet this) (instance? Set this)) (.contains this key)
      :else (throw-no-keys this))))

(extend-class String
  (lookUp [this key not-found]
    (if-let [index (numeric-key->index key (k/text-length this))] (k/char-at this index) not-found))
  (holdsKey [this key]
    (if (instance? Number key) (numeric-key->index key (k/text-length this)) (throw-no-keys this))))

(extend-class CharSequence
  (elementCount [this] (.length this))
  (indexLimit [this] (.length this))
  (elementAt [this index] (.charAt this index)))

(extend-class Collection
  (elementCount [this] (.size this)))

(extend-class RandomAccess
  (indexLimit [this] (.size this))
  (elementAt [this index] (.get this index)))

(extend-class Map
  (elementCount [this] (.size this))
  (lookUp [this key not-found] (if (.containsKey this key) (.get this key) not-found)))

(extend-class Map$Entry
  (elementCount [_] 2)
  (indexLimit [_] 2)
  (elementAt [this index] (if (k/= (checked-index index 2) 0) (.getKey this) (.getValue this))))

(extend-class IPersistentSet
  (lookUp [this x not-found] (if (.contains this x) (.get this x) not-found)))

(extend-class ITransientSet
  (lookUp [this x not-found] (if (.contains this x) (.get this x) not-found)))

(defn- get-and-remember
  "keyword-get for a call site that keeps the key's slot by a map's layout, and by a record's type."
  [m key by-layout by-type]
  (cond
    (instance? PersistentArrayMap m) (let [layout (.-layout ^PersistentArrayMap m)]
                                       (when (k/aget layout :MapLayout/transitions)
                                         (k/table-put by-layout layout
                                                      (or (k/table-get (k/aget layout :MapLayout/index) key) -1))))
    (instance? Record m) (k/table-put by-type (k/tag m) (record-slot m key)))
  (keyword-get m key))
