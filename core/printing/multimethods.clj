;; print-method and print-dup. Printing goes through them only once a program has used them.
(ns clojure.core)

(defn- printing-multimethod [name dispatch methods]
  (let [multi (reduce-kv (fn [multi value method] (.addMethod multi value method))
                         (MultiFn. name dispatch :default nil)
                         methods)]
    (.preferMethod multi IRecord IPersistentMap)))

(defn- print-dispatch [x _writer]
  (let [type-tag (:type (meta x))]
    (if (k/keyword? type-tag) type-tag (class x))))

(defn- print-untyped [x writer]
  (if (instance? IObj x)
    (print-method (vary-meta x dissoc :type) writer)
    (print-simple x writer)))

(def ^:hook print-method
  "The multimethod that prints a value to a writer. It dispatches on a keyword under :type in the value's
  metadata, or else on its class."
  (let [^PrintHooks hooks print-hooks]
    (when (nil? (.-value hooks))
      (set! (.-value hooks) (option-default (fn [x writer] (print-method x writer)))))
    (printing-multimethod
     "print-method"
     print-dispatch
     ;; Each class that has a method on the JVM has one here, so that a program's own methods rank the same.
     (into {:default print-untyped
            ISeq print-seq
            IPersistentVector print-vector
            IPersistentSet print-set
            IPersistentMap print-whole-map
            IRecord print-record
            IDeref print-reference}
           (map (fn [type] [type print-itself]))
           [nil Object Boolean Number Double BigInt BigDecimal String Character Keyword Symbol
            Var Class Throwable Pattern UUID Date]))))

(defn print-ctor
  "Prints o as #=(its.Class. …), calling (print-args o writer) for the arguments."
  [o print-args writer]
  (.write writer (k/concat "#=(" (class-name o) ". "))
  (print-args o writer)
  (.write writer ")")
  nil)

(defn- in-full
  "A printer like print, but that neither abbreviates nor omits metadata."
  [print]
  (fn [x writer]
    (binding [*print-readably* true *print-meta* true *print-length* nil *print-level* nil *print-namespace-maps* false]
      (print x writer)
      nil)))

(defn- print-creation [coll writer]
  (print-meta coll writer)
  (.write writer (k/concat "#=(" (class-name coll) "/create "))
  (if (map? coll)
    (print-entries coll writer)
    (print-bracketed "[" push-element " " "]" coll writer))
  (.write writer ")"))

(defn- print-record-fields [record writer]
  (print-meta record writer)
  (.write writer (k/concat "#" (class-name record)))
  (print-bracketed "[" push-element ", " "]" (vals record) writer))

(defn- print-number-constructor [n writer]
  (.write writer (str "#=(" (class-name n) ". \"" n "\")")))

(def ^:hook print-dup
  "The multimethod that prints a value to a writer while *print-dup* is true. It dispatches on the class."
  (let [literal (in-full print-itself)]
    (printing-multimethod
     "print-dup"
     (fn [x _writer] (class x))
     (into {IPersistentCollection (in-full print-creation)
            Class (fn [type writer] (.write writer (k/concat "#=" (k/type-name type))))
            Var (fn [v writer] (.write writer (str "#=(var " (symbol v) ")")))
            Namespace (fn [ns writer] (.write writer (str "#=(find-ns " ns ")")))
            NarrowNumber print-number-constructor
            BigInteger print-number-constructor
            Record (in-full print-record-fields)}
           (map (fn [type] [type literal]))
           [nil Boolean Number String Character Keyword Symbol Pattern UUID Date
            ISeq PersistentVector PersistentHashMap PersistentHashSet]))))

(def ^:dynamic ^{:shows :classes, :setting :library} *print-dup*
  "When true, values print through print-dup, in a form that reads back as the same class."
  (let [^PrintHooks hooks print-hooks]
    (set! (.-value hooks) (fn [x writer] (if *print-dup* (print-dup x writer) (print-method x writer))))
    (option-default false)))
