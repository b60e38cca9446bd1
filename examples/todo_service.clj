(ns todo-service
  "A JSON service that keeps a to-do list in memory.

  jolt run examples/todo_service.clj [PORT]

  GET /todos, POST /todos, and GET, PATCH or DELETE /todos/ID"
  (:require [cheshire.core :as json]
            [clojure.string :as str]
            [org.httpkit.server :as server]))

(def store (atom {:next-id 1 :todos (sorted-map)}))

(def field-rules
  {:title [#(and (string? %) (not (str/blank? %))) "must be some text"]
   :done [boolean? "must be true or false"]})

(defn- refuse [status message]
  (throw (ex-info message {::status status})))

(defn- read-fields
  "The fields in a request's body, each of which must follow its rule."
  [{:keys [body]}]
  (let [fields (try
                 (some-> body slurp (json/parse-string-strict true))
                 (catch java.io.IOException e (refuse 400 (ex-message e))))]
    (when-not (map? fields)
      (refuse 400 "The body must be a JSON object"))
    (doseq [[field value] fields
            :let [[valid? rule] (field-rules field [(constantly false) "is not a field"])]
            :when (not (valid? value))]
      (refuse 422 (str (name field) " " rule)))
    fields))

(defn- create! [fields]
  (when-not (:title fields)
    (refuse 422 "title is missing"))
  (let [add (fn [{:keys [next-id] :as state}]
              (-> (assoc-in state [:todos next-id] (merge {:id next-id :done false} fields))
                  (update :next-id inc)))
        {:keys [next-id todos]} (swap! store add)
        id (dec next-id)]
    {:status 201 :headers {"Location" (str "/todos/" id)} :body (todos id)}))

(defn- not-allowed [methods]
  {:status 405 :headers {"Allow" methods} :body {:error (str "Use " methods)}})

(defn- handle-list [request]
  (case (:request-method request)
    :get {:status 200 :body (vec (vals (:todos @store)))}
    :post (create! (read-fields request))
    (not-allowed "GET, POST")))

(defn- handle-todo [request id]
  (let [todo (or (get-in @store [:todos id]) (refuse 404 "There is no such to-do"))]
    (case (:request-method request)
      :get {:status 200 :body todo}
      :patch {:status 200 :body (get-in (swap! store update-in [:todos id] merge (read-fields request)) [:todos id])}
      :delete (do (swap! store update :todos dissoc id)
                  {:status 204})
      (not-allowed "GET, PATCH, DELETE"))))

(defn- route [{:keys [uri] :as request}]
  (let [[found id] (re-matches #"/todos(?:/(\d+))?" uri)]
    (cond
      id (handle-todo request (parse-long id))
      found (handle-list request)
      :else (refuse 404 "There is no such path"))))

(defn handler [request]
  (let [response (try
                   (route request)
                   (catch clojure.lang.ExceptionInfo e
                     {:status (or (::status (ex-data e)) (throw e)) :body {:error (ex-message e)}}))]
    (cond-> response
      (:body response) (-> (update :body json/generate-string)
                           (assoc-in [:headers "Content-Type"] "application/json")))))

(defn -main [& [port]]
  (let [running (server/run-server handler {:ip "127.0.0.1"
                                            :port (or (parse-long (or port "8090")) port)
                                            :max-body 65536
                                            :legacy-return-value? false})]
    (println (str "Listening on http://127.0.0.1:" (server/server-port running)))))
