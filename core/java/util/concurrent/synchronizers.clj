;; Latches, semaphores and barriers.
(ns clojure.core)

(defclass java.util.concurrent.CountDownLatch [remaining opened] []
  (getCount [_]
    (k/raised? opened)
    remaining)
  (countDown [_]
    (when (k/> remaining 0)
      (set! remaining (k/- remaining 1))
      (when (k/= remaining 0)
        (k/raise opened))))
  (await [_]
    (check-interrupt)
    (k/await opened nil)
    nil)
  (await [_ timeout unit]
    (check-interrupt)
    (k/await opened (unit-millis timeout unit))))

(defn CountDownLatch/new [n]
  (when (neg? n)
    (throw (IllegalArgumentException. "count < 0")))
  (let [opened (k/signal)]
    (when (zero? n)
      (k/raise opened))
    (k/make CountDownLatch (long n) opened)))

(defn- non-negative [n]
  (if (neg? n) (throw (IllegalArgumentException.)) (long n)))

(defn- positive [n]
  (if (pos? n) (long n) (throw (IllegalArgumentException.))))

(defclass java.util.concurrent.Semaphore [permits fair line] []
  (taker [_ n]
    (let [wanted (non-negative n)]
      (fn [] (when (k/>= permits wanted) (set! permits (k/- permits wanted))))))
  (acquire [this] (.acquire this 1))
  (acquire [this n] (wait-in-line line (.taker this n) nil) nil)
  (acquireUninterruptibly [this] (.acquireUninterruptibly this 1))
  (acquireUninterruptibly [this n] (wait-in-line line (.taker this n) :uninterruptible) nil)
  (tryAcquire [this] (.tryAcquire this 1))
  (tryAcquire [this n] (try-once (.taker this n)))
  (tryAcquire [this timeout unit] (.tryAcquire this 1 timeout unit))
  (tryAcquire [this n timeout unit] (wait-in-line line (.taker this n) (unit-millis timeout unit)))
  (release [this] (.release this 1))
  (release [_ n]
    (set! permits (k/+ permits (non-negative n)))
    (wake-first line))
  (availablePermits [_] permits)
  (drainPermits [_]
    (let [drained permits]
      (set! permits 0)
      drained))
  (isFair [_] fair)
  (getQueueLength [_] (k/alength line))
  (hasQueuedThreads [_] (k/> (k/alength line) 0)))

(defn Semaphore/new
  ([permits] (Semaphore/new permits false))
  ([permits fair?] (k/make Semaphore (long permits) fair? (k/array))))

(defclass java.util.concurrent.BrokenBarrierException [] [Exception])

;; One use of a barrier. ended is raised when all have arrived, or when it breaks.
(defclass jolt.BarrierRound [ended arrived broken] []
  (abandon [_]
    (set! broken true)
    (set! arrived 0)
    (k/raise ended)))

(defn- new-round []
  (BarrierRound. (k/signal) 0 false))

(defclass java.util.concurrent.CyclicBarrier [parties action round] []
  (arrive [_ patience]
    (let [^BarrierRound joined round
          index (when-not (.-broken joined) (k/- parties (set! (.-arrived joined) (k/+ (.-arrived joined) 1))))]
      (try
        (cond
          (k/= index 0) (do (set! round (new-round))
                            (when action (call-runnable action))
                            (k/raise (.-ended joined)))
          (not (k/await (.-ended joined) patience)) (throw (TimeoutException.)))
        (catch Throwable e
          (set! round joined)
          (.abandon joined)
          (throw e)))
      (if (.-broken joined) (throw (BrokenBarrierException.)) index)))
  (await [this] (.arrive this nil))
  (await [this timeout unit] (.arrive this (unit-millis timeout unit)))
  (reset [_]
    (.abandon round)
    (set! round (new-round))
    nil)
  (isBroken [_] (.-broken ^BarrierRound round))
  (getNumberWaiting [_] (.-arrived ^BarrierRound round))
  (getParties [_] parties))

(defn CyclicBarrier/new
  ([parties] (CyclicBarrier/new parties nil))
  ([parties action] (k/make CyclicBarrier (positive parties) action (new-round))))
