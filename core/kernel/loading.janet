# Most of a runtime is there for values and errors that one run never meets.
# That part stays text, which Janet reads and compiles piece by piece as it is needed.

# The text of that part, and from each name in it to where its definition starts.
(var kernel/waiting-text "")

(def kernel/waiting @{})

# From a class's name to where its methods start, and once it is asked for one, to a table of those by selector.
(def kernel/waiting-methods @{})

# Until those are filled, a function that fills them.
(var kernel/index nil)

# The `set` forms that close cycles. Each is run once the definitions that it mentions are complete.
(def kernel/unfinished @[])

(def kernel/runtime-env (curenv))

(defn kernel/run-form [form]
  (def thunk (compile form kernel/runtime-env "jolt-runtime"))
  (if (table? thunk) (error (in thunk :error)) (thunk)))

(defn kernel/waiting-form [start]
  (if start (parse (string/slice kernel/waiting-text start (string/find "\n\n" kernel/waiting-text start)))))

# Janet's compiler calls this for a name that is not bound.
(defn kernel/define [name]
  (def form (kernel/waiting-form (in kernel/waiting name)))
  (if (= 'set (get form 0))
    (do (kernel/run-form ['var name nil]) (array/push kernel/unfinished form))
    (if form (kernel/run-form form)))
  (in kernel/runtime-env name))

# A fiber of its own has room, however deep the caller is.
(defn kernel/load-completely [load]
  (def earlier (length kernel/unfinished))
  (resume (fiber/new (fn []
                       (if kernel/index (kernel/index))
                       (load)
                       (while (> (length kernel/unfinished) earlier)
                         (kernel/run-form (array/pop kernel/unfinished))))
                     :y kernel/runtime-env)))

# Where the word after an offset ends. A line break is followed by indentation.
(defn kernel/word-end [start]
  (def space (string/find " " kernel/waiting-text start))
  (if (= 10 (in kernel/waiting-text (- space 1))) (- space 1) space))

(defn kernel/method-start [class-name selector]
  (def starts (in kernel/waiting-methods class-name))
  (when (array? starts)
    (def by-selector @{})
    (each start starts
      (def from (+ 1 (string/find ":" kernel/waiting-text start)))
      (put by-selector (keyword/slice kernel/waiting-text from (kernel/word-end from)) start))
    (put kernel/waiting-methods class-name by-selector))
  (get (in kernel/waiting-methods class-name) selector))

(defn kernel/define-method [[class-name selector]]
  (if kernel/index (kernel/load-completely (fn [])))
  (if (def start (kernel/method-start (symbol class-name) selector))
    (kernel/load-completely (fn [] (kernel/run-form (kernel/waiting-form start))))))

# A function that compiles the named one when it is first called, and leaves that in the cell.
# A function without parameters has a stand-in without any. Janet 1.41 uses freed memory in a tail call that leaves
# a rest parameter empty just when the stack is full.
(defn kernel/stand-in-cell [name &opt takes-nothing?]
  (def cell @[])
  (defn loaded []
    (when (= (in cell 0) (in cell 1))
      (kernel/load-completely (fn [] (kernel/define name)))
      (put cell 0 (in (in kernel/runtime-env name) :value)))
    (in cell 0))
  (def stand-in (if takes-nothing? (fn stand-in [] ((loaded))) (fn stand-in [& args] ((loaded) ;args))))
  (array/push cell stand-in stand-in))

# Declares functions that are defined further down, and compiled when first called. Those in brackets take nothing.
(defmacro jolt/later [& names]
  (each entry names
    (def name (if (tuple? entry) (in entry 0) entry))
    (setdyn name @{:ref (kernel/stand-in-cell name (tuple? entry))})))

# Notes where each definition is in the part of the file that Janet did not read.
(defn kernel/index-text [file]
  # Git may have changed the line ends.
  (def text (if (string/has-suffix? "\r\n" file) (string/replace-all "\r\n" "\n" file) file))
  (set kernel/waiting-text text)
  (each gap (string/find-all "\n\n(" text (string/find "\n(jolt/on-demand)\n" text))
    (def start (+ gap 2))
    (def from (+ 1 (string/find " " text start)))
    (def name (symbol/slice text from (kernel/word-end from)))
    (def head (keyword/slice text (+ start 1) (- from 1)))
    (if (or (= head :kernel/method) (= head :kernel/add-method))
      (put kernel/waiting-methods name (array/push (or (in kernel/waiting-methods name) @[]) start))
      (put kernel/waiting name start))
    (if (= head :defmacro)
      (put kernel/runtime-env name @{:macro true :value (in (kernel/stand-in-cell name) 0)}))))

# Stops Janet from reading the rest of this file.
(defn jolt/on-demand []
  (def file (or (dyn :jolt/text) (slurp (dyn :current-file))))
  (set kernel/load-method kernel/define-method)
  (set kernel/index (fn [] (kernel/index-text file) (set kernel/index nil)))
  (setdyn :missing-symbol kernel/define)
  (setdyn :exit true))
