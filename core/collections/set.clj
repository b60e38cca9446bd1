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
  (reduce [this f] (reduce f (.seq this)))
  (equiv [this other] (same-members? this other))
  (equals [this other] (same-members? this other))
  (hasheq [this] (hash-unordered-coll this))
  (hashCode [this] (summed-hash-code this host-hash-code)))

(defclass clojure.lang.PersistentHashSet [meta cached-hash] [HashTrie APersistentSet IObj IEditableCollection]
  (meta [_] meta)
  (withMeta [_ new-meta] (PersistentHashSet. size root nil new-meta cached-hash))
  (entryAt [this x] (.findEntry this x))
  (invoke [this x] (when-let [^MapEntry entry (entry-for this x)] (.-key entry)))
  (cons [this x]
    (let [new-root (editable-root root nil)]
      (if (trie-put! new-root nil x nil) this (PersistentHashSet. (k/+ size 1) new-root nil meta nil))))
  (disjoin [this x]
    (if (.findEntry this x) (PersistentHashSet. (k/- size 1) (trie-without root nil x) nil meta nil) this))
  (empty [_] (PersistentHashSet. 0 nil nil meta nil))
  (seq [_] (trie-seq root 1))
  (asTransient [_] (transient-hash-set root size))
  (hasheq [this]
    (when-not cached-hash
      (set! cached-hash (finish-hash (trie-reduce root 1 (fn [basis x] (add-hash basis (hash x))) 0) size)))
    cached-hash)
  (reduce [_ f init] (trie-reduce root 1 f init)))

(def PersistentHashSet/EMPTY (PersistentHashSet. 0 nil nil nil nil))

(defn- hash-set-of [items distinct?]
  (let [owner (k/array)
        root (new-trie-node owner)]
    (loop [position 0, size 0]
      (if (k/< position (k/alength items))
        (let [x (k/aget items position)]
          (cond
            (nil? (trie-put! root owner x nil)) (recur (k/+ position 1) (k/+ size 1))
            distinct? (throw-duplicate-key x)
            :else (recur (k/+ position 1) size)))
        (PersistentHashSet. size root nil nil nil)))))

(defn- array->set [items]
  (hash-set-of items true))

(defn PersistentHashSet/create [items]
  (hash-set-of (to-raw-array items) false))

(defn hash-set
  "A hash set of the arguments."
  [& items]
  (PersistentHashSet/create items))

(defn set
  "A set of the distinct items of coll."
  [coll]
  (if (instance? IPersistentSet coll)
    (with-meta coll nil)
    (PersistentHashSet/create coll)))

(defn disj
  "The set s without the given members."
  ([s] s)
  ([s x]
   (cond
     (instance? IPersistentSet s) (.disjoin s x)
     (some? s) (throw-wrong-kind s "clojure.lang.IPersistentSet")))
  ([s x & more] (fold-operands disj (disj s x) more)))
