;; Requests, through curl. It reads all that it is told from standard input, where other users cannot see it. The heads
;; of responses come on its standard error, so that nothing a server sends after a body can become part of it.
(ns jolt.http)

(defclass java.net.ConnectException [] [SocketException])
(defclass java.net.UnknownHostException [] [IOException])
(defclass java.net.http.HttpTimeoutException [] [IOException])
(defclass java.net.http.HttpConnectTimeoutException [] [HttpTimeoutException])
(defclass javax.net.ssl.SSLException [] [IOException])
(defclass javax.net.ssl.SSLHandshakeException [] [SSLException])

(def ^:private most-redirects 10)

(defn- setting
  "A line of curl's configuration."
  [option value]
  (let [escaped (k/replace-text "\"" "\\\"" (k/replace-text "\\" "\\\\" value))]
    (if (field-value? value)
      (k/concat option " = \"" escaped "\"\n")
      (throw (IllegalArgumentException. (k/concat "The " option " of a request has a line break or a control character"))))))

(defn- url-origin
  "The scheme and the authority of an HTTP or HTTPS URL, in lower case. Nil for any other text."
  [url]
  (let [text (k/ascii-lower url)]
    (when (or (k/prefix? "http://" text) (k/prefix? "https://" text))
      (let [before (fn [text mark] (k/offset-slice text 0 (or (k/offset-of text mark 8) (k/text-size text))))]
        (before (before (before text "/") "?") "#")))))

(defn- ^:rare start-curl [url settings]
  (when-not (url-origin url)
    (throw (IllegalArgumentException. (k/concat "Only http:// and https:// URLs can be requested, not " url))))
  (let [configuration (k/concat "silent\nshow-error\nno-buffer\ngloboff\npath-as-is\nsuppress-connect-headers\n"
                                "proto = \"=http,https\"\ndump-header = /dev/stderr\n"
                                "write-out = \"%{stderr}next %{redirect_url}\"\n" (setting "url" url) settings)
        ;; -q, which must come first, keeps it from reading .curlrc.
        process (try
                  (start-piped ["curl" "-q" "--config" "-"] nil nil)
                  (catch IOException e
                    (throw (IOException. "HTTP requests need curl, which could not be started. Install it on the PATH." e))))]
    (with-open [in (.getOutputStream process)]
      (write-octets in (k/text->utf-8 configuration)))
    process))

;; The body of a response, as a stream. reports is a reader of the heads, and of curl's own words.
;; headers is a raw array of raw arrays of a name and a value. lines is the same with names as they were spelled, after
;; the status line. next-url is known at the end of a redirect.
(defclass jolt.http.Transfer [url process reports protocol status headers lines complaint next-url] [InputStream]
  (read [this bytes start length]
    (let [size (.read (.getInputStream process) bytes start length)]
      (when (neg? size) (finish-transfer this))
      size))
  (available [_] (.available (.getInputStream process)))
  (close [_]
    (.destroy process)
    (.close (.getInputStream process))
    (.close reports)))

(defn- next-report [^Transfer transfer]
  (let [line (.readLine (.-reports transfer))]
    (cond
      (nil? line) nil
      (k/prefix? "curl: (" line) (set! (.-complaint transfer) (subs line 6))
      (k/prefix? "next " line) (set! (.-next-url transfer) (subs line 5)))
    line))

(defn- ^:rare finish-transfer
  "Waits for curl to end, and throws if it failed."
  [^Transfer transfer]
  (while (next-report transfer))
  (let [code (long (.waitFor (.-process transfer)))
        ;; The rest of a URL may hold secrets.
        message (str "A request to " (k/apop (k/split-text "@" (url-origin (.-url transfer)))) " failed: curl "
                     (or (.-complaint transfer) (str "ended with status " code)))]
    (cond
      (k/= code 0) nil
      (k/= code 3) (throw (IllegalArgumentException. message))
      (k/= code 6) (throw (UnknownHostException. message))
      (k/= code 7) (throw (ConnectException. message))
      (k/= code 28) (throw (HttpConnectTimeoutException. message))
      (or (k/= code 35) (k/= code 60)) (throw (SSLHandshakeException. message))
      :else (throw (IOException. message)))))

(defn- ^:rare read-response-head
  "Reads up to the end of the first head that is not informational."
  [^Transfer transfer]
  (let [line (next-report transfer)]
    (cond
      (nil? line) (do (finish-transfer transfer)
                      (throw (IOException. "The server's response is not HTTP")))
      (k/prefix? "HTTP/" line) (let [words (k/split-text " " line)]
                                 (set! (.-protocol transfer) (k/aget words 0))
                                 (set! (.-status transfer) (some-> (k/at words 1) parse-long))
                                 (set! (.-headers transfer) (k/array))
                                 (set! (.-lines transfer) (k/array (k/array nil line)))
                                 (recur transfer))
      (nil? (.-status transfer)) (recur transfer)
      (and (k/= line "") (k/>= (.-status transfer) 200)) transfer
      :else (do (when-let [header (split-header line)]
                  (k/apush (.-headers transfer) header)
                  (k/apush (.-lines transfer)
                           (k/array (k/offset-slice line 0 (k/offset-of line ":" 0)) (k/aget header :Header/value))))
                (recur transfer)))))

(defn- ^:rare start-transfer
  "Makes one request, and returns when the head of its response has come. timeout is nil, or the milliseconds for that."
  [url settings timeout]
  (let [process (start-curl url settings)
        transfer (Transfer. url process (BufferedReader. (InputStreamReader. (.getErrorStream process))) nil nil nil nil nil nil)
        deadline (when timeout (k/+ (millis-now) timeout))
        alarm (k/signal)]
    (when timeout
      (k/spawn-later (fn [] (.destroy process)) alarm timeout))
    (let [failure (try (read-response-head transfer) nil (catch Throwable e e))
          late? (and deadline (k/> (k/+ (millis-now) 1) deadline))]
      (k/raise alarm)
      (when (or failure late?)
        (.close transfer)
        (throw (if late? (HttpTimeoutException. "request timed out") failure)))
      transfer)))

(defn- redirect-target
  "The URL that a response redirects to, if it does. The response is then used up."
  [^Transfer transfer]
  (let [status (.-status transfer)]
    (when (and (or (k/= status 301) (k/= status 302) (k/= status 303) (k/= status 307) (k/= status 308))
               (some (fn [header] (k/= "location" (k/aget header :Header/name))) (array-seq (.-headers transfer) 0)))
      (with-open [in transfer]
        (.transferTo in (OutputStream/nullOutputStream)))
      (.-next-url transfer))))

(defn- check-redirect [from to redirects downgrades?]
  (when-let [reason (cond
                      (k/>= redirects most-redirects) "one too many"
                      (nil? (url-origin to)) "not to HTTP or HTTPS"
                      (and (not downgrades?) (k/prefix? "https:" (url-origin from)) (k/prefix? "http:" (url-origin to)))
                      "from HTTPS to HTTP")]
    (throw (IOException. (k/concat "The redirect to " to " is " reason)))))

(defn- status-failure [status url]
  (if (or (k/= status 404) (k/= status 410))
    (FileNotFoundException. url)
    (IOException. (str "Server returned HTTP response code: " status " for URL: " url))))

(defn- ^:rare open-http-url
  "A stream of what a URL has, as java.net.URL would give."
  [url]
  (loop [url url, redirects 0]
    (let [^Transfer transfer (start-transfer url "" nil)
          status (.-status transfer)]
      (if-let [target (redirect-target transfer)]
        (do (check-redirect url target redirects false)
            (recur target (k/+ redirects 1)))
        (if (k/< status 400)
          transfer
          (do (.close transfer)
              (throw (status-failure status url))))))))
