;; What stands for a key in the index of a hash map or set. Keys that are = have the same index key, which the host
;; hashes and compares by itself. A key that is too large, or that has an equality of its own, has none.
(ns clojure.core)

;; No program can reach these, so no value of its own passes for an index key that holds one.
(def ^:private nil-marker (k/array))
(def ^:private false-marker (k/array))
(def ^:private kind-marker (k/array))

(defn- ^:inline most-key-items [] 32)
(defn- ^:inline most-key-levels [] 4)

(defn- ^:inline marked-key [kind a b]
  (k/ordered-key (k/tuple kind-marker kind a b)))

(defn- flat-tuple? [v]
  (if (k/= (k/alength v) 3)
    (if (k/scalar? (k/aget v 1)) (k/scalar? (k/aget v 2)) false)
    (loop [slot (k/- (k/alength v) 1)]
      (cond
        (k/= slot 0) true
        (k/scalar? (k/aget v slot)) (recur (k/- slot 1))
        :else false))))

(defn- ^:inline own-key?
  "A quick test that x is its own index key. False says nothing."
  [x]
  (if (k/scalar? x)
    (if x (k/= x x) false)
    (if (k/tuples-are-keys?) (if (instance? ShortVector x) (flat-tuple? x) false) false)))

(defn- index-key
  "The index key of x, which is truthy, or nil if it has none within so many levels of nesting."
  [x levels]
  (cond
    (k/scalar? x) (cond x (when (k/= x x) x), (nil? x) nil-marker, :else false-marker)
    (k/= levels 0) (when-not (instance? IPersistentCollection x) (.indexKey x -1))
    (instance? ShortVector x) (items-key x (k/- levels 1))
    :else (.indexKey x (k/- levels 1))))

(defn- ^:rare items-key
  "The index key for the slots of a tuple or an object, after its first."
  [slots levels]
  (loop [slot 1, parts nil]
    (if (k/< slot (k/alength slots))
      (let [x (k/aget slots slot)]
        (if (k/scalar? x)
          (recur (k/+ slot 1) parts)
          (when-let [part (index-key x levels)]
            (recur (k/+ slot 1) (if (k/= part x) parts (k/aset (or parts (k/aclone slots)) slot part))))))
      (k/ordered-key (if parts (k/freeze parts) slots)))))

(defn- sequential-key [coll levels]
  (let [items (seq->bounded-array coll (k/+ (most-key-items) 1))]
    (when (k/<= (k/alength items) (most-key-items))
      (items-key (k/tuple-of ShortVector items) levels))))

(defn- unordered-key
  "The index key for a raw array of keys and values, which it takes over."
  [pairs kind levels]
  (loop [slot 0]
    (if (k/< slot (k/alength pairs))
      (let [x (k/aget pairs slot)]
        (if (own-key? x)
          (recur (k/+ slot 1))
          (when-let [part (index-key x levels)]
            (k/aset pairs slot part)
            (recur (k/+ slot 1)))))
      (k/unordered-key (k/apush (k/apush pairs kind-marker) kind)))))

(defn- map-key [m levels]
  (when (k/<= (.count m) (most-key-items))
    (unordered-key (.foldEntries m (fn [pairs key val] (k/apush (k/apush pairs key) val)) (k/array)) :map levels)))

(defn- set-key [s levels]
  (when (k/<= (.count s) (most-key-items))
    (unordered-key (.foldMembers s (fn [pairs x] (k/apush (k/apush pairs x) true)) (k/array)) :set levels)))

(defn- foreign-key
  "A program's own collection shares the index key of a built-in one that it equals and hashes like."
  [coll levels]
  (let [sample (seq->bounded-array coll (k/+ (most-key-items) 1))]
    (when (k/<= (k/alength sample) (most-key-items))
      (let [copy (cond
                   (instance? Sequential coll) (k/tuple-of ShortVector sample)
                   (instance? IPersistentSet coll) (hash-set-of sample false)
                   :else (sealed (reduce-array (fn [m entry] (copy-entry! m (key entry) (val entry)))
                                               (new-hash-map) sample 0 (k/alength sample))))]
        (when (and (k/= (hash coll) (hash copy)) (= copy coll))
          (index-key copy (k/+ levels 1)))))))

(defn- ^:inline equals-method [x]
  (k/find-method x :equals:2))

;; An object that equals only itself is its own key.
(extend-class Object
  (indexKey [this _] (when (k/= (equals-method this) (equals-method (k/constant (Object.)))) this)))

(extend-class IPersistentCollection
  (indexKey [this levels]
    (when (and (instance? IHashEq this)
               (or (instance? Sequential this) (instance? IPersistentSet this) (instance? MapEquivalence this)))
      (foreign-key this levels))))

(extend-class Number
  (indexKey [this _]
    (when (integer? this)
      (let [raw (unbox-double this)]
        (if (k/narrow? raw) raw (marked-key :integer (.toString this) nil))))))

(extend-class Long
  (indexKey [this _] (marked-key :integer (.toString this) nil)))

(extend-class Double
  (indexKey [this _] (marked-key :double (k/+ (.-value ^Double this) 0) nil)))

(extend-class Symbol
  (indexKey [^Symbol this _] (marked-key :symbol (.-ns this) (.-name this))))

(extend-class APersistentVector
  (indexKey [this levels] (when (k/<= (.count this) (most-key-items)) (sequential-key this levels))))

(extend-class LongVector
  (indexKey [this levels]
    (when (k/<= (.count this) (most-key-items))
      (items-key (k/tuple-of ShortVector (copy-items this)) levels))))

(extend-class ASeq
  (indexKey [this levels] (sequential-key this levels)))

(extend-class LazySeq
  (indexKey [this levels] (sequential-key this levels)))

(extend-class APersistentMap
  (indexKey [this levels] (map-key this levels)))

(extend-class PersistentArrayMap
  (indexKey [this levels]
    (let [keys (array-map-keys this)
          size (k/alength keys)]
      (when (k/<= size (most-key-items))
        (loop [pairs (k/new-array (k/* 2 size)), position 0]
          (if (k/< position size)
            (recur (k/aset (k/aset pairs (k/* 2 position) (k/aget keys position))
                           (k/+ (k/* 2 position) 1)
                           (k/aget this (k/+ position 3)))
                   (k/+ position 1))
            (unordered-key pairs :map levels)))))))

(extend-class APersistentSet
  (indexKey [this levels] (set-key this levels)))

;; A record equals only those of its own type.
(extend-class Record
  (indexKey [this levels] (items-key (k/freeze (k/aset (k/aclone this) :Record/meta nil)) levels)))
