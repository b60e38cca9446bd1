(ns clojure.core)

(defclass java.util.concurrent.TimeUnit [nanos] [Enum]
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
  (toChronoUnit [_]
    (nth [ChronoUnit/NANOS ChronoUnit/MICROS ChronoUnit/MILLIS ChronoUnit/SECONDS ChronoUnit/MINUTES ChronoUnit/HOURS
          ChronoUnit/DAYS]
         position))
  (timedWait [this x duration]
    (when (pos? duration)
      (.wait x (max 1 (.toMillis this duration)))))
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

(defconstants TimeUnit
  (NANOSECONDS 1) (MICROSECONDS 1000) (MILLISECONDS 1000000) (SECONDS 1000000000)
  (MINUTES 60000000000) (HOURS 3600000000000) (DAYS 86400000000000))
