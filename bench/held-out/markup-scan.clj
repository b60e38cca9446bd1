;; Finds links, mentions and dates in notes with regular expressions, and rewrites their markup.
(require '[clojure.string :as str])

(defn note [n]
  (str (apply str (repeat (inc (mod n 3)) "#")) " Meeting " n "\n"
       "On " (+ 2000 (mod n 25)) "-0" (inc (mod n 9)) "-" (+ 10 (mod n 18))
       ", @user_" (mod (* n 7) 40) " said that **item " (mod n 13) "** costs $" (mod (* n 37) 500) "." (+ 10 (mod n 90))
       ".  See [page " n "](https://docs" (mod n 6) ".example.org/p/" n "?rev=" (mod n 4) ")   or ask @Team" (mod n 5) "."))

(defn facts [text]
  {:hosts (map second (re-seq #"https?://([\w.-]+)(/[^\s)?]*)?" text))
   :mentions (map str/lower-case (re-seq #"@[A-Za-z]\w*" text))
   :year (some-> (re-find #"\b(\d{4})-(\d\d)-(\d\d)\b" text) second parse-long)
   :cents (reduce + (for [[_ whole part] (re-seq #"\$(\d+)\.(\d{2})" text)]
                      (+ (* 100 (parse-long whole)) (parse-long part))))})

(defn render-line [line]
  (if-let [[_ level title] (re-matches #"(#{1,6})\s+(.*)" line)]
    (str "<h" (count level) ">" title "</h" (count level) ">")
    (-> line
        (str/replace #"\*\*(.+?)\*\*" "<b>$1</b>")
        (str/replace #"\[([^\]]+)\]\(([^)]+)\)" (fn [[_ label url]] (str "<a href='" url "'>" label "</a>")))
        (str/replace #"\s{2,}" " "))))

(let [notes (mapv note (range 6000))
      found (map facts notes)
      html (mapv #(str/join (map render-line (str/split-lines %))) notes)]
  (println (sort (frequencies (mapcat :hosts found))))
  (println (count (distinct (mapcat :mentions found))) (apply max (keep :year found)) (reduce + (map :cents found)))
  (println (reduce + (map count html)) (peek html)))
