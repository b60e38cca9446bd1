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

(defn inlined
  "The least and most arguments of the calls that the compiler writes out. There is no most if any number will do."
  [v]
  (let [{:keys [inline inline-arities]} (meta v)
        counts (when inline (filter (or inline-arities any?) (range 10)))]
    (when (seq counts)
      (if (= (last counts) 9) [(first counts)] [(first counts) (last counts)]))))

(println ";; The vars of Clojure 1.12, from scripts/jvm-names/vars.clj. Each list is a namespace, its private vars by kind,")
(println ";; and [name kind added arglists] for each public one. An inlined one also has its [least most] arguments.")
(doseq [space spaces]
  (require space)
  (let [vars (sort-by key (ns-interns space))
        private? (comp :private meta val)]
    (print (str "(" space "\n " (pr-str (update-vals (group-by (comp kind val) (filter private? vars)) #(mapv key %)))))
    (doseq [[label v] (remove private? vars)]
      (print (str "\n " (pr-str (cond-> [label (kind v) (:added (meta v)) (arglists v)]
                                  (inlined v) (conj (inlined v)))))))
    (println ")")))
