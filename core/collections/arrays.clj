;; Java arrays. The class of an array is a subtype of JavaArray, made on demand for its component type.
(ns clojure.core)

(defn- throw-bad-array-index [index size]
  (throw (ArrayIndexOutOfBoundsException.
          (k/concat "Index " (k/integer-text index) " out of bounds for length " (k/integer-text size)))))

(defn- array-index [size n]
  (let [index (truncate-index n)]
    (if (k/index? index size) index (throw-bad-array-index index size))))

;; `admit` is nil, or a function that checks a value and gives the form in which it is stored.
;; An array of bytes has `octets`, and its `items` are empty.
(defclass jolt.JavaArray [component items admit size octets] [Cloneable Serializable]
  (seq [this] (if (item-box component) (indexed-seq this 0 1) (live-array-seq items)))
  (count [_] size)
  (itemAt [this index] (aget-boxed this index))
  (clone [this] (k/aset (k/aclone this) :JavaArray/items (k/aclone items)))
  (elementCount [_] size)
  (indexLimit [_] size)
  (elementAt [this index] (aget-boxed this index))
  (lookUp [this key not-found]
    (if-let [index (numeric-key->index key size)] (aget-boxed this index) not-found))
  (holdsKey [this key]
    (if (instance? Number key) (numeric-key->index key size) (throw-no-keys this))))

(definterface java.lang.Cloneable [])

(defclass jolt.ObjectArray [] [JavaArray])

(defn- array-class
  "The class of the arrays of a component type."
  [component]
  (cond
    (k/= component Object) ObjectArray
    (k/table-get component :jolt/array-class) (k/table-get component :jolt/array-class)
    :else (let [code (k/table-get component :jolt/array-code)
                name (k/concat "[" (or code (if (k/= component ObjectArray) (jvm-class-name component) (k/concat "L" (k/type-name component) ";"))))
                base (if (primitive-type? component) (or (k/table-get component :jolt/array-base) JavaArray) ObjectArray)
                made (k/make-type name (k/array base) (k/array) 6)]
            (k/table-put made :jolt/component component)
            (k/table-put made :jolt/array-code name)
            (k/table-put component :jolt/array-class made)
            made)))

(defn- primitive-type? [type]
  (some? (k/table-get type :jolt/admit)))

(extend-class Class
  (getComponentType [this] (component-of this))
  (isArray [this] (some? (.getComponentType this)))
  (isPrimitive [this] (primitive-type? this))
  (arrayType [this] (array-class this)))

(defn- fits-component?
  "True when an array of a class can hold x. A long stands for a narrower integer that the program does not box."
  [component x]
  (or (nil? x)
      (k/instance? component x)
      (and (k/narrow? x) (k/not (boxes-every-integer?)) (subclass? component NarrowInteger))))

(defn- admission [component]
  (cond
    (primitive-type? component) (k/table-get component :jolt/admit)
    (k/= component Object) nil
    :else (let [holds-longs? (k/instance? component 0)]
            (fn [x]
              (cond
                (and holds-longs? (k/narrow? x)) x
                (fits-component? component x) x
                :else (throw (ArrayStoreException. (class-name x))))))))

(defn- raw->array
  "An array of the component type that takes over a raw array, whose items must suit it."
  [component items]
  (if-let [packed (k/table-get component :jolt/packed-array)]
    (packed items)
    (k/make (array-class component) component items (admission component) (k/alength items) nil)))

(defn- ^:inline array-items [array]
  (if (instance? JavaArray array) (.-items ^JavaArray array) (throw-not-an-array array)))

(defn- throw-not-an-array [x]
  (throw (if (nil? x)
           (NullPointerException. "nil where an array is needed")
           (IllegalArgumentException. (k/concat "Argument is not an array: " (class-name x))))))

(defn- array-size [n]
  (let [size (truncate-index n)]
    (if (k/< size 0) (throw (NegativeArraySizeException. (k/integer-text size))) size)))

(defn- filled-items [size x]
  (k/filled-array (array-size size) x))

(defn- ^:template with-known-items
  "Says what kind of array this is, where the compiler can follow that."
  [type array]
  (cond
    (k/known-as? type Integer/TYPE) (ints array)
    (k/known-as? type Long/TYPE) (longs array)
    (k/known-as? type Double/TYPE) (doubles array)
    :else array))

(defn make-array
  "An array of the given component type and size, or nested arrays for several sizes."
  {:sees [:value :object], :makes :state
   :when-known (fn [type size] (with-known-items type (k/as-written)))}
  ([type size]
   (when-not (k/type? type) (throw-wrong-kind type "java.lang.Class"))
   (if-let [blank (k/table-get type :jolt/blank-array)]
     (blank (array-size size))
     (raw->array type (filled-items size (k/table-get type :jolt/zero)))))
  ([type size & more-sizes]
   (raw->array (fold-operands (fn [component _] (array-class component)) type more-sizes)
               (convert-items! (filled-items size nil) (fn [_] (apply make-array type more-sizes))))))

(defn object-array
  "An array of objects: either so many nils, or the items of a collection."
  {:sees [:value :object], :makes :state}
  [size-or-coll]
  (raw->array Object (if (instance? Number size-or-coll) (filled-items size-or-coll nil) (to-raw-array size-or-coll))))

(defn to-array
  "An array of objects that holds the items of coll."
  {:sees [:value :object], :makes :state}
  [coll]
  (cond
    (instance? ObjectArray coll) coll
    (seqable? coll) (raw->array Object (to-raw-array coll))
    :else (throw (RuntimeException. (k/concat "Unable to convert: class " (class-name coll) " to Object[]")))))

(defn to-array-2d
  "An array of arrays of objects, from a collection of collections."
  [coll]
  (raw->array ObjectArray (convert-items! (to-raw-array coll) to-array)))

(defn into-array
  "An array of the items of coll. Its component type is the given one, or else the class of the first item."
  {:sees [:value :object], :makes :state
   :when-known (fn [type coll] (with-known-items type (k/as-written)))}
  ([coll] (into-array (or (class (first coll)) Object) coll))
  ([type coll]
   (raw->array type (convert-items! (to-raw-array coll)
                                    (or (k/table-get type :jolt/admit)
                                        (fn [x]
                                          (if (fits-component? type x)
                                            x
                                            (throw (IllegalArgumentException. "array element type mismatch")))))))))

(defn ^{:operation :size} ^{:returns :index} alength
  "The number of items in an array."
  {:overloads #{:long-result}, :width :int, :sees :object}
  [array]
  (if (instance? JavaArray array) (.-size ^JavaArray array) (throw-not-an-array array)))

(defn aclone
  "A copy of an array."
  [array]
  (array-items array)
  (.clone array))

(defn ^{:operation :item} ^:pure aget
  "The item of an array at index, or of nested arrays at several indexes."
  {:fast-paths [(quick-aget _ _)], :sees [:object :value]}
  ([array index]
   (let [x (k/at (array-items array) index)]
     (if (nil? x)
       (if-let [octet (k/octet-at (.-octets ^JavaArray array) index)]
         (octet->byte octet)
         (when-not (k/index? index (.-size ^JavaArray array))
           (aget array (array-index (.-size ^JavaArray array) index))))
       x)))
  ([array index & indexes] (fold-operands aget (aget array index) indexes)))

(defn ^{:operation :store, :effects true} aset
  "Stores x in an array at index, or in nested arrays at several indexes, and returns x."
  {:fast-paths [(quick-aset _ _ _)], :sees [:object :value :object], :changes :array}
  ([array index x]
   (let [items (array-items array)
         size (.-size ^JavaArray array)
         index (if (k/index? index size) index (array-index size index))]
     (if-let [admit (.-admit ^JavaArray array)]
       (if-let [octets (.-octets ^JavaArray array)]
         (k/set-octet octets index (admit x))
         (k/aset items index (admit x)))
       (k/aset items index x))
     x))
  ([array index next-index x & more] (apply aset (aget array index) next-index x more)))

(defn- check-copyable [source target]
  (let [component (fn [array]
                    (cond
                      (instance? JavaArray array) (.-component ^JavaArray array)
                      (nil? array) (throw-not-an-array array)
                      :else (throw (ArrayStoreException. (k/concat "arraycopy: " (class-name array) " is not an array")))))
        from (component source)
        to (component target)]
    (when (and (not (k/= from to)) (or (primitive-type? from) (primitive-type? to)))
      (throw (ArrayStoreException. "arraycopy: type mismatch")))))

(defn ^{:changes :library} System/arraycopy [^JavaArray source source-start ^JavaArray target target-start length]
  (check-copyable source target)
  (let [start (int source-start), target-start (int target-start), length (int length)
        end (k/+ start length)]
    (when (or (k/< start 0) (k/< target-start 0) (k/< length 0)
              (k/> end (.-size source)) (k/> (k/+ target-start length) (.-size target)))
      (throw (ArrayIndexOutOfBoundsException. "arraycopy: range out of bounds")))
    (if-let [octets (.-octets source)]
      (k/copy-octets (.-octets target) octets target-start start end)
      (let [copied (k/aslice (.-items source) start end)]
        (loop [index 0]
          (when (k/< index length)
            (aset target (k/+ target-start index) (k/aget copied index))
            (recur (k/+ index 1))))))
    nil))
