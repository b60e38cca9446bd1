(ns clojure.core)

;; `hierarchy` is a reference, or nil for the global hierarchy.
;; `resolved` is a map from dispatch value to method, valid for the hierarchy `resolved-in`.
;; `quick` is a raw table that holds the same for values that compare by identity. Under itself as key it has
;; a raw table for pairs of such values, from the first to a raw table from the second to the method.
(defclass clojure.lang.MultiFn
  [name dispatchFn defaultDispatchVal hierarchy method-table preferences quick resolved resolved-in] [AFn Variadic]
  (invoke [this] ((method-for this (dispatchFn))))
  (invoke [this a]
    (let [value (if (k/keyword? dispatchFn) (keyword-get a dispatchFn) (dispatchFn a))]
      ((k/relay (or (k/table-get quick value) (method-for this value))) a)))
  (invoke [this a b] ((k/relay (method-for this (dispatchFn a b))) a b))
  (invoke [this a b c] ((k/relay (method-for this (dispatchFn a b c))) a b c))
  (invoke [this a b c d] ((k/relay (method-for this (dispatchFn a b c d))) a b c d))
  (invoke [this a b c d e] ((k/relay (method-for this (dispatchFn a b c d e))) a b c d e))
  (applyTo [this args] (apply (method-for this (apply dispatchFn args)) args))
  (methodForBoxes [this leading args]
    (let [opened (map-array (fn [x] (if (instance? Handoff x) (k/aget x 1) x)) leading)]
      (method-for this (apply dispatchFn (prepend-items opened args)))))
  (getMethod [this value] (cached-method-for this value))
  (getMethodTable [_] method-table)
  (getPreferTable [_] preferences)
  (addMethod [this value method] (change-methods! this (assoc method-table value method)))
  (removeMethod [this value] (change-methods! this (dissoc method-table value)))
  (reset [this]
    (set! preferences {})
    (change-methods! this {}))
  (preferMethod [this winner loser]
    (when (preferred? this loser winner)
      (throw (IllegalStateException. (str "Preference conflict in multimethod '" name "': "
                                          loser " is already preferred to " winner))))
    (set! preferences (assoc preferences winner (conj (get preferences winner #{}) loser)))
    (clear-method-cache! this)))

(defn- add-long-invokes!
  "Sends a multimethod's calls with 6 to 20 arguments through applyTo."
  []
  (let [spread (fn [multi & args] (.applyTo multi args))]
    (loop [arg-count 6]
      (when (k/<= arg-count 20)
        (k/add-method MultiFn (method-selector "invoke" (k/+ arg-count 1)) spread)
        (recur (k/+ arg-count 1))))))

(defn ^{:harmless :multimethod} ^{:reads :hierarchy} MultiFn/new [name dispatch default hierarchy]
  (add-long-invokes!)
  (when-not (or (nil? hierarchy) (instance? IDeref hierarchy))
    (throw (ClassCastException. "The :hierarchy of a multimethod must be a reference, such as a var")))
  (k/make MultiFn name dispatch default hierarchy {} {} (k/table) nil nil))

(defn- clear-method-cache! [^MultiFn multi]
  (set! (.-quick multi) (k/table))
  (set! (.-resolved multi) nil)
  multi)

;; A raw table whose keys are the multimethods with answers cached from the global hierarchy.
(def ^:private caching-multimethods (k/table))

(defn- clear-multimethod-caches! []
  (let [multis (k/table-keys caching-multimethods)]
    (loop []
      (when-let [multi (k/apop multis)]
        (k/table-put caching-multimethods (clear-method-cache! multi) nil)
        (recur)))))

(defn- change-methods! [^MultiFn multi methods]
  (set! (.-method-table multi) methods)
  (clear-method-cache! multi))

(defn- hierarchy-of [^MultiFn multi]
  (if-let [reference (.-hierarchy multi)] (.deref reference) (current-hierarchy)))

(defn- preferred? [^MultiFn multi a b]
  (let [preferences (.-preferences multi)
        h (hierarchy-of multi)
        ;; A preference passes from parent to child, and a vector has no parents.
        inherits? (fn [child parent] (if (vector? child) (= child parent) (isa? h child parent)))]
    (some (fn [preference]
            (and (inherits? a (key preference)) (some #(inherits? b %) (val preference))))
          preferences)))

(defn- outranks? [multi h a b]
  (cond
    (= a b) false
    (isa? h a b) true
    (isa? h b a) false
    :else (preferred? multi a b)))

(defn- best-method [^MultiFn multi h value]
  (let [methods (.-method-table multi)
        matches (reduce-kv (fn [found tag _] (if (isa? h value tag) (conj found tag) found)) [] methods)
        best (filterv (fn [tag] (not (some #(outranks? multi h % tag) matches))) matches)]
    (cond
      (k/= 0 (count matches)) (get methods (.-defaultDispatchVal multi))
      (k/= 1 (count best)) (get methods (nth best 0))
      :else (let [tied (if (seq best) best matches)]
              (throw (IllegalArgumentException.
                      (str "Multiple methods in multimethod '" (.-name multi) "' match dispatch value: " value
                           " -> " (nth tied 0) " and " (nth tied 1) ", and neither is preferred")))))))

(defn- compares-by-identity? [value]
  (or (k/keyword? value) (k/type? value) (k/string? value) (k/narrow? value) (k/char? value)
      (true? value) (false? value)))

(defn- inner-table! [table key]
  (or (k/table-get table key)
      (k/table-get (k/table-put table key (k/table)) key)))

(defn- remember-quickly!
  "Returns nil if the value cannot be a key of quick."
  [quick value method]
  (cond
    (compares-by-identity? value) (k/table-put quick value method)
    (and (pair? value) (compares-by-identity? (nth value 0)) (compares-by-identity? (nth value 1)))
    (k/table-put (inner-table! (inner-table! quick quick) (nth value 0)) (nth value 1) method)))

(defn- cached-method-for [^MultiFn multi value]
  (let [h (hierarchy-of multi)]
    (when-not (k/= h (.-resolved-in multi))
      (set! (.-resolved-in multi) h)
      (clear-method-cache! multi))
    (or (k/table-get (.-quick multi) value)
        (get (.-resolved multi) value)
        (let [method (or (get (.-method-table multi) value) (best-method multi h value))]
          ;; Nothing announces a change to a program's own hierarchy, so each call must come here to check it.
          (if (and (nil? (.-hierarchy multi)) (remember-quickly! (.-quick multi) value method))
            (k/table-put caching-multimethods multi true)
            (set! (.-resolved multi) (assoc (.-resolved multi) value method)))
          method))))

(defn- method-for [^MultiFn multi value]
  (or (k/table-get (.-quick multi) value)
      (when-let [pairs (and (pair? value) (k/table-get (.-quick multi) (.-quick multi)))]
        (when-let [seconds (k/table-get pairs (nth value 0))]
          (k/table-get seconds (nth value 1))))
      (cached-method-for multi value)
      (throw (IllegalArgumentException.
              (str "No method in multimethod '" (.-name multi) "' for dispatch value: "
                   (if (nil? value) "null" value))))))

(defn- ^{:effects :object} ^:declaration add-method
  {:changes :methods}
  [^:walked multifn dispatch-value ^:method method]
  (.addMethod (expect-instance MultiFn multifn) dispatch-value method))

(defn ^:declaration remove-method
  "Removes a multimethod's method for a dispatch value."
  {:changes :dispatch}
  [multifn dispatch-value]
  (.removeMethod (expect-instance MultiFn multifn) dispatch-value))

(defn ^:declaration remove-all-methods
  "Removes every method and preference of a multimethod."
  {:changes :dispatch}
  [multifn]
  (.reset (expect-instance MultiFn multifn)))

(defn ^:declaration prefer-method
  "Settles a tie between the methods for two dispatch values in favour of the first."
  {:changes :preferences}
  [multifn winner loser]
  (.preferMethod (expect-instance MultiFn multifn) winner loser))

(defn methods
  "A multimethod's map of dispatch values to methods."
  [multifn]
  (.getMethodTable (expect-instance MultiFn multifn)))

(defn get-method
  "The method that a multimethod would call for a dispatch value, or nil."
  [multifn dispatch-value]
  (.getMethod (expect-instance MultiFn multifn) dispatch-value))

(defn prefers
  "A multimethod's map from each preferred dispatch value to the set of those that it beats."
  [multifn]
  (.getPreferTable (expect-instance MultiFn multifn)))
