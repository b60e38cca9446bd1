;; java.time.format.DateTimeFormatter
(ns jolt.time)

(defclass java.text.ParsePosition [index error-index] []
  (getIndex [_] index)
  (setIndex [_ n] (set! index (int n)) nil)
  (getErrorIndex [_] error-index)
  (setErrorIndex [_ n] (set! error-index (int n)) nil)
  (toString [_] (str "java.text.ParsePosition[index=" index ",errorIndex=" error-index "]")))

(defn ParsePosition/new [index] (k/make ParsePosition (int index) -1))

;; A value that has no instant, seen with a formatter's zone.
(defclass jolt.InZone [temporal zone] [TimeValue]
  (fieldValue [_ field] (supported-value temporal field))
  (zonePart [_] zone)
  (toString [_] (str temporal " with zone " zone)))

(defn- in-zone [temporal zone]
  (cond
    (or (nil? zone) (.equals zone (.zonePart temporal))) temporal
    (.isSupported temporal ChronoField/INSTANT_SECONDS) (ZonedDateTime/ofInstant (Instant/from temporal) zone)

    (and (fixed? (table-of zone)) (.offsetPart temporal) (not (.equals (.normalized zone) (.offsetPart temporal))))
    (fail (str "Unable to apply override zone '" zone "' because the temporal object being formatted has a different "
               "offset but does not represent an instant: " temporal))

    :else (InZone. temporal zone)))

(defn- parse-failure [text detail index cause]
  (let [shown (if (k/> (k/text-length text) 64) (k/concat (k/substring text 0 64) "...") text)]
    (DateTimeParseException. (str "Text '" shown "' could not be parsed" detail) text index cause)))

(defn- scan-at-position
  "The fields from a ParsePosition on, which it moves. On failure, nil."
  [^DateTimeFormatter formatter text position]
  (when-not (<= 0 (.getIndex position) (k/text-length text)) (throw (IndexOutOfBoundsException.)))
  (let [parsed (new-parse (.-locale formatter) (.-style formatter))
        end (.scan (.-section formatter) parsed text (k/index->offset text (.getIndex position)))]
    (if (k/< end 0)
      (.setErrorIndex position (k/offset->index text (min (failure-at end) (k/text-size text))))
      (do (.setIndex position (k/offset->index text end)) parsed))))

(defn- parse-with
  "What (convert parsed) gives for the whole text, or with a ParsePosition for a part of it."
  [^DateTimeFormatter formatter chars position convert]
  (let [text (.toString (expect-instance CharSequence chars))
        at (or position (ParsePosition. 0))]
    (try
      (let [^Parsed parsed (scan-at-position formatter text at)]
        (cond
          (nil? parsed) (throw (parse-failure text (str " at index " (.getErrorIndex at)) (.getErrorIndex at) nil))

          (and (nil? position) (k/< (.getIndex at) (k/text-length text)))
          (throw (parse-failure text (str ", unparsed text found at index " (.getIndex at)) (.getIndex at) nil)))
        (when-let [kept (.-kept-fields formatter)]
          (doseq [field (vec (parsed-fields parsed))] (when-not (contains? kept field) (take-parsed parsed field))))
        (when-not (.-zone parsed) (set! (.-zone parsed) (.-zone formatter)))
        (convert (resolve-parse! parsed)))
      (catch RuntimeException e
        (throw (if (or (instance? DateTimeParseException e) (and position (instance? IndexOutOfBoundsException e)))
                 e
                 (parse-failure text (str ": " (.getMessage e)) 0 e)))))))

(defn- parse-as [convert text formatter]
  (parse-with (expect-instance DateTimeFormatter formatter) text nil convert))

(defn- section-of [formatter]
  (let [^DateTimeFormatter known (expect-instance DateTimeFormatter formatter)] (.-section known)))

(defclass java.time.format.DecimalStyle [] []
  (getZeroDigit [_] \0)
  (getPositiveSign [_] \+)
  (getNegativeSign [_] \-)
  (getDecimalSeparator [_] \.)
  (toString [_] "DecimalStyle[0+-.]"))

(def DecimalStyle/STANDARD (k/make DecimalStyle))
(defn DecimalStyle/of [locale] (check-english locale "A DecimalStyle") DecimalStyle/STANDARD)
(defn DecimalStyle/ofDefaultLocale [] (DecimalStyle/of (Locale/getDefault)))

(defclass java.time.format.DateTimeFormatter [section locale style zone chronology kept-fields] []
  (getLocale [_] locale)
  (getZone [_] zone)
  (getChronology [_] chronology)
  (getResolverStyle [_] style)
  (getResolverFields [_] kept-fields)
  (getDecimalStyle [_] DecimalStyle/STANDARD)
  (withDecimalStyle [this _standard] this)
  (withLocale [_ other] (DateTimeFormatter. section (expect-instance Locale other) style zone chronology kept-fields))
  (localizedBy [this other] (.withChronology (.withLocale this other) IsoChronology/INSTANCE))
  (withZone [_ other]
    (DateTimeFormatter. section locale style (when other (expect-instance ZoneId other)) chronology kept-fields))
  (withChronology [_ other] (DateTimeFormatter. section locale style zone other kept-fields))
  (withResolverStyle [_ other]
    (DateTimeFormatter. section locale (expect-instance ResolverStyle other) zone chronology kept-fields))
  (withResolverFields [_ fields] (DateTimeFormatter. section locale style zone chronology (when fields (set fields))))
  (format [_ temporal]
    (let [buffer (k/buffer)]
      (.emit section (Printing. (in-zone (expect-instance TemporalAccessor temporal) zone) locale false) buffer)
      (k/buffer-text buffer)))
  (formatTo [this temporal target] (.append target (.format this temporal)) nil)
  (parse [this text] (parse-with this text nil identity))
  (parse [this text how]
    (if (instance? ParsePosition how)
      (parse-with this text how identity)
      (parse-with this text nil (fn [parsed] (ask how parsed)))))
  (parseBest [this text queries]
    (when (< (count queries) 2) (bad-argument "At least two queries must be specified"))
    (parse-with this text nil
                (fn [parsed]
                  (or (some (fn [query] (try (ask query parsed) (catch RuntimeException _ nil))) queries)
                      (fail "Unable to convert parsed text using any of the specified queries")))))
  (parseUnresolved [this text position] (scan-at-position this (.toString text) position))
  (toString [_] (apply str (array-seq (.-parts ^SectionPart section) 0))))

(defn DateTimeFormatter/ofPattern
  ([pattern] (.toFormatter (.appendPattern (DateTimeFormatterBuilder.) pattern)))
  ([pattern locale] (.toFormatter (.appendPattern (DateTimeFormatterBuilder.) pattern) locale)))

(defn- localized [date-style time-style]
  (-> (DateTimeFormatterBuilder.) (.appendLocalized date-style time-style) .toFormatter
      (.withChronology IsoChronology/INSTANCE)))

(defn DateTimeFormatter/ofLocalizedDate [style] (localized (expect-instance FormatStyle style) nil))
(defn DateTimeFormatter/ofLocalizedTime [style] (localized nil (expect-instance FormatStyle style)))

(defn DateTimeFormatter/ofLocalizedDateTime
  ([style] (localized style style))
  ([date-style time-style] (localized date-style time-style)))

(defn DateTimeFormatter/parsedExcessDays []
  (k/constant (TimeQuery. "ParsedExcessDays"
                          (fn [^Parsed t] (Period/ofDays (if (instance? Parsed t) (.-excess-days t) 0))))))

(defn DateTimeFormatter/parsedLeapSecond []
  (k/constant (TimeQuery. "ParsedLeapSecond" (fn [^Parsed t] (and (instance? Parsed t) (.-leap-second? t))))))

(defn- strictly [builder] (.withResolverStyle (.toFormatter builder) ResolverStyle/STRICT))
(defn- iso [builder] (.withChronology (strictly builder) IsoChronology/INSTANCE))
(defn- any-case [] (.parseCaseInsensitive (DateTimeFormatterBuilder.)))
(defn- with-year [builder field] (.appendValue builder field 4 10 SignStyle/EXCEEDS_PAD))
(defn- maybe-offset [builder] (.appendOffsetId (.optionalStart builder)))

(defn- maybe-region [builder]
  (-> builder .optionalStart (.appendLiteral "[") .parseCaseSensitive .appendZoneRegionId (.appendLiteral "]")))

(def DateTimeFormatter/ISO_LOCAL_DATE
  (-> (DateTimeFormatterBuilder.) (with-year ChronoField/YEAR) (.appendPattern "-MM-dd") iso))

(def DateTimeFormatter/ISO_LOCAL_TIME
  (-> (DateTimeFormatterBuilder.) (.appendPattern "HH:mm[:ss[") (.appendFraction ChronoField/NANO_OF_SECOND 0 9 true)
      strictly))

(def DateTimeFormatter/ISO_LOCAL_DATE_TIME
  (-> (any-case) (.append DateTimeFormatter/ISO_LOCAL_DATE) (.appendLiteral "T")
      (.append DateTimeFormatter/ISO_LOCAL_TIME) iso))

(def DateTimeFormatter/ISO_OFFSET_DATE (-> (any-case) (.append DateTimeFormatter/ISO_LOCAL_DATE) .appendOffsetId iso))
(def DateTimeFormatter/ISO_OFFSET_TIME
     (-> (any-case) (.append DateTimeFormatter/ISO_LOCAL_TIME) .appendOffsetId strictly))
(def DateTimeFormatter/ISO_DATE (-> (any-case) (.append DateTimeFormatter/ISO_LOCAL_DATE) maybe-offset iso))
(def DateTimeFormatter/ISO_TIME (-> (any-case) (.append DateTimeFormatter/ISO_LOCAL_TIME) maybe-offset strictly))
(def DateTimeFormatter/ISO_INSTANT (-> (any-case) .appendInstant strictly))

(def DateTimeFormatter/ISO_OFFSET_DATE_TIME
  (-> (any-case) (.append DateTimeFormatter/ISO_LOCAL_DATE_TIME) .parseLenient .appendOffsetId .parseStrict iso))

(def DateTimeFormatter/ISO_ZONED_DATE_TIME
  (-> (DateTimeFormatterBuilder.) (.append DateTimeFormatter/ISO_OFFSET_DATE_TIME) maybe-region iso))

(def DateTimeFormatter/ISO_DATE_TIME
  (-> (DateTimeFormatterBuilder.) (.append DateTimeFormatter/ISO_LOCAL_DATE_TIME) maybe-offset maybe-region iso))

(def DateTimeFormatter/ISO_ORDINAL_DATE
  (-> (any-case) (with-year ChronoField/YEAR) (.appendPattern "-DDD") maybe-offset iso))

(def DateTimeFormatter/ISO_WEEK_DATE
  (-> (any-case) (with-year IsoFields/WEEK_BASED_YEAR) (.appendLiteral "-W") (.appendValue IsoFields/WEEK_OF_WEEK_BASED_YEAR 2)
      (.appendLiteral "-") (.appendValue ChronoField/DAY_OF_WEEK 1) maybe-offset iso))

(def DateTimeFormatter/BASIC_ISO_DATE
  (-> (any-case) (.appendValue ChronoField/YEAR 4) (.appendPattern "MMdd[") .parseLenient (.appendOffset "+HHMMss" "Z")
      .parseStrict iso))

(def DateTimeFormatter/RFC_1123_DATE_TIME
  (let [english (fn [field] (value-names field TextStyle/SHORT Locale/US))]
    (-> (any-case) .parseLenient
        .optionalStart (.appendText ChronoField/DAY_OF_WEEK (english ChronoField/DAY_OF_WEEK)) (.appendLiteral ", ") .optionalEnd
        (.appendValue ChronoField/DAY_OF_MONTH 1 2 SignStyle/NOT_NEGATIVE) (.appendLiteral " ")
        (.appendText ChronoField/MONTH_OF_YEAR (english ChronoField/MONTH_OF_YEAR)) (.appendLiteral " ")
        (.appendValue ChronoField/YEAR 4) (.appendPattern " HH:mm[:ss] ") (.appendOffset "+HHMM" "GMT")
        iso (.withResolverStyle ResolverStyle/SMART))))
