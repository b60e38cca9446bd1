# For a tuple, an array map or a record whose slots the compiler knows. A keyword is there only for the reader.

(defmacro jolt/part [v index]
  ~(,get ,v ,(+ index 1)))

(defmacro jolt/field [m _ slot]
  ~(,get ,m ,slot))

# `target` gives the code for the object to change, from the operands before the first keyword.
(defn kernel/set-fields [forms leading target]
  (def copy (gensym))
  (kernel/with-operands
    forms
    (fn [operands]
      ~(do
         (def ,copy ,(target ;(array/slice operands 0 leading)))
         ,;(map (fn [[_ slot x]] [put copy slot x]) (partition 3 (array/slice operands leading)))
         ,copy))))

(defmacro jolt/with [& forms]
  (kernel/set-fields forms 1 (fn [m] [array/slice m])))

(defmacro jolt/with-again [& forms]
  (kernel/set-fields forms 2 (fn [original m] ~(if (,= ,m ,original) (,array/slice ,m) ,m))))

(defmacro jolt/with-owned [& forms]
  (kernel/set-fields forms 2 (fn [owner m]
                               ~(if (,= ,m (,in ,owner :Owner/draft))
                                  ,m
                                  (,in (,put ,owner :Owner/draft (,array/slice ,m)) :Owner/draft)))))
