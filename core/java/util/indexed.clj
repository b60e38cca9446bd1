;; The collections of java.util whose items have positions: lists, deques and the heap.
(ns clojure.core)

(definterface java.util.Queue [Collection])
(definterface java.util.Deque [Queue])
(definterface java.util.ListIterator [Iterator])

;; A subclass supplies size and clear, and itemAt, insertAt and removeAt, which are given an index in range.
(defclass jolt.IndexedCollection [] [AbstractCollection]
  (iterator [this] (IndexIterator. this 0 nil changes))
  (add [this x] (.insertAt this (.size this) x) true)
  (addFirst [this x] (.insertAt this 0 x) nil)
  (addLast [this x] (.add this x) nil)
  (peekFirst [this] (when (k/> (.size this) 0) (.itemAt this 0)))
  (peekLast [this] (when (k/> (.size this) 0) (.itemAt this (k/- (.size this) 1))))
  (pollFirst [this] (when (k/> (.size this) 0) (.removeAt this 0)))
  (pollLast [this] (when (k/> (.size this) 0) (.removeAt this (k/- (.size this) 1))))
  (getFirst [this] (present-item this (.peekFirst this)))
  (getLast [this] (present-item this (.peekLast this)))
  (removeFirst [this] (if (k/> (.size this) 0) (.pollFirst this) (throw-no-element)))
  (removeLast [this] (if (k/> (.size this) 0) (.pollLast this) (throw-no-element)))
  (removeFirstOccurrence [this x] (remove-first-match (.iterator this) x))
  (refill [this kept]
    (.clear this)
    (.addAll this kept))
  ;; Removing the items one by one would move the later ones each time.
  (removeIf [this unwanted?]
    (let [kept (filterv (fn [x] (not (unwanted? x))) this)
          changed? (k/< (count kept) (.size this))]
      (when changed? (.refill this kept))
      changed?)))

;; `position` is the index of the next item, and `given` that of the last one given, while it may be changed.
(defclass jolt.IndexIterator [coll position given expected] [ListIterator]
  (hasNext [_] (k/not (k/= position (.size coll))))
  (next [_]
    (check-unchanged coll expected)
    (when (k/>= position (.size coll)) (throw-no-element))
    (set! given position)
    (set! position (k/+ position 1))
    (.itemAt coll given))
  (hasPrevious [_] (k/> position 0))
  (previous [_]
    (check-unchanged coll expected)
    (when (k/= position 0) (throw-no-element))
    (set! position (k/- position 1))
    (set! given position)
    (.itemAt coll given))
  (nextIndex [_] position)
  (previousIndex [_] (k/- position 1))
  (givenIndex [_]
    (when-not given (throw-nothing-to-change))
    (check-unchanged coll expected)
    given)
  (resumeAt [_ index]
    (set! position index)
    (set! given nil)
    (set! expected (.-changes ^Mutable coll))
    nil)
  (remove [this]
    (.removeAt coll (.givenIndex this))
    (.resumeAt this given))
  (set [this x] (.set coll (.givenIndex this) x) nil)
  (add [this x]
    (check-unchanged coll expected)
    (.insertAt coll position x)
    (.resumeAt this (k/+ position 1))))

(defclass jolt.DescendingIterator [cursor] [Iterator]
  (hasNext [_] (.hasPrevious cursor))
  (next [_] (.previous cursor))
  (remove [_] (.remove cursor)))

(defn- iterator-from [^Mutable coll index]
  (IndexIterator. coll index nil (.-changes coll)))

(extend-class Queue
  (offer [this x] (.add this x))
  (peek [this] (.peekFirst this))
  (poll [this] (.pollFirst this))
  (element [this] (.getFirst this))
  (remove [this] (.removeFirst this)))

(extend-class Deque
  (offerFirst [this x] (.addFirst this x) true)
  (offerLast [this x] (.add this x))
  (push [this x] (.addFirst this x))
  (pop [this] (.removeFirst this))
  (descendingIterator [this] (DescendingIterator. (iterator-from this (.size this))))
  (removeLastOccurrence [this x] (remove-first-match (.descendingIterator this) x)))

(defn- initial-items
  "The items for a constructor's argument, which is a capacity or a collection."
  [source]
  (if (instance? Number source) (k/array) (to-raw-array (non-null source))))

(defn- chunks-between
  "What iterator-seq would give for the slots of coll's raw array from start up to end, without an iterator."
  [^ArrayCollection coll start end]
  (cond
    (k/> (k/- end start) 32) (let [expected (.-changes coll)
                                   middle (k/+ start 32)]
                               (prepend-array (k/aslice (.-items coll) start middle)
                                              (lazy-seq (check-unchanged coll expected) (chunks-between coll middle end))))
    (k/< start end) (prepend-array (k/aslice (.-items coll) start end) nil)))

(defclass jolt.ArrayCollection [items] [IndexedCollection]
  (size [_] (k/alength items))
  (seq [this] (chunks-between this (k/- (k/alength items) (.size this)) (k/alength items)))
  (itemAt [_ index] (k/aget items index))
  (insertAt [this index x] (note-change! this) (k/ainsert items index x))
  (removeAt [this index]
    (let [x (k/aget items index)]
      (note-change! this)
      (k/aremove items index)
      x))
  (clone [this] (k/aset (k/aclone this) :ArrayCollection/items (k/aclone items)))
  (clear [this] (note-change! this) (set! items (k/array)) nil))
