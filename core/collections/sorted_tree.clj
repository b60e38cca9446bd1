;; The B-tree under sorted maps and sets. A node is a raw array of keys in order, each followed by its value in a leaf,
;; and by the child whose least key it is in a branch. A node that loses keys is not merged, only dropped when empty:
;; the height still grows only as the logarithm of the number of keys ever added.
(ns clojure.core)

;; A comparator of nil stands for compare. kind is the host-key-kind of every key, or nil if they differ.
;; The root of an empty tree is an empty leaf, and a leaf has height 0. `lookups` counts those of this version until they
;; have paid for `index`, a raw table from each key to its value.
(defclass jolt.SortedTree [meta comparator kind size root height cached-hash lookups index] [IObj Reversible Sorted])

(defn- text-kind [key]
  (cond
    (k/string? key) (when (k/ascii? key) 2)
    (k/char? key) 3
    (plain-keyword? key) (when (k/ascii? (name key)) 4)))

(defn- vector-kind
  "kind with more octal digits, for the brackets of a short vector and the kinds of its items. nil if those do not fit."
  [v kind]
  (loop [slot (k/- (k/alength v) 1), kind (k/+ (k/* kind 8) 5)]
    (when (k/< kind 1e15)
      (if (k/> slot 0)
        (let [x (k/aget v slot)]
          (cond
            (host-number? x) (recur (k/- slot 1) (k/+ (k/* kind 8) 1))
            (instance? ShortVector x) (when-let [longer (vector-kind x kind)] (recur (k/- slot 1) longer))
            :else (when-let [digit (text-kind x)] (recur (k/- slot 1) (k/+ (k/* kind 8) digit)))))
        (k/+ (k/* kind 8) 6)))))

(defn- host-key-kind
  "A number for a key that the host orders as comparator does, among keys with the same number. Otherwise nil."
  [comparator key]
  (cond
    (and comparator (k/not (k/= comparator compare)))
    (when (host-number? key) (cond (k/= comparator <) 1, (k/= comparator >) -1))

    (host-number? key) 1
    (instance? ShortVector key) (when (k/tuples-are-keys?) (vector-kind key 0))
    :else (text-kind key)))

(defmacro ^:private shared-kind
  "The kind of the keys of tree, if key has it too. Both are locals."
  [tree key]
  `(when-let [kind# (k/aget ~tree :SortedTree/kind)]
     (when (if (k/= kind# 1) (host-number? ~key) (k/= kind# (host-key-kind (k/aget ~tree :SortedTree/comparator) ~key)))
       kind#)))

(defmacro ^:private last-slot-unless
  "The last slot of node whose key, bound to `other`, is not `beyond?`, or -2. Unrolled, it takes half the instructions."
  [[other node] beyond?]
  (let [slot (gensym "slot"), size (gensym "size"), probe (gensym "probe")]
    `(let [~size (k/alength ~node)
           ~slot -2
           ~@(mapcat (fn [step]
                       [slot `(let [~probe (k/+ ~slot ~step)]
                                (if (k/< ~probe ~size) (let [~other (k/aget ~node ~probe)] (if ~beyond? ~slot ~probe)) ~slot))])
                     [32 16 8 4 2])]
       ~slot)))

(defn- search-node
  "The even slot of key in node, or else the odd number between the slots of its neighbours.
  kind is nil unless the key has that of the node's keys."
  [node comparator kind key]
  (if kind
    (let [slot (if (k/> kind 0)
                 (last-slot-unless [other node] (k/precedes? key other))
                 (last-slot-unless [other node] (k/precedes? other key)))]
      (if (k/= key (k/at node slot)) slot (k/+ slot 1)))
    (loop [low 0, high (k/alength node)]
      (if (k/< low high)
        (let [slot (k/bit-and (k/shift-right (k/+ low high) 1) -2)
              other (k/aget node slot)
              order (cond
                      (k/callable? comparator) (order-by-answer (k/call comparator key other) comparator key other)
                      comparator (compare-with comparator key other)
                      :else (natural-order key other))]
          (cond
            (k/< order 0) (recur low slot)
            (k/> order 0) (recur (k/+ slot 2) high)
            :else slot))
        (k/- low 1)))))

(defn- ^:inline found-slot? [slot]
  (k/= (k/bit-and slot 1) 0))

(defn- ^:inline child-slot
  "The slot of the child to go on to, given what search-node gave for a branch."
  [slot]
  (if (k/< slot 0) 1 (k/bit-or slot 1)))

(defn- index-node! [index node height]
  (loop [slot 0]
    (if (k/< slot (k/alength node))
      (let [x (k/aget node (k/+ slot 1))]
        (if (k/> height 0)
          (index-node! index x (k/- height 1))
          (k/table-put index (k/aget node slot) (if (nil? x) nil-marker x)))
        (recur (k/+ slot 2)))
      index)))

(defn- tree-get
  "What tree stores for key: at offset 0 the key itself, and at offset 1 its value."
  [^SortedTree tree key offset not-found]
  (let [kind (shared-kind tree key)]
    ;; An equal vector may not be the very one that is stored.
    (if-let [index (when (and kind (or (k/= offset 1) (k/< kind 5))) (.-index tree))]
      (let [x (k/table-get index key)]
        (cond (nil? x) not-found, (k/= offset 0) key, (k/= x nil-marker) nil, :else x))
      (do
        (when (and kind (k/= (set! (.-lookups tree) (k/+ (.-lookups tree) 2)) (k/+ (k/bit-or (.-size tree) 1) 15)))
          (set! (.-index tree) (index-node! (k/table-with-room (.-size tree)) (.-root tree) (.-height tree))))
        (loop [node (.-root tree), height (.-height tree)]
          (let [slot (search-node node (.-comparator tree) kind key)]
            (cond
              (k/< slot 0) not-found
              (k/> height 0) (recur (k/aget node (k/bit-or slot 1)) (k/- height 1))
              (found-slot? slot) (k/aget node (k/+ slot offset))
              :else not-found)))))))

(defn- ^:inline overfull? [node]
  (k/> (k/alength node) 62))

(defn- ^:inline set-child! [branch slot child]
  (k/aset (k/aset branch slot child) (k/- slot 1) (k/aget child 0)))

(defn- set-split-child! [branch slot child]
  (let [upper (k/aslice child 32 (k/alength child))
        lower (k/aslice child 0 32)
        upper-slot (k/+ slot 1)]
    (set-child! branch slot lower)
    (k/ainsert-pair branch upper-slot (k/aget upper 0) upper)))

(defn- node-with
  "node with key set to val, which may leave it overfull, or nil if it is so already. Counts a new key in tree.
  With in-place?, nothing else holds the node, and it is not copied."
  [^SortedTree tree node height key val in-place?]
  (let [found (search-node node (.-comparator tree) (.-kind tree) key)]
    (if (k/> height 0)
      (let [slot (child-slot found)]
        (when-let [child (node-with tree (k/aget node slot) (k/- height 1) key val in-place?)]
          (let [branch (if in-place? node (k/aclone node))]
            (if (overfull? child) (set-split-child! branch slot child) (set-child! branch slot child)))))
      (let [slot (k/+ found 1)]
        (cond
          (k/not (found-slot? found)) (let [leaf (if in-place? node (k/aclone node))]
                                        (set! (.-size tree) (k/+ (.-size tree) 1))
                                        (k/ainsert-pair leaf slot key val))
          (k/= val (k/aget node slot)) nil
          :else (k/aset (if in-place? node (k/aclone node)) slot val))))))

(defn- ^:inline next-version [^SortedTree tree size root height]
  (k/make (k/tag tree) (.-meta tree) (.-comparator tree) (.-kind tree) size root height nil 0 nil))

(defn- check-comparable [key]
  (when-not (or (nil? key) (instance? Number key) (instance? Comparable key))
    (throw (ClassCastException. (str "Default comparator requires nil, Number, or Comparable: " key)))))

(defn- first-key-kind [comparator key]
  (when-not comparator (check-comparable key))
  (host-key-kind comparator key))

(defn- tree-with [^SortedTree tree key val in-place?]
  (let [^SortedTree result (if in-place?
                             (k/aset (k/aset tree :SortedTree/lookups 0) :SortedTree/index nil)
                             (next-version tree (.-size tree) (.-root tree) (.-height tree)))
        _ (set! (.-kind result) (if (k/= (.-size tree) 0) (first-key-kind (.-comparator tree) key) (shared-kind tree key)))
        root (node-with result (.-root tree) (.-height tree) key val in-place?)]
    (cond
      (nil? root) tree
      (overfull? root) (do (set! (.-root result) (set-split-child! (k/array nil nil) 1 root))
                           (set! (.-height result) (k/+ (.-height result) 1))
                           result)
      :else (do (set! (.-root result) root) result))))

(defn- node-without
  "node without key, which may leave it empty, or nil if it lacks the key."
  [node height comparator kind key]
  (let [found (if (and kind (k/= key (k/at node 0))) 0 (search-node node comparator kind key))
        slot (k/bit-or found 1)
        key-slot (k/- slot 1)]
    (if (and (k/> height 0) (k/>= found 0))
      (when-let [child (node-without (k/aget node slot) (k/- height 1) comparator kind key)]
        (let [branch (k/aclone node)]
          (if (k/= (k/alength child) 0)
            (k/aremove-pair branch key-slot)
            (set-child! branch slot child))))
      (cond
        (k/= found 0) (k/aslice node 2 (k/alength node))
        (found-slot? found) (k/aremove-pair (k/aclone node) key-slot)))))

(defn- tree-without [^SortedTree tree key]
  (loop [root (node-without (.-root tree) (.-height tree) (.-comparator tree) (shared-kind tree key) key)
         height (.-height tree)]
    (cond
      (nil? root) tree
      (and (k/> height 0) (k/= (k/alength root) 2)) (recur (k/aget root 1) (k/- height 1))
      :else (next-version tree (k/- (.-size tree) 1) root height))))
