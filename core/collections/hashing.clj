;; Hashes are signed 32-bit integers. Every product here stays below 2^53, so host numbers hold it exactly.
(ns clojure.core)

(defn- ^:inline spread-hash
  "Folds the high bits of a hash into the low ones, which a trie reads first."
  [h]
  (k/bit-xor h (k/shift-right h 15)))

(defn- ^:inline scramble
  "A hash of an integer whose magnitude is below 2^32."
  [n]
  (spread-hash (k/mod (k/* n 1664525) 2147483648)))

;; Only the low 31 bits of a basis count, so it need not be wrapped to a signed integer on the way.
(defn- ^:inline extend-ordered-hash [basis item-hash]
  (k/mod (k/+ (k/* basis 31) item-hash) 2147483648))

(defn- ^:inline add-hash [basis item-hash]
  (k/mod (k/+ basis item-hash) 2147483648))

(defn- ^:inline finish-hash [basis size]
  (scramble (add-hash basis size)))

(defn ^{:returns :long} hash
  "A 32-bit hash of x. Values that are = have the same hash."
  [x]
  (cond
    (instance? PersistentVector x) (or (.-cached-hash ^PersistentVector x) (vector-hash x))
    (k/number? x) (let [folded (k/rem x 4294967291)]
                    (if (k/= folded (k/div folded 1)) (scramble folded) (.hasheq x)))
    (k/scalar? x) (cond
                    (k/not x) (if (nil? x) 0 1237)
                    (k/= x true) 1231
                    :else (k/text-hash x))
    :else (.hasheq x)))

(defn- ^:inline hash-of
  "hash, with no call for a small integer."
  [x]
  (if (int32? x) (scramble x) (hash x)))

(extend-class Object
  (hasheq [this] (.hashCode this)))

(defn- pair-hash [a b]
  (finish-hash (extend-ordered-hash (k/+ 31 (hash a)) (hash b)) 2))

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
      (recur (next items) (add-hash basis (hash (first items))) (k/+ size 1))
      (finish-hash basis size))))

(defn- host-hash-code [x]
  (if (nil? x) 0 (.hashCode x)))

(defn- combine-hashes [seed h]
  (k/bit-xor seed (wrap-int (k/+ (k/+ h -1640531527) (k/+ (k/shift-left seed 6) (k/shift-right seed 2))))))

(defn hash-combine
  "Mixes the hash code of x into the hash seed."
  [seed x]
  (combine-hashes (unchecked-int seed) (host-hash-code x)))

(defn- ordered-hash-code [coll]
  (loop [items (seq coll), code 1]
    (if items
      (recur (next items) (wrap-int (k/+ (k/* code 31) (host-hash-code (first items)))))
      code)))

(defn- summed-hash-code [coll code-of]
  (loop [items (seq coll), code 0]
    (if items
      (recur (next items) (wrap-int (k/+ code (code-of (first items)))))
      code)))

(defn- entry-hash-code [entry]
  (k/bit-xor (host-hash-code (key entry)) (host-hash-code (val entry))))
