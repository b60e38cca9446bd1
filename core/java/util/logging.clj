;; java.util.logging as the JDK configures it: records of INFO and above go to standard error.
(ns jolt.logging)

(defclass java.util.logging.Level [label value] [Serializable]
  (getName [_] label)
  (intValue [_] (narrowed Integer/TYPE value))
  (toString [_] label)
  (equals [_ other] (and (instance? Level other) (== value (.intValue other))))
  (hashCode [_] value))

(def Level/OFF (Level. "OFF" 2147483647))
(def Level/SEVERE (Level. "SEVERE" 1000))
(def Level/WARNING (Level. "WARNING" 900))
(def Level/INFO (Level. "INFO" 800))
(def Level/CONFIG (Level. "CONFIG" 700))
(def Level/FINE (Level. "FINE" 500))
(def Level/FINER (Level. "FINER" 400))
(def Level/FINEST (Level. "FINEST" 300))
(def Level/ALL (Level. "ALL" -2147483648))

(def ^:private record-time (DateTimeFormatter/ofPattern "MMM dd, uuuu h:mm:ss a"))

(defn- write-record
  "Where the JVM names the calling class and method, this names the logger."
  [logger level message thrown]
  (.print System/err (str (.format (LocalDateTime/now) record-time) " " (.getName logger) "\n" level ": " (or message "null") "\n"
                          (when thrown (str (clojure.core/uncaught-text thrown) "\n")))))

(def ^:private loggers (k/table))

(defclass java.util.logging.Logger [label level] []
  (getName [_] label)
  (getLevel [_] level)
  (setLevel [_ other] (set! level other) nil)
  (getParent [_]
    (when-not (k/= label "")
      (loop [name label]
        (let [dot (.lastIndexOf name ".")]
          (if (pos? dot)
            (or (k/table-get loggers (subs name 0 dot)) (recur (subs name 0 dot)))
            (Logger/getLogger ""))))))
  (isLoggable [this wanted]
    (cond
      level (and (not= level Level/OFF) (>= (.intValue wanted) (.intValue level)))
      (.getParent this) (.isLoggable (.getParent this) wanted)
      :else (>= (.intValue wanted) (.intValue Level/INFO))))
  (log [this wanted message] (.log this wanted message nil))
  (log [this wanted message thrown]
    (when-not (and (or (nil? message) (string? message)) (or (nil? thrown) (instance? Throwable thrown)))
      (unavailable "Logging with parameters or a Supplier"))
    (when (and (.isLoggable this wanted) (>= (.intValue wanted) (.intValue Level/INFO)))
      (write-record this wanted message thrown)))
  (severe [this message] (.log this Level/SEVERE message))
  (warning [this message] (.log this Level/WARNING message))
  (info [this message] (.log this Level/INFO message))
  (config [this message] (.log this Level/CONFIG message))
  (fine [this message] (.log this Level/FINE message))
  (finer [this message] (.log this Level/FINER message))
  (finest [this message] (.log this Level/FINEST message)))

(defn Logger/getLogger [name]
  (when-not (k/table-get loggers (as-string name))
    (k/table-put loggers name (Logger. name (when (k/= name "") Level/INFO))))
  (k/table-get loggers name))

(defn Logger/getGlobal [] (Logger/getLogger "global"))
