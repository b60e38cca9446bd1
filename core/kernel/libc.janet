# The C library, through Janet's ffi. Every caller has another way for a Janet that lacks it.

(defn kernel/ffi [name & args]
  ((in (in root-env name) :value) ;args))

(defn kernel/libc
  "Calls a C function of integers and pointers. Nil where there is no such function, or no way to call it."
  [returns name & args]
  (def call
    (fiber/new (fn []
                 (kernel/ffi 'ffi/call
                             (kernel/ffi 'ffi/lookup (kernel/ffi 'ffi/native) name)
                             (kernel/ffi 'ffi/signature :default returns ;(map (fn [x] (if (number? x) :long :ptr)) args))
                             ;args))
               :e))
  (def result (resume call))
  (if (= (fiber/status call) :dead) result))

# Janet's errors for reading and writing a file leave the cause out.
(defn kernel/c-reason :rare []
  (def errno (or (kernel/libc :ptr "__errno_location") (kernel/libc :ptr "__error")))
  (if errno (kernel/libc :string "strerror" (kernel/ffi 'ffi/read :int errno)) "Input/output error"))

(defn kernel/tune-memory []
  (gcsetinterval 0x1800000)
  # These are glibc's options. Its fast bins scatter what a collection frees, and it is too quick to give memory back.
  (when (kernel/libc :ptr "gnu_get_libc_version")
    (kernel/libc :int "mallopt" 1 0) # M_MXFAST
    (kernel/libc :int "mallopt" -1 0x4000000) # M_TRIM_THRESHOLD
    (kernel/libc :int "mallopt" -3 0x2000000))) # M_MMAP_THRESHOLD

# Both flush every open file, but os/exit first frees each object of the heap.
(defn kernel/end-process [status]
  (kernel/libc :int "exit" status)
  (os/exit status))

# The program goes on while its shutdown hooks wait, and may be in an endless loop. So tasks now take turns.
(defn kernel/end-on-signal :rare [shut-down status]
  (os/sigaction :alrm (fn []) true)
  (kernel/libc :int "ualarm" 50000 50000)
  (protect (shut-down))
  (kernel/libc :int "ualarm" 0 0)
  (kernel/end-process status))

(defn kernel/handle-signals
  "Makes the signals that end a process call shut-down and flush its files first. A closed pipe becomes a failed write."
  [shut-down]
  (var ending? false)
  (def action (buffer/new-filled 256))
  (each [name number] [[:hup 1] [:int 2] [:term 15]]
    # One that is ignored, as under nohup, stays so.
    (when (and (kernel/libc :int "sigaction" number 0 action) (= 0 (in action 0)))
      (os/sigaction name (fn [] (unless ending? (set ending? true) (kernel/end-on-signal shut-down (+ 128 number)))) true)
      # A handler cannot run until a blocked read or write returns.
      (kernel/libc :int "siginterrupt" number 1)))
  (if (kernel/libc :ptr "strerror" 0) (os/sigaction :pipe (fn []))))
