;; What `jolt test` runs.
(ns clojure.test)

(defn- full-test-name [v]
  (str (ns-name (:ns (meta v))) "/" (:name (meta v))))

(defn- named? [v wanted]
  (or (= wanted (name (:name (meta v)))) (= wanted (full-test-name v))))

(defn- path-among
  "The path of the test file that has this name: the running test's own if it has, or else the only such file."
  [paths file]
  (let [own (some-> (first *testing-vars*) meta :ns ns-name str paths)
        matches (filter #(= file (file-name %)) (vals paths))]
    (cond
      (= file (file-name own)) own
      (= 1 (count matches)) (first matches)
      :else file)))

(defn- stop-with [message]
  (binding [*out* *err*]
    (println "error:" message))
  1)

(defn- run-command
  "Runs the tests of the namespaces, or those with the names if any are given, and gives the exit status.
  paths takes the name of a namespace to its file."
  [namespaces names paths]
  (let [spaces (map #(the-ns (symbol %)) namespaces)
        chosen? (fn [v] (and (:test (meta v)) (or (empty? names) (some #(named? v %) names))))
        chosen (fn [space] (filter chosen? (clojure.core/own-vars space)))
        runs? (fn [space] (or (seq (chosen space)) (and (empty? names) (hook-of space))))
        unknown (remove (fn [wanted] (some #(named? % wanted) (mapcat chosen spaces))) names)
        run (fn [space] (if (empty? names) (test-ns space) (counting space #(test-vars (chosen space)))))]
    (cond
      (seq unknown) (stop-with (str "there is no test named " (first unknown)))
      (not-any? runs? spaces) (stop-with "no test was found")
      :else (binding [*locate* #(path-among paths %)]
              (let [summary (summarize (apply merge-with + (mapv run (filter runs? spaces))))]
                (cond
                  (not (successful? summary)) 1
                  (zero? (+ (:test summary) (:pass summary))) (stop-with "no test was run")
                  :else 0))))))
