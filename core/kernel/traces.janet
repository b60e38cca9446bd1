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
# in the module: its line, its column, and the Clojure line of the code up to the next place in any run.
# For inlined code, a tuple comes last, with the function, file and line of each call that it stands in.
(def jolt/source-lines @{})

# Code that arrives as data has no position, so it is given column 0, and an index into this for a line.
(def kernel/live-sites @[])

(defmacro jolt/at [& places-and-form]
  (array/push kernel/live-sites (partition 3 (array/slice places-and-form 0 -2)))
  (tuple/setmap (tuple ;(last places-and-form)) (length kernel/live-sites) 0))

# The Clojure frames that a place in a module stands for, innermost first.
(defn kernel/find-sites [source line column]
  (var sites false)
  (var nearest [])
  (each run (in jolt/source-lines (in kernel/module-names source) [])
    (var index 2)
    (while (and (< (+ index 1) (length run)) (<= (tuple/slice run index (+ index 2)) [line column]))
      (when (< nearest (def place (tuple/slice run index (+ index 2))))
        (def callers (if (tuple? (last run)) (last run) []))
        (set nearest place)
        (set sites (if (in run 0) (partition 3 @[(in run 0) (in run 1) (in run (+ index 2)) ;callers]) false)))
      (+= index 3)))
  sites)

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
                           (kernel/find-sites source line column))))
        (when (def found (in known key))
          (unless (and (= (in (last found) :Site/name) (get (array/peek sites) :Site/name))
                       (kernel/one-frame? inner (or name "")))
            (array/concat sites found))
          (set inner (or name ""))))))
  sites)

(defn kernel/current-frames []
  (kernel/trace-frames [(fiber/root) nil]))
