;; Refs. Transactions take turns under one lock, so none ever conflicts or retries.
(ns clojure.core)

(defclass clojure.lang.Ref [state min-history max-history] [ARef Variadic]
  (deref [this]
    (let [transaction (current-transaction)
          ^RefChange change (when transaction (change-of transaction this))]
      (if change (.-value change) state)))
  (applyTo [this args] (apply (.deref this) args))
  (getMinHistory [_] min-history)
  (getMaxHistory [_] max-history)
  (getHistoryCount [_] 0)
  (setMinHistory [this n] (set! min-history n) this)
  (setMaxHistory [this n] (set! max-history n) this))

;; What a transaction did to one ref. commutes is a vector of functions to apply again when it commits.
(defclass jolt.RefChange [target value assigned commutes] [])

;; changes is a raw array in the order of first use, and by-ref a raw table of the same.
(defclass jolt.Transaction [changes by-ref sends] [])

(def ^:private transaction-lock (ReentrantLock.))
(def ^:private task-transactions (k/table))

(defn- current-transaction []
  (k/table-get task-transactions (k/current-task)))

(defn- change-of [^Transaction transaction reference]
  (k/table-get (.-by-ref transaction) reference))

(defn- required-transaction []
  (or (current-transaction) (throw (IllegalStateException. "No transaction running"))))

(defn- begin-change [reference]
  (let [^Ref target (expect-instance Ref reference)
        ^Transaction transaction (required-transaction)]
    (or (change-of transaction target)
        (let [change (RefChange. target (.-state target) false [])]
          (k/table-put (.-by-ref transaction) target change)
          (k/apush (.-changes transaction) change)
          change))))

(defn- settle-change [^RefChange change]
  (let [^Ref target (.-target change)]
    (when-not (.-assigned change)
      (set! (.-value change) (reduce (fn [x f] (f x)) (.-state target) (.-commutes change))))
    (when-let [guard (.-guard target)]
      (.checkState guard (.-value change)))))

(defn- store-change
  "Returns a function that tells the ref's watches."
  [^RefChange change]
  (let [^Ref target (.-target change)
        old (.-state target)]
    (set! (.-state target) (.-value change))
    (fn []
      (when-let [guard (.-guard target)]
        (.announceChange guard target old (.-value change))))))

(defn- commit
  "Stores the changes if all are valid. Returns the functions to call once the transaction is over."
  [^Transaction transaction]
  (let [changes (array-seq (.-changes transaction) 0)]
    (run! settle-change changes)
    (into (mapv store-change changes) (.-sends transaction))))

(defn- run-in-transaction [f]
  (if (current-transaction)
    (f)
    (let [transaction (Transaction. (k/array) (k/table) [])]
      (.lock transaction-lock)
      (k/table-put task-transactions (k/current-task) transaction)
      (let [[result effects] (try
                               [(f) (commit transaction)]
                               (finally
                                 (k/table-put task-transactions (k/current-task) nil)
                                 (.unlock transaction-lock)))]
        (run! (fn [effect] (effect)) effects)
        result))))

(defn ref
  "A reference that changes only inside dosync. The options are :meta, :validator, :min-history and :max-history."
  {:makes :state}
  ([x] (Ref. nil nil x 0 10))
  ([x & options]
   (let [options (apply hash-map options)]
     (configure-reference (Ref. nil nil x (or (:min-history options) 0) (or (:max-history options) 10)) options))))

(defn ref-set
  "In a transaction, sets a ref to val and returns that."
  {:changes :ref}
  [ref val]
  (let [^RefChange change (begin-change ref)]
    (when (seq (.-commutes change))
      (throw (IllegalStateException. "Can't set after commute")))
    (set! (.-assigned change) true)
    (set! (.-value change) val)))

(defn alter
  "In a transaction, sets a ref to (apply fun its-value args) and returns that."
  {:changes :ref, :reset-by ref-set}
  [ref fun & args]
  (ref-set ref (apply fun (ensure ref) args)))

(defn commute
  "Like alter, for a function whose order among transactions does not matter. It is called again at the commit."
  {:changes :ref}
  [ref fun & args]
  (let [^RefChange change (begin-change ref)
        step (fn [x] (apply fun x args))]
    (set! (.-commutes change) (conj (.-commutes change) step))
    (set! (.-value change) (step (.-value change)))))

(defn ensure
  "In a transaction, the value of a ref, which no other transaction can change meanwhile."
  [ref]
  (required-transaction)
  (.deref (expect-instance Ref ref)))

(defn ref-history-count
  "How many earlier values a ref keeps: none, as no transaction ever needs one."
  [ref]
  (.getHistoryCount (expect-instance Ref ref)))

(defn ref-min-history
  "A ref's :min-history option. With n, sets it and returns the ref."
  ([ref] (.getMinHistory (expect-instance Ref ref)))
  ([ref n] (.setMinHistory (expect-instance Ref ref) n)))

(defn ref-max-history
  "A ref's :max-history option. With n, sets it and returns the ref."
  ([ref] (.getMaxHistory (expect-instance Ref ref)))
  ([ref n] (.setMaxHistory (expect-instance Ref ref) n)))

(defclass clojure.lang.LockingTransaction [] [])

(defn LockingTransaction/isRunning [] (some? (current-transaction)))
