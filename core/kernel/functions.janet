# For macros: builds code that may use each operand many times, though it is evaluated once.
(defn kernel/with-operands [forms build]
  (def setup @[])
  (def operands @[])
  (each form forms
    (if (indexed? form)
      (do
        (def name (gensym))
        (array/push setup ~(def ,name ,form))
        (array/push operands name))
      (array/push operands form)))
  (if (= 0 (length setup))
    (build operands)
    ~(do ,;setup ,(build operands))))

(defn kernel/fn? [x]
  (def kind (type x))
  (or (= kind :function) (= kind :cfunction)))

(defmacro kernel/call [f & args]
  [f ;args])

(def kernel/required-counts (table/weak-keys 64))

# Marks a function as taking a lazy rest parameter after `required` others.
(defn jolt/variadic [required f]
  (put kernel/required-counts f required)
  f)

(defmacro kernel/required-count [f]
  ~(,in ',kernel/required-counts ,f))

# For one, two and three arguments: from a function that counts its arguments, to one that takes just so many.
(def kernel/arities [nil (table/weak 64) (table/weak 64) (table/weak 64)])

(defn jolt/arities [f & by-count]
  (eachp [index piece] by-count
    (put (in kernel/arities (+ index 1)) f piece))
  f)

(defmacro kernel/arity [form n]
  (kernel/with-operands [form] (fn [[f]] ~(,get ',(get kernel/arities n) ,f ,f))))

(defmacro kernel/with-arity [form n piece]
  (kernel/with-operands [form] (fn [[f]] ~(do (,put ',(get kernel/arities n) ,f ,piece) ,f))))

(defn kernel/fn-name [f]
  (def name (if (function? f) (disasm f :name)))
  # A compiled module's functions go by their bare names.
  (def module (if (and name (not (string/find "/" name))) (in kernel/module-names (disasm f :source))))
  (if module (string (string/replace-all "/" "." module) "/" name) name))

# A library value, computed on first use. `setup` may read it.
(defn jolt/once [compute &opt setup]
  (var ready false)
  (var value nil)
  (fn :once []
    (unless ready
      (set value (compute))
      (set ready true)
      (if setup (setup)))
    value))

(defn kernel/fault [kind & parts]
  (jolt/throw [:jolt/fault kind (string ;parts)]))

(defn kernel/describe-fault [problem]
  # No catch clause sees a REPL's interrupt, or a closed pipe, even one that Janet's own print has met.
  (if (or (= problem :jolt/interrupt) (= problem :jolt/closed-pipe)) (error problem))
  (if (kernel/output-problem? problem) (kernel/note-output-failure))
  (if (= (get problem :JanetFault/marker) :jolt/fault)
    (if (get problem :JanetFault/exception)
      @[:exception (in problem :JanetFault/exception)]
      @[(in problem :JanetFault/kind) (in problem :JanetFault/message)])
    (do
      (def message (if (bytes? problem) (string problem) (string/format "%q" problem)))
      # A caller's fiber may lack the environment that holds :d.
      (def arity (peg/match ~(* "<function" (? " ") '(to "> called with ") "> called with " '(some (range "09"))) message))
      (cond
        arity @[:arity (string "Wrong number of args (" (in arity 1) ") passed to: "
                                (if (string/has-prefix? "0x" (in arity 0)) "fn" (in arity 0)))]
        (or (= message "stack overflow") (= message "C stack recursed too deeply")) @[:stack-overflow message]
        (string/has-suffix? "got nil" message) @[:null message]
        @[:other message]))))

(defn kernel/arity-fault [name count]
  (kernel/fault :arity "Wrong number of args (" count ") passed to: " name))

# Janet checks the stack only at a call.
(defmacro kernel/reserve-stack [] nil)
