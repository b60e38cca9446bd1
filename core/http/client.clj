(ns babashka.http-client
  "An HTTP client with the interface of babashka's, which runs curl."
  (:refer-clojure :exclude [get])
  (:require [babashka.http-client.interceptors :as interceptors]
            [jolt.http :as http]))

(def default-client-opts
  "The options of the client that a request has unless it names another."
  {:follow-redirects :normal
   :request {:headers {:accept "*/*" :accept-encoding "gzip, deflate" :user-agent "babashka.http-client"}}})

(defn ->ProxySelector
  "The :proxy of a client, from a map of :host and :port."
  [opts]
  opts)

(defn ->Authenticator
  "The :authenticator of a client, from a map of :user and :pass."
  [opts]
  opts)

(defn ->SSLContext
  "The :ssl-context of a client. {:insecure true} accepts any certificate."
  [opts]
  (when (or (:key-store opts) (:trust-store opts))
    (unavailable "A Java key store"))
  opts)

(defn client
  "A value for the :client of requests. The options:

  :follow-redirects  :never, which is the default, :always, or :normal for all but those from HTTPS to HTTP.
  :connect-timeout   Milliseconds.
  :request           Options for each of its requests.
  :version           :http1.1 to speak no later one.
  :proxy, :authenticator, :ssl-context   See the functions that make them."
  [opts]
  (doseq [option [:cookie-handler :ssl-parameters] :when (option opts)]
    (unavailable (str "The HTTP client's option " option)))
  {:client (update opts :ssl-context ->SSLContext) :request (:request opts) :type ::client})

(defn- through [steps phase message]
  (reduce (fn [message step] (if-let [f (phase step)] (f message) message)) message steps))

(defn- perform [options]
  (let [steps (or (:interceptors options) interceptors/default-interceptors)
        prepared (through steps :request options)
        sender (:client prepared)
        response (if (fn? sender) (sender prepared) (http/send-request prepared (:client sender)))]
    (through (reverse steps) :response (assoc response :request prepared))))

(defn- perform-with-callbacks [{:keys [async-then async-catch] :as options}]
  (try
    ((or async-then identity) (perform options))
    (catch Exception e
      (if async-catch
        (async-catch {:ex (CompletionException. e) :ex-cause e :ex-data (ex-data e) :ex-message (ex-message e) :request options})
        (throw e)))))

(defn request
  "Makes a request, and returns a map of :status, :headers, :body, :uri and :request. The options:

  :uri, :method, :headers
  :body           A string, bytes, a File or a stream. :form-params and :multipart also make one.
  :query-params   A map.
  :basic-auth     [user password]. :oauth-token is a bearer token.
  :as             :string, :bytes or :stream.
  :throw          False to return a response of any status.
  :timeout        Milliseconds until the response begins.
  :async          True for a CompletableFuture, which passes through :async-then and :async-catch.
  :client         From client, or a function of the request.
  :interceptors   In place of default-interceptors."
  [opts]
  (let [sender (or (:client opts) (client default-client-opts))
        defaults (when (map? sender) (:request sender))
        options (assoc (merge defaults opts) :client sender :headers (http/merge-headers (:headers defaults) (:headers opts)))]
    (if (:async options)
      (CompletableFuture/supplyAsync (fn [] (perform-with-callbacks options)))
      (perform options))))

(defn get
  "A request with the method :get."
  ([uri] (get uri nil))
  ([uri opts] (request (assoc opts :uri uri :method :get))))

(defn head
  "A request with the method :head."
  ([uri] (head uri nil))
  ([uri opts] (request (assoc opts :uri uri :method :head))))

(defn post
  "A request with the method :post."
  ([uri] (post uri nil))
  ([uri opts] (request (assoc opts :uri uri :method :post))))

(defn put
  "A request with the method :put."
  ([uri] (put uri nil))
  ([uri opts] (request (assoc opts :uri uri :method :put))))

(defn patch
  "A request with the method :patch."
  ([uri] (patch uri nil))
  ([uri opts] (request (assoc opts :uri uri :method :patch))))

(defn delete
  "A request with the method :delete."
  ([uri] (delete uri nil))
  ([uri opts] (request (assoc opts :uri uri :method :delete))))
