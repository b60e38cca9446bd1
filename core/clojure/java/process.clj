(ns clojure.java.process
  "Starts other programs, and gives access to their streams.")

(defn to-file
  "A redirect of output to a file, for :out or :err of start. With :append true, the file keeps what it holds."
  [f & {:keys [append] :as opts}]
  (let [file (clojure.java.io/file f)]
    (if append (ProcessBuilder$Redirect/appendTo file) (ProcessBuilder$Redirect/to file))))

(defn from-file
  "A redirect of input from a file, for :in of start."
  [f]
  (ProcessBuilder$Redirect/from (clojure.java.io/file f)))

(defn- redirect [target]
  (case target
    :pipe ProcessBuilder$Redirect/PIPE
    :inherit ProcessBuilder$Redirect/INHERIT
    :discard ProcessBuilder$Redirect/DISCARD
    target))

(defn- options-and-command [arguments]
  (if (map? (first arguments)) [(first arguments) (rest arguments)] [{} arguments]))

(defn start
  "Starts the program that the strings name, and returns its Process. They may follow a map of options:
  :in, :out and :err are :pipe (the default), :inherit or a redirect; the last two may be :discard, and :err may be
  :stdout. :dir is the working directory. :env has variables to add, to none at all if :clear-env is true."
  [& opts+args]
  (let [[{:keys [in out err dir env clear-env] :or {in :pipe out :pipe err :pipe dir "."}} command]
        (options-and-command opts+args)
        builder (-> (ProcessBuilder. (vec command))
                    (.directory (clojure.java.io/file dir))
                    (.redirectInput (redirect in))
                    (.redirectOutput (redirect out)))]
    (if (= err :stdout) (.redirectErrorStream builder true) (.redirectError builder (redirect err)))
    (when clear-env (.clear (.environment builder)))
    (when env (.putAll (.environment builder) env))
    (.start builder)))

(defn stdin
  "The OutputStream that a process reads from."
  [process]
  (.getOutputStream process))

(defn stdout
  "The InputStream of a process's output."
  [process]
  (.getInputStream process))

(defn stderr
  "The InputStream of a process's errors."
  [process]
  (.getErrorStream process))

(defn exit-ref
  "Something to deref for a process's exit status, with or without a timeout."
  [process]
  (reify
    IDeref
    (deref [_] (long (.waitFor process)))
    IBlockingDeref
    (deref [_ timeout-ms timeout-val]
      (if (.waitFor process timeout-ms TimeUnit/MILLISECONDS) (long (.exitValue process)) timeout-val))))

(defn io-task
  "Calls f in a task that does not hold up the end of the program, under the current bindings. Returns a Future."
  [f]
  (CompletableFuture/supplyAsync (bound-fn* f)))

(defn exec
  "Runs a program as start does, and returns its output. Its errors go to this program's. Throws unless its status is 0."
  [& opts+args]
  (let [[options command] (options-and-command opts+args)
        process (apply start (merge {:err :inherit} options) command)
        output (in-background (fn [] (slurp (stdout process))))
        status @(exit-ref process)]
    (if (zero? status)
      (output)
      (throw (RuntimeException. (str "Process failed with exit=" status))))))
