;; Making one sequence out of several.
(ns clojure.core)

(defn- concat-from
  "The items of coll, then those of each collection that an open cursor has. As on the JVM, the cursor is realized
  one collection ahead."
  [index colls coll]
  (lazy-seq
   (loop [index index, colls colls, coll coll, skipped 0]
     (if colls
       (if (and (instance? ShortVector coll) (k/> (k/alength coll) 1))
         (ChunkedCons. nil coll 1 (k/alength coll) (concat-from index colls nil))
         (if-let [source (when (and (some? coll) (not (k/= coll spent-seq))) (quick-chunk-source coll))]
           (passing-on source concat-from index colls)
           (if (k/< skipped (longest-skip))
             (with-item [coll index colls]
               (recur index (open-cursor index colls) coll (k/+ skipped 1)))
             (concat-from index colls nil))))
       coll))))

(defn ^:lazy ^{:returns :seq} concat
  "A lazy seq of the items of each collection in turn."
  {:walks :every-argument}
  ([] (lazy-seq nil))
  ([xs] (lazy-seq xs))
  ([^:walked xs ^:walked ys] (concat-from nil (PersistentList. nil ys nil 1) xs))
  ([xs ys & more] (concat-from nil (Cons. nil ys more) xs)))

(defn- concat-all
  "What (apply concat colls) gives. Like it, realizes the first four collections at once."
  [colls]
  (let [s (open-seq colls)]
    (when-not (and (instance? BlockSeq s) (k/> (k/- (.-end ^BlockSeq s) (.-offset ^BlockSeq s)) 3))
      (skip-items 3 s))
    (concat-from nil s nil)))

(defn ^:pure ^{:returns :seq} mapcat
  "A lazy seq of the items of each collection that (map f colls…) gives. With no collection, a transducer."
  {:walks :past-items
   :fold (fn [f coll]
           (fn [step acc ahead]
             (k/reading-ahead ahead)
             ((flattening f coll) step acc ahead)))}
  (^:transducer [^:called f] (comp (map f) cat))
  ([^:unary f coll] (concat-all (map f coll)))
  ([^:called f coll & colls] (concat-all (apply map f coll colls))))

(defn- join-rows [row-seq]
  (lazy-seq
   (when-let [s (seq row-seq)]
     (concat (first s) (join-rows (rest s))))))

(defn- interleave-from [i j xs ys]
  (lazy-seq
   (let [xs (open-cursor i xs), ys (open-cursor j ys)]
     (when ys
       (with-item [x i xs]
         (with-item [y j ys]
           (Cons. nil x (Cons. nil y (interleave-from i j xs ys)))))))))

(defn ^:lazy ^{:returns :seq} interleave
  "A lazy seq of the first item of each collection, then the second, until one runs out."
  {:walks :every-argument}
  ([] ())
  ([xs] (lazy-seq xs))
  ([xs ys] (interleave-from nil nil xs ys))
  ([xs ys & more] (join-rows (rows (list* xs ys more)))))

(defn- each-after [separator index coll]
  (lazy-seq
   (with-item [x index coll]
     (Cons. nil separator (Cons. nil x (each-after separator index coll))))))

(defn- ^:transparent interposing [separator]
  (transducer (fn [step]
                (let [started (k/array false)]
                  (fn [acc x]
                    (if (k/aget started 0)
                      (let [acc (step acc separator)]
                        (if (reduced? acc) acc (step acc x)))
                      (do (k/aset started 0 true)
                          (step acc x))))))))

(defn ^:lazy ^{:returns :seq} interpose
  "A lazy seq of the items of coll with separator between them. With no collection, a transducer."
  (^:harmless [separator] (interposing separator))
  ([separator coll] (drop-lazily 1 (each-after separator nil coll))))

(defn ^{:returns :seq} tree-seq
  "A lazy seq of the nodes of a tree, depth first. children is called on the nodes that satisfy branch?."
  [branch? children root]
  (lazy-seq
   (Cons. nil root (when (branch? root)
                     (mapcat (fn [child] (tree-seq branch? children child)) (children root))))))

(defn- flat-items
  "The items of a vector or list as a run, unless one of them is sequential."
  [coll]
  (when (or (instance? PersistentVector coll) (instance? PersistentList coll))
    (let [items (to-raw-array coll)]
      (when (and (k/> (k/alength items) 0) (every-item? [x items] (not (sequential? x))))
        (array->run items nil)))))

(defn- leaves
  "The leaves under x, which is looked into when tree-seq would."
  [x]
  (if (sequential? x)
    (lazy-seq (or (flat-items x) (mapcat leaves (seq x))))
    (PersistentList. nil x nil 1)))

(defn ^:pure ^{:returns :seq} flatten
  "A lazy seq of the items inside nested sequential collections. Empty when x is not sequential."
  {:walks :past-items}
  [x]
  (if (sequential? x) (mapcat leaves (seq x)) (lazy-seq nil)))

(defn ^{:returns :seq} xml-seq
  "A lazy seq of the elements and strings of a parsed XML tree, depth first."
  [root]
  (tree-seq (fn [node] (not (string? node))) (fn [node] (seq (:content node))) root))
