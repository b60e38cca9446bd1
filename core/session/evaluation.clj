;; What a live session calls around each form.
(ns clojure.core)

(def ^:private last-result (k/array))

(defn- keep-result [value]
  (k/aset last-result 0 value)
  nil)

(defn- take-printed-result []
  (pr-str (k/apop last-result)))

(defn- print-unless-nil [value]
  (when (some? value) (prn value)))

;; An editor's choice of a function from a value to its text.
(def ^:private result-printer (k/array nil))

(defn- show-result
  "Makes a value *1, and returns it printed."
  [value]
  (var-set (var *3) *2)
  (var-set (var *2) *1)
  (var-set (var *1) value)
  (if-let [printer (k/aget result-printer 0)] (k/call printer value) (pr-str value)))

(defn- show-kept-result []
  (show-result (k/apop last-result)))

(defn- drop-bindings
  "An interrupt can land between a binding and the try that would undo it."
  []
  (k/set-bindings nil)
  nil)

(defn- set-listener
  "Starts a frame that says who hears the output. It goes wherever bindings are conveyed."
  [number]
  (k/set-bindings (k/array (k/table) nil (parse-long number)))
  nil)

(defn- call-for-listener
  "Calls f for the request that asked for it, on a task that may work for another."
  [listener f]
  (if (k/= listener (k/listener))
    (f)
    (let [own (k/bindings)]
      (k/set-bindings (k/array (if own (k/aget own :Frame/cells) (k/table)) nil listener))
      (try (f) (finally (k/set-bindings own))))))

(defn- keep-failure
  "Makes an exception *e. Returns a raw array of its text, its class's name and that of its root cause."
  [e]
  (var-set (var *e) e)
  (loop [^Throwable root e]
    (if-let [cause (.-cause root)]
      (recur cause)
      (k/array (uncaught-text e) (class-name e) (class-name root)))))

(defn- keep-compile-error [message]
  (var-set (var *e) (RuntimeException. message))
  nil)

(defn- set-current-file [path]
  (bind-root! (var *file*) path)
  nil)

(defn- start-repl []
  (bind-root! (var *repl*) true)
  nil)

;; Each client of a session has its own values of these.
(def ^:private client-vars
  [(var *1) (var *2) (var *3) (var *e) (var *print-length*) (var *print-level*) (var *print-meta*)
   (var *print-namespace-maps*) (var *data-readers*) (var *default-data-reader-fn*) (var *warn-on-reflection*)])

(def ^:private client-values (k/table))

(defn- save-client [client]
  (k/table-put client-values client (mapv var-root client-vars))
  nil)

(defn- restore-client [client]
  (dorun (map bind-root! client-vars (k/table-get client-values client))))

(defn- copy-client
  "Gives a client the saved values of another, or for nil forgets its own."
  [client model]
  (k/table-put client-values client (when model (k/table-get client-values model)))
  nil)

(defn- adopt-var!
  "Registers a var that compiled code is linked to. One that intern made earlier takes its place."
  [^Var made]
  (if-let [^Var existing (k/var-named (var-id (.-home made) (.-label made)))]
    (do (set! (.-link existing) (.-link made))
        (store-root! existing (.-root existing))
        existing)
    (register-var! made)))

(def ^:private patch-cells (k/table))

(defn- patch-cell
  "A raw array whose item, once set, replaces the body of the function with this number."
  [number]
  (when-not (k/table-get patch-cells number)
    (k/table-put patch-cells number (k/array nil)))
  (k/table-get patch-cells number))

(defn- summarize-meta
  "For editors: a raw array of the docstring, the printed arglists, and each list's printed parameters."
  [{:keys [doc arglists]}]
  (let [lists (when (sequential? arglists) (filter sequential? arglists))]
    (k/array (when (string? doc) doc)
             (when arglists (pr-str arglists))
             (to-raw-array (map (fn [params] (to-raw-array (map pr-str params))) lists)))))
