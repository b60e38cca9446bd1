;; The form that a long vector takes when many of its versions are in use: a raw array [shift root], where root is a
;; 32-way trie of raw arrays. It does not know the size.
(ns clojure.core)

(defslots VectorTrie [shift root])

(defn- vector-trie [items]
  (loop [nodes items, shift 0]
    (if (k/> (k/alength nodes) 32)
      (recur (loop [parents (k/array), start 0]
               (if (k/< (k/+ start 32) (k/alength nodes))
                 (recur (k/apush parents (k/aslice nodes start (k/+ start 32))) (k/+ start 32))
                 (k/apush parents (k/aslice nodes start (k/alength nodes)))))
             (k/+ shift 5))
      (k/array shift nodes))))

(defn- vector-trie-leaf
  "The raw array that holds the item at an index in range."
  [tree index]
  (loop [node (k/aget tree :VectorTrie/root), shift (k/aget tree :VectorTrie/shift)]
    (if (k/> shift 0)
      (recur (k/aget node (k/bit-and (k/shift-right index shift) 31)) (k/- shift 5))
      node)))

(defn- vector-trie-put
  "A trie with x at an index that is in range or just past the end."
  [tree index x]
  (let [full? (k/>= (k/shift-right index (k/aget tree :VectorTrie/shift)) 32)
        height (if full? (k/+ (k/aget tree :VectorTrie/shift) 5) (k/aget tree :VectorTrie/shift))
        root (if full? (k/array (k/aget tree :VectorTrie/root)) (k/aclone (k/aget tree :VectorTrie/root)))]
    (loop [node root, shift height]
      (let [slot (k/bit-and (k/shift-right index shift) 31)]
        (if (k/> shift 0)
          (let [child (if-let [shared (k/at node slot)] (k/aclone shared) (k/array))]
            (k/aset node slot child)
            (recur child (k/- shift 5)))
          (k/aset node slot x))))
    (k/array height root)))

(defn- vector-trie-slice
  "A new raw array of the items from start up to end."
  [tree start end]
  (loop [items (k/array), index start]
    (if (k/< index end)
      (let [base (k/bit-and index -32)
            stop (if (k/< (k/+ base 32) end) (k/+ base 32) end)]
        (recur (k/aconcat items (k/aslice (vector-trie-leaf tree index) (k/- index base) (k/- stop base))) stop))
      items)))
