;; Taking and dropping.
(ns clojure.core)

(defn- taking [n]
  (transducer (fn [step]
                (let [counter (k/array n)]
                  (fn [acc x]
                    (let [wanted (whole-count (k/aget counter 0))]
                      (k/aset counter 0 (k/- wanted 1))
                      (cond
                        (k/> wanted 1) (step acc x)
                        (k/> wanted 0) (ensure-reduced (step acc x))
                        :else (ensure-reduced acc))))))))

(defn ^{:returns :seq} take
  "A lazy seq of the first n items of coll, or all if there are fewer. With no collection, a transducer."
  ([n] (taking n))
  ([n coll]
   (lazy-seq
    (let [n (if (k/index? n 2147483648) n (whole-count n))]
      (when (k/> n 0)
        (when-let [s (seq-of coll)]
          (Cons. nil (seq-first s) (take (k/- n 1) (seq-rest s)))))))))

(defn ^{:returns :seq} take-while
  "A lazy seq of the items of coll before the first that fails pred. With no collection, a transducer."
  ([pred]
   (transducer (fn [step]
                 (fn [acc x]
                   (if (pred x) (step acc x) (reduced acc))))))
  ([pred coll]
   (lazy-seq
    (when-let [s (seq-of coll)]
      (let [x (seq-first s)]
        (when (pred x)
          (Cons. nil x (take-while pred (seq-rest s)))))))))

(defn ^{:returns :seq} take-nth
  "A lazy seq of the first item of coll and every nth after it. With no collection, a transducer."
  ([n] (keep-nth n))
  ([n coll]
   (lazy-seq
    (when-let [s (seq coll)]
      (Cons. nil (first s) (take-nth n (drop n s)))))))

(defn- keep-nth [n]
  (fn [rf]
    ((filter (with-index (fn [index _] (zero? (rem index n))))) rf)))

(defn- drop-lazily [n coll]
  (lazy-seq
   (let [n (whole-count n)]
     (if (k/> n (longest-skip))
       (when-let [s (skip-by-walking (longest-skip) coll)]
         (drop-lazily (k/- n (longest-skip)) s))
       (skip-by-walking n coll)))))

(defn ^{:returns :seq} drop
  "A lazy seq of the items of coll after the first n. With no collection, a transducer."
  ([n]
   (transducer (fn [step]
                 (let [counter (k/array (whole-count n))]
                   (fn [acc x]
                     (let [unwanted (k/aget counter 0)]
                       (if (k/> unwanted 0)
                         (do (k/aset counter 0 (k/- unwanted 1))
                             acc)
                         (step acc x))))))))
  ([n coll]
   (if (instance? IDrop coll)
     (or (nthnext coll n) ())
     (drop-lazily n coll))))

(defn- drop-while-step [pred coll]
  (loop [s (seq coll) skipped 0]
    (cond
      (not (and s (pred (first s)))) s
      (k/< skipped (longest-skip)) (recur (next s) (k/+ skipped 1))
      :else (drop-while pred (rest s)))))

(defn ^{:returns :seq} drop-while
  "A lazy seq of the items of coll from the first that fails pred. With no collection, a transducer."
  ([pred]
   (transducer (fn [step]
                 (let [dropping (k/array true)]
                   (fn [acc x]
                     (if (and (k/aget dropping 0) (pred x))
                       acc
                       (do (k/aset dropping 0 false)
                           (step acc x))))))))
  ([pred coll] (lazy-seq (drop-while-step pred coll))))

(defn ^{:returns :seq} drop-last
  "A lazy seq of all but the last n items of coll, by default all but one."
  ([coll] (drop-last 1 coll))
  ([n coll] (map (fn [x _] x) coll (drop n coll))))

(defn split-at
  "A vector of (take n coll) and (drop n coll)."
  [n coll]
  [(take n coll) (drop n coll)])

(defn splitv-at
  "Like split-at, but the first part is a vector."
  [n coll]
  [(into [] (take n) coll) (drop n coll)])

(defn split-with
  "A vector of (take-while pred coll) and (drop-while pred coll)."
  [pred coll]
  [(take-while pred coll) (drop-while pred coll)])
