;; Regular expressions over log lines.
(require '[clojure.string :as str])

(def levels ["INFO" "WARN" "ERROR" "DEBUG"])

(def log
  (str/join "\n" (for [i (range 30000)]
                   (str "2024-03-" (+ 10 (mod i 19)) " " (levels (mod (* i i) 4)) " user=u" (mod (* i 7) 300)
                        " path=/api/v" (inc (mod i 3)) "/items/" i " took " (mod (* i 13) 900) "ms"))))

(defn parse-line [line]
  (when-let [[_ day level user millis] (re-find #"^\d+-\d+-(\d+) ([A-Z]+) user=(\w+) .* took (\d+)ms$" line)]
    {:day day :level level :user user :millis (parse-long millis)}))

(let [entries (keep parse-line (str/split-lines log))]
  (println (sort (frequencies (map :level entries))) (reduce + (map :millis entries)))
  (println (count (re-seq #"/v[12]/" log)) (count (str/replace log #"u\d+" "someone"))))
