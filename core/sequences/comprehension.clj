;; What the expansion of for calls at run time.
(ns clojure.core)

;; What a step of for gives when a :when or a :while fails. No program can make either.
(def ^:marker ^:private for-skip (k/array))
(def ^:marker ^:private for-stop (k/array))

(defn- for-chunk [step ^BlockSeq block]
  (let [items (.-array block)
        end (.-end block)
        results (k/array)]
    (loop [index (.-offset block)]
      (if (k/< index end)
        (let [result (k/call step (k/aget items index))]
          (cond
            (k/= result for-skip) (recur (k/+ index 1))
            (k/= result for-stop) (prepend-array results nil)
            :else (do (append! results result)
                      (recur (k/+ index 1)))))
        (prepend-array results (after-block block for-items-from step nil))))))

(defn- for-items-from [step index coll]
  (lazy-seq
   (loop [index index, coll coll, skipped 0]
     (with-chunk-or-item [x index coll]
       (for-chunk step coll)
       (let [result (k/call step x)]
         (cond
           (k/= result for-stop) nil
           (not (k/= result for-skip)) (Cons. nil result (for-items-from step index coll))
           (k/< skipped (longest-skip)) (recur index coll (k/+ skipped 1))
           :else (for-items-from step index coll)))))))

(defn- ^:lazy ^{:returns :seq} for-items
  "The innermost level of for. step gives an item's result, for-skip or for-stop."
  {:walks :past-items
   :fold (fn [f coll]
           (if (k/mentions? f for-stop)
             (k/as-written)
             (by-chunks (fn [step]
                          (fn [acc x]
                            (let [item (f x)]
                              (if (k/= item for-skip) acc (step acc item)))))
                        coll)))}
  [^:unary step coll]
  (for-items-from step nil coll))

(defn- for-nested-from
  "The items of results, then those that step gives for each item of a cursor."
  [step index coll results]
  (lazy-seq
   (loop [index index, coll coll, results results, skipped 0]
     (if-let [source (when (and results (not (k/= results spent-seq))) (quick-chunk-source results))]
       (passing-on source for-nested-from step index coll)
       (if (k/< skipped (longest-skip))
         (with-item [x index coll]
           (let [results (k/call step x)]
             (when-not (k/= results for-stop)
               (recur index coll results (k/+ skipped 1)))))
         (for-nested-from step index coll nil))))))

(defn- ^:lazy ^{:returns :seq} for-nested
  "An outer level of for. step gives a collection of an item's results, or for-stop."
  {:walks :past-items
   :fold (fn [step coll] (if (k/mentions? step for-stop) (k/as-written) (flattening step coll)))}
  [^:unary step coll]
  (for-nested-from step nil coll nil))
