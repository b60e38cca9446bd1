;; Calendar and GregorianCalendar. Like a Date's, their calendar is Julian before 15 October 1582.
(ns jolt.time)

(def Calendar/JANUARY 0)
(def Calendar/FEBRUARY 1)
(def Calendar/MARCH 2)
(def Calendar/APRIL 3)
(def Calendar/MAY 4)
(def Calendar/JUNE 5)
(def Calendar/JULY 6)
(def Calendar/AUGUST 7)
(def Calendar/SEPTEMBER 8)
(def Calendar/OCTOBER 9)
(def Calendar/NOVEMBER 10)
(def Calendar/DECEMBER 11)
(def Calendar/SUNDAY 1)
(def Calendar/MONDAY 2)
(def Calendar/TUESDAY 3)
(def Calendar/WEDNESDAY 4)
(def Calendar/THURSDAY 5)
(def Calendar/FRIDAY 6)
(def Calendar/SATURDAY 7)
(def Calendar/AM 0)
(def Calendar/PM 1)
(def Calendar/SHORT 1)
(def Calendar/LONG 2)
(def Calendar/SHORT_FORMAT 1)
(def Calendar/LONG_FORMAT 2)
(def Calendar/NARROW_FORMAT 4)
(def Calendar/SHORT_STANDALONE 32769)
(def Calendar/LONG_STANDALONE 32770)
(def GregorianCalendar/BC 0)
(def GregorianCalendar/AD 1)

(defn- field-index [field]
  (if (k/index? field 17)
    field
    (throw (ArrayIndexOutOfBoundsException. (str "Index " field " out of bounds for length 17")))))

(defn- calendar-day [^Calendar calendar]
  (nth (local-parts (.-zone calendar) (.getTimeInMillis calendar)) 0))

(defn- move-to-month!
  "Sets the year and the month, which may be out of range. The day stays, or becomes the last of that month."
  [calendar year month]
  (let [[new-year new-month last-day] (signed-calendar-date (k/- (old-month-start year (k/+ month 1)) 1))
        day (min last-day (.get calendar Calendar/DAY_OF_MONTH))]
    (.set calendar Calendar/ERA (if (k/< new-year 1) 0 1))
    (.set calendar (if (k/< new-year 1) (k/- 1 new-year) new-year) (k/- new-month 1) day)))

(defn- add-days!
  "Keeps the time on the clock, unless that does not exist on the new day."
  [^Calendar calendar days extra-millis]
  (let [zone (.-zone calendar)
        start (.getTimeInMillis calendar)
        plain (+ start (* days day-millis) extra-millis)
        kept (+ plain (- (millis-offset zone start) (millis-offset zone plain)))]
    (set-calendar-time! calendar (if (k/= (millis-offset zone kept) (millis-offset zone plain)) kept plain))))

(defn- add-to-calendar! [calendar field n]
  (let [fields (settled-fields calendar)
        year (signed-year fields)
        month (k/aget fields Calendar/MONTH)
        add-millis! (fn [length] (set-calendar-time! calendar (+ (.getTimeInMillis calendar) (* n length))))]
    (case (get calendar-field-names field)
      "ERA" (.set calendar field (max 0 (min 1 (+ n (k/aget fields field)))))
      "YEAR" (move-to-month! calendar (+ year n) month)
      "MONTH" (move-to-month! calendar year (+ month n))
      ("WEEK_OF_YEAR" "WEEK_OF_MONTH" "DAY_OF_WEEK_IN_MONTH") (add-days! calendar (* 7 n) 0)
      ("DAY_OF_MONTH" "DAY_OF_YEAR" "DAY_OF_WEEK") (add-days! calendar n 0)
      "AM_PM" (add-days! calendar 0 (* n 43200000))
      ("HOUR" "HOUR_OF_DAY") (add-millis! 3600000)
      "MINUTE" (add-millis! 60000)
      "SECOND" (add-millis! 1000)
      "MILLISECOND" (add-millis! 1)
      (bad-argument (str "Cannot add to field " field)))))

(defn- roll-hour!
  "An hour that would stay as it is, after a whole cycle or in a gap, moves on by one."
  [^Calendar calendar cycle n]
  (let [before (.get calendar Calendar/HOUR_OF_DAY)
        move! (fn [steps] (.set calendar Calendar/HOUR_OF_DAY (+ (- before (mod before cycle)) (mod (+ before steps) cycle))))]
    (move! n)
    (when (== before (.get calendar Calendar/HOUR_OF_DAY))
      (move! (+ n (if (pos? n) 1 -1))))))

(defn- roll-calendar! [^Calendar calendar field n]
  (let [fields (settled-fields calendar)
        low (nth calendar-minimums field)
        rolled (+ low (mod (+ (- (k/aget fields field) low) n) (inc (- (.getActualMaximum calendar field) low))))]
    (case (nth calendar-field-names field)
      "YEAR" (move-to-month! calendar (if (k/= 0 (k/aget fields Calendar/ERA)) (- 1 rolled) rolled) (k/aget fields Calendar/MONTH))
      "MONTH" (move-to-month! calendar (signed-year fields) rolled)
      "HOUR" (roll-hour! calendar 12 n)
      "HOUR_OF_DAY" (roll-hour! calendar 24 n)
      ("WEEK_OF_YEAR" "WEEK_OF_MONTH") (unavailable "Rolling the week of a Calendar")
      ("ZONE_OFFSET" "DST_OFFSET") (bad-argument (str "Cannot roll field " field))
      (.set calendar field rolled))))

(defn- actual-maximum [^Calendar calendar field]
  (let [fields (settled-fields calendar)
        weeks (.-weeks calendar)
        year (signed-year fields)
        start (old-month-start year (k/aget fields Calendar/MONTH))
        last-day (k/- (old-month-start year (k/+ 1 (k/aget fields Calendar/MONTH))) 1)
        next-year (old-new-year (k/+ year 1))]
    (when (and (k/< year 1) (or (k/= field Calendar/WEEK_OF_YEAR) (k/= field Calendar/WEEK_OF_MONTH)))
      (unavailable "The greatest week of a date BC, which the JDK counts in the same year AD,"))
    (case (nth calendar-field-names field)
      "DAY_OF_MONTH" (nth (calendar-date last-day) 2)
      "DAY_OF_YEAR" (k/- next-year (old-new-year year))
      "WEEK_OF_MONTH" (week-number weeks start last-day)
      "WEEK_OF_YEAR" (k/- (week-number weeks (old-new-year year) (first-week-start weeks next-year)) 1)
      "DAY_OF_WEEK_IN_MONTH" (k/+ 1 (k/div (k/- last-day (on-weekday start (k/aget fields Calendar/DAY_OF_WEEK))) 7))
      (nth calendar-maximums field))))

(defn- calendar-names
  "A map from the values of a field to their names, or nil."
  [field style locale]
  (let [named (fn [chrono-field renumber] (update-keys (value-names chrono-field style locale) renumber))]
    (case (nth calendar-field-names field)
      "ERA" (value-names ChronoField/ERA style locale)
      "AM_PM" (value-names ChronoField/AMPM_OF_DAY style locale)
      "MONTH" (named ChronoField/MONTH_OF_YEAR dec)
      "DAY_OF_WEEK" (named ChronoField/DAY_OF_WEEK (fn [day] (inc (mod day 7))))
      nil)))

(defn- refresh-fields! [^Calendar calendar]
  (when (.-millis calendar) (set-calendar-time! calendar (.-millis calendar))))

;; millis is nil once a field has been set. A field's stamp is 0 if it is unset, 1 if it was computed, and otherwise
;; its turn among those that were set.
(defclass java.util.Calendar [millis fields stamps turn zone weeks lenient?] [Comparable Serializable]
  (getTimeInMillis [this] (settled-fields this) millis)
  (setTimeInMillis [this n] (set-calendar-time! this (long n)))
  (getTime [this] (Date. (.getTimeInMillis this)))
  (setTime [this date] (set-calendar-time! this (.getTime (expect-instance Date date))))
  (toInstant [this] (Instant/ofEpochMilli (.getTimeInMillis this)))
  (get [this field] (k/aget (settled-fields this) (field-index field)))
  (isSet [_ field] (pos? (k/aget stamps (field-index field))))
  (set [_ field value]
    (k/aset fields (field-index field) (int value))
    (set! turn (k/+ turn 1))
    (k/aset stamps field turn)
    (set! millis nil))
  (set [this year month day]
    (doto this (.set Calendar/YEAR year) (.set Calendar/MONTH month) (.set Calendar/DAY_OF_MONTH day))
    nil)
  (set [this year month day hour minute]
    (doto this (.set year month day) (.set Calendar/HOUR_OF_DAY hour) (.set Calendar/MINUTE minute))
    nil)
  (set [this year month day hour minute second]
    (.set this year month day hour minute)
    (.set this Calendar/SECOND second))
  (clear [this] (dotimes [field 17] (.clear this field)))
  (clear [_ field]
    (k/aset stamps (field-index field) 0)
    (set! millis nil))
  (add [this field n] (when-not (zero? n) (add-to-calendar! this field (int n))))
  (roll [this field n]
    (when-not (and (number? n) (zero? n)) (roll-calendar! this (field-index field) (case n true 1 false -1 (int n)))))
  (getMinimum [_ field] (nth calendar-minimums (field-index field)))
  (getMaximum [_ field] (nth calendar-maximums (field-index field)))
  (getActualMaximum [this field] (actual-maximum this (field-index field)))
  (getActualMinimum [this field]
    (if (k/= field Calendar/WEEK_OF_MONTH)
      (let [start (k/- (calendar-day this) (k/- (.get this Calendar/DAY_OF_MONTH) 1))] (week-number weeks start start))
      (.getMinimum this field)))
  (getDisplayName [this field style locale]
    (let [width (case (bit-and style 7) 2 TextStyle/FULL 4 TextStyle/NARROW TextStyle/SHORT)]
      (get (calendar-names (field-index field) (if (> style 7) (.asStandalone width) width) locale) (.get this field))))
  (getTimeZone [_] zone)
  (setTimeZone [this other]
    (set! zone (expect-instance TimeZone other))
    (refresh-fields! this))
  (isLenient [_] lenient?)
  (setLenient [_ on?] (set! lenient? on?) nil)
  (getFirstDayOfWeek [_] (inc (mod (.getValue (.getFirstDayOfWeek weeks)) 7)))
  (getMinimalDaysInFirstWeek [_] (.getMinimalDaysInFirstWeek weeks))
  (setFirstDayOfWeek [this day]
    (set! weeks (weeks-from (inc (mod (- (int day) 2) 7)) (.getMinimalDaysInFirstWeek weeks)))
    (refresh-fields! this))
  (setMinimalDaysInFirstWeek [this n]
    (set! weeks (WeekFields/of (.getFirstDayOfWeek weeks) n))
    (refresh-fields! this))
  (isWeekDateSupported [_] true)
  (getWeekYear [this] (week-year weeks old-new-year (signed-year (settled-fields this)) (calendar-day this)))
  (getWeeksInWeekYear [this]
    (let [year (.getWeekYear this)]
      (k/- (week-number weeks (old-new-year year) (first-week-start weeks (old-new-year (k/+ year 1)))) 1)))
  (setWeekDate [this year week day]
    (when-not (<= 1 day 7) (bad-argument (str "invalid dayOfWeek: " day)))
    (let [days (+ (on-weekday (first-week-start weeks (old-new-year (int year))) day) (* 7 (dec week)))
          [y month date] (signed-calendar-date days)]
      (when-not (or lenient? (== year (week-year weeks old-new-year y days))) (bad-argument "WEEK_OF_YEAR"))
      (.set this Calendar/ERA (if (k/< y 1) 0 1))
      (.set this (if (k/< y 1) (k/- 1 y) y) (dec month) date)))
  (getCalendarType [_] "gregory")
  (compareTo [this other]
    (compare (.getTimeInMillis (.clone this)) (.getTimeInMillis (.clone (expect-instance Calendar other)))))
  (before [this other] (and (instance? Calendar other) (neg? (.compareTo this other))))
  (after [this other] (and (instance? Calendar other) (pos? (.compareTo this other))))
  (equals [this other]
    (let [^Calendar that other]
      (and (instance? Calendar that) (zero? (.compareTo this that)) (.equals zone (.-zone that))
           (k/= weeks (.-weeks that)) (k/= lenient? (.-lenient? that)))))
  (hashCode [this] (long-hash (.getTimeInMillis (.clone this))))
  (clone [_] (k/make GregorianCalendar millis (k/aclone fields) (k/aclone stamps) turn (.clone zone) weeks lenient?))
  (printTo [this writer]
    (let [offset (millis-offset zone (.getTimeInMillis this))]
      (print-instant writer (+ millis offset) (zero-padded (mod millis 1000) 3)
                     (offset-text (* 60 (quot offset 60000)))))))

(defclass java.util.GregorianCalendar [] [Calendar]
  (isLeapYear [_ year] (if (> year 1582) (leap-year? year) (zero? (mod year 4))))
  (getGregorianChange [_] (Date. (* first-gregorian-day day-millis)))
  (toZonedDateTime [this] (.atZone (.toInstant this) (.toZoneId zone))))

(defn- blank-calendar [zone locale]
  (k/make GregorianCalendar nil (k/filled-array 17 0) (k/filled-array 17 0) 1 (expect-instance TimeZone zone)
          (locale-weeks (check-plain-digits locale)) true))

(defn Calendar/getInstance
  ([] (Calendar/getInstance (TimeZone/getDefault)))
  ([setting]
   (if (instance? Locale setting)
     (Calendar/getInstance (TimeZone/getDefault) setting)
     (Calendar/getInstance setting (Locale/getDefault))))
  ([zone locale] (doto (blank-calendar zone locale) (.setTimeInMillis (System/currentTimeMillis)))))

(defn GregorianCalendar/new
  ([] (Calendar/getInstance))
  ([setting] (Calendar/getInstance setting))
  ([zone locale] (Calendar/getInstance zone locale))
  ([year month day] (GregorianCalendar/new year month day 0 0 0))
  ([year month day hour minute] (GregorianCalendar/new year month day hour minute 0))
  ([year month day hour minute second]
   (doto (blank-calendar (TimeZone/getDefault) (Locale/getDefault)) (.set year month day hour minute second))))

(defn GregorianCalendar/from [zoned]
  (doto (blank-calendar (TimeZone/getTimeZone (.getZone (expect-instance ZonedDateTime zoned))) Locale/UK)
    (.setTime (Date/from (.toInstant zoned)))))
