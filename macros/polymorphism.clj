(ns clojure.core)

(defn- check-signature [signature]
  (when-not (and (seq? signature) (symbol? (first signature)) (vector? (second signature)))
    (reject-form "needs each method written as (name [this args]… docstring?)"))
  (when (some #(and (vector? %) (nil? (seq %))) signature)
    (reject-form (str "needs at least one parameter in every arity of " (first signature)))))

(defn- signature-params
  "Distinct plain symbols for a signature's parameters, keeping the given names where it can."
  [params]
  (map-forms (fn [param]
               (if (and (symbol? param) (not (ampersand? param)) (not= param '_)
                        (k/= 1 (count-mentions params (name param))))
                 (symbol nil (name param))
                 (gensym "arg")))
             params))

(defn- signature-arglists [signature]
  (apply list (filter vector? signature)))

(defn- docstring-among [forms]
  (some #(when (string? %) %) forms))

(defn- signature-data
  "The form that builds a signature as a Protocol keeps it."
  [signature]
  (let [raw-array (fn [items] (cons 'jolt.kernel/array items))]
    (raw-array (map-forms #(if (vector? %) (raw-array (map-forms str %)) (str %)) signature))))

(defn- full-tag
  "A hint that names a class, spelled with its package."
  [space tag]
  (let [label (str tag)
        full (or (k/ns-get space :imports label)
                 (when (and tag (k/class-named (str "java.lang." label))) (str "java.lang." label)))]
    (cond full (symbol nil full)
          (not ('#{long double int float short byte char boolean} tag)) tag)))

(defn- protocol-function [space protocol signature]
  (let [method (first signature)
        arglists (signature-arglists signature)
        doc (docstring-among signature)
        arity (fn [params]
                (let [args (signature-params params)
                      target (first args)
                      key (method-selector (str space "/" (name method)) (count params))]
                  `(~(forms->vector args)
                    ((jolt.kernel/relay
                      (or (jolt.kernel/cached-method ~target ~key) (protocol-method ~protocol ~target ~key)))
                     ~@args))))]
    `(defn ~method {:arglists '~arglists :doc ~doc :tag '~(full-tag space (get (meta method) :tag))
                    :jolt/method-of (protocol-var ~protocol)}
       ~@(map-forms arity arglists))))

(defmacro defprotocol
  "Defines a protocol, and a function for each signature (name [this args]… docstring?), which dispatches
  on the class of its first argument. With :extend-via-metadata true, a value's metadata can supply methods."
  [name & forms]
  (check-defined-name name)
  (let [doc (docstring-among forms)
        forms (seq (remove string? forms))
        signatures (after-options forms)
        space (expansion-ns-name)
        protocol (symbol space (str name))]
    (map-forms check-signature signatures)
    (when (and signatures (not (apply distinct? (map-forms first signatures))))
      (reject-form "needs all the arities of a method in one signature"))
    `(do (def ~(add-meta name (if doc {:protocol true :doc doc} {:protocol true}))
           (make-protocol ~space ~(str name) ~(str (namespace-munge space) "." name)
                          ~(boolean (get (leading-options forms) :extend-via-metadata))
                          (jolt.kernel/array ~@(map-forms signature-data signatures))))
         ~@(map-forms #(protocol-function space protocol %) signatures)
         '~name)))

(defn- method-map
  "A map literal of functions for the methods that specs starts with."
  [specs]
  (loop [methods {} specs specs]
    (let [method (first specs)]
      (if (seq? method)
        (do (when-not (symbol? (first method))
              (reject-form "needs each method to start with its name"))
            (recur (assoc methods (keyword (name (first method))) (with-meta (cons `fn (next method)) (meta method)))
                   (next specs)))
        methods))))

(defn- method-groups
  "For each head among specs, calls build with it and the map of the methods that follow it."
  [specs build]
  (when (seq? (first specs))
    (reject-form "needs a name before the first method"))
  (loop [results [] specs (seq specs)]
    (cond
      (nil? specs) (seq results)
      (seq? (first specs)) (recur results (next specs))
      :else (recur (conj results (build (first specs) (method-map (next specs)))) (next specs)))))

(defmacro extend-type
  "Extends a class, or nil, to protocols, each followed by its methods written like named functions."
  [type & specs]
  `(extend ~type ~@(apply concat (method-groups specs list))))

(defmacro extend-protocol
  "Extends a protocol to classes, or nil, each followed by its methods written like named functions."
  [protocol & specs]
  ;; Only the first class can be an expression: anywhere else a list is a method.
  (let [computed? (seq? (first specs))
        placeholder (gensym "class")]
    (one-form (method-groups (if computed? (cons placeholder (next specs)) specs)
                             (fn [type methods]
                               (list `extend (if (= type placeholder) (first specs) type) protocol methods))))))

(defmacro defmulti
  "Defines a multimethod, unless it exists: (defmulti name docstring? attributes? dispatch-fn options…).
  The options are :default, the fallback dispatch value, and :hierarchy, a reference to a hierarchy."
  [name & forms]
  (check-defined-name name)
  (let [parts (take-documentation {:multimethod true} forms)
        options (next (next parts))
        settings (leading-options options)]
    (when-not (next parts)
      (reject-form "needs a dispatch function"))
    (when (or (after-options options) (not (paired? options)) (seq (dissoc settings :default :hierarchy)))
      (reject-form "takes only the options :default and :hierarchy, each with a value"))
    `(def ~(add-meta name (first parts))
       (new clojure.lang.MultiFn ~(str name) ~(second parts)
            ~(get settings :default :default) ~(get settings :hierarchy)))))

(defmacro defmethod
  "Gives a multimethod the function (fn & fn-tail) for a dispatch value."
  [multifn dispatch-value & fn-tail]
  `(add-method ~multifn ~dispatch-value ~(with-meta (cons `fn fn-tail) (meta &form))))
