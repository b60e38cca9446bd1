(import spork/http)

(defn handler [request]
  {:status 200 :headers {"Content-Type" "text/plain"} :body (string "Hello, " (request :path))})

(print (in (net/localname (http/server handler "127.0.0.1" 0)) 1))
(flush)
