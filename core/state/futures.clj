;; Promises and futures.
(ns clojure.core)

(defn- wait-millis
  "A duration as a host number, no longer than a host's timer can wait."
  [millis]
  (let [duration (unbox-double millis)
        longest 1000000000000]
    (cond
      (k/> duration longest) longest
      (k/> duration 0) duration
      :else 0)))

(defn- unit-millis
  "A duration in a TimeUnit, as milliseconds to wait."
  [duration unit]
  (wait-millis (k// (unbox-double (.toMicros unit duration)) 1000)))

(defn- interruption [sleeping?]
  (InterruptedException. (when sleeping? "sleep interrupted")))

(defn- check-interrupt []
  (when-let [exception (k/take-interrupt)]
    (throw (exception false))))

(defclass jolt.Promise [signal delivered value] [AFn IDeref IBlockingDeref IPending]
  (deref [_]
    (check-interrupt)
    (k/await signal nil)
    value)
  (deref [_ timeout-ms timeout-val]
    (check-interrupt)
    (if (k/await signal (wait-millis timeout-ms)) value timeout-val))
  (isRealized [_] (k/raised? signal))
  (invoke [this x]
    (when-not delivered
      (set! delivered true)
      (set! value x)
      (k/raise signal)
      this)))

(defn ^{:harmless :object} promise
  "A value that is supplied later, once, by deliver. Dereferencing waits for it."
  []
  (Promise. (k/signal) false nil))

(defn deliver
  "Gives a promise its value, unless it has one."
  {:changes :object}
  [promise val]
  (promise val))

(definterface java.util.concurrent.Future []
  (deref [this] (.get this))
  (deref [this timeout-ms timeout-val]
    (try
      (.get this timeout-ms TimeUnit/MILLISECONDS)
      (catch TimeoutException _ timeout-val)))
  (resultNow [this]
    (if (and (.isDone this) (not (.isCancelled this)))
      (try
        (.get this)
        (catch ExecutionException _ (throw (IllegalStateException. "Task completed with exception"))))
      (throw-no-outcome this)))
  (exceptionNow [this]
    (if (and (.isDone this) (not (.isCancelled this)))
      (or (try (.get this) nil (catch ExecutionException e (ex-cause e)))
          (throw (IllegalStateException. "Task completed with a result")))
      (throw-no-outcome this))))

(defn- throw-no-outcome [f]
  (throw (IllegalStateException. (if (.isCancelled f) "Task was cancelled" "Task has not completed"))))

;; A result that is yet to come. task is the one that works on it. done is raised when it comes, or by cancelling.
(defclass jolt.Outcome [done task cancelled value failure] [Future]
  (deref [this]
    (k/await done nil)
    (.report this))
  (deref [this timeout-ms timeout-val]
    (if (k/await done (wait-millis timeout-ms)) (.report this) timeout-val))
  (get [this] (.deref this))
  (get [this timeout unit]
    (if (k/await done (unit-millis timeout unit))
      (.report this)
      (throw (TimeoutException.))))
  (report [_]
    (cond
      cancelled (throw (CancellationException.))
      failure (throw (unless-unavailable (ExecutionException. failure)))
      :else value))
  (isDone [_] (or cancelled (k/raised? done)))
  (isCancelled [_] cancelled)
  (cancel [this interrupt?]
    (if (.isDone this)
      false
      (do (set! cancelled true)
          (k/raise done)
          (when interrupt?
            (k/interrupt task interruption))
          true))))

(defclass jolt.Task [] [Outcome IDeref IBlockingDeref IPending]
  (isRealized [this] (.isDone this)))

(def ^:private accepting-tasks (k/array true))

(defn shutdown-agents
  "Refuses new futures and agent actions. Those under way still finish."
  []
  (k/aset accepting-tasks 0 false)
  nil)

(defn- task-rejection []
  (RejectedExecutionException. "No task is accepted after shutdown-agents"))

(defn ^:runs-once future-call
  "Calls f in a concurrent task, under the current bindings. Dereferencing the result waits for its value."
  [f]
  (when-not (k/aget accepting-tasks 0)
    (throw (task-rejection)))
  (let [^Task t (Task. (k/signal) nil false nil nil)
        frame (k/bindings)
        run (fn []
              (when-not (.-cancelled t)
                (k/set-bindings frame)
                (try
                  (set! (.-value t) (f))
                  (catch Throwable e (set! (.-failure t) e)))))]
    (set! (.-task t) (k/spawn run (.-done t)))
    t))

(defn ^{:returns :boolean} future?
  "True for a future."
  [x]
  (instance? Future x))

(defn future-done?
  "True once a future has finished or was cancelled."
  [f]
  (.isDone (expect-instance Future f)))

(defn future-cancel
  "Cancels a future unless it has finished, and returns whether it did."
  [f]
  (.cancel (expect-instance Future f) true))

(defn future-cancelled?
  "True for a future that was cancelled."
  [f]
  (.isCancelled (expect-instance Future f)))

(def ^:private pmap-lookahead 32)

(defn- deref-behind
  "The values of futures. Each step also realises one more of ahead, a later part of the same sequence."
  [futures ahead]
  (lazy-seq
   (when-let [remaining (seq futures)]
     (let [later (next ahead)]
       (cons (deref (first remaining)) (deref-behind (rest remaining) later))))))

(defn ^{:returns :seq} pmap
  "Like map, but each call runs in a future, a little ahead of the consumer."
  ([f coll]
   (let [futures (map (fn [x] (future (f x))) coll)]
     (deref-behind futures (drop pmap-lookahead futures))))
  ([f coll & colls]
   (pmap (fn [args] (apply f args)) (apply map list coll colls))))

(defn ^{:returns :seq} pcalls
  "A lazy sequence of the results of calling each function in a future."
  [& fns]
  (pmap (fn [f] (f)) fns))

(defn- realise-in-batches [size items]
  (let [remainder (future (nthnext items size))]
    (lazy-seq
     (let [later @remainder]
       (concat (take size items) (when later (realise-in-batches size later)))))))

(defn ^{:returns :seq} seque
  "The items of s, which a future realises about n items ahead of the consumer.
  In place of n, a blocking queue gives its capacity."
  ([s] (seque 100 s))
  ([n s] (realise-in-batches (max 1 (if (number? n) n (min 1024 (.remainingCapacity n)))) s)))
