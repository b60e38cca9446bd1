# Inline reads and stores of an array's items. An item that is not nil shows that the index is in range.

# `in-items` and `in-octets` give the code for an item that was found in that kind of storage.
(defn kernel/if-item [arr index in-items in-octets general]
  (def [item octet] [(gensym) (gensym)])
  ~(if (kernel/tag-entry (kernel/tag ,arr) ',jolt.JavaArray)
     (if (,= nil (def ,item (,get (,in ,arr 2) ,index)))
       (if (def ,octet (,get (,in ,arr 5) ,index)) ,(in-octets octet) ,general)
       ,(in-items item))
     ,general))

(defmacro jolt/aget [& forms]
  (kernel/with-operands
    forms
    (fn [[arr index]]
      (kernel/if-item arr index identity (fn [octet] [- [bxor octet 128] 128]) [clj/aget:2 arr index]))))

(defmacro jolt/aset [& forms]
  (def admit (gensym))
  (kernel/with-operands
    forms
    (fn [[arr index x]]
      (kernel/if-item arr index
                      (fn [_] ~(do (,put (,in ,arr 2) ,index (if (def ,admit (,in ,arr 3)) (,admit ,x) ,x)) ,x))
                      (fn [_] ~(do (,put (,in ,arr 5) ,index ((,in ,arr 3) ,x)) ,x))
                      [clj/aset:3 arr index x]))))

# For an array that is known to hold ints, longs or doubles, and for a value that is known to suit it.
(defmacro jolt/item [& forms]
  (kernel/with-operands forms (fn [[arr index]] ~(or (,get (,in ,arr :JavaArray/items) ,index) (,clj/aget:2 ,arr ,index)))))

(defmacro jolt/store [& forms]
  (def items (gensym))
  (kernel/with-operands
    forms
    (fn [[arr index x]]
      ~(if (,get (def ,items (,in ,arr :JavaArray/items)) ,index)
         (do (,put ,items ,index ,x) ,x)
         (,clj/aset:3 ,arr ,index ,x)))))

# For an array of ints, and any long.
(defmacro jolt/store-int [& forms]
  (kernel/with-operands
    forms
    (fn [[arr index x]]
      ~(if (,< (,* ,x ,x) 0x4000000000000000) (jolt/store ,arr ,index ,x) (,clj/aset:3 ,arr ,index ,x)))))

(defmacro jolt/array-size [arr]
  ~(,in ,arr :JavaArray/size))
