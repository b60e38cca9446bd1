# In a REPL, a function that gives the next piece of input.
(var kernel/input-source nil)

(defn kernel/other-tasks? []
  (or kernel/has-spare-carrier (next kernel/live-tasks) (next kernel/timers)))

# Nil where that cannot be told.
(defn kernel/input-ready? [wait-millis]
  (when (def count (kernel/libc :int "poll" (buffer/push-word @"" 0 0x10001) 1 wait-millis))
    (> count 0)))

(defn kernel/read-descriptor []
  (def octets (buffer/new-filled 0x10000))
  (def count (kernel/libc :int "read" 0 octets (length octets)))
  (if (and count (>= count 0))
    (if (> count 0) (buffer/popn octets (- (length octets) count)))
    (file/read stdin :line)))

(defn kernel/read-input [wait?]
  (kernel/flush-out)
  (cond
    kernel/input-source (when (def text (if wait? (kernel/input-source))) (buffer text))
    (not wait?) (unless (= false (kernel/input-ready? 0)) (kernel/read-descriptor))
    (do
      # A read would hold up every task and signal handler, so they run until there is something to read.
      (if (kernel/other-tasks?) (ev/sleep 0))
      (while (= false (kernel/input-ready? (if (kernel/other-tasks?) 0 100)))
        (ev/sleep 0.002)
        (kernel/flush-out))
      (kernel/read-descriptor))))

(defn kernel/terminal? []
  (and (os/isatty stdin) (os/isatty stdout)))

(var kernel/shutdown-action nil)

(defn kernel/on-shutdown [f]
  (var state :waiting)
  (defn run []
    # The hooks may tell the main task to finish, which must not end the process under them.
    (while (and (= state :running) (kernel/main-task?))
      (ev/sleep 0.01))
    (when (= state :waiting)
      (set state :running)
      (defer (set state :done) (f))))
  (set kernel/shutdown-action (if f run))
  nil)

(defn kernel/shut-down []
  # Nothing is left to unwind if the pipe closes now.
  (set kernel/stop-main nil)
  (if kernel/shutdown-action (kernel/shutdown-action))
  nil)

(defn kernel/exit [status]
  (kernel/flush-out)
  (kernel/shut-down)
  (if (in kernel/program :is-script) (kernel/end-process status) (os/exit status)))

(defn kernel/epoch-millis []
  (math/floor (* 1000 (os/clock :realtime))))

# Read on first use, so that an image does not carry it.
(var kernel/clock-origin nil)

(defn kernel/clock-nanos []
  (unless kernel/clock-origin (set kernel/clock-origin (os/clock :monotonic)))
  (math/floor (* 1e9 (- (os/clock :monotonic) kernel/clock-origin))))

(defn kernel/account-name [kind id]
  (def user? (= kind :user))
  (when-let [number (or id (kernel/libc :int (if user? "getuid" "getgid")))
             entry (kernel/libc :ptr (if user? "getpwuid" "getgrgid") number)]
    (kernel/ffi 'ffi/read :string entry)))

(defn kernel/os-version []
  (def names (buffer/new-filled 2048))
  (when (= 0 (kernel/libc :int "uname" names))
    (get (filter next (string/split "\0" names)) 2)))
