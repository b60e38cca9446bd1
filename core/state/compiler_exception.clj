;; What eval and its kin throw for a compile error.
(ns clojure.core)

(defclass clojure.lang.Compiler$CompilerException [source line] [RuntimeException IExceptionInfo]
  (getData [_] data))

(defn- syntax-check-failure?
  "These are how a macro rejects its arguments. Any other exception is a fault in the macro."
  [e]
  (or (instance? IllegalArgumentException e) (instance? IllegalStateException e) (instance? ExceptionInfo e)
      (k/= (class e) Exception)))

(defn- describe-causes
  "[class message data] for an exception and each cause. The program's own classes may not exist where these go."
  [e data?]
  (mapv (fn [cause]
          [(first (filter #(re-find #"^(java|clojure\.lang|jolt)\." (k/type-name %))
                          (array-seq (k/type-ancestors (class cause)) 0)))
           (ex-message cause)
           (when data? (ex-data cause))])
        (take 100 (take-while some? (iterate ex-cause e)))))

(defslots SourcePlace [path line column])

(defn- describe-compile-error
  "Plain data for compiler-exception. place is a raw array of a path, a line and a column."
  [message reading? place macro thrown data?]
  (let [phase (cond
                reading? :read-source
                (nil? thrown) :compile-syntax-check
                (syntax-check-failure? thrown) :macro-syntax-check
                :else :macroexpansion)]
    [message
     (cond-> {:clojure.error/phase phase
              :clojure.error/line (or (k/aget place :SourcePlace/line) 0)
              :clojure.error/column (or (k/aget place :SourcePlace/column) 0)
              :clojure.error/source (or (k/aget place :SourcePlace/path) "NO_SOURCE_PATH")}
       macro (assoc :clojure.error/symbol (symbol macro)))
     (if thrown (describe-causes thrown data?) [[RuntimeException message nil]])]))

(defn- compiler-exception [[message data causes]]
  (let [cause (reduce (fn [inner [type text data]]
                        (k/make type text inner (or data (when (k/= type ExceptionInfo) {})) nil))
                      nil
                      (rseq causes))]
    ;; The JVM does not wrap a wrong number of arguments, to a macro or within one.
    (if (instance? ArityException cause)
      cause
      (unless-unavailable
       (k/make Compiler$CompilerException message cause data nil (:clojure.error/source data) (:clojure.error/line data))))))

(defn- execution-failure
  "For an exception that a form threw while its text was being loaded. place is a raw array of a line and a column."
  [cause path place]
  (let [line (or (k/at place 0) 0)
        column (or (k/at place 1) 0)
        data (cond-> {:clojure.error/phase :execution :clojure.error/line line :clojure.error/column column}
               (not= path "NO_SOURCE_PATH") (assoc :clojure.error/source path))]
    (if (instance? Compiler$CompilerException cause)
      cause
      (unless-unavailable
       (k/make Compiler$CompilerException (str "Execution error at (" path ":" line ":" column "): " cause)
               cause data nil path line)))))

(defn- load-failure
  "For an exception of a required file's. Its place is the innermost frame that is in no function."
  [cause]
  (let [frames (frames-of cause)
        frame (loop [index 0]
                (when-let [frame (k/at frames index)]
                  (if (k/index-of (k/aget frame :Site/name) "/" 0) (recur (k/+ index 1)) frame)))]
    (execution-failure cause (or (k/at frame :Site/file) "NO_SOURCE_PATH") (k/array (k/at frame :Site/line) 0))))
