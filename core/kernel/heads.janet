# Janet keeps whatever was last put in a slot of a running frame, even a temporary that is long dead.
# These macros keep the head of a lazy sequence out of such slots.

(defn kernel/call-count [form]
  (var count 0)
  (when (indexed? form)
    (set count 1)
    (each item form
      (+= count (kernel/call-count item))))
  count)

# Clears the vars, and the free slots that computing `value` used: Janet gives the lowest ones to new vars.
(defn kernel/scrub [vars value]
  (def forms (map |~(set ,$ nil) vars))
  (repeat (min 16 (+ 4 (kernel/call-count value)))
    (array/push forms ~(var ,(gensym) nil)))
  ~(do ,;forms))

# Like `var`, but `set` puts the value straight into the var, with no copy left behind.
(defmacro jolt/cursor [name value & sources]
  (def cursor (gensym))
  ~(upscope
     (var ,cursor nil)
     (set ,cursor ,value)
     ,(kernel/scrub sources value)
     (var ,name ,cursor)
     (set ,cursor nil)))

# A test whose answer overwrites the value.
(defmacro jolt/some? [value]
  (def slot (gensym))
  ~(do (var ,slot nil) (set ,slot ,value) (set ,slot (,not= nil ,slot))))

(defmacro kernel/growing? [x]
  ~(,get (,get ,x 0) ',jolt.GrowingSeq))

(defmacro jolt/hand-off [value & sources]
  (def box (gensym))
  ~(do
     (var ,box nil)
     (set ,box ,value)
     (when (kernel/growing? ,box)
       (set ,box @[',jolt.Handoff ,box])
       ,(kernel/scrub sources value))
     ,box))

# Nothing can clear a parameter, but a tail call replaces the frame. So a function that is given a bare sequence
# calls itself with that in a box.
(defmacro jolt/box-first [self args & positions]
  (def again (array ;args))
  (each position positions
    (update again position |~(if (kernel/growing? ,$) @[',jolt.Handoff ,$] ,$)))
  ~(if (or ,;(map |~(kernel/growing? ,(in args $)) positions)) (break (,self ,;again))))

(defmacro kernel/open-box [x]
  ~(if (,= (,get ,x 0) ',jolt.Handoff) (,array/pop ,x) ,x))

(defn kernel/opened [args]
  (def opened (array/slice args))
  (forv index 0 (length opened)
    (def x (in opened index))
    (put opened index (kernel/open-box x)))
  opened)

(defn kernel/apply-opening [f args]
  (f ;(kernel/opened args)))

(defn kernel/call-opening [f selector & args]
  (def opened (kernel/opened args))
  (if (kernel/callable? f) (f ;opened) ((kernel/require-method f selector) f ;opened)))

(defn kernel/call-opening-one [f x]
  (if (kernel/callable? f) (f (kernel/open-box x)) (kernel/call-opening f :invoke:2 x)))

(defmacro jolt/opening [f & args]
  (if (= 1 (length args))
    ~(,kernel/call-opening-one ,f ,;args)
    ~(,kernel/call-opening ,f ,(keyword "invoke:" (+ 1 (length args))) ,;args)))

# A call that stays a tail call in a program's own function.
(defmacro jolt/relay :tail-call [f & args]
  ~(jolt/call ,f ,;args))
