(ns clojure.core)

(defn ^{:harmless :collection} make-hierarchy
  "An empty hierarchy, for derive and isa?."
  []
  {:parents {} :descendants {} :ancestors {}})

(def ^:private hierarchy-cell (k/array (make-hierarchy)))

(defn- current-hierarchy []
  (k/aget hierarchy-cell 0))

(defn- set-global-hierarchy! [h]
  (k/aset hierarchy-cell 0 h)
  (clear-multimethod-caches!))

;; Libraries read and alter this var of Clojure's.
(def ^:private ^:dynamic global-hierarchy (ExternalRoot. current-hierarchy set-global-hierarchy!))

(defn- derived? [h child parent]
  (contains? (get (:ancestors h) child) parent))

(defn- class-isa? [h child parent]
  (cond
    (jvm-bases child) (boolean (or (k/= parent Object) (some #(isa? h % parent) (array-seq (jvm-bases child) 0))))
    (not (k/type? parent)) (boolean (some #(derived? h % parent) (array-seq (k/type-ancestors child) 0)))
    (subclass? child parent) true
    (k/table-get inert-classes (k/type-name child)) (unavailable (k/concat "The ancestry of " (k/type-name child)))
    :else false))

(defn- each-isa? [h children parents]
  (and (k/= (count children) (count parents))
       (loop [index 0]
         (or (k/= index (count children))
             (and (isa? h (nth children index) (nth parents index)) (recur (k/+ index 1)))))))

(defn ^{:returns :boolean} isa?
  "True when child equals parent, or descends from it by class or by derive. Vectors compare item by item."
  {:reads :hierarchy}
  ([child parent] (isa? (current-hierarchy) child parent))
  ([h child parent]
   (cond
     (= child parent) true
     (derived? h child parent) true
     (k/type? child) (class-isa? h child parent)
     :else (and (vector? child) (vector? parent) (each-isa? h child parent)))))

(defn- union-or-nil [tags more]
  (let [all (reduce conj (or tags #{}) more)]
    (when (seq all) all)))

(defn parents
  "The set of what tag directly descends from, by class or by derive, or nil."
  {:reads :hierarchy}
  ([tag] (parents (current-hierarchy) tag))
  ([h tag] (union-or-nil (get (:parents h) tag) (when (k/type? tag) (bases tag)))))

(defn ancestors
  "The set of all that tag descends from, by class or by derive, or nil."
  {:reads :hierarchy}
  ([tag] (ancestors (current-hierarchy) tag))
  ([h tag]
   (let [derived (:ancestors h)]
     (union-or-nil (get derived tag)
                   (when (k/type? tag)
                     (mapcat #(cons % (get derived %)) (supers tag)))))))

(defn descendants
  "The set of all that descends from tag by derive, or nil. tag cannot be a class."
  {:reads :hierarchy}
  ([tag] (descendants (current-hierarchy) tag))
  ([h tag]
   (when (k/type? tag)
     (throw (UnsupportedOperationException. "Can't get descendants of classes")))
   (union-or-nil (get (:descendants h) tag) nil)))

(defn- check-derivation [holds? problem]
  (when-not holds?
    (throw (AssertionError. (k/concat "Assert failed: " problem)))))

(defn- hierarchy-part [h part]
  (or (get h part) (throw (NullPointerException. (str "A hierarchy needs " part)))))

(defn- relate
  "Adds every one of targets to the set that relation holds for each of sources."
  [relation sources targets]
  (reduce (fn [relation source] (assoc relation source (reduce conj (get relation source #{}) targets)))
          relation
          sources))

(defn- add-derivation [h tag parent]
  (let [above (hierarchy-part h :ancestors)
        below (hierarchy-part h :descendants)
        lower (cons tag (get below tag))
        upper (cons parent (get above parent))]
    {:parents (relate (hierarchy-part h :parents) [tag] [parent])
     :ancestors (relate above lower upper)
     :descendants (relate below upper lower)}))

(defn ^:declaration derive
  "Makes parent a parent of tag. Changes the global hierarchy, where names need a namespace, or returns a new h."
  {:changes :hierarchy}
  ([tag parent]
   (check-derivation (namespace parent) "the parent needs a namespace")
   (check-derivation (or (k/type? tag) (and (instance? Named tag) (namespace tag)))
                     "the tag must be a class or have a namespace")
   (set-global-hierarchy! (derive (current-hierarchy) tag parent)))
  ([h tag parent]
   (check-derivation (not= tag parent) "a tag cannot be its own parent")
   (check-derivation (or (k/type? tag) (instance? Named tag)) "the tag must be a class, keyword or symbol")
   (check-derivation (instance? Named parent) "the parent must be a keyword or symbol")
   (cond
     (contains? (get (:parents h) tag) parent) h
     (derived? h tag parent) (throw (Exception. (str tag " already has " parent " as ancestor")))
     (derived? h parent tag) (throw (Exception. (str "Cyclic derivation: " parent " has " tag " as ancestor")))
     :else (add-derivation h tag parent))))

(defn ^:declaration underive
  "Undoes a derive. Changes the global hierarchy, or returns a new h."
  {:changes :hierarchy}
  ([tag parent] (set-global-hierarchy! (underive (current-hierarchy) tag parent)))
  ([h tag parent]
   (let [links (hierarchy-part h :parents)]
     (if (contains? (get links tag) parent)
       (reduce-kv (fn [rebuilt child direct] (reduce #(add-derivation %1 child %2) rebuilt direct))
                  (make-hierarchy)
                  (assoc links tag (disj (get links tag) parent)))
       h))))
