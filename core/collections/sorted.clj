(ns clojure.core)

(defn- ^:inline walk-step [ascending?]
  (if ascending? 2 -2))

(defn- empty-tree [type meta comparator]
  (k/make type meta comparator nil 0 (k/array) 0 nil 0 nil))

(extend-class SortedTree
  (meta [^SortedTree tree] (.-meta tree))
  (withMeta [tree new-meta] (k/aset (k/aclone tree) :SortedTree/meta new-meta))
  (count [^SortedTree tree] (.-size tree))
  (empty [^SortedTree tree] (empty-tree (k/tag tree) (.-meta tree) (.-comparator tree)))
  (comparator [^SortedTree tree]
    (when-not (k/= (.-comparator tree) missing-comparator) (or (.-comparator tree) compare)))
  (holdsKey [tree key] (k/not (k/= (tree-get tree key 1 no-default) no-default)))
  (entryAt [tree key]
    (let [stored (tree-get tree key 0 no-default)]
      (when-not (k/= stored no-default) (MapEntry. stored (tree-get tree key 1 nil)))))
  (rseq [tree] (.seq tree false))
  (hasheq [^SortedTree tree]
    (or (.-cached-hash tree) (set! (.-cached-hash tree) (hash-unordered-coll tree)))))

(defclass clojure.lang.PersistentTreeMap [] [SortedTree APersistentMap]
  (valAt [this key] (tree-get this key 1 nil))
  (valAt [this key not-found] (tree-get this key 1 not-found))
  (containsKey [this key] (.holdsKey this key))
  (assoc [this key val] (tree-with this key val false))
  (without [this key] (tree-without this key))
  (entryKey [_ entry] (key entry))
  (seq [this] (walk-tree this 2 nil))
  (partSeq [this part] (walk-tree this 2 part))
  (seq [this ascending?] (walk-tree this (walk-step ascending?) nil))
  (seqFrom [this key ascending?] (walk-from-key this key (walk-step ascending?) nil))
  (reduce [this f init] (reduce-walk f init (walk-tree this 2 nil) nil))
  (kvreduce [this f init] (reduce-walk-kv f init (walk-tree this 2 nil))))

(def PersistentTreeMap/EMPTY (empty-tree PersistentTreeMap nil nil))

(defclass clojure.lang.PersistentTreeSet [] [SortedTree APersistentSet]
  (lookUp [this x not-found] (tree-get this x 0 not-found))
  (contains [this x] (.holdsKey this x))
  (invoke [this x] (tree-get this x 0 nil))
  (cons [this x] (tree-with this x nil false))
  (disjoin [this x] (tree-without this x))
  (entryKey [_ x] x)
  (equiv [this other] (try (same-members? this other) (catch ClassCastException _ false)))
  (equals [this other] (.equiv this other))
  (seq [this] (walk-tree this 2 0))
  (seq [this ascending?] (walk-tree this (walk-step ascending?) 0))
  (seqFrom [this x ascending?] (walk-from-key this x (walk-step ascending?) 0))
  (reduce [this f init] (reduce-walk f init (walk-tree this 2 0) 0)))

(def PersistentTreeSet/EMPTY (empty-tree PersistentTreeSet nil nil))

(defn- missing-comparator [a b]
  (compare-with nil a b))

(defn- checked-comparator [comparator]
  (cond
    (nil? comparator) missing-comparator
    (instance? Comparator comparator) comparator
    :else (throw-wrong-kind comparator "java.util.Comparator")))

(defn- put-sorted! [tree key val]
  (tree-with tree key val true))

(defn- sorted-map-of [comparator keyvals]
  (put-alternating (empty-tree PersistentTreeMap nil comparator) put-sorted! keyvals))

(defn- fill-tree
  "An empty sorted map or set with the items added. Every node is new, and so is changed in place."
  [^SortedTree empty items]
  (reduce (if (instance? PersistentTreeSet empty)
            (fn [tree x] (tree-with tree x nil true))
            (fn [tree x] (conj-entries tree x put-sorted!)))
          (.empty empty)
          items))

(defn- sorted-set-of [comparator items]
  (fill-tree (empty-tree PersistentTreeSet nil comparator) items))

(defn ^:sorts sorted-map-by
  "A map of the given keys and values, which keeps its keys in the order of comparator."
  [comparator & keyvals]
  (sorted-map-of (checked-comparator comparator) keyvals))

(defn ^{:pure :collection} sorted-map
  "A map of the given keys and values, which keeps its keys in the order of compare."
  [& keyvals]
  (sorted-map-of nil keyvals))

(defn ^:sorts sorted-set-by
  "A set of the items, kept in the order of comparator."
  [comparator & items]
  (sorted-set-of (checked-comparator comparator) items))

(defn ^{:pure :collection} sorted-set
  "A set of the items, kept in the order of compare."
  [& items]
  (sorted-set-of nil items))

(defn- within-bound
  "A predicate on the items of the sorted collection coll: how does each compare with limit?"
  [coll test limit]
  (when-not (instance? Sorted coll) (throw-wrong-kind coll "clojure.lang.Sorted"))
  (let [comparator (.comparator coll)]
    (fn [item] (test (compare-with comparator (.entryKey coll item) limit) 0))))

(defn- from-first-within [within? items]
  (if (within? (first items)) items (next items)))

(defn- seq-from-bound [coll test limit ascending?]
  (let [within? (within-bound coll test limit)]
    (when-let [items (.seqFrom coll limit ascending?)]
      (from-first-within within? items))))

(defn- seq-between [coll near-test near far-test far ascending?]
  (let [within? (within-bound coll near-test near)]
    (when-let [items (.seqFrom coll near ascending?)]
      (take-while (within-bound coll far-test far) (from-first-within within? items)))))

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
