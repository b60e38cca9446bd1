;; Views that pass reads on to a collection. Writes reach the methods of the interfaces, which throw.
(ns clojure.core)

(defclass jolt.ReadOnlyCollection [source] [Collection Seqable]
  (seq [_] (seq source))
  (size [_] (count source))
  (contains [_ x] (.contains source x))
  (toString [_] (host-listing "[" (map shown-text source) "]")))

(defclass jolt.ReadOnlyList [] [ReadOnlyCollection List RandomAccess]
  (get [_ index] (.get source index))
  (equals [_ other] (.equals source other))
  (hashCode [_] (.hashCode source)))

(defclass jolt.ReadOnlySet [] [ReadOnlyCollection Set]
  (equals [_ other] (.equals source other))
  (hashCode [_] (.hashCode source)))

(defclass jolt.ReadOnlyMap [source] [MapMethods Map Seqable]
  (seq [_] (seq source))
  (count [_] (count source))
  (entryAt [_ key] (find source key))
  (valAt [_ key not-found] (get source key not-found))
  (kvreduce [_ f init] (reduce-kv f init source))
  (toString [_] (host-map-text source)))

(defn Collections/unmodifiableCollection [coll] (ReadOnlyCollection. coll))
(defn Collections/unmodifiableList [list] (ReadOnlyList. list))
(defn Collections/unmodifiableSet [s] (ReadOnlySet. s))
(defn Collections/unmodifiableMap [m] (ReadOnlyMap. m))
(defn Collections/emptyList [] (ReadOnlyList. []))
(defn Collections/emptySet [] (ReadOnlySet. #{}))
(defn Collections/emptyMap [] (ReadOnlyMap. {}))
(def Collections/EMPTY_LIST (Collections/emptyList))
(def Collections/EMPTY_SET (Collections/emptySet))
(def Collections/EMPTY_MAP (Collections/emptyMap))
(defn Collections/singletonList [x] (ReadOnlyList. [x]))
(defn Collections/singleton [x] (ReadOnlySet. #{x}))
(defn Collections/singletonMap [key val] (ReadOnlyMap. {key val}))
(defn Collections/nCopies [n x] (ReadOnlyList. (vec (repeat n x))))

(defn List/of [& items] (ReadOnlyList. (vec items)))
(defn List/copyOf [coll] (ReadOnlyList. (vec coll)))
(defn Set/of [& items] (ReadOnlySet. (array->set (to-raw-array items))))
(defn Map/of [& keyvals] (ReadOnlyMap. (array->map (to-raw-array keyvals))))
