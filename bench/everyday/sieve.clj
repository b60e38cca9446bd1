;; Mutable state: a sieve over an array, atoms, and a memoised recursion.
(defn prime-count [limit]
  (let [composite (object-array (inc limit))]
    (doseq [i (range 2 (inc limit))
            :when (and (not (aget composite i)) (<= (* i i) limit))
            j (range (* i i) (inc limit) i)]
      (aset composite j true))
    (count (remove #(aget composite %) (range 2 (inc limit))))))

(def partitions
  (memoize (fn [n largest]
             (cond
               (zero? n) 1
               (or (neg? n) (zero? largest)) 0
               :else (mod (+ (partitions (- n largest) largest) (partitions n (dec largest))) 1000000007)))))

(let [tally (atom {:even 0 :odd 0})]
  (dotimes [i 150000]
    (swap! tally update (if (even? i) :even :odd) + i))
  (println (prime-count 400000) (partitions 200 200) @tally))
