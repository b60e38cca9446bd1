# Compiles the bundled program into an image, without running it. Functions are made now.
# Every other top-level form becomes a step, which the image's main function takes when it runs.

(def steps @[])

(defn head-of [form]
  (if (and (tuple? form) (= :parens (tuple/type form))) (first form)))

(defn inert? [form]
  (def head (head-of form))
  (if (index-of head '[def def-])
    (or (number? (last form)) (string? (last form)) (index-of (head-of (last form)) '[fn jolt/fn]))
    (index-of head '[defn defn- use import jolt/script])))

(defn load-module [path]
  (def env (make-env))
  (load-bundled path env
                # With :redef, code reads a definition when it runs, and not when it is compiled.
                :expander (fn [form]
                            (put env :redef (not (inert? form)))
                            ~(upscope ,form nil))
                :evaluator (fn [thunk &] (if (in env :redef) (array/push steps thunk) (thunk)))))

# Traces show none of the runtime's frames, so it is compiled without a place for each instruction.
(defn load-runtime [path]
  (def env (make-env))
  (load-bundled path env
                :expander (fn [form]
                            (def thunk (compile form env))
                            (if (table? thunk) (error (in thunk :error)) [thunk]))))

(defn write-image [entry runtime-path file]
  (install-bundle)
  (def runtime (load-runtime runtime-path))
  (put module/cache runtime-path runtime)
  (put module/loaders :source (fn [path _] (load-module path)))
  (def {:value main-value :ref main-cell} (in (load-module entry) '-main {}))
  (def run (module/value runtime 'jolt/run))
  # Janet's own modules stay as source, and are loaded when the program runs.
  (each path (keys sources)
    (unless (string/find "/jolt-janet/" path) (put sources path nil)))
  (defn load-main []
    (unless (empty? sources) (install-bundle))
    (each step steps (step))
    (if main-cell (in main-cell 0) main-value))
  (defn main [_ & args]
    (run load-main (array ;args)))
  # An executable has no janet command to read the environment for it.
  (defn start [natives & args]
    (merge-into sources natives)
    (setdyn :args args)
    (put root-env :executable (first args))
    (when (def folders (os/getenv "JANET_PATH"))
      # Before 1.41.2, it names one folder.
      (def add-syspath (module/value root-env 'module/add-syspath))
      (def [home & others] (if add-syspath (string/split ":" folders) [folders]))
      (put root-env :syspath home)
      (each folder (reverse others) (add-syspath folder)))
    (main ;args))
  (spit file (make-image (merge-into (make-env) {'main @{:value main} 'start @{:value start}}))))
