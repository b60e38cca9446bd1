;; The %t conversions of format.
(ns jolt.time)

(defn- calendar-value
  "What a Calendar has for a field of java.time."
  [calendar field]
  (let [value (fn [which] (.get calendar which))]
    (case (field-label field)
      "YEAR_OF_ERA" (value Calendar/YEAR)
      "MONTH_OF_YEAR" (inc (value Calendar/MONTH))
      "DAY_OF_MONTH" (value Calendar/DAY_OF_MONTH)
      "DAY_OF_YEAR" (value Calendar/DAY_OF_YEAR)
      "DAY_OF_WEEK" (inc (mod (- (value Calendar/DAY_OF_WEEK) 2) 7))
      "INSTANT_SECONDS" (floor-div (.getTimeInMillis calendar) 1000)
      "OFFSET_SECONDS" (quot (+ (value Calendar/ZONE_OFFSET) (value Calendar/DST_OFFSET)) 1000)
      (clock-field (* 1000000 (nth (local-parts (.getTimeZone calendar) (.getTimeInMillis calendar)) 1)) field))))

(defn- zone-abbreviation [x]
  (if (instance? Calendar x)
    (.getDisplayName (.getTimeZone x) (pos? (.get x Calendar/DST_OFFSET)) TimeZone/SHORT)
    (let [zone (or (zone-or-offset x) (fail "No zone"))]
      (if (and (instance? ZoneRegion zone) (.isSupported x ChronoField/INSTANT_SECONDS))
        (.getDisplayName (TimeZone/getTimeZone (.getId zone)) (k/= :daylight (name-kind x zone)) TimeZone/SHORT)
        (.getId zone)))))

(defn- conversion-text
  "The text of a Calendar or a TemporalAccessor for the letter after %t."
  [x letter]
  (let [old? (instance? Calendar x)
        value (fn [field] (if old? (calendar-value x field) (.getLong x field)))
        digits (fn [field width] (zero-padded (value field) width))
        named (fn [field style] (field-text field (value field) style Locale/US))
        joined (fn [letters] (apply str (map (fn [c] (if (Character/isLetter c) (conversion-text x c) c)) letters)))]
    (case letter
      \H (digits ChronoField/HOUR_OF_DAY 2)
      \k (digits ChronoField/HOUR_OF_DAY 1)
      \I (digits ChronoField/CLOCK_HOUR_OF_AMPM 2)
      \l (digits ChronoField/CLOCK_HOUR_OF_AMPM 1)
      \M (digits ChronoField/MINUTE_OF_HOUR 2)
      \S (digits ChronoField/SECOND_OF_MINUTE 2)
      \L (digits ChronoField/MILLI_OF_SECOND 3)
      \N (digits ChronoField/NANO_OF_SECOND 9)
      \p (k/ascii-lower (named ChronoField/AMPM_OF_DAY TextStyle/SHORT))
      \z (or (offset-in-pattern (value ChronoField/OFFSET_SECONDS) "+HHMM") "+0000")
      \Z (zone-abbreviation x)
      \s (k/integer-text (if old? (quot (.getTimeInMillis x) 1000) (value ChronoField/INSTANT_SECONDS)))
      \Q (k/integer-text (+ (* 1000 (value ChronoField/INSTANT_SECONDS)) (value ChronoField/MILLI_OF_SECOND)))
      \B (named ChronoField/MONTH_OF_YEAR TextStyle/FULL)
      (\b \h) (named ChronoField/MONTH_OF_YEAR TextStyle/SHORT)
      \A (named ChronoField/DAY_OF_WEEK TextStyle/FULL)
      \a (named ChronoField/DAY_OF_WEEK TextStyle/SHORT)
      \C (zero-padded (quot (value ChronoField/YEAR_OF_ERA) 100) 2)
      \Y (digits ChronoField/YEAR_OF_ERA 4)
      \y (zero-padded (rem (value ChronoField/YEAR_OF_ERA) 100) 2)
      \j (digits ChronoField/DAY_OF_YEAR 3)
      \m (digits ChronoField/MONTH_OF_YEAR 2)
      \d (digits ChronoField/DAY_OF_MONTH 2)
      \e (digits ChronoField/DAY_OF_MONTH 1)
      \R (joined "H:M")
      \T (joined "H:M:S")
      \r (k/ascii-upper (joined "I:M:S p"))
      \D (joined "m/d/y")
      \F (k/concat (if old? (joined "Y") (year-text (value ChronoField/YEAR))) (joined "-m-d"))
      \c (joined "a b d T Z Y"))))

(defn- format-time [^FormatDirective directive x]
  (let [source (.-source directive)
        letter (k/offset-char source (k/- (k/text-size source) 1))
        mismatch (fn [] (throw (IllegalFormatConversionException. (k/concat letter " != " (class-name x)))))
        at-millis (fn [millis] (doto (blank-calendar (default-time-zone) Locale/US) (.setTimeInMillis millis)))]
    (try
      (conversion-text (cond
                         (instance? Long x) (at-millis x)
                         (instance? Date x) (at-millis (.getTime x))
                         (instance? Calendar x) (doto (.clone x) (.setLenient true))
                         (instance? TemporalAccessor x) x
                         :else (mismatch))
                       letter)
      (catch DateTimeException _ (mismatch)))))
