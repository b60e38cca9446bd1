# Janet orders values of different types by type, numbers first: one instruction tells them apart.
(defmacro kernel/number? [x]
  ~(,< ,x nil))

# Then come nil, booleans, strings, symbols and keywords. No valid text sorts after the byte 0xFF.
(defmacro kernel/scalar? [x]
  ~(,< ,x ,(keyword "\xFF")))

(defn kernel/sorts-between [form low high]
  (kernel/with-operands [form] (fn [[x]] ~(if (,< ,x ',high) (,>= ,x ',low) false))))

(defmacro kernel/string? [x]
  (kernel/sorts-between x "" (symbol "")))

(defmacro kernel/char? [x]
  (kernel/sorts-between x (symbol "") (keyword "")))

(defmacro kernel/keyword? [x]
  (kernel/sorts-between x (keyword "") (keyword "\xFF")))

(defmacro kernel/index? [form size]
  (kernel/with-operands
    [form]
    (fn [[x]] ~(if (,< ,x ,size) (if (,>= ,x 0) (,<= ,x (,div ,x 1)) false) false))))

(defn kernel/narrow? [x]
  (if (< x 9007199254740992)
    (if (<= x (div x 1)) (> x -9007199254740992) false)
    false))

(defn kernel/weak-table []
  (table/weak-keys 8))
