(ns clojure.core)

(defn- quoted-call [f args]
  (cons f (map-forms (fn [arg] (list 'quote arg)) args)))

(defn- namespace-clause [clause]
  (let [kind (when (sequential? clause) (first clause))]
    (cond
      (k/= kind :require) (when (next clause) (quoted-call 'clojure.core/require (next clause)))
      (k/= kind :use) (when (next clause) (quoted-call 'clojure.core/use (next clause)))
      (k/= kind :import) (quoted-call 'clojure.core/import-classes (next clause))
      (k/= kind :refer-clojure) (quoted-call 'clojure.core/refer-clojure (next clause))
      (k/= kind :refer) (quoted-call 'clojure.core/refer (next clause))
      (k/= kind :load) (quoted-call 'clojure.core/load (next clause))
      (k/= kind :gen-class) nil
      :else (throw (IllegalArgumentException.
                    (str "a clause starts with :require, :use, :import, :refer-clojure, :refer, :load or "
                         ":gen-class, but found " (pr-str (or kind clause))))))))

(defmacro ns
  "Enters the namespace name, creating it if need be. A docstring and a map of metadata may follow, and then
  clauses such as (:require …), (:import …) and (:refer-clojure …), whose arguments are not evaluated."
  [name & references]
  (when-not (and (symbol? name) (nil? (namespace name)))
    (throw (IllegalArgumentException. (str "the name must be an unqualified symbol, but found " (pr-str name)))))
  (let [doc (when (string? (first references)) (first references))
        references (if doc (next references) references)
        attributes (when (map? (first references)) (first references))
        clauses (if attributes (next references) references)
        metadata (if doc (assoc (meta name) :doc doc) (meta name))
        metadata (if attributes (conj (or metadata {}) attributes) metadata)]
    (list* 'do
           (quoted-call 'clojure.core/enter-namespace (list (with-meta name nil)))
           (concat (when (seq metadata) (list (quoted-call 'clojure.core/describe-namespace (list metadata))))
                   (keep namespace-clause clauses)))))

(defmacro import
  "Lets the current namespace call classes by their short names. Each spec is a full class name, or a
  list of a package and class names."
  [& import-symbols-or-lists]
  (quoted-call 'clojure.core/import-classes
               (map (fn [spec] (if (and (seq? spec) (= 'quote (first spec))) (second spec) spec))
                    import-symbols-or-lists)))
