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

(defn- environment-table [env]
  (reduce (fn [table [key value]] (k/table-put table (name key) (str value)))
          (k/table)
          (if (map? env) env (map (fn [setting] (.split setting "=" 2)) env))))

(defn- input-octets [in charset]
  (cond
    (nil? in) (k/new-octets 0)
    (string? in) (text->octets in charset)
    (or (instance? Reader in) (char-array? in)) (text->octets (.readRemaining (open-reader in nil)) charset)
    (instance? InputStream in) (bytes->octets (.readAllBytes in))
    :else (with-open [stream (open-input-stream in nil)] (bytes->octets (.readAllBytes stream)))))

(defn sh
  "Runs the program that the leading strings name, and returns its :exit status and its :out and :err text.
  The options are :in (a string, array of bytes, reader, stream or File to feed it), :in-enc, :out-enc (a charset,
  or :bytes for an array), :dir and :env."
  [& args]
  (let [[command options] (split-with string? args)
        {:keys [in in-enc out-enc dir env] :or {dir *sh-dir* env *sh-env*}} options]
    (when (empty? command)
      (throw (IndexOutOfBoundsException. "Empty command")))
    (if-let [result (k/run-process (to-raw-array command)
                                   (input-octets in (or in-enc "UTF-8"))
                                   (when dir (.getPath (clojure.java.io/as-file dir)))
                                   (when env (environment-table env)))]
      {:exit (k/aget result 0)
       :out (if (= out-enc :bytes) (octets->bytes (k/aget result 1)) (octets->text (k/aget result 1) (or out-enc "UTF-8")))
       :err (octets->text (k/aget result 2) "UTF-8")}
      (throw (IOException. (str "Cannot run program " (pr-str (first command)) ": " (k/failure-reason)))))))
