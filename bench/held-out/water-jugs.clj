;; Breadth-first search over the states of four jugs, then the longest of the shortest solutions.
(def capacities [13 19 29 41])

(defn pour [jugs from to]
  (let [amount (min (jugs from) (- (capacities to) (jugs to)))]
    (-> jugs (update from - amount) (update to + amount))))

(defn moves [jugs]
  (let [indexes (range (count jugs))]
    (concat (for [i indexes] (assoc jugs i 0))
            (for [from indexes, to indexes :when (not= from to)] (pour jugs from to)))))

(defn explore [start limit]
  (loop [frontier [start], parents {start nil}]
    (let [[found parents] (reduce (fn [[found parents :as result] [jugs parent]]
                                    (if (contains? parents jugs)
                                      result
                                      [(conj found jugs) (assoc parents jugs parent)]))
                                  [[] parents]
                                  (mapcat (fn [jugs] (map #(vector % jugs) (moves jugs))) frontier))]
      (if (or (empty? found) (> (count parents) limit))
        {:parents parents :farthest (last (sort frontier))}
        (recur found parents)))))

(let [{:keys [parents farthest]} (explore [13 0 29 41] 6000)
      path (reverse (take-while some? (iterate parents farthest)))]
  (println (count parents) (count path) farthest)
  (println (take 4 path)))
