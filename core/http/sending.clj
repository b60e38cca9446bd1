;; From babashka.http-client's request maps to transfers, and back.
(ns jolt.http)

(defn- header-pairs
  "[name value] for each value of each header in a map."
  [headers]
  (for [[key values] headers
        :let [label (header-name key)]
        value (if (or (sequential? values) (set? values)) values [values])
        :when (some? value)]
    [label (header-value label value)]))

(defn- named-among? [labels [label]]
  (contains? labels (k/ascii-lower label)))

(defn- merge-headers
  "The headers of both maps, the second's in place of those that the first has under any spelling."
  [headers more]
  (let [labels (set (map (fn [key] (k/ascii-lower (header-name key))) (keys more)))]
    (merge (into {} (remove (fn [[key]] (named-among? labels [(header-name key)]))) headers) more)))

(defn- header-settings [pairs]
  (let [given (set (map (fn [[label]] (k/ascii-lower label)) pairs))]
    (concat (for [[label value] pairs]
              (setting "header" (if (k/= "" (k/trim-among value " \t")) (str label ";") (str label ": " value))))
            ;; curl would add these.
            (for [label ["accept" "content-type" "expect"] :when (not (given label))]
              (setting "header" (str label ":"))))))

(defn- client-settings [{:keys [connect-timeout ssl-context] proxy-server :proxy} version]
  [(when connect-timeout (setting "connect-timeout" (str (/ (bigdec (max 1 (long connect-timeout))) 1000))))
   (when (:insecure ssl-context) "insecure\n")
   (when proxy-server (setting "proxy" (str "http://" (:host proxy-server) ":" (:port proxy-server))))
   (when (= version :http1.1) "http1.1\n")])

(defn- method-settings [method body-file]
  (cond
    (k/= method "HEAD") ["head\noutput = /dev/null\n"]
    body-file [(setting "request" method) (setting "data-binary" (str "@" (.getAbsolutePath body-file)))]
    :else [(setting "request" method) (when (#{"POST" "PUT" "PATCH"} method) "data-binary = \"\"\n")]))

(defn- write-body [body out]
  (cond
    (string? body) (write-octets out (k/text->utf-8 body))
    (sequential? body) (run! (fn [part] (write-body part out)) body)
    :else (with-open [in (open-input-stream body nil)] (.transferTo in out))))

(defn- with-body-file
  "Calls f with a file of the body, or with nil. Only its owner can read it, and a redirect can send it again."
  [body f]
  (if (nil? body)
    (f nil)
    (let [file (File. (System/getProperty "java.io.tmpdir") (str "jolt-request-" (random-uuid)))]
      (when-not (k/create-file (.getPath file) 0600)
        (throw (IOException. (str "Cannot create " file " for the body of a request: " (k/failure-reason)))))
      (try
        (with-open [out (FileOutputStream. file)] (write-body body out))
        (f file)
        (finally (.delete file))))))

(defn- basic-credentials [user password]
  (str "Basic " (.encodeToString (Base64/getEncoder) (.getBytes (str user ":" password)))))

(defn- redirected
  "The request that follows a redirect. Credentials stay with the origin that they were given for."
  [{:keys [url method] :as hop} status target]
  (let [without (fn [hop labels] (update hop :pairs (fn [pairs] (remove (fn [pair] (named-among? labels pair)) pairs))))]
    (cond-> (assoc hop :url target)
      (not= (url-origin url) (url-origin target))
      (-> (without #{"authorization" "cookie" "host" "proxy-authorization"}) (dissoc :authenticator))

      (if (k/= status 303) (not= method "HEAD") (and (k/< status 303) (= method "POST")))
      (-> (without #{"content-type" "content-length" "content-encoding"}) (assoc :method "GET" :body-file nil)))))

(defn- follow-hops [first-hop settings timeout policy]
  (loop [{:keys [url method pairs body-file authenticator] :as hop} first-hop
         redirects 0]
    (let [all-settings (apply str (concat settings (method-settings method body-file) (header-settings pairs)))
          ^Transfer transfer (start-transfer url all-settings timeout)
          status (.-status transfer)
          target (when (#{:normal :always} policy) (redirect-target transfer))]
      (cond
        target (do (check-redirect url target redirects (= policy :always))
                   (recur (redirected hop status target) (inc redirects)))
        (and authenticator (k/= status 401))
        (do (.close transfer)
            (recur (-> (dissoc hop :authenticator)
                       (assoc :pairs (cons ["Authorization" (basic-credentials (:user authenticator) (:pass authenticator))] pairs)))
                   redirects))
        :else transfer))))

(defn- response-headers [^Transfer transfer]
  (update-vals (group-by (fn [header] (k/aget header :Header/name)) (array-seq (.-headers transfer) 0))
               (fn [headers]
                 (let [values (mapv (fn [header] (k/aget header :Header/value)) headers)]
                   (if (next values) values (first values))))))

(defn- send-request
  "The response to a request that the interceptors have seen, with a stream for its body."
  [{:keys [uri headers body timeout version] :as request} options]
  (let [method (k/ascii-upper (name (or (:method request) :get)))
        hop {:url (str uri) :method method :pairs (vec (header-pairs headers)) :authenticator (:authenticator options)}
        settings (conj (client-settings options (or version (:version options)))
                       (when (:babashka.http-client.interceptors/decompress request) "compressed\n"))
        _ (when-not (token? method)
            (throw (IllegalArgumentException. (str "Invalid method: " (pr-str method)))))
        ^Transfer transfer (with-body-file body
                             (fn [file]
                               (follow-hops (assoc hop :body-file file) settings (some-> timeout wait-millis)
                                            (:follow-redirects options))))]
    {:status (.-status transfer)
     :body transfer
     :version (if (k/prefix? "HTTP/1" (.-protocol transfer)) :http1.1 :http2)
     :headers (response-headers transfer)
     :uri (URI. (.-url transfer))}))
