;; Updates for an accumulator of which the compiler has shown that no older version is seen again.
;; owner is a raw array of the version that may be changed in place, the token in a hash trie's owned nodes,
;; and a raw table of a vector's owned nodes. Each result is an ordinary collection.
(ns clojure.core)

(defn- new-owner []
  (k/array nil nil nil))

(defn- claim-vector [owner ^PersistentVector v]
  (let [^PersistentVector copy (with-own-tail v)]
    (set! (.-meta copy) (.-meta v))
    (k/aset owner 0 copy)
    copy))

;; A hash map and a hash set both end with the slot of their cached hash.
(defn- claim-trie [owner coll]
  (let [^HashTrie copy (k/aset (k/aclone coll) 4 nil)]
    (when-not (k/aget owner 1)
      (k/aset owner 1 (k/array)))
    (k/aset owner 0 copy)
    (set! (.-root copy) (editable-root (.-root copy) (k/aget owner 1)))
    copy))

(defn- ^:inline owned-trie [owner coll]
  (if (k/= coll (k/aget owner 0)) coll (claim-trie owner coll)))

(defn- ^:inline owned-vector [owner v]
  (if (k/= v (k/aget owner 0)) v (claim-vector owner v)))

(extend-class HashTrie
  (putOwned [this owner key val]
    (let [^HashTrie trie (owned-trie owner this)]
      (when-not (trie-put! (.-root trie) (k/aget owner 1) key val)
        (set! (.-size trie) (k/+ (.-size trie) 1)))
      trie))
  (removeOwned [this owner key]
    (if (.findEntry this key)
      (let [^HashTrie trie (owned-trie owner this)]
        (trie-without (.-root trie) (k/aget owner 1) key)
        (set! (.-size trie) (k/- (.-size trie) 1))
        trie)
      this)))

(defn- assoc-owned [owner coll key val]
  (cond
    (instance? PersistentHashMap coll) (.putOwned coll owner key val)

    (if (instance? PersistentVector coll) (k/index? key (.-size ^PersistentVector coll)) false)
    (let [^PersistentVector v (owned-vector owner coll)]
      (if (k/>= key (tail-start (.-size v)))
        (k/aset (.-tail v) (k/bit-and key 31) val)
        (k/aset (owned-leaf v (or (k/aget owner 2) (k/aget (k/aset owner 2 (k/table)) 2)) key) (k/bit-and key 31) val))
      v)

    (instance? PersistentArrayMap coll)
    (if-let [slot (array-map-slot coll key)]
      (k/aset (if (k/= coll (k/aget owner 0)) coll (k/aget (k/aset owner 0 (k/aclone coll)) 0)) slot val)
      (if (and (k/= coll (k/aget owner 0)) (k/< (array-map-size coll) 8))
        (array-map-append! coll key val)
        (let [larger (array-map-add coll key val)]
          (k/aset owner 0 (when (instance? PersistentArrayMap larger) larger))
          larger)))

    :else (assoc coll key val)))

(defn- conj-owned [owner coll x]
  (cond
    (instance? PersistentVector coll)
    (let [^PersistentVector v (owned-vector owner coll)]
      (if (k/< (k/alength (.-tail v)) 32)
        (do (k/apush (.-tail v) x)
            (set! (.-size v) (k/+ (.-size v) 1))
            v)
        (k/aget (k/aset owner 0 (vector-with-new-tail v (k/array x))) 0)))

    (instance? PersistentHashSet coll) (.putOwned coll owner x nil)

    (and (instance? IPersistentMap coll) (instance? PersistentVector x) (k/= 2 (.-size ^PersistentVector x))
         (or (instance? PersistentHashMap coll) (instance? PersistentArrayMap coll)))
    (assoc-owned owner coll (k/aget (.-tail ^PersistentVector x) 0) (k/aget (.-tail ^PersistentVector x) 1))

    :else (conj coll x)))

(defn- pop-owned [owner coll]
  (if (instance? PersistentVector coll)
    (let [^PersistentVector v (owned-vector owner coll)]
      (if (k/> (k/alength (.-tail v)) 1)
        (do (k/apop (.-tail v))
            (set! (.-size v) (k/- (.-size v) 1))
            v)
        (vector-pop v)))
    (pop coll)))

(defn- dissoc-owned [owner coll key]
  (if (instance? PersistentHashMap coll) (.removeOwned coll owner key) (dissoc coll key)))

(defn- disj-owned [owner coll x]
  (if (instance? PersistentHashSet coll) (.removeOwned coll owner x) (disj coll x)))
