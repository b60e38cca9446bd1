// The definitions that generated expressions use. Those of `tools` are in a namespace of their own.

export const tools = `(def effects (atom []))
(defn note [value] (swap! effects conj value) value)
(defn twice [n] (+ n n))
(defn halve-until [n times] (if (pos? times) (recur (quot (+ n 1) 2) (dec times)) n))
(defn checked [n] (if (== n 2) (throw (ex-info "two" {})) n))
(defn small? [n] (< n 3))
(defn weigh [a b] (+ a (* 2 b)))
(defn sum-of ([] 0) ([a] a) ([a b & more] (reduce + (+ a b) more)))
(defn scale [n & {:keys [by] :or {by 1}}] (* n by))
(defn scaled-long ^long [^long n] (* n 3))
(defn halved [n] (/ n 2))
(def scaled (comp inc (partial * 3)))
(def doubling (comp (map twice) (remove zero?)))
(defn adder [n] (fn [x] (+ x n)))
(defn above [n] #(> % n))
(defn both [f g] (fn [x] (g (f x))))
(defn times [n f x] (loop [n (min n 4) x x] (if (pos? n) (recur (dec n) (f x)) x)))
(defn fold-left [f init items] (loop [a init items (seq items)] (if items (recur (f a (first items)) (next items)) a)))
(defn sum-by [f items] (reduce + 0 (map f items)))
(defn count-if [pred items] (count (filter pred items)))
(defn find-first [pred items] (first (filter pred items)))
(defn kept [pred f items] (->> items (filter pred) (map f)))
(defn map-over [f items] (lazy-seq (when-let [s (seq items)] (cons (f (first s)) (map-over f (rest s))))))
(defn countdown [n] (take-while #(> % -3) (iterate dec n)))
(def origin [0 0])
(defn pair-of [n] [n (inc n)])
(defn flip [[a b]] [b a])
(def blank {:p 0 :q 0})
(defrecord State [p q])
(defn state-of [n] {:p n :q (dec n)})
(defn put [m k v] (assoc m k v))
(defn tally [state n] (-> state (update :p + n) (update :q inc)))
(defn size-of [coll] (if (empty? coll) 0 (count coll)))
(defn probed [coll] (loop [i 0 n 0] (if (< i 3) (recur (inc i) (+ n (get coll i 0))) n)))
(defn same [value] value)
(defn held [v m] {:v v :m m})
(defn later [v m] (fn [] [v m]))
(defn look [seen] (if (fn? seen) (seen) seen))
(def unlikely (first (shuffle [false])))
(defn settle [value] (if (seq? value) (doall value) value))
(defn failure [e]
  (cond (instance? ArithmeticException e) :arithmetic, (ex-data e) :checked, :else :error))
(defmacro report [index code]
  \`(do (reset! effects []) (prn ~index (try (settle ~code) (catch Exception e# (failure e#))) @effects)))
`;

export const effectfulTools = `(defn noted [items] (lazy-seq (when-let [[x & more] (seq items)] (cons (note x) (noted more)))))
(defn rows [sizes] (map (fn [n] (noted (range n))) sizes))
(defmacro table [n x] (into {} (for [i (range n)] [(keyword (str "k" i)) \`[(inc ~x) (dec ~x) (str ~x)]])))
(defn spying [rf] (fn ([] (rf)) ([a] (rf a)) ([a x] (when (and (coll? a) (< (count a) 75)) (note a)) (rf a x))))
(defn running-sum [rf] (let [sum (volatile! 0)] (fn ([] (rf)) ([a] (rf a)) ([a x] (rf a (vswap! sum + x))))))
(defn until-sum [limit]
  (fn [rf]
    (let [sum (volatile! 0)]
      (fn ([] (rf))
          ([a] (rf (unreduced (rf a @sum))))
          ([a x] (let [old @sum] (vreset! sum (+ old x)) (if (> old limit) (reduced a) (rf a old))))))))
`;

export const reducibleTools = `(defn forgiving [rf] (fn ([] (rf)) ([a] (rf a)) ([a x] (try (rf a x) (catch ArithmeticException _ a)))))
(defn retrying [items]
  (reify clojure.lang.IReduceInit
    (reduce [_ f init] (reduce (fn [a x] (f a 0) (f a x)) init items))))
(deftype Replaying [items]
  clojure.lang.IReduceInit
  (reduce [_ f init] (let [half (unreduced (reduce f init (take 2 items)))] (reduce f half items) half))
  clojure.lang.IKVReduce
  (kvreduce [_ f init] (reduce-kv (fn [a k x] (let [b (f a k x)] (f b 0 0) b)) init items)))
(deftype Counting [n]
  clojure.core.protocols/CollReduce
  (coll-reduce [this f] (clojure.core.protocols/coll-reduce this f (f)))
  (coll-reduce [_ f init] (let [a (reduce f init (range n))] (f a 1) a)))
`;

/** State that macros read, in the main namespace. */
export const macroState = `(def level (atom 0))
(def system {:level level})
(def setting 0)
(def enrolled (atom #{}))
(defmulti weight identity)
(defmethod weight :default [_] 0)
(let [counter (volatile! 0)] (defn count! [] (vswap! counter inc)) (defn counted [] @counter))
(defmacro level-now [] @level)
(defmacro setting-now [] setting)
(defmacro weight-now [] (weight :w))
(defmacro count-now [] (counted))
(defmacro enrol [form] (swap! enrolled conj (str form)) form)
`;

/** One of these comes before each expression, and changes what the macros in it read. */
export const changes: string[] = [
  "(swap! level inc)",
  "(alter-var-root #'setting + 3)",
  "(swap! (:level system) - 5)",
  "(defmethod weight :w [_] INDEX)",
  "(count!)",
  "(doseq [box [level]] (reset! box INDEX))",
  "(def setting (+ setting @level))",
];

/** Vars for one expression to redefine, and callers that could have copies of them. N stands for its number. */
export const redefinable = `(def limit-N 3)
(defn step-N [x] (+ x 1))
(defn size-N [v] (count v))
(defn pair-N [x] [(step-N x) 1])
(defn via-N [x] (* 2 (step-N x)))
(def held-N (comp - step-N))
(defn limited-N [x] (min x limit-N))
(defn stepped-N [v] (map via-N v))
(defn summed-N [v] (loop [i 0 a 0] (if (< i 2) (let [[x y] (pair-N i)] (recur (inc i) (+ a x y (size-N v)))) a)))
(defn filled-N [n] (loop [i 0 v (vec (range 33))] (if (< i n) (recur (inc i) (conj v (size-N v))) v)))`;

/** One of these follows the first runs of such an expression, as it might at a REPL. */
export const laterDefinitions: string[] = [
  "(defn step-N [x] (- x 0.5))",
  "(def limit-N -1)",
  "(defn pair-N [x] [0.5 x])",
  "(defn via-N [x] (step-N (step-N x)))",
  "",
];
