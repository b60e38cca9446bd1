;; The mutable lists of java.util.
(ns clojure.core)

;; A subclass also supplies set.
(defclass java.util.AbstractList [] [IndexedCollection List]
  (get [this index] (.itemAt this (checked-index index (.size this))))
  (add [this index x] (.insertAt this (checked-index index (k/+ (.size this) 1)) x) nil)
  (addAll [this index other]
    (let [added (vec other)
          index (checked-index index (k/+ (.size this) 1))]
      (.insertAll this index added)
      (boolean (seq added))))
  (insertAll [this index added]
    (reduce (fn [position x] (.insertAt this position x) (k/+ position 1)) index added))
  (remove [this index-or-item]
    (if (k/narrow? index-or-item)
      (.removeAt this (checked-index index-or-item (.size this)))
      (.removeFirstOccurrence this index-or-item)))
  (listIterator [this] (iterator-from this 0))
  (listIterator [this index] (iterator-from this (checked-index index (k/+ (.size this) 1))))
  (sort [this comparator] (overwrite-list! this (sort (or comparator compare) this)))
  (equals [this other] (and (instance? List other) (same-items? this other host-equals?)))
  (hashCode [this] (ordered-hash-code this)))

(defn- overwrite-list! [list items]
  (reduce (fn [index x] (.set list index x) (k/+ index 1)) 0 items)
  nil)

(defclass jolt.ArrayBackedList [] [ArrayCollection AbstractList RandomAccess Serializable]
  (get [_ index] (k/aget items (if (k/index? index (k/alength items)) index (checked-index index (k/alength items)))))
  (set [this index x]
    (let [index (if (k/index? index (k/alength items)) index (checked-index index (k/alength items)))
          replaced (k/aget items index)]
      (k/aset items index x)
      replaced))
  (add [this x] (note-change! this) (k/apush items x) true)
  (insertAll [this index added]
    (note-change! this)
    (set! items (k/aconcat (k/aconcat (k/aslice items 0 index) (to-raw-array added))
                           (k/aslice items index (k/alength items)))))
  (reduce [this f init]
    (let [expected changes]
      (loop [acc init, index 0]
        (if (k/= index (k/alength items))
          acc
          (let [_ (check-unchanged this expected)
                acc (f acc (k/aget items index))]
            (if (reduced? acc) (unreduced acc) (recur acc (k/+ index 1)))))))))

(defn ArrayBackedList/construct
  ([type] (k/make type 0 (k/array)))
  ([type source] (k/make type 0 (initial-items source))))

(defclass java.util.ArrayList [] [ArrayBackedList]
  (ensureCapacity [_ _] nil)
  (trimToSize [_] nil))

(defclass java.util.EmptyStackException [] [RuntimeException])

(defclass java.util.Stack [] [ArrayBackedList]
  (push [this x] (.add this x) x)
  (peek [this] (if (.isEmpty this) (throw (EmptyStackException.)) (.peekLast this)))
  (pop [this] (.peek this) (.pollLast this))
  (empty [this] (.isEmpty this)))
