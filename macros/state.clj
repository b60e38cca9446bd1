(ns clojure.core)

(defn- var-value-forms
  "For [a 1 b 2], the forms (var a) 1 (var b) 2."
  [bindings]
  (when-let [pairs (seq bindings)]
    (list* (list 'var (first pairs)) (first (next pairs)) (var-value-forms (next (next pairs))))))

(defmacro binding
  "Runs body with dynamic vars bound to new values, which are all computed first."
  [bindings & body]
  (check-binding-pairs bindings)
  `(let []
     (push-bindings (jolt.kernel/array ~@(var-value-forms bindings)))
     (try
       ~@body
       (finally (pop-thread-bindings)))))

(defmacro with-bindings
  "Runs body while each var in binding-map is bound to its value."
  [binding-map & body]
  `(with-bindings* ~binding-map (fn [] ~@body)))

(defmacro bound-fn
  "Like fn, but the function runs under the bindings that are in force where it is made."
  [& fntail]
  `(bound-fn* (fn ~@fntail)))

(defmacro with-redefs
  "Runs body with the roots of vars replaced, for every task, and then restores them."
  [bindings & body]
  (check-binding-pairs bindings)
  `(with-redefs-fn (array-map ~@(var-value-forms bindings)) (fn [] ~@body)))

(defmacro with-local-vars
  "Runs body with each name standing for a new var, to be used with var-get and var-set."
  [name-vals-vec & body]
  (check-binding-pairs name-vals-vec)
  `(let [~@(mapcat (fn [local] [local `(make-dynamic! (make-var nil nil nil))]) (take-nth 2 name-vals-vec))]
     (push-bindings (jolt.kernel/array ~@name-vals-vec))
     (try
       ~@body
       (finally (pop-thread-bindings)))))

(defmacro vswap!
  "Sets a volatile to (apply f its-value args), and returns that."
  [vol f & args]
  `(vreset! ~vol (~f (deref ~vol) ~@args)))

(defmacro delay
  "A value that body computes when it is first dereferenced, and only then."
  [& body]
  `(new clojure.lang.Delay (fn [] ~@body)))

(defmacro future
  "Runs body as a concurrent task. Dereferencing the result waits for body's value."
  [& body]
  `(future-call (fn [] ~@body)))

(defmacro pvalues
  "A lazy sequence of the values of the expressions, each computed in a future."
  [& exprs]
  `(pcalls ~@(map (fn [expr] `(fn [] ~expr)) exprs)))

(defmacro locking
  "Runs body while no other task holds the lock of x."
  [x & body]
  `(let [lock# ~x]
     (acquire-monitor lock#)
     (try
       ~@body
       (finally (release-monitor lock#)))))

(defmacro sync
  "Like dosync. The first argument is ignored."
  [_flags & body]
  `(run-in-transaction (fn [] ~@body)))

(defmacro dosync
  "Runs exprs in a transaction: either all of its changes to refs take effect, or none."
  [& exprs]
  `(sync nil ~@exprs))

(defmacro io!
  "Runs body, but throws inside a transaction. A leading string is the message of that exception."
  [& body]
  (let [message (when (string? (first body)) (first body))]
    `(if (current-transaction)
       (throw (new IllegalStateException ~(or message "I/O in transaction")))
       (do ~@(if message (next body) body)))))
