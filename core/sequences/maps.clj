;; Reading, updating and combining associative collections.
(ns clojure.core)

(defn- ^:inline path-slots
  "Something whose slots from 1 on hold the keys of a path."
  [path]
  (if (instance? ShortVector path) path (push-by-reducing! (k/array nil) path)))

(defn- ^:template known-path? [path]
  (and (k/known-vector? path) (k/has-part? path 0) (k/has-part? path (k/- (k/size path) 1))))

(defn- ^:template value-at [m path at]
  (if (k/< at (k/size path)) (value-at (get m (k/part path at)) path (k/+ at 1)) m))

(defn- ^:template value-at-or [m path at default]
  (if (k/< (k/+ at 1) (k/size path))
    (let [level (get m (k/part path at) no-default)]
      (if (k/= level no-default) default (value-at-or level path (k/+ at 1) default)))
    (get m (k/part path at) default)))

(defn- ^:template changed-at
  "m with (change level key) under the last key of the path."
  [m path at change]
  (let [key (k/part path at)]
    (assoc m key (if (k/< (k/+ at 1) (k/size path)) (changed-at (get m key) path (k/+ at 1) change) (change m key)))))

(defmacro ^:private get-level
  "(get coll key not-found), without a call for the levels of a grid."
  [coll key & not-found]
  `(let [coll# ~coll, key# ~key] (item-or (quick-item coll# key#) (get coll# key# ~@not-found))))

(defn ^:pure get-in
  "The value reached by looking up each key of path in turn, or default (nil) when one is missing."
  {:when-known (fn ([m path] (if (known-path? path) (value-at m path 0) (k/as-written)))
                   ([m path default] (if (known-path? path) (value-at-or m path 0 default) (k/as-written))))}
  ([m path]
   (if (pair? path)
     (get-level (get-level m (k/aget path 1)) (k/aget path 2))
     (let [ks (path-slots path)]
       (loop [m m slot 1]
         (if (k/< slot (k/alength ks))
           (recur (get-level m (k/aget ks slot)) (k/+ slot 1))
           m)))))
  ([m path default]
   (let [ks (path-slots path)]
     (loop [m m slot 1]
       (if (k/< slot (k/alength ks))
         (let [found (get-level m (k/aget ks slot) no-default)]
           (if (k/= found no-default)
             default
             (recur found (k/+ slot 1))))
         m)))))

;; To the functions that write, an empty path means the key nil.
(defn- assoc-from [m ks slot value]
  (let [k (k/at ks slot)
        deeper (k/+ slot 1)]
    (assoc m k (if (k/< deeper (k/alength ks))
                 (assoc-from (get m k) ks deeper value)
                 value))))

(defn ^{:pure :collection} assoc-in
  "m with value at the end of a path of keys. Missing levels become maps."
  {:when-known (fn [m path value] (if (known-path? path) (changed-at m path 0 (fn [_ _] value)) (k/as-written)))}
  [m path value]
  (if (pair? path)
    (assoc m (k/aget path 1) (assoc (get-level m (k/aget path 1)) (k/aget path 2) value))
    (assoc-from m (path-slots path) 1 value)))

(defn- update-from [m ks slot f]
  (let [k (k/at ks slot)
        deeper (k/+ slot 1)]
    (assoc m k (if (k/< deeper (k/alength ks))
                 (update-from (get m k) ks deeper f)
                 (f (get m k))))))

(defn- ^{:pure :collection} update-along [m path ^:unary f]
  (if (pair? path)
    (let [outer (k/aget path 1), inner (k/aget path 2), level (get-level m outer)]
      (assoc m outer (assoc level inner (f (get-level level inner)))))
    (update-from m (path-slots path) 1 f)))

(defn ^{:pure :collection} update-in
  "m with the value at the end of a path of keys replaced by (f value args…). Missing levels become maps."
  {:when-known (fn [m path f & args]
                 (cond
                   (known-path? path) (changed-at m path 0 (fn [level key] (k/spread f [(get level key)] args)))
                   ;; What fnil, partial or comp would make is then a plain function.
                   (and (k/= (k/size args) 0) (k/inlinable? f)) (update-along m path (fn [value] (f value)))
                   :else (k/as-written)))}
  ([m path ^:called f] (update-along m path f))
  ([m path ^:called f a]
   (update-in m path (if (may-grow? a)
                       (let [box (box-to-capture (k/forward a))] (fn [value] ((k/opening f) value box)))
                       (fn [value] (f value a)))))
  ([m path ^:called f a b]
   (update-in m path (if (or (may-grow? a) (may-grow? b))
                       (let [a-box (box-to-capture (k/forward a)), b-box (box-to-capture (k/forward b))]
                         (fn [value] ((k/opening f) value a-box b-box)))
                       (fn [value] (f value a b)))))
  ([m path ^:called f a b & more] (update-in m path (fn [value] (apply f value a b more)))))

(defn update
  "m with the value under k replaced by (f value args…)."
  {:when-known (fn [m k f & args] (assoc m k (k/spread f [(get m k)] args)))}
  ([m k f] (assoc m k (f (get m k))))
  ([m k f a] (assoc m k (if (may-grow? a) ((k/opening f) (get m k) (k/forward a)) (f (get m k) a))))
  ([m k f a b] (assoc m k (if (or (may-grow? a) (may-grow? b))
                            ((k/opening f) (get m k) (k/forward a) (k/forward b))
                            (f (get m k) a b))))
  ([m k f a b c] (assoc m k (if (or (may-grow? a) (may-grow? b) (may-grow? c))
                              ((k/opening f) (get m k) (k/forward a) (k/forward b) (k/forward c))
                              (f (get m k) a b c))))
  ([m k f a b c & more] (assoc m k (apply f (get m k) a b c more))))

(defn ^{:pure :collection} merge
  "The first map with the entries of the others added, later ones winning. nil when all are nil."
  {:types [([& (table k v)] (maybe (table k v)))]}
  ([] nil)
  (^:pure [m] (or m nil))
  ([m other] (when (or m other) (conj (or m {}) other)))
  ([m other & more] (reduce (fn [result x] (merge result x)) (merge m other) more)))

(defn- merge-two-with [f base m]
  (let [owner (new-owner)
        add (fn [result key val]
              (let [old (cond
                          (instance? APersistentMap result) (get result key no-default)
                          (contains? result key) (get result key)
                          :else no-default)]
                (assoc-owned owner result key (if (k/= old no-default) val (k/call f old val)))))]
    (if (instance? APersistentMap m)
      (.kvreduce m add (or base {}))
      (reduce-by-walking (fn [result entry] (add result (key entry) (val entry))) (or base {}) m))))

(defn ^{:pure :collection} merge-with
  "Like merge, but a key that is there already gets (f old-value new-value)."
  ([_] nil)
  (^:pure [_ m] (or m nil))
  ([^:binary f m other] (when (or m other) (merge-two-with (binary-function f) m other)))
  ([^:binary f m other & more]
   (when (or m other (some identity more))
     (let [f (binary-function f)]
       (reduce (fn [result later] (merge-two-with f result later)) (merge-two-with f m other) more)))))

(defn ^{:pure :collection} select-keys
  "A map of the entries of m whose keys are among ks."
  [m ks]
  (let [owner (new-owner)
        selected (loop [result {}, s (seq ks)]
                   (if s
                     (recur (let [key (first s)]
                              (if (and (k/keyword? key) (instance? PersistentArrayMap m))
                                (if-let [slot (array-map-slot m key)] (assoc-owned owner result key (k/aget m slot)) result)
                                (if-let [entry (find m key)] (conj-owned owner result entry) result)))
                            (next s))
                     result))]
    (if-let [metadata (meta m)] (with-meta selected metadata) selected)))

(defn- array-map-with-vals [m f]
  (loop [result (k/aclone m), slot 3]
    (if (k/< slot (k/alength m))
      (recur (k/aset result slot (k/call f (k/aget m slot))) (k/+ slot 1))
      result)))

(defn- hash-map-with-vals
  "update-vals, for which the copy keeps the order of m. nil if m has none."
  [m f]
  (when-let [^Versioned copy (when-let [^Versioned store (with-cells m)]
                               (when (and (order-of store) (.-cells store)) (.compactCopy store)))]
    (when-let [order (order-of copy)]
      (loop [cells (.-cells copy), codes (k/aget order :Order/codes), index 0]
        (if (k/< index (k/alength codes))
          (let [slot (k/+ (k/* (coded-number (k/aget codes index)) 2) 1)]
            (recur (k/aset cells slot (k/call f (k/aget cells slot))) codes (k/+ index 1)))
          copy)))))

(defn ^{:pure :collection} update-vals
  "m with each value replaced by (f value)."
  [m ^:unary f]
  (or (cond
        (instance? PersistentArrayMap m) (array-map-with-vals m (unary-function f))
        (and (instance? PersistentHashMap m) (k/> (count m) 0)) (hash-map-with-vals m (unary-function f)))
      (-> (reduce-kv (fn [result k v] (assoc! result k (f v)))
                     (transient (if (instance? IEditableCollection m) m {}))
                     m)
          (persist-with-meta (meta m)))))

(defn ^{:pure :collection} update-keys
  "A map of the entries of m with each key replaced by (f key), which should keep them distinct."
  [m ^:unary f]
  (-> (reduce-kv (fn [result k v] (assoc! result (f k) v)) (transient {}) m)
      (persist-with-meta (meta m))))
