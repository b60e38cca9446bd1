(ns clojure.core)

(defn- fn-arities
  "The arities of a function as a seq of (params body…), whether or not they were in lists."
  [forms]
  (let [arities (if (vector? (first forms)) (list forms) forms)]
    (when-not (seq arities)
      (reject-form "needs a parameter vector"))
    (map-forms (fn [arity]
                 (if (and (seq? arity) (vector? (first arity)))
                   arity
                   (reject-form "needs a parameter vector, or lists that each start with one")))
               arities)))

(defn- assertions [conditions]
  (map-forms (fn [condition] (list `assert condition)) conditions))

(defn- checked-body [conditions body]
  (let [pre (get conditions :pre)
        post (get conditions :post)
        body (if post
               (list `(let [~'% ~(one-form body)] ~@(assertions post) ~'%))
               body)]
    (if pre (concat (assertions pre) body) body)))

(defn- expand-arity [arity]
  (let [params (first arity)
        body (next arity)]
    (plain-arity params (cond
                          (and (next body) (map? (first body))) (checked-body (first body) (next body))
                          (meta params) (checked-body (meta params) body)
                          :else body))))

(defmacro fn
  "A function: (fn name? [params] body…) or (fn name? ([params] body…)…).
  Parameters may be patterns, and a body may start with a map of :pre and :post conditions."
  [& forms]
  (let [self (when (symbol? (first forms)) (first forms))
        arities (map-forms expand-arity (fn-arities (if self (next forms) forms)))]
    (with-meta (cons 'fn* (if self (cons self arities) arities)) (meta &form))))

(defn- add-meta [target extra]
  (with-meta target (if (meta target) (conj (meta target) extra) extra)))

(defn- take-documentation
  "Moves a leading docstring and attribute map of forms into attributes. Gives (attributes forms…)."
  [attributes forms]
  (let [doc? (string? (first forms))
        attributes (if doc? (assoc attributes :doc (first forms)) attributes)
        forms (if doc? (next forms) forms)]
    (if (map? (first forms))
      (cons (conj attributes (first forms)) (next forms))
      (cons attributes forms))))

(defn- function-definition
  "The def for a defn-like form. Each arity passes through adapt after :arglists has recorded it."
  [target forms adapt]
  (check-defined-name target)
  (let [parts (take-documentation {} forms)
        forms (next parts)
        trailing (when (and (seq? (first forms)) (map? (last forms))) (last forms))
        arities (fn-arities (if trailing (butlast forms) forms))
        arglists (array->list (to-raw-array (map-forms first arities)))
        attributes (conj (conj {:arglists (list 'quote arglists)} (first parts)) trailing)]
    (list 'def (add-meta target attributes) (cons `fn (map-forms adapt arities)))))

(defmacro defn
  "Defines a function: (defn name docstring? attributes? [params] body…), or with a list for each arity."
  [name & forms]
  (function-definition name forms identity))

(defmacro defn-
  "Like defn, for a function that is private to its namespace."
  [name & forms]
  (check-defined-name name)
  (list* `defn (add-meta name {:private true}) forms))

(defn- macro-arity [arity]
  (let [params (first arity)]
    (cons (with-meta (forms->vector (list* '&form '&env params)) (meta params))
          (next arity))))

(defmacro defmacro
  "Like defn, for a function that the compiler calls on unevaluated forms. It also sees &form and &env."
  [name & forms]
  (check-defined-name name)
  (function-definition (add-meta name {:macro true}) forms macro-arity))

(defmacro definline
  "Defines a function whose body is the form that template builds from the parameters' names."
  [name & forms]
  (check-defined-name name)
  (let [parts (take-documentation {} forms)
        arity (first (fn-arities (next parts)))
        template (with-meta (gensym (str name "-template")) {:private true})]
    `(do (defmacro ~template ~@arity)
         (defn ~name ~(first parts) ~(first arity) (~template ~@(first arity))))))

(defmacro declare
  "Interns vars without values, so that code can name them before they are defined."
  [& names]
  (cons 'do (map-forms (fn [target]
                         (check-defined-name target)
                         (list 'def (add-meta target {:declared true})))
                       names)))

(defmacro defonce
  "Like def, but does nothing, and leaves init unevaluated, when the var already has a value."
  [name init]
  (check-defined-name name)
  (list 'def (add-meta name {:once true}) init))

(defmacro letfn
  "Evaluates body with local functions, each written (name [params] body…), that can all call each other."
  [functions & body]
  (when-not (vector? functions)
    (reject-form "needs a vector of functions"))
  (let [bindings (k/array)]
    (map-forms (fn [function]
                 (when-not (and (seq? function) (symbol? (first function)))
                   (reject-form "needs each function written as (name [params] body)"))
                 (add-binding bindings (first function) (cons `fn function)))
               functions)
    (list* 'letfn* (array->vector bindings) body)))
