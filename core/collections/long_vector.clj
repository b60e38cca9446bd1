;; The cells of a long vector are its items, and then only nils. Another version may change them at any call, so
;; code that makes calls works on a slice.
(ns clojure.core)

(defn- ^:inline long-vector [meta items]
  (k/make LongVector meta items (k/alength items) nil (full-tank (k/alength items)) nil nil))

(defmacro ^:private long-vector-put
  "v with another size, and x at an index that is at most its own size. The operands are locals or literals."
  [v size index x]
  `(let [cells# (k/aget ~v :Versioned/cells)
         fuel# (k/aget ~v :Versioned/fuel)]
     (if (and cells# (k/> fuel# 0))
       (let [replaced# (k/at cells# ~index)
             newer# (k/make LongVector (k/aget ~v :Versioned/meta) cells# ~size nil (k/- fuel# 1) nil
                            (k/aget ~v :Versioned/account))]
         (k/reserve-stack)
         (k/aset cells# ~index ~x)
         (become-note! ~v ~index replaced# newer#))
       (.putWithoutCells ~v ~size ~index ~x))))

(defn- long-vector-pop [^LongVector v]
  (let [size (k/- (.-size v) 1)]
    (cond
      (k/< size 0) (throw-empty-vector)
      (k/= size 0) (.empty v)
      :else (long-vector-put v size size nil))))

(defn- ^:inline vector-branch [meta size tree account]
  (k/make LongVector meta nil size nil nil tree account))

(defn- vectors-equiv? [a b]
  (let [size (vector-size a)]
    (and (k/= size (vector-size b))
         (loop [start 0]
           (or (k/= start size)
               (let [end (if (k/< (k/+ start 32) size) (k/+ start 32) size)
                     left (k/tuple-of ShortVector (vector-slice a start end))
                     right (k/tuple-of ShortVector (vector-slice b start end))]
                 (and (or (k/= left right) (short-vectors-equiv? left right)) (recur end))))))))

(defclass jolt.LongVector [] [Versioned PersistentVector]
  (meta [_] meta)
  (withMeta [this new-meta]
    (cond
      (k/> size (longest-short-vector)) (k/aset (assoc this 0 (.itemAt this 0)) 1 new-meta)
      new-meta (long-vector new-meta (copy-items this))
      :else (array->vector (copy-items this))))
  (count [_] size)
  (invoke [this key] (item-or (cell-item this key) (nth this (required-index key))))
  (itemAt [this index]
    (if-let [newer-cells (when (note? this) (cells-to-peek-at this))]
      (if (k/= index (noted-position this)) (.-held ^Note this) (k/aget newer-cells index))
      (if-let [^LongVector owner (with-cells this)]
        (k/aget (.-cells owner) index)
        (k/aget (vector-trie-leaf (.-tree ^Branch this) index) (k/bit-and index 31)))))
  (itemsBetween [this start end]
    (if-let [^LongVector owner (if cells this (with-cells this))]
      (k/aslice (.-cells owner) start end)
      (vector-trie-slice (.-tree ^Branch this) start end)))
  (reduceBetween [this start end f init]
    (loop [acc init, start start, length 32]
      (if (k/< start end)
        (let [stop (if (k/< (k/+ start length) end) (k/+ start length) end)
              acc (reduce-array f acc (.itemsBetween this start stop) 0 (k/- stop start))]
          (if (reduced? acc) (.-value ^Reduced acc) (recur acc stop (if (k/< length 2048) (k/* length 4) length))))
        acc)))
  (putWithoutCells [this new-size index x]
    (let [^Branch v (ready-for-update this)]
      (if (.-cells v)
        (long-vector-put v new-size index x)
        (vector-branch meta new-size (vector-trie-put (.-tree v) index x) (.-account v)))))
  (hasheq [this] (or cached-hash (set! cached-hash (array-hash (copy-items this) 0))))
  (equiv [this other] (if (instance? PersistentVector other) (vectors-equiv? this other) (items-equiv? this other)))
  (empty [_] (if meta (long-vector meta (k/array)) []))
  (seq [this] (.drop this 0))
  (drop [this index]
    (when (k/< index size)
      (let [start (k/bit-and index -32)
            end (if (k/< (k/+ start 32) size) (k/+ start 32) size)]
        (PersistentVector$ChunkedSeq. nil (.itemsBetween this start end) (k/- index start) (k/- end start) this start))))

  (withCopiedCells [this] (k/aset (k/aclone this) :Versioned/cells (k/aclone cells)))
  (compactCopy [this]
    (when (k/> size 1000) (k/note-growth size))
    (long-vector meta (copy-items this)))
  (builtTree [_] (vector-trie cells))
  (treeAfter [this tree] (vector-trie-put tree (noted-position this) (.-held ^Note this)))
  (flattened [this] (long-vector meta (vector-trie-slice (.-tree ^Branch this) 0 size))))
