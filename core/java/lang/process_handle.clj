;; ProcessHandle. What it knows of other processes comes from /proc.
(ns clojure.core)

(definterface java.lang.ProcessHandle [Comparable])
(definterface java.lang.ProcessHandle$Info [])

(defn- process-file
  "The text of a file about a process, or nil if that has gone."
  [id name]
  (when-not (.exists (File. "/proc/self/stat"))
    (unavailable "Listing processes on a system without /proc"))
  (try
    (with-open [in (FileInputStream. (str "/proc/" id "/" name))]
      (decode-bytes (.readAllBytes in) StandardCharsets/UTF_8))
    (catch IOException _ nil)))

(defn- parent-id [id]
  (when-let [text (not-empty (process-file id "stat"))]
    (parse-long (k/aget (k/split-text " " (subs text (.lastIndexOf text ")"))) 2))))

(defn- process-ids []
  (process-file "self" "stat")
  (sort (keep parse-long (.list (File. "/proc")))))

(defn- handle-stream [ids]
  (coll->stream ObjectPipeline (mapv (fn [id] (k/make ProcessHandleImpl id nil)) ids)))

(defclass jolt.ProcessInfo [id] [ProcessHandle$Info]
  (words [_] (when-let [text (not-empty (process-file id "cmdline"))] (butlast (array-seq (k/split-text "\u0000" text) 0))))
  (command [_] (Optional/ofNullable (k/real-path (str "/proc/" id "/exe"))))
  (arguments [this] (Optional/ofNullable (some->> (.words this) rest (into-array String))))
  (commandLine [this]
    (.map (.command this) (fn [command] (k/join-text (to-raw-array (cons command (rest (.words this)))) " "))))
  (user [_]
    (Optional/ofNullable (when-let [status (k/file-status (str "/proc/" id) true)]
                           (k/account-name :user (k/aget status :FileStatus/user))))))

;; process is nil unless the handle came from one.
(defclass java.lang.ProcessHandleImpl [id process] [ProcessHandle]
  (pid [_] id)
  (isAlive [_] (if process (.isAlive process) (or (k/signal-process id 0) (.exists (File. (str "/proc/" id))))))
  (stop [this signal]
    (when (k/= id (k/process-id))
      (throw (IllegalStateException. "destroy of current process not allowed")))
    (and (.isAlive this) (k/signal-process id signal)))
  (destroy [this] (.stop this 15))
  (destroyForcibly [this] (.stop this 9))
  (supportsNormalTermination [_] true)
  (onExit [this]
    (when (k/= id (k/process-id))
      (throw (IllegalStateException. "onExit for current process not allowed")))
    (if process
      (.thenApply (.onExit process) (fn [_] this))
      (CompletableFuture/supplyAsync (fn [] (while (.isAlive this) (k/sleep 20)) this))))
  (parent [_] (if-let [parent (parent-id id)] (ProcessHandle/of parent) (Optional/empty)))
  (childrenById [this] (if (.isAlive this) (group-by parent-id (process-ids)) {}))
  (children [this] (handle-stream (get (.childrenById this) id)))
  (descendants [this] (handle-stream (rest (tree-seq any? (.childrenById this) id))))
  (info [_] (ProcessInfo. id))
  (compareTo [_ other] (compare id (.pid other)))
  (equals [_ other] (and (instance? ProcessHandle other) (k/= id (.pid other))))
  (hashCode [_] id)
  (toString [_] (str id)))

(defn ProcessHandle/current []
  (k/make ProcessHandleImpl (k/process-id) nil))

(defn ProcessHandle/of [id]
  (let [handle (k/make ProcessHandleImpl (long id) nil)]
    (Optional/ofNullable (when (and (< 0 id 2147483648) (.isAlive handle)) handle))))

(defn ProcessHandle/allProcesses []
  (handle-stream (process-ids)))
