;; A protocol function looks in its argument's type for the function cached under a key such as :shapes/area:1.
(ns clojure.core)

(defn- method-selector [method arg-count]
  (k/keyword (k/concat method ":" (k/integer-text arg-count))))

(defn- dispatch-key [space method arg-count]
  (method-selector (k/concat space "/" method) arg-count))

(defn- signature-arglists [signature]
  (let [arglists (k/array)]
    (loop [parts (next signature)]
      (if (instance? IPersistentVector (first parts))
        (do (k/apush arglists (first parts))
            (recur (next parts)))
        (array->list arglists)))))

(defn- signature-doc [signature]
  (let [doc (last signature)]
    (when (string? doc) doc)))

(defn- signature-map [signatures]
  (reduce (fn [sigs signature]
            (assoc sigs (keyword (name (first signature)))
                   {:name (first signature) :arglists (signature-arglists signature) :doc (signature-doc signature)}))
          nil
          signatures))

;; `methods` is a raw table from each dispatch key to a raw array of the method's name and selector.
(defclass jolt.Protocol [full-name interface signatures via-metadata? methods impls] [ILookup]
  (valAt [this key] (.valAt this key nil))
  (valAt [_ key not-found]
    (case key
      :on (symbol (k/type-name interface))
      :on-interface interface
      :sigs (signature-map signatures)
      :impls impls
      :extend-via-metadata via-metadata?
      not-found)))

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

(defn- add-signature! [methods space signature]
  (let [method (name (first signature))]
    (loop [arglists (seq (signature-arglists signature))]
      (when arglists
        (let [arg-count (count (first arglists))
              selector (method-selector method arg-count)]
          (k/table-put methods (dispatch-key space method arg-count) (k/array method selector))
          (recur (next arglists)))))))

(defn- make-protocol [full-name interface-name signatures via-metadata?]
  (let [methods (k/table)]
    (loop [signatures (seq signatures)]
      (when signatures
        (add-signature! methods (namespace full-name) (first signatures))
        (recur (next signatures))))
    (clear-protocol-caches!)
    (Protocol. full-name (k/make-type interface-name (k/array) (k/array) 1) signatures via-metadata? methods nil)))

(defn- checked-protocol [x]
  (if (instance? Protocol x)
    x
    (throw (IllegalArgumentException. (str x " is not a protocol")))))

(defn- protocol-interface [protocol]
  (.-interface ^Protocol (checked-protocol protocol)))

(defn- extension-for
  "The method map that extend gave to the most specific class of x, or nil."
  [^Protocol protocol x]
  (when-let [impls (.-impls protocol)]
    (if (nil? x)
      (get impls nil)
      (let [ancestors (k/type-ancestors (k/type-of x))]
        (loop [index 0]
          (if (k/< index (k/alength ancestors))
            (let [ancestor (k/aget ancestors index)]
              (or (when-not (k/= ancestor Object) (get impls ancestor))
                  (recur (k/+ index 1))))
            (get impls Object)))))))

(defn- missing-implementation [^Protocol protocol method x]
  (IllegalArgumentException.
   (str "No implementation of method: :" method " of protocol: #'" (.-full-name protocol)
        " found for class: " (if (nil? x) "nil" (class-name x)))))

(defn- resolve-protocol-method [^Protocol protocol x key]
  (let [type (k/type-of x)
        entry (or (k/table-get (.-methods protocol) key)
                  (throw (IllegalArgumentException. (str (.-full-name protocol) " no longer has the method " key))))
        method (k/aget entry 0)]
    (cond
      (k/instance? (.-interface protocol) x)
      (cache-protocol-method! type key
                              (or (k/find-method x (k/aget entry 1))
                                  (throw (AbstractMethodError. (str (class-name x) " does not define " method
                                                                    " of " (.-full-name protocol))))))

      ;; Metadata differs from value to value, so nothing can be cached for the type.
      (.-via-metadata? protocol)
      (or (get (meta x) (symbol (namespace (.-full-name protocol)) method))
          (get (extension-for protocol x) (k/keyword method))
          (throw (missing-implementation protocol method x)))

      :else
      (cache-protocol-method! type key
                              (or (get (extension-for protocol x) (k/keyword method))
                                  (throw (missing-implementation protocol method x)))))))

(defn- protocol-method
  "The function that implements a protocol's method for x. Host values come here on every call."
  [protocol x key]
  (or (k/table-get (k/type-of x) key) (resolve-protocol-method protocol x key)))

(defn- implements-inline? [type protocol]
  (and (some? type) (subclass? type (protocol-interface protocol))))

(defn- add-extension! [type protocol methods]
  (let [^Protocol protocol (checked-protocol protocol)]
    (when-not (or (nil? type) (k/type? type))
      (throw (ClassCastException. (str "extend needs a class or nil, not " (class-name type)))))
    (when (implements-inline? type protocol)
      (throw (IllegalArgumentException. (str type " already directly implements " (.-full-name protocol)))))
    (set! (.-impls protocol) (assoc (.-impls protocol) type methods))
    (clear-protocol-caches!)))

(defn ^:declaration extend
  "Extends a class, or nil, to each protocol, with the map of method keywords to functions that follows it."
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
  (or (implements-inline? type protocol) (some? (get (get protocol :impls) type))))

(defn extenders
  "The classes that have been extended to the protocol."
  [protocol]
  (keys (get protocol :impls)))
