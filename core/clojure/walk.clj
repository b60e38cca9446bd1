(ns clojure.walk
  "Rebuilding nested data with a function applied at every level.")

(defn- with-meta-of [original rebuilt]
  (if-let [metadata (meta original)] (with-meta rebuilt metadata) rebuilt))

(defn- map-children [f form]
  (cond
    (k/scalar? form) form
    (instance? ShortVector form) (mapv f form)
    (list? form) (with-meta-of form (apply list (map f form)))
    (map-entry? form) (MapEntry/create (f (key form)) (f (val form)))
    (seq? form) (with-meta-of form (doall (map f form)))
    (record? form) (reduce (fn [result entry] (conj result (f entry))) form form)
    (coll? form) (into (empty form) (map f form))
    :else form))

(defn walk
  "Calls outer on a collection like form that holds the results of inner on its items, or on form if it has none."
  [inner outer form]
  (outer (map-children inner form)))

(defn postwalk
  "Replaces each part of form with f of it, children before their parent."
  [f form]
  (f (map-children (fn [child] (postwalk f child)) form)))

(defn prewalk
  "Replaces each part of form with f of it, then goes into the replacement."
  [f form]
  (map-children (fn [child] (prewalk f child)) (f form)))

(defn- announce [x]
  (print "Walked: ")
  (prn x)
  x)

(defn postwalk-demo "Prints each part of form as postwalk reaches it." [form] (postwalk announce form))

(defn prewalk-demo "Prints each part of form as prewalk reaches it." [form] (prewalk announce form))

(defn- substituter [replacements]
  (fn [x] (if (contains? replacements x) (replacements x) x)))

(defn postwalk-replace
  "Swaps each part of form that is a key of replacements for its value, leaves first."
  [replacements form]
  (postwalk (substituter replacements) form))

(defn prewalk-replace
  "Swaps each part of form that is a key of replacements for its value, root first."
  [replacements form]
  (prewalk (substituter replacements) form))

(defn- convert-keys [applies? convert form]
  (let [convert-entry (fn [entry]
                        (if (applies? (key entry)) [(convert (key entry)) (val entry)] entry))]
    (postwalk (fn [x] (if (map? x) (into {} (map convert-entry x)) x)) form)))

(defn keywordize-keys
  "Turns the string keys of every map in form into keywords."
  [form]
  (convert-keys string? keyword form))

(defn stringify-keys
  "Turns the keyword keys of every map in form into their names."
  [form]
  (convert-keys keyword? name form))

(defn macroexpand-all
  "Expands every macro call in form, at any depth."
  {:compiler :expands}
  [form]
  (prewalk (fn [x] (if (seq? x) (macroexpand x) x)) form))
