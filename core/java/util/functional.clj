;; Java's functional interfaces. The library calls what it is given, so an instance of one can be called like a function.
(ns clojure.core)

(definterface java.util.function.Function []
  (invoke [this x] (.apply this x)))
(definterface java.util.function.BiFunction []
  (invoke [this x y] (.apply this x y)))
(definterface java.util.function.UnaryOperator [Function])
(definterface java.util.function.BinaryOperator [BiFunction])
(definterface java.util.function.Predicate []
  (invoke [this x] (.test this x)))
(definterface java.util.function.BiPredicate []
  (invoke [this x y] (.test this x y)))
(definterface java.util.function.Consumer []
  (invoke [this x] (.accept this x)))
(definterface java.util.function.BiConsumer []
  (invoke [this x y] (.accept this x y)))
(definterface java.util.function.Supplier []
  (invoke [this] (.get this)))
(definterface java.util.function.IntFunction []
  (invoke [this x] (.apply this x)))
(definterface java.util.function.IntPredicate []
  (invoke [this x] (.test this x)))
(definterface java.util.function.IntConsumer []
  (invoke [this x] (.accept this x)))
(definterface java.util.function.IntUnaryOperator []
  (invoke [this x] (.applyAsInt this x)))
(definterface java.util.function.IntBinaryOperator []
  (invoke [this x y] (.applyAsInt this x y)))
(definterface java.util.function.ToIntFunction []
  (invoke [this x] (.applyAsInt this x)))
(definterface java.util.function.ToLongFunction []
  (invoke [this x] (.applyAsLong this x)))
(definterface java.util.function.ToDoubleFunction []
  (invoke [this x] (.applyAsDouble this x)))

;; What the statics and default methods return. f takes one argument.
(defclass jolt.Lambda [f] [UnaryOperator Predicate]
  (invoke [_ x] (f x))
  (apply [_ x] (f x))
  (test [_ x] (boolean (f x))))

(defn Function/identity [] (Lambda. identity))
(defn UnaryOperator/identity [] (Lambda. identity))
(defn Predicate/not [test] (Lambda. (complement test)))
(defn Predicate/isEqual [x] (Lambda. (fn [y] (host-equals? x y))))

(extend-class Function
  (andThen [this after] (Lambda. (comp after this)))
  (compose [this before] (Lambda. (comp this before))))

(extend-class Predicate
  (negate [this] (Predicate/not this))
  (and [this other] (Lambda. (fn [x] (and (this x) (other x)))))
  (or [this other] (Lambda. (fn [x] (or (this x) (other x))))))

(defn Comparator/naturalOrder []
  (fn [a b] (.compareTo a b)))

(defn Comparator/reverseOrder []
  (fn [a b] (.compareTo b a)))

(defn Comparator/comparing
  ([key-of] (Comparator/comparing key-of (Comparator/naturalOrder)))
  ([key-of comparator] (fn [a b] (compare-with comparator (key-of a) (key-of b)))))

(defn Comparator/comparingInt [key-of] (Comparator/comparing (comp int key-of) compare))
(defn Comparator/comparingLong [key-of] (Comparator/comparing (comp long key-of) compare))
(defn Comparator/comparingDouble [key-of] (Comparator/comparing (comp double key-of)))

(defn- placing-nil [order comparator]
  (fn [a b]
    (cond
      (nil? a) (if (nil? b) 0 order)
      (nil? b) (- order)
      comparator (compare-with comparator a b)
      :else 0)))

(defn Comparator/nullsFirst [comparator] (placing-nil -1 comparator))
(defn Comparator/nullsLast [comparator] (placing-nil 1 comparator))

(extend-class Comparator
  (reversed [this] (fn [a b] (compare-with this b a)))
  (thenComparing [this other]
    (let [other (if (instance? Comparator other) other (Comparator/comparing other))]
      (fn [a b]
        (let [order (compare-with this a b)]
          (if (k/= order 0) (compare-with other a b) order)))))
  (thenComparing [this key-of comparator] (.thenComparing this (Comparator/comparing key-of comparator))))

(extend-class IDeref
  (get [this] (deref this))
  (getAsBoolean [this] (boolean (deref this)))
  (getAsInt [this] (int (deref this)))
  (getAsLong [this] (long (deref this)))
  (getAsDouble [this] (double (deref this))))
