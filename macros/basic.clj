;; The macros that the rest of the library is written with. They use only core/base/sequence.clj.
(ns clojure.core)

(defmacro when
  "Evaluates the body if test is truthy."
  [test & body]
  (list 'if test (cons 'do body)))

(defmacro when-not
  "Evaluates the body if test is nil or false."
  [test & body]
  (list 'if test nil (cons 'do body)))

(defmacro if-not
  "Like if, with the branches the other way round."
  ([test then] `(if (not ~test) ~then nil))
  ([test then else] `(if (not ~test) ~then ~else)))

(defmacro cond
  "Takes pairs of a test and a result, and gives the result for the first truthy test."
  [& clauses]
  (if clauses
    (if (next clauses)
      (list 'if (first clauses) (first (next clauses)) (cons 'clojure.core/cond (next (next clauses))))
      (throw (IllegalArgumentException. "each test needs a result")))))

(defmacro and
  "Evaluates from left to right, and gives the first nil or false, or else the last value."
  ([] true)
  ([x] x)
  ([x & more] `(let [value# ~x] (if value# ~(cons `and more) value#))))

(defmacro or
  "Evaluates from left to right, and gives the first truthy value, or else the last."
  ([] nil)
  ([x] x)
  ([x & more] `(let [value# ~x] (if value# value# ~(cons `or more)))))

(defn- binding-pair [bindings]
  (if (if (instance? ShortVector bindings) (k/= 3 (k/alength bindings)) false)
    (k/aslice bindings 1 3)
    (if (if (vector? bindings) (k/= 2 (count bindings)) false)
      (seq->array bindings)
      (throw (IllegalArgumentException. "expected a vector of one binding and its value")))))

;; The value gets a name of its own, since the other branch must not see the binding.
(defn- conditional-binding [bindings test then else]
  (let [pair (binding-pair bindings)
        target (k/aget pair 0)
        value (gensym (if (symbol? target) (k/concat (.-name ^Symbol target) "__") "value"))]
    `(let [~value ~(k/aget pair 1)]
       (if ~(if test (list test value) value)
         (let [~target ~value] ~then)
         ~else))))

(defmacro if-let
  "Evaluates then, with the binding, if its value is truthy; otherwise else, without it."
  ([bindings then] (conditional-binding bindings nil then nil))
  ([bindings then else] (conditional-binding bindings nil then else)))

(defmacro when-let
  "Evaluates the body, with the binding, if its value is truthy."
  [bindings & body]
  (conditional-binding bindings nil (cons 'do body) nil))

(defmacro if-some
  "Evaluates then, with the binding, unless its value is nil; otherwise else, without it."
  ([bindings then] (conditional-binding bindings `some? then nil))
  ([bindings then else] (conditional-binding bindings `some? then else)))

(defmacro when-some
  "Evaluates the body, with the binding, unless its value is nil."
  [bindings & body]
  (conditional-binding bindings `some? (cons 'do body) nil))

(defn- thread-through [x steps place]
  (if steps
    (let [step (first steps)]
      (recur (if (seq? step) (with-meta (place x step) (meta step)) (list step x)) (next steps) place))
    x))

(defmacro ->
  "Passes x through the steps, each result becoming the first argument of the next step."
  [x & steps]
  (thread-through x steps (fn [x step] (cons (first step) (cons x (next step))))))

(defmacro ->>
  "Passes x through the steps, each result becoming the last argument of the next step."
  [x & steps]
  (thread-through x steps (fn [x step] `(~(first step) ~@(next step) ~x))))

(defmacro comment
  "Ignores its body, and gives nil."
  [& _]
  nil)

(defmacro lazy-seq
  "A sequence whose body runs once, when it is first needed."
  [& body]
  (list 'clojure.core/defer-seq (cons 'fn* (cons [] body))))
