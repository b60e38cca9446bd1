(ns hello
  (:require [org.httpkit.server :as http]))

(defn handler [request]
  {:status 200 :headers {"Content-Type" "text/plain"} :body (str "Hello, " (:uri request))})

(defn -main []
  (println (:local-port (meta (http/run-server handler {:port 0})))))
