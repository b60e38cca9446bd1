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

(defn kernel/tune-memory []
  (gcsetinterval 0x2000000)
  # These are glibc's options. Its fast bins scatter what a collection frees, and it is too quick to give memory back.
  (when (kernel/libc :ptr "gnu_get_libc_version")
    (kernel/libc :int "mallopt" 1 0) # M_MXFAST
    (kernel/libc :int "mallopt" -1 0x4000000) # M_TRIM_THRESHOLD
    (kernel/libc :int "mallopt" -3 0x2000000))) # M_MMAP_THRESHOLD

# Both flush every open file, but os/exit first frees each object of the heap.
(defn kernel/end-process [status]
  (kernel/libc :int "exit" status)
  (os/exit status))
