(ns clojure.test.junit
  "Test reports as the XML that JUnit writes."
  (:require [clojure.string :as string]
            [clojure.test :as test]))

(defn- escaped [text]
  (string/escape (str text) {\< "&lt;" \> "&gt;" \& "&amp;" \" "&quot;" \' "&apos;"}))

(defn- opening-tag [tag & attributes]
  (let [written (for [[attribute value] (partition 2 attributes) :when value]
                  (str " " attribute "=\"" (escaped value) "\""))]
    (str "<" tag (string/join written) ">")))

(defn- print-indented [depth text]
  (test/with-test-out (println (str (string/join (repeat depth "    ")) text))))

(defn- report-problem [tag {:keys [message expected file line] :as event}]
  (let [details (str (when message (str message "\n"))
                     "expected: " (pr-str expected)
                     "\n  actual: " (test/actual-text event)
                     "\n      at: " file ":" line)]
    (test/inc-report-counter (:type event))
    (print-indented 3 (str (opening-tag tag "message" message) (escaped details) "</" tag ">"))))

(defmulti ^:dynamic junit-report "Prints a test event as XML." :type)

(defmethod junit-report :default [_])
(defmethod junit-report :pass [_] (test/inc-report-counter :pass))
(defmethod junit-report :fail [event] (report-problem "failure" event))
(defmethod junit-report :error [event] (report-problem "error" event))
(defmethod junit-report :end-test-ns [_] (print-indented 1 "</testsuite>"))
(defmethod junit-report :end-test-var [_] (print-indented 2 "</testcase>"))

(defmethod junit-report :begin-test-ns [event]
  (let [[_ package short-name] (re-matches #"(?:(.*)\.)?(.*)" (str (:ns event)))]
    (print-indented 1 (opening-tag "testsuite" "name" short-name "package" package))))

(defmethod junit-report :begin-test-var [event]
  (let [path (string/join "." (reverse (map #(:name (meta %)) test/*testing-vars*)))]
    (print-indented 2 (opening-tag "testcase" "name" path "classname" (str (:ns (meta (:var event))))))))

(defn- reporting-as-xml [run]
  (print-indented 0 "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>")
  (let [result (binding [test/report junit-report] (run))]
    (print-indented 0 "</testsuites>")
    result))

(defmacro with-junit-output
  "Evaluates body with tests reporting as one XML document."
  [& body]
  `(reporting-as-xml (fn [] ~@body)))
