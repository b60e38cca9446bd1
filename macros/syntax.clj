;; Checks and builders that the macros share.
;; The library itself uses these macros, so they lean on few functions.
(ns clojure.core)

(defn- reject-form
  "Throws for a malformed use of a macro. The compiler puts the macro's name before the problem."
  [problem]
  (throw (new IllegalArgumentException problem)))

(defn- form-seq
  "Like seq, but without chunks, which the interpreter walks much faster."
  [forms]
  (if (instance? ShortVector forms)
    (array-seq forms 1)
    (seq forms)))

(defn- paired? [forms]
  (loop [forms (form-seq forms)]
    (cond
      (nil? forms) true
      (next forms) (recur (next (next forms)))
      :else false)))

(defn- check-binding-pairs [bindings]
  (when-not (vector? bindings)
    (reject-form "needs a vector of bindings"))
  (when-not (paired? bindings)
    (reject-form "needs an even number of forms in its binding vector")))

(defn- check-one-binding [bindings]
  (when-not (and (vector? bindings) (k/= 2 (count bindings)))
    (reject-form "needs a vector of one name and one value")))

(defn- check-defined-name [target]
  (when-not (symbol? target)
    (reject-form "needs a symbol as its name")))

(defn- map-forms
  "An eager map that gives a seq, or nil for no forms."
  [f forms]
  (let [results (k/array)]
    (loop [forms (form-seq forms)]
      (when forms
        (k/apush results (f (first forms)))
        (recur (next forms))))
    (array-seq results 0)))

(defn- forms->vector [forms]
  (array->vector (to-raw-array forms)))

(defn- one-form
  "A single form that evaluates the body."
  [body]
  (if (next body) (cons 'do body) (first body)))

(defn- with-evaluated
  "Calls build with a symbol for the value of form, bound to a new local if it is not a symbol already."
  [prefix form build]
  (if (symbol? form)
    (build form)
    (let [local (gensym prefix)]
      (list `let [local form] (build local)))))

(defn- expansion-ns-name
  "The name of the namespace being compiled, as a string."
  []
  (name (ns-name *ns*)))
