;; java.util.concurrent.locks, and the monitors of `locking`.
(ns clojure.core)

(definterface java.util.concurrent.locks.Lock [])
(definterface java.util.concurrent.locks.Condition [])
(definterface java.util.concurrent.locks.ReadWriteLock [])

;; A subclass supplies seize, which takes the lock if it is free.
(defclass jolt.QueuedLock [line] [Lock]
  (lock [this]
    (when-not (.seize this)
      (wait-in-line line (fn [] (.seize this)) :uninterruptible))
    nil)
  (lockInterruptibly [this]
    (wait-in-line line (fn [] (.seize this)) nil)
    nil)
  (tryLock [this] (try-once (fn [] (.seize this))))
  (tryLock [this timeout unit] (wait-in-line line (fn [] (.seize this)) (unit-millis timeout unit)))
  (getQueueLength [_] (k/alength line))
  (hasQueuedThreads [_] (k/> (k/alength line) 0)))

(defn- throw-not-owner []
  (throw (IllegalMonitorStateException. "current thread is not owner")))

(defclass java.util.concurrent.locks.ReentrantLock [owner depth fair] [QueuedLock]
  (seize [this] (seize-reentrantly this))
  (unlock [this]
    (when-not (.isHeldByCurrentThread this)
      (throw-not-owner))
    (set! depth (k/- depth 1))
    (k/count-locks -1)
    (when (k/= depth 0)
      (set! owner nil)
      (wake-first line)))
  (isLocked [_] (some? owner))
  (isFair [_] fair)
  (isHeldByCurrentThread [_] (k/= owner (k/current-task)))
  (getHoldCount [this] (if (.isHeldByCurrentThread this) depth 0))
  (newCondition [this] (LockCondition. this (k/array))))

(defn- seize-reentrantly [^ReentrantLock lock]
  (if (or (nil? (.-owner lock)) (k/= (.-owner lock) (k/current-task)))
    (do (set! (.-owner lock) (k/current-task))
        (set! (.-depth lock) (k/+ (.-depth lock) 1))
        (k/count-locks 1)
        true)
    false))

(defn ReentrantLock/new
  ([] (ReentrantLock/new false))
  ([fair?] (k/make ReentrantLock (k/array) nil 0 fair?)))

;; sleepers is a raw array of the signals of those that wait.
(defclass jolt.LockCondition [lock sleepers] [Condition]
  (sleepOn [_ patience]
    (let [depth (.getHoldCount lock)
          signal (k/signal)]
      (when (k/= depth 0)
        (throw-not-owner))
      (k/apush sleepers signal)
      (dotimes [_ depth] (.unlock lock))
      (try
        (await-patiently signal patience)
        (finally
          (leave-line sleepers signal)
          (dotimes [_ depth] (.lock lock))))))
  (await [this] (.sleepOn this nil) nil)
  (await [this timeout unit] (.sleepOn this (unit-millis timeout unit)))
  (awaitUninterruptibly [this] (.sleepOn this :uninterruptible) nil)
  (awaitUntil [this date] (.sleepOn this (wait-millis (- (.getTime date) (k/epoch-millis)))))
  (awaitNanos [this nanos]
    (let [start (k/clock-nanos)
          signalled? (.await this nanos TimeUnit/NANOSECONDS)
          left (- nanos (- (k/clock-nanos) start))]
      (if signalled? left (min left 0))))
  (signal [_]
    (when-not (.isHeldByCurrentThread lock)
      (throw-not-owner))
    (when-let [sleeper (k/at sleepers 0)]
      (k/aremove sleepers 0)
      (k/raise sleeper)))
  (signalAll [this]
    (.signal this)
    (when (k/> (k/alength sleepers) 0)
      (recur))))

;; readers maps each task that reads to how many times it has locked. The two locks share a line.
(defclass java.util.concurrent.locks.ReentrantReadWriteLock$WriteLock [readers read-count] [ReentrantLock]
  (seize [this]
    (and (or (k/= read-count 0) (.isHeldByCurrentThread this)) (seize-reentrantly this))))

(defn- count-readers! [^ReentrantReadWriteLock$WriteLock writing change]
  (let [holds (k/+ (or (k/table-get (.-readers writing) (k/current-task)) 0) change)]
    (when (k/< holds 0)
      (throw-not-owner))
    (k/table-put (.-readers writing) (k/current-task) (when (k/> holds 0) holds))
    (k/count-locks change)
    (set! (.-read-count writing) (k/+ (.-read-count writing) change))))

(defclass java.util.concurrent.locks.ReentrantReadWriteLock$ReadLock [writing] [QueuedLock]
  (seize [_]
    (if (or (not (.isLocked writing)) (.isHeldByCurrentThread writing))
      (do (count-readers! writing 1) true)
      false))
  (unlock [_]
    (count-readers! writing -1)
    (wake-first line))
  (newCondition [_] (throw (UnsupportedOperationException.))))

(defclass java.util.concurrent.locks.ReentrantReadWriteLock [reading writing] [ReadWriteLock]
  (readLock [_] reading)
  (writeLock [_] writing)
  (isFair [_] (.isFair writing))
  (isWriteLocked [_] (.isLocked writing))
  (isWriteLockedByCurrentThread [_] (.isHeldByCurrentThread writing))
  (getWriteHoldCount [_] (.getHoldCount writing))
  (getReadHoldCount [_] (or (k/table-get (.-readers ^ReentrantReadWriteLock$WriteLock writing) (k/current-task)) 0))
  (getReadLockCount [_] (.-read-count ^ReentrantReadWriteLock$WriteLock writing)))

(defn ReentrantReadWriteLock/new
  ([] (ReentrantReadWriteLock/new false))
  ([fair?]
   (let [line (k/array)
         writing (k/make ReentrantReadWriteLock$WriteLock line nil 0 fair? (k/table) 0)]
     (k/make ReentrantReadWriteLock (k/make ReentrantReadWriteLock$ReadLock line writing) writing))))

;; users counts the `locking` forms that hold it or wait to. condition is made by the first wait or notify.
(defclass jolt.Monitor [users condition] [ReentrantLock])

;; From each value that is locked now to its monitor.
(def ^:private monitors (k/table))

(defn- monitor-key [x]
  (cond
    (nil? x) (throw (NullPointerException. "Cannot lock nil"))
    (k/= x x) x
    :else monitors))

(defn- acquire-monitor [x]
  (let [lock-key (monitor-key x)
        ^Monitor monitor (or (k/table-get monitors lock-key) (k/make Monitor (k/array) nil 0 false 0 nil))]
    (k/table-put monitors lock-key monitor)
    (set! (.-users monitor) (k/+ (.-users monitor) 1))
    (.lock monitor)))

(defn- release-monitor [x]
  (let [lock-key (monitor-key x)
        ^Monitor monitor (k/table-get monitors lock-key)]
    (.unlock monitor)
    (when (k/= 0 (set! (.-users monitor) (k/- (.-users monitor) 1)))
      (k/table-put monitors lock-key nil))
    nil))

(defn- held-monitor [x]
  (when-let [monitor (k/table-get monitors (monitor-key x))]
    (when (.isHeldByCurrentThread monitor) monitor)))

(defn- monitor-condition [x]
  (let [^Monitor monitor (or (held-monitor x) (throw-not-owner))]
    (or (.-condition monitor) (set! (.-condition monitor) (.newCondition monitor)))))

(extend-class Object
  (wait [this] (.wait this 0))
  (wait [this millis _nanos] (.wait this millis))
  (wait [this millis]
    (check-timeout millis)
    (.sleepOn (monitor-condition this) (when (pos? millis) (wait-millis millis)))
    nil)
  (notify [this] (.signal (monitor-condition this)))
  (notifyAll [this] (.signalAll (monitor-condition this))))
