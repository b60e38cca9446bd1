(ns jolt.reader)

;; A standalone program has no record of the vars and classes that it does not use, so these name them in a string.
(defmacro ^:private core-names []
  (spaced (public-labels "clojure.core")))

(defmacro ^:private implicit-class-names []
  (spaced (map (fn [type] (.getSimpleName type)) implicit-classes)))

(defn- spaced [names]
  (k/concat " " (k/join-text (to-raw-array names) " ") " "))

(defn- listed? [names label]
  (k/offset-of names (k/concat " " label " ") 0))

(defn- known-class [home label]
  (or (k/ns-get home :imports label)
      (when (listed? (implicit-class-names) label) (k/concat "java.lang." label))))

(defn- qualify-name [home label]
  (let [mapped (k/ns-get home :mappings label)]
    (cond
      (k/prefix? "." label) label
      (k/suffix? "." label) (k/concat (or (known-class home (without-suffix label)) (without-suffix label)) ".")
      (k/offset-of label "." 0) label
      (and mapped (not (k/= mapped ""))) mapped
      (and (nil? mapped) (listed? (core-names) label)) (k/concat "clojure.core/" label)
      :else (or (known-class home label) (k/concat home "/" label)))))

(defn- qualify-symbol [sym gensyms]
  (let [label (name sym)
        qualifier (namespace sym)
        home (current-label)]
    (cond
      (special-symbol? sym) sym
      qualifier (symbol (or (known-class home qualifier) (aliased-namespace qualifier) qualifier) label)
      (k/suffix? "#" label) (or (k/table-get gensyms label)
                                (let [generated (symbol (str (gensym (str (without-suffix label) "__")) "__auto__"))]
                                  (k/table-put gensyms label generated)
                                  generated))
      :else (symbol (qualify-name home label)))))

(defn- marked? [form marker]
  (and (seq? form) (= marker (first form))))

(defn- quoted-items [items gensyms]
  (let [part (fn [item]
               (if (marked? item 'clojure.core/unquote-splicing)
                 (second item)
                 (list 'clojure.core/list (syntax-quote item gensyms))))]
    (list 'clojure.core/seq (cons 'clojure.core/concat (seq (mapv part items))))))

(defn- quoted-value [form gensyms]
  (cond
    (symbol? form) (list 'quote (qualify-symbol form gensyms))
    (record? form) form
    (map? form) (list 'clojure.core/apply 'clojure.core/hash-map (quoted-items (apply concat form) gensyms))
    (vector? form) (list 'clojure.core/apply 'clojure.core/vector (quoted-items form gensyms))
    (set? form) (list 'clojure.core/apply 'clojure.core/hash-set (quoted-items form gensyms))
    (seq? form) (if (seq form) (quoted-items form gensyms) (list 'clojure.core/list))
    (or (keyword? form) (number? form) (char? form) (string? form)) form
    :else (list 'quote form)))

(defn- syntax-quote
  "The code that builds form. gensyms is a raw table of the symbols made for names that end in #."
  [form gensyms]
  (cond
    (marked? form 'clojure.core/unquote) (second form)
    (marked? form 'clojure.core/unquote-splicing) (throw (IllegalStateException. "splice not in list"))
    (seq (dissoc (meta form) :line :column)) (list 'clojure.core/with-meta
                                                   (quoted-value form gensyms)
                                                   (syntax-quote (meta form) gensyms))
    :else (quoted-value form gensyms)))
