(ns echo-server
  "A loopback server on Janet's net. Each connection has a future of its own, so a silent client delays no other.

  jolt run examples/echo_server.clj [PORT]"
  (:require [clojure.string :as str]))

(def answered (atom 0))

(defn- reply [line]
  (str (swap! answered inc) ": " (str/upper-case line) "\n"))

(defn- serve
  "Answers each line until the client leaves."
  [connection]
  (try
    (loop [pending ""]
      (when-let [bytes (janet.net/read connection 4096)]
        (let [parts (janet.string/split "\n" (janet/string pending bytes))]
          (doseq [line (butlast parts)]
            (janet.net/write connection (reply line)))
          (recur (last parts)))))
    (catch Exception e
      (binding [*out* *err*]
        (println "Dropped a client:" (ex-message e))))
    (finally
      (janet.net/close connection))))

(defn -main [& [port]]
  (let [listener (janet.net/listen "127.0.0.1" (or port "0"))
        [host port] (janet.net/localname listener)]
    (println "Listening on" host port)
    (while true
      (let [connection (janet.net/accept listener)]
        (future (serve connection))))))
