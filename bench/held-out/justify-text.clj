;; Wraps and justifies paragraphs, and frames them with line numbers.
(require '[clojure.string :as str])

(def syllables ["ka" "lor" "mi" "sen" "tu" "vash" "o" "pre" "dil" "an" "ques"])

(defn word [n]
  (apply str (for [k (range (inc (mod (* n n) 3)))] (syllables (mod (+ (* n 5) (* k (quot n 7))) 11)))))

(defn paragraph [n]
  (->> (range (* n 90) (* (inc n) 90))
       (map word)
       (partition-all 9)
       (map #(str (str/capitalize (str/join " " %)) "."))
       (str/join " ")))

(defn wrap [width words]
  (reduce (fn [lines word]
            (let [line (peek lines)]
              (if (<= (+ (count line) (count word) (reduce + (map count line))) width)
                (conj (pop lines) (conj line word))
                (conj lines [word]))))
          [[]] words))

(defn spaces [n] (apply str (repeat n \space)))

(defn justify [width words]
  (let [gaps (max 1 (dec (count words)))
        room (- width (count (str/join words)))
        fills (map #(spaces (+ (quot room gaps) (if (< % (rem room gaps)) 1 0))) (range))]
    (subs (apply str (interleave words fills)) 0 width)))

(defn numbered [index line]
  (let [label (str (inc index))]
    (str (spaces (- 5 (count label))) label " | " line " |")))

(let [page (->> (range 500)
                (mapcat #(wrap 60 (str/split (paragraph %) #" ")))
                (map (partial justify 60))
                (map-indexed numbered)
                (str/join "\n"))]
  (println (count page) (count (filter #{\.} page)))
  (run! println (take-last 3 (str/split-lines page))))
