;; The option :date-format. As a method, the code is linked only if a program both names the option and writes a date.
(ns clojure.core)

(defclass jolt.DatePatterns [] []
  (patternedDate [_ millis pattern]
    (.format (doto (SimpleDateFormat. pattern) (.setTimeZone (TimeZone/getTimeZone "UTC"))) (Date. millis))))

;; src/passes/time-templates.ts has it filled.
(def ^:private date-patterns (k/array nil))

(defn- format-date-patterns! []
  (k/aset date-patterns 0 (DatePatterns.))
  nil)

(defn- patterned-date [millis pattern]
  (.patternedDate (or (k/aget date-patterns 0) (unavailable "In a program whose source does not name it, the option :date-format"))
                  millis pattern))
