;; A zone's offsets over time. Moments are epoch seconds, and offsets are seconds east of Greenwich.
(ns jolt.time)

;; standard is the offset less any daylight saving.
(defclass jolt.ZonePeriod [offset standard abbreviation] [])
(defclass jolt.OffsetChange [at before after] [])

;; begin and end give, for a year, the local second at which daylight saving does so.
(defclass jolt.YearlyRule [standard daylight begin end] [])

;; Each of the raw array starts begins the period after it, so periods has one more. yearly, if any, follows the last.
(defclass jolt.ZoneTable [starts periods yearly] [])

(defn- period-offset [^ZonePeriod period] (.-offset period))
(defn- period-saving [^ZonePeriod period] (k/- (.-offset period) (.-standard period)))

(defn- fixed-table [offset abbreviation]
  (ZoneTable. (k/array) (k/array (ZonePeriod. offset offset abbreviation)) nil))

(defn- starts-up-to [starts second]
  (loop [low 0, high (k/alength starts)]
    (if (k/< low high)
      (let [middle (k/div (k/+ low high) 2)]
        (if (<= (k/aget starts middle) second) (recur (k/+ middle 1) high) (recur low middle)))
      low)))

(defn- year-at [second]
  (nth (iso-date (floor-div second day-seconds)) 0))

(defn- saving-begins [^YearlyRule rule year] (- ((.-begin rule) year) (period-offset (.-standard rule))))
(defn- saving-ends [^YearlyRule rule year] (- ((.-end rule) year) (period-offset (.-daylight rule))))

(defn- period-at [^ZoneTable table second]
  (let [index (starts-up-to (.-starts table) second)
        ^YearlyRule rule (.-yearly table)]
    (if (and rule (k/= index (k/alength (.-starts table))))
      (let [year (year-at (+ second (period-offset (.-standard rule))))
            begin (saving-begins rule year)
            end (saving-ends rule year)]
        (if (if (< begin end) (and (<= begin second) (< second end)) (or (< second end) (<= begin second)))
          (.-daylight rule)
          (.-standard rule)))
      (k/aget (.-periods table) index))))

(defn- offset-at [table second]
  (period-offset (period-at table second)))

(defn- latest-period
  "The period that lasts, or the standard one of the yearly rule."
  [^ZoneTable table]
  (if-let [^YearlyRule rule (.-yearly table)]
    (.-standard rule)
    (k/aget (.-periods table) (k/alength (.-starts table)))))

(defn- change-at
  "The change of offset at a second, or nil if it stays the same."
  [table second]
  (let [before (offset-at table (dec second))
        after (offset-at table second)]
    (when-not (k/= before after) (OffsetChange. second before after))))

(defn- yearly-moments
  "The moments of the yearly rule around a second, in order."
  [^ZoneTable table second]
  (when-let [rule (.-yearly table)]
    (let [year (year-at second)
          ordered (fn [y] (let [a (saving-begins rule y) b (saving-ends rule y)] (if (< a b) [a b] [b a])))]
      (reduce into [] [(ordered (dec year)) (ordered year) (ordered (inc year))]))))

(defn- next-change [^ZoneTable table second]
  (let [starts (.-starts table)]
    (loop [index (starts-up-to starts second), after second]
      (if (k/< index (k/alength starts))
        (or (change-at table (k/aget starts index)) (recur (k/+ index 1) (k/aget starts index)))
        (some (fn [at] (when (> at after) (change-at table at))) (yearly-moments table after))))))

(defn- previous-change [^ZoneTable table second]
  (let [starts (.-starts table)
        passed (starts-up-to starts (dec second))]
    (or (when (k/= passed (k/alength starts))
          (some (fn [at] (when (and (< at second) (k/= passed (starts-up-to starts at))) (change-at table at)))
                (reverse (yearly-moments table second))))
        (loop [index (k/- passed 1)]
          (when (k/>= index 0)
            (or (change-at table (k/aget starts index)) (recur (k/- index 1))))))))

(defn- local-offset
  "The offset at which the zone's clocks show a local second, or the OffsetChange that skips or repeats it."
  [table local]
  (loop [from (- local day-seconds)]
    (let [^OffsetChange change (next-change table from)]
      (cond
        (nil? change) (offset-at table from)
        (< local (+ (.-at change) (min (.-before change) (.-after change)))) (.-before change)
        (< local (+ (.-at change) (max (.-before change) (.-after change)))) change
        :else (recur (.-at change))))))
