;; Fields that number weeks and quarters: WeekFields and IsoFields.
(ns jolt.time)

;; A field that is computed from a date. (read date) gives its value, (span date) its range there, and
;; (move date value) the date with that value. (settle parsed) may make a date from the fields that were parsed.
(defclass jolt.DateField [title base-unit range-unit valid read span move settle] [TemporalField]
  (getBaseUnit [_] base-unit)
  (getRangeUnit [_] range-unit)
  (range [_] valid)
  (isDateBased [_] true)
  (isTimeBased [_] false)
  (isSupportedBy [_ temporal] (.isSupported temporal ChronoField/EPOCH_DAY))
  (rangeRefinedBy [this temporal] (let [date (date-for this temporal)] (if span (span date) valid)))
  (getFrom [this temporal] (read (date-for this temporal)))
  (adjustInto [this temporal value] (with-date-field temporal this value))
  (settleDate [_ parsed] (when settle (settle parsed)))
  (toString [_] title))

(defn- with-date-field [temporal ^DateField field value]
  (let [n (.checkValidValue (.-valid field) value field)
        date (date-for field temporal)]
    (if-let [move (.-move field)]
      (.with temporal (move date n))
      (.plus temporal (- n (.getFrom field date)) (.-base-unit field)))))

;; Asks for a date before it looks at the value.
(defclass jolt.IsoDateField [] [DateField]
  (adjustInto [this temporal value] (date-for this temporal) (with-date-field temporal this value)))

;; Has a range for a value with no date too.
(defclass jolt.WeekField [] [DateField]
  (rangeRefinedBy [_ temporal]
    (cond
      (nil? span) valid
      (.datePart temporal) (span (.datePart temporal))
      :else (ValueRange/of 0 1 52 54))))

;; The JDK makes a date of any value whose year changes, which only a date can return.
(defclass jolt.WeekYearField [] [WeekField]
  (adjustInto [this temporal value]
    (let [moved (with-date-field temporal this value)]
      (if (== value (.getFrom this temporal)) temporal (same-class temporal (.datePart moved))))))

(defn- date-for [field temporal]
  (or (.datePart temporal) (unsupported "field" field)))

;; (step temporal amount) adds to a value, and (measure start end) counts between two.
(defclass jolt.DateUnit [title months step measure] [TemporalUnit]
  (getDuration [_] (Duration/ofSeconds (* months 2629746)))
  (isDurationEstimated [_] true)
  (isDateBased [_] true)
  (isTimeBased [_] false)
  (isSupportedBy [_ temporal] (.isSupported temporal ChronoField/EPOCH_DAY))
  (addTo [_ temporal amount] (step temporal (long amount)))
  (between [this start end] (if (k/= (k/type-of start) (k/type-of end)) (measure start end) (.until start end this)))
  (toString [_] title))

;; first-day is from 1 for Monday. fields is a raw table, made when it is first needed.
(defclass java.time.temporal.WeekFields [first-day least-days fields] [Serializable]
  (getFirstDayOfWeek [_] (DayOfWeek/of first-day))
  (getMinimalDaysInFirstWeek [_] least-days)
  (dayOfWeek [this] (week-field this :day))
  (weekOfMonth [this] (week-field this :of-month))
  (weekOfYear [this] (week-field this :of-year))
  (weekOfWeekBasedYear [this] (week-field this :week))
  (weekBasedYear [this] (week-field this :year))
  (hashCode [_] (+ (* 7 (dec first-day)) least-days))
  (toString [this] (str "WeekFields[" (.getFirstDayOfWeek this) "," least-days "]")))

(defn- day-in-week
  "From 1, for an epoch day."
  [^WeekFields weeks days]
  (k/+ 1 (k/mod (k/- (weekday days) (.-first-day weeks)) 7)))

(defn- first-week-start
  "The epoch day on which week 1 begins, of the month or year that begins on the epoch day start."
  [^WeekFields weeks start]
  (let [decisive (k/+ start (k/- (.-least-days weeks) 1))]
    (k/- decisive (k/- (day-in-week weeks decisive) 1))))

(defn- week-number [weeks start days]
  (k/+ 1 (k/div (k/- days (first-week-start weeks start)) 7)))

(defn- week-year
  "The year to which the week of an epoch day belongs. (year-start year) is the epoch day of 1 January."
  [weeks year-start year days]
  (cond
    (k/< days (first-week-start weeks (year-start year))) (k/- year 1)
    (k/< days (first-week-start weeks (year-start (k/+ year 1)))) year
    :else (k/+ year 1)))

(defn- new-year [year] (iso-day year 1 1))
(defn- week-based-year [weeks date] (week-year weeks new-year (.getYear date) (.toEpochDay date)))
(defn- week-in-year [weeks date] (week-number weeks (new-year (week-based-year weeks date)) (.toEpochDay date)))
(defn- weeks-in-year [weeks year]
  (k/- (week-number weeks (new-year year) (first-week-start weeks (new-year (k/+ year 1)))) 1))

(defn- week-date [weeks start week day]
  (LocalDate/ofEpochDay (+ (first-week-start weeks start) (* 7 (dec week)) (dec day))))

(defn- in-week-year [weeks date year]
  (week-date weeks (new-year year) (min (week-in-year weeks date) (weeks-in-year weeks year))
             (day-in-week weeks (.toEpochDay date))))

(defn- parsed-week-date
  "The date of a week, the parsed weekday and the start of a period, or nil. It takes the week and the weekday out."
  [parsed weeks field start most]
  (when-let [day (and (parsed-value parsed field) (take-parsed parsed ChronoField/DAY_OF_WEEK))]
    (let [week (take-parsed parsed field)]
      (if (lenient? parsed)
        (.plusWeeks (week-date weeks start week (day-in-week weeks (+ (mod (dec day) 7) 4))) (floor-div (dec day) 7))
        (week-date weeks start (min most (.checkValidValue (.range field) week field))
                   (day-in-week weeks (+ (checked ChronoField/DAY_OF_WEEK day) 3)))))))

(defn- within-period [parsed date field value]
  (if (and (strict? parsed) (not= value (.getFrom field date)))
    (fail (str "Strict mode rejected resolved date as it is in a different " field))
    date))

(defn- settle-week-based [parsed weeks week-field year-field clamps?]
  (when-let [year (parsed-value parsed year-field)]
    (.checkValidValue (.range year-field) year year-field)
    (when-let [date (parsed-week-date parsed weeks week-field (new-year year)
                                      (if clamps? (weeks-in-year weeks year) 53))]
      (within-period parsed date year-field (take-parsed parsed year-field)))))

(defn- settle-week-of [parsed weeks field within]
  (when-let [year (parsed-value parsed ChronoField/YEAR)]
    (when-let [month (if (k/= within ChronoField/YEAR) 1 (parsed-value parsed within))]
      (let [start (.plusMonths (LocalDate/of year 1 1)
                               (dec (if (lenient? parsed) month (checked ChronoField/MONTH_OF_YEAR month))))]
        (when-let [date (parsed-week-date parsed weeks field (.toEpochDay start) 54)]
          (take-parsed parsed ChronoField/YEAR)
          (take-parsed parsed within)
          (within-period parsed date within (.getFrom within start)))))))

(defn- week-of-period
  "The field that numbers the weeks of the month or year in which day-field counts days."
  [weeks title key day-field within valid]
  (let [start (fn [date] (k/- (.toEpochDay date) (k/- (.fieldValue date day-field) 1)))
        week-at (fn [date day] (week-number weeks (start date) (k/+ (start date) (k/- day 1))))]
    (DateField. title ChronoUnit/WEEKS (.getRangeUnit day-field) valid
                (fn [date] (week-at date (.fieldValue date day-field)))
                (fn [date] (ValueRange/of (week-at date 1) (week-at date (.getMaximum (.range date day-field)))))
                nil
                (fn [parsed] (settle-week-of parsed weeks (week-field weeks key) within)))))

(defn- week-based-week [kind weeks title settle]
  (k/make kind title ChronoUnit/WEEKS IsoFields/WEEK_BASED_YEARS (ValueRange/of 1 52 53)
          (fn [date] (week-in-year weeks date))
          (fn [date] (ValueRange/of 1 (weeks-in-year weeks (week-based-year weeks date))))
          nil
          settle))

(defn- week-based-year-field [kind weeks title]
  (k/make kind title IsoFields/WEEK_BASED_YEARS ChronoUnit/FOREVER (.range ChronoField/YEAR)
          (fn [date] (week-based-year weeks date)) nil (fn [date year] (in-week-year weeks date year)) nil))

(defn- new-week-field [^WeekFields weeks key]
  (let [titled (fn [label] (str label "[" weeks "]"))]
    (case key
      :day (WeekField. (titled "DayOfWeek") ChronoUnit/DAYS ChronoUnit/WEEKS (ValueRange/of 1 7)
                       (fn [date] (day-in-week weeks (.toEpochDay date))) nil nil
                       (fn [parsed]
                         (let [field (week-field weeks :day)
                               day (.checkValidValue (.range field) (take-parsed parsed field) field)]
                           (k/table-put (.-values ^Parsed parsed) ChronoField/DAY_OF_WEEK
                                        (inc (mod (+ day (.-first-day weeks) -2) 7)))
                           nil)))
      :of-month (week-of-period weeks (titled "WeekOfMonth") key ChronoField/DAY_OF_MONTH ChronoField/MONTH_OF_YEAR
                                (ValueRange/of 0 1 4 6))
      :of-year (week-of-period weeks (titled "WeekOfYear") key ChronoField/DAY_OF_YEAR ChronoField/YEAR
                               (ValueRange/of 0 1 52 54))
      :week (week-based-week WeekField weeks (titled "WeekOfWeekBasedYear")
                             (fn [parsed]
                               (settle-week-based parsed weeks (week-field weeks :week) (week-field weeks :year) true)))
      :year (week-based-year-field WeekYearField weeks (titled "WeekBasedYear")))))

(defn- week-field [^WeekFields weeks key]
  (or (k/table-get (.-fields weeks) key)
      (let [field (new-week-field weeks key)]
        (k/table-put (.-fields weeks) key field)
        field)))

(def ^:private week-definitions (k/table))

(defn- weeks-from [first-day least-days]
  (let [key (k/+ (k/* first-day 8) least-days)]
    (when-not (k/table-get week-definitions key)
      (k/table-put week-definitions key (WeekFields. first-day least-days (k/table))))
    (k/table-get week-definitions key)))

(defn WeekFields/of
  ([locale] (locale-weeks locale))
  ([first-day least-days]
   (when-not (<= 1 least-days 7)
     (throw (IllegalArgumentException. "Minimal number of days is invalid")))
   (weeks-from (.getValue (expect-instance DayOfWeek first-day)) (int least-days))))

(def WeekFields/ISO (weeks-from 1 4))
(def WeekFields/SUNDAY_START (weeks-from 7 1))
(def WeekFields/WEEK_BASED_YEARS IsoFields/WEEK_BASED_YEARS)

(defclass java.time.temporal.IsoFields [] [])

(def IsoFields/QUARTER_YEARS
  (DateUnit. "QuarterYears" 3
             (fn [t n] (.plus (.plus t (quot n 4) ChronoUnit/YEARS) (* 3 (rem n 4)) ChronoUnit/MONTHS))
             (fn [start end] (quot (.until start end ChronoUnit/MONTHS) 3))))

(def IsoFields/WEEK_BASED_YEARS
  (DateUnit. "WeekBasedYears" 12
             (fn [t n] (.with t IsoFields/WEEK_BASED_YEAR (+ n (.get t IsoFields/WEEK_BASED_YEAR))))
             (fn [start end] (- (.get end IsoFields/WEEK_BASED_YEAR) (.get start IsoFields/WEEK_BASED_YEAR)))))

(def IsoFields/WEEK_BASED_YEAR (week-based-year-field IsoDateField WeekFields/ISO "WeekBasedYear"))

(def IsoFields/WEEK_OF_WEEK_BASED_YEAR
  (week-based-week DateField WeekFields/ISO "WeekOfWeekBasedYear"
                   (fn [parsed]
                     (settle-week-based parsed WeekFields/ISO IsoFields/WEEK_OF_WEEK_BASED_YEAR
                                        IsoFields/WEEK_BASED_YEAR false))))

(defclass jolt.QuarterField [] [DateField]
  (isSupportedBy [_ temporal] (.isSupported temporal ChronoField/MONTH_OF_YEAR))
  (rangeRefinedBy [this temporal] (.getFrom this temporal) valid)
  (getFrom [this temporal]
    (quot (+ 2 (or (supported-value temporal ChronoField/MONTH_OF_YEAR) (unsupported "field" this))) 3))
  (adjustInto [this temporal value]
    (let [quarters (- (- (.getFrom this temporal) (.checkValidValue valid value this)))]
      (.with temporal ChronoField/MONTH_OF_YEAR (+ (.getLong temporal ChronoField/MONTH_OF_YEAR) (* 3 quarters))))))

(def IsoFields/QUARTER_OF_YEAR
  (k/make QuarterField "QuarterOfYear" IsoFields/QUARTER_YEARS ChronoUnit/YEARS (ValueRange/of 1 4) nil nil nil nil))

(defn- quarter-start [date]
  (local-date (.getYear date) (.getValue (.firstMonthOfQuarter (.getMonth date))) 1))

(defn- settle-day-of-quarter [parsed]
  (when (and (parsed-value parsed ChronoField/YEAR) (parsed-value parsed IsoFields/QUARTER_OF_YEAR))
    (let [field IsoFields/DAY_OF_QUARTER
          january (LocalDate/of (take-parsed parsed ChronoField/YEAR) 1 1)
          quarter (take-parsed parsed IsoFields/QUARTER_OF_YEAR)
          day (take-parsed parsed field)]
      (if (lenient? parsed)
        (.plusDays (.plusMonths january (* 3 (dec quarter))) (dec day))
        (let [start (.with january IsoFields/QUARTER_OF_YEAR quarter)]
          (.plusDays start
                     (dec (.checkValidValue (if (strict? parsed) (.range start field) (.range field)) day field))))))))

(def IsoFields/DAY_OF_QUARTER
  (IsoDateField. "DayOfQuarter" ChronoUnit/DAYS IsoFields/QUARTER_YEARS (ValueRange/of 1 90 92)
                 (fn [date] (inc (.until (quarter-start date) date ChronoUnit/DAYS)))
                 (fn [date]
                   (let [start (quarter-start date)]
                     (ValueRange/of 1 (.until start (.plusMonths start 3) ChronoUnit/DAYS))))
                 nil
                 settle-day-of-quarter))
