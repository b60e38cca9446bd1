;; Dynamic programming: a knapsack by rows, and the ways to make change through memoize.
(def items
  (for [i (range 1 121)]
    {:id i :weight (+ 3 (mod (* i 37) 41)) :worth (+ 10 (mod (* i i 7) 190))}))

(defn next-row [row {:keys [weight worth]}]
  (vec (map-indexed (fn [room best]
                      (if (< room weight) best (max best (+ worth (nth row (- room weight))))))
                    row)))

(defn pack [capacity]
  (let [rows (vec (reductions next-row (vec (repeat (inc capacity) 0)) items))]
    (loop [[item & others] (reverse items), room capacity, chosen ()]
      (cond
        (nil? item) {:worth (peek (peek rows)) :chosen chosen}
        (= (get-in rows [(:id item) room]) (get-in rows [(dec (:id item)) room])) (recur others room chosen)
        :else (recur others (- room (:weight item)) (conj chosen (:id item)))))))

(def ways
  (memoize (fn [amount coins]
             (cond
               (zero? amount) 1
               (or (neg? amount) (empty? coins)) 0
               :else (mod (+ (ways (- amount (first coins)) coins) (ways amount (rest coins))) 1000003)))))

(let [{:keys [worth chosen]} (pack 1500)]
  (println worth (count chosen) (take 8 chosen)))
(println (last (mapv #(ways % [50 20 10 5 2 1]) (range 3000))))
