;; java.net.http.HttpClient and its requests and responses, over curl.
(ns jolt.http)

(defclass java.net.http.HttpClient$Version [] [Enum])
(defconstants HttpClient$Version HTTP_1_1 HTTP_2)

(defclass java.net.http.HttpClient$Redirect [] [Enum])
(defconstants HttpClient$Redirect NEVER ALWAYS NORMAL)

(defn- positive-duration [duration]
  (if (.isPositive (expect-instance Duration duration))
    duration
    (throw (IllegalArgumentException. (str "Invalid duration: " duration)))))

;; by-name is a sorted map, which ignores case, from each name to a vector of values.
(defclass java.net.http.HttpHeaders [by-name] []
  (map [_] by-name)
  (allValues [_ name] (get by-name name []))
  (firstValue [this name] (Optional/ofNullable (first (.allValues this name))))
  (equals [_ other] (and (instance? HttpHeaders other) (= by-name (.map other))))
  (hashCode [_] (hash (set (vals by-name)))))

(def ^:private no-headers (sorted-map-by (fn [a b] (compare (k/ascii-lower a) (k/ascii-lower b)))))

;; (content) gives a body as send-request takes it.
(definterface java.net.http.HttpRequest$BodyPublisher [])
(defclass jolt.http.Publisher [content size] [HttpRequest$BodyPublisher]
  (contentLength [_] size))

(defclass java.net.http.HttpRequest$BodyPublishers [] [])

(defn HttpRequest$BodyPublishers/noBody [] (Publisher. (fn [] nil) 0))

(defn HttpRequest$BodyPublishers/ofByteArray
  ([bytes] (Publisher. (fn [] bytes) (long (alength bytes))))
  ([bytes start length] (HttpRequest$BodyPublishers/ofByteArray (Arrays/copyOfRange bytes start (+ start length)))))

(defn HttpRequest$BodyPublishers/ofString
  ([text] (HttpRequest$BodyPublishers/ofString text StandardCharsets/UTF_8))
  ([text charset] (HttpRequest$BodyPublishers/ofByteArray (.getBytes (as-string text) charset))))

(defn HttpRequest$BodyPublishers/ofInputStream [supplier]
  (Publisher. (fn [] (if (fn? supplier) (supplier) (.get supplier))) -1))

(defn HttpRequest$BodyPublishers/ofFile [path]
  (let [file (.toFile path)]
    (when-not (.exists file) (throw (FileNotFoundException. (str path " not found"))))
    (Publisher. (fn [] file) (.length file))))

;; settings is a map of :uri, :method, :publisher, :headers, :timeout, :version and :expect-continue?.
(defclass java.net.http.HttpRequest [settings] []
  (uri [_] (:uri settings))
  (method [_] (:method settings))
  (headers [_] (HttpHeaders. (:headers settings)))
  (bodyPublisher [_] (Optional/ofNullable (:publisher settings)))
  (timeout [_] (Optional/ofNullable (:timeout settings)))
  (version [_] (Optional/ofNullable (:version settings)))
  (expectContinue [_] (boolean (:expect-continue? settings)))
  (toString [_] (str (:uri settings) " " (:method settings))))

(def ^:private restricted-headers #{"connection" "content-length" "expect" "host" "upgrade"})

(defn- request-header-value [label value]
  (when (restricted-headers (k/ascii-lower (header-name (as-string label))))
    (throw (IllegalArgumentException. (str "restricted header name: \"" label "\""))))
  (.trim (header-value label (as-string value))))

(defn- check-request-uri [uri]
  (when-not (and (url-origin (str (expect-instance URI uri))) (.getHost uri))
    (throw (IllegalArgumentException. (str "unsupported URI " uri)))))

(defclass jolt.http.Builder [settings] []
  (setting [this key value] (set! settings (assoc settings key value)) this)
  (version [this version] (.setting this :version (expect-instance HttpClient$Version version))))

(defclass java.net.http.HttpRequest$Builder [] [Builder]
  (uri [this uri] (check-request-uri uri) (.setting this :uri uri))
  (header [this label value]
    (.setting this :headers (update (:headers settings) label (fnil conj []) (request-header-value label value))))
  (setHeader [this label value] (.setting this :headers (assoc (:headers settings) label [(request-header-value label value)])))
  (headers [this parts]
    (when (or (empty? parts) (odd? (count parts)))
      (throw (IllegalArgumentException. (str "wrong number, " (count parts) ", of parameters"))))
    (doseq [[label value] (partition 2 parts)] (.header this label value))
    this)
  (timeout [this duration] (.setting this :timeout (positive-duration duration)))
  (expectContinue [this expects?] (.setting this :expect-continue? expects?))
  (method [this method publisher]
    (when (or (not (token? (as-string method))) (k/= method "CONNECT"))
      (throw (IllegalArgumentException. (str "illegal method " (pr-str method)))))
    (-> this (.setting :method method) (.setting :publisher (expect-instance Publisher publisher))))
  (GET [this] (-> this (.setting :method "GET") (.setting :publisher nil)))
  (DELETE [this] (-> this (.setting :method "DELETE") (.setting :publisher nil)))
  (HEAD [this] (-> this (.setting :method "HEAD") (.setting :publisher nil)))
  (POST [this publisher] (.method this "POST" publisher))
  (PUT [this publisher] (.method this "PUT" publisher))
  (copy [_] (k/make HttpRequest$Builder settings))
  (build [_] (if (:uri settings) (HttpRequest. settings) (throw (IllegalStateException. "uri is null")))))

(defn HttpRequest/newBuilder
  ([] (k/make HttpRequest$Builder {:method "GET" :headers no-headers}))
  ([uri] (.uri (HttpRequest/newBuilder) uri)))

;; (receive stream headers) gives the body.
(definterface java.net.http.HttpResponse$BodyHandler [])
(defclass jolt.http.Receiver [receive] [HttpResponse$BodyHandler])

(defn- reading-whole [read]
  (Receiver. (fn [stream headers] (with-open [in stream] (read in headers)))))

(defn- declared-charset [headers]
  (let [name (content-charset (first (.allValues headers "content-type")))]
    (try (Charset/forName (or name "UTF-8")) (catch IllegalArgumentException _ StandardCharsets/UTF_8))))

(defclass java.net.http.HttpResponse$BodyHandlers [] [])

(defn HttpResponse$BodyHandlers/ofInputStream [] (Receiver. (fn [stream _] stream)))
(defn HttpResponse$BodyHandlers/ofByteArray [] (reading-whole (fn [in _] (.readAllBytes in))))
(defn HttpResponse$BodyHandlers/discarding [] (reading-whole (fn [in _] (.transferTo in (OutputStream/nullOutputStream)) nil)))

(defn HttpResponse$BodyHandlers/ofString
  ([] (reading-whole (fn [in headers] (decode-bytes (.readAllBytes in) (declared-charset headers)))))
  ([charset] (reading-whole (fn [in _] (decode-bytes (.readAllBytes in) charset)))))

(defn HttpResponse$BodyHandlers/ofLines []
  (Receiver. (fn [stream headers] (.lines (BufferedReader. (InputStreamReader. stream (declared-charset headers)))))))

(defclass java.net.http.HttpResponse [request uri status headers version body] []
  (request [_] request)
  (uri [_] uri)
  (statusCode [_] (narrowed Integer/TYPE status))
  (headers [_] headers)
  (version [_] version)
  (body [_] body)
  (toString [_] (str "(" (.method request) " " uri ") " status)))

(defn- exchange [client-settings ^HttpRequest request ^Receiver receiver]
  (let [{:keys [uri method headers publisher timeout version expect-continue?]} (.-settings request)
        {:keys [redirects connect-timeout] usual-version :version} client-settings
        response (send-request {:uri uri :method method :timeout (some-> timeout .toMillis)
                                :headers (cond-> headers expect-continue? (assoc "Expect" "100-continue"))
                                :body (when publisher ((.-content ^Publisher publisher)))
                                :version (when (k/= (or version usual-version) HttpClient$Version/HTTP_1_1) :http1.1)}
                               {:follow-redirects (keyword (k/ascii-lower (.name redirects)))
                                :connect-timeout (some-> connect-timeout .toMillis)})
        received (HttpHeaders. (into no-headers (update-vals (:headers response) (fn [value] (if (vector? value) value [value])))))]
    (HttpResponse. request (:uri response) (:status response) received
                   (if (= (:version response) :http1.1) HttpClient$Version/HTTP_1_1 HttpClient$Version/HTTP_2)
                   ((.-receive receiver) (:body response) received))))

(defclass java.net.http.HttpClient [settings] [AutoCloseable]
  (version [_] (:version settings))
  (followRedirects [_] (:redirects settings))
  (connectTimeout [_] (Optional/ofNullable (:connect-timeout settings)))
  (executor [_] (Optional/ofNullable (:executor settings)))
  (send [_ request handler]
    (when-not (instance? Receiver (expect-instance HttpResponse$BodyHandler handler))
      (unavailable "A BodyHandler of the program's own"))
    (exchange settings (expect-instance HttpRequest request) handler))
  (sendAsync [this request handler] (CompletableFuture/supplyAsync (fn [] (.send this request handler))))
  (close [_] nil))

(defclass java.net.http.HttpClient$Builder [] [Builder]
  (connectTimeout [this duration] (.setting this :connect-timeout (positive-duration duration)))
  (followRedirects [this policy] (.setting this :redirects (expect-instance HttpClient$Redirect policy)))
  (executor [this executor] (.setting this :executor executor))
  (build [_] (HttpClient. settings)))

(defn HttpClient/newBuilder []
  (k/make HttpClient$Builder {:version HttpClient$Version/HTTP_2 :redirects HttpClient$Redirect/NEVER}))

(defn HttpClient/newHttpClient [] (.build (HttpClient/newBuilder)))
