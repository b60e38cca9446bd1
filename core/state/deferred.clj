;; In compiled output, the top-level forms of a namespace that is required on demand wait here as functions.
(ns clojure.core)

;; From a module's name to a raw array of its steps.
(def ^:private deferred-steps (k/table))
(def ^:private started-modules (k/table))
;; Has an item for each import in progress that must not load what it imports.
(def ^:private holding-imports (k/array))

(defn- defer [module step]
  (k/table-put deferred-steps module (k/apush (or (k/table-get deferred-steps module) (k/array)) step)))

(defn- hold-imports [] (k/apush holding-imports true))

(defn- resume-imports [] (k/apop holding-imports))

(defn- run-steps [module required?]
  (let [steps (or (k/table-get deferred-steps module) (k/array))
        outer-ns (k/current-ns)
        outer-file *file*]
    (k/table-put started-modules module true)
    (try
      (loop [index 0]
        (when (k/< index (k/alength steps))
          (k/call (k/aget steps index))
          (recur (k/+ index 1))))
      (catch Throwable e
        (k/table-put started-modules module nil)
        (throw (if required? (load-failure e) e)))
      (finally
        (k/set-current-ns outer-ns)
        (set-current-file outer-file)))))

(defn- reload-deferred [module]
  (run-steps module true))

(defn- awaits-loading? [module]
  (and (k/table-get deferred-steps module) (not (k/table-get started-modules module))))

(defn- ^:loads-on-demand load-deferred [module]
  (when (awaits-loading? module)
    (reload-deferred module)))

(defn- load-unless-held
  "The last thing that a deferred module does, for the sake of whoever runs or imports it directly."
  [module]
  (when (and (k/= 0 (k/alength holding-imports)) (awaits-loading? module))
    (run-steps module false)))
