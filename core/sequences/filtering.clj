;; A lazy seq keeps its source alive until its body returns. So a body that skips items gives up after
;; a bounded run and returns a fresh lazy seq, which lets the skipped items go.
(ns clojure.core)

(defn- ^:inline longest-skip [] 256)

(defn- filter-chunk [pred wanted? items start end]
  (let [kept (k/array)
        unwanted? (not wanted?)]
    (loop [index start]
      (when (k/< index end)
        (let [x (k/aget items index)]
          (when (if (k/call pred x) wanted? unwanted?)
            (append! kept x))
          (recur (k/+ index 1)))))
    kept))

(defn- ^{:returns :seq} filter-from
  "The items for which the truth of pred is wanted?."
  [pred wanted? index coll]
  (lazy-seq
   (if (instance? ShortVector coll)
     (let [kept (filter-chunk pred wanted? coll 1 (k/alength coll))]
       (when (k/> (k/alength kept) 0) (ChunkedCons. nil kept 0 (k/alength kept) spent-seq)))
     (loop [index index, coll coll, skipped 0]
       (with-chunk-or-item [x index coll]
         (let [^BlockSeq block coll
               kept (filter-chunk pred wanted? (.-array block) (.-offset block) (.-end block))]
           (if (k/> (k/alength kept) 0)
             (ChunkedCons. nil kept 0 (k/alength kept) (after-block block filter-from pred wanted? nil))
             (when-let [later (later-blocks block)] (filter-from pred wanted? nil later))))
         (cond
           (if (k/call pred x) wanted? (not wanted?)) (Cons. nil x (filter-from pred wanted? index coll))
           (k/< skipped (longest-skip)) (recur index coll (k/+ skipped 1))
           :else (filter-from pred wanted? index coll)))))))

(defn ^:lazy ^{:returns :seq} filter
  "A lazy seq of the items of coll that satisfy pred. With no collection, a transducer."
  {:types [([(fn a _) (items a)] (coll a))]
   :walks :past-items
   :fold (fn [pred coll] (by-chunks (filter pred) coll))}
  (^:transducer [^:called pred]
   (let [pred (unary-function pred)]
     (transducer (fn [step]
                   (fn [acc x]
                     (if (k/call pred x) (step acc x) acc))))))
  ([^:unary pred coll] (filter-from (unary-function pred) true nil coll)))

(defn ^:lazy ^{:returns :seq} remove
  "A lazy seq of the items of coll that do not satisfy pred. With no collection, a transducer."
  {:types [([(fn a _) (items a)] (coll a))]
   :walks :past-items
   :fold (fn [pred coll] (by-chunks (remove pred) coll))}
  (^:transducer [^:called pred] (filter (fn [x] (not (pred x)))))
  ([^:unary pred coll] (filter-from (unary-function pred) false nil coll)))

(defn ^{:pure :collection} filterv
  "A vector of the items of coll that satisfy pred."
  {:types [([(fn a _) (items a)] (vector a))]
   :when-known (fn [pred coll]
                 (if (worth-looping? pred coll)
                   (collect (fn [items x] (when (pred x) (k/apush items x))) (reducible-items coll))
                   (k/as-written)))}
  [^:unary pred coll]
  (let [pred (unary-function pred)]
    (array->vector (reduce (fn [kept x] (if (k/call pred x) (append! kept x) kept)) (k/array) coll))))

(defn- keep-chunk [f ^BlockSeq block]
  (let [items (.-array block)
        end (.-end block)
        kept (k/array)]
    (loop [index (.-offset block)]
      (when (k/< index end)
        (when-some [result (k/call f (k/aget items index))]
          (append! kept result))
        (recur (k/+ index 1))))
    kept))

(defn- ^{:returns :seq} keep-from [f index coll]
  (lazy-seq
   (loop [index index, coll coll, skipped 0]
     (with-chunk-or-item [x index coll]
       (prepend-array (keep-chunk f coll) (after-block coll keep-from f nil))
       (let [result (k/call f x)]
         (cond
           (some? result) (Cons. nil result (keep-from f index coll))
           (k/< skipped (longest-skip)) (recur index coll (k/+ skipped 1))
           :else (keep-from f index coll)))))))

(defn ^:lazy ^{:returns :seq} keep
  "A lazy seq of the results of f on the items of coll, leaving out nil. With no collection, a transducer."
  {:types [([(fn a (maybe r)) (items a)] (coll r))]
   :walks :past-items
   :fold (fn [f coll] (by-chunks (keep f) coll))}
  (^:transducer [^:called f]
   (transducer (fn [step]
                 (fn [acc x]
                   (if-some [result (f x)] (step acc result) acc)))))
  ([^:unary f coll] (keep-from (unary-function f) nil coll)))

(defn ^:lazy ^{:returns :seq} keep-indexed
  "A lazy seq of the results of (f index item), leaving out nil. With no collection, a transducer."
  {:walks :past-items
   :fold (fn [f coll] (by-chunks (keep-indexed f) coll))}
  (^:transducer [^:called f] (fn [rf] ((keep (with-index f)) rf)))
  ([^:binary f coll] (keep (with-index f) coll)))

(defn ^{:returns :seq} ^:unrepeatable random-sample
  "A lazy seq that has each item of coll with the given probability. With no collection, a transducer."
  ([probability] (filter (fn [_] (< (rand) probability))))
  ([probability coll] (filter (fn [_] (< (rand) probability)) coll)))

(defn- first-sighting?
  "Adds x to a private hash set. True unless it was there already."
  [^PersistentHashSet seen x]
  (if (quick-position seen x)
    false
    (let [size (.-size seen)]
      (place-new! seen x x)
      (k/> (.-size seen) size))))

(defn- unseen-from [seen index coll]
  (lazy-seq
   (loop [index index, coll coll, skipped 0]
     (with-item [x index coll]
       (cond
         (first-sighting? seen x) (Cons. nil x (unseen-from seen index coll))
         (k/< skipped (longest-skip)) (recur index coll (k/+ skipped 1))
         :else (unseen-from seen index coll))))))

(defn- ^:pure ^:may-give-seq with-indexes
  "coll, unless nth rejects it. The JVM's distinct does not take a set or a map."
  [coll]
  (when-not (instance? Sequential coll) (nth coll 0 nil))
  coll)

(defn ^:lazy ^{:returns :seq} distinct
  "A lazy seq of the items of coll without repeats. With no collection, a transducer."
  {:types [([(items a)] (coll a))]
   :fold (fn [coll]
           (fn [step acc _] ((by-items (distinct) (if (k/sequence? coll) coll (with-indexes coll))) step acc nil)))}
  (^:transducer []
   (transducer (fn [step]
                 (let [seen (new-hash-set)]
                   (fn [acc x]
                     (if (first-sighting? seen x) (step acc x) acc))))))
  ([coll]
   (if (instance? Sequential coll)
     (unseen-from (new-hash-set) nil coll)
     (lazy-seq (unseen-from (new-hash-set) nil (with-indexes coll))))))

(defn ^:pure ^{:returns :boolean} distinct?
  "True when no two arguments are equal."
  ([x] true)
  ([x y] (not (= x y)))
  ([x y & more]
   (let [seen (new-hash-set)]
     (every? (fn [item] (first-sighting? seen item)) (list* x y more)))))

(defn ^:pure ^{:returns :seq} dedupe
  "A lazy seq of the items of coll without consecutive repeats. With no collection, a transducer."
  {:types [([(items a)] (coll a))]
   :walks :past-items}
  (^:transducer []
   (transducer (fn [step]
                 (let [latest (k/array :clojure.core/none)]
                   (fn [acc x]
                     (let [previous (k/aget latest 0)]
                       (k/aset latest 0 x)
                       (if (= previous x) acc (step acc x))))))))
  ([coll] (sequence (dedupe) coll)))
