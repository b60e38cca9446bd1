(ns clojure.core)

(defclass java.util.concurrent.TimeUnit [label position nanos] [Comparable Serializable]
  (toString [_] label)
  (name [_] label)
  (ordinal [_] position)
  (compareTo [_ other] (k/- position (.ordinal (expect-instance TimeUnit other))))
  (convert [this duration] (.convert this (.toNanos duration) TimeUnit/NANOSECONDS))
  (convert [_ duration unit]
    (let [^TimeUnit from (expect-instance TimeUnit unit)]
      (scale-duration (long duration) (.-nanos from) nanos)))
  (toNanos [_ duration] (scale-duration (long duration) nanos 1))
  (toMicros [_ duration] (scale-duration (long duration) nanos 1000))
  (toMillis [_ duration] (scale-duration (long duration) nanos 1000000))
  (toSeconds [this duration] (.convert TimeUnit/SECONDS duration this))
  (toMinutes [this duration] (.convert TimeUnit/MINUTES duration this))
  (toHours [this duration] (.convert TimeUnit/HOURS duration this))
  (toDays [this duration] (.convert TimeUnit/DAYS duration this))
  (sleep [this duration]
    (when (pos? duration)
      (k/sleep (unit-millis duration this)))
    nil)
  (timedJoin [this thread duration]
    (when (pos? duration)
      (.join thread (max 1 (.toMillis this duration))))))

(defn- scale-duration
  "A count of units of from-nanos in units of to-nanos. One that does not fit a long stops at its end."
  [duration from-nanos to-nanos]
  (if (k/< from-nanos to-nanos)
    (quot duration (quot to-nanos from-nanos))
    (let [ratio (quot from-nanos to-nanos)
          largest (quot Long/MAX_VALUE ratio)]
      (cond
        (> duration largest) Long/MAX_VALUE
        (< duration (- largest)) Long/MIN_VALUE
        :else (* duration ratio)))))

(def TimeUnit/NANOSECONDS (TimeUnit. "NANOSECONDS" 0 1))
(def TimeUnit/MICROSECONDS (TimeUnit. "MICROSECONDS" 1 1000))
(def TimeUnit/MILLISECONDS (TimeUnit. "MILLISECONDS" 2 1000000))
(def TimeUnit/SECONDS (TimeUnit. "SECONDS" 3 1000000000))
(def TimeUnit/MINUTES (TimeUnit. "MINUTES" 4 60000000000))
(def TimeUnit/HOURS (TimeUnit. "HOURS" 5 3600000000000))
(def TimeUnit/DAYS (TimeUnit. "DAYS" 6 86400000000000))

(defn TimeUnit/values []
  (into-array TimeUnit [TimeUnit/NANOSECONDS TimeUnit/MICROSECONDS TimeUnit/MILLISECONDS TimeUnit/SECONDS
                        TimeUnit/MINUTES TimeUnit/HOURS TimeUnit/DAYS]))

(defn TimeUnit/valueOf [label]
  (or (first (filter (fn [unit] (= label (.name unit))) (TimeUnit/values)))
      (throw (IllegalArgumentException. (str "No enum constant java.util.concurrent.TimeUnit." label)))))
