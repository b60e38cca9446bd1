;; The parts of a DateTimeFormatter for offsets, zones and instants.
(ns jolt.time)

(defn- two-digits
  "The number below 60 at an offset, after a separator, or nil."
  [text offset separator]
  (let [start (k/+ offset (k/text-size separator))]
    (when (and (or (k/= separator "") (k/= 58 (k/unit-at text offset))) (k/= (k/+ start 2) (digits-end text start 2)))
      (let [n (digits-value text start (k/+ start 2))]
        (when (k/< n 60) n)))))

(defn- presence
  "Whether the pattern of an offset has a letter :always, :sometimes, or not at all."
  [pattern letter]
  (cond (k/offset-of pattern letter 0) :always (k/offset-of pattern (k/ascii-lower letter) 0) :sometimes))

(defn- scan-offset
  "[seconds end] for a sign and digits in the form of a pattern such as +HH:MM:ss, or nil."
  [text offset pattern]
  (let [lead (k/unit-at text offset)
        start (k/+ offset 1)
        separator (if (k/offset-of pattern ":" 0) ":" "")
        step (k/+ 2 (k/text-size separator))
        minutes (presence pattern "M")
        seconds (presence pattern "S")
        run (k/- (digits-end text start (cond (k/= separator ":") 2 seconds 6 minutes 4 :else 2)) start)
        width (if (k/prefix? "+HH" pattern) 2 (k/- 2 (k/mod run 2)))
        at (k/+ start width)]
    (when (and (or (k/= lead 43) (k/= lead 45)) (k/>= run width))
      (let [h (digits-value text start at)
            m (when minutes (two-digits text at separator))
            s (when (and m seconds) (two-digits text (k/+ at step) separator))]
        (when (and (k/< h 60) (or m (not= minutes :always)) (or s (not= seconds :always)))
          (when (k/> h 23) (fail "Value out of range: Hour[0-23], Minute[0-59], Second[0-59]"))
          [(* (if (k/= lead 45) -1 1) (+ (* h 3600) (* 60 (or m 0)) (or s 0)))
           (k/+ at (k/* step (cond s 2 m 1 :else 0)))])))))

(defn- offset-in-pattern
  "The text of an offset, or nil if all that it would show is zero."
  [total pattern]
  (let [size (k/abs total)
        separator (if (k/offset-of pattern ":" 0) ":" "")
        shown (fn [letter n more?]
                (when (case (presence pattern letter) :always true :sometimes (or more? (k/> n 0)) false) n))
        hours (k/div size 3600)
        seconds (shown "S" (k/mod size 60) false)
        minutes (shown "M" (k/mod (k/div size 60) 60) seconds)]
    (when (pos? (+ hours (or minutes 0) (or seconds 0)))
      (str (if (k/< total 0) "-" "+") (zero-padded hours (if (k/prefix? "+HH" pattern) 2 1))
           (when minutes (k/concat separator (zero-padded minutes 2)))
           (when seconds (k/concat separator (zero-padded seconds 2)))))))

(defn- lenient-pattern [pattern text offset]
  (let [hours (if (k/prefix? "+HH" pattern) "+HH" "+H")
        colon? (or (k/offset-of pattern ":" 0)
                   (and (k/= pattern hours) (k/= 58 (k/unit-at text (digits-end text (k/+ offset 1) 2)))))]
    (k/concat hours (if colon? ":mm:ss" "mmss"))))

(defclass jolt.OffsetPart [pattern zero] []
  (emit [_ printing buffer]
    (when-let [total (printed-value printing ChronoField/OFFSET_SECONDS)]
      (k/buffer-push buffer (or (offset-in-pattern total pattern) zero))))
  (scan [_ parsed text offset]
    (let [zero-end (text-after parsed text offset zero)
          [total end] (or (when (or (nil? zero-end) (k/= zero ""))
                            (scan-offset text offset (if (.-exact-form? ^Parsed parsed)
                                                       pattern
                                                       (lenient-pattern pattern text offset))))
                          [0 zero-end])]
      (if end (store-parsed parsed ChronoField/OFFSET_SECONDS total offset end) (failure-at offset))))
  (toString [_] (str "Offset(" pattern ",'" (k/replace-text "'" "''" zero) "')")))

(defn- scan-gmt-offset
  "[seconds end] for the sign and digits after GMT, or nil. The JDK checks no range here."
  [text offset full?]
  (let [start (k/+ offset 1)
        hours-end (digits-end text start 2)
        pair (fn [at] (when (and (k/= 58 (k/unit-at text at)) (k/= (k/+ at 3) (digits-end text (k/+ at 1) 2)))
                        (digits-value text (k/+ at 1) (k/+ at 3))))
        minutes (pair hours-end)
        seconds (when minutes (pair (k/+ hours-end 3)))
        needed-end (k/+ start (cond (not full?) 1
                                    (k/< hours-end (k/+ start 2)) 2
                                    (k/= 58 (or (k/unit-at text hours-end) 58)) 5
                                    :else 3))]
    (when (k/> needed-end (k/text-size text))
      (throw (StringIndexOutOfBoundsException. "The text ends within an offset")))
    (when (if full? (and minutes (k/= hours-end (k/+ start 2))) (k/> hours-end start))
      [(* (if (k/= 45 (k/unit-at text offset)) -1 1)
          (+ (* 3600 (digits-value text start hours-end)) (* 60 (or minutes 0)) (or seconds 0)))
       (k/+ hours-end (cond seconds 6 minutes 3 :else 0))])))

(defclass jolt.GmtOffsetPart [style] []
  (pattern [_] (if (k/= style TextStyle/FULL) "+HH:MM:ss" "+H:mm:ss"))
  (emit [this printing buffer]
    (when-let [total (printed-value printing ChronoField/OFFSET_SECONDS)]
      (check-english (.-locale ^Printing printing) "A localized offset")
      (k/buffer-push buffer "GMT" (or (offset-in-pattern total (.pattern this)) ""))))
  (scan [_ parsed text offset]
    (let [start (text-after parsed text offset "GMT")
          [total end] (when start
                        (if (k/= 1 (sign-size (text-from text start)))
                          (scan-gmt-offset text start (k/= style TextStyle/FULL))
                          [0 start]))]
      (if end (store-parsed parsed ChronoField/OFFSET_SECONDS total offset end) (failure-at offset))))
  (toString [_] (str "LocalizedOffset(" style ")")))

(defn- scan-region
  "[zone end] for the longest name of a region at an offset, or nil."
  [text offset]
  (loop [end (loop [at offset]
               (let [c (k/ascii-char text at)]
                 (if (and c (k/< (k/- at offset) 64) (k/only? region-characters (k/concat c))) (recur (k/+ at 1)) at)))]
    (when (k/> end (k/+ offset 1))
      (let [id (k/offset-slice text offset end)]
        (if (region-table id) [(ZoneId/of id) end] (recur (k/- end 1)))))))

(defn- scan-offset-zone
  "[zone end] for an offset, or for UTC, GMT or UT and any offset after it. Otherwise nil."
  [parsed text offset]
  (let [[start prefix] (or (longest-match parsed text offset identity ["UTC" "GMT" "UT"]) [offset ""])
        [total end] (scan-offset text start "+HH:MM:ss")]
    (cond
      (and total (k/<= (k/abs total) 64800)) [(ZoneId/ofOffset prefix (ZoneOffset/ofTotalSeconds total)) end]
      (or total (k/= prefix "") (and (k/= prefix "GMT") (k/= 48 (k/unit-at text start)))) nil
      :else [(ZoneId/of prefix) start])))

(defn- store-zone [^Parsed parsed text offset [zone end]]
  (if-let [stop (or end (text-after parsed text offset "Z"))]
    (do (set! (.-zone parsed) (or zone ZoneOffset/UTC)) stop)
    (failure-at offset)))

(defn- printed-zone [^Printing printing find-zone]
  (or (find-zone (.-temporal printing))
      (when-not (.-optional? printing)
        (fail (str "Unable to extract ZoneId from temporal " (.-temporal printing))))))

(defclass jolt.ZoneIdPart [label find-zone] []
  (emit [_ printing buffer]
    (when-let [zone (printed-zone printing find-zone)] (k/buffer-push buffer (.getId zone))))
  (scan [_ parsed text offset]
    (store-zone parsed text offset (or (scan-offset-zone parsed text offset) (scan-region text offset))))
  (toString [_] label))

(defn- name-kind
  "Which of a zone's names goes with a temporal: :standard, :daylight or :generic."
  [temporal zone]
  (let [second (or (supported-value temporal ChronoField/INSTANT_SECONDS)
                   (when (and (.datePart temporal) (.timePart temporal))
                     (let [local (LocalDateTime/from temporal)]
                       (when-not (.getTransition (.getRules zone) local) (.toEpochSecond (.atZone local zone))))))]
    (cond (nil? second) :generic (zero? (period-saving (period-at (table-of zone) second))) :standard :else :daylight)))

(defn- spelled-zone
  "[end [name region daylight?]] for the longest name of a zone at an offset, or nil."
  [parsed text offset fits?]
  (longest-match parsed text offset first (filter (fn [[spelling]] (fits? spelling)) zone-spellings)))

(defclass jolt.ZoneNamePart [style generic? preferred] []
  (emit [_ printing buffer]
    (when-let [zone (printed-zone printing (fn [temporal] (.zonePart temporal)))]
      (let [^Printing context printing]
        (k/buffer-push buffer
                       (if (or (instance? ZoneOffset zone) (k/= style TextStyle/NARROW))
                         (.getId zone)
                         (zone-name (.getId zone) (table-of zone) (if generic?
                                                                    :generic
                                                                    (name-kind (.-temporal context) zone))
                                    (full-style? style) (.-locale context)))))))
  (scan [this parsed text offset]
    (store-zone parsed text offset (or (scan-offset-zone parsed text offset) (scan-named-zone this parsed text offset))))
  (toString [_] (str "ZoneText(" style ")")))

(defn- scan-named-zone
  "[zone end] for a name or a region at an offset, or nil."
  [^ZoneNamePart part ^Parsed parsed text offset]
  (let [full? (full-style? (.-style part))
        [_ region-end :as region] (scan-region text offset)
        [end [spelling id daylight?]] (spelled-zone parsed text offset (fn [spelling] (= full? (k/> (k/text-size spelling) 4))))
        kind (if daylight? :daylight :standard)
        named? (fn [zone] (k/= spelling (zone-name (.getId zone) (table-of zone) kind full? (.-locale parsed))))]
    (refuse-zone-names parsed text offset
                       (if full? (full-names-at parsed text offset) (into other-abbreviations generic-abbreviations))
                       (max (or end 0) (or region-end 0)))
    (cond
      (and end (k/>= end (or region-end 0)))
      (do (set! (.-name-kind parsed) kind)
          [(or (first (filter named? (.-preferred part))) (ZoneId/of (get parsed-regions spelling id))) end])

      ;; Once it is into the name of a place, the JDK does not go back to a region of the same name, such as Japan.
      (and full? region (k/= 32 (k/unit-at text region-end))
           (some (fn [name] (k/prefix? (k/concat (k/offset-slice text offset region-end) " ") name))
                 (full-names-at parsed text offset)))
      nil

      :else region)))

(defn- instant-parts
  "The parts of an instant's text, with that many digits of fraction, or any number if it is negative."
  [digits]
  (-> (DateTimeFormatterBuilder.)
      (.append DateTimeFormatter/ISO_LOCAL_DATE)
      (.appendPattern "'T'HH:mm:ss")
      (.appendFraction ChronoField/NANO_OF_SECOND (max digits 0) (if (neg? digits) 9 digits) true)
      .appendOffsetId
      finished-section))

;; digits is -1 for as many as are needed, and -2 for a multiple of three.
(defclass jolt.InstantPart [digits section] []
  (emit [_ printing buffer]
    (when-let [seconds (printed-value printing ChronoField/INSTANT_SECONDS)]
      (let [nanos (or (supported-value (.-temporal ^Printing printing) ChronoField/NANO_OF_SECOND) 0)
            all (zero-padded nanos 9)
            shown (if (k/< digits 0) (trim-zero-digits all) (k/offset-slice all 0 digits))]
        (k/buffer-push buffer (epoch-second-text seconds)
                       (cond (k/= digits -2) (fraction-text nanos) (k/= shown "") "" :else (k/concat "." shown))
                       "Z"))))
  (scan [_ state text offset]
    (let [^Parsed parsed state
          own (fresh-parse parsed)
          end (.scan section own text offset)
          field (fn [which] (or (parsed-value own which) 0))
          year (field ChronoField/YEAR)
          hour (field ChronoField/HOUR_OF_DAY)
          minute (field ChronoField/MINUTE_OF_HOUR)
          second (field ChronoField/SECOND_OF_MINUTE)
          nanos (field ChronoField/NANO_OF_SECOND)
          month (field ChronoField/MONTH_OF_YEAR)
          day (field ChronoField/DAY_OF_MONTH)
          leap? (and (k/= second 60) (k/= minute 59) (k/= hour 23))]
      (cond
        (k/< end 0) end

        (and (k/index? (k/- month 1) 12)
             (k/index? (k/- day 1) (month-days month (leap-year? year)))
             (or leap? (and (k/< hour 24) (k/< minute 60) (k/< second 60))
                 (and (k/= hour 24) (zero? (+ minute second nanos))))
             (<= (abs (field ChronoField/OFFSET_SECONDS)) 64800))
        (let [seconds (+ (* (iso-day year month day) day-seconds) (* hour 3600) (* minute 60) (min second 59))]
          (when leap? (set! (.-leap-second? parsed) true))
          (store-parsed parsed ChronoField/NANO_OF_SECOND nanos offset
                        (store-parsed parsed ChronoField/INSTANT_SECONDS (- seconds (field ChronoField/OFFSET_SECONDS))
                                      offset end)))

        :else (failure-at offset))))
  (toString [_] "Instant()"))
