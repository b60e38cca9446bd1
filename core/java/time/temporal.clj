;; What all the values of java.time share.
(ns jolt.time)

(definterface java.time.temporal.TemporalAdjuster [])
(definterface java.time.temporal.TemporalQuery [])
(definterface java.time.temporal.TemporalAmount [])

(defn- ask [query temporal]
  (if (instance? TemporalQuery query) (.queryFrom query temporal) ((expect-instance IFn query) temporal)))

(defn- supported-value [temporal field]
  (when (.isSupported temporal field) (.getLong temporal field)))

(definterface java.time.temporal.TemporalAccessor []
  (range [this field]
    (cond
      (not (instance? ChronoField field)) (.rangeRefinedBy field this)
      (.isSupported this field) (or (.narrowedRange this field) (.range field))
      :else (unsupported "field" field)))
  (get [this field]
    (let [valid (.range this field)]
      (if (or (.isIntValue valid) (instance? YearMonth this))
        (.checkValidIntValue valid (.getLong this field) field)
        (throw (UnsupportedTemporalTypeException.
                (str "Invalid field '" field "' for get() method, use getLong() instead"))))))
  (query [this query] (ask query this))
  (narrowedRange [_ _field] nil))

(definterface java.time.temporal.Temporal [TemporalAccessor]
  (with [this adjuster] (adjusted this adjuster))
  (plus [this amount] (.addTo (expect-instance TemporalAmount amount) this))
  (minus [this amount] (.subtractFrom (expect-instance TemporalAmount amount) this))
  (minus [this amount unit] (minus-units this amount unit)))

(defn- adjusted [temporal adjuster]
  (if (instance? TemporalAdjuster adjuster)
    (.adjustInto adjuster temporal)
    ((expect-instance IFn adjuster) temporal)))

(defn- minus-units [value amount unit]
  (if (== (long amount) Long/MIN_VALUE)
    (.plus (.plus value Long/MAX_VALUE unit) 1 unit)
    (.plus value (- (long amount)) unit)))

;; A class supplies fieldValue, which is nil for a ChronoField that it lacks.
(definterface jolt.TimeValue [TemporalAccessor]
  (isSupported [this part]
    (cond
      (instance? ChronoField part) (some? (.fieldValue this part))
      (instance? ChronoUnit part) (.hasUnit this part)
      :else (and (some? part) (.isSupportedBy part this))))
  (getLong [this field]
    (if (instance? ChronoField field)
      (or (.fieldValue this field) (unsupported "field" field))
      (.getFrom field this))))

;; A class also supplies hasUnit, withField, plusUnits, unitsUntil, and ownKind, which converts another value to it.
(definterface jolt.TimePoint [TimeValue Temporal]
  (with [this field value]
    (if (instance? ChronoField field)
      (let [n (checked field value)]
        (if (.fieldValue this field) (.withField this field n) (unsupported "field" field)))
      (.adjustInto field this (long value))))
  (plus [this amount unit]
    (cond
      (not (instance? ChronoUnit unit)) (.addTo unit this (long amount))
      (.hasUnit this unit) (.plusUnits this (long amount) unit)
      :else (unsupported "unit" unit)))
  (until [this end unit]
    (let [other (.ownKind this end)]
      (cond
        (not (instance? ChronoUnit unit)) (.between unit this other)
        (.hasUnit this unit) (.unitsUntil this other unit)
        :else (unsupported "unit" unit)))))

;; Ordered and equal by compareTo.
(definterface jolt.TimeOrder [Comparable Serializable]
  (isBefore [this other] (neg? (.compareTo this other)))
  (isAfter [this other] (pos? (.compareTo this other)))
  (equals [this other] (and (k/= (k/type-of this) (k/type-of other)) (zero? (.compareTo this other)))))

(defmacro ^:private first-order
  "The first of the comparisons that is not zero."
  [comparison & more]
  (if more
    `(let [order# ~comparison] (if (k/= order# 0) (first-order ~@more) order#))
    comparison))

(defn- unobtainable [class-label temporal cause]
  (throw (DateTimeException.
          (str "Unable to obtain " class-label " from TemporalAccessor: " temporal " of type " (class-name temporal))
          cause)))

(defmacro ^:private converting
  "The value of temporal if it is of the class, and otherwise that of conversion, which may fail or be nil."
  [class-symbol temporal conversion]
  `(if (instance? ~class-symbol (expect-instance TemporalAccessor ~temporal))
     ~temporal
     (or (try ~conversion (catch DateTimeException e# (unobtainable ~(name class-symbol) ~temporal e#)))
         (unobtainable ~(name class-symbol) ~temporal nil))))

(definterface jolt.FineSteps []
  (plusSeconds [this n] (.plus this n ChronoUnit/SECONDS))
  (plusNanos [this n] (.plus this n ChronoUnit/NANOS))
  (minusSeconds [this n] (minus-units this n ChronoUnit/SECONDS))
  (minusNanos [this n] (minus-units this n ChronoUnit/NANOS)))

(definterface jolt.ClockSteps [FineSteps]
  (plusHours [this n] (.plus this n ChronoUnit/HOURS))
  (plusMinutes [this n] (.plus this n ChronoUnit/MINUTES))
  (minusHours [this n] (minus-units this n ChronoUnit/HOURS))
  (minusMinutes [this n] (minus-units this n ChronoUnit/MINUTES)))

;; Seconds, and the nanoseconds after them.
(defclass jolt.SecondsAndNanos [seconds nanos] [FineSteps TimeOrder]
  (getNano [_] nanos)
  (plusMillis [this n] (.plus this n ChronoUnit/MILLIS))
  (minusMillis [this n] (minus-units this n ChronoUnit/MILLIS))
  (compareTo [this other]
    (let [^SecondsAndNanos that (same-class this other)]
      (first-order (compare seconds (.-seconds that)) (k/- nanos (.-nanos that)))))
  (hashCode [_] (unchecked-int (+ (long-hash seconds) (* 51 nanos)))))
