;; clojure on_jvm.clj SOURCES FILE runs FILE with the folder SOURCES on the class path.
;; Each `clojure` command has its own way to set that path, but all of them run a script.
(let [[sources file] *command-line-args*
      loader (clojure.lang.DynamicClassLoader. (clojure.lang.RT/baseLoader))]
  (.addURL loader (.toURL (.toURI (java.io.File. sources))))
  (with-bindings {Compiler/LOADER loader} (load-file file))
  (shutdown-agents))
