(ns clojure.core)

;; released is a signal, made only when another task has to wait.
(defclass java.util.concurrent.locks.ReentrantLock [owner depth released] []
  (tryLock [_]
    (if (or (nil? owner) (k/= owner (k/current-task)))
      (do (set! owner (k/current-task))
          (set! depth (k/+ depth 1))
          (k/count-locks 1)
          true)
      false))
  (lock [this]
    (loop []
      (when-not (.tryLock this)
        (k/await (or released (set! released (k/signal))) nil)
        (recur))))
  (unlock [this]
    (when-not (.isHeldByCurrentThread this)
      (throw (IllegalMonitorStateException. "The current thread does not hold this lock")))
    (set! depth (k/- depth 1))
    (k/count-locks -1)
    (when (k/= depth 0)
      (set! owner nil)
      (when-let [signal released]
        (set! released nil)
        (k/raise signal))))
  (isLocked [_] (some? owner))
  (isHeldByCurrentThread [_] (k/= owner (k/current-task))))

(defn ReentrantLock/new
  ([] (k/make ReentrantLock nil 0 nil))
  ([_fair?] (ReentrantLock/new)))

;; From each value that is locked now to its lock.
(def ^:private monitors (k/table))

(defn- monitor-key [x]
  (cond
    (nil? x) (throw (NullPointerException. "Cannot lock nil"))
    (k/= x x) x
    :else monitors))

(defn- acquire-monitor [x]
  (let [lock-key (monitor-key x)]
    (loop []
      (let [lock (or (k/table-get monitors lock-key) (ReentrantLock.))]
        (if (.tryLock lock)
          (k/table-put monitors lock-key lock)
          ;; Its holder discards this lock on release, so wait for that and look again.
          (do (.lock lock)
              (.unlock lock)
              (recur)))))
    nil))

(defn- release-monitor [x]
  (let [lock-key (monitor-key x)
        lock (k/table-get monitors lock-key)]
    (.unlock lock)
    (when-not (.isLocked lock)
      (k/table-put monitors lock-key nil))
    nil))

(defclass java.util.concurrent.CountDownLatch [remaining opened] []
  (getCount [_] remaining)
  (countDown [_]
    (when (k/> remaining 0)
      (set! remaining (k/- remaining 1))
      (when (k/= remaining 0)
        (k/raise opened))))
  (await [_]
    (k/await opened nil)
    nil)
  (await [_ timeout unit] (k/await opened (wait-millis (.toMillis unit timeout)))))

(defn CountDownLatch/new [n]
  (when (neg? n)
    (throw (IllegalArgumentException. "count < 0")))
  (let [opened (k/signal)]
    (when (zero? n)
      (k/raise opened))
    (k/make CountDownLatch (int n) opened)))
