(ns clojure.repl
  "Help at the prompt: documentation, source, and searches by name.")

(def ^:private special-forms
  {"def" {:arglists '([name docstring? value?]) :doc "Makes a var in the current namespace, and gives it a value."}
   "do" {:arglists '([& forms]) :doc "Evaluates the forms in order, and gives the last value."}
   "if" {:arglists '([test then else?]) :doc "Evaluates then unless test is nil or false, and otherwise else."}
   "quote" {:arglists '([form]) :doc "The form itself, not evaluated."}
   "var" {:arglists '([name]) :doc "The var that name means, rather than its value."}
   "recur" {:arglists '([& values]) :doc "Starts the enclosing loop or function again with new values."}
   "set!" {:arglists '([place value]) :doc "Changes the binding of a var, or a mutable field."}
   "throw" {:arglists '([exception]) :doc "Throws an exception."}
   "try" {:arglists '([& body-and-clauses]) :doc "Evaluates the body, under (catch class name body…) clauses and a (finally body…)."}
   "new" {:arglists '([class & args]) :doc "Makes an instance of a class."}
   "." {:arglists '([target member & args]) :doc "Calls a method, or reads a field."}})

(defn- print-entry [title {:keys [arglists macro special-form doc]}]
  (println "-------------------------")
  (println title)
  (when arglists (prn arglists))
  (cond special-form (println "Special Form")
        macro (println "Macro"))
  (when doc (println " " doc)))

(defmacro doc
  "Prints the documentation of a var, a special form or a namespace."
  [name]
  (let [name (get '{catch try finally try} name name)
        special (special-forms (str name))
        v (when-not special (resolve name))
        show (fn [title details] (list 'clojure.repl/print-entry (str title) details))]
    (cond
      special (show name (list 'quote (assoc special :special-form true)))
      ;; Only the program can change the metadata of its own vars.
      (and (var? v) (:file (meta v))) (show (symbol v) (list 'clojure.core/meta (list 'var name)))
      (var? v) (show (symbol v) (list 'quote (select-keys (meta v) [:arglists :macro :doc])))
      (find-ns name) (show name (select-keys (meta (find-ns name)) [:doc])))))

(defn find-doc
  "Prints the documentation of each var whose name or docstring matches a pattern or a string's regex."
  [re-string-or-pattern]
  (let [pattern (re-pattern re-string-or-pattern)]
    (doseq [ns (sort-by str (all-ns))
            [label v] (sort-by key (ns-interns ns))
            :let [text (:doc (meta v))]
            :when (and text (or (re-find pattern text) (re-find pattern (str label))))]
      (print-entry (symbol v) (meta v)))))

(defn source-fn
  "The source text of the var that a symbol names, or nil."
  {:compiler :finds-source}
  [x]
  (let [v (resolve x)]
    (when (var? v)
      (k/var-source (str (symbol v))))))

(defmacro source
  "Prints the source text of a var."
  [n]
  (list 'clojure.core/println (or (source-fn n) "Source not found")))

(defn apropos
  "The sorted, qualified names of the public vars whose own name contains a string or matches a pattern."
  [str-or-pattern]
  (let [matches? (if (instance? Pattern str-or-pattern)
                   (fn [label] (re-find str-or-pattern label))
                   (fn [label] (.contains label (str str-or-pattern))))]
    (sort (for [ns (all-ns)
                label (keys (ns-publics ns))
                :when (matches? (str label))]
            (symbol (str ns) (str label))))))

(defn dir-fn
  "The sorted names of the public vars of a namespace, which may be given by an alias."
  [ns]
  (sort (keys (ns-publics (get (ns-aliases *ns*) ns ns)))))

(defmacro dir
  "Prints the names of the public vars of a namespace."
  [nsname]
  (list 'clojure.core/print (apply str (map (fn [label] (str label "\n")) (dir-fn nsname)))))

(defn root-cause
  "The innermost cause of an exception."
  [t]
  (if-let [cause (ex-cause t)] (recur cause) t))

(defn demunge
  "The Clojure spelling of the name of a function's class."
  [fn-name]
  (Compiler/demunge fn-name))

(defn stack-element-str
  "A frame of a stack trace as text, with a Clojure function under its own name."
  [el]
  (let [file (.getFileName el)]
    (str (if (re-matches #".*\.cljc?|NO_SOURCE_FILE" (str file))
           (demunge (.getClassName el))
           (str (.getClassName el) "." (.getMethodName el)))
         " (" file ":" (.getLineNumber el) ")")))

(defn pst
  "Prints an exception, by default *e, with its trace and causes to *err*. A depth is accepted and has no effect."
  ([] (pst nil))
  ([e-or-depth]
   (when-let [e (if (instance? Throwable e-or-depth) e-or-depth *e)]
     (.printStackTrace e)))
  ([e _depth] (pst e)))
