;; Building maps from sequences.
(ns clojure.core)

(defn- as-built-by-assoc
  "A hash map that was filled in place, or an array map of its entries if they are few enough."
  [^PersistentHashMap m]
  (if (k/> (.-size m) 8)
    (sealed m)
    (fold-store m array-map-append! (PersistentArrayMap. nil empty-layout))))

(defn- convert-vals!
  "Replaces each value by (f value), in a hash map that has only been added to."
  [^PersistentHashMap m f]
  (let [cells (.-cells m)]
    (loop [slot 3]
      (when (k/< slot (k/alength cells))
        (k/aset cells slot (k/call f (k/aget cells slot)))
        (recur (k/+ slot 2))))
    m))

(defn group-by
  "A map from each result of f to the vector of the items of coll that gave it, in order."
  [f coll]
  (let [^PersistentHashMap groups (new-hash-map)
        cells (.-cells groups)
        index (k/aget cells 0)]
    (reduce (fn [_ x]
              (let [key (f x)
                    slot (k/+ (or (k/table-get index key) (place-new! groups key nil)) 1)]
                (if-let [members (k/aget cells slot)]
                  (k/aset members (k/alength members) x)
                  (k/aset cells slot (k/array x)))
                nil))
            nil
            coll)
    (as-built-by-assoc (convert-vals! groups array->vector))))

(defn- tally! [^PersistentHashMap counts x]
  (let [cells (.-cells counts)
        slot (k/+ (or (k/table-get (k/aget cells 0) x) (place-new! counts x 0)) 1)]
    (k/aset cells slot (k/+ (k/aget cells slot) 1))
    counts))

(defn frequencies
  "A map from each distinct item of coll to the number of times that it occurs."
  [coll]
  (as-built-by-assoc (reduce tally! (new-hash-map) coll)))

(defn zipmap
  "A map from each of ks to the item of vs at the same position, as far as both go."
  [ks vs]
  (if (and (instance? LongVector ks) (instance? LongVector vs))
    (let [size (shorter-size ks vs)
          keys (vector-slice ks 0 size)
          vals (vector-slice vs 0 size)]
      (loop [m (new-hash-map), index 0]
        (if (k/< index size)
          (recur (hash-map-put! m (k/aget keys index) (k/aget vals index)) (k/+ index 1))
          (as-built-by-assoc m))))
    (let [owner (new-owner)]
      (loop [ks (seq ks) vs (seq vs) result {}]
        (if (and ks vs)
          (let [result (assoc-owned owner result (seq-first ks) (seq-first vs))]
            (recur (.next ks) (.next vs) result))
          result)))))
