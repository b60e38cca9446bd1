(ns clojure.core)

(defclass java.lang.System [] [])

(defn System/exit [status]
  (k/exit (k/bit-and (int status) 255)))

(defn System/currentTimeMillis [] (k/epoch-millis))
(defn System/nanoTime [] (k/clock-nanos))
(defn System/lineSeparator [] "\n")
(defn System/identityHashCode [x] (if (nil? x) 0 (identity-hash x)))
(defn System/gc [] nil)

(defn- table->map [table]
  (reduce (fn [m key] (assoc m key (k/table-get table key))) {} (array-seq (k/table-keys table) 0)))

(defn System/getenv
  ([] (table->map (k/environment)))
  ([name] (k/table-get (k/environment) (expect-instance String name))))

(defn- os-title []
  (let [os (k/os-name)]
    (cond
      (k/= os :linux) "Linux"
      (k/= os :macos) "Mac OS X"
      (k/= os :windows) "Windows"
      :else (k/keyword-text os))))

(def ^:private system-properties
  (let [environment (k/environment)]
    (-> (k/table)
        (k/table-put "line.separator" "\n")
        (k/table-put "file.separator" "/")
        (k/table-put "path.separator" ":")
        (k/table-put "file.encoding" "UTF-8")
        (k/table-put "os.name" (os-title))
        (k/table-put "user.dir" (k/working-directory))
        (k/table-put "user.home" (k/table-get environment "HOME"))
        (k/table-put "user.name" (k/table-get environment "USER"))
        (k/table-put "java.io.tmpdir" (or (k/table-get environment "TMPDIR") "/tmp")))))

(defn System/getProperty
  ([name] (k/table-get system-properties (expect-instance String name)))
  ([name default] (or (System/getProperty name) default)))

(defn- replace-property [name value]
  (let [old (System/getProperty name)]
    (k/table-put system-properties name value)
    old))

(defn System/setProperty [name value] (replace-property name (expect-instance String value)))
(defn System/clearProperty [name] (replace-property name nil))
(defn System/getProperties [] (table->map system-properties))

(defclass java.lang.Runtime [] []
  (availableProcessors [_] 1)
  (gc [_] nil)
  (addShutdownHook [_ thread] (add-shutdown-hook thread))
  (removeShutdownHook [_ thread] (remove-shutdown-hook thread))
  (halt [_ status]
    (k/on-shutdown nil)
    (System/exit status))
  (exit [_ status] (System/exit status)))

(defn Runtime/getRuntime []
  (k/constant (Runtime.)))
