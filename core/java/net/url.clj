;; java.net.URL, which unlike URI takes any character.
(ns clojure.core)

(defclass java.net.MalformedURLException [] [IOException])

(defn- default-port [protocol]
  (case protocol
    "http" 80
    "https" 443
    "ftp" 21
    ("file" "jar" "jrt" "mailto" "resource") -1
    (throw (MalformedURLException. (str "unknown protocol: " protocol)))))

(defn- authority-parts
  "[user host port]"
  [authority]
  (let [[before after] (cut-at (or authority "") "@")
        server (or after before)
        colon (k/index-of server ":" (or (k/index-of server "]" 0) 0))
        digits (if colon (subs server (inc colon)) "")
        port (if (k/= digits "") -1 (parse-long digits))]
    (when-not (and port (<= -1 port Integer/MAX_VALUE))
      (throw (MalformedURLException. (str "Invalid port number: " digits))))
    [(when after before) (if colon (subs server 0 colon) server) port]))

(defclass java.net.URL [protocol authority path query fragment] [Serializable]
  (getProtocol [_] protocol)
  (getAuthority [_] authority)
  (getUserInfo [_] (nth (authority-parts authority) 0))
  (getHost [_] (nth (authority-parts authority) 1))
  (getPort [_] (nth (authority-parts authority) 2))
  (getDefaultPort [_] (narrowed Integer/TYPE (default-port protocol)))
  (getPath [_] path)
  (getQuery [_] query)
  (getFile [_] (uri-body nil path query))
  (getRef [_] fragment)
  (toString [_] (str protocol ":" (uri-body (not-empty authority) path query) (when fragment "#") fragment))
  (toExternalForm [this] (.toString this))
  (toURI [this] (URI. (.toString this)))
  ;; The JVM also takes two names for one address as the same host.
  (fileParts [this]
    (let [[_ host port] (authority-parts authority)]
      [protocol (k/ascii-lower host) (if (k/= port -1) (default-port protocol) port) (.getFile this)]))
  (sameFile [this other] (= (.fileParts this) (.fileParts other)))
  (equals [this other] (and (instance? URL other) (.sameFile this other) (k/= fragment (.getRef other))))
  (hashCode [this] (.hashCode (.fileParts this)))
  (openStream [this] (.openInput this nil))
  (openInput [this options]
    (.openInput (if (k/= protocol "jar") (.getInputStream (jar-connection this)) (.toString this)) options))
  (openOutput [this options] (.openOutput (.toString this) options)))

(defn- make-url [protocol authority path query fragment]
  (default-port protocol)
  (let [[_ host] (authority-parts authority)
        name (if (and (k/prefix? "[" host) (k/suffix? "]" host)) (subs host 1 (dec (count host))) host)]
    (when (some (fn [c] (or (k/<= (k/char-code c) 32) (k/index-of "\"<>[\\]^`{|}@" (k/concat c) 0))) name)
      (throw (MalformedURLException. (str "Illegal character found in host: " host)))))
  (k/make URL protocol authority path query fragment))

(defn- merged-url-path [^URL base relative]
  (let [path (.-path base)]
    (cond
      (k/= relative "") (subs path 0 (inc (.lastIndexOf path "/")))
      (k/prefix? "/" relative) relative
      (k/= path "") (k/concat (if (.-authority base) "/" "") relative)
      :else (without-dot-segments (k/concat (subs path 0 (inc (.lastIndexOf path "/"))) relative)))))

(defn- parse-url [^URL context spec]
  (let [[reference fragment] (cut-at (.trim (or spec (throw (MalformedURLException. "spec is null")))) "#")
        [head tail] (cut-at reference ":")
        protocol (when (and tail (seq head) (ascii-letter? (first head))
                            (every? (fn [c] (or (ascii-letter? c) (ascii-digit? c) (#{\+ \- \.} c))) head))
                   (k/ascii-lower head))
        ^URL base (when (and context (or (nil? protocol) (and (k/= protocol (.-protocol context)) (k/prefix? "/" (.-path context)))))
                    context)
        [locator query] (cut-at (if protocol tail reference) "?")
        protocol (or protocol (if base (.-protocol base) (throw (MalformedURLException. (str "no protocol: " spec)))))]
    (cond
      (and (k/prefix? "//" locator) (not (k/prefix? "////" locator)))
      (let [end (or (k/index-of locator "/" 2) (count locator))]
        (make-url protocol (subs locator 2 end) (subs locator end) query fragment))
      (nil? base) (make-url protocol nil locator query fragment)
      (and (k/= locator "") (nil? query))
      (make-url protocol (.-authority base) (.-path base) (.-query base) (or fragment (.-fragment base)))
      :else (make-url protocol (.-authority base) (merged-url-path base locator) query fragment))))

(defn URL/new
  ([spec] (parse-url nil spec))
  ([context spec] (parse-url (when context (expect-instance URL context)) spec))
  ([protocol host file] (URL/new protocol host -1 file))
  ([protocol host port file]
   (let [[reference fragment] (cut-at file "#")
         [path query] (cut-at reference "?")
         host (if (and host (k/index-of host ":" 0) (not (k/prefix? "[" host))) (k/concat "[" host "]") host)]
     (make-url (k/ascii-lower protocol) (when host (str host (when-not (== port -1) (str ":" port)))) path query fragment))))

(extend-class URI
  (toURL [uri] (if (.isAbsolute uri) (URL. (.toString uri)) (throw (IllegalArgumentException. "URI is not absolute")))))

(extend-class File
  (toURL [file] (URL. "file" "" (.getPath (.toURI file)))))
