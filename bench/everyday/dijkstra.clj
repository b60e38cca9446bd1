;; Shortest paths over an adjacency map, with a sorted set as the priority queue.
(def node-count 8000)

(def graph
  (into {} (for [i (range node-count)]
             [i (vec (for [k [1 7 31 211]]
                       {:to (mod (+ (* i k) k) node-count) :cost (inc (mod (* (inc i) k 13) 20))}))])))

(defn shortest [start]
  (loop [queue (sorted-set [0 start]), dist {start 0}]
    (if-let [[d node :as entry] (first queue)]
      (let [better (for [{:keys [to cost]} (graph node)
                         :when (< (+ d cost) (get dist to 1000000000))]
                     [(+ d cost) to])]
        (recur (into (disj queue entry) better)
               (reduce (fn [m [cost to]] (assoc m to (min cost (get m to cost)))) dist better)))
      dist)))

(let [dist (shortest 0)]
  (println (count dist) (reduce + (vals dist))))
