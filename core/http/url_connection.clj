;; java.net.HttpURLConnection. It makes its request when something of the response is first asked for.
(ns jolt.http)

(defclass java.net.SocketTimeoutException [] [IOException])

(defclass java.net.HttpURLConnection [method headers output follows connect-timeout read-timeout response] [URLConnection]
  (setRequestMethod [_ name] (set! method name) nil)
  (getRequestMethod [_] method)
  (setRequestProperty [_ label value] (set! headers (merge-headers headers {label [value]})) nil)
  (addRequestProperty [_ label value] (set! headers (update headers label (fnil conj []) value)) nil)
  (setDoOutput [_ _output?] nil)
  (setInstanceFollowRedirects [_ follow?] (set! follows follow?) nil)
  (setConnectTimeout [_ millis] (set! connect-timeout (when (pos? millis) millis)) nil)
  (setReadTimeout [_ millis] (set! read-timeout (when (pos? millis) millis)) nil)
  (getOutputStream [_]
    (when response
      (throw (IOException. "Cannot write output after reading input.")))
    (when (k/= method "GET")
      (set! method "POST"))
    (or output (set! output (ByteArrayOutputStream.))))
  (response [_]
    (or response
        (let [defaults (cond-> {"Accept" "*/*"} output (assoc "Content-Type" "application/x-www-form-urlencoded"))
              request {:uri url :method method :headers (merge-headers defaults headers) :body (some-> output .toByteArray)
                       :timeout read-timeout}]
          (try
            (set! response (send-request request {:follow-redirects (when follows :normal) :connect-timeout connect-timeout}))
            (set! url (.toURL (:uri response)))
            response
            (catch HttpTimeoutException e (throw (SocketTimeoutException. (ex-message e))))))))
  (getResponseCode [this] (narrowed Integer/TYPE (:status (.response this))))
  (getInputStream [this]
    (let [{:keys [status body]} (.response this)]
      (if (k/< status 400) body (throw (status-failure status (str url))))))
  (getErrorStream [_] (when (some-> (:status response) (k/>= 400)) (:body response)))
  (getHeaderFields [this] (update-vals (:headers (.response this)) (fn [value] (if (vector? value) value [value]))))
  (headerLine [this index]
    ;; The first is the status line, which has no name.
    (k/at (.-lines ^Transfer (:body (.response this))) (long index)))
  (getHeaderFieldKey [this index] (some-> (.headerLine this index) (k/aget :Header/name)))
  (getHeaderField [this label]
    (if (number? label)
      (some-> (.headerLine this label) (k/aget :Header/value))
      (peek (get (.getHeaderFields this) (k/ascii-lower (as-string label))))))
  (getResponseMessage [this] (nth (clojure.string/split (.getHeaderField this 0) #" " 3) 2 nil))
  (setChunkedStreamingMode [_ _size] nil)
  (setFixedLengthStreamingMode [_ _size] nil)
  (getContentType [this] (.getHeaderField this "content-type"))
  (getContentEncoding [this] (.getHeaderField this "content-encoding"))
  (getContentLengthLong [this] (or (some-> (.getHeaderField this "content-length") parse-long) -1))
  (getLastModified [this]
    (if-let [date (.getHeaderField this "last-modified")]
      (.toEpochMilli (.toInstant (ZonedDateTime/parse date DateTimeFormatter/RFC_1123_DATE_TIME)))
      0))
  (disconnect [_] (some-> (:body response) .close)))

(defn- http-connection [url]
  (k/make HttpURLConnection url "GET" {} nil true nil nil nil))
