;; What a java.util.Date shows in the default zone, and java.sql.Timestamp.
(ns jolt.time)

(defn- local-parts
  "[epoch-day millis-of-day] on the clocks of a zone."
  [zone millis]
  (let [[days clock] (days-and-millis millis)
        local (k/+ clock (millis-offset zone millis))]
    [(k/+ days (k/div local day-millis)) (k/mod local day-millis)]))

(defn- date-text-in-zone [millis]
  (let [zone (default-time-zone)
        [days clock] (local-parts zone millis)
        [year month day] (calendar-date days)]
    (k/concat (abbreviation "ThuFriSatSunMonTueWed" (k/mod days 7)) " "
              (abbreviation "JanFebMarAprMayJunJulAugSepOctNovDec" (k/- month 1)) " "
              (zero-padded day 2) " " (clock-text clock) " " (abbreviation-at zone millis) " " (k/integer-text year))))

(defn- clock-millis
  "The time of a date and time in UTC, as the old constructors take them. Any may be out of range."
  [year month day hour minute second]
  (let [days (epoch-day (+ 1900 (int year) (k/div (int month) 12)) (inc (mod (int month) 12)) (int day))]
    (* 1000 (+ (* day-seconds days) (* 3600 (int hour)) (* 60 (int minute)) (int second)))))

(defn- local-millis [year month day hour minute second]
  (millis-of-local (default-time-zone) (clock-millis year month day hour minute second)))

(defn- local-fields
  "The arguments of local-millis for a Date, and then its day of the week."
  [date]
  (let [[days clock] (local-parts (default-time-zone) (.getTime date))
        [year month day] (calendar-date days)]
    [(k/- year 1900) (k/- month 1) day (k/div clock 3600000) (k/mod (k/div clock 60000) 60)
     (k/mod (k/div clock 1000) 60) (k/mod (weekday days) 7)]))

(defn- set-local-field! [date index value]
  (.setTime date (+ (apply local-millis (pop (assoc (local-fields date) index value))) (mod (.getTime date) 1000))))

(extend-class Date
  (toString [this] (date-text-in-zone (.getTime this)))
  (getYear [this] (nth (local-fields this) 0))
  (getMonth [this] (nth (local-fields this) 1))
  (getDate [this] (nth (local-fields this) 2))
  (getHours [this] (nth (local-fields this) 3))
  (getMinutes [this] (nth (local-fields this) 4))
  (getSeconds [this] (nth (local-fields this) 5))
  (getDay [this] (nth (local-fields this) 6))
  (setYear [this n] (set-local-field! this 0 n))
  (setMonth [this n] (set-local-field! this 1 n))
  (setDate [this n] (set-local-field! this 2 n))
  (setHours [this n] (set-local-field! this 3 n))
  (setMinutes [this n] (set-local-field! this 4 n))
  (setSeconds [this n] (set-local-field! this 5 n))
  (toGMTString [this]
    (.format (doto (SimpleDateFormat. "d MMM y HH:mm:ss 'GMT'") (.setTimeZone (offset-time-zone 0))) this))
  (getTimezoneOffset [this] (quot (millis-offset (default-time-zone) (.getTime this)) -60000)))

(defn Date/UTC [year month day hour minute second]
  (clock-millis year month day hour minute second))

;; time includes the milliseconds of nanos.
(defclass java.sql.Timestamp [nanos] [Date]
  (getNanos [_] nanos)
  (setNanos [_ n]
    (when-not (<= 0 n 999999999) (bad-argument "nanos > 999999999 or < 0"))
    (set! nanos (int n))
    (set! time (+ (- time (mod time 1000)) (quot nanos 1000000)))
    nil)
  (setTime [_ millis]
    (set! time (long millis))
    (set! nanos (* 1000000 (mod time 1000)))
    nil)
  (toInstant [_] (instant (floor-div time 1000) nanos))
  (toLocalDateTime [this]
    (let [[year month day hour minute second] (local-fields this)]
      (LocalDateTime/of (+ 1900 year) (inc month) day hour minute second nanos)))
  (compareTo [this other] (compare (compare (.toInstant this) (.toInstant (expect-instance Date other))) 0))
  (before [this other] (neg? (.compareTo this other)))
  (after [this other] (pos? (.compareTo this other)))
  (equals [this other] (and (instance? Timestamp other) (zero? (.compareTo this other))))
  (clone [_] (k/make Timestamp time nanos))
  (toString [_]
    (let [[days clock] (local-parts (default-time-zone) time)]
      (k/concat (calendar-date-text days) " " (clock-text clock) "."
                (if (k/= nanos 0) "0" (trim-zero-digits (zero-padded nanos 9))))))
  (printTo [_ writer] (print-instant writer time (zero-padded nanos 9) "-00:00")))

(defn Timestamp/new [millis]
  (doto (k/make Timestamp 0 0) (.setTime millis)))

(defn Timestamp/from [moment]
  (doto (Timestamp. (.toEpochMilli (expect-instance Instant moment))) (.setNanos (.getNano moment))))

(def ^:private timestamp-format
  (-> (DateTimeFormatterBuilder.)
      (.appendPattern "uuuu-M-d H:m:s")
      (.appendFraction ChronoField/NANO_OF_SECOND 0 9 true)
      .toFormatter
      (.withResolverStyle ResolverStyle/LENIENT)))

(defn Timestamp/valueOf [source]
  (let [local (if (string? source)
                (try (LocalDateTime/parse (.trim source) timestamp-format)
                     (catch DateTimeParseException _
                            (bad-argument "Timestamp format must be yyyy-mm-dd hh:mm:ss[.fffffffff]")))
                (expect-instance LocalDateTime source))]
    (doto (Timestamp. (local-millis (- (.getYear local) 1900) (dec (.getMonthValue local)) (.getDayOfMonth local)
                                    (.getHour local) (.getMinute local) (.getSecond local)))
      (.setNanos (.getNano local)))))
