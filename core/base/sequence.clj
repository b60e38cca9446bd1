;; The first macros run on these definitions, so they use no macro themselves.
(ns clojure.core)

(defclass clojure.lang.ASeq [meta] [ISeq Sequential List IObj IHashEq Serializable]
  (meta [_] meta)
  (seq [this] this)
  (more [this] (let [tail (.next this)] (if tail tail empty-list)))
  (cons [this x] (k/make Cons nil x this))
  (empty [_] empty-list)
  (count [this] (loop [s this, n 0] (if s (recur (next s) (k/+ n 1)) n))))

;; A seq whose first item is in slot 2.
(definterface jolt.HeadedSeq [])

;; A seq whose first item is in the raw array in slot 2, at the index in slot 3.
(definterface jolt.WindowSeq [])

(defclass clojure.lang.Cons [head tail] [ASeq GrowingSeq HeadedSeq]
  (asSource [this] this)
  (first [_] head)
  (next [_] (seq-of tail))
  (more [_] (if tail tail empty-list))
  (withMeta [_ m] (k/make Cons m head tail)))

(defclass clojure.lang.PersistentList [head tail size] [ASeq IPersistentList IReduce Counted HeadedSeq]
  (asSource [this] this)
  (first [_] head)
  (next [_] tail)
  (more [_] (if tail tail empty-list))
  (count [_] size)
  (cons [this x] (k/make PersistentList meta x this (k/+ size 1)))
  (peek [_] head)
  (reduce [this f init] (reduce-list f init this))
  (reduce [_ f] (reduce-list f head tail))
  (pop [this] (if tail tail (.empty this)))
  (empty [_] (if meta (k/make PersistentList$EmptyList meta) empty-list))
  (withMeta [_ m] (k/make PersistentList m head tail size)))

(defclass clojure.lang.PersistentList$EmptyList [meta] [IPersistentList ISeq List Counted IObj IHashEq Serializable]
  (meta [_] meta)
  (withMeta [_ m] (k/make PersistentList$EmptyList m))
  (seq [_] nil)
  (first [_] nil)
  (next [_] nil)
  (more [this] this)
  (count [_] 0)
  (cons [_ x] (k/make PersistentList meta x nil 1))
  (empty [this] this)
  (peek [_] nil)
  (pop [_] (throw (IllegalStateException. "Can't pop empty list"))))

(def ^:private empty-list (k/make PersistentList$EmptyList nil))

(def PersistentList/EMPTY empty-list)

(defclass clojure.lang.ArraySeq [items index] [ASeq Counted IReduce WindowSeq SkippingSeq]
  (first [_] (k/aget items index))
  (next [this] (if (k/< (k/+ index 1) (k/alength items)) (k/make (k/tag this) nil items (k/+ index 1)) nil))
  (count [_] (k/- (k/alength items) index))
  (reduce [_ f init] (reduce-to-end f init items index))
  (reduce [_ f] (reduce-to-end f (k/aget items index) items (k/+ index 1)))
  (withMeta [this m] (k/aset (k/aclone this) :ASeq/meta m))
  (skip [this n] (k/make (k/tag this) nil items (k/+ index n)))
  (asSource [_] (make-run items index (k/alength items) nil)))

(defn- ^:harmless array-seq [items index]
  (if (k/< index (k/alength items)) (k/make ArraySeq nil items index) nil))

(defn- seq-of-uncached [coll]
  (let [method (k/find-method coll :seq:1)]
    (if method
      (method coll)
      (throw (IllegalArgumentException. (k/concat "Don't know how to create ISeq from: " (class-name coll)))))))

(defn- ^:inline cell?
  "True for a Cons or a list that is not empty. Both start with a head and a tail."
  [x]
  (if (instance? Cons x) true (instance? PersistentList x)))

(defn- ^:inline open-cell?
  "True for an open seq that has a head and a tail. A seq method may give a lazy sequence that has not run."
  [s]
  (if (instance? LazySeq s) (k/= (.-state ^LazySeq s) nil) (cell? s)))

(defn ^:pure ^{:returns :seq} seq
  "A sequence of the collection's items, or nil when it has none."
  {:types [([(items a)] (maybe (cursor a)))]
   :walks :to-test, :steps [seq]
   :when-known (fn [coll] (if (and (k/tested?) (k/pipeline? coll)) (not (empty? coll)) (k/as-written)))}
  [coll]
  (if coll
    (if (instance? ASeq coll)
      coll
      (if (instance? LazySeq coll)
        (lazy-value coll)
        (let [method (k/cached-method coll :seq:1)]
          (if method (k/call method coll) (if (k/string? coll) (string-seq coll 0) (seq-of-uncached coll))))))
    (if (k/= coll nil) nil (seq-of-uncached coll))))

(defn- ^:inline ^{:returns :seq} seq-of
  "seq, with one call fewer for a lazy sequence."
  [coll]
  (if (instance? LazySeq coll) (lazy-value coll) (seq coll)))

(defn- ^:inline seq-first
  "The first item of an open seq that is not nil."
  [s]
  (if (open-cell? s)
    (.-head ^Cons s)
    (if (instance? WindowSeq s) (k/aget (k/aget s :BlockSeq/array) (k/aget s :BlockSeq/offset)) (.first s))))

(defn- ^:inline ^{:returns :seq} seq-rest
  "A collection, perhaps nil, of the other items of an open seq that is not nil."
  [s]
  (if (open-cell? s) (.-tail ^Cons s) (.more s)))

(defn- ^:inline as-iseq [coll]
  (if (instance? LazySeq coll) (open-lazy coll) (if (instance? ISeq coll) coll (seq coll))))

(defn ^:pure first
  "The first item, or nil when there is none."
  {:loop-paths [(quick-first _)], :part :first
   :types [([(cursor a)] a) ([(items a)] (maybe a))]
   :walks :to-test, :steps [first]
   :when-known (fn [coll]
                 (cond
                   (k/has-part? coll 0) (k/part coll 0)
                   (k/pipeline? coll) (fold-items (fn [_ x] (reduced x)) nil coll)
                   :else (k/as-written)))}
  [coll]
  (if (instance? ShortVector coll)
    (k/at coll 1)
    (if (instance? LazySeq coll)
      (let [s (open-lazy coll)]
        (if (instance? ItemRun s) (source-first s) (if s (seq-first s) nil)))
      (if (instance? HeadedSeq coll)
        (k/aget coll :Cons/head)
        (if (instance? WindowSeq coll)
          (k/aget (k/aget coll :BlockSeq/array) (k/aget coll :BlockSeq/offset))
          (if (instance? MapEntry coll)
            (k/aget coll 1)
            (if (instance? LongVector coll)
              (if (k/> (.-size ^LongVector coll) 0) (vector-item coll 0) nil)
              (if (instance? ItemRun coll)
                (source-first coll)
                (if (k/string? coll)
                  (k/offset-unit coll 0)
                  (let [s (if (instance? ISeq coll) coll (seq coll))]
                    (if s (seq-first s) nil)))))))))))

(defn ^:pure ^{:returns :seq} next
  "A sequence of the items after the first, or nil when there are none."
  {:types [([(items a)] (maybe (cursor a)))]
   :walks :a-step, :steps [next]}
  [coll]
  (if (instance? Cons coll)
    (seq-of (.-tail ^Cons coll))
    (if (instance? PersistentList coll)
      (.-tail ^PersistentList coll)
      (if (instance? ASeq coll)
        (.next coll)
        (if (instance? PersistentVector coll)
          (.drop coll 1)
          (let [s (as-iseq coll)]
            (if (open-cell? s) (seq-of (.-tail ^Cons s)) (if s (.next s) nil))))))))

(defn ^:pure ^{:returns :seq} rest
  "A possibly empty sequence of the items after the first. It realizes none of them."
  {:types [([(items a)] (coll a))]
   :walks :a-step, :steps [rest]}
  [coll]
  (if (cell? coll)
    (if (.-tail ^Cons coll) (.-tail ^Cons coll) empty-list)
    (let [more (if (instance? ASeq coll)
                 (.more coll)
                 (if (instance? PersistentVector coll)
                   (.drop coll 1)
                   (let [s (as-iseq coll)]
                     (if s (seq-rest s) nil))))]
      (if more more empty-list))))

(defn ^:prepends ^:pure ^{:returns :seq} cons
  "A sequence of x followed by the items of coll."
  {:types [([a (items a)] (cursor a))]}
  [x coll]
  (if (if (instance? LazySeq coll) true (instance? ISeq coll))
    (k/make Cons nil x coll)
    (if (k/= coll nil)
      (k/make PersistentList nil x nil 1)
      (k/make Cons nil x (seq coll)))))

(defn- seq->array [coll]
  (let [items (all-at-hand (if (instance? LazySeq coll) (open-lazy coll) coll))]
    (if items items (push-items (k/array) coll))))

(defn- seq->bounded-array [coll limit]
  (let [items (k/array)]
    (loop [more (seq coll)]
      (if (if more (k/< (k/alength items) limit) false)
        (do (k/apush items (first more)) (recur (next more)))
        items))))

(defn- ^{:harmless :collection, :makes :literal} array->list
  {:types [([(raw a)] (coll a))]}
  [items]
  (let [size (k/alength items)]
    (loop [index (k/- size 1), tail nil]
      (if (k/< index 0)
        (if tail tail empty-list)
        (recur (k/- index 1) (k/make PersistentList nil (k/aget items index) tail (k/- size index)))))))

(defn ^{:harmless :collection} list
  "A list of the arguments."
  {:types [([& a] (coll a))]}
  ([] empty-list)
  ([a] (k/make PersistentList nil a nil 1))
  ([a b] (k/make PersistentList nil a (k/make PersistentList nil b nil 1) 2))
  ([a b c] (k/make PersistentList nil a (list b c) 3))
  ([a b c d] (k/make PersistentList nil a (list b c d) 4))
  ([a b c d & more] (array->list (push-items (k/array a b c d) more))))

(defn- prepend-items [items tail]
  (loop [index (k/- (k/alength items) 1), tail tail]
    (if (k/< index 0)
      tail
      (recur (k/- index 1) (cons (k/aget items index) tail)))))

(defn ^:pure list*
  "A sequence of the leading arguments followed by the items of the last."
  ([coll] (seq coll))
  ([a coll] (cons a coll))
  ([a b coll] (cons a (cons b coll)))
  ([a b c & more]
   (let [items (push-items (k/array a b c) more)
         tail (k/apop items)]
     (prepend-items items tail))))

(defn- template-seq [& items]
  items)

(defn- template-concat [& parts]
  (let [items (k/array)]
    (loop [parts parts]
      (if parts
        (do (push-items items (first parts)) (recur (next parts)))
        (prepend-items items nil)))))
