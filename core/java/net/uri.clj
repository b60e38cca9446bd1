;; java.net.URI: the generic syntax of RFC 2396, as the JVM reads it.
(ns clojure.core
  (:require [jolt.text :as text]))

(defn- extend-uri-hash [code part]
  (if part (unchecked-int (+ (* 127 code) (.hashCode part))) code))

(defn- extend-caseless-hash [code part]
  (reduce (fn [code c] (unchecked-int (+ (* 31 code) (int c)))) code (some-> part k/ascii-lower)))

(defclass java.net.URISyntaxException [] [Exception])

(def ^:private uri-unreserved "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-!.~'()*")
(def ^:private uri-path-marks ",;:$&+=/@")
(def ^:private uri-query-marks ",;:$&+=/@?[]")

(defn- uri-character? [c marks]
  (if (k/< (k/char-code c) 128)
    (text/includes? (k/concat uri-unreserved marks) (k/concat c))
    (not (or (k/<= (k/char-code c) 160) (Character/isWhitespace c)))))

(defn- uri-fault [reason whole]
  (throw (URISyntaxException. (k/concat reason ": " whole))))

(defn- check-uri-part [part marks role whole]
  (dotimes [index (count part)]
    (let [c (k/char-at part index)
          hex-at? (fn [offset] (>= (Character/digit (or (k/char-at part (+ index offset)) \%) 16) 0))]
      (cond
        (k/= c \%) (when-not (and (hex-at? 1) (hex-at? 2)) (uri-fault "Malformed escape pair" whole))
        (not (uri-character? c marks)) (uri-fault (k/concat "Illegal character in " role) whole)))))

(defn- quote-uri-part [part marks]
  (text/join-with ""
                  (fn [c]
                    (if (uri-character? c marks)
                      c
                      (text/join-with "" percent-escape (text-octets (k/concat c) (as-charset "UTF-8")))))
                  part))

(defn- unquote-uri-part [part]
  (when part (URLDecoder/decode (.replace part "+" "%2B"))))

(defn- cut-at
  "[before after] around the first separator in s. Without one, after is nil."
  [s separator]
  (if-let [index (k/index-of s separator 0)]
    [(subs s 0 index) (subs s (+ index (count separator)))]
    [s nil]))

(defn- ascii-digit? [c]
  (<= 48 (k/char-code c) 57))

(defn- host-name? [host]
  (let [labels (array-seq (k/split-text "." (if (k/suffix? "." host) (subs host 0 (dec (count host))) host)) 0)
        label? (fn [label]
                 (and (seq label)
                      (every? #(or (ascii-letter? %) (ascii-digit? %) (k/= % \-)) label)
                      (not (k/prefix? "-" label))
                      (not (k/suffix? "-" label))))
        octet? (fn [label] (and (every? ascii-digit? label) (< (count label) 4) (< (parse-long label) 256)))]
    (and (every? label? labels)
         (or (nil? (next labels))
             (ascii-letter? (first (last labels)))
             (and (k/= 4 (count labels)) (every? octet? labels))))))

(defn- server-parts
  "[user host port] of an authority, or nil when it does not name a server."
  [authority]
  (when authority
    (let [[before after] (cut-at authority "@")
          server (or after before)
          bracket (when (k/prefix? "[" server) (k/index-of server "]" 0))
          colon (k/index-of server ":" (or bracket 0))
          host (if colon (subs server 0 colon) server)
          port (if colon (subs server (inc colon)) "")]
      (when (and (or bracket (host-name? host)) (every? ascii-digit? port))
        [(when after before) host (or (parse-long port) -1)]))))

(defn- uri-body [authority path query]
  (str (when authority "//") authority path (when query "?") query))

(defn- without-dot-segments [path]
  (let [segments (array-seq (k/split-text "/" path) 0)
        kept (reduce (fn [kept segment]
                       (cond
                         (or (k/= segment "") (k/= segment ".")) kept
                         (and (k/= segment "..") (seq kept) (not (k/= (peek kept) ".."))) (pop kept)
                         :else (conj kept segment)))
                     []
                     segments)
        folder? (and (seq kept) (not (k/= (last segments) (peek kept))))]
    (str (when (k/prefix? "/" path) "/") (text/join-with "/" identity kept) (when folder? "/"))))

(defn- assemble-uri [scheme body fragment]
  (URI. (str scheme (when scheme ":") body (when fragment "#") fragment)))

;; An opaque URI, such as mailto:a@b, has a body and no path.
(defclass java.net.URI [source scheme body authority path query fragment] [Comparable Serializable]
  (toString [_] source)
  (toASCIIString [_]
    (text/join-with ""
                    #(if (k/< % 128) (k/code-char %) (URLEncoder/encode (text/code-point-text %)))
                    (array-seq (text/code-points source) 0)))
  (getScheme [_] scheme)
  (getRawSchemeSpecificPart [_] body)
  (getSchemeSpecificPart [_] (unquote-uri-part body))
  (getRawAuthority [_] authority)
  (getAuthority [_] (unquote-uri-part authority))
  (getRawUserInfo [_] (first (server-parts authority)))
  (getUserInfo [this] (unquote-uri-part (.getRawUserInfo this)))
  (getHost [_] (second (server-parts authority)))
  (getPort [_] (nth (server-parts authority) 2 -1))
  (getRawPath [_] path)
  (getPath [_] (unquote-uri-part path))
  (getRawQuery [_] query)
  (getQuery [_] (unquote-uri-part query))
  (getRawFragment [_] fragment)
  (getFragment [_] (unquote-uri-part fragment))
  (isAbsolute [_] (some? scheme))
  (isOpaque [_] (nil? path))
  (normalize [this]
    (if path (assemble-uri scheme (uri-body authority (without-dot-segments path) query) fragment) this))
  (resolve [_ reference]
    (let [^URI other (if (string? reference) (URI/create reference) (expect-instance URI reference))
          relative (.-path other)
          with-body (fn [body] (assemble-uri scheme body (.-fragment other)))
          with-path (fn [path] (with-body (uri-body authority path (.-query other))))]
      (cond
        (or (.-scheme other) (nil? path)) other
        (.-authority other) (with-body (.-body other))
        (and (k/= (.-body other) "") (.-fragment other)) (with-body body)
        (k/prefix? "/" relative) (with-path relative)
        (and authority (k/= path "") (seq relative)) (with-path (without-dot-segments (str "/" relative)))
        :else (with-path (without-dot-segments (str (subs path 0 (inc (.lastIndexOf path "/"))) relative))))))
  ;; What is compared: the scheme and the host ignore case.
  (canonicalParts [_]
    (let [[user host port] (server-parts authority)]
      [(some-> scheme k/ascii-lower) (nil? path) user (if host (k/ascii-lower host) authority) port
       (or path body) query fragment]))
  (equals [this other] (and (instance? URI other) (= (.canonicalParts this) (.canonicalParts other))))
  (compareTo [this other] (compare (.canonicalParts this) (.canonicalParts (expect-instance URI other))))
  (hashCode [_]
    (let [[user host port] (server-parts authority)
          code (reduce extend-uri-hash (extend-caseless-hash 0 scheme) (if path [fragment path query] [fragment body]))]
      (if host
        (unchecked-int (+ (extend-caseless-hash (extend-uri-hash code user) host) (* 1949 (or port -1))))
        (extend-uri-hash code authority)))))

(defn- parse-uri [source]
  (let [[reference fragment] (cut-at source "#")
        [head tail] (cut-at reference ":")
        scheme (when (and tail (not-any? #(or (k/= % \/) (k/= % \?)) head)) head)
        body (if scheme tail reference)
        [locator query] (cut-at body "?")
        path-start (if (k/prefix? "//" locator) (or (k/index-of locator "/" 2) (count locator)) 0)
        authority (when (> path-start 2) (subs locator 2 path-start))
        path (subs locator path-start)]
    (when scheme
      (when-not (and (seq scheme)
                     (ascii-letter? (first scheme))
                     (every? #(or (ascii-letter? %) (ascii-digit? %) (text/includes? "+-." (k/concat %))) scheme))
        (uri-fault "Illegal character in scheme name" source))
      (when (k/= body "") (uri-fault "Expected scheme-specific part" source)))
    (when (and (k/= body "//") (nil? fragment)) (uri-fault "Expected authority" source))
    (check-uri-part fragment uri-query-marks "fragment" source)
    (if (and scheme (not (k/prefix? "/" body)))
      (do (check-uri-part body uri-query-marks "opaque part" source)
          (k/make URI source scheme body nil nil nil fragment))
      (do (check-uri-part authority uri-query-marks "authority" source)
          (check-uri-part path uri-path-marks "path" source)
          (check-uri-part query uri-query-marks "query" source)
          (k/make URI source scheme body authority path query fragment)))))

(defn URI/new
  ([source] (parse-uri (as-string source)))
  ([scheme body fragment]
   (assemble-uri scheme (quote-uri-part body uri-query-marks) (some-> fragment (quote-uri-part uri-query-marks))))
  ([scheme host path fragment] (URI. scheme host path nil fragment))
  ([scheme authority path query fragment]
   (assemble-uri scheme
                 (uri-body (some-> authority (quote-uri-part ",;:$&+=@[]"))
                           (quote-uri-part path uri-path-marks)
                           (some-> query (quote-uri-part uri-query-marks)))
                 (some-> fragment (quote-uri-part uri-query-marks))))
  ([scheme user host port path query fragment]
   (URI. scheme (when host (str user (when user "@") host (when-not (== port -1) (str ":" port))))
         path query fragment)))

(defn URI/create [source]
  (try
    (URI. source)
    (catch URISyntaxException e
      (throw (IllegalArgumentException. (ex-message e) e)))))

(defn ^{:returns :boolean} uri?
  "True for a java.net.URI."
  [x]
  (instance? URI x))
