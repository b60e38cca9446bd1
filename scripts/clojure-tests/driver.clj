;; Runs the tests of one namespace, and prints a line that starts with ";;" for each event that run.ts counts.
(require 'clojure.pprint '[clojure.string :as string] '[clojure.test :as test])

(def out *out*)

(defn emit [& parts]
  (binding [*out* out]
    (println (string/replace (string/join " " (cons ";;" parts)) #"[\r\n]+" " "))
    (flush)))

(defn describe [x]
  (if (instance? Throwable x)
    (string/join " <- " (take-while some? (iterate ex-cause x)))
    (binding [*print-length* 40 *print-level* 8 *print-dup* false *print-meta* false] (pr-str x))))

(defn report [{:keys [type var line expected actual]}]
  (when (#{:pass :fail :error} type) (test/inc-report-counter type))
  (case type
    :begin-test-var (emit "test" (:name (meta var)))
    (:fail :error) (emit (if (instance? Throwable actual) "threw" "gave") (str "line " line ":") (describe actual) "; expected" (describe expected))
    nil))

(defn run-spec
  "A spec of test.generative is a function that asserts, with a generator for each argument."
  [spec generators]
  (report {:type :begin-test-var :var spec})
  (try
    (dotimes [_ 20] (apply spec (map #(%) generators)))
    (catch Throwable e (report {:type :error :line (:line (meta spec)) :actual e}))))

(defn limit-trials
  "One property asks for 200,000."
  [quick-check]
  (fn [trials & args] (apply quick-check (min trials 1000) args)))

(defn run-namespace [space]
  (some-> (resolve 'clojure.test.check/quick-check) (alter-var-root limit-trials))
  (emit "loaded")
  (binding [test/report report]
    (test/test-ns space))
  (doseq [[_ spec] (sort-by key (ns-interns space))
          :let [generators (:clojure.test.generative/arg-fns (meta spec))]
          :when generators]
    (run-spec spec generators))
  (emit "finished")
  (System/exit 0))
