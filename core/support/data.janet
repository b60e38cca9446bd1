# Constant data, written as it looks in Clojure. A comma goes before anything that Janet has no notation for.

# `other` gives the code for a symbol, or for a list from its form and a function for its items.
(defn kernel/data-code [form other]
  (defn items [] (map |(kernel/data-code $ other) form))
  (cond
    (symbol? form) (other form nil)
    (not (tuple? form)) form
    (= :brackets (tuple/type form)) ~(jolt/vector ,;(items))
    (= 'unquote (get form 0)) (in form 1)
    (other form items)))

(defmacro jolt/data [form]
  (kernel/data-code form nil))

# `places` has the line and column of each list, or zeros for one that has none.
(defmacro jolt/quote [form &opt places]
  (var lists 0)
  (defn other [form items]
    (if items
      (let [line (get places (* 2 lists) 0)
            column (get places (+ (* 2 lists) 1))
            made (do (++ lists) ~(rt/array->list ,(items)))]
        (if (> line 0) ~(clj/with-meta ,made (jolt/map :line ,line :column ,column)) made))
      (if-let [slash (if (not= '/ form) (string/find "/" form))]
        ~(jolt/symbol ,(string/slice form 0 slash) ,(string/slice form (+ slash 1)))
        ~(jolt/symbol nil ,(string form)))))
  (kernel/data-code form other))

# A map with keyword keys, in code that runs once.
(defmacro jolt/map [& entries]
  ~(jolt/map-of (rt/keyword-layout ,(map first (partition 2 entries))) ,;entries))
