# By id, the processes that were started here and have not ended.
(def kernel/children @{})

# Before 1.39, os/spawn ignores :cd.
(defn kernel/spawn-in [directory command flags options]
  (def here (if directory (os/cwd)))
  (if directory (os/cd directory))
  (defer (if directory (os/cd here))
    (try
      (os/spawn command flags options)
      ([problem]
        (unless (= problem "failed to create pipes") (error problem))
        # The collector closes the pipes that nothing holds.
        (gccollect)
        (os/spawn command flags options)))))

(defn kernel/start-child [command directory environment [input output errors] on-exit]
  (kernel/flush-out)
  (def options (merge (or environment {}) {:in input :out output :err errors}))
  (def process (kernel/attempt |(kernel/spawn-in directory command (if environment :pde :pd) options)))
  (unless process
    (break (kernel/fail (last (string/split ": " kernel/last-failure)))))
  (def id (in process :pid))
  (defn pipe [name]
    (def stream (get process name))
    # For a file, Janet keeps a copy of the descriptor.
    (if (= :core/file (type (in options name))) (:close stream))
    (if (= :pipe (in options name)) stream))
  (put kernel/children id process)
  (ev/go (fiber/new (fn []
                      (def status (os/proc-wait process))
                      (put kernel/children id nil)
                      (on-exit status))
                    :tp))
  @[id (pipe :in) (pipe :out) (pipe :err)])

# A stream to read and a file to write. The ends of os/pipe do not block, which a child would not expect.
(defn kernel/blocking-pipe []
  (def ends (buffer/new-filled 8))
  (unless (= 0 (kernel/libc :int "pipe" ends)) (error "failed to create pipes"))
  (def [from to] (kernel/ffi 'ffi/read [:int :int] ends))
  (defer (each end [from to] (kernel/libc :int "close" end))
    [(os/open (string "/dev/fd/" from) :r) (file/open (string "/dev/fd/" to) :wn)]))

(defn kernel/start-process [command directory environment streams on-exit]
  (def [input output errors] streams)
  (defn start [streams] (kernel/start-child command directory environment streams on-exit))
  (cond
    # os/getpid came in 1.39, with :out.
    (or (not= errors :out) (in root-env 'os/getpid)) (start streams)
    (= output nil) (let [own (kernel/libc :int "dup" 2)]
                     (kernel/libc :int "dup2" 1 2)
                     (defer (do (kernel/libc :int "dup2" own 2) (kernel/libc :int "close" own))
                       (start [input nil nil])))
    (not= output :pipe) (start [input output output])
    (when-let [[reader writer] (kernel/attempt kernel/blocking-pipe)]
      (def started (defer (file/close writer) (start [input writer writer])))
      (if started (put started :Started/output reader) (do (:close reader) nil)))))

(defn kernel/read-pipe [pipe wait?]
  (kernel/flush-out)
  (or (kernel/attempt |(or (ev/read pipe 0x10000 @"" (if wait? nil 0)) @""))
      (if (= kernel/last-failure "timeout") @"")))

(defn kernel/write-pipe [pipe octets start end]
  (or (kernel/write-handle pipe octets start end)
      # These are the event loop's words, for a write that was waiting.
      (truthy? (if (string/has-prefix? "stream " kernel/last-failure) (kernel/fail "Broken pipe")))))

(defn kernel/close-pipe [pipe]
  (:close pipe)
  nil)

(defn kernel/signal-process [id number]
  (kernel/flush-out)
  (def child (in kernel/children id))
  (cond
    (not child) (= 0 (kernel/libc :int "kill" id number))
    (or (= number 0) (truthy? (kernel/attempt os/proc-kill child false (if (= number 9) :kill :term))))))

(defn kernel/process-id []
  (or (kernel/libc :int "getpid") (kernel/ffi 'os/getpid)))
