;; The exceptions that collections throw. They stay out of line to keep the hot functions short.
(ns clojure.core)

(defn- throw-bad-index [index size]
  (throw (IndexOutOfBoundsException.
          (k/concat "Index " (k/integer-text index) " out of bounds for length " (k/integer-text size)))))

(defn- throw-not-supported [operation x]
  (throw (UnsupportedOperationException. (k/concat operation " not supported on this type: " (class-name x)))))

(defn- throw-duplicate-key [key]
  (throw (IllegalArgumentException. (str "Duplicate key: " key))))

(defn- throw-missing-value [key]
  (throw (IllegalArgumentException. (str "No value supplied for key: " key))))

(defn- throw-spent-transient []
  (throw (IllegalAccessError. "Transient used after persistent! call")))

(defn- throw-empty-vector []
  (throw (IllegalStateException. "Can't pop empty vector")))
