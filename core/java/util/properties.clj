;; java.util.Properties and its text format. As on the JVM, a ConcurrentHashMap holds the entries.
(ns clojure.core)

(defn- trim-property-blanks [line]
  (.replaceFirst line "^[ \t\f]+" ""))

(defn- continues-line? [line]
  (odd? (count (take-while (fn [c] (k/= c \\)) (reverse line)))))

(defn- next-property-line
  "The next line that is neither blank nor a comment, joined with those that continue it. Nil at the end."
  [reader]
  (loop [joined ""]
    (if-let [line (some-> (.readLine reader) trim-property-blanks)]
      (cond
        (and (k/= joined "") (or (k/= line "") (k/prefix? "#" line) (k/prefix? "!" line))) (recur "")
        (continues-line? line) (recur (k/concat joined (subs line 0 (dec (count line)))))
        :else (k/concat joined line))
      (not-empty joined))))

(defn- unescape-property [text]
  (clojure.string/replace text #"(?s)\\(?:u(.{0,4})|(.))"
                          (fn [[_ digits c]]
                            (cond
                              c (get {"t" "\t" "n" "\n" "r" "\r" "f" "\f"} c c)
                              (re-matches #"\p{XDigit}{4}" digits) (str (char (Long/parseLong digits 16)))
                              :else (throw (IllegalArgumentException. "Malformed \\uxxxx encoding."))))))

(defn- load-properties [properties reader]
  (when-let [line (next-property-line reader)]
    (let [[_ key value] (re-matches #"(?s)((?:[^\\=: \t\f]|\\.)*+)[ \t\f]*+[=:]?+[ \t\f]*+(.*)" line)]
      (.put properties (unescape-property key) (unescape-property value))
      (recur properties reader))))

(defn- unicode-escape [c]
  (k/concat "\\u" (subs (k/ascii-upper (Long/toHexString (+ 0x10000 (int c)))) 1)))

(defn- escape-property [text key? ascii?]
  (apply str (map-indexed (fn [index c]
                            (case c
                              \tab "\\t" \newline "\\n" \return "\\r" \formfeed "\\f"
                              (\\ \= \: \# \!) (k/concat "\\" c)
                              \space (if (or key? (zero? index)) "\\ " c)
                              (if (and ascii? (not (<= 0x20 (int c) 0x7E))) (unicode-escape c) c)))
                          (as-string text))))

(defn- property-comment [text]
  (let [plain (apply str (map (fn [c] (if (> (int c) 0xFF) (unicode-escape c) c)) text))]
    (k/concat "#" (.replaceAll (.replaceAll plain "\r\n?" "\n") "\n(?![#!])" "\n#") "\n")))

(defn- store-properties [properties writer comments ascii?]
  (when comments (.write writer (property-comment comments)))
  (.write writer (property-comment (str (Date.))))
  (run! (fn [[key value]]
          (.write writer (k/concat (escape-property key true ascii?) "=" (escape-property value false ascii?) "\n")))
        (sort-by key properties))
  (.flush writer))

(defclass java.util.Properties [defaults] [ConcurrentHashMap]
  (getProperty [this key]
    (let [value (.get this key)]
      (if (k/string? value) value (when defaults (.getProperty defaults key)))))
  (getProperty [this key default] (or (.getProperty this key) default))
  (setProperty [this key value] (.put this (as-string key) (as-string value)))
  (withDefaults [this]
    (reduce (fn [all entry] (doto all (.put (key entry) (val entry)))) (if defaults (.withDefaults defaults) (HashMap.)) this))
  (stringPropertyNames [this]
    (let [names (.keySet (.withDefaults this))]
      (.removeIf names (fn [name] (not (and (k/string? name) (.getProperty this name)))))
      (Collections/unmodifiableSet names)))
  (propertyNames [this] (Collections/enumeration (.keySet (.withDefaults this))))
  (keys [this] (Collections/enumeration (.keySet this)))
  (elements [this] (Collections/enumeration (.values this)))
  (contains [this value] (.containsValue this value))
  (clone [this] (doto (Properties. defaults) (.putAll this)))
  (load [this source]
    (load-properties this (BufferedReader. (if (instance? Reader source)
                                             source
                                             (InputStreamReader. source StandardCharsets/ISO_8859_1)))))
  (store [this target comments]
    (if (instance? Writer target)
      (store-properties this target comments false)
      (store-properties this (OutputStreamWriter. target StandardCharsets/ISO_8859_1) comments true))))

(defn Properties/new
  ([] (Properties/new nil))
  ([x] (k/apush (new-hash-table Properties nil nil) (when-not (number? x) x))))

(defn ^{:reads :properties} System/getProperties []
  (let [present (k/aget property-store 0)]
    (when-not (instance? Properties present)
      (let [properties (Properties.)]
        (run! (fn [name] (some->> (.getProperty present name) (.put properties name))) (.propertyNames present))
        (k/aset property-store 0 properties)))
    (k/aget property-store 0)))

(defn System/setProperties [properties]
  (k/aset property-store 0 (if properties (expect-instance Properties properties) (StartingProperties. (k/table))))
  nil)
