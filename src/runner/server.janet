# The Janet side of JanetProcess. It reads orders from a socket as Janet data, and writes lines of JSON.
# Running code may itself ask the compiler something, and then takes orders until it has its answer.

(use ../../core/kernel/libc)

(def max-stack 1_000_000)

(def runtime "Holds Jolt's runtime, over Janet's root environment." (make-env root-env))
(def definitions "Holds what evaluated forms define." @{})

(defn resolve-global
  ``Returns code for the global `name`: its value itself, or for a macro or a variable, an alias
  that no other symbol can spell.``
  [name scope]
  (def binding (or (runtime (symbol name)) (errorf "unknown global %s" name)))
  (def value (binding :value))
  (cond
    (or (binding :macro) (binding :ref))
    (let [alias (symbol "global " name)]
      (put scope alias binding)
      alias)

    (or (function? value) (cfunction? value) (number? value)) value
    ['quote value]))

(defn decode
  ``Turns wire data into code. `scope` hides the runtime's binding of each plain symbol, so that
  only the expansion of a macro can reach the runtime by name.``
  [data scope]
  (defn decode-all [items] (map |(decode $ scope) items))
  (case (type data)
    :symbol (do (put scope data false) data)
    :array (decode-all data)
    :tuple (if (= :brackets (tuple/type data))
             (tuple/brackets ;(decode-all data))
             (tuple/slice (decode-all data)))
    :struct (match data
              {:global name} (resolve-global name scope)
              {:symbol name} (symbol name)
              {:keyword name} (keyword name))
    data))

(defn compile-form [form env source]
  (def first-try (compile form env source))
  # An interrupt that lands inside a macro fails the compilation.
  (def thunk (if (function? first-try) first-try (compile form env source)))
  (if (function? thunk)
    thunk
    (errorf "%s:%d: %s" source (max 0 (get thunk :line 0)) (thunk :error))))

(defn compile-data [data]
  (def scope (make-env runtime))
  (table/setproto definitions scope)
  (compile-form (decode data scope) definitions "eval"))

# A lone surrogate is not valid UTF-8, so it is escaped too.
(def json-escapes
  (peg/compile ~{:surrogate (* "\xED" (range "\xA0\xBF") 1)
                 :main (% (any (+ '(some (if-not (+ (range "\0\x1f") (set `"\`) :surrogate) 1))
                                  (/ ':surrogate ,|(string/format `\ud%03x` (+ (* 64 (band (in $ 1) 63)) (band (in $ 2) 63))))
                                  (/ '1 ,|(string/format `\u%04x` (in $ 0))))))}))

(defn write-json [out value]
  (cond
    (nil? value) (buffer/push out "null")
    (bytes? value) (buffer/push out `"` (in (peg/match json-escapes value) 0) `"`)
    (indexed? value) (do
                       (buffer/push out "[")
                       (eachp [index item] value
                         (if (> index 0) (buffer/push out ","))
                         (write-json out item))
                       (buffer/push out "]"))
    (buffer/push out (string value))))

(defn json [value]
  (write-json @"" value))

(def outbox (ev/chan math/int32-max))
(def changes "What running code has done to namespaces since the last message." @[])

(defn tell [& message]
  (def line (json [(array/slice changes) ;message]))
  (array/clear changes)
  (ev/give outbox line))

(def sheltered "The tasks that are running this file's code, which an interrupt must not cut short." @{})

(defn attempt
  "Calls f, and returns its finished fiber. Events pass through, so f can wait on the event loop."
  [f]
  (def fiber (fiber/new f :ie))
  (fiber/setmaxstack fiber max-stack)
  (resume fiber)
  fiber)

(defn failed? [fiber]
  (= :error (fiber/status fiber)))

(defn rethrow [fiber]
  (propagate (fiber/last-value fiber) fiber))

(defn prepare
  ``Runs the forms of `setup` and compiles `action`. The compiler counts on every definition
  being made, so a failure is thrown only at the end.``
  [setup action]
  (def known (length changes))
  (def failure (find failed? (map (fn [data] (attempt |((compile-data data)))) setup)))
  (while (> (length changes) known) (array/pop changes))
  (if failure (rethrow failure) (compile-data action)))

(defn exposed
  "Calls f where an interrupt can reach it."
  [f]
  (put sheltered (fiber/root) nil)
  (def value (f))
  (put sheltered (fiber/root) true)
  value)

(defn attempt-exposed [make-thunk]
  (def fiber (attempt |(exposed (make-thunk))))
  (put sheltered (fiber/root) true)
  fiber)

(defn shut-down []
  (when-let [binding (runtime 'kernel/shut-down)]
    ((binding :value))))

(defn end-with [status]
  (shut-down)
  ((get-in runtime ['os/exit :value]) status))

(def closed-pipe-status 141)

(defn flush-or-end [stream]
  (unless (first (protect (file/flush stream)))
    (def reason (kernel/c-reason))
    (if (= reason "Broken pipe") (end-with closed-pipe-status))
    (eprint "java.io.IOException: " reason)
    (end-with 1)))

(defn describe-failure
  "A failure as Jolt's runtime describes it, or else as Janet does."
  [fiber]
  (def fault (fiber/last-value fiber))
  (def describe (get (runtime 'jolt/describe-failure) :value))
  (def described (when describe (attempt-exposed (fn [] |(describe fiber)))))
  (cond
    (= fault :jolt/interrupt) [:interrupted]
    (= (get fault 0) :jolt/fault) [:exception (get fault 3) (fiber/last-value described)]
    (and described (not (failed? described))) [:exception nil (fiber/last-value described)]
    [:exception nil [(if (bytes? fault) fault (string/format "%.3q" fault))]]))

(defn current-listener
  ``The number of the editor's request that the running code works for, or 0. It is in the lowest frame of
  the task's bindings, or else of those of the task that started it.``
  []
  (var env (fiber/getenv (fiber/current)))
  (var listener nil)
  (while (and env (not listener))
    (var frame (table/rawget env :jolt/bindings))
    (while (get frame 1) (set frame (in frame 1)))
    (set listener (get frame 2))
    (set env (table/getproto env)))
  (or listener 0))

(defn mark-listeners
  "Encloses all output in markers that say who it is for."
  [marker]
  (defn writer [stream]
    (fn [text]
      (file/write stream (string "\0" marker (current-listener) ";" text "\0" marker "0;"))
      (file/flush stream)
      nil))
  (def write-out (writer stdout))
  (put runtime :out write-out)
  (put runtime :err (writer stderr))
  # An interrupt that lands in a function which C has called becomes an ordinary error.
  (put runtime 'prin @{:value |(if (= write-out (dyn :out write-out)) (write-out $) (prin $))}))

(def inboxes "By the number of a question, the orders for the task that asked it. 0 is the main task." @{})

(defn obey
  "Carries out orders until one answers the question. Returns a function that gives the answer."
  [question]
  (var latest nil)
  (var answer nil)
  (while (not answer)
    (def [order _ id setup action] (ev/take (in inboxes question)))
    # The tasks that earlier orders started inherit from the old environment, which then stays as it was.
    (when (= question 0) (fiber/setenv (fiber/current) (table/clone (curenv))))
    (case order
      :answer (set answer (prepare setup action))
      :answer-as-before (do
                          (prepare setup nil)
                          (set answer (if (failed? latest) |(rethrow latest) |(fiber/last-value latest))))
      (do
        (set latest (attempt-exposed |(prepare setup action)))
        (cond
          (not (failed? latest)) (tell :value id (if (= order :report) (fiber/last-value latest)))
          (= :jolt/closed-pipe (fiber/last-value latest)) (if (= question 0) (end-with closed-pipe-status) (rethrow latest))
          (or (= question 0) (= :jolt/interrupt (fiber/last-value latest)))
          (tell :failure id ;(describe-failure latest))
          (tell :failure id :exception nil nil)))))
  answer)

(var questions 0)

(defn ask-compiler [request & arguments]
  (if (= request :changed)
    (do (array/push changes arguments) nil)
    (let [question (++ questions)
          task (fiber/root)
          was-sheltered (in sheltered task)]
      (put sheltered task true)
      (put inboxes question (ev/chan math/int32-max))
      (def answer
        (defer (do (put inboxes question nil) (put sheltered task was-sheltered))
          (tell :question question request arguments (current-listener))
          (obey question)))
      (answer))))

(defn load-runtime
  "Evaluates source, and then gives the runtime's hooks their values."
  [text hooks]
  (each form (parse-all text)
    ((compile-form form runtime "runtime")))
  (eachp [name value] hooks
    (when-let [binding (runtime name)]
      (put (binding :ref) 0 value))))

(defn interrupt
  "Stops the main task, and any other that is computing and so keeps it from running."
  [main-task]
  (def busy (filter |(= :interrupted (fiber/status $)) (ev/all-tasks)))
  (def victims (filter |(not (sheltered $)) (distinct [main-task ;busy])))
  (each task victims
    (ev/cancel task (if (= task main-task) :jolt/interrupt "the task was interrupted")))
  (unless (empty? victims) (tell :interrupted)))

(defn start-task [f]
  (def task (fiber/new f :t (make-env runtime)))
  (put sheltered task true)
  (ev/go task))

(defn exit-with-node
  "Runs on its own thread, so that janet ends with Node even in the middle of an endless loop."
  [address]
  (protect (net/read (net/connect :unix address) 1))
  (if (kernel/libc :int "kill" (kernel/libc :int "getpid") 15) (os/sleep 5))
  (os/exit 1 true))

(defn main
  "`marker` precedes each message on the streams that `flags` names as piped."
  [_ address marker & flags]
  (kernel/tune-memory)
  (def connection (net/connect :unix address))
  (def hooks @{'kernel/compiler ask-compiler})
  (ev/thread exit-with-node address :n)
  (put sheltered (fiber/root) true)

  (defn send [line]
    (eachp [name stream] {"stdout" stdout "stderr" stderr}
      (when (index-of name flags)
        (file/write stream "\0" marker ";"))
      (flush-or-end stream))
    (net/write connection (string line "\n")))
  (start-task |(forever (send (ev/take outbox))))

  (defn exit-on-purpose [&opt status]
    # The fiber catches the wait for the write, so that no other task runs first.
    (resume (fiber/new |(send (json [[] :exiting])) :a))
    (kernel/end-process (or status 0)))
  (put runtime 'os/exit @{:value exit-on-purpose})

  (put inboxes 0 (ev/chan math/int32-max))
  (def main-task (start-task |(obey 0)))
  (put hooks 'kernel/stop-main |(if (sheltered main-task) (end-with closed-pipe-status) (ev/cancel main-task :jolt/closed-pipe)))
  (kernel/handle-signals shut-down)
  (when (index-of "interactive" flags)
    (put hooks 'kernel/input-source |(ask-compiler :read-input))
    (put runtime 'prin @{:value (fn [text] (prin text) (when (string/find "\n" (string text)) (flush)))})
    # Ctrl-C reaches every process of the terminal, but Node decides what it means.
    (os/sigaction :int (fn []))
    (os/sigaction :usr1 |(interrupt main-task) true))
  (when (index-of "listeners" flags)
    (put hooks 'kernel/listener-source current-listener)
    (mark-listeners marker))
  (tell :ready)

  (def orders (parser/new))
  (try
    (while (def chunk (net/read connection 65536))
      (parser/consume orders chunk)
      (when-let [problem (parser/error orders)]
        (error problem))
      (while (parser/has-more orders)
        (def order (parser/produce orders))
        (if (= :load (in order 0))
          (load-runtime (in order 1) hooks)
          (ev/give (in inboxes (in order 1)) order))))
    ([problem] (eprint "janet could not follow Jolt: " problem)))
  (shut-down)
  (os/exit 1))
