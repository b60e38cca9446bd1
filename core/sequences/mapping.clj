(ns clojure.core)

(defn- convert-items!
  "Replaces each item of a raw array by f of it, and returns the array."
  [items f]
  (let [size (k/alength items)
        f (unary-function f)]
    (loop [index 0]
      (when (k/< index size)
        (k/aset items index (k/call f (k/aget items index)))
        (recur (k/+ index 1))))
    items))

(defn- seq-each
  "A raw array of the seq of each collection, or nil as soon as one is empty."
  [colls]
  (loop [s (seq colls) seqs (k/array)]
    (if s
      (when-let [items (seq (first s))]
        (recur (next s) (k/apush seqs items)))
      seqs)))

(defn- map-array
  "A new raw array of f of each item of a raw array."
  [f items]
  (convert-items! (k/aclone items) f))

(defn- rows
  "A lazy seq of the first items of colls, then the second items, until one runs out."
  [colls]
  (lazy-seq
   (when-let [seqs (seq-each colls)]
     (Cons. nil (array-seq (map-array first seqs) 0) (rows (array-seq (map-array rest seqs) 0))))))

(defn- ^:inline shorter-size [^PersistentVector xs ^PersistentVector ys]
  (if (k/< (.-size xs) (.-size ys)) (.-size xs) (.-size ys)))

(defn- map-from-index
  "map over two vectors, given a raw array of them and the size of the shorter."
  [f sources index]
  (lazy-seq
   (when (k/< index (k/aget sources 2))
     (Cons. nil
            (f (vector-item (k/aget sources 0) index) (vector-item (k/aget sources 1) index))
            (map-from-index f sources (k/+ index 1))))))

(defn- mapping [f]
  (fn [rf]
    (let [step (step-of rf)
          map-step (fn [acc x] (step acc (f x)))]
      (remember-step (fn
                       ([] (rf))
                       ([acc] (rf acc))
                       ([acc x] (map-step acc x))
                       ([acc x & more] (step acc (apply f x more))))
                     map-step))))

(defn ^{:returns :seq} map
  "A lazy seq of f applied to the first item of each collection, then to the second, until one runs out.
  With no collection, a transducer."
  ([f] (mapping f))
  ([f coll]
   (lazy-seq
    (when-let [s (seq-of coll)]
      (if-let [block (as-block s)]
        (prepend-array (convert-items! (block-items block) f) (after-block block map f))
        (Cons. nil (f (seq-first s)) (map f (seq-rest s)))))))
  ([f xs ys]
   (lazy-seq
    (if (and (instance? PersistentVector xs) (instance? PersistentVector ys))
      (map-from-index f (k/array xs ys (shorter-size xs ys)) 0)
      (let [xs (seq-of xs) ys (seq-of ys)]
        (when (and xs ys)
          (Cons. nil (f (seq-first xs) (seq-first ys)) (map f (seq-rest xs) (seq-rest ys))))))))
  ([f xs ys zs]
   (lazy-seq
    (let [xs (seq xs) ys (seq ys) zs (seq zs)]
      (when (and xs ys zs)
        (Cons. nil (f (first xs) (first ys) (first zs)) (map f (rest xs) (rest ys) (rest zs)))))))
  ([f xs ys zs & colls]
   (map (fn [row] (apply f row)) (rows (list* xs ys zs colls)))))

(defn- list-items [list]
  (loop [items (k/array), ^PersistentList cell list]
    (if cell (recur (k/apush items (.-head cell)) (.-tail cell)) items)))

(defn- map-pairs
  "A raw array of f of the items of two vectors at each index."
  [f ^PersistentVector xs ^PersistentVector ys]
  (let [size (shorter-size xs ys)
        results (k/new-array size)]
    (loop [index 0]
      (when (k/< index size)
        (k/aset results index (f (vector-item xs index) (vector-item ys index)))
        (recur (k/+ index 1))))
    results))

(defn mapv
  "Like map, but gives a vector at once."
  ([f coll]
   (array->vector (cond
                    (instance? PersistentVector coll) (convert-items! (copy-items coll) f)
                    (instance? PersistentList coll) (convert-items! (list-items coll) f)
                    :else (reduce (fn [items x] (k/apush items (f x))) (k/array) coll))))
  ([f xs ys]
   (if (and (instance? PersistentVector xs) (instance? PersistentVector ys))
     (array->vector (map-pairs f xs ys))
     (into [] (map f xs ys))))
  ([f xs ys zs] (into [] (map f xs ys zs)))
  ([f xs ys zs & colls] (into [] (apply map f xs ys zs colls))))

(defn- with-index
  "A function of one argument that calls f with the number of earlier calls and that argument."
  [f]
  (let [calls (k/array 0)]
    (fn [x]
      (let [index (k/aget calls 0)]
        (k/aset calls 0 (k/+ index 1))
        (f index x)))))

(defn ^{:returns :seq} map-indexed
  "A lazy seq of (f index item) for the items of coll. With no collection, a transducer."
  ([f] (fn [rf] ((map (with-index f)) rf)))
  ([f coll] (map (with-index f) coll)))

(defn replace
  "Swaps each item of coll that is a key of replacements for its value. Gives a vector for a vector, otherwise
  a lazy seq. With no collection, a transducer."
  ([replacements] (map (replacer replacements)))
  ([replacements coll]
   (if (vector? coll)
     (reduce (fn [result index]
               (if-let [entry (find replacements (nth result index))]
                 (assoc result index (val entry))
                 result))
             coll
             (range (count coll)))
     (map (replacer replacements) coll))))

(defn- replacer [replacements]
  (fn [x]
    (if-let [entry (find replacements x)]
      (val entry)
      x)))

(defn ^{:returns :seq} reductions
  "A lazy seq of the successive results of reducing coll with f, starting with init or the first item."
  ([f coll]
   (lazy-seq
    (if-let [s (seq coll)]
      (reductions f (first s) (rest s))
      (list (f)))))
  ([f init coll]
   (if (reduced? init)
     (list (unreduced init))
     (Cons. nil init (lazy-seq
                      (when-let [s (seq coll)]
                        (reductions f (f init (first s)) (rest s))))))))
