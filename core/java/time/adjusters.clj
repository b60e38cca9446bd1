;; java.time.temporal.TemporalAdjusters
(ns jolt.time)

(defclass java.time.temporal.TemporalAdjusters [] [])

(defclass jolt.Adjuster [adjust] [TemporalAdjuster]
  (adjustInto [_ temporal] (adjust temporal)))

(defn- at-first [temporal field] (.with temporal field 1))
(defn- at-last [temporal field] (.with temporal field (.getMaximum (.range temporal field))))

(defn TemporalAdjusters/firstDayOfMonth [] (Adjuster. (fn [t] (at-first t ChronoField/DAY_OF_MONTH))))
(defn TemporalAdjusters/lastDayOfMonth [] (Adjuster. (fn [t] (at-last t ChronoField/DAY_OF_MONTH))))
(defn TemporalAdjusters/firstDayOfYear [] (Adjuster. (fn [t] (at-first t ChronoField/DAY_OF_YEAR))))
(defn TemporalAdjusters/lastDayOfYear [] (Adjuster. (fn [t] (at-last t ChronoField/DAY_OF_YEAR))))

(defn TemporalAdjusters/firstDayOfNextMonth []
  (Adjuster. (fn [t] (.plus (at-first t ChronoField/DAY_OF_MONTH) 1 ChronoUnit/MONTHS))))

(defn TemporalAdjusters/firstDayOfNextYear []
  (Adjuster. (fn [t] (.plus (at-first t ChronoField/DAY_OF_YEAR) 1 ChronoUnit/YEARS))))

(defn- to-weekday
  "Goes to the day of that name among the seven that start so many days ahead."
  [temporal day ahead]
  (let [days (+ ahead (mod (- (.getValue day) (.get temporal ChronoField/DAY_OF_WEEK) ahead) 7))]
    (moved temporal step-forward days ChronoUnit/DAYS)))

(defn- weekday-adjuster [day ahead]
  (expect-instance DayOfWeek day)
  (Adjuster. (fn [t] (to-weekday t day ahead))))

(defn TemporalAdjusters/next [day] (weekday-adjuster day 1))
(defn TemporalAdjusters/nextOrSame [day] (weekday-adjuster day 0))
(defn TemporalAdjusters/previous [day] (weekday-adjuster day -7))
(defn TemporalAdjusters/previousOrSame [day] (weekday-adjuster day -6))

(defn TemporalAdjusters/dayOfWeekInMonth [ordinal day]
  (let [n (int ordinal)]
    (expect-instance DayOfWeek day)
    (Adjuster. (fn [t]
                 (if (neg? n)
                   (to-weekday (at-last t ChronoField/DAY_OF_MONTH) day (inc (* 7 n)))
                   (to-weekday (at-first t ChronoField/DAY_OF_MONTH) day (* 7 (dec n))))))))

(defn TemporalAdjusters/firstInMonth [day] (TemporalAdjusters/dayOfWeekInMonth 1 day))
(defn TemporalAdjusters/lastInMonth [day] (TemporalAdjusters/dayOfWeekInMonth -1 day))

(defn TemporalAdjusters/ofDateAdjuster [operator]
  (Adjuster. (fn [t]
               (.with t (if (ifn? operator) (operator (LocalDate/from t)) (.apply operator (LocalDate/from t)))))))
