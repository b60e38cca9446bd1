;; What atoms, vars, refs and agents share: metadata, validators, watches and deref.
(ns clojure.core)

(defclass clojure.lang.AReference [meta] [IReference]
  (meta [_] meta)
  (resetMeta [_ m] (set! meta m))
  (alterMeta [this f args] (.resetMeta this (apply f (.meta this) args))))

;; A reference has a guard only once it has a validator or a watch, so most changes test one field
;; and most programs link none of this.
(defclass jolt.Guard [validator watches] []
  (checkState [_ state] (check-state validator state))
  (announceChange [_ reference old-state new-state]
    (loop [entries (seq watches)]
      (when entries
        (let [entry (first entries)]
          ((val entry) (key entry) reference old-state new-state))
        (recur (next entries))))))

(defclass clojure.lang.ARef [guard] [AReference IRef]
  (getValidator [_] (when guard (let [^Guard g guard] (.-validator g))))
  (setValidator [this f]
    (check-state f (.deref this))
    (let [^Guard g (guard-of this)]
      (set! (.-validator g) f)
      nil))
  (getWatches [this] (let [^Guard g (guard-of this)] (.-watches g)))
  (addWatch [this watch-key f]
    (let [^Guard g (guard-of this)]
      (set! (.-watches g) (assoc (.-watches g) watch-key f))
      this))
  (removeWatch [this watch-key]
    (let [^Guard g (guard-of this)]
      (set! (.-watches g) (dissoc (.-watches g) watch-key))
      this)))

(defn- guard-of [^ARef reference]
  (or (.-guard reference) (set! (.-guard reference) (Guard. nil {}))))

(defn- check-state [validator state]
  (when validator
    (when-not (try
                (validator state)
                (catch RuntimeException e (throw e))
                (catch Exception e (throw (IllegalStateException. "Invalid reference state" e))))
      (throw (IllegalStateException. "Invalid reference state")))))

(defn- configure-reference
  "Applies the :meta and :validator of an options map, and returns the reference."
  [reference options]
  (when-let [m (:meta options)]
    (.resetMeta reference (expect-instance IPersistentMap m)))
  (when-let [validator (:validator options)]
    (.setValidator reference (expect-instance IFn validator)))
  reference)

(defn deref
  "The current value of a reference, also written @ref. Waits for a future or a promise: if timeout-ms
  is given, for that long at most, and then returns timeout-val."
  {:forces-delay true, :inspects true, :reads-var true}
  ([ref]
   (cond
     (instance? Atom ref) (let [^Atom a ref] (.-state a))
     (instance? Volatile ref) (let [^Volatile v ref] (.-state v))
     :else (.deref (if (instance? IDeref ref) ref (expect-instance Future ref)))))
  ([ref timeout-ms timeout-val]
   (.deref (if (instance? IBlockingDeref ref) ref (expect-instance Future ref)) timeout-ms timeout-val)))

(defn ^{:returns :boolean} realized?
  "True once a delay, future, promise or lazy sequence has its value."
  [x]
  (.isRealized (expect-instance IPending x)))

(defn add-watch
  "Calls (fn key reference old new) after each change to the reference. Replaces any watch with that key."
  {:changes :object}
  [reference key fn]
  (.addWatch (expect-instance IRef reference) key fn))

(defn remove-watch
  "Removes the watch that was added under key."
  {:changes :object}
  [reference key]
  (.removeWatch (expect-instance IRef reference) key))

(defn set-validator!
  "Makes the reference refuse any state for which validator-fn is falsey or throws. Nil removes the validator."
  {:changes :object}
  [iref validator-fn]
  (.setValidator (expect-instance IRef iref) validator-fn))

(defn get-validator
  "The reference's validator, or nil."
  [iref]
  (.getValidator (expect-instance IRef iref)))

(defn alter-meta!
  "Sets the metadata of a reference or namespace to (apply f its-metadata args), and returns that."
  {:changes :metadata}
  [iref f & args]
  (.alterMeta (expect-instance IReference iref) f args))

(defn reset-meta!
  "Replaces the metadata of a reference or namespace, and returns it."
  {:changes :metadata}
  [iref metadata-map]
  (.resetMeta (expect-instance IReference iref) metadata-map))
