;; Folds match results into nested maps, and reports each season's table and streaks.
(def teams (mapv #(keyword (str "team-" %)) (range 24)))

(def matches
  (for [season (range 1990 2020), home (range 24), away (range 24) :when (not= home away)]
    {:season season
     :home {:team (teams home) :goals (mod (+ (* home 7) (* away away) season) 5)}
     :away {:team (teams away) :goals (mod (+ (* away 3) (* home season)) 4)}}))

(defn outcome [own other]
  (condp = (compare (:goals own) (:goals other)) 1 :won 0 :drawn :lost))

(defn record-side [table season own other]
  (let [result (outcome own other)]
    (update-in table [season (:team own)]
               (fn [row]
                 (-> (merge {:won 0 :drawn 0 :lost 0 :difference 0 :form []} row)
                     (update result inc)
                     (update :difference + (- (:goals own) (:goals other)))
                     (update :form conj result))))))

(defn summary [team {:keys [won drawn form] :as row}]
  (assoc (select-keys row [:difference])
         :team team
         :points (+ (* 3 won) drawn)
         :streak (->> form (partition-by #{:lost}) (map count) (reduce max))))

(let [tables (reduce (fn [table {:keys [season home away]}]
                       (-> table (record-side season home away) (record-side season away home)))
                     {} matches)
      champions (for [[season table] (into (sorted-map) tables)]
                  (->> (reduce-kv #(conj %1 (summary %2 %3)) [] table)
                       (sort-by (juxt :points :difference :team))
                       last
                       (merge {:season season})))]
  (doseq [{:keys [season team points streak]} (take-nth 6 champions)]
    (println season (name team) points streak))
  (println (sort (frequencies (map :team champions)))))
