;; A Namespace is only a name and metadata: its contents are in the kernel's registry.
(ns clojure.core)

(defclass clojure.lang.Namespace [label] [AReference Serializable]
  (toString [_] label)
  (getName [_] (symbol nil label))
  (name [this] (.getName this)))

(def ^:private namespace-objects (k/table))

(defn- ^:gives-namespace namespace-named [label]
  (or (k/table-get namespace-objects label)
      (let [created (Namespace. nil label)]
        (k/table-put namespace-objects label created)
        created)))

(defn- namespace-label [x]
  (let [^Namespace checked (expect-instance Namespace x)]
    (.-label checked)))

(def ^:dynamic ^:settable ^:unrepeatable ^{:reads :namespaces} *ns*
  "The current namespace."
  (ExternalRoot. (fn [] (namespace-named (k/current-ns)))
                 (fn [x] (k/set-current-ns (namespace-label x)))))

(defn- current-label []
  (namespace-label *ns*))

(defn- symbol-text [sym]
  (.toString (expect-instance Symbol sym)))

(defn- existing-label
  "The name of a namespace that is given as itself or by a symbol. Throws if there is none."
  [x]
  (cond
    (instance? Namespace x) (namespace-label x)
    (k/ns-exists? (symbol-text x)) (symbol-text x)
    :else (throw (Exception. (k/concat "No namespace: " (symbol-text x) " found")))))

(defn- ensure-namespace [label]
  (when-not (k/ns-exists? label)
    (k/ns-create label))
  label)

(defn- var-id [home label]
  (k/concat home "/" label))

(defn- registry-keys [home table]
  (array-seq (k/ns-keys home table) 0))

(defn- interned?
  "True when the namespace has a var of its own by this name."
  [home label]
  (k/= (k/ns-get home :mappings label) (var-id home label)))

(defn- public? [home label]
  (and (interned? home label) (not (k/var-private? (var-id home label)))))

(defn- public-labels [home]
  (filter (fn [label] (public? home label)) (registry-keys home :mappings)))

(defn- register-var!
  "Makes a var known to its namespace, and returns it."
  [^Var v]
  (let [home (ensure-namespace (.-home v))
        id (var-id home (.-label v))]
    (k/var-register id v)
    (k/ns-put home :mappings (.-label v) id)
    v))

(defn ^:compile-time create-ns
  "The namespace that sym names, created if need be."
  {:reads :namespaces}
  [sym]
  (namespace-named (ensure-namespace (symbol-text sym))))

(defn ^:compile-time in-ns
  "Makes the namespace that name names the current one, creating it if need be."
  {:names :switches}
  [name]
  (var-set (var *ns*) (create-ns name)))

(defn- ^:compile-time enter-namespace
  "What ns does before its clauses."
  {:names :switches, :replayable true}
  [sym]
  (in-ns sym)
  nil)

(defn- ^:compile-time describe-namespace
  "Gives the current namespace its metadata. A compiled program repeats the call only if it reflects."
  [metadata]
  (.resetMeta *ns* metadata)
  nil)

(defn ^:compile-time remove-ns
  "Removes the namespace that sym names, and returns it. Nil if there is none."
  [sym]
  (let [label (symbol-text sym)]
    (when (k/= label "clojure.core")
      (throw (IllegalArgumentException. "Cannot remove clojure namespace")))
    (when (k/ns-exists? label)
      (let [removed (namespace-named label)]
        (k/ns-remove label)
        (k/table-put namespace-objects label nil)
        removed))))

(defn ^:compile-time alias
  "Lets the current namespace call another by a short name."
  {:names :changes}
  [alias namespace-sym]
  (let [home (current-label)
        short-name (symbol-text alias)
        target (existing-label namespace-sym)
        taken (k/ns-get home :aliases short-name)]
    (when (and taken (not (k/= taken target)))
      (throw (IllegalStateException.
              (k/concat "Alias " short-name " already exists in namespace " home ", aliasing " taken))))
    (k/ns-put home :aliases short-name target)
    nil))

(defn ^:compile-time ns-unalias
  "Removes an alias from a namespace."
  [ns sym]
  (k/ns-put (existing-label ns) :aliases (symbol-text sym) nil)
  nil)

(defn ^:compile-time ns-unmap
  "Makes sym mean nothing in a namespace."
  {:names :changes}
  [ns sym]
  (when (namespace sym)
    (throw (IllegalArgumentException. "Can't unintern namespace-qualified symbol")))
  (let [home (existing-label ns)]
    (k/ns-put home :mappings (symbol-text sym) "")
    (k/ns-put home :imports (symbol-text sym) nil)
    nil))

(defn- import-class [home full-name]
  (loop [start 0]
    (if-let [dot (k/index-of full-name "." start)]
      (recur (k/+ dot 1))
      (k/ns-put home :imports (k/substring full-name start (k/text-length full-name)) full-name)))
  (k/class-named full-name))

(defn- ^:compile-time import-classes
  "What import does. Each spec is a full class name, or a package followed by short names."
  {:names :changes}
  [& specs]
  (let [home (current-label)
        full-names (fn [spec]
                     (if (symbol? spec)
                       (list (symbol-text spec))
                       (map (fn [short-name] (k/concat (symbol-text (first spec)) "." (symbol-text short-name)))
                            (next spec))))]
    (reduce (fn [_ full-name] (import-class home full-name)) nil (mapcat full-names specs))))
