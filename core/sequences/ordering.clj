;; Sorting, reversing and shuffling. An order is a function of two items that is true when the first belongs earlier.
(ns clojure.core)

(defn- leading-run
  "A sorted raw array of the items from start that are in order already, or in strictly reverse order."
  [before? items start end]
  (let [descending? (before? (k/aget items (k/+ start 1)) (k/aget items start))]
    (loop [run (k/array (k/aget items start)) index (k/+ start 1)]
      (let [x (k/aget items index)
            run (if descending? (k/ainsert run 0 x) (k/apush run x))
            index (k/+ index 1)]
        (if (and (k/< index end) (k/= descending? (before? (k/aget items index) x)))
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
  [before? items start end]
  (let [sorted (leading-run before? items start end)]
    (loop [index (k/+ start (k/alength sorted))]
      (when (k/< index end)
        (insert-in-order before? sorted (k/aget items index))
        (recur (k/+ index 1))))
    sorted))

(defn- merge-runs [before? left right]
  (let [left-size (k/alength left)
        right-size (k/alength right)
        merged (k/new-array (k/+ left-size right-size))]
    (loop [i 0 j 0]
      (cond
        (and (k/< j right-size) (or (k/= i left-size) (before? (k/aget right j) (k/aget left i))))
        (do (k/aset merged (k/+ i j) (k/aget right j))
            (recur i (k/+ j 1)))

        (k/< i left-size)
        (do (k/aset merged (k/+ i j) (k/aget left i))
            (recur (k/+ i 1) j))

        :else merged))))

(defn- merge-sort
  "A new raw array of the items from start up to end, stably sorted."
  [before? items start end]
  (let [size (k/- end start)
        middle (k/+ start (k/shift-right size 1))]
    (cond
      (k/< size 2) (k/aslice items start end)
      (k/< size 32) (insertion-sort before? items start end)
      :else (merge-runs before? (merge-sort before? items start middle) (merge-sort before? items middle end)))))

(defn- sort-array [before? items]
  (merge-sort before? items 0 (k/alength items)))

(defn- natural-order? [a b]
  (if (and (k/number? a) (k/number? b))
    (k/< a b)
    (k/< (compare a b) 0)))

(defn- comparator-order [comparator]
  (cond
    (or (nil? comparator) (k/= comparator compare)) natural-order?
    (k/= comparator <) (fn [a b] (< a b))
    (k/= comparator >) (fn [a b] (> a b))
    :else (fn [a b] (k/< (compare-with comparator a b) 0))))

(defn- sort-array-by
  "Sorts by key. A long array has each key computed just once."
  [key-of before? items]
  (if (k/< (k/alength items) 32)
    (sort-array (fn [a b] (before? (key-of a) (key-of b))) items)
    (->> items
         (map-array (fn [x] (k/array (key-of x) x)))
         (sort-array (fn [a b] (before? (k/aget a 0) (k/aget b 0))))
         (map-array (fn [pair] (k/aget pair 1))))))

(defn- overwrite-items! [target items]
  (loop [index 0]
    (when (k/< index (k/alength items))
      (k/aset target index (k/aget items index))
      (recur (k/+ index 1)))))

(defn- sorted-seq
  "The seq of what arrange makes of a raw array of the items of coll, with the metadata of coll."
  [arrange coll]
  (if (seq coll)
    (let [items (arrange (to-raw-array coll))
          s (array-seq items 0)]
      (when (instance? ObjectArray coll)
        (overwrite-items! (.-items ^JavaArray coll) items))
      (if-let [metadata (meta coll)] (with-meta s metadata) s))
    ()))

(defn sort
  "A seq of the items of coll in the order of comparator, by default compare. Equal items keep their order.
  An array of objects is also sorted in place."
  ([coll] (sorted-seq (fn [items] (sort-array natural-order? items)) coll))
  ([comparator coll] (sorted-seq (fn [items] (sort-array (comparator-order comparator) items)) coll)))

(defn sort-by
  "Like sort, but compares (key-of item)."
  ([key-of coll] (sorted-seq (fn [items] (sort-array-by key-of natural-order? items)) coll))
  ([key-of comparator coll]
   (let [before? (fn [a b] (k/< (compare-with comparator a b) 0))]
     (sorted-seq (fn [items] (sort-array-by key-of before? items)) coll))))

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
  (reduce (fn [reversed x] (conj reversed x)) () coll))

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
