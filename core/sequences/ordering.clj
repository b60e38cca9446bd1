;; Sorting, reversing and shuffling.
(ns clojure.core)

(defn- ^:inline natural-comparator? [comparator]
  (if (k/= comparator compare) true (if (k/= comparator <) true (k/= comparator >))))

(defn- comparator-order [comparator]
  (cond
    (k/= comparator compare) natural-order
    (k/= comparator <) (fn [a b] (cond (< a b) -1, (< b a) 1, :else 0))
    (k/= comparator >) (fn [a b] (cond (> a b) -1, (> b a) 1, :else 0))
    (k/fn? comparator) (let [f (binary-function comparator)] (fn [a b] (order-by-answer (k/call f a b) f a b)))
    :else (fn [a b] (compare-with comparator a b))))

(defn- merge-sort
  "Stably sorts a raw array of indexes into keys, in place."
  [indexes keys comparator]
  (let [order (comparator-order comparator)]
    (merge-sort! (fn [a b] (k/call order (k/aget keys a) (k/aget keys b))) indexes)))

(defn- sort-by-keys [items keys comparator]
  (let [indexes (steps-array 0 1 (k/alength keys))
        sorted (if (natural-comparator? comparator)
                 (indexes-in-key-order indexes keys comparator)
                 (merge-sort indexes keys comparator))]
    (loop [at 0]
      (if (k/< at (k/alength sorted))
        (do (k/aset sorted at (k/aget items (k/aget sorted at))) (recur (k/+ at 1)))
        sorted))))

(defn- sort-array [_key-of comparator items]
  (cond
    (k/< (k/alength items) 2) items
    (not (natural-comparator? comparator)) (merge-sort! (comparator-order comparator) items)
    (host-keys? items (k/not (k/= comparator compare))) (arrange-host-keys! items comparator)
    (k/< (k/alength items) 32) (merge-sort! (comparator-order comparator) items)
    :else (sort-by-keys items items comparator)))

(defn- sort-array-by-pure
  "Computes each key just once."
  [key-of comparator items]
  (if (k/< (k/alength items) 2)
    items
    (let [keys (map-array key-of items)]
      (if (and (k/< (k/alength keys) 24) (natural-comparator? comparator) (host-keys? keys (k/not (k/= comparator compare))))
        (insert-by-host-keys! items keys (k/= comparator >))
        (sort-by-keys items keys comparator)))))

(defn- sort-array-by [key-of comparator items]
  (if (or (k/keyword? key-of) (instance? PersistentHashMap key-of) (instance? PersistentArrayMap key-of)
          (k/= key-of key) (k/= key-of val) (k/= key-of identity))
    (sort-array-by-pure key-of comparator items)
    (let [key-of (unary-function key-of)
          order (comparator-order comparator)]
      (merge-sort! (fn [a b] (k/call order (k/call key-of a) (k/call key-of b))) items))))

(defn- sorted-seq
  "The seq of (arrange key-of comparator items) for a raw array of the items of coll, with the metadata of coll."
  [arrange key-of comparator coll]
  (if (seq coll)
    (let [items (k/call arrange key-of comparator (to-raw-array coll))]
      (when (instance? ObjectArray coll)
        (copy-over! (.-items ^JavaArray coll) 0 items))
      (if (k/> (k/alength items) 0) (k/make ArraySeq (meta coll) items 0) ()))
    ()))

(defn ^:pure ^:sorts sort
  "A seq of the items of coll in the order of comparator, by default compare. Equal items keep their order.
  An array of objects is also sorted in place."
  {:types [([(items a)] (coll a)) ([_ (items a)] (coll a))]
   :when-known (fn ([coll] (if (k/pipeline? coll) (sort (vec coll)) (k/as-written)))
                   ([comparator coll] (if (k/pipeline? coll) (sort comparator (vec coll)) (k/as-written))))}
  ([coll] (sorted-seq sort-array nil compare coll))
  ([^:called comparator coll] (sorted-seq sort-array nil (if (nil? comparator) compare comparator) coll)))

(defn ^:pure ^:sorts sort-by
  "Like sort, but compares (key-of item)."
  {:types [([(fn a _) (items a)] (coll a)) ([(fn a _) _ (items a)] (coll a))]
   :when-known (fn ([key-of coll] (sort-by key-of compare coll))
                   ([key-of comparator coll]
                    (cond
                      (k/pipeline? coll) (sort-by key-of comparator (vec coll))
                      (k/effect-free? key-of) (sort-by-pure key-of comparator coll)
                      :else (k/as-written))))}
  ([^:unary key-of coll] (sorted-seq sort-array-by key-of compare coll))
  ([^:unary key-of ^:called comparator coll] (sorted-seq sort-array-by key-of comparator coll)))

(defn- ^:pure sort-by-pure
  "sort-by, where the compiler knows that key-of has no effects."
  ([^:unary key-of coll] (sorted-seq sort-array-by-pure key-of compare coll))
  ([^:unary key-of ^:called comparator coll] (sorted-seq sort-array-by-pure key-of comparator coll)))

(defn comparator
  "A comparator that gives -1, 0 or 1, from a predicate that is true when its first argument belongs earlier."
  [before?]
  (fn [a b]
    (cond
      (before? a b) -1
      (before? b a) 1
      :else 0)))

(defn- ^{:pure :collection} items-to-reverse [coll]
  (to-raw-array coll))

(defn- ^:template backwards [items]
  (fn [step acc _]
    (fold-steps (fn [acc index] (step acc (k/aget items index)))
                acc nil (k/- (k/alength items) 1) (fn [index] (k/>= index 0)) (fn [index] (k/- index 1)))))

(defn ^:pure reverse
  "A list of the items of coll, last first."
  {:types [([(items a)] (coll a))]
   :when-known (fn [coll] (if (k/pipeline? coll) (reverse (vec coll)) (k/as-written)))
   :fold (fn [coll] (backwards (items-to-reverse coll)))}
  [coll]
  (if (instance? IPersistentCollection coll)
    (or (loop [reversed nil, size 1, s (seq coll)]
          (if s (recur (k/make PersistentList nil (first s) reversed size) (k/+ size 1) (next s)) reversed))
        ())
    (if (k/string? coll) (reversed-chars coll) (array->list (reverse-array! (to-raw-array coll))))))

(defn ^:unrepeatable shuffle
  "A vector of the items of coll in random order."
  [coll]
  (cond
    (nil? coll) (throw (NullPointerException. "Cannot shuffle nil"))
    (not (instance? Collection coll)) (throw (ClassCastException. (k/concat "Cannot shuffle a " (class-name coll)))))
  (let [items (to-raw-array coll)]
    (loop [size (k/alength items)]
      (when (k/> size 1)
        (let [end (k/- size 1)
              pick (rand-int size)
              picked (k/aget items pick)]
          (k/aset items pick (k/aget items end))
          (k/aset items end picked)
          (recur end))))
    (array->vector items)))

(defn ^:unrepeatable rand-nth
  "An item of coll, chosen at random."
  {:types [([(coll a)] a)]}
  [coll]
  (nth coll (rand-int (count coll))))
