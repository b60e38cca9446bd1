;; A block is a task that nothing waits for at the end of a program, and that is garbage once nothing can wake it.
(ns jolt.kernel)

(defprimitive require-blocks "Throws on a host that cannot suspend a task." [])
(defprimitive start-block
  "Starts a block that calls f under a frame of bindings, and then (finish false result) or (finish true host-error)."
  [f finish frame])
(defprimitive in-block? "True when the running task is a block." [] {:returns :boolean})
(defprimitive sleeper "What the running task parks on, once." [])
(defprimitive park "Suspends the running task until its sleeper is unparked." [sleeper])
(defprimitive unpark "Lets a parked task go on, after the running one gives way." [sleeper])
(defprimitive share-time "Once in many calls, gives way to timers, input and the other tasks." [])
(defprimitive after "Calls f, which must neither throw nor wait, once some milliseconds have passed." [millis f])
