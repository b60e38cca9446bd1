;; Making one sequence out of several.
(ns clojure.core)

(defn- concat-onto
  "A lazy seq of the items of coll, then those of each collection in colls, a seq or nil."
  [coll colls]
  (lazy-seq
   (if colls
     (if-let [s (seq-of coll)]
       (if-let [^BlockSeq block (as-block s)]
         (ChunkedCons. nil (.-array block) (.-offset block) (.-end block) (concat-onto (.laterBlocks block) colls))
         (Cons. nil (seq-first s) (concat-onto (seq-rest s) colls)))
       (concat-onto (seq-first colls) (.next colls)))
     coll)))

(defn ^{:returns :seq} concat
  "A lazy seq of the items of each collection in turn."
  ([] (lazy-seq nil))
  ([xs] (lazy-seq xs))
  ([xs ys] (concat-onto xs (Cons. nil ys nil)))
  ([xs ys & more] (concat-onto xs (Cons. nil ys more))))

(defn- concat-all
  "What (apply concat colls) gives. Like it, realizes the first four collections at once."
  [colls]
  (let [s (seq colls)]
    (skip-by-walking 3 s)
    (concat-onto (first s) (next s))))

(defn ^{:returns :seq} mapcat
  "A lazy seq of the items of each collection that (map f colls…) gives. With no collection, a transducer."
  ([f] (comp (map f) cat))
  ([f coll] (concat-all (map f coll)))
  ([f coll & colls] (concat-all (apply map f coll colls))))

(defn- join-rows [row-seq]
  (lazy-seq
   (when-let [s (seq row-seq)]
     (concat (first s) (join-rows (rest s))))))

(defn ^{:returns :seq} interleave
  "A lazy seq of the first item of each collection, then the second, until one runs out."
  ([] ())
  ([xs] (lazy-seq xs))
  ([xs ys]
   (lazy-seq
    (let [xs (seq xs) ys (seq ys)]
      (when (and xs ys)
        (Cons. nil (first xs) (Cons. nil (first ys) (interleave (rest xs) (rest ys))))))))
  ([xs ys & more] (join-rows (rows (list* xs ys more)))))

(defn- each-after [separator coll]
  (lazy-seq
   (when-let [s (seq coll)]
     (Cons. nil separator (Cons. nil (first s) (each-after separator (rest s)))))))

(defn- interposing [separator]
  (transducer (fn [step]
                (let [started (k/array false)]
                  (fn [acc x]
                    (if (k/aget started 0)
                      (let [acc (step acc separator)]
                        (if (reduced? acc) acc (step acc x)))
                      (do (k/aset started 0 true)
                          (step acc x))))))))

(defn ^{:returns :seq} interpose
  "A lazy seq of the items of coll with separator between them. With no collection, a transducer."
  ([separator] (interposing separator))
  ([separator coll] (drop-lazily 1 (each-after separator coll))))

(defn ^{:returns :seq} tree-seq
  "A lazy seq of the nodes of a tree, depth first. children is called on the nodes that satisfy branch?."
  [branch? children root]
  (lazy-seq
   (Cons. nil root (when (branch? root)
                     (mapcat (fn [child] (tree-seq branch? children child)) (children root))))))

(defn ^{:returns :seq} flatten
  "A lazy seq of the items inside nested sequential collections. Empty when x is not sequential."
  [x]
  (remove sequential? (rest (tree-seq sequential? seq x))))

(defn ^{:returns :seq} xml-seq
  "A lazy seq of the elements and strings of a parsed XML tree, depth first."
  [root]
  (tree-seq (fn [node] (not (string? node))) (fn [node] (seq (:content node))) root))
