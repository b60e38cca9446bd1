;; Tasks are concurrent but not parallel: one gives way only when it sleeps or waits.
(ns jolt.kernel)

(defprimitive current-task "Something that identifies the running task." [])
(defprimitive main-task? "True unless the running task was spawned." [] {:returns :boolean})
(defprimitive bindings "The running task's frame of dynamic bindings; falsey when it has none." [])
(defprimitive set-bindings "Replaces the running task's frame." [frame])
(defprimitive table-clone "A copy of a raw table." [table] {:janet table/clone})

(defprimitive signal "A signal, which is raised once and can be waited for." [])
(defprimitive raise "Raises a signal, waking the tasks that wait for it." [signal])
(defprimitive raised? "True once the signal is raised. Polling lets other tasks run." [signal] {:returns :boolean})
(defprimitive await
  "Waits for a signal, for at most millis unless that is nil. Returns whether it was raised."
  [signal millis]
  {:returns :boolean})

(defprimitive spawn "Starts a task without bindings that calls f and then raises the signal. Returns the task." [f signal])
(defprimitive interrupt "Makes a task that sleeps or waits throw an exception there." [task exception])
(defprimitive count-locks "Notes that locks were taken, or released for a negative change." [change])
(defprimitive sleep "Lets other tasks run for some milliseconds." [millis])
(defprimitive finish-tasks "Waits until every task has ended." [])

;; A claim says who is computing a value, and lapses if that throws.
(defprimitive call-claiming "Puts a claim in a slot of an object, and calls a host function." [object slot f & args])
(defprimitive claim? "True for a claim; false for nil, a boolean, a number or a function." [x] {:returns :boolean})
(defprimitive await-claim
  "If another task holds the claim, waits a moment and returns true."
  [claim]
  {:returns :boolean})
