;; Thread pools. A worker has a task only while it has work, so an idle pool neither waits nor keeps a program running.
(ns clojure.core)

(definterface java.util.concurrent.Executor [])
(definterface java.util.concurrent.ExecutorService [Executor AutoCloseable])
(definterface java.util.concurrent.ThreadFactory [])
(definterface java.util.concurrent.RejectedExecutionHandler [])

(defn- submitted [executor future-task]
  (.execute executor future-task)
  future-task)

(defn- cancel-all [futures]
  (run! (fn [f] (.cancel f true)) futures))

(defn- invoke-all [executor jobs deadline]
  (let [futures (mapv (fn [job] (FutureTask. job)) jobs)]
    (try
      (run! (fn [f] (.execute executor f)) futures)
      (every? (fn [^FutureTask f] (k/await (.-done f) (millis-until deadline))) futures)
      (ArrayList. futures)
      (finally (cancel-all futures)))))

(defn- invoke-any [executor jobs deadline]
  (let [finished (LinkedBlockingQueue.)
        service (ExecutorCompletionService. executor finished)
        futures (mapv (fn [job] (.submit service job)) jobs)]
    (try
      (loop [left (positive (count futures))]
        (let [^FutureTask f (or (.extractWithin finished false (millis-until deadline)) (throw (TimeoutException.)))]
          (if (and (.-failure f) (> left 1)) (recur (dec left)) (.get f))))
      (finally (cancel-all futures)))))

(defclass java.util.concurrent.AbstractExecutorService [] [ExecutorService]
  (submit [this job] (submitted this (FutureTask. (as-callable job))))
  (submit [this runnable result] (submitted this (FutureTask. runnable result)))
  (invokeAll [this jobs] (invoke-all this jobs nil))
  (invokeAll [this jobs timeout unit] (invoke-all this jobs (k/+ (millis-now) (unit-millis timeout unit))))
  (invokeAny [this jobs] (invoke-any this jobs nil))
  (invokeAny [this jobs timeout unit] (invoke-any this jobs (k/+ (millis-now) (unit-millis timeout unit))))
  (close [this]
    (.shutdown this)
    (while (not (.awaitTermination this 1 TimeUnit/DAYS)))))

(defclass java.util.concurrent.ThreadPoolExecutor$AbortPolicy [] [RejectedExecutionHandler]
  (rejectedExecution [_ _job pool]
    (throw (RejectedExecutionException. (if (.isShutdown pool) "The executor is shut down" "The executor is full")))))

(defclass java.util.concurrent.ThreadPoolExecutor$CallerRunsPolicy [] [RejectedExecutionHandler]
  (rejectedExecution [_ job pool] (when-not (.isShutdown pool) (call-runnable job) nil)))

(defclass java.util.concurrent.ThreadPoolExecutor$DiscardPolicy [] [RejectedExecutionHandler]
  (rejectedExecution [_ _job _pool] nil))

(defclass java.util.concurrent.ThreadPoolExecutor$DiscardOldestPolicy [] [RejectedExecutionHandler]
  (rejectedExecution [_ job pool]
    (when-not (.isShutdown pool)
      (.poll (.getQueue pool))
      (.execute pool job))))

;; job is the one that it starts with.
(defclass jolt.PoolWorker [thread job idle-since] [])

;; For each job that an editor's requests have handed in, a raw array of their listeners, oldest first.
(def ^:private job-listeners (k/weak-table))

(defn- note-listener [job]
  (when-not (k/= 0 (k/listener))
    (k/table-put job-listeners job (k/apush (or (k/table-get job-listeners job) (k/array)) (k/listener)))))

(defn- take-listener [job]
  (let [listeners (k/table-get job-listeners job)
        oldest (k/at listeners 0)]
    (when oldest (k/aremove listeners 0))
    (or oldest 0)))

;; state is :running, :shutdown or :stopped. busy is a raw table of workers, and idle a raw array, latest last.
(defclass java.util.concurrent.ThreadPoolExecutor
  [core-size max-size keep-alive core-expires queue factory handler state busy busy-count idle largest completed ended]
  [AbstractExecutorService]
  (execute [this job]
    (if (.isShutdown this) (.reject this (non-null job)) (.dispatch this (non-null job)))
    nil)
  (dispatch [this job]
    (note-listener job)
    (cond
      (k/< (.getPoolSize this) core-size) (start-worker this (new-worker this) job)
      (k/> (k/alength idle) 0) (start-worker this (k/apop idle) job)
      (offer-job queue job) (when (k/= busy-count 0) (start-worker this (or (k/apop idle) (new-worker this)) nil))
      (k/< (.getPoolSize this) max-size) (start-worker this (new-worker this) job)
      :else (.reject this job)))
  (reject [this job] (if (fn? handler) (handler job this) (.rejectedExecution handler job this)))
  (beforeExecute [_ _thread _job] nil)
  (afterExecute [_ _job _failure] nil)
  (terminated [_] nil)
  (hasWork [_] (k/> busy-count 0))
  (endIfIdle [this]
    (when (and (.isShutdown this) (not (.hasWork this)) idle)
      (set! idle nil)
      (.terminated this)
      (k/raise ended)))
  (shutdown [this] (begin-shutdown this))
  (shutdownNow [this] (stop-pool this))
  (isShutdown [_] (k/not (k/= state :running)))
  (isTerminating [this] (and (.isShutdown this) (not (.isTerminated this))))
  (isTerminated [_] (k/raised? ended))
  (awaitTermination [_ timeout unit] (k/await ended (unit-millis timeout unit)))
  (remove [_ job] (.remove queue job))
  (purge [_] (.removeIf queue (fn [job] (and (future? job) (.isCancelled job)))) nil)
  (prestartCoreThread [this]
    (and (not (.isShutdown this))
         (k/< (.getPoolSize this) core-size)
         (do (start-worker this (new-worker this) nil) true)))
  (prestartAllCoreThreads [this] (count (take-while true? (repeatedly (fn [] (.prestartCoreThread this))))))
  (getPoolSize [_]
    (let [^PoolWorker oldest (k/at idle 0)
          size (k/+ busy-count (if idle (k/alength idle) 0))]
      (if (and oldest (or core-expires (k/> size core-size)) (k/>= (k/- (millis-now) (.-idle-since oldest)) keep-alive))
        (do (k/aremove idle 0) (recur))
        size)))
  (getQueue [_] queue)
  (getActiveCount [_] busy-count)
  (getLargestPoolSize [_] largest)
  (getCompletedTaskCount [_] completed)
  (getTaskCount [_] (+ completed busy-count (.size queue)))
  (getCorePoolSize [_] core-size)
  (setCorePoolSize [this size]
    (check-pool-sizes size max-size)
    (set! core-size (long size))
    (dotimes [_ (.size queue)] (.prestartCoreThread this)))
  (getMaximumPoolSize [_] max-size)
  (setMaximumPoolSize [_ size]
    (check-pool-sizes core-size size)
    (set! max-size (long size))
    nil)
  (getKeepAliveTime [_ unit] (.convert unit keep-alive TimeUnit/MILLISECONDS))
  (setKeepAliveTime [_ duration unit] (set! keep-alive (unit-millis (non-negative duration) unit)) nil)
  (allowsCoreThreadTimeOut [_] core-expires)
  (allowCoreThreadTimeOut [_ allow?] (set! core-expires allow?) nil)
  (getThreadFactory [_] factory)
  (setThreadFactory [_ new-factory] (set! factory (non-null new-factory)) nil)
  (getRejectedExecutionHandler [_] handler)
  (setRejectedExecutionHandler [_ new-handler] (set! handler (non-null new-handler)) nil))

(defn- check-pool-sizes [core-size max-size]
  (when (> (non-negative core-size) (positive max-size))
    (throw (IllegalArgumentException.))))

(defn- begin-shutdown [^ThreadPoolExecutor pool]
  (when (k/= (.-state pool) :running)
    (set! (.-state pool) :shutdown))
  (.endIfIdle pool))

(defn- stop-pool [^ThreadPoolExecutor pool]
  (let [unstarted (ArrayList.)]
    (set! (.-state pool) :stopped)
    (.drainTo (.-queue pool) unstarted)
    (run! (fn [^PoolWorker worker] (.interrupt (.-thread worker))) (array->vector (k/table-keys (.-busy pool))))
    (.endIfIdle pool)
    unstarted))

(defn- offer-job
  "A refused offer lets the workers run, which would make a full pool look as if it had room."
  [queue job]
  (and (pos? (.remainingCapacity queue)) (.offer queue job)))

(defn- next-job [^ThreadPoolExecutor pool]
  (when-not (or (k/= (.-state pool) :stopped) (.isEmpty (.-queue pool)))
    (.poll (.-queue pool))))

(defn- run-job [^ThreadPoolExecutor pool ^PoolWorker worker job]
  ;; An interrupt that was meant for one job must not reach the next.
  (when-not (k/= (.-state pool) :stopped)
    (k/take-interrupt))
  (.beforeExecute pool (.-thread worker) job)
  (let [failure (try (call-for-listener (take-listener job) (fn [] (call-runnable job))) nil (catch Throwable e e))]
    (set! (.-completed pool) (k/+ (.-completed pool) 1))
    (.afterExecute pool job failure)
    (when failure (throw failure))))

(defn- count-busy! [^ThreadPoolExecutor pool worker busy?]
  (k/table-put (.-busy pool) worker busy?)
  (set! (.-busy-count pool) (k/+ (.-busy-count pool) (if busy? 1 -1))))

(defn- work-through-queue [^ThreadPoolExecutor pool ^PoolWorker worker]
  (try
    (loop [job (or (.-job worker) (next-job pool))]
      (set! (.-job worker) nil)
      (when job
        (run-job pool worker job)
        (recur (next-job pool))))
    (set! (.-idle-since worker) (millis-now))
    (k/apush (.-idle pool) worker)
    (finally
      (count-busy! pool worker nil)
      ;; A worker that threw is replaced.
      (when-let [job (next-job pool)]
        (start-worker pool (new-worker pool) job))
      (.endIfIdle pool))))

(defn- new-worker [^ThreadPoolExecutor pool]
  (let [^PoolWorker worker (PoolWorker. nil nil (millis-now))
        factory (.-factory pool)
        work (fn [] (work-through-queue pool worker))]
    (set! (.-thread worker) (if (fn? factory) (factory work) (.newThread factory work)))
    worker))

(defn- start-worker [^ThreadPoolExecutor pool ^PoolWorker worker job]
  (set! (.-job worker) job)
  (count-busy! pool worker true)
  (set! (.-largest pool) (max (.-largest pool) (.getPoolSize pool)))
  (launch-thread (.-thread worker)))

(def ^:private pool-count (k/array 0))

(defclass jolt.NumberingThreadFactory [prefix daemon made] [ThreadFactory]
  (newThread [_ work] (make-thread (next-thread-id) work (str prefix (set! made (k/+ made 1))) daemon)))

(defn- thread-pool
  "options has a thread factory, a handler of rejections, or both."
  [type core-size max-size keep-alive queue options]
  (check-pool-sizes core-size max-size)
  (let [handler? (fn [x] (instance? RejectedExecutionHandler (non-null x)))
        [factory handler] (if (and (seq options) (handler? (first options))) (cons nil options) options)]
    (k/make type (long core-size) (long max-size) keep-alive false (non-null queue)
            (or factory (Executors/defaultThreadFactory)) (or handler (ThreadPoolExecutor$AbortPolicy.))
            :running (k/table) 0 (k/array) 0 0 (k/signal))))

(defn ThreadPoolExecutor/new [core-size max-size keep-alive unit queue & options]
  (thread-pool ThreadPoolExecutor core-size max-size (unit-millis (non-negative keep-alive) unit) queue options))

(defclass java.util.concurrent.Executors [] [])

(defn Executors/defaultThreadFactory []
  (NumberingThreadFactory. (str "pool-" (count-up! pool-count 0) "-thread-") false 0))

(defn Executors/newFixedThreadPool [size & factory]
  (thread-pool ThreadPoolExecutor size size 0 (LinkedBlockingQueue.) factory))

(defn Executors/newSingleThreadExecutor [& factory]
  (apply Executors/newFixedThreadPool 1 factory))

(defn Executors/newCachedThreadPool [& factory]
  (thread-pool ThreadPoolExecutor 0 unbounded 60000 (SynchronousQueue.) factory))

(defn Executors/newThreadPerTaskExecutor [factory]
  (thread-pool ThreadPoolExecutor 0 unbounded 0 (SynchronousQueue.) [factory]))

(defn Executors/newVirtualThreadPerTaskExecutor []
  (Executors/newThreadPerTaskExecutor (.factory (Thread/ofVirtual))))

(defn Executors/newWorkStealingPool [& [_parallelism]]
  (Executors/newCachedThreadPool (NumberingThreadFactory. "ForkJoinPool-1-worker-" true 0)))

(defn Executors/callable
  ([runnable] (callable-giving runnable nil))
  ([runnable result] (callable-giving runnable result)))

(def Agent/soloExecutor (Executors/newCachedThreadPool (NumberingThreadFactory. "clojure-agent-send-off-pool-" false -1)))
(def Agent/pooledExecutor (Executors/newCachedThreadPool (NumberingThreadFactory. "clojure-agent-send-pool-" false -1)))
