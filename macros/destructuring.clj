(ns clojure.core)

(defn- count-mentions
  "How many symbols and keywords in form have this name. Either can bind a local."
  [form text]
  (cond
    (or (symbol? form) (keyword? form)) (if (k/= (name form) text) 1 0)
    (coll? form) (loop [parts (form-seq form) total 0]
                   (if parts
                     (recur (next parts) (k/+ total (count-mentions (first parts) text)))
                     total))
    :else 0))

(defn- pattern-alias
  "The symbol after a pattern's :as, or nil."
  [pattern]
  (cond
    (map? pattern) (get pattern :as)
    (vector? pattern) (loop [parts (form-seq pattern)]
                        (when parts
                          (if (k/= :as (first parts)) (first (next parts)) (recur (next parts)))))))

(defn- pattern-local
  "A new local for the value that a pattern takes apart."
  [pattern]
  (let [alias (pattern-alias pattern)]
    (gensym (cond
              (symbol? alias) (name alias)
              (map? pattern) "fields"
              :else "items"))))

(defn- add-binding [out target value]
  (k/apush (k/apush out target) value)
  target)

(defn- bind-whole
  "Binds value and the pattern's alias, and returns a symbol that no part of the pattern shadows."
  [out pattern value]
  (let [alias (pattern-alias pattern)]
    (when-not (or (nil? alias) (symbol? alias))
      (reject-form ":as needs a symbol after it"))
    (cond
      (and alias (k/= 1 (count-mentions pattern (name alias)))) (add-binding out alias value)
      (and (symbol? value) (k/= 0 (count-mentions pattern (name value)))) value
      :else (add-binding out (pattern-local pattern) value))))

(defn- bind-alias [out pattern whole]
  (let [alias (pattern-alias pattern)]
    (when (and alias (not (identical? alias whole)))
      (add-binding out alias whole))))

(defn- ampersand? [form]
  (and (symbol? form) (k/= "&" (name form))))

(defn- rest-pattern? [pattern]
  (loop [parts (form-seq pattern)]
    (and parts (or (ampersand? (first parts)) (recur (next parts))))))

(defn- check-pattern-end [parts]
  (when (and parts (not (and (k/= :as (first parts)) (k/= 2 (count parts)))))
    (reject-form "a vector pattern can only end with `& pattern`, `:as name` or both")))

(defn- bind-by-index [out pattern whole]
  (loop [parts (form-seq pattern) index 0]
    (if (and parts (not (k/= :as (first parts))))
      (do (bind-pattern out (first parts) (list `nth whole index nil))
          (recur (next parts) (k/+ index 1)))
      (check-pattern-end parts))))

(defn- bind-by-walking [out pattern whole]
  (loop [parts (form-seq pattern) remaining (list `seq whole)]
    (cond
      (not (ampersand? (first parts)))
      (let [more (add-binding out (gensym "more") remaining)]
        (bind-pattern out (first parts) (list `first more))
        (recur (next parts) (list `next more)))

      (next parts)
      (do (bind-pattern out (first (next parts)) remaining)
          (check-pattern-end (next (next parts))))

      :else (reject-form "& needs a name or a pattern after it"))))

(defn- bind-vector-pattern [out pattern value]
  (if (and (rest-pattern? pattern) (nil? (pattern-alias pattern)))
    (bind-by-walking out pattern value)
    (let [whole (bind-whole out pattern value)]
      (if (rest-pattern? pattern)
        (bind-by-walking out pattern whole)
        (bind-by-index out pattern whole))
      (bind-alias out pattern whole))))

(defn- bind-lookup [out target key whole defaults]
  (let [default (when (and defaults (contains? defaults target))
                  (list (get defaults target)))]
    (bind-pattern out target (if (keyword? key)
                               (list* key whole default)
                               (list* `get whole key default)))))

(defn- shorthand-key
  "The key that an entry of :keys, :syms or :strs stands for."
  [directive entry]
  (let [kind (name directive)
        space (or (namespace directive) (namespace entry))]
    (cond
      (k/= kind "keys") (keyword space (name entry))
      (k/= kind "syms") (list 'quote (symbol space (name entry)))
      (k/= kind "strs") (str entry)
      :else (reject-form (str "a map pattern does not understand " directive)))))

(defn- bind-shorthands [out directive entries whole defaults]
  (when-not (or (vector? entries) (seq? entries))
    (reject-form (str directive " needs a vector of names")))
  (map-forms (fn [entry]
               (when-not (or (symbol? entry) (keyword? entry))
                 (reject-form (str directive " needs a vector of names")))
               (let [local (symbol nil (name entry))]
                 (bind-lookup out (if (meta entry) (with-meta local (meta entry)) local)
                              (shorthand-key directive entry) whole defaults)))
             entries))

(defn- bind-map-pattern [out pattern value]
  (let [whole (bind-whole out pattern (list `as-map value))
        defaults (get pattern :or)]
    (when-not (or (nil? defaults) (map? defaults))
      (reject-form ":or needs a map of names to defaults"))
    (bind-alias out pattern whole)
    ;; Explicit entries come first, so the default of a shorthand can use them.
    (map-forms (fn [entry]
                 (when-not (keyword? (key entry))
                   (bind-lookup out (key entry) (val entry) whole defaults)))
               pattern)
    (map-forms (fn [entry]
                 (let [directive (key entry)]
                   (when (and (keyword? directive) (not (k/= directive :as)) (not (k/= directive :or)))
                     (bind-shorthands out directive (val entry) whole defaults))))
               pattern)))

(defn- bind-pattern
  "Appends to the raw array out the plain bindings that match pattern against the form value."
  [out pattern value]
  (cond
    (symbol? pattern) (add-binding out pattern value)
    (vector? pattern) (bind-vector-pattern out pattern value)
    (map? pattern) (bind-map-pattern out pattern value)
    :else (reject-form (str "only a symbol, a vector or a map can be bound, not " (pr-str pattern)))))

(defn destructure
  "Rewrites a binding vector so that it binds only symbols."
  [bindings]
  (let [out (k/array)]
    (loop [forms (form-seq bindings)]
      (when forms
        (bind-pattern out (first forms) (first (next forms)))
        (recur (next (next forms)))))
    (array->vector out)))

(defn- plain-target
  "A symbol to bind in place of target. For a pattern, appends the binding that takes it apart to out."
  [out target]
  (if (symbol? target)
    target
    (let [local (pattern-local target)]
      (add-binding out target local)
      local)))

(defn- under-bindings
  "The body inside a let of the raw array's bindings, as a list of forms."
  [bindings body]
  (if (k/= 0 (k/alength bindings))
    body
    (list (list* `let (array->vector bindings) body))))

(defn- plain-arity
  "The list (params body…), with the patterns among params moved into the body."
  [params body]
  (let [patterns (k/array)
        plain (forms->vector (map-forms (fn [param] (plain-target patterns param)) params))]
    (cons (with-meta plain (meta params)) (under-bindings patterns body))))

(defmacro let
  "Evaluates body with each name or pattern bound to its value, in order."
  [bindings & body]
  (check-binding-pairs bindings)
  (list* 'let* (destructure bindings) body))

(defn- shares-symbol? [pattern form]
  (cond
    (symbol? form) (k/< 0 (count-mentions pattern (name form)))
    (coll? form) (some (fn [part] (shares-symbol? pattern part)) form)))

(defn- may-use-names?
  "Whether a value among the bindings may use a name that the pattern binds. A macro call may mention any local."
  [pattern bindings]
  (and bindings
       (let [value (first (next bindings))]
         (or (seq? value) (shares-symbol? pattern value) (recur pattern (next (next bindings)))))))

(defmacro loop
  "Like let, and a target for recur, which rebinds the names or patterns."
  [bindings & body]
  (check-binding-pairs bindings)
  (let [outer (k/array)
        looped (k/array)
        patterns (k/array)
        ;; A later initial value may use the names of an earlier pattern.
        staged? (loop [forms (form-seq bindings)]
                  (let [later (next (next forms))]
                    (and later
                         (or (and (not (symbol? (first forms))) (may-use-names? (first forms) later))
                             (recur later)))))]
    (loop [forms (form-seq bindings)]
      (when forms
        (let [target (first forms)
              init (first (next forms))
              local (plain-target patterns target)]
          (if staged?
            (let [start (if (symbol? target) (gensym (name target)) local)]
              (add-binding outer start init)
              (when (next (next forms))
                (add-binding outer target start))
              (add-binding looped local start))
            (add-binding looped local init)))
        (recur (next (next forms)))))
    (first (under-bindings outer (list (list* 'loop* (array->vector looped) (under-bindings patterns body)))))))
