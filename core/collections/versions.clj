;; Long vectors, hash maps and hash sets keep their contents in `cells`, a raw array that an update changes in place.
;; The version that was updated becomes a note of how it differs, and takes the cells back when it is next read.
;; Where that costs too much the cells are copied, and where copies do too, the versions become tries.
;;
;; A version has one of three layouts. No step from one to another makes a call after its first write, since only
;; a call or a loop can be interrupted or overflow the stack.
(ns clojure.core)

;; `fuel` is how many more updates the cells take before they are copied, which bounds the notes that an old version
;; keeps alive. A subclass supplies withCopiedCells, compactCopy, builtTree, treeAfter and flattened.
(defclass jolt.Versioned [meta cells size cached-hash fuel view account] [])

;; Like `newer`, but with `held` at `position`. A position that has been undone before is stored as -1 - position.
;; A hash map or set also notes the key, and its key in the index if just one of the two versions has it.
(defclass jolt.Note [meta cells size cached-hash position held newer key index-key] [])

;; `twin` is nil, or a version with the same contents that has cells.
(defclass jolt.Branch [meta cells size cached-hash twin tree account] [])

;; What related versions have spent, in undone notes: `waste` since the last copy, and `debt` beyond what tries would
;; have cost. `uses` counts operations on their tries, and `unfinished` the walks in a row that stopped early.
(defclass jolt.Account [waste debt uses patience unfinished] [])

;; Three tests of a class are quicker than one of an ancestor.
(defn- ^:inline versioned? [x]
  (if (instance? LongVector x) true (if (instance? PersistentHashMap x) true (instance? PersistentHashSet x))))

(defn- account-of [^Versioned v]
  (or (.-account v) (set! (.-account v) (Account. 0 0 0 2 0))))

(defn- ^:inline note? [^Note v]
  (if (.-cells v) false (k/number? (.-position v))))

(defn- ^:inline noted-position [^Note note]
  (if (k/< (.-position note) 0) (k/- -1 (.-position note)) (.-position note)))

(defn- ^:inline become-note!
  "Returns newer."
  [^Note v position held newer]
  (do (set! (.-cells v) nil)
      (set! (.-position v) position)
      (set! (.-held v) held)
      (set! (.-newer v) newer)
      newer))

(defn- ^:inline full-tank [size]
  (k/+ size 40))

(def ^:private tank-variation (k/array 0))

(defn- updatable
  "A version equal to v, which has cells, that has fuel too."
  [^Versioned v]
  (if (k/> (.-fuel v) 0)
    v
    (let [variation (k/mod (k/+ (k/* (k/aget tank-variation 0) 75) 74) 65537)]
      ;; The old cells get fuel too, or each fork of v would copy them. The amount varies, so that a program that
      ;; forks at regular steps cannot leave every copy to a version that it drops.
      (k/aset tank-variation 0 variation)
      (when (k/> (.-size v) 0)
        (set! (.-fuel v) (full-tank (k/+ (.-size v) (k/mod variation 61)))))
      (.compactCopy v))))

(defn- ^:rare take-cells!
  "Swaps the roles of a note and of its newer version, which has the cells."
  [^Note note]
  (k/reserve-stack)
  (let [^Versioned newer (.-newer note)
        ^Versioned owner note
        cells (.-cells newer)
        position (noted-position note)
        replaced (if (k/at note :Note/index-key)
                   (.swapEntry note cells position)
                   (let [item (k/aget cells position)]
                     (k/aset cells position (.-held note))
                     item))]
    (when (k/> (k/alength note) 8)
      (set! (.-key ^Note newer) (.-key note))
      (set! (.-index-key ^Note newer) (.-index-key note))
      (set! (.-key note) nil)
      (set! (.-index-key note) nil))
    (set! (.-cells owner) cells)
    (set! (.-fuel owner) (.-fuel newer))
    (set! (.-view owner) nil)
    (set! (.-account owner) (.-account newer))
    (become-note! newer (k/- -1 position) replaced note)))

(defn- become-branch! [^Branch v tree account]
  (k/reserve-stack)
  (set! (.-cells v) nil)
  (set! (.-twin v) nil)
  (set! (.-tree v) tree)
  (set! (.-account v) account))

(defn- change-to-trie! [v account]
  (become-branch! v (.builtTree v) account))

(defn- resolve-notes!
  "Gives a trie to each of a raw array of notes, the last of which leads to a branch."
  [path]
  (when-let [^Note note (k/apop path)]
    ;; Hashing a key can run a program's code, which may have read these versions.
    (when (note? note)
      (let [^Branch newer (.-newer note)]
        (become-branch! note (.treeAfter note (.-tree newer)) (.-account newer))))
    (recur path)))

(defn- worth-undoing?
  "Charges for undoing the notes of path, of which some have been undone before. It may first give them a copy of the
  cells. False if it has made a branch of the owner."
  [^Versioned owner path repeated]
  (let [^Account account (account-of owner)
        steps (k/alength path)
        ;; About how many words a copy takes. An index is several times the size of its cells.
        weight (k/* (k/alength (.-cells owner)) (if (instance? LongVector owner) 1 8))
        waste (k/+ (.-waste account) repeated)
        copy? (k/> (if (k/> steps waste) steps waste) (k/+ (k// weight 64) 2))
        ;; A copy is charged for the memory that it keeps. A read, or an update that is undone just once, is a saving.
        debt (k/+ (k/+ (.-debt account) repeated) (if copy? (k// weight 8) (k/* -8 (k/+ (k/- steps repeated) 1))))]
    (set! (.-debt account) (if (k/< debt 0) 0 debt))
    (set! (.-waste account) (if copy? 0 waste))
    (cond
      (and (k/> weight 1024) (k/> debt (k// weight 2))) (do (change-to-trie! owner account) false)
      copy? (do (set! (.-newer ^Note (k/aget path (k/- steps 1))) (.withCopiedCells owner)) true)
      :else true)))

(defn- ^:rare undo-path!
  "Gives the cells to a note, or else makes it a branch."
  [note]
  (loop [path (k/array), ^Note v note, repeated 0]
    (cond
      (note? v) (recur (k/apush path v) (.-newer v) (if (k/< (.-position v) 0) (k/+ repeated 1) repeated))
      (nil? (.-cells v)) (resolve-notes! path)
      (k/= v note) nil
      (worth-undoing? v path repeated) (loop []
                                         (when-let [nearest (k/apop path)]
                                           (take-cells! nearest)
                                           (recur)))
      :else (recur (k/array) note 0))))

(defn- ^:rare twin-of
  "A branch gets a twin once the tries have been used enough to pay for one. Each takes twice as long to earn."
  [^Branch v]
  (if-let [twin (.-twin v)]
    (set! (.-twin v) (with-cells twin))
    (let [^Account account (.-account v)]
      (when (k/> (set! (.-uses account) (k/+ (.-uses account) 1)) (k/* (.-patience account) (k/+ (.-size v) 32)))
        (let [^Versioned twin (.flattened v)]
          (set! (.-uses account) 0)
          (set! (.-account twin) (Account. 0 0 0 (set! (.-patience account) (k/* 2 (.-patience account))) 0))
          (set! (.-twin v) twin))))))

;; A loop often reads a version once more after updating it. Every few such reads it gets the cells all the same.
(def ^:private peeks-left (k/array 0))

(defn- ^:inline cells-to-peek-at
  "For a note, the cells of the next version if it may be read through those, and otherwise nil."
  [^Note note]
  (when (k/> (k/aget (k/aset peeks-left 0 (k/mod (k/- (k/aget peeks-left 0) 1) 16)) 0) 0)
    (.-cells ^Versioned (.-newer note))))

(defn- with-cells
  "v or an equal version, which has cells until the next call. Or else nil, and then v is a branch."
  [^Note v]
  (when (note? v)
    (if (and (.-cells ^Versioned (.-newer v)) (k/>= (.-position v) 0))
      (take-cells! v)
      (undo-path! v)))
  (if (.-cells v) v (twin-of v)))

(defn- ready-for-update
  "An equal version that has cells and fuel, or else v, which is then a branch."
  [v]
  (if-let [owner (with-cells v)] (updatable owner) v))
