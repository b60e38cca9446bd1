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
  (reduce-kv (fn [table key value] (k/table-put table (name key) (str value))) (k/table) env))

(defn sh
  "Runs the program that the leading strings name, and returns its :exit status and its :out and :err text.
  The options are :in (a string, reader or File to feed it), :dir and :env."
  [& args]
  (let [[command options] (split-with string? args)
        {:keys [in in-enc out-enc dir env] :or {dir *sh-dir* env *sh-env*}} options
        input (if (or (nil? in) (string? in)) (str in) (slurp in))]
    (check-encoding in-enc)
    (check-encoding out-enc)
    (if-let [result (k/run-process (to-raw-array command)
                                   input
                                   (when dir (path-text dir))
                                   (when env (environment-table env)))]
      {:exit (k/aget result 0) :out (k/aget result 1) :err (k/aget result 2)}
      (throw (IOException. (str "Cannot run program " (pr-str (first command))))))))
