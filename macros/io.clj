(ns clojure.core)

(defmacro with-out-str
  "Runs body, and returns what it printed to *out*."
  [& body]
  `(let [writer# (new java.io.StringWriter)]
     (binding [*out* writer#]
       ~@body
       (.toString writer#))))

(defmacro with-in-str
  "Runs body with *in* reading from the string s."
  [s & body]
  `(binding [*in* (new clojure.lang.LineNumberingPushbackReader (new java.io.StringReader ~s))]
     ~@body))

(defmacro with-open
  "Binds names as let does, runs body, and closes the values in reverse order, even if body throws."
  [bindings & body]
  (check-binding-pairs bindings)
  (if-let [local (first bindings)]
    (do
      (when-not (symbol? local)
        (throw (IllegalArgumentException. "with-open only allows Symbols in bindings")))
      `(let [~local ~(second bindings)]
         (try
           (with-open ~(vec (nnext bindings)) ~@body)
           (finally (. ~local ~'close)))))
    `(do ~@body)))

(defmacro time
  "Evaluates expr, prints how long that took, and returns its value."
  [expr]
  `(let [start# (System/nanoTime)
         result# ~expr]
     (prn (str "Elapsed time: " (/ (double (- (System/nanoTime) start#)) 1e6) " msecs"))
     result#))
