;; LocalTime and OffsetTime.
(ns jolt.time)

(definterface jolt.AtTime [ClockSteps Formattable]
  (getHour [this] (.fieldValue this ChronoField/HOUR_OF_DAY))
  (getMinute [this] (.fieldValue this ChronoField/MINUTE_OF_HOUR))
  (getSecond [this] (.fieldValue this ChronoField/SECOND_OF_MINUTE))
  (getNano [this] (.fieldValue this ChronoField/NANO_OF_SECOND))
  (withHour [this n] (.with this ChronoField/HOUR_OF_DAY n))
  (withMinute [this n] (.with this ChronoField/MINUTE_OF_HOUR n))
  (withSecond [this n] (.with this ChronoField/SECOND_OF_MINUTE n))
  (withNano [this n] (.with this ChronoField/NANO_OF_SECOND n))
  (truncatedTo [this unit]
    (let [nanos (.fieldValue this ChronoField/NANO_OF_DAY)]
      (.withField this ChronoField/NANO_OF_DAY (k/- nanos (k/mod nanos (truncation-nanos unit)))))))

(defn- nanos-within-day
  "What an amount of a unit adds to a time of day, beyond whole days."
  [amount unit]
  (k/* (unit-nanos unit) (rem amount (k// day-nanos (unit-nanos unit)))))

(defclass java.time.LocalTime [nanos] [TimePoint AtTime TimeOrder TemporalAdjuster]
  (toNanoOfDay [_] nanos)
  (toSecondOfDay [_] (k/div nanos second-nanos))
  (timePart [this] this)
  (fieldValue [_ field] (when (.isTimeBased field) (clock-field nanos field)))
  (withField [_ field value] (LocalTime. (with-clock-field nanos field value)))
  (hasUnit [_ unit] (.isTimeBased unit))
  (plusUnits [_ amount unit] (LocalTime. (k/mod (k/+ nanos (nanos-within-day amount unit)) day-nanos)))
  (ownKind [_ other] (LocalTime/from other))
  (unitsUntil [_ end unit] (quot (k/- (.toNanoOfDay end) nanos) (unit-nanos unit)))
  (adjustInto [_ temporal] (.with temporal ChronoField/NANO_OF_DAY nanos))
  (atDate [this date] (LocalDateTime/of date this))
  (atOffset [this offset] (OffsetTime/of this offset))
  (toEpochSecond [this date offset] (.toEpochSecond (LocalDateTime/of date this) offset))
  (compareTo [_ other] (compare nanos (.toNanoOfDay (expect-instance LocalTime other))))
  (hashCode [_] (long-hash nanos))
  (toString [_]
    (let [clock (clock-text (k/div nanos 1000000))]
      (if (k/= 0 (k/mod nanos minute-nanos))
        (k/offset-slice clock 0 5)
        (k/concat clock (fraction-text (k/mod nanos second-nanos)))))))

(def LocalTime/MIDNIGHT (k/make LocalTime 0))
(def LocalTime/MIN LocalTime/MIDNIGHT)
(def LocalTime/NOON (k/make LocalTime 43200000000000))
(def LocalTime/MAX (k/make LocalTime 86399999999999))

(defn LocalTime/of
  ([hour minute] (LocalTime/of hour minute 0 0))
  ([hour minute second] (LocalTime/of hour minute second 0))
  ([hour minute second nanos]
   (LocalTime. (k/+ (k/+ (k/* (checked ChronoField/HOUR_OF_DAY hour) hour-nanos)
                         (k/* (checked ChronoField/MINUTE_OF_HOUR minute) minute-nanos))
                    (k/+ (k/* (checked ChronoField/SECOND_OF_MINUTE second) second-nanos)
                         (checked ChronoField/NANO_OF_SECOND nanos))))))

(defn LocalTime/ofNanoOfDay [n] (LocalTime. (checked ChronoField/NANO_OF_DAY n)))
(defn LocalTime/ofSecondOfDay [n] (LocalTime. (k/* (checked ChronoField/SECOND_OF_DAY n) second-nanos)))
(defn LocalTime/ofInstant [moment zone] (.toLocalTime (OffsetTime/ofInstant moment zone)))
(defn LocalTime/from [temporal] (converting LocalTime temporal (.timePart temporal)))

(defn LocalTime/now
  ([] (.toLocalTime (ZonedDateTime/now)))
  ([source] (.toLocalTime (ZonedDateTime/now source))))

(defn LocalTime/parse
  ([text] (LocalTime/parse text DateTimeFormatter/ISO_LOCAL_TIME))
  ([text formatter] (parse-as LocalTime/from text formatter)))

;; isBefore and its kin compare the moments alone, by momentOrder.
(definterface jolt.MomentOrder [TimeOrder]
  (isBefore [this other] (neg? (.momentOrder this (same-class this other))))
  (isAfter [this other] (pos? (.momentOrder this (same-class this other))))
  (isEqual [this other] (zero? (.momentOrder this (same-class this other)))))

(defn- utc-nanos [^OffsetTime t]
  (k/- (.toNanoOfDay (.-local t)) (k/* (.getTotalSeconds (.-offset t)) second-nanos)))

(defclass java.time.OffsetTime [local offset] [TimePoint AtTime MomentOrder TemporalAdjuster]
  (toLocalTime [_] local)
  (getOffset [_] offset)
  (fieldValue [_ field] (or (.fieldValue local field) (.fieldValue offset field)))
  (withField [_ field value]
    (if (k/= field ChronoField/OFFSET_SECONDS)
      (OffsetTime. local (ZoneOffset/ofTotalSeconds value))
      (OffsetTime. (.withField local field value) offset)))
  (hasUnit [_ unit] (.isTimeBased unit))
  (plusUnits [_ amount unit] (OffsetTime. (.plusUnits local amount unit) offset))
  (ownKind [_ other] (OffsetTime/from other))
  (unitsUntil [this end unit] (quot (k/- (utc-nanos end) (utc-nanos this)) (unit-nanos unit)))
  (withOffsetSameLocal [_ other] (OffsetTime/of local other))
  (withOffsetSameInstant [_ other]
    (OffsetTime. (.plusSeconds local (k/- (.getTotalSeconds other) (.getTotalSeconds offset))) other))
  (adjustInto [_ temporal] (.adjustInto offset (.adjustInto local temporal)))
  (atDate [_ date] (OffsetDateTime/of date local offset))
  (toEpochSecond [_ date] (.toEpochSecond local date offset))
  (momentOrder [this other] (compare (utc-nanos this) (utc-nanos other)))
  (compareTo [this other]
    (first-order (.momentOrder this (same-class this other)) (.compareTo local (.toLocalTime other))))
  (hashCode [_] (k/bit-xor (.hashCode local) (.hashCode offset)))
  (toString [_] (k/concat (.toString local) (.toString offset))))

(defn OffsetTime/of
  ([local offset] (OffsetTime. (expect-instance LocalTime local) (expect-instance ZoneOffset offset)))
  ([hour minute second nanos offset] (OffsetTime/of (LocalTime/of hour minute second nanos) offset)))

(def OffsetTime/MIN (OffsetTime. LocalTime/MIN ZoneOffset/MAX))
(def OffsetTime/MAX (OffsetTime. LocalTime/MAX ZoneOffset/MIN))

(defn OffsetTime/ofInstant [moment zone]
  (let [offset (zone-offset-at zone (.getEpochSecond (expect-instance Instant moment)))]
    (OffsetTime. (clock-at (+ (.getEpochSecond moment) (.getTotalSeconds offset)) (.getNano moment)) offset)))

(defn- clock-at [local-second nanos]
  (LocalTime. (k/+ (k/* (mod local-second day-seconds) second-nanos) nanos)))

(defn OffsetTime/from [temporal]
  (converting OffsetTime temporal (OffsetTime. (LocalTime/from temporal) (ZoneOffset/from temporal))))

(defn OffsetTime/now
  ([] (OffsetTime/from (ZonedDateTime/now)))
  ([source] (OffsetTime/from (ZonedDateTime/now source))))

(defn OffsetTime/parse
  ([text] (OffsetTime/parse text DateTimeFormatter/ISO_OFFSET_TIME))
  ([text formatter] (parse-as OffsetTime/from text formatter)))
