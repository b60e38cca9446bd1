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

# Each wait is given an item. Before Janet 1.41, closing the channel would also wake a wait that has timed out.
(defn kernel/signal []
  @{:channel (ev/chan math/int32-max) :raised false :waits 0})

(defn kernel/raise [signal]
  (put signal :raised true)
  (repeat (in signal :waits) (ev/give (in signal :channel) true))
  (put signal :waits 0)
  nil)

(defn kernel/raised? [signal]
  (unless (in signal :raised) (ev/sleep 0))
  (in signal :raised))

(defn kernel/await [signal millis]
  (unless (in signal :raised)
    (flush)
    (++ (signal :waits))
    (if millis
      (try
        (ev/with-deadline (/ (max millis 0) 1000) (ev/take (in signal :channel)))
        ([problem] (unless (= problem "deadline expired") (error problem))))
      (ev/take (in signal :channel))))
  (in signal :raised))

# From each task that has not ended to its signal.
(def kernel/live-tasks @{})

(defn kernel/main-task? []
  (= nil (in kernel/live-tasks (fiber/root)) (in kernel/carried-blocks (fiber/root))))

(defn kernel/spawn [f signal]
  (defn run []
    (setdyn :jolt/bindings false)
    (defer (do
             (put kernel/live-tasks (fiber/root) nil)
             (kernel/raise signal))
      (fiber/setmaxstack (fiber/current) kernel/largest-stack)
      (f)))
  (def task (fiber/new run :tp))
  (put kernel/live-tasks task signal)
  (ev/go task))

(defn kernel/interrupt [task exception]
  (when (and (in kernel/live-tasks task) (not= :new (fiber/status task)) (not= task (fiber/root)))
    (ev/cancel task exception))
  nil)

# Only a host that cannot suspend a task needs to know.
(defmacro kernel/count-locks [change]
  nil)

(defn kernel/sleep [millis]
  (flush)
  (ev/sleep (/ millis 1000)))

(defn kernel/finish-tasks []
  (while (def task (next kernel/live-tasks))
    (kernel/await (in kernel/live-tasks task) nil)))

# A claim is the running fiber, which an exception ends.
(defmacro kernel/call-claiming [object slot f & args]
  ~(do (,put ,object ,slot (,fiber/current)) (,f ,;args)))

(defmacro kernel/claim? [x]
  ~(,> "" ,x true))

(defn kernel/await-claim :rare [fiber]
  (def is-own (or (= :user5 (fiber/status fiber)) (index-of (fiber/current) (debug/lineage fiber))))
  (if (or is-own (not (fiber/can-resume? fiber)))
    false
    (do (kernel/sleep 1) true)))
