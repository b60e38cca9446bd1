;; A location is a vector of a node and its context, with the tree's three functions as metadata. Programs print
;; locations and read their contexts, so the keys are the JVM's: :l and :r hold the siblings, :pnodes the nodes
;; above, :ppath the parent's context, and :changed? marks an edit. A finished walk has the context :end.
(ns clojure.zip
  "Moving around in, and editing, immutable trees."
  (:refer-clojure :exclude [next remove replace]))

(defn zipper
  "The location of root in a tree. branch? tells whether a node can have children, children gives a seq of them,
  and make-node builds a branch from an old one and new children."
  [branch? children make-node root]
  (with-meta [root nil] {:zip/branch? branch? :zip/children children :zip/make-node make-node}))

(defn seq-zip
  "A zipper over nested seqs."
  [root]
  (zipper seq? identity (fn [old items] (with-meta items (meta old))) root))

(defn vector-zip
  "A zipper over nested vectors."
  [root]
  (zipper vector? seq (fn [old items] (with-meta (vec items) (meta old))) root))

(defn xml-zip
  "A zipper over XML elements, which are maps with their children under :content."
  [root]
  (zipper (fn [x] (not (string? x)))
          (fn [element] (seq (:content element)))
          (fn [element items] (assoc element :content (when items (apply vector items))))
          root))

(defn node "The node at loc." [loc] (loc 0))

(defn- context [loc] (loc 1))

;; For the operations that take a nil location as one with no node and no context.
(defn- context-or-nil [loc] (nth loc 1 nil))

(defn- relocate [loc new-node new-context]
  (with-meta [new-node new-context] (meta loc)))

(defn branch?
  "True when the node at loc can have children."
  [loc]
  ((:zip/branch? (meta loc)) (node loc)))

(defn children
  "A seq of the children of the branch at loc."
  [loc]
  (when-not (branch? loc)
    (throw (Exception. "called children on a leaf node")))
  ((:zip/children (meta loc)) (node loc)))

(defn make-node
  "A branch like old with the given children, built as the zipper of loc builds them."
  [loc old items]
  ((:zip/make-node (meta loc)) old items))

(defn path "The nodes from the root down to the parent of loc." [loc] (:pnodes (context loc)))

(defn lefts "A seq of the siblings to the left of loc." [loc] (seq (:l (context loc))))

(defn rights "A seq of the siblings to the right of loc." [loc] (:r (context loc)))

(defn end? "True when loc is the end of a depth-first walk." [loc] (= :end (context loc)))

(defn down
  "The location of the first child of loc, or nil."
  [loc]
  (when (branch? loc)
    (when-let [items (children loc)]
      (relocate loc (first items) {:l []
                                   :pnodes (conj (or (path loc) []) (node loc))
                                   :ppath (context loc)
                                   :r (clojure.core/next items)}))))

(defn- rebuild-parent
  "The location of the parent of loc, given new children."
  [loc items]
  (let [above (:ppath (context loc))]
    (relocate loc (make-node loc (peek (path loc)) items) (when above (assoc above :changed? true)))))

(defn up
  "The location of the parent of loc, or nil at the root."
  [loc]
  (let [here (context-or-nil loc)]
    (cond
      (nil? (:pnodes here)) nil
      (:changed? here) (rebuild-parent loc (concat (:l here) (cons (node loc) (:r here))))
      :else (relocate loc (peek (:pnodes here)) (:ppath here)))))

(defn root
  "The root node, with all edits applied."
  [loc]
  (if-let [parent (when-not (end? loc) (up loc))]
    (recur parent)
    (node loc)))

(defn- siblings
  "The siblings of loc under :l or :r. A missing location has none."
  [loc side]
  (side (context-or-nil loc)))

(defn right
  "The location of the sibling to the right of loc, or nil."
  [loc]
  (when-let [after (siblings loc :r)]
    (relocate loc (first after) (assoc (context loc)
                                       :l (conj (siblings loc :l) (node loc))
                                       :r (clojure.core/next after)))))

(defn rightmost
  "The location of the last sibling of loc, which may be loc."
  [loc]
  (if-let [after (siblings loc :r)]
    (relocate loc (last after) (assoc (context loc)
                                      :l (into (conj (siblings loc :l) (node loc)) (butlast after))
                                      :r nil))
    loc))

(defn left
  "The location of the sibling to the left of loc, or nil."
  [loc]
  (when-let [before (not-empty (siblings loc :l))]
    (relocate loc (peek before) (assoc (context loc) :l (pop before) :r (cons (node loc) (rights loc))))))

(defn leftmost
  "The location of the first sibling of loc, which may be loc."
  [loc]
  (if-let [before (not-empty (siblings loc :l))]
    (relocate loc (first before) (assoc (context loc) :l [] :r (concat (rest before) [(node loc)] (rights loc))))
    loc))

(defn- add-sibling [loc side add]
  (when (nil? (context-or-nil loc))
    (throw (Exception. "Insert at top")))
  (relocate loc (node loc) (assoc (context loc) side (add (siblings loc side)) :changed? true)))

(defn insert-left
  "Adds item as the sibling to the left of loc, without moving."
  [loc item]
  (add-sibling loc :l (fn [before] (conj before item))))

(defn insert-right
  "Adds item as the sibling to the right of loc, without moving."
  [loc item]
  (add-sibling loc :r (fn [after] (cons item after))))

(defn replace
  "Puts new-node in place of the node at loc, without moving."
  [loc new-node]
  (relocate loc new-node (assoc (context-or-nil loc) :changed? true)))

(defn edit
  "Replaces the node at loc with (f node args…)."
  [loc f & args]
  (replace loc (apply f (node loc) args)))

(defn insert-child
  "Adds item as the first child of the node at loc, without moving."
  [loc item]
  (replace loc (make-node loc (node loc) (cons item (children loc)))))

(defn append-child
  "Adds item as the last child of the node at loc, without moving."
  [loc item]
  (replace loc (make-node loc (node loc) (concat (children loc) [item]))))

(defn- after-subtree [loc]
  (or (right loc)
      (if-let [parent (up loc)]
        (recur parent)
        [(node loc) :end])))

(defn next
  "The location after loc, depth first. After the last comes one that satisfies end?, which stays put."
  [loc]
  (if (end? loc)
    loc
    (or (down loc) (after-subtree loc))))

(defn- last-descendant [loc]
  (if-let [child (down loc)]
    (recur (rightmost child))
    loc))

(defn prev
  "The location before loc, depth first, or nil at the root."
  [loc]
  (if-let [sibling (left loc)]
    (last-descendant sibling)
    (up loc)))

(defn remove
  "Takes out the node at loc, and returns the location that came before it, depth first."
  [loc]
  (let [here (context-or-nil loc)
        before (:l here)]
    (cond
      (nil? here) (throw (Exception. "Remove at top"))
      (seq before) (last-descendant (relocate loc (peek before) (assoc here :l (pop before) :changed? true)))
      :else (rebuild-parent loc (:r here)))))
