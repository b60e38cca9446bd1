# Samples a program's Clojure frames. A thread raises a flag, and checks that are added to the code as it is compiled see it.
# A signal would fail in a function that C has called, and would let other tasks run.

(def interval 0.001)

(def flag (ffi/pointer-buffer (ffi/malloc 1) 1 1))
(put flag 0 0)

(defn raise-flag [[shared seconds]]
  (forever (os/sleep seconds) (put shared 0 1)))

(var log nil)
(var trace-frames "The runtime's function, once there is one." nil)
(var last-end 0)
(var next-start 0)
(def numbers "From a site to its number in the log." @{})

(defn site-number [[name file line]]
  (def key (string name "\t" file "\t" line))
  (unless (in numbers key)
    (put numbers key (length numbers))
    (file/write log "site\t" (string/replace-all "\n" " " key) "\n"))
  (in numbers key))

(defn sample
  "Logs the time since the last sample, and the frames but for the innermost `skipped`."
  [skipped]
  (put flag 0 0)
  (def start (os/clock :monotonic))
  (when (and trace-frames (>= start next-start))
    (set next-start math/inf)
    (def line (buffer (math/round (* 1e6 (- start last-end)))))
    (each site (drop skipped (trace-frames))
      (buffer/push line " " (string (site-number site))))
    (file/write log line "\n")
    (file/flush log)
    (set last-end (os/clock :monotonic))
    # A deep stack takes long to read, and so is read less often.
    (set next-start (+ last-end (* 4 (- last-end start)))))
  nil)

(defn call? [form]
  (and (tuple? form) (= :parens (tuple/type form))))

(defn head-of
  "A live session names a macro by an alias."
  [form]
  (if (and (call? form) (symbol? (first form)))
    (string/replace "global " "" (first form))))

(defn like [model items]
  (tuple/setmap (if (call? model) (tuple ;items) (tuple/brackets ;items)) ;(tuple/sourcemap model)))

(defn assigns? [form]
  (index-of (head-of form) ["def" "var" "set"]))

(defn first-mark
  "In a live session, the first form within this one that says where it is from."
  [form]
  (cond
    (= "jolt/at" (head-of form)) form
    (and (call? form) (not (index-of (head-of form) ["fn" "jolt/fn"]))) (some first-mark form)))

(defn check-at
  "A check that has the source line of `form`."
  [form &opt skipped]
  (def check ~(if (,not= 0 (,in ',flag 0)) (,sample ,(or skipped 0))))
  (cond
    (def mark (first-mark form)) [;(slice mark 0 -2) check]
    (assigns? form) (check-at (last form))
    (call? form) (like form check)
    check))

(defn checked-after [form]
  (def result (gensym))
  (like form ~(do (def ,result ,form) ,(check-at form) ,result)))

(def function-heads {"fn" true "jolt/fn" true "defn" true "defn-" true})

(def body-starts "Where the statements start, in each form that has some."
  {"do" 1 "upscope" 1 "let" 2 "when" 2 "unless" 2 "while" 2 "jolt/until" 2 "jolt/each" 3 "jolt/each-by-chunks" 3})

(def loop-heads {"while" true "jolt/until" true "jolt/each" true "jolt/each-by-chunks" true})

(def slow-builtin (peg/compile '(+ "ev/" "os/" "file/" "net/" "peg/match")))

(defn checked-at-end
  "The last form of a function's body, with a check after each of its branches."
  [form]
  (def head (head-of form))
  (defn branches [branch?] (like form (seq [[at item] :pairs form] (if (branch? at) (checked-at-end item) item))))
  (def final (if (call? form) (- (length form) 1)))
  (cond
    (not final) form
    (= head "if") (branches |(> $ 1))
    (= head "cond") (branches |(and (> $ 0) (or (even? $) (= $ final))))
    (and (> final 0) (index-of head ["do" "let" "jolt/at"])) (branches |(= $ final))
    (checked-after form)))

(defn takes-time? [form]
  (call? (if (assigns? form) (last form) form)))

(defn checked-between [statements is-loop]
  (def final (- (length statements) 1))
  (catseq [[at form] :pairs statements]
    (if (and (takes-time? form) (or is-loop (< at final))) [form (check-at form)] [form])))

(defn instrument
  ``In the program's own code, a check follows each statement. The library has no lines, so there it is enough
  to check on the way into functions and loops, and after a wait.``
  [form is-own]
  (def head (head-of form))
  (when (or (not (tuple? form)) (index-of head ["quote" "quasiquote" "defmacro" "defmacro-"]))
    (break (if (array? form) (map |(instrument $ is-own) form) form)))
  (def items (map |(instrument $ is-own) form))
  (def is-function (in function-heads head))
  (def is-loop (in loop-heads head))
  (def start (if is-function (+ 1 (find-index tuple? items)) (in body-starts head)))
  (unless (and start (<= start (length items)))
    (break ((if (and head (peg/match slow-builtin head)) checked-after identity) (like form items))))
  (def body (array/slice items start))
  (if (and is-own is-function (not (empty? body))) (array/push body (checked-at-end (array/pop body))))
  (like form
        [;(slice items 0 start)
         # The time before a function starts is its caller's.
         ;(if is-function [(check-at nil (if is-own 1))] [])
         ;(if (and is-loop (not (and is-own (some takes-time? body)))) [(check-at nil)] [])
         ;(if is-own (checked-between body is-loop) body)]))

(defn adopt-runtime [env]
  (when-let [find-frames (module/value env 'kernel/trace-frames true)]
    # A fiber of its own has room, however deep the program is.
    (set trace-frames (fn [] (resume (fiber/new |(find-frames [(fiber/root) nil]) :y root-env))))))

(defn instrumenting-loader [load-source]
  (fn [path options]
    (def is-runtime (string/has-suffix? "/jolt-runtime.janet" path))
    (def expand (get (struct ;options) :expander identity))
    (var is-own false)
    (defn expander [form]
      (if (= "jolt/script" (head-of form)) (set is-own true))
      (expand (if (or is-own is-runtime) (instrument form is-own) form)))
    (def env (load-source path [;options :expander expander]))
    (when is-runtime
      ((module/value env 'kernel/load-completely) |(compile 'kernel/trace-frames env))
      (adopt-runtime env))
    env))

(defn instrumenting-compile
  "For the part of the runtime that is compiled on demand, and for a live session."
  [form &opt env source lints]
  (if (= source "runtime") (adopt-runtime env))
  (def is-jolts (index-of source ["jolt-runtime" "runtime" "eval"]))
  (compile (if is-jolts (instrument form (= source "eval")) form) env source lints))

(defn start [log-path]
  (set log (file/open log-path :wbn))
  (put module/loaders :source (instrumenting-loader (in module/loaders :source)))
  (put root-env 'compile @{:value instrumenting-compile})
  (set last-end (os/clock :monotonic))
  (ev/thread raise-flag [flag interval] :n))
