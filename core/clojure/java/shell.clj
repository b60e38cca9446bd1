(ns clojure.java.shell
  "Runs other programs.")

(def ^:dynamic *sh-dir* "The directory that sh runs programs in, or nil for the working directory." nil)
(def ^:dynamic *sh-env* "The map of environment variables that sh gives programs, or nil for this one's." nil)

(defmacro with-sh-dir
  "Runs forms with *sh-dir* bound to dir."
  [dir & forms]
  `(binding [*sh-dir* ~dir] ~@forms))

(defmacro with-sh-env
  "Runs forms with *sh-env* bound to env."
  [env & forms]
  `(binding [*sh-env* ~env] ~@forms))

(defn- variables [env]
  (if (map? env)
    (into {} (map (fn [[key value]] [(name key) (str value)])) env)
    (when env (settings->map env))))

(defn- feed [process in charset]
  (let [out (.getOutputStream process)]
    (try
      (with-open [out out]
        (when in (clojure.java.io/copy in out :encoding charset)))
      (catch IOException e
        ;; The program may end without reading its input.
        (when-not (#{"Broken pipe" "Stream closed"} (ex-message e))
          (throw e))))))

(defn sh
  "Runs the program that the leading strings name, and returns its :exit status and its :out and :err text.
  The options are :in (a string, array of bytes, reader, stream or File to feed it), :in-enc, :out-enc (a charset,
  or :bytes for an array), :dir and :env."
  {:io :writes-any-file}
  [& args]
  (let [[command options] (split-with string? args)
        {:keys [in in-enc out-enc dir env] :or {dir *sh-dir* env *sh-env*}} options]
    (let [process (start-piped command (clojure.java.io/as-file dir) (variables env))
          out (in-background (fn [] (.readAllBytes (.getInputStream process))))
          err (in-background (fn [] (.readAllBytes (.getErrorStream process))))]
      (feed process in in-enc)
      {:exit (.waitFor process)
       :out (if (= out-enc :bytes) (out) (decode-bytes (out) (or out-enc "UTF-8")))
       :err (decode-bytes (err) "UTF-8")})))
