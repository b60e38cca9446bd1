(ns clojure.core)

(defn- set-echo [setting]
  (.waitFor (start-process ["stty" setting] nil nil (k/array nil nil nil))))

(defclass java.io.Console [] [Flushable]
  (reader [_] *in*)
  (writer [_] (PrintWriter. standard-output true))
  (flush [_] (k/flush-out))
  (isTerminal [_] true)
  (charset [_] StandardCharsets/UTF_8)
  (format [this template arguments]
    (k/write-out (apply format template arguments))
    (k/flush-out)
    this)
  (printf [this template arguments] (.format this template arguments))
  (readLine [this] (.readLine (.reader this)))
  (readLine [this template arguments] (.readLine (.format this template arguments)))
  (readPassword [this] (.readPassword this "" nil))
  (readPassword [this template arguments]
    (let [restore (Thread. (fn [] (set-echo "echo")))]
      (add-shutdown-hook restore)
      (try
        (when-not (zero? (set-echo "-echo"))
          (throw (IOException. "Cannot turn off the terminal's echo")))
        (some-> (.readLine this template arguments) .toCharArray)
        (finally
          (.run restore)
          (remove-shutdown-hook restore)
          (.format this "\n" nil))))))

(defn System/console []
  (when (k/terminal?) (k/constant (Console.))))
