;; The pieces of ISO 8601 that toString writes.
(ns jolt.time)

(defn- year-text [year]
  (k/concat (cond (k/< year 0) "-" (k/> year 9999) "+" :else "") (zero-padded (k/abs year) 4)))

(defn- date-text [year month day]
  (k/concat (year-text year) "-" (zero-padded month 2) "-" (zero-padded day 2)))

(defn- fraction-text [nanos]
  (cond
    (k/= nanos 0) ""
    (k/= 0 (k/mod nanos 1000000)) (k/concat "." (zero-padded (k/div nanos 1000000) 3))
    (k/= 0 (k/mod nanos 1000)) (k/concat "." (zero-padded (k/div nanos 1000) 6))
    :else (k/concat "." (zero-padded nanos 9))))

(defn- epoch-second-text [seconds]
  (let [[year month day] (iso-date (floor-div seconds day-seconds))]
    (k/concat (date-text year month day) "T" (clock-text (k/* (mod seconds day-seconds) 1000)))))
