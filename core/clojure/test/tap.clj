(ns clojure.test.tap
  "Test reports in the Test Anything Protocol."
  (:require [clojure.string :as string]
            [clojure.test :as test]))

(defn print-tap-plan "Prints the line that says how many assertions there were." [n] (println (str "1.." n)))
(defn print-tap-pass "Prints the line for an assertion that held." [msg] (println "ok" msg))
(defn print-tap-fail "Prints the line for an assertion that did not hold." [msg] (println "not ok" msg))

(defn print-tap-diagnostic
  "Prints each line of a text as a comment."
  [data]
  (run! #(println "#" %) (string/split data #"\n")))

(defn print-diagnostics
  "Prints the context, message, expected form and actual value of a test event as comments."
  [data]
  (when (seq test/*testing-contexts*)
    (print-tap-diagnostic (test/testing-contexts-str)))
  (some-> (:message data) print-tap-diagnostic)
  (print-tap-diagnostic (str "expected:" (pr-str (:expected data))))
  (print-tap-diagnostic (str "  actual:" (test/actual-text data))))

(defmulti ^:dynamic tap-report "Prints a test event in the protocol." :type)

(defn- report-assertion [print-line event]
  (test/with-test-out
    (test/inc-report-counter (:type event))
    (print-line (test/testing-vars-str event))
    (print-diagnostics event)))

(defmethod tap-report :default [event] (test/with-test-out (print-tap-diagnostic (pr-str event))))
(defmethod tap-report :pass [event] (report-assertion print-tap-pass event))
(defmethod tap-report :fail [event] (report-assertion print-tap-fail event))
(defmethod tap-report :error [event] (report-assertion print-tap-fail event))

(defmethod tap-report :summary [event]
  (test/with-test-out (print-tap-plan (+ (:pass event) (:fail event) (:error event)))))

(defmacro with-tap-output
  "Evaluates body with tests reporting in the protocol."
  [& body]
  `(binding [test/report tap-report] ~@body))
