;; The order in which the JVM walks a hash map or set. Only a walk needs it, so only a walk computes the JVM's hashes.
(ns clojure.core)

(def ^:private known-ranks (k/array (k/table) 0))

(defn- ^:inline hash->rank
  "The JVM's trie reads a hash five bits at a time from the low end. This is the number with those groups reversed."
  [h]
  (k/+ (k/* (k/bit-and h 31) 0x8000000)
       (k/bit-or (k/bit-or (k/bit-or (k/shift-left (k/bit-and h 0x3E0) 17) (k/shift-left (k/bit-and h 0x7C00) 7))
                           (k/bit-or (k/shift-right (k/bit-and h 0xF8000) 3) (k/shift-right (k/bit-and h 0x1F00000) 13)))
                 (k/bit-or (k/shift-right (k/bit-and h 0x3E000000) 23) (k/bit-and (k/shift-right h 30) 3)))))

(defn- hash-rank [h]
  (hash->rank h))

(defn- pair-rank
  "The rank of the commonest key, with a single call."
  [v]
  (let [h (finished-hash (extend-ordered-hash (k/+ 31 (hash-of (k/aget v 1))) (hash-of (k/aget v 2))) 2)]
    (hash->rank h)))

;; An index key is far quicker to make than a hash. A larger one counts for more, which bounds what is kept alive.
(defn- compound-rank [key]
  (if-let [known-as (index-key key 2)]
    (or (k/index-get (k/aget known-ranks :Known/table) known-as)
        (when (if (instance? ShortVector known-as) (own-key? known-as) false) (new-rank known-as))
        (let [weight (if (instance? IPersistentCollection key) (k/+ (k/div (count key) 4) 1) 1)]
          (remember! known-ranks known-as (hash-rank (hash key)) weight)))
    (hash-rank (hash key))))

(defn- new-rank [key]
  (cond
    (k/scalar? key) (remember! known-ranks key (hash-rank (scalar-hash key)) 1)
    (own-key? key) (remember! known-ranks key (if (k/= (k/alength key) 3) (pair-rank key) (hash-rank (array-hash key 1))) 1)
    :else (compound-rank key)))

(defn- ^:inline rank-of [key]
  (or (k/table-get (k/aget known-ranks :Known/table) key) (new-rank key)))

;; An entry's code is one host number that holds its rank and its number, which is its position over its width.
(defn- ^:inline most-sorted-entries [] 0x200000)

(defn- ^:inline entry-code [key rank number]
  (if (nil? key) (k/- number (most-sorted-entries)) (k/+ (k/* rank (most-sorted-entries)) number)))

(defn- ^:inline coded-number [code]
  (k/mod code (most-sorted-entries)))

(defn- spread-by-rank
  "A raw array with gaps of each entry's code, ascending. Each starts at the slot that its rank suggests,
  and pushes greater ones on. nil if the ranks are too uneven for that to be quick."
  [cells width size]
  (let [end (k/alength cells)
        room (k/* 1.5 size)
        slots (k/new-array (k/div room 1))
        scale (k// 0x100000000 room)
        ranks (k/aget known-ranks :Known/table)
        too-many-to-remember? (k/> size (most-remembered))]
    (loop [position 2, pushes-left (k/+ (k/* 4 size) 64)]
      (if (k/< position end)
        (let [key (k/aget cells position)
              rank (or (k/table-get ranks key)
                       (cond
                         (k/= key vacant) nil
                         (and too-many-to-remember? (instance? ShortVector key) (k/= (k/alength key) 3)) (pair-rank key)
                         :else (new-rank key)))]
          (if rank
            (let [start (k/div rank scale)
                  code (entry-code key rank (k// position width))]
              (if (k/at slots start)
                (let [stop (loop [slot start, code code]
                             (if-let [other (k/at slots slot)]
                               (if (k/< code other)
                                 (do (k/aset slots slot code) (recur (k/+ slot 1) other))
                                 (recur (k/+ slot 1) code))
                               (do (k/aset slots slot code) slot)))]
                  (when (k/> pushes-left 0) (recur (k/+ position width) (k/- pushes-left (k/- stop start)))))
                (do (k/aset slots start code) (recur (k/+ position width) pushes-left))))
            (recur (k/+ position width) pushes-left)))
        slots))))

(defn- ^:rare sorted-codes
  "For uneven ranks, such as those of a work list from which the first entry keeps being taken."
  [cells width size]
  (loop [codes (k/array), position 2]
    (if (k/< position (k/alength cells))
      (let [key (k/aget cells position)]
        (recur (if (k/= key vacant) codes (k/apush codes (entry-code key (rank-of key) (k// position width))))
               (k/+ position width)))
      (sort-host-keys! codes 0 size))))

(defn- sorted-order
  "The order of the entries in cells, or nil if that takes a trie."
  [cells width size]
  (when-let [slots (when (k/< (k/alength cells) (k/* width (most-sorted-entries)))
                     (or (spread-by-rank cells width size) (sorted-codes cells width size)))]
    (let [codes (k/new-array size)
          keys (k/new-array size)]
      (loop [slot 0, found 0]
        (if (k/< found size)
          (if-let [code (k/aget slots slot)]
            (do (k/aset codes found code)
                (k/aset keys found (k/aget cells (k/* (coded-number code) width)))
                (recur (k/+ slot 1) (k/+ found 1)))
            (recur (k/+ slot 1) found))
          (k/array codes keys nil false))))))

(defn- place-in-order!
  "Puts key in order, or with `vacant` for it, takes out the entry that has this code."
  [order code key]
  (let [codes (k/aget order :Order/codes)
        keys (k/aget order :Order/keys)
        index (if (k/= code (k/at codes 0))
                0
                (loop [low 0, high (k/alength codes)]
                  (if (k/< low high)
                    (let [middle (k/div (k/+ low high) 2)]
                      (if (k/< (k/aget codes middle) code) (recur (k/+ middle 1) high) (recur low middle)))
                    low)))]
    (cond
      (k/= key vacant) (when (k/= code (k/at codes index)) (k/aremove codes index) (k/aremove keys index))
      (k/= code (k/at codes index)) (k/aset keys index key)
      :else (do (k/ainsert codes index code) (k/ainsert keys index key)))))

(defn- mended-order
  "An order with its changes made, or nil if one is at a position too far for a code."
  [order width]
  (let [changes (k/aget order :Order/changes)
        mended (if (k/aget order :Order/shared?)
                 (k/array (k/aclone (k/aget order :Order/codes)) (k/aclone (k/aget order :Order/keys)) nil false)
                 (k/aset order :Order/changes nil))]
    (loop [at 0]
      (if (k/< at (k/alength changes))
        (let [key (k/aget changes at)
              number (k// (k/aget changes (k/+ at 1)) width)]
          (when (k/< number (most-sorted-entries))
            (place-in-order! mended (entry-code key (rank-of key) number) (if (k/aget changes (k/+ at 2)) key vacant))
            (recur (k/+ at 3))))
        mended))))

(defn- order-of
  "The order of a store that has cells, or nil if that takes a trie. Hashing a key can run a program's code, which may
  move the cells or throw. So they do not hold an order while it is being made."
  [^Versioned store]
  (let [cells (.-cells store)
        known (k/aget cells :Cells/order)]
    (if (and known (nil? (k/aget known :Order/changes)))
      known
      (let [order (if known
                    (do (k/aset cells :Cells/order nil) (mended-order known (entry-width store)))
                    (sorted-order (k/aclone cells) (entry-width store) (.-size store)))]
        (when (.-cells store) (k/aset (.-cells store) :Cells/order order))
        order))))

(defn- forked-order
  "An order for a copy of the cells that have this one."
  [order]
  (let [fork (k/aclone (k/aset order :Order/shared? true))]
    (if-let [changes (k/aget order :Order/changes)] (k/aset fork :Order/changes (k/aclone changes)) fork)))

(defn- renumbered-order
  "An order without changes, for cells in which the raw array `numbers` gives each entry's new number by its old."
  [order numbers]
  (let [codes (k/aclone (k/aget order :Order/codes))
        end (k/alength codes)]
    (loop [index 0]
      (if (k/< index end)
        (let [code (k/aget codes index)
              number (coded-number code)]
          (k/aset codes index (k/+ (k/- code number) (k/aget numbers number)))
          (recur (k/+ index 1)))
        (k/array codes (k/aclone (k/aget order :Order/keys)) nil false)))))
