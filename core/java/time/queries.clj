;; The parts that a value may have. Each method gives nil for a value without that part.
(ns jolt.time)

(extend-class TemporalAccessor
  (datePart [this] (some-> (supported-value this ChronoField/EPOCH_DAY) LocalDate/ofEpochDay))
  (timePart [this] (some-> (supported-value this ChronoField/NANO_OF_DAY) LocalTime/ofNanoOfDay))
  (offsetPart [this] (some-> (supported-value this ChronoField/OFFSET_SECONDS) ZoneOffset/ofTotalSeconds))
  (zonePart [_] nil)
  (chronologyPart [this]
    (when (or (.isSupported this ChronoField/YEAR) (.isSupported this ChronoField/MONTH_OF_YEAR))
      IsoChronology/INSTANCE))
  (precisionPart [this]
    (when (instance? TimePoint this)
      (some (fn [unit] (when (.hasUnit this unit) unit)) (ChronoUnit/values)))))

(defn- zone-or-offset [temporal]
  (or (.zonePart temporal) (.offsetPart temporal)))

(defclass jolt.TimeQuery [label answer] [TemporalQuery]
  (queryFrom [_ temporal] (answer temporal))
  (toString [_] label))

(defclass java.time.temporal.TemporalQueries [] [])

(defn TemporalQueries/localDate [] (k/constant (TimeQuery. "LocalDate" (fn [t] (.datePart t)))))
(defn TemporalQueries/localTime [] (k/constant (TimeQuery. "LocalTime" (fn [t] (.timePart t)))))
(defn TemporalQueries/offset [] (k/constant (TimeQuery. "ZoneOffset" (fn [t] (.offsetPart t)))))
(defn TemporalQueries/zoneId [] (k/constant (TimeQuery. "ZoneId" (fn [t] (.zonePart t)))))
(defn TemporalQueries/zone [] (k/constant (TimeQuery. "Zone" zone-or-offset)))
(defn TemporalQueries/chronology [] (k/constant (TimeQuery. "Chronology" (fn [t] (.chronologyPart t)))))
(defn TemporalQueries/precision [] (k/constant (TimeQuery. "Precision" (fn [t] (.precisionPart t)))))
