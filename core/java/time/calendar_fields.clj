;; Between a Calendar's time and its fields.
(ns jolt.time)

(def Calendar/ERA 0)
(def Calendar/YEAR 1)
(def Calendar/MONTH 2)
(def Calendar/WEEK_OF_YEAR 3)
(def Calendar/WEEK_OF_MONTH 4)
(def Calendar/DATE 5)
(def Calendar/DAY_OF_MONTH 5)
(def Calendar/DAY_OF_YEAR 6)
(def Calendar/DAY_OF_WEEK 7)
(def Calendar/DAY_OF_WEEK_IN_MONTH 8)
(def Calendar/AM_PM 9)
(def Calendar/HOUR 10)
(def Calendar/HOUR_OF_DAY 11)
(def Calendar/MINUTE 12)
(def Calendar/SECOND 13)
(def Calendar/MILLISECOND 14)
(def Calendar/ZONE_OFFSET 15)
(def Calendar/DST_OFFSET 16)
(def Calendar/FIELD_COUNT 17)

(def ^:private calendar-field-names
  ["ERA" "YEAR" "MONTH" "WEEK_OF_YEAR" "WEEK_OF_MONTH" "DAY_OF_MONTH" "DAY_OF_YEAR" "DAY_OF_WEEK" "DAY_OF_WEEK_IN_MONTH"
   "AM_PM" "HOUR" "HOUR_OF_DAY" "MINUTE" "SECOND" "MILLISECOND" "ZONE_OFFSET" "DST_OFFSET"])

(def ^:private calendar-minimums [0 1 0 1 0 1 1 1 1 0 0 0 0 0 0 -46800000 0])
(def ^:private calendar-maximums [1 292278994 11 53 6 31 366 7 6 1 11 23 59 59 999 50400000 7200000])

(defn- old-new-year [year] (epoch-day year 1 1))

(defn- old-month-start
  "The epoch day on which a month begins. Months count from 0, and may run into other years."
  [year month]
  (epoch-day (k/+ year (k/div month 12)) (k/+ 1 (k/mod month 12)) 1))

(defn- fields-at
  "A raw array of the fields of a time in a zone."
  [^Calendar calendar zone millis]
  (let [weeks (.-weeks calendar)
        period (legacy-period zone millis)
        [days clock] (local-parts zone millis)
        [year month day] (signed-calendar-date days)
        hour (k/div clock 3600000)
        saving (k/* 1000 (period-saving period))]
    (k/array (if (k/< year 1) 0 1) (if (k/< year 1) (k/- 1 year) year) (k/- month 1)
             (week-number weeks (old-new-year (week-year weeks old-new-year year days)) days)
             (week-number weeks (epoch-day year month 1) days)
             day (k/+ 1 (k/- days (old-new-year year))) (k/+ 1 (k/mod (weekday days) 7)) (k/+ 1 (k/div (k/- day 1) 7))
             (k/div hour 12) (k/mod hour 12) hour
             (k/mod (k/div clock 60000) 60) (k/mod (k/div clock 1000) 60) (k/mod clock 1000)
             (k/- (k/* 1000 (period-offset period)) saving) saving)))

(defn- set-calendar-time!
  ([^Calendar calendar millis] (set-calendar-time! calendar millis (fields-at calendar (.-zone calendar) millis)))
  ([^Calendar calendar millis fields]
   (set! (.-millis calendar) millis)
   (set! (.-fields calendar) fields)
   (set! (.-stamps calendar) (k/filled-array 17 1))
   nil))

(defn- signed-year [fields]
  (if (k/= 0 (k/aget fields Calendar/ERA)) (k/- 1 (k/aget fields Calendar/YEAR)) (k/aget fields Calendar/YEAR)))

(defn- on-weekday
  "The first epoch day from start on that has a day of the week, which is 1 for Sunday."
  [start day]
  (k/+ start (k/mod (k/- (k/- day 1) (weekday start)) 7)))

(defn- day-of-fields
  "The epoch day that the fields name. Of the ways to name one, that whose fields were set last wins."
  [^Calendar calendar]
  (let [weeks (.-weeks calendar)
        stamp (fn [field] (k/aget (.-stamps calendar) field))
        value (fn [field default] (if (k/> (stamp field) 0) (k/aget (.-fields calendar) field) default))
        year (if (k/= 0 (value Calendar/ERA 1)) (k/- 1 (value Calendar/YEAR 1970)) (value Calendar/YEAR 1970))
        month (value Calendar/MONTH 0)
        start (old-month-start year month)
        day (value Calendar/DAY_OF_WEEK (.getFirstDayOfWeek calendar))
        by-day (stamp Calendar/DAY_OF_WEEK)
        paired (fn [field] (if (k/= 0 (min by-day (stamp field))) 0 (max by-day (stamp field))))
        whole (max (stamp Calendar/DAY_OF_MONTH) (stamp Calendar/DAY_OF_YEAR) (paired Calendar/WEEK_OF_MONTH)
                   (paired Calendar/DAY_OF_WEEK_IN_MONTH) (paired Calendar/WEEK_OF_YEAR))
        rank (if (k/> whole 0)
               paired
               (fn [field] (max (stamp field) (if (k/= field Calendar/DAY_OF_WEEK_IN_MONTH) by-day 0))))
        best (max whole (rank Calendar/WEEK_OF_MONTH) (rank Calendar/DAY_OF_WEEK_IN_MONTH) (rank Calendar/WEEK_OF_YEAR))
        wins? (fn [field] (and (k/= best (rank field)) (k/>= (stamp field) (stamp Calendar/WEEK_OF_YEAR))))
        in-week (fn [from week] (k/+ (on-weekday (first-week-start weeks from) day) (k/* 7 (k/- week 1))))]
    (cond
      (k/= best (stamp Calendar/DAY_OF_MONTH))
      (epoch-day (k/+ year (k/div month 12)) (k/+ 1 (k/mod month 12)) (value Calendar/DAY_OF_MONTH 1))

      (and (or (wins? Calendar/WEEK_OF_MONTH) (wins? Calendar/DAY_OF_WEEK_IN_MONTH))
           (k/= best (rank Calendar/WEEK_OF_MONTH))
           (k/>= (stamp Calendar/WEEK_OF_MONTH) (stamp Calendar/DAY_OF_WEEK_IN_MONTH)))
      (in-week start (value Calendar/WEEK_OF_MONTH 1))

      (wins? Calendar/DAY_OF_WEEK_IN_MONTH)
      (let [n (value Calendar/DAY_OF_WEEK_IN_MONTH 1)]
        (on-weekday (if (k/< n 0) (k/+ (old-month-start year (k/+ month 1)) (k/* 7 n)) (k/+ start (k/* 7 (k/- n 1))))
                    day))

      (k/= best (stamp Calendar/DAY_OF_YEAR)) (k/+ (old-new-year year) (k/- (value Calendar/DAY_OF_YEAR 1) 1))
      :else (in-week (old-new-year year) (value Calendar/WEEK_OF_YEAR 1)))))

(defn- time-of-fields
  "[millis fields] for the fields that were set. An offset among them overrides the zone's."
  [^Calendar calendar]
  (let [stamp (fn [field] (k/aget (.-stamps calendar) field))
        value (fn [field] (if (k/> (stamp field) 0) (k/aget (.-fields calendar) field) 0))
        by-half (if (and (k/> (stamp Calendar/HOUR_OF_DAY) 0)
                         (k/= 0 (min (stamp Calendar/HOUR) (stamp Calendar/AM_PM))))
                  0
                  (max (stamp Calendar/HOUR) (stamp Calendar/AM_PM)))
        hour (if (k/>= (stamp Calendar/HOUR_OF_DAY) by-half)
               (value Calendar/HOUR_OF_DAY)
               (k/+ (value Calendar/HOUR) (k/* 12 (value Calendar/AM_PM))))
        local (+ (* (day-of-fields calendar) day-millis)
                 (+ (* hour 3600000) (* (value Calendar/MINUTE) 60000) (* (value Calendar/SECOND) 1000)
                    (value Calendar/MILLISECOND)))
        millis (millis-of-local (.-zone calendar) local)
        saving (k/* 1000 (period-saving (legacy-period (.-zone calendar) millis)))
        chosen (fn [field usual] (if (k/> (stamp field) 1) (value field) usual))]
    (if (k/> (max (stamp Calendar/ZONE_OFFSET) (stamp Calendar/DST_OFFSET)) 1)
      (let [standard (chosen Calendar/ZONE_OFFSET (k/- (millis-offset (.-zone calendar) millis) saving))
            own-saving (chosen Calendar/DST_OFFSET saving)]
        [(- local standard own-saving)
         (-> (fields-at calendar (offset-time-zone 0) local)
             (k/aset Calendar/ZONE_OFFSET standard)
             (k/aset Calendar/DST_OFFSET own-saving))])
      [millis (fields-at calendar (.-zone calendar) millis)])))

(defn- settled-fields
  "The raw array of fields, after any that were set have been turned into a time."
  [^Calendar calendar]
  (when (nil? (.-millis calendar))
    (let [[millis actual] (time-of-fields calendar)]
      (when-not (.-lenient? calendar)
        (dotimes [field 17]
          (when (and (k/> (k/aget (.-stamps calendar) field) 1)
                     (or (not= (k/aget actual field) (k/aget (.-fields calendar) field))
                         (not (<= (nth calendar-minimums field) (k/aget actual field) (nth calendar-maximums field)))))
            (bad-argument (nth calendar-field-names field)))))
      (set-calendar-time! calendar millis actual)))
  (.-fields calendar))
