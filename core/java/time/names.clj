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

(defn- locale-variant
  "Which names and formats a locale has. Jolt lacks those of any other."
  [locale]
  (case (clojure.core/data-name (expect-instance Locale locale))
    ("en" "en_US") :us
    "en_GB" :gb
    "" :root
    ("de" "de_DE") :de
    ("es" "es_ES") :es
    ("fr" "fr_FR") :fr
    (unavailable (str "The text of dates in the locale " locale))))

(defn- check-english [locale what]
  (when (foreign-names (locale-variant locale))
    (unavailable (str what " in the locale " locale))))

(def ^:private week-countries
  "Each [first-day least-days countries]. Elsewhere weeks begin on Monday, and one day makes a first week."
  [[7 1 (k/concat "AG AS BD BR BS BT BW BZ CA CO DM DO ET GT GU HK HN ID IL IN JM JP KE KH KR LA MH MM MO MT MX MZ NI NP "
                  "PA PE PH PK PR PY SA SG SV TH TT TW UM US VE VI WS YE ZA ZW")]
   [1 4 (k/concat "AD AT AX BE BG CH CZ DE DK EE ES FI FJ FO FR GB GF GG GI GP GR HU IE IM IS IT JE LI LT LU MC MQ NL NO "
                  "PL RE RU SE SJ SK SM VA")]
   [6 1 "AF BH DJ DZ EG IQ IR JO KW LY OM QA SD SY"]
   [5 1 "MV"]
   [7 4 "PT"]])

(defn- locale-weeks [locale]
  (let [country (.getCountry (expect-instance Locale locale))
        [first-day least-days] (some (fn [row] (when (k/offset-of (peek row) country 0) row)) week-countries)]
    (weeks-from (or first-day 1) (or least-days 1))))

(defn- check-plain-digits
  "The old classes give these languages digits or a calendar of their own."
  [locale]
  (case (.getLanguage locale)
    ("ar" "as" "bn" "dz" "fa" "ks" "mr" "my" "ne" "ps" "sd" "th") (unavailable (str "A calendar in the locale " locale))
    locale))

(def ^:private english-names
  {"MonthOfYear" "January February March April May June July August September October November December"
   "DayOfWeek" "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"})

;; The full and the short names of each field.
(def ^:private foreign-names
  {:de {"MonthOfYear" ["Januar Februar März April Mai Juni Juli August September Oktober November Dezember"
                       "Jan. Feb. März Apr. Mai Juni Juli Aug. Sept. Okt. Nov. Dez."]
        "DayOfWeek" ["Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag" "Mo. Di. Mi. Do. Fr. Sa. So."]}
   :es {"MonthOfYear" ["enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
                       "ene feb mar abr may jun jul ago sept oct nov dic"]
        "DayOfWeek" ["lunes martes miércoles jueves viernes sábado domingo" "lun mar mié jue vie sáb dom"]}
   :fr {"MonthOfYear" ["janvier février mars avril mai juin juillet août septembre octobre novembre décembre"
                       "janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc."]
        "DayOfWeek" ["lundi mardi mercredi jeudi vendredi samedi dimanche" "lun. mar. mer. jeu. ven. sam. dim."]}})

(defn- words [text]
  (array->vector (k/split-text " " text)))

(defn- beginnings [names size]
  (mapv (fn [text] (k/substring text 0 size)) names))

(defn- english-field-names
  "The names of a field's values, from its least, or nil. width is 0 for full names, 1 for short and 2 for narrow."
  [label width variant]
  (let [root? (k/= variant :root)
        size (nth [nil 3 1] (if (and root? (k/= width 0)) 1 width))]
    (case label
      ("MonthOfYear" "DayOfWeek")
      (let [names (words (english-names label))
            months? (k/= label "MonthOfYear")]
        (cond
          (nil? size) names
          (and months? root? (k/= size 1)) nil
          (and months? (k/= variant :gb) (k/= size 3)) (assoc (beginnings names 3) 8 "Sept")
          :else (beginnings names size)))

      "Era" (if root? ["BCE" "CE"] (nth [["Before Christ" "Anno Domini"] ["BC" "AD"] ["B" "A"]] width))
      "AmPmOfDay" (cond (and (k/= width 2) (not root?)) ["a" "p"] (k/= variant :gb) ["am" "pm"] :else ["AM" "PM"])
      "QuarterOfYear" (case size
                        nil ["1st quarter" "2nd quarter" "3rd quarter" "4th quarter"]
                        3 ["Q1" "Q2" "Q3" "Q4"]
                        ["1" "2" "3" "4"])
      nil)))

(defn- field-names [label style locale]
  (let [variant (locale-variant locale)
        width (k/div (.ordinal style) 2)
        [full brief] (map words (get-in foreign-names [variant label]))]
    (cond
      (nil? full) (do (check-english locale (str "The text of " label)) (english-field-names label width variant))
      (k/= width 0) full
      (k/= width 2) (mapv (fn [text] (if (k/= text "miércoles") "X" (k/ascii-upper (k/substring text 0 1)))) full)
      (and (k/= variant :de) (.isStandalone style)) (beginnings full (if (k/= label "DayOfWeek") 2 3))
      :else brief)))

(def ^:private name-tables (k/table))

(defn- value-names
  "A map from a field's values to their names."
  [field style locale]
  (let [key (k/concat (.toString field) (.name (expect-instance TextStyle style)) (.toString locale))]
    (when-not (k/table-get name-tables key)
      (k/table-put name-tables key
                   (zipmap (iterate inc (.getMinimum (.range field))) (field-names (.toString field) style locale))))
    (k/table-get name-tables key)))

(defn- field-text [field value style locale]
  (or (get (value-names field style locale) value) (k/integer-text value)))

(def ^:private date-patterns
  {:us ["EEEE, MMMM d, y" "MMMM d, y" "MMM d, y" "M/d/yy"]
   :gb ["EEEE, d MMMM y" "d MMMM y" "d MMM y" "dd/MM/y"]
   :root ["y MMMM d, EEEE" "y MMMM d" "y MMM d" "y-MM-dd"]
   :de ["EEEE, d. MMMM y" "d. MMMM y" "dd.MM.y" "dd.MM.yy"]
   :es ["EEEE, d 'de' MMMM 'de' y" "d 'de' MMMM 'de' y" "d MMM y" "d/M/yy"]
   :fr ["EEEE d MMMM y" "d MMMM y" "d MMM y" "dd/MM/y"]})

(defn- localized-pattern
  "The pattern for a style of date and one of time. Each is from 0 for full to 3 for short, or nil for none."
  [date-style time-style locale]
  (let [variant (locale-variant locale)
        date (when date-style (nth (date-patterns variant) date-style))
        clock (when time-style
                (str (case variant :us "h:mm" :es "H:mm" "HH:mm")
                     (when (< time-style 3) ":ss")
                     (when (k/= variant :us) "\u202fa")
                     (nth [" zzzz" " z" "" ""] time-style)))]
    (str date (when (and date clock) (case variant (:root :fr) " " ", ")) clock)))
