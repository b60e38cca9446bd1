(ns clojure.core)

(defn- same-members? [s other]
  (and (instance? Set other)
       (k/= (count s) (.size other))
       (loop [members (seq other)]
         (cond
           (nil? members) true
           (.contains s (first members)) (recur (next members))
           :else false))))

;; A subclass supplies count, entryAt, cons, disjoin, empty, seq and reduce with an initial value.
(defclass clojure.lang.APersistentSet [] [AFn IPersistentSet Set IHashEq Serializable]
  (contains [this x] (some? (.entryAt this x)))
  (get [this x] (get this x))
  (lookUp [this x not-found] (if-let [^MapEntry entry (.entryAt this x)] (.-key entry) not-found))
  (invoke [this x] (get this x))
  ;; Like reduce, in whatever order is quickest.
  (foldMembers [this f init] (.reduce this f init))
  (reduce [this f] (reduce f (.seq this)))
  (equiv [this other] (same-members? this other))
  (equals [this other] (same-members? this other))
  (hasheq [this] (hash-unordered-coll this))
  (hashCode [this] (summed-hash-code this host-hash-code)))

(defn- ^:inline new-hash-set []
  (new-store PersistentHashSet nil))

(defn- small-set-with
  "Small sets are often forked, and copying one costs no more than a note and its undoing. x is its own index key."
  [^Versioned s x]
  (let [cells (k/array-with (.-cells s) x)
        size (k/+ (.-size s) 1)]
    (k/aset cells :Cells/index (k/index-put (k/index-clone (k/aget cells :Cells/index)) x (k/alength (.-cells s))))
    (k/make PersistentHashSet (.-meta s) (k/aset cells :Cells/order nil) size nil (full-tank size) nil nil nil nil)))

(defn- unordered-members
  "A new raw array of the members of a hash set, in any order that keeps that of those with equal hashes."
  [s]
  (let [^Versioned store (with-cells s)]
    (if (and store (k/= (k/alength (.-cells store)) (k/+ (.-size store) 2)))
      (k/aslice (.-cells store) 2 (k/alength (.-cells store)))
      (fold-store s (fn [members x _] (k/apush members x)) (k/array)))))

(defn- members-where
  "A hash set like s, of its members for which (contains? other member) is wanted."
  [^Versioned s other wanted]
  (let [members (unordered-members s)]
    (loop [result (new-store PersistentHashSet (.-meta s)), index 0]
      (if (k/< index (k/alength members))
        (let [x (k/aget members index)]
          (when (k/= wanted (contains? other x)) (place-new! result x x))
          (recur result (k/+ index 1)))
        (if (k/= (.-size ^Versioned result) (.-size s)) s (sealed result))))))

(defclass clojure.lang.PersistentHashSet [] [HashStore APersistentSet IObj IEditableCollection]
  (contains [this x] (contains? this x))
  (lookUp [this x not-found] (get this x not-found))
  (invoke [this x] (stored-or this x 0 nil))
  (cons [this x]
    (cond
      (quick-position this x) this
      (k/not (surely-absent? this x)) (.putSlowly this x x)
      (k/< (k/alength cells) 12) (small-set-with this x)
      (k/> fuel 0) (with-entry this x x x)
      :else (.putSlowly this x x)))
  (disjoin [this x] (store-without this x))
  (empty [_] (if meta (new-store PersistentHashSet meta) #{}))
  (seq [this] (store-seq this 0))
  (asTransient [this] (PersistentHashSet$TransientHashSet. this (new-owner)))
  (equiv [this other]
    (if (instance? PersistentHashSet other)
      (and (k/= size (.-size ^PersistentHashSet other))
           (.foldMembers other (fn [_ x] (or (contains? this x) (Reduced. false))) true))
      (same-members? this other)))
  (hasheq [this]
    (or cached-hash (set! cached-hash (finish-hash (.foldMembers this (fn [basis x] (add-hash basis (hash-of x))) 0) size))))
  (foldMembers [this f init] (unreduced (reduce-array f init (unordered-members this) 0 size)))
  (reduce [this f init] (reduce-store this 0 f init)))

(def ^:private empty-set (k/make PersistentHashSet nil (k/array (k/table) nil) 0 nil 0 nil nil nil nil))

(def PersistentHashSet/EMPTY empty-set)

(defn- hash-set-of [items distinct?]
  (let [^PersistentHashSet s (store-with-room PersistentHashSet nil (if (k/< (k/alength items) 32) (k/alength items) 32))
        end (k/alength items)]
    (loop [index 0]
      (when (k/< index end)
        (let [x (k/aget items index)]
          (cond
            (quick-position s x) nil
            (own-key? x) (append-entry! s x x x)
            :else (place-new! s x x))
          (when (and distinct? (k/= (.-size s) index)) (throw-duplicate-key x))
          (recur (k/+ index 1)))))
    (if (k/= end 0) empty-set (sealed s))))

(defn- ^{:pure :table, :makes :literal} array->set
  {:types [([(raw a)] (set a))]}
  [items]
  (hash-set-of items true))

;; Hashing an item may realise it, which has to come before a lazy source makes the next.
(defn PersistentHashSet/create [items]
  (if (and (instance? ISeq items) (seq items))
    (sealed (reduce-by-walking (fn [s x] (place! s x x) s) (new-hash-set) items))
    (hash-set-of (to-raw-array items) false)))

(defn ^{:pure :table} hash-set
  "A hash set of the arguments."
  [& items]
  (PersistentHashSet/create items))

(defn ^{:pure :table} set
  "A set of the distinct items of coll."
  {:types [([(items a)] (set a))]
   :when-known (fn [coll] (if (k/pipeline? coll) (fold-items conj #{} coll) (k/as-written)))}
  [coll]
  (if (instance? IPersistentSet coll)
    (if (meta coll) (with-meta coll nil) coll)
    (PersistentHashSet/create coll)))

(defn ^{:in-place disj-owned} ^{:pure :collection} disj
  "The set s without the given members."
  {:types [([(set a) & _] (set a))]}
  ([s] s)
  ([s x]
   (cond
     (or (instance? PersistentHashSet s) (instance? IPersistentSet s)) (.disjoin s x)
     (some? s) (throw-wrong-kind s "clojure.lang.IPersistentSet")))
  ([s x & more] (fold-operands disj (disj s x) more)))
