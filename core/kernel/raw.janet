# Janet orders values of different types by type, numbers first: one instruction tells them apart.
(defmacro kernel/number? [x]
  ~(,< ,x nil))

# Then come nil, booleans, strings, symbols and keywords. No valid text sorts after the byte 0xFF.
(defmacro kernel/scalar? [x]
  ~(,< ,x ,(keyword "\xFF")))

(defn kernel/of-kind [kind x]
  ~(,>= ',(kind "\xFF") ,x ',(kind "")))

(defmacro kernel/string? [x]
  (kernel/of-kind string x))

(defmacro kernel/char? [x]
  (kernel/of-kind symbol x))

(defmacro kernel/keyword? [x]
  (kernel/of-kind keyword x))

(defmacro kernel/index? [form size]
  (kernel/with-operands [form] (fn [[x]] ~(if (,> ,size ,x -1) (,= (,mod ,x 1) 0) false))))

(defn kernel/narrow? [x]
  (if (< x 9007199254740992)
    (if (<= x (div x 1)) (> x -9007199254740992) false)
    false))

(defn kernel/weak-table []
  (table/weak-keys 8))
