;; java.util.TimeZone, and the default zone. Times and offsets are in milliseconds.
(ns jolt.time)

(def ^:private short-zone-ids
  (k/concat "ACT Australia/Darwin AET Australia/Sydney AGT America/Argentina/Buenos_Aires ART Africa/Cairo "
            "AST America/Anchorage BET America/Sao_Paulo BST Asia/Dhaka CAT Africa/Harare CNT America/St_Johns "
            "CST America/Chicago CTT Asia/Shanghai EAT Africa/Addis_Ababa ECT Europe/Paris EST America/Panama "
            "HST Pacific/Honolulu IET America/Indiana/Indianapolis IST Asia/Kolkata JST Asia/Tokyo MIT Pacific/Apia "
            "MST America/Phoenix NET Asia/Yerevan NST Pacific/Auckland PLT Asia/Karachi PNT America/Phoenix "
            "PRT America/Puerto_Rico PST America/Los_Angeles SST Pacific/Guadalcanal VST Asia/Ho_Chi_Minh"))

(defn- full-zone-id [id]
  (let [padded (k/concat " " short-zone-ids " ")]
    (if-let [at (and (k/= 3 (k/text-size id)) (k/offset-of padded (k/concat " " id " ") 0))]
      (k/offset-slice padded (k/+ at 5) (k/offset-of padded " " (k/+ at 5)))
      id)))

(defn- offset-text [seconds]
  (let [clock (clock-text (k/* 1000 (k/abs seconds)))]
    (k/concat (if (k/< seconds 0) "-" "+") (if (k/= 0 (k/mod seconds 60)) (k/offset-slice clock 0 5) clock))))

(defn- raw-offset [table]
  (let [^ZonePeriod period (latest-period table)] (.-standard period)))

(defn- same-table? [^ZoneTable a ^ZoneTable b]
  (let [facts (fn [^ZoneTable table]
                [(array-seq (.-starts table) 0) (map period-offset (array-seq (.-periods table) 0)) (yearly-moments table 0)])]
    (= (facts a) (facts b))))

(def ^:private start-of-1900 -2208988800)

(defn- legacy-period
  "The old classes know nothing of a zone before 1900, and use its present standard offset."
  [^TimeZone zone millis]
  (let [second (floor-div millis 1000)
        table (.-table zone)]
    (if (< second start-of-1900)
      (ZonePeriod. (raw-offset table) (raw-offset table) nil)
      (period-at table second))))

(defn- millis-offset [zone millis]
  (k/* 1000 (period-offset (legacy-period zone millis))))

(defn- millis-of-local
  "The time at which the zone's clocks show a local time. In a gap or an overlap it is the later reading."
  [^TimeZone zone local]
  (let [second (floor-div local 1000)
        table (.-table zone)
        ^OffsetChange found (if (< second start-of-1900) (raw-offset table) (local-offset table second))]
    (- local (k/* 1000 (if (k/number? found) found (min (.-before found) (.-after found)))))))

(defn- abbreviation-at [^TimeZone zone millis]
  (short-zone-name (.-id zone) (.-table zone) (k/> (period-saving (legacy-period zone millis)) 0)))

(defn- standard-letters
  "The abbreviation of a zone's standard time, or nil if it is only a number."
  [id ^ZonePeriod latest]
  (let [letters (case id
                  "Asia/Colombo" "IST"
                  "Europe/Minsk" "MSK"
                  "Antarctica/Casey" "AWST"
                  ("America/Adak" "America/Atka" "US/Aleutian") "HAST"
                  "MET" "CET"
                  (.-abbreviation latest))]
    (when (and letters (k/= 0 (sign-size letters))) letters)))

(defn- short-zone-name
  "As on the JVM, a zone has one standard and one daylight name for all time. Without letters, it is an offset."
  [id ^ZoneTable table daylight?]
  (let [^ZonePeriod latest (latest-period table)
        ^YearlyRule rule (.-yearly table)
        ^ZonePeriod summer (when rule (.-daylight rule))
        standard (standard-letters id latest)
        offset (cond (not daylight?) (.-offset latest) summer (.-offset summer) :else (k/+ (.-standard latest) 3600))]
    (or (if (and standard daylight?)
          (case standard
            ("CET" "EET" "WET") (k/concat (k/offset-slice standard 0 2) "ST")
            ("MSK" "CAT") standard
            "GMT" (if summer (or (standard-letters "" summer) standard) standard)
            (when (k/suffix? "ST" standard) (k/replace-text "ST" "DT" standard)))
          standard)
        (k/concat "GMT" (if (and (k/= offset 0) (.-abbreviation latest)) "" (offset-text offset))))))

(defn- latest-saving [^TimeZone zone]
  (let [^ZoneTable table (.-table zone)]
    (if-let [^YearlyRule rule (.-yearly table)] (period-saving (.-daylight rule)) 0)))

(defclass java.util.TimeZone [id table] [Serializable]
  (getID [_] id)
  (setID [_ other] (set! id (as-string other)) nil)
  (getOffset [this millis] (millis-offset this (long millis)))
  (getRawOffset [_] (k/* 1000 (raw-offset table)))
  (setRawOffset [_ millis]
    (when-not (and (fixed? table) (zero? (rem millis 1000))) (unavailable "Changing the offset of a region"))
    (set! table (fixed-table (quot (int millis) 1000) nil))
    nil)
  (getDSTSavings [this] (k/* 1000 (latest-saving this)))
  (useDaylightTime [this] (pos? (latest-saving this)))
  (observesDaylightTime [this] (.useDaylightTime this))
  (inDaylightTime [this date] (pos? (period-saving (legacy-period this (.getTime date)))))
  (hasSameRules [_ other] (and (instance? TimeZone other) (same-table? table (.-table ^TimeZone other))))
  (toZoneId [_] (ZoneId/of (full-zone-id id)))
  (getDisplayName [this] (.getDisplayName this false TimeZone/LONG))
  (getDisplayName [this locale] (.getDisplayName this false TimeZone/LONG locale))
  (getDisplayName [this daylight? style] (.getDisplayName this daylight? style (Locale/getDefault)))
  (getDisplayName [_ daylight? style locale]
    (zone-name (full-zone-id id) table (if daylight? :daylight :standard) (== style TimeZone/LONG) locale))
  (clone [_] (TimeZone. id table))
  (equals [_ other] (and (instance? TimeZone other) (k/= id (.getID other))))
  (hashCode [_] (.hashCode id))
  (toString [_] (k/concat "TimeZone[id=\"" id "\"]")))

(def TimeZone/SHORT 0)
(def TimeZone/LONG 1)

(defn- offset-time-zone [seconds]
  (TimeZone. (k/concat "GMT" (offset-text seconds)) (fixed-table seconds nil)))

(defn- custom-time-zone
  "The zone of GMT+h, GMT+hmm, GMT+h:mm or GMT+h:mm:ss, or nil."
  [id]
  (when (and (k/prefix? "GMT" id) (k/= 1 (sign-size (text-from id 3))) (k/only? "0123456789:" (text-from id 4)))
    (let [digits (text-from id 4)
          cut (k/- (k/text-size digits) 2)
          clock (if (or (k/<= cut 0) (k/offset-of digits ":" 0))
                  digits
                  (k/concat (k/offset-slice digits 0 cut) ":" (text-from digits cut)))
          seconds (when (k/index? (k/- (k/text-size clock) 1) 8) (rule-seconds clock))
          written (when seconds (clock-text (k/* 1000 seconds)))]
      (when (and seconds (k/< seconds day-seconds)
                 (or (k/prefix? clock written) (k/prefix? (k/concat "0" clock) written)))
        (offset-time-zone (if (k/prefix? "GMT-" id) (k/- 0 seconds) seconds))))))

(defn- find-time-zone [id]
  (or (custom-time-zone id)
      (when-let [table (region-table (full-zone-id id))] (TimeZone. id table))))

(defn TimeZone/getTimeZone [zone]
  (if (instance? ZoneId zone)
    (let [id (.getId zone)]
      (cond
        (k/= id "Z") (find-time-zone "UTC")
        (k/= 1 (sign-size (text-from id (k/text-size (or (offset-prefix id) ""))))) (offset-time-zone (offset-at (table-of zone) 0))
        :else (TimeZone/getTimeZone id)))
    (or (find-time-zone (as-string zone)) (find-time-zone "GMT"))))

(defn TimeZone/getAvailableIDs
  ([] (into-array String (sort (concat (region-ids) (take-nth 2 (array-seq (k/split-text " " short-zone-ids) 0))))))
  ([offset] (into-array String
                        (filter (fn [id] (== offset (.getRawOffset (find-time-zone id)))) (TimeZone/getAvailableIDs)))))

(defn- system-time-zone
  "A POSIX setting such as EST5EDT4,M3.2.0,M11.1.0 stands for its present offset, as on the JVM."
  []
  (let [id (or (System/getProperty "user.timezone") (system-zone-id) "GMT")]
    (or (find-time-zone id)
        (let [rule (yearly-rule id)
              seconds (if rule
                        (offset-at (ZoneTable. (k/array) nil rule) (k/div (k/epoch-millis) 1000))
                        (k/- 0 (rule-seconds (nth (named-offset id) 1))))]
          (if (k/= seconds 0) (find-time-zone "GMT") (offset-time-zone seconds))))))

(def ^:private chosen-time-zone (k/array nil))

(defn- default-time-zone []
  (or (k/aget chosen-time-zone 0)
      (k/aget (k/aset chosen-time-zone 0 (system-time-zone)) 0)))

(defn TimeZone/getDefault [] (.clone (default-time-zone)))

(defn TimeZone/setDefault [zone]
  (k/aset chosen-time-zone 0 (when (some? zone) (.clone (expect-instance TimeZone zone))))
  nil)
