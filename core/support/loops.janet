# Runs the body with `name` bound to each item of a collection, which is realized as walking its seq would.
(defmacro jolt/each [name coll & body]
  (def [items index end later] [(gensym) (gensym) (gensym) (gensym)])
  ~(do
     (var ,items nil)
     (var ,index 0)
     (var ,end 0)
     (var ,later nil)
     (set ,items ,coll)
     (if (,= (,get ,items 0) ',jolt.ShortVector)
       (do (set ,index 1) (set ,end (,length ,items)))
       (if (,= (,get ,items 0) ',jolt.Handoff) (set ,later (,array/pop ,items)) (set ,later ,items)))
     ,(kernel/scrub [] coll)
     (while (if (,< ,index ,end)
              true
              (if (,not= nil ,later)
                (if (do (set ,items nil) (set ,items (rt/source-of ,later)))
                  (do
                    (set ,later (,in ,items 3))
                    (if (,= (,in ,items 0) ',jolt.ItemRun)
                      (do (set ,index (,in ,items 4)) (set ,end (,in ,items 5)) (set ,items (,in ,items 2)))
                      (do (set ,index 2) (set ,end 3)))))))
       (def ,name (,in ,items ,index))
       (set ,index (,+ ,index 1))
       ,;body)))

# Janet's own `not` is a call.
(defmacro jolt/until [test & body]
  ~(while true (if ,test (break)) ,;body))

(defmacro jolt/not [x]
  ~(if ,x false true))

# Janet makes one jump of this test only when it finds the function itself there.
(defmacro kernel/if-nil [x consequent &opt alternative]
  ~(if (,= nil ,x) ,consequent ,alternative))
