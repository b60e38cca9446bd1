;; bean, for the classes whose getters are listed here. Jolt has no reflection to find them with.
(ns clojure.core)

(defn bean
  "A map of the JavaBean properties of an exception, a stack trace element, a Date or a URI."
  {:shows :classes}
  [x]
  (when (nil? x) (throw (NullPointerException.)))
  ;; The JVM adds them in this order, which a small map keeps.
  (into {} (sort-by (fn [[key]] (name key)) (assoc (.beanProperties x) :class (class x)))))

(defn- no-bean [x]
  (unavailable (k/concat "bean of a " (class-name x))))

(def ^:private exceptions-with-other-getters
  #{"java.net.URISyntaxException" "java.nio.charset.CharacterCodingException" "java.nio.file.InvalidPathException"
    "java.nio.charset.IllegalCharsetNameException" "java.nio.charset.UnsupportedCharsetException"
    "java.util.IllegalFormatException" "java.util.regex.PatternSyntaxException" "org.xml.sax.SAXException"})

(extend-class Object
  (beanProperties [x] (no-bean x)))

(extend-class Throwable
  (beanProperties [e]
    (when (has-ancestor-where? e (fn [name] (contains? exceptions-with-other-getters name))) (no-bean e))
    (merge {:cause (.getCause e) :localizedMessage (.getLocalizedMessage e) :message (.getMessage e)
            :stackTrace (.getStackTrace e) :suppressed (.getSuppressed e)}
           (when (instance? IExceptionInfo e) {:data (.getData e)})
           (.ownProperties e)))
  (ownProperties [_] nil))

(extend-class ClassNotFoundException
  (ownProperties [e] {:exception (.getCause e)}))

(extend-class FileSystemException
  (ownProperties [e] {:file (.getFile e) :otherFile (.getOtherFile e) :reason (.getReason e)}))

(extend-class ParseException
  (ownProperties [e] {:errorOffset (.getErrorOffset e)}))

(extend-class DateTimeParseException
  (ownProperties [e] {:errorIndex (.getErrorIndex e) :parsedString (.getParsedString e)}))

(extend-class MissingResourceException
  (ownProperties [e] {:className (.getClassName e) :key (.getKey e)}))

(extend-class StackTraceElement
  (beanProperties [frame]
    {:classLoaderName nil :className (.getClassName frame) :fileName (.getFileName frame) :lineNumber (.getLineNumber frame)
     :methodName (.getMethodName frame) :moduleName nil :moduleVersion nil :nativeMethod (.isNativeMethod frame)}))

(extend-class Date
  (beanProperties [date]
    (cond-> {:date (.getDate date) :day (.getDay date) :hours (.getHours date) :minutes (.getMinutes date)
             :month (.getMonth date) :seconds (.getSeconds date) :time (.getTime date)
             :timezoneOffset (.getTimezoneOffset date) :year (.getYear date)}
      (instance? Timestamp date) (assoc :nanos (.getNanos date)))))

(extend-class URI
  (beanProperties [uri]
    {:absolute (.isAbsolute uri) :authority (.getAuthority uri) :fragment (.getFragment uri) :host (.getHost uri)
     :opaque (.isOpaque uri) :path (.getPath uri) :port (.getPort uri) :query (.getQuery uri)
     :rawAuthority (.getRawAuthority uri) :rawFragment (.getRawFragment uri) :rawPath (.getRawPath uri)
     :rawQuery (.getRawQuery uri) :rawSchemeSpecificPart (.getRawSchemeSpecificPart uri)
     :rawUserInfo (.getRawUserInfo uri) :scheme (.getScheme uri) :schemeSpecificPart (.getSchemeSpecificPart uri)
     :userInfo (.getUserInfo uri)}))
