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
(defprimitive await-through-interrupts "Waits for a signal, and leaves an interrupt for later." [signal])

(defprimitive spawn "Starts a task without bindings that calls f and then raises the signal. Returns the task." [f signal])
(defprimitive spawn-later "Like spawn, after some milliseconds. Raising the signal before then calls it off." [f signal millis])
(defprimitive running-tasks "A raw array of the tasks that were spawned and have not ended." [])
(defprimitive detach "Lets the program end before the task that has this signal." [signal])
(defprimitive task-table "A raw table whose keys are tasks, and whose values may hold their keys." [])

(defprimitive interrupt "Makes a task's present or next sleep or wait throw (exception sleeping?)." [task exception])
(defprimitive interrupted? "True while a task has an interrupt that it has not thrown." [task] {:returns :boolean})
(defprimitive take-interrupt "Removes the running task's interrupt, and returns its function or nil." [])
(defslots Wait [kind fiber])
(defprimitive task-wait "How a task is waiting: :timed, :untimed, :lock for a wait through interrupts, or nil." [task])
(defprimitive give-way "Lets the other tasks run, for one that may be polling." [])
(defprimitive count-locks "Notes that locks were taken, or released for a negative change." [change])
(defprimitive sleep "Lets other tasks run for some milliseconds." [millis])
(defprimitive finish-tasks "Waits until every task has ended, but for those that are detached." [])

;; A claim says who is computing a value, and lapses if that throws.
(defprimitive call-claiming "Puts a claim in a slot of an object, and calls a host function." [object slot f & args])
(defprimitive claim? "True for a claim; false for nil, a boolean, a number or a function." [x] {:returns :boolean})
(defprimitive await-claim
  "If another task holds the claim, waits a moment and returns true."
  [claim]
  {:returns :boolean})
(defprimitive listener "The number of the editor's request that hears the running code's output, or 0." [])
