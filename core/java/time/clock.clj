;; java.time.Clock
(ns jolt.time)

(definterface java.time.InstantSource []
  (millis [this] (.toEpochMilli (.instant this))))

(defclass java.time.Clock [] [InstantSource])

;; kind names it. settings are what it was made from, and (read-time) gives its instant.
(defclass jolt.ZonedClock [kind settings zone read-time] [Clock Serializable]
  (getZone [_] zone)
  (instant [_] (read-time))
  (withZone [_ other]
    (ZonedClock. kind
                 (mapv (fn [x] (if (instance? Clock x) (.withZone x other) x)) settings)
                 (expect-instance ZoneId other)
                 read-time))
  (equals [this other] (and (instance? ZonedClock other) (k/= (.toString this) (.toString other))))
  (hashCode [this] (.hashCode (.toString this)))
  (toString [_]
    (str kind "[" (apply str (interpose "," (if (instance? Clock (first settings)) settings (conj settings zone))))
         "]")))

(defn Clock/system [zone] (ZonedClock. "SystemClock" [] (expect-instance ZoneId zone) (fn [] (Instant/now))))
(defn Clock/systemUTC [] (Clock/system ZoneOffset/UTC))
(defn Clock/systemDefaultZone [] (Clock/system (ZoneId/systemDefault)))
(defn InstantSource/system [] (Clock/systemUTC))

(defn Clock/fixed [moment zone]
  (ZonedClock. "FixedClock" [(expect-instance Instant moment)] (expect-instance ZoneId zone) (fn [] moment)))

(defn Clock/offset [base span]
  (if (.isZero (expect-instance Duration span))
    base
    (ZonedClock. "OffsetClock" [base span] (.getZone base) (fn [] (.plus (.instant base) span)))))

(defn Clock/tick [base span]
  (let [nanos (.toNanos (expect-instance Duration span))]
    (cond
      (neg? nanos) (throw (IllegalArgumentException. "Tick duration must not be negative"))
      (<= nanos 1) base

      (zero? (mod nanos 1000000))
      (ZonedClock. "TickClock" [base span] (.getZone base)
                   (fn []
                     (let [millis (.millis base)] (Instant/ofEpochMilli (- millis (mod millis (quot nanos 1000000)))))))

      (zero? (mod second-nanos nanos))
      (ZonedClock. "TickClock" [base span] (.getZone base)
                   (fn [] (let [now (.instant base)] (.minusNanos now (mod (.getNano now) nanos)))))

      :else (throw (IllegalArgumentException. "Invalid tick duration")))))

(defn InstantSource/fixed [moment] (Clock/fixed moment ZoneOffset/UTC))
(defn Clock/tickMillis [zone] (Clock/tick (Clock/system zone) (Duration/ofMillis 1)))
(defn Clock/tickSeconds [zone] (Clock/tick (Clock/system zone) (Duration/ofSeconds 1)))
(defn Clock/tickMinutes [zone] (Clock/tick (Clock/system zone) (Duration/ofMinutes 1)))
