(ns clojure.core.async.impl.channels
  "The channel itself."
  (:require [clojure.core.async.impl.buffers :as buffers]
            [clojure.core.async.impl.protocols :as impl]))

;; A line of handlers. The losers of an alts! stay in it until they reach its front, or it grows to sweep-at.
(defclass jolt.async.WaitingLine [sweep-at] [Line])

(defn- first-active [line]
  (when-let [handler (when line (buffers/line-first line))]
    (if (.isActive handler)
      handler
      (do (buffers/line-remove line)
          (recur line)))))

(defn- sweep [^WaitingLine line]
  (let [kept (k/array)]
    (loop []
      (when (first-active line)
        (k/apush kept (buffers/line-remove line))
        (recur)))
    (set! (.-items line) kept)
    (set! (.-start line) 0)
    (set! (.-sweep-at line) (k/+ (k/* 2 (k/alength kept)) 16))))

(defn- crowded? [line]
  (and line
       (k/>= (buffers/line-size line) impl/MAX-QUEUE-SIZE)
       (do (sweep line)
           (k/>= (buffers/line-size line) impl/MAX-QUEUE-SIZE))))

(defn- join-line
  "Adds a handler to a line, which may be nil, unless it may not wait. Returns the line."
  [line ^PortHandler handler]
  (if-not (.-blockable handler)
    line
    (let [^WaitingLine line (or line (k/make WaitingLine (k/array) 0 16))]
      (when (k/>= (buffers/line-size line) (.-sweep-at line))
        (sweep line))
      (buffers/line-add line handler)
      line)))

(defn- release-first
  "Gives the first handler of a line, which must be active, its result."
  [line result]
  (let [handler (buffers/line-remove line)]
    (.commit handler)
    (.deliverResult handler result)))

(defn- release-all [line result]
  (when (first-active line)
    (release-first line result)
    (recur line result)))

(defn- commit-with [handler result]
  (.commit handler)
  result)

;; takes and puts are made when they are first needed. buf is nil for a rendezvous.
(defclass clojure.core.async.impl.channels.ManyToManyChannel [takes puts buf closed] [Port]
  (tryPut [this x handler] (try-put this x handler))
  (tryTake [this handler] (try-take this handler))
  (shut [this] (shut this))
  (isShut [_] closed)
  (store [_ x] (.addValue buf x))
  (endInput [_] nil))

(defn- serve-takes [^ManyToManyChannel channel]
  (when (and (first-active (.-takes channel)) (k/> (.count (.-buf channel)) 0))
    (release-first (.-takes channel) (.removeValue (.-buf channel)))
    (recur channel)))

(defn- admit-puts
  "Moves waiting puts into the buffer while it has room."
  [^ManyToManyChannel channel]
  (let [^PortHandler putter (first-active (.-puts channel))]
    (cond
      (nil? putter) (when (.-closed channel) (.endInput channel))
      (.isFull (.-buf channel)) nil
      :else (do (release-first (.-puts channel) true)
                (.store channel (.-item putter))
                (recur channel)))))

(defn- check-value [x]
  (when (nil? x)
    (throw (IllegalArgumentException. "Can't put nil on channel"))))

(defn- try-put [^ManyToManyChannel channel x ^PortHandler handler]
  (check-value x)
  (let [buf (.-buf channel)]
    (cond
      (not (.isActive handler)) handler
      (.-closed channel) (commit-with handler false)
      (and buf (not (.isFull buf))) (do (.commit handler)
                                        (.store channel x)
                                        (serve-takes channel)
                                        true)
      (first-active (.-takes channel)) (do (release-first (.-takes channel) x)
                                           (commit-with handler true))
      :else (do (set! (.-item handler) x)
                (set! (.-puts channel) (join-line (.-puts channel) handler))
                handler))))

(defn- try-take [^ManyToManyChannel channel handler]
  (let [buf (.-buf channel)
        ^PortHandler putter (first-active (.-puts channel))]
    (cond
      (not (.isActive handler)) handler
      (and buf (k/> (.count buf) 0)) (let [x (commit-with handler (.removeValue buf))]
                                       (admit-puts channel)
                                       x)
      putter (do (release-first (.-puts channel) true)
                 (commit-with handler (.-item putter)))
      (.-closed channel) (commit-with handler nil)
      :else (do (set! (.-takes channel) (join-line (.-takes channel) handler))
                handler))))

(defn- shut [^ManyToManyChannel channel]
  (when-not (.-closed channel)
    (set! (.-closed channel) true)
    (when-let [buf (.-buf channel)]
      (admit-puts channel)
      (serve-takes channel)
      (.noteClosed buf))
    (release-all (.-takes channel) nil))
  nil)

(defn- run-step
  "Calls a channel's reducing function through f. If that throws, on-error may give a value to put instead."
  [f buf on-error]
  (try
    (f)
    (catch Throwable e
      (if on-error
        (when-some [substitute (on-error e)]
          (.addValue buf substitute))
        (report-uncaught e))
      nil)))

(defn- holding [lock f]
  (.lock lock)
  (try
    (f)
    (finally (.unlock lock))))

;; step is the reducing function, and nil once it has been completed. It may sleep, hence the lock.
(defclass jolt.async.TransducingChannel [step on-error lock] [ManyToManyChannel]
  (tryPut [this x handler] (holding lock (fn [] (try-put this x handler))))
  (tryTake [this handler] (holding lock (fn [] (try-take this handler))))
  (shut [this] (holding lock (fn [] (shut this))))
  (store [this x]
    (when (reduced? (run-step (fn [] (step buf x)) buf on-error))
      (release-all puts true)
      (shut this)))
  (endInput [_]
    (when-let [complete step]
      (set! step nil)
      (run-step (fn [] (complete buf)) buf on-error))))

(defn- add-to-buffer
  ([buf] buf)
  ([buf itm]
   (assert (not (nil? itm)))
   (.addValue buf itm)
   buf))

(defn- plain-channel [buf]
  (k/require-blocks)
  (ManyToManyChannel. nil nil buf false))

(defn chan
  "A channel over a buffer, which may be nil if there is no transducer."
  ([buf] (plain-channel (when buf (buffers/as-buffer buf))))
  ([buf xform] (chan buf xform nil))
  ([buf xform ex-handler]
   (k/require-blocks)
   (if xform
     (TransducingChannel. nil nil (buffers/as-buffer buf) false (xform add-to-buffer) ex-handler (ReentrantLock.))
     (chan buf))))

(defn box
  "What a port returns for an operation that is done at once: something to deref for val."
  [val]
  (volatile! val))

(defn- check-room
  "Throws if too many operations wait on a channel, even after the other tasks have had a turn."
  [port putting?]
  (when (instance? ManyToManyChannel port)
    (let [^ManyToManyChannel channel port
          line (if putting? (.-puts channel) (.-takes channel))]
      (when (and (not (.-closed channel)) (crowded? line) (do (k/give-way) (crowded? line)))
        (throw (AssertionError. (str "Assert failed: No more than " impl/MAX-QUEUE-SIZE " pending "
                                     (if putting? "puts" "takes") " are allowed on a single channel.")))))))
