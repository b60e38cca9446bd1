(ns clojure.core)

(defn- sift-up!
  "Places x in a binary heap, at index or as far above it as it belongs. Returns where it went."
  [heap comparator index x]
  (let [parent (k/div (k/- index 1) 2)]
    (if (and (k/> index 0) (k/< (compare-with comparator x (k/aget heap parent)) 0))
      (recur (k/aset heap index (k/aget heap parent)) comparator parent x)
      (do (k/aset heap index x) index))))

(defn- sift-down!
  "Places x in a binary heap, at index or as far below it as it belongs. Returns where it went."
  [heap comparator index x]
  (let [left (k/+ (k/* index 2) 1)
        right (k/+ left 1)
        child (if (and (k/< right (k/alength heap))
                       (k/> (compare-with comparator (k/aget heap left) (k/aget heap right)) 0))
                right
                left)]
    (if (and (k/< child (k/alength heap)) (k/> (compare-with comparator x (k/aget heap child)) 0))
      (recur (k/aset heap index (k/aget heap child)) comparator child x)
      (do (k/aset heap index x) index))))

(defclass java.util.PriorityQueue [comparator] [ArrayCollection Queue Serializable]
  (iterator [this] (RemovingIterator. (.seq this) (fn [_ x] (.remove this x)) -1 nil))
  (add [_ x]
    (when (nil? x) (throw (NullPointerException.)))
    (sift-up! (k/apush items x) comparator (k/- (k/alength items) 1) x)
    true)
  (removeAt [_ index]
    (let [removed (k/aget items index)
          moved (k/apop items)]
      (when (and (k/< index (k/alength items)) (k/= index (sift-down! items comparator index moved)))
        (sift-up! items comparator index moved))
      removed))
  (offer [this x] (.add this x))
  (peek [this] (.peekFirst this))
  (poll [this] (.pollFirst this))
  (element [this] (.getFirst this))
  (remove [this] (.removeFirst this)))

(defn PriorityQueue/new
  ([] (PriorityQueue/new 0 compare))
  ([source]
   (cond
     (instance? Comparator source) (PriorityQueue/new 0 source)
     (instance? Number source) (PriorityQueue/new)
     :else (let [heap (to-raw-array source)]
             (loop [index (k/- (k/div (k/alength heap) 2) 1)]
               (when (k/>= index 0)
                 (sift-down! heap compare index (k/aget heap index))
                 (recur (k/- index 1))))
             (k/make PriorityQueue heap compare))))
  ([_capacity comparator] (k/make PriorityQueue (k/array) (or comparator compare))))
