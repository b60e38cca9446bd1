(defn kernel/listen-shared [host port]
  (or (kernel/attempt net/listen host port)
      (if (string/find "could not bind" kernel/last-failure) (kernel/c-failure))))

# Janet either lets two programs share a port, or refuses one whose last connections are still winding down.
(defn kernel/listen [host port]
  (def service (string port))
  (if-let [listener (kernel/attempt net/listen host service :stream true)]
    (do (net/setsockopt listener :so-reuseaddr true) listener)
    (when (def trial (kernel/listen-shared host service))
      (:close trial)
      (if-let [answer (unless (= port 0) (kernel/attempt net/connect host service))]
        (do (:close answer) (kernel/fail "Address already in use"))
        (kernel/listen-shared host service)))))

(defn kernel/listener-port [listener]
  (in (net/localname listener) 1))

(defn kernel/on-socket
  "The result of f, or nil if the socket fails. It is leaner than kernel/attempt."
  [f]
  (def fiber (fiber/new f :ie))
  (def result (resume fiber))
  (cond
    (= (fiber/status fiber) :dead) result
    (not (string? result)) (propagate result fiber)))

(defn kernel/accept [listener]
  (kernel/flush-out)
  (kernel/on-socket (fn [] (net/accept listener))))

(defn kernel/peer-address [socket]
  (kernel/on-socket (fn [] (in (net/peername socket) 0))))

(defn kernel/receive-octets [socket octets limit]
  (kernel/flush-out)
  (not= nil (kernel/on-socket (fn [] (net/read socket limit octets)))))

(defn kernel/send-octets [socket octets]
  (kernel/flush-out)
  (not= nil (kernel/on-socket (fn [] (net/write socket octets) true))))

(defn kernel/hurry-output [socket]
  (kernel/on-socket (fn [] (net/flush socket) nil)))

(defn kernel/end-output [socket]
  (kernel/on-socket (fn [] (net/shutdown socket :w) nil)))

(defn kernel/close-socket [socket]
  (ev/close socket)
  nil)

(def kernel/request-head
  (let [text (fn [ascii any-text end] ~(+ (* ',ascii ,end) (* (/ ',any-text ,buffer) ,end)))
        token '(some (+ (range "az" "AZ" "09") (set "-!#$%&'*+.^_`|~")))
        line-end '(+ "\r\n" "\n")
        blanks '(any (set " \t"))
        words (fn [visible] ~(any (* ,blanks (some ,visible))))]
    (peg/compile
      # Some clients end a body with a line break too many.
      ~(* (? ,line-end)
          (/ (/ ',token ,string/ascii-lower) ,keyword) " "
          ,(text '(some (range "!>" "@~")) '(some (range "!>" "@~" "\x80\xFF")) '(> 0 (set "? ")))
          (+ (* "?" ,(text '(any (range "!~")) '(any (range "!~" "\x80\xFF")) " ")) (* (constant false) " "))
          '(* "HTTP/" (range "09") "." (range "09")) ,line-end
          (any (* (/ ',token ,string/ascii-lower) ":" ,blanks
                  ,(text (words '(range "!~")) (words '(range "!~" "\x80\xFF")) ~(* ,blanks ,line-end))))
          ,line-end
          ($)))))

(defmacro kernel/parse-request-head [octets start]
  ~(,peg/match kernel/request-head ,octets ,start))
