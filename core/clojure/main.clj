(ns clojure.main
  "A REPL that a program can start, and short reports of exceptions."
  (:require [clojure.pprint :as pprint] [clojure.repl :as repl] [clojure.string :as string]))

(def repl-requires
  "The arguments of the require that gives a namespace the helpers of the prompt."
  '[[clojure.repl :refer [apropos dir doc find-doc pst source]]
    [clojure.pprint :refer [pp pprint]]])

(defn demunge
  "The Clojure spelling of the name of a function's class."
  [fn-name]
  (repl/demunge fn-name))

(defn root-cause
  "The innermost cause of an exception."
  [t]
  (repl/root-cause t))

(defn repl-exception
  "The innermost cause of an exception."
  [throwable]
  (root-cause throwable))

(defn stack-element-str
  "A frame of a stack trace as text, with a Clojure function under its own name."
  [el]
  (repl/stack-element-str el))

;; Exceptions

(def ^:private unnamed-sources #{"NO_SOURCE_FILE" "NO_SOURCE_PATH"})

(defn- standard-frame? [[class-name]]
  (re-matches #"clojure\.(lang\..*|(core|spec\.\w+(\.alpha)?|main|string|set|walk|edn|data|pprint|test|zip)(\..*)?\$.*)"
              (str class-name)))

(defn- frame-symbol [class-name method]
  (if (contains? '#{invoke invokeStatic} method)
    (let [[space & names] (string/split (demunge (str class-name)) #"/")]
      (symbol space (string/join "$" (map #(string/replace % #"--.*" "") names))))
    (symbol (str class-name) (str method))))

(defn- frame-details [[class-name method file line]]
  (cond-> {}
    line (assoc :clojure.error/line line)
    (and file (not (unnamed-sources file))) (assoc :clojure.error/source file)
    (and class-name method) (assoc :clojure.error/symbol (frame-symbol class-name method))))

(defn- split-source
  "Keeps the file's name as the source, and all of it as the path."
  [{:clojure.error/keys [source] :as details}]
  (cond
    (unnamed-sources source) (dissoc details :clojure.error/source :clojure.error/path)
    source (assoc details :clojure.error/source (string/replace source #".*/" "") :clojure.error/path source)
    :else details))

(defn ex-triage
  "From a map that Throwable->map made, the :clojure.error/phase of an exception and what is known of its
  class, cause, source, path, line, column, symbol and spec, under keys of the same namespace."
  [{:keys [via trace phase] :or {phase :execution}}]
  (let [{:keys [type message data]} (last via)
        outer (:data (first via))
        problems? (:clojure.spec.alpha/problems data)
        details (case phase
                  :read-source (split-source (merge data outer))
                  (:read-eval-result :print-eval-result) (merge outer (frame-details (first trace)))
                  :execution (let [{:keys [file line]} (:clojure.spec.test.alpha/caller data)
                                   function (:clojure.spec.alpha/fn data)]
                               (cond-> (frame-details (first (remove standard-frame? trace)))
                                 file (assoc :clojure.error/source file)
                                 line (assoc :clojure.error/line line)
                                 function (assoc :clojure.error/symbol function)))
                  (split-source outer))]
    (cond-> (if (and type (not= phase :read-source)) (merge {:clojure.error/class type} details) details)
      message (assoc :clojure.error/cause message)
      problems? (assoc :clojure.error/spec data)
      :always (assoc :clojure.error/phase phase))))

(defn- spec-problems [explanation]
  (let [explain-out (resolve 'clojure.spec.alpha/explain-out)
        without-path (fn [problems] (map #(dissoc % :in) problems))]
    (with-out-str (explain-out (update explanation :clojure.spec.alpha/problems without-path)))))

(defn ex-str
  "The message that a REPL shows for a map from ex-triage."
  [{:clojure.error/keys [phase source path line column symbol class cause spec]}]
  (let [place (str "(" (or path source "REPL") ":" (or line 1) (when column (str ":" column)) ")")
        short-class (string/replace (str class) #".*\." "")
        kind (if (#{"Exception" "RuntimeException"} short-class) "" (str " (" short-class ")"))
        subject (when symbol (str symbol " "))
        heading (case phase
                  :read-source "Syntax error reading source at "
                  :macro-syntax-check (str "Syntax error macroexpanding " subject "at ")
                  :macroexpansion (str "Unexpected error" kind " macroexpanding " subject "at ")
                  :compile-syntax-check (str "Syntax error" kind " compiling " subject "at ")
                  :compilation (str "Unexpected error" kind " compiling " subject "at ")
                  :read-eval-result (str "Error reading eval result" kind " at " (or subject "null "))
                  :print-eval-result (str "Error printing return value" kind " at " (or subject "null "))
                  :execution (if spec
                               (str "Execution error - invalid arguments to " symbol " at ")
                               (str "Execution error" kind " at " subject)))]
    (str heading place ".\n" (if spec (spec-problems spec) (str (or cause "null") "\n")))))

(defn err->msg
  "The message that a REPL shows for an exception."
  [e]
  (ex-str (ex-triage (Throwable->map e))))

(defn report-error
  "Prints an exception's message to *err*. The full report goes to a temporary file, or where :target says:
  \"stderr\" or \"none\"."
  [t & {:keys [target] :or {target "file"}}]
  (let [trace (Throwable->map t)
        triage (ex-triage trace)
        message (ex-str triage)
        report (with-out-str
                 (binding [*print-namespace-maps* false]
                   (pprint/pprint (array-map :clojure.main/message message :clojure.main/triage triage
                                             :clojure.main/trace trace))))]
    (binding [*out* *err*]
      (case target
        "file" (let [file (File/createTempFile "clojure-" ".edn")]
                 (spit file report)
                 (println (str message "\nFull report at:\n" (.getAbsolutePath file))))
        "stderr" (println (str report "\n" message))
        (println message)))))

;; The REPL

(defmacro with-bindings
  "Evaluates body with a binding of its own for each var that a REPL lets code set!."
  [& body]
  (let [kept `[*ns* *warn-on-reflection* *math-context* *print-meta* *print-length* *print-level* *data-readers*
               *default-data-reader-fn* *command-line-args* *unchecked-math* *assert*]]
    `(binding [~@(interleave kept kept) *print-namespace-maps* true *1 nil *2 nil *3 nil *e nil]
       ~@body)))

(defmacro with-read-known
  "Evaluates body with *read-eval* true if it was :unknown."
  [& body]
  `(binding [*read-eval* (if (= :unknown *read-eval*) true *read-eval*)]
     ~@body))

(defn repl-prompt
  "Prints the name of the current namespace as a prompt."
  []
  (print (str (ns-name *ns*) "=> ")))

(defn skip-if-eol
  "Reads a line break from a pushback reader, if one comes next. Returns :line-start, :stream-end or :body."
  [s]
  (let [code (.read s)]
    (case code
      10 :line-start
      -1 :stream-end
      (do (.unread s code) :body))))

(defn skip-whitespace
  "Reads spaces, commas and a comment up to the end of the line. Returns :line-start, :stream-end or :body."
  [s]
  (let [place (skip-if-eol s)]
    (if (= place :body)
      (let [c (char (.read s))]
        (cond
          (= c \;) (do (.readLine s) :line-start)
          (or (= c \,) (Character/isWhitespace c)) (recur s)
          :else (do (.unread s (int c)) :body)))
      place)))

(defn renumbering-read
  "Reads a form from a line-numbering reader as if it started on the given line."
  [opts reader line-number]
  (let [[_ text] (read+string opts reader)]
    (read opts (doto (LineNumberingPushbackReader. (StringReader. text))
                 (.setLineNumber line-number)))))

(defn repl-read
  "The next form of *in*; or request-prompt at the end of a line, or request-exit at the end of the input."
  [request-prompt request-exit]
  (case (skip-whitespace *in*)
    :line-start request-prompt
    :stream-end request-exit
    (let [form (renumbering-read {:read-cond :allow} *in* 1)]
      (skip-if-eol *in*)
      form)))

(defn repl-caught
  "Prints the message for an exception to *err*."
  [e]
  (binding [*out* *err*]
    (print (err->msg e))
    (flush)))

(defn- in-phase [phase action]
  (try
    (action)
    (catch Throwable e (throw (ex-info nil {:clojure.error/phase phase} e)))))

(defn- at-line-start? []
  (or (not (instance? LineNumberingPushbackReader *in*)) (.atLineStart *in*)))

(defn repl
  "Reads, evaluates and prints until the input ends. Each option replaces a step with a function:
  :init, :need-prompt, :prompt, :flush, :read, :eval, :print and :caught."
  {:compiler :evaluates}
  [& {:keys [init need-prompt prompt flush read eval print caught]
      :or {init (fn []) need-prompt at-line-start? prompt repl-prompt flush flush
           read repl-read eval eval print prn caught repl-caught}}]
  (let [request-prompt (Object.)
        request-exit (Object.)
        guarded (fn [action] (try (action) (catch Throwable e (caught e) (set! *e e))))
        step (fn []
               (let [form (in-phase :read-source #(with-read-known (read request-prompt request-exit)))]
                 (if (or (identical? form request-prompt) (identical? form request-exit))
                   form
                   (let [value (eval form)]
                     (set! *3 *2)
                     (set! *2 *1)
                     (set! *1 value)
                     (in-phase :print-eval-result #(print value))
                     nil))))]
    (with-bindings
      (binding [*repl* true]
        (guarded init)
        (loop [prompts? true]
          (when prompts?
            (prompt)
            (flush))
          (when-not (identical? (guarded step) request-exit)
            (recur (need-prompt))))))))

(defn load-script
  "Loads a file, or with a leading @ or @/ a resource of the search path."
  {:compiler :evaluates}
  [path]
  (if (string/starts-with? path "@")
    (load (string/replace path #"^@/?(.*?)(\.cljc?)?$" "/$1"))
    (load-file path)))
