;; The two deques of java.util.
(ns clojure.core)

;; The items are those of the raw array from `start` on.
(defclass java.util.ArrayDeque [start] [ArrayCollection Deque Serializable]
  (size [_] (k/- (k/alength items) start))
  (itemAt [_ index] (k/aget items (k/+ start index)))
  ;; As on the JVM, an iterator neither sees nor minds an item that is added last.
  (iterator [this] (BoundedIterator. this 0 nil changes (.size this)))
  (add [_ x] (k/apush items (non-null x)) true)
  (addFirst [this x]
    (non-null x)
    (note-change! this)
    (when (k/= start 0)
      (set! start (k/+ (k/shift-right (k/alength items) 1) 4))
      (set! items (k/aconcat (k/new-array start) items)))
    (set! start (k/- start 1))
    (k/aset items start x)
    nil)
  (peekFirst [_] (k/at items start))
  (pollFirst [this]
    (when (k/< start (k/alength items))
      (let [x (k/aget items start)]
        (note-change! this)
        (k/aset items start nil)
        (set! start (k/+ start 1))
        (when (k/> start (k/+ (k/* (k/alength items) 0.75) 8))
          (set! items (k/aslice items start (k/alength items)))
          (set! start 0))
        x)))
  (pollLast [this] (when (k/< start (k/alength items)) (note-change! this) (k/apop items)))
  (removeAt [this index]
    (if (k/= index 0)
      (.pollFirst this)
      (let [x (.itemAt this index)]
        (note-change! this)
        (k/aremove items (k/+ start index))
        x)))
  (clear [this] (note-change! this) (set! items (k/array)) (set! start 0) nil))

(defn ArrayDeque/new
  ([] (ArrayDeque/new 0))
  ([source] (k/make ArrayDeque 0 (without-nulls (initial-items source)) 0)))

(defn- without-nulls [items]
  (reduce-array (fn [_ x] (non-null x) nil) nil items 0 (k/alength items))
  items)

(defclass jolt.BoundedIterator [end] [IndexIterator]
  (hasNext [_] (k/< position end))
  (remove [this]
    (.removeAt coll (.givenIndex this))
    (set! end (k/- end 1))
    (.resumeAt this given)))

(defclass jolt.Link [item before after] [])

(defn- ^:inline join-links! [^Link left ^Link right]
  (do (set! (.-after left) right) (set! (.-before right) left)))

;; The links form a ring with `end`, which holds no item. `recent` is the link at `recent-index`, where the last
;; operation was, so that a walk by index takes one step for each item.
(defclass java.util.LinkedList [size end recent recent-index] [AbstractList Deque Serializable]
  (size [_] size)
  (linkAt [_ index]
    (let [from-recent (k/- index recent-index)
          from-end (if (k/< (k/* index 2) size) (k/+ index 1) (k/- index size))
          recent-nearer? (k/< (k/* from-recent from-recent) (k/* from-end from-end))]
      (set! recent-index index)
      (loop [^Link link (if recent-nearer? recent end), steps (if recent-nearer? from-recent from-end)]
        (cond
          (k/> steps 0) (recur (.-after link) (k/- steps 1))
          (k/< steps 0) (recur (.-before link) (k/+ steps 1))
          :else (set! recent link)))))
  (itemAt [this index] (.-item ^Link (.linkAt this index)))
  (set [this index x]
    (let [^Link link (.linkAt this (checked-index index size))
          replaced (.-item link)]
      (set! (.-item link) x)
      replaced))
  (insertBefore [this ^Link following index x]
    (let [^Link preceding (.-before following)]
      (note-change! this)
      (set! recent (Link. x preceding following))
      (set! recent-index index)
      (set! (.-after preceding) recent)
      (set! (.-before following) recent)
      (set! size (k/+ size 1))
      true))
  (insertAt [this index x] (.insertBefore this (.linkAt this index) index x))
  (add [this x] (.insertBefore this end size x))
  (unlink [this ^Link link index]
    (note-change! this)
    (set! recent (.-after link))
    (set! recent-index index)
    (join-links! (.-before link) recent)
    (set! size (k/- size 1))
    (.-item link))
  (removeAt [this index] (.unlink this (.linkAt this index) index))
  (pollFirst [this] (when (k/> size 0) (.unlink this (.-after ^Link end) 0)))
  (clone [this] (LinkedList/new this))
  (clear [this]
    (note-change! this)
    (join-links! end end)
    (set! recent end)
    (set! recent-index 0)
    (set! size 0)
    nil))

(defn LinkedList/new
  ([] (doto (k/make LinkedList 0 0 (Link. nil nil nil) nil 0) (.clear)))
  ([source] (doto (LinkedList/new) (.addAll (non-null source)))))
