# A trace is an array of the fibers that an exception ended, and last the fiber that caught it.
# Nothing reads them until the trace is asked for.
(defn kernel/caught-trace [_error _exception trace]
  (def failed (array/pop kernel/failed-fibers))
  (def catcher (if trace (array/peek trace)))
  (cond
    (= nil failed) trace
    (= nil trace) @[failed (fiber/current)]
    (and (= :error (fiber/status catcher)) (= (fiber/last-value catcher) (fiber/last-value failed)))
    (array/push (put trace (- (length trace) 1) failed) (fiber/current))
    trace))

# From the path that Janet loaded a module by, to its name.
(def kernel/module-names @{})

# From a module's name to its runs. A run is a Clojure function and file, then for each place
# in the module: its line, its column, and the Clojure line of the code from there on.
(def jolt/source-lines @{})

# Code that arrives as data has no position, so it is given column 0, and an index into this for a line.
(def kernel/live-sites @[])

(defmacro jolt/at [name file line form]
  (array/push kernel/live-sites @[name file line])
  (tuple/setmap (tuple ;form) (length kernel/live-sites) 0))

(defn kernel/find-site [source line column]
  (var site false)
  (each run (in jolt/source-lines (in kernel/module-names source) [])
    (var index 2)
    (while (and (< index (length run)) (<= (tuple/slice run index (+ index 2)) [line column]))
      (set site (if (in run 0) @[(in run 0) (in run 1) (in run (+ index 2))] false))
      (+= index 3)))
  site)

# True when two Janet functions make one Clojure frame: the inner is a try body, a loop with closures,
# a piece of a large function, or the arity or typed worker that the outer only forwards to.
(defn kernel/one-frame? [inner outer]
  (or (= inner "try")
      (= inner "while")
      (and (not= inner outer) (peg/match ~(+ (* "part-" (range "09")) (* ,outer ":")) inner))))

(def kernel/known-sites @{})

(defn kernel/trace-frames [trace]
  (def sites @[])
  (def known kernel/known-sites)
  (var inner "")
  (for index 0 (- (length trace) 1)
    (def lineage (debug/lineage (in trace index)))
    (while (def fiber (array/pop lineage))
      (each {:name name :source source :source-line line :source-column column} (debug/stack fiber)
        (def key [source line column])
        (if (= nil (in known key))
          (put known key (if (= column 0)
                           (get kernel/live-sites (- line 1))
                           (kernel/find-site source line column))))
        (when (def site (in known key))
          (unless (and (= (in site :Site/name) (get (array/peek sites) 0)) (kernel/one-frame? inner (or name "")))
            (array/push sites site))
          (set inner (or name ""))))))
  sites)

(defn kernel/current-frames []
  (kernel/trace-frames [(fiber/root) nil]))
