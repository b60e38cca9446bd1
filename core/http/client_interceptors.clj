(ns babashka.http-client.interceptors
  "The steps of a request. Each is a map with a :name, and a function under :request, :response or both."
  (:require [clojure.string :as string]
            [jolt.http :as http]))

(defn- with-header [request label value]
  (update request :headers http/merge-headers {label value}))

(defn- with-default-header [request label value]
  (update request :headers (fn [headers] (http/merge-headers {label value} headers))))

(defn- encoded [x]
  (URLEncoder/encode (if (keyword? x) (subs (str x) 1) (str x)) "UTF-8"))

(defn- form-text [parameters]
  (string/join "&" (for [[key values] parameters
                         value (if (or (sequential? values) (set? values)) values [values])]
                     (str (encoded key) "=" (encoded value)))))

(def construct-uri
  "Makes a URI of a :uri that is a string, or a map of :scheme, :user, :host, :port, :path, :query and :fragment."
  {:name ::construct-uri
   :request (fn [request]
              (let [uri (or (:uri request) (:url request) (throw (IllegalArgumentException. "A request needs a :uri")))
                    {:keys [scheme user host port path query fragment]} (when (map? uri) uri)]
                (assoc request :uri (if (map? uri)
                                      (URI. (some-> scheme name) user host (or port -1) path query fragment)
                                      (URI/create (str uri))))))})

(def accept-header
  "Sets the Accept header for :accept :json."
  {:name ::accept-header
   :request (fn [request] (if (= :json (:accept request)) (with-header request :accept "application/json") request))})

(def basic-auth
  "Sets the Authorization header from :basic-auth, which is [user password] or a map of :user and :pass."
  {:name ::basic-auth
   :request (fn [request]
              (if-let [given (:basic-auth request)]
                (let [[user password] (if (map? given) [(:user given) (:pass given)] given)]
                  (with-header request :authorization (http/basic-credentials user password)))
                request))})

(def oauth-token
  "Sets the Authorization header from :oauth-token."
  {:name ::oauth-token
   :request (fn [request]
              (if-let [token (:oauth-token request)] (with-header request :authorization (str "Bearer " token)) request))})

(defn uri-with-query
  "A URI with more at the end of its query. The text is already encoded."
  [uri query]
  (let [[start fragment] (cut-at (str uri) "#")]
    (URI. (str start (if (string/includes? start "?") "&" "?") query (when fragment "#") fragment))))

(def query-params
  "Adds the map :query-params to the URI. A value that is a collection repeats its key."
  {:name ::query-params
   :request (fn [request]
              (if-let [parameters (seq (:query-params request))]
                (update request :uri uri-with-query (form-text parameters))
                request))})

(def form-params
  "Makes the body from the map :form-params."
  {:name ::form-params
   :request (fn [request]
              (if-let [parameters (:form-params request)]
                (-> (assoc request :body (form-text parameters))
                    (with-default-header :content-type "application/x-www-form-urlencoded"))
                request))})

(defn- quoted [x]
  (str \" (string/escape (name x) {\" "%22" \return "%0D" \newline "%0A"}) \"))

(defn- part-pieces [boundary {:keys [part-name content file-name content-type] :as part}]
  (let [file-name (or file-name (when (instance? File content) (.getName content)))
        content-type (or content-type (if (string? content) "text/plain; charset=UTF-8" "application/octet-stream"))]
    [(str "--" boundary "\r\nContent-Disposition: form-data; name=" (quoted (or part-name (:name part)))
          (when file-name (str "; filename=" (quoted file-name)))
          "\r\nContent-Type: " (http/header-value "Content-Type" content-type) "\r\n\r\n")
     content
     "\r\n"]))

(def multipart
  "Makes the body from :multipart, maps of :name, :content, and perhaps :file-name and :content-type."
  {:name ::multipart
   :request (fn [request]
              (if-let [parts (:multipart request)]
                (let [boundary (str (random-uuid))]
                  (-> (assoc request :body [(mapv (fn [part] (part-pieces boundary part)) parts) (str "--" boundary "--\r\n")])
                      (with-header :content-type (str "multipart/form-data; boundary=" boundary))))
                request))})

(def decompress-body
  "Has a compressed body expanded as it comes, unless :decompress-body is false."
  {:name ::decompress
   :request (fn [request] (assoc request ::decompress (not (false? (:decompress-body request)))))})

(def decode-body
  "Makes the body what :as asks for: :string, which is the default, :bytes or :stream."
  {:name ::decode-body
   :response (fn [{:keys [body request] :as response}]
               (if (instance? InputStream body)
                 (case (or (:as request) :string)
                   :string (assoc response :body (slurp body))
                   :bytes (assoc response :body (with-open [in body] (.readAllBytes in)))
                   :stream response
                   (do (.close body)
                       (throw (IllegalArgumentException. (str ":as must be :string, :bytes or :stream, not " (:as request))))))
                 response))})

(def unexceptional-statuses
  "The statuses that do not throw."
  #{200 201 202 203 204 205 206 207 300 301 302 303 304 307 308})

(def throw-on-exceptional-status-code
  "Throws an ExceptionInfo that has the response, for any other status, unless :throw is false."
  {:name ::throw-on-exceptional-status-code
   :response (fn [{:keys [status request] :as response}]
               (if (or (nil? status) (false? (:throw request)) (unexceptional-statuses status))
                 response
                 (throw (ex-info (str "Exceptional status code: " status) response))))})

(def default-interceptors
  "They see a request in this order, and its response in the reverse."
  [throw-on-exceptional-status-code construct-uri accept-header basic-auth oauth-token query-params form-params multipart
   decode-body decompress-body])
