(ns org.httpkit.server
  "An HTTP server for Ring handlers, with the interface of http-kit's."
  (:require [jolt.http :as http]))

(defprotocol IHttpServer
  "What run-server gives with :legacy-return-value? false."
  (server-port [server] "The port that the server listens on.")
  (server-status [server] "One of :running, :stopping and :stopped.")
  (server-join [server] "Waits until the server has stopped.")
  (-server-stop! [server options] "What server-stop! calls."))

(extend-protocol IHttpServer
  HttpServer
  (server-port [^HttpServer server] (.-port server))
  (server-status [^HttpServer server] (.-status server))
  (server-join [^HttpServer server] @(.-stopped server) nil)
  (-server-stop! [server options] (http/stop-server server (or (:timeout options) 100))))

(defn server-stop!
  "Stops listening, and gives the requests under way :timeout milliseconds, 100 by default.
  Returns a promise of the end, or nil if the server was stopped before."
  ([server] (-server-stop! server nil))
  ([server options] (-server-stop! server options)))

(defprotocol Channel
  "The way to answer a request later or in parts, or to talk over its WebSocket."
  (open? [ch] "True until either end closes the channel.")
  (websocket? [ch] "True once the channel is a WebSocket.")
  (close [ch] "Ends the answer or the WebSocket. False if it had ended before.")
  (send! [ch data] [ch data close-after-send?]
    "Sends a response, a body or a message, and returns false if the channel is closed.
    Unless told otherwise, it then closes a channel that is no WebSocket.")
  (on-receive [ch callback] "Has callback called with each WebSocket message: a string or bytes.")
  (on-ping [ch callback] "Has callback called with the bytes of each ping, in place of the pong.")
  (on-close [ch callback] "Has callback called once, with a keyword that tells how the channel ended."))

(extend-protocol Channel
  AsyncChannel
  (open? [^AsyncChannel ch] (nil? (.-ending ch)))
  (websocket? [^AsyncChannel ch] (boolean (.-upgraded ch)))
  (close [ch] (.finish ch))
  (send!
    ([^AsyncChannel ch data] (.sendData ch data (not (.-upgraded ch))))
    ([ch data close-after-send?] (.sendData ch data close-after-send?)))
  (on-receive [ch callback] (http/set-callback! ch :on-receive callback))
  (on-ping [ch callback] (http/set-callback! ch :on-ping callback))
  (on-close [ch callback] (http/set-callback! ch :on-close callback)))

(defn- answering-later
  "A handler of one argument, for one that also takes functions to respond and to raise with."
  [handler]
  (fn [request]
    (let [channel (:async-channel request)
          raise (fn [e] (http/answer-failure channel request e))
          respond (fn [response] (try (.sendData channel (or response {:status 404}) true) (catch Throwable e (raise e))))]
      (handler request respond raise)
      {:body channel})))

(defn run-server
  "Serves a Ring handler, and returns a function that stops the server and takes :timeout. The options:

  :ip                    The address to listen on; 127.0.0.1 by default.
  :port                  8090 by default. With 0, the system chooses.
  :max-line, :max-head   The most bytes in a line before the body, and in all the headers.
  :max-body, :max-ws     The most bytes in a request's body, and in a WebSocket message.
  :idle-timeout          How many milliseconds a client may keep the server waiting.
  :server-header         The Server header, or nil for none.
  :error-logger          A function of some text and an exception.
  :ring-async?           True for a handler of a request, respond and raise.
  :legacy-return-value?  False to get an IHttpServer."
  [handler & [options]]
  (let [handler (expect-instance IFn handler)
        ^HttpServer server (http/start-server (if (:ring-async? options) (answering-later handler) handler) options)]
    (if (get options :legacy-return-value? true)
      (with-meta (fn [& {:keys [timeout]}] (some-> (http/stop-server server (or timeout 100)) deref) nil)
        {:local-port (.-port server) :server server})
      server)))

(defn sec-websocket-accept
  "The answer to a Sec-WebSocket-Key."
  [sec-websocket-key]
  (let [text (str sec-websocket-key "258EAFA5-E914-47DA-95CA-C5AB0DC85B11")]
    (.encodeToString (Base64/getEncoder) (.digest (MessageDigest/getInstance "SHA-1") (.getBytes text)))))

(defn websocket-handshake-check
  "The answer to the request's Sec-WebSocket-Key, or nil if it has none."
  [ring-req]
  (some-> (get-in ring-req [:headers "sec-websocket-key"]) sec-websocket-accept))

(defn send-checked-websocket-handshake!
  "Makes a channel a WebSocket, given the result of websocket-handshake-check."
  [ch sec-ws-accept]
  (http/upgrade! ch sec-ws-accept))

(defn send-websocket-handshake!
  "Makes a channel a WebSocket and returns true, if its request has a key."
  [ch ring-req]
  (when-let [accept-key (websocket-handshake-check ring-req)]
    (http/upgrade! ch accept-key)
    true))

(defn as-channel
  "The response for a request that is answered through its channel, which is a WebSocket if the request asks for one.
  :init, :on-open and :on-handshake-error are functions of the channel. :on-receive, :on-ping and :on-close also take
  what the functions of those names give."
  [ring-req {:keys [init on-open on-handshake-error] :as callbacks}]
  (let [ch (:async-channel ring-req)]
    (when init (init ch))
    (doseq [kind [:on-close :on-receive :on-ping]]
      (when-let [callback (get callbacks kind)]
        (http/set-callback! ch kind (fn [argument] (callback ch argument)))))
    (cond
      (or (not (:websocket? ring-req)) (send-websocket-handshake! ch ring-req)) (when on-open (on-open ch))
      on-handshake-error (on-handshake-error ch)
      :else (send! ch (http/plain-response 400 "The request has no Sec-WebSocket-Key")))
    {:body ch}))

(defmacro with-channel
  "Like as-channel, with body as its :on-open, in which ch-name is the channel."
  [ring-req ch-name & body]
  `(as-channel ~ring-req {:on-open (fn [~ch-name] ~@body)}))
