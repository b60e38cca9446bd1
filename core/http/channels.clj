;; An answer that comes later, or in parts, from any task.
(ns jolt.http)

;; started is true once the head of the answer is on its way, and ending is nil while more may be sent.
;; outbox has the octets that wait for the one task that writes, and is nil when there is no such task.
;; line has the tasks that wait for the outbox to empty, and ended is nil or the signal for one that waits for the end.
(defclass org.httpkit.server.AsyncChannel [started ending ended outbox line callbacks upgraded] [Exchange]
  (sendData [this data close?]
    (cond
      ending false
      upgraded (do (.sendMessage this data)
                   (when close? (.finish this))
                   true)
      :else (let [response (if (map? data) data {:headers {"Content-Type" "text/html; charset=utf-8"} :body data})
                  octets (body-octets (:body response) response)]
              (cond
                ending false
                (and close? (not started)) (do (post! this (whole-response this response octets) :server-close) true)
                :else (do (when-not started
                            (post! this (response-head this response nil) nil))
                          (when-not (or head-only (k/= 0 (k/octet-count octets)))
                            (post! this (push-chunk (k/new-octets 0) this octets) nil))
                          (if close? (.finish this) (await-room this))
                          true)))))
  (finish [this]
    (cond
      ending false
      upgraded (do (.sendClose this 1000 :server-close) true)
      started (do (post! this (if head-only (k/new-octets 0) (push-chunk (k/new-octets 0) this (k/new-octets 0))) :server-close)
                  true)
      :else (.sendData this {} true))))

(defn- new-channel [connection head-only? old-client? keep-alive?]
  (k/make AsyncChannel connection head-only? old-client? keep-alive? false nil nil nil (k/array) nil false))

(defn- call-back
  "Calls the channel's callback of a kind. What it throws is logged."
  [^AsyncChannel channel kind argument]
  (when-let [callback (get (.-callbacks channel) kind)]
    (try
      (callback argument)
      (catch Throwable e
        (log-failure (.-server ^Connection (.-connection channel)) (str "A channel's " (name kind) " failed") e)))))

(defn- set-callback! [^AsyncChannel channel kind callback]
  (set! (.-callbacks channel) (assoc (.-callbacks channel) kind callback))
  (when (and (k/= kind :on-close) (.-ending channel))
    (call-back channel kind (.-ending channel)))
  nil)

(defn- end-channel! [^AsyncChannel channel status]
  (when-not (.-ending channel)
    (set! (.-ending channel) status)
    (when-let [ended (.-ended channel)] (k/raise ended))
    (when (.-callbacks channel) (call-back channel :on-close status))))

(defn- write-outbox [^AsyncChannel channel]
  (let [^Connection connection (.-connection channel)
        octets (.-outbox channel)]
    (set! (.-outbox channel) (k/new-octets 0))
    (wake-first (.-line channel))
    (cond
      (k/= 0 (k/octet-count octets))
      (do (set! (.-outbox channel) nil)
          (when (.-ending channel)
            (set! (.-busy connection) false)
            (when-not (.-keep-alive channel) (k/end-output (.-socket connection)))
            (start-clock! connection)))
      (transmit-at-once! connection octets) (recur channel)
      :else (do (set! (.-outbox channel) nil)
                (wake-first (.-line channel))
                (k/close-socket (.-socket connection))
                (end-channel! channel :client-close)))))

(defn- post!
  "Has octets written, without waiting for the client. With a status they are the last."
  [^AsyncChannel channel octets status]
  (set! (.-started channel) true)
  (if-let [outbox (.-outbox channel)]
    (push-octets outbox octets)
    (do (set! (.-outbox channel) octets)
        (k/spawn (fn [] (write-outbox channel)) (k/signal))))
  (when status
    (end-channel! channel status)))

(def ^:private fullest-outbox 1048576)

(defn- await-room
  "Holds up a sender that is far ahead of its client."
  [^AsyncChannel channel]
  (let [room? (fn [] (or (nil? (.-outbox channel)) (k/< (k/octet-count (.-outbox channel)) fullest-outbox)))]
    (when-not (room?)
      (wait-in-line (.-line channel) room? nil))))

(defn- await-written [^AsyncChannel channel]
  (wait-in-line (.-line channel) (fn [] (nil? (.-outbox channel))) :uninterruptible))

(defn- attend-channel
  "Returns when the channel has ended. Meanwhile it reads, which is the way to learn that the client has left."
  [^AsyncChannel channel]
  (let [^Connection connection (.-connection channel)
        ^HttpServer server (.-server connection)]
    (try
      (if-let [read-frames (.-upgraded channel)]
        (read-frames channel)
        (while (not (.-ending channel))
          ;; The next request may be here already, and then the client sends nothing until it has this answer.
          (when-not (if (k/> (unread-count connection) 0)
                      (k/await (set! (.-ended channel) (k/signal)) (.-idle-timeout server))
                      (receive! connection))
            (client-gone))))
      (finally
        (end-channel! channel (if (k/= :running (.-status server)) :client-close :server-close))
        (await-written channel)))))
