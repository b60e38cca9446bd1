(ns jolt.editor
  "What the nREPL server does in the running program. Each public function takes one map, and gives plain data."
  (:require [clojure.pprint :as pprint]
            [clojure.walk :as walk]))

(defn- tidy-symbol
  "A symbol as one would write it in the current namespace."
  [sym]
  (let [short (symbol (name sym))
        home (symbol (namespace sym))
        referred (get (ns-map *ns*) short)]
    (if (and (var? referred) (= sym (symbol referred)))
      short
      (or (some (fn [[alias space]] (when (= home (ns-name space)) (symbol (str alias) (name sym))))
                (ns-aliases *ns*))
          sym))))

(defn- expand-first
  "Expands once the first macro call in a form, outermost first."
  [form]
  (let [done (volatile! false)]
    (walk/prewalk (fn [x]
                    (let [expansion (if (or @done (not (seq? x))) x (macroexpand-1 x))]
                      (when-not (identical? x expansion) (vreset! done true))
                      expansion))
                  form)))

(defn expansion
  "The expansion of the text under :code, laid out as code."
  [{:keys [code expander display-namespaces print-meta]}]
  (let [expand (case expander
                 "macroexpand-1" macroexpand-1
                 "macroexpand-all" walk/macroexpand-all
                 "macroexpand-step" expand-first
                 macroexpand)
        show (case display-namespaces
               "none" (comp symbol name)
               "tidy" tidy-symbol
               identity)
        form (walk/prewalk (fn [x] (if (qualified-symbol? x) (with-meta (show x) (meta x)) x))
                           (expand (read-string {:read-cond :allow} code)))]
    (binding [*print-meta* (some? print-meta) *print-length* nil *print-level* nil]
      {:expansion (pprint/write form :stream nil :dispatch pprint/code-dispatch)})))

(defn undefine
  "Removes the var or alias that :sym names."
  [{text :sym}]
  (let [sym (symbol text)
        qualifier (some-> (namespace sym) symbol)
        short (symbol (name sym))]
    (if qualifier
      (ns-unmap (get (ns-aliases *ns*) qualifier qualifier) short)
      (do (ns-unalias *ns* short) (ns-unmap *ns* short)))
    {}))

(defn undefine-all
  "Removes the current namespace's own vars, its aliases, and what it refers to outside clojure.core."
  [_]
  (let [core (the-ns 'clojure.core)]
    (doseq [[sym v] (ns-map *ns*) :when (and (var? v) (not= core (:ns (meta v))))]
      (ns-unmap *ns* sym))
    (doseq [alias (keys (ns-aliases *ns*))]
      (ns-unalias *ns* alias))
    {}))

(defn unload
  "Removes the :namespaces."
  [{:keys [namespaces]}]
  (run! (comp remove-ns symbol) namespaces)
  {})

(defn load-namespaces
  "Requires the :namespaces, and with :reload even those that are loaded."
  [{:keys [namespaces reload]}]
  (doseq [label namespaces]
    ;; As for an ns form, a compile error stays one, and so keeps its place.
    (#'clojure.core/as-directive #(apply require (symbol label) (when reload [:reload]))))
  {})

(defn call-hook
  "Calls the function with the full name under :hook, and says whether there is one."
  [{:keys [hook]}]
  (when-let [f (resolve (symbol hook))]
    (f)
    {:called "true"}))

(def ^:private shown-characters 65536)

(defn- shown [x]
  (text-within shown-characters (fn [writer] (pr-on x writer))))

(defn- frame-data [frame]
  (let [[label file line] (array-seq frame 0)
        sym (symbol label)]
    {:name label :var label :ns (namespace sym) :fn (name sym) :method "invoke" :file file :line line
     :type "clj" :flags ["clj" "project"]}))

(defn- causes-of [exception]
  (for [e (take 100 (take-while some? (iterate ex-cause exception)))]
    {:class (class-name e)
     :message (ex-message e)
     :data (some-> (ex-data e) shown)
     :stacktrace (map frame-data (take 200 (array-seq (frames-of e) 0)))}))

(defn last-causes
  "The latest exception and its causes, each with its frames."
  [_]
  {:causes (causes-of *e)})
