;; The registry of namespaces, and the compiler. All names are strings; a var's id is "namespace/name".
;; A namespace has three tables:
;;   :mappings  a name to a var id, or to "" to hide the core var of that name. Core's publics are implicit.
;;   :aliases   an alias to a namespace's name
;;   :imports   a short class name to a full one
(ns jolt.kernel)

(defprimitive ns-names "A raw array of the names of all namespaces." [])
(defprimitive ns-exists? "True when there is such a namespace." [name] {:returns :boolean})
(defprimitive ns-create "Creates a namespace unless it exists." [name])
(defprimitive ns-remove "Removes a namespace." [name])
(defprimitive ns-get "The entry under key, or nil, also when there is no such namespace." [ns table key])
(defprimitive ns-put "Stores an entry, or removes it for nil." [ns table key value])
(defprimitive ns-keys "A raw array of a table's keys, oldest first." [ns table])

(defprimitive knows-every-var? "True where the registry is the compiler's own." [] {:returns :boolean})
(defprimitive has-compiler? "False in standalone output." [] {:returns :boolean})
(defprimitive var-named "The Var with this id, or nil." [id])
(defprimitive var-register "Makes a Var known under an id." [id v])
(defprimitive var-private? "True when the var is known to be private without reading its metadata." [id] {:returns :boolean})
(defprimitive var-hide "Records that a var is private." [id])
(defprimitive class-named "The type with this full name, or nil." [full-name])
(defprimitive class-register "Makes a type known under its full name." [full-name type])

(defprimitive current-ns "The name of the current namespace." [] {:returns :string})
(defprimitive set-current-ns "Changes the current namespace." [name])

(defprimitive load-namespace
  "Loads a namespace, unless it is loaded and reload? is false; \"all\" reloads what it requires too.
  Returns false if there is no such namespace."
  [name reload?]
  {:returns :boolean})
(defprimitive load-janet-module "Loads a Janet module, and returns the name of the namespace that stands for it." [spec])
(defprimitive macroexpand-1 "A raw array of a macro call's expansion; for any other form, nil." [form])
(defprimitive eval "Compiles and runs a form." [form])
(defprimitive load-text "Compiles and runs source text, and returns its last value." [text path])
(defprimitive load-resource "Loads a file of the search path, given without its extension." [path])
(defprimitive resource-roots "The absolute paths of the folders and jars in which to look for a resource, one to a line." [path])
(defprimitive resource-text "The text of a file on the search path, or nil." [path])
(defprimitive var-source "The text of the form that defined a var, or nil." [id])
