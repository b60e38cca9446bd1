(ns clojure.core)

(defn ^{:operation :=} ^:pure ^{:returns :boolean} =
  "True when all the arguments have the same value. Numbers must also be of the same category."
  {:loop-paths [(quick= _ _)]
   :fast-paths [(symbol= _ :symbol)]
   :expands (fn [a b c] (and (= a b) (= b c)))
   :when-known (fn [a b] (if (and (k/simple-literal? a) (k/simple-literal? b)) (k/= a b) (k/as-written)))}
  ([_] true)
  ([a b]
   (cond
     (k/= a b) true
     (k/scalar? a) (cond
                     (k/scalar? b) false
                     (instance? LazySeq b) (.equiv b a)
                     (k/number? a) (if (instance? Number b) (numbers-equiv? a b) false)
                     :else false)
     (instance? ShortVector a) (if (instance? ShortVector b) (short-vectors-equiv? a b) (.equiv a b))
     (instance? Symbol a) (same-symbol? a b)
     :else (if (.sameValue a b) true false)))
  ([a b & more]
   (loop [a a, b b, more (seq more)]
     (if (= a b)
       (if more (recur b (first more) (next more)) true)
       false))))

(defn- ^:inline same-symbol? [^Symbol a ^Symbol b]
  (if (instance? Symbol b)
    (if (k/= (.-name a) (.-name b)) (k/= (.-ns a) (.-ns b)) false)
    false))

(defn- ^:inline same-value?
  "=, without a call when a and b are identical."
  [a b]
  (if (k/= a b) true (= a b)))

(defn ^{:operation :not=} ^:pure ^{:returns :boolean} not=
  "True when some two of the arguments differ in value."
  {:expands (fn [a b c] (or (not= a b) (not= b c)))}
  ([_] false)
  ([a b] (k/not (= a b)))
  ([a b & more] (k/not (apply = a b more))))

(extend-class Object
  (sameValue [this other]
    (if (instance? IPersistentCollection other) (.equiv other this) (.equals this other))))

(extend-class Number
  (sameValue [this other] (if (instance? Number other) (numbers-equiv? this other) false)))

(extend-class IPersistentCollection
  (sameValue [this other] (.equiv this other)))

(defn- host-equals?
  "Java's equality, under which 1 and 1N differ."
  [a b]
  (cond
    (k/= a b) true
    (nil? a) false
    :else (.equals a b)))

(extend-class ASeq
  (equiv [this other] (items-equiv? this other))
  (equals [this other] (same-items? this other host-equals?))
  (hasheq [this] (sequence-hash this))
  (hashCode [this] (ordered-hash-code this)))

(extend-class LazySeq
  (equiv [this other] (items-equiv? this other))
  (equals [this other] (same-items? this other host-equals?))
  (hasheq [this] (sequence-hash this))
  (hashCode [this] (ordered-hash-code this)))

(extend-class PersistentList$EmptyList
  (equiv [this other] (items-equiv? this other))
  (equals [this other] (items-equiv? this other))
  (hasheq [this] (hash-ordered-coll this))
  (hashCode [_] 1))

(defn ^:pure compare
  "A negative number, zero or a positive number as a sorts before, with or after b. nil sorts first."
  {:width :int, :sees :value}
  [a b]
  (cond
    (k/= a b) 0
    (if (k/number? a) (k/number? b) false) (cond (k/< a b) -1 (k/> a b) 1 :else 0)
    (instance? ShortVector a) (if (instance? ShortVector b) (compare-short-vectors a b) (if (nil? b) 1 (.orderAgainst a b)))
    (nil? a) -1
    (nil? b) 1
    :else (.orderAgainst a b)))

(extend-class Object
  (orderAgainst [this other]
    (if (instance? Comparable this) (.compareTo this other) (throw-wrong-kind this "java.lang.Comparable"))))

(extend-class Number
  (orderAgainst [this other] (cond (< this other) -1 (< other this) 1 :else 0)))

(defmacro ^:private order-by-answer
  "The order of a and b, given what the function f has answered for them. Those three are locals."
  [answer f a b]
  `(let [answer# ~answer]
     (cond
       (or (jolt.kernel/= answer# -1) (jolt.kernel/= answer# 1)) answer#
       (jolt.kernel/= answer# true) -1
       (jolt.kernel/= answer# false) (if (~f ~b ~a) 1 0)
       (jolt.kernel/index? answer# 2147483648) answer#
       (instance? Number answer#) (.intValue answer#)
       :else (throw-wrong-kind answer# "java.lang.Number"))))

(defn- compare-with
  "Orders a and b by a Comparator, or by a function that returns a number or says whether a comes first."
  [comparator a b]
  (if (k/fn? comparator)
    (order-by-answer (comparator a b) comparator a b)
    (if (instance? Comparator comparator)
      (.compare comparator a b)
      (throw-wrong-kind comparator "java.util.Comparator"))))

(extend-class AFunction
  (compare [this a b] (compare-with this a b)))
