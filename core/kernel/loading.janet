# Most of a runtime is there for values and errors that one run never meets.
# That part stays text, which Janet reads and compiles piece by piece as it is needed.

# From a name, or from [class selector], to the text that defines it.
(def kernel/waiting @{})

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
  (resume (fiber/new (fn []
                       (kernel/define name)
                       (while (> (length kernel/unfinished) earlier)
                         (kernel/run-form (array/pop kernel/unfinished))))
                     :y kernel/runtime-env)))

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

# Stops Janet from reading the rest of this file, and notes where each definition there is.
(defn jolt/on-demand []
  (def file (or (dyn :jolt/text) (slurp (dyn :current-file))))
  # Git may have changed the line ends.
  (def text (if (= 13 (in file (- (length file) 2))) (string/replace-all "\r\n" "\n" file) file))
  (def marker "\n(jolt/on-demand)\n\n")
  (def header (peg/compile '(* "(" ':S+ :s+ ':S+ (? (* :s+ ":" ':S+)))))
  (each piece (string/split "\n\n" (string/slice text (+ (string/find marker text) (length marker))))
    (def [head name selector] (peg/match header piece))
    (put kernel/waiting (if (= head "kernel/add-method") [name (keyword selector)] (symbol name)) piece)
    (if (= head "defmacro")
      (setdyn (symbol name) @{:macro true :value (in (kernel/stand-in-cell (symbol name)) 0)})))
  (setdyn :missing-symbol kernel/define)
  (setdyn :exit true)
  (set kernel/load-method (fn [key] (if (in kernel/waiting key) (kernel/define-completely key)))))
