# Inline reads and updates of the commonest collections. Each falls back on the library.

(defmacro jolt/as-map [form]
  (kernel/with-operands [form] (fn [[x]] ~(if (,get (,get ,x 0) ',clojure.lang.ISeq) (,rt/as-map ,x) ,x))))

(defmacro jolt/take-over [form]
  (kernel/with-operands [form] (fn [[box]] ~(if (,= (,get ,box 0) ',jolt.Handoff) (,array/pop ,box) ,box))))

# Each site keeps its key's slot by a map's layout, and by a record's type.
(defmacro jolt/get [form key]
  (def [by-layout by-type slot] [@{} @{} (gensym)])
  (kernel/with-operands
    [form]
    (fn [[m]]
      ~(if (def ,slot (,in ',by-layout (,get ,m 2)))
         (,get ,m ,slot)
         (if (def ,slot (,in ',by-type (,get ,m 0)))
           (,in ,m ,slot)
           (,rt/get-and-remember ,m ,key ',by-layout ',by-type))))))

# Sets several keywords with one copy, where the map has them all.
(defmacro jolt/assoc [& forms]
  (def [by-layout slots copy] [@{} (gensym) (gensym)])
  (kernel/with-operands
    forms
    (fn [[m & keyvals]]
      (def pairs (partition 2 keyvals))
      (def names (map (fn [_] (gensym)) pairs))
      ~(if (def ,slots (,in ',by-layout (,get ,m 2)))
         (let [[,;names] ,slots]
           (if (and ,;(map |~(kernel/identical? (,in ,m ,$0) ,(in $1 1)) names pairs))
             ,m
             (let [,copy (,array/slice ,m)]
               ,;(map |~(,put ,copy ,$0 ,(in $1 1)) names pairs)
               ,copy)))
         (,rt/assoc-and-remember ,m @[,;keyvals] ',by-layout)))))

# Something for a pattern to take apart: after its slot 0 come the first `count` items, or all that there are.
(defmacro jolt/items [form count]
  (kernel/with-operands
    [form]
    (fn [[coll]]
      ~(if (,= (,get ,coll 0) ',jolt.ShortVector)
         ,coll
         (if (,= (,get ,coll 0) ',clojure.lang.MapEntry) ,coll (,rt/leading-items ,coll ,count))))))

(defn kernel/unless-nil [quick general]
  (def item (gensym))
  ~(if (,= nil (def ,item ,quick)) ,general ,item))

# Code for the item of a vector at any index, or else `otherwise`. nil says nothing.
(defn kernel/vector-item [coll index &opt otherwise]
  ~(if (,= (,get ,coll 0) ',jolt.LongVector)
     (,get (,in ,coll :Versioned/cells) ,index)
     (if (,= (,get ,coll 0) ',jolt.ShortVector)
       (,get ,coll (,get ',rt/item-slots ,index))
       ,otherwise)))

(defmacro jolt/nth [& forms]
  (def plain (gensym))
  (kernel/with-operands
    forms
    (fn [[coll index & default]]
      (defn look-up [at general]
        (kernel/unless-nil (kernel/vector-item coll at ~(if (kernel/string? ,coll) (kernel/char-at ,coll ,at))) general))
      (def general [(if (empty? default) clj/nth:2 clj/nth:3) coll index ;default])
      (def unboxed (kernel/unboxed index))
      (look-up index (if (= unboxed index) general ~(do (def ,plain ,unboxed) ,(look-up plain general)))))))

(defmacro jolt/call-vector [& forms]
  (kernel/with-operands forms (fn [[v index]] (kernel/unless-nil (kernel/vector-item v index) ['jolt/call v index]))))

# For a hash map or set. `found` gives the code for a key that is in its index, from the cells and the position.
(defn kernel/if-indexed [store key found missing]
  (def [cells position] [(gensym) (gensym)])
  ~(if (def ,position (,get (,get (def ,cells (,in ,store :Versioned/cells)) :Cells/index) ,key))
     ,(found cells position)
     ,missing))

(defn kernel/stored [coll key default otherwise]
  (defn at [offset]
    (kernel/if-indexed coll key
                       (fn [cells position] [in cells (if (= offset 0) position [+ position offset])])
                       [rt/stored-unless-absent coll key offset default]))
  ~(if (,= (,get ,coll 0) ',clojure.lang.PersistentHashMap)
     ,(at 1)
     ,(otherwise (fn [general] ~(if (,= (,get ,coll 0) ',clojure.lang.PersistentHashSet) ,(at 0) ,general)))))

(defmacro jolt/look-up [& forms]
  (kernel/with-operands
    forms
    (fn [[coll key & default]]
      (def general [(if (empty? default) clj/get:2 clj/get:3) coll key ;default])
      (kernel/stored coll key (first default) |(kernel/unless-nil (kernel/vector-item coll key) ($ general))))))

(defmacro jolt/call-table [& forms]
  (kernel/with-operands forms (fn [[coll key]] (kernel/stored coll key nil |($ ['jolt/call coll key])))))

(defmacro jolt/contains? [& forms]
  (kernel/with-operands
    forms
    (fn [[coll key]]
      ~(if (if (,= (,get ,coll 0) ',clojure.lang.PersistentHashSet) true (,= (,get ,coll 0) ',clojure.lang.PersistentHashMap))
         ,(kernel/if-indexed coll key (fn [&] true) [rt/holds-unless-absent? coll key])
         (,clj/contains? ,coll ,key)))))

(defn kernel/tuple-slot [form slot general]
  (kernel/with-operands
    [form]
    (fn [[coll]]
      ~(if (,= (,get ,coll 0) ',jolt.ShortVector)
         (,get ,coll ,slot)
         (if (,= (,get ,coll 0) ',clojure.lang.MapEntry) (,in ,coll ,slot) (,general ,coll))))))

(defmacro jolt/first [form] (kernel/tuple-slot form 1 clj/first))

(defmacro jolt/second [form] (kernel/tuple-slot form 2 clj/second))

(defmacro jolt/peek [form]
  (kernel/with-operands
    [form]
    (fn [[v]]
      (kernel/unless-nil ~(if (,= (,get ,v 0) ',jolt.LongVector)
                            (,get (,in ,v :Versioned/cells) (,- (,in ,v :Versioned/size) 1))
                            (if (,= (,get ,v 0) ',jolt.ShortVector) (if (,> (,length ,v) 1) (,in ,v (,- (,length ,v) 1)))))
                         [clj/peek v]))))

(defn kernel/if-draft-vector [owner coll quick general]
  ~(if (if (,= (,get ,coll 0) ',jolt.LongVector) (,= ,coll (,in ,owner :Owner/draft))) ,quick ,general))

(defmacro jolt/conj-owned [& forms]
  (def size (gensym))
  (kernel/with-operands
    forms
    (fn [[owner v x]]
      (kernel/if-draft-vector owner v
                              ~(do
                                 (def ,size (,in ,v :Versioned/size))
                                 (,put (,in ,v :Versioned/cells) ,size ,x)
                                 (,put ,v :Versioned/size (,+ ,size 1))
                                 ,v)
                              [rt/conj-owned owner v x]))))

(defmacro jolt/assoc-owned [& forms]
  (def cells (gensym))
  (kernel/with-operands
    forms
    (fn [[owner v index x]]
      (def general [rt/assoc-owned owner v index x])
      (kernel/if-draft-vector owner v
                              ~(if (,= nil (,get (def ,cells (,in ,v :Versioned/cells)) ,index)) ,general (do (,put ,cells ,index ,x) ,v))
                              general))))

(defmacro jolt/count [form]
  (kernel/with-operands
    [form]
    (fn [[coll]]
      ~(if (,= (,get ,coll 0) ',jolt.LongVector)
         (,in ,coll 3)
         (if (,= (,get ,coll 0) ',jolt.ShortVector) (,- (,length ,coll) 1) (,clj/count ,coll))))))
