# Arithmetic on values of unknown type, written as in Clojure. The operands are evaluated once, in order.
# If they are all of the kind that the macro expects, it uses raw operators; otherwise, Clojure's.

# `janet -k` evaluates it too, as it expands the macros.
(def kernel/general-operators :flycheck
  {'+ clj/+:2 '- clj/-:2 '* clj/*:2 '/ clj//:2 'quot clj/quot 'rem clj/rem 'mod clj/mod})

# `operand` and `operation` give the raw code for each part, and push the checks that it relies on.
(defn kernel/speculate [expression operand operation finish]
  (def setup @[])
  (def checks @[])
  (def seen @{})
  (defn walk [form]
    (if (def general (if (tuple? form) (in kernel/general-operators (in form 0))))
      (let [[raw-a slow-a] (walk (in form 1))
            [raw-b slow-b] (walk (in form 2))]
        [(operation (in form 0) raw-a raw-b checks) [general slow-a slow-b]])
      (let [name (if (indexed? form) (gensym) form)]
        (if (indexed? form) (array/push setup ~(def ,name ,form)))
        [(or (in seen name) (set (seen name) (operand name checks))) name])))
  (def [raw slow] (walk expression))
  (var fast (finish raw))
  (while (def check (array/pop checks))
    (set fast ~(if ,check ,fast)))
  (def result (gensym))
  ~(do ,;setup (if (def ,result ,fast) ,result ,slow)))

(defn kernel/named [form checks]
  (if (tuple? form)
    (let [name (gensym)]
      (array/push checks ~(def ,name ,form))
      name)
    form))

# Operands and products stay below 2^50, so that six more operations stay below 2^53.
(defmacro jolt/ints [expression & trusted]
  (def limit 0x4000000000000)
  (defn operand [x checks]
    (unless (or (index-of x trusted) (and (number? x) (= x (div x 1)) (< (- limit) x limit)))
      (array/push checks ~(,< ,x ,limit) ~(,> ,x ,(- limit)) ~(,<= ,x (,div ,x 1))))
    x)
  (defn operation [operator a b checks]
    (case operator
      '+ [+ a b]
      '- [- a b]
      '* (let [product (kernel/named [* a b] checks)]
           (array/push checks ~(,< (,* ,product ,product) ,(* limit limit)))
           product)
      (let [divisor (kernel/named b checks)]
        (unless (and (number? divisor) (> divisor 0)) (array/push checks ~(,> ,divisor 0)))
        (if (= operator 'mod)
          [mod a divisor]
          (let [dividend (kernel/named a checks)]
            (array/push checks ~(,>= ,dividend 0))
            [(if (= operator 'quot) div mod) dividend divisor])))))
  (kernel/speculate expression operand operation identity))

(defmacro jolt/doubles [expression]
  (defn operand [x checks]
    (kernel/named ~(if (,<= ,x ,math/inf)
                     (if (,> ,x (,div ,x 1)) ,x)
                     (if (,= (,get ,x 0) ',java.lang.Double) (,in ,x 1)))
                  checks))
  (defn operation [operator a b checks]
    (if (= operator '/)
      (let [divisor (kernel/named b checks)]
        (array/push checks ~(,not= ,divisor 0))
        [/ a divisor])
      [(case operator '+ + '- - *) a b]))
  (kernel/speculate expression operand operation kernel/boxing))
