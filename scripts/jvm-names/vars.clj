;; Run by JVM Clojure, this prints core/jvm/vars.edn.
(def spaces
  '[clojure.core clojure.core.protocols clojure.core.reducers clojure.core.server clojure.data
    clojure.datafy clojure.edn clojure.inspector clojure.instant clojure.java.basis clojure.java.browse
    clojure.java.io clojure.java.javadoc clojure.java.process clojure.java.shell clojure.main
    clojure.math clojure.pprint clojure.reflect clojure.repl clojure.repl.deps clojure.set
    clojure.stacktrace clojure.string clojure.template clojure.test clojure.test.junit clojure.test.tap
    clojure.tools.deps.interop clojure.uuid clojure.walk clojure.xml clojure.zip])

(defn kind [v]
  (cond
    (:macro (meta v)) :macro
    (or (fn? @v) (instance? clojure.lang.MultiFn @v)) :fn
    (and (map? @v) (:on-interface @v)) :protocol
    :else :value))

(defn arglists
  "Nil if they hold a generated name, which differs from run to run."
  [v]
  (let [lists (:arglists (meta v))]
    (when-not (re-find #"__\d" (pr-str lists)) lists)))

(println ";; The vars of Clojure 1.12, from scripts/jvm-names/vars.clj. Each list is a namespace, its private vars by kind,")
(println ";; and [name kind added arglists] for each public one.")
(doseq [space spaces]
  (require space)
  (let [vars (sort-by key (ns-interns space))
        private? (comp :private meta val)]
    (print (str "(" space "\n " (pr-str (update-vals (group-by (comp kind val) (filter private? vars)) #(mapv key %)))))
    (doseq [[label v] (remove private? vars)]
      (print (str "\n " (pr-str [label (kind v) (:added (meta v)) (arglists v)]))))
    (println ")")))
