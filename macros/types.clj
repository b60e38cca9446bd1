(ns clojure.core)

(defn- after-options [forms]
  (if (keyword? (first forms)) (recur (next (next forms))) forms))

(defn- leading-options
  "The keywords and values that forms starts with."
  [forms]
  (loop [options {} forms forms]
    (if (keyword? (first forms))
      (recur (assoc options (first forms) (second forms)) (next (next forms)))
      options)))

(defn- object-symbol? [form]
  (or (= form 'Object) (= form 'java.lang.Object)))

(defn- unqualified-param
  "Unlike a function's, a method's parameter may be left qualified by a syntax-quote."
  [param]
  (if (and (symbol? param) (namespace param)) (with-meta (symbol nil (name param)) (meta param)) param))

(defn- inline-method [method]
  (when-not (and (symbol? (first method)) (vector? (second method)))
    (reject-form "needs each arity of a method written as (name [this args] body)"))
  (when-not (seq (second method))
    (reject-form (str "needs a parameter for the object itself in " (first method))))
  (with-meta (cons (symbol nil (name (first method)))
                   (plain-arity (with-meta (forms->vector (map-forms unqualified-param (second method)))
                                  (meta (second method)))
                                (next (next method))))
    (meta method)))

(defn- type-body
  "The list ([supers] methods…) for the specs of a deftype, after the supers that it always has."
  [supers specs]
  (loop [supers supers methods [] specs (after-options (seq specs))]
    (let [spec (first specs)]
      (cond
        (nil? specs) (cons supers (merge-overloads methods))
        (seq? spec) (recur supers (conj methods (inline-method spec)) (next specs))
        (object-symbol? spec) (recur supers methods (next specs))
        (symbol? spec) (recur (if (some #(= spec %) supers) supers (conj supers spec)) methods (next specs))
        :else (reject-form (str "expects a protocol, an interface or a method, not " (pr-str spec)))))))

(defn- check-fields [type-name fields]
  (check-defined-name type-name)
  (when-not (and (vector? fields) (every? symbol? fields))
    (reject-form "needs a vector of field names")))

(defn- factory-name [type-name]
  (symbol (str "->" type-name)))

(defn- positional-factory [type-name fields]
  (let [params (forms->vector (map-forms #(with-meta % nil) fields))
        doc (str "Makes a " type-name " from its fields, in order.")
        all (gensym "fields")]
    (if (k/<= (count params) 20)
      `(defn ~(factory-name type-name) ~doc ~params (new ~type-name ~@params))
      `(defn ~(factory-name type-name) ~doc [& ~(conj params :as all)]
         (if (= (count ~all) ~(count params))
           (new ~type-name ~@params)
           (arity-error ~(str (factory-name type-name)) (count ~all)))))))

(defmacro deftype
  "Defines a class with these fields, and the constructor function ->Name. The specs are protocols
  and interfaces, each followed by its methods, written (name [this args] body…)."
  [name fields & specs]
  (check-fields name fields)
  (let [body (type-body [] specs)]
    `(do (declare ~(factory-name name))
         (~'deftype* ~name ~fields ~(conj (first body) 'clojure.lang.IType) ~@(next body)
                     ~@(when (some #(converted-field % nil) fields) [(converting-copy name fields)]))
         ~(positional-factory name fields)
         ~name)))

(defn- mutable-field? [field]
  (or (get (meta field) :unsynchronized-mutable) (get (meta field) :volatile-mutable)))

(defn- converted-field
  "A form that converts value as the hint on a field asks, or nil if it asks for nothing."
  [field value]
  (let [tag (get (meta field) :tag)]
    (when (or (= tag 'long) (= tag 'double))
      (list (symbol "clojure.core" (name tag)) value))))

(defn- converting-copy
  "The method that with-converted-fields looks for."
  [type-name fields]
  `(~'convertedCopy [~(gensym "this")] (new ~type-name ~@(map-forms #(with-meta % nil) fields))))

(defn- converting-assoc
  "A record's assoc method, for fields that hold primitives."
  [fields]
  (let [this (gensym "this") key (gensym "key") value (gensym "value")]
    `(~'assoc [~this ~key ~value]
              (record-assoc ~this ~key (case ~key
                                         ~@(mapcat #(list (keyword %) (converted-field % value)) fields)
                                         ~value)))))

(defmacro defrecord
  "Like deftype, for a class that is also a persistent map with its fields as keys. Defines map->Name too."
  [name fields & specs]
  (check-fields name fields)
  (when (some mutable-field? fields)
    (reject-form "cannot have mutable fields"))
  (let [from-map (symbol (str "map->" name))
        primitives (seq (filter #(converted-field % nil) fields))
        made `(map->record ~name ~'m)]
    `(do (declare ~(factory-name name) ~from-map)
         (~'deftype* ~name ~fields ~@(type-body ['jolt.Record] specs)
                     ~@(when primitives [(converting-assoc primitives) (converting-copy name fields)]))
         ~(positional-factory name fields)
         (defn ~from-map ~(str "Makes a " name " from a map with its fields as keywords.") [~'m]
           ~(if primitives `(with-converted-fields ~made) made))
         ~name)))

(defmacro reify
  "An object of an unnamed class, with specs as for deftype. Its methods can use the locals in scope."
  [& specs]
  (with-meta (cons 'reify* (type-body [] specs)) (meta &form)))

(defmacro definterface
  "Defines an interface that deftype, defrecord and reify can implement. Each signature is (name [args])."
  [name & signatures]
  (check-defined-name name)
  (when-not (every? #(and (seq? %) (symbol? (first %)) (vector? (second %))) signatures)
    (reject-form "needs each method written as (name [args])"))
  `(do (~'deftype* ~name [] []) ~name))

(defmacro gen-interface
  "Defines an interface. The options are :name, its full name, and :extends; :methods need no declaring."
  [& options]
  (let [settings (leading-options options)]
    (when-not (get settings :name)
      (reject-form "needs a :name"))
    `(~'deftype* ~(symbol (str (get settings :name))) [] ~(forms->vector (seq (get settings :extends))))))

(defmacro defstruct
  "Defines name as a basis for struct maps with these keys."
  [name & keys]
  `(def ~name (create-struct ~@keys)))
