;; Jobs that run later, or again and again.
(ns clojure.core)

(definterface java.util.concurrent.Delayed [Comparable])
(definterface java.util.concurrent.ScheduledFuture [Delayed Future])
(definterface java.util.concurrent.ScheduledExecutorService [ExecutorService])

;; due is by millis-now. next-due is nil for a job that runs once, and otherwise gives the time after one.
;; alarm is the signal of the task that waits for that time.
(defclass jolt.ScheduledTask [pool due next-due alarm] [FutureTask ScheduledFuture]
  (getDelay [_ unit] (.convert unit (long (k/* (k/- due (millis-now)) 1000)) TimeUnit/MICROSECONDS))
  (compareTo [_ other] (compare due (.-due ^ScheduledTask (expect-instance ScheduledTask other))))
  (isPeriodic [_] (some? next-due))
  (run [this]
    (cond
      (nil? next-due) (.runOnce this)
      (not (.runAndReset this)) nil
      (.isShutdown pool) (.cancel this false)
      :else (do (set! due (next-due due))
                (set-alarm pool this)))
    nil))

(defn- clear-alarm [^ScheduledThreadPoolExecutor pool ^ScheduledTask job]
  (k/raise (.-alarm job))
  (.remove (.-waiting pool) job))

(defn- set-alarm [^ScheduledThreadPoolExecutor pool ^ScheduledTask job]
  (let [alarm (k/signal)]
    (set! (.-alarm job) alarm)
    (.add (.-waiting pool) job)
    (k/spawn-later (fn [] (clear-alarm pool job) (.dispatch pool job)) alarm (millis-until (.-due job)))
    (when (.isDaemon (.-thread ^PoolWorker (.-sample pool)))
      (k/detach alarm))))

(defn- schedule-job [^ScheduledThreadPoolExecutor pool callable delay next-due]
  (let [forget (fn [job] (clear-alarm pool job) (.endIfIdle pool))
        job (k/make ScheduledTask (k/signal) nil false nil nil (non-null callable) false forget
                    pool (k/+ (millis-now) delay) next-due (k/signal))]
    (if (.isShutdown pool)
      (.reject pool job)
      (do (when-not (.-sample pool)
            (k/apush (.-idle pool) (set! (.-sample pool) (new-worker pool))))
          (set-alarm pool job)))
    job))

;; waiting is a set of the jobs whose time has not come. sample is the first worker, which tells whether they are daemons.
(defclass java.util.concurrent.ScheduledThreadPoolExecutor [waiting sample drops-delayed]
  [ThreadPoolExecutor ScheduledExecutorService]
  (schedule [this job delay unit] (schedule-job this (as-callable job) (unit-millis delay unit) nil))
  (scheduleAtFixedRate [this job delay period unit]
    (let [millis (unit-millis (positive period) unit)]
      (schedule-job this (as-callable job) (unit-millis delay unit) (fn [due] (k/+ due millis)))))
  (scheduleWithFixedDelay [this job delay pause unit]
    (let [millis (unit-millis (positive pause) unit)]
      (schedule-job this (as-callable job) (unit-millis delay unit) (fn [_] (k/+ (millis-now) millis)))))
  (hasWork [_] (or (k/> busy-count 0) (not (.isEmpty waiting))))
  (shutdown [this]
    (cancel-all (filterv (fn [job] (or drops-delayed (.isPeriodic job))) waiting))
    (begin-shutdown this))
  (shutdownNow [this]
    (let [delayed (sort waiting)]
      (run! (fn [job] (clear-alarm this job)) delayed)
      (doto (stop-pool this) (.addAll delayed))))
  (setExecuteExistingDelayedTasksAfterShutdownPolicy [_ execute?] (set! drops-delayed (not execute?)) nil)
  (getExecuteExistingDelayedTasksAfterShutdownPolicy [_] (not drops-delayed))
  ;; A job that is cancelled is always let go.
  (setRemoveOnCancelPolicy [_ _remove?] nil))

(defn ScheduledThreadPoolExecutor/new [size & options]
  (k/aconcat (thread-pool ScheduledThreadPoolExecutor size unbounded 10 (LinkedBlockingQueue.) options)
             (k/array (LinkedHashSet.) nil false)))

(defn Executors/newScheduledThreadPool [size & factory]
  (apply ScheduledThreadPoolExecutor/new size factory))

(defn Executors/newSingleThreadScheduledExecutor [& factory]
  (apply ScheduledThreadPoolExecutor/new 1 factory))

;; plan is its future, once it is scheduled.
(defclass java.util.TimerTask [plan cancelled] [Runnable]
  (cancel [_]
    (set! cancelled true)
    (and (some? plan) (or (.isPeriodic plan) (pos? (.getDelay plan TimeUnit/MICROSECONDS))) (.cancel plan false))))

(defn TimerTask/new []
  (k/make TimerTask nil false))

(defclass java.util.Timer [pool] []
  (plan [this ^TimerTask job start schedule]
    (let [delay (if (number? start) (non-negative start) (- (.getTime start) (k/epoch-millis)))
          ;; As on the JVM, a job that throws ends the timer.
          run (fn [] (try (.run job) (catch Throwable e (.cancel this) (handle-uncaught (Thread/currentThread) e))))]
      (when (.isShutdown pool)
        (throw (IllegalStateException. "Timer already cancelled.")))
      (when (or (.-plan job) (.-cancelled job))
        (throw (IllegalStateException. "Task already scheduled or cancelled")))
      (set! (.-plan job) (schedule run delay))
      nil))
  (schedule [this job start]
    (.plan this job start (fn [run delay] (.schedule pool run delay TimeUnit/MILLISECONDS))))
  (schedule [this job start period]
    (.plan this job start (fn [run delay] (.scheduleWithFixedDelay pool run delay period TimeUnit/MILLISECONDS))))
  (scheduleAtFixedRate [this job start period]
    (.plan this job start (fn [run delay] (.scheduleAtFixedRate pool run delay period TimeUnit/MILLISECONDS))))
  (purge [_] 0)
  (cancel [_]
    (.setExecuteExistingDelayedTasksAfterShutdownPolicy pool false)
    (.shutdown pool)))

(def ^:private timer-count (k/array -1))

(defn Timer/new
  ([] (Timer/new false))
  ([option] (if (string? option) (Timer/new option false) (Timer/new (str "Timer-" (count-up! timer-count 0)) option)))
  ([label daemon?]
   (k/make Timer (ScheduledThreadPoolExecutor. 1 (fn [work] (make-thread (next-thread-id) work label daemon?))))))

;; Its items are Delayed, and each can be taken once its delay has run out.
(defclass java.util.concurrent.DelayQueue [] [WaitingQueue]
  (extract [_ _last?]
    (when (k/= 0 (head-delay store))
      (.poll store)))
  (extractWithin [this _last? patience]
    (let [deadline (when patience (k/+ (millis-now) patience))]
      (loop []
        (check-interrupt)
        (let [head (.peek store)
              left (millis-until deadline)
              delay (head-delay store)]
          (cond
            (k/= delay 0) (.poll store)
            (k/= left 0) nil
            :else (do (wait-in-line takers (fn [] (k/not (k/= head (.peek store)))) (if (and left delay) (min left delay) (or left delay)))
                      (recur)))))))
  (remainingCapacity [_] unbounded))

(defn- head-delay
  "The milliseconds until the first item may be taken, or nil if there is none."
  [store]
  (when-let [head (.peek store)]
    (wait-millis (k// (unbox-double (.getDelay head TimeUnit/NANOSECONDS)) 1000000))))

(defn DelayQueue/new
  ([] (DelayQueue/new []))
  ([items] (shared-queue DelayQueue (PriorityQueue. items) unbounded)))
