(ns clojure.core)

(defclass java.lang.System [] [])

(defn System/exit [status]
  (k/exit (k/bit-and (int status) 255)))

(defn ^:unrepeatable System/currentTimeMillis [] (k/epoch-millis))
(defn ^:unrepeatable System/nanoTime [] (k/clock-nanos))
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

(defn- architecture-title []
  (let [architecture (k/architecture)]
    (if (k/= architecture :x64) (if (k/= (k/os-name) :macos) "x86_64" "amd64") (k/keyword-text architecture))))

;; The Java version is that of the classes whose behaviour Jolt follows.
(def ^:private fixed-properties
  (-> (k/table)
      (k/table-put "line.separator" "\n")
      (k/table-put "file.separator" "/")
      (k/table-put "path.separator" ":")
      (k/table-put "file.encoding" "UTF-8")
      (k/table-put "native.encoding" "UTF-8")
      (k/table-put "stdin.encoding" "UTF-8")
      (k/table-put "stdout.encoding" "UTF-8")
      (k/table-put "stderr.encoding" "UTF-8")
      (k/table-put "java.version" "25")
      (k/table-put "java.runtime.version" "25")
      (k/table-put "java.specification.version" "25")
      (k/table-put "java.vm.specification.version" "25")
      (k/table-put "java.vendor" "Jolt")
      (k/table-put "java.vm.name" "Jolt")
      (k/table-put "java.class.path" "")
      (k/table-put "user.language" "en")))

(defn- found-property [name]
  (cond
    (k/= name "os.name") (os-title)
    (k/= name "os.arch") (architecture-title)
    (k/= name "os.version") (k/os-version)
    (k/= name "user.dir") (k/working-directory)
    (k/= name "user.home") (or (System/getenv "HOME") "?")
    (k/= name "user.name") (or (k/account-name :user nil) (System/getenv "USER") "?")
    (k/= name "java.io.tmpdir") (or (System/getenv "TMPDIR") "/tmp")))

;; In changed, false stands for a property that has been cleared.
(defclass jolt.StartingProperties [changed] []
  (getProperty [_ name]
    (let [value (k/table-get changed name)]
      (if (nil? value) (or (k/table-get fixed-properties name) (found-property name)) (or value nil))))
  (setProperty [this name value]
    (let [old (.getProperty this name)]
      (k/table-put changed name value)
      old))
  (remove [this name] (.setProperty this name false))
  (propertyNames [_]
    (concat ["os.name" "os.arch" "os.version" "user.dir" "user.home" "user.name" "java.io.tmpdir"]
            (array-seq (k/table-keys fixed-properties) 0)
            (array-seq (k/table-keys changed) 0))))

;; Its item becomes a Properties once a program asks for that.
(def ^:private property-store (k/array (StartingProperties. (k/table))))

(defn- property-name [name]
  (if (k/= "" (expect-instance String name)) (throw (IllegalArgumentException. "key can't be empty")) name))

(defn System/getProperty
  {:reads :properties}
  ([name] (.getProperty (k/aget property-store 0) (property-name name)))
  ([name default] (or (System/getProperty name) default)))

(defn ^{:changes :properties} System/setProperty [name value]
  (.setProperty (k/aget property-store 0) (property-name name) (expect-instance String value)))

(defn ^{:changes :properties} System/clearProperty [name]
  (.remove (k/aget property-store 0) (property-name name)))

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
