# In a live session, a function of a request's name and its arguments.
(var kernel/compiler nil)

# Janet's tables forget the order of their keys, so these keep it under :order.
(defn kernel/ordered-put [entries key value]
  (def order (in entries :order))
  (cond
    (= nil (in entries key)) (if value (array/push order key))
    (= nil value) (array/remove order (index-of key order)))
  (put entries key value)
  nil)

(def kernel/namespaces @{:order @[]})

(defn kernel/ns-names []
  (array/slice (in kernel/namespaces :order)))

(defn kernel/ns-exists? [name]
  (or (= name "user") (= name "clojure.core") (not= nil (in kernel/namespaces name))))

(defn kernel/ns-create [name]
  (unless (in kernel/namespaces name)
    (if kernel/compiler (kernel/compiler :changed :create name))
    (kernel/ordered-put kernel/namespaces name
                        {:mappings @{:order @[]} :aliases @{:order @[]} :imports @{:order @[]}})))

(defn kernel/ns-remove [name]
  (if kernel/compiler (kernel/compiler :changed :remove name))
  (kernel/ordered-put kernel/namespaces name nil))

(defn kernel/ns-get [ns which key]
  (get (get (in kernel/namespaces ns) which) key))

(defn kernel/ns-put [ns which key value]
  (kernel/ns-create ns)
  (if kernel/compiler (kernel/compiler :changed :put ns which key value))
  (kernel/ordered-put (in (in kernel/namespaces ns) which) key value))

(defn kernel/ns-keys [ns which]
  (array/slice (or (kernel/ns-get ns which :order) [])))

(def kernel/vars @{})

(defn kernel/knows-every-var? []
  false)

(defn kernel/var-named [id]
  (in kernel/vars id))

(defn kernel/var-register [id v]
  (put kernel/vars id v)
  nil)

# A compiled program's own definitions do not fill this.
(def kernel/private-vars @{})

(defn kernel/var-hide [id]
  (put kernel/private-vars id true)
  nil)

(defn kernel/var-private? [id]
  (= true (in kernel/private-vars id)))

(def kernel/classes @{})

(defn kernel/class-named [full-name]
  (in kernel/classes full-name))

(defn kernel/class-register [full-name class]
  (put kernel/classes full-name class)
  nil)

(var kernel/namespace-name "user")

(defn kernel/current-ns []
  kernel/namespace-name)

(defn kernel/set-current-ns [name]
  (if kernel/compiler (kernel/compiler :changed :enter name))
  (set kernel/namespace-name name)
  nil)

(defn kernel/ask-compiler [request & arguments]
  (if kernel/compiler
    (kernel/compiler request ;arguments)
    (kernel/fault :unavailable request " needs the compiler, which a compiled program does not carry: "
                  "use jolt run, jolt repl or jolt test")))

(defn kernel/has-compiler? []
  (truthy? kernel/compiler))

(defn kernel/load-namespace [name reload?]
  (or (and (not kernel/compiler) (kernel/ns-exists? name))
      (kernel/ask-compiler :require name reload?)))

(defn kernel/load-janet-module [spec]
  (kernel/ask-compiler :load-janet-module spec))

(defn kernel/macroexpand-1 [form]
  (kernel/ask-compiler :macroexpand-1 form))

(defn kernel/eval [form]
  (kernel/ask-compiler :eval form))

(defn kernel/load-text [text path]
  (kernel/ask-compiler :load-text text path))

(defn kernel/resource-roots [path]
  (kernel/ask-compiler :resource-roots path))

# Only the compiler calls this.
(defn kernel/resource-text [path]
  (kernel/ask-compiler :resource-text path))

(defn kernel/load-resource [path]
  (kernel/ask-compiler :load-resource path))

(defn kernel/var-source [id]
  (kernel/ask-compiler :source id))
