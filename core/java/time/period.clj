;; java.time.Period
(ns jolt.time)

(definterface java.time.chrono.ChronoPeriod [TemporalAmount])

(defn- applied-period [^Period period temporal step]
  (-> (if (zero? (.-months period))
        (moved temporal step (.-years period) ChronoUnit/YEARS)
        (moved temporal step (.toTotalMonths period) ChronoUnit/MONTHS))
      (moved step (.-days period) ChronoUnit/DAYS)))

(defn- combined-periods [op ^Period a ^Period b]
  (Period/of (op (.-years a) (.-years b)) (op (.-months a) (.-months b)) (op (.-days a) (.-days b))))

(defclass java.time.Period [years months days] [ChronoPeriod Serializable]
  (getYears [_] years)
  (getMonths [_] months)
  (getDays [_] days)
  (getChronology [_] IsoChronology/INSTANCE)
  (getUnits [_] (Collections/unmodifiableList [ChronoUnit/YEARS ChronoUnit/MONTHS ChronoUnit/DAYS]))
  (get [_ unit]
    (condp identical? unit
      ChronoUnit/YEARS years
      ChronoUnit/MONTHS months
      ChronoUnit/DAYS days
      (unsupported "unit" unit)))
  (isZero [_] (and (zero? years) (zero? months) (zero? days)))
  (isNegative [_] (or (neg? years) (neg? months) (neg? days)))
  (withYears [_ n] (Period/of n months days))
  (withMonths [_ n] (Period/of years n days))
  (withDays [_ n] (Period/of years months n))
  (plus [this amount] (combined-periods + this (Period/from amount)))
  (minus [this amount] (combined-periods - this (Period/from amount)))
  (plusYears [this n] (.withYears this (+ years (long n))))
  (plusMonths [this n] (.withMonths this (+ months (long n))))
  (plusDays [this n] (.withDays this (+ days (long n))))
  (minusYears [this n] (.withYears this (- years (long n))))
  (minusMonths [this n] (.withMonths this (- months (long n))))
  (minusDays [this n] (.withDays this (- days (long n))))
  (multipliedBy [this n] (combined-periods * this (Period/of n n n)))
  (negated [this] (.multipliedBy this -1))
  (toTotalMonths [_] (k/+ (k/* years 12) months))
  (normalized [this] (Period/of (quot (.toTotalMonths this) 12) (rem (.toTotalMonths this) 12) days))
  (addTo [this temporal] (applied-period this temporal step-forward))
  (subtractFrom [this temporal] (applied-period this temporal step-back))
  (equals [this other] (and (instance? Period other) (k/= (.toString this) (.toString other))))
  (hashCode [_] (unchecked-int (+ years (Integer/rotateLeft months 8) (Integer/rotateLeft days 16))))
  (toString [this]
    (if (.isZero this) "P0D" (k/concat "P" (amount-text years "Y") (amount-text months "M") (amount-text days "D")))))

(def Period/ZERO (k/make Period 0 0 0))

(defn Period/of [years months days] (Period. (int years) (int months) (int days)))
(defn Period/ofYears [n] (Period/of n 0 0))
(defn Period/ofMonths [n] (Period/of 0 n 0))
(defn Period/ofWeeks [n] (Period/of 0 0 (* 7 (int n))))
(defn Period/ofDays [n] (Period/of 0 0 n))
(defn Period/between [start end] (.until (expect-instance LocalDate start) (expect-instance LocalDate end)))

(defn Period/from [amount]
  (reduce (fn [period unit]
            (condp identical? unit
              ChronoUnit/YEARS (.withYears period (.get amount unit))
              ChronoUnit/MONTHS (.withMonths period (.get amount unit))
              ChronoUnit/DAYS (.withDays period (.get amount unit))
              (fail (str "Unit must be Years, Months or Days, but was " unit))))
          Period/ZERO
          (.getUnits (expect-instance TemporalAmount amount))))

(defn Period/parse [text]
  (parse-amount text "Period"
                (fn [body]
                  (when-let [[years months weeks days] (amount-parts body "YMWD")]
                    (.plusDays (Period/of years months days) (int (* 7 weeks)))))))
