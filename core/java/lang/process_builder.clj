;; ProcessBuilder, and where a process's streams lead.
(ns clojure.core)

(defclass java.lang.ProcessBuilder$Redirect$Type [] [Enum])
(defconstants ProcessBuilder$Redirect$Type PIPE INHERIT READ WRITE APPEND)

(defclass java.lang.ProcessBuilder$Redirect [kind target] []
  (type [_] kind)
  (file [_] target)
  (equals [_ other] (and (instance? ProcessBuilder$Redirect other) (= [kind target] [(.type other) (.file other)])))
  (hashCode [_] (.hashCode (or target kind)))
  (toString [_]
    (if-let [verb (when target ({"READ" "read from" "WRITE" "write to" "APPEND" "append to"} (.name kind)))]
      (str "redirect to " verb " file \"" target "\"")
      (.name kind))))

(def ProcessBuilder$Redirect/PIPE (ProcessBuilder$Redirect. ProcessBuilder$Redirect$Type/PIPE nil))
(def ProcessBuilder$Redirect/INHERIT (ProcessBuilder$Redirect. ProcessBuilder$Redirect$Type/INHERIT nil))
(def ProcessBuilder$Redirect/DISCARD (ProcessBuilder$Redirect/to (File. "/dev/null")))

(defn- file-redirect [kind file]
  (ProcessBuilder$Redirect. kind (expect-instance File file)))

(defn ProcessBuilder$Redirect/from [file] (file-redirect ProcessBuilder$Redirect$Type/READ file))
(defn ProcessBuilder$Redirect/to [file] (file-redirect ProcessBuilder$Redirect$Type/WRITE file))
(defn ProcessBuilder$Redirect/appendTo [file] (file-redirect ProcessBuilder$Redirect$Type/APPEND file))

(defn- checked-redirect [x reading?]
  (cond
    (instance? File x) (if reading? (ProcessBuilder$Redirect/from x) (ProcessBuilder$Redirect/to x))
    (or (nil? (.file (expect-instance ProcessBuilder$Redirect x)))
        (k/= reading? (k/= (.type x) ProcessBuilder$Redirect$Type/READ))) x
    :else (throw (IllegalArgumentException. (str "Redirect invalid for " (if reading? "reading" "writing") ": " x)))))

(defn- command-list [words]
  (if (instance? JavaArray words) (ArrayList. (vec words)) (expect-instance List words)))

;; variables is nil until the program asks for it.
(defclass java.lang.ProcessBuilder [words folder variables input output errors merges?] []
  (command [_] words)
  (command [this command]
    (set! words (command-list command))
    this)
  (directory [_] folder)
  (directory [this directory]
    (set! folder (when directory (expect-instance File directory)))
    this)
  (environment [_] (or variables (set! variables (HashMap. (System/getenv)))))
  (redirectInput [_] input)
  (redirectInput [this source]
    (set! input (checked-redirect source true))
    this)
  (redirectOutput [_] output)
  (redirectOutput [this target]
    (set! output (checked-redirect target false))
    this)
  (redirectError [_] errors)
  (redirectError [this target]
    (set! errors (checked-redirect target false))
    this)
  (redirectErrorStream [_] merges?)
  (redirectErrorStream [this merge?]
    (set! merges? (boolean merge?))
    this)
  (inheritIO [this]
    (set! input (set! output (set! errors ProcessBuilder$Redirect/INHERIT)))
    this)
  (start [_]
    (let [opened (k/array)
          open (fn [redirect mode]
                 (let [handle (open-handle (.file redirect) mode)]
                   (k/apush opened handle)
                   handle))
          stream (fn [redirect]
                   (case (.name (.type redirect))
                     "PIPE" :pipe
                     "INHERIT" nil
                     "READ" (open redirect :rb)
                     "WRITE" (open redirect :wb)
                     "APPEND" (open redirect :ab)))]
      (try
        (start-process words folder variables (k/array (stream input) (stream output) (if merges? :out (stream errors))))
        (catch FileNotFoundException e (cannot-run (first words) folder (ex-message e) e))
        (finally (run! close-handle (array-seq opened 0)))))))

(defn ProcessBuilder/new [command]
  (let [pipe ProcessBuilder$Redirect/PIPE]
    (k/make ProcessBuilder (command-list command) nil nil pipe pipe pipe false)))

(defn- connect-processes [from to]
  (let [in (.getInputStream from)
        out (.getOutputStream to)]
    (set! (.-out ^ProcessImpl from) (ProcessOutput. nil))
    (set! (.-in ^ProcessImpl to) (ProcessInput. nil))
    ;; Closing both tells each process of the other's end.
    (in-background (fn [] (try (with-open [in in out out] (forward-stream in out)) (catch IOException _ nil))))))

(defn ProcessBuilder/startPipeline [builders]
  (let [piped? (fn [redirect] (k/= redirect ProcessBuilder$Redirect/PIPE))
        started (ArrayList.)]
    (when-not (and (every? (fn [builder] (piped? (.redirectInput builder))) (rest builders))
                   (every? (fn [builder] (piped? (.redirectOutput builder))) (butlast builders)))
      (throw (IllegalArgumentException. "The redirects between the builders of a pipeline must be PIPE")))
    (try
      (run! (fn [builder] (.add started (.start builder))) builders)
      (catch Exception e
        (run! (fn [process] (.destroyForcibly process)) started)
        (throw e)))
    (dorun (map connect-processes started (rest started)))
    started))

(extend-class Runtime
  (exec [this command] (.exec this command nil nil))
  (exec [this command settings] (.exec this command settings nil))
  (exec [_ command settings directory]
    (when (= command "")
      (throw (IllegalArgumentException. "Empty command")))
    (start-piped (if (string? command) (re-seq #"[^ \t\n\r\f]+" command) command)
                 directory
                 (when settings (settings->map settings)))))
