(ns clojure.template
  "Macros that repeat an expression with different values."
  (:require [clojure.walk :as walk]))

(defn apply-template
  "expr with each symbol of the vector argv replaced by the value in the same position."
  [argv expr values]
  (assert (and (vector? argv) (every? symbol? argv)))
  (walk/postwalk-replace (zipmap argv values) expr))

(defmacro do-template
  "Evaluates a copy of expr for each group of values, which replace the symbols of argv."
  [argv expr & values]
  (cons 'do (map #(apply-template argv expr %) (partition (count argv) values))))
