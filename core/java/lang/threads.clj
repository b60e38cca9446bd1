;; Java's threads, as tasks.
(ns clojure.core)

(def ^:private task-threads (k/task-table))

;; How many threads there have been, and how many of them were given no name.
(def ^:private thread-counts (k/array 0 0))
(def ^:private default-exception-handler (k/array nil))

(defn- count-up! [counts index]
  (k/aget (k/aset counts index (k/+ (k/aget counts index) 1)) index))

(defn- call-runnable [runnable]
  (if (ifn? runnable) (runnable) (.run runnable)))

(definterface java.lang.Thread$UncaughtExceptionHandler [])

(defclass java.lang.Thread$State [] [Enum])
(defconstants Thread$State NEW RUNNABLE BLOCKED WAITING TIMED_WAITING TERMINATED)

(def Thread/MIN_PRIORITY 1)
(def Thread/NORM_PRIORITY 5)
(def Thread/MAX_PRIORITY 10)

;; early-interrupt is true for a thread that was interrupted before it had a task.
(defclass java.lang.Thread [id label target task done daemon priority handler early-interrupt] [Runnable]
  (getId [_] id)
  (threadId [_] id)
  (getName [_] label)
  (setName [_ new-name]
    (set! label (non-null new-name))
    nil)
  (toString [_] (k/concat "Thread[#" (k/integer-text id) "," label "," (k/integer-text priority) ",main]"))
  (isDaemon [_] daemon)
  (setDaemon [this daemon?]
    (when (.isAlive this)
      (throw (IllegalThreadStateException.)))
    (set! daemon (boolean daemon?))
    nil)
  (isVirtual [_] false)
  (getPriority [_] priority)
  (setPriority [_ level]
    (when-not (<= Thread/MIN_PRIORITY level Thread/MAX_PRIORITY)
      (throw (IllegalArgumentException.)))
    (set! priority (long level))
    nil)
  (getUncaughtExceptionHandler [_] handler)
  (setUncaughtExceptionHandler [_ new-handler]
    (set! handler new-handler)
    nil)
  (run [_]
    (when target (call-runnable target))
    nil)
  (start [this]
    (when task
      (throw (IllegalThreadStateException.)))
    (launch-thread this))
  (join [this] (.join this 0))
  (join [this millis _nanos] (.join this millis))
  (join [this limit]
    (if (number? limit)
      (do (check-timeout limit)
          (when task
            (k/await done (when (pos? limit) (wait-millis limit))))
          nil)
      (k/await done (wait-millis (.toMillis limit)))))
  (isAlive [_] (if task (not (k/raised? done)) false))
  (getState [this]
    (cond
      (nil? task) Thread$State/NEW
      (k/= task (k/current-task)) Thread$State/RUNNABLE
      (k/raised? done) Thread$State/TERMINATED
      :else (case (k/task-wait task)
              :timed Thread$State/TIMED_WAITING
              :untimed Thread$State/WAITING
              :lock Thread$State/BLOCKED
              Thread$State/RUNNABLE)))
  (interrupt [_]
    (if task (k/interrupt task interruption) (set! early-interrupt true))
    nil)
  (isInterrupted [_]
    (if task
      (or (k/interrupted? task) (do (k/give-way) (k/interrupted? task)))
      early-interrupt))
  (getStackTrace [this]
    (object-array (when (k/= this (Thread/currentThread)) (current-stack-trace)))))

(defn- check-timeout [millis]
  (when (k/< (unbox-double millis) 0)
    (throw (IllegalArgumentException. "timeout value is negative"))))

(defn- handle-uncaught [^Thread thread e]
  (if-let [handler (or (.-handler thread) (k/aget default-exception-handler 0))]
    (try
      (if (fn? handler) (handler thread e) (.uncaughtException handler thread e))
      (catch Throwable failure (report-uncaught failure)))
    (report-uncaught e)))

(defn- launch-thread
  "Runs a thread in a new task. A pool does so again for a thread that has been idle."
  [^Thread thread]
  (let [done (k/signal)
        task (k/spawn (fn [] (try (.run thread) (catch Throwable e (handle-uncaught thread e)))) done)]
    (set! (.-done thread) done)
    (set! (.-task thread) task)
    (k/table-put task-threads task thread)
    (when (.-daemon thread)
      (k/detach done))
    (when (.-early-interrupt thread)
      (set! (.-early-interrupt thread) false)
      (k/interrupt task interruption))
    nil))

(defn- make-thread [id target label daemon?]
  (k/make Thread id label target nil (k/signal) daemon? Thread/NORM_PRIORITY nil false))

(defn- next-thread-id []
  (k/+ (count-up! thread-counts 0) 1))

(defn- numbered-thread-name []
  (k/concat "Thread-" (k/integer-text (k/- (count-up! thread-counts 1) 1))))

;; The first of three or four arguments is a thread group, and the fourth is a stack size.
(defn Thread/new
  ([] (Thread/new nil))
  ([target] (if (string? target) (Thread/new nil target) (Thread/new target (numbered-thread-name))))
  ([target label]
   (if (ifn? label)
     (Thread/new label)
     (make-thread (next-thread-id) target (non-null label) (.isDaemon (Thread/currentThread)))))
  ([_group target label] (Thread/new target label))
  ([_group target label _stack-size] (Thread/new target label)))

(defn- thread-of-task [task]
  (or (k/table-get task-threads task)
      (let [id (if (and (k/main-task?) (k/= task (k/current-task))) 1 (next-thread-id))
            ^Thread thread (make-thread id nil (if (k/= id 1) "main" (k/concat "task-" (k/integer-text id))) false)]
        (set! (.-task thread) task)
        (k/table-put task-threads task thread)
        thread)))

(defn Thread/currentThread []
  (thread-of-task (k/current-task)))

(defn- live-threads []
  (let [caller (Thread/currentThread)]
    (cons caller (remove (fn [thread] (k/= thread caller)) (map thread-of-task (array-seq (k/running-tasks) 0))))))

(defn Thread/activeCount [] (count (live-threads)))

(defn Thread/getAllStackTraces []
  (HashMap. (into {} (map (fn [thread] [thread (.getStackTrace thread)])) (live-threads))))

(defn Thread/interrupted []
  (when-not (k/interrupted? (k/current-task))
    (k/give-way))
  (some? (k/take-interrupt)))

(defn Thread/sleep
  ([duration]
   (let [millis (if (number? duration) duration (max 0 (.toMillis duration)))]
     (check-timeout millis)
     (k/sleep (wait-millis millis))
     nil))
  ([millis _nanos] (Thread/sleep millis)))

(defn Thread/yield [] (k/give-way))
(defn Thread/onSpinWait [] (k/give-way))
(defn Thread/holdsLock [x] (some? (held-monitor x)))
(defn Thread/getDefaultUncaughtExceptionHandler [] (k/aget default-exception-handler 0))

(defn Thread/setDefaultUncaughtExceptionHandler [handler]
  (k/aset default-exception-handler 0 handler)
  nil)

;; cells maps each thread to a raw array of its value.
(defclass java.lang.ThreadLocal [cells supplier] []
  (initialValue [_] (when supplier (supplier)))
  (get [this]
    (if-let [cell (k/table-get cells (Thread/currentThread))]
      (k/aget cell 0)
      (let [x (.initialValue this)]
        (.set this x)
        x)))
  (set [_ x]
    (k/table-put cells (Thread/currentThread) (k/array x))
    nil)
  (remove [_]
    (k/table-put cells (Thread/currentThread) nil)
    nil))

(defn ThreadLocal/construct [type]
  (k/make type (k/weak-table) nil))

(defn ThreadLocal/withInitial [supplier]
  (k/make ThreadLocal (k/weak-table) supplier))
