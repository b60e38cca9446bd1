;; ZoneId, ZoneOffset and their rules.
(ns jolt.time)

(defclass java.time.zone.ZoneRulesException [] [DateTimeException])

(defclass java.time.ZoneId [id table] [Serializable]
  (getId [_] id)
  (getRules [_] (ZoneRules. table))
  (normalized [this] (if (fixed? table) (ZoneOffset/ofTotalSeconds (offset-at table 0)) this))
  (getDisplayName [this style locale]
    (if (instance? ZoneOffset this) id (zone-name id table :generic (full-style? style) locale)))
  (equals [_ other] (and (instance? ZoneId other) (k/= id (.getId other))))
  (hashCode [_] (.hashCode id))
  (toString [_] id))

(defclass java.time.ZoneRegion [] [ZoneId])

(defclass java.time.ZoneOffset [seconds] [ZoneId TimeValue TemporalAdjuster Comparable]
  (getTotalSeconds [_] seconds)
  (fieldValue [_ field] (when (k/= field ChronoField/OFFSET_SECONDS) seconds))
  (offsetPart [this] this)
  (adjustInto [_ temporal] (.with temporal ChronoField/OFFSET_SECONDS seconds))
  (compareTo [this other] (k/- (.getTotalSeconds (same-class this other)) seconds))
  (hashCode [_] seconds))

(defn- table-of [zone]
  (let [^ZoneId known (expect-instance ZoneId zone)] (.-table known)))

(defn- fixed? [^ZoneTable table]
  (and (k/= 0 (k/alength (.-starts table))) (nil? (.-yearly table))))

(defn- zone-offset-at [zone second]
  (if (instance? ZoneOffset zone) zone (ZoneOffset/ofTotalSeconds (offset-at (table-of zone) second))))

(def ^:private quarter-hour-offsets (k/table))

(defn ZoneOffset/ofTotalSeconds [n]
  (or (k/table-at quarter-hour-offsets n)
      (let [seconds (int n)]
        (when (k/> (k/abs seconds) 64800)
          (fail "Zone offset not in valid range: -18:00 to +18:00"))
        (let [offset (k/make ZoneOffset (if (k/= seconds 0) "Z" (offset-text seconds)) (fixed-table seconds nil)
                             seconds)]
          (when (k/= 0 (k/mod seconds 900)) (k/table-put quarter-hour-offsets seconds offset))
          offset))))

(def ZoneOffset/UTC (ZoneOffset/ofTotalSeconds 0))
(def ZoneOffset/MIN (ZoneOffset/ofTotalSeconds -64800))
(def ZoneOffset/MAX (ZoneOffset/ofTotalSeconds 64800))

(defn ZoneOffset/ofHoursMinutesSeconds [hours minutes seconds]
  (cond
    (> (abs hours) 18) (fail (str "Zone offset hours not in valid range: value " hours
                                  " is not in the range -18 to 18"))
    (> (max (abs minutes) (abs seconds)) 59) (fail "Zone offset minutes and seconds must be in the range -59 to 59")
    (< (min hours minutes seconds) 0 (max hours minutes seconds)) (fail "The parts of a zone offset must have the same sign")
    :else (ZoneOffset/ofTotalSeconds (+ (* 3600 (int hours)) (* 60 (int minutes)) (int seconds)))))

(defn ZoneOffset/ofHoursMinutes [hours minutes] (ZoneOffset/ofHoursMinutesSeconds hours minutes 0))
(defn ZoneOffset/ofHours [hours] (ZoneOffset/ofHoursMinutesSeconds hours 0 0))

(defn ZoneOffset/of [id]
  (let [digits (k/replace-text ":" "" (text-from (as-string id) (sign-size id)))
        shape (apply str (map (fn [c] (if (digit-at (k/concat c) 0 10) \9 c)) (rest id)))
        padded (k/concat (if (k/= shape "9") "0" "") digits "0000")
        part (fn [start] (* (if (k/prefix? "-" id) -1 1) (scan-long (k/offset-slice padded start (k/+ start 2)) 10)))]
    (cond
      (k/= id "Z") ZoneOffset/UTC

      (and (k/= 1 (sign-size id)) (case shape ("9" "99" "9999" "99:99" "999999" "99:99:99") true false))
      (ZoneOffset/ofHoursMinutesSeconds (part 0) (part 2) (part 4))

      :else (fail (str "Invalid ID for ZoneOffset, invalid format: " id)))))

(defn ZoneOffset/from [temporal] (converting ZoneOffset temporal (.offsetPart temporal)))

(defn ZoneId/ofOffset [prefix offset]
  (let [seconds (.getTotalSeconds (expect-instance ZoneOffset offset))]
    (case (as-string prefix)
      "" offset
      ("UTC" "GMT" "UT") (k/make ZoneRegion (k/concat prefix (if (k/= seconds 0) "" (.getId offset)))
                                 (fixed-table seconds (when (k/= seconds 0) prefix)))
      (throw (IllegalArgumentException. (str "prefix should be GMT, UTC or UT, is: " prefix))))))

(defn- offset-prefix [text]
  (some (fn [prefix] (when (k/prefix? prefix text) prefix)) ["UTC" "GMT" "UT"]))

(defn ZoneId/of
  ([id]
   (let [prefix (or (offset-prefix (as-string id)) "")
         tail (text-from id (k/text-size prefix))]
     (cond
       (or (k/<= (k/text-size id) 1) (k/= 1 (sign-size tail))) (ZoneId/ofOffset prefix (ZoneOffset/of tail))
       (k/= tail "") (ZoneId/ofOffset prefix ZoneOffset/UTC)
       (region-table id) (k/make ZoneRegion id (region-table id))

       (and (k/only? region-characters id) (Character/isLetter (k/offset-char id 0)))
       (throw (ZoneRulesException. (str "Unknown time-zone ID: " id)))

       :else (fail (str "Invalid ID for region-based ZoneId, invalid format: " id)))))
  ([id aliases] (ZoneId/of (or (.get aliases id) id))))

(def ZoneId/SHORT_IDS
  (Collections/unmodifiableMap (apply hash-map (array-seq (k/split-text " " short-zone-ids) 0))))

(defn ZoneId/getAvailableZoneIds [] (HashSet. (region-ids)))
(defn ZoneId/systemDefault [] (.toZoneId (default-time-zone)))
(defn ZoneId/from [temporal] (converting ZoneId temporal (zone-or-offset temporal)))

(defclass java.time.zone.ZoneOffsetTransition [at before after] [Comparable Serializable]
  (toEpochSecond [_] at)
  (getInstant [_] (instant at 0))
  (getOffsetBefore [_] before)
  (getOffsetAfter [_] after)
  (getDateTimeBefore [_] (LocalDateTime/ofEpochSecond at 0 before))
  (getDateTimeAfter [_] (LocalDateTime/ofEpochSecond at 0 after))
  (getDuration [_] (duration (.compareTo before after) 0))
  (isGap [_] (pos? (.compareTo before after)))
  (isOverlap [this] (not (.isGap this)))
  (isValidOffset [this offset] (and (.isOverlap this) (or (.equals before offset) (.equals after offset))))
  (compareTo [this other] (compare at (.toEpochSecond (same-class this other))))
  (equals [this other] (and (instance? ZoneOffsetTransition other) (k/= (.toString this) (.toString other))))
  (hashCode [this]
    (k/bit-xor (k/bit-xor (.hashCode (.getDateTimeBefore this)) (.hashCode before))
               (Integer/rotateLeft (.hashCode after) 16)))
  (toString [this]
    (str "Transition[" (if (.isGap this) "Gap" "Overlap") " at " (.getDateTimeBefore this) before " to " after "]")))

(defn- transition [^OffsetChange change]
  (when change
    (ZoneOffsetTransition. (.-at change) (ZoneOffset/ofTotalSeconds (.-before change))
                           (ZoneOffset/ofTotalSeconds (.-after change)))))

(defn- moment-second [moment]
  (.getEpochSecond (expect-instance Instant moment)))

(defclass java.time.zone.ZoneRules [table] [Serializable]
  (isFixedOffset [_] (fixed? table))
  (getOffset [this moment]
    (if (instance? LocalDateTime moment)
      (let [found (local-offset table (local-second moment))]
        (if (k/number? found) (ZoneOffset/ofTotalSeconds found) (.getOffsetBefore (transition found))))
      (ZoneOffset/ofTotalSeconds (offset-at table (moment-second moment)))))
  (getTransition [_ local]
    (let [found (local-offset table (local-second (expect-instance LocalDateTime local)))]
      (when-not (k/number? found) (transition found))))
  (getValidOffsets [this local]
    (Collections/unmodifiableList
     (if-let [change (.getTransition this local)]
       (if (.isGap change) [] [(.getOffsetBefore change) (.getOffsetAfter change)])
       [(.getOffset this local)])))
  (isValidOffset [this local offset]
    (if-let [change (.getTransition this local)]
      (.isValidOffset change offset)
      (.equals (.getOffset this local) offset)))
  (getDaylightSavings [_ moment] (duration (period-saving (period-at table (moment-second moment))) 0))
  (isDaylightSavings [this moment] (not (.isZero (.getDaylightSavings this moment))))
  (getStandardOffset [_ moment]
    (let [^ZonePeriod period (period-at table (moment-second moment))] (ZoneOffset/ofTotalSeconds (.-standard period))))
  (nextTransition [_ moment] (transition (next-change table (moment-second moment))))
  (previousTransition [_ moment]
    (transition (previous-change table (+ (moment-second moment) (if (pos? (.getNano moment)) 1 0)))))
  (equals [_ other] (and (instance? ZoneRules other) (same-table? table (.-table ^ZoneRules other))))
  (hashCode [_] (period-offset (latest-period table)))
  (toString [_] (str "ZoneRules[currentStandardOffset=" (ZoneOffset/ofTotalSeconds (raw-offset table)) "]")))

(defn ZoneRules/of [offset] (.getRules (expect-instance ZoneOffset offset)))
