# Inline reads and stores of an array's items. An item that is not nil shows that the index is in range.

(defn kernel/if-item [arr index found general]
  (def item (gensym))
  ~(if (,= nil (def ,item (if (kernel/tag-entry (kernel/tag ,arr) ',jolt.JavaArray) (,get (,in ,arr 2) ,index))))
     ,general
     ,(found item)))

(defmacro jolt/aget [& forms]
  (kernel/with-operands forms (fn [[arr index]] (kernel/if-item arr index identity [clj/aget:2 arr index]))))

(defmacro jolt/aset [& forms]
  (def admit (gensym))
  (kernel/with-operands
    forms
    (fn [[arr index x]]
      (kernel/if-item arr index
                      (fn [_] ~(do (,put (,in ,arr 2) ,index (if (def ,admit (,in ,arr 3)) (,admit ,x) ,x)) ,x))
                      [clj/aset:3 arr index x]))))
