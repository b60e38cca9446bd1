(ns clojure.java.browse
  "Opens a page in the user's browser.")

(def ^:dynamic *open-url-script*
  "An atom of the program that opens a URL. While it holds :uninitialized, the system's own is looked for."
  (atom :uninitialized))

(defn- system-opener []
  (if (k/prefix? "Mac" (System/getProperty "os.name")) "/usr/bin/open" "xdg-open"))

(defn browse-url
  "Opens the URL in the default browser, without waiting for it."
  [url]
  (let [script @*open-url-script*]
    (-> (ProcessBuilder. [(if (string? script) script (system-opener)) (str url)])
        (.redirectOutput ProcessBuilder$Redirect/DISCARD)
        (.redirectError ProcessBuilder$Redirect/DISCARD)
        .start)
    true))
