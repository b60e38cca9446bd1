;; The form that a long vector takes once its versions branch: a 32-way trie of raw arrays, and a tail that
;; holds its last 1 to 32 items. Versions share a tail, as flat vectors share their items.
(ns clojure.core)

(defn- ^:inline trie-vector [meta size shift root tail]
  (k/make PersistentVector meta size nil nil shift root tail))

(defn- ^:inline tail-start [size]
  (k/bit-and (k/- size 1) -32))

(defn- trie-leaf
  "The raw array that holds the item at an index in range."
  [^PersistentVector v index]
  (if (k/>= index (tail-start (.-size v)))
    (.-tail v)
    (loop [node (.-root v), shift (.-shift v)]
      (if (k/> shift 0)
        (recur (k/aget node (k/bit-and (k/shift-right index shift) 31)) (k/- shift 5))
        node))))

(defn- node-with-leaf
  "A copy of node, which may be nil, with leaf as its new last leaf, starting at index."
  [node shift index leaf]
  (let [slot (k/bit-and (k/shift-right index shift) 31)]
    (k/apush (if node (k/aslice node 0 slot) (k/array))
             (if (k/= shift 5) leaf (node-with-leaf (k/at node slot) (k/- shift 5) index leaf)))))

(defn- node-up-to
  "A copy of node that ends with the leaf holding index."
  [node shift index]
  (let [slot (k/bit-and (k/shift-right index shift) 31)
        kept (k/aslice node 0 (k/+ slot 1))]
    (if (k/= shift 5)
      kept
      (k/aset kept slot (node-up-to (k/aget node slot) (k/- shift 5) index)))))

(defn- trie-with-new-tail
  "Moves the full tail of v into its trie, and continues with the raw array tail."
  [^PersistentVector v tail]
  (let [start (k/- (.-size v) 32)
        full? (k/= (k/shift-right start (.-shift v)) 32)
        shift (if full? (k/+ (.-shift v) 5) (.-shift v))
        root (if full? (k/array (.-root v)) (.-root v))]
    (trie-vector (.-meta v) (k/+ (.-size v) (k/alength tail)) shift (node-with-leaf root shift start (.-tail v)) tail)))

;; From the items of flat vectors to the longest trie made of them, so that each version does not pay for its own.
(def ^:private tries-of-items (k/weak-table))

(defn- trie-of-items
  "A trie whose root has at least the first n items of a raw array. n is a multiple of 32."
  [items n]
  (loop [^PersistentVector v (or (k/table-get tries-of-items items) (trie-vector nil 32 5 nil (k/aslice items 0 32)))]
    (let [size (.-size v)
          end (k/+ size 32)]
      (cond
        (k/> size n) v
        (k/> end (k/alength items)) (trie-with-new-tail v (k/array))
        :else (let [longer (trie-with-new-tail v (k/aslice items size end))]
                (k/table-put tries-of-items items longer)
                (recur longer))))))

(defn- become-trie!
  "Gives a flat vector of more than 32 items the form of a trie, and returns it."
  [^PersistentVector v]
  (let [items (.-items v)
        start (tail-start (.-size v))
        ^PersistentVector whole (trie-of-items items start)]
    (k/apush v (.-shift whole))
    (k/apush v (node-up-to (.-root whole) (.-shift whole) (k/- start 1)))
    (k/apush v (k/aslice items start (.-size v)))
    (set! (.-items v) nil)
    v))

(defn- trie-conj [^PersistentVector v x]
  (let [used (k/bit-and (.-size v) 31)
        tail (.-tail v)]
    (if (k/> used 0)
      (trie-vector (.-meta v) (k/+ (.-size v) 1) (.-shift v) (.-root v)
                   (k/apush (if (k/= used (k/alength tail)) tail (k/aslice tail 0 used)) x))
      (trie-with-new-tail v (k/array x)))))

(defn- trie-replace [^PersistentVector v index x]
  (let [size (.-size v)]
    (if (k/>= index (tail-start size))
      (trie-vector (.-meta v) size (.-shift v) (.-root v) (k/aset (k/aclone (.-tail v)) (k/bit-and index 31) x))
      (let [root (k/aclone (.-root v))]
        (loop [node root, shift (.-shift v)]
          (if (k/= shift 0)
            (k/aset node (k/bit-and index 31) x)
            (let [slot (k/bit-and (k/shift-right index shift) 31)
                  child (k/aclone (k/aget node slot))]
              (k/aset node slot child)
              (recur child (k/- shift 5)))))
        (trie-vector (.-meta v) size (.-shift v) root (.-tail v))))))

(defn- trie-pop [^PersistentVector v]
  (let [size (k/- (.-size v) 1)
        shift (.-shift v)]
    (cond
      (k/> (k/bit-and size 31) 0) (trie-vector (.-meta v) size shift (.-root v) (.-tail v))
      (k/= size 32) (flat-vector (.-meta v) size (k/aclone (trie-leaf v 0)))
      :else (let [root (node-up-to (.-root v) shift (k/- size 33))
                  tail (trie-leaf v (k/- size 1))]
              (if (and (k/> shift 5) (k/= (k/alength root) 1))
                (trie-vector (.-meta v) size (k/- shift 5) (k/aget root 0) tail)
                (trie-vector (.-meta v) size shift root tail))))))

(defn- trie-items
  "A new raw array of the items of v."
  [^PersistentVector v]
  (let [start (tail-start (.-size v))]
    (loop [items (k/array), index 0]
      (if (k/< index start)
        (recur (k/aconcat items (trie-leaf v index)) (k/+ index 32))
        (k/aconcat items (k/aslice (.-tail v) 0 (k/- (.-size v) start)))))))

(defn- reduce-leaves [v start end f init]
  (loop [acc init, index start]
    (if (k/< index end)
      (let [base (k/bit-and index -32)
            stop (if (k/< (k/+ base 32) end) (k/+ base 32) end)
            acc (reduce-array f acc (trie-leaf v index) (k/- index base) (k/- stop base))]
        (if (reduced? acc) (.-value ^Reduced acc) (recur acc stop)))
      acc)))
