;; A report over maps: filter, group-by, merge-with and sort-by.
(def regions [:north :south :east :west :central])

(def orders
  (mapv (fn [i]
          {:id i
           :region (regions (mod (* i 7) 5))
           :customer (str "customer-" (mod (* i 31) 700))
           :status (if (zero? (mod i 9)) :cancelled :shipped)
           :lines (mapv (fn [k] {:sku (mod (* i k) 50) :quantity (inc (mod i k)) :price (+ 100 (mod (* i k) 900))})
                        [2 3 5])})
        (range 30000)))

(defn total [order]
  (reduce + (map #(* (:quantity %) (:price %)) (:lines order))))

(let [shipped (->> orders (remove #(= :cancelled (:status %))) (map #(assoc % :total (total %))))
      by-customer (apply merge-with + (map (fn [{:keys [customer total]}] {customer total}) shipped))]
  (doseq [[region group] (sort-by key (group-by :region shipped))]
    (println (name region) (count group) (reduce + (map :total group)) (apply max (map :total group))))
  (println (take 3 (sort-by (juxt (comp - val) key) by-customer)))
  (println (take 3 (sort (frequencies (map :sku (mapcat :lines shipped)))))))
