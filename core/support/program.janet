(defn kernel/bounded-evaluator [thunk &]
  (fiber/setmaxstack (fiber/current) 1000000)
  (thunk))

# The first thing that a module does. When it is imported, nothing happens. When janet runs it as a script,
# this loads it again with a bounded stack, calls -main, reports an uncaught exception, and exits.
(defn jolt/script []
  (when (def args (table/rawget (curenv) :args))
    (gcsetinterval 0x1000000)
    (def path (dyn :current-file))
    (def load-source (in module/loaders :source))
    (put module/loaders :source (fn [file options] (load-source file [;options :evaluator kernel/bounded-evaluator])))
    (defn load-main []
      (module/value (dofile path :evaluator kernel/bounded-evaluator) '-main true))
    (os/exit (rt/run-program load-main (array/slice args 1)))))

# Turns an exception into the text that a live session shows for it.
(defmacro jolt/reporting [body]
  (def fiber (gensym))
  ~(do
     (def ,fiber (,kernel/run-to-end (fn [] ,body)))
     (if (,= :error (,fiber/status ,fiber))
       (,error (,rt/uncaught-text (,rt/caught (,fiber/last-value ,fiber))))
       (,fiber/last-value ,fiber))))
