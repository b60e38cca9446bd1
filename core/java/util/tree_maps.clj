;; The sorted map and set of java.util, over a sorted tree that nothing else holds, and that is changed in place.
(ns clojure.core)

(definterface java.util.SortedMap [Map])
(definterface java.util.SortedSet [Set])

(defn- entry-of-walk [walk]
  (when walk
    (let [entry (.first walk)]
      (AbstractMap$SimpleEntry. (key entry) (val entry)))))

(defclass java.util.TreeMap [comparator tree] [AbstractMap SortedMap Serializable]
  (comparator [_] comparator)
  (size [_] (.count tree))
  (checkedKey [_ key] (if comparator key (non-null key)))
  (getOrDefault [this key not-found] (tree-get tree (.checkedKey this key) 1 not-found))
  (put [this key val]
    (let [replaced (.getOrDefault this key no-default)]
      (tree-with tree key val true)
      (if (k/= replaced no-default) (do (note-change! this) nil) replaced)))
  (remove [this key]
    (let [removed (.getOrDefault this key no-default)]
      (when-not (k/= removed no-default)
        (note-change! this)
        (set! tree (tree-without tree key))
        removed)))
  (clear [this] (note-change! this) (set! tree (.empty tree)) nil)
  (clone [this] (TreeMap/new this))
  (partIterator [this part] (TreeIterator. this part (walk-tree tree 2 nil) nil changes))
  (walkFrom [this key step] (walk-from-key tree (.checkedKey this key) step nil))
  (walkBeyond [this key step]
    (let [walk (.walkFrom this key step)]
      (if (.containsKey this key) (.next walk) walk)))
  (firstEntry [_] (entry-of-walk (walk-tree tree 2 nil)))
  (lastEntry [_] (entry-of-walk (walk-tree tree -2 nil)))
  (floorEntry [this key] (entry-of-walk (.walkFrom this key -2)))
  (lowerEntry [this key] (entry-of-walk (.walkBeyond this key -2)))
  (ceilingEntry [this key] (entry-of-walk (.walkFrom this key 2)))
  (higherEntry [this key] (entry-of-walk (.walkBeyond this key 2)))
  (firstKey [this] (key (present-item this (.firstEntry this))))
  (lastKey [this] (key (present-item this (.lastEntry this))))
  (floorKey [this key] (key-of-found (.floorEntry this key)))
  (lowerKey [this key] (key-of-found (.lowerEntry this key)))
  (ceilingKey [this key] (key-of-found (.ceilingEntry this key)))
  (higherKey [this key] (key-of-found (.higherEntry this key))))

(defn TreeMap/new [& [source]]
  (let [comparator (cond
                     (instance? Comparator source) source
                     (or (instance? SortedMap source) (instance? SortedSet source)) (.comparator source))]
    (filled-map (k/make TreeMap 0 comparator (empty-tree PersistentTreeMap nil comparator)) source)))

(defclass java.util.TreeMap$Entry [owner] [MutableEntry]
  (setValue [_ new-val]
    (set! val new-val)
    (.replace owner key new-val)))

(defclass jolt.TreeIterator [owner part walk given expected] [Iterator]
  (hasNext [_] (some? walk))
  (next [_]
    (when-not walk (throw-no-element))
    (check-unchanged owner expected)
    (set! given (.first walk))
    (set! walk (.next walk))
    (cond
      (nil? part) (TreeMap$Entry. (key given) (val given) owner)
      (k/= part 1) (key given)
      :else (val given)))
  (remove [_]
    (when-not given (throw-nothing-to-change))
    (check-unchanged owner expected)
    (.remove owner (key given))
    (set! walk (.walkFrom owner (key given) 2))
    (set! given nil)
    (set! expected (.-changes ^Mutable owner))
    nil))

(defclass java.util.TreeSet [] [MapBackedSet SortedSet]
  (comparator [_] (.comparator backing))
  (first [_] (.firstKey backing))
  (last [_] (.lastKey backing))
  (floor [_ x] (.floorKey backing x))
  (lower [_ x] (.lowerKey backing x))
  (ceiling [_ x] (.ceilingKey backing x))
  (higher [_ x] (.higherKey backing x))
  (pollFirst [_] (key-of-found (.pollFirstEntry backing)))
  (pollLast [_] (key-of-found (.pollLastEntry backing))))

(defn TreeSet/new [& [source]]
  (filled-set TreeSet (TreeMap. source) source))
