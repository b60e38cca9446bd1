;; java.time.format.DateTimeFormatterBuilder, and the letters of a pattern.
(ns jolt.time)

(defn- bad-argument [message]
  (throw (IllegalArgumentException. message)))

(defn- add-part! [^DateTimeFormatterBuilder builder part]
  (k/apush (.-parts builder) (if-let [[width filler] (.-padding builder)] (PaddedPart. part width filler) part))
  (set! (.-padding builder) nil)
  (set! (.-leader builder) nil)
  builder)

(defn- add-number!
  "In a run of numbers with nothing between, the first leaves room for those of fixed width that follow."
  [^DateTimeFormatterBuilder builder ^NumberPart part]
  (let [leader (.-leader builder)
        parts (.-parts builder)
        follows? (and leader (fixed-width? part))
        padded? (.-padding builder)]
    (when leader
      (let [^NumberPart copy (k/aclone (k/aget parts leader))]
        (set! (.-reserved copy) (if follows? (k/+ (.-reserved copy) (.-most part)) -1))
        (k/aset parts leader copy)))
    (when follows? (set! (.-reserved part) -1))
    (add-part! builder part)
    (set! (.-leader builder) (cond follows? leader padded? nil :else (k/- (k/alength parts) 1)))
    builder))

(defn- check-widths [least most low high]
  (when-not (and (<= low least most high) (pos? most))
    (bad-argument (str "The widths must be in order, and from " low " to " high ", but were " least " and " most))))

(defn- add-value! [builder field least most sign base]
  (check-widths least most 1 (if base 10 19))
  (add-number! builder (NumberPart. field (int least) (int most) sign 0 base)))

(defn- add-setting! [builder label change]
  (add-part! builder (SettingPart. label change)))

(defn- finished-section [^DateTimeFormatterBuilder builder]
  (while (seq (.-enclosing builder)) (.optionalEnd builder))
  (SectionPart. (k/aclone (.-parts builder)) false))

(defn- style-number [style]
  (when style (.ordinal (expect-instance FormatStyle style))))

(defn- offset-pattern? [pattern]
  (some (fn [tail] (or (k/= pattern (k/concat "+HH" tail)) (k/= pattern (k/concat "+H" tail))))
        ["" "mm" ":mm" "MM" ":MM" "MMss" ":MM:ss" "MMSS" ":MM:SS" "mmss" ":mm:ss"]))

;; enclosing holds the parts and padding of the sections that are still open. leader is the index of a run of numbers.
(defclass java.time.format.DateTimeFormatterBuilder [parts enclosing padding leader] []
  (parseCaseSensitive [this]
    (add-setting! this "ParseCaseSensitive(true)" (fn [^Parsed p] (set! (.-exact-case? p) true))))
  (parseCaseInsensitive [this]
    (add-setting! this "ParseCaseSensitive(false)" (fn [^Parsed p] (set! (.-exact-case? p) false))))
  (parseStrict [this] (add-setting! this "ParseStrict(true)" (fn [^Parsed p] (set! (.-exact-form? p) true))))
  (parseLenient [this] (add-setting! this "ParseStrict(false)" (fn [^Parsed p] (set! (.-exact-form? p) false))))
  (parseDefaulting [this field value]
    (let [n (long value)]
      (add-setting! this "" (fn [parsed] (when-not (parsed-value parsed field) (derive! parsed field n))))))
  (appendValue [this field] (.appendValue this field 1 19 SignStyle/NORMAL))
  (appendValue [this field width] (.appendValue this field width width SignStyle/NOT_NEGATIVE))
  (appendValue [this field least most sign]
    (add-value! this (expect-instance TemporalField field) least most (expect-instance SignStyle sign) nil))
  (appendValueReduced [this field least most base]
    (add-value! this (expect-instance TemporalField field) least most SignStyle/NOT_NEGATIVE
                (if (instance? LocalDate base) (.get base field) (int base))))
  (appendFraction [this field least most point?]
    (check-widths least most 0 9)
    (when-not (.isFixed (.range field)) (bad-argument (str "Field must have a fixed set of values: " field)))
    ((if (and (== least most) (not point?)) add-number! add-part!)
     this (k/make FractionPart field (int least) (int most) SignStyle/NOT_NEGATIVE 0 nil point?)))
  (appendText [this field] (.appendText this field TextStyle/FULL))
  (appendText [this field source]
    (add-part! this (if (instance? TextStyle source)
                      (TextPart. field source (fn [style locale] (value-names field style locale)))
                      (TextPart. field TextStyle/FULL (constantly (into {} source))))))
  (appendLiteral [this word] (if (k/= "" word) this (add-part! this (LiteralPart. (.toString word)))))
  (appendInstant [this] (add-part! this (InstantPart. -2 (instant-parts -2))))
  (appendInstant [this digits]
    (when-not (<= -1 digits 9)
      (bad-argument (str "The fractional digits must be from -1 to 9 inclusive but was " digits)))
    (add-part! this (InstantPart. (int digits) (instant-parts (int digits)))))
  (appendOffsetId [this] (.appendOffset this "+HH:MM:ss" "Z"))
  (appendOffset [this pattern zero]
    (when-not (offset-pattern? (as-string pattern)) (bad-argument (str "Invalid zone offset pattern: " pattern)))
    (add-part! this (OffsetPart. pattern (as-string zero))))
  (appendLocalizedOffset [this style]
    (when-not (or (k/= style TextStyle/FULL) (k/= style TextStyle/SHORT))
      (bad-argument "Style must be either full or short"))
    (add-part! this (GmtOffsetPart. style)))
  (appendZoneId [this] (add-part! this (ZoneIdPart. "ZoneId()" (fn [temporal] (.zonePart temporal)))))
  (appendZoneOrOffsetId [this] (add-part! this (ZoneIdPart. "ZoneOrOffsetId()" zone-or-offset)))
  (appendZoneRegionId [this]
    (add-part! this (ZoneIdPart. "ZoneRegionId()"
                                 (fn [temporal]
                                   (when (instance? ZoneRegion (.zonePart temporal)) (.zonePart temporal))))))
  (appendZoneText [this style] (.appendZoneText this style nil))
  (appendZoneText [this style preferred]
    (add-part! this (ZoneNamePart. (expect-instance TextStyle style) false (vec preferred))))
  (appendGenericZoneText [this style] (add-part! this (ZoneNamePart. (expect-instance TextStyle style) true nil)))
  (appendChronologyId [this] (.appendLiteral this "ISO"))
  (appendLocalized [this date-style time-style]
    (when-not (or date-style time-style) (bad-argument "Either the date or time style must be non-null"))
    (let [date (style-number date-style) clock (style-number time-style)]
      (add-part! this (LocalizedPart. (str "Localized(" date-style "," time-style ")")
                                      (fn [locale]
                                        (finished-section (.appendPattern (DateTimeFormatterBuilder.)
                                                                          (localized-pattern date clock locale))))
                                      (k/table)))))
  (append [this formatter] (add-part! this (section-of formatter)))
  (appendOptional [this formatter] (add-part! this (SectionPart. (.-parts ^SectionPart (section-of formatter)) true)))
  (appendPattern [this pattern] (add-pattern! this (as-string pattern)))
  (padNext [this width] (.padNext this width \space))
  (padNext [this width filler]
    (when-not (pos? width) (bad-argument (str "The pad width must be at least one but was " width)))
    (set! padding [(int width) (k/concat (char filler))])
    (set! leader nil)
    this)
  (optionalStart [this]
    (set! enclosing (conj enclosing [parts padding]))
    (set! parts (k/array))
    (set! padding nil)
    (set! leader nil)
    this)
  (optionalEnd [this]
    (when (empty? enclosing)
      (throw (IllegalStateException. "Cannot call optionalEnd() as there was no previous call to optionalStart()")))
    (let [inner parts
          [outer outer-padding] (peek enclosing)]
      (set! enclosing (pop enclosing))
      (set! parts outer)
      (set! padding outer-padding)
      (set! leader nil)
      (if (k/= 0 (k/alength inner)) this (add-part! this (SectionPart. inner true)))))
  (toFormatter [this] (.toFormatter this (Locale/getDefault)))
  (toFormatter [this locale]
    (DateTimeFormatter. (finished-section this) (expect-instance Locale locale) ResolverStyle/SMART nil nil nil)))

(defn DateTimeFormatterBuilder/new [] (k/make DateTimeFormatterBuilder (k/array) [] nil nil))

(defn DateTimeFormatterBuilder/getLocalizedDateTimePattern [date-style time-style _chronology locale]
  (localized-pattern (style-number date-style) (style-number time-style) locale))

(defn- letter-field [letter]
  (case letter
    \G ChronoField/ERA
    \y ChronoField/YEAR_OF_ERA
    \u ChronoField/YEAR
    (\Q \q) IsoFields/QUARTER_OF_YEAR
    (\M \L) ChronoField/MONTH_OF_YEAR
    \D ChronoField/DAY_OF_YEAR
    \d ChronoField/DAY_OF_MONTH
    \F ChronoField/ALIGNED_WEEK_OF_MONTH
    \E ChronoField/DAY_OF_WEEK
    \a ChronoField/AMPM_OF_DAY
    \H ChronoField/HOUR_OF_DAY
    \k ChronoField/CLOCK_HOUR_OF_DAY
    \K ChronoField/HOUR_OF_AMPM
    \h ChronoField/CLOCK_HOUR_OF_AMPM
    \m ChronoField/MINUTE_OF_HOUR
    \s ChronoField/SECOND_OF_MINUTE
    (\S \n) ChronoField/NANO_OF_SECOND
    \A ChronoField/MILLI_OF_DAY
    \N ChronoField/NANO_OF_DAY
    (\c \e) (fn [locale] (.dayOfWeek (locale-weeks locale)))
    \W (fn [locale] (.weekOfMonth (locale-weeks locale)))
    \w (fn [locale] (.weekOfWeekBasedYear (locale-weeks locale)))
    \Y (fn [locale] (.weekBasedYear (locale-weeks locale)))
    nil))

(defn- add-letters!
  "Adds the part for n of a letter. Gives nil if n is not a count that the letter can have."
  [builder letter n]
  (let [field (letter-field letter)
        digits (fn [most] (add-value! builder field n most SignStyle/NOT_NEGATIVE nil))
        number (fn [] (if (k/= n 1) (add-value! builder field 1 19 SignStyle/NORMAL nil) (digits n)))
        text (fn [which]
               (when (k/<= n 5)
                 (let [style (case n 4 TextStyle/FULL 5 TextStyle/NARROW TextStyle/SHORT)]
                   (.appendText builder which (case letter (\L \c \q) (.asStandalone style) style)))))
        offset-patterns ["+HHmm" "+HHMM" "+HH:MM" "+HHMMss" "+HH:MM:ss"]]
    (case letter
      (\u \y \Y) (if (k/= n 2)
                   (add-value! builder field 2 2 SignStyle/NOT_NEGATIVE 2000)
                   (add-value! builder field n 19 (if (k/< n 4) SignStyle/NORMAL SignStyle/EXCEEDS_PAD) nil))
      (\M \L \Q \q) (if (k/<= n 2) (number) (text field))
      (\G \E) (text field)
      \a (when (k/= n 1) (text field))
      \e (if (k/<= n 2) (digits n) (text ChronoField/DAY_OF_WEEK))
      \c (case n 1 (digits 1) 2 nil (text ChronoField/DAY_OF_WEEK))
      \F (when (k/= n 1) (number))
      (\d \h \H \k \K \m \s) (when (k/<= n 2) (number))
      \D (case n 1 (number) (2 3) (digits 3) nil)
      \W (when (k/= n 1) (digits 1))
      \w (when (k/<= n 2) (digits 2))
      (\A \n \N) (digits 19)
      \S (.appendFraction builder field n n false)
      \V (when (k/= n 2) (.appendZoneId builder))
      \z (when (k/<= n 4) (.appendZoneText builder (if (k/= n 4) TextStyle/FULL TextStyle/SHORT)))
      \v (when-let [style (case n 1 TextStyle/SHORT 4 TextStyle/FULL nil)] (.appendGenericZoneText builder style))
      \O (when-let [style (case n 1 TextStyle/SHORT 4 TextStyle/FULL nil)] (.appendLocalizedOffset builder style))
      \X (when (k/<= n 5) (.appendOffset builder (nth offset-patterns (dec n)) "Z"))
      \x (when (k/<= n 5)
           (.appendOffset builder (nth offset-patterns (dec n))
                          (nth ["+00" "+0000" "+00:00" "+0000" "+00:00"] (dec n))))
      \Z (case n
           (1 2 3) (.appendOffset builder "+HHMM" "+0000")
           4 (add-letters! builder \O 4)
           5 (.appendOffsetId builder)
           nil)
      (\B \g) (unavailable (k/concat "The pattern letter " letter))
      (bad-argument (str "Unknown pattern letter: " letter)))))

(defn- pattern-tokens
  "A vector of [letter count] for each run of a letter, a string for quoted text, and any other character itself."
  [pattern]
  (loop [at 0, tokens []]
    (let [c (k/offset-char pattern at)]
      (cond
        (nil? c) tokens

        (k/= c \')
        (let [end (loop [from (k/+ at 1)]
                    (let [quote-at (or (k/offset-of pattern "'" from)
                                       (bad-argument (str "Pattern ends with an incomplete string literal: " pattern)))]
                      (if (k/= \' (k/offset-char pattern (k/+ quote-at 1))) (recur (k/+ quote-at 2)) quote-at)))
              quoted (k/offset-slice pattern (k/+ at 1) end)]
          (recur (k/+ end 1) (conj tokens (if (k/only? "'" quoted)
                                            (repeat-text "'" (max 1 (k/div (k/text-size quoted) 2)))
                                            (k/replace-text "''" "'" quoted)))))

        (and (k/< (k/char-code c) 128) (Character/isLetter c))
        (let [end (loop [end at] (if (k/= c (k/offset-char pattern end)) (recur (k/+ end 1)) end))]
          (recur end (conj tokens [c (k/- end at)])))

        :else (recur (k/offset-after pattern at) (conj tokens c))))))

(defn- add-pattern! [^DateTimeFormatterBuilder builder pattern]
  (doseq [[token following] (partition-all 2 1 (pattern-tokens pattern))]
    (if (vector? token)
      (let [[letter n] token]
        (cond
          (not= letter \p) (or (add-letters! builder letter n)
                               (bad-argument (str "Wrong number of pattern letters: " letter)))
          (vector? following) (.padNext builder n)
          :else (bad-argument (str "Pad letter 'p' must be followed by valid pad pattern: " pattern))))
      (case token
        \[ (.optionalStart builder)
        \] (if (seq (.-enclosing builder))
             (.optionalEnd builder)
             (bad-argument "Pattern invalid as it contains ] without previous ["))
        (\{ \} \#) (bad-argument (str "Pattern includes reserved character: '" token "'"))
        (.appendLiteral builder (k/concat token)))))
  builder)
