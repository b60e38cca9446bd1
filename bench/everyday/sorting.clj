;; Sorting: the library's, and a merge sort and a quicksort written by hand.
(def numbers (vec (take 40000 (iterate #(mod (* % 48271) 2147483647) 7))))

(defn merge-runs [left right]
  (loop [left left, right right, merged []]
    (cond
      (empty? left) (into merged right)
      (empty? right) (into merged left)
      (<= (first left) (first right)) (recur (rest left) right (conj merged (first left)))
      :else (recur left (rest right) (conj merged (first right))))))

(defn merge-sort [items]
  (if (< (count items) 2)
    items
    (let [half (quot (count items) 2)]
      (merge-runs (merge-sort (subvec items 0 half)) (merge-sort (subvec items half))))))

(defn quicksort [[pivot & others]]
  (when pivot
    (concat (quicksort (filter #(< % pivot) others)) [pivot] (quicksort (remove #(< % pivot) others)))))

(println (nth (sort numbers) 20000)
         (first (sort-by #(mod % 1000) > numbers))
         (nth (merge-sort (subvec numbers 0 12000)) 6000)
         (nth (quicksort (take 8000 numbers)) 4000))
