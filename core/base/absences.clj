;; What JVM Clojure has and Jolt lacks.
(ns clojure.core)

;; Not an Exception, so that a handler for bad input does not turn it into a wrong answer.
(defclass jolt.UnavailableError [] [Error])

(defn- unavailable
  "Throws for something that would work on the JVM. what names it, as the subject of a sentence."
  [what]
  (throw (k/make UnavailableError (k/concat what " is not available in Jolt") nil nil nil)))

(def ^:private inert-classes (k/table))

;; A class that Jolt does not provide. It has a name, and no instances.
(defn- inert-class [name]
  (or (k/table-get inert-classes name)
      (let [inert (k/make-type name (k/array Object) (k/array) 1)]
        (k/table-put inert-classes name inert)
        inert)))
