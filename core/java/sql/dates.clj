;; java.sql.Date and Time: a java.util.Date of which only one half may be asked for.
(ns jolt.time)

(defn- absent-half []
  (throw (IllegalArgumentException.)))

(defn- text-numbers
  "The three numbers that the text consists of. The pattern has a group for each."
  [pattern text]
  (mapv parse-long (rest (or (some->> text (re-matches pattern)) (absent-half)))))

(defclass ^:full-name java.sql.Date [] [Date]
  (getHours [_] (absent-half))
  (getMinutes [_] (absent-half))
  (getSeconds [_] (absent-half))
  (setHours [_ _n] (absent-half))
  (setMinutes [_ _n] (absent-half))
  (setSeconds [_ _n] (absent-half))
  (toInstant [_] (throw (UnsupportedOperationException.)))
  (toLocalDate [this] (LocalDate/of (+ 1900 (.getYear this)) (inc (.getMonth this)) (.getDate this)))
  (clone [_] (k/make java.sql.Date time))
  (toString [_] (calendar-date-text (first (local-parts (default-time-zone) time)))))

(defn java.sql.Date/new
  ([millis] (k/make java.sql.Date (long millis)))
  ([year month day] (k/make java.sql.Date (local-millis year month day 0 0 0))))

(defn java.sql.Date/valueOf [source]
  (let [[year month day] (if (instance? LocalDate source)
                           [(.getYear source) (.getMonthValue source) (.getDayOfMonth source)]
                           (text-numbers #"(\d{4})-(\d\d?)-(\d\d?)" source))]
    (if (and (<= 1 month 12) (<= 1 day 31)) (java.sql.Date/new (- year 1900) (dec month) day) (absent-half))))

(defclass ^:full-name java.sql.Time [] [Date]
  (getYear [_] (absent-half))
  (getMonth [_] (absent-half))
  (getDate [_] (absent-half))
  (getDay [_] (absent-half))
  (setYear [_ _n] (absent-half))
  (setMonth [_ _n] (absent-half))
  (setDate [_ _n] (absent-half))
  (toInstant [_] (throw (UnsupportedOperationException.)))
  (toLocalTime [this] (LocalTime/of (.getHours this) (.getMinutes this) (.getSeconds this)))
  (clone [_] (k/make java.sql.Time time))
  (toString [_] (clock-text (second (local-parts (default-time-zone) time)))))

(defn java.sql.Time/new
  ([millis] (k/make java.sql.Time (long millis)))
  ([hour minute second] (k/make java.sql.Time (local-millis 70 0 1 hour minute second))))

(defn java.sql.Time/valueOf [source]
  (let [[hour minute second] (if (instance? LocalTime source)
                               [(.getHour source) (.getMinute source) (.getSecond source)]
                               (text-numbers #"([-+]?\d+):([-+]?\d+):([-+]?\d+)" source))]
    (java.sql.Time/new hour minute second)))
