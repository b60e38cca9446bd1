;; Running a program, and calling its -main unless it has done so itself.
(ns clojure.core)

;; Methods, so that a program whose -main is a plain function does not link apply.
(defn- call-main [main args]
  (if (k/fn? main) (k/apply main args) (call-object-main main args)))

(defn- ^:rare call-object-main [main args]
  (.runAsMain main args))

(extend-class Var
  (runAsMain [v args] (call-main (var-get v) args)))

(extend-class MultiFn
  (runAsMain [f args] (apply-to f (array-seq args 0))))

(def ^:private called-mains (k/table))

(defn- note-main-call [main]
  (k/table-put called-mains main true))

(defn- noting-main-calls
  "For a -main that is not written as a function."
  [^MultiFn main]
  (let [noting (fn [f] (fn noted [& args] (note-main-call main) (note-main-call noted) (apply f args)))]
    (if (instance? MultiFn main)
      (do (set! (.-dispatchFn main) (noting (.-dispatchFn main))) main)
      (noting main))))

(defn- ^:inline main-called? [main]
  (k/table-get called-mains main))

(defn- run-program [load-main raw-args]
  (try
    (start-program raw-args)
    (when-let [main (k/call load-main)]
      (when-not (main-called? main)
        (call-main main raw-args)))
    (finish-program)
    0
    (catch :host error
      ;; The selector is hidden from the linker, since only a program that calls Janet can meet its errors here.
      (report-uncaught (host-exception error (k/keyword "asException:2")))
      1)))
