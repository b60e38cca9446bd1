# A try is a fiber. Its stack limit also records how deeply it is nested in other tries:
# each has one slot less than its parent, starting from this.
(def kernel/outermost-try-room 900000)

(def kernel/deepest-try 20000)

# Janet nests at most 1,024 running fibers, so every so often a try is run by the outermost one.
(def kernel/tries-per-stack 200)

(defn kernel/try-fiber [body mask room]
  (def fiber (fiber/new body mask))
  (fiber/setmaxstack fiber room)
  fiber)

# Each try has a stack of its own, so recursion through tries could take their number times its limit.
# The two innermost stacks stand for all of them.
(defn kernel/too-many-frames? [outer depth]
  (def lineage (debug/lineage outer))
  (defn frames [] (length (debug/stack (array/pop lineage))))
  (> (* depth (min (frames) (frames))) 500000))

(defn kernel/run-handed-up :rare [outermost]
  (def waiting @[])
  (var current outermost)
  (while current
    (if (= (fiber/status current) :user5)
      (do
        (array/push waiting current)
        (set current (fiber/last-value current))
        (if (kernel/too-many-frames? (last waiting) (- kernel/outermost-try-room (fiber/maxstack current)))
          (fiber/setmaxstack current 0)))
      (set current (array/pop waiting)))
    (if current (resume current))))

# Runs body, and returns its finished fiber.
(defn kernel/run-to-end [body]
  (def room (- (fiber/maxstack (fiber/current)) 1))
  (def depth (- kernel/outermost-try-room room))
  (var fiber nil)
  (cond
    (or (< depth 1) (> depth kernel/deepest-try))
    (do
      (set fiber (kernel/try-fiber body :ie5 kernel/outermost-try-room))
      (resume fiber)
      (if (= (fiber/status fiber) :user5) (kernel/run-handed-up fiber)))

    (= depth kernel/deepest-try) (error "stack overflow")
    (= 0 (mod depth kernel/tries-per-stack)) (signal 5 (set fiber (kernel/try-fiber body :ie5 room)))
    (resume (set fiber (kernel/try-fiber body :ie room))))
  fiber)

# Janet drops a frame at a tail call. A trace needs the frame, and endless recursion has to overflow.
# Binding a call's result to an empty pattern makes it an ordinary call, and takes no instruction.
(defn kernel/keep-frame [form]
  (def head (if (and (tuple? form) (= :parens (tuple/type form))) (get form 0)))
  (def binding (if (symbol? head) (dyn head)))
  (def kept
    (cond
      (or (= head nil) (= head 'fn) (= head 'quote) (= head 'def) (get binding :tail-call)) (break form)
      (= head 'if) ~(if ,(in form 1) ,(kernel/keep-frame (in form 2)) ,(kernel/keep-frame (get form 3)))
      (= head 'do) ~(,;(tuple/slice form 0 -2) ,(kernel/keep-frame (last form)))
      (get binding :macro) (kernel/keep-frame ((in binding :value) ;(tuple/slice form 1)))
      ~(def [] ,form)))
  (if (and (tuple? kept) (= -1 (in (tuple/sourcemap kept) 0)))
    (tuple/setmap kept ;(tuple/sourcemap form))
    kept))

(defmacro jolt/fn [& parts]
  ~(fn ,;(tuple/slice parts 0 -2) ,(kernel/keep-frame (last parts))))

# In slots. Every fiber that Jolt starts has this bound.
(def kernel/largest-stack :flycheck 1000000)

# Exceptions on their way through Janet's own code, by the text that stands for them there.
(def kernel/escaped @{})

(defn kernel/escape :rare [problem]
  (def class-name (get (get problem :Throwable/class) :jolt/name))
  (def text
    (cond
      (= :jolt/fault (get problem :JanetFault/marker)) (in problem :JanetFault/message)
      (not class-name) (break problem)
      (in problem :Throwable/message) (string class-name ": " (in problem :Throwable/message))
      class-name))
  (if (> (length kernel/escaped) 100) (table/clear kernel/escaped))
  (put kernel/escaped text problem)
  text)

# Jolt bounds the stack of each fiber that it makes, so any other belongs to a Janet caller, who gets text.
(defmacro kernel/error-value [problem]
  ~(if (,> (,fiber/maxstack (,fiber/current)) ,kernel/largest-stack) (,kernel/escape ,problem) ,problem))

(defn jolt/throw [problem]
  (error (kernel/error-value problem)))

# Holds the fiber whose error is being handled, until its trace is taken.
(def kernel/failed-fibers @[])

(defn kernel/failure [fiber]
  (def problem (fiber/last-value fiber))
  (put kernel/failed-fibers 0 fiber)
  (or (in kernel/escaped problem) problem))

(defmacro jolt/try [body [[problem] & handler]]
  (def fiber (gensym))
  ~(do
     (def ,fiber (,kernel/run-to-end (fn :try [] ,(kernel/keep-frame body))))
     (if (,= (,fiber/status ,fiber) :error)
       (do (def ,problem (,kernel/failure ,fiber)) ,;handler)
       (,fiber/last-value ,fiber))))

(defn kernel/outcome [fiber]
  (if (= (fiber/status fiber) :error)
    (propagate (kernel/error-value (fiber/last-value fiber)) fiber)
    (fiber/last-value fiber)))

(defmacro jolt/finally [body & cleanup]
  (def fiber (gensym))
  ~(do
     (def ,fiber (,kernel/run-to-end (fn :try [] ,(kernel/keep-frame body))))
     ,;cleanup
     (,kernel/outcome ,fiber)))
