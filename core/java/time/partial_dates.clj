;; Year, YearMonth and MonthDay.
(ns jolt.time)

(defclass java.time.Year [year] [MonthArithmetic YearSteps TimeOrder Formattable TemporalAdjuster]
  (getValue [_] year)
  (isLeap [_] (leap-year? year))
  (length [_] (year-days year))
  (isValidMonthDay [_ month-day] (and (some? month-day) (.isValidYear month-day year)))
  (fieldValue [_ field] (year-field year field))
  (narrowedRange [_ field] (era-range year field))
  (withField [this field value] (.atMonthCount this (with-month-field year 1 field value)))
  (monthCount [_] (k/* year 12))
  (atMonthCount [_ months] (Year. (year-of-count months)))
  (hasUnit [_ unit] (and (.isDateBased unit) (k/> (.ordinal unit) (.ordinal ChronoUnit/MONTHS))))
  (plusUnits [this amount unit] (.plusMonthUnits this amount unit))
  (ownKind [_ other] (Year/from other))
  (unitsUntil [this end unit] (.monthUnitsUntil this end (k/- (.monthCount end) (.monthCount this)) unit))
  (adjustInto [_ temporal] (.with temporal ChronoField/YEAR year))
  (atDay [_ day] (LocalDate/ofYearDay year day))
  (atMonth [_ month] (YearMonth/of year month))
  (atMonthDay [_ month-day] (.atYear month-day year))
  (compareTo [_ other] (k/- year (.getValue (expect-instance Year other))))
  (hashCode [_] year)
  (toString [_] (k/integer-text year)))

(def Year/MIN_VALUE -999999999)
(def Year/MAX_VALUE 999999999)

(defn Year/of [year] (Year. (checked ChronoField/YEAR year)))
(defn Year/isLeap [year] (leap-year? (long year)))
(defn Year/from [temporal] (converting Year temporal (Year/of (.get temporal ChronoField/YEAR))))

(defn Year/now
  ([] (Year/from (ZonedDateTime/now)))
  ([source] (Year/from (ZonedDateTime/now source))))

(defn Year/parse
  ([text]
   (Year/parse text (k/constant (-> (DateTimeFormatterBuilder.) .parseLenient
                                    (.appendValue ChronoField/YEAR 1 10 SignStyle/NORMAL) .toFormatter))))
  ([text formatter] (parse-as Year/from text formatter)))

(defclass java.time.YearMonth [year month] [MonthArithmetic InMonth TimeOrder Formattable TemporalAdjuster]
  (isLeapYear [_] (leap-year? year))
  (lengthOfMonth [_] (month-days month (leap-year? year)))
  (lengthOfYear [_] (year-days year))
  (isValidDay [this day] (<= 1 day (.lengthOfMonth this)))
  (fieldValue [_ field] (month-field year month field))
  (narrowedRange [_ field] (era-range year field))
  (withField [this field value] (.atMonthCount this (with-month-field year month field value)))
  (monthCount [_] (month-count year month))
  (atMonthCount [_ months] (YearMonth. (year-of-count months) (inc (mod months 12))))
  (hasUnit [_ unit] (and (.isDateBased unit) (nil? (unit-days unit))))
  (plusUnits [this amount unit] (.plusMonthUnits this amount unit))
  (ownKind [_ other] (YearMonth/from other))
  (unitsUntil [this end unit] (.monthUnitsUntil this end (k/- (.monthCount end) (.monthCount this)) unit))
  (adjustInto [this temporal] (.with temporal ChronoField/PROLEPTIC_MONTH (.monthCount this)))
  (atDay [_ day] (LocalDate/of year month day))
  (atEndOfMonth [this] (local-date year month (.lengthOfMonth this)))
  (compareTo [_ other]
    (let [^YearMonth that (expect-instance YearMonth other)]
      (first-order (k/- year (.-year that)) (k/- month (.-month that)))))
  (hashCode [_] (k/bit-xor year (k/shift-left month 27)))
  (toString [_] (k/concat (if (k/< year 0) "-" "") (zero-padded (k/abs year) 4) "-" (zero-padded month 2))))

(defn YearMonth/of [year month] (YearMonth. (checked ChronoField/YEAR year) (month-number month)))

(defn YearMonth/from [temporal]
  (converting YearMonth temporal
              (YearMonth/of (.get temporal ChronoField/YEAR) (.get temporal ChronoField/MONTH_OF_YEAR))))

(defn YearMonth/now
  ([] (YearMonth/from (ZonedDateTime/now)))
  ([source] (YearMonth/from (ZonedDateTime/now source))))

(defn YearMonth/parse
  ([text] (YearMonth/parse text (k/constant (DateTimeFormatter/ofPattern "uuuu-MM"))))
  ([text formatter] (parse-as YearMonth/from text formatter)))

(defclass java.time.MonthDay [month day] [TimeValue TimeOrder Formattable TemporalAdjuster]
  (getMonthValue [_] month)
  (getMonth [_] (Month/of month))
  (getDayOfMonth [_] day)
  (isValidYear [_ year] (k/<= day (month-days month (leap-year? (long year)))))
  (fieldValue [_ field] (case (field-label field) "MONTH_OF_YEAR" month "DAY_OF_MONTH" day nil))
  (narrowedRange [_ field]
    (when (k/= field ChronoField/DAY_OF_MONTH)
      (ValueRange/of 1 (month-days month false) (month-days month true))))
  (with [this other] (.withMonth this (expect-instance Month other)))
  (withMonth [_ n] (let [m (month-number n)] (MonthDay. m (min day (month-days m true)))))
  (withDayOfMonth [_ n] (MonthDay/of month n))
  (atYear [this year] (LocalDate/of year month (if (.isValidYear this year) day 28)))
  (adjustInto [_ temporal]
    (let [moved (.with temporal ChronoField/MONTH_OF_YEAR month)]
      (.with moved ChronoField/DAY_OF_MONTH (min day (.getMaximum (.range moved ChronoField/DAY_OF_MONTH))))))
  (compareTo [_ other]
    (let [^MonthDay that (expect-instance MonthDay other)]
      (first-order (k/- month (.-month that)) (k/- day (.-day that)))))
  (hashCode [_] (k/+ (k/* month 64) day))
  (toString [_] (k/concat "--" (zero-padded month 2) "-" (zero-padded day 2))))

(defn MonthDay/of [month day]
  (let [m (month-number month)
        d (checked ChronoField/DAY_OF_MONTH day)]
    (if (k/> d (month-days m true))
      (fail (str "Illegal value for DayOfMonth field, value " d " is not valid for month " (Month/of m)))
      (MonthDay. m d))))

(defn MonthDay/from [temporal]
  (converting MonthDay temporal
              (MonthDay/of (.get temporal ChronoField/MONTH_OF_YEAR) (.get temporal ChronoField/DAY_OF_MONTH))))

(defn MonthDay/now
  ([] (MonthDay/from (ZonedDateTime/now)))
  ([source] (MonthDay/from (ZonedDateTime/now source))))

(defn MonthDay/parse
  ([text] (MonthDay/parse text (k/constant (DateTimeFormatter/ofPattern "--MM-dd"))))
  ([text formatter] (parse-as MonthDay/from text formatter)))
