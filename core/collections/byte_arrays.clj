;; An array of bytes keeps them unsigned in octets, which files and charsets read and write directly.
(ns clojure.core)

(defn- ^:inline octet->byte [octet]
  (k/- (k/bit-xor octet 128) 128))

(defclass jolt.ByteArray [] [JavaArray]
  (seq [this] (indexed-seq this 0 1))
  (itemAt [_ index]
    (let [n (octet->byte (k/octet-at octets index))]
      (if-let [box (item-box component)] (box n) n)))
  (clone [_] (octets->bytes (k/octet-slice octets 0 size))))

(defn- octets->bytes
  "An array of bytes that takes over octets, whose count must not change again."
  [octets]
  (k/make (array-class Byte/TYPE) Byte/TYPE (k/constant (k/array)) (admission Byte/TYPE) (k/octet-count octets) octets))

(defn- bytes->octets
  "The storage of an array of bytes, not a copy."
  [bytes]
  (or (when (instance? JavaArray bytes) (.-octets ^JavaArray bytes))
      (throw-wrong-kind bytes "[B")))

(defn- pack-octets
  "The octets of a raw array of integers, signed or not."
  [items]
  (loop [octets (k/new-octets (k/alength items)), index 0]
    (if (k/< index (k/alength items))
      (recur (k/set-octet octets index (k/aget items index)) (k/+ index 1))
      octets)))

(def Byte/TYPE
  (-> (primitive-type "byte" "B" 0 (admit-integer-below 128))
      (k/table-put :jolt/array-base ByteArray)
      (k/table-put :jolt/blank-array (fn [size] (octets->bytes (k/new-octets size))))
      (k/table-put :jolt/packed-array (fn [items] (octets->bytes (pack-octets items))))))
