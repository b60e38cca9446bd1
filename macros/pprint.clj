(ns clojure.pprint)

(defmacro pprint-logical-block
  "Runs body as one block of the layout. The options :prefix, :per-line-prefix and :suffix come before it."
  [& arguments]
  (loop [options {} body arguments]
    (if (contains? #{:prefix :per-line-prefix :suffix} (first body))
      (recur (assoc options (first body) (second body)) (nnext body))
      `(call-in-block ~(:prefix options) ~(:per-line-prefix options) ~(:suffix options) (fn [] ~@body)))))

(defmacro print-length-loop
  "Like loop, but writes ... and stops after *print-length* rounds."
  [bindings & body]
  `(let [rounds# (volatile! 0)]
     (loop ~bindings
       (if (and *print-length* (> (vswap! rounds# inc) *print-length*))
         (.write *out* "...")
         (do ~@body)))))

(defmacro with-pprint-dispatch
  "Runs body with f as the dispatch function."
  [f & body]
  `(binding [*print-pprint-dispatch* ~f]
     ~@body))

(defmacro pp
  "Pretty-prints the last value of the REPL."
  []
  `(pprint *1))

(defmacro formatter
  "A function of a destination and arguments that acts as cl-format does with this format."
  [format]
  `(let [directives# (parse-format ~format)]
     (fn [destination# & arguments#] (run-format destination# directives# arguments#))))

(defmacro formatter-out
  "A function that formats its arguments to *out*, for use in dispatch functions."
  [format]
  `(let [directives# (parse-format ~format)]
     (fn [& arguments#] (run-format true directives# arguments#))))
