# Janet orders values of different types by type, numbers first: one instruction tells them apart.
(defmacro kernel/number? [x]
  ~(,< ,x nil))

# Then come nil, booleans, strings, symbols and keywords. No valid text sorts after the byte 0xFF.
(defmacro kernel/scalar? [x]
  ~(,< ,x ,(keyword "\xFF")))

# Comparing with a value of another type reads no bytes.
(defn kernel/between-kinds [lowest form beyond]
  (kernel/with-operands [form] (fn [[x]] ~(if (,< ,x ',(beyond "")) (,>= ,x ',(lowest "")) false))))

(defmacro kernel/string? [x]
  (kernel/between-kinds string x symbol))

(defmacro kernel/char? [x]
  (kernel/between-kinds symbol x keyword))

(defmacro kernel/keyword? [x]
  ~(,>= ,(keyword "\xFF") ,x ,(keyword "")))

(defmacro kernel/index? [form size]
  (kernel/with-operands [form] (fn [[x]] ~(if (,> ,size ,x -1) (,= (,mod ,x 1) 0) false))))

(defmacro kernel/narrow? [form]
  (kernel/with-operands [form] (fn [[x]] ~(if (,> 0x20000000000000 ,x -0x20000000000000) (,= (,mod ,x 1) 0) false))))

(defmacro kernel/table-with-room [room]
  ~(,table/new ,(if (number? room) (* 2 room) [* room 2])))

(defn kernel/weak-table []
  (table/weak-keys 8))

(defn kernel/asplice [items start count added]
  (array/insert (if (> count 0) (array/remove items start count) items) start ;added)
  nil)

# Each partial product stays below 2^53.
(defmacro kernel/multiply-int32 [form factor]
  (kernel/with-operands
    [form]
    (fn [[a]]
      (def high ~(,* (,band ,a 0xFFFF) ,(- factor (mod factor 0x10000))))
      ~(,- (,mod (,+ ,high (,* ,a ,(mod factor 0x10000)) 0x80000000) 0x100000000) 0x80000000))))

(defmacro kernel/aremove-pair [items index]
  ~(,array/remove ,items ,index 2))

(defmacro kernel/atruncate [items index]
  ~(,array/remove ,items ,index 2))

(defmacro kernel/array-with [items x]
  (kernel/with-operands [items x] (fn [[items x]] ~@[(splice ,items) ,x])))
