;; The fields that a parse has found, and making a date and a time of them.
(ns jolt.time)

(defclass java.time.format.ResolverStyle [] [Enum])
(defconstants ResolverStyle STRICT SMART LENIENT)

;; values is a raw table by field. order is a raw array of the fields as they were found.
(defclass jolt.Parsed [values order zone name-kind leap-second? locale exact-case? exact-form? style date clock excess-days]
  [TimeValue]
  (fieldValue [_ field]
    (or (k/table-get values field) (when date (.fieldValue date field)) (when clock (.fieldValue clock field))))
  (isSupported [this field]
    (or (some? (k/table-at values field))
        (if (instance? ChronoField field)
          (some? (.fieldValue this field))
          (and (some? field) (.isSupportedBy field this)))))
  (getLong [this field]
    (or (k/table-at values field)
        (if (instance? ChronoField field)
          (or (.fieldValue this field) (unsupported "field" field))
          (.getFrom field this))))
  (datePart [_] date)
  (timePart [_] clock)
  (zonePart [_] zone)
  (offsetPart [_]
    (if-let [seconds (k/table-get values ChronoField/OFFSET_SECONDS)]
      (ZoneOffset/ofTotalSeconds seconds)
      (when (instance? ZoneOffset zone) zone)))
  (chronologyPart [_] IsoChronology/INSTANCE)
  (toString [this]
    (str "{" (apply str
                    (interpose ", " (map (fn [field] (str field "=" (k/table-get values field))) (parsed-fields this))))
         "},ISO" (when zone (str "," zone))
         (when (or date clock) (str " resolved to " date (when (and date clock) "T") clock)))))

(defn- new-parse [locale style]
  (Parsed. (k/table) (k/array) nil nil false locale true true style nil nil 0))

(defn- fresh-parse
  "An empty parse with the same settings."
  [^Parsed parsed]
  (Parsed. (k/table) (k/array) nil nil false (.-locale parsed) (.-exact-case? parsed) (.-exact-form? parsed) nil nil nil
           0))

(defn- parsed-value [^Parsed parsed field] (k/table-get (.-values parsed) field))
(defn- strict? [^Parsed parsed] (k/= (.-style parsed) ResolverStyle/STRICT))
(defn- lenient? [^Parsed parsed] (k/= (.-style parsed) ResolverStyle/LENIENT))

(defn- parsed-fields [^Parsed parsed]
  (filter (fn [field] (parsed-value parsed field)) (distinct (array-seq (.-order parsed) 0))))

(defn- take-parsed [^Parsed parsed field]
  (let [value (k/table-get (.-values parsed) field)]
    (when value (k/table-put (.-values parsed) field nil))
    value))

(defn- store-parsed
  "Notes a value that was read between two offsets. Gives the end, or a failure if the field has another value."
  [^Parsed parsed field value start end]
  (if-let [earlier (k/table-get (.-values parsed) field)]
    (if (== earlier value) end (failure-at start))
    (do (k/table-put (.-values parsed) field value)
        (k/apush (.-order parsed) field)
        end)))

(defslots ParseMark [field-count zone])

(defn- parse-mark [^Parsed parsed]
  (k/array (k/alength (.-order parsed)) (.-zone parsed)))

(defn- restore-mark! [^Parsed parsed mark]
  (set! (.-zone parsed) (k/aget mark :ParseMark/zone))
  (while (k/> (k/alength (.-order parsed)) (k/aget mark :ParseMark/field-count))
    (take-parsed parsed (k/apop (.-order parsed)))))

(defn- derive! [parsed field value]
  (when (k/< (store-parsed parsed field value 0 0) 0)
    (fail (str "Conflict found: " field " " (parsed-value parsed field) " differs from " field " " value))))

(defn- take-checked
  "Takes out a field's value, which must be in its range unless the style is lenient."
  [parsed field]
  (when-let [value (take-parsed parsed field)]
    (if (lenient? parsed) value (checked field value))))

(defn- set-date! [^Parsed parsed date]
  (when date
    (when (and (.-date parsed) (not (.equals date (.-date parsed))))
      (fail (str "Conflict found: Fields resolved to two different dates: " (.-date parsed) " " date)))
    (set! (.-date parsed) date)))

(defn- resolve-instant! [^Parsed parsed]
  (when-let [zone (and (parsed-value parsed ChronoField/INSTANT_SECONDS) (or (.-zone parsed) (.offsetPart parsed)))]
    (let [zoned (ZonedDateTime/ofInstant (instant (parsed-value parsed ChronoField/INSTANT_SECONDS) 0) zone)]
      (set-date! parsed (.toLocalDate zoned))
      (derive! parsed ChronoField/SECOND_OF_DAY (.toSecondOfDay (.toLocalTime zoned)))
      (derive! parsed ChronoField/OFFSET_SECONDS (.getTotalSeconds (.getOffset zoned))))))

(defn- resolve-year! [parsed]
  (when-let [months (take-checked parsed ChronoField/PROLEPTIC_MONTH)]
    (derive! parsed ChronoField/MONTH_OF_YEAR (inc (mod months 12)))
    (derive! parsed ChronoField/YEAR (floor-div months 12)))
  (let [era (some->> (parsed-value parsed ChronoField/ERA) (checked ChronoField/ERA))
        year (parsed-value parsed ChronoField/YEAR)]
    ;; Strictly, a year of no era is not a year.
    (when (or era year (not (strict? parsed)))
      (when-let [n (take-checked parsed ChronoField/YEAR_OF_ERA)]
        (take-parsed parsed ChronoField/ERA)
        (derive! parsed ChronoField/YEAR (if (if era (zero? era) (and year (<= year 0))) (- 1 n) n))))))

(defn- aligned-date
  "The date of an aligned week and a weekday, counted from start, or nil if the parse lacks them."
  [parsed week-field day-field find-start]
  (when (and (parsed-value parsed week-field)
             (or (parsed-value parsed day-field) (parsed-value parsed ChronoField/DAY_OF_WEEK)))
    (let [start (find-start)
          week (.plusWeeks start (dec (take-checked parsed week-field)))
          date (if-let [day (take-checked parsed day-field)]
                 (.plusDays week (dec day))
                 (let [day (dec (take-checked parsed ChronoField/DAY_OF_WEEK))]
                   (to-weekday (.plusWeeks week (floor-div day 7)) (DayOfWeek/of (inc (mod day 7))) 0)))
          within (if (k/= week-field ChronoField/ALIGNED_WEEK_OF_YEAR) ChronoField/YEAR ChronoField/MONTH_OF_YEAR)]
      (within-period parsed date within (.getLong start within)))))

(defn- resolve-date [parsed]
  (if-let [days (take-parsed parsed ChronoField/EPOCH_DAY)]
    (LocalDate/ofEpochDay days)
    (let [_ (resolve-year! parsed)
          has-month? (parsed-value parsed ChronoField/MONTH_OF_YEAR)
          january (fn [] (LocalDate/of (take-parsed parsed ChronoField/YEAR) 1 1))
          first-day (fn [] (.plusMonths (january) (dec (take-checked parsed ChronoField/MONTH_OF_YEAR))))]
      (cond
        (nil? (parsed-value parsed ChronoField/YEAR)) nil

        (and has-month? (parsed-value parsed ChronoField/DAY_OF_MONTH))
        (if (lenient? parsed)
          (.plusDays (first-day) (dec (take-parsed parsed ChronoField/DAY_OF_MONTH)))
          (let [year (checked ChronoField/YEAR (take-parsed parsed ChronoField/YEAR))
                month (take-checked parsed ChronoField/MONTH_OF_YEAR)
                day (take-checked parsed ChronoField/DAY_OF_MONTH)]
            (LocalDate/of year month
                          (if (or (k/<= day 28) (strict? parsed)) day (min day (month-days month (leap-year? year)))))))

        :else
        (or (when has-month?
              (aligned-date parsed ChronoField/ALIGNED_WEEK_OF_MONTH ChronoField/ALIGNED_DAY_OF_WEEK_IN_MONTH
                            first-day))
            (when-let [day (take-checked parsed ChronoField/DAY_OF_YEAR)]
              (if (lenient? parsed) (.plusDays (january) (dec day)) (.withDayOfYear (january) day)))
            (aligned-date parsed ChronoField/ALIGNED_WEEK_OF_YEAR ChronoField/ALIGNED_DAY_OF_WEEK_IN_YEAR january))))))

(defn- resolve-other-fields!
  "Fields such as the week of the year. Those that name a weekday go first, as the others need it."
  [^Parsed parsed]
  (let [others (filter (fn [field] (instance? DateField field)) (parsed-fields parsed))]
    (doseq [field (sort-by (fn [field] (if (k/= ChronoUnit/WEEKS (.getRangeUnit field)) 0 1)) others)]
      (when (parsed-value parsed field) (set-date! parsed (.settleDate field parsed))))
    (when others (set-date! parsed (resolve-date parsed)))))

(defn- resolve-clock-hour! [parsed clock-field plain-field]
  (when-let [hour (take-parsed parsed clock-field)]
    (when (or (strict? parsed) (and (not (lenient? parsed)) (not (zero? hour)))) (checked clock-field hour))
    (derive! parsed plain-field (if (== hour (.getMaximum (.range clock-field))) 0 hour))))

(defn- resolve-count-of-day!
  "Splits a field such as MILLI_OF_DAY into the plain fields."
  [parsed field finest]
  (when-let [value (take-checked parsed field)]
    (let [nanos (* value (unit-nanos (.getBaseUnit field)))]
      (derive! parsed ChronoField/HOUR_OF_DAY (quot nanos hour-nanos))
      (derive! parsed ChronoField/MINUTE_OF_HOUR (rem (quot nanos minute-nanos) 60))
      (when finest
        (derive! parsed ChronoField/SECOND_OF_MINUTE (rem (quot nanos second-nanos) 60))
        (derive! parsed finest (clock-field nanos finest))))))

(defn- resolve-fraction!
  "Merges the milliseconds and microseconds into the nanoseconds."
  [^Parsed parsed]
  (let [micros (take-checked parsed ChronoField/MICRO_OF_SECOND)
        millis (take-checked parsed ChronoField/MILLI_OF_SECOND)
        nanos (or (parsed-value parsed ChronoField/NANO_OF_SECOND) (some-> micros (* 1000))
                  (some-> millis (* 1000000)))]
    (when (or micros millis)
      (derive! parsed ChronoField/NANO_OF_SECOND nanos)
      (when micros (derive! parsed ChronoField/NANO_OF_SECOND (+ (* micros 1000) (rem nanos 1000))))
      (when millis (derive! parsed ChronoField/NANO_OF_SECOND (+ (* millis 1000000) (rem nanos 1000000)))))))

(defn- resolve-time-fields! [parsed]
  (resolve-clock-hour! parsed ChronoField/CLOCK_HOUR_OF_DAY ChronoField/HOUR_OF_DAY)
  (resolve-clock-hour! parsed ChronoField/CLOCK_HOUR_OF_AMPM ChronoField/HOUR_OF_AMPM)
  (when (and (parsed-value parsed ChronoField/AMPM_OF_DAY) (parsed-value parsed ChronoField/HOUR_OF_AMPM))
    (derive! parsed ChronoField/HOUR_OF_DAY
             (+ (* 12 (take-checked parsed ChronoField/AMPM_OF_DAY)) (take-checked parsed ChronoField/HOUR_OF_AMPM))))
  (resolve-count-of-day! parsed ChronoField/NANO_OF_DAY ChronoField/NANO_OF_SECOND)
  (resolve-count-of-day! parsed ChronoField/MICRO_OF_DAY ChronoField/MICRO_OF_SECOND)
  (resolve-count-of-day! parsed ChronoField/MILLI_OF_DAY ChronoField/MILLI_OF_SECOND)
  (resolve-count-of-day! parsed ChronoField/SECOND_OF_DAY ChronoField/SECOND_OF_MINUTE)
  (resolve-count-of-day! parsed ChronoField/MINUTE_OF_DAY nil)
  (resolve-fraction! parsed)
  (when-not (or (strict? parsed)
                (parsed-value parsed ChronoField/HOUR_OF_DAY) (parsed-value parsed ChronoField/MINUTE_OF_HOUR)
                (parsed-value parsed ChronoField/SECOND_OF_MINUTE) (parsed-value parsed ChronoField/NANO_OF_SECOND))
    (when-let [half (take-checked parsed ChronoField/AMPM_OF_DAY)]
      (derive! parsed ChronoField/HOUR_OF_DAY (+ 6 (* 12 half))))))

(defn- resolve-clock!
  "Makes a time of the hour and what follows it. Only the last fields may be left out."
  [^Parsed parsed]
  (when-let [hour (parsed-value parsed ChronoField/HOUR_OF_DAY)]
    (let [minute (parsed-value parsed ChronoField/MINUTE_OF_HOUR)
          second (parsed-value parsed ChronoField/SECOND_OF_MINUTE)
          nanos (parsed-value parsed ChronoField/NANO_OF_SECOND)]
      (when (and (or minute (and (nil? second) (nil? nanos))) (or second (nil? nanos)))
        (let [m (or (take-checked parsed ChronoField/MINUTE_OF_HOUR) 0)
              n (or (take-checked parsed ChronoField/NANO_OF_SECOND) 0)
              s (or (take-checked parsed ChronoField/SECOND_OF_MINUTE) 0)
              midnight? (and (k/= hour 24) (not (strict? parsed)) (zero? (+ m s n)))
              h ((if midnight? take-parsed take-checked) parsed ChronoField/HOUR_OF_DAY)
              total (+ (+ (* h hour-nanos) (* m minute-nanos)) (+ (* s second-nanos) n))]
          (set! (.-clock parsed) (LocalTime. (mod total day-nanos)))
          (set! (.-excess-days parsed) (floor-div total day-nanos)))))))

(defn- check-time-fields
  "Those that made no time must still be in their ranges, unless an hour is among them."
  [parsed]
  (when-not (or (lenient? parsed) (parsed-value parsed ChronoField/HOUR_OF_DAY))
    (dotimes [index (k/alength (.-order ^Parsed parsed))]
      (let [field (k/aget (.-order ^Parsed parsed) index)]
        (when-let [value (and (instance? ChronoField field) (.isTimeBased field) (parsed-value parsed field))]
          (checked field value))))))

(defn- cross-check!
  "Each field that is left over must agree with the date and the time."
  [^Parsed parsed]
  (let [fields (k/table-keys (.-values parsed))]
    (dotimes [index (k/alength fields)]
      (let [field (k/aget fields index)
            source (if (.isTimeBased field) (.-clock parsed) (.-date parsed))]
        (when-let [actual (and source (supported-value source field))]
          (let [value (take-parsed parsed field)]
            (when-not (== actual value)
              (fail (str "Conflict found: Field " field " " actual " differs from " field " " value " derived from "
                         source)))))))))

(defn- resolve-moment! [^Parsed parsed]
  (let [local (LocalDateTime. (.-date parsed) (.-clock parsed))
        offset (parsed-value parsed ChronoField/OFFSET_SECONDS)
        zone (.-zone parsed)]
    (when (or offset zone)
      (derive! parsed ChronoField/INSTANT_SECONDS
               (cond
                 offset (.toEpochSecond local (ZoneOffset/ofTotalSeconds offset))
                 (k/= :standard (.-name-kind parsed)) (.toEpochSecond (.withLaterOffsetAtOverlap (.atZone local zone)))
                 :else (.toEpochSecond (.atZone local zone)))))))

(defn- resolve-parse! [^Parsed parsed]
  (resolve-instant! parsed)
  (set-date! parsed (resolve-date parsed))
  (resolve-time-fields! parsed)
  (when (loop [index 0]
          (when-let [field (k/at (.-order parsed) index)]
            (or (not (instance? ChronoField field)) (recur (k/+ index 1)))))
    (resolve-other-fields! parsed))
  (resolve-clock! parsed)
  (check-time-fields parsed)
  (cross-check! parsed)
  (cond
    (and (.-date parsed) (.-clock parsed))
    (do (when-not (zero? (.-excess-days parsed))
          (set! (.-date parsed) (.plusDays (.-date parsed) (.-excess-days parsed)))
          (set! (.-excess-days parsed) 0))
        (when-not (parsed-value parsed ChronoField/INSTANT_SECONDS) (resolve-moment! parsed)))

    (and (nil? (.-clock parsed))
         (or (parsed-value parsed ChronoField/INSTANT_SECONDS) (parsed-value parsed ChronoField/SECOND_OF_MINUTE)))
    (let [nanos (or (parsed-value parsed ChronoField/NANO_OF_SECOND) 0)]
      (derive! parsed ChronoField/NANO_OF_SECOND nanos)
      (derive! parsed ChronoField/MICRO_OF_SECOND (quot nanos 1000))
      (derive! parsed ChronoField/MILLI_OF_SECOND (quot nanos 1000000))))
  parsed)
