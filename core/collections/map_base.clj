;; What all maps share.
(ns clojure.core)

(defn- conj-entries
  "Adds x, which is an entry, a pair or a collection of entries, to m by calling (put m key val)."
  [m x put]
  (cond
    (pair? x) (put m (k/aget x 1) (k/aget x 2))
    (instance? IPersistentVector x) (if (k/= (count x) 2)
                                      (put m (nth x 0) (nth x 1))
                                      (throw (IllegalArgumentException. "Vector arg to map conj must be a pair")))
    (instance? Map$Entry x) (put m (.getKey x) (.getValue x))
    (instance? APersistentMap x) (if (instance? PersistentHashMap m) (.foldEntries x put m) (.kvreduce x put m))
    :else (loop [m m, entries (seq x)]
            (if entries
              (recur (put m (key (first entries)) (val (first entries))) (next entries))
              m))))

(defn- assoc-entry [m key val]
  (assoc m key val))

(defn- same-entries?
  "True when other is a map with the keys of m, and values that match."
  [m other same?]
  (and (instance? Map other)
       (k/= (count m) (.size other))
       (loop [entries (seq m)]
         (if entries
           (let [entry (first entries)
                 found (.get other (key entry))]
             (if (and (if (nil? found) (.containsKey other (key entry)) true) (same? (val entry) found))
               (recur (next entries))
               false))
           true))))

(defn- maps-equiv? [m other]
  (cond
    (instance? APersistentMap other)
    (and (k/= (.count m) (.count other))
         (.foldEntries m
                       (fn [_ key val]
                         (let [found (get other key no-default)]
                           (or (if (k/= found no-default) false (same-value? val found)) (Reduced. false))))
                       true))

    (and (instance? IPersistentMap other) (k/not (instance? MapEquivalence other))) false
    :else (same-entries? m other (fn [a b] (= a b)))))

(defn- entries-hash [m]
  (finish-hash (.foldEntries m (fn [basis key val] (add-hash basis (pair-hash key val))) 0) (.count m)))

;; An implementation supplies count, entryAt, valAt with a default, assoc, without, seq and kvreduce.
(definterface jolt.MapMethods []
  (valAt [this key] (.valAt this key nil))
  (containsKey [this key] (some? (.entryAt this key)))
  (cons [this x] (conj-entries this x assoc-entry))
  (assocEx [this key val]
    (if (.containsKey this key) (throw (RuntimeException. "Key already present")) (.assoc this key val)))
  ;; Like kvreduce, in whatever order is quickest.
  (foldEntries [this f init] (.kvreduce this f init))
  (reduce [this f] (reduce f (.seq this)))
  (reduce [this f init] (.kvreduce this (fn [acc key val] (f acc (MapEntry. key val))) init))
  (equals [this other] (same-entries? this other host-equals?))
  (hashCode [this] (summed-hash-code this entry-hash-code))
  (size [this] (.count this))
  (isEmpty [this] (k/= (.count this) 0))
  (get [this key] (.valAt this key nil))
  (getOrDefault [this key not-found] (.valAt this key not-found))
  (containsValue [this x] (.contains (.values this) x))
  (keySet [this] (KeySet. this))
  (values [this] (or (vals this) ()))
  (entrySet [this] (EntrySet. this))
  (put [this _ _] (throw-not-supported "put" this))
  (putAll [this _] (throw-not-supported "putAll" this))
  (remove [this _] (throw-not-supported "remove" this))
  (clear [this] (throw-not-supported "clear" this)))

(defclass clojure.lang.APersistentMap []
  [MapMethods AFn IPersistentMap Map MapEquivalence IHashEq IKVReduce Serializable]
  (invoke [this key] (get this key))
  (invoke [this key not-found] (get this key not-found))
  (equiv [this other] (maps-equiv? this other))
  (hasheq [this] (entries-hash this)))

(defn APersistentMap/mapHash [m]
  (summed-hash-code m entry-hash-code))

(defn APersistentMap/mapHasheq [m]
  (hash-unordered-coll m))

(defn APersistentMap/mapEquals [m other]
  (same-entries? m other host-equals?))

(defn ^:pure key
  "The key of a map entry."
  {:types [([(tuple k _)] k)]}
  [entry]
  (cond
    (instance? MapEntry entry) (.-key ^MapEntry entry)
    (instance? Map$Entry entry) (.getKey entry)
    :else (throw-wrong-kind entry "java.util.Map$Entry")))

(defn ^:pure val
  "The value of a map entry."
  {:types [([(tuple _ v)] v)]}
  [entry]
  (cond
    (instance? MapEntry entry) (.-val ^MapEntry entry)
    (instance? Map$Entry entry) (.getValue entry)
    :else (throw-wrong-kind entry "java.util.Map$Entry")))

(defn- entry-part-seq [entries part]
  (when entries (EntryPartSeq. nil entries part)))

(defclass jolt.EntryPartSeq [entries part] [ASeq]
  (withMeta [_ new-meta] (EntryPartSeq. new-meta entries part))
  (first [_] (part (first entries)))
  (next [_] (entry-part-seq (next entries) part)))

(defn ^:pure keys
  "A seq of the keys of m, in the order of its entries."
  {:types [([(maybe (table k _))] (maybe (cursor k)))]}
  [m]
  (cond
    (instance? PersistentArrayMap m) (array-seq (array-map-keys m) 0)
    (or (instance? PersistentHashMap m) (instance? PersistentTreeMap m)) (.partSeq m 0)
    :else (entry-part-seq (seq m) key)))

(defn ^:pure vals
  "A seq of the values of m, in the order of its entries."
  {:types [([(maybe (table _ v))] (maybe (cursor v)))]}
  [m]
  (cond
    (instance? PersistentArrayMap m) (array-seq (k/aslice m 3 (k/alength m)) 0)
    (or (instance? PersistentHashMap m) (instance? PersistentTreeMap m)) (.partSeq m 1)
    :else (entry-part-seq (seq m) val)))
