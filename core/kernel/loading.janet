# Most of a runtime is there for values and errors that one run never meets.
# That part stays text, which Janet reads and compiles piece by piece as it is needed.

# From a name, or from [class selector], to the text that defines it.
(def kernel/waiting @{})

# Until that is filled, a function that fills it.
(var kernel/index nil)

# The `set` forms that close cycles. Each is run once the definitions that it mentions are complete.
(def kernel/unfinished @[])

(def kernel/runtime-env (curenv))

(defn kernel/run-form [form]
  (def thunk (compile form kernel/runtime-env "jolt-runtime"))
  (if (table? thunk) (error (in thunk :error)) (thunk)))

# Janet's compiler calls this for a name that is not bound.
(defn kernel/define [name]
  (def text (in kernel/waiting name))
  (def form (if text (parse text)))
  (if (= 'set (get form 0))
    (do (kernel/run-form ['var name nil]) (array/push kernel/unfinished form))
    (if form (kernel/run-form form)))
  (in kernel/runtime-env name))

# A fiber of its own has room, however deep the caller is.
(defn kernel/define-completely [name]
  (def earlier (length kernel/unfinished))
  (if (or kernel/index (in kernel/waiting name))
    (resume (fiber/new (fn []
                         (if kernel/index (kernel/index))
                         (kernel/define name)
                         (while (> (length kernel/unfinished) earlier)
                           (kernel/run-form (array/pop kernel/unfinished))))
                       :y kernel/runtime-env))))

# A function that compiles the named one when it is first called, and leaves that in the cell.
(defn kernel/stand-in [name cell]
  (fn stand-in [& args]
    (when (= stand-in (in cell 0))
      (kernel/define-completely name)
      (put cell 0 (in (in kernel/runtime-env name) :value)))
    ((in cell 0) ;args)))

(defn kernel/stand-in-cell [name]
  (def cell @[])
  (array/push cell (kernel/stand-in name cell)))

# Declares functions that are defined further down, and compiled when first called.
(defmacro jolt/later [& names]
  (each name names (setdyn name @{:ref (kernel/stand-in-cell name)})))

# Notes where each definition is in the part of the file that Janet did not read.
(defn kernel/index-text [file]
  # Git may have changed the line ends.
  (def text (if (string/has-suffix? "\r\n" file) (string/replace-all "\r\n" "\n" file) file))
  (def header (peg/compile '(* "(" ':S+ :s+ ':S+ (? (* :s+ ":" ':S+)))))
  (each piece (string/split "\n\n" (in (string/split "\n(jolt/on-demand)\n\n" text) 1))
    (def [head name selector] (peg/match header piece))
    (put kernel/waiting (if (= head "kernel/add-method") [name (keyword selector)] (symbol name)) piece)
    (if (= head "defmacro")
      (put kernel/runtime-env (symbol name) @{:macro true :value (in (kernel/stand-in-cell (symbol name)) 0)}))))

# Stops Janet from reading the rest of this file.
(defn jolt/on-demand []
  (def file (or (dyn :jolt/text) (slurp (dyn :current-file))))
  (set kernel/load-method kernel/define-completely)
  (set kernel/index (fn [] (kernel/index-text file) (set kernel/index nil)))
  (setdyn :missing-symbol kernel/define)
  (setdyn :exit true))
