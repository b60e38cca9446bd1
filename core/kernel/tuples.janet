# The var keeps Janet from folding the tuple into a constant, which every evaluation would share.
(defmacro kernel/tuple [of & slots]
  (def tag (gensym))
  ~(do (var ,tag ,of) [,tag ,;slots]))

(defmacro kernel/tuple-of [of items]
  ~[,of (splice ,items)])

(defmacro kernel/tuple-with [start x]
  (kernel/with-operands [start x] (fn [[start x]] ~[(splice ,start) ,x])))

(defmacro kernel/freeze [items]
  ~[(splice ,items)])

# Janet has no test of a tuple's address. But its source position can be set, and only the same tuple shows that.
(defn kernel/same-address? [a b]
  (if (if (= (type a) :tuple) (kernel/type? (get a 0)))
    (do
      (tuple/setmap a 0 0)
      (tuple/setmap b 1 0)
      (= 1 (in (tuple/sourcemap a) 0)))
    true))

(defmacro kernel/identical? [& forms]
  (kernel/with-operands
    forms
    (fn [[a b]] ~(if (,= ,a ,b) (if (kernel/scalar? ,a) true (,kernel/same-address? ,a ,b)) false))))

(defn kernel/index-with-room [index room]
  (merge-into (kernel/table-with-room room) index))

(defmacro kernel/tuples-are-keys? [] true)

(defmacro kernel/ordered-key [items] items)

(defmacro kernel/unordered-key [pairs]
  ~(,struct (splice ,pairs)))
