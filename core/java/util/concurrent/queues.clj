;; The queues of java.util.concurrent. Each keeps its items in a queue of java.util.
(ns clojure.core)

(definterface java.util.concurrent.BlockingQueue [Queue])
(definterface java.util.concurrent.BlockingDeque [BlockingQueue Deque])

(def ^:private unbounded 2147483647)

;; takers and putters are lines of waiting tasks.
(defclass jolt.SharedQueue [store capacity takers putters] [AbstractCollection Queue]
  (size [_] (.size store))
  (iterator [this] (SnapshotIterator. this (to-raw-array store) 0 nil))
  (descendingIterator [this] (SnapshotIterator. this (to-raw-array (reverse store)) 0 nil))
  (hasRoom [_] (k/< (.size store) capacity))
  (insert [this x first?]
    (non-null x)
    (when (.hasRoom this)
      (if first? (.addFirst store x) (.add store x))
      (wake-first takers)
      true))
  (extract [_ last?]
    (when (k/> (.size store) 0)
      (wake-first putters)
      (if last? (.pollLast store) (.pollFirst store))))
  (insertWithin [this x first? patience] (wait-in-line putters (fn [] (.insert this x first?)) patience))
  (extractWithin [this last? patience]
    (when (wait-in-line takers (fn [] (k/> (.size store) 0)) patience)
      (.extract this last?)))
  (extractNow [this last?]
    (when (k/= (.size store) 0)
      (k/give-way))
    (.extract this last?))

  (add [this x] (or (.insert this x false) (throw-queue-full)))
  (offer [this x] (try-once (fn [] (.insert this x false))))
  (poll [this] (.extractNow this false))
  (peekFirst [_] (.peekFirst store))
  (peekLast [_] (.peekLast store))
  (getFirst [_] (.getFirst store))
  (removeFirst [this] (or-no-element (.extract this false)))
  (remove [_ x]
    (wake-first putters)
    (.remove store x))
  (removeLastOccurrence [_ x]
    (wake-first putters)
    (.removeLastOccurrence store x))
  (removeIf [_ unwanted?]
    (wake-first putters)
    (.removeIf store unwanted?))
  (clear [_]
    (wake-first putters)
    (.clear store)))

(defn- throw-queue-full []
  (throw (IllegalStateException. "Queue full")))

(defn- or-no-element [x]
  (if (nil? x) (throw-no-element) x))

;; Walks the items that a collection had, whatever becomes of it.
(defclass jolt.SnapshotIterator [coll items position given] [Iterator]
  (hasNext [_] (k/< position (k/alength items)))
  (next [_]
    (set! given (or-no-element (k/at items position)))
    (set! position (k/+ position 1))
    given)
  (remove [_]
    (when (nil? given)
      (throw-nothing-to-change))
    (.remove coll given)
    (set! given nil)))

(defclass jolt.WaitingQueue [] [SharedQueue BlockingQueue]
  (put [this x] (.insertWithin this x false nil) nil)
  (offer [this x timeout unit] (.insertWithin this x false (unit-millis timeout unit)))
  (take [this] (.extractWithin this false nil))
  (poll [this timeout unit] (.extractWithin this false (unit-millis timeout unit)))
  (remainingCapacity [_] (k/- capacity (.size store)))
  (drainTo [this target] (.drainTo this target unbounded))
  (drainTo [this target limit]
    (when (k/= this (non-null target))
      (throw (IllegalArgumentException.)))
    (loop [moved 0]
      (if-some [x (when (< moved limit) (.extract this false))]
        (do (.add target x)
            (recur (inc moved)))
        moved))))

(definterface jolt.SharedDeque [Deque]
  (addFirst [this x] (or (.insert this x true) (throw-queue-full)) nil)
  (addLast [this x] (.add this x) nil)
  (offerFirst [this x] (try-once (fn [] (.insert this x true))))
  (offerLast [this x] (.offer this x))
  (pollFirst [this] (.extractNow this false))
  (pollLast [this] (.extractNow this true))
  (getLast [this] (or-no-element (.peekLast this)))
  (removeLast [this] (or-no-element (.extract this true)))
  (removeFirstOccurrence [this x] (.remove this x)))

(defclass java.util.concurrent.ConcurrentLinkedQueue [] [SharedQueue])
(defclass java.util.concurrent.ConcurrentLinkedDeque [] [SharedQueue SharedDeque])
(defclass java.util.concurrent.LinkedBlockingQueue [] [WaitingQueue])
(defclass java.util.concurrent.ArrayBlockingQueue [] [WaitingQueue])

(defclass java.util.concurrent.LinkedBlockingDeque [] [WaitingQueue SharedDeque BlockingDeque]
  (putFirst [this x] (.insertWithin this x true nil) nil)
  (putLast [this x] (.put this x))
  (offerFirst [this x timeout unit] (.insertWithin this x true (unit-millis timeout unit)))
  (offerLast [this x timeout unit] (.offer this x timeout unit))
  (takeFirst [this] (.take this))
  (takeLast [this] (.extractWithin this true nil))
  (pollFirst [this timeout unit] (.poll this timeout unit))
  (pollLast [this timeout unit] (.extractWithin this true (unit-millis timeout unit))))

(defclass java.util.concurrent.PriorityBlockingQueue [] [WaitingQueue]
  (comparator [_] (.comparator store))
  (remainingCapacity [_] unbounded))

(defn- shared-queue [type store capacity]
  (k/make type 0 store capacity (k/array) (k/array)))

(defn- linked-queue
  "source is a capacity, or a collection of the first items."
  [type source]
  (if (number? source)
    (shared-queue type (ArrayDeque.) (positive source))
    (shared-queue type (ArrayDeque. source) unbounded)))

(defn SharedQueue/construct
  ([type] (linked-queue type unbounded))
  ([type source] (linked-queue type source)))

(defn ArrayBlockingQueue/new
  ([capacity] (linked-queue ArrayBlockingQueue capacity))
  ([capacity _fair?] (ArrayBlockingQueue/new capacity))
  ([capacity _fair? items]
   (when (> (count items) capacity)
     (throw (IllegalArgumentException.)))
   (doto (ArrayBlockingQueue/new capacity) (.addAll items))))

(defn PriorityBlockingQueue/new
  ([] (PriorityBlockingQueue/new 1))
  ([source] (shared-queue PriorityBlockingQueue (PriorityQueue. source) unbounded))
  ([capacity comparator] (shared-queue PriorityBlockingQueue (PriorityQueue. capacity comparator) unbounded)))

(defslots Handover [promise item])

;; Holds nothing. offers and requests are raw arrays of the promises of those that wait; an offer comes with its item.
(defclass java.util.concurrent.SynchronousQueue [offers requests] [WaitingQueue]
  (insert [_ x _first?]
    (non-null x)
    (when-let [request (k/at requests 0)]
      (k/aremove requests 0)
      (deliver (k/aget request :Handover/promise) x)
      true))
  (extract [_ _last?]
    (when-let [offer (k/at offers 0)]
      (k/aremove offers 0)
      (deliver (k/aget offer :Handover/promise) true)
      (k/aget offer :Handover/item)))
  (insertWithin [this x _first? patience]
    (check-interrupt)
    (or (.insert this x false) (some? (await-partner offers x patience))))
  (extractWithin [this _last? patience]
    (check-interrupt)
    (if-some [x (.extract this false)] x (await-partner requests nil patience))))

(defn- await-partner [waiting item patience]
  (let [^Promise answer (promise)
        place (k/array answer item)]
    (k/apush waiting place)
    (try
      (k/await (.-signal answer) patience)
      (.-value answer)
      (finally (leave-line waiting place)))))

(defn SynchronousQueue/new
  ([] (k/make SynchronousQueue 0 (ArrayDeque.) 0 (k/array) (k/array) (k/array) (k/array)))
  ([_fair?] (SynchronousQueue/new)))
