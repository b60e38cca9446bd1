# What a module does last, for the Janet code that imports it. `janet -k` runs these too, to learn the names.

(defn ->janet
  "Converts a Clojure value deeply to tuples and structs, or with `:mutable true`, to arrays and tables."
  [value &named mutable]
  (if rt/janet-classes (rt/to-janet value (truthy? mutable))))

# Gives a definition its Clojure name, which the module's own code needed for something else.
(defn jolt/rename :flycheck [from to]
  (def binding (table/clone (dyn from)))
  (when (def doc (in binding :doc))
    (put binding :doc (string/replace (string "(" from) (string "(" to) doc)))
  (setdyn to binding))

# Janet gets `(convert value)` under the name. Compiled modules find the original under NAME:clj.
(defn kernel/offer [name convert]
  (def binding (dyn name))
  (setdyn (symbol name ":clj") binding)
  # Converting may realize a sequence, which must not happen to a program that nobody imported.
  (unless (or (in kernel/program :is-script) (dyn :flychecking))
    (setdyn name @{:value (convert (module/value (curenv) name))
                   :doc (in binding :doc)
                   :source-map (in binding :source-map)})))

(defn jolt/export :flycheck [name]
  (kernel/offer name ->janet))

# For a multimethod, which Janet could not call as it is.
(defn jolt/as-function :flycheck [name]
  (kernel/offer name |(kernel/wrap-function $ rt/call-with-array)))

# A module that offers vars calls this first, as Janet may print their values.
(defn jolt/offer-values []
  (unless (in kernel/program :is-script) (kernel/conceal-types)))
