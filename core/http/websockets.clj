;; The server's end of a WebSocket, after RFC 6455.
(ns jolt.http)

(def ^:private text-frame 1)
(def ^:private binary-frame 2)
(def ^:private close-frame 8)
(def ^:private ping-frame 9)
(def ^:private pong-frame 10)

(defn- push-big-endian [octets n size]
  (reduce (fn [octets index] (k/push-octet octets (bit-and 255 (bit-shift-right n (* 8 (- size index 1)))))) octets (range size)))

(defn- big-endian [octets]
  (reduce (fn [n octet] (k/+ (k/* n 256) octet)) 0 (octet-seq octets)))

(defn- frame [kind payload]
  (let [size (k/octet-count payload)
        octets (k/push-octet (k/new-octets 0) (k/+ 128 kind))]
    (push-octets (cond
                   (k/< size 126) (k/push-octet octets size)
                   (k/< size 65536) (push-big-endian (k/push-octet octets 126) size 2)
                   :else (push-big-endian (k/push-octet octets 127) size 8))
                 payload)))

(extend-class AsyncChannel
  (sendMessage [this data]
    (let [message (if (map? data) (:body data) data)]
      (when (some? message)
        (post! this (frame (if (string? message) text-frame binary-frame) (body-octets message nil)) nil)
        (await-room this))))
  (sendClose [this code status]
    (when-not (.-ending this)
      (post! this (frame close-frame (push-big-endian (k/new-octets 0) code 2)) status))))

(defn- closing-status [code]
  (case code
    1000 :normal
    1001 :going-away
    1002 :protocol-error
    1003 :unsupported
    1005 :no-status-received
    1007 :invalid-payload-data
    1008 :policy-violation
    1009 :message-too-big
    1011 :internal-server-error
    :unknown))

(defn- read-frame
  "[final? kind payload], or the code to close with. A frame of a message may have room bytes."
  [connection room]
  (let [next-octets (fn [size] (take-octets connection (k/new-octets 0) size false))
        [flags second-octet] (octet-seq (next-octets 2))
        kind (bit-and flags 15)
        final? (>= flags 128)
        size (case (bit-and second-octet 127)
               126 (big-endian (next-octets 2))
               127 (big-endian (next-octets 8))
               (bit-and second-octet 127))]
    (cond
      (or (pos? (bit-and flags 0x70)) (< second-octet 128)) 1002
      (and (>= kind close-frame) (or (not final?) (k/> size 125))) 1002
      (and (< kind close-frame) (k/> size room)) 1009
      :else (let [mask (next-octets 4)
                  payload (next-octets size)]
              (loop [index 0]
                (when (k/< index size)
                  (k/set-octet payload index (k/bit-xor (k/octet-at payload index) (k/octet-at mask (k/bit-and index 3))))
                  (recur (k/+ index 1))))
              [final? kind payload]))))

(defn- fail-socket [channel code]
  (.sendClose channel code (closing-status code)))

(defn- take-control-frame [^AsyncChannel channel kind payload]
  (cond
    (k/= kind close-frame) (let [code (if (k/< (k/octet-count payload) 2) 1005 (big-endian (k/octet-slice payload 0 2)))]
                             (.sendClose channel (if (k/= code 1005) 1000 code) (closing-status code)))
    (k/= kind ping-frame) (if (:on-ping (.-callbacks channel))
                            (call-back channel :on-ping (octets->bytes payload))
                            (do (post! channel (frame pong-frame payload) nil)
                                (await-room channel)))
    (not (k/= kind pong-frame)) (fail-socket channel 1002)))

(defn- take-message [channel kind octets]
  (if-let [message (if (k/= kind text-frame) (k/utf-8->text octets) (octets->bytes octets))]
    (call-back channel :on-receive message)
    (fail-socket channel 1007)))

(defn- read-frames [^AsyncChannel channel]
  (let [^Connection connection (.-connection channel)
        limit (.-max-ws ^HttpServer (.-server connection))]
    ;; begun is the kind of a message whose first frames are in octets.
    (loop [begun nil, octets (k/new-octets 0)]
      (let [outcome (when-not (.-ending channel) (read-frame connection (k/- limit (k/octet-count octets))))
            [final? kind payload] (when (vector? outcome) outcome)]
        (cond
          (.-ending channel) nil
          (nil? kind) (fail-socket channel outcome)
          (>= kind close-frame) (do (take-control-frame channel kind payload) (recur begun octets))
          (not (if begun (k/= kind 0) (<= text-frame kind binary-frame))) (fail-socket channel 1002)
          final? (do (take-message channel (or begun kind) (push-octets octets payload)) (recur nil (k/new-octets 0)))
          :else (recur (or begun kind) (push-octets octets payload)))))))

(defn- upgrade! [^AsyncChannel channel accept-key]
  (set! (.-upgraded channel) read-frames)
  (set! (.-keep-alive channel) false)
  (post! channel (response-head channel {:status 101 :headers {"Upgrade" "websocket" "Sec-WebSocket-Accept" accept-key}} nil) nil))
