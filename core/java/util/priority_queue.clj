(ns clojure.core)

(defn- ^:inline heap-order [comparator a b]
  (if comparator (compare-with comparator a b) (natural-order a b)))

(defn- sift-up!
  "Places x in a binary heap, at index or as far above it as it belongs. Returns where it went."
  [heap comparator index x]
  (let [parent (k/shift-right (k/- index 1) 1)]
    (if (and (k/> index 0) (k/< (heap-order comparator x (k/aget heap parent)) 0))
      (recur (k/aset heap index (k/aget heap parent)) comparator parent x)
      (do (k/aset heap index x) index))))

(defn- sift-down!
  "Places x in a binary heap, at index or as far below it as it belongs. Returns where it went."
  [heap comparator index x]
  (let [size (k/alength heap)]
    (loop [index index]
      (let [left (k/+ (k/* index 2) 1)
            right (k/+ left 1)
            child (if (and (k/< right size) (k/> (heap-order comparator (k/aget heap left) (k/aget heap right)) 0))
                    right
                    left)]
        (if (and (k/< child size) (k/> (heap-order comparator x (k/aget heap child)) 0))
          (do (k/aset heap index (k/aget heap child)) (recur child))
          (do (k/aset heap index x) index))))))

(defn- heapify! [heap comparator]
  (loop [index (k/- (k/shift-right (k/alength heap) 1) 1)]
    (if (k/>= index 0)
      (do (sift-down! heap comparator index (k/aget heap index))
          (recur (k/- index 1)))
      heap)))

;; comparator is nil for the natural order.
(defclass java.util.PriorityQueue [comparator] [ArrayCollection Queue Serializable]
  (comparator [_] comparator)
  (iterator [this] (HeapIterator. this 0 nil changes (k/array) nil))
  (add [this x]
    (when-not comparator (check-comparable x))
    (note-change! this)
    (sift-up! items comparator (k/alength items) (non-null x))
    true)
  ;; The last item fills the gap. Gives that item if it moved up to do so.
  (closeGap [this index]
    (let [moved (k/apop items)]
      (note-change! this)
      (when (and (k/< index (k/alength items))
                 (k/= index (sift-down! items comparator index moved))
                 (k/< (sift-up! items comparator index moved) index))
        (k/array moved))))
  (removeAt [this index]
    (let [removed (k/aget items index)]
      (.closeGap this index)
      removed))
  (refill [this kept]
    (note-change! this)
    (set! items (heapify! (to-raw-array kept) comparator))))

;; `overtaken` has the items that a removal moved to before `position`. They come last, and `late` holds the one given.
(defclass jolt.HeapIterator [overtaken late] [IndexIterator]
  (hasNext [_] (or (k/< position (.size coll)) (k/> (k/alength overtaken) 0)))
  (next [this]
    (check-unchanged coll expected)
    (cond
      (k/< position (.size coll)) (do (set! given position)
                                      (set! position (k/+ position 1))
                                      (.itemAt coll given))
      (k/> (k/alength overtaken) 0) (do (set! given nil)
                                        (set! late (k/aslice overtaken 0 1))
                                        (k/aremove overtaken 0)
                                        (k/aget late 0))
      :else (throw-no-element)))
  (remove [this]
    (if late
      (do (.remove coll (k/apop late))
          (set! late nil)
          (.resumeAt this position))
      (if-let [moved (.closeGap coll (.givenIndex this))]
        (do (k/aconcat overtaken moved) (.resumeAt this position))
        (.resumeAt this given)))))

(defn PriorityQueue/new
  ([] (PriorityQueue/new 0 nil))
  ([source]
   (if (or (nil? source) (instance? Comparator source))
     (PriorityQueue/new 0 source)
     (let [comparator (when (or (instance? PriorityQueue source) (instance? SortedSet source)) (.comparator source))]
       (k/make PriorityQueue 0 (heapify! (without-nulls (initial-items source)) comparator) comparator))))
  ([_capacity comparator] (k/make PriorityQueue 0 (k/array) comparator)))
