;; What every value has: identity, a class, and perhaps metadata.
(ns clojure.core)

(defn ^:inline ^:sees-identity ^{:returns :boolean} identical? "True when both are the same object." [a b] (k/identical? a b))
(defn ^:inline ^{:returns :boolean} nil? "True for nil."
  {:sees :value}
  [x] (k/= x nil))
(defn ^:inline ^{:returns :boolean} some? "True for anything but nil."
  {:sees :value}
  [x] (k/not (k/= x nil)))
(defn ^:inline ^{:returns :boolean} not "True for nil and false."
  {:sees :value}
  [x] (k/not x))
(defn ^:inline ^{:returns :boolean} true? "True for the value true alone." [x] (k/= x true))
(defn ^:inline ^{:returns :boolean} false? "True for the value false alone." [x] (k/= x false))
(defn ^:inline ^{:returns :boolean} boolean "False for nil and false, otherwise true." [x] (if x true false))
(defn ^:inline ^{:returns :boolean} string? "True for a string." [x] (k/string? x))
(defn ^:inline ^{:returns :boolean} char? "True for a character." [x] (k/char? x))
(defn ^:inline ^{:returns :boolean} seq? "True for a sequence." [x] (instance? ISeq x))
(defn ^{:returns :boolean} class? "True for a class." [x] (k/type? x))

(defn- throw-wrong-kind
  "Fails as a cast of x to the named class does."
  [x expected]
  (throw (if (nil? x)
           (NullPointerException. (k/concat "expected " expected ", but got nil"))
           (ClassCastException. (k/concat (class-name x) " cannot be cast to " expected)))))

(defn ^{:returns :boolean} instance?
  "True when x is of the class, or of one that descends from it."
  [c x]
  (if (k/type? c)
    (is-instance? c x)
    (throw-wrong-kind c "java.lang.Class")))

(defn cast
  "Returns x if it is nil or an instance of the class, and throws otherwise."
  [c x]
  (if (or (nil? x) (instance? c x))
    x
    (throw-wrong-kind x (k/type-name c))))

(defn class
  "The class of x, or nil for nil."
  {:shows :its-class}
  [x]
  (cond
    (nil? x) nil
    (k/fn? x) (function-class x)
    :else (shown-type x)))

(defn- shown-type
  "A class whose layouts are subclasses names itself with the method shownType."
  [x]
  (let [method (k/find-method x :shownType:1)]
    (if method (k/call method x) (k/type-of x))))

(defn ^:pure type
  "The :type in the metadata of x, or else its class."
  {:shows :its-class}
  [x]
  (or (get (meta x) :type) (class x)))

(defn- class-name [x]
  (if (nil? x) "nil" (jvm-class-name (shown-type x))))

(defn ^:pure meta
  "The metadata of x, or nil."
  [x]
  (if (instance? IMeta x) (.meta x) nil))

(defn ^:pure with-meta
  "A value equal to x, with the map as its metadata."
  {:may-give-seq true, :makes :literal}
  [x m]
  (if (instance? IObj x)
    (if (if m (instance? IPersistentMap m) (k/= m nil))
      (.withMeta x m)
      (throw-wrong-kind m "clojure.lang.IPersistentMap"))
    (throw-wrong-kind x "clojure.lang.IObj")))

(defn ^:may-give-seq vary-meta
  "A value equal to x, whose metadata is (apply f (meta x) args)."
  [x f & args]
  (with-meta x (apply f (meta x) args)))

;; Addresses differ from run to run, so identity hashes are handed out in order.
(def ^:private identity-hashes (k/weak-table))
(def ^:private identity-counter (k/array 0))

(defn- identity-hash [x]
  (or (k/table-get identity-hashes x)
      (let [code (k/mod (k/+ (k/aget identity-counter 0) 1327217885) 2147483647)]
        (k/aset identity-counter 0 code)
        (k/table-put identity-hashes x code)
        code)))

(defn- hex-digits [n]
  (loop [n n, digits ""]
    (let [digits (k/concat (k/offset-slice "0123456789abcdef" (k/mod n 16) (k/+ (k/mod n 16) 1)) digits)]
      (if (k/< n 16) digits (recur (k/div n 16) digits)))))

(defn Object/new []
  (k/make Object))

(extend-class Object
  (equals [this other] (k/= this other))
  (hashCode [this] (identity-hash this))
  (getClass [this] (class this))
  (toString [this] (k/concat (class-name this) "@" (hex-digits (identity-hash this)))))

(defn- jvm-class-name [type]
  (let [name (k/type-name type)]
    (if (k/= name "jolt.ObjectArray") "[Ljava.lang.Object;" name)))

(defn- component-of [type]
  (if (k/= (k/type-name type) "jolt.ObjectArray") Object (k/table-get type :jolt/component)))

(defn- source-class-name
  "As Java's source writes it, with brackets after an array's component."
  [type]
  (if-let [component (component-of type)] (k/concat (source-class-name component) "[]") (k/type-name type)))

(extend-class Class
  (getName [c] (jvm-class-name c))
  (getCanonicalName [c] (source-class-name c))
  (getSimpleName [c]
    (let [full (source-class-name c)]
      (loop [start 0]
        ;; A program's own names may have a $ without being nested.
        (if-let [dot (or (k/index-of full "." start)
                         (when (or (k/prefix? "java." full) (k/prefix? "clojure.lang." full)) (k/index-of full "$" start)))]
          (recur (k/+ dot 1))
          (k/substring full start (k/text-length full))))))
  (isInstance [c x] (is-instance? c x))
  (isAssignableFrom [c other] (subclass? other c))
  (hashCode [c] (.hashCode (jvm-class-name c)))
  (toString [c] (k/concat (cond (primitive-type? c) "" (interface? c) "interface " :else "class ") (jvm-class-name c))))

(defn- error-summary [e]
  (or (ex-message e) (class-name e)))

;; What / means when the JVM would know an operand to be a primitive double: dividing by zero does not throw.
(defn- ^{:operation :double-divide} ^{:returns :double} divide-as-doubles
  {:overloads #{:any-double}}
  [a b]
  (box-double (k// (unbox-double a) (unbox-double b))))
