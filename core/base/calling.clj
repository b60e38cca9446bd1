;; What can be called, and the methods of a function.
(ns clojure.core)

(defn- ^{:pure :object} arity-error [name n]
  (throw (ArityException. n name)))

;; For a loop that would otherwise find out at each call what f is, and which of its arities to run.
(defn- unary-caller [f]
  (cond
    (k/keyword? f) (fn [m] (keyword-get m f))
    (instance? PersistentHashSet f) (fn [x] (stored-or f x 0 nil))
    (instance? PersistentHashMap f) (fn [x] (stored-or f x 1 nil))
    (instance? PersistentArrayMap f) (fn [x] (get f x))
    :else (fn [x] (f x))))

(defn- binary-caller [f] (fn [x y] (f x y)))

(defn- ^:inline unary-function
  {:expands (fn [f] f)}
  [f]
  (if (k/callable? f) (k/arity f 1) (unary-caller f)))

(defn- ^:inline binary-function
  {:expands (fn [f] f)}
  [f]
  (if (k/callable? f) (k/arity f 2) (binary-caller f)))

(defn ^:inline ^{:returns :boolean} ifn?
  "True for anything that can be called: a function, a keyword, a collection and so on."
  [x]
  (instance? IFn x))

(defn ^:numeric ^{:returns :boolean} fn?
  "True for a function, as opposed to other things that can be called."
  [x]
  (instance? Fn x))

(def ^:private function-metadata (k/weak-table))

(extend-class AFunction
  (meta [f] (k/table-get function-metadata f))
  (withMeta [f m]
    (let [copy (fn [& args] (apply-to f args))]
      (k/table-put function-metadata copy m)
      copy))
  (invoke [f] (f))
  (invoke [f a] (f a))
  (invoke [f a b] (f a b))
  (invoke [f a b c] (f a b c))
  (invoke [f a b c d] (f a b c d))
  (applyTo [f args] (apply-to f args)))

(extend-class IFn
  (call [f] (f))
  (run [f] (f) nil))

;; Takes any number of arguments: a call that no invoke method matches goes to applyTo.
(definterface jolt.Variadic [IFn])

(extend-class Variadic
  (invokeSpread [f args] (.applyTo f (array-seq args 0))))

(defn AFn/applyToHelper [f args]
  (invoke-spread f (seq->array args)))

(defn- unbound-fn [ns name]
  (fn [& args] (apply-to (unbound-value ns name) args)))
