;; Printing data: pr-str of nested collections, and many lines of output.
(defn entity [i]
  {:id i :name (str "entity " i) :tags [:a :b (keyword (str "t" (mod i 5)))] :score (+ i 0.5) :parts (list i 'x nil)})

(println (reduce + (map (comp count pr-str entity) (range 15000))))
(println (count (with-out-str (dotimes [i 40000] (println "line" i :of [1 2])))))
