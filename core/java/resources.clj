;; Files on the search path. A compiled program holds the text of those that it names by a literal.
(ns clojure.core)

;; The only URLs are those of resources.
(definterface java.net.URL [Serializable])

(defclass jolt.Resource [path contents] [URL]
  (getProtocol [_] "resource")
  (getPath [_] path)
  (getFile [_] path)
  (toString [_] (k/concat "resource:" path))
  (toExternalForm [this] (.toString this))
  (equals [_ other] (and (instance? URL other) (k/= path (.getPath other))))
  (hashCode [_] (.hashCode path))
  (openStream [_] (ByteArrayInputStream. (encode-text contents StandardCharsets/UTF_8)))
  (openInput [this options] (.openInput (.openStream this) options)))

(defn- resource-url [path contents]
  (when contents (Resource. path contents)))
