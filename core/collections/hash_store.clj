;; What hash maps and hash sets share. Their cells are [index order entry…], with entries in the order in which they
;; were added. An entry is a key and its value, or just a member, and a removed one has the key `vacant`. The index
;; takes an index key to the position of its entry. `order` is nil until a walk needs it.
(ns clojure.core)

(defslots Cells [index order])

;; The `codes` and `keys` of the entries as hash_order.clj last sorted them. `changes` is nil, or a raw array with three
;; items for each entry that has come or gone since: its key, its position, and true if it came. When a view or other
;; cells have the same codes and keys, those are `shared?`, and do not change.
(defslots Order [codes keys changes shared?])

(def ^:private vacant (k/array))

;; What collisions.clj keeps in an index. `by-rank` gives the position, or the vector of positions, at which a key of
;; that rank may be. It covers the cells before `end`, but for the positions in the raw array `restored`.
(defslots Census [by-rank end restored])

(def ^:private census-marker (k/array))

(defn- ^:inline census-of [cells]
  (k/table-get (k/aget cells :Cells/index) census-marker))

(defn- ^:inline entry-width [store]
  (if (instance? PersistentHashSet store) 1 2))

(defn- ^:inline value-position
  "A member counts as its own value."
  [store position]
  (if (instance? PersistentHashSet store) position (k/+ position 1)))

(defn- ^:inline store-with-room [type meta room]
  (k/make type meta (k/array (k/table-with-room room) nil) 0 nil (full-tank 0) nil nil nil nil))

(defn- ^:inline new-store [type meta]
  (store-with-room type meta 7))

(defn- ^:inline newer-store [^Versioned store size cost]
  (k/make (k/aget store :Versioned/class) (.-meta store) (.-cells store) size nil (k/- (.-fuel store) cost) nil
          (.-account store) nil nil))

(defn- ^:inline store-branch [^Branch store size tree]
  (k/make (k/aget store :Versioned/class) (.-meta store) nil size nil nil tree (.-account store) nil nil))

(defn- ^:inline quick-position
  "The position of key, if the store has its cells and key is in the index as itself. nil says nothing."
  [^Versioned store key]
  (k/table-at (k/at (.-cells store) :Cells/index) key))

(defn- ^:inline surely-absent?
  "For a key without a quick position."
  [^Versioned store key]
  (if (.-cells store) (own-key? key) false))

(defmacro ^:private tell-order!
  "Tells the order of an entry that comes or goes. Past a point, it is as quick to sort again."
  [cells key position comes?]
  `(when-let [order# (k/aget ~cells :Cells/order)]
     (if-let [changes# (k/aget order# :Order/changes)]
       (let [end# (k/alength changes#)]
         (if (k/< end# (k/alength (k/aget order# :Order/keys)))
           (k/aset (k/aset (k/aset changes# end# ~key) (k/+ end# 1) ~position) (k/+ end# 2) ~comes?)
           (k/aset ~cells :Cells/order nil)))
       (k/aset order# :Order/changes (k/array ~key ~position ~comes?)))))

(defmacro ^:private write-entry! [store cells position index-key key val]
  `(do (k/index-put (k/aget ~cells :Cells/index) ~index-key ~position)
       (tell-order! ~cells ~key ~position true)
       (k/aset ~cells ~position ~key)
       (when (instance? PersistentHashMap ~store) (k/aset ~cells (k/+ ~position 1) ~val))))

;; A removed key takes up room in a Janet table until that is rebuilt, to the least power of two that fits. With little
;; room to spare, every few removals and additions would have it rebuilt again.
(defn- ^:inline room-for-turnover [size]
  (k/+ (k/* 2 size) 8))

(def ^:private roomy-marker (k/array))

(defn- ^:rare make-room-for-turnover! [cells size]
  (let [index (k/aget cells :Cells/index)]
    (when (and (k/> size 200)
               (k/> (k/binary-exponent (k/* size 1.06)) (k/binary-exponent (k/- size 32)))
               (nil? (k/table-get index roomy-marker)))
      (k/aset cells :Cells/index (k/table-put (k/index-with-room index (room-for-turnover size)) roomy-marker true)))))

;; The last entry gives up its place, so that forks of one version do not lengthen the cells.
(defn- erase-entry! [^Versioned store cells position index-key]
  (when (k/= (k/alength cells) (k/* (entry-width store) (k/+ (.-size store) 16)))
    (make-room-for-turnover! cells (.-size store)))
  (k/reserve-stack)
  (tell-order! cells (k/aget cells position) position false)
  (if (k/= (k/+ position (entry-width store)) (k/alength cells))
    (do (when-let [census (census-of cells)]
          (when (k/< position (k/aget census :Census/end)) (k/aset census :Census/end position)))
        (k/atruncate cells position))
    (k/aset (k/aset cells (value-position store position) nil) position vacant))
  (k/index-put (k/aget cells :Cells/index) index-key nil))

(defn- ^:rare probe-key
  "A key without an index key is found by its hash, and a count among those that share it. Gives what it is under in
  the index, or would be put under. Leaves store with its cells, or else a branch."
  [^Versioned store key]
  (let [h (hash key)]
    (loop [attempt 0, free nil]
      (when (k/= store (with-cells store))
        (let [cells (.-cells store)
              index (k/aget cells :Cells/index)
              candidate (marked-key h attempt nil)
              position (k/index-get index candidate)
              longest (or (k/table-get index vacant) 0)]
          (cond
            (nil? position) (if (k/< attempt longest)
                              (recur (k/+ attempt 1) (or free candidate))
                              (do (k/table-put index vacant attempt) (or free candidate)))
            (= key (k/aget cells position)) (do (with-cells store) candidate)
            :else (recur (k/+ attempt 1) free)))))))

(defmacro ^:private at-key
  "Evaluates found, a version that has cells or is a branch, and names it store. With cells, evaluates in-cells with
  the index key of key and its position, or nil. Otherwise evaluates in-tree."
  [[store index-key position] key found in-cells in-tree]
  `(let [simple# (whole-index-key ~key)
         ~store ~found
         ~index-key (or simple# (probe-key ~store ~key))]
     (if-let [cells# (k/aget ~store :Versioned/cells)]
       (let [~position (k/index-get (k/aget cells# :Cells/index) ~index-key)] ~in-cells)
       ~in-tree)))

(defn- ^:inline with-value
  "A map with cells and fuel, with another value for the key at position."
  [^Note m cells position key replaced val newer]
  (do (k/reserve-stack)
      (k/aset cells position val)
      (set! (.-key m) key)
      (become-note! m position replaced newer)))

(defn- with-entry
  "A store with cells and fuel, and one more entry."
  [^Note store index-key key val]
  (let [cells (.-cells store)
        position (k/alength cells)
        newer (newer-store store (k/+ (.-size store) 1) 1)]
    (k/reserve-stack)
    (write-entry! store cells position index-key key val)
    (set! (.-key store) key)
    (set! (.-index-key store) index-key)
    (become-note! store position vacant newer)))

;; A removal takes twice the fuel, so that the cells are compacted before most of them are vacant.
(defn- without-entry [^Note store index-key position]
  (let [cells (.-cells store)
        key (k/aget cells position)
        val (k/aget cells (value-position store position))
        newer (newer-store store (k/- (.-size store) 1) 2)]
    (erase-entry! store cells position index-key)
    (set! (.-key store) key)
    (set! (.-index-key store) index-key)
    (become-note! store position val newer)))

(defn- store-without [^Versioned coll key]
  (let [position (quick-position coll key)]
    (cond
      (and position (k/> (.-fuel coll) 0)) (without-entry coll key position)
      (or (k/= (.-size coll) 0) (and (nil? position) (surely-absent? coll key))) coll
      :else (.withoutSlowly coll key))))

(defmacro ^:private append-entry!
  "Gives the position. The operands are locals."
  [store index-key key val]
  `(let [cells# (k/aget ~store :Versioned/cells)
         position# (k/alength cells#)]
     (when (k/= (k/bit-and position# 0x1FFF) 0) (k/note-growth 0x2000))
     (k/reserve-stack)
     (k/index-put (k/aget cells# :Cells/index) ~index-key position#)
     (tell-order! cells# ~key position# true)
     (k/aset cells# position# ~key)
     (when (instance? PersistentHashMap ~store) (k/aset cells# (k/+ position# 1) ~val))
     (k/aset ~store :Versioned/size (k/+ (k/aget ~store :Versioned/size) 1))
     position#))

(defn- place-new!
  "place!, for a key that has no quick position."
  [^Versioned store key val]
  (if (own-key? key)
    (append-entry! store key key val)
    (let [index-key (or (whole-index-key key) (probe-key store key))]
      (or (k/index-get (k/aget (.-cells store) :Cells/index) index-key) (append-entry! store index-key key val)))))

(defn- ^:inline place!
  "The position of key in a store that nothing else has seen. An absent key is added, with val."
  [store key val]
  (or (quick-position store key) (place-new! store key val)))

(defn- ^:inline hash-map-put!
  "Sets a key in a hash map that nothing else has seen."
  [^Versioned m key val]
  (do (k/aset (.-cells m) (k/+ (place! m key val) 1) val)
      m))

(defn- ^:inline hash-set-add!
  "Adds to a hash set that nothing else has seen."
  [s x]
  (do (place! s x x) s))

(defn- store-remove!
  "Removes a key from a store that nothing else has seen."
  [^Versioned coll key]
  (at-key [^Versioned store index-key position] key coll
          (when position
            (erase-entry! store (.-cells store) position index-key)
            (set! (.-size store) (k/- (.-size store) 1))
            (when (k/> (k/alength (.-cells store)) (k/* (k/* 2 (entry-width store)) (k/+ (.-size store) 4)))
              (set! (.-cells store) (.-cells ^Versioned (.compactCopy store)))))
          nil)
  coll)

(defn- sealed
  "A store that was filled in place, ready to be seen."
  [^Versioned store]
  (set! (.-fuel store) (full-tank (.-size store)))
  (when (k/> (.-size store) 100) (k/note-growth (.-size store)))
  store)

(defn- fold-store
  "Folds (f acc key val) in any order that keeps that of keys with equal hashes. A reduced result stays wrapped."
  [coll f init]
  (if-let [^Versioned store (with-cells coll)]
    (let [cells (k/aclone (.-cells store))
          end (k/alength cells)
          width (entry-width store)
          value-offset (k/- width 1)]
      (loop [acc init, position 2]
        (if (k/< position end)
          (let [key (k/aget cells position)]
            (if (k/= key vacant)
              (recur acc (k/+ position width))
              (let [acc (k/call f acc key (k/aget cells (k/+ position value-offset)))]
                (if (instance? Reduced acc) acc (recur acc (k/+ position width))))))
          acc)))
    (hash-trie-fold (.-tree ^Branch coll) f init)))

(defn- look-through-note
  "A lookup in a note whose newer version has the cells. key is its own index key."
  [^Note note key offset not-found]
  (if (k/= key (.-index-key note))
    (cond (k/= (.-held note) vacant) not-found, (k/= offset 0) (.-key note), :else (.-held note))
    (if-let [position (quick-position (.-newer note) key)]
      (if (k/= (k/+ position offset) (noted-position note))
        (.-held note)
        (k/aget (.-cells ^Versioned (.-newer note)) (k/+ position offset)))
      not-found)))

(defn- copy-entry! [store key val]
  (place! store key val)
  store)

(defn- without-vacancies
  "A copy of a store that has cells, with its entries moved together."
  [^Versioned store]
  (let [cells (k/aclone (.-cells store))
        old-index (k/aget cells :Cells/index)
        order (k/aget cells :Cells/order)
        numbers (when (and order (nil? (k/aget order :Order/changes))) (k/array))
        ^Versioned copy (store-with-room (k/tag store) (.-meta store) (room-for-turnover (.-size store)))
        new-cells (.-cells copy)
        index (k/aget new-cells :Cells/index)
        width (entry-width store)
        end (k/alength cells)]
    (k/table-put index roomy-marker true)
    (when numbers (k/aset order :Order/shared? true))
    (loop [from 2, to 2]
      (when (k/< from end)
        (let [key (k/aget cells from)]
          (if (k/= key vacant)
            (recur (k/+ from width) to)
            (do (if (k/table-get old-index key)
                  (k/table-put index key to)
                  (k/index-put index (or (index-key key (most-key-levels)) (probe-key copy key)) to))
                (k/aset new-cells to key)
                (when (k/= width 2) (k/aset new-cells (k/+ to 1) (k/aget cells (k/+ from 1))))
                (when numbers (k/aset numbers (k// from width) (k// to width)))
                (recur (k/+ from width) (k/+ to width)))))))
    (when numbers (k/aset new-cells :Cells/order (renumbered-order order numbers)))
    (set! (.-size copy) (.-size store))
    (sealed copy)))

;; Methods, so that `get` links none of this into a program that has no hash map or set.
;; While a version has cells, `noted-key` is nil or its KnownKey.
(defclass jolt.HashStore [noted-key noted-index-key] [Versioned]
  (meta [_] meta)
  (count [_] size)
  (withMeta [this new-meta]
    (if (k/= size 0)
      (new-store (k/tag this) new-meta)
      (let [^Branch store (ready-for-update this)
            copy (if (.-cells store) (newer-store store size 1) (store-branch store size (.-tree store)))]
        (k/aset copy :Versioned/meta new-meta)
        ;; The note is about the cell of the order, which can always be nil.
        (if (.-cells store) (do (k/reserve-stack) (become-note! store 1 nil copy)) copy))))
  ;; An offset of 0 gives the key as it is stored, and 1 its value.
  (lookUpSlowly [this key offset not-found]
    (cond
      (k/= size 0) not-found
      (and (note? this) (own-key? key) (cells-to-peek-at this)) (look-through-note this key offset not-found)
      :else (at-key [^Branch store index-key position] key (if cells this (or (with-cells this) this))
                    (if position (k/aget (.-cells store) (k/+ position offset)) not-found)
                    (if-let [leaf (hash-trie-find (.-tree store) key)] (k/aget leaf offset) not-found))))
  (putSlowly [this key val]
    (at-key [^Branch store index-key position] key (if (and cells (k/> fuel 0)) this (ready-for-update this))
            (cond
              (nil? position) (with-entry store index-key key val)
              (instance? PersistentHashSet store) this
              :else (let [replaced (k/aget (.-cells store) (k/+ position 1))]
                      (if (k/identical? val replaced)
                        this
                        (with-value store (.-cells store) (k/+ position 1) key replaced val (newer-store store size 1)))))
            (let [tree (.-tree store)
                  leaf (hash-trie-find tree key)]
              (if (and leaf (or (instance? PersistentHashSet store) (k/identical? val (k/aget leaf :Leaf/val))))
                this
                (store-branch store (if leaf size (k/+ size 1)) (hash-trie-put tree key val ##Inf))))))
  (withoutSlowly [this key]
    (at-key [^Branch store index-key position] key (if (and cells (k/> fuel 0)) this (ready-for-update this))
            (if position (without-entry store index-key position) this)
            (let [tree (.-tree store)]
              (if (hash-trie-find tree key) (store-branch store (k/- size 1) (hash-trie-without tree key)) this))))

  (swapEntry [this cells position]
    (if (k/= (.-held ^Note this) vacant)
      (let [val (k/aget cells (value-position this position))]
        (erase-entry! this cells position noted-index-key)
        val)
      (do (k/reserve-stack)
          (when-let [census (census-of cells)]
            ;; Past a point, it is as quick to count again.
            (when (k/> (k/alength (k/apush (k/aget census :Census/restored) position)) (k/alength cells))
              (k/table-put (k/aget cells :Cells/index) census-marker nil)))
          (write-entry! this cells position noted-index-key noted-key (.-held ^Note this))
          vacant)))
  (withCopiedCells [this]
    (let [copy (k/aclone cells)]
      (k/aset copy :Cells/index (k/table-put (k/index-clone (k/aget cells :Cells/index)) census-marker nil))
      (when-let [order (k/aget cells :Cells/order)] (k/aset copy :Cells/order (forked-order order)))
      (k/aset (k/aclone this) :Versioned/cells copy)))
  (compactCopy [this]
    (cond
      (k/= size 0) (new-store (k/tag this) meta)
      (k/> (k/- (k/alength cells) 2) (k/* 1.5 (k/* size (entry-width this)))) (without-vacancies this)
      :else (let [^Versioned copy (.withCopiedCells this)]
              (k/aset copy :HashStore/noted-key nil)
              (set! (.-cached-hash copy) nil)
              (set! (.-view copy) nil)
              (set! (.-account copy) nil)
              (sealed copy))))
  (builtTree [this]
    (let [entries (k/aclone cells)]
      (loop [root (new-trie-node), position 2]
        (if (k/< position (k/alength entries))
          (let [key (k/aget entries position)]
            (when-not (k/= key vacant)
              (hash-trie-add! root key (k/aget entries (value-position this position)) position))
            (recur root (k/+ position (entry-width this))))
          root))))
  (treeAfter [this tree]
    (cond
      (k/= (noted-position this) 1) tree
      (k/= (.-held ^Note this) vacant) (hash-trie-without tree noted-key)
      :else (hash-trie-put tree noted-key (.-held ^Note this) (noted-position this))))
  (flattened [this] (sealed (hash-trie-fold (.-tree ^Branch this) copy-entry! (new-store (k/tag this) meta)))))
