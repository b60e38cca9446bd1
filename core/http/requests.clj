;; Reading a request into a Ring map.
(ns jolt.http)

;; One request and its answer. keep-alive tells whether the connection may carry another.
(defclass jolt.http.Exchange [connection head-only old-client keep-alive] [])

(defn- ^:rare check-head-size
  "Refuses a head that has grown too large by end. The lines before the index `from` have been checked, and the start of the
  last one is returned. Both count from the head's start."
  [^Connection connection from end]
  (let [^HttpServer server (.-server connection)
        start (.-position connection)]
    (when (k/> end (.-max-head server))
      (refuse 431 "The headers are too large"))
    (loop [from from]
      (let [feed (k/find-in-octets "\n" (.-octets connection) (k/+ start from))
            line-end (if feed (min end (k/- feed start)) end)]
        (cond
          (k/> (k/- line-end from) (.-max-line server)) (refuse (if (k/= from 0) 414 431) "A line of the request is too long")
          (k/< line-end end) (recur (k/+ line-end 1))
          :else from)))))

(defslots RequestHead [method target query protocol])

(defn- read-head
  "What k/parse-request-head gives for the next request."
  [^Connection connection]
  (loop [searched 0, checked 0]
    (let [^HttpServer server (.-server connection)
          octets (.-octets connection)
          start (.-position connection)
          whole? (or (k/find-in-octets "\n\r\n" octets (k/+ start searched)) (k/find-in-octets "\n\n" octets (k/+ start searched)))
          parts (when whole? (or (k/parse-request-head octets start) (refuse 400 "The request is malformed")))
          size (k/- (if parts (k/apop parts) (k/octet-count octets)) start)
          checked (if (or (k/> size (.-max-line server)) (k/> size (.-max-head server)))
                    (check-head-size connection checked size)
                    checked)]
      (cond
        parts (do (set! (.-position connection) (k/+ start size)) parts)
        (receive! connection) (recur (max 0 (k/- size 2)) checked)
        :else (client-gone)))))

(defn- ^:inline head-text [part]
  (if (k/string? part) part (decode-utf-8 part)))

(defn- header-table
  "A raw table of the headers of a parsed head, whose names it appends to a raw array. The values of one name are joined."
  [parts labels]
  (loop [table (k/table), index 4]
    (if-let [label (k/at parts index)]
      (let [part (k/aget parts (k/+ index 1))
            value (head-text part)
            earlier (k/table-get table label)]
        (when-not earlier
          (k/apush labels label))
        (recur (k/table-put table label (if earlier (k/concat earlier (if (k/= label "cookie") "; " ",") value) value))
               (k/+ index 2)))
      table)))

(defn- header-map [labels table]
  (loop [m (k/make PersistentArrayMap nil (k/array labels nil nil)), index 0]
    (if-let [label (k/at labels index)]
      (recur (k/apush m (k/table-get table label)) (k/+ index 1))
      m)))

(defn- parse-size [digits allowed radix]
  (cond
    (or (k/= digits "") (not (k/only? allowed digits))) (refuse 400 "The size of the body is malformed")
    (k/> (k/text-size digits) 13) ##Inf
    :else (Long/parseLong digits radix)))

(defn- check-body-size [^Connection connection size]
  (if (k/> size (.-max-body ^HttpServer (.-server connection)))
    (refuse 413 "The body is too large")
    size))

(defn- chunk-line
  "A line around a chunk. A proxy might not end it at a lone line feed, so that is refused."
  [^Connection connection]
  (start-clock! connection)
  (let [text (decode-utf-8 (take-line connection))
        line (when (k/suffix? "\r" text) (k/offset-slice text 0 (k/- (k/text-size text) 1)))]
    (if (and line (field-value? line))
      line
      (refuse 400 "A chunk is malformed"))))

(defn- skip-trailers [^Connection connection]
  (loop [room (.-max-head ^HttpServer (.-server connection))]
    (let [size (k/text-size (chunk-line connection))]
      (cond
        (k/> size room) (refuse 431 "The trailers are too large")
        (k/> size 0) (recur (k/- room size))))))

(defn- read-chunks [connection]
  (loop [body (k/new-octets 0)]
    (let [digits (k/trim-among (k/aget (k/split-text ";" (chunk-line connection)) 0) " \t")
          size (parse-size digits "0123456789abcdefABCDEF" 16)]
      (check-body-size connection (k/+ (k/octet-count body) size))
      (take-octets connection body size true)
      (cond
        (k/= size 0) (do (skip-trailers connection) body)
        (k/= "" (chunk-line connection)) (recur body)
        :else (refuse 400 "A chunk is longer than its size")))))

(defn- read-body
  "The octets of the body, or nil if there is none."
  [connection headers old-client?]
  (let [coding (k/table-get headers "transfer-encoding")
        declared (k/table-get headers "content-length")
        size (if declared (check-body-size connection (parse-size declared "0123456789" 10)) 0)]
    (when (or coding (k/> size 0))
      (cond
        (and coding (or declared old-client?)) (refuse 400 "The size of the body is ambiguous")
        (and coding (not (k/= "chunked" (k/ascii-lower coding)))) (refuse 501 "Only the chunked transfer coding is understood")
        (and (not old-client?) (lists? (k/table-get headers "expect") "100-continue"))
        (transmit! connection (k/text->utf-8 "HTTP/1.1 100 Continue\r\n\r\n")))
      (if coding (read-chunks connection) (take-octets connection (k/new-octets 0) size true)))))

(defn- target-path
  "The path of a target without its query. A client may send a whole URL, as it would to a proxy."
  [target]
  (cond
    (or (k/prefix? "/" target) (k/= target "*")) target
    (or (k/prefix? "http://" target) (k/prefix? "https://" target))
    (if-let [slash (k/offset-of target "/" 8)] (k/offset-slice target slash (k/text-size target)) "/")
    :else (refuse 400 "The request's target is malformed")))

(defn- host-name [host]
  (let [colon (k/offset-of host ":" (if (k/prefix? "[" host) (or (k/offset-of host "]" 0) 0) 0))]
    (if colon (k/offset-slice host 0 colon) host)))

(def ^:private request-layout
  (keyword-layout (k/array :request-method :uri :query-string :headers :body :scheme :protocol :server-name :server-port
                           :remote-addr :content-type :content-length :character-encoding :websocket? :async-channel)))

(defn- read-request [^Connection connection]
  (let [^HttpServer server (.-server connection)
        parts (read-head connection)
        method (k/aget parts :RequestHead/method)
        target (k/aget parts :RequestHead/target)
        uri (target-path (head-text target))
        query (k/aget parts :RequestHead/query)
        protocol (k/aget parts :RequestHead/protocol)
        old-client? (cond
                      (k/= protocol "HTTP/1.1") false
                      (k/= protocol "HTTP/1.0") true
                      :else (refuse 505 "Only HTTP/1.1 and HTTP/1.0 are spoken"))
        labels (k/array)
        headers (header-table parts labels)
        body (read-body connection headers old-client?)
        wishes (k/table-get headers "connection")
        content-type (k/table-get headers "content-type")
        host (k/table-get headers "host")
        keep-alive? (if old-client? (lists? wishes "keep-alive") (not (lists? wishes "close")))]
    ;; A literal of this size would be a hash map, which takes longer to make than all the rest.
    (k/make PersistentArrayMap nil request-layout
            method uri (when query (head-text query)) (header-map labels headers)
            (when body (ByteArrayInputStream. (octets->bytes body)))
            :http protocol (if host (host-name host) (.-ip server)) (.-port server) (.-address connection)
            content-type (if body (k/octet-count body) 0) (or (content-charset content-type) "utf8")
            (if (lists? (k/table-get headers "upgrade") "websocket") true false)
            (new-channel connection (k/= method :head) old-client? keep-alive?))))
