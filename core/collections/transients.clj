(ns clojure.core)

(defn- ^:inline while-transient
  "The state of a transient, which persistent! sets to nil."
  [state]
  (if state state (throw-spent-transient)))

(defn- transient-vector [v]
  (let [^Owner owner (new-owner)]
    (PersistentVector$TransientVector. (if (instance? ShortVector v) (set! (.-draft owner) (long-vector nil (copy-items v))) v)
                                       owner)))

(defn- without-meta [coll]
  (if (.meta coll) (.withMeta coll nil) coll))

(defn- ^:inline drafted-item
  "nil says nothing."
  [draft index]
  (if (instance? LongVector draft) (cell-item draft index) nil))

(defclass clojure.lang.PersistentVector$TransientVector [draft owner]
  [IndexedItems AFn ITransientVector ITransientAssociative2 Counted]
  (count [_] (vector-size (while-transient draft)))
  (itemAt [_ index] (vector-item draft index))
  (nth [this index] (item-or (drafted-item draft index) (.itemAt this (checked-index index (.count this)))))
  (invoke [this key] (item-or (drafted-item draft key) (.nth this (required-index key))))
  (valAt [this key] (item-or (drafted-item draft key) (.valAt this key nil)))
  (conj [this x] (conj! this x))
  (assoc [this key x]
    (set! draft (assoc-owned owner (while-transient draft) key x))
    this)
  (assocN [this n x] (.assoc this (truncate-index n) x))
  (pop [this]
    (set! draft (pop-owned owner (while-transient draft)))
    this)
  (persistent [_]
    (let [v (while-transient draft)]
      (set! draft nil)
      (if (k/> (vector-size v) (longest-short-vector)) (without-meta v) (array->vector (copy-items v))))))

;; A subclass supplies count, entryAt, assoc, without and persistent.
(defclass clojure.lang.ATransientMap [] [AFn ITransientMap ITransientAssociative2]
  (valAt [this key] (.valAt this key nil))
  (valAt [this key not-found] (if-let [^MapEntry entry (.entryAt this key)] (.-val entry) not-found))
  (containsKey [this key] (some? (.entryAt this key)))
  (invoke [this key] (.valAt this key nil))
  (invoke [this key not-found] (.valAt this key not-found))
  (conj [this x]
    (.count this)
    (conj-entries this x assoc-entry!)))

(defn- assoc-entry! [m key val]
  (.assoc m key val))

(defn- transient-array-map [m]
  (let [size (array-map-size m)]
    (PersistentArrayMap$TransientArrayMap. (k/aset (k/aclone m) :PersistentArrayMap/meta nil) (if (k/> size 8) size 8))))

(defn- move-last-to! [items position]
  (k/aset items position (k/aget items (k/- (k/alength items) 1)))
  (k/apop items)
  items)

(defclass clojure.lang.PersistentArrayMap$TransientArrayMap [draft capacity] [ATransientMap]
  (count [_] (array-map-size (while-transient draft)))
  (entryAt [_ key] (.entryAt (while-transient draft) key))
  (valAt [_ key not-found] (get (while-transient draft) key not-found))
  (assoc [this key val]
    (let [m (while-transient draft)
          slot (do (meet-as-transient m key) (array-map-slot m key))]
      (cond
        slot (do (k/aset m slot val) this)
        (k/< (array-map-size m) capacity) (do (array-map-append! m key val) this)
        :else (.assoc (transient-hash-map (array-map->hash-map m nil)) key val))))
  (without [this key]
    (let [^PersistentArrayMap m (while-transient draft)]
      ;; The last entry fills the gap, as on the JVM.
      (when-let [slot (array-map-slot m key)]
        (set! (.-layout m) (layout-of (move-last-to! (k/aclone (array-map-keys m)) (k/- slot 3))))
        (move-last-to! m slot))
      this))
  (persistent [_]
    (let [m (while-transient draft)]
      (set! draft nil)
      m)))

(defclass jolt.TransientStore [draft owner] []
  (count [_] (.-size ^Versioned (while-transient draft)))
  (persistent [_]
    (let [store (while-transient draft)]
      (set! draft nil)
      (without-meta (if (k/= store (.-draft ^Owner owner)) (sealed store) store)))))

(defn- transient-hash-map [m]
  (PersistentHashMap$TransientHashMap. m (new-owner)))

(defclass clojure.lang.PersistentHashMap$TransientHashMap [] [TransientStore ATransientMap]
  (assoc [this key val] (assoc! this key val))
  (without [this key]
    (set! draft (if (surely-well-hashed? key)
                  (dissoc-owned owner (while-transient draft) key)
                  (transient-without this (while-transient draft) key)))
    this)
  (removed [_ m key] (dissoc-owned owner m key))
  (movedLast [_ m key] (let [val (get m key)] (assoc-owned owner (dissoc-owned owner m key) key val)))
  (entryAt [_ key] (.entryAt (while-transient draft) key))
  (containsKey [_ key] (contains? (while-transient draft) key))
  (invoke [_ key] (let [m (while-transient draft)] (stored-or m key 1 nil)))
  (valAt [_ key] (let [m (while-transient draft)] (stored-or m key 1 nil)))
  (valAt [_ key not-found] (let [m (while-transient draft)] (stored-or m key 1 not-found))))

(defclass clojure.lang.PersistentHashSet$TransientHashSet [] [TransientStore AFn ITransientSet]
  (conj [this x]
    (if (k/= draft (.-draft ^Owner owner))
      (place! draft x x)
      (set! draft (conj-owned owner (while-transient draft) x)))
    this)
  (disjoin [this x]
    (set! draft (if (surely-well-hashed? x)
                  (disj-owned owner (while-transient draft) x)
                  (transient-without this (while-transient draft) x)))
    this)
  (removed [_ s x] (disj-owned owner s x))
  (movedLast [_ s x] (conj-owned owner (disj-owned owner s x) x))
  (contains [_ x] (contains? (while-transient draft) x))
  (lookUp [_ x not-found] (get (while-transient draft) x not-found))
  (get [this x] (.lookUp this x nil))
  (holdsKey [_ x] (contains? (while-transient draft) x))
  (invoke [_ x] (let [s (while-transient draft)] (stored-or s x 0 nil)))
  (invoke [this x not-found] (.lookUp this x not-found)))

(defn transient
  "A copy of coll, made in constant time, that conj!, assoc! and the like change in place."
  {:quiet true, :makes :state}
  [coll]
  (if (instance? IEditableCollection coll)
    (.asTransient coll)
    (throw-wrong-kind coll "clojure.lang.IEditableCollection")))

(defn persistent!
  "The persistent collection that a transient has become. The transient cannot be used again."
  [coll]
  (if (instance? ITransientCollection coll)
    (.persistent coll)
    (throw-wrong-kind coll "clojure.lang.ITransientCollection")))

(defn conj!
  "Adds x to a transient, and returns the transient to go on with."
  {:quiet true, :changes :transient}
  ([] (transient []))
  ([coll] coll)
  ([coll x]
   (cond
     (instance? PersistentVector$TransientVector coll)
     (let [^PersistentVector$TransientVector t coll]
       (set! (.-draft t) (conj-owned (.-owner t) (while-transient (.-draft t)) x))
       t)

     (instance? ITransientCollection coll) (.conj coll x)
     :else (throw-wrong-kind coll "clojure.lang.ITransientCollection"))))

(defn assoc!
  "Sets keys in a transient map or vector, and returns the transient to go on with."
  {:quiet true, :changes :transient}
  ([coll key val]
   (cond
     (instance? PersistentHashMap$TransientHashMap coll)
     (let [^TransientStore t coll, m (.-draft t)]
       (if (k/= m (.-draft ^Owner (.-owner t)))
         (hash-map-put! m key val)
         (set! (.-draft t) (assoc-owned (.-owner t) (while-transient m) key val)))
       t)

     (instance? PersistentVector$TransientVector coll)
     (let [^PersistentVector$TransientVector t coll, ^LongVector v (.-draft t)]
       (if (and (k/= v (.-draft ^Owner (.-owner t))) (k/index? key (.-size v)))
         (k/aset (.-cells v) key val)
         (.assoc t key val))
       t)

     (instance? ITransientAssociative coll) (.assoc coll key val)
     :else (throw-wrong-kind coll "clojure.lang.ITransientAssociative")))
  ([coll key val & keyvals]
   (loop [coll (assoc! coll key val), items (seq keyvals)]
     (if items
       (recur (assoc! coll (first items) (first (next items))) (next (next items)))
       coll))))

(defn dissoc!
  "Removes keys from a transient map, and returns the transient to go on with."
  {:changes :transient}
  ([m key]
   (if (instance? ITransientMap m) (.without m key) (throw-wrong-kind m "clojure.lang.ITransientMap")))
  ([m key & more] (fold-operands dissoc! (dissoc! m key) more)))

(defn disj!
  "Removes members from a transient set, and returns the transient to go on with."
  {:changes :transient}
  ([s] s)
  ([s x]
   (if (instance? ITransientSet s) (.disjoin s x) (throw-wrong-kind s "clojure.lang.ITransientSet")))
  ([s x & more] (fold-operands disj! (disj! s x) more)))

(defn pop!
  "Removes the last item of a transient vector, and returns the transient to go on with."
  {:changes :transient}
  [coll]
  (if (instance? ITransientVector coll) (.pop coll) (throw-wrong-kind coll "clojure.lang.ITransientVector")))
