# Inline reads and updates of the commonest collections. Each falls back on the library.

(defmacro jolt/as-map [form]
  (kernel/with-operands [form] (fn [[x]] ~(if (,get (,get ,x 0) ',clojure.lang.ISeq) (,rt/as-map ,x) ,x))))

(defmacro jolt/take-over [form]
  (kernel/with-operands [form] (fn [[box]] ~(if (,= (,get ,box 0) ',jolt.Handoff) (,array/pop ,box) ,box))))

# Each site keeps its key's slot by a map's layout, and by a record's type.
(defmacro jolt/get [form key]
  (def [by-layout by-type slot] [@{} @{} (gensym)])
  (kernel/with-operands
    [form]
    (fn [[m]]
      ~(if (def ,slot (,in ',by-layout (,get ,m 2)))
         (,get ,m ,slot)
         (if (def ,slot (,in ',by-type (,get ,m 0)))
           (,in ,m ,slot)
           (,rt/get-and-remember ,m ,key ',by-layout ',by-type))))))

# Sets several keywords with one copy, where the map has them all.
(defmacro jolt/assoc [& forms]
  (def [by-layout slots copy] [@{} (gensym) (gensym)])
  (kernel/with-operands
    forms
    (fn [[m & keyvals]]
      (def pairs (partition 2 keyvals))
      (def names (map (fn [_] (gensym)) pairs))
      ~(if (def ,slots (,in ',by-layout (,get ,m 2)))
         (let [[,;names] ,slots]
           (if (and ,;(map |~(kernel/identical? (,in ,m ,$0) ,(in $1 1)) names pairs))
             ,m
             (let [,copy (,array/slice ,m)]
               ,;(map |~(,put ,copy ,$0 ,(in $1 1)) names pairs)
               ,copy)))
         (,rt/assoc-and-remember ,m @[,;keyvals] ',by-layout)))))

# Something for a pattern to take apart: after its slot 0 come the first `count` items, or all that there are.
(defmacro jolt/items [form count]
  (kernel/with-operands
    [form]
    (fn [[coll]]
      ~(if (,= (,get ,coll 0) ',jolt.ShortVector)
         ,coll
         (if (,= (,get ,coll 0) ',clojure.lang.MapEntry) ,coll (,rt/leading-items ,coll ,count))))))

(defmacro jolt/nth [& forms]
  (def [item tag plain] [(gensym) (gensym) (gensym)])
  (kernel/with-operands
    forms
    (fn [[coll index]]
      (defn look-up [at]
        ~(if (,= ,tag ',jolt.LongVector)
           (set ,item (,get (,in ,coll 2) ,at))
           (if (,= ,tag ',jolt.ShortVector)
             (if (,> 32 ,at -1) (set ,item (,get ,coll (,+ ,at 1))))
             (if (kernel/string? ,coll) (set ,item (kernel/char-at ,coll ,at))))))
      (def general ~(if (,= nil ,item) (set ,item (,clj/nth:2 ,coll ,index))))
      (def unboxed (kernel/unboxed index))
      ~(do
         (var ,item nil)
         (def ,tag (,get ,coll 0))
         ,(look-up index)
         ,(if (= unboxed index) general ~(when (,= nil ,item) (def ,plain ,unboxed) ,(look-up plain) ,general))
         ,item))))

(defmacro jolt/count [form]
  (kernel/with-operands
    [form]
    (fn [[coll]]
      ~(if (,= (,get ,coll 0) ',jolt.LongVector)
         (,in ,coll 3)
         (if (,= (,get ,coll 0) ',jolt.ShortVector) (,- (,length ,coll) 1) (,clj/count ,coll))))))
