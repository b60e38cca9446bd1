(ns jolt.janet
  "Deep conversion between Clojure's values and Janet's.")

(defn ->janet
  "x as Janet data: maps as structs and other collections as tuples, or with :mutable true, as tables and
  arrays. Lazy sequences are realized."
  [x & {:keys [mutable]}]
  (when janet-classes (to-janet x (boolean mutable))))

(defn ->clj
  "x with each Janet array and tuple in it as a vector, each table and struct as a map, and each buffer as a string."
  [x]
  (cond
    (instance? JanetBuffer x) (str x)
    (record? x) (reduce-kv (fn [m key val] (assoc m key (->clj val))) x x)
    (map? x) (reduce-kv (fn [m key val] (assoc m (->clj key) (->clj val))) (empty x) x)
    (map-entry? x) (mapv ->clj x)
    (seq? x) (map ->clj x)
    (coll? x) (into (empty x) (map ->clj) x)
    :else x))
