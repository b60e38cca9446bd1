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

(defn- items->janet
  "Takes over a raw array."
  [items mutable?]
  (convert-from! items 0 (fn [item] (to-janet item mutable?)))
  (if mutable? items (k/janet-tuple items)))

(defn- entries->janet
  "entries is a raw array of each key, and then its value."
  [entries mutable?]
  (let [table (k/table)]
    (loop [index 0]
      (when (k/< index (k/alength entries))
        (let [janet-key (to-janet (k/aget entries index) false)]
          (when (or (nil? janet-key) (k/not (k/= janet-key janet-key)))
            (throw (IllegalArgumentException. "Janet has no nil or NaN keys")))
          (when (some? (k/table-get table janet-key))
            (throw (IllegalArgumentException. "Two keys of the map are the same key in Janet")))
          (k/table-put table janet-key (to-janet (k/aget entries (k/+ index 1)) mutable?))
          (recur (k/+ index 2)))))
    (if mutable? table (k/janet-struct table))))

(defn- keys-and-vals [m]
  (reduce (fn [entries entry] (k/apush (k/apush entries (key entry)) (val entry))) (k/array) (seq m)))

(defn- call-janet-function [f args]
  (convert-from! args 0 (fn [arg] (to-janet arg false)))
  ;; The call may wait, or start a process that shares the output.
  (k/flush-out)
  (from-janet (k/apply f args)))

(defn- call-with-array [f args]
  (apply-to f (array-seq args 0)))

(defn- call-for-janet [f args]
  (to-janet (call-with-array f (convert-from! args 0 from-janet)) false))

(defn- call-fn-for-janet [f args]
  (to-janet (k/apply f (convert-from! args 0 from-janet)) false))

(defn- compound->janet
  "For a collection or a callable, which may be several of these at once."
  [x mutable?]
  (cond
    (or (instance? Map x) (instance? IPersistentMap x)) (entries->janet (keys-and-vals x) mutable?)
    (or (instance? Collection x) (instance? IPersistentCollection x) (instance? Sequential x) (instance? JavaArray x))
    (items->janet (seq->array x) mutable?)

    :else (k/counterpart x :janet call-for-janet)))

;; Each kind has a method, so that a program with none of these links no sequences.
(extend-class Map (toJanet [this mutable?] (compound->janet this mutable?)))
(extend-class Collection (toJanet [this mutable?] (compound->janet this mutable?)))
(extend-class IPersistentCollection (toJanet [this mutable?] (compound->janet this mutable?)))
(extend-class Sequential (toJanet [this mutable?] (compound->janet this mutable?)))
(extend-class JavaArray (toJanet [this mutable?] (compound->janet this mutable?)))
(extend-class IFn (toJanet [this mutable?] (compound->janet this mutable?)))

(extend-class Object
  ;; A Janet array that started with a class would pass for an instance of it.
  (toJanet [this _] (if (k/type? this) (k/type-name this) (do (k/conceal-types) this))))

(extend-class AFunction
  (toJanet [this _] (k/counterpart this :janet call-fn-for-janet)))

(extend-class Keyword
  (toJanet [this _] this))

(extend-class Symbol
  (toJanet [^Symbol this _] (k/janet-symbol (qualified-text (.-ns this) (.-name this)))))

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
  (when janet-calls (k/janet-binding name)))

(defn- janet-value [name]
  (from-janet (janet-binding name)))

(defn- janet [name & args]
  (let [callee (janet-binding name)]
    (if (k/fn? callee)
      (call-janet-function callee (seq->array args))
      (apply-to (from-janet callee) args))))

(defn- import-janet [label path]
  (when janet-calls (k/janet-import label path)))
