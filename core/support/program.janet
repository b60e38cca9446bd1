(def kernel/program @{:is-script false})

(defn kernel/bounded-evaluator [thunk &]
  (fiber/setmaxstack (fiber/current) kernel/largest-stack)
  (thunk))

# Keeps a top-level form's frame, as it then ends in no call.
(defn kernel/as-statement [form]
  ~(upscope ,form nil))

(defn kernel/keeping-frames [definer]
  @{:macro true
    :private true
    :value (fn [& parts] (definer ;(tuple/slice parts 0 -2) (kernel/keep-frame (last parts))))})

(defn kernel/merge-originals [path prefix]
  (def module (require path))
  (merge-module (curenv) (in module :jolt/originals module) prefix))

# One compiled module calls another's functions directly, and not as a Janet importer does.
(def kernel/direct-import
  @{:macro true
    :private true
    :value (fn [path _ prefix] [kernel/merge-originals (string path) (string prefix "/")])})

(defn jolt/run [load-main args]
  (put kernel/program :is-script true)
  (kernel/tune-memory)
  (kernel/handle-signals kernel/shut-down)
  (def main-task (fiber/root))
  (set kernel/stop-main (fn [] (ev/cancel main-task :jolt/closed-pipe)))
  (def program (fiber/new (fn [] (rt/run-program load-main args)) :ie))
  (def result (resume program))
  (unless (or (number? result) (= result :jolt/closed-pipe)) (propagate result program))
  (kernel/shut-down)
  (kernel/end-process (if (number? result) result 141)))

# The first thing that a module does: it gives its name for traces, and gets a defn that makes no tail call.
# When janet runs it as a script, this also loads it again with a bounded stack, calls -main,
# reports an uncaught exception, and exits.
(defn kernel/start-module [name]
  (put kernel/module-names (dyn :current-file) name)
  (each definer '[defn defn-]
    (setdyn definer (kernel/keeping-frames (in (in root-env definer) :value))))
  (setdyn 'import kernel/direct-import)
  (when (def args (table/rawget (curenv) :args))
    (def path (dyn :current-file))
    (def load-source (in module/loaders :source))
    (def hooks [:evaluator kernel/bounded-evaluator :expander kernel/as-statement])
    (put module/loaders :source (fn [file options] (load-source file [;options ;hooks])))
    (defn load-main []
      (module/value (load-source path hooks) '-main true))
    (jolt/run load-main (array/slice args 1))))

# Newer Janets warn of a name that is also a macro's, which the compiler has allowed for. `janet -k` runs only macros.
(defmacro jolt/script [name]
  (setdyn :lint-warn 0)
  [kernel/start-module name])
