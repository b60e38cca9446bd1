;; java.time.Instant
(ns jolt.time)

(defclass java.time.Instant [] [SecondsAndNanos TimePoint TemporalAdjuster]
  (getEpochSecond [_] seconds)
  (toEpochMilli [_] (units-in-span seconds (k/- nanos (k/mod nanos 1000000)) 1000000))
  (fieldValue [_ field]
    (case (field-label field)
      "INSTANT_SECONDS" seconds
      ("NANO_OF_SECOND" "MICRO_OF_SECOND" "MILLI_OF_SECOND") (clock-field nanos field)
      nil))
  (withField [_ field value]
    (if (k/= field ChronoField/INSTANT_SECONDS)
      (instant value nanos)
      (instant seconds (with-clock-field nanos field value))))
  (hasUnit [_ unit] (some? (unit-nanos unit)))
  (plusUnits [_ amount unit]
    (let [length (unit-nanos unit)]
      (instant (+ seconds (whole-seconds amount length)) (+ nanos (extra-nanos amount length)))))
  (ownKind [_ other] (Instant/from other))
  (unitsUntil [_ end unit]
    (units-in-span (- (.getEpochSecond end) seconds) (- (.getNano end) nanos) (unit-nanos unit)))
  (truncatedTo [_ unit]
    (let [nano-of-day (k/+ (k/* (mod seconds day-seconds) second-nanos) nanos)]
      (instant seconds (k/- nanos (k/mod nano-of-day (truncation-nanos unit))))))
  (adjustInto [_ temporal]
    (-> temporal (.with ChronoField/INSTANT_SECONDS seconds) (.with ChronoField/NANO_OF_SECOND nanos)))
  (toString [_] (k/concat (epoch-second-text seconds) (fraction-text nanos) "Z")))

(defn- instant [seconds nanos]
  (let [whole (+ seconds (floor-div nanos second-nanos))]
    (if (or (k/narrow? whole) (<= -31557014167219200 whole 31556889864403199))
      (k/make Instant whole (mod nanos second-nanos))
      (fail "Instant exceeds minimum or maximum instant"))))

(def Instant/EPOCH (k/make Instant 0 0))
(def Instant/MIN (instant -31557014167219200 0))
(def Instant/MAX (instant 31556889864403199 999999999))

(defn Instant/ofEpochSecond
  ([seconds] (instant (long seconds) 0))
  ([seconds nanos] (instant (long seconds) (long nanos))))

(defn Instant/ofEpochMilli [millis]
  (instant (floor-div (long millis) 1000) (k/* (mod (long millis) 1000) 1000000)))

(defn Instant/now
  ([] (Instant/ofEpochMilli (System/currentTimeMillis)))
  ([clock] (.instant clock)))

(defn Instant/from [temporal]
  (converting Instant temporal
              (instant (.getLong temporal ChronoField/INSTANT_SECONDS) (.getLong temporal ChronoField/NANO_OF_SECOND))))

(extend-protocol Inst
  Instant
  (inst-ms* [moment] (.toEpochMilli moment)))

(extend-class Date
  (toInstant [this] (Instant/ofEpochMilli (.getTime this))))

(defn Date/from [moment]
  (let [checked-moment (expect-instance Instant moment)]
    (try (Date. (.toEpochMilli checked-moment))
         (catch ArithmeticException e (throw (IllegalArgumentException. e))))))
