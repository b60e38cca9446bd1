;; java.time.Instant and its ISO format. Unlike a Date's, its calendar is Gregorian in every year.
(ns clojure.core)

(defclass java.time.DateTimeException [] [RuntimeException])
(defclass java.time.format.DateTimeParseException [] [DateTimeException])
(definterface java.time.temporal.TemporalAccessor [])

(def ^:private second-nanos 1000000000)

(defn- iso-year [year]
  (k/concat (cond (k/< year 0) "-" (k/> year 9999) "+" :else "") (zero-padded (abs year) 4)))

(defn- iso-fraction [nanos]
  (cond
    (k/= nanos 0) ""
    (k/= 0 (k/mod nanos 1000000)) (k/concat "." (zero-padded (k/div nanos 1000000) 3))
    (k/= 0 (k/mod nanos 1000)) (k/concat "." (zero-padded (k/div nanos 1000) 6))
    :else (k/concat "." (zero-padded nanos 9))))

(defclass java.time.Instant [seconds nanos] [TemporalAccessor Comparable Serializable]
  (getEpochSecond [_] seconds)
  (getNano [_] nanos)
  (toEpochMilli [_] (+ (* seconds 1000) (quot nanos 1000000)))
  (plusSeconds [_ n] (Instant/ofEpochSecond (+ seconds (long n)) nanos))
  (plusMillis [_ n] (Instant/ofEpochSecond (+ seconds (quot (long n) 1000)) (+ nanos (* 1000000 (rem (long n) 1000)))))
  (plusNanos [_ n] (Instant/ofEpochSecond seconds (+ nanos (long n))))
  (minusSeconds [this n] (.plusSeconds this (- n)))
  (minusMillis [this n] (.plusMillis this (- n)))
  (minusNanos [this n] (.plusNanos this (- n)))
  (compareTo [_ other]
    (let [order (compare seconds (.getEpochSecond (expect-instance Instant other)))]
      (if (zero? order) (- nanos (.getNano other)) order)))
  (isBefore [this other] (neg? (.compareTo this other)))
  (isAfter [this other] (pos? (.compareTo this other)))
  (equals [this other] (and (instance? Instant other) (zero? (.compareTo this other))))
  (hashCode [_] (unchecked-int (+ (.hashCode seconds) (* 51 nanos))))
  (toString [_]
    (let [clock (mod seconds 86400)
          [year month day] (date-in-calendar gregorian-year-start (quot (- seconds clock) 86400))]
      (k/concat (iso-year year) "-" (zero-padded month 2) "-" (zero-padded day 2)
                "T" (clock-text (* clock 1000)) (iso-fraction nanos) "Z"))))

(defn Instant/ofEpochSecond
  ([seconds] (k/make Instant (long seconds) 0))
  ([seconds nanos]
   (let [within (mod (long nanos) second-nanos)]
     (k/make Instant (+ (long seconds) (quot (- (long nanos) within) second-nanos)) within))))

(def Instant/EPOCH (Instant/ofEpochSecond 0))

(defn Instant/ofEpochMilli [millis] (.plusMillis Instant/EPOCH millis))
(defn Instant/now [] (Instant/ofEpochMilli (System/currentTimeMillis)))
(defn Instant/from [temporal] (expect-instance Instant temporal))

(defn- instant-of [year month day hour minute second nanos sign offset-hours offset-minutes]
  (let [days (day-in-calendar gregorian-year-start year month day)
        minutes (- (+ (* 1440 days) (* 60 hour) minute) (* sign (+ (* 60 offset-hours) offset-minutes)))]
    (Instant/ofEpochSecond (+ (* 60 minutes) (min second 59)) nanos)))

(defn Instant/parse [chars]
  (let [text (.toString chars)
        reject (fn [cause] (throw (DateTimeParseException. (str "Text '" text "' could not be parsed") cause)))
        zone-sign (k/char-at text (k/- (count text) 6))]
    ;; Unlike #inst, this format needs the seconds and the zone.
    (when-not (and (k/= \: (k/char-at text 16))
                   (or (k/suffix? "Z" text) (k/= zone-sign \+) (k/= zone-sign \-)))
      (reject nil))
    (try
      (clojure.instant/parse-timestamp (clojure.instant/validated instant-of) text)
      (catch RuntimeException e (reject e)))))

(extend-protocol Inst
  Instant
  (inst-ms* [instant] (.toEpochMilli instant)))

(extend-class Date
  (toInstant [this] (Instant/ofEpochMilli (.getTime this))))

(defn Date/from [instant]
  (Date. (.toEpochMilli (expect-instance Instant instant))))

;; ISO_INSTANT is the only formatter.
(defclass java.time.format.DateTimeFormatter [] []
  (format [_ temporal] (.toString (Instant/from temporal)))
  (parse [_ text] (Instant/parse text)))

(def DateTimeFormatter/ISO_INSTANT (k/make DateTimeFormatter))
