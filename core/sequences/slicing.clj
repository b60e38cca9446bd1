;; Taking and dropping.
(ns clojure.core)

(defn- ^:transparent taking [n]
  (transducer (fn [step]
                (let [counter (k/array n)]
                  (fn [acc x]
                    (let [left (k/aget counter 0)
                          wanted (if (k/number? left) left (whole-count left))
                          _ (k/aset counter 0 (k/- wanted 1))
                          acc (if (k/> wanted 0) (step acc x) acc)]
                      (if (k/> wanted 1) acc (ensure-reduced acc))))))))

(defn- ^:template taking-some
  "For a whole count above zero, in a loop that ends with the last item."
  [n]
  (fn [step]
    (let [wanted (k/array n)]
      (fn [acc x]
        (k/aset wanted 0 (k/- (k/aget wanted 0) 1))
        (let [acc (step acc x)]
          (if (k/> (k/aget wanted 0) 0) acc (ensure-reduced acc)))))))

(defn- ^:inline pending? [coll]
  (if (instance? LazySeq coll) (.-state ^LazySeq coll) (instance? Iterate coll)))

;; Short runs are joined, or a sequence that is cut and spliced again and again would crumble.
(defn- ^{:returns :seq} take-from [n coll]
  (lazy-seq
   (let [n (if (k/index? n 2147483648) n (whole-count n))]
     (when-let [source (when (k/> n 0) (quick-source coll))]
       (let [run? (instance? ItemRun source)
             size (if run? (settled-size source) 1)]
         (cond
           (and (not run?) (or (k/= n 1) (pending? (source-tail source))))
           (Cons. nil (k/aget source 2) (take-from (k/- n 1) (source-tail source)))

           (k/>= size n) (copy-run source n nil)
           :else (let [items (if run? (run-items source size) (k/array (k/aget source 2)))
                       later (push-realized! items (if (k/< n 64) n 64) true (if run? (run-after source size) (source-tail source)))]
                   (array->run items (when (k/< (k/alength items) n) (take-from (k/- n (k/alength items)) later))))))))))

(defn ^:lazy ^{:returns :seq} take
  "A lazy seq of the first n items of coll, or all if there are fewer. With no collection, a transducer."
  {:types [([_ (items a)] (coll a))]
   :sees [:value :object]
   :fold (fn [n coll]
           (fn [step acc _]
             (let [n (whole-count n)]
               (if (k/> n 0) ((until-done (taking-some n) coll) step acc nil) acc))))}
  (^:transducer ^:stops [n] (taking n))
  ([n coll] (take-from n coll)))

(defn- ^{:returns :seq} take-while-from [pred index coll]
  (lazy-seq
   (with-item [x index coll]
     (when (k/call pred x)
       (Cons. nil x (take-while-from pred index coll))))))

(defn ^:lazy ^{:returns :seq} take-while
  "A lazy seq of the items of coll before the first that fails pred. With no collection, a transducer."
  {:types [([(fn a _) (items a)] (coll a))]
   :fold (fn [pred coll] (until-done (take-while pred) coll))}
  (^:transducer ^:stops [^:called pred]
   (transducer (fn [step]
                 (fn [acc x]
                   (if (pred x) (step acc x) (reduced acc))))))
  ([^:unary pred coll] (take-while-from (unary-function pred) nil coll)))

(defn ^:lazy ^{:returns :seq} take-nth
  "A lazy seq of the first item of coll and every nth after it. With no collection, a transducer."
  {:types [([_ (items a)] (coll a))]}
  (^:harmless [n] (keep-nth n))
  ([n coll] (take-nth-from n nil coll)))

(defn- every-nth-at-hand
  "Every nth item of a run from an index on, for as long as the run also has the item that comes next."
  [n index ^ItemRun run]
  (let [items (k/array)
        end (k/- (.-end run) n)
        most (if (may-change? run) 1 (longest-run))]
    (loop [at index, taken 0]
      (if (and (k/< at end) (k/< taken most))
        (do (k/aset items taken (k/aget (.-array run) at))
            (recur (k/+ at n) (k/+ taken 1)))
        (array->run items (take-nth-from n at run))))))

(defn- take-nth-from [n index coll]
  (lazy-seq
   (when-let [s (open-cursor index coll)]
     (let [^ItemRun run (if index s (run-at-hand s))
           at (or index (when run (.-offset run)))]
       (if (and at (k/index? n 2147483648) (k/< (k/+ at n) (.-end run)))
         (every-nth-at-hand n at run)
         (let [s (cursor-items index s)]
           (Cons. nil (seq-first s) (take-nth-from n nil (drop n s)))))))))

(defn- keep-nth [n]
  (fn [rf]
    ((filter (with-index (fn [index _] (zero? (rem index n))))) rf)))

(defn- drop-lazily [n coll]
  (lazy-seq
   (let [n (whole-count n)]
     (if (k/> n (longest-skip))
       (when-let [s (skip-items (longest-skip) coll)]
         (if (or (instance? IDrop s) (instance? ArraySeq s))
           (skip-items (k/- n (longest-skip)) s)
           (drop-lazily (k/- n (longest-skip)) s)))
       (skip-items n coll)))))

(defn ^:pure ^{:returns :seq} drop
  "A lazy seq of the items of coll after the first n. With no collection, a transducer."
  {:types [([_ (items a)] (coll a))]
   :walks :past-items, :sees [:value :object]
   :fold (fn [n coll]
           ;; Any other collection may skip its items in one step.
           (if (k/pipeline? coll) (after-dropping (drop n) coll) (k/as-written)))}
  (^:transducer [n]
   (transducer (fn [step]
                 (let [counter (k/array (whole-count n))]
                   (fn [acc x]
                     (let [unwanted (k/aget counter 0)]
                       (if (k/> unwanted 0)
                         (do (k/aset counter 0 (k/- unwanted 1))
                             acc)
                         (step acc x))))))))
  ([n coll]
   (if (if (instance? LazySeq coll) false (instance? IDrop coll))
     (or (if (k/index? n 2147483648) (if (k/> n 0) (.drop coll n) (seq coll)) (nthnext coll n)) ())
     (drop-lazily n coll))))

(defn- passing-count
  "How many items at the start of a run satisfy pred."
  [pred ^ItemRun run]
  (loop [index (.-offset run)]
    (if (and (k/< index (.-end run)) (k/call pred (k/aget (.-array run) index)))
      (recur (k/+ index 1))
      (k/- index (.-offset run)))))

(defn- drop-while-from [pred coll]
  (lazy-seq
   (loop [s (open-seq coll) skipped 0]
     (when s
       (let [source (if (open-cell? s) s (.asSource s))
             size (source-size source)
             passing (cond
                       (instance? ItemRun source) (passing-count pred source)
                       (k/call pred (k/aget source 2)) 1
                       :else 0)]
         (cond
           (k/= passing 0) s
           (k/< passing size) (.skip s passing)
           (k/< skipped (longest-skip)) (recur (open-seq (source-tail source)) (k/+ skipped size))
           :else (drop-while-from pred (source-tail source))))))))

(defn ^:lazy ^{:returns :seq} drop-while
  "A lazy seq of the items of coll from the first that fails pred. With no collection, a transducer."
  {:types [([(fn a _) (items a)] (coll a))]
   :walks :past-items
   :fold (fn [pred coll] (after-dropping (drop-while pred) coll))}
  (^:transducer [^:called pred]
   (transducer (fn [step]
                 (let [dropping (k/array true)]
                   (fn [acc x]
                     (if (and (k/aget dropping 0) (pred x))
                       acc
                       (do (k/aset dropping 0 false)
                           (step acc x))))))))
  ([^:unary pred coll] (drop-while-from (unary-function pred) coll)))

(defn ^{:returns :seq} drop-last
  "A lazy seq of all but the last n items of coll, by default all but one."
  {:types [([_ (items a)] (coll a))]}
  ([coll] (drop-last 1 coll))
  ([n coll] (map first-of-two coll (drop n coll))))

(defn split-at
  "A vector of (take n coll) and (drop n coll)."
  {:sees [:value :object]}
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
