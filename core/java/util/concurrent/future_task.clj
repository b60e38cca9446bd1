;; Futures that whoever holds them runs.
(ns clojure.core)

(definterface java.util.concurrent.RunnableFuture [Runnable Future])

(defclass java.util.concurrent.Future$State [] [Enum])
(defconstants Future$State RUNNING SUCCESS FAILED CANCELLED)

(extend-class Future
  (state [this]
    (cond
      (not (.isDone this)) Future$State/RUNNING
      (.isCancelled this) Future$State/CANCELLED
      :else (try (.get this) Future$State/SUCCESS (catch ExecutionException _ Future$State/FAILED)))))

;; listener is nil, or a function that is given the future once it is done.
(defclass java.util.concurrent.FutureTask [callable settled listener] [Outcome RunnableFuture]
  (attempt [this]
    (set! task (k/current-task))
    (try
      (k/array (.call callable))
      (catch Throwable e
        (.setException this e)
        nil)
      (finally (set! task nil))))
  (run [this] (.runOnce this))
  (runOnce [this]
    (when-let [result (when-not (or settled task) (.attempt this))]
      (.set this (k/aget result 0))))
  (runAndReset [this] (boolean (and (not settled) (not task) (.attempt this) (not settled))))
  (settle [this]
    (set! settled true)
    (k/raise done)
    (when listener (listener this))
    (.done this)
    nil)
  (done [_] nil)
  (set [this x]
    (when-not settled
      (set! value x)
      (.settle this)))
  (setException [this e]
    (when-not settled
      (set! failure e)
      (.settle this)))
  (cancel [this interrupt?]
    (if settled
      false
      (do (set! cancelled true)
          (when (and interrupt? task)
            (k/interrupt task interruption))
          (.settle this)
          true))))

(defn- callable-giving [runnable result]
  (non-null runnable)
  (fn [] (call-runnable runnable) result))

(defn- as-callable
  "A function is both kinds of job, and keeps its result."
  [job]
  (if (instance? Callable job) job (callable-giving job nil)))

(defn FutureTask/new
  ([callable] (k/make FutureTask (k/signal) nil false nil nil (non-null callable) false nil))
  ([runnable result] (FutureTask/new (callable-giving runnable result))))

(defn- listened-task [callable listener]
  (let [^FutureTask future-task (FutureTask. callable)]
    (set! (.-listener future-task) listener)
    future-task))

(definterface java.util.concurrent.CompletionService [])

(defclass java.util.concurrent.ExecutorCompletionService [executor finished] [CompletionService]
  (submit [_ job]
    (let [future-task (listened-task (as-callable job) (fn [done] (.add finished done)))]
      (.execute executor future-task)
      future-task))
  (submit [this runnable result] (.submit this (callable-giving runnable result)))
  (take [_] (.take finished))
  (poll [_] (.poll finished))
  (poll [_ timeout unit] (.poll finished timeout unit)))

(defn ExecutorCompletionService/new
  ([executor] (ExecutorCompletionService/new executor (LinkedBlockingQueue.)))
  ([executor finished] (k/make ExecutorCompletionService (non-null executor) finished)))
