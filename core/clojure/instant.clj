(ns clojure.instant
  "Parsing the timestamps of #inst."
  (:require [jolt.reader :as reader]))

(defn- field-at
  "The number of width digits that follows the string separator at an offset, or nil."
  [text offset separator width]
  (let [start (k/+ offset (k/text-size separator))]
    (when (and (k/= offset (k/offset-of text separator offset))
               (k/>= (skip-digits text start 10) (k/+ start width)))
      (reader/small-integer text start (k/+ start width) 10))))

(defn- split-zone
  "[text-before-the-zone sign hours minutes]"
  [text]
  (let [start (k/- (k/text-size text) 6)
        hours (when (k/> start 0) (or (field-at text start "+" 2) (field-at text start "-" 2)))
        minutes (when hours (field-at text (k/+ start 3) ":" 2))]
    (cond
      minutes [(k/offset-slice text 0 start) (if (k/= \- (k/offset-char text start)) -1 1) hours minutes]
      (k/suffix? "Z" text) [(reader/without-suffix text) 0 0 0]
      :else [text 0 0 0])))

(defn- local-fields
  "[year month day hour minute second nanosecond] with defaults for those left off, or nil for bad syntax."
  [text]
  (when (k/>= (skip-digits text 0 10) 4)
    (loop [fields [(reader/small-integer text 0 4 10) 1 1 0 0 0 0] index 1 offset 4]
      (cond
        (k/= offset (k/text-size text)) fields
        (k/< index 6) (when-let [value (field-at text offset (k/offset-slice "--T::" (k/- index 1) index) 2)]
                        (recur (assoc fields index value) (k/+ index 1) (k/+ offset 3)))
        (and (k/= \. (k/offset-char text offset)) (reader/digits-from? text (k/+ offset 1) 10))
        (assoc fields index (field-at (k/concat text "00000000") offset "." 9))))))

(defn parse-timestamp
  "Parses the RFC 3339 timestamp text, of which any trailing fields may be left off. Calls new-instant with the year,
  month, day, hour, minute, second and nanosecond, and the sign, hours and minutes of the offset."
  [new-instant text]
  (let [[local & zone] (split-zone (as-string (if (instance? CharSequence text) (str text) text)))]
    (if-let [fields (and (k/ascii? local) (local-fields local))]
      (apply new-instant (into fields zone))
      (reader/fail "Unrecognized date/time syntax: " text))))

(defn- month-length [year month]
  (case month
    2 (if (zero? (mod year (if (zero? (mod year 100)) 400 4))) 29 28)
    (4 6 9 11) 30
    31))

(defn- check-field [label value low high]
  (when-not (<= low value high)
    (reader/fail "Invalid timestamp: " label " " value " is not from " low " to " high)))

(defn validated
  "Wraps a function for parse-timestamp so that it throws when a field is out of range."
  [new-instant]
  (fn [year month day hour minute second nanosecond sign offset-hours offset-minutes]
    (check-field "month" month 1 12)
    (check-field "day" day 1 (month-length year month))
    (check-field "hour" hour 0 23)
    (check-field "minute" minute 0 59)
    (check-field "second" second 0 (if (= minute 59) 60 59))
    (check-field "nanosecond" nanosecond 0 999999999)
    (check-field "offset sign" sign -1 1)
    (check-field "offset hour" offset-hours 0 23)
    (check-field "offset minute" offset-minutes 0 59)
    (new-instant year month day hour minute second nanosecond sign offset-hours offset-minutes)))

(defn- date-of [year month day hour minute second nanosecond sign offset-hours offset-minutes]
  (let [minutes (- (+ (* 1440 (epoch-day year month day)) (* 60 hour) minute)
                   (* sign (+ (* 60 offset-hours) offset-minutes)))]
    (Date. (+ (* 60000 minutes) (* 1000 second) (quot nanosecond 1000000)))))

(defn read-instant-date
  "The java.util.Date of a timestamp. This is the default reader of #inst."
  [text]
  (parse-timestamp (validated date-of) text))

(defn- calendar-of [year month day hour minute second nanosecond sign offset-hours offset-minutes]
  (doto (GregorianCalendar. year (dec month) day hour minute second)
    (.set Calendar/MILLISECOND (quot nanosecond 1000000))
    (.setTimeZone (jolt.time/offset-time-zone (* sign (+ (* 3600 offset-hours) (* 60 offset-minutes)))))))

(defn read-instant-calendar
  "The java.util.Calendar of a timestamp, which keeps its offset."
  [text]
  (parse-timestamp (validated calendar-of) text))

(defn read-instant-timestamp
  "The java.sql.Timestamp of a timestamp, which keeps its nanoseconds."
  [text]
  (parse-timestamp (validated (fn [& fields] (doto (Timestamp. (.getTime (apply date-of fields))) (.setNanos (nth fields 6)))))
                   text))
