(ns clojure.core)

(defclass clojure.lang.Var$Unbound [description] [AFn Variadic]
  (toString [_] (k/concat "Unbound: " description))
  (applyTo [_ _args] (throw (IllegalStateException. (k/concat "Attempting to call unbound fn: " description)))))

;; Stands as the root of a var whose value is kept elsewhere. Without write, a new root replaces it.
(defclass jolt.ExternalRoot [read write] [])

;; home and label are the names of the namespace and of the var; both are nil for a local var.
;; indirect is true once the value may be other than root. Until meta-ready, meta is as define-var! got it.
(defclass clojure.lang.Var [home label root link indirect dynamic settable meta-ready] [ARef Variadic Serializable]
  (meta [_]
    (when-not meta-ready
      (set! meta (assoc (if (k/fn? meta) (meta) meta)
                        :name (when label (symbol nil label))
                        :ns (when home (namespace-named home))))
      (set! meta-ready true))
    meta)
  (resetMeta [_ m]
    (set! meta-ready true)
    (set! meta m))
  (toString [_] (var-description home label))
  (deref [this] (var-get this))
  (invoke [this] ((var-get this)))
  (invoke [this a] ((k/relay (var-get this)) a))
  (invoke [this a b] ((k/relay (var-get this)) a b))
  (invoke [this a b c] ((k/relay (var-get this)) a b c))
  (invoke [this a b c d] ((k/relay (var-get this)) a b c d))
  (invoke [this a b c d e] ((k/relay (var-get this)) a b c d e))
  (applyTo [this args] (apply (var-get this) args))
  (ns [_] (when home (namespace-named home)))
  (sym [_] (when label (symbol nil label)))
  (toSymbol [_] (symbol home label))
  (getRawRoot [this] (var-root this))
  (hasRoot [_] (not (instance? Var$Unbound root)))
  (isBound [this] (or (.hasRoot this) (some? (binding-cell this))))
  (bindRoot [this x]
    (bind-root! this x)
    (when (.isMacro this) (.resetMeta this (dissoc (.meta this) :macro)))
    nil)
  (unbindRoot [this] (store-root! this (unbound-value home label)) nil)
  (alterRoot [this f args]
    (let [x (apply f (var-root this) args)]
      (bind-root! this x)
      x))
  (isDynamic [_] dynamic)
  (setDynamic [this] (make-dynamic! this))
  (setDynamic [this flag] (set! dynamic flag) this)
  (isMacro [this] (boolean (:macro (.meta this))))
  (setMacro [this] (.resetMeta this (assoc (.meta this) :macro true)) nil)
  (isPublic [this] (not (:private (.meta this)))))

(defn Var/create
  ([] (make-var nil nil nil))
  ([root] (bind-root! (Var/create) root)))

(defn- var-description [home label]
  (if home (k/concat "#'" home "/" label) "#<Var: --unnamed-->"))

(defn- unbound-value
  "What the var of this name holds until it is given a value."
  [home label]
  (Var$Unbound. (var-description home label)))

(defn- ^{:harmless :object} make-var
  "An unbound var. link is nil, or a function to call with each new root."
  [home label ^:internal link]
  (Var. nil nil home label (unbound-value home label) link false false false false))

(defn- define-var!
  "Replaces the var's metadata with m: nil, a map, or a function that gives the map on first use."
  [^Var v m]
  (set! (.-meta v) m)
  (set! (.-meta-ready v) false)
  v)

(defn- make-dynamic! [^Var v]
  (set! (.-dynamic v) true)
  v)

(defn- make-settable!
  "Lets set! change the var outside any binding."
  [^Var v]
  (set! (.-settable v) true)
  v)

(defn- store-root! [^Var v x]
  (let [^ExternalRoot old (.-root v)]
    (if (and (instance? ExternalRoot old) (.-write old))
      (k/call (.-write old) x)
      (set! (.-root v) x)))
  (when (instance? ExternalRoot x)
    (set! (.-indirect v) true))
  (when-let [link (.-link v)]
    (k/call link x)))

(defn- ^:rare store-guarded-root! [^Var v guard x]
  (let [old (.-root v)]
    (.checkState guard x)
    (store-root! v x)
    (.announceChange guard v old x)))

(defn- bind-root! [^Var v x]
  (if-let [guard (.-guard v)]
    (store-guarded-root! v guard x)
    (store-root! v x))
  v)

(defn- var-root [^Var v]
  (let [^ExternalRoot root (.-root v)]
    (if (instance? ExternalRoot root) (k/call (.-read root)) root)))

(defn- binding-cell
  "The cell that holds the running task's binding of a var, or nil."
  [v]
  (when-let [frame (k/bindings)]
    (k/table-get (k/aget frame :Frame/cells) v)))

(defn ^:pure ^:reads-var var-get
  "The value of a var."
  [^Var ^:passed x]
  (if (.-indirect x)
    (if-let [cell (binding-cell x)] (k/aget cell :Cell/value) (var-root x))
    (.-root x)))

(defn var-set
  "Changes the innermost binding of a var, and returns val."
  [^Var x val]
  (when-let [guard (.-guard x)]
    (.checkState guard val))
  (let [cell (binding-cell x)]
    (cond
      cell (if (k/= (k/aget cell :Cell/task) (k/current-task))
             (k/aset cell :Cell/value val)
             (throw (IllegalStateException. (k/concat "Can't set!: " (or (.-label x) "") " from non-binding thread"))))
      (.-settable x) (store-root! x val)
      :else (throw (IllegalStateException.
                    (k/concat "Can't change/establish root binding of: " (or (.-label x) "") " with set")))))
  val)

(defn ^{:returns :boolean} var?
  "True for a var."
  [v]
  (instance? Var v))

(defn bound?
  "True when each var has a value, at its root or in a binding."
  [& vars]
  (every? (fn [v] (.isBound (expect-instance Var v))) vars))

(defn alter-var-root
  "Sets a var's root to (apply f root args), and returns that."
  {:changes :root}
  [v f & args]
  (.alterRoot (expect-instance Var v) f args))

(defn ^:rebinds with-redefs-fn
  "Calls func while each var in binding-map has the root given there."
  [binding-map func]
  (let [bind-roots! (fn [roots] (reduce-kv (fn [_ v x] (bind-root! v x)) nil roots))
        originals (reduce-kv (fn [m v _] (assoc m v (var-root (expect-instance Var v)))) {} binding-map)]
    (try
      (bind-roots! binding-map)
      (func)
      (finally (bind-roots! originals)))))

(defn test
  "Calls the function under :test in a var's metadata. Returns :ok, or :no-test if there is none."
  [v]
  (if-let [check (:test (meta v))]
    (do (check) :ok)
    :no-test))
