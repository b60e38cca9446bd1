# Standard output and standard error.

# Set in a process that Jolt has to itself: a function that makes the main task unwind for a closed pipe.
(var kernel/stop-main nil)

# The task that found the pipe closed, or true if a signal cut a write short. Later output is dropped.
(var kernel/output-ender nil)

# The C library's buffer is emptied before it overflows. So a pipe gets whole writes, and failures come in one place.
(var kernel/out-room 4096)

# Gives the reason, unless that is the end of the program.
(defn kernel/note-output-failure :rare []
  (def reason (kernel/c-reason))
  (def closed? (= reason "Broken pipe"))
  (cond
    kernel/output-ender nil
    (or closed? (= reason "Interrupted system call"))
    (do
      (set kernel/out-room -1)
      (set kernel/output-ender (if closed? (fiber/root) true))
      (if (and closed? kernel/stop-main) (error :jolt/closed-pipe)))
    reason))

(defn kernel/output-problem? [problem]
  (and (string? problem) (or (= problem "could not flush file") (string/has-prefix? "cannot print " problem))))

(defn kernel/fail-output :rare [problem fiber]
  (unless (kernel/output-problem? problem) (propagate problem fiber))
  (if (def reason (kernel/note-output-failure)) (jolt/throw [:jolt/fault :io reason])))

(defn kernel/send-output [write data]
  (def fiber (fiber/new (fn [] (write data)) :ie))
  (def problem (resume fiber))
  (if (= :error (fiber/status fiber)) (kernel/fail-output problem fiber))
  nil)

(defn kernel/flush-out []
  (if (< kernel/out-room 4096)
    (let [out (dyn :out stdout)]
      (set kernel/out-room (if kernel/output-ender -1 4096))
      # Janet's own flush hides a failure.
      (if (= (type out) :core/file) (kernel/send-output file/flush out)))
    (flush)))

(defn kernel/write-past-room :rare [data]
  (kernel/flush-out)
  (unless kernel/output-ender
    (-= kernel/out-room (length data))
    (kernel/send-output prin data)))

(defmacro kernel/write-out-octets [form]
  (def data (gensym))
  ~(do
     (def ,data ,form)
     (if (,< (set kernel/out-room (,- kernel/out-room (,length ,data))) 0) (kernel/write-past-room ,data) (,prin ,data))))

(def kernel/held-out @[])

(def kernel/held-error @[])

(defmacro kernel/write-out [text]
  ~(kernel/write-out-octets (kernel/writable kernel/held-out ,text)))

(defn kernel/write-error-octets [octets]
  (if (< kernel/out-room 4096)
    (defer (kernel/send-output eprin octets) (kernel/flush-out))
    (do (flush) (kernel/send-output eprin octets))))

(defn kernel/write-error [text]
  (kernel/write-error-octets (kernel/writable kernel/held-error text)))

# A task that has unwound for a closed pipe leaves the rest to the main one, and never ends, as Janet would report it.
(defn kernel/leave-task []
  (when (and kernel/stop-main (= kernel/output-ender (fiber/root)))
    (kernel/stop-main)
    (ev/take (ev/chan))))
