# The walk has a raw array of items at hand, up to an end, and a collection of the later ones. `source-of` realizes
# that. `start` gives the code that starts on such a source, and `started` is for a short vector.
(defn kernel/walk [name coll body [end later] source-of start &opt started]
  (def [items index] [(gensym) (gensym)])
  (def start-unchunked
    ~(do
       (set ,later (,in ,items :ItemRun/tail))
       (if (,= (,in ,items 0) ',jolt.ItemRun)
         (do
           (set ,index (,in ,items :ItemRun/offset))
           (set ,end (,in ,items :ItemRun/end))
           (set ,items (,in ,items :ItemRun/array)))
         (do (set ,index :Cons/head) (set ,end :Cons/tail)))))
  ~(do
     (var ,items nil)
     (var ,index 0)
     (var ,end 0)
     (var ,later nil)
     (set ,items ,coll)
     (if (,= (,get ,items 0) ',jolt.ShortVector)
       (do (set ,index 1) ,(if started (started ~(set ,end (,length ,items))) ~(set ,end (,length ,items))))
       (if (,= (,get ,items 0) ',jolt.Handoff) (set ,later (,array/pop ,items)) (set ,later ,items)))
     ,(kernel/scrub [] coll)
     (while (if (,< ,index ,end)
              true
              (if (,not= nil ,later)
                (if (do (set ,items nil) (set ,items (,source-of ,later))) ,(start start-unchunked items index))))
       (def ,name (,in ,items ,index))
       (set ,index (,+ ,index 1))
       ,;body)))

# Runs the body with `name` bound to each item of a collection, which is realized as walking its seq would.
(defmacro jolt/each [name coll & body]
  (kernel/walk name coll body [(gensym) (gensym)] 'rt/source-of (fn [unchunked &] unchunked)))

# The same, where the body may make the chunk at hand the last. An item that is in no chunk is then the last.
(defmacro jolt/each-by-chunks [name coll & body]
  (defn chunk-until [end] ~(set jolt:chunk-end ,end))
  (defn start [unchunked items index]
    ~(if (,in (,in ,items 0) ',jolt.BlockSeq)
       (do
         (set jolt:later (rt/blocks-after ,items))
         (set ,index (,in ,items :BlockSeq/offset))
         ,(chunk-until ~(set jolt:end (,in ,items :BlockSeq/end)))
         (set ,items (,in ,items :BlockSeq/array)))
       (do ,(chunk-until 0) ,unchunked)))
  ~(do
     (var jolt:chunk-end 0)
     ,(kernel/walk name coll body '[jolt:end jolt:later] 'rt/chunk-source-of start chunk-until)))

(defmacro jolt/last-chunk []
  '(do (set jolt:end jolt:chunk-end) (set jolt:later nil)))

# For a seq that a loop keeps as two locals: see core/sequences/strides.clj.
(defmacro jolt/stride-first [coll at]
  ~(if ,at (,in (,in ,coll :Stride/items) ,at) (,clj/first ,coll)))

(defmacro jolt/stride-empty? [coll at]
  ~(if ,at false (,clj/empty? ,coll)))

(defmacro jolt/stride-step [coll at]
  ~(if ,at (if (,< ,at (,in ,coll :Stride/last)) (,+ ,at 1))))

(defmacro jolt/stride-start [coll]
  ~(if (,= (,get ,coll 0) ',jolt.Stride) (,in ,coll :Stride/start)))

# Janet's own `not` is a call.
(defmacro jolt/until [test & body]
  ~(while true (if ,test (break)) ,;body))

(defmacro jolt/not [x]
  ~(if ,x false true))

# Janet makes one jump of this test only when it finds the function itself there.
(defmacro kernel/if-nil [x consequent &opt alternative]
  ~(if (,= nil ,x) ,consequent ,alternative))
