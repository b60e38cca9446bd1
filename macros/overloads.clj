;; Methods of one name and arity that differ in their hints. The JVM picks one as it compiles; here the arguments do.
(ns clojure.core)

(defn- array-of? [x component-name]
  (when-let [component (some-> (class x) (.getComponentType))]
    (= component-name (if (.isPrimitive component) (.getName component) "object"))))

(defn- hint-test
  "A form that is true when the value of arg suits the hint on param, or nil if any value does."
  [param arg]
  (when-let [tag (get (meta param) :tag)]
    (case (str tag)
      ("Object" "java.lang.Object") nil
      ("long" "int" "short" "byte") `(int? ~arg)
      ("double" "float") `(float? ~arg)
      "char" `(char? ~arg)
      "boolean" `(boolean? ~arg)
      ("longs" "ints" "shorts" "bytes" "doubles" "floats" "chars" "booleans" "objects")
      `(array-of? ~arg ~(apply str (butlast (str tag))))
      `(instance? ~(if (string? tag) `(Class/forName ~tag) tag) ~arg))))

(defn- dispatching-method
  "One method that runs the overload whose hints fit, trying those with the most hints first."
  [overloads]
  (let [[method-name params] (first overloads)
        args (mapv (fn [_] (gensym "arg")) params)
        clauses (for [[_ own-params & body] overloads]
                  {:tests (keep identity (map hint-test (rest own-params) (rest args)))
                   :body `(let [~@(interleave own-params args)] ~@body)})
        ordered (sort-by #(- (count (:tests %))) clauses)]
    (when-not (apply distinct? (map (fn [[_ own-params]] (map #(get (meta %) :tag) (rest own-params))) overloads))
      (reject-form (str "defines " method-name " twice with the same parameters")))
    (with-meta `(~method-name ~args (cond ~@(mapcat (fn [{:keys [tests body]}] [`(and ~@tests) body]) (butlast ordered))
                                          :else ~(:body (last ordered))))
      (meta (first overloads)))))

(defn- merge-overloads [methods]
  (let [signature (fn [method] (k/concat (name (first method)) ":" (k/integer-text (count (second method)))))
        seen (k/table)]
    (run! (fn [method]
            (k/table-put seen (signature method) (conj (or (k/table-get seen (signature method)) []) method)))
          methods)
    (seq (keep (fn [method]
                 (let [overloads (k/table-get seen (signature method))]
                   (cond
                     (k/= 1 (count overloads)) method
                     (identical? method (first overloads)) (dispatching-method overloads))))
               methods))))
