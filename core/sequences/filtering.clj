;; A lazy seq keeps its source alive until its body returns. So a body that skips items gives up after
;; a bounded run and returns a fresh lazy seq, which lets the skipped items go.
(ns clojure.core)

(defn- ^:inline longest-skip [] 256)

(defn- filter-chunk [pred ^BlockSeq block]
  (let [items (.-array block)
        end (.-end block)
        kept (k/array)
        pred (unary-function pred)]
    (loop [index (.-offset block)]
      (when (k/< index end)
        (let [x (k/aget items index)]
          (when (k/call pred x)
            (k/apush kept x))
          (recur (k/+ index 1)))))
    kept))

(defn- filter-step [pred coll]
  (loop [s (seq-of coll) skipped 0]
    (when s
      (if-let [block (as-block s)]
        (prepend-array (filter-chunk pred block) (after-block block filter pred))
        (let [x (seq-first s)
              more (seq-rest s)]
          (cond
            (pred x) (Cons. nil x (filter pred more))
            (k/< skipped (longest-skip)) (recur (seq-of more) (k/+ skipped 1))
            :else (filter pred more)))))))

(defn ^{:returns :seq} filter
  "A lazy seq of the items of coll that satisfy pred. With no collection, a transducer."
  ([pred]
   (transducer (fn [step]
                 (fn [acc x]
                   (if (pred x) (step acc x) acc)))))
  ([pred coll] (lazy-seq (filter-step pred coll))))

(defn ^{:returns :seq} remove
  "A lazy seq of the items of coll that do not satisfy pred. With no collection, a transducer."
  ([pred] (filter (fn [x] (not (pred x)))))
  ([pred coll] (filter (fn [x] (not (pred x))) coll)))

(defn filterv
  "A vector of the items of coll that satisfy pred."
  [pred coll]
  (array->vector (reduce (fn [kept x] (if (pred x) (k/apush kept x) kept)) (k/array) coll)))

(defn- keep-chunk [f ^BlockSeq block]
  (let [items (.-array block)
        end (.-end block)
        kept (k/array)]
    (loop [index (.-offset block)]
      (when (k/< index end)
        (when-some [result (f (k/aget items index))]
          (k/apush kept result))
        (recur (k/+ index 1))))
    kept))

(defn ^{:returns :seq} keep
  "A lazy seq of the results of f on the items of coll, leaving out nil. With no collection, a transducer."
  ([f]
   (transducer (fn [step]
                 (fn [acc x]
                   (if-some [result (f x)] (step acc result) acc)))))
  ([f coll]
   (lazy-seq
    (when-let [s (seq-of coll)]
      (if-let [block (as-block s)]
        (prepend-array (keep-chunk f block) (after-block block keep f))
        (if-some [result (f (seq-first s))]
          (Cons. nil result (keep f (seq-rest s)))
          (keep f (seq-rest s))))))))

(defn ^{:returns :seq} keep-indexed
  "A lazy seq of the results of (f index item), leaving out nil. With no collection, a transducer."
  ([f] (fn [rf] ((keep (with-index f)) rf)))
  ([f coll] (keep (with-index f) coll)))

(defn ^{:returns :seq} random-sample
  "A lazy seq that has each item of coll with the given probability. With no collection, a transducer."
  ([probability] (filter (fn [_] (< (rand) probability))))
  ([probability coll] (filter (fn [_] (< (rand) probability)) coll)))

(defn- first-sighting?
  "Records x in the key table seen. True unless it was there already."
  [seen x]
  (if (entry-for seen x)
    false
    (key-table-add! seen x true)))

(defn- unseen-items [seen coll]
  (lazy-seq
   (when-let [s (seq-of coll)]
     (let [x (seq-first s)]
       (if (first-sighting? seen x)
         (Cons. nil x (unseen-items seen (seq-rest s)))
         (unseen-items seen (seq-rest s)))))))

(defn ^{:returns :seq} distinct
  "A lazy seq of the items of coll without repeats. With no collection, a transducer."
  ([]
   (transducer (fn [step]
                 (let [seen (key-table)]
                   (fn [acc x]
                     (if (first-sighting? seen x) (step acc x) acc))))))
  ([coll] (unseen-items (key-table) coll)))

(defn ^{:returns :boolean} distinct?
  "True when no two arguments are equal."
  ([x] true)
  ([x y] (not (= x y)))
  ([x y & more]
   (let [seen (key-table)]
     (every? (fn [item] (first-sighting? seen item)) (list* x y more)))))

(defn ^{:returns :seq} dedupe
  "A lazy seq of the items of coll without consecutive repeats. With no collection, a transducer."
  ([]
   (transducer (fn [step]
                 (let [latest (k/array :clojure.core/none)]
                   (fn [acc x]
                     (let [previous (k/aget latest 0)]
                       (k/aset latest 0 x)
                       (if (= previous x) acc (step acc x))))))))
  ([coll] (sequence (dedupe) coll)))
