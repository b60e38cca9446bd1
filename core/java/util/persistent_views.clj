;; The java.util methods through which Java code would read a persistent collection.
(ns clojure.core)

(defn- position-of [coll x]
  (loop [^ItemRun source (source-of coll), passed 0]
    (cond
      (nil? source) -1
      (instance? ItemRun source) (if-let [index (position-in (.-array source) (.-offset source) (.-end source) x)]
                                   (k/+ passed (k/- index (.-offset source)))
                                   (recur (source-of (source-tail source)) (k/+ passed (source-size source))))
      (= (source-first source) x) passed
      :else (recur (source-of (source-tail source)) (k/+ passed 1)))))

(defn- position-in [items start end x]
  (let [scalar? (k/scalar? x)]
    (loop [index start]
      (when (k/< index end)
        (let [item (k/aget items index)]
          (if (or (k/= item x) (if (and scalar? (k/scalar? item)) false (= item x))) index (recur (k/+ index 1))))))))

(extend-class Collection
  (size [this] (count this))
  (isEmpty [this] (nil? (seq this)))
  (contains [this x] (k/>= (position-of this x) 0))
  (containsAll [this other] (every? (fn [x] (.contains this x)) other))
  (toArray [this] (raw->array Object (to-raw-array this)))
  (toArray [this array]
    (let [filled (into-array (.getComponentType (class array)) this)
          size (alength filled)]
      (if (k/> size (alength array))
        filled
        (do (System/arraycopy filled 0 array 0 size)
            (when (k/< size (alength array)) (aset array size nil))
            array))))
  (add [this _] (throw-not-supported "add" this))
  (addAll [this _] (throw-not-supported "addAll" this))
  (remove [this _] (throw-not-supported "remove" this))
  (clear [this] (throw-not-supported "clear" this)))

(defclass jolt.ListCursor [items position] [ListIterator]
  (hasNext [_] (k/< position (.size items)))
  (hasPrevious [_] (k/> position 0))
  (nextIndex [_] position)
  (previousIndex [_] (k/- position 1))
  (next [this]
    (when-not (.hasNext this) (throw-no-element))
    (.get items (k/- (set! position (k/+ position 1)) 1)))
  (previous [this]
    (when-not (.hasPrevious this) (throw-no-element))
    (.get items (set! position (k/- position 1))))
  (add [this _] (throw-not-supported "add" this))
  (set [this _] (throw-not-supported "set" this))
  (remove [this] (throw-not-supported "remove" this)))

(extend-class List
  (get [this index] (nth this index))
  (indexOf [this x] (position-of this x))
  (lastIndexOf [this x]
    (let [from-end (position-of (reverse this) x)]
      (if (k/< from-end 0) -1 (k/- (k/- (count this) from-end) 1))))
  (listIterator [this] (.listIterator this 0))
  (listIterator [this index] (ListCursor. this (checked-index index (k/+ (.size this) 1))))
  (subList [this start end] (subvec (vec this) start end))
  (set [this _ _] (throw-not-supported "set" this)))

;; Unlike a hash set, these keep the order of the map.
(defclass jolt.PersistentMapView [source] [Set Seqable]
  (size [_] (count source))
  (equals [this other] (same-members? this other))
  (hashCode [this] (summed-hash-code this host-hash-code))
  (toString [this] (host-listing "[" (map str this) "]")))

(defclass jolt.KeySet [] [PersistentMapView]
  (seq [_] (keys source))
  (contains [_ key] (contains? source key)))

(defclass jolt.EntrySet [] [PersistentMapView]
  (seq [_] (seq source))
  (contains [_ entry] (and (instance? Map$Entry entry) (= entry (find source (key entry))))))
