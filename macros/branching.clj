(ns clojure.core)

(def ^:dynamic ^:settable *assert*
  "While this is false, assert and the conditions of functions compile to nothing."
  true)

(defn- ^:compile-time set-assert!
  "What (set! *assert* x) calls, so that the forms after it are compiled accordingly."
  [enabled?]
  (var-set (var *assert*) enabled?))

(defmacro assert
  "Throws an AssertionError that shows test, and the message if any, unless test is truthy."
  ([test]
   (when *assert*
     `(when-not ~test
        (throw (new java.lang.AssertionError ~(str "Assert failed: " (pr-str test)))))))
  ([test message]
   (when *assert*
     `(when-not ~test
        (throw (new java.lang.AssertionError (str "Assert failed: " ~message ~(str "\n" (pr-str test)))))))))

;; seen is a raw table of groups. Only constants of one group can be equal, which keeps a long case linear.
(defn- note-case-constant [seen constant]
  (let [key (cond
              (or (keyword? constant) (string? constant)) constant
              (integer? constant) (str constant)
              :else :other)
        group (or (k/table-get seen key) (k/array))]
    (loop [index 0]
      (when (k/< index (k/alength group))
        (when (= constant (k/aget group index))
          (reject-form (str "has a duplicate test constant: " (pr-str constant))))
        (recur (k/+ index 1))))
    (k/table-put seen key (k/apush group constant))))

(defn- case-test [value constants seen]
  (let [tests (map-forms (fn [constant]
                           (note-case-constant seen constant)
                           (list `= value (if (or (symbol? constant) (coll? constant))
                                            (list 'quote constant)
                                            constant)))
                         (if (seq? constants) constants (list constants)))]
    (if (next tests) (cons `or tests) (first tests))))

(defn- case-branches [value clauses seen]
  (cond
    (nil? clauses) (list 'throw (list `no-matching-clause value))
    (nil? (next clauses)) (first clauses)
    :else (list 'if
                (case-test value (first clauses) seen)
                (first (next clauses))
                (case-branches value (next (next clauses)) seen))))

(defn- lone-zero?
  "The JVM tells 0.0 from -0.0 by their hash codes, but masks the sign away once there are more constants."
  [clauses]
  (and (instance? Double (first clauses)) (zero? (first clauses)) (next clauses) (nil? (next (nnext clauses)))))

(defmacro case
  "Evaluates the result that follows the unevaluated constant equal to expr. A list holds alternatives.
  A last form on its own is the default; without one, no match throws."
  [expr & clauses]
  (with-evaluated "value" expr
    (fn [value]
      (if (lone-zero? clauses)
        `(if (host-equals? ~value ~(first clauses)) ~(second clauses) ~(case-branches value (nnext clauses) nil))
        (case-branches value (seq clauses) (k/table))))))

(defn- condp-branches [pred value clauses]
  (let [test (list pred (first clauses) value)
        after (next clauses)]
    (cond
      (nil? clauses) (list 'throw (list `no-matching-clause value))
      (nil? after) (first clauses)
      (and (k/= :>> (first after)) (next after))
      (let [found (gensym "found")]
        (list `if-let [found test]
              (list (first (next after)) found)
              (condp-branches pred value (next (next after)))))
      :else (list 'if test (first after) (condp-branches pred value (next after))))))

(defmacro condp
  "Evaluates the result after the first test for which (pred test expr) is truthy. `test :>> f` calls f
  on that answer. A last form on its own is the default; without one, no match throws."
  [pred expr & clauses]
  (with-evaluated "pred" pred
    (fn [pred]
      (let [value (gensym "value")]
        (list `let [value expr] (condp-branches pred value (seq clauses)))))))

(defmacro when-first
  "Evaluates body with the name bound to the first item of a collection, unless it is empty."
  [bindings & body]
  (check-one-binding bindings)
  (let [items (gensym "items")]
    (list `when-let [items (list `seq (nth bindings 1))]
          (list* `let [(nth bindings 0) (list `first items)] body))))
