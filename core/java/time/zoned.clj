;; OffsetDateTime and ZonedDateTime.
(ns jolt.time)

;; A class supplies atLocal, atMoment and atOwnOffset, which give the same kind of value with that part changed.
(defclass jolt.DateTimeAtOffset [local offset] [OnDateAtTime MomentOrder]
  (toLocalDateTime [_] local)
  (getOffset [_] offset)
  (toEpochSecond [_] (.toEpochSecond local offset))
  (toInstant [_] (.toInstant local offset))
  (datePart [_] (.datePart local))
  (timePart [_] (.timePart local))
  (offsetPart [_] offset)
  (fieldValue [this field]
    (or (.fieldValue local field)
        (if (k/= field ChronoField/INSTANT_SECONDS) (.toEpochSecond this) (.getTotalSeconds offset))))
  (withField [this field value]
    (case (field-label field)
      "INSTANT_SECONDS" (.atMoment this value (.getNano local))
      "OFFSET_SECONDS" (.atOwnOffset this (ZoneOffset/ofTotalSeconds value))
      (.atLocal this (.withField local field value))))
  (momentOrder [this other]
    (first-order (compare (.toEpochSecond this) (.toEpochSecond other)) (k/- (.getNano local) (.getNano other)))))

(defclass java.time.OffsetDateTime [] [DateTimeAtOffset TemporalAdjuster]
  (atLocal [_ other] (k/make OffsetDateTime other offset))
  (atMoment [_ seconds nanos] (k/make OffsetDateTime (LocalDateTime/ofEpochSecond seconds nanos offset) offset))
  (atOwnOffset [_ other] (k/make OffsetDateTime local other))
  (plusUnits [this amount unit] (.atLocal this (.plusUnits local amount unit)))
  (ownKind [_ other] (OffsetDateTime/from other))
  (unitsUntil [_ end unit] (.unitsUntil local (.toLocalDateTime (.withOffsetSameInstant end offset)) unit))
  (withOffsetSameLocal [_ other] (OffsetDateTime/of local other))
  (withOffsetSameInstant [this other] (OffsetDateTime/ofInstant (.toInstant this) (expect-instance ZoneOffset other)))
  (adjustInto [_ temporal] (.adjustInto offset (.adjustInto local temporal)))
  (toOffsetTime [_] (OffsetTime. (.timePart local) offset))
  (toZonedDateTime [_] (ZonedDateTime/of local offset))
  (atZoneSameInstant [_ zone] (ZonedDateTime/ofInstant local offset zone))
  (atZoneSimilarLocal [_ zone] (ZonedDateTime/ofLocal local zone offset))
  (compareTo [this other]
    (first-order (if (.equals offset (.getOffset (same-class this other))) 0 (.momentOrder this other))
                 (.compareTo local (.toLocalDateTime other))))
  (hashCode [_] (k/bit-xor (.hashCode local) (.hashCode offset)))
  (toString [_] (k/concat (.toString local) (.toString offset))))

(defn OffsetDateTime/of
  ([local offset] (k/make OffsetDateTime (expect-instance LocalDateTime local) (expect-instance ZoneOffset offset)))
  ([date clock offset] (OffsetDateTime/of (LocalDateTime/of date clock) offset))
  ([year month day hour minute second nanos offset]
   (OffsetDateTime/of (LocalDateTime/of year month day hour minute second nanos) offset)))

(def OffsetDateTime/MIN (OffsetDateTime/of LocalDateTime/MIN ZoneOffset/MAX))
(def OffsetDateTime/MAX (OffsetDateTime/of LocalDateTime/MAX ZoneOffset/MIN))

(defn OffsetDateTime/ofInstant [moment zone] (.toOffsetDateTime (ZonedDateTime/ofInstant moment zone)))

(defn OffsetDateTime/from [temporal]
  (converting OffsetDateTime temporal
              (let [offset (ZoneOffset/from temporal) date (.datePart temporal) clock (.timePart temporal)]
                (if (and date clock)
                  (OffsetDateTime/of date clock offset)
                  (OffsetDateTime/ofInstant (Instant/from temporal) offset)))))

(defn OffsetDateTime/timeLineOrder []
  (fn [a b] (.momentOrder (expect-instance OffsetDateTime a) (expect-instance OffsetDateTime b))))

(defn OffsetDateTime/now
  ([] (.toOffsetDateTime (ZonedDateTime/now)))
  ([source] (.toOffsetDateTime (ZonedDateTime/now source))))

(defn OffsetDateTime/parse
  ([text] (OffsetDateTime/parse text DateTimeFormatter/ISO_OFFSET_DATE_TIME))
  ([text formatter] (parse-as OffsetDateTime/from text formatter)))

(definterface java.time.chrono.ChronoZonedDateTime [Temporal Comparable])

(defn- zoned-at [seconds nanos zone]
  (let [offset (zone-offset-at zone seconds)]
    (k/make ZonedDateTime (LocalDateTime/ofEpochSecond seconds nanos offset) offset zone)))

(defn- at-overlap [zoned choose]
  (if-let [change (.getTransition (.getRules (.getZone zoned)) (.toLocalDateTime zoned))]
    (.atOwnOffset zoned (choose change))
    zoned))

(defclass java.time.ZonedDateTime [zone] [DateTimeAtOffset ChronoZonedDateTime]
  (getZone [_] zone)
  (zonePart [_] zone)
  (atLocal [_ other] (ZonedDateTime/ofLocal other zone offset))
  (atMoment [_ seconds nanos] (zoned-at seconds nanos zone))
  (atOwnOffset [this other]
    (if (.isValidOffset (.getRules zone) local other) (k/make ZonedDateTime local other zone) this))
  ;; Setting the date and then the time could pass through a gap.
  (with [this adjuster]
    (cond
      (instance? LocalDateTime adjuster) (.atLocal this adjuster)
      (instance? OffsetDateTime adjuster) (.atZoneSimilarLocal adjuster zone)
      :else (adjusted this adjuster)))
  (plus [this amount]
    (if (instance? Period amount)
      (.atLocal this (.plus local amount))
      (.addTo (expect-instance TemporalAmount amount) this)))
  (minus [this amount]
    (if (instance? Period amount)
      (.atLocal this (.minus local amount))
      (.subtractFrom (expect-instance TemporalAmount amount) this)))
  (plusUnits [this amount unit]
    (if (.isDateBased unit)
      (.atLocal this (.plusUnits local amount unit))
      (ZonedDateTime/ofInstant (.plusUnits local amount unit) offset zone)))
  (ownKind [_ other] (ZonedDateTime/from other))
  (unitsUntil [this end unit]
    (if (.isDateBased unit)
      (.unitsUntil local (.toLocalDateTime (.withZoneSameInstant end zone)) unit)
      (.unitsUntil (.toInstant this) (.toInstant end) unit)))
  (withZoneSameLocal [_ other] (ZonedDateTime/ofLocal local other offset))
  (withZoneSameInstant [_ other] (ZonedDateTime/ofInstant local offset other))
  (withFixedOffsetZone [_] (k/make ZonedDateTime local offset offset))
  (withEarlierOffsetAtOverlap [this] (at-overlap this (fn [change] (.getOffsetBefore change))))
  (withLaterOffsetAtOverlap [this] (at-overlap this (fn [change] (.getOffsetAfter change))))
  (toOffsetDateTime [_] (k/make OffsetDateTime local offset))
  (compareTo [this other]
    (first-order (.momentOrder this (same-class this other))
                 (.compareTo local (.toLocalDateTime other))
                 (compare (.getId zone) (.getId (.getZone other)))))
  (hashCode [_] (k/bit-xor (k/bit-xor (.hashCode local) (.hashCode offset)) (Integer/rotateLeft (.hashCode zone) 3)))
  (toString [_]
    (k/concat (.toString local) (.toString offset) (if (.equals offset zone) "" (k/concat "[" (.getId zone) "]")))))

(defn ZonedDateTime/ofLocal [local zone preferred]
  (let [found (local-offset (table-of zone) (local-second (expect-instance LocalDateTime local)))]
    (if (k/number? found)
      (k/make ZonedDateTime local (ZoneOffset/ofTotalSeconds found) zone)
      (let [^OffsetChange change found
            before (.-before change)
            after (.-after change)]
        (if (k/> after before)
          (k/make ZonedDateTime (.plusSeconds local (k/- after before)) (ZoneOffset/ofTotalSeconds after) zone)
          (k/make ZonedDateTime local
                  (ZoneOffset/ofTotalSeconds (if (and preferred (k/= after (.getTotalSeconds preferred))) after before))
                  zone))))))

(defn ZonedDateTime/of
  ([local zone] (ZonedDateTime/ofLocal local zone nil))
  ([date clock zone] (ZonedDateTime/of (LocalDateTime/of date clock) zone))
  ([year month day hour minute second nanos zone]
   (ZonedDateTime/of (LocalDateTime/of year month day hour minute second nanos) zone)))

(defn ZonedDateTime/ofInstant
  ([moment zone] (zoned-at (.getEpochSecond (expect-instance Instant moment)) (.getNano moment) zone))
  ([local offset zone] (zoned-at (.toEpochSecond (expect-instance LocalDateTime local) offset) (.getNano local) zone)))

(defn ZonedDateTime/ofStrict [local offset zone]
  (if (.isValidOffset (.getRules zone) local offset)
    (k/make ZonedDateTime local offset zone)
    (fail (str "ZoneOffset '" offset "' is not valid for LocalDateTime '" local "' in zone '" zone "'"))))

(defn ZonedDateTime/from [temporal]
  (converting ZonedDateTime temporal
              (let [zone (ZoneId/from temporal)]
                (if-let [seconds (supported-value temporal ChronoField/INSTANT_SECONDS)]
                  (zoned-at seconds (.getLong temporal ChronoField/NANO_OF_SECOND) zone)
                  (ZonedDateTime/of (LocalDate/from temporal) (LocalTime/from temporal) zone)))))

(defn ZonedDateTime/now
  ([] (ZonedDateTime/now (ZoneId/systemDefault)))
  ([source]
   (if (instance? ZoneId source)
     (ZonedDateTime/ofInstant (Instant/now) source)
     (ZonedDateTime/ofInstant (.instant (expect-instance Clock source)) (.getZone source)))))

(defn ZonedDateTime/parse
  ([text] (ZonedDateTime/parse text DateTimeFormatter/ISO_ZONED_DATE_TIME))
  ([text formatter] (parse-as ZonedDateTime/from text formatter)))

(extend-class Instant
  (atZone [this zone] (ZonedDateTime/ofInstant this zone))
  (atOffset [this offset] (OffsetDateTime/ofInstant this (expect-instance ZoneOffset offset))))

(defn Instant/parse [text]
  (parse-as Instant/from text DateTimeFormatter/ISO_INSTANT))
