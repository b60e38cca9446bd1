;; Finding namespaces and vars by name. A compiled program carries a registry only if it reaches these.
(ns clojure.core)

(defn ^:reflects all-ns
  "A sequence of all namespaces."
  {:reads :namespaces}
  []
  (map namespace-named (array-seq (k/ns-names) 0)))

(defn ^:reflects find-ns
  "The namespace that sym names, or nil."
  {:reads :namespaces, :gives-namespace true}
  [sym]
  (when (k/ns-exists? (symbol-text sym))
    (namespace-named (symbol-text sym))))

(defn ^:reflects the-ns
  "The namespace that x is or names. Throws if there is none."
  {:reads :namespaces, :gives-namespace true}
  [x]
  (if (instance? Namespace x) x (namespace-named (existing-label x))))

(defn ns-name
  "The name of a namespace, as a symbol."
  [ns]
  (symbol nil (existing-label ns)))

(defn ^:reflects loaded-libs
  "A sorted set of the names of the loaded namespaces."
  []
  (disj (into (sorted-set) (map ns-name) (all-ns)) 'user))

(defn- symbol-map
  "A hash map from each name, as a symbol, to (lookup name), unless that is nil."
  [labels lookup]
  (reduce (fn [m label] (if-let [found (lookup label)] (assoc m (symbol nil label) found) m))
          PersistentHashMap/EMPTY
          labels))

(defn- own-var [home label]
  (when (interned? home label)
    (k/var-named (var-id home label))))

(defn- mapped-var
  "The var that an unqualified name means in a namespace, or nil."
  [home label]
  (let [id (k/ns-get home :mappings label)]
    (cond
      (k/= id "") nil
      id (k/var-named id)
      :else (public-var "clojure.core" label))))

(defn- public-var [home label]
  (when-let [v (when (public? home label) (own-var home label))]
    (when (.isPublic v) v)))

(defn- imported-class [home label]
  (if-let [full-name (k/ns-get home :imports label)]
    (k/class-named full-name)
    (or (k/class-named (k/concat "java.lang." label))
        (when-let [full-name (default-imports label)]
          (k/class-named full-name)))))

(def ^:private default-imports
  {"BigDecimal" "java.math.BigDecimal"
   "BigInteger" "java.math.BigInteger"
   "Callable" "java.util.concurrent.Callable"})

(defn- ^:reflects own-vars
  "The vars of a namespace, in the order of their definition."
  [ns]
  (let [home (existing-label ns)]
    (keep (fn [label] (own-var home label)) (registry-keys home :mappings))))

(defn ^:reflects-core ns-interns
  "A map from symbol to var, of the vars that belong to a namespace."
  {:finds-vars :all, :reads :mappings}
  [ns]
  (let [home (existing-label ns)]
    (symbol-map (registry-keys home :mappings) (fn [label] (own-var home label)))))

(defn ^:reflects-core ns-publics
  "Like ns-interns, without the private vars."
  {:finds-vars :all, :reads :mappings}
  [ns]
  (let [home (existing-label ns)]
    (symbol-map (registry-keys home :mappings) (fn [label] (public-var home label)))))

(defn ^:reflects-core ns-refers
  "A map from symbol to var, of the vars of other namespaces that a namespace sees by plain names."
  {:reads :mappings}
  [ns]
  (let [home (existing-label ns)]
    (symbol-map (concat (registry-keys "clojure.core" :mappings) (registry-keys home :mappings))
                (fn [label] (when-not (interned? home label) (mapped-var home label))))))

(defn ^:reflects ns-aliases
  "A map from each alias in a namespace to the namespace that it stands for."
  [ns]
  (let [home (existing-label ns)]
    (symbol-map (registry-keys home :aliases) (fn [label] (namespace-named (k/ns-get home :aliases label))))))

(def ^:private implicit-classes
  [ArithmeticException AssertionError Boolean CharSequence Character Class ClassCastException Comparable Double
   Error Exception IllegalArgumentException IllegalStateException IndexOutOfBoundsException InterruptedException
   Iterable Long NullPointerException Number NumberFormatException Object Runnable RuntimeException
   StackOverflowError String StringBuilder System Thread ThreadLocal Throwable UnsupportedOperationException])

(defn ^:reflects ns-imports
  "A map from symbol to class, of the classes that a namespace sees by their short names."
  [ns]
  (let [home (existing-label ns)]
    (into (symbol-map (registry-keys home :imports) (fn [label] (imported-class home label)))
          (map (fn [type] [(symbol nil (.getSimpleName type)) type]))
          implicit-classes)))

(defn ^:reflects-core ns-map
  "A map of everything that a plain name means in a namespace."
  {:finds-vars :all, :reads :mappings}
  [ns]
  (merge (ns-imports ns) (ns-refers ns) (ns-interns ns)))

(defn ^:reflects intern
  "The var of that name in a namespace, created if need be. Gives it the name's metadata, and val as its root."
  {:changes :namespace, :names :changes}
  ([ns name]
   (when (namespace name)
     (throw (IllegalArgumentException. "Can't intern namespace-qualified symbol")))
   (let [home (existing-label ns)
         label (symbol-text name)
         hidden (when-not (interned? home label) (mapped-var home label))
         v (or (own-var home label) (register-var! (make-var home label nil)))]
     (when hidden
       (warn-of-replacement home label hidden v))
     (when (:private (meta name))
       (k/var-hide (var-id home label)))
     (if-let [m (meta name)] (define-var! v m) v)))
  ([ns name val] (bind-root! (intern ns name) val)))

(defn- ^:reflects ns-resolve-registered
  "This and its like serve a quoted name, for which the compiler registers only what the name can mean."
  ([ns sym] (ns-resolve-registered ns nil sym))
  ([ns env sym]
   (let [home (existing-label ns)
         qualifier (namespace (expect-instance Symbol sym))
         label (name sym)]
     (cond
       (contains? env sym) nil
       qualifier (own-var (or (k/ns-get home :aliases qualifier) qualifier) label)
       (or (k/= label "ns") (k/= label "in-ns")) (own-var "clojure.core" label)
       :else (or (mapped-var home label) (imported-class home label) (k/class-named label))))))

(defn- resolve-registered
  ([sym] (ns-resolve-registered *ns* nil sym))
  ([env sym] (ns-resolve-registered *ns* env sym)))

(defn- qualifier-of [sym]
  (or (when (symbol? sym) (namespace sym))
      (throw (IllegalArgumentException. (str "Not a qualified symbol: " sym)))))

(defn- ^:reflects find-var-registered [sym]
  (let [home (qualifier-of sym)]
    (when-not (k/ns-exists? home)
      (throw (IllegalArgumentException. (k/concat "No such namespace: " home))))
    (own-var home (name sym))))

(defn- resolve-loading [sym load]
  (let [home (qualifier-of sym)]
    (or (resolve-registered sym)
        (do (load-deferred home)
            (load home)
            (resolve-registered sym)))))

(defn- ^:loads-on-demand requiring-resolve-registered
  "For a quoted name. Standalone output holds its namespace if that could be found."
  [sym]
  (resolve-loading sym (fn [home]
                         (if (or (k/has-compiler?) (k/ns-exists? home))
                           (load-library home false)
                           (namespace-not-found home)))))

(defn- resolve-array-class
  "For a symbol such as String/1 or long/2."
  [ns sym]
  (let [component (namespace sym)]
    (nth (iterate array-class (or (some #(when (k/= component (k/type-name %)) %) (primitive-classes))
                                  (ns-resolve-registered ns (symbol component))
                                  (class-not-found component)))
         (parse-long (name sym)))))

(defn ^:reflects-core ns-resolve
  "The var or class that sym means in a namespace, or nil. Also nil if the map env has sym as a key."
  {:unrepeatable true, :finds-vars :by-name}
  ([ns sym] (ns-resolve ns nil sym))
  ([ns env sym]
   (or (ns-resolve-registered ns env sym)
       (when (and (namespace sym) (k/= 1 (count (name sym))) (k/index-of "123456789" (name sym) 0))
         (resolve-array-class ns sym)))))

(defn ^:reflects-core resolve
  "Like ns-resolve, in the current namespace."
  {:unrepeatable true, :finds-vars :by-name}
  ([sym] (ns-resolve *ns* nil sym))
  ([env sym] (ns-resolve *ns* env sym)))

(defn ^:reflects-core find-var
  "The var that a fully qualified symbol names, or nil."
  {:finds-vars :by-name}
  [sym]
  (find-var-registered sym))

(defn ^:reflects-core requiring-resolve
  "Resolves a qualified symbol, first requiring its namespace if need be."
  {:compiler :resolves, :finds-vars :by-name, :loads-on-demand true}
  [sym]
  (resolve-loading sym (fn [home] (load-library home false))))

(defn Var/find [sym] (find-var sym))

(defn Var/intern
  ([ns name] (intern ns name))
  ([ns name val] (intern ns name val)))
