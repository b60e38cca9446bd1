;; Carriers as records behind a protocol. One that cannot take a parcel throws, and the next is tried.
(defprotocol Carrier
  (label [carrier])
  (price [carrier parcel]))

(defrecord Parcel [id grams distance fragile?])

(defn refuse [carrier reason]
  (throw (ex-info (str (label carrier) " refuses") {:reason reason})))

(defrecord Bicycle [reach]
  Carrier
  (label [_] "bicycle")
  (price [this {:keys [grams distance]}]
    (when (> distance reach) (refuse this :too-far))
    (+ 200 (quot grams 100) (* 3 distance))))

(defrecord Van [limit rate]
  Carrier
  (label [_] "van")
  (price [this parcel]
    (when (> (:grams parcel) limit) (refuse this :too-heavy))
    (+ 500 (* rate (:distance parcel)))))

(defrecord Insured [carrier percent]
  Carrier
  (label [_] (str "insured " (label carrier)))
  (price [_ parcel]
    (quot (* (price carrier parcel) (+ 100 (if (:fragile? parcel) percent 0))) 100)))

(def carriers [(->Bicycle 170) (->Insured (->Van 17000 2) 15) (map->Van {:limit 19000 :rate 4})])

(defn offer [carrier parcel]
  (try
    {:carrier (label carrier) :price (price carrier parcel)}
    (catch #?(:cljs :default :default clojure.lang.ExceptionInfo) e
      (assoc (ex-data e) :message (ex-message e)))))

(defn book [ledger parcel]
  (let [{accepted true refused false} (group-by #(contains? % :price) (map #(offer % parcel) carriers))
        ledger (reduce #(update %1 (:message %2) (fnil inc 0)) ledger refused)]
    (if-let [best (some->> accepted (apply min-key :price))]
      (update ledger (:carrier best) (fnil + 0) (:price best))
      (update ledger "stranded" (fnil inc 0)))))

(->> (range 15000)
     (map #(->Parcel % (mod (* % 7919) 20000) (mod (* % 31) 200) (zero? (mod % 7))))
     (reduce book {})
     sort
     (run! prn))
