# Janet's root bindings, and those of each module that the program requires.
(def kernel/janet-env (make-env root-env))

# From the label of each module that the program carries, to its path from the runtime's folder.
(def jolt/carried-modules @{})

(def kernel/runtime-file (dyn :current-file))

(defn kernel/janet-import [label path]
  (def is-absolute (and path (string/has-prefix? "/" path)))
  # Janet reads a leading slash as the working directory, and @name as the folder in a dynamic binding.
  (def module (with-dyns [:current-file kernel/runtime-file :root ""]
                (require (if is-absolute (string "@root" path) (or path (in jolt/carried-modules label))))))
  (merge-module kernel/janet-env module (string label ":"))
  nil)

(defn kernel/janet-binding [name]
  (def binding (in kernel/janet-env (symbol name)))
  (cond
    (= nil binding) (kernel/fault :argument "Janet has no binding named " name)
    (in binding :macro) (kernel/fault :argument name " is a Janet macro, which only Janet code can use")
    (def cell (in binding :ref)) (in cell 0)
    (in binding :value)))

# Some of Janet's functions, such as net/server, check how many parameters their argument has.
(defn kernel/wrap-function [f call]
  (def least (if (function? f) (disasm f :min-arity) 0))
  (case (if (and (function? f) (= least (disasm f :max-arity))) least)
    0 (fn :border [] (call f @[]))
    1 (fn :border [a] (call f @[a]))
    2 (fn :border [a b] (call f @[a b]))
    (if (= least 0)
      (fn :border [& args] (call f (array ;args)))
      (fn :border [a & more] (call f (array a ;more))))))

(def kernel/counterparts {:janet (table/weak 8) :clojure (table/weak 8)})

(defn kernel/counterpart [f side call]
  (or (in (in kernel/counterparts side) f)
      (let [wrapper (kernel/wrap-function f call)]
        (put (in kernel/counterparts side) f wrapper)
        (put (in kernel/counterparts (if (= side :janet) :clojure :janet)) wrapper f)
        wrapper)))
