;; The JVM's hashes: signed 32-bit integers, most of them from MurmurHash3.
(ns clojure.core)

(defn- ^:inline rotate-left [x bits spare mask]
  (k/bit-or (k/shift-left x bits) (k/bit-and (k/shift-right x spare) mask)))

(defn- ^:inline scrambled [word]
  (k/multiply-int32 (rotate-left (k/multiply-int32 word 0xcc9e2d51) 15 17 0x7FFF) 0x1b873593))

(defn- ^:inline stirred [h]
  (wrap-int (k/+ (k/* 5 (rotate-left h 13 19 0x1FFF)) 0xe6546b64)))

(defn- murmur-step [h word]
  (stirred (k/bit-xor h (scrambled word))))

(defn- ^:inline fold-high-bits [h bits mask]
  (k/bit-xor h (k/bit-and (k/shift-right h bits) mask)))

(defmacro ^:private finished-murmur [h length]
  `(let [h# (k/bit-xor ~h ~length)
         h# (k/multiply-int32 (fold-high-bits h# 16 0xFFFF) 0x85ebca6b)
         h# (k/multiply-int32 (fold-high-bits h# 13 0x7FFFF) 0xc2b2ae35)]
     (fold-high-bits h# 16 0xFFFF)))

(defn- murmur-finish [h length]
  (finished-murmur h length))

(defn- hash-int [n]
  (if (k/= n 0) 0 (murmur-finish (murmur-step 0 n) 4)))

(defn- hash-halves
  "The hash of a long, from its high and low 32 bits."
  [high low]
  (let [h (murmur-step 0 (wrap-int low))]
    (cond
      (k/not (k/= high 0)) (murmur-finish (murmur-step h high) 8)
      (k/= low 0) 0
      :else (murmur-finish (stirred h) 8))))

(defn- hash-units
  "The hash of the UTF-16 units of a text, as a symbol's name has."
  [text]
  (let [length (k/text-length text)]
    (loop [h 0, index 0]
      (cond
        (k/= index length) (murmur-finish h (k/* 2 length))
        (k/= (k/+ index 1) length) (murmur-finish (k/bit-xor h (scrambled (k/char-code (k/char-at text index)))) (k/* 2 length))
        :else (recur (murmur-step h (k/bit-or (k/char-code (k/char-at text index))
                                              (k/shift-left (k/char-code (k/char-at text (k/+ index 1))) 16)))
                     (k/+ index 2))))))

(defn- combine-hashes [seed h]
  (k/bit-xor seed (wrap-int (k/+ (k/+ h -1640531527) (k/+ (k/shift-left seed 6) (k/shift-right seed 2))))))

(defn- hash-name [ns name]
  (combine-hashes (hash-units name) (host-hash-code ns)))

(defn- ^:inline keyword-variant
  "The hash of a keyword, from that of its symbol."
  [h]
  (wrap-int (k/+ h 0x9e3779b9)))

(defslots Known [table count])

(defn- ^:inline most-remembered [] 65535)

(defn- remember!
  "Keeps h for x in a raw array [table count], which starts again when it is full. Returns h."
  [known x h weight]
  (when-not (and (k/string? x) (k/> (k/text-size x) 64))
    (when (k/> (k/aget known :Known/count) (most-remembered))
      (k/aset (k/aset known :Known/table (k/table)) :Known/count 0))
    (k/aset known :Known/count (k/+ (k/aget known :Known/count) weight))
    (k/index-put (k/aget known :Known/table) x h))
  h)

(def ^:private known-hashes (k/array (k/table) 0))

(defn- ^:rare scalar-hash [x]
  (cond
    (k/narrow? x) (hash-halves (k/div x 0x100000000) (k/- x (k/* (k/div x 0x100000000) 0x100000000)))
    (k/string? x) (hash-int (.hashCode x))
    (nil? x) 0
    :else (.hasheq x)))

(defn ^:pure ^{:returns :long} hash
  "A 32-bit hash of x. Values that are = have the same hash."
  {:overloads #{:boxed-result}, :width :int, :sees :digits}
  [x]
  (cond
    (k/scalar? x) (or (k/table-get (k/aget known-hashes :Known/table) x) (remember! known-hashes x (scalar-hash x) 1))
    (instance? ShortVector x) (short-vector-hash x)
    :else (.hasheq x)))

(defn- ^:inline hash-of
  "hash, with no call for a scalar that has been seen."
  [x]
  (or (k/table-get (k/aget known-hashes :Known/table) x) (hash x)))

(extend-class Object
  (hasheq [this] (.hashCode this)))

;; A basis is kept from 0 to 2^32, and wrapped only at the end.
(defn- ^:inline extend-ordered-hash [basis item-hash]
  (k/mod (k/+ (k/* basis 31) item-hash) 0x100000000))

(defn- ^:inline add-hash [basis item-hash]
  (k/mod (k/+ basis item-hash) 0x100000000))

(defmacro ^:private finished-hash [basis size]
  `(let [word# (wrap-int ~basis)
         h# (scrambled word#)]
     (finished-murmur (stirred h#) ~size)))

(defn- finish-hash [basis size]
  (finished-hash basis size))

(defn- pair-hash [a b]
  (finish-hash (extend-ordered-hash (k/+ 31 (hash-of a)) (hash-of b)) 2))

(defn- array-hash
  "The hash of a sequential collection of the items of a raw array, from start on."
  [items start]
  (let [end (k/alength items)]
    (loop [index start, basis 1]
      (if (k/< index end)
        (recur (k/+ index 1) (extend-ordered-hash basis (hash-of (k/aget items index))))
        (finish-hash basis (k/- end start))))))

;; For collections that have no slot for their hash, and that may take long to hash.
(def ^:private collection-hashes (k/weak-table))

(defn- keep-hash! [coll h]
  (k/table-put collection-hashes coll h)
  h)

(defn- ^:rare short-vector-hash [v]
  (cond
    (not (plain-tuple? v)) (or (k/table-get collection-hashes v) (keep-hash! v (array-hash v 1)))
    (and (k/tuples-are-keys?) (k/< (k/alength v) 5)) (or (k/table-get (k/aget known-hashes :Known/table) v)
                                                         (remember! known-hashes v (array-hash v 1) 1))
    :else (array-hash v 1)))

(defn- sequence-hash
  "hash-ordered-coll, for a collection that never changes."
  [coll]
  (or (k/table-get collection-hashes coll) (keep-hash! coll (hash-ordered-coll coll))))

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

(defn hash-combine
  "Mixes the hash code of x into the hash seed."
  {:overloads #{:boxed-result}, :width :int, :shows :negatives}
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
