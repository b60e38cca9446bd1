;; The order in which the JVM walks a hash map or set. Only a walk needs it, so only a walk computes the JVM's hashes.
(ns clojure.core)

(def ^:private known-ranks (k/array (k/table) 0))

(defn- hash-rank
  "The JVM's trie reads a hash five bits at a time from the low end. This is the number with those groups reversed."
  [h]
  (k/+ (k/* (k/bit-and h 31) 0x8000000)
       (k/bit-or (k/bit-or (k/bit-or (k/shift-left (k/bit-and h 0x3E0) 17) (k/shift-left (k/bit-and h 0x7C00) 7))
                           (k/bit-or (k/shift-right (k/bit-and h 0xF8000) 3) (k/shift-right (k/bit-and h 0x1F00000) 13)))
                 (k/bit-or (k/shift-right (k/bit-and h 0x3E000000) 23) (k/bit-and (k/shift-right h 30) 3)))))

(defn- new-rank [key]
  (cond
    (k/scalar? key) (remember! known-ranks key (hash-rank (scalar-hash key)))
    (own-key? key) (remember! known-ranks key (hash-rank (hash key)))
    :else (hash-rank (hash key))))

(defn- ^:inline rank-of [key]
  (or (k/table-get (k/aget known-ranks :Known/table) key) (new-rank key)))

;; A rank and an entry's number share one host number.
(defn- ^:inline most-sorted-entries [] 0x200000)

(defn- spread-by-rank
  "A raw array with gaps of each entry's rank and number, ascending. Each starts at the slot that its rank suggests,
  and pushes greater ones on. nil if the ranks are too uneven for that to be quick."
  [cells width size]
  (let [end (k/alength cells)
        slots (k/new-array (k/* 2 size))
        scale (k// 0x80000000 size)]
    (loop [position 2, pushes-left (k/+ (k/* 8 size) 2048)]
      (cond
        (k/< pushes-left 0) nil
        (k/>= position end) slots
        :else (let [key (k/aget cells position)]
                (if (k/= key vacant)
                  (recur (k/+ position width) pushes-left)
                  (let [rank (rank-of key)
                        start (k/div rank scale)
                        code (k/+ (k/* rank (most-sorted-entries)) (k// position width))
                        stop (loop [slot start, code (if (nil? key) (k/- code (most-sorted-entries)) code)]
                               (if-let [other (k/at slots slot)]
                                 (if (k/< code other)
                                   (do (k/aset slots slot code) (recur (k/+ slot 1) other))
                                   (recur (k/+ slot 1) code))
                                 (do (k/aset slots slot code) slot)))]
                    (recur (k/+ position width) (k/- pushes-left (k/- stop start))))))))))

(defslots Order [keys positions])

(defn- sorted-order
  "A raw array [keys positions] of the entries in cells, in the JVM's order, or nil if that takes a trie."
  [cells width size]
  (when-let [slots (when (k/< (k/alength cells) (k/* width (most-sorted-entries))) (spread-by-rank cells width size))]
    (let [end (k/alength slots)
          keys (k/new-array size)]
      (loop [slot 0, found 0]
        (cond
          (k/>= slot end) (k/array keys slots)
          (k/aget slots slot) (let [position (k/* (k/mod (k/aget slots slot) (most-sorted-entries)) width)]
                                (k/aset keys found (k/aget cells position))
                                (k/aset slots found position)
                                (recur (k/+ slot 1) (k/+ found 1)))
          :else (recur (k/+ slot 1) found))))))

;; The contents of one version in order, which no update changes. `account` is nil for a small one.
(defclass jolt.View [keys vals account] [])

(defn- ordered-vals [cells positions size]
  (let [vals (k/new-array size)]
    (loop [index 0]
      (if (k/< index size)
        (do (k/aset vals index (k/aget cells (k/+ (k/aget positions index) 1)))
            (recur (k/+ index 1)))
        vals))))

(defn- new-view
  "A view costs a whole walk. So a store whose walks keep stopping early gets nil instead, and becomes a branch."
  [^Versioned store]
  (let [size (.-size store)
        ^Account account (when (k/> size 12) (account-of store))
        known (k/aget (.-cells store) :Cells/order)
        ;; Hashing a key can run a program's code, which may move the cells.
        cells (if known (.-cells store) (k/aclone (.-cells store)))
        order (when-not (and account (k/> (set! (.-unfinished account) (k/+ (.-unfinished account) 1)) 4))
                (or known (sorted-order cells (entry-width store) size)))]
    (if order
      (let [keys (k/aget order :Order/keys)
            view (View. keys
                        (if (instance? PersistentHashSet store)
                          keys
                          (ordered-vals cells (k/aget order :Order/positions) size))
                        account)]
        (when (.-cells store)
          (k/aset (.-cells store) :Cells/order (when (instance? PersistentHashMap store) order))
          (set! (.-view store) view))
        view)
      (do (change-to-trie! store account) nil))))

(defn- view-of
  "The view of a store that is not empty. nil if it is a branch."
  [^Versioned store]
  (when (note? store) (with-cells store))
  (when (.-cells store)
    (or (.-view store) (new-view store))))

(defn- ^:inline finish-walk! [^View view]
  (when (.-account view) (set! (.-unfinished ^Account (.-account view)) 0) nil))

(defn- ^:inline view-item
  "A `part` of 0 is the key, 1 the value, and nil the entry."
  [^View view index part]
  (if part
    (k/aget (k/aget view (k/+ part 1)) index)
    (MapEntry. (k/aget (.-keys view) index) (k/aget (.-vals view) index))))

(defmacro ^:private fold-view
  "Reduces by evaluating step, which sees acc and index, for each index of the view from start."
  [[acc init index start] view step]
  `(let [end# (k/alength (k/aget ~view :View/keys))]
     (loop [~acc ~init, ~index ~start]
       (if (k/< ~index end#)
         (let [result# ~step]
           (if (instance? Reduced result#) (k/aget result# :Reduced/value) (recur result# (k/+ ~index 1))))
         (do (finish-walk! ~view) ~acc)))))

(defn- reduce-view [^View view start part f init]
  (let [f (if (k/callable? f) f (binary-caller f))
        items (k/aget view (k/+ (or part 0) 1))
        vals (.-vals view)]
    (if part
      (fold-view [acc init index start] view (k/call f acc (k/aget items index)))
      (fold-view [acc init index start] view (k/call f acc (MapEntry. (k/aget items index) (k/aget vals index)))))))

(defn- kvreduce-store [^Branch store f init]
  (if (k/= (.-size store) 0)
    init
    (if-let [^View view (view-of store)]
      (let [keys (.-keys view), vals (.-vals view)]
        (fold-view [acc init index 0] view (f acc (k/aget keys index) (k/aget vals index))))
      (reduce-entries f init (trie-seq (.-tree store) 0 nil nil)))))

(defn- reduce-store [^Versioned store part f init]
  (if (k/= (.-size store) 0) init (reduce f init (ordered-seq store part))))

(defn- ordered-seq [^Branch store part]
  (if-let [view (view-of store)]
    (ViewSeq. nil view 0 part)
    (trie-seq (.-tree store) 0 nil part)))

(defclass jolt.ViewSeq [^View view index part] [ASeq]
  (withMeta [_ new-meta] (ViewSeq. new-meta view index part))
  (first [_] (view-item view index part))
  (next [_]
    (if (k/< (k/+ index 1) (k/alength (.-keys view))) (ViewSeq. nil view (k/+ index 1) part) (finish-walk! view)))
  (reduce [this f] (reduce-view view (k/+ index 1) part f (.first this)))
  (reduce [_ f init] (reduce-view view index part f init)))

(defn- store-seq [^Versioned store part]
  (cond
    (k/= (.-size store) 0) nil
    (and (.-cells store) (.-view store)) (ViewSeq. nil (.-view store) 0 part)
    :else (StoreSeq. nil store part nil)))

;; Puts off the ordering, since seq is often just a test for emptiness.
(defclass jolt.StoreSeq [store part ordered] [ASeq]
  (withMeta [_ new-meta] (StoreSeq. new-meta store part ordered))
  (inOrder [_] (or ordered (set! ordered (ordered-seq store part))))
  (first [this] (.first (.inOrder this)))
  (next [this] (.next (.inOrder this)))
  (reduce [this f] (reduce f (.inOrder this)))
  (reduce [this f init] (reduce f init (.inOrder this))))
