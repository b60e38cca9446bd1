;; How a form crosses from janet to the compiler: as raw arrays, which src/session/forms-from-janet.ts reads.
;; A value without syntax stays where it is, and the code gets its number.
(ns clojure.core)

(def ^:private held-values (k/array))
(def ^:private held-numbers (k/table))

(defn- hold-value [x]
  (when-not (k/table-get held-numbers x)
    (k/table-put held-numbers x (k/alength held-values))
    (k/apush held-values x))
  (k/table-get held-numbers x))

(defn- out-of-reach [& _]
  (throw (IllegalStateException. "A macro cannot use a function or an object of the running program")))

(defn- held-value [number]
  (if (k/index? number (k/alength held-values))
    (k/aget held-values number)
    (out-of-reach)))

(defn- likeness
  "An expression for what macros see in place of a value that stays in janet."
  [x]
  (cond
    (k/fn? x) '(fn* [] (clojure.core/out-of-reach))
    (record? x) (list 'clojure.core/map->record (symbol (class-name x)) (list 'quote (into {} x)))
    (instance? Pattern x) (list 'clojure.core/re-pattern (str x))
    (instance? UUID x) (list 'clojure.core/read-uuid (str x))
    (instance? Date x) (list 'new 'java.util.Date (inst-ms x))
    (instance? BigInteger x) (list 'clojure.core/biginteger (str x))
    (instance? Namespace x) (list 'clojure.core/create-ns (list 'quote (symbol (str x))))
    :else '(new java.lang.Object)))

(defn- describe-collection [kind coll items describe]
  (k/array kind (describe (meta coll)) (reduce (fn [raw item] (k/apush raw (describe item))) (k/array) items)))

(defn- describe-form
  "With data-only?, throws on meeting anything that is lazy or has no syntax."
  [x data-only?]
  (let [describe (fn [inner] (describe-form inner data-only?))]
    (cond
      (or (nil? x) (boolean? x) (k/string? x)) x
      (and (k/narrow? x) (k/< -1000000000 x) (k/< x 1000000000)) x
      (k/char? x) (k/array "char" (k/char-code x))
      (keyword? x) (k/array "keyword" (namespace x) (name x))
      (symbol? x) (k/array "symbol" (describe (meta x)) (namespace x) (name x))
      (int? x) (k/array "long" (str x))
      (double? x) (k/array "double" (str x))
      (float? x) (k/array "made" (describe (list 'clojure.core/unchecked-float (double x))))
      (instance? BigInt x) (k/array "bigint" (str x))
      (ratio? x) (k/array "ratio" (str x))
      (decimal? x) (k/array "bigdec" (str x))
      (and data-only? (not (and (or (list? x) (vector? x) (map? x) (set? x))
                                (not (or (record? x) (sorted? x) (instance? PersistentQueue x))))))
      (out-of-reach)
      (class? x) (k/array "made" (describe (if (.startsWith (.getName x) "[")
                                             (list 'java.lang.Class/forName (.getName x))
                                             (symbol (.getName x)))))
      (and (var? x) (.ns x)) (k/array "made" (describe (list 'var (.toSymbol x))))
      (or (seq? x) (and (list? x) (not (instance? PersistentQueue x)))) (describe-collection "list" x x describe)
      (vector? x) (describe-collection "vector" x x describe)
      (set? x) (describe-collection "set" x x describe)
      (and (map? x) (not (record? x))) (describe-collection "map" x (mapcat identity x) describe)
      :else (k/array "held" (hold-value x) (describe (likeness x))))))

(defn- for-compiler [form]
  (if (k/knows-every-var?) form (describe-form form false)))

(def ^:private described-values (k/table))

(defslots Described [value answer])

(defn- describe-data
  "If a var holds plain data, a raw array of its description, or true when that is as last time. Otherwise nil."
  [v]
  (let [x (var-get v)
        earlier (k/table-get described-values v)]
    (if (and earlier (k/= (k/aget earlier :Described/value) x))
      (k/aget earlier :Described/answer)
      (let [description (try (k/array (describe-form x true)) (catch IllegalStateException _ nil))]
        (k/table-put described-values v (k/array x (when description true)))
        description))))
