;; java.time.LocalDate
(ns jolt.time)

(definterface jolt.Formattable []
  (format [this formatter] (.format (expect-instance DateTimeFormatter formatter) this)))

(definterface jolt.OnDate [InMonth]
  (getDayOfMonth [this] (.fieldValue this ChronoField/DAY_OF_MONTH))
  (getDayOfYear [this] (.fieldValue this ChronoField/DAY_OF_YEAR))
  (getDayOfWeek [this] (DayOfWeek/of (.fieldValue this ChronoField/DAY_OF_WEEK)))
  (withDayOfMonth [this n] (.with this ChronoField/DAY_OF_MONTH n))
  (withDayOfYear [this n] (.with this ChronoField/DAY_OF_YEAR n))
  (plusWeeks [this n] (.plus this n ChronoUnit/WEEKS))
  (plusDays [this n] (.plus this n ChronoUnit/DAYS))
  (minusWeeks [this n] (minus-units this n ChronoUnit/WEEKS))
  (minusDays [this n] (minus-units this n ChronoUnit/DAYS))
  (getChronology [_] IsoChronology/INSTANCE))

(definterface java.time.chrono.ChronoLocalDate [Temporal TemporalAdjuster Comparable])

(defn- unit-days [unit]
  (cond (k/= unit ChronoUnit/DAYS) 1 (k/= unit ChronoUnit/WEEKS) 7))

(defn- whole-months [^LocalDate start ^LocalDate end]
  (quot (k/+ (k/* 32 (k/- (.monthCount end) (.monthCount start))) (k/- (.-day end) (.-day start))) 32))

;; days counts from 1970-01-01.
(defclass java.time.LocalDate [year month day days] [MonthArithmetic OnDate TimeOrder Formattable ChronoLocalDate]
  (toEpochDay [_] days)
  (getEra [_] (if (k/< year 1) IsoEra/BCE IsoEra/CE))
  (isLeapYear [_] (leap-year? year))
  (lengthOfMonth [_] (month-days month (leap-year? year)))
  (lengthOfYear [_] (year-days year))
  (datePart [this] this)
  (fieldValue [_ field]
    (case (field-label field)
      "DAY_OF_MONTH" day
      "MONTH_OF_YEAR" month
      "YEAR" year
      "EPOCH_DAY" days
      "DAY_OF_WEEK" (weekday days)
      "DAY_OF_YEAR" (k/- days (iso-day year 1 0))
      "ALIGNED_DAY_OF_WEEK_IN_MONTH" (k/+ 1 (k/mod (k/- day 1) 7))
      "ALIGNED_WEEK_OF_MONTH" (k/+ 1 (k/div (k/- day 1) 7))
      "ALIGNED_DAY_OF_WEEK_IN_YEAR" (k/+ 1 (k/mod (k/- days (iso-day year 1 1)) 7))
      "ALIGNED_WEEK_OF_YEAR" (k/+ 1 (k/div (k/- days (iso-day year 1 1)) 7))
      (month-field year month field)))
  (narrowedRange [this field]
    (case (field-label field)
      "DAY_OF_MONTH" (ValueRange/of 1 (.lengthOfMonth this))
      "DAY_OF_YEAR" (ValueRange/of 1 (year-days year))
      "ALIGNED_WEEK_OF_MONTH" (ValueRange/of 1 (if (k/= 28 (.lengthOfMonth this)) 4 5))
      (era-range year field)))
  (withField [this field value]
    (let [step (unit-days (.getBaseUnit field))]
      (cond
        (k/= field ChronoField/DAY_OF_MONTH) (LocalDate/of year month value)
        (k/= field ChronoField/DAY_OF_YEAR) (LocalDate/ofYearDay year value)
        step (LocalDate/ofEpochDay (k/+ days (k/* step (k/- value (.fieldValue this field)))))
        :else (.atMonthCount this (with-month-field year month field value)))))
  (monthCount [_] (month-count year month))
  (atMonthCount [_ months]
    (let [new-year (year-of-count months)
          new-month (inc (mod months 12))]
      (local-date new-year new-month (min day (month-days new-month (leap-year? new-year))))))
  (hasUnit [_ unit] (.isDateBased unit))
  (plusUnits [this amount unit]
    (if-let [step (unit-days unit)]
      (LocalDate/ofEpochDay (+ days (* amount step)))
      (.plusMonthUnits this amount unit)))
  (ownKind [_ other] (LocalDate/from other))
  (unitsUntil [this end unit]
    (if-let [step (unit-days unit)]
      (quot (k/- (.toEpochDay end) days) step)
      (.monthUnitsUntil this end (whole-months this end) unit)))
  (until [this other]
    (let [^LocalDate end (LocalDate/from other)
          months (whole-months this end)
          extra (k/- (.-day end) day)]
      (Period/of (quot months 12)
                 (rem months 12)
                 (cond
                   (k/= months (k/- (.monthCount end) (.monthCount this))) extra
                   (k/< extra 0) (k/- (.-days end) (.toEpochDay (.plusMonths this months)))
                   :else (k/- extra (.lengthOfMonth end))))))
  (datesUntil [this end] (.datesUntil this end (Period/ofDays 1)))
  (datesUntil [this end step]
    (let [parts [(.toTotalMonths (expect-instance Period step)) (.getDays step)]
          direction (if (some neg? parts) -1 1)
          ahead (fn [date] (* direction (.compareTo (expect-instance LocalDate end) date)))]
      (when (or (.isZero step) (< (apply min parts) 0 (apply max parts)) (neg? (ahead this)))
        (bad-argument (str "A step of " step " does not lead from " this " to " end)))
      (clojure.core/coll->stream ObjectPipeline
                                 (take-while (comp pos? ahead)
                                             (map (fn [n] (.plus this (.multipliedBy step n))) (range))))))
  (adjustInto [_ temporal] (.with temporal ChronoField/EPOCH_DAY days))
  (atTime [this clock]
    (if (instance? OffsetTime clock)
      (OffsetDateTime/of this (.toLocalTime clock) (.getOffset clock))
      (LocalDateTime/of this clock)))
  (atTime [this hour minute] (LocalDateTime. this (LocalTime/of hour minute)))
  (atTime [this hour minute second] (LocalDateTime. this (LocalTime/of hour minute second)))
  (atTime [this hour minute second nanos] (LocalDateTime. this (LocalTime/of hour minute second nanos)))
  (atStartOfDay [this] (LocalDateTime. this LocalTime/MIDNIGHT))
  (atStartOfDay [this zone]
    (let [midnight (.atStartOfDay this)
          change (.getTransition (.getRules zone) midnight)]
      (ZonedDateTime/of (if (and change (.isGap change)) (.getDateTimeAfter change) midnight) zone)))
  (toEpochSecond [this clock offset] (.toEpochSecond (LocalDateTime/of this clock) offset))
  (isEqual [this other] (zero? (.compareTo this other)))
  (compareTo [_ other]
    (let [^LocalDate that (expect-instance LocalDate other)]
      (first-order (k/- year (.-year that)) (k/- month (.-month that)) (k/- day (.-day that)))))
  (hashCode [_] (k/bit-xor (k/bit-and year -2048) (unchecked-int (+ (k/shift-left year 11) (* month 64) day))))
  (toString [_] (date-text year month day)))

(defn- local-date [year month day]
  (k/make LocalDate year month day (iso-day year month day)))

(def LocalDate/MIN (local-date -999999999 1 1))
(def LocalDate/MAX (local-date 999999999 12 31))
(def LocalDate/EPOCH (k/make LocalDate 1970 1 1 0))

(defn- month-number [month]
  (if (instance? Month month) (.getValue month) (checked ChronoField/MONTH_OF_YEAR month)))

(defn LocalDate/of [year month day]
  (let [y (checked ChronoField/YEAR year)
        m (month-number month)
        d (checked ChronoField/DAY_OF_MONTH day)]
    (cond
      (or (k/<= d 28) (k/<= d (month-days m (leap-year? y)))) (local-date y m d)
      (k/= d 29) (fail (str "Invalid date 'February 29' as '" y "' is not a leap year"))
      :else (fail (str "Invalid date '" (Month/of m) " " d "'")))))

(defn LocalDate/ofEpochDay [n]
  (let [days (checked ChronoField/EPOCH_DAY n)
        [year month day] (iso-date days)]
    (k/make LocalDate year month day days)))

(defn LocalDate/ofYearDay [year day]
  (let [y (checked ChronoField/YEAR year)
        d (checked ChronoField/DAY_OF_YEAR day)]
    (if (k/> d (year-days y))
      (fail (str "Invalid date 'DayOfYear 366' as '" y "' is not a leap year"))
      (LocalDate/ofEpochDay (iso-day y 1 d)))))

(defn LocalDate/ofInstant [moment zone] (.toLocalDate (LocalDateTime/ofInstant moment zone)))
(defn LocalDate/from [temporal] (converting LocalDate temporal (.datePart temporal)))

(defn LocalDate/now
  ([] (.toLocalDate (ZonedDateTime/now)))
  ([source] (.toLocalDate (ZonedDateTime/now source))))

(defn LocalDate/parse
  ([text] (LocalDate/parse text DateTimeFormatter/ISO_LOCAL_DATE))
  ([text formatter] (parse-as LocalDate/from text formatter)))
