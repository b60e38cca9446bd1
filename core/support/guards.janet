# Inline fast paths for programs. Each falls back on the library, which therefore never uses them.

(defn kernel/all-numbers [operands extra]
  (var test extra)
  (each operand (reverse operands)
    (unless (number? operand)
      (def check ~(,<= ,operand ,math/inf))
      (set test (if test ~(if ,check ,test) check))))
  (or test true))

# For two longs. A result below 2^53 is exact; a wide operand gives a result that is not a number.
(defn kernel/checked [operator general forms]
  (kernel/with-operands
    forms
    (fn [[a b]]
      (def result (gensym))
      ~(do
         (def ,result (,operator ,a ,b))
         (if (,< (,* ,result ,result) 0x400000000000000000000000000) ,result (,general ,a ,b))))))

(defmacro jolt/+ [& forms] (kernel/checked + clj/+:2 forms))

(defmacro jolt/- [& forms] (kernel/checked - clj/-:2 forms))

(defmacro jolt/* [& forms] (kernel/checked * clj/*:2 forms))

# For a long, and a positive divisor below 2^53.
(defn kernel/divided [operator general forms]
  (kernel/with-operands
    forms
    (fn [[a b]]
      ~(if ,(kernel/all-numbers [a] ~(,>= ,a 0)) (,operator ,a ,b) (,general ,a ,b)))))

(defmacro jolt/quot [& forms] (kernel/divided div clj/quot forms))

(defmacro jolt/rem [& forms] (kernel/divided mod clj/rem forms))

(defmacro jolt/mod [& forms] (kernel/divided mod clj/mod forms))

# For any two values.
(defn kernel/compared [operator general forms]
  (kernel/with-operands
    forms
    (fn [operands]
      ~(if ,(kernel/all-numbers operands nil) (,operator ,;operands) (,general ,;operands)))))

(defmacro jolt/= [& forms] (kernel/compared = clj/=:2 forms))

(defmacro jolt/< [& forms] (kernel/compared < clj/<:2 forms))

(defmacro jolt/<= [& forms] (kernel/compared <= clj/<=:2 forms))

(defmacro jolt/> [& forms] (kernel/compared > clj/>:2 forms))

(defmacro jolt/>= [& forms] (kernel/compared >= clj/>=:2 forms))

(defmacro jolt/str [& forms]
  (kernel/with-operands
    forms
    (fn [operands]
      ~(,string ,;(map |(if (string? $) $ ~(,clj/str:1 ,$)) operands)))))

(defmacro jolt/== [& forms] (kernel/compared = clj/==:2 forms))

(defn kernel/parity [form remainder general]
  (kernel/with-operands
    [form]
    (fn [[x]]
      ~(if (if (,< ,x 0x20000000000000) (if (,>= ,x 0) (,<= ,x (,div ,x 1))))
         (,= (,mod ,x 2) ,remainder)
         (,general ,x)))))

(defmacro jolt/even? [form] (kernel/parity form 0 clj/even?))

(defmacro jolt/odd? [form] (kernel/parity form 1 clj/odd?))

(defn kernel/boxing [form]
  (kernel/with-operands [form] (fn [[x]] ~(if (,> ,x (,div ,x 1)) ,x (,rt/box-double ,x)))))

(defmacro jolt/box [form] (kernel/boxing form))

(defmacro jolt/unbox [form]
  (kernel/with-operands [form] (fn [[x]] ~(if (,<= ,x ,math/inf) (,+ ,x 0) (,rt/unbox-double ,x)))))

(defmacro jolt/as-map [form]
  (kernel/with-operands [form] (fn [[x]] ~(if (,get (,get ,x 0) ',clojure.lang.ISeq) (,rt/as-map ,x) ,x))))

(defmacro jolt/get [form key]
  (def [by-layout by-type slot] [@{} @{} (gensym)])
  (kernel/with-operands
    [form]
    (fn [[m]]
      ~(if (def ,slot (,in ',by-layout (,get ,m 2)))
         (,in ,m ,slot)
         (,rt/get-and-remember ,m ,key ',by-layout ',by-type)))))

# A raw array for a pattern to take apart: it starts with the first `count` items, or holds all that there are.
(defmacro jolt/items [form count]
  (def items (gensym))
  (kernel/with-operands
    [form]
    (fn [[coll]]
      ~(if (def ,items (if (,= (,get ,coll 0) ',clojure.lang.PersistentVector) (,in ,coll 3)))
         (if (if (,< (,in ,coll 2) ,count) (,> (,length ,items) (,in ,coll 2)))
           (,rt/leading-items ,coll ,count)
           ,items)
         (,rt/leading-items ,coll ,count)))))
