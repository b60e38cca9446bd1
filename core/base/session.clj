;; What a live session calls around each form.
(ns clojure.core)

(def ^:private last-result (k/array))

(defn- keep-result [value]
  (k/aset last-result 0 value)
  nil)

(defn- take-printed-result []
  (pr-str (k/apop last-result)))
