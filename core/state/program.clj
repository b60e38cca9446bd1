;; The start and end of a program, and the vars that describe its surroundings.
(ns clojure.core)

(def ^:private program-arguments (k/array (k/array)))

(def ^:dynamic ^:settable *command-line-args*
  "The program's arguments, as a sequence of strings, or nil."
  (array-seq (k/aget program-arguments 0) 0))
(def ^:dynamic ^:settable ^:unrepeatable ^:follows-file *file* "The path of the file that is being compiled." "NO_SOURCE_PATH")
(def ^:dynamic ^:follows-file *source-path*
  "The name of the file that is being compiled."
  (ExternalRoot. (fn [] (if (k/= *file* "NO_SOURCE_PATH") "NO_SOURCE_FILE" (subs *file* (inc (.lastIndexOf *file* "/")))))
                 (fn [_] nil)))
(def ^:dynamic ^:settable ^{:setting :compiler} *warn-on-reflection* "Accepted for compatibility; it has no effect." false)
(def ^:dynamic ^:settable ^{:setting :compiler} *unchecked-math* "While truthy, long arithmetic is compiled to wrap on overflow." false)
(def ^:dynamic ^:settable *compile-path* "Accepted for compatibility; it has no effect." "classes")
(def ^:dynamic *compile-files* "Always false: no class files are written." false)
(def ^:dynamic *compiler-options* "Accepted for compatibility; it has no effect." nil)
(def ^:dynamic *repl* "True in an interactive session." false)
(def ^:dynamic ^:settable *1 "In a REPL, the latest value." nil)
(def ^:dynamic ^:settable *2 "In a REPL, the value before *1." nil)
(def ^:dynamic ^:settable *3 "In a REPL, the value before *2." nil)
(def ^:dynamic ^:settable *e "In a REPL, the latest exception that nothing caught." nil)

(def ^:dynamic *clojure-version*
  "The version of Clojure whose behaviour Jolt follows."
  {:major 1 :minor 12 :incremental 5 :qualifier nil})

(defn clojure-version
  "*clojure-version* as a string."
  []
  (let [{:keys [major minor incremental qualifier interim]} *clojure-version*]
    (str major "." minor
         (when incremental (str "." incremental))
         (when (seq qualifier) (str "-" qualifier))
         (when interim "-SNAPSHOT"))))

(defn- start-program [raw-args]
  (k/aset program-arguments 0 raw-args)
  nil)

(defn- shut-down []
  (k/shut-down))

(defn- finish-program []
  (k/finish-tasks)
  (k/flush-out))
