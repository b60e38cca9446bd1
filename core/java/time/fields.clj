;; The fields of dates and times, and the values that each can take.
(ns jolt.time)

(defn- long-hash [n]
  (.hashCode (long n)))

(defclass java.time.temporal.ValueRange [low highest-low lowest-high high] [Serializable]
  (getMinimum [_] low)
  (getLargestMinimum [_] highest-low)
  (getSmallestMaximum [_] lowest-high)
  (getMaximum [_] high)
  (isFixed [_] (and (== low highest-low) (== lowest-high high)))
  (isIntValue [_] (and (int32? low) (int32? high)))
  (isValidValue [_ value] (and (<= low value) (<= value high)))
  (isValidIntValue [this value] (and (.isIntValue this) (.isValidValue this value)))
  (checkValidValue [this value field]
    (if (.isValidValue this value) value (out-of-range this value field)))
  (checkValidIntValue [this value field]
    (if (.isValidIntValue this value) value (out-of-range this value field)))
  (equals [this other] (and (instance? ValueRange other) (k/= (.toString this) (.toString other))))
  (hashCode [this] (.hashCode (.toString this)))
  (toString [_]
    (str low (when-not (== low highest-low) (str "/" highest-low))
         " - " lowest-high (when-not (== lowest-high high) (str "/" high)))))

(defn- out-of-range [valid value field]
  (fail (str "Invalid value " (when field (str "for " field " ")) "(valid values " valid "): " value)))

(defn ValueRange/of
  ([low high] (ValueRange/of low low high high))
  ([low lowest-high high] (ValueRange/of low low lowest-high high))
  ([low highest-low lowest-high high]
   (when (or (> low highest-low) (> lowest-high high) (> highest-low high) (> low lowest-high))
     (throw (IllegalArgumentException. "A minimum must not be above a maximum")))
   (ValueRange. (long low) (long highest-low) (long lowest-high) (long high))))

(definterface java.time.temporal.TemporalField []
  (getDisplayName [this _locale] (.toString this))
  (resolve [_ _values _partial _style] nil))

(defclass java.time.temporal.ChronoField [title base-unit range-unit valid] [Enum TemporalField]
  (getBaseUnit [_] base-unit)
  (getRangeUnit [_] range-unit)
  (range [_] valid)
  (isTimeBased [_] (k/< position 15))
  (isDateBased [_] (k/index? (k/- position 15) 13))
  (checkValidValue [this value] (checked this value))
  (checkValidIntValue [this value] (.checkValidIntValue valid (long value) this))
  (isSupportedBy [this temporal] (.isSupported temporal this))
  (rangeRefinedBy [this temporal] (.range temporal this))
  (getFrom [this temporal] (.getLong temporal this))
  (adjustInto [this temporal value] (.with temporal this value))
  (getDisplayName [_ _locale] (unavailable "The display name of a ChronoField"))
  (toString [_] title))

(defmacro ^:private values
  ([low high] `(k/make ValueRange ~low ~low ~high ~high))
  ([low lowest-high high] `(k/make ValueRange ~low ~low ~lowest-high ~high)))

(defconstants ChronoField
  (NANO_OF_SECOND "NanoOfSecond" ChronoUnit/NANOS ChronoUnit/SECONDS (values 0 999999999))
  (NANO_OF_DAY "NanoOfDay" ChronoUnit/NANOS ChronoUnit/DAYS (values 0 86399999999999))
  (MICRO_OF_SECOND "MicroOfSecond" ChronoUnit/MICROS ChronoUnit/SECONDS (values 0 999999))
  (MICRO_OF_DAY "MicroOfDay" ChronoUnit/MICROS ChronoUnit/DAYS (values 0 86399999999))
  (MILLI_OF_SECOND "MilliOfSecond" ChronoUnit/MILLIS ChronoUnit/SECONDS (values 0 999))
  (MILLI_OF_DAY "MilliOfDay" ChronoUnit/MILLIS ChronoUnit/DAYS (values 0 86399999))
  (SECOND_OF_MINUTE "SecondOfMinute" ChronoUnit/SECONDS ChronoUnit/MINUTES (values 0 59))
  (SECOND_OF_DAY "SecondOfDay" ChronoUnit/SECONDS ChronoUnit/DAYS (values 0 86399))
  (MINUTE_OF_HOUR "MinuteOfHour" ChronoUnit/MINUTES ChronoUnit/HOURS (values 0 59))
  (MINUTE_OF_DAY "MinuteOfDay" ChronoUnit/MINUTES ChronoUnit/DAYS (values 0 1439))
  (HOUR_OF_AMPM "HourOfAmPm" ChronoUnit/HOURS ChronoUnit/HALF_DAYS (values 0 11))
  (CLOCK_HOUR_OF_AMPM "ClockHourOfAmPm" ChronoUnit/HOURS ChronoUnit/HALF_DAYS (values 1 12))
  (HOUR_OF_DAY "HourOfDay" ChronoUnit/HOURS ChronoUnit/DAYS (values 0 23))
  (CLOCK_HOUR_OF_DAY "ClockHourOfDay" ChronoUnit/HOURS ChronoUnit/DAYS (values 1 24))
  (AMPM_OF_DAY "AmPmOfDay" ChronoUnit/HALF_DAYS ChronoUnit/DAYS (values 0 1))
  (DAY_OF_WEEK "DayOfWeek" ChronoUnit/DAYS ChronoUnit/WEEKS (values 1 7))
  (ALIGNED_DAY_OF_WEEK_IN_MONTH "AlignedDayOfWeekInMonth" ChronoUnit/DAYS ChronoUnit/WEEKS (values 1 7))
  (ALIGNED_DAY_OF_WEEK_IN_YEAR "AlignedDayOfWeekInYear" ChronoUnit/DAYS ChronoUnit/WEEKS (values 1 7))
  (DAY_OF_MONTH "DayOfMonth" ChronoUnit/DAYS ChronoUnit/MONTHS (values 1 28 31))
  (DAY_OF_YEAR "DayOfYear" ChronoUnit/DAYS ChronoUnit/YEARS (values 1 365 366))
  (EPOCH_DAY "EpochDay" ChronoUnit/DAYS ChronoUnit/FOREVER (values -365243219162 365241780471))
  (ALIGNED_WEEK_OF_MONTH "AlignedWeekOfMonth" ChronoUnit/WEEKS ChronoUnit/MONTHS (values 1 4 5))
  (ALIGNED_WEEK_OF_YEAR "AlignedWeekOfYear" ChronoUnit/WEEKS ChronoUnit/YEARS (values 1 53))
  (MONTH_OF_YEAR "MonthOfYear" ChronoUnit/MONTHS ChronoUnit/YEARS (values 1 12))
  (PROLEPTIC_MONTH "ProlepticMonth" ChronoUnit/MONTHS ChronoUnit/FOREVER (values -11999999988 11999999999))
  (YEAR_OF_ERA "YearOfEra" ChronoUnit/YEARS ChronoUnit/FOREVER (values 1 999999999 1000000000))
  (YEAR "Year" ChronoUnit/YEARS ChronoUnit/FOREVER (values -999999999 999999999))
  (ERA "Era" ChronoUnit/ERAS ChronoUnit/FOREVER (values 0 1))
  (INSTANT_SECONDS "InstantSeconds" ChronoUnit/SECONDS ChronoUnit/FOREVER (values -31557014167219200 31556889864403199))
  (OFFSET_SECONDS "OffsetSeconds" ChronoUnit/SECONDS ChronoUnit/FOREVER (values -64800 64800)))

(defn- field-label [^ChronoField field]
  (.-label field))

(defn- checked
  "The value as a long, if the field can have it."
  [^ChronoField field value]
  (let [^ValueRange valid (.-valid field)
        n (if (k/narrow? value) value (long value))]
    (if (and (<= (.-low valid) n) (<= n (.-high valid))) n (out-of-range valid n field))))

(defn- clock-field
  "The value of a field of the time of day."
  [nano-of-day ^ChronoField field]
  (let [base (unit-nanos (.-base-unit field))
        cycle-length (k// (unit-nanos (.-range-unit field)) base)
        value (k/mod (k/div nano-of-day base) cycle-length)]
    (if (and (k/= value 0) (k/prefix? "CLOCK" (.-label field))) cycle-length value)))

(defn- with-clock-field
  "The nanosecond of the day once a field is set. Setting milliseconds or microseconds clears what is finer."
  [nano-of-day ^ChronoField field value]
  (let [base (unit-nanos (.-base-unit field))
        whole (unit-nanos (.-range-unit field))
        finer (if (k/< base second-nanos) 0 (k/mod nano-of-day base))]
    (k/+ (k/- nano-of-day (k/mod nano-of-day whole)) (k/+ (k/mod (k/* value base) whole) finer))))
