;; Runs tests, and gives their results as the data that CIDER and Calva show.
(ns jolt.editor
  (:require [clojure.test :as test]))

;; From a session to the events of its latest run, by namespace and then by test.
(def ^:private latest-events (atom {}))

(defn- problem? [event]
  (not= :pass (:type event)))

(defn- chooser [{:keys [tests search include exclude]}]
  (fn [v]
    (let [details (meta v)
          label (str (:name details))
          has? (fn [selector] (let [k (keyword selector)] (or (k details) (k (meta (:ns details))))))]
      (and (:test details)
           (or (empty? tests) (some #{label} tests))
           (or (nil? search) (re-find (re-pattern search) label))
           (or (empty? include) (some has? include))
           (not-any? has? exclude)))))

(defn- record-run
  "Calls (run stopped?), and returns the events of its assertions. One outside any test is under \"unknown\"."
  [run]
  (let [events (atom [])
        record (fn [event]
                 (when (#{:pass :fail :error} (:type event))
                   (swap! events conj (assoc event
                                             :var (str (:name (meta (last test/*testing-vars*)) "unknown"))
                                             :context (not-empty (test/testing-contexts-str))))))]
    (binding [test/report record]
      (try
        (run (fn [] (some problem? @events)))
        (catch Throwable e (record {:type :error :message "Uncaught exception in a fixture" :actual e}))))
    @events))

(defn- run-namespace [space vars whole? fail-fast?]
  (let [hook (when whole? (test/hook-of space))
        run-var test/test-var]
    (record-run (fn [failed?]
                  (binding [*ns* space
                            test/test-var (fn [v] (when-not (and fail-fast? (failed?)) (run-var v)))]
                    (if hook (hook) (test/test-vars vars)))))))

(defn- result-data [label index {:keys [type expected actual message] :as event}]
  (merge (select-keys event [:type :var :context :file :line])
         {:ns label :index index :message (if (some? message) (str message) "")}
         (when (problem? event) {:expected (str (shown expected) "\n")})
         (case type
           :fail {:actual (str (shown actual) "\n")}
           :error {:error (str actual)}
           nil)))

(defn- run-plan
  "plan has, for each namespace, the namespace, its chosen vars, and whether nothing narrowed the choice."
  [plan {:keys [session fail-fast]}]
  (let [millis (volatile! {})
        runs (reduce (fn [runs [space vars whole?]]
                       (let [start (System/currentTimeMillis)
                             events (run-namespace space vars whole? fail-fast)
                             runs (assoc runs (str space) (group-by :var events))]
                         (vswap! millis assoc (str space) (- (System/currentTimeMillis) start))
                         (if (and fail-fast (some problem? events)) (reduced runs) runs)))
                     {}
                     (filter (fn [[space vars whole?]] (or (seq vars) (and whole? (test/hook-of space)))) plan))
        tests (mapcat vals (vals runs))
        events (apply concat tests)]
    (swap! latest-events assoc session runs)
    {:summary (merge {:ns (count runs) :var (count tests) :test (count events) :pass 0 :fail 0 :error 0}
                     (frequencies (map :type events)))
     :results (into {} (for [[label by-test] runs]
                         [label (update-vals by-test (partial map-indexed (partial result-data label)))]))
     :ns-elapsed-time (update-vals @millis (partial hash-map :ms))
     :elapsed-time {:ms (reduce + (vals @millis))}}))

(defn run-tests
  "Runs the tests of the :namespaces, or of all, that :tests, :search, :include and :exclude choose."
  [{:keys [namespaces tests search include exclude] :as request}]
  (let [spaces (if namespaces (map (comp find-ns symbol) namespaces) (sort-by str (all-ns)))
        whole? (every? empty? [tests search include exclude])]
    (when (every? some? spaces)
      (run-plan (for [space spaces] [space (filter (chooser request) (own-vars space)) whole?]) request))))

(defn rerun-tests
  "Runs the tests that did not pass in the :session's latest run."
  [{:keys [session] :as request}]
  (run-plan (for [[label by-test] (get @latest-events session)
                  :let [space (find-ns (symbol label))
                        failed? (fn [v] (some problem? (by-test (str (:name (meta v))))))]
                  :when space]
              [space (filter failed? (own-vars space)) false])
            request))

(defn test-causes
  "The exception of one assertion in the :session's latest run, and its causes."
  [{:keys [session ns var index]}]
  (let [found (get-in @latest-events [session ns var index :actual])]
    {:causes (when (instance? Throwable found) (causes-of found))}))
