# Arithmetic on values of unknown type, written as in Clojure. The operands are evaluated once, in order.
# If they are all of the kind that the macro expects, it uses raw operators; otherwise, Clojure's.

# `janet -k` evaluates these too, as it expands the macros. The linker takes those whose operator the program has.
(def kernel/general-operators :flycheck @{})
(def kernel/general:+ :flycheck (put kernel/general-operators '+ clj/+:2))
(def kernel/general:- :flycheck (put kernel/general-operators '- clj/-:2))
(def kernel/general:* :flycheck (put kernel/general-operators '* clj/*:2))
(def kernel/general:/ :flycheck (put kernel/general-operators '/ clj//:2))
(def kernel/general:quot :flycheck (put kernel/general-operators 'quot clj/quot))
(def kernel/general:rem :flycheck (put kernel/general-operators 'rem clj/rem))
(def kernel/general:mod :flycheck (put kernel/general-operators 'mod clj/mod))

# `operand` and `operation` give the raw code for each part. They push the statements that it relies on, and the
# tests, each in an array. `finish` gives the statement that sets the result and breaks.
# A `while` that never repeats is the one way to leave nested tests in a single jump.
# `retry` may give other code than the general operators, from the expression with each operand named.
(defn kernel/speculate [expression operand operation finish &opt retry]
  (def setup @[])
  (def steps @[])
  (def seen @{})
  (defn walk [form]
    (def head (if (tuple? form) (get form 0)))
    (def names-general? (index-of head '[jolt/abs-of jolt/min-of jolt/max-of jolt/sum-of]))
    (if (def general (if names-general? (last form) (get kernel/general-operators head)))
      (let [parts (map walk (tuple/slice form 1 (if names-general? -2 -1)))
            [raws slows nameds] (map tuple ;parts)
            # A trace places an operation that fails by where it is written.
            placed |(tuple/setmap $ ;(tuple/sourcemap form))]
        [(operation head (in raws 0) (get raws 1) steps)
         (placed [general ;slows])
         (placed [head ;nameds ;(if names-general? [general] [])])])
      (let [name (if (indexed? form) (gensym) form)]
        (if (indexed? form) (array/push setup ~(def ,name ,form)))
        [(or (in seen name) (set (seen name) (operand name form steps))) name name])))
  (def [raw general named] (walk expression))
  (def slow (or (if retry (retry named)) general))
  (def result (gensym))
  (var fast (finish raw result steps))
  (while (def step (array/pop steps))
    (set fast (if (array? step) ~(if ,(in step 0) ,fast) ~(do ,step ,fast))))
  ~(do ,;setup (var ,result nil) (while true ,fast (set ,result ,slow) (break)) ,result))

(defn kernel/named [form steps]
  (if (tuple? form)
    (let [name (gensym)]
      (array/push steps ~(def ,name ,form))
      name)
    form))

(defmacro jolt/small? [& names]
  ~(and ,;(map |~(kernel/index? ,$ 0x4000000000000) names)))

(defmacro jolt/large? [natural]
  ~(,>= ,natural 0x4000000000000))

# Marks an operand of jolt/ints as one, though it looks like more of the expression.
(defmacro jolt/long [form] form)

# Marks an operand of jolt/ints as known to be small.
(defmacro jolt/small [form] form)

# Operands and products stay below 2^50, so that six sums or differences stay below 2^53.
# An operand in a `jolt/small`, or one of `trusted`, is known to.
(defn kernel/ints [expression trusted &opt retry]
  (def limit 0x4000000000000)
  (def checked-limit (/ limit 8))
  (def checked @[])
  (defn operand [x form _]
    (unless (or (index-of x trusted)
                (= 'jolt/small (get form 0))
                (and (number? x) (= x (div x 1)) (< (- limit) x limit)))
      (array/push checked x))
    x)
  (defn operation [operator a b steps]
    (case operator
      '+ [+ a b]
      'jolt/sum-of [+ a b]
      '- [- a b]
      'jolt/abs-of (let [x (kernel/named a steps)] ~(if (,< ,x 0) (,- 0 ,x) ,x))
      'jolt/min-of (let [x (kernel/named a steps) y (kernel/named b steps)] ~(if (,< ,x ,y) ,x ,y))
      'jolt/max-of (let [x (kernel/named a steps) y (kernel/named b steps)] ~(if (,> ,x ,y) ,x ,y))
      '* (let [product (kernel/named [* a b] steps)]
           (array/push steps @[~(,< (,* ,product ,product) ,(* limit limit))])
           product)
      (let [divisor (kernel/named b steps)]
        (unless (and (number? divisor) (> divisor 0)) (array/push steps @[~(,> ,divisor 0)]))
        (case operator
          'mod [mod a divisor]
          '/ (let [dividend (kernel/named a steps)]
               (array/push steps @[~(,= (,mod ,dividend ,divisor) 0)])
               [/ dividend divisor])
          (let [dividend (kernel/named a steps)]
            (array/push steps @[~(,> ,dividend -1)])
            [(if (= operator 'quot) div mod) dividend divisor])))))
  # With each operand bounded above, a bound on their sum is one on each.
  (defn finish [raw result steps]
    (defn total [forms] (if (= 1 (length forms)) (in forms 0) [+ ;forms]))
    (unless (empty? checked)
      (array/insert steps 0
                    ;(map |@[[< $ checked-limit]] checked)
                    @[[> (total checked) (- checked-limit)]]
                    @[[= (total (map |[mod $ 1] checked)) 0]]))
    ~(do (set ,result ,raw) (break)))
  (kernel/speculate expression operand operation finish (if retry |(retry $ checked))))

# In a program that boxes integers, it tries again with their plain values, unless the result could be one of them.
(defmacro jolt/ints [expression & trusted]
  (def gives-operand? (index-of (in expression 0) '[jolt/min-of jolt/max-of]))
  (kernel/ints expression trusted
               (unless gives-operand? (fn [named checked] (kernel/with-unboxed checked |(kernel/ints named trusted))))))

# A fraction that one sum, difference or product gives is right whatever kind its operands were.
(defmacro jolt/doubles [expression]
  (def is-single (and (not= '/ (in expression 0))
                      (not (find |(get kernel/general-operators (get $ 0)) (tuple/slice expression 1)))))
  (defn operand [x _ steps]
    (def raw (gensym))
    (array/push steps
                ~(var ,raw ,x)
                ~(if (,<= ,raw ,math/inf)
                   ,(unless is-single ~(if (,<= ,raw (,div ,raw 1)) (set ,raw nil)))
                   (set ,raw (if (,= (,get ,raw 0) ',java.lang.Double) (,in ,raw 1))))
                @[raw])
    raw)
  (defn operation [operator a b steps]
    (if (= operator '/)
      (let [divisor (kernel/named b steps)]
        (array/push steps @[~(,not= ,divisor 0)])
        [/ a divisor])
      [(case operator '+ + '- - *) a b]))
  (defn finish [raw result _]
    ~(do
       (set ,result ,raw)
       (if (,> ,result (,div ,result 1)) (break))
       ,(unless is-single ~(do (set ,result (,rt/box-double ,result)) (break)))))
  (kernel/speculate expression operand operation finish))
