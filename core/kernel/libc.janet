# What a program that owns its process asks of the C library. Without Janet's ffi, it does the same more slowly.

(defn kernel/libc
  "Calls a C function of ints. Nil where there is no such function, or no way to call it."
  [name & ints]
  (defn ffi [name] (in (in root-env name) :value))
  (def call
    (fiber/new (fn []
                 ((ffi 'ffi/call) ((ffi 'ffi/lookup) ((ffi 'ffi/native)) name)
                                  ((ffi 'ffi/signature) :default :int ;(array/new-filled (length ints) :int))
                                  ;ints))
               :e))
  (def result (resume call))
  (if (= (fiber/status call) :dead) result))

(defn kernel/tune-memory []
  (gcsetinterval 0x2000000)
  # These are glibc's options. Its fast bins scatter what a collection frees, and it is too quick to give memory back.
  (when (kernel/libc "gnu_get_libc_version")
    (kernel/libc "mallopt" 1 0) # M_MXFAST
    (kernel/libc "mallopt" -1 0x4000000) # M_TRIM_THRESHOLD
    (kernel/libc "mallopt" -3 0x2000000))) # M_MMAP_THRESHOLD

# Both flush every open file, but os/exit first frees each object of the heap.
(defn kernel/end-process [status]
  (kernel/libc "exit" status)
  (os/exit status))
