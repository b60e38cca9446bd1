;; The ISO format of an Instant.
(ns clojure.core)

(defn- instant-of [year month day hour minute second nanos sign offset-hours offset-minutes]
  (let [days (day-in-calendar gregorian-year-start year month day)
        minutes (- (+ (* 1440 days) (* 60 hour) minute) (* sign (+ (* 60 offset-hours) offset-minutes)))]
    (Instant/ofEpochSecond (+ (* 60 minutes) (min second 59)) nanos)))

(defn Instant/parse [chars]
  (let [text (.toString chars)
        reject (fn [cause] (throw (DateTimeParseException. (str "Text '" text "' could not be parsed") text 0 cause)))
        zone-sign (k/char-at text (k/- (count text) 6))]
    ;; Unlike #inst, this format needs the seconds and the zone.
    (when-not (and (k/= \: (k/char-at text 16))
                   (or (k/suffix? "Z" text) (k/= zone-sign \+) (k/= zone-sign \-)))
      (reject nil))
    (try
      (clojure.instant/parse-timestamp (clojure.instant/validated instant-of) text)
      (catch RuntimeException e (reject e)))))

;; ISO_INSTANT is the only formatter.
(defclass java.time.format.DateTimeFormatter [] []
  (format [_ temporal] (.toString (Instant/from temporal)))
  (parse [_ text] (Instant/parse text)))

(def DateTimeFormatter/ISO_INSTANT (k/make DateTimeFormatter))
