;; Record literals, and the uses of #= that print-dup writes.
(ns jolt.reader)

(defn- require-read-eval [syntax]
  (when-not *read-eval*
    (fail syntax " is not allowed when *read-eval* is false")))

(defn- class-for [sym]
  (or (k/class-named (str sym)) (throw (ClassNotFoundException. (str sym)))))

(defn- from-arguments [object]
  (try
    (with-converted-fields object)
    (catch ClassCastException e
      (throw (IllegalArgumentException. (str "Unexpected param type: " (ex-message e)))))))

(defn- construct-record [tag form]
  (require-read-eval "Record construction syntax")
  (construct-type (class-for tag) form))

(defn- construct-type [type form]
  (let [tag (k/type-name type)
        fields (array-seq (k/type-fields type) 0)
        above (set (array-seq (k/type-ancestors type) 0))]
    (cond
      (and (vector? form) (not= (count form) (count fields)))
      (fail "Unexpected number of constructor arguments to class " tag ": got " (count form))

      (and (vector? form) (above IRecord)) (from-arguments (map->record type (zipmap fields form)))
      (and (vector? form) (above IType)) (from-arguments (reduce (fn [object x] (k/apush object x)) (k/make type) form))
      (and (map? form) (above IRecord) (every? keyword? (keys form))) (with-converted-fields (map->record type form))
      :else (fail "Unreadable constructor form starting with \"#" tag "\""))))

(defn- read-constructed [reader]
  (require-read-eval "#=")
  (let [form (read-form reader)
        argument (when (seq? form) (second form))]
    (case (if (seq? form) (str (first form)) :class)
      :class (class-for form)
      "java.lang.Integer." (box-int (Integer/parseInt argument))
      "java.lang.Short." (box-short (Short/parseShort argument))
      "java.lang.Byte." (box-byte (Byte/parseByte argument))
      "java.lang.Float." (box-float (unchecked-float (Double/parseDouble argument)))
      "java.math.BigInteger." (BigInteger. argument)
      "var" (or (k/var-named (str argument)) (fail "There is no var " argument))
      "find-ns" (find-ns argument)
      "clojure.lang.PersistentArrayMap/create" argument
      "clojure.lang.PersistentTreeMap/create" (into (sorted-map) argument)
      "clojure.lang.PersistentTreeSet/create" (into (sorted-set) argument)
      "clojure.lang.MapEntry/create" (MapEntry. (first argument) (second argument))
      "clojure.lang.APersistentVector$SubVector/create" argument
      (unavailable (str "#=" (pr-str form) ", which is not what print-dup writes,")))))
