# Inline arithmetic and tests for programs. Each falls back on the library, which therefore never uses them.

# Code for the plain value of a local that may hold a boxed integer. A program has said whether it boxes any before
# its forms are expanded, so one that does not gets no such code.
(defn kernel/unboxed [x]
  (if-let [boxed (if (symbol? x) (in rt/boxing-limit :Boxing/class))]
    ~(if (kernel/tag-entry (kernel/tag ,x) ',boxed) (,in ,x 1) ,x)
    x))

# The code that `body` gives, with each local unboxed under its own name. nil in a program that boxes no integer.
(defn kernel/with-unboxed [operands body]
  (if (in rt/boxing-limit :Boxing/class)
    ~(do ,;(map |~(def ,$ ,(kernel/unboxed $)) (filter symbol? operands)) ,(body))))

# For two longs. A result below 2^53 is exact; a wide operand gives a result that is not a number.
(defn kernel/checked [operator general forms & more]
  (kernel/with-operands
    forms
    (fn [[a b]]
      (def result (gensym))
      ~(do
         (def ,result (,operator ,a ,b))
         (if (,< (,* ,result ,result) 0x400000000000000000000000000) ,result (,general ,a ,b ,;more))))))

(defmacro jolt/+ [& forms] (kernel/checked + clj/+:2 forms))

(defmacro jolt/- [& forms] (kernel/checked - clj/-:2 forms))

(defmacro jolt/long- [& forms] (kernel/checked - rt/subtract-longs forms))

# Adds the stride of a range of longs.
(defmacro jolt/range-next [n stride end]
  (kernel/checked + rt/long-range-next [n stride] end))

(defmacro jolt/* [& forms] (kernel/checked * clj/*:2 forms))

# For a long, and a divisor from 0 up to 2^53.
(defn kernel/divided [operator general forms]
  (kernel/with-operands
    forms
    (fn [[a b]]
      (def divided (if (number? b) [operator a b] ~(if (,> ,b 0) (,operator ,a ,b) (,general ,a ,b))))
      ~(if (,> ,math/inf ,a -1) ,divided (,general ,a ,b)))))

(defmacro jolt/quot [& forms] (kernel/divided div clj/quot forms))

(defmacro jolt/rem [& forms] (kernel/divided mod clj/rem forms))

(defmacro jolt/mod [& forms] (kernel/divided mod clj/mod forms))

# For two longs below 2^52 in magnitude, of which Janet's operators take 30 bits at a time.
(defn kernel/in-halves [operator forms]
  (kernel/with-operands
    forms
    (fn [[a b]]
      (defn half [split] [operator [split a 0x40000000] [split b 0x40000000]])
      [+ [* (half div) 0x40000000] (half mod)])))

(defmacro jolt/bit-and [& forms] (kernel/in-halves band forms))

(defmacro jolt/bit-or [& forms] (kernel/in-halves bor forms))

(defmacro jolt/bit-xor [& forms] (kernel/in-halves bxor forms))

# For any two values. Janet orders all others after numbers.
(defn kernel/if-numbers [a b raw general]
  (defn guard [x form] (if (and (number? x) (not (nan? x))) form ~(if (,<= ,x ,math/inf) ,form ,general)))
  (guard a (guard b raw)))

(defn kernel/compared [operator general forms]
  (kernel/with-operands
    forms
    (fn [[a b]]
      (defn attempt [otherwise] (kernel/if-numbers a b [operator a b] otherwise))
      (attempt (or (kernel/with-unboxed [a b] |(attempt [general a b])) [general a b])))))

(defn kernel/extreme [beats general forms]
  (kernel/with-operands forms (fn [[a b]] (kernel/if-numbers a b ~(if (,beats ,a ,b) ,a ,b) [general a b]))))

(defmacro jolt/max [& forms] (kernel/extreme > clj/max:2 forms))

(defmacro jolt/min [& forms] (kernel/extreme < clj/min:2 forms))

(defmacro jolt/abs [form]
  (kernel/with-operands [form] (fn [[x]] ~(if (,<= ,x ,math/inf) (if (,< ,x 0) (,- 0 ,x) ,x) (,clj/abs ,x)))))

(defmacro jolt/= [& forms] (kernel/compared = clj/=:2 forms))

(defmacro jolt/equal? [& forms]
  (kernel/with-operands
    forms
    (fn [[a b]]
      ~(if (kernel/scalar? ,a) (if (kernel/scalar? ,b) (,= ,a ,b) (,clj/=:2 ,a ,b)) (,clj/=:2 ,a ,b)))))

# For an operand of arithmetic.
(defmacro jolt/not-nil [x]
  ~(or ,x (,clj/+:2 nil 0)))

# Most values differ from a symbol in the slot of its name.
(defmacro jolt/symbol= [& forms]
  (kernel/with-operands forms (fn [[x name]] ~(if (,= (,get ,x 3) (,in ,name 3)) (,clj/=:2 ,x ,name) false))))

(defmacro jolt/< [& forms] (kernel/compared < clj/<:2 forms))

(defmacro jolt/<= [& forms] (kernel/compared <= clj/<=:2 forms))

(defmacro jolt/> [& forms] (kernel/compared > clj/>:2 forms))

(defmacro jolt/>= [& forms] (kernel/compared >= clj/>=:2 forms))

(defmacro jolt/str [& forms]
  (kernel/with-operands
    forms
    (fn [operands]
      ~(kernel/join-text [,;(map |(if (string? $) $ (if (keyword? $) (string ":" $) ~(,clj/str:1 ,$))) operands)]))))

(defmacro jolt/== [& forms] (kernel/compared = clj/==:2 forms))

(defn kernel/parity [form remainder general]
  (kernel/with-operands
    [form]
    (fn [[x]]
      ~(if (kernel/index? ,x 0x20000000000000)
         (,= (,mod ,x 2) ,remainder)
         (,general ,(kernel/unboxed x))))))

(defmacro jolt/even? [form] (kernel/parity form 0 clj/even?))

(defmacro jolt/odd? [form] (kernel/parity form 1 clj/odd?))

(defmacro jolt/as-long [form]
  (kernel/with-operands [form] (fn [[x]] ~(if (kernel/narrow? ,x) ,x (,clj/long ,x)))))

(defmacro jolt/as-int [form]
  (kernel/with-operands [form] (fn [[x]] ~(if (kernel/char? ,x) (kernel/char-code ,x) (,clj/int ,x)))))

(defmacro jolt/box [form]
  (kernel/with-operands [form] (fn [[x]] ~(if (,> ,x (,div ,x 1)) ,x (,rt/box-double ,x)))))

(defmacro jolt/subtrahend [form]
  (kernel/with-operands [form] (fn [[x]] ~(if (,<= ,x ,math/inf) (,* (,- 0 ,x) -1) (,rt/subtrahend ,x)))))

(defmacro jolt/unbox [form]
  (kernel/with-operands [form] (fn [[x]] ~(if (,<= ,x ,math/inf) (,+ ,x 0) (,rt/unbox-double ,x)))))
