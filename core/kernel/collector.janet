# Janet marks all live data at a fixed interval, which slows a program down as that data grows.

(defn kernel/heap-bytes
  "How far the heap extends, and how much of it is in use. Nil for a C library that cannot tell."
  []
  (when-let [[extent _ _ _ mapped _ _ used] (kernel/libc [;(array/new-filled 10 :u64)] "mallinfo2")]
    [(int/to-number extent) (int/to-number (+ mapped used))]))

# Measuring takes a collection, so it waits until the heap extends to this address.
(var kernel/end-to-measure-at 0)

(defn kernel/fit-interval :rare []
  (when-let [end (if (in kernel/program :is-script) (kernel/libc :s64 "sbrk" 0))
             [extent] (if (> (int/to-number end) kernel/end-to-measure-at) (kernel/heap-bytes))]
    (def before (gcinterval))
    (when (> extent before)
      (gccollect)
      (def [_ live] (kernel/heap-bytes))
      (gcsetinterval (max before (min (* 3 live) (+ 0x6000000 (div live 2))))))
    (set kernel/end-to-measure-at (+ (int/to-number end) (/ extent 2) (- (gcinterval) before)))))

(var kernel/items-before-check 30000)

(defn kernel/note-growth [items]
  (when (< (-= kernel/items-before-check items) 0)
    (set kernel/items-before-check 30000)
    (kernel/fit-interval))
  nil)
