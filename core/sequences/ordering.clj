;; Sorting, reversing and shuffling. An order is a function of two items that is true when the first belongs earlier.
(ns clojure.core)

(defn- leading-run
  "A sorted raw array of the first items that are in order already, or in strictly reverse order."
  [before? items]
  (let [descending? (before? (k/aget items 1) (k/aget items 0))]
    (loop [run (k/array (k/aget items 0)) index 1]
      (let [x (k/aget items index)
            run (if descending? (k/ainsert run 0 x) (k/apush run x))
            index (k/+ index 1)]
        (if (and (k/< index (k/alength items)) (k/= descending? (before? (k/aget items index) x)))
          (recur run index)
          run)))))

(defn- insert-in-order [before? sorted x]
  (loop [low 0 high (k/alength sorted)]
    (if (k/< low high)
      (let [middle (k/shift-right (k/+ low high) 1)]
        (if (before? x (k/aget sorted middle))
          (recur low middle)
          (recur (k/+ middle 1) high)))
      (k/ainsert sorted low x))))

(defn- insertion-sort
  "Sorts two or more items. It compares the same pairs, in the same order, as the JVM does below 32 items."
  [before? items]
  (let [sorted (leading-run before? items)]
    (loop [index (k/alength sorted)]
      (when (k/< index (k/alength items))
        (insert-in-order before? sorted (k/aget items index))
        (recur (k/+ index 1))))
    sorted))

(defn- negative-answer? [answer]
  (k/< (compare-with (fn [_ _] answer) nil nil) 0))

(defn- merge-runs!
  "Merges two runs of indexes in source into target. order is a function that answers as a comparator may."
  [order keys source target start middle end]
  (loop [i start, j middle, at start]
    (when (k/< at end)
      (if (and (k/< j end)
               (or (k/>= i middle)
                   (let [answer (k/call order (k/aget keys (k/aget source j)) (k/aget keys (k/aget source i)))]
                     (cond
                       (k/number? answer) (if (k/<= answer -1)
                                            (or (k/>= answer -2147483648) (negative-answer? answer))
                                            (and (k/> answer 2147483647) (negative-answer? answer)))
                       answer (or (k/= answer true) (negative-answer? answer))
                       :else (and (nil? answer) (negative-answer? answer))))))
        (do (k/aset target at (k/aget source j)) (recur i (k/+ j 1) (k/+ at 1)))
        (do (k/aset target at (k/aget source i)) (recur (k/+ i 1) j (k/+ at 1)))))))

(defn- merge-sort!
  "Sorts a part of target, which starts out the same as that of spare."
  [order keys spare target start end]
  (let [middle (k/shift-right (k/+ start end) 1)]
    (when (k/> (k/- middle start) 1) (merge-sort! order keys target spare start middle))
    (when (k/> (k/- end middle) 1) (merge-sort! order keys target spare middle end))
    (merge-runs! order keys spare target start middle end)
    target))

(defn- comparing-function
  "A host function of two arguments that orders as comparator does."
  [comparator]
  (cond
    (k/= comparator compare) natural-order
    (k/= comparator <) (fn [a b] (< a b))
    (k/= comparator >) (fn [a b] (> a b))
    (k/fn? comparator) comparator
    :else (fn [a b] (compare-with comparator a b))))

(defn- merge-sort
  "Stably sorts a raw array of indexes into keys, in place."
  [indexes keys comparator]
  (merge-sort! (comparing-function comparator) keys (k/aclone indexes) indexes 0 (k/alength indexes)))

(defn- ^:inline natural-comparator? [comparator]
  (if (k/= comparator compare) true (if (k/= comparator <) true (k/= comparator >))))

(defn- sort-long-array [items keys comparator]
  (let [indexes (loop [indexes (k/array)]
                  (if (k/< (k/alength indexes) (k/alength keys)) (recur (k/apush indexes (k/alength indexes))) indexes))
        sorted (if (natural-comparator? comparator)
                 (indexes-in-key-order indexes keys comparator)
                 (merge-sort indexes keys comparator))]
    (loop [at 0]
      (if (k/< at (k/alength sorted))
        (do (k/aset sorted at (k/aget items (k/aget sorted at))) (recur (k/+ at 1)))
        sorted))))

(defn- naturally-before? [a b]
  (if (and (k/number? a) (k/number? b))
    (k/< a b)
    (k/< (natural-order a b) 0)))

(defn- comparator-order [comparator]
  (cond
    (k/= comparator compare) naturally-before?
    (natural-comparator? comparator) (comparing-function comparator)
    :else (fn [a b] (k/< (compare-with comparator a b) 0))))

(defn- sort-array [_key-of comparator items]
  (let [size (k/alength items)]
    (cond
      (k/< size 2) items
      (and (natural-comparator? comparator) (host-keys? items (k/not (k/= comparator compare))))
      (arrange-host-keys! items comparator)

      (k/< size 32) (insertion-sort (comparator-order comparator) items)
      :else (sort-long-array items items comparator))))

(defn- sort-array-by
  "Sorts by key. A long array has each key computed just once."
  [key-of comparator items]
  (let [size (k/alength items)
        key-of (if (k/keyword? key-of) (fn [x] (keyword-get x key-of)) key-of)
        before? (comparator-order comparator)]
    (cond
      (k/< size 2) items
      (k/< size 32) (insertion-sort (fn [a b] (before? (key-of a) (key-of b))) items)
      :else (sort-long-array items (map-array key-of items) comparator))))

(defn- overwrite-items! [target items]
  (loop [index 0]
    (when (k/< index (k/alength items))
      (k/aset target index (k/aget items index))
      (recur (k/+ index 1)))))

(defn- sorted-seq
  "The seq of (arrange key-of comparator items) for a raw array of the items of coll, with the metadata of coll."
  [arrange key-of comparator coll]
  (if (seq coll)
    (let [items (k/call arrange key-of comparator (to-raw-array coll))
          s (array-seq items 0)]
      (when (instance? ObjectArray coll)
        (overwrite-items! (.-items ^JavaArray coll) items))
      (if-let [metadata (meta coll)] (with-meta s metadata) s))
    ()))

(defn sort
  "A seq of the items of coll in the order of comparator, by default compare. Equal items keep their order.
  An array of objects is also sorted in place."
  ([coll] (sorted-seq sort-array nil compare coll))
  ([comparator coll] (sorted-seq sort-array nil (if (nil? comparator) compare comparator) coll)))

(defn sort-by
  "Like sort, but compares (key-of item)."
  ([key-of coll] (sorted-seq sort-array-by key-of compare coll))
  ([key-of comparator coll] (sorted-seq sort-array-by key-of comparator coll)))

(defn comparator
  "A comparator that gives -1, 0 or 1, from a predicate that is true when its first argument belongs earlier."
  [before?]
  (fn [a b]
    (cond
      (before? a b) -1
      (before? b a) 1
      :else 0)))

(defn reverse
  "A list of the items of coll, last first."
  [coll]
  (if (or (instance? ISeq coll) (instance? PersistentVector coll))
    (or (loop [reversed nil, size 1, s (seq coll)]
          (if s (recur (k/make PersistentList nil (first s) reversed size) (k/+ size 1) (next s)) reversed))
        ())
    (array->list (reverse-array! (to-raw-array coll)))))

(defn shuffle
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

(defn rand-nth
  "An item of coll, chosen at random."
  [coll]
  (nth coll (rand-int (count coll))))
