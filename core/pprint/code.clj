;; The layout of code.
(ns clojure.pprint)

;; Inside #(…), a map from its parameters to the names that they print as.
(def ^:private ^:dynamic *parameter-names* nil)

(defn- space-then [break]
  (.write *out* " ")
  (pprint-newline break))

(defn- write-each
  "Writes each item after a space and a break. breaks are the kinds of the first few; the rest are :linear."
  [items & breaks]
  (loop [items (seq items) breaks breaks]
    (when items
      (space-then (or (first breaks) :linear))
      (when-not (write-out (first items))
        (recur (next items) (next breaks))))))

(defn- write-call
  "Writes a list whose later lines are indented by indent, and calls write-operands on the items after its head."
  [form indent write-operands]
  (pprint-logical-block :prefix "(" :suffix ")"
    (pprint-indent :block indent)
    (when (seq form)
      (write-out (first form))
      (write-operands (next form)))))

(defn- write-pairs [items]
  (write-separated (partition-all 2 items)
                   (fn [[left & right]]
                     (pprint-logical-block
                       (write-out left)
                       (write-each right :miser)))
                   " "
                   :linear))

(defn- write-clauses [clauses]
  (when (seq clauses)
    (space-then :linear)
    (write-pairs clauses)))

(defn- keep-space-then-miser
  "The JVM leaves this space at the end of the line when it takes the break."
  []
  (.write *out* " ")
  (pprint-indent :block 1)
  (pprint-newline :miser))

(defn- write-defn-operands [[name & more :as operands]]
  (when operands
    (keep-space-then-miser)
    (write-out name)
    (write-each more (when (vector? (first more)) :miser))))

(defn- write-let-operands [[bindings & body :as operands]]
  (if (vector? bindings)
    (do (keep-space-then-miser)
        (pprint-logical-block :prefix "[" :suffix "]" (write-pairs bindings))
        (space-then :linear)
        (write-separated body write-out " " :linear))
    (write-each operands)))

(defn- write-function-literal [[_ parameters body :as form]]
  (if (vector? parameters)
    (binding [*parameter-names* (if (next parameters)
                                  (zipmap parameters (map #(str "%" (inc %)) (range)))
                                  (zipmap parameters ["%"]))]
      (write-collection "#(" body " " :linear ")"))
    (write-call form 1 write-each)))

(defn- write-library-spec [spec]
  (if (and (sequential? spec) (= 3 (count spec)) (keyword? (second spec)))
    (let [[library option value] spec]
      (pprint-logical-block :prefix (if (vector? spec) "[" "(") :suffix (if (vector? spec) "]" ")")
        (cl-format true "~w ~w " library option)
        (if (sequential? value)
          (write-collection (if (vector? value) "[" "(") value " " :fill (if (vector? value) "]" ")"))
          (write-out value))))
    (pprint-logical-block :prefix (if (vector? spec) "[" "(") :suffix (if (vector? spec) "]" ")")
      (cl-format true "~w ~:i~{~w~^ ~:_~}" (first spec) (rest spec)))))

(defn- write-ns-clause [clause]
  (if (sequential? clause)
    (pprint-logical-block :prefix (if (vector? clause) "[" "(") :suffix (if (vector? clause) "]" ")")
      (write-out (first clause))
      (when (next clause) (.write *out* " "))
      (pprint-indent :current 0)
      (loop [specs (next clause) break nil]
        (when-let [[spec] specs]
          (when break (space-then break))
          (if (sequential? spec) (write-library-spec spec) (write-out spec))
          (recur (next specs) (if (sequential? spec) :linear :fill)))))
    (write-out clause)))

(defn- write-ns-operands [[ns-name & parts]]
  (keep-space-then-miser)
  (write-out ns-name)
  (doseq [[index part] (map-indexed vector parts)]
    (if (or (zero? index) (not (sequential? (nth parts (dec index)))))
      (pprint-newline :mandatory)
      (pprint-newline :linear))
    (if (string? part) (.write *out* (str \" part \")) (write-ns-clause part))))

(defn- write-code [[head & operands :as form]]
  (case (when (and (symbol? head) (contains? #{nil "clojure.core"} (namespace head))) (name head))
    ("def" "defonce" "." ".." "->" "locking" "struct" "struct-map") (write-call form 0 #(write-each % :miser))
    ("if" "if-not" "when" "when-not") (write-call form 1 #(write-each % :miser))
    ("defn" "defn-" "defmacro" "fn") (write-call form 1 write-defn-operands)
    ("let" "loop" "binding" "with-local-vars" "with-open" "when-let" "if-let" "doseq" "dotimes" "when-first")
    (write-call form 1 write-let-operands)
    "cond" (write-call form 1 write-clauses)
    "condp" (write-call form 1 (if (> (count operands) 2)
                                 #(do (write-each (take 2 %) :miser :miser) (write-clauses (drop 2 %)))
                                 write-each))
    "fn*" (write-function-literal form)
    "ns" (write-call form 1 (if operands write-ns-operands write-each))
    (write-call form 1 write-each)))

(defmulti code-dispatch
  "The dispatch function that lays values out as Clojure code."
  type)

(defmethod code-dispatch ISeq [form]
  (when-not (write-abbreviated form)
    (write-code form)))

(defmethod code-dispatch Symbol [sym]
  (if-let [shown (get *parameter-names* sym)] (print shown) (write-atom sym)))

(defmethod code-dispatch :default [x] (simple-dispatch x))
