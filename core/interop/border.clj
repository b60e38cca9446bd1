;; What happens to values as they cross between Clojure and Janet.
(ns clojure.core)

(defn- from-janet
  "Shallow, as Janet's collections convert each item when it is read."
  [x]
  (let [kind (k/janet-kind x)]
    (cond
      (k/= kind :symbol) (let [text (k/janet-text x)] (k/make Symbol nil (text-namespace text) (text-name text)))
      (k/= kind :core/s64) (k/janet-long x)
      (or (k/= kind :function) (k/= kind :cfunction)) (k/counterpart x :clojure call-janet-function)
      :else x)))

(defn- to-janet [x mutable?]
  (cond
    (k/char? x) (k/concat x)
    (k/scalar? x) x
    :else (.toJanet x mutable?)))

(defn- items->janet [coll mutable?]
  (let [items (convert-items! (seq->array coll) (fn [item] (to-janet item mutable?)))]
    (if mutable? items (k/janet-tuple items))))

(defn- entries->janet [m mutable?]
  (loop [table (k/table), entries (seq m)]
    (if entries
      (let [janet-key (to-janet (key (first entries)) false)]
        (when (or (nil? janet-key) (k/not (k/= janet-key janet-key)))
          (throw (IllegalArgumentException. "Janet has no nil or NaN keys")))
        (when (some? (k/table-get table janet-key))
          (throw (IllegalArgumentException. "Two keys of the map are the same key in Janet")))
        (recur (k/table-put table janet-key (to-janet (val (first entries)) mutable?)) (next entries)))
      (if mutable? table (k/janet-struct table)))))

(defn- call-janet-function [f args]
  (convert-items! args (fn [arg] (to-janet arg false)))
  ;; The call may wait, or start a process that shares the output.
  (k/flush-out)
  (from-janet (k/apply f args)))

(defn- call-with-array [f args]
  (apply-to f (array-seq args 0)))

(defn- call-for-janet [f args]
  (to-janet (call-with-array f (convert-items! args from-janet)) false))

(extend-class Object
  (toJanet [this mutable?]
    (cond
      (or (instance? Map this) (instance? IPersistentMap this)) (entries->janet this mutable?)
      (or (instance? Collection this) (instance? IPersistentCollection this) (instance? Sequential this)
          (k/prefix? "[" (class-name this)))
      (items->janet this mutable?)

      (instance? Symbol this) (k/janet-symbol (.toString this))
      (instance? IFn this) (k/counterpart this :janet call-for-janet)
      ;; A Janet array that started with a class would pass for an instance of it.
      (k/type? this) (k/type-name this)
      :else (do (k/conceal-types) this))))

(extend-class ByteArray
  (toJanet [this _] (k/octet-slice (bytes->octets this) 0 (alength this))))

(extend-class UUID
  (toJanet [this _] (.toString this)))

(extend-class File
  (toJanet [this _] (.toString this)))

(extend-class Path
  (toJanet [this _] (.toString this)))

(extend-class URI
  (toJanet [this _] (.toString this)))

(extend-class TimeValue
  (toJanet [this _] (.toString this)))

(extend-class Date
  (toJanet [this _] (.toString (Instant/ofEpochMilli (.getTime this)))))

(extend-class Number
  (toJanet [this _] (unbox-double this)))

(extend-class Long
  (toJanet [this _] this))

(extend-class BigInt
  (toJanet [this _] (if (<= Long/MIN_VALUE this Long/MAX_VALUE) (long this) (unbox-double this))))

(extend-class BigInteger
  (toJanet [this _] (.toJanet (bigint this) false)))

;; What the compiler makes of janet/name, and of a Janet module's names.

(defn- janet-binding [name]
  (when janet-classes (k/janet-binding name)))

(defn- janet-value [name]
  (from-janet (janet-binding name)))

(defn- janet [name & args]
  (let [callee (janet-binding name)]
    (if (k/fn? callee)
      (call-janet-function callee (seq->array args))
      (apply-to (from-janet callee) args))))

(defn- import-janet [label path]
  (k/janet-import label path))
