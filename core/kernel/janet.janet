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

# Janet prints a table's own entries, and the name in its prototype. A lookup in the prototype is a little slower.
(defn kernel/conceal [of]
  (def hidden @{:_name (in of :jolt/name)})
  (each key (keys of)
    (when (or (table? key) (in kernel/method-caches key)
              (index-of key [:jolt/name :jolt/supers :jolt/ancestors :jolt/fields :jolt/slots :jolt/methods]))
      (put hidden key (in of key))
      (put of key nil)))
  (table/setproto of hidden))

(defn kernel/conceal-types []
  (set kernel/note-type kernel/conceal)
  (while (def of (array/pop kernel/types))
    (kernel/conceal of)))

(def kernel/built-functions @{})

# Only the compiler can give a function a name and a place.
(defn kernel/build-function [name params body &opt source line]
  (def key [name params body source line])
  (or (in kernel/built-functions key)
      (let [form ~(fn [inner] ,(tuple/setmap ~(fn ,(keyword name) ,params ,body) (or line -1) (if line 1 -1)))]
        (set (kernel/built-functions key) ((compile form root-env (or source "clojure")))))))

# Raises an error from under a Janet frame for each Clojure frame, which Janet's own trace then shows.
(defn kernel/raise-through [sites problem]
  (def omitted (- (length sites) 20))
  (var call (fn :throw [] (error problem)))
  (each [name file line] (if (> omitted 1)
                           [;(slice sites 0 15) [(string "... " omitted " more frames")] ;(slice sites -6)]
                           sites)
    (set call ((kernel/build-function name '[] ['def '[] ['inner]] file line) call)))
  (def [] (call)))

# A fiber that Janet made has no bound on its stack.
(defn kernel/call-bounded [call f args]
  (when (<= (fiber/maxstack (fiber/current)) kernel/largest-stack)
    (break (call f args)))
  (def fiber (kernel/try-fiber (fn [] (call f args)) :ie kernel/largest-stack))
  (def result (resume fiber))
  (if (= (fiber/status fiber) :error)
    (kernel/raise-through (kernel/trace-frames [fiber nil]) (kernel/escape result))
    result))

# The wrapper has the name and parameters of f, as some of Janet's functions, such as net/server, count them.
(defn kernel/wrap-function [f call]
  (def least (if (function? f) (disasm f :min-arity) 0))
  (def names (map |(symbol "arg" $) (range least)))
  (def is-fixed (and (function? f) (= least (disasm f :max-arity))))
  (def build (kernel/build-function (or (kernel/fn-name f) "fn")
                                    (tuple/brackets ;names ;(if is-fixed [] '[& more]))
                                    ~(inner (array ,;names ,;(if is-fixed [] '[;more])))))
  (build |(kernel/call-bounded call f $)))

# For each side, from a function to the one that the side calls in its place.
# An importer's is not converted, as the others are.
(def kernel/counterparts {:janet (table/weak 8) :clojure (table/weak 8) :importer (table/weak 8)})

(defn kernel/counterpart [f side call]
  (or (in (in kernel/counterparts side) f)
      (let [wrapper (kernel/wrap-function f call)]
        (put (in kernel/counterparts side) f wrapper)
        (put (in kernel/counterparts (if (= side :clojure) :janet :clojure)) wrapper f)
        wrapper)))

(defn kernel/compiled-here? [f]
  (def source (disasm f :source))
  (or (in kernel/module-names source) (= source kernel/runtime-file) (= source "jolt-runtime")))

# A function that an importer gets back is bounded too, and is its old self when it is passed in again.
(defn kernel/call-plainly [f args]
  (def originals (in kernel/counterparts :clojure))
  (for index 0 (length args)
    (def arg (in args index))
    (if (and (function? arg) (= arg (in (in kernel/counterparts :importer) (in originals arg))))
      (put args index (in originals arg))))
  (def result (f ;args))
  (if (and (function? result) (kernel/compiled-here? result))
    (kernel/counterpart result :importer kernel/call-plainly)
    result))

(defn kernel/janet-close [x]
  (if (get x :close) (do (:close x) true) false))
