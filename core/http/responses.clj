;; Writing a Ring response.
(ns jolt.http)

(defn- reason-phrase [status]
  (case status
    101 "Switching Protocols"
    200 "OK" 201 "Created" 202 "Accepted" 204 "No Content" 206 "Partial Content"
    301 "Moved Permanently" 302 "Found" 303 "See Other" 304 "Not Modified" 307 "Temporary Redirect" 308 "Permanent Redirect"
    400 "Bad Request" 401 "Unauthorized" 403 "Forbidden" 404 "Not Found" 405 "Method Not Allowed" 406 "Not Acceptable"
    408 "Request Timeout" 409 "Conflict" 410 "Gone" 412 "Precondition Failed" 413 "Content Too Large" 414 "URI Too Long"
    415 "Unsupported Media Type" 416 "Range Not Satisfiable" 422 "Unprocessable Content" 429 "Too Many Requests"
    431 "Request Header Fields Too Large"
    500 "Internal Server Error" 501 "Not Implemented" 502 "Bad Gateway" 503 "Service Unavailable" 504 "Gateway Timeout"
    505 "HTTP Version Not Supported"
    ""))

;; A second since 1970, and its Date header.
(defslots LatestDate [second header])

(def ^:private latest-date (k/array nil nil))

(defn- date-line []
  (let [second (k/div (k/epoch-millis) 1000)]
    (when-not (k/= second (k/aget latest-date :LatestDate/second))
      (let [days (k/div second 86400)
            [year month day] (calendar-date days)]
        (k/aset latest-date :LatestDate/second second)
        (k/aset latest-date :LatestDate/header
                (k/concat "Date: " (abbreviation "ThuFriSatSunMonTueWed" (k/mod days 7)) ", " (zero-padded day 2) " "
                          (abbreviation "JanFebMarAprMayJunJulAugSepOctNovDec" (k/- month 1)) " "
                          (k/integer-text year) " " (clock-text (k/* 1000 (k/mod second 86400))) " GMT\r\n"))))
    (k/aget latest-date :LatestDate/header)))

(defn- response-status [response]
  (let [status (or (:status response) 200)]
    (cond
      (and (k/index? status 1000) (k/>= status 100)) status
      (and (int? status) (<= 100 status 999)) (long status)
      :else (throw (IllegalArgumentException. (str "Invalid :status in a response: " (pr-str status)))))))

(def ^:private status-lines (k/table))

(defn- status-line [status]
  (or (k/table-get status-lines status)
      (let [line (k/concat "HTTP/1.1 " (k/integer-text status) " " (reason-phrase status) "\r\n")]
        (k/table-put status-lines status line)
        line)))

(defn- ^:inline bodiless? [status]
  (if (k/< status 200) true (if (k/= status 204) true (k/= status 304))))

(defn- has-body? [^Exchange exchange response]
  (let [status (response-status response)]
    (not (or (.-head-only exchange) (bodiless? status)))))

(defn- declared-size [response]
  (some (fn [[key value]] (when (k/= "content-length" (k/ascii-lower (header-name key))) (parse-long (str value))))
        (:headers response)))

(defn- push-header [octets label value]
  (cond
    (k/string? value) (k/push-text octets label ": " (header-value label value) "\r\n")
    (nil? value) octets
    (or (sequential? value) (set? value)) (reduce (fn [octets item] (push-header octets label item)) octets value)
    :else (recur octets label (str value))))

(defslots DefaultHeaders [date server])

(defn- response-head
  "The octets up to a body of size bytes. With nil for that, it comes in chunks, or ends with the connection."
  [^Exchange exchange response size]
  (let [^HttpServer server (.-server ^Connection (.-connection exchange))
        status (response-status response)
        octets (k/push-text (k/new-octets 0) (status-line status))
        ;; The Date and Server headers, unless the response has its own.
        defaults (k/array (date-line) (.-server-line server))]
    (reduce-kv (fn [_ key value]
                 (let [label (header-name key)]
                   (case (k/ascii-lower label)
                     ("content-length" "transfer-encoding") nil
                     "connection" (when (lists? (str value) "close") (set! (.-keep-alive exchange) false))
                     "date" (do (k/aset defaults :DefaultHeaders/date "") (push-header octets label value))
                     "server" (do (k/aset defaults :DefaultHeaders/server "") (push-header octets label value))
                     (push-header octets label value))))
               nil
               (:headers response))
    (when (or (and (nil? size) (.-old-client exchange)) (not (k/= :running (.-status server))))
      (set! (.-keep-alive exchange) false))
    (cond
      (bodiless? status) nil
      size (k/push-text octets "Content-Length: " (k/integer-text size) "\r\n")
      (not (.-old-client exchange)) (k/push-text octets "Transfer-Encoding: chunked\r\n"))
    (k/push-text octets (k/aget defaults :DefaultHeaders/date) (k/aget defaults :DefaultHeaders/server)
                 (cond
                   (k/= status 101) "Connection: Upgrade\r\n\r\n"
                   (not (.-keep-alive exchange)) "Connection: close\r\n\r\n"
                   (.-old-client exchange) "Connection: keep-alive\r\n\r\n"
                   :else "\r\n"))))

(defn- push-octets [target octets]
  (k/copy-octets target octets (k/octet-count target) 0 (k/octet-count octets)))

(defn- push-chunk
  "Appends part of a body of unknown size. No octets end that body."
  [target ^Exchange exchange octets]
  (if (.-old-client exchange)
    (push-octets target octets)
    (-> (k/push-text target (Long/toHexString (k/octet-count octets)) "\r\n") (push-octets octets) (k/push-text "\r\n"))))

(defn- text-in-charset [text response]
  (if (k/ascii? text)
    (k/push-text (k/new-octets 0) text)
    (let [headers (:headers response)]
      (text->octets text (or (content-charset (or (get headers "Content-Type") (get headers "content-type"))) "UTF-8")))))

(defn- body-octets [body response]
  (cond
    (k/string? body) (text-in-charset body response)
    (nil? body) (k/new-octets 0)
    (bytes? body) (bytes->octets body)
    (sequential? body) (reduce (fn [octets item] (push-item octets item response)) (k/new-octets 0) body)
    :else (with-open [in (open-input-stream body nil)] (bytes->octets (.readAllBytes in)))))

(defn- push-item [octets item response]
  (if (and (k/string? item) (k/ascii? item))
    (k/push-text octets item)
    (push-octets octets (body-octets (if (bytes? item) item (str item)) response))))

(defn- whole-response [^Exchange exchange response octets]
  (let [size (or (when (and (.-head-only exchange) (nil? (:body response))) (declared-size response)) (k/octet-count octets))
        head (response-head exchange response size)]
    (if (has-body? exchange response) (push-octets head octets) head)))

(defn- send-pieces
  "Sends a body of size bytes, or of unknown size, that starts with piece. next-piece gives no octets at its end."
  [^Exchange exchange response size piece next-piece]
  (let [connection (.-connection exchange)
        head (response-head exchange response size)]
    (set! (.-started ^AsyncChannel exchange) true)
    (if (has-body? exchange response)
      (loop [pending head, piece piece, sent (k/octet-count piece)]
        (let [last? (k/= 0 (k/octet-count piece))]
          (when (and size (if last? (k/< sent size) (k/> sent size)))
            (throw (IOException. (str "The body does not have the " size " bytes of its Content-Length"))))
          (when-not (transmit-at-once! connection (if size (push-octets pending piece) (push-chunk pending exchange piece)))
            (client-gone))
          (when-not last?
            (let [piece (next-piece)]
              (recur (k/new-octets 0) piece (k/+ sent (k/octet-count piece)))))))
      (transmit! connection head))))

(defn- send-stream [exchange response body]
  (with-open [in (open-input-stream body nil)]
    (let [bytes (blank-bytes piece-size)
          next-piece (fn [] (k/octet-slice (bytes->octets bytes) 0 (max 0 (long (.read in bytes 0 piece-size)))))
          size (if (and (instance? File body) (pos? (.length body))) (.length body) (declared-size response))]
      (send-pieces exchange response size (next-piece) next-piece))))

;; The items of a body that are yet to be sent.
(defclass jolt.http.BodyItems [left] [])

(defn- without-sequence-head
  "A response from which the items of a long body can be let go as they are sent."
  [response]
  (let [body (:body response)]
    (if (and (not (k/string? body)) (sequential? body)) (assoc response :body (BodyItems. body)) response)))

(defn- send-sequence [^Exchange exchange response ^BodyItems body]
  (let [next-piece (fn []
                     (loop [piece (k/new-octets 0)]
                       (if-let [items (when (k/< (k/octet-count piece) piece-size) (seq (.-left body)))]
                         (do (set! (.-left body) (rest items))
                             (recur (push-item piece (first items) response)))
                         piece)))
        piece (next-piece)]
    (if (k/< (k/octet-count piece) piece-size)
      (transmit! (.-connection exchange) (whole-response exchange response piece))
      (send-pieces exchange response nil piece next-piece))))

(defn- send-response [^Exchange exchange response]
  (let [body (:body response)]
    (cond
      (nil? response) (recur exchange {:status 404})
      (not (map? response)) (throw (IllegalArgumentException. (str "A handler must return a map, not a " (class-name response))))
      (or (k/string? body) (nil? body) (bytes? body))
      (transmit! (.-connection exchange) (whole-response exchange response (body-octets body response)))
      (instance? BodyItems body) (send-sequence exchange response body)
      :else (send-stream exchange response body))))

(defn- plain-response [status text]
  {:status status :headers {"Content-Type" "text/plain; charset=utf-8"} :body (k/concat text "\n")})
