;; CompletableFuture. Where Java takes a function object, a Clojure function will do.
(ns clojure.core)

(definterface java.util.concurrent.CompletionStage [])
(defclass java.util.concurrent.CompletionException [] [RuntimeException])

(defn- as-completion-failure [e]
  (if (instance? CompletionException e) e (unless-unavailable (CompletionException. e))))

(def ^:private common-pool
  (Executors/newCachedThreadPool (NumberingThreadFactory. "ForkJoinPool.commonPool-worker-" true 0)))

(defclass java.util.concurrent.ForkJoinPool [] [])

(defn ForkJoinPool/new [& [parallelism]] (Executors/newWorkStealingPool parallelism))
(defn ForkJoinPool/commonPool [] common-pool)

(defn- run-on [executor f]
  (cond
    (nil? executor) (f)
    (fn? executor) (executor f)
    :else (.execute executor f)))

(defn- dependent-stage
  "A future that (step next value failure) settles once source is done. It runs on the executor, unless that is nil."
  [source executor step]
  (let [next (CompletableFuture.)
        listener (k/listener)
        guarded (fn [f] (try (call-for-listener listener f) (catch Throwable e (.completeExceptionally next (as-completion-failure e)))))]
    (.listen source (fn [value failure]
                      (guarded (fn [] (run-on executor (fn [] (guarded (fn [] (step next value failure)))))))))
    next))

(defn- follow
  "Gives next the outcome of a stage."
  [next stage]
  (.listen (.toCompletableFuture stage)
           (fn [value failure]
             (if failure (.completeExceptionally next (as-completion-failure failure)) (.complete next value)))))

(defn- after-value [source executor f]
  (dependent-stage source executor (fn [next value failure] (if failure (follow next source) (.complete next (f value))))))

(defn- both-values [source other executor f]
  (after-value (CompletableFuture/allOf [source other]) executor (fn [_] (f (.join source) (.join other)))))

(defn- without-result [f]
  (fn [& args] (apply f args) nil))

(defn- without-arguments [runnable]
  (fn [& _] (call-runnable runnable) nil))

(defn- composed-stage [source executor f]
  (dependent-stage source executor (fn [next value failure] (follow next (if failure source (f value))))))

(defn- handled-stage [source executor f]
  (dependent-stage source executor (fn [next value failure] (.complete next (f value failure)))))

(defn- observed-stage [source executor f]
  (dependent-stage source executor
                   (fn [next value failure]
                     (try (f value failure) (catch Throwable e (when-not failure (throw e))))
                     (follow next source))))

(defn- recovered-stage [source executor f]
  (handled-stage source executor (fn [value failure] (if failure (f failure) value))))

;; The listeners that are due, as a raw array, for each task that is calling some. A long chain would overflow the stack.
(def ^:private due-listeners (k/table))
(def ^:private deepest-listeners 50)

(defn- call-listeners [calls]
  (let [task (k/current-task)
        [depth deferred] (or (k/table-get due-listeners task) [0 (k/array)])]
    (if (k/< depth deepest-listeners)
      (try
        (k/table-put due-listeners task [(k/+ depth 1) deferred])
        (calls)
        (while (and (k/= depth 0) (k/> (k/alength deferred) 0))
          ((k/apop deferred)))
        (finally (k/table-put due-listeners task (when (k/> depth 0) [depth deferred]))))
      (k/apush deferred calls))))

;; listeners is a list of functions of the value and the failure, or nil once it is done.
(defclass java.util.concurrent.CompletableFuture [listeners] [Outcome CompletionStage]
  (settle [_ x e]
    (if-let [waiting listeners]
      (do (set! listeners nil)
          (set! value x)
          (set! failure e)
          (set! cancelled (instance? CancellationException e))
          (k/raise done)
          (when (seq waiting)
            (call-listeners (fn [] (run! (fn [f] (f x e)) waiting))))
          true)
      false))
  (listen [_ f]
    (if listeners (set! listeners (conj listeners f)) (f value failure))
    nil)
  (complete [this x] (.settle this x nil))
  (completeExceptionally [this e] (.settle this nil (non-null e)))
  (cancel [this _interrupt?] (or (.settle this nil (CancellationException.)) cancelled))
  (report [_]
    (cond
      cancelled (throw (CancellationException. "get" failure))
      failure (throw (unless-unavailable
                      (ExecutionException. (or (when (instance? CompletionException failure) (ex-cause failure)) failure))))
      :else value))
  (join [this]
    (k/await-through-interrupts done)
    (.getNow this nil))
  (getNow [_ absent]
    (cond
      listeners absent
      failure (throw (if cancelled (CancellationException. "join" failure) (as-completion-failure failure)))
      :else value))
  (isCompletedExceptionally [_] (some? failure))
  (toCompletableFuture [this] this)
  (defaultExecutor [_] common-pool)
  (copy [this] (after-value this nil identity))
  (settleAfter [this millis x e]
    (let [alarm (k/signal)]
      (k/spawn-later (fn [] (.settle this x e)) alarm millis)
      (k/detach alarm)
      (.listen this (fn [_ _] (k/raise alarm)))
      this))
  (orTimeout [this timeout unit] (.settleAfter this (unit-millis timeout unit) nil (TimeoutException.)))
  (completeOnTimeout [this x timeout unit] (.settleAfter this (unit-millis timeout unit) x nil))
  (completeAsync [this f] (.completeAsync this f common-pool))
  (completeAsync [this f executor] (follow this (CompletableFuture/supplyAsync f executor)) this)

  (thenApply [this f] (.thenApplyAsync this f nil))
  (thenApplyAsync [this f] (.thenApplyAsync this f common-pool))
  (thenApplyAsync [this f executor] (after-value this executor (non-null f)))
  (thenAccept [this f] (.thenAcceptAsync this f nil))
  (thenAcceptAsync [this f] (.thenAcceptAsync this f common-pool))
  (thenAcceptAsync [this f executor] (after-value this executor (without-result (non-null f))))
  (thenRun [this f] (.thenRunAsync this f nil))
  (thenRunAsync [this f] (.thenRunAsync this f common-pool))
  (thenRunAsync [this f executor] (after-value this executor (without-arguments f)))
  (thenCompose [this f] (.thenComposeAsync this f nil))
  (thenComposeAsync [this f] (.thenComposeAsync this f common-pool))
  (thenComposeAsync [this f executor] (composed-stage this executor (non-null f)))
  (thenCombine [this other f] (.thenCombineAsync this other f nil))
  (thenCombineAsync [this other f] (.thenCombineAsync this other f common-pool))
  (thenCombineAsync [this other f executor] (both-values this other executor (non-null f)))
  (thenAcceptBoth [this other f] (.thenAcceptBothAsync this other f nil))
  (thenAcceptBothAsync [this other f] (.thenAcceptBothAsync this other f common-pool))
  (thenAcceptBothAsync [this other f executor] (both-values this other executor (without-result (non-null f))))
  (runAfterBoth [this other f] (.runAfterBothAsync this other f nil))
  (runAfterBothAsync [this other f] (.runAfterBothAsync this other f common-pool))
  (runAfterBothAsync [this other f executor] (both-values this other executor (without-arguments f)))
  (applyToEither [this other f] (.applyToEitherAsync this other f nil))
  (applyToEitherAsync [this other f] (.applyToEitherAsync this other f common-pool))
  (applyToEitherAsync [this other f executor] (.thenApplyAsync (CompletableFuture/anyOf [this other]) f executor))
  (acceptEither [this other f] (.acceptEitherAsync this other f nil))
  (acceptEitherAsync [this other f] (.acceptEitherAsync this other f common-pool))
  (acceptEitherAsync [this other f executor] (.thenAcceptAsync (CompletableFuture/anyOf [this other]) f executor))
  (runAfterEither [this other f] (.runAfterEitherAsync this other f nil))
  (runAfterEitherAsync [this other f] (.runAfterEitherAsync this other f common-pool))
  (runAfterEitherAsync [this other f executor] (.thenRunAsync (CompletableFuture/anyOf [this other]) f executor))
  (handle [this f] (.handleAsync this f nil))
  (handleAsync [this f] (.handleAsync this f common-pool))
  (handleAsync [this f executor] (handled-stage this executor (non-null f)))
  (whenComplete [this f] (.whenCompleteAsync this f nil))
  (whenCompleteAsync [this f] (.whenCompleteAsync this f common-pool))
  (whenCompleteAsync [this f executor] (observed-stage this executor (non-null f)))
  (exceptionally [this f] (.exceptionallyAsync this f nil))
  (exceptionallyAsync [this f] (.exceptionallyAsync this f common-pool))
  (exceptionallyAsync [this f executor] (recovered-stage this executor (non-null f)))
  (exceptionallyCompose [this f] (.exceptionallyComposeAsync this f nil))
  (exceptionallyComposeAsync [this f] (.exceptionallyComposeAsync this f common-pool))
  (exceptionallyComposeAsync [this f executor]
    (dependent-stage this executor (fn [next _ e] (follow next (if e (f e) this))))))

(defn CompletableFuture/new []
  (k/make CompletableFuture (k/signal) nil false nil nil ()))

(defn CompletableFuture/completedFuture [x] (doto (CompletableFuture.) (.complete x)))
(defn CompletableFuture/completedStage [x] (CompletableFuture/completedFuture x))
(defn CompletableFuture/failedFuture [e] (doto (CompletableFuture.) (.completeExceptionally e)))
(defn CompletableFuture/failedStage [e] (CompletableFuture/failedFuture e))

(defn CompletableFuture/supplyAsync
  ([f] (CompletableFuture/supplyAsync f common-pool))
  ([f executor]
   (let [supply (non-null f)
         result (CompletableFuture.)]
     (run-on (non-null executor)
             (fn [] (follow result (after-value (CompletableFuture/completedFuture nil) nil (fn [_] (supply))))))
     result)))

(defn CompletableFuture/runAsync
  ([f] (CompletableFuture/runAsync f common-pool))
  ([f executor] (CompletableFuture/supplyAsync (callable-giving f nil) executor)))

(defn CompletableFuture/allOf [futures]
  (let [all (CompletableFuture.)
        parts (vec futures)
        left (k/array (k/+ (count parts) 1))
        arrive (fn [_ _]
                 (when (k/= 0 (k/aget (k/aset left 0 (k/- (k/aget left 0) 1)) 0))
                   (if-let [failed (first (filter (fn [f] (.isCompletedExceptionally f)) parts))]
                     (follow all failed)
                     (.complete all nil))))]
    (run! (fn [f] (.listen f arrive)) parts)
    (arrive nil nil)
    all))

(defn CompletableFuture/anyOf [futures]
  (let [any (CompletableFuture.)]
    (run! (fn [f] (follow any f)) futures)
    any))

(defn CompletableFuture/delayedExecutor
  ([delay unit] (CompletableFuture/delayedExecutor delay unit common-pool))
  ([delay unit executor]
   (reify Executor
     (execute [_ job]
       (.listen (.completeOnTimeout (CompletableFuture.) nil delay unit) (fn [_ _] (run-on executor job)))))))
