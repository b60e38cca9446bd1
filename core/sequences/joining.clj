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

;; The collections that wait behind the one being walked. first is one of them or a Backlog, and then is a Backlog or nil.
(defclass jolt.Backlog [first then] [])

;; Where a lazy seq of append-from keeps its arguments until it runs. See lift-thunks.ts.
(defslots PendingAppend [class meta backlog coll state shared?])

(defn- with-collection-first [^Backlog backlog]
  (let [^Backlog inner (.-first backlog), outer (.-then backlog)]
    (if (instance? Backlog inner)
      (recur (Backlog. (.-first inner) (cond (nil? (.-then inner)) outer, outer (Backlog. (.-then inner) outer), :else (.-then inner))))
      backlog)))

(defn- ^:inline pending-append? [coll]
  (if (instance? Backlog (k/at coll :PendingAppend/backlog))
    (if (k/callable? (k/aget coll :PendingAppend/state)) (not (k/aget coll :PendingAppend/shared?)) false)
    false))

(defn- append-from
  "The items of coll, then those of a backlog. Where coll is such a seq too and has not run, this one takes its work over,
  so that an item of (concat (concat …) ys) does not pass through every level. A shared? one has had that done to it."
  [backlog coll shared?]
  (lazy-seq
   (loop [backlog backlog, coll coll]
     (cond
       (nil? backlog) coll
       (and (instance? ShortVector coll) (k/> (k/alength coll) 1))
       (ChunkedCons. nil coll 1 (k/alength coll) (append-from backlog nil nil))

       (and (instance? LazySeq coll) (pending-append? coll))
       (let [sooner (k/aget coll :PendingAppend/backlog), start (k/aget coll :PendingAppend/coll)]
         (give-lazily! coll (append-from sooner start true))
         (recur (Backlog. sooner backlog) start))

       :else (if-let [source (when (and (some? coll) (not (k/= coll spent-seq))) (quick-chunk-source coll))]
               (passing-on source append-later backlog)
               (let [^Backlog backlog (with-collection-first backlog)]
                 (recur (.-then backlog) (.-first backlog))))))))

(defn- ^:inline append-later [backlog coll]
  (append-from backlog coll nil))

(defn- ^:inline walked-once
  "coll, in a form that gives the same items to each walk."
  [coll]
  (if (if (nil? coll) true (instance? IPersistentCollection coll)) coll (seq-when-asked coll)))

(defn- seq-when-asked [coll]
  (lazy-seq coll))

(defn ^:lazy ^{:returns :seq} concat
  "A lazy seq of the items of each collection in turn."
  {:types [([& (items a)] (coll a))]
   :walks :every-argument}
  ([] (lazy-seq nil))
  ([xs] (lazy-seq xs))
  ([^:walked xs ^:walked ys] (append-from (Backlog. (walked-once ys) nil) (walked-once xs) nil))
  ([xs ys & more] (concat-from nil (Cons. nil ys more) xs)))

(defn- ^:inline realize-first-four [^BlockSeq s]
  (when-not (and (instance? BlockSeq s) (k/> (k/- (.-end s) (.-offset s)) 3))
    (skip-items 3 s)))

(defn- concat-all
  "What (apply concat colls) gives. Like it, realizes the first four collections at once."
  [colls]
  (let [s (open-seq colls)]
    (realize-first-four s)
    (concat-from nil s nil)))

(defn ^:pure ^{:returns :seq} mapcat
  "A lazy seq of the items of each collection that (map f colls…) gives. With no collection, a transducer."
  {:types [([(fn a (items r)) (items a)] (coll r))]
   :walks :past-items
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

(defn- alternate
  "A raw array of the first items of two runs, then of the second, up to so many of each."
  [size ^ItemRun xs ^ItemRun ys]
  (let [items (k/new-array (k/* size 2))]
    (loop [at 0]
      (if (k/< at size)
        (do (k/aset items (k/* at 2) (k/aget (.-array xs) (k/+ (.-offset xs) at)))
            (k/aset items (k/+ (k/* at 2) 1) (k/aget (.-array ys) (k/+ (.-offset ys) at)))
            (recur (k/+ at 1)))
        items))))

(defn- interleave-from [xs ys]
  (lazy-seq
   (let [xs (open-cursor nil xs), ys (open-cursor nil ys)]
     (when (and xs ys)
       (let [y-run (run-at-hand ys)]
         (if-let [x-run (when y-run (run-at-hand xs))]
           (let [size (if (k/< (settled-size x-run) (settled-size y-run)) (settled-size x-run) (settled-size y-run))]
             (array->run (alternate size x-run y-run) (interleave-from (run-after x-run size) (run-after y-run size))))
           (array->run (k/array (seq-first xs) (seq-first ys)) (interleave-from (seq-rest xs) (seq-rest ys)))))))))

(defn ^:lazy ^{:returns :seq} interleave
  "A lazy seq of the first item of each collection, then the second, until one runs out."
  {:types [([& (items a)] (coll a))]
   :walks :every-argument}
  ([] ())
  ([xs] (lazy-seq xs))
  ([xs ys] (interleave-from xs ys))
  ([xs ys & more] (join-rows (rows (list* xs ys more)))))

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
  ([separator coll] (drop-lazily 1 (interleave-from (repeat separator) coll))))
