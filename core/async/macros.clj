(ns clojure.core.async
  (:require [clojure.core :as core]))

(defmacro go
  "Runs body as a lightweight task, in which <!, >!, alts! and alt! may wait. Returns a channel that gets
  body's value and then closes."
  [& body]
  `(thread-call (fn* [] ~@body)))

(defmacro go-loop
  "A loop inside go."
  [bindings & body]
  `(go (loop ~bindings ~@body)))

(defmacro thread
  "Like go, for a body that uses <!!, >!! and other waits."
  [& body]
  `(thread-call (fn* [] ~@body)))

(defmacro io-thread
  "The same as thread."
  [& body]
  `(thread ~@body))

(defn- named-operation
  "The bindings that evaluate an operation of alt! once, and the operation and its port in terms of them."
  [form]
  (let [port (gensym "port")
        value (gensym "value")]
    (if (vector? form)
      {:bindings [port (first form) value (second form)] :operation [port value] :port port}
      {:bindings [port form] :operation port :port port})))

(defn- alt-form [alts clauses]
  (assert (even? (count clauses)) "unbalanced clauses")
  (let [{options true branches false} (group-by (fn [[head]] (keyword? head)) (core/partition 2 clauses))
        groups (mapv (fn [[head]] (mapv named-operation (if (vector? head) head [head]))) branches)
        operations (apply concat groups)
        outcome (gensym "outcome")
        chosen (gensym "chosen")
        branch (fn [group [_ expr]]
                 [`(or ~@(mapv (fn [{:keys [port]}] `(identical? ~chosen ~port)) group))
                  (if (and (seq? expr) (vector? (first expr)))
                    `(let [~(first expr) ~outcome] ~@(rest expr))
                    expr)])]
    `(let [~@(mapcat :bindings operations)
           ~outcome (~alts ~(mapv :operation operations) ~@(apply concat options))
           ~chosen (nth ~outcome 1)]
       (cond
         ~@(mapcat branch groups branches)
         :else (nth ~outcome 0)))))

(defmacro alt!!
  "Chooses as alts!! does, and evaluates the chosen clause. A clause is a channel or a vector of operations, then an
  expression or ([result channel] body…). :default and :priority are options, as for alts!!."
  [& clauses]
  (alt-form `alts!! clauses))

(defmacro alt!
  "alt!! for use inside go."
  [& clauses]
  (alt-form `alts! clauses))
