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

(defn- ^:inline scalar-pair? [v]
  (if (k/= (k/alength v) 3) (if (k/scalar? (k/aget v 1)) (k/scalar? (k/aget v 2)) false) false))

(defn- plain-tuple?
  "True for a short vector of scalars, and of pairs of scalars."
  [v]
  (loop [slot (k/- (k/alength v) 1)]
    (if (k/> slot 0)
      (let [x (k/aget v slot)]
        (cond
          (k/scalar? x) (recur (k/- slot 1))
          (if (instance? ShortVector x) (scalar-pair? x) false) (recur (k/- slot 1))
          :else false))
      true)))

(defn- ^:inline own-key?
  "A quick test that x is its own index key. False says nothing."
  [x]
  (if (k/scalar? x)
    (if x (k/= x x) false)
    (if (k/tuples-are-keys?) (if (instance? ShortVector x) (if (scalar-pair? x) true (plain-tuple? x)) false) false)))

(defn- index-key
  "The index key of x, which is truthy, or nil if it has none within so many levels of nesting."
  [x levels]
  (cond
    (k/scalar? x) (cond x (when (k/= x x) x), (nil? x) nil-marker, :else false-marker)
    (k/= levels 0) (when-not (instance? IPersistentCollection x) (.indexKey x -1))
    (instance? ShortVector x) (items-key x 1 (k/- levels 1))
    :else (.indexKey x (k/- levels 1))))

(defn- ^:rare items-key
  "The index key for the slots of a tuple. Those before start stand for themselves."
  [slots start levels]
  (loop [slot start, parts nil]
    (if (k/< slot (k/alength slots))
      (let [x (k/aget slots slot)]
        (if (k/scalar? x)
          (recur (k/+ slot 1) parts)
          (when-let [part (index-key x levels)]
            (recur (k/+ slot 1) (if (k/= part x) parts (k/aset (or parts (k/aclone slots)) slot part))))))
      (k/ordered-key (if parts (k/freeze parts) slots)))))

(def ^:private last-keyed (k/array nil nil))

(defmacro ^:private whole-index-key
  "The index key of a local. A key that has been looked up is often added or updated next."
  [x]
  `(cond
     (k/scalar? ~x) (index-key ~x 0)
     (k/= ~x (k/aget last-keyed 0)) (k/aget last-keyed 1)
     :else (when-let [key# (if (instance? ShortVector ~x)
                             (items-key ~x 1 (k/- (most-key-levels) 1))
                             (.indexKey ~x (k/- (most-key-levels) 1)))]
             (k/aset (k/aset last-keyed 0 ~x) 1 key#)
             key#)))

(defmacro ^:private tuple-key [tuple levels]
  `(let [items# ~tuple]
     (if (scalar-pair? items#) (k/ordered-key items#) (items-key items# 1 ~levels))))

(defn- window-key [items start end levels]
  (when (k/<= (k/- end start) (most-key-items))
    (tuple-key (cond
                 (k/= (k/- end start) 2) [(k/aget items start) (k/aget items (k/+ start 1))]
                 (k/= (k/- end start) (k/alength items)) (k/tuple-of ShortVector items)
                 :else (k/tuple-of ShortVector (k/aslice items start end)))
               levels)))

(defn- sequential-key [coll levels]
  (let [^ItemRun start (source-of coll)]
    (if (and (instance? ItemRun start) (nil? (source-tail start)))
      (window-key (.-array start) (.-offset start) (.-end start) levels)
      (loop [items (k/array ShortVector), ^ItemRun source start]
        (cond
          (nil? source) (tuple-key (k/freeze items) levels)
          (k/> (k/+ (k/alength items) (source-size source)) (k/+ (most-key-items) 1)) nil
          (instance? ItemRun source) (recur (k/aconcat items (k/aslice (.-array source) (.-offset source) (.-end source)))
                                            (when-let [tail (source-tail source)] (source-of tail)))
          :else (recur (append! items (k/aget source :Cons/head))
                       (when-let [tail (source-tail source)] (source-of tail))))))))

(defn- list-key [^PersistentList list levels]
  (let [size (.-size list)]
    (cond
      (k/= size 2) (tuple-key [(.-head list) (.-head ^PersistentList (.-tail list))] levels)
      (k/<= size (most-key-items)) (loop [items (k/filled-array (k/+ size 1) ShortVector), slot 1, ^PersistentList list list]
                                     (if list
                                       (recur (k/aset items slot (.-head list)) (k/+ slot 1) (.-tail list))
                                       (items-key (k/freeze items) 1 levels))))))

(defn- unordered-key
  "The index key for a raw array of keys and values, which it takes over."
  [pairs kind levels]
  (loop [slot 0]
    (if (k/< slot (k/alength pairs))
      (let [x (k/aget pairs slot)]
        (if (cond (k/scalar? x) (and x (k/= x x)), (k/> levels 1) (own-key? x), :else false)
          (recur (k/+ slot 1))
          (when-let [part (index-key x levels)]
            (k/aset pairs slot part)
            (recur (k/+ slot 1)))))
      (k/unordered-key (k/apush (k/apush pairs kind-marker) kind)))))

(defn- ^:inline plain-scalar?
  "False for NaN, with which a map has no index key, and is found by identity."
  [x]
  (if (k/scalar? x) (k/= x x) false))

;; The index key of a map whose keys are all keywords is a tuple: a marker, what stands for the keys, and then the values
;; in the order of their keys.
(defn- keyword-shape
  "For a raw array of keywords, a raw array of what stands for them and then their indexes in order."
  [keys]
  (loop [shape (k/array nil), sorted (k/array kind-marker), index 0]
    (if (k/< index (k/alength keys))
      (let [key (k/aget keys index)]
        (when (k/keyword? key)
          (let [at (loop [at (k/+ index 1)]
                     (if (and (k/> at 1) (k/precedes? key (k/aget sorted (k/- at 1)))) (recur (k/- at 1)) at))]
            (recur (k/ainsert shape at index) (k/ainsert sorted at key) (k/+ index 1)))))
      (k/aset shape 0 (k/ordered-key (k/freeze sorted))))))

(defn- shaped-key
  "The values are in the slots of an object or raw array from start on."
  [shape slots start levels]
  (let [size (k/alength shape)]
    (loop [parts (k/aset (k/filled-array (k/+ size 1) kind-marker) 1 (k/aget shape 0)), at 1]
      (if (k/< at size)
        (let [x (k/aget slots (k/+ (k/aget shape at) start))]
          (if (plain-scalar? x)
            (recur (k/aset parts (k/+ at 1) x) (k/+ at 1))
            (when-let [part (index-key x levels)] (recur (k/aset parts (k/+ at 1) part) (k/+ at 1)))))
        (k/ordered-key (k/freeze parts))))))

(defn- entries-key
  "The index key of a map, from a raw array of its keys, and its values as for shaped-key."
  [keys slots start levels]
  (if-let [shape (when (k/keyword? (k/at keys 0)) (keyword-shape keys))]
    (shaped-key shape slots start levels)
    (let [size (k/alength keys)]
      (loop [pairs (k/new-array (k/* 2 size)), index 0]
        (if (k/< index size)
          (recur (k/aset (k/aset pairs (k/* 2 index) (k/aget keys index)) (k/+ (k/* 2 index) 1) (k/aget slots (k/+ index start)))
                 (k/+ index 1))
          (unordered-key pairs :map levels))))))

(defn- map-key [m levels]
  (when (k/<= (.count m) (most-key-items))
    (let [keys (k/array)
          vals (.foldEntries m (fn [vals key val] (k/apush keys key) (k/apush vals val)) (k/array))]
      (entries-key keys vals 0 levels))))

(defn- members-key [members levels]
  (let [size (k/alength members)]
    (loop [pairs (k/filled-array (k/* 2 size) true), index 0]
      (if (k/< index size)
        (recur (k/aset pairs (k/* 2 index) (k/aget members index)) (k/+ index 1))
        (unordered-key pairs :set levels)))))

(defslots KnownKey [key levels])

(defn- store-key
  "The index key of a hash map or set, which it keeps."
  [^HashStore store levels]
  (let [known (when (.-cells store) (.-noted-key store))]
    (if (and known (k/>= levels (k/aget known :KnownKey/levels)))
      (k/aget known :KnownKey/key)
      (when-let [key (when (k/<= (.-size store) (most-key-items))
                       (let [cells (.-cells store)]
                         (cond
                           (instance? PersistentHashSet store) (members-key (unordered-members store) levels)
                           (and cells (k/= (k/alength cells) (k/+ (k/* 2 (.-size store)) 2)) (k/not (k/keyword? (k/at cells 2))))
                           (unordered-key (k/aslice cells 2 (k/alength cells)) :map levels)

                           :else (map-key store levels))))]
        (when (.-cells store) (set! (.-noted-key store) (k/array key levels)))
        key))))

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

(extend-class MapEntry
  (indexKey [^MapEntry this levels] (items-key [(.-key this) (.-val this)] 1 levels)))

(extend-class LongVector
  (indexKey [this levels]
    (when (k/<= (.count this) (most-key-items))
      (items-key (k/tuple-of ShortVector (copy-items this)) 1 levels))))

(extend-class ASeq
  (indexKey [this levels] (sequential-key this levels)))

(extend-class PersistentList
  (indexKey [this levels] (list-key this levels)))

(extend-class ArraySeq
  (indexKey [^ArraySeq this levels] (window-key (.-items this) (.-index this) (k/alength (.-items this)) levels)))

(extend-class LazySeq
  (indexKey [this levels] (sequential-key this levels)))

(extend-class APersistentMap
  (indexKey [this levels] (map-key this levels)))

(defn- ^:rare layout-shape! [layout]
  (let [shape (keyword-shape (k/aget layout :MapLayout/keys))]
    (k/aset (k/aset layout :MapLayout/removals (k/at layout :MapLayout/removals)) :MapLayout/shape shape)
    shape))

(extend-class PersistentArrayMap
  (indexKey [^PersistentArrayMap this levels]
    (let [layout (.-layout this)]
      (if-let [shape (or (k/at layout :MapLayout/shape)
                         (when (and (k/aget layout :MapLayout/transitions) (k/> (array-map-size this) 0)) (layout-shape! layout)))]
        (if (and (k/= (k/alength this) 5) (plain-scalar? (k/aget this 3)) (plain-scalar? (k/aget this 4)))
          (let [lower (k/aget shape 1)]
            (k/ordered-key (k/tuple kind-marker (k/aget shape 0) (k/aget this (k/+ lower 3)) (k/aget this (k/- 4 lower)))))
          (shaped-key shape this 3 levels))
        (when (k/<= (array-map-size this) (most-key-items)) (entries-key (array-map-keys this) this 3 levels))))))

(extend-class APersistentSet
  (indexKey [this levels] (when (k/<= (.count this) (most-key-items)) (members-key (to-raw-array this) levels))))

(extend-class PersistentHashMap
  (indexKey [this levels] (store-key this levels)))

(extend-class PersistentHashSet
  (indexKey [this levels] (store-key this levels)))

;; A record equals only those of its own type.
(extend-class Record
  (indexKey [^Record this levels]
    (items-key (k/freeze (if (.-meta this) (k/aset (k/aclone this) :Record/meta nil) this))
               (if (.-extension this) 2 3)
               levels)))
