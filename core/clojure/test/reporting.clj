(ns clojure.test
  "Unit tests: deftest defines them, is asserts, and run-tests runs them and reports.")

(def ^:dynamic *load-tests* "While this is false, the forms that define tests compile to nothing." true)
(def ^:dynamic *stack-trace-depth* "How many frames a report shows of an exception; nil for all." nil)
(def ^:dynamic *report-counters* "A ref to the counts of the current run, or nil." nil)
(def ^:dynamic *initial-report-counters* "The counts that a run starts from." {:test 0 :pass 0 :fail 0 :error 0})
(def ^:dynamic *testing-vars* "The vars being tested, innermost first." ())
(def ^:dynamic *testing-contexts* "The descriptions of the enclosing testing forms, innermost first." ())
(def ^:dynamic *test-out* "The writer that reports go to." *out*)

;; The :file and :line of the assertion or test being run.
(def ^:private ^:dynamic *location* nil)

;; Takes the name of a file to what a report shows for it.
(def ^:private ^:dynamic *locate* identity)

(defmacro with-test-out
  "Evaluates body with *out* bound to *test-out*."
  [& body]
  `(binding [*out* *test-out*] ~@body))

(defn testing-vars-str
  "The names of the tests being run, then the file and line of the event m."
  [m]
  (str (apply list (reverse (map #(:name (meta %)) *testing-vars*))) " (" (*locate* (:file m)) ":" (:line m) ")"))

(defn testing-contexts-str
  "The descriptions of the enclosing testing forms, outermost first."
  []
  (apply str (interpose " " (reverse *testing-contexts*))))

(defn inc-report-counter
  "Adds one to a count of the current run, if there is a run."
  [counter]
  (when *report-counters*
    (dosync (commute *report-counters* update counter (fnil inc 0)))))

(defmulti ^:dynamic report
  "Handles a test event, a map, by its :type. Add methods or bind it to report differently."
  :type)

(defn do-report
  "Passes an event to report, with the :file and :line of a failure or error added."
  [m]
  (report (case (:type m)
            (:fail :error) (merge *location* m)
            m)))

(defn- print-exception [exception]
  (println (str (.getName (class exception)) ": " (ex-message exception)))
  (when-let [data (ex-data exception)]
    (prn data))
  (let [frames (array-seq (frames-of exception) 0)]
    (print (trace-text (to-raw-array (if *stack-trace-depth* (take *stack-trace-depth* frames) frames)))))
  (when-let [cause (ex-cause exception)]
    (print "Caused by: ")
    (recur cause)))

(defn- actual-text
  "What an assertion found: a value, or an exception with its frames."
  [{:keys [type actual]}]
  (if (and (= type :error) (instance? Throwable actual))
    (with-out-str (print-exception actual))
    (pr-str actual)))

(defn- print-problem [heading m print-actual]
  (with-test-out
    (inc-report-counter (:type m))
    (println (str "\n" heading " in") (testing-vars-str m))
    (when (seq *testing-contexts*)
      (println (testing-contexts-str)))
    (when-let [message (:message m)]
      (println message))
    (println "expected:" (pr-str (:expected m)))
    (print "  actual: ")
    (print-actual (:actual m))))

(defmethod report :default [m]
  (with-test-out (prn m)))

(defmethod report :pass [_]
  (inc-report-counter :pass))

(defmethod report :fail [m]
  (print-problem "FAIL" (assoc m :type :fail) prn))

(defmethod report :error [m]
  (print-problem "ERROR" (assoc m :type :error) #(if (instance? Throwable %) (print-exception %) (prn %))))

(defmethod report :summary [m]
  (with-test-out
    (println "\nRan" (:test m) "tests containing" (+ (:pass m) (:fail m) (:error m)) "assertions.")
    (println (:fail m) "failures," (:error m) "errors.")))

(defmethod report :begin-test-ns [m]
  (with-test-out (println "\nTesting" (ns-name (:ns m)))))

(defmethod report :end-test-ns [_])
(defmethod report :begin-test-var [_])
(defmethod report :end-test-var [_])
