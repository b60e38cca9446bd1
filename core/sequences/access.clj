;; Functions that walk a sequence at once to find, test or force its items.
(ns clojure.core)

(defn second
  "The second item of coll, or nil."
  [coll]
  (if (or (instance? PersistentVector coll) (instance? MapEntry coll))
    (nth coll 1 nil)
    (first (next coll))))

(defn ffirst "The first item of the first item of coll." [coll] (first (first coll)))

(defn fnext "The first item of (next coll)." [coll] (first (next coll)))

(defn ^{:returns :seq} nfirst "The next of the first item of coll." [coll] (next (first coll)))

(defn ^{:returns :seq} nnext "The items of coll after the second, or nil." [coll] (next (next coll)))

(defn last
  "The last item of coll, or nil. Takes linear time, except on a vector."
  [coll]
  (if (instance? PersistentVector coll)
    (peek coll)
    (loop [latest nil, s (seq coll)]
      (if s (recur (first s) (next s)) latest))))

(defn butlast
  "A seq of all but the last item of coll, or nil."
  [coll]
  (let [items (push-items (k/array) coll)]
    (k/apop items)
    (seq (array->vector items))))

(defn- whole-count
  "Any number of items as a host number, rounded up: counting 2.5 down to zero takes three steps."
  [n]
  (if (k/narrow? n)
    n
    (k/- 0 (k/div (k/- 0 (unbox-double n)) 1))))

(defn- skip-by-walking [n coll]
  (loop [s (seq coll) n n]
    (if (and s (k/> n 0))
      (recur (.next s) (k/- n 1))
      s)))

(defn ^{:returns :seq} nthnext
  "The seq of coll after n items, or nil."
  [coll n]
  (cond
    (nil? coll) nil
    (instance? IDrop coll) (if (pos? n) (.drop coll (whole-count n)) (seq coll))
    :else (skip-by-walking (whole-count n) coll)))

(defn ^{:returns :seq} nthrest
  "The items of coll after the first n; coll itself when n is not positive."
  [coll n]
  (if (pos? n)
    (or (nthnext coll n) ())
    coll))

(defn take-last
  "A seq of the last n items of coll, or nil."
  [n coll]
  (loop [s (seq coll) ahead (seq (drop n coll))]
    (if ahead
      (recur (next s) (next ahead))
      s)))

(defn some
  "The first truthy result of pred on an item of coll, or nil."
  [pred coll]
  (loop [s (seq coll)]
    (when s
      (if-let [result (pred (first s))] result (recur (next s))))))

(defn ^{:returns :boolean} every?
  "True when pred is truthy for all the items of coll."
  [pred coll]
  (loop [s (seq coll)]
    (cond
      (nil? s) true
      (pred (first s)) (recur (next s))
      :else false)))

(defn ^{:returns :boolean} not-any?
  "True when pred is truthy for no item of coll."
  [pred coll]
  (not (some pred coll)))

(defn ^{:returns :boolean} not-every?
  "True when pred is falsey for some item of coll."
  [pred coll]
  (not (every? pred coll)))

(defn not-empty
  "coll if it has items, otherwise nil."
  [coll]
  (when (seq coll) coll))

(defn dorun
  "Realizes coll, or n steps of it, for the effects, keeping none of it. Returns nil."
  ([coll]
   (loop [s (seq coll)]
     (when s
       (recur (if (chunked-seq? s) (.chunkedNext s) (next s))))))
  ([n coll]
   (nthnext coll n)
   nil))

(defn doall
  "Realizes coll, or n steps of it, and returns it."
  ([coll] (dorun coll) coll)
  ([n coll] (dorun n coll) coll))

(defn bounded-count
  "The count of a counted collection. For any other, counts no further than n."
  [n coll]
  (if (counted? coll)
    (count coll)
    (loop [s (seq coll) seen 0]
      (if (and s (< seen n))
        (recur (next s) (k/+ seen 1))
        seen))))

(defn- best-by
  "The item with the best score. The first two are compared by beats?, and each later one by rivals?."
  [score beats? rivals? x y more]
  (let [x-score (score x)
        y-score (score y)
        x-wins? (beats? x-score y-score)]
    (loop [best (if x-wins? x y) best-score (if x-wins? x-score y-score) s (seq more)]
      (if s
        (let [item (first s)
              item-score (score item)]
          (if (rivals? item-score best-score)
            (recur item item-score (next s))
            (recur best best-score (next s))))
        best))))

(defn max-key
  "The argument for which score gives the greatest number; the last of them in a tie."
  ([score x] x)
  ([score x y] (if (> (score x) (score y)) x y))
  ([score x y & more] (best-by score (fn [a b] (> a b)) (fn [a b] (>= a b)) x y more)))

(defn min-key
  "The argument for which score gives the least number; the last of them in a tie."
  ([score x] x)
  ([score x y] (if (< (score x) (score y)) x y))
  ([score x y & more] (best-by score (fn [a b] (< a b)) (fn [a b] (<= a b)) x y more)))
