;; Building maps from sequences.
(ns clojure.core)

(defn- add-group!
  "Starts a group, a raw array of a key and a value, and records it in table and at the end of groups."
  [table groups group-key value]
  (let [group (k/array group-key value)]
    (k/apush groups group)
    (key-table-put table group-key group)))

(defn- groups->map [finish groups]
  (loop [result (transient {}) index 0]
    (if (k/< index (k/alength groups))
      (let [group (k/aget groups index)]
        (recur (assoc! result (k/aget group 0) (finish (k/aget group 1))) (k/+ index 1)))
      (persistent! result))))

(defn group-by
  "A map from each result of f to the vector of the items of coll that gave it, in order."
  [f coll]
  (let [table (key-table)
        add (fn [groups x]
              (let [group-key (f x)]
                (if-let [group (key-table-get table group-key)]
                  (k/apush (k/aget group 1) x)
                  (add-group! table groups group-key (k/array x)))
                groups))]
    (groups->map array->vector (reduce add (k/array) coll))))

(defn frequencies
  "A map from each distinct item of coll to the number of times that it occurs."
  [coll]
  (let [table (key-table)
        add (fn [groups x]
              (if-let [group (key-table-get table x)]
                (k/aset group 1 (k/+ (k/aget group 1) 1))
                (add-group! table groups x 1))
              groups)]
    (groups->map identity (reduce add (k/array) coll))))

(defn zipmap
  "A map from each of ks to the item of vs at the same position, as far as both go."
  [ks vs]
  (loop [ks (seq ks) vs (seq vs) result (transient {})]
    (if (and ks vs)
      (let [result (assoc! result (first ks) (first vs))]
        (recur (next ks) (next vs) result))
      (persistent! result))))
