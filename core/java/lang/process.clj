;; Running processes, and their streams.
(ns clojure.core)

;; pipe is nil once the stream has ended. closed? is a boolean, or the one task that finds it closed.
(defclass jolt.ProcessOutput [pipe closed?] [HeldInput]
  (refill [this] (hold-piped this true))
  (available [this]
    (when (k/= position end)
      (hold-piped this false))
    (k/- end position))
  (close [_]
    (set! closed? true)
    (set! position end)
    (when pipe (k/close-pipe pipe))
    (set! pipe nil)))

(defn ProcessOutput/new [pipe]
  (k/make ProcessOutput nil 0 0 nil pipe false))

(defn- hold-piped [^ProcessOutput in wait?]
  (when (or (true? (.-closed? in)) (k/= (.-closed? in) (k/current-task)))
    (stream-closed))
  (let [pipe (.-pipe in)
        more? (and pipe (hold-octets in (or (k/read-pipe pipe wait?) (io-failure))))]
    (when (and pipe wait? (not more?))
      (k/close-pipe pipe)
      (set! (.-pipe in) nil))
    more?))

(defclass jolt.ProcessInput [pipe] [OutputStream]
  (write [_ bytes start length]
    (let [end (byte-range-end bytes start length)]
      (when-not (k/write-pipe (or pipe (stream-closed)) (bytes->octets bytes) (long start) end)
        (io-failure))))
  (close [_]
    (when pipe (k/close-pipe pipe))
    (set! pipe nil)))

(defclass java.lang.Process [] []
  (inputReader [this] (.inputReader this StandardCharsets/UTF_8))
  (errorReader [this] (.errorReader this StandardCharsets/UTF_8))
  (outputWriter [this] (.outputWriter this StandardCharsets/UTF_8))
  (children [this] (.children (.toHandle this)))
  (descendants [this] (.descendants (.toHandle this)))
  (info [this] (.info (.toHandle this))))

;; ended is raised when status is set. watchers is a raw array of functions to call then, and texts has the readers and the writer.
(defclass java.lang.ProcessImpl [id in out err ended status watchers texts] [Process]
  (pid [_] id)
  (getOutputStream [_] in)
  (getInputStream [_] out)
  (getErrorStream [_] err)
  (textStream [_ key make] (or (get texts key) (get (set! texts (assoc texts key (make))) key)))
  (inputReader [this charset] (.textStream this :out (fn [] (BufferedReader. (InputStreamReader. out charset)))))
  (errorReader [this charset] (.textStream this :err (fn [] (BufferedReader. (InputStreamReader. err charset)))))
  (outputWriter [this charset] (.textStream this :in (fn [] (BufferedWriter. (OutputStreamWriter. in charset)))))
  (isAlive [_] (not (k/raised? ended)))
  (waitFor [this]
    (k/await ended nil)
    (.exitValue this))
  (waitFor [_ timeout unit] (k/await ended (unit-millis timeout unit)))
  (exitValue [this]
    (when (.isAlive this)
      (throw (IllegalThreadStateException. "process hasn't exited")))
    (narrowed Integer/TYPE status))
  (onExit [this]
    (let [outcome (CompletableFuture.)]
      (if status
        (.complete outcome this)
        (k/apush watchers (fn [] (.complete outcome this))))
      outcome))
  (supportsNormalTermination [_] true)
  (stop [_ signal]
    (when-not status (k/signal-process id signal))
    (try (.close in) (catch IOException _ nil))
    ;; Other tasks read on to the end, as threads that had started would.
    (run! (fn [^ProcessOutput stream] (set! (.-closed? stream) (or (.-closed? stream) (k/current-task)))) [out err]))
  (destroy [this] (.stop this 15))
  (destroyForcibly [this]
    (.stop this 9)
    this)
  (toHandle [this] (k/make ProcessHandleImpl id this))
  (toString [_] (str "Process[pid=" id ", exitValue=" (or status "\"not exited\"") "]")))

(defslots Attempt [value failure])

(defn- in-background
  "Calls f in a task that does not hold up the end of the program. Returns a function that waits for its value."
  [f]
  (let [done (k/signal)
        outcome (k/array nil nil)]
    (k/spawn (fn [] (try (k/aset outcome :Attempt/value (f)) (catch Throwable e (k/aset outcome :Attempt/failure e)))) done)
    (k/detach done)
    (fn []
      (k/await done nil)
      (if-let [failure (k/aget outcome :Attempt/failure)] (throw failure) (k/aget outcome :Attempt/value)))))

(defn- forward-stream
  "Like copy-stream, but passes on each piece as it comes."
  [in out]
  (let [bytes (blank-bytes 65536)]
    (loop []
      (let [size (.read in bytes 0 65536)]
        (when (>= size 0)
          (.write out bytes 0 size)
          (.flush out)
          (recur))))))

(defn- cannot-run [program directory reason cause]
  (throw (IOException. (str "Cannot run program \"" program "\"" (when directory (str " (in directory \"" directory "\")"))
                            ": " reason)
                       cause)))

(defn- environment-table [variables]
  (reduce (fn [table entry]
            (let [name (as-string (key entry))
                  value (as-string (val entry))]
              (when (or (k/index-of name "=" 0) (k/index-of (k/concat name value) "\u0000" 0))
                (throw (IllegalArgumentException. (str "Invalid environment variable: \"" name "\""))))
              (k/table-put table name value)))
          (k/table)
          variables))

(defn- settings->map
  "The map for strings of the form NAME=VALUE."
  [settings]
  (into {} (comp (map (fn [setting] (cut-at setting "="))) (filter second)) settings))

(defn- note-exit [^ProcessImpl process input status]
  (set! (.-status process) status)
  (.close input)
  (k/raise (.-ended process))
  (convert-from! (.-watchers process) 0 in-background)
  nil)

(defn- start-process
  "streams is as for the kernel. directory, a File, and the map of variables may be nil."
  [command directory variables streams]
  (let [words (convert-items! (to-raw-array command) (fn [word] (as-string word)))
        program (or (k/at words 0) (throw (ArrayIndexOutOfBoundsException. "Empty command")))
        ^ProcessImpl process (k/make ProcessImpl nil nil nil nil (k/signal) nil (k/array) nil)
        ^ProcessInput input (ProcessInput. nil)
        start (fn [words]
                (k/start-process words (when directory (file-system-path directory))
                                 (when variables (environment-table variables))
                                 streams (fn [status] (note-exit process input status))))
        refuse (fn [reason] (cannot-run program directory reason nil))
        started (cond
                  (k/index-of (k/join-text words "") "\u0000" 0) (refuse "invalid null character in command")
                  (and directory (not (.isDirectory directory))) (refuse "No such file or directory")
                  :else (or (start words)
                            ;; As on the JVM, a script without a #! line is the shell's.
                            (when (k/= (k/failure-reason) "Exec format error")
                              (start (k/aconcat (k/array "/bin/sh" "-c" "exec \"$0\" \"$@\"") words)))
                            (refuse (k/failure-reason))))]
    (set! (.-id process) (k/aget started :Started/id))
    (set! (.-pipe input) (k/aget started :Started/input))
    (set! (.-in process) (if (k/aget started :Started/input) (BufferedOutputStream. input) input))
    (set! (.-out process) (ProcessOutput. (k/aget started :Started/output)))
    (set! (.-err process) (ProcessOutput. (k/aget started :Started/errors)))
    process))

(defn- start-piped [command directory variables]
  (start-process command directory variables (k/array :pipe :pipe :pipe)))
