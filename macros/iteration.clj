(ns clojure.core)

(defmacro while
  "Evaluates body again and again for as long as test is truthy."
  [test & body]
  `(loop [] (when ~test ~@body (recur))))

(defmacro dotimes
  "Evaluates body with the name bound to each long from 0 up to, but not including, the count."
  [bindings & body]
  (check-one-binding bindings)
  (let [index (nth bindings 0)
        times (nth bindings 1)
        limit (if (k/narrow? times) times (gensym "limit"))
        counting `(loop [~index 0] (when (< ~index ~limit) ~@body (recur (inc ~index))))]
    (if (symbol? limit)
      (list `let [limit (list `long times)] counting)
      counting)))

(defn- check-comprehension [bindings]
  (check-binding-pairs bindings)
  (when (keyword? (first bindings))
    (reject-form "needs a binding before its first modifier")))

(defn- after-modifiers
  "The clauses from the next binding on, or nil."
  [clauses]
  (if (keyword? (first clauses)) (recur (next (next clauses))) clauses))

(defn- under-modifiers
  "Wraps form in the modifiers at the start of clauses. A failed :when gives skip, and a failed :while stop."
  [clauses form skip stop]
  (let [modifier (first clauses)]
    (if (keyword? modifier)
      (let [argument (first (next clauses))
            inner (under-modifiers (next (next clauses)) form skip stop)]
        (cond
          (k/= modifier :let) (list `let argument inner)
          (k/= modifier :when) (list 'if argument inner skip)
          (k/= modifier :while) (list 'if argument inner stop)
          :else (reject-form (str "understands :let, :when and :while, but not " modifier))))
      form)))

(defn- modifier-among? [modifier clauses]
  (and (keyword? (first clauses))
       (or (k/= modifier (first clauses)) (recur modifier (next (next clauses))))))

(defn- doseq-loops [clauses body]
  (if (nil? clauses)
    (one-form body)
    (let [modifiers (next (next clauses))
          items (gensym "items")
          next-item `(recur (next ~items))
          inner (doseq-loops (after-modifiers modifiers) body)]
      `(loop [~items (seq ~(first (next clauses)))]
         (when ~items
           (let [~(first clauses) (first ~items)]
             ~(if (modifier-among? :while modifiers)
                (under-modifiers modifiers (list 'do inner next-item) next-item nil)
                (list 'do (under-modifiers modifiers inner nil nil) next-item))))))))

(defmacro doseq
  "Evaluates body for its effects on each combination of items, with the bindings and modifiers of for."
  [bindings & body]
  (check-comprehension bindings)
  (doseq-loops (form-seq bindings) body))

(defn- for-calls [clauses body]
  (let [modifiers (next (next clauses))
        inner (after-modifiers modifiers)
        walker (cond
                 inner `for-nested
                 (or (modifier-among? :when modifiers) (modifier-among? :while modifiers)) `for-items
                 :else `map)
        step (if inner
               (under-modifiers modifiers (for-calls inner body) nil `for-stop)
               (under-modifiers modifiers body `for-skip `for-stop))]
    (list walker (list `fn [(first clauses)] step) (first (next clauses)))))

(defmacro for
  "A lazy sequence of body for each combination of items, the last binding varying fastest.
  A binding may be followed by :let [bindings], :when test and :while test."
  [bindings body]
  (check-comprehension bindings)
  (when-not (seq bindings)
    (reject-form "needs at least one binding"))
  (for-calls (form-seq bindings) body))

(defmacro lazy-cat
  "Like concat, but evaluates each collection only when its items are needed."
  [& colls]
  (cons `concat (map-forms (fn [coll] (list `lazy-seq coll)) colls)))

(defmacro amap
  "A copy of the array, bound to result, with each item replaced by expr for that index."
  [array index result expr]
  `(let [source# ~array
         ~result (aclone source#)]
     (dotimes [~index (alength source#)]
       (aset ~result ~index ~expr))
     ~result))

(defmacro areduce
  "Binds result to init, then to expr for each index of the array, and gives the last value."
  [array index result init expr]
  `(let [size# (alength ~array)]
     (loop [~index 0 ~result ~init]
       (if (< ~index size#)
         (recur (inc ~index) ~expr)
         ~result))))
