;; Records, and exceptions as the way to reject bad data.
(defrecord Account [id balance history])

(defn withdraw [account amount]
  (cond
    (neg? amount) (throw (ex-info "negative amount" {:reason :negative :amount amount}))
    (> amount (:balance account)) (throw (ex-info "insufficient funds" {:reason :funds :id (:id account)}))
    :else (-> account (update :balance - amount) (update :history conj amount))))

(defn apply-request [{:keys [accounts] :as bank} [id amount]]
  (try
    (assoc-in bank [:accounts id] (withdraw (get accounts id) amount))
    (catch #?(:cljs :default :default Exception) e
      (update-in bank [:rejected (:reason (ex-data e))] (fnil inc 0)))))

(let [accounts (into {} (map (fn [id] [id (->Account id 20000 [])])) (range 200))
      requests (for [i (range 60000)] [(mod (* i 17) 200) (- (mod (* i 31) 200) 20)])
      bank (reduce apply-request {:accounts accounts :rejected {}} requests)]
  (println (sort (:rejected bank)) (reduce + (map :balance (vals (:accounts bank))))))
