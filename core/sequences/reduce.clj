(ns clojure.core)

(defclass clojure.lang.Reduced [value] [IDeref]
  (deref [this] value))

(defn ^:inline reduced
  "Wraps x so that a reduction stops and gives x."
  [x]
  (Reduced. x))

(defn ^:inline ^{:returns :boolean} reduced?
  "True when x was made by reduced."
  [x]
  (instance? Reduced x))

(defn ensure-reduced
  "x if it is reduced already, otherwise (reduced x)."
  [x]
  (if (reduced? x) x (Reduced. x)))

(defn unreduced
  "The value inside x if it is reduced, otherwise x."
  [x]
  (if (reduced? x) (.-value ^Reduced x) x))

(defn- reduce-array
  "Reduces the items of a raw array from start up to end. An early result stays wrapped."
  [f init items start end]
  (let [f (binary-function f)]
    (loop [acc init index start]
      (if (k/< index end)
        (let [acc (k/call f acc (k/aget items index))]
          (if (reduced? acc)
            acc
            (recur acc (k/+ index 1))))
        acc))))

(defn- reduce-to-end [f init items start]
  (let [f (binary-function f), end (k/alength items)]
    (loop [acc init, index start]
      (if (k/< index end)
        (let [acc (k/call f acc (k/aget items index))]
          (if (reduced? acc) (.-value ^Reduced acc) (recur acc (k/+ index 1))))
        acc))))

(extend-class ShortVector
  (reduce [this f] (if (k/> (k/alength this) 1) (reduce-to-end f (k/aget this 1) this 2) (f)))
  (reduce [this f init] (reduce-to-end f init this 1)))

(defn- reduce-list [f init list]
  (let [f (binary-function f)]
    (loop [acc init, ^PersistentList cell list]
      (if cell
        (let [acc (k/call f acc (.-head cell))]
          (if (reduced? acc) (.-value ^Reduced acc) (recur acc (.-tail cell))))
        acc))))

(defn- reduce-by-walking [f init coll]
  (let [f (binary-function f)]
    (loop [acc init s (seq coll)]
      (if s
        (let [acc (k/call f acc (first s))]
          (if (reduced? acc)
            (unreduced acc)
            (recur acc (next s))))
        acc))))

(defn- reduce-from-first [f coll]
  (let [step (binary-function f)
        result (loop [acc no-default, s (seq coll)]
                 (if s
                   (let [x (first s)]
                     (if (k/= acc no-default)
                       (recur x (next s))
                       (let [acc (k/call step acc x)]
                         (if (reduced? acc) (unreduced acc) (recur acc (next s))))))
                   acc))]
    (if (k/= result no-default) (f) result)))

(defn- ^:inline reducing-method
  "The method that reduces coll, or nil. A type remembers that it has none."
  [coll selector]
  (if (nil? (k/cached-method coll selector)) (k/find-method coll selector) (k/cached-method coll selector)))

(defn reduce
  "Combines init with each item of coll in turn by calling f, stopping early at a reduced value.
  Without init, starts from the first item, and gives (f) when there is none."
  ([f coll]
   (if-let [method (reducing-method coll :reduce:2)]
     (k/call method (k/forward coll) (if (instance? ASeq coll) (k/arity f 2) f))
     (reduce-from-first f (hand-off coll))))
  ([f init coll]
   (if-let [method (reducing-method coll :reduce:3)]
     (k/call method (k/forward coll) f init)
     (reduce-by-walking f init (hand-off coll)))))

;; A sequence that has no way of its own to reduce stays in its box.
(extend-class Handoff
  (reduce [this f]
    (if-let [method (when-not (instance? LazySeq (k/aget this 1)) (k/find-method (k/aget this 1) :reduce:2))]
      (if (instance? Eduction (k/aget this 1))
        ((.reducerOfBox (k/aget this 1) this) f)
        (k/call method (k/apop this) f))
      (reduce-from-first f (k/forward this))))
  (reduce [this f init]
    (if-let [method (when-not (instance? LazySeq (k/aget this 1)) (k/find-method (k/aget this 1) :reduce:3))]
      (if (instance? Eduction (k/aget this 1))
        ((.reducerOfBox (k/aget this 1) this) f init)
        (k/call method (k/apop this) f init))
      (reduce-by-walking f init (k/forward this)))))

(defn- reduce-entries [f init coll]
  (reduce (fn [acc entry] (f acc (key entry) (val entry))) init coll))

(defn reduce-kv
  "Reduces a map or vector by calling (f result key value), where a vector's keys are its indexes."
  [f init coll]
  (if-let [method (reducing-method coll :kvreduce:3)]
    (k/call method coll f init)
    (reduce-entries f init coll)))

(defn run!
  "Calls f on each item of coll for its effects. Returns nil."
  [f coll]
  (reduce (fn [_ x] (f x)) nil coll)
  nil)

(defn transduce
  "Reduces coll with (xform f), from init or else (f), and completes the result."
  ([xform f coll] (transduce xform f (f) coll))
  ([xform f init coll]
   (let [rf (xform f)]
     (rf (reduce (step-of rf) init coll)))))

(defn- persist-with-meta [building metadata]
  (let [built (persistent! building)]
    (if metadata (with-meta built metadata) built)))

(defn into
  "Adds every item of from to the collection to, passing them through xform if it is given."
  ([] [])
  ([to] to)
  ([to from]
   (cond
     (instance? PersistentVector to) (vector-with-items to (to-raw-array from))
     (or (instance? PersistentHashSet to) (instance? PersistentHashMap to) (instance? PersistentArrayMap to))
     (conj-all to from)
     (and (instance? APersistentVector$SubVector to) (instance? PersistentVector (.-source ^APersistentVector$SubVector to)))
     (.withItems to (to-raw-array from))

     (instance? IEditableCollection to) (persist-with-meta (reduce (fn [acc x] (conj! acc x)) (transient to) from) (meta to))
     :else (reduce (fn [acc x] (conj acc x)) to from)))
  ([to xform from]
   (if (instance? IEditableCollection to)
     (let [rf (reducer nil (fn [acc x] (conj! acc x)) (fn [acc] (persist-with-meta acc (meta to))))]
       (transduce xform rf (transient to) from))
     (transduce xform (reducer (fn [] []) (fn [acc x] (conj acc x)) identity) to from))))

(defn- reduce-items
  "Like reduce, but takes the items of a seq as walking it would, so that none is computed twice."
  [f init coll]
  (if (instance? ISeq coll) (reduce-by-walking f init coll) (reduce f init coll)))
