;; Orders a catalogue in several ways, merges sorted runs lazily, and prints each listing.
(require '[clojure.string :as str])

(def surnames ["Okafor" "Lindqvist" "Tanaka" "Moreau" "Silva" "Novak" "Haddad" "Byrne" "Kowalski"])

(def books
  (vec (for [n (range 7000)]
         {:number n
          :author (str (surnames (mod (* n 5) 9)) ", " (char (+ 65 (mod (* n 11) 26))))
          :year (+ 1900 (mod (* n 73) 120))
          :pages (+ 40 (mod (* n 7919) 900))
          :shelf (keyword (str "s" (mod n 17)))})))

(defn newest-first [a b]
  (let [order (compare (:year b) (:year a))]
    (if (zero? order) (compare (:author a) (:author b)) order)))

(defn merge-sorted [xs ys]
  (lazy-seq
   (cond
     (empty? xs) ys
     (empty? ys) xs
     (<= (first xs) (first ys)) (cons (first xs) (merge-sorted (rest xs) ys))
     :else (cons (first ys) (merge-sorted xs (rest ys))))))

(defn listing [ordered]
  (with-out-str
    (doseq [{:keys [number author year shelf]} ordered]
      (print number "")
      (prn author [year shelf]))))

(doseq [ordered [(sort newest-first books) (sort-by :pages > books) (sort-by (juxt :shelf :author) books)]
        :let [lines (str/split-lines (listing ordered))]]
  (println (count lines) (first lines) (nth lines 3500) (last lines)))

(let [runs (map sort (partition-all 500 (map :pages books)))]
  (prn (take-nth 1000 (reduce merge-sorted runs))))
