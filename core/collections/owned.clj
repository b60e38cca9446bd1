;; Updates for an accumulator of which the compiler has shown that no older version is seen again.
;; Each result is an ordinary collection.
(ns clojure.core)

;; `vector`, `array-map` and `trie` are the versions that may be changed in place. A hash trie's owned nodes hold
;; `token`. `credit` is how many items a vector may have for a copy of it to be worth making.
(defclass jolt.Owner [vector array-map trie token credit] [])

(defn- new-owner []
  (Owner. no-default no-default no-default nil (longest-copied)))

(defn- claim-vector
  "A flat copy of v to change in place. nil while the updates made without one have cost less than it would."
  [^Owner owner ^PersistentVector v]
  (if (k/<= (.-size v) (.-credit owner))
    (do (set! (.-credit owner) (longest-copied))
        (set! (.-vector owner) (flat-vector (.-meta v) (.-size v) (copy-items v))))
    (do (set! (.-credit owner) (k/+ (.-credit owner) 128))
        nil)))

(defn- ^:inline owned-vector [^Owner owner coll]
  (if (k/= coll (.-vector owner))
    coll
    (if (instance? PersistentVector coll) (claim-vector owner coll) nil)))

;; A hash map and a hash set both end with the slot of their cached hash.
(defn- claim-trie [^Owner owner coll]
  (let [^HashTrie copy (k/aset (k/aclone coll) 5 nil)]
    (when-not (.-token owner)
      (set! (.-token owner) (k/array)))
    (set! (.-index copy) nil)
    (set! (.-root copy) (editable-root (.-root copy) (.-token owner)))
    (set! (.-trie owner) copy)))

(defn- ^:inline owned-trie [^Owner owner coll]
  (if (k/= coll (.-trie owner)) coll (claim-trie owner coll)))

(extend-class HashTrie
  (putOwned [this ^Owner owner key val]
    (let [trie (owned-trie owner this)]
      (put-owned! trie (.-token owner) key val)))
  (removeOwned [this ^Owner owner key]
    (if (entry-for this key)
      (let [trie (owned-trie owner this)]
        (remove-owned! trie (.-token owner) key))
      this)))

(defn- ^:inline put-in-trie [^Owner owner coll key val]
  (if (k/= coll (.-trie owner)) (put-owned! coll (.-token owner) key val) (.putOwned coll owner key val)))

(defn- assoc-owned [^Owner owner coll key val]
  (cond
    (instance? PersistentVector coll)
    (cond
      (k/not (k/index? key (.-size ^PersistentVector coll)))
      (if (k/= key (.-size ^PersistentVector coll)) (conj-owned owner coll val) (assoc coll key val))

      (k/= coll (.-vector owner)) (do (k/aset (.-items ^PersistentVector coll) key val) coll)
      (claim-vector owner coll) (assoc-owned owner (.-vector owner) key val)
      :else (assoc coll key val))

    (instance? PersistentHashMap coll) (put-in-trie owner coll key val)

    (instance? PersistentArrayMap coll)
    (if-let [slot (array-map-slot coll key)]
      (k/aset (if (k/= coll (.-array-map owner)) coll (set! (.-array-map owner) (k/aclone coll))) slot val)
      (if (and (k/= coll (.-array-map owner)) (k/< (array-map-size coll) 8))
        (array-map-append! coll key val)
        (set! (.-array-map owner) (array-map-add coll key val))))

    :else (assoc coll key val)))

(defn- conj-owned [owner coll x]
  (if-let [^PersistentVector v (owned-vector owner coll)]
    (do (k/aset (.-items v) (.-size v) x)
        (set! (.-size v) (k/+ (.-size v) 1))
        v)
    (cond
      (instance? PersistentHashSet coll) (if (quick-entry coll x) coll (put-in-trie owner coll x nil))

      (and (or (instance? PersistentHashMap coll) (instance? PersistentArrayMap coll))
           (instance? PersistentVector x) (k/= 2 (.-size ^PersistentVector x)))
      (assoc-owned owner coll (k/aget (.-items ^PersistentVector x) 0) (k/aget (.-items ^PersistentVector x) 1))

      (and (instance? MapEntry x) (or (instance? PersistentHashMap coll) (instance? PersistentArrayMap coll)))
      (assoc-owned owner coll (.-key ^MapEntry x) (.-val ^MapEntry x))

      :else (conj coll x))))

(defn- pop-owned [owner coll]
  (let [^PersistentVector v (owned-vector owner coll)]
    (if (and v (k/> (.-size v) 0))
      (do (k/apop (.-items v))
          (set! (.-size v) (k/- (.-size v) 1))
          v)
      (pop coll))))

(defn- dissoc-owned [owner coll key]
  (if (instance? PersistentHashMap coll) (.removeOwned coll owner key) (dissoc coll key)))

(defn- disj-owned [owner coll x]
  (if (instance? PersistentHashSet coll) (.removeOwned coll owner x) (disj coll x)))
