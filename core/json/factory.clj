(ns cheshire.factory
  "Options that change which JSON is accepted, and how it is written.")

(defclass com.fasterxml.jackson.core.JacksonException [] [IOException])
(defclass com.fasterxml.jackson.core.JsonProcessingException [] [JacksonException])
(defclass com.fasterxml.jackson.core.JsonGenerationException [] [JsonProcessingException])
(defclass com.fasterxml.jackson.core.JsonParseException [] [JsonProcessingException])
(defclass com.fasterxml.jackson.core.io.JsonEOFException [] [JsonParseException])
(defclass com.fasterxml.jackson.core.exc.StreamConstraintsException [] [JsonProcessingException])

(def default-date-format "The pattern for dates when no :date-format is given." "yyyy-MM-dd'T'HH:mm:ss'Z'")

(def default-factory-options
  "The options of make-json-factory that have an effect, with their defaults."
  {:allow-comments false
   :allow-single-quotes false
   :allow-unquoted-field-names false
   :allow-unquoted-control-chars true
   :allow-backslash-escaping false
   :allow-numeric-leading-zeros false
   :allow-non-numeric-numbers false
   :allow-trailing-comma false
   :strict-duplicate-detection false
   :auto-close-source false
   :quote-field-names true
   :escape-non-ascii false
   :max-input-nesting-depth 1000
   :max-input-number-length 1000
   :max-output-nesting-depth 1000})

(defclass com.fasterxml.jackson.core.JsonFactory [options] [])

(defn make-json-factory
  "A factory to bind *json-factory* to. options is merged into default-factory-options."
  [options]
  (doseq [limit [:max-input-document-length :max-input-token-count :max-input-name-length :max-input-string-length]]
    (when (get options limit)
      (clojure.core/unavailable (str "The JSON option " limit))))
  (JsonFactory. (merge default-factory-options options)))

(def json-factory "The factory with the default options." (JsonFactory. default-factory-options))

(def ^:dynamic *json-factory* "The factory that cheshire.core uses, or nil for the default one." nil)

(defn- current-options []
  (if-let [factory *json-factory*] (.-options ^JsonFactory (clojure.core/expect-instance JsonFactory factory)) default-factory-options))
