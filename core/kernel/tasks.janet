# From each of the event loop's tasks that is running a core.async block to that block.
(def kernel/carried-blocks @{})

(defn kernel/current-task []
  (in kernel/carried-blocks (fiber/root) (fiber/root)))

(defmacro kernel/bindings []
  ~(,dyn :jolt/bindings))

(defn kernel/set-bindings [frame]
  # Nil would uncover the frame of the environment's prototype.
  (setdyn :jolt/bindings (or frame false))
  nil)

# The nREPL server replaces it.
(var kernel/listener-source (fn [] 0))

(defn kernel/listener []
  (kernel/listener-source))

# Each wait is given an item. Before Janet 1.41, closing the channel would also wake a wait that has timed out.
(defn kernel/signal []
  @{:channel (ev/chan math/int32-max) :raised false :waits 0})

(defn kernel/raise [signal]
  (put signal :raised true)
  (repeat (in signal :waits) (ev/give (in signal :channel) true))
  (put signal :waits 0)
  nil)

# From each task that has not ended to its signal.
(def kernel/live-tasks @{})

# From a task to the function that makes its exception.
(def kernel/interrupts (table/weak-keys 0))

# From each task that waits in this file to the kind of its wait, and the fiber that an interrupt cancels.
(def kernel/waits @{})

(defn kernel/task-wait [task]
  (get (in kernel/waits task) :Wait/kind))

(defn kernel/interrupted? [task]
  (not= nil (in kernel/interrupts task)))

(defn kernel/take-interrupt []
  (def exception (in kernel/interrupts (kernel/current-task)))
  (if exception (put kernel/interrupts (kernel/current-task) nil))
  exception)

(defn kernel/check-interrupt [sleeping?]
  (when (def exception (kernel/take-interrupt))
    (error (exception sleeping?))))

(defn kernel/suspend
  "Calls wait, which a timeout in seconds or an interrupt may cut short."
  [kind wait &opt seconds]
  (def task (kernel/current-task))
  (def fiber (fiber/new wait :ie))
  # Janet's timers count whole milliseconds. A deadline that expires earlier than this is a Janet caller's.
  (def own-deadline (if seconds (+ (os/clock :monotonic) seconds -0.003) math/inf))
  (if seconds (ev/deadline seconds nil fiber))
  (put kernel/waits task [kind (fiber/root)])
  (def result (resume fiber))
  (put kernel/waits task nil)
  (def timed-out (and (= result "deadline expired") (>= (os/clock :monotonic) own-deadline)))
  (if (and (= :error (fiber/status fiber)) (not timed-out) (not= result :jolt/woken))
    (error result)))

(defn kernel/give-way []
  (kernel/suspend nil (fn [] (ev/sleep 0)))
  nil)

(defn kernel/raised? [signal]
  (unless (in signal :raised) (kernel/give-way))
  (in signal :raised))

(defn kernel/take-signal [signal]
  (unless (in signal :raised)
    (kernel/flush-out)
    (++ (signal :waits))
    (ev/take (in signal :channel))))

(defn kernel/await [signal millis]
  (unless (in signal :raised)
    (kernel/check-interrupt false)
    (kernel/suspend (if millis :timed :untimed) (fn [] (kernel/take-signal signal)) (if millis (/ (max millis 0) 1000)))
    (unless (in signal :raised) (kernel/check-interrupt false)))
  (in signal :raised))

(defn kernel/await-through-interrupts [signal]
  (kernel/suspend :lock (fn [] (kernel/take-signal signal)))
  nil)

(defn kernel/main-task? []
  (= nil (in kernel/live-tasks (fiber/root)) (in kernel/carried-blocks (fiber/root))))

# A weak table would keep an entry whose value holds its key, so each task that ends is taken out of these.
(def kernel/task-tables @[])

(defn kernel/task-table []
  (last (array/push kernel/task-tables (table/weak-keys 0))))

(defn kernel/spawn [f signal]
  (defn run []
    (setdyn :jolt/bindings false)
    (defer (do
             (put kernel/live-tasks (fiber/root) nil)
             (each entries kernel/task-tables (put entries (fiber/root) nil))
             (kernel/raise signal)
             (kernel/leave-task))
      (fiber/setmaxstack (fiber/current) kernel/largest-stack)
      (f)))
  (def task (fiber/new run :tp))
  (put kernel/live-tasks task signal)
  (ev/go task))

(defn kernel/spawn-later [f signal millis]
  (kernel/spawn (fn [] (unless (kernel/await signal millis) (f))) signal))

(defn kernel/running-tasks []
  (keys kernel/live-tasks))

(defn kernel/detach [signal]
  (put signal :detached true)
  nil)

(defn kernel/interrupt [task exception]
  (def waiting (in kernel/waits task))
  # Any other wait is Janet's own, such as a read, and looks for no interrupt when it ends.
  (if (and (= waiting nil) (in kernel/live-tasks task) (not= :new (fiber/status task)) (not= task (fiber/root)))
    (ev/cancel task (exception false))
    (do
      (put kernel/interrupts task exception)
      (if (index-of (get waiting :Wait/kind) [:timed :untimed]) (ev/cancel (in waiting :Wait/fiber) :jolt/woken))))
  nil)

# Only a host that cannot suspend a task needs to know.
(defmacro kernel/count-locks [change]
  nil)

(defn kernel/sleep [millis]
  (kernel/check-interrupt true)
  (kernel/flush-out)
  (kernel/suspend :timed (fn [] (ev/sleep (/ millis 1000))))
  (kernel/check-interrupt true))

(defn kernel/finish-tasks []
  (var task nil)
  (while (set task (next kernel/live-tasks task))
    (def signal (in kernel/live-tasks task))
    (unless (in signal :detached)
      # Cancelling raises the signal of a task that may still have to clean up.
      (if (in signal :raised) (ev/sleep 0.001) (kernel/take-signal signal))
      (set task nil))))

# A claim is the running fiber, which an exception ends.
(defmacro kernel/call-claiming [object slot f & args]
  (kernel/with-operands [f] (fn [[f]] ~(do (,put ,object ,slot (,fiber/current)) (,f ,;args)))))

(defmacro kernel/claim? [x]
  ~(,> "" ,x true))

(defn kernel/await-claim :rare [fiber]
  (def is-own (or (= :user5 (fiber/status fiber)) (index-of (fiber/current) (debug/lineage fiber))))
  (if (or is-own (not (fiber/can-resume? fiber)))
    false
    (do (kernel/suspend :lock (fn [] (ev/sleep 0.001))) true)))
