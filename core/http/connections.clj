;; One client's socket, with the limits on how much it may send and how long it may take.
(ns jolt.http)

;; Thrown to answer a request with a status, and end its connection. Without a status, the client has gone.
(defclass jolt.http.Refusal [status] [IOException])

(defn- refuse [status message]
  (throw (k/make Refusal message nil nil nil status)))

(defn- client-gone []
  (refuse nil "The connection is closed"))

;; The input that is not yet used is that of octets from position on.
;; patience counts the server's checks until it closes the connection, and is nil unless the client is being waited for.
;; A timer for each read would pile up in the event loop.
;; busy is true while a request is being answered.
(defclass jolt.http.Connection [server socket address octets position patience busy task] [])

(def ^:private piece-size 65536)
(def ^:private checks-per-timeout 20)

(defn- ^:inline start-clock! [^Connection connection]
  (set! (.-patience connection) (k/+ checks-per-timeout 1)))

(defn- ^:inline stop-clock! [^Connection connection]
  (set! (.-patience connection) nil))

(defn- ^:inline unread-count [^Connection connection]
  (k/- (k/octet-count (.-octets connection)) (.-position connection)))

(defn- receive!
  "Waits for more input. False at its end."
  ([connection] (receive! connection 2048))
  ([^Connection connection limit]
   (let [octets (.-octets connection)
         position (.-position connection)]
     (cond
       (k/= position (k/octet-count octets)) (k/clear-octets octets)
       (k/> position 0) (set! (.-octets connection) (k/octet-slice octets position (k/octet-count octets))))
     (set! (.-position connection) 0)
     (k/share-time)
     (k/receive-octets (.-socket connection) (.-octets connection) limit))))

(defn- take-line
  "The octets of the next line, without its line feed."
  [^Connection connection]
  (loop [searched 0]
    (let [start (.-position connection)
          end (k/find-in-octets "\n" (.-octets connection) (k/+ start searched))
          size (if end (k/- end start) (unread-count connection))]
      (cond
        (k/> size (.-max-line ^HttpServer (.-server connection))) (refuse 400 "A line of the body is too long")
        end (do (set! (.-position connection) (k/+ end 1))
                (k/octet-slice (.-octets connection) start end))
        (receive! connection) (recur size)
        :else (client-gone)))))

(defn- take-octets
  "Appends the next size octets to target. timed? allows the idle time for each part that comes."
  [^Connection connection target size timed?]
  (loop [left size]
    (let [start (.-position connection)
          taken (min left (unread-count connection))]
      (k/copy-octets target (.-octets connection) (k/octet-count target) start (k/+ start taken))
      (set! (.-position connection) (k/+ start taken))
      (cond
        (k/= taken left) target
        (do (when timed? (start-clock! connection)) (receive! connection piece-size)) (recur (k/- left taken))
        :else (client-gone)))))

(defn- transmit!
  "Writes octets, allowing the idle time for each piece. False if the client has gone."
  [^Connection connection octets]
  (let [size (k/octet-count octets)]
    (loop [start 0]
      (let [end (if (k/< (k/- size start) piece-size) size (k/+ start piece-size))]
        (start-clock! connection)
        (cond
          (not (k/send-octets (.-socket connection) (if (k/<= size piece-size) octets (k/octet-slice octets start end)))) false
          (k/< end size) (recur end)
          :else (do (stop-clock! connection) true))))))

(defn- transmit-at-once!
  "Like transmit!, for a later part of a response, which the system would hold until the first was acknowledged."
  [^Connection connection octets]
  (and (transmit! connection octets)
       (do (k/hurry-output (.-socket connection)) true)))

(defn- drain!
  "Drops what a client is still sending, for a moment. Closing now would make its system discard the answer."
  [^Connection connection]
  (k/end-output (.-socket connection))
  (set! (.-patience connection) 2)
  (while (do (set! (.-position connection) (k/octet-count (.-octets connection)))
             (receive! connection piece-size))))
