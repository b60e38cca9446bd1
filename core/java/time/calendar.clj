;; The ISO calendar: months, weekdays and eras, and the fields of a year and a month.
(ns jolt.time)

(defn- leap-year? [year]
  (zero? (mod year (if (zero? (mod year 100)) 400 4))))

(defn- month-days [month leap?]
  (case month 2 (if leap? 29 28) (4 6 9 11) 30 31))

(defn- year-days [year]
  (if (leap-year? year) 366 365))

(defn- iso-day
  "The days from 1970-01-01 to a date."
  [year month day]
  (day-in-calendar gregorian-year-start year month day))

(defn- iso-date
  "[year month day] of an epoch day."
  [days]
  (date-in-calendar gregorian-year-start days))

(defn- weekday
  "From 1 for Monday to 7, for an epoch day."
  [days]
  (k/+ 1 (k/mod (k/+ days 3) 7)))

(defn- year-field [year field]
  (case (field-label field)
    "YEAR" year
    "YEAR_OF_ERA" (if (k/< year 1) (k/- 1 year) year)
    "ERA" (if (k/< year 1) 0 1)
    nil))

(defn- month-count [year month]
  (k/+ (k/* year 12) (k/- month 1)))

(defn- month-field [year month field]
  (case (field-label field)
    "MONTH_OF_YEAR" month
    "PROLEPTIC_MONTH" (month-count year month)
    (year-field year field)))

(defn- with-month-field
  "The count of months since year 0, once a field of the year or the month is set."
  [year month field value]
  (case (field-label field)
    "PROLEPTIC_MONTH" value
    "MONTH_OF_YEAR" (month-count year value)
    "YEAR" (month-count value month)
    "YEAR_OF_ERA" (month-count (if (k/< year 1) (k/- 1 value) value) month)
    (month-count (if (k/= value (year-field year field)) year (k/- 1 year)) month)))

(defn- era-range [year field]
  (when (k/= field ChronoField/YEAR_OF_ERA)
    (ValueRange/of 1 (if (k/< year 1) 1000000000 999999999))))

;; A class supplies monthCount, and atMonthCount, which gives the same kind of value in another month.
(definterface jolt.MonthArithmetic [TimePoint]
  (plusMonthUnits [this amount unit]
    (if (k/= unit ChronoUnit/ERAS)
      (.with this ChronoField/ERA (+ (.getLong this ChronoField/ERA) amount))
      (.atMonthCount this (+ (.monthCount this) (* amount (unit-months unit))))))
  (monthUnitsUntil [this end months unit]
    (if (k/= unit ChronoUnit/ERAS)
      (k/- (.getLong end ChronoField/ERA) (.getLong this ChronoField/ERA))
      (quot months (unit-months unit)))))

(defn- year-of-count [months]
  (checked ChronoField/YEAR (floor-div months 12)))

(definterface jolt.YearSteps []
  (plusYears [this n] (.plus this n ChronoUnit/YEARS))
  (minusYears [this n] (minus-units this n ChronoUnit/YEARS)))

(definterface jolt.InMonth [YearSteps]
  (getYear [this] (.fieldValue this ChronoField/YEAR))
  (getMonthValue [this] (.fieldValue this ChronoField/MONTH_OF_YEAR))
  (getMonth [this] (Month/of (.getMonthValue this)))
  (withYear [this n] (.with this ChronoField/YEAR n))
  (withMonth [this n] (.with this ChronoField/MONTH_OF_YEAR n))
  (plusMonths [this n] (.plus this n ChronoUnit/MONTHS))
  (minusMonths [this n] (minus-units this n ChronoUnit/MONTHS)))

;; A constant that is the value of one field, which ownField gives.
(definterface jolt.FieldConstant [TimeValue TemporalAdjuster]
  (getValue [this] (k/+ (.ordinal this) (.getMinimum (.range (.ownField this)))))
  (fieldValue [this field] (when (k/= field (.ownField this)) (.getValue this)))
  (precisionPart [this] (.getBaseUnit (.ownField this)))
  (adjustInto [this temporal] (.with temporal (.ownField this) (.getValue this)))
  (getDisplayName [this style locale] (field-text (.ownField this) (.getValue this) style locale)))

(defclass java.time.DayOfWeek [] [Enum FieldConstant]
  (ownField [_] ChronoField/DAY_OF_WEEK)
  (chronologyPart [_] nil)
  (plus [_ n] (DayOfWeek/of (inc (mod (+ position (rem (long n) 7)) 7))))
  (minus [this n] (.plus this (- (rem (long n) 7)))))

(defconstants DayOfWeek MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY SUNDAY)

(defclass java.time.Month [] [Enum FieldConstant]
  (ownField [_] ChronoField/MONTH_OF_YEAR)
  (plus [_ n] (Month/of (inc (mod (+ position (rem (long n) 12)) 12))))
  (minus [this n] (.plus this (- (rem (long n) 12))))
  (length [_ leap?] (month-days (inc position) leap?))
  (minLength [this] (.length this false))
  (maxLength [this] (.length this true))
  (firstDayOfYear [_ leap?] (let [year (if leap? 4 1)] (k/- (iso-day year (inc position) 1) (iso-day year 1 0))))
  (firstMonthOfQuarter [_] (Month/of (inc (- position (mod position 3))))))

(defconstants Month JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER NOVEMBER DECEMBER)

(definterface java.time.chrono.Era [TemporalAccessor TemporalAdjuster])

(defclass java.time.chrono.IsoEra [] [Enum FieldConstant Era]
  (ownField [_] ChronoField/ERA)
  (chronologyPart [_] nil))

(defconstants IsoEra BCE CE)

(defn- constant-at [constants index class-label value]
  (if (k/index? index (alength constants))
    (aget constants index)
    (fail (str "Invalid value for " class-label ": " value))))

(defn DayOfWeek/of [n] (constant-at (k/constant (DayOfWeek/values)) (dec (int n)) "DayOfWeek" n))
(defn Month/of [n] (constant-at (k/constant (Month/values)) (dec (int n)) "MonthOfYear" n))
(defn IsoEra/of [n] (constant-at (IsoEra/values) (int n) "IsoEra" n))

(defn DayOfWeek/from [temporal] (converting DayOfWeek temporal (DayOfWeek/of (.get temporal ChronoField/DAY_OF_WEEK))))
(defn Month/from [temporal] (converting Month temporal (Month/of (.get temporal ChronoField/MONTH_OF_YEAR))))

(definterface java.time.chrono.Chronology [Comparable])

(defclass java.time.chrono.IsoChronology [] [Chronology Serializable]
  (getId [_] "ISO")
  (getCalendarType [_] "iso8601")
  (isIsoBased [_] true)
  (isLeapYear [_ year] (leap-year? (long year)))
  (range [_ field] (.range field))
  (eraOf [_ n] (IsoEra/of n))
  (date [_ temporal] (LocalDate/from temporal))
  (date [_ year month day] (LocalDate/of year month day))
  (dateEpochDay [_ days] (LocalDate/ofEpochDay days))
  (compareTo [_ _other] 0)
  (toString [_] "ISO"))

(def IsoChronology/INSTANCE (k/make IsoChronology))
