# The Janet side of JanetProcess. It reads requests from a socket as Janet data, and answers each
# with one line of EDN.

(def max-stack 1_000_000)
(def max-trace-frames 10)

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

(defn run-form [form env source]
  (def thunk (compile form env source))
  (if (function? thunk)
    (thunk)
    (errorf "%s:%d: %s" source (max 0 (get thunk :line 0)) (thunk :error))))

(defn load-runtime [text]
  (each form (parse-all text)
    (run-form form runtime "runtime")))

(defn evaluate [forms]
  (var value nil)
  (each data forms
    (def scope (make-env runtime))
    (table/setproto definitions scope)
    (set value (run-form (decode data scope) definitions "eval")))
  value)

(defn describe-failure [fiber]
  (def fault (fiber/last-value fiber))
  (def names (seq [{:name name} :in (debug/stack fiber) :when name] name))
  (string/join [(if (bytes? fault) (string fault) (string/format "%.3q" fault))
                ;(take max-trace-frames names)]
               "\n  in "))

(defn edn-string [text]
  (def escaped (->> text
                    (string/replace-all `\` `\\`)
                    (string/replace-all `"` `\"`)
                    (string/replace-all "\n" `\n`)
                    (string/replace-all "\r" `\r`)))
  (string `"` escaped `"`))

(defn answer
  "Carries out a request. Events pass through its fiber, so it can wait on the event loop."
  [[operation argument]]
  (def handler (case operation :load load-runtime :evaluate evaluate))
  (def fiber (fiber/new |(handler argument) :ty runtime))
  (fiber/setmaxstack fiber max-stack)
  (def value (resume fiber))
  (cond
    (not= :dead (fiber/status fiber)) (string "{:error " (edn-string (describe-failure fiber)) "}")
    (string? value) (string "{:text " (edn-string value) "}")
    "{}"))

(defn exit-with-node
  "Runs on its own thread, so that janet ends with Node even in the middle of an endless loop."
  [address]
  (protect (net/read (net/connect :unix address) 1))
  (os/exit 1 true))

(defn main
  "`marker` ends the output of each request, on the streams that `piped` names."
  [_ address marker & piped]
  (def connection (net/connect :unix address))
  (ev/thread exit-with-node address :n)
  (def requests (parser/new))
  (while (def chunk (net/read connection 65536))
    (parser/consume requests chunk)
    (when-let [problem (parser/error requests)]
      (error problem))
    (while (parser/has-more requests)
      (def reply (answer (parser/produce requests)))
      (eachp [name stream] {"stdout" stdout "stderr" stderr}
        (when (index-of name piped)
          (file/write stream "\0" marker))
        (file/flush stream))
      (net/write connection (string reply "\n"))))
  (os/exit 0))
