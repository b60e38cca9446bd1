;; Janet's own bindings and data. In the interpreter, each of these throws.
(ns jolt.kernel)

(defprimitive janet-binding "The value of a root binding, such as os/time, or of a module's, such as tools:parse." [name])
(defprimitive janet-import
  "Loads a Janet module, whose names then follow `label:`. A nil path is for one that the program carries."
  [label path])
(defprimitive janet-kind "Janet's name for the type of x, as a keyword." [x] {:janet type})
(defprimitive janet-get "What a Janet collection has under key, or nil." [coll key] {:janet get})
(defprimitive janet-keys-and-values "A raw array of each key of a struct or table, and then its value." [dictionary] {:janet kvs})
(defprimitive janet-tuple "A tuple of the items of a raw array." [array] {:janet tuple/slice})
(defprimitive janet-struct "A struct of the entries of a raw table." [table] {:janet table/to-struct})
(defprimitive janet-symbol "The Janet symbol with this text." [text] {:janet symbol})
(defprimitive janet-long "The long with the value of an int/s64." [wide] {:janet kernel/normal-long})
(defprimitive janet-text "The bytes of a buffer or a symbol, as a string." [bytes] {:janet string})
(defprimitive counterpart
  "What stands for the callable f on the side, :janet or :clojure, that it is crossing to: the function that
  f wraps, or else a wrapper that calls (call f raw-args)."
  [f side call])
(defprimitive conceal-types "Makes Janet print every class, from now on, as its name alone." [])
(defprimitive janet-close "Calls the :close method of an abstract value, and says whether it has one." [x])
