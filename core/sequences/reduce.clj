(ns clojure.core)

(defclass clojure.lang.Reduced [value] [IDeref]
  (deref [this] value))

(defn ^:wraps ^:stops ^:inline reduced
  "Wraps x so that a reduction stops and gives x."
  [x]
  (Reduced. x))

(defn ^:inline ^{:returns :boolean} reduced?
  "True when x was made by reduced."
  [x]
  (instance? Reduced x))

(defn ^:wraps ^:stops ensure-reduced
  "x if it is reduced already, otherwise (reduced x)."
  {:when-known (fn [x] (if (or (k/known? (reduced? x)) (k/unmade-reduced? x)) (reduced (unreduced x)) (k/as-written)))}
  [x]
  (if (reduced? x) x (Reduced. x)))

(defn ^:wraps ^:pure unreduced
  "The value inside x if it is reduced, otherwise x."
  {:when-known (fn [x] (cond (k/known-as? (reduced? x) false) x, (k/unmade-reduced? x) (k/unwrapped x), :else (k/as-written)))}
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

(defn- ^:template reduce-walked
  "Reduces the seq of coll from its first item."
  [f coll]
  (let [step (fn [acc x] (if (k/= acc no-default) (k/ordinary x) (f acc x)))
        result (fold-items step no-default coll)]
    (cond
      (not (k/= result no-default)) result
      (k/lacks-arity? f 0) (arity-error "fn" 0)
      :else (f))))

(defn ^:folds ^:pure reduce
  "Combines init with each item of coll in turn by calling f, stopping early at a reduced value.
  Without init, starts from the first item, and gives (f) when there is none."
  {:types [([(fn a b a) a (items b)] a)]
   :when-known (fn ([f coll]
                    (if (worth-looping? f coll) (reduce-walked f (reducible-items coll)) (k/as-written)))
                   ([f init coll]
                    (if (and (not (k/unmade-reduced? init)) (worth-looping? f coll))
                      (fold-items f init (reducible-items coll))
                      (k/as-written))))}
  ([^:called f coll]
   (if-let [method (reducing-method coll :reduce:2)]
     (k/call method (k/forward coll) (if (instance? ASeq coll) (k/arity f 2) f))
     (reduce-from-first f (hand-off coll))))
  ([^:binary f init coll]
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

(defn ^:folds ^:pure reduce-kv
  "Reduces a map or vector by calling (f result key value), where a vector's keys are its indexes."
  {:types [([(fn a k v a) a (maybe (table k v))] a)]}
  [^:ternary f init coll]
  (if-let [method (reducing-method coll :kvreduce:3)]
    (k/call method coll f init)
    (reduce-entries f init coll)))

(defn ^:transparent run!
  "Calls f on each item of coll for its effects. Returns nil."
  [f coll]
  (reduce (fn [_ x] (f x)) nil coll)
  nil)

(defn ^:pure transduce
  "Reduces coll with (xform f), from init or else (f), and completes the result."
  {:when-known (fn ([xform f coll] (if (k/inlinable? xform) (transduce xform f (f) coll) (k/as-written)))
                   ([xform f init coll]
                    (if (k/inlinable? xform) (let [rf (xform f)] (rf (reduce rf init coll))) (k/as-written))))}
  ([^:called xform ^:called f coll] (transduce xform f (f) coll))
  ([^:called xform ^:called f init coll]
   (let [rf (xform f)]
     (rf (reduce (step-of rf) init coll)))))

(defn- persist-with-meta [building metadata]
  (let [built (persistent! building)]
    (if metadata (with-meta built metadata) built)))

(defn- ^:template empty-literal? [v]
  (and (k/known-vector? v) (k/= (k/size v) 0)))

(defn- ^:template conj-or-assoc [m x]
  (if (and (k/unmade? x) (k/known-vector? x) (k/= (k/size x) 2)) (assoc m (k/part x 0) (k/part x 1)) (conj m x)))

(defn ^{:pure :collection} into
  "Adds every item of from to the collection to, passing them through xform if it is given."
  {:types [([(vector a) (items a)] (vector a))
           ([(set a) (items a)] (set a))
           ([(table k v) (items (tuple k v))] (table k v))
           ([(coll a) (items a)] (coll a))]
   :when-known (fn ([to from]
                    (cond
                      (not (k/pipeline? from)) (k/as-written)
                      (empty-literal? to) (vec from)
                      (k/known-as? to {}) (fold-items (fn [m x] (conj-or-assoc m x)) to from)
                    :else (fold-items conj to from)))
                   ([to xform from]
                    (cond
                      (not (k/library-transducer? xform)) (k/as-written)
                      (empty-literal? to) (let [items (k/array)
                                                add (fn ([acc] acc) ([acc x] (k/apush items x) acc))]
                                            (transduce xform add nil from)
                                            (array->vector items))
                      :else (transduce xform (fn ([acc] acc) ([acc x] (conj acc x))) to from))))}
  ([] [])
  ([to] to)
  ([to ^:walked from]
   (cond
     (instance? PersistentVector to) (vector-with-items to (to-raw-array from))
     (or (instance? PersistentHashSet to) (instance? PersistentHashMap to) (instance? PersistentArrayMap to))
     (conj-all to from)
     (and (instance? APersistentVector$SubVector to) (instance? PersistentVector (.-source ^APersistentVector$SubVector to)))
     (.withItems to (to-raw-array from))

     (and (instance? SortedTree to) (k/= (.-size ^SortedTree to) 0)) (fill-tree to from)
     (instance? IEditableCollection to) (persist-with-meta (reduce (fn [acc x] (conj! acc x)) (transient to) from) (meta to))
     :else (reduce (fn [acc x] (conj acc x)) to from)))
  ([to ^:called xform ^:walked from]
   (if (instance? IEditableCollection to)
     (let [rf (reducer nil (fn [acc x] (conj! acc x)) (fn [acc] (persist-with-meta acc (meta to))))]
       (transduce xform rf (transient to) from))
     (transduce xform (reducer (fn [] []) (fn [acc x] (conj acc x)) identity) to from))))
