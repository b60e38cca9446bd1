;; The members of Namespace and Var that libraries call in place of core's functions.
(ns clojure.core)

(defn Namespace/find [sym] (find-ns sym))
(defn Namespace/findOrCreate [sym] (namespace-named (ensure-namespace (symbol-text sym))))

(defn- warn-of-replacement [space sym old v]
  (.write *err* (str "WARNING: " sym " already refers to: " old " in namespace: " space ", being replaced by: " v "\n")))

(extend-class Namespace
  (findInternedVar [this sym] (own-var (namespace-label this) (symbol-text sym)))
  (getMapping [this sym]
    (or (mapped-var (namespace-label this) (symbol-text sym)) (imported-class (namespace-label this) (symbol-text sym))))
  (lookupAlias [this sym] (some-> (k/ns-get (namespace-label this) :aliases (symbol-text sym)) namespace-named))
  (addAlias [this sym other] (k/ns-put (namespace-label this) :aliases (symbol-text sym) (namespace-label other)) nil)
  (removeAlias [this sym] (k/ns-put (namespace-label this) :aliases (symbol-text sym) nil) nil)
  (refer [this sym v]
    (let [old (.getMapping this sym)]
      (cond
        (identical? old v) v

        (.findInternedVar this sym)
        (do (.write *err* (str "REJECTED: attempt to replace interned var " old " with " v " in " this "\n")) old)

        :else
        (do (when old (warn-of-replacement this sym old v))
            (k/ns-put (namespace-label this) :mappings (symbol-text sym) (str (symbol (register-var! v))))
            v)))))

(extend-class Var
  (set [this x] (var-set this x))
  (doSet [this x] (var-set this x))
  (doReset [this x] (bind-root! this x) x)
  (setMeta [this m] (reset-meta! this (assoc m :name (.sym this) :ns (.ns this))) nil)
  (getTag [this] (:tag (meta this)))
  (getThreadBinding [this] (binding-cell this)))
