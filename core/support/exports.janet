# What a module does last, for the Janet code that imports it. `janet -k` learns the names from the macros.

(defn ->janet
  "Converts a Clojure value deeply to tuples and structs, or with `:mutable true`, to arrays and tables."
  [value &named mutable]
  (if rt/janet-classes (rt/to-janet value (truthy? mutable))))

# Gives a definition its Clojure name, which the module's own code needed for something else.
(defmacro jolt/rename [[_ from] [_ to]]
  (def binding (table/clone (dyn from)))
  (when (def doc (in binding :doc))
    (put binding :doc (string/replace (string "(" from) (string "(" to) doc)))
  (setdyn to binding)
  nil)

(defn kernel/offered [binding value]
  @{:value value :doc (in binding :doc) :source-map (in binding :source-map)})

# Janet gets `(convert value)` under the name.
(defn kernel/offer [name convert]
  # Converting may realize a sequence, which must not happen to a program that nobody imported.
  (unless (in kernel/program :is-script)
    (setdyn name (kernel/offered (dyn name) (convert (module/value (dyn :jolt/originals) name))))))

(defn jolt/export [name]
  (kernel/offer name ->janet))

# For a multimethod, which Janet could not call as it is.
(defn jolt/as-function [name]
  (kernel/offer name |(kernel/wrap-function $ rt/call-with-array)))

(defn kernel/bound-functions :rare [env]
  (def originals (table/clone env))
  (put env :jolt/originals originals)
  (eachp [name binding] originals
    (when (and (symbol? name) (not (in binding :private)))
      (def cell (in binding :ref))
      (def f (if cell (in cell 0) (in binding :value)))
      (when (function? f)
        (def bounded (if cell
                       (kernel/wrap-function f (fn [_ args] (kernel/call-plainly (in cell 0) args)))
                       (kernel/counterpart f :importer kernel/call-plainly)))
        (put env name (kernel/offered binding bounded))))))

# Janet gets each public function with a bound on its stack. Compiled modules import the originals.
(defn jolt/offer-functions []
  (unless (in kernel/program :is-script) (kernel/bound-functions (curenv))))

# A module that offers vars calls this first, as Janet may print their values.
(defn jolt/offer-values []
  (unless (in kernel/program :is-script) (kernel/conceal-types)))
