;; java.util.concurrent.atomic. Tasks never run in parallel, so plain fields will do.
(ns clojure.core)

(definterface jolt.AtomicCell [])

;; A subclass supplies get and set.
(extend-class AtomicCell
  (lazySet [this x] (.set this x))
  (getAndSet [this x]
    (let [old (.get this)]
      (.set this x)
      old))
  (compareAndSet [this expected x]
    (if (same-state? (.get this) expected)
      (do (.set this x) true)
      false))
  (getAndUpdate [this operator] (.getAndSet this (operator (.get this))))
  (updateAndGet [this operator]
    (.getAndUpdate this operator)
    (.get this))
  (getAndAccumulate [this x operator] (.getAndSet this (operator (.get this) x)))
  (accumulateAndGet [this x operator]
    (.getAndAccumulate this x operator)
    (.get this))
  (compareAndExchange [this expected x]
    (let [found (.get this)]
      (.compareAndSet this expected x)
      found))
  (toString [this] (shown-text (.get this))))

(defclass java.util.concurrent.atomic.AtomicReference [state] [AtomicCell]
  (get [_] state)
  (set [_ x]
    (set! state x)
    nil))

(defn ^:sees-identity AtomicReference/new
  ([] (AtomicReference/new nil))
  ([x] (k/make AtomicReference x)))

(defclass java.util.concurrent.atomic.AtomicBoolean [state] [AtomicCell]
  (get [_] state)
  (set [_ x]
    (set! state (expect-instance Boolean x))
    nil))

(defn AtomicBoolean/new
  ([] (AtomicBoolean/new false))
  ([x] (k/make AtomicBoolean (expect-instance Boolean x))))

;; wrap brings a sum into the counter's range. Arithmetic reads the count as it reads a boxed int.
(defclass jolt.AtomicCounter [wrap] [NarrowNumber AtomicCell]
  (get [_] wide)
  (set [_ x]
    (set! wide (wrap x))
    nil)
  (addAndGet [_ delta] (set! wide (wrap (unchecked-add wide delta))))
  (getAndAdd [this delta] (.getAndSet this (unchecked-add wide delta)))
  (incrementAndGet [this] (.addAndGet this 1))
  (decrementAndGet [this] (.addAndGet this -1))
  (getAndIncrement [this] (.getAndAdd this 1))
  (getAndDecrement [this] (.getAndAdd this -1))
  (equals [this other] (k/= this other))
  (hashCode [this] (System/identityHashCode this))
  (hasheq [this] (.hashCode this))
  (longValue [_] wide)
  (checkedLong [_] wide)
  (intValue [_] (unchecked-int wide))
  (doubleValue [_] (double wide)))

(defclass java.util.concurrent.atomic.AtomicLong [] [AtomicCounter])
(defclass java.util.concurrent.atomic.AtomicInteger [] [AtomicCounter])

(defn AtomicLong/new
  ([] (AtomicLong/new 0))
  ([n] (k/make AtomicLong (long n) unchecked-long)))

(defn AtomicInteger/new
  ([] (AtomicInteger/new 0))
  ([n] (k/make AtomicInteger (int n) unchecked-int)))

(defclass java.util.concurrent.atomic.LongAdder [] [AtomicCounter]
  (add [this n] (.addAndGet this (long n)) nil)
  (increment [this] (.add this 1))
  (decrement [this] (.add this -1))
  (sum [_] wide)
  (reset [this] (.set this 0))
  (sumThenReset [this] (.getAndSet this 0)))

(defn LongAdder/new []
  (k/make LongAdder 0 unchecked-long))
