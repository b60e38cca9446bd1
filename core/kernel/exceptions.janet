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

(defn kernel/run-handed-up [outermost]
  (def waiting @[])
  (var current outermost)
  (while current
    (if (= (fiber/status current) :user5)
      (do
        (array/push waiting current)
        (set current (fiber/last-value current)))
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

(defmacro jolt/try [body [[problem] & handler]]
  (def fiber (gensym))
  ~(do
     (def ,fiber (,kernel/run-to-end (fn :try [] ,body)))
     (def ,problem (,fiber/last-value ,fiber))
     (if (,= (,fiber/status ,fiber) :error) (do ,;handler) ,problem)))

(defn kernel/outcome [fiber]
  (if (= (fiber/status fiber) :error)
    (propagate (fiber/last-value fiber) fiber)
    (fiber/last-value fiber)))

(defmacro jolt/finally [body & cleanup]
  (def fiber (gensym))
  ~(do
     (def ,fiber (,kernel/run-to-end (fn :try [] ,body)))
     ,;cleanup
     (,kernel/outcome ,fiber)))
