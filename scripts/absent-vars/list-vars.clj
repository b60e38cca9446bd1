;; Run by JVM Clojure, this prints clojure-vars.txt: each namespace, then the names of its public vars.
(doseq [space '[clojure.core clojure.core.protocols clojure.core.reducers clojure.core.server clojure.data
                clojure.datafy clojure.edn clojure.inspector clojure.instant clojure.java.basis clojure.java.browse
                clojure.java.io clojure.java.javadoc clojure.java.process clojure.java.shell clojure.main
                clojure.math clojure.pprint clojure.reflect clojure.repl clojure.repl.deps clojure.set
                clojure.stacktrace clojure.string clojure.template clojure.test clojure.test.junit clojure.test.tap
                clojure.tools.deps.interop clojure.walk clojure.xml clojure.zip]]
  (require space)
  (apply println space (sort (keys (ns-publics space)))))
