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
  (repeat (min 16 (+ 2 (kernel/call-count value)))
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

(defmacro jolt/hand-off [value & sources]
  (def box (gensym))
  ~(do
     (var ,box nil)
     (set ,box ,value)
     (if (,= true (,get (,get ,box 0) ',clojure.lang.ISeq))
       (set ,box @[',jolt.Handoff ,box]))
     ,(kernel/scrub sources value)
     ,box))
