;; Backtracking search with sets and recursion.
(defn solutions [size row columns rising falling]
  (if (= row size)
    1
    (reduce + (for [column (range size)
                    :when (not (or (columns column) (rising (+ row column)) (falling (- row column))))]
                (solutions size (inc row) (conj columns column) (conj rising (+ row column))
                           (conj falling (- row column)))))))

(println (solutions 9 0 #{} #{} #{}))
