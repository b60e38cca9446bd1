;; java.util.Date. Like the JVM's, its calendar is Julian before 15 October 1582.
(ns clojure.core)

(def ^:private day-millis 86400000)
(def ^:private first-gregorian-day -141427)

;; These count years from March, which puts the leap day last.
(defn- julian-year-start [year]
  (k/- (k/div (k/* year 1461) 4) 719470))

(defn- gregorian-year-start [year]
  (k/+ (julian-year-start year) (k/+ 2 (k/- (k/div year 400) (k/div year 100)))))

(defn- month-start [months-after-march]
  (k/div (k/+ (k/* 153 months-after-march) 2) 5))

(defn- day-in-calendar [year-start year month day]
  (k/+ (year-start (if (k/< month 3) (k/- year 1) year))
       (k/+ (month-start (k/mod (k/+ month 9) 12)) (k/- day 1))))

(defn- epoch-day
  "The days from 1970-01-01 to a date."
  [year month day]
  (let [gregorian (day-in-calendar gregorian-year-start year month day)]
    (if (k/>= gregorian first-gregorian-day) gregorian (day-in-calendar julian-year-start year month day))))

(defn- date-in-calendar [year-start days]
  (let [year (loop [year (k/+ 1971 (k/div (k/* days 400) (k/- (year-start 400) (year-start 0))))]
               (if (k/> (year-start year) days) (recur (k/- year 1)) year))
        day-of-year (k/- days (year-start year))
        months (k/div (k/+ (k/* 5 day-of-year) 2) 153)]
    [(if (k/< months 10) year (k/+ year 1))
     (k/+ (k/mod (k/+ months 2) 12) 1)
     (k/+ (k/- day-of-year (month-start months)) 1)]))

(defn- signed-calendar-date [days]
  (date-in-calendar (if (k/>= days first-gregorian-day) gregorian-year-start julian-year-start) days))

(defn- calendar-date
  "[year month day] of an epoch day. A year before the common era is counted backwards from 1."
  [days]
  (let [[year month day] (signed-calendar-date days)]
    [(if (k/< year 1) (k/- 1 year) year) month day]))

(defn- zero-padded [n width]
  (let [digits (k/integer-text n)]
    (if (k/< (k/text-size digits) width) (last-digits digits width) digits)))

(defn- days-and-millis [time]
  (let [millis (mod time day-millis)]
    [(quot (- time millis) day-millis) millis]))

(defn- clock-text [millis]
  (k/concat (zero-padded (k/div millis 3600000) 2) ":"
            (zero-padded (k/mod (k/div millis 60000) 60) 2) ":"
            (zero-padded (k/mod (k/div millis 1000) 60) 2)))

(defn- abbreviation [names index]
  (k/offset-slice names (k/* index 3) (k/* (k/+ index 1) 3)))

(defn- calendar-date-text [days]
  (let [[year month day] (calendar-date days)]
    (k/concat (zero-padded year 4) "-" (zero-padded month 2) "-" (zero-padded day 2))))

(defn- print-instant [writer local-millis fraction offset]
  (let [[days millis] (days-and-millis local-millis)]
    (.write writer (k/concat "#inst \"" (calendar-date-text days) "T" (clock-text millis) "." fraction offset "\""))))

(defn- time-of [date]
  (if (instance? Date date) (.getTime date) (throw-wrong-kind date "java.util.Date")))

(defclass java.util.Date [time] [Comparable Serializable]
  (getTime [_] time)
  (setTime [_ millis] (set! time (long millis)) nil)
  (before [_ other] (< time (time-of other)))
  (after [_ other] (> time (time-of other)))
  (compareTo [_ other] (compare time (time-of other)))
  (equals [_ other] (and (instance? Date other) (== time (.getTime other))))
  (hashCode [_] (.hashCode time))
  (clone [_] (Date. time))
  (printTo [_ writer] (print-instant writer time (zero-padded (mod time 1000) 3) "-00:00")))

(defn Date/new
  ([] (k/make Date (System/currentTimeMillis)))
  ([millis] (k/make Date (if (k/string? millis) (unavailable "Parsing by the constructor of Date") (long millis))))
  ([year month day] (Date. year month day 0 0 0))
  ([year month day hour minute] (Date. year month day hour minute 0))
  ([year month day hour minute second] (k/make Date (jolt.time/local-millis year month day hour minute second))))

(defprotocol Inst
  "A moment in time."
  (inst-ms* [inst] "The milliseconds since the start of 1970, UTC."))

(extend-protocol Inst
  Date
  (inst-ms* [date] (.getTime date)))

(defn inst-ms
  "The milliseconds from the start of 1970, UTC, to the instant."
  [inst]
  (inst-ms* inst))

(defn inst?
  "True for a value that satisfies Inst, such as a java.util.Date."
  [x]
  (satisfies? Inst x))

(defn- read-instant [text]
  (clojure.instant/read-instant-date text))
