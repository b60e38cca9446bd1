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

(defmacro kernel/narrow? [form]
  (kernel/with-operands [form] (fn [[x]] ~(if (,> 0x20000000000000 ,x -0x20000000000000) (,= (,mod ,x 1) 0) false))))

(defn kernel/weak-table []
  (table/weak-keys 8))
