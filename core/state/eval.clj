;; What needs the compiler while a program runs.
(ns clojure.core)

(defn- with-compiler
  "Calls f. The compiler knows only the root of *ns*, so a binding of it is moved there for the duration."
  [f]
  (if-let [cell (binding-cell (var *ns*))]
    (let [outer (k/current-ns)]
      (k/set-current-ns (current-label))
      (k/table-put (push-frame) (var *ns*) nil)
      (try
        (f)
        (finally
          (pop-thread-bindings)
          (k/aset cell :Cell/value (namespace-named (k/current-ns)))
          (k/set-current-ns outer))))
    (f)))

(defn- keeping-namespace
  "Like with-compiler, but undoes any change of the current namespace."
  [f]
  (push-bindings (k/array (var *ns*) *ns*))
  (try
    (with-compiler f)
    (finally (pop-thread-bindings))))

(defn eval
  "Compiles and runs a form in the current namespace, and returns its value."
  {:unrepeatable true, :compiler :evaluates}
  [form]
  (with-compiler (fn [] (k/eval (for-compiler form)))))

(defn macroexpand-1
  "The expansion of form if it is a macro call, and otherwise form."
  {:compiler :expands}
  [form]
  (if (and (seq? form) (symbol? (first form)))
    (let [expansion (with-compiler (fn [] (k/macroexpand-1 (for-compiler form))))]
      (if expansion (k/aget expansion 0) form))
    form))

(defn macroexpand
  "Expands form until it is no macro call. Forms inside it are left alone."
  {:compiler :expands}
  [form]
  (let [expanded (macroexpand-1 form)]
    (if (identical? expanded form) form (recur expanded))))

;; The line and column of the form that load-text is at. The compiler sets it.
(def ^:private loading-place (k/array nil))

(defn- note-loading-place [line column]
  (k/aset loading-place 0 (k/array line column))
  nil)

(defn- load-text [text path]
  (let [outer (k/aget loading-place 0)]
    (try
      (keeping-namespace (fn [] (k/load-text text path)))
      (catch Throwable e
        (throw (execution-failure e path (k/aget loading-place 0))))
      (finally (k/aset loading-place 0 outer)))))

(defn load-string
  "Evaluates each form in a string, and returns the last value."
  {:compiler :evaluates}
  [s]
  (load-text (expect-instance String s) "NO_SOURCE_PATH"))

(defn load-reader
  "Evaluates each form that a reader holds, and returns the last value."
  {:compiler :evaluates}
  [rdr]
  (load-string (.readRemaining rdr)))

(defn load-file
  "Evaluates each form in a file, and returns the last value."
  {:io :reads-file, :compiler :evaluates}
  [name]
  (let [text (slurp (File. (str name)))]
    (binding [*file* (str name)]
      (load-text text (str name)))))

(def ^:private special-symbols
  '#{& . case* catch def deftype* do finally fn* if let* letfn* loop* monitor-enter monitor-exit
     new quote recur reify* set! throw try var clojure.core/import*})

(defn special-symbol?
  "True when s names a special form."
  [s]
  (contains? special-symbols s))
