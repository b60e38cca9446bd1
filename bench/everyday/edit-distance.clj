;; Dynamic programming over rows: edit distance and a knapsack.
(defn edit-distance [a b]
  (peek (reduce (fn [previous i]
                  (reduce (fn [row j]
                            (let [cost (if (= (nth a i) (nth b j)) 0 1)]
                              (conj row (min (inc (peek row)) (inc (nth previous (inc j))) (+ cost (nth previous j))))))
                          [(inc i)]
                          (range (count b))))
                (vec (range (inc (count b))))
                (range (count a)))))

(defn knapsack [items capacity]
  (peek (reduce (fn [best {:keys [weight value]}]
                  (mapv (fn [room]
                          (if (< room weight)
                            (best room)
                            (max (best room) (+ value (best (- room weight))))))
                        (range (inc capacity))))
                (vec (repeat (inc capacity) 0))
                items)))

(defn text [n step]
  (apply str (map #(nth "acgt" (mod (quot (* % % step) 7) 4)) (range n))))

(println (edit-distance (text 500 3) (text 520 5))
         (knapsack (for [i (range 100)] {:weight (inc (mod (* i 37) 60)) :value (mod (* i 91) 100)}) 2000))
