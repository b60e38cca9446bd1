# Janet's own flush hides a failure, such as a full disk.
(defn kernel/flush-out []
  (def out (dyn :out stdout))
  (if (= (type out) :core/file) (file/flush out))
  nil)

(def kernel/held-out @[])

(def kernel/held-error @[])

(defmacro kernel/write-out [text]
  ~(,prin (kernel/writable kernel/held-out ,text)))

(defn kernel/write-error [text]
  (flush)
  (eprin (kernel/writable kernel/held-error text)))

# In a REPL, a function that gives the next piece of input.
(var kernel/input-source nil)

(defn kernel/read-input []
  # The read holds up every task, so those that are ready run first.
  (if (or kernel/has-spare-carrier (next kernel/live-tasks)) (ev/sleep 0))
  (flush)
  (when (def line (if kernel/input-source (kernel/input-source) (file/read stdin :line)))
    (string line)))

(defn kernel/exit [status]
  (kernel/flush-out)
  (if (in kernel/program :is-script) (kernel/end-process status) (os/exit status)))

(defn kernel/epoch-millis []
  (math/floor (* 1000 (os/clock :realtime))))

# Read on first use, so that an image does not carry it.
(var kernel/clock-origin nil)

(defn kernel/clock-nanos []
  (unless kernel/clock-origin (set kernel/clock-origin (os/clock :monotonic)))
  (math/floor (* 1e9 (- (os/clock :monotonic) kernel/clock-origin))))

(defn kernel/attempt
  "The result of a call, or nil if it fails."
  [f & arguments]
  (try (f ;arguments) ([_] nil)))

(defn kernel/read-file [path]
  (when (def contents (kernel/attempt slurp path))
    (string contents)))

(defn kernel/write-file [path text append?]
  (first (protect (spit path text (if append? :ab :wb)))))

(defn kernel/read-octets [path]
  (when (def contents (kernel/read-file path))
    (values contents)))

(defn kernel/write-octets [path octets append?]
  (kernel/write-file path (reduce buffer/push-byte @"" octets) append?))

(defn kernel/file-status [path]
  (when (def status (kernel/attempt os/stat path))
    @[(in status :mode) (in status :size) (* 1000 (in status :modified))]))

(defn kernel/list-directory [path]
  (when (def names (kernel/attempt os/dir path))
    (sort names)))

(defn kernel/make-directory [path]
  (= true (kernel/attempt os/mkdir path)))

(defn kernel/delete-file [path]
  (or (first (protect (os/rm path))) (first (protect (os/rmdir path)))))

(defn kernel/rename-file [from to]
  (first (protect (os/rename from to))))

(defn kernel/real-path [path]
  (kernel/attempt os/realpath path))

# Before 1.39, os/spawn ignores :cd.
(defn kernel/spawn-in [directory & args]
  (def here (if directory (os/cwd)))
  (if directory (os/cd directory))
  (defer (if directory (os/cd here))
    (os/spawn ;args)))

(defn kernel/run-process [command input directory environment]
  (flush)
  (def options (merge (or environment {}) {:in :pipe :out :pipe :err :pipe}))
  (when (def process (kernel/attempt kernel/spawn-in directory command (if environment :pe :p) options))
    (def [_ out err status]
      (ev/gather
        (do
          # The program may end without reading its input.
          (unless (empty? input) (kernel/attempt ev/write (in process :in) input))
          (ev/close (in process :in)))
        (ev/read (in process :out) :all)
        (ev/read (in process :err) :all)
        (os/proc-wait process)))
    (os/proc-close process)
    @[status (string (or out "")) (string (or err ""))]))
