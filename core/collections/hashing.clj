;; Hashes are signed 32-bit integers. Every product here stays below 2^53, so host numbers hold it exactly.
(ns clojure.core)

(defn- ^:inline wrap-hash [n]
  (k/- (k/mod (k/+ n 2147483648) 4294967296) 2147483648))

(defn- ^:inline spread-hash
  "Folds the high bits of a hash into the low ones, which a trie reads first."
  [h]
  (k/bit-xor h (k/shift-right h 15)))

(defn- ^:inline extend-ordered-hash [basis item-hash]
  (wrap-hash (k/+ (k/* basis 31) item-hash)))

(defn ^{:returns :long} hash
  "A 32-bit hash of x. Values that are = have the same hash."
  [x]
  (cond
    (k/number? x) (if (if (k/< x 9007199254740992) (if (k/> x -9007199254740992) (k/= x (k/div x 1)) false) false)
                    (let [h (wrap-hash (k/* (k/rem x 4294967291) 1664525))]
                      (spread-hash h))
                    (.hasheq x))
    (nil? x) 0
    (k/= x true) 1231
    (k/= x false) 1237
    (host-text? x) (k/text-hash x)
    (instance? PersistentVector x) (vector-hash x)
    :else (.hasheq x)))

(extend-class Object
  (hasheq [this] (.hashCode this)))

(defn- finish-hash [basis size]
  (let [h (wrap-hash (k/* (k/+ (spread-hash basis) size) 1103515))]
    (spread-hash h)))

(defn mix-collection-hash
  "The final hash of a collection, from the combined hashes of its items and their number."
  [hash-basis count]
  (finish-hash (unchecked-int hash-basis) (unchecked-int count)))

(defn hash-ordered-coll
  "The hash that a sequential collection with the items of coll has."
  [coll]
  (loop [items (seq coll), basis 1, size 0]
    (if items
      (recur (next items) (extend-ordered-hash basis (hash (first items))) (k/+ size 1))
      (finish-hash basis size))))

(defn hash-unordered-coll
  "The hash that a set with the items of coll has, or a map with those entries."
  [coll]
  (loop [items (seq coll), basis 0, size 0]
    (if items
      (recur (next items) (wrap-hash (k/+ basis (hash (first items)))) (k/+ size 1))
      (finish-hash basis size))))

(defn- host-hash-code [x]
  (if (nil? x) 0 (.hashCode x)))

(defn- combine-hashes [seed h]
  (k/bit-xor seed (wrap-hash (k/+ (k/+ h -1640531527) (k/+ (k/shift-left seed 6) (k/shift-right seed 2))))))

(defn hash-combine
  "Mixes the hash code of x into the hash seed."
  [seed x]
  (combine-hashes (unchecked-int seed) (host-hash-code x)))

(defn- ordered-hash-code [coll]
  (loop [items (seq coll), code 1]
    (if items
      (recur (next items) (extend-ordered-hash code (host-hash-code (first items))))
      code)))

(defn- summed-hash-code [coll code-of]
  (loop [items (seq coll), code 0]
    (if items
      (recur (next items) (wrap-hash (k/+ code (code-of (first items)))))
      code)))

(defn- entry-hash-code [entry]
  (k/bit-xor (host-hash-code (key entry)) (host-hash-code (val entry))))
