(ns clojure.core)

(def ^:private most-proxy-arguments 6)

(defn- proxy-selectors
  "The selectors that one arity of a proxy's method answers to."
  [method params]
  (let [required (count (take-while (complement ampersand?) params))]
    (map #(method-selector (name method) (inc %))
         (if (rest-pattern? params) (range required (inc most-proxy-arguments)) [required]))))

(defn- proxy-entries
  "A pair of selector and function for each argument count of a method."
  [method]
  (when-not (and (seq? method) (symbol? (first method)))
    (reject-form "needs each method written as (name [args] body)"))
  (for [[params & body] (fn-arities (next method))
        selector (proxy-selectors (first method) params)]
    [selector `(fn [~'this ~@params] ~@body)]))

(defn- base-construction
  "The form that makes a proxy's base. An interface has no constructor, and no fields to fill."
  [super args]
  (let [type (when (symbol? super) (resolve super))]
    (if (and (empty? args) (k/type? type)
             (every? #(k/= 0 (k/alength (k/type-fields %))) (array-seq (k/type-ancestors type) 0)))
      `(jolt.kernel/make ~super)
      `(new ~super ~@args))))

(defmacro proxy
  "An object that extends a class, made with the constructor's args, and implements interfaces.
  Each method is written like a named function, and sees the object as `this`."
  [supers args & methods]
  (when-not (and (vector? supers) (vector? args))
    (reject-form "needs a vector of a class and interfaces, then a vector of arguments"))
  (let [entries (mapcat proxy-entries methods)
        supers (if (seq supers) supers ['java.lang.Object])]
    `(make-proxy (jolt.kernel/constant (proxy-type ~supers ~(mapv first entries)))
                 ~(base-construction (first supers) args)
                 ~(mapv second entries))))

(defmacro proxy-super
  "In a method of a proxy, calls the superclass's own version of a method on this."
  [method & args]
  (let [selector (method-selector (name method) (inc (count args)))]
    `((or (jolt.kernel/find-method (proxy-base ~'this) ~selector) (missing-super-method ~(name method)))
      ~'this ~@args)))

(defmacro gen-class
  "Does nothing, as on the JVM when it is not compiling ahead of time."
  [& _options]
  nil)

(defmacro with-loading-context
  "Evaluates body. There is no class loader to set up."
  [& body]
  (cons 'do body))
