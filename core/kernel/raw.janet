# Janet orders values of different types by type, numbers first: one instruction tells them apart.
(defmacro kernel/number? [x]
  ~(,< ,x nil))

(defn kernel/narrow? [x]
  (if (< x 9007199254740992)
    (if (= x (div x 1)) (> x -9007199254740992) false)
    false))

(defn kernel/weak-table []
  (table/weak-keys 8))
