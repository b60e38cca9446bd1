;; Functions that walk a sequence at once to find, test or force its items.
(ns clojure.core)

(defn ^:pure second
  "The second item of coll, or nil."
  {:loop-paths [(quick-second _)], :part :second
   :types [([(items a)] (maybe a))]
   :walks :a-step, :steps [next first]
   :when-known (fn [coll] (if (k/has-part? coll 1) (k/part coll 1) (k/as-written)))}
  [coll]
  (cond
    (or (instance? ShortVector coll) (instance? MapEntry coll)) (k/at coll 2)
    (instance? LongVector coll) (nth coll 1 nil)
    :else (or (item-at-hand coll 1) (first (next coll)))))

(defn ^:transparent ffirst "The first item of the first item of coll."
  {:walks :a-step}
  [coll] (first (first coll)))

(defn fnext "The first item of (next coll)."
  {:steps [next first]}
  [coll] (first (next coll)))

(defn ^{:returns :seq} nfirst "The next of the first item of coll." [coll] (next (first coll)))

(defn ^{:returns :seq} nnext "The items of coll after the second, or nil."
  {:types [([(items a)] (maybe (cursor a)))]
   :steps [next next]}
  [coll] (next (next coll)))

(defn ^:pure last
  "The last item of coll, or nil. Takes linear time, except on a vector."
  {:part :last
   :types [([(items a)] (maybe a))]
   :when-known (fn [coll]
                 (if (k/pipeline? coll)
                   (let [latest (k/array nil)]
                     (each-item! (fn [x] (k/aset latest 0 x)) coll)
                     (k/aget latest 0))
                   (k/as-written)))}
  [coll]
  (cond
    (instance? PersistentVector coll) (peek coll)
    (k/string? coll) (or (k/ascii-char coll (k/- (k/text-size coll) 1))
                         (when-not (k/= coll "") (k/offset-unit coll (k/unit-before coll (k/text-size coll)))))
    :else (loop [latest nil, ^ItemRun source (source-of coll)]
            (if source
              (recur (if (instance? ItemRun source) (k/aget (.-array source) (k/- (.-end source) 1)) (k/aget source 2))
                     (when-let [later (source-tail source)] (quick-source later)))
              latest))))

(defn- count-by-walking [coll]
  (loop [s (if (instance? ItemRun coll) coll (opened coll)), size 0]
    (cond
      (nil? s) size
      (lazy-cell? s) (recur (open-seq (source-tail s)) (k/+ size 1))
      (instance? ItemRun s) (let [size (k/+ size (source-size s))]
                              (if-let [later (source-tail s)] (recur (open-seq later) size) size))
      (instance? ArraySeq s) (k/+ size (k/- (k/alength (.-items ^ArraySeq s)) (.-index ^ArraySeq s)))
      (instance? Cons s) (recur (open-seq (.-tail ^Cons s)) (k/+ size 1))
      (if (instance? ChunkedCons s) false (instance? Counted s)) (k/+ size (.count s))
      (instance? BlockSeq s) (let [size (k/+ size (k/- (.-end ^BlockSeq s) (.-offset ^BlockSeq s)))]
                               (if-let [later (later-blocks s)] (recur (open-seq later) size) size))
      :else (recur (.next s) (k/+ size 1)))))

(defn- nth-by-walking [coll index not-found]
  (if-let [s (skip-items index coll)]
    (if (k/< index 0) (nth-missing index not-found) (seq-first s))
    (nth-missing index not-found)))

(defn- item-at-hand
  "The item at an index of a seq, if that takes no more than realizing the first. nil says nothing."
  [^BlockSeq s index]
  (cond
    (k/< index 0) nil
    (instance? LazySeq s) (let [open (open-lazy s)] (when-not (instance? LazySeq open) (recur open index)))
    (instance? ArraySeq s) (k/at (.-array s) (k/+ (.-offset s) index))
    (instance? BlockSeq s) (when (k/< (k/+ (.-offset s) index) (.-end s)) (k/aget (.-array s) (k/+ (.-offset s) index)))
    (instance? ItemRun s) (when (k/< index (source-size s)) (k/aget (.-array ^ItemRun s) (k/+ (.-offset ^ItemRun s) index)))
    (instance? Repeat s) (when (k/< index (.-times ^Repeat s)) (.-value ^Repeat s))
    (instance? LongRange s) (when (k/< index (.-size ^LongRange s)) (k/+ (.-start ^LongRange s) (k/* index (.-step ^LongRange s))))))

(defn ^:pure butlast
  "A seq of all but the last item of coll, or nil."
  {:types [([(items a)] (maybe (cursor a)))]}
  [coll]
  (let [items (push-items (k/array) coll)]
    (k/apop items)
    (seq (array->vector items))))

(defn- ^:numeric whole-count
  "Any number of items as a host number, rounded up: counting 2.5 down to zero takes three steps."
  {:when-known (fn [n] (if (k/small-long? n) n (k/as-written)))}
  [n]
  (if (k/narrow? n)
    n
    (k/- 0 (k/div (k/- 0 (unbox-double n)) 1))))

(defn ^:pure ^{:returns :seq} nthnext
  "The seq of coll after n items, or nil."
  {:sees [:object :value]}
  [coll n]
  (cond
    (nil? coll) nil
    (instance? IDrop coll) (if (pos? n) (.drop coll (whole-count n)) (seq coll))
    :else (seq (skip-items (whole-count n) coll))))

(defn ^:pure ^{:returns :seq} nthrest
  "The items of coll after the first n; coll itself when n is not positive."
  {:sees [:object :value]}
  [coll n]
  (cond
    (and (instance? PersistentVector coll) (k/index? n 2147483648)) (if (k/> n 0) (or (.drop coll n) empty-list) coll)
    (pos? n) (or (nthnext coll n) ())
    :else coll))

(defn ^:pure take-last
  "A seq of the last n items of coll, or nil."
  {:sees [:value :object]}
  [n coll]
  (if (and (instance? PersistentVector coll) (k/index? n 2147483648))
    (nthnext coll (k/- (vector-size coll) n))
    (loop [s (seq coll) ahead (seq (drop n coll))]
      (if ahead
        (recur (next s) (next ahead))
        s))))

(defn ^:pure some
  "The first truthy result of pred on an item of coll, or nil."
  {:when-known (fn [pred coll]
                 (if (or (k/sequence? coll) (k/inlinable? pred))
                   (fold-items (fn [_ x] (let [found (pred x)] (if found (reduced found) nil))) nil coll)
                   (k/as-written)))}
  [^:unary pred coll]
  (let [pred (unary-function pred)]
    (loop [s (seq coll)]
      (when s
        (if-let [result (k/call pred (first s))] result (recur (next s)))))))

(defn ^:pure ^{:returns :boolean} every?
  "True when pred is truthy for all the items of coll."
  {:when-known (fn [pred coll]
                 (if (or (k/sequence? coll) (k/inlinable? pred))
                   (nil? (fold-items (fn [_ x] (if (pred x) nil (reduced true))) nil coll))
                   (k/as-written)))}
  [^:unary pred coll]
  (let [pred (unary-function pred)]
    (loop [s (seq coll)]
      (cond
        (nil? s) true
        (k/call pred (first s)) (recur (next s))
        :else false))))

(defn ^:transparent ^{:returns :boolean} not-any?
  "True when pred is truthy for no item of coll."
  [pred coll]
  (not (some pred coll)))

(defn ^:transparent ^{:returns :boolean} not-every?
  "True when pred is falsey for some item of coll."
  [pred coll]
  (not (every? pred coll)))

(defn not-empty
  "coll if it has items, otherwise nil."
  {:walks :a-step, :may-give-seq true
   :when-known (fn [coll] (if (and (k/tested?) (k/pipeline? coll)) (not (empty? coll)) (k/as-written)))}
  [coll]
  (when (seq coll) coll))

(defn ^:pure dorun
  "Realizes coll, or n steps of it, for the effects, keeping none of it. Returns nil."
  {:when-known (fn [coll] (if (k/pipeline? coll) (each-item! (fn [_] nil) coll) (k/as-written)))}
  ([coll]
   (loop [s (opened coll)]
     (when s
       (recur (cond
                (or (open-cell? s) (instance? ItemRun s)) (open-seq (source-tail s))
                (instance? BlockSeq s) (open-seq (.laterBlocks s))
                :else (.next s))))))
  ([n coll]
   (nthnext coll n)
   nil))

(defn ^:pure doall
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
  "The item with the greatest or the least score. Of equal scores the later wins."
  [score greatest? x y more]
  (let [score (unary-function score)
        x-score (k/call score x)
        y-score (k/call score y)
        x-wins? (if greatest? (> x-score y-score) (< x-score y-score))]
    (loop [best (if x-wins? x y) best-score (if x-wins? x-score y-score) s (seq more)]
      (if s
        (let [item (first s)
              item-score (k/call score item)]
          (if (if (and (k/number? item-score) (k/number? best-score))
                (if greatest? (k/>= item-score best-score) (k/<= item-score best-score))
                (if greatest? (>= item-score best-score) (<= item-score best-score)))
            (recur item item-score (next s))
            (recur best best-score (next s))))
        best))))

(defn- ^:template best-item
  "What f, which is max-key or min-key, gives for the items of coll. A lone item is not scored."
  [f beats? matches? score coll]
  (let [seen (k/array 0), best (k/array nil nil)]
    (each-item! (fn [x]
                  (let [before (k/aget seen 0)]
                    (k/aset seen 0 (k/+ before 1))
                    (if (k/= before 0)
                      (k/aset best 0 x)
                      (do (when (k/= before 1) (k/aset best 1 (score (k/aget best 0))))
                          (let [top (k/aget best 1), x-score (score x)]
                            (when (if (k/= before 1) (not (beats? top x-score)) (matches? x-score top))
                              (k/aset best 0 x)
                              (k/aset best 1 x-score)))))))
                coll)
    (if (k/= (k/aget seen 0) 0) (arity-error (class-name f) 1) (k/aget best 0))))

(defn ^:pure ^:sorts max-key
  "The argument for which score gives the greatest number; the last of them in a tie."
  ([score x] x)
  ([^:unary score x y] (if (> (score x) (score y)) x y))
  ([^:unary score x y & more] (best-by score true x y more)))

(defn ^:pure ^:sorts min-key
  "The argument for which score gives the least number; the last of them in a tie."
  ([score x] x)
  ([^:unary score x y] (if (< (score x) (score y)) x y))
  ([^:unary score x y & more] (best-by score false x y more)))
