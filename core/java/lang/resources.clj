;; Files on the search path. Standalone output holds the text of those that it names by a literal.
(ns clojure.core)

(defclass jolt.Resource [contents] [URL]
  (toString [_] (k/concat "resource:" path))
  (getPath [_] (unavailable "The path of a resource in standalone output"))
  (getFile [this] (.getPath this))
  (equals [_ other] (and (instance? Resource other) (k/= path (.-path ^URL other))))
  (hashCode [_] (.hashCode path))
  (openStream [_] (ByteArrayInputStream. (encode-text contents StandardCharsets/UTF_8)))
  (openInput [this options] (.openInput (.openStream this) options))
  (openOutput [_ _options] (unavailable "Writing to a resource")))

(defn- resource-url [path contents]
  (when contents (k/make Resource "resource" nil path nil nil contents)))

;; A program that runs where it is compiled has the resource's own URL.
(defn- resource-location [name]
  (some-> (.getResource search-path-loader name) str))

(defn- located-resource [location]
  (let [colon (k/index-of location ":" 0)]
    (k/make URL (subs location 0 colon) nil (subs location (inc colon)) nil nil)))
