(ns clojure.core)

(def ^:dynamic *agent* "While an agent's action runs, that agent." nil)

;; actions is a queue of functions of the state. One task at a time works through it, while busy is true.
(defclass clojure.lang.Agent [state actions busy failure mode handler] [ARef]
  (deref [_] state)
  (getQueueCount [_] (count actions)))

;; For each task that is running an action, a vector of the sends that wait for its end.
(def ^:private held-sends (k/table))

(defn agent
  "A reference that changes later, through the actions that are sent to it. The options are :meta,
  :validator, :error-handler and :error-mode."
  [state & options]
  (let [options (apply hash-map options)
        handler (:error-handler options)
        mode (or (:error-mode options) (if handler :continue :fail))]
    (configure-reference (Agent. nil nil state PersistentQueue/EMPTY false nil mode handler) options)))

(defn- report-agent-failure [^Agent a error]
  (when-let [handler (.-handler a)]
    (try
      (handler a error)
      (catch Throwable _ nil))))

(defn- run-action [^Agent a action]
  (k/table-put held-sends (k/current-task) [])
  (try
    (let [old (.-state a)
          new-state (action old)
          guard (.-guard a)]
      (when guard (.checkState guard new-state))
      (set! (.-state a) new-state)
      (when guard (.announceChange guard a old new-state)))
    (release-pending-sends)
    (catch Throwable error
      (k/table-put held-sends (k/current-task) nil)
      (report-agent-failure a error)
      (when-not (k/= (.-mode a) :continue)
        (set! (.-failure a) error))))
  (k/table-put held-sends (k/current-task) nil))

(defn- run-actions [^Agent a]
  (when-let [action (when-not (.-failure a) (peek (.-actions a)))]
    (run-action a action)
    (set! (.-actions a) (pop (.-actions a)))
    (recur a)))

(defn- wake-agent [^Agent a]
  (when-not (.-busy a)
    (set! (.-busy a) true)
    (k/spawn (fn []
               (run-actions a)
               (set! (.-busy a) false))
             (k/signal))))

(defn- enqueue-action [^Agent a action]
  (if (k/aget accepting-tasks 0)
    (do (set! (.-actions a) (conj (.-actions a) action))
        (wake-agent a))
    (report-agent-failure a (task-rejection))))

(defn send
  "Has an agent's state set to (apply f state args), later and after the actions sent before. Returns the agent."
  {:changes :object}
  [a f & args]
  (let [^Agent target (expect-instance Agent a)
        ;; As on the JVM, the sender's bindings stay in force for the watches and the error handler.
        frame (binding [*agent* a] (k/bindings))
        action (fn [state] (k/set-bindings frame) (apply f state args))
        dispatch (fn [] (enqueue-action target action))
        ^Transaction transaction (current-transaction)
        held (k/table-get held-sends (k/current-task))]
    (when-let [failure (.-failure target)]
      (throw (unless-unavailable (RuntimeException. "Agent is failed, needs restart" failure))))
    (cond
      transaction (set! (.-sends transaction) (conj (.-sends transaction) dispatch))
      held (k/table-put held-sends (k/current-task) (conj held dispatch))
      :else (dispatch))
    a))

(defn send-off
  "The same as send: any action may block."
  {:changes :object}
  [a f & args]
  (apply send a f args))

(defn send-via
  "The same as send: actions run on Jolt's own scheduler, whatever the executor."
  [_executor a f & args]
  (apply send a f args))

(defn release-pending-sends
  "Inside an action, dispatches its sends now instead of at its end. Returns how many there were."
  []
  (let [held (k/table-get held-sends (k/current-task))]
    (when held
      (k/table-put held-sends (k/current-task) [])
      (run! (fn [dispatch] (dispatch)) held))
    (count held)))

(defn- latch-after-actions [caller agents]
  (when (current-transaction)
    (throw (IllegalStateException. (k/concat caller " in transaction"))))
  (when *agent*
    (throw (Exception. "Can't await in agent action")))
  (let [latch (CountDownLatch. (count agents))]
    (run! (fn [a] (send a (fn [state] (.countDown latch) state))) agents)
    latch))

(defn await
  "Waits until the agents have carried out the actions sent so far."
  {:changes :object}
  [& agents]
  (.await (latch-after-actions "await" agents)))

(defn await-for
  "Like await, but for at most timeout-ms. Returns false if that time ran out."
  {:changes :object}
  [timeout-ms & agents]
  (.await (latch-after-actions "await-for" agents) timeout-ms TimeUnit/MILLISECONDS))

(defn await1
  "Awaits an agent if it has actions left, and returns it."
  [a]
  (when (pos? (.getQueueCount a))
    (await a))
  a)

(defn agent-error
  "The exception that stopped an agent, or nil."
  [a]
  (let [^Agent a (expect-instance Agent a)]
    (.-failure a)))

(defn restart-agent
  "Gives a failed agent a new state, and returns that. Its waiting actions then run, unless :clear-actions is true."
  {:changes :object}
  [a new-state & options]
  (let [^Agent a (expect-instance Agent a)]
    (when-not (.-failure a)
      (throw (RuntimeException. "Agent does not need a restart")))
    (when-let [guard (.-guard a)]
      (.checkState guard new-state))
    (set! (.-state a) new-state)
    (set! (.-failure a) nil)
    (if (:clear-actions (apply hash-map options))
      (set! (.-actions a) PersistentQueue/EMPTY)
      (wake-agent a))
    new-state))

(defn agent-errors
  "A list of the exception that stopped an agent, or nil."
  [a]
  (when-let [error (agent-error a)]
    (list error)))

(defn clear-agent-errors
  "Restarts a failed agent with the state that it has."
  [a]
  (restart-agent a (deref a)))

(defn error-handler
  "The function that is called when an action of the agent throws, or nil."
  [a]
  (let [^Agent a (expect-instance Agent a)]
    (.-handler a)))

(defn set-error-handler!
  "Has (handler-fn agent exception) called when an action of the agent throws."
  [a handler-fn]
  (let [^Agent a (expect-instance Agent a)]
    (set! (.-handler a) handler-fn)
    nil))

(defn error-mode
  "Whether an agent stops when an action throws (:fail) or goes on (:continue)."
  [a]
  (let [^Agent a (expect-instance Agent a)]
    (.-mode a)))

(defn set-error-mode!
  "Sets an agent's error-mode."
  [a mode-keyword]
  (let [^Agent a (expect-instance Agent a)]
    (set! (.-mode a) mode-keyword)
    nil))
