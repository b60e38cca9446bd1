;; Conway's life on a set of cells, with mapcat and frequencies.
(defn neighbours [[x y]]
  (for [dx [-1 0 1] dy [-1 0 1] :when (not= 0 dx dy)]
    [(+ x dx) (+ y dy)]))

(defn step [cells]
  (set (for [[cell n] (frequencies (mapcat neighbours cells))
             :when (or (= n 3) (and (= n 2) (cells cell)))]
         cell)))

(println (count (nth (iterate step #{[1 0] [2 0] [0 1] [1 1] [1 2]}) 220)))
