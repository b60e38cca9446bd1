;; Java's threads, as tasks.
(ns clojure.core)

(defclass java.util.concurrent.TimeUnit [label nanos] []
  (toString [_] label)
  (convert [_ duration unit]
    (let [^TimeUnit from (expect-instance TimeUnit unit)]
      (long (quot (*' (long duration) (.-nanos from)) nanos))))
  (toNanos [this duration] (.convert TimeUnit/NANOSECONDS duration this))
  (toMicros [this duration] (.convert TimeUnit/MICROSECONDS duration this))
  (toMillis [this duration] (.convert TimeUnit/MILLISECONDS duration this))
  (toSeconds [this duration] (.convert TimeUnit/SECONDS duration this))
  (toMinutes [this duration] (.convert TimeUnit/MINUTES duration this))
  (toHours [this duration] (.convert TimeUnit/HOURS duration this))
  (toDays [this duration] (.convert TimeUnit/DAYS duration this))
  (sleep [this duration] (Thread/sleep (.toMillis this duration))))

(def TimeUnit/NANOSECONDS (TimeUnit. "NANOSECONDS" 1))
(def TimeUnit/MICROSECONDS (TimeUnit. "MICROSECONDS" 1000))
(def TimeUnit/MILLISECONDS (TimeUnit. "MILLISECONDS" 1000000))
(def TimeUnit/SECONDS (TimeUnit. "SECONDS" 1000000000))
(def TimeUnit/MINUTES (TimeUnit. "MINUTES" 60000000000))
(def TimeUnit/HOURS (TimeUnit. "HOURS" 3600000000000))
(def TimeUnit/DAYS (TimeUnit. "DAYS" 86400000000000))

(def ^:private task-threads (k/weak-table))
(def ^:private thread-count (k/array 0))

(defn- call-runnable [runnable]
  (if (ifn? runnable) (runnable) (.run runnable)))

(defclass java.lang.Thread [id label target task done] [Runnable]
  (getId [_] id)
  (threadId [_] id)
  (getName [_] label)
  (setName [_ new-name]
    (set! label new-name)
    nil)
  (toString [_] (k/concat "Thread[" label "]"))
  (run [_]
    (when target (call-runnable target))
    nil)
  (start [this]
    (when task
      (throw (IllegalThreadStateException.)))
    (set! task (k/spawn (fn [] (try (.run this) (catch Throwable e (report-uncaught e)))) done))
    (k/table-put task-threads task this)
    nil)
  (join [this] (.join this 0))
  (join [_ millis]
    (when task
      (k/await done (when (pos? millis) (wait-millis millis))))
    nil)
  (isAlive [_] (if task (not (k/raised? done)) false))
  (interrupt [_] (when task (k/interrupt task (InterruptedException. "sleep interrupted"))))
  (getStackTrace [this]
    (object-array (when (k/= this (Thread/currentThread)) (current-stack-trace)))))

(defn Thread/new
  ([] (Thread/new nil nil))
  ([target] (if (string? target) (Thread/new nil target) (Thread/new target nil)))
  ([target label]
   (let [id (k/+ (k/aget thread-count 0) 1)]
     (k/aset thread-count 0 id)
     (k/make Thread id (or label (k/concat "Thread-" (k/integer-text (k/- id 1)))) target nil (k/signal)))))

(defn Thread/currentThread []
  (let [task (k/current-task)]
    (or (k/table-get task-threads task)
        (let [^Thread thread (Thread. nil (when (k/main-task?) "main"))]
          (set! (.-task thread) task)
          (k/table-put task-threads task thread)
          thread))))

(defn Thread/sleep
  ([millis]
   (when (k/< (unbox-double millis) 0)
     (throw (IllegalArgumentException. "timeout value is negative")))
   (k/sleep (wait-millis millis)))
  ([millis _nanos] (Thread/sleep millis)))

(defn Thread/yield []
  (k/sleep 0))

;; cells maps each task to a raw array of its value.
(defclass java.lang.ThreadLocal [cells supplier] []
  (initialValue [_] (when supplier (if (ifn? supplier) (supplier) (.get supplier))))
  (get [this]
    (if-let [cell (k/table-get cells (k/current-task))]
      (k/aget cell 0)
      (let [x (.initialValue this)]
        (.set this x)
        x)))
  (set [_ x]
    (k/table-put cells (k/current-task) (k/array x))
    nil)
  (remove [_]
    (k/table-put cells (k/current-task) nil)
    nil))

(defn ThreadLocal/construct [type]
  (k/make type (k/weak-table) nil))

(defn ThreadLocal/withInitial [supplier]
  (k/make ThreadLocal (k/weak-table) supplier))
