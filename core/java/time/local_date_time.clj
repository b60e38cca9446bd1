;; java.time.LocalDateTime
(ns jolt.time)

(definterface jolt.OnDateAtTime [TimePoint OnDate AtTime]
  (toLocalDate [this] (.datePart this))
  (toLocalTime [this] (.timePart this))
  (hasUnit [_ unit] (k/not (k/= unit ChronoUnit/FOREVER)))
  (narrowedRange [this field] (.narrowedRange (.datePart this) field)))

(definterface java.time.chrono.ChronoLocalDateTime [Temporal TemporalAdjuster Comparable])

(defn- local-second
  "The seconds since 1970-01-01T00:00 on the same clock."
  [^LocalDateTime local]
  (+ (* (.toEpochDay (.-date local)) day-seconds) (.toSecondOfDay (.-clock local))))

(defclass java.time.LocalDateTime [date clock] [OnDateAtTime TimeOrder ChronoLocalDateTime]
  (datePart [_] date)
  (timePart [_] clock)
  (fieldValue [_ field] (.fieldValue (if (.isTimeBased field) clock date) field))
  (withField [_ field value]
    (if (.isTimeBased field)
      (LocalDateTime. date (.withField clock field value))
      (LocalDateTime. (.withField date field value) clock)))
  (plusUnits [_ amount unit]
    (when (and (k/= unit ChronoUnit/HALF_DAYS) (not (< -256 amount 256)))
      (unavailable "Adding 256 or more half days, for which the JDK gives a wrong date,"))
    (if (.isTimeBased unit)
      (let [nanos (k/+ (.toNanoOfDay clock) (nanos-within-day amount unit))
            days (+ (quot amount (k// day-nanos (unit-nanos unit))) (k/div nanos day-nanos))]
        (LocalDateTime. (if (zero? days) date (.plusUnits date days ChronoUnit/DAYS))
                        (LocalTime. (k/mod nanos day-nanos))))
      (LocalDateTime. (.plusUnits date amount unit) clock)))
  (ownKind [_ other] (LocalDateTime/from other))
  (unitsUntil [this end unit]
    (if (.isTimeBased unit)
      (units-in-span (- (local-second end) (local-second this)) (k/- (.getNano end) (.getNano this)) (unit-nanos unit))
      (let [last-date (.datePart end)
            direction (compare (.toEpochDay last-date) (.toEpochDay date))
            is-partial (neg? (* direction (.compareTo (.timePart end) clock)))]
        (.unitsUntil date (if is-partial (.minusDays last-date direction) last-date) unit))))
  (adjustInto [_ temporal] (.adjustInto clock (.adjustInto date temporal)))
  (atOffset [this offset] (OffsetDateTime/of this offset))
  (atZone [this zone] (ZonedDateTime/of this zone))
  (toEpochSecond [this offset] (- (local-second this) (.getTotalSeconds (expect-instance ZoneOffset offset))))
  (toInstant [this offset] (instant (.toEpochSecond this offset) (.getNano clock)))
  (isEqual [this other] (zero? (.compareTo this other)))
  (compareTo [this other]
    (first-order (.compareTo date (.datePart (same-class this other))) (.compareTo clock (.timePart other))))
  (hashCode [_] (k/bit-xor (.hashCode date) (.hashCode clock)))
  (toString [_] (k/concat (.toString date) "T" (.toString clock))))

(def LocalDateTime/MIN (LocalDateTime. LocalDate/MIN LocalTime/MIN))
(def LocalDateTime/MAX (LocalDateTime. LocalDate/MAX LocalTime/MAX))

(defn LocalDateTime/of
  ([date clock] (LocalDateTime. (expect-instance LocalDate date) (expect-instance LocalTime clock)))
  ([year month day hour minute] (LocalDateTime/of year month day hour minute 0 0))
  ([year month day hour minute second] (LocalDateTime/of year month day hour minute second 0))
  ([year month day hour minute second nanos]
   (LocalDateTime. (LocalDate/of year month day) (LocalTime/of hour minute second nanos))))

(defn LocalDateTime/ofEpochSecond [seconds nanos offset]
  (let [local (+ (long seconds) (.getTotalSeconds (expect-instance ZoneOffset offset)))]
    (LocalDateTime. (LocalDate/ofEpochDay (floor-div local day-seconds))
                    (clock-at local (checked ChronoField/NANO_OF_SECOND nanos)))))

(defn LocalDateTime/ofInstant [moment zone]
  (let [seconds (.getEpochSecond (expect-instance Instant moment))]
    (LocalDateTime/ofEpochSecond seconds (.getNano moment) (zone-offset-at zone seconds))))

(defn LocalDateTime/from [temporal]
  (converting LocalDateTime temporal (LocalDateTime. (LocalDate/from temporal) (LocalTime/from temporal))))

(defn LocalDateTime/now
  ([] (.toLocalDateTime (ZonedDateTime/now)))
  ([source] (.toLocalDateTime (ZonedDateTime/now source))))

(defn LocalDateTime/parse
  ([text] (LocalDateTime/parse text DateTimeFormatter/ISO_LOCAL_DATE_TIME))
  ([text formatter] (parse-as LocalDateTime/from text formatter)))
