;; java.time.Duration
(ns jolt.time)

(defclass java.time.format.DateTimeParseException [] [DateTimeException]
  (getParsedString [this] (k/at (k/table-get parse-failures this) 0))
  (getErrorIndex [this] (k/at (k/table-get parse-failures this) 1)))

(def ^:private parse-failures (k/weak-table))

(defn DateTimeParseException/new
  ([message text index] (DateTimeParseException/new message text index nil))
  ([message text index cause]
   (let [e (Throwable/construct DateTimeParseException message cause)]
     (k/table-put parse-failures e (k/array (.toString text) index))
     e)))

(defn- total-nanos [^Duration span]
  (+' (*' (.-seconds span) second-nanos) (.-nanos span)))

(defn- of-total-nanos [total]
  (let [seconds (quot total second-nanos)]
    (if (<= Long/MIN_VALUE seconds Long/MAX_VALUE)
      (duration (long seconds) (long (rem total second-nanos)))
      (throw (ArithmeticException. (str "Exceeds capacity of Duration: " total))))))

(defn- moved
  "The temporal after (step temporal amount unit), unless the amount is zero."
  [temporal step amount unit]
  (if (zero? amount) temporal (step temporal amount unit)))

(defn- step-forward [temporal amount unit] (.plus temporal amount unit))
(defn- step-back [temporal amount unit] (.minus temporal amount unit))

(defn- amount-text [n letter]
  (if (zero? n) "" (k/concat (k/integer-text n) letter)))

(defn- duration-text [seconds nanos]
  (let [borrows? (and (neg? seconds) (pos? nanos))
        whole (if borrows? (inc seconds) seconds)
        last-seconds (rem whole 60)]
    (k/concat "PT" (amount-text (quot whole 3600) "H") (amount-text (quot (rem whole 3600) 60) "M")
              (cond
                (pos? nanos) (k/concat (if borrows? "-" "") (k/integer-text (abs last-seconds)) "."
                                       (trim-zero-digits (zero-padded (if borrows? (k/- second-nanos nanos) nanos) 9))
                                       "S")
                (zero? whole) "0S"
                :else (amount-text last-seconds "S")))))

(defclass java.time.Duration [] [SecondsAndNanos ClockSteps TemporalAmount]
  (getSeconds [_] seconds)
  (getUnits [_] (Collections/unmodifiableList [ChronoUnit/SECONDS ChronoUnit/NANOS]))
  (get [_ unit]
    (cond (k/= unit ChronoUnit/SECONDS) seconds (k/= unit ChronoUnit/NANOS) nanos :else (unsupported "unit" unit)))
  (isZero [_] (and (zero? seconds) (zero? nanos)))
  (isNegative [_] (neg? seconds))
  (isPositive [this] (not (or (neg? seconds) (.isZero this))))
  (withSeconds [_ n] (duration (long n) nanos))
  (withNanos [_ n] (duration seconds (checked ChronoField/NANO_OF_SECOND n)))
  (plus [_ other]
    (let [^Duration that (expect-instance Duration other)]
      (duration (+ seconds (.-seconds that)) (k/+ nanos (.-nanos that)))))
  (plus [this amount unit]
    (cond
      (and (instance? ChronoUnit unit) (unit-nanos unit))
      (duration (+ seconds (whole-seconds (long amount) (unit-nanos unit)))
                (+ nanos (extra-nanos (long amount) (unit-nanos unit))))

      (.isDurationEstimated unit) (throw (UnsupportedTemporalTypeException. "Unit must not have an estimated duration"))
      :else (.plusRepeated (.getDuration unit) this amount)))
  (minus [_ other]
    (let [^Duration that (expect-instance Duration other)]
      (if (== (.-seconds that) Long/MIN_VALUE)
        (.plusSeconds (duration (+ seconds Long/MAX_VALUE) (k/- nanos (.-nanos that))) 1)
        (duration (- seconds (.-seconds that)) (k/- nanos (.-nanos that))))))
  (minus [this amount unit] (minus-units this amount unit))
  (plusDays [this n] (.plus this n ChronoUnit/DAYS))
  (minusDays [this n] (minus-units this n ChronoUnit/DAYS))
  (plusRepeated [_ start times]
    (-> start (.plusSeconds (* seconds (long times))) (.plusNanos (* nanos (long times)))))
  (multipliedBy [this n] (of-total-nanos (*' (total-nanos this) (long n))))
  (dividedBy [this divisor]
    (if (instance? Duration divisor)
      (let [quotient (quot (bigint (total-nanos this)) (total-nanos divisor))]
        (if (<= Long/MIN_VALUE quotient Long/MAX_VALUE) (long quotient) (throw (ArithmeticException. "Overflow"))))
      (of-total-nanos (quot (bigint (total-nanos this)) (long divisor)))))
  (negated [this] (.minus Duration/ZERO this))
  (abs [this] (if (neg? seconds) (.negated this) this))
  (truncatedTo [_ unit]
    (let [length (truncation-nanos unit)
          borrows? (and (neg? seconds) (pos? nanos))
          nano-of-day (k/+ (k/* (rem (if borrows? (inc seconds) seconds) day-seconds) second-nanos)
                           (if borrows? (k/- nanos second-nanos) nanos))]
      (duration seconds (k/- nanos (rem nano-of-day length)))))
  (addTo [_ temporal]
    (-> temporal (moved step-forward seconds ChronoUnit/SECONDS) (moved step-forward nanos ChronoUnit/NANOS)))
  (subtractFrom [_ temporal]
    (-> temporal (moved step-back seconds ChronoUnit/SECONDS) (moved step-back nanos ChronoUnit/NANOS)))
  (toDays [_] (quot seconds day-seconds))
  (toHours [_] (quot seconds 3600))
  (toMinutes [_] (quot seconds 60))
  (toSeconds [_] seconds)
  (toMillis [_] (units-in-span seconds nanos 1000000))
  (toNanos [_] (units-in-span seconds nanos 1))
  (toDaysPart [this] (.toDays this))
  (toHoursPart [this] (rem (.toHours this) 24))
  (toMinutesPart [this] (rem (.toMinutes this) 60))
  (toSecondsPart [_] (rem seconds 60))
  (toMillisPart [_] (k/div nanos 1000000))
  (toNanosPart [_] nanos)
  (toString [_] (duration-text seconds nanos)))

(defn- duration [seconds nanos]
  (k/make Duration (+ seconds (floor-div nanos second-nanos)) (mod nanos second-nanos)))

(def Duration/ZERO (k/make Duration 0 0))

(defn Duration/of [amount unit] (.plus Duration/ZERO amount unit))
(defn Duration/ofDays [n] (duration (* (long n) day-seconds) 0))
(defn Duration/ofHours [n] (duration (* (long n) 3600) 0))
(defn Duration/ofMinutes [n] (duration (* (long n) 60) 0))
(defn Duration/ofMillis [n] (duration (quot (long n) 1000) (* (rem (long n) 1000) 1000000)))
(defn Duration/ofNanos [n] (duration 0 (long n)))

(defn Duration/ofSeconds
  ([seconds] (duration (long seconds) 0))
  ([seconds nanos] (duration (long seconds) (long nanos))))

(defn Duration/from [amount]
  (reduce (fn [sum unit] (.plus sum (.get amount unit) unit))
          Duration/ZERO
          (.getUnits (expect-instance TemporalAmount amount))))

(defn Duration/between [start end]
  (let [seconds (.until (expect-instance Temporal start) end ChronoUnit/SECONDS)]
    (duration seconds (.until (.plus start seconds ChronoUnit/SECONDS) end ChronoUnit/NANOS))))

(extend-class Instant
  (until [this end] (Duration/between this (expect-instance Instant end))))

(defn- amount-parts
  "The numbers in text, such as 1H-2M, in the order of the letters that may follow them. nil for bad syntax."
  [text letters]
  (loop [offset 0, index 0, parts []]
    (if (k/< index (k/text-size letters))
      (let [digits (k/+ offset (sign-size (text-from text offset)))
            end (skip-digits text digits 10)]
        (if (and (k/> end digits) (k/= (k/offset-char text end) (k/offset-char letters index)))
          (when-let [n (scan-long (k/offset-slice text offset end) 10)]
            (recur (k/+ end 1) (k/+ index 1) (conj parts n)))
          (recur offset (k/+ index 1) (conj parts 0))))
      (when (k/= offset (k/text-size text)) parts))))

(defn- parse-amount
  "Reads an ISO 8601 amount. (build body) is given what follows the P, in upper case, and returns nil for bad syntax."
  [chars class-label build]
  (let [text (.toString (expect-instance CharSequence chars))
        start (k/+ (sign-size text) 1)
        upper (k/ascii-upper text)
        reject (fn [cause]
                 (throw (DateTimeParseException. (str "Text cannot be parsed to a " class-label) text 0 cause)))]
    (or (try
          (when (and (k/ascii? text) (k/> (k/text-size text) start) (k/= \P (k/offset-char upper (k/- start 1))))
            (when-let [amount (build (text-from upper start))]
              (if (k/prefix? "-" text) (.negated amount) amount)))
          (catch ArithmeticException e (reject e)))
        (reject nil))))

(defn- clock-duration
  "The Duration of text such as 1H2M3.5S, or nil."
  [text]
  (let [point (or (k/offset-of text "." 0) (k/offset-of text "," 0))
        end (when point (skip-digits text (k/+ point 1) 10))]
    (if point
      (when (and (k/<= (k/- end point) 10) (k/= "S" (text-from text end)))
        (when-let [whole (clock-duration (k/concat (k/offset-slice text 0 point) "S"))]
          (let [nanos (scan-long (k/offset-slice (k/concat (k/offset-slice text (k/+ point 1) end) "000000000") 0 9) 10)
                sign-at (loop [at (k/- point 1)] (if (digit-at text at 10) (recur (k/- at 1)) at))]
            (.plusNanos whole (if (k/= 45 (k/unit-at text sign-at)) (k/- 0 nanos) nanos)))))
      (when-let [[hours minutes seconds] (and (k/> (k/text-size text) 0) (amount-parts text "HMS"))]
        (duration (+ (* hours 3600) (+ (* minutes 60) seconds)) 0)))))

(defn Duration/parse [text]
  (parse-amount text "Duration"
                (fn [body]
                  (let [mark (k/offset-of body "T" 0)
                        [days] (amount-parts (if mark (k/offset-slice body 0 mark) body) "D")
                        clock (if mark (clock-duration (text-from body (k/+ mark 1))) Duration/ZERO)]
                    (when (and days clock) (.plusDays clock days))))))
