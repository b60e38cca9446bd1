# The event loop keeps every suspended task alive, and runs for as long as there is one. So a block is a plain
# fiber, which parks by signal 6. It runs inside a task, its carrier, which then turns to the next ready block.

(defmacro kernel/require-blocks []
  nil)

# The blocks that can run, in order: those of kernel/due from its end, then those of kernel/ready.
(def kernel/ready @[])
(def kernel/due @[])

# A block that sleeps or waits for input holds up its carrier, so another stands by while any block is ready.
(var kernel/has-spare-carrier false)

(defn kernel/add-spare-carrier [run]
  (unless kernel/has-spare-carrier
    (set kernel/has-spare-carrier true)
    (ev/go (fiber/new run :t))))

(defn kernel/next-block []
  (when (empty? kernel/due)
    (while (def block (array/pop kernel/ready))
      (array/push kernel/due block)))
  (array/pop kernel/due))

# No code is there to catch a failure.
(defn kernel/flush-between-blocks []
  (protect (kernel/flush-out))
  (kernel/leave-task))

(defn kernel/run-blocks []
  (def carrier (fiber/current))
  (fiber/setmaxstack carrier kernel/largest-stack)
  (set kernel/has-spare-carrier false)
  (while (def block (kernel/next-block))
    (if (> (+ (length kernel/due) (length kernel/ready)) 0) (kernel/add-spare-carrier kernel/run-blocks))
    (put kernel/carried-blocks carrier block)
    (def result (resume block))
    (def status (fiber/status block))
    (unless (= status :user6)
      (if (= result :jolt/closed-pipe) (kernel/leave-task))
      (fiber/setenv carrier (fiber/getenv block))
      (def finish (dyn :jolt/finish))
      (if (= status :error) (finish true (kernel/failure block)) (finish false result)))
    (if (< kernel/out-room 4096) (kernel/flush-between-blocks) (flush)))
  (put kernel/carried-blocks carrier nil))

(defn kernel/carry [block]
  (array/push kernel/ready block)
  (kernel/add-spare-carrier kernel/run-blocks)
  nil)

(defn kernel/in-block? []
  (not= nil (in kernel/carried-blocks (fiber/root))))

(defn kernel/start-block [f finish frame]
  (def block (fiber/new f :e6))
  # Blocks that start blocks must not build a chain of prototypes.
  (def own (curenv))
  (def shared (if (and own (table/rawget own :jolt/finish)) (table/getproto own) own))
  (fiber/setenv block (table/setproto @{:jolt/bindings (or frame false) :jolt/finish finish} shared))
  (fiber/setmaxstack block kernel/largest-stack)
  (kernel/carry block))

(defn kernel/sleeper []
  (or (in kernel/carried-blocks (fiber/root)) (ev/chan)))

(defn kernel/park [sleeper]
  (if (fiber? sleeper)
    (signal 6 nil)
    (do (kernel/check-interrupt false) (kernel/flush-out) (ev/take sleeper)))
  nil)

(defn kernel/unpark [sleeper]
  (if (fiber? sleeper) (kernel/carry sleeper) (ev/chan-close sleeper))
  nil)

# Janet looks at timers and input only when no task is ready, which with busy channels would be never.
(def kernel/turns-per-share 1000)
(var kernel/turns 0)

(defn kernel/share-time []
  (when (= 0 (set kernel/turns (% (+ kernel/turns 1) kernel/turns-per-share)))
    (kernel/flush-out)
    (kernel/give-way)))

# From a millisecond of the monotonic clock to the functions that wait for it.
(def kernel/timers @{})

(defn kernel/after [millis f]
  (def deadline (math/ceil (+ millis (* 1000 (os/clock :monotonic)))))
  (defn ring []
    (ev/sleep (/ (- deadline (math/floor (* 1000 (os/clock :monotonic)))) 1000))
    (def waiting (in kernel/timers deadline))
    (put kernel/timers deadline nil)
    (each action waiting (action)))
  (unless (in kernel/timers deadline)
    (put kernel/timers deadline @[])
    (ev/go (fiber/new ring :t)))
  (array/push (in kernel/timers deadline) f)
  nil)
