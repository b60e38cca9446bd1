;; A protocol function looks in its argument's type for the function cached under a key such as :shapes/area:1.
(ns clojure.core)

(defn- method-selector [method arg-count]
  (k/keyword (k/concat method ":" (k/integer-text arg-count))))

(defn- describe-signature [signature]
  (let [parts (array-seq signature 0)
        doc (last parts)]
    {:tag nil
     :name (symbol (first parts))
     :arglists (map #(mapv symbol (array-seq % 0)) (remove string? parts))
     :doc (when (and (next parts) (string? doc)) doc)}))

;; A signature is a raw array: the method's name, a raw array of parameter names for each arity, perhaps a docstring.
(defclass jolt.Protocol [space label interface signatures via-metadata? impls] [MapMethods IPersistentMap Map]
  (toString [this] (str (protocol-map this)))
  (count [this] (count (protocol-map this)))
  (seq [this] (seq (protocol-map this)))
  (valAt [this key] (get (protocol-map this) key))
  (valAt [this key not-found] (get (protocol-map this) key not-found))
  (entryAt [this key] (find (protocol-map this) key))
  (assoc [this key val] (assoc (protocol-map this) key val))
  (without [this key] (dissoc (protocol-map this) key))
  (empty [_] {})
  (kvreduce [this f init] (reduce-kv f init (protocol-map this)))
  (equiv [this other] (k/= this other))
  (hasheq [_] (hash label)))

(defn- protocol-name [^Protocol protocol]
  (k/concat (.-space protocol) "/" (.-label protocol)))

(defn- protocol-var
  "A compiled program has registered the protocol's var if any of its code can see it."
  [^Protocol protocol]
  (or (k/var-named (protocol-name protocol))
      (register-var! (bind-root! (make-var (.-space protocol) (.-label protocol) nil) protocol))))

(defn- protocol-map
  "The map that a protocol looks like."
  [^Protocol protocol]
  (let [by-method (fn [describe]
                    (reduce #(assoc %1 (keyword (k/aget %2 0)) (describe %2))
                            nil (array-seq (.-signatures protocol) 0)))]
    (cond-> {:on (symbol (k/type-name (.-interface protocol)))
             :on-interface (.-interface protocol)
             :sigs (by-method describe-signature)
             :var (protocol-var protocol)
             :method-map (by-method #(keyword (k/aget % 0)))}
      (.-via-metadata? protocol) (assoc :extend-via-metadata true)
      (.-impls protocol) (assoc :impls (.-impls protocol)))))

;; The types and keys of every cached function, in pairs.
(def ^:private protocol-cache-entries (k/array))

(defn- cache-protocol-method! [type key f]
  (k/table-put type key f)
  (k/apush (k/apush protocol-cache-entries key) type)
  f)

(defn- clear-protocol-caches! []
  (loop []
    (when-let [type (k/apop protocol-cache-entries)]
      (k/table-put type (k/apop protocol-cache-entries) nil)
      (recur))))

(def ^:private protocols-by-interface-name (k/table))

(defn- ^{:harmless :object} make-protocol
  "A protocol that is defined again gets a new interface, but keeps its extensions."
  [space label interface-name via-metadata? signatures]
  (let [^Protocol earlier (k/table-get protocols-by-interface-name interface-name)
        interface (k/make-type interface-name (k/array) (k/array) 1)
        protocol (Protocol. space label interface signatures via-metadata? (when earlier (.-impls earlier)))]
    (clear-protocol-caches!)
    (k/table-put protocols-by-interface-name interface-name protocol)
    protocol))

(defn- checked-protocol [x]
  (if (instance? Protocol x)
    x
    (throw (IllegalArgumentException. (str x " is not a protocol")))))

(defn- ^{:harmless :object} protocol-interface [protocol]
  (.-interface ^Protocol (checked-protocol protocol)))

(defn- extension-for
  "The method map that extend gave to the most specific class of x, or nil."
  [^Protocol protocol x]
  (when-let [impls (.-impls protocol)]
    (if (nil? x)
      (get impls nil)
      (let [ancestors (k/type-ancestors (known-class x))]
        (loop [index 0]
          (if (k/< index (k/alength ancestors))
            (let [ancestor (k/aget ancestors index)]
              (or (when-not (k/= ancestor Object) (get impls ancestor))
                  (recur (k/+ index 1))))
            (get impls Object)))))))

(defn- missing-implementation [protocol method x]
  (IllegalArgumentException.
   (str "No implementation of method: :" method " of protocol: #'" (protocol-name protocol)
        " found for class: " (if (nil? x) "nil" (class-name x)))))

(defn- selector-method [selector]
  (loop [end (k/- (k/text-length selector) 1)]
    (if (k/= \: (k/char-at selector end))
      (k/substring selector 0 end)
      (recur (k/- end 1)))))

(defn- resolve-protocol-method [^Protocol protocol x key]
  (let [type (k/type-of x)
        text (k/keyword-text key)
        selector (k/substring text (k/+ (k/text-length (.-space protocol)) 1) (k/text-length text))
        method (selector-method selector)]
    (cond
      (k/instance? (.-interface protocol) x)
      (cache-protocol-method! type key
                              (or (k/find-method x (k/keyword selector))
                                  (throw (AbstractMethodError. (str (class-name x) " does not define " method)))))

      ;; Metadata differs from value to value, so nothing can be cached for the type.
      (.-via-metadata? protocol)
      (or (get (meta x) (symbol (.-space protocol) method))
          (get (extension-for protocol x) (k/keyword method))
          (throw (missing-implementation protocol method x)))

      :else
      (let [f (or (get (extension-for protocol x) (k/keyword method))
                  (throw (missing-implementation protocol method x)))]
        ;; All functions share one cache.
        (if (and (k/fn? x) (k/table-get (.-interface protocol) :jolt/extends-a-function))
          f
          (cache-protocol-method! type key f))))))

(defn- ^:pure protocol-method
  "The function that implements a protocol's method for x. Host values come here on every call."
  [protocol x key]
  (or (k/table-get (k/type-of x) key) (resolve-protocol-method protocol x key)))

(defn- implements-inline? [type protocol]
  (and (some? type) (subclass? type (protocol-interface protocol))))

(defn- join-reduction!
  "reduce and reduce-kv look for methods, so a type that takes up one of their protocols is given those.
  The library's extension to Object is the occasion to do the same for types that implement it inline."
  [type ^Protocol protocol]
  (let [owner (if (k/= type Object) (.-interface protocol) type)
        forward (fn [key] (fn [coll f init] ((protocol-method protocol coll key) coll f init)))]
    (k/table-put owner :jolt/reduces-by-protocol true)
    (cond
      (k/= (.-label protocol) "IKVReduce")
      (k/add-method owner :kvreduce:3 (forward :clojure.core.protocols/kv-reduce:3))

      (k/= (.-label protocol) "CollReduce")
      (do (k/add-method owner :reduce:3 (forward :clojure.core.protocols/coll-reduce:3))
          (k/add-method owner :reduce:2
                        (fn [coll f]
                          ((protocol-method protocol coll :clojure.core.protocols/coll-reduce:2) coll f)))))))

(defn- add-extension! [type protocol methods]
  (let [^Protocol protocol (checked-protocol protocol)]
    (when-not (or (nil? type) (k/type? type))
      (throw (ClassCastException. (str "extend needs a class or nil, not " (class-name type)))))
    (when (implements-inline? type protocol)
      (throw (IllegalArgumentException. (str type " already directly implements " (protocol-name protocol)))))
    (when (and type (k/table-get type :jolt/function))
      (k/table-put (.-interface protocol) :jolt/extends-a-function true))
    (set! (.-impls protocol) (assoc (.-impls protocol) type methods))
    (when (and type (k/= (.-space protocol) "clojure.core.protocols"))
      (join-reduction! type protocol))
    (clear-protocol-caches!)))

(defn ^:declaration extend
  "Extends a class, or nil, to each protocol, with the map of method keywords to functions that follows it."
  {:changes :protocols}
  [type & protocols-and-methods]
  (loop [more protocols-and-methods]
    (when (next more)
      (add-extension! type (first more) (first (next more)))
      (recur (next (next more))))))

(defn find-protocol-impl
  "x itself if its class implements the protocol inline, else the map of methods that applies to it, or nil."
  [protocol x]
  (if (k/instance? (protocol-interface protocol) x) x (extension-for protocol x)))

(defn find-protocol-method
  "The function that extend supplied for x under a method's keyword, or nil."
  [protocol method x]
  (get (find-protocol-impl protocol x) method))

(defn ^{:returns :boolean} satisfies?
  "True when the class of x implements the protocol, inline or by extension."
  [protocol x]
  (some? (find-protocol-impl protocol x)))

(defn ^{:returns :boolean} extends?
  "True when the class itself implements the protocol inline or was extended to it."
  [protocol type]
  (or (implements-inline? type protocol) (some? (get (.-impls ^Protocol (checked-protocol protocol)) type))))

(defn extenders
  "The classes that have been extended to the protocol."
  [protocol]
  (keys (.-impls ^Protocol (checked-protocol protocol))))
