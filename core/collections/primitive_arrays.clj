(ns clojure.core)

(defn- primitive-type
  "The Class of a primitive. `code` names its arrays, `zero` fills them, and `admit` checks what they store."
  [name code zero admit]
  (-> (k/make-type name (k/array) (k/array) 1)
      (k/table-put :jolt/array-code code)
      (k/table-put :jolt/zero zero)
      (k/table-put :jolt/admit admit)))

(defn- throw-type-mismatch []
  (throw (IllegalArgumentException. "argument type mismatch")))

(defn- admit-integer-below [limit]
  (let [least (k/- 0 limit)]
    (fn admit [x]
      (if (and (k/below? x limit) (k/>= x least) (whole-raw? x))
        x
        (if (instance? NarrowInteger x) (admit (widened x)) (throw-type-mismatch))))))

(def Short/TYPE (primitive-type "short" "S" 0 (admit-integer-below 32768)))
(def Integer/TYPE (primitive-type "int" "I" 0 (admit-integer-below 2147483648)))
(def Long/TYPE (primitive-type "long" "J" 0 (fn [x] (cond (k/narrow? x) x, (int? x) (widened x), :else (throw-type-mismatch)))))
(def Float/TYPE (primitive-type "float" "F" 0.0 (fn [x] (unchecked-float x))))
(def Double/TYPE (primitive-type "double" "D" 0.0 (fn [x] (double x))))
(def Character/TYPE (primitive-type "char" "C" (k/code-char 0) (fn [x] (if (k/char? x) x (throw-type-mismatch)))))
(def Boolean/TYPE (primitive-type "boolean" "Z" false (fn [x] (if (instance? Boolean x) x (throw-type-mismatch)))))

(defn- primitive-array
  "An array of a primitive type. Its items come from values of class `source`, through convert."
  ([type source convert size-or-coll]
   (if (instance? Number size-or-coll)
     (make-array type size-or-coll)
     (primitive-array type source convert (count size-or-coll) size-or-coll)))
  ([type source convert size x-or-coll]
   (if (k/instance? source x-or-coll)
     (raw->array type (filled-items size (convert x-or-coll)))
     (let [items (filled-items size (k/table-get type :jolt/zero))]
       (loop [index 0, remaining (seq x-or-coll)]
         (if (and remaining (k/< index (k/alength items)))
           (let [x (first remaining)]
             (k/aset items index (if (k/instance? source x) (convert x) (throw-wrong-kind x (k/type-name source))))
             (recur (k/+ index 1) (next remaining)))
           (raw->array type items)))))))

(defn- cast-array [type x]
  (if (or (nil? x) (k/instance? (array-class type) x)) x (throw-wrong-kind x (k/type-name (array-class type)))))

(defn- aset-converted [convert array index more]
  (if (next more)
    (recur convert (aget array index) (first more) (next more))
    (do (aset array index (convert (first more)))
        (first more))))

(defn bytes?
  "True for an array of bytes."
  [x]
  (and (instance? JavaArray x) (some? (.-octets ^JavaArray x))))

(defn boolean-array
  "An array of booleans, of a size or from a collection. Given both, or a size and one value, fills that many."
  {:items :boolean, :sees [:value :object], :makes :state}
  ([size-or-coll] (primitive-array Boolean/TYPE Boolean boolean size-or-coll))
  ([size x-or-coll] (primitive-array Boolean/TYPE Boolean boolean size x-or-coll)))

(defn booleans
  "x, which must be an array of booleans."
  {:items :boolean}
  [x]
  (cast-array Boolean/TYPE x))

(defn aset-boolean
  "Like aset, but first converts the value to a boolean."
  {:sees [:object :value :object], :changes :array}
  [array index x & more]
  (aset-converted boolean array index (cons x more)))

(defn char-array
  "An array of chars, of a size or from a collection. Given both, or a size and one value, fills that many."
  {:items :char, :sees [:value :object], :makes :state}
  ([size-or-coll] (primitive-array Character/TYPE Character char size-or-coll))
  ([size x-or-coll] (primitive-array Character/TYPE Character char size x-or-coll)))

(defn chars
  "x, which must be an array of chars."
  {:items :char}
  [x]
  (cast-array Character/TYPE x))

(defn aset-char
  "Like aset, but first converts the value to a char."
  {:sees [:object :value :object], :changes :array}
  [array index x & more]
  (aset-converted char array index (cons x more)))

(defn byte-array
  "An array of bytes, of a size or from a collection. Given both, or a size and one value, fills that many."
  {:items :byte, :sees [:value :object], :makes :state}
  ([size-or-coll] (primitive-array Byte/TYPE Number unchecked-byte size-or-coll))
  ([size x-or-coll] (primitive-array Byte/TYPE Number unchecked-byte size x-or-coll)))

(defn bytes
  "x, which must be an array of bytes."
  {:items :byte}
  [x]
  (cast-array Byte/TYPE x))

(defn aset-byte
  "Like aset, but first converts the value to a byte."
  {:sees [:object :value :object], :changes :array}
  [array index x & more]
  (aset-converted byte array index (cons x more)))

(defn short-array
  "An array of shorts, of a size or from a collection. Given both, or a size and one value, fills that many."
  {:items :short, :sees [:value :object], :makes :state}
  ([size-or-coll] (primitive-array Short/TYPE Number unchecked-short size-or-coll))
  ([size x-or-coll] (primitive-array Short/TYPE Number unchecked-short size x-or-coll)))

(defn shorts
  "x, which must be an array of shorts."
  {:items :short}
  [x]
  (cast-array Short/TYPE x))

(defn aset-short
  "Like aset, but first converts the value to a short."
  {:sees [:object :value :object], :changes :array}
  [array index x & more]
  (aset-converted short array index (cons x more)))

(defn ^{:array-of :ints} int-array
  "An array of ints, of a size or from a collection. Given both, or a size and one value, fills that many."
  {:items :int, :sees [:value :object], :makes :state}
  ([size-or-coll] (primitive-array Integer/TYPE Number unchecked-int size-or-coll))
  ([size x-or-coll] (primitive-array Integer/TYPE Number unchecked-int size x-or-coll)))

(defn ^{:array-of :ints} ints
  "x, which must be an array of ints."
  {:items :int}
  [x]
  (cast-array Integer/TYPE x))

(defn aset-int
  "Like aset, but first converts the value to an int."
  {:sees [:object :value :object], :changes :array}
  [array index x & more]
  (aset-converted int array index (cons x more)))

(defn ^{:array-of :longs} long-array
  "An array of longs, of a size or from a collection. Given both, or a size and one value, fills that many."
  {:items :long, :sees [:value :object], :makes :state}
  ([size-or-coll] (primitive-array Long/TYPE Number unchecked-long size-or-coll))
  ([size x-or-coll] (primitive-array Long/TYPE Number unchecked-long size x-or-coll)))

(defn ^{:array-of :longs} longs
  "x, which must be an array of longs."
  {:items :long}
  [x]
  (cast-array Long/TYPE x))

(defn aset-long
  "Like aset, but first converts the value to a long."
  {:sees [:object :value :object], :changes :array}
  [array index x & more]
  (aset-converted long array index (cons x more)))

(defn float-array
  "An array of floats, of a size or from a collection. Given both, or a size and one value, fills that many."
  {:items :float, :sees [:value :object], :shows :negatives, :makes :state}
  ([size-or-coll] (primitive-array Float/TYPE Number unchecked-float size-or-coll))
  ([size x-or-coll] (primitive-array Float/TYPE Number unchecked-float size x-or-coll)))

(defn floats
  "x, which must be an array of floats."
  {:items :float}
  [x]
  (cast-array Float/TYPE x))

(defn aset-float
  "Like aset, but first converts the value to a float."
  {:sees [:object :value :object], :changes :array}
  [array index x & more]
  (aset-converted float array index (cons x more)))

(defn ^{:array-of :doubles} double-array
  "An array of doubles, of a size or from a collection. Given both, or a size and one value, fills that many."
  {:items :double, :sees :value, :makes :state}
  ([size-or-coll] (primitive-array Double/TYPE Number double size-or-coll))
  ([size x-or-coll] (primitive-array Double/TYPE Number double size x-or-coll)))

(defn ^{:array-of :doubles} doubles
  "x, which must be an array of doubles."
  {:items :double}
  [x]
  (cast-array Double/TYPE x))

(defn aset-double
  "Like aset, but first converts the value to a double."
  {:sees [:object :value :object], :changes :array}
  [array index x & more]
  (aset-converted double array index (cons x more)))
