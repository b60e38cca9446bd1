;; The units of time, and the arithmetic of spans. A span is a count of seconds and one of nanoseconds.
(ns jolt.time)

(defclass java.time.DateTimeException [] [RuntimeException])
(defclass java.time.temporal.UnsupportedTemporalTypeException [] [DateTimeException])

(defn- fail [message]
  (throw (DateTimeException. message)))

(defn- unsupported [kind what]
  (throw (UnsupportedTemporalTypeException. (str "Unsupported " kind ": " what))))

(def ^:private second-nanos 1000000000)
(def ^:private minute-nanos 60000000000)
(def ^:private hour-nanos 3600000000000)
(def ^:private day-nanos 86400000000000)
(def ^:private day-seconds 86400)

(defn- floor-div [n divisor]
  (if (and (k/narrow? n) (k/< (k/abs n) 1e15)) (k/div n divisor) (Math/floorDiv n divisor)))

(definterface java.time.temporal.TemporalUnit []
  (isSupportedBy [this temporal]
    (try (.plus temporal 1 this) true
         (catch DateTimeException _ false))))

;; nanos is the exact length of a unit up to a day. months is that of a unit from a month to a millennium.
(defclass java.time.temporal.ChronoUnit [title nanos months] [Enum TemporalUnit]
  (getDuration [_]
    (cond
      nanos (Duration/ofNanos nanos)
      months (Duration/ofSeconds (k/* months 2629746))
      (k/= label "WEEKS") (Duration/ofDays 7)
      (k/= label "ERAS") (Duration/ofSeconds 31556952000000000)
      :else (Duration/ofSeconds Long/MAX_VALUE 999999999)))
  (isTimeBased [_] (k/< position 7))
  (isDateBased [_] (k/index? (k/- position 7) 8))
  (isDurationEstimated [_] (k/>= position 7))
  (isSupportedBy [this temporal] (.isSupported temporal this))
  (addTo [this temporal amount] (.plus temporal amount this))
  (between [this start end] (.until start end this))
  (toString [_] title))

(defconstants ChronoUnit
  (NANOS "Nanos" 1 nil) (MICROS "Micros" 1000 nil) (MILLIS "Millis" 1000000 nil) (SECONDS "Seconds" 1000000000 nil)
  (MINUTES "Minutes" 60000000000 nil) (HOURS "Hours" 3600000000000 nil) (HALF_DAYS "HalfDays" 43200000000000 nil)
  (DAYS "Days" 86400000000000 nil) (WEEKS "Weeks" nil nil) (MONTHS "Months" nil 1) (YEARS "Years" nil 12)
  (DECADES "Decades" nil 120) (CENTURIES "Centuries" nil 1200) (MILLENNIA "Millennia" nil 12000)
  (ERAS "Eras" nil nil) (FOREVER "Forever" nil nil))

(defn- unit-nanos [^ChronoUnit unit] (.-nanos unit))
(defn- unit-months [^ChronoUnit unit] (.-months unit))

(defn- whole-seconds
  "The seconds in an amount of a unit that is nanos long. extra-nanos gives the rest."
  [amount nanos]
  (if (k/< nanos second-nanos) (quot amount (k// second-nanos nanos)) (* amount (k// nanos second-nanos))))

(defn- extra-nanos [amount nanos]
  (if (k/< nanos second-nanos) (* nanos (rem amount (k// second-nanos nanos))) 0))

(defn- units-in-span
  "How many whole units of that length fit in a span, whose parts may differ in sign."
  [seconds nanos length]
  (cond
    (and (pos? seconds) (neg? nanos)) (recur (dec seconds) (+ nanos second-nanos) length)
    (and (neg? seconds) (pos? nanos)) (recur (inc seconds) (- nanos second-nanos) length)
    (k/< length second-nanos) (+ (* seconds (k// second-nanos length)) (quot nanos length))
    :else (quot seconds (k// length second-nanos))))

(defn- truncation-nanos
  "The length of a unit that a time can be cut down to."
  [unit]
  (let [length (.getDuration (expect-instance TemporalUnit unit))]
    (cond
      (> (.getSeconds length) day-seconds)
      (throw (UnsupportedTemporalTypeException. "Unit is too large to be used for truncation"))

      (zero? (mod day-nanos (.toNanos length))) (.toNanos length)
      :else (throw (UnsupportedTemporalTypeException. "Unit must divide into a standard day without remainder")))))
