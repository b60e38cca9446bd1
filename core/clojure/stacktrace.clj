(ns clojure.stacktrace
  "Prints exceptions and their traces.")

(defn root-cause
  "The innermost cause of an exception, or the exception itself."
  [t]
  (if-let [cause (.getCause t)] (recur cause) t))

(defn print-throwable
  "Prints an exception's class and message, and on a second line its data."
  [t]
  (print (str (.getName (class t)) ": " (shown-text (.getMessage t))))
  (when-let [data (ex-data t)]
    (newline)
    (pr data)))

(defn print-trace-element
  "Prints one frame of a stack trace."
  [element]
  (let [function (.getClassName element)]
    (print (str (if (= "invoke" (.getMethodName element))
                  (.replace function "$" "/")
                  (str function "." (.getMethodName element)))
                " (" (.getFileName element) ":" (.getLineNumber element) ")"))))

(defn print-stack-trace
  "Prints an exception and its stack trace, or as many frames as depth says."
  ([t] (print-stack-trace t nil))
  ([t depth]
   (let [[innermost & others] (.getStackTrace t)]
     (print-throwable t)
     (newline)
     (print " at ")
     (if innermost (print-trace-element innermost) (print "[empty stack trace]"))
     (newline)
     (doseq [element (if depth (take (dec depth) others) others)]
       (print "    ")
       (print-trace-element element)
       (newline)))))

(defn print-cause-trace
  "Like print-stack-trace, for an exception and each of its causes."
  ([t] (print-cause-trace t nil))
  ([t depth]
   (print-stack-trace t depth)
   (when-let [cause (.getCause t)]
     (print "Caused by: ")
     (recur cause depth))))

(defn e
  "In a REPL, prints the innermost cause of the latest exception."
  []
  (print-stack-trace (root-cause *e)))
