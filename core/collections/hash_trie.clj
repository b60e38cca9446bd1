;; The trie under hash maps and hash sets. A node is a raw array of 16 children, chosen by 4 bits of the hash, and then
;; the token of the transient that may change it in place. A child is nil, a node or a leaf. A leaf has its hash in
;; slot 3: it is a MapEntry, or [:collision entries nil hash] for a raw array of entries whose hashes are equal.
(ns clojure.core)

(defn- ^:inline trie-slot [h shift]
  (k/bit-and (k/shift-right h shift) 15))

(defn- ^:inline trie-node? [child]
  (k/= (k/alength child) 17))

(defn- ^:inline collision? [leaf]
  (k/= (k/aget leaf 0) :collision))

(defn- ^:inline trie-entry [key val h]
  (k/make MapEntry key val h))

(defn- collision-position [collision key]
  (let [entries (k/aget collision 1)]
    (loop [position 0]
      (when (k/< position (k/alength entries))
        (if (= key (.-key ^MapEntry (k/aget entries position))) position (recur (k/+ position 1)))))))

(defn- collision-entry [collision key]
  (when-let [position (collision-position collision key)]
    (k/aget (k/aget collision 1) position)))

(defn- ^:inline leaf-entry
  "The entry for key, whose hash is h, in a leaf, or nil."
  [leaf key h]
  (cond
    (k/= key (k/aget leaf 1)) leaf
    (k/not (k/= h (k/aget leaf 3))) nil
    (collision? leaf) (collision-entry leaf key)
    (= key (k/aget leaf 1)) leaf))

(defmacro ^:private trie-find
  "The entry for key under root, which may be nil. Both are locals."
  [root key]
  `(when ~root
     (let [h# (hash-of ~key)]
       (loop [child# (k/aget ~root (k/bit-and h# 15)), shift# 4]
         (cond
           (nil? child#) nil
           (trie-node? child#) (recur (k/aget child# (trie-slot h# shift#)) (k/+ shift# 4))
           :else (leaf-entry child# ~key h#))))))

(defn- ^:inline new-trie-node [owner]
  (k/array nil nil nil nil nil nil nil nil nil nil nil nil nil nil nil nil owner))

(defn- ^:inline editable-node
  "node itself if owner, which may be nil, owns it, and otherwise a copy."
  [node owner]
  (if owner
    (if (k/= owner (k/aget node 16)) node (k/aset (k/aclone node) 16 owner))
    (k/aclone node)))

(defn- editable-root [root owner]
  (if root (editable-node root owner) (new-trie-node owner)))

(defn- colliding-with
  "A collision of the entries of a leaf and one more, which takes the place of the one with its key."
  [leaf ^MapEntry entry]
  (let [position (when (collision? leaf) (collision-position leaf (.-key entry)))
        entries (if (collision? leaf) (k/aclone (k/aget leaf 1)) (k/array leaf))]
    (k/array :collision (k/aset entries (or position (k/alength entries)) entry) nil (k/aget leaf 3))))

(defn- trie-put-entry!
  "Puts an entry, which nothing else has seen, under an editable root. Returns the one that it replaced, or nil."
  [root owner ^MapEntry entry]
  (let [h (k/aget entry 3)]
    (loop [node root, slot (k/bit-and h 15), shift 4]
      (let [child (k/aget node slot)]
        (cond
          (nil? child) (do (k/aset node slot entry) nil)

          (trie-node? child)
          (recur (if (and owner (k/= owner (k/aget child 16)))
                   child
                   (k/aget (k/aset node slot (k/aset (k/aclone child) 16 owner)) slot))
                 (trie-slot h shift)
                 (k/+ shift 4))

          (k/= h (k/aget child 3))
          (let [^MapEntry replaced (leaf-entry child (.-key entry) h)]
            (when replaced
              (set! (.-key entry) (.-key replaced)))
            (k/aset node slot (if (k/= replaced child) entry (colliding-with child entry)))
            replaced)

          :else
          (let [deeper (k/aset (new-trie-node owner) (trie-slot (k/aget child 3) shift) child)]
            (k/aset node slot deeper)
            (recur deeper (trie-slot h shift) (k/+ shift 4))))))))

(defn- ^:inline trie-put! [root owner key val]
  (trie-put-entry! root owner (trie-entry key val (hash-of key))))

(defn- collapse-node
  "What can stand for node: nil if it is empty, its leaf if it has just one, or else itself."
  [node]
  (loop [slot 0, only nil]
    (if (k/< slot 16)
      (if-let [child (k/aget node slot)]
        (if (or only (trie-node? child)) node (recur (k/+ slot 1) child))
        (recur (k/+ slot 1) only))
      only)))

(defn- collision-without [collision key]
  (let [entries (k/aremove (k/aclone (k/aget collision 1)) (collision-position collision key))]
    (if (k/= 1 (k/alength entries)) (k/aget entries 0) (k/aset (k/aclone collision) 1 entries))))

(defn- trie-remove
  "An editable form of node without key, which is present. bits are those of its hash that are still unread."
  [node owner bits key]
  (let [slot (k/bit-and bits 15)
        child (k/aget node slot)]
    (k/aset (editable-node node owner) slot
            (cond
              (trie-node? child) (collapse-node (trie-remove child owner (k/shift-right bits 4) key))
              (collision? child) (collision-without child key)))))

(defn- trie-without [root owner key]
  (trie-remove root owner (hash key) key))
