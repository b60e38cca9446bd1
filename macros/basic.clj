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

(defmacro ^{:at-once cond-at-once} cond
  "Takes pairs of a test and a result, and gives the result for the first truthy test."
  [& clauses]
  (if clauses (first-branch clauses (cons 'clojure.core/cond (next (next clauses))))))

(defn- first-branch [clauses otherwise]
  (if (next clauses)
    (list 'if (first clauses) (first (next clauses)) otherwise)
    (reject-lone-test)))

(defn- reject-lone-test []
  (throw (IllegalArgumentException. "each test needs a result")))

(defmacro ^{:at-once and-at-once} and
  "Evaluates from left to right, and gives the first nil or false, or else the last value."
  ([] true)
  ([x] x)
  ([x & more] (both x (cons `and more))))

(defn- both [x y]
  `(let [value# ~x] (if value# ~y value#)))

(defmacro ^{:at-once or-at-once} or
  "Evaluates from left to right, and gives the first truthy value, or else the last."
  ([] nil)
  ([x] x)
  ([x & more] (either x (cons `or more))))

(defn- either [x y]
  `(let [value# ~x] (if value# value# ~y)))

;; Those three expand a step at a time, and each step copies the rest. The analyzer takes these in their place.
;; They leave a long call in halves, which keeps the interpreter's stack short.

(defn- long-call? [forms]
  (loop [forms forms, room 32]
    (if forms (if (k/= room 0) true (recur (next forms) (k/- room 1))) false)))

(defn- halves
  "A raw array of two seqs. The first has an even number of the forms."
  [forms]
  (let [items (seq->array forms)
        middle (k/* 2 (k/div (k/alength items) 4))]
    (k/array (array-seq (k/aslice items 0 middle) 0) (array-seq items middle))))

(defn- branches [clauses otherwise]
  (if clauses (first-branch clauses (branches (next (next clauses)) otherwise)) otherwise))

(defn- cond-around [otherwise clauses]
  (if (long-call? clauses)
    (let [parts (halves clauses)]
      (if (k/= 1 (k/mod (count clauses) 2)) (reject-lone-test))
      (cons `cond-else (cons (cons `cond-else (cons otherwise (k/aget parts 1))) (k/aget parts 0))))
    (branches clauses otherwise)))

(defmacro ^:private cond-else [otherwise & clauses] (cond-around otherwise clauses))

(defmacro ^:private cond-at-once [& clauses] (cond-around nil clauses))

(defn- joined-operands [macro join forms]
  (if (next forms)
    (if (long-call? forms)
      (let [parts (halves forms)]
        (k/call join (cons macro (k/aget parts 0)) (cons macro (k/aget parts 1))))
      (k/call join (first forms) (joined-operands macro join (next forms))))
    (first forms)))

(defmacro ^:private and-at-once [& forms] (if forms (joined-operands `and both forms) true))

(defmacro ^:private or-at-once [& forms] (joined-operands `or either forms))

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
