(ns clojure.core)

(defn- rebinding-chain
  "A let that binds local to init and then to each step in turn. The last step is in tail position."
  [local init steps]
  (let [bindings (k/array local init)]
    (loop [steps (seq steps)]
      (if (next steps)
        (do (add-binding bindings local (first steps))
            (recur (next steps)))
        (list `let (array->vector bindings) (if steps (first steps) local))))))

(defmacro as->
  "Binds name to expr, then to the value of each form in turn, and gives the last."
  [expr name & forms]
  (rebinding-chain name expr forms))

(defn- thread-while-some [arrow expr forms]
  (let [value (gensym "value")]
    (rebinding-chain value expr
                     (map-forms (fn [form] (list 'if (list `nil? value) nil (list arrow value form)))
                                forms))))

(defmacro some->
  "Like ->, but gives nil as soon as a step does."
  [expr & forms]
  (thread-while-some `-> expr forms))

(defmacro some->>
  "Like ->>, but gives nil as soon as a step does."
  [expr & forms]
  (thread-while-some `->> expr forms))

(defn- thread-when [arrow expr clauses]
  (when-not (paired? clauses)
    (reject-form "needs a form after each test"))
  (let [value (gensym "value")
        steps (k/array)]
    (loop [clauses (seq clauses)]
      (when clauses
        (k/apush steps (list 'if (first clauses) (list arrow value (first (next clauses))) value))
        (recur (next (next clauses)))))
    (rebinding-chain value expr (array-seq steps 0))))

(defmacro cond->
  "Like ->, but each form follows a test and is skipped when that is falsey."
  [expr & clauses]
  (thread-when `-> expr clauses))

(defmacro cond->>
  "Like ->>, but each form follows a test and is skipped when that is falsey."
  [expr & clauses]
  (thread-when `->> expr clauses))

(defmacro doto
  "Evaluates each form with the value of x as its first argument, then gives that value."
  [x & forms]
  (let [target (gensym "target")]
    `(let [~target ~x]
       ~@(map-forms (fn [form] (list `-> target form)) forms)
       ~target)))

(defmacro ..
  "Chains member accesses: (.. x (a 1) b) is (. (. x (a 1)) b)."
  ([x member] (list '. x member))
  ([x member & more] (list* 'clojure.core/.. (list '. x member) more)))

(defmacro memfn
  "A function that calls the named method on its first argument, with the named arguments."
  [name & args]
  (let [target (with-meta (gensym "target") (meta name))]
    `(fn [~target ~@args] (. ~target (~name ~@args)))))
