(ns clojure.core)

(defn- check-comparable [key]
  (when-not (or (nil? key) (instance? Number key) (instance? Comparable key))
    (throw (ClassCastException. (str "Default comparator requires nil, Number, or Comparable: " key)))))

;; comparator is nil for the default order, which also refuses a first key that could not be compared.
(defclass clojure.lang.PersistentTreeMap [meta comparator size root] [APersistentMap IObj Reversible Sorted]
  (meta [_] meta)
  (withMeta [_ new-meta] (PersistentTreeMap. new-meta comparator size root))
  (count [_] size)
  (entryAt [_ key] (tree-find root comparator key))
  (valAt [_ key not-found] (if-let [^MapEntry entry (tree-find root comparator key)] (.-val entry) not-found))
  (assoc [this key val]
    (when (and (nil? root) (nil? comparator)) (check-comparable key))
    (let [replaced (k/array)
          new-root (tree-put root comparator key val replaced)
          ^MapEntry entry (k/apop replaced)]
      (cond
        (nil? entry) (PersistentTreeMap. meta comparator (k/+ size 1) new-root)
        (k/= val (.-val entry)) this
        :else (PersistentTreeMap. meta comparator size new-root))))
  (without [this key]
    (let [new-root (tree-without root comparator key)]
      (if (k/= new-root root) this (PersistentTreeMap. meta comparator (k/- size 1) new-root))))
  (empty [_] (PersistentTreeMap. meta comparator 0 nil))
  (comparator [_] (when-not (k/= comparator missing-comparator) (or comparator compare)))
  (entryKey [_ entry] (key entry))
  (seq [this] (.seq this true))
  (rseq [this] (.seq this false))
  (seq [_ ascending?]
    (let [side (if ascending? 1 2)]
      (tree-seq-along (path-to-end root side nil) side)))
  (seqFrom [_ key ascending?]
    (let [side (if ascending? 1 2)]
      (tree-seq-along (path-to-key root comparator key side) side)))
  (reduce [_ f init] (unreduced (tree-fold root f init)))
  (kvreduce [_ f init] (unreduced (tree-fold root (fn [acc ^MapEntry entry] (f acc (.-key entry) (.-val entry))) init))))

(def PersistentTreeMap/EMPTY (PersistentTreeMap. nil nil 0 nil))

(defclass clojure.lang.PersistentTreeSet [meta members] [APersistentSet IObj Reversible Sorted]
  (meta [_] meta)
  (withMeta [_ new-meta] (PersistentTreeSet. new-meta members))
  (withMembers [this new-members] (if (k/= new-members members) this (PersistentTreeSet. meta new-members)))
  (count [_] (.count members))
  (entryAt [_ x] (.entryAt members x))
  (cons [this x] (.withMembers this (.assoc members x nil)))
  (disjoin [this x] (.withMembers this (.without members x)))
  (empty [_] (PersistentTreeSet. meta (.empty members)))
  (comparator [_] (.comparator members))
  (entryKey [_ x] x)
  (equiv [this other] (try (same-members? this other) (catch ClassCastException _ false)))
  (equals [this other] (.equiv this other))
  (seq [_] (keys members))
  (rseq [this] (.seq this false))
  (seq [_ ascending?] (keys (.seq members ascending?)))
  (seqFrom [_ x ascending?] (keys (.seqFrom members x ascending?)))
  (reduce [_ f init] (.kvreduce members (fn [acc x _] (f acc x)) init)))

(def PersistentTreeSet/EMPTY (PersistentTreeSet. nil PersistentTreeMap/EMPTY))

(defn- missing-comparator [a b]
  (compare-with nil a b))

(defn sorted-map-by
  "A map of the given keys and values, which keeps its keys in the order of comparator."
  [comparator & keyvals]
  (when-not (or (nil? comparator) (instance? Comparator comparator))
    (throw-wrong-kind comparator "java.util.Comparator"))
  (put-alternating (PersistentTreeMap. nil (or comparator missing-comparator) 0 nil) assoc-entry keyvals))

(defn sorted-map
  "A map of the given keys and values, which keeps its keys in the order of compare."
  [& keyvals]
  (put-alternating PersistentTreeMap/EMPTY assoc-entry keyvals))

(defn sorted-set-by
  "A set of the items, kept in the order of comparator."
  [comparator & items]
  (fold-operands conj (PersistentTreeSet. nil (sorted-map-by comparator)) items))

(defn sorted-set
  "A set of the items, kept in the order of compare."
  [& items]
  (fold-operands conj PersistentTreeSet/EMPTY items))

(defn- within-bound
  "A predicate on the items of the sorted collection coll: how does each compare with limit?"
  [coll test limit]
  (when-not (instance? Sorted coll) (throw-wrong-kind coll "clojure.lang.Sorted"))
  (fn [item] (test (compare-with (.comparator coll) (.entryKey coll item) limit) 0)))

(defn- seq-from-bound [coll test limit ascending?]
  (let [within? (within-bound coll test limit)]
    (when-let [items (.seqFrom coll limit ascending?)]
      (if (within? (first items)) items (next items)))))

(defn- seq-between [coll near-test near far-test far ascending?]
  (when (.seqFrom coll near ascending?)
    (take-while (within-bound coll far-test far) (seq-from-bound coll near-test near ascending?))))

(defn subseq
  "The items of a sorted collection whose keys pass the tests, in ascending order. A test is <, <=, > or >=."
  ([coll test key]
   (if (or (k/= test >) (k/= test >=))
     (seq-from-bound coll test key true)
     (take-while (within-bound coll test key) (.seq coll true))))
  ([coll start-test start-key end-test end-key]
   (seq-between coll start-test start-key end-test end-key true)))

(defn rsubseq
  "The items of a sorted collection whose keys pass the tests, in descending order. A test is <, <=, > or >=."
  ([coll test key]
   (if (or (k/= test <) (k/= test <=))
     (seq-from-bound coll test key false)
     (take-while (within-bound coll test key) (.seq coll false))))
  ([coll start-test start-key end-test end-key]
   (seq-between coll end-test end-key start-test start-key false)))
