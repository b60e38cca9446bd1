;; The names of months, days and the like, in the locales that Jolt has.
(ns jolt.time)

(defclass java.time.format.TextStyle [] [Enum]
  (isStandalone [_] (odd? position))
  (asStandalone [_] (aget (TextStyle/values) (bit-or position 1)))
  (asNormal [_] (aget (TextStyle/values) (bit-and position 6))))

(defconstants TextStyle FULL FULL_STANDALONE SHORT SHORT_STANDALONE NARROW NARROW_STANDALONE)

(defclass java.time.format.FormatStyle [] [Enum])
(defconstants FormatStyle FULL LONG MEDIUM SHORT)

(defn- full-style? [style]
  (k/< (.ordinal (expect-instance TextStyle style)) 2))

(defn- english-variant
  "One of :us, :gb and :root. Any other locale has names and formats that Jolt lacks."
  [locale]
  (case (.toString (expect-instance Locale locale))
    ("en" "en_US") :us
    "en_GB" :gb
    "" :root
    (unavailable (str "The text of dates in the locale " locale))))

(defn- locale-weeks [locale]
  (case (.getCountry (expect-instance Locale locale))
    ("" "US" "CA" "JP" "KR" "TW" "IN" "BR" "MX") WeekFields/SUNDAY_START
    ("GB" "DE" "FR" "IT" "ES" "NL" "BE" "AT" "CH" "SE" "NO" "DK" "FI" "PL" "IE" "CZ") WeekFields/ISO
    (unavailable (str "The numbering of weeks in the locale " locale))))

(def ^:private month-names
  ["January" "February" "March" "April" "May" "June" "July" "August" "September" "October" "November" "December"])

(def ^:private weekday-names ["Monday" "Tuesday" "Wednesday" "Thursday" "Friday" "Saturday" "Sunday"])

(defn- beginnings [names size]
  (mapv (fn [text] (k/offset-slice text 0 size)) names))

(defn- field-names
  "The names of a field's values, from its least, or nil. width is 0 for full names, 1 for short and 2 for narrow."
  [field width variant]
  (let [root? (k/= variant :root)
        size (nth [nil 3 1] (if (and root? (k/= width 0)) 1 width))]
    (case (.toString field)
      "MonthOfYear" (cond
                      (nil? size) month-names
                      (and root? (k/= size 1)) nil
                      (and (k/= variant :gb) (k/= size 3)) (assoc (beginnings month-names 3) 8 "Sept")
                      :else (beginnings month-names size))
      "DayOfWeek" (if size (beginnings weekday-names size) weekday-names)
      "Era" (if root? ["BCE" "CE"] (nth [["Before Christ" "Anno Domini"] ["BC" "AD"] ["B" "A"]] width))
      "AmPmOfDay" (cond (and (k/= width 2) (not root?)) ["a" "p"] (k/= variant :gb) ["am" "pm"] :else ["AM" "PM"])
      "QuarterOfYear" (case size
                        nil ["1st quarter" "2nd quarter" "3rd quarter" "4th quarter"]
                        3 ["Q1" "Q2" "Q3" "Q4"]
                        ["1" "2" "3" "4"])
      nil)))

(def ^:private name-tables (k/table))

(defn- value-names
  "A map from a field's values to their names."
  [field style locale]
  (let [width (k/div (.ordinal (expect-instance TextStyle style)) 2)
        key (k/concat (.toString field) (k/integer-text width) (.toString locale))]
    (when-not (k/table-get name-tables key)
      (k/table-put name-tables key
                   (zipmap (iterate inc (.getMinimum (.range field))) (field-names field width (english-variant locale)))))
    (k/table-get name-tables key)))

(defn- field-text [field value style locale]
  (or (get (value-names field style locale) value) (k/integer-text value)))

(defn- localized-pattern
  "The pattern for a style of date and one of time. Each is from 0 for full to 3 for short, or nil for none."
  [date-style time-style locale]
  (let [variant (english-variant locale)
        date (when date-style
               (nth (case variant
                      :us ["EEEE, MMMM d, y" "MMMM d, y" "MMM d, y" "M/d/yy"]
                      :gb ["EEEE, d MMMM y" "d MMMM y" "d MMM y" "dd/MM/y"]
                      ["y MMMM d, EEEE" "y MMMM d" "y MMM d" "y-MM-dd"])
                    date-style))
        clock (when time-style
                (str (if (k/= variant :us) "h:mm" "HH:mm") (when (< time-style 3) ":ss") (when (k/= variant :us) "\u202fa")
                     (nth [" zzzz" " z" "" ""] time-style)))]
    (str date (when (and date clock) (if (k/= variant :root) " " ", ")) clock)))
