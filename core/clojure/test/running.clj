(ns clojure.test)

(defmacro set-test
  "Makes body the test of an existing var."
  [name & body]
  (when *load-tests*
    `(alter-meta! (var ~name) assoc :test (fn [] ~@body))))

(defmacro with-test
  "Evaluates a definition, and makes body the test of its var."
  [definition & body]
  (if *load-tests*
    `(doto ~definition (alter-meta! assoc :test (fn [] ~@body)))
    definition))

(defmacro deftest
  "Defines a test, and a function of no arguments that runs it."
  [name & body]
  (clojure.core/check-defined-name name)
  (when *load-tests*
    `(def ~(vary-meta name assoc :test `(fn [] ~@body))
       (fn [] (test-var (var ~name))))))

(defmacro deftest-
  "Like deftest, for a private var."
  [name & body]
  (clojure.core/check-defined-name name)
  `(deftest ~(vary-meta name assoc :private true) ~@body))

(defmulti use-fixtures
  "Sets the current namespace's fixtures, functions that call their argument to run tests:
  around :each test, or :once around them all."
  (fn [kind & _] kind))

(defmethod use-fixtures :each [_ & fixtures]
  (alter-meta! *ns* assoc :clojure.test/each-fixtures fixtures))

(defmethod use-fixtures :once [_ & fixtures]
  (alter-meta! *ns* assoc :clojure.test/once-fixtures fixtures))

(defn compose-fixtures
  "A fixture that runs inner within outer."
  [outer inner]
  (fn [run] (outer (fn [] (inner run)))))

(defn join-fixtures
  "One fixture that runs all of them, the first outermost."
  [fixtures]
  (reduce compose-fixtures (fn [run] (run)) fixtures))

(defn ^:dynamic test-var
  "Runs the function under :test in a var's metadata, if there is one."
  [v]
  (when-let [run (:test (meta v))]
    (binding [*testing-vars* (conj *testing-vars* v)
              *location* {:file (file-name (:file (meta v))) :line (:line (meta v))}]
      (do-report {:type :begin-test-var :var v})
      (inc-report-counter :test)
      (try
        (run)
        (catch Throwable exception
          (report-error do-report "Uncaught exception, not in assertion." nil exception)))
      (do-report {:type :end-test-var :var v}))))

(defn test-vars
  "Runs the tests of these vars, within the fixtures of their namespaces."
  [vars]
  (doseq [[space members] (group-by #(:ns (meta %)) vars)]
    (let [around-all (join-fixtures (:clojure.test/once-fixtures (meta space)))
          around-each (join-fixtures (:clojure.test/each-fixtures (meta space)))]
      (around-all (fn []
                    (doseq [v members :when (:test (meta v))]
                      (around-each (fn [] (test-var v)))))))))

(defn test-all-vars
  "Runs every test of a namespace, in the order of ns-interns, within its fixtures."
  [ns]
  (test-vars (vals (into clojure.lang.PersistentHashMap/EMPTY
                         (map (fn [v] [(symbol nil (name (symbol v))) v]))
                         (clojure.core/own-vars (the-ns ns))))))

(defn- counting
  "Calls run between the events that begin and end a namespace, and returns the counts."
  [space run]
  (binding [*report-counters* (ref *initial-report-counters*)]
    (do-report {:type :begin-test-ns :ns space})
    (run)
    (do-report {:type :end-test-ns :ns space})
    @*report-counters*))

(defn- hook-of [space]
  (some #(when (= 'test-ns-hook (:name (meta %))) %) (clojure.core/own-vars space)))

(defn test-ns
  "Runs a namespace's tests, or its function test-ns-hook if it has one, and returns the counts."
  [ns]
  (let [space (the-ns ns)]
    (counting space (or (hook-of space) #(test-all-vars space)))))

(defn- summarize [counts]
  (doto (assoc counts :type :summary) do-report))

(defn run-tests
  "Runs the tests of the namespaces, or of the current one, and reports and returns a summary."
  ([] (run-tests *ns*))
  ([& namespaces] (summarize (apply merge-with + (map test-ns namespaces)))))

(defn run-all-tests
  "Runs the tests of every namespace, or of those whose whole name matches a regex."
  ([] (apply run-tests (all-ns)))
  ([re] (apply run-tests (filter #(re-matches re (name (ns-name %))) (all-ns)))))

(defn run-test-var
  "Runs the test of one var within its fixtures, and reports and returns a summary."
  [v]
  (summarize (counting (:ns (meta v)) #(test-vars [v]))))

(defn- run-named-test [v]
  (if (:test (meta v))
    (run-test-var v)
    (binding [*out* *err*]
      (println (symbol v) "is not a test."))))

(defmacro run-test
  "Runs the named test within its fixtures, and reports and returns a summary."
  [test-symbol]
  (if (resolve test-symbol)
    `(run-named-test (var ~test-symbol))
    `(binding [*out* *err*] (println "Unable to resolve" '~test-symbol "to a test function."))))

(defn successful?
  "True when a summary has no failure and no error."
  [summary]
  (and (zero? (:fail summary 0)) (zero? (:error summary 0))))
