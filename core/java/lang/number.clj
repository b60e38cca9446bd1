;; What every number can do, and the class Boolean.
(ns clojure.core)

(defn- same-class [n other]
  (if (k/= (k/type-of n) (k/type-of other)) other (throw-wrong-kind other (class-name n))))

(extend-class Number
  (intValue [n] (wrap-signed 2147483648 (.longValue n)))
  (shortValue [n] (unchecked-short n))
  (byteValue [n] (unchecked-byte n))
  (doubleValue [n] (double n))
  (floatValue [n] (unchecked-float n))
  (equals [n other] (and (k/= (k/type-of n) (k/type-of other)) (k/= (number-order n other) 0)))
  (compareTo [n other] (number-order n (same-class n other))))

(extend-class Long
  (longValue [n] n))

(extend-class Double
  (longValue [x] (raw->long (unbox-double x)))
  (intValue [x] (raw->int (unbox-double x))))

(extend-class Boolean
  (booleanValue [x] x)
  (toString [x] (if x "true" "false"))
  (hashCode [x] (if x 1231 1237))
  (compareTo [x other] (Boolean/compare x other)))

(def Boolean/TRUE true)
(def Boolean/FALSE false)

(defn ^{:returns :boolean} Boolean/parseBoolean [text]
  (and (k/string? text) (k/ascii? text) (k/= (k/ascii-lower text) "true")))

(defn ^{:returns :boolean} Boolean/valueOf [x]
  (or (k/= x true) (Boolean/parseBoolean x)))

(defn Boolean/new [x] (Boolean/valueOf x))
(defn Boolean/toString [x] (.toString x))
(defn Boolean/hashCode [x] (.hashCode x))

(defn Boolean/compare [x y]
  (cond
    (k/= x y) 0
    (instance? Boolean y) (if x 1 -1)
    :else (throw-wrong-kind y "java.lang.Boolean")))
