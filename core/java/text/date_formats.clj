;; DateFormat and SimpleDateFormat.
(ns jolt.time)

(defclass java.text.ParseException [] [Exception]
  (getErrorOffset [this] (k/table-get parse-failures this)))

(defn ParseException/new [message offset]
  (let [e (Throwable/construct ParseException message nil)]
    (k/table-put parse-failures e (int offset))
    e))

(defn- calendar-field
  "The field of a Calendar that a letter stands for, or nil."
  [letter]
  (case letter
    \G Calendar/ERA
    (\y \Y) Calendar/YEAR
    (\M \L) Calendar/MONTH
    \w Calendar/WEEK_OF_YEAR
    \W Calendar/WEEK_OF_MONTH
    \d Calendar/DAY_OF_MONTH
    \D Calendar/DAY_OF_YEAR
    (\E \u) Calendar/DAY_OF_WEEK
    \F Calendar/DAY_OF_WEEK_IN_MONTH
    \a Calendar/AM_PM
    (\h \K) Calendar/HOUR
    (\H \k) Calendar/HOUR_OF_DAY
    \m Calendar/MINUTE
    \s Calendar/SECOND
    \S Calendar/MILLISECOND
    (\z \Z \X) Calendar/ZONE_OFFSET
    nil))

(defn- date-pattern-tokens [pattern]
  (mapv (fn [token]
          (cond
            (not (vector? token)) (k/concat token)
            (nil? (calendar-field (nth token 0))) (bad-argument (str "Illegal pattern character '" (nth token 0) "'"))
            (and (k/= \X (nth token 0)) (k/> (nth token 1) 3)) (bad-argument "Too many pattern letters: X")
            :else token))
        (pattern-tokens (as-string pattern))))

(defn- named-token? [letter n]
  (case letter (\G \E \a) true (\M \L) (k/> n 2) false))

(defn- token-names
  "The names of a field's values, by the letter of its pattern."
  [^SimpleDateFormat date-format letter full?]
  (let [key (k/concat letter (if full? "+" ""))
        cache (.-names date-format)]
    (when-not (k/table-get cache key)
      (let [style (if (and full? (not= letter \G)) TextStyle/FULL TextStyle/SHORT)
            alone? (or (k/= letter \L) (and (k/= letter \M) (k/= 1 (count (filter vector? (.-tokens date-format))))))]
        (k/table-put cache key
                     (calendar-names (calendar-field letter) (if alone? (.asStandalone style) style)
                                     (.-locale date-format)))))
    (k/table-get cache key)))

(defn- iso-offset-pattern [n]
  (nth ["+HH" "+HHMM" "+HH:MM"] (dec n)))

(defn- token-text [^SimpleDateFormat date-format letter n]
  (let [calendar (.-calendar date-format)
        value (if (k/= letter \Y) (.getWeekYear calendar) (.get calendar (calendar-field letter)))
        saving (fn [] (.get calendar Calendar/DST_OFFSET))
        offset (fn [pattern]
                 (let [seconds (quot (+ value (saving)) 1000)]
                   (or (offset-in-pattern seconds pattern)
                       (k/concat (if (k/<= seconds -60) "-" "+")
                                 (apply str (map (fn [c] (if (k/= c \:) c \0)) (rest pattern)))))))
        padded (fn [x]
                 (k/concat (if (neg? x) "-" "") (zero-digits (max 0 (k/- n (count (str (abs x))))))
                           (k/integer-text (abs x))))]
    (if (named-token? letter n)
      (get (token-names date-format letter (k/> n 3)) value)
      (case letter
        (\y \Y) (padded (if (k/= n 2) (rem value 100) value))
        (\M \L) (padded (inc value))
        \u (padded (if (k/= value 1) 7 (dec value)))
        \h (padded (if (k/= value 0) 12 value))
        \k (padded (if (k/= value 0) 24 value))
        \z (.getDisplayName (.getTimeZone calendar) (pos? (saving)) (if (k/> n 3) TimeZone/LONG TimeZone/SHORT)
                            (.-locale date-format))
        \Z (offset "+HHMM")
        \X (if (zero? (+ value (saving))) "Z" (offset (iso-offset-pattern n)))
        (padded value)))))

(defn- skip-blanks [text offset]
  (case (k/unit-at text offset) (32 9) (recur text (k/+ offset 1)) offset))

(defn- scan-integer
  "[n end] for an integer that ends by the offset limit, or nil."
  [text offset limit]
  (let [start (if (k/= 45 (k/unit-at text offset)) (k/+ offset 1) offset)
        end (digits-end text start (k/- limit start))]
    (when (k/> end start)
      [(unchecked-int (* (if (k/> start offset) -1 1) (or (digits-value text start end) Integer/MAX_VALUE))) end])))

(defn- numeric-value
  "The value of a field for a number that was written with a letter, or nil if it is out of range."
  [^SimpleDateFormat date-format letter number]
  (let [within (fn [high value] (when (or (.isLenient date-format) (<= 1 number high)) value))]
    (case letter
      (\M \L) (dec number)
      \h (within 12 (if (k/= number 12) 0 number))
      \k (within 24 (if (k/= number 24) 0 number))
      \u (within 7 (if (<= 1 number 7) (inc (mod number 7)) number))
      number)))

(defn- scan-numeric-zone
  "[seconds end], or nil. A z or Z also reads GMT, with or without an offset."
  [any-case text offset letter n]
  (let [gmt-end (when-not (k/= letter \X) (text-after any-case text offset "GMT"))]
    (try
      (cond
        (k/= letter \X) (if (k/= \Z (k/offset-char text offset))
                          [0 (k/+ offset 1)]
                          (scan-offset text offset (iso-offset-pattern n)))
        (nil? gmt-end) (scan-offset text offset "+HHMM")
        (k/= 1 (sign-size (text-from text gmt-end))) (scan-offset text gmt-end "+H:MM")
        :else [0 gmt-end])
      (catch DateTimeException _ nil))))

;; The JDK takes these for other zones' names.
(def ^:private misread-zone-names ["ACDT" "Australian Central Daylight Time" "WITA" "Western Indonesia Time"])

(defn- scan-zone-name
  "[zone daylight? end], or nil. The format's zone and the default one are tried first."
  [^SimpleDateFormat date-format any-case text offset]
  (or (some (fn [zone]
              (let [id (full-zone-id (.getID zone))
                    table (.-table ^TimeZone zone)
                    spellings (for [daylight? [false true]
                                    spelling [(long-zone-name id table (if daylight? :daylight :standard))
                                              (short-zone-name id table daylight?)]
                                    :when spelling]
                                [spelling daylight?])]
                (when-let [[end [_ daylight?]] (longest-match any-case text offset first spellings)]
                  [zone daylight? end])))
            [(.getTimeZone date-format) (TimeZone/getDefault)])
      (let [[end [_ id daylight?]] (spelled-zone any-case text offset any?)]
        (refuse-zone-names any-case text offset misread-zone-names nil)
        (refuse-zone-names any-case text offset (into other-abbreviations (full-names-at any-case text offset)) end)
        (when end [(TimeZone/getTimeZone id) daylight? end]))))

(defn- scan-zone! [date-format any-case text offset letter n]
  (let [calendar (.getCalendar date-format)]
    (if-let [[seconds end] (scan-numeric-zone any-case text offset letter n)]
      (do (doto calendar (.set Calendar/ZONE_OFFSET (* 1000 seconds)) (.set Calendar/DST_OFFSET 0))
          end)
      (when-let [[zone daylight? end] (when-not (or (k/= letter \X) (text-after any-case text offset "GMT"))
                                        (scan-zone-name date-format any-case text offset))]
        (doto calendar
          (.setTimeZone zone)
          (.clear Calendar/ZONE_OFFSET)
          (.set Calendar/DST_OFFSET (if daylight? (.getDSTSavings zone) 0)))
        end))))

(defn- scan-token!
  "Sets a field of the format's calendar from the text at an offset. Gives the offset after it, or nil."
  [^SimpleDateFormat date-format any-case text start [letter n] following]
  (let [offset (skip-blanks text start)
        field (calendar-field letter)
        set-field! (fn [value end] (when value (.set (.-calendar date-format) field value) end))
        limit (if (and (vector? following) (not (apply named-token? following))
                       (not= Calendar/ZONE_OFFSET (calendar-field (first following))))
                (k/+ start n)
                (k/text-size text))]
    (cond
      (k/= field Calendar/ZONE_OFFSET) (scan-zone! date-format any-case text offset letter n)

      (named-token? letter n)
      (when-let [[end entry] (some (fn [full?]
                                     (longest-match any-case text start val
                                                    (token-names date-format letter full?)))
                                   [true false])]
        (set-field! (key entry) end))

      (k/<= limit (k/text-size text))
      (when-let [[number end] (scan-integer text offset limit)]
        (when (k/= field Calendar/YEAR)
          (set! (.-year-form date-format) [letter (and (k/<= n 2) (k/= end (k/+ offset 2)) (digit-at text offset 10))]))
        (set-field! (numeric-value date-format letter number) end)))))

(defn- scan-date-literal [date-format any-case text offset word]
  (cond
    (k/prefix? word (text-from text offset)) (k/+ offset (k/text-size word))
    (and (.isLenient date-format) (blank-word? word)) (after-any-blank any-case text offset)))

(defn- parsed-date
  "The Date of the fields that were read. A year of two digits falls within the century from the format's start."
  [^SimpleDateFormat date-format]
  (let [^Calendar calendar (.-calendar date-format)
        [letter short?] (.-year-form date-format)
        given (fn [field default] (if (.isSet calendar field) (k/aget (.-fields calendar) field) default))
        in-year (fn [year]
                  (let [copy (.clone calendar)]
                    (if (k/= letter \Y)
                      (let [day (given Calendar/DAY_OF_WEEK (.getFirstDayOfWeek copy))
                            spill (k/div (k/- day 1) 7)]
                        ;; A day that is out of range is still as it was written, with 1 for Monday.
                        (.setWeekDate copy year (k/+ spill (given Calendar/WEEK_OF_YEAR 1))
                                      (if (k/= spill 0) day (inc (mod day 7)))))
                      (when letter (k/aset (.-fields ^Calendar copy) Calendar/YEAR year)))
                    copy))
        start (.-century-start date-format)
        first-year (when short? (+ 1900 (.getYear start)))
        year (if short? (+ first-year (mod (- (given Calendar/YEAR 0) first-year) 100)) (given Calendar/YEAR 1970))
        date (.getTime (in-year (if (and (k/= year first-year) (.before (.getTime (in-year year)) start))
                                  (+ year 100)
                                  year)))]
    (.setTime calendar date)
    date))

(defn- scan-date [^SimpleDateFormat date-format text position]
  (let [tokens (.-tokens date-format)
        any-case (new-parse nil nil)
        fail-at (fn [offset] (.setErrorIndex position (k/offset->index text offset)))]
    (set! (.-exact-case? ^Parsed any-case) false)
    (set! (.-year-form date-format) nil)
    (.clear (.-calendar date-format))
    (loop [index 0, offset (k/index->offset text (max 0 (min (.getIndex position) (k/text-length text))))]
      (if-let [token (get tokens index)]
        (if-let [end (if (vector? token)
                       (scan-token! date-format any-case text offset token (get tokens (k/+ index 1)))
                       (scan-date-literal date-format any-case text offset token))]
          (recur (k/+ index 1) end)
          (fail-at (if (vector? token) (skip-blanks text offset) offset)))
        (try
          (let [date (parsed-date date-format)]
            (.setIndex position (k/offset->index text offset))
            date)
          (catch IllegalArgumentException _ (fail-at offset)))))))

(defclass java.text.DateFormat [calendar] [Serializable]
  (getCalendar [_] calendar)
  (setCalendar [_ other] (set! calendar (expect-instance Calendar other)) nil)
  (getTimeZone [_] (.getTimeZone calendar))
  (setTimeZone [_ zone] (.setTimeZone calendar zone))
  (isLenient [_] (.isLenient calendar))
  (setLenient [_ on?] (.setLenient calendar on?))
  (parseObject [this text] (.parse this text))
  (parse [this text]
    (let [position (ParsePosition. 0)
          date (.parse this text position)]
      (if (zero? (.getIndex position))
        (throw (ParseException. (str "Unparseable date: \"" text "\"") (.getErrorIndex position)))
        date))))

;; year-form is [letter two-digits?] for the year that is being parsed. names is a raw table.
(defclass java.text.SimpleDateFormat [pattern tokens locale names century-start year-form] [DateFormat]
  (toPattern [_] pattern)
  (applyPattern [_ other]
    (set! tokens (date-pattern-tokens other))
    (set! pattern other)
    (set! names (k/table))
    nil)
  (get2DigitYearStart [_] (.clone century-start))
  (set2DigitYearStart [_ date] (set! century-start (Date. (.getTime date))) nil)
  (format [this moment]
    (.setTimeInMillis calendar (cond
                                 (instance? Date moment) (.getTime moment)
                                 (number? moment) moment
                                 :else (bad-argument "Cannot format given Object as a Date")))
    (k/buffer-text (reduce (fn [buffer token]
                             (k/buffer-push buffer
                                            (if (vector? token) (token-text this (nth token 0) (nth token 1)) token)))
                           (k/buffer)
                           tokens)))
  (parse [this text position] (scan-date this (as-string text) position))
  (clone [_] (k/make SimpleDateFormat (.clone calendar) pattern tokens locale names century-start nil))
  (equals [_ other]
    (and (instance? SimpleDateFormat other) (k/= pattern (.toPattern other))
         (.equals (.getTimeZone calendar) (.getTimeZone other))))
  (hashCode [_] (.hashCode pattern)))

(defn SimpleDateFormat/new
  ([] (DateFormat/getInstance))
  ([pattern] (SimpleDateFormat/new pattern (Locale/getDefault)))
  ([pattern locale]
   (let [calendar (doto (Calendar/getInstance (expect-instance Locale locale)) (.add Calendar/YEAR -80))]
     (k/make SimpleDateFormat calendar pattern (date-pattern-tokens pattern) locale (k/table) (.getTime calendar)
             nil))))

(def DateFormat/FULL 0)
(def DateFormat/LONG 1)
(def DateFormat/MEDIUM 2)
(def DateFormat/SHORT 3)
(def DateFormat/DEFAULT 2)

(defn DateFormat/getDateTimeInstance
  ([] (DateFormat/getDateTimeInstance DateFormat/DEFAULT DateFormat/DEFAULT))
  ([date-style time-style] (DateFormat/getDateTimeInstance date-style time-style (Locale/getDefault)))
  ([date-style time-style locale]
   (when-not (and (k/index? (or date-style 0) 4) (k/index? (or time-style 0) 4))
     (bad-argument "Illegal date or time style"))
   (SimpleDateFormat. (localized-pattern date-style time-style locale) locale)))

(defn DateFormat/getDateInstance
  ([] (DateFormat/getDateInstance DateFormat/DEFAULT))
  ([style] (DateFormat/getDateTimeInstance style nil))
  ([style locale] (DateFormat/getDateTimeInstance style nil locale)))

(defn DateFormat/getTimeInstance
  ([] (DateFormat/getTimeInstance DateFormat/DEFAULT))
  ([style] (DateFormat/getDateTimeInstance nil style))
  ([style locale] (DateFormat/getDateTimeInstance nil style locale)))

(defn DateFormat/getInstance [] (DateFormat/getDateTimeInstance DateFormat/SHORT DateFormat/SHORT))
