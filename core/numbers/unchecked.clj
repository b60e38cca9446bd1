;; Arithmetic that wraps at 64 or 32 bits instead of throwing.
(ns clojure.core)

(defmacro ^:private wrapping [raw wide general x y]
  `(narrow-result-or ~raw ~x ~y
                     (let [a# (widened ~x), b# (widened ~y)]
                       (if (if (long? a#) (long? b#) false) (~wide a# b#) (~general a# b#)))))

(defn ^{:operation :wrapping+} unchecked-add
  "The sum of x and y. Longs wrap at 64 bits."
  {:overloads #{:hints :longs :any-double}}
  [x y]
  (wrapping k/+ k/wide-add + x y))

(defn- add-negation [x y]
  (+ x (if (int? y) (k/wide-subtract 0 y) (- y))))

(defn ^{:operation :wrapping-} unchecked-subtract
  "The difference of x and y. Longs wrap at 64 bits."
  {:on-longs unchecked-subtract, :overloads #{:hints :longs :any-double}}
  [x y]
  (wrapping k/- k/wide-subtract add-negation x y))

(defn ^{:operation :wrapping*} unchecked-multiply
  "The product of x and y. Longs wrap at 64 bits."
  {:overloads #{:hints :longs :any-double}}
  [x y]
  (wrapping k/* k/wide-multiply * x y))

(defn ^:numeric unchecked-negate
  "The negation of x. A long wraps at 64 bits."
  {:overloads #{:longs}, :sees :value}
  [x]
  (if (int? x) (unchecked-subtract 0 x) (- x)))

(defn ^{:operation [:wrapping+ 1]} unchecked-inc
  "One more than x. A long wraps at 64 bits."
  {:overloads #{:hints :longs}}
  [x]
  (unchecked-add x 1))

(defn ^{:operation [:wrapping- 1]} unchecked-dec
  "One less than x. A long wraps at 64 bits."
  {:overloads #{:hints :longs}}
  [x]
  (unchecked-subtract x 1))

(defn ^:numeric unchecked-char
  "The character whose code is the low 16 bits of x. A character is returned as it is."
  {:sees :value}
  [x]
  (if (char? x) x (k/code-char (k/bit-and (unchecked-int x) 65535))))

(defn- ^:inline wrap-int [n]
  (k/- (k/mod (k/+ n 2147483648) 4294967296) 2147483648))

(defn ^{:returns :long} unchecked-add-int
  "The sum of two ints, wrapping at 32 bits."
  {:width :int, :sees :value}
  [x y]
  (wrap-int (k/+ (int x) (int y))))

(defn ^{:returns :long} unchecked-subtract-int
  "The difference of two ints, wrapping at 32 bits."
  {:width :int, :sees :value}
  [x y]
  (wrap-int (k/- (int x) (int y))))

(defn ^{:returns :long} unchecked-multiply-int
  "The product of two ints, wrapping at 32 bits."
  {:width :int, :sees :value}
  [x y]
  (let [a (int x), b (int y)]
    (wrap-int (k/+ (k/shift-left (wrap-int (k/* a (k/shift-right b 16))) 16) (k/* a (k/bit-and b 65535))))))

(defn ^{:returns :long} unchecked-divide-int
  "The quotient of two ints, wrapping at 32 bits."
  {:width :int, :sees :value}
  [x y]
  (wrap-int (quot (int x) (int y))))

(defn ^{:returns :long} unchecked-negate-int
  "The negation of an int, wrapping at 32 bits."
  {:width :int, :sees :value}
  [x]
  (unchecked-subtract-int 0 x))

(defn ^{:returns :long} unchecked-inc-int
  "One more than an int, wrapping at 32 bits."
  {:width :int, :sees :value}
  [x]
  (unchecked-add-int x 1))

(defn ^{:returns :long} unchecked-dec-int
  "One less than an int, wrapping at 32 bits."
  {:width :int, :sees :value}
  [x]
  (unchecked-subtract-int x 1))

(defn ^{:returns :long} unchecked-remainder-int
  "The remainder of dividing two ints, with the sign of x."
  {:width :int, :sees :value}
  [x y]
  (rem (int x) (int y)))
