;; A server's life: one task accepts, one drops idle clients, and each connection has its own.
(ns jolt.http)

;; status is :running, :stopping or :stopped. connections is a raw table of them, and line has whoever waits for one to end.
(defclass org.httpkit.server.HttpServer
  [handler ip port listener status connections line stopped max-line max-head max-body max-ws idle-timeout server-line logger]
  [])

(defn- log-failure [^HttpServer server text e]
  (try
    ((.-logger server) text e)
    (catch Throwable failure (report-uncaught failure))))

(defn- log-to-standard-error [text e]
  (k/write-error (k/concat text ": " (uncaught-text e))))

(defn- answer-failure [^AsyncChannel channel request e]
  (let [^Connection connection (.-connection channel)]
    (when-not (instance? Refusal e)
      (log-failure (.-server connection) (str (k/ascii-upper (name (:request-method request))) " " (:uri request)) e))
    (cond
      (.-ending channel) nil
      ;; Only a connection that breaks off can tell the client that its answer is not whole.
      (.-started channel) (do (set! (.-keep-alive channel) false)
                              (k/close-socket (.-socket connection))
                              (end-channel! channel :server-close))
      :else (let [response (plain-response 500 "Internal Server Error")]
              (post! channel (whole-response channel response (body-octets (:body response) nil)) :server-close)))))

;; A frame keeps what its calls returned, so this one must end before the response is sent.
(defn- call-handler [^HttpServer server request]
  (without-sequence-head ((.-handler server) request)))

(defn- answer
  "Answers a request, and says whether its connection may carry another."
  [^Connection connection request]
  (let [^AsyncChannel channel (:async-channel request)
        later? (try
                 (let [response (call-handler (.-server connection) request)]
                   (or (.-started channel)
                       (k/= channel (:body response))
                       (do (send-response channel response)
                           (end-channel! channel :server-close)
                           false)))
                 (catch Throwable e
                   (answer-failure channel request e)
                   true))]
    (when later?
      (attend-channel channel))
    (.-keep-alive channel)))

(defn- serve-requests [^Connection connection]
  (start-clock! connection)
  (when (or (k/> (unread-count connection) 0) (receive! connection))
    (start-clock! connection)
    (set! (.-busy connection) true)
    (let [request (read-request connection)]
      (stop-clock! connection)
      (cond
        (and (answer connection request) (k/= :running (.-status ^HttpServer (.-server connection))))
        (do (set! (.-busy connection) false)
            (recur connection))
        (k/> (unread-count connection) 0) (drain! connection)))))

(defn- serve-connection [^Connection connection]
  (let [^HttpServer server (.-server connection)]
    (try
      (serve-requests connection)
      (catch Refusal refusal
        (when-let [status (.-status ^Refusal refusal)]
          (send-response (new-channel connection false false false) (plain-response status (ex-message refusal)))
          (drain! connection)))
      (catch InterruptedException _ nil)
      (catch Throwable e (log-failure server "A connection failed" e)))
    (k/close-socket (.-socket connection))
    (k/table-put (.-connections server) connection nil)
    (wake-first (.-line server))))

(defn- accept-connections [^HttpServer server]
  (when-let [socket (k/accept (.-listener server))]
    (let [^Connection connection (Connection. server socket (k/peer-address socket) (k/new-octets 0) 0 nil false nil)]
      (k/table-put (.-connections server) connection true)
      (set! (.-task connection) (k/spawn (fn [] (serve-connection connection)) (k/signal))))
    (recur server)))

(defn- open-connections [^HttpServer server]
  (array-seq (k/table-keys (.-connections server)) 0))

(defn- watch-idle-time [^HttpServer server]
  (when-not (k/await (.-signal ^Promise (.-stopped server)) (k// (.-idle-timeout server) checks-per-timeout))
    (doseq [^Connection connection (open-connections server)]
      (when (and (.-patience connection) (k/= 0 (set! (.-patience connection) (k/- (.-patience connection) 1))))
        (k/close-socket (.-socket connection))))
    (recur server)))

(defn- limit-option [options key default]
  (let [limit (or (get options key) default)]
    (if (pos-int? limit)
      (long (min limit 2000000000))
      (throw (IllegalArgumentException. (str key " must be a whole number above 0, not " (pr-str limit)))))))

(defn- start-server [handler options]
  (let [ip (expect-instance String (or (:ip options) "127.0.0.1"))
        port (or (:port options) 8090)
        label (get options :server-header "http-kit")
        ^HttpServer server (HttpServer. handler ip nil nil :running (k/table) (k/array) (promise)
                                        (limit-option options :max-line 8192) (limit-option options :max-head 65536)
                                        (limit-option options :max-body 8388608) (limit-option options :max-ws 4194304)
                                        (limit-option options :idle-timeout 60000)
                                        (if label (k/concat "Server: " (header-value "Server" label) "\r\n") "")
                                        (or (:error-logger options) log-to-standard-error))]
    (when-not (and (int? port) (<= 0 port 65535))
      (throw (IllegalArgumentException. (str ":port must be a whole number from 0 to 65535, not " (pr-str port)))))
    (set! (.-listener server) (or (k/listen ip (long port))
                                  (throw (BindException. (str "Cannot listen on " ip ":" port ": " (k/failure-reason))))))
    (set! (.-port server) (k/listener-port (.-listener server)))
    (k/spawn (fn [] (accept-connections server)) (k/signal))
    (k/spawn (fn [] (watch-idle-time server)) (k/signal))
    server))

(defn- stop-server
  "Stops listening, and gives the requests under way some milliseconds. Returns a promise, or nil if it was stopped before."
  [^HttpServer server timeout]
  (when (k/= :running (.-status server))
    (let [caller (k/current-task)
          ;; A handler that stops its own server still gets to answer.
          others (fn [] (remove (fn [^Connection connection] (k/= caller (.-task connection))) (open-connections server)))]
      (set! (.-status server) :stopping)
      (k/close-socket (.-listener server))
      (doseq [^Connection connection (others)]
        (when-not (.-busy connection) (k/close-socket (.-socket connection))))
      (k/spawn (fn []
                 (wait-in-line (.-line server) (fn [] (empty? (others))) (wait-millis timeout))
                 (doseq [^Connection connection (others)]
                   (k/close-socket (.-socket connection))
                   (k/interrupt (.-task connection) interruption))
                 (set! (.-status server) :stopped)
                 (deliver (.-stopped server) true))
               (k/signal))
      (.-stopped server))))
