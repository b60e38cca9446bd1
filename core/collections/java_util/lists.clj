;; The mutable lists and queues of java.util, over a raw array.
(ns clojure.core)

(definterface java.util.Queue [Collection])
(definterface java.util.Deque [Queue])

(defn- host-listing [opening texts closing]
  (k/concat opening (apply str (interpose ", " texts)) closing))

(defn- initial-items
  "The items for a constructor's argument, which is a capacity or a collection."
  [source]
  (if (instance? Number source) (k/array) (to-raw-array source)))

;; Walks the items that a collection had when asked, so that remove can change it meanwhile.
(defclass jolt.RemovingIterator [items remove-item position removed] [Iterator]
  (hasNext [_] (some? items))
  (next [_]
    (when-not items (throw (NoSuchElementException.)))
    (let [x (first items)]
      (set! items (next items))
      (set! removed [x])
      (set! position (k/+ position 1))
      x))
  (remove [_]
    (when-not removed (throw (IllegalStateException.)))
    (remove-item position (first removed))
    (set! removed nil)
    (set! position (k/- position 1))
    nil))

;; A subclass supplies size, seq, add, remove and clear.
(defclass java.util.AbstractCollection [] [Collection]
  (isEmpty [this] (k/= (.size this) 0))
  (iterator [this] (RemovingIterator. (.seq this) (fn [_ x] (.remove this x)) -1 nil))
  (addAll [this other] (reduce (fn [changed? x] (or (.add this x) changed?)) false (vec other)))
  (removeIf [this unwanted?]
    (let [iterator (.iterator this)]
      (loop [changed? false]
        (cond
          (k/not (.hasNext iterator)) changed?
          (unwanted? (.next iterator)) (do (.remove iterator) (recur true))
          :else (recur changed?)))))
  (removeAll [this other] (.removeIf this (fn [x] (.contains other x))))
  (retainAll [this other] (.removeIf this (fn [x] (k/not (.contains other x)))))
  (forEach [this f] (run! f this))
  (toString [this] (host-listing "[" (map shown-text this) "]")))

(defn- present-item [coll x]
  (if (.isEmpty coll) (throw (NoSuchElementException.)) x))

(defclass jolt.ArrayCollection [items] [AbstractCollection]
  (size [_] (k/alength items))
  (seq [_] (array-seq (k/aclone items) 0))
  (iterator [this] (RemovingIterator. (.seq this) (fn [index _] (.removeAt this index)) -1 nil))
  (clone [this] (k/aset (k/aclone this) 1 (k/aclone items)))
  (clear [_] (set! items (k/array)) nil)
  (add [_ x] (k/apush items x) true)
  (removeAt [_ index]
    (let [x (k/aget items index)]
      (k/aremove items index)
      x))
  (remove [this x] (.removeFirstOccurrence this x))
  (removeFirstOccurrence [this x]
    (let [index (position-of this x)]
      (when (k/>= index 0) (.removeAt this index))
      (k/>= index 0)))
  (addFirst [_ x] (k/ainsert items 0 x) nil)
  (addLast [_ x] (k/apush items x) nil)
  (peekFirst [this] (when-not (.isEmpty this) (k/aget items 0)))
  (peekLast [this] (when-not (.isEmpty this) (k/aget items (k/- (k/alength items) 1))))
  (pollFirst [this] (when-not (.isEmpty this) (.removeAt this 0)))
  (pollLast [_] (k/apop items))
  (getFirst [this] (present-item this (.peekFirst this)))
  (getLast [this] (present-item this (.peekLast this)))
  (removeFirst [this] (present-item this nil) (.pollFirst this))
  (removeLast [this] (present-item this nil) (.pollLast this)))

(defn ArrayCollection/construct
  ([type] (k/make type (k/array)))
  ([type source] (k/make type (initial-items source))))

(extend-class Deque
  (offer [this x] (.add this x))
  (offerFirst [this x] (.addFirst this x) true)
  (offerLast [this x] (.add this x))
  (push [this x] (.addFirst this x))
  (pop [this] (.removeFirst this))
  (peek [this] (.peekFirst this))
  (poll [this] (.pollFirst this))
  (element [this] (.getFirst this))
  (remove [this] (.removeFirst this)))

(defclass java.util.AbstractList [] [ArrayCollection List]
  (get [_ index] (k/aget items (checked-index index (k/alength items))))
  (set [this index x]
    (let [replaced (.get this index)]
      (k/aset items (truncate-index index) x)
      replaced))
  (add [_ index x] (k/ainsert items (checked-index index (k/+ (k/alength items) 1)) x) nil)
  (addAll [this index other]
    (let [added (vec other)]
      (checked-index index (k/+ (k/alength items) 1))
      (reduce (fn [position x] (.add this position x) (inc position)) index added)
      (boolean (seq added))))
  (remove [this index-or-item]
    (if (k/narrow? index-or-item)
      (.removeAt this (checked-index index-or-item (k/alength items)))
      (.removeFirstOccurrence this index-or-item)))
  (sort [this comparator] (set! items (to-raw-array (sort (or comparator compare) (.seq this)))) nil)
  (equals [this other] (and (instance? List other) (same-items? this other host-equals?)))
  (hashCode [this] (ordered-hash-code this)))

(defclass java.util.ArrayList [] [AbstractList RandomAccess Serializable]
  (ensureCapacity [_ _] nil)
  (trimToSize [_] nil))

(defclass java.util.LinkedList [] [AbstractList Deque Serializable])

(defclass java.util.ArrayDeque [] [ArrayCollection Deque Serializable])

(defclass java.util.EmptyStackException [] [RuntimeException])

(defclass java.util.Stack [] [AbstractList RandomAccess Serializable]
  (push [this x] (.add this x) x)
  (peek [this] (if (.isEmpty this) (throw (EmptyStackException.)) (.peekLast this)))
  (pop [this] (.peek this) (.pollLast this))
  (empty [this] (.isEmpty this)))
