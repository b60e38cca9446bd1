(defmacro jolt/vector [& items]
  ~(kernel/tuple ',jolt.ShortVector ,;items))

# A map with keyword keys. The layout has the keys, in the order of the values.
(defmacro kernel/map [layout & values]
  ~@[',clojure.lang.PersistentArrayMap nil ,layout ,;values])

# The same, with each key before its value for the reader's sake.
(defmacro jolt/map-of [layout & entries]
  ~@[',clojure.lang.PersistentArrayMap nil ,layout ,;(map last (partition 2 entries))])

(defmacro jolt/symbol [ns name]
  ~@[',clojure.lang.Symbol nil ,ns ,name])

# A whole double. As a plain number it would be a long.
(defmacro jolt/double [value]
  ~@[',java.lang.Double ,value])
