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

# Janet gets `(convert value)` under the name.
(defn kernel/offer [name convert]
  (def binding (dyn name))
  # Converting may realize a sequence, which must not happen to a program that nobody imported.
  (unless (in kernel/program :is-script)
    (setdyn name @{:value (convert (module/value (curenv) name))
                   :doc (in binding :doc)
                   :source-map (in binding :source-map)})))

# Compiled modules find the original under NAME:clj.
(defn kernel/offering [[_ name] convert]
  (setdyn (symbol name ":clj") (dyn name))
  ~(,kernel/offer ',name ,convert))

(defmacro jolt/export [name]
  (kernel/offering name ->janet))

# For a multimethod, which Janet could not call as it is.
(defmacro jolt/as-function [name]
  (kernel/offering name |(kernel/wrap-function $ rt/call-with-array)))

# A module that offers vars calls this first, as Janet may print their values.
(defn jolt/offer-values []
  (unless (in kernel/program :is-script) (kernel/conceal-types)))
