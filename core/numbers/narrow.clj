;; Boxed bytes, shorts, ints and floats. The library takes them, but gives longs and doubles. The calls that box those
;; are put into a program by src/passes/keep-widths.ts.
(ns clojure.core)

;; `wide` is the long or double of the same value.
(defclass jolt.NarrowNumber [wide] [Number Comparable]
  (rawDouble [_] (unbox-double wide))
  (longValue [_] (.longValue wide))
  (intValue [_] (.intValue wide))
  (truncatedBig [_] (.truncatedBig wide))
  (toDecimal [_] (.toDecimal wide)))

(defclass jolt.NarrowInteger [] [NarrowNumber]
  (rawDouble [n] (k/+ (widened n) 0))
  (longValue [n] (widened n))
  (intValue [n] (widened n))
  (toString [n] (k/integer-text (widened n)))
  (hashCode [n] (widened n))
  (sameValue [n other] (if (k/number? other) (k/= (widened n) other) (= (widened n) (widened other))))
  (hasheq [n] (hash (widened n))))

(defclass java.lang.Integer [] [NarrowInteger]
  (valueCount [_] 4294967296))

(defclass java.lang.Short [] [NarrowInteger]
  (valueCount [_] 65536)
  (compareTo [n other] (Short/compare n (same-class n other))))

(defclass java.lang.Byte [] [NarrowInteger]
  (valueCount [_] 256)
  (compareTo [n other] (Byte/compare n (same-class n other))))

(defslots Boxing [limit class])

;; The least integer that stays unboxed, and in a program that boxes any, NarrowInteger for core/support to test for.
(def ^:private boxing-limit (k/array 0 nil))

(defn- boxes-every-integer? []
  (k/> (k/aget boxing-limit :Boxing/limit) 0))

;; Small values share their boxes, as on the JVM.
(defmacro ^:private box-integer [type n]
  `(let [shared# (k/constant (k/table))]
     (or (k/table-at shared# ~n)
         (if (if (k/below? ~n (k/aget boxing-limit :Boxing/limit)) (int32? ~n) false)
           (let [box# (k/make ~type ~n)]
             (when (k/< (k/* ~n ~n) 1048576) (k/table-put shared# ~n box#))
             box#)
           ~n))))

;; Each leaves alone what is not of its kind, as a redefined function may return anything.
(defn- ^:numeric box-int [n] (box-integer Integer n))
(defn- ^:numeric box-short [n] (box-integer Short n))
(defn- ^:numeric box-byte [n] (box-integer Byte n))
(defn- ^:numeric box-float [x] (if (double? x) (k/make Float x) x))

(defn- ^:numeric unbox-integer [x]
  (if (instance? NarrowInteger x) (widened x) x))

;; From the name of a primitive type to the function that boxes the items of its arrays and vectors.
(def ^:private item-boxes (k/table))

(defn- keep-widths!
  "What a program that can see widths starts with. One that sees them only in negative integers boxes no others."
  [every-integer?]
  (when every-integer? (k/aset boxing-limit :Boxing/limit 2147483648))
  (k/aset boxing-limit :Boxing/class NarrowInteger)
  (-> item-boxes
      (k/table-put "int" box-int)
      (k/table-put "short" box-short)
      (k/table-put "byte" box-byte)
      (k/table-put "float" box-float))
  nil)

(defn- ^:inline item-box [component]
  (k/table-get item-boxes (k/type-name component)))

(defn- narrowed
  "What a method of the library returns for a value of a primitive type."
  [component x]
  (if-let [box (item-box component)] (box x) x))

(defn- ^:pure aget-boxed
  ([array index]
   (let [x (aget array index)]
     (if-let [box (item-box (.-component ^JavaArray array))] (box x) x)))
  ([array index & indexes] (fold-operands (fn [a b] (aget-boxed a b)) (aget array index) indexes)))

(defn- ^:numeric abs-boxed [x]
  (cond
    (host-number? x) (if (k/< x 0) (k/- 0 x) x)
    (instance? Integer x) (box-int (unchecked-int (abs x)))
    (instance? Float x) (box-float (abs x))
    :else (abs x)))

(defn- remove-object
  "The overload of .remove that takes an item, though the item may be a number."
  [coll x]
  (if (and (k/number? x) (instance? List coll) (k/find-method coll :removeFirstOccurrence:2))
    (.removeFirstOccurrence coll x)
    (.remove coll x)))

(defn- remove-primitive
  "The overload of .remove that takes an index, where there is one."
  [coll x]
  (.remove coll (if (instance? List coll) (widened x) x)))

(def ^:private boxing-twins (k/table))

(defn- boxing-twin
  "The first twin that was offered for f, so that a function has one identity wherever it is named."
  [f twin]
  (or (k/table-get boxing-twins f)
      (do (k/table-put boxing-twins f twin) twin)))

(defn- int-result
  "Boxes what a method such as .size or .length returned, unless the receiver's class gives the name another meaning."
  [receiver n]
  (let [owner (class-name receiver)]
    (if (or (and (k/prefix? "java." owner) (k/not (k/= owner "java.io.File")))
            (k/prefix? "clojure.lang." owner)
            (k/prefix? "jolt." owner)
            (instance? Collection receiver)
            (instance? CharSequence receiver))
      (box-int n)
      n)))

(defn- ^:inspects get-result [receiver x]
  (if (or (instance? AtomicInteger receiver) (instance? TemporalAccessor receiver) (instance? Calendar receiver)
          (instance? Date receiver))
    (box-int x)
    x))

(defn- ^:inspects java-argument
  "A boxed integer as the methods of the receiver take it: unboxed, unless they may keep or compare it as an object."
  [receiver n]
  (if (or (instance? Collection receiver) (instance? Map receiver) (instance? Map$Entry receiver)
          (instance? Number receiver) (instance? AtomicReference receiver) (instance? ThreadLocal receiver)
          (k/not (k/prefix? "java." (class-name receiver))))
    n
    (widened n)))
