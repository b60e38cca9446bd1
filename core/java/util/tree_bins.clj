;; The JVM makes a long bin of a hash table a red-black tree, whose shape decides the order of the bin's entries: the
;; root goes first, and a new entry follows its parent.
(ns clojure.core)

;; A side is the slot of a child: 1 for the left, 2 for the right. Mirrored cases share their code through it.
(defclass jolt.Twig [left right parent red? node] [])

(defn- ^:inline other-side [side] (k/- 3 side))

(defn- ^:inline red-twig? [^Twig twig] (if twig (.-red? twig) false))

(defn- ^:inline paint! [^Twig twig red?] (set! (.-red? twig) red?))

(defn- ^:inline twig-side [^Twig twig] (if (k/= twig (.-left ^Twig (.-parent twig))) 1 2))

(defn- root-twig [^Twig twig]
  (if (.-parent twig) (recur (.-parent twig)) twig))

(defn- find-in-twig [table ^Twig twig key code]
  (when twig
    (let [^HashMap$Node node (.-node twig)]
      (cond
        (k/< code (.-code node)) (recur table (.-left twig) key code)
        (k/> code (.-code node)) (recur table (.-right twig) key code)
        (.sameKey table key (.-key node)) node
        :else (or (find-in-twig table (.-right twig) key code) (recur table (.-left twig) key code))))))

(defn- set-twig-child! [parent side ^Twig child]
  (k/aset parent side child)
  (when child (set! (.-parent child) parent)))

(defn- replace-twig! [^Twig old ^Twig new]
  (cond
    (.-parent old) (set-twig-child! (.-parent old) (twig-side old) new)
    new (set! (.-parent new) nil)))

(defn- raise-twig!
  "Rotates twig above its parent."
  [^Twig twig]
  (let [parent (.-parent twig)
        side (twig-side twig)]
    (replace-twig! parent twig)
    (set-twig-child! parent side (k/aget twig (other-side side)))
    (set-twig-child! twig (other-side side) parent)))

(defn- balance-added! [^Twig twig]
  (let [^Twig parent (.-parent twig)
        ^Twig grandparent (when parent (.-parent parent))]
    (cond
      (nil? parent) (paint! twig false)
      (or (k/not (.-red? parent)) (nil? grandparent)) nil
      :else (let [uncle (k/aget grandparent (other-side (twig-side parent)))]
              (paint! grandparent true)
              (if (red-twig? uncle)
                (do (paint! parent false) (paint! uncle false) (recur grandparent))
                (let [middle (if (k/= (twig-side twig) (twig-side parent)) parent (do (raise-twig! twig) twig))]
                  (paint! middle false)
                  (raise-twig! middle)))))))

(defn- balance-removed!
  "Restores the balance when the paths through twig have one black twig too few."
  [^Twig twig]
  (if (or (.-red? twig) (nil? (.-parent twig)))
    (paint! twig false)
    (let [^Twig parent (.-parent twig)
          side (twig-side twig)
          sibling (k/aget parent (other-side side))
          near (k/aget sibling side)
          far (k/aget sibling (other-side side))]
      (cond
        (red-twig? sibling) (do (paint! sibling false) (paint! parent true) (raise-twig! sibling) (recur twig))
        (red-twig? far) (do (paint! sibling (.-red? parent)) (paint! parent false) (paint! far false) (raise-twig! sibling))
        (red-twig? near) (do (paint! near false) (paint! sibling true) (raise-twig! near) (recur twig))
        :else (do (paint! sibling true) (recur parent))))))

(defn- tie-order
  "Orders two keys with one hash code. Where this gives 0, the JVM goes by their identity hashes."
  [a b]
  (cond
    (or (nil? a) (nil? b)) 0
    (k/not (k/= (class a) (class b))) (compare (class-name a) (class-name b))
    (or (k/string? a) (and (instance? Number a) (instance? Comparable a))) (.compareTo a b)
    :else 0))

(defn- attach-twig!
  "Adds a twig for node under root, and returns the entry of its parent."
  [root ^HashMap$Node node]
  (loop [^Twig parent root]
    (let [^HashMap$Node other (.-node parent)
          order (k/- (.-code node) (.-code other))
          side (if (k/< (if (k/= order 0) (tie-order (.-key node) (.-key other)) order) 0) 1 2)]
      (if-let [child (k/aget parent side)]
        (recur child)
        (do (set! (.-twig node) (Twig. nil nil nil true node))
            (set-twig-child! parent side (.-twig node))
            (balance-added! (.-twig node))
            other)))))

(defn- ^:inline root-of-bin [bins bin]
  (root-twig (.-twig ^HashMap$Node (k/aget bins bin))))

(defn- put-root-first! [bins bin]
  (let [root (.-node ^Twig (root-of-bin bins bin))]
    (unlink-from-bin! bins bin root)
    (link-in-bin! bins bin nil root)))

(defn- plant-tree! [bins bin]
  (let [^HashMap$Node head (k/aget bins bin)]
    (set! (.-twig head) (Twig. nil nil nil false head))
    (loop [^HashMap$Node node (.-next head)]
      (when node
        (attach-twig! (root-twig (.-twig head)) node)
        (recur (.-next node))))
    (put-root-first! bins bin)))

(defn- fell-tree! [^HashMap$Node node]
  (when node
    (set! (.-twig node) nil)
    (recur (.-next node))))

(defn- add-to-tree! [bins bin node]
  (link-in-bin! bins bin (attach-twig! (root-of-bin bins bin) node) node)
  (put-root-first! bins bin))

(defn- split-tree!
  "Repairs the two bins that have just shared the entries of a tree."
  [bins low high]
  (let [repair! (fn [bin other]
                  (cond
                    (k/<= (k/alength (bin-nodes (k/aget bins bin))) 6) (fell-tree! (k/aget bins bin))
                    (k/aget bins other) (plant-tree! bins bin)))]
    (repair! low high)
    (repair! high low)))

(defn- cut-twig! [^Twig twig]
  (if (and (.-left twig) (.-right twig))
    (let [^Twig successor (loop [^Twig later (.-right twig)] (if (.-left later) (recur (.-left later)) later))]
      (set! (.-node twig) (.-node successor))
      (set! (.-twig ^HashMap$Node (.-node twig)) twig)
      (recur successor))
    (if-let [child (or (.-left twig) (.-right twig))]
      (do (replace-twig! twig child) (paint! child false))
      (do (balance-removed! twig) (replace-twig! twig nil)))))

(defn- remove-from-tree!
  "node has left the list of its bin already."
  [bins bin ^HashMap$Node node walking?]
  (when (k/aget bins bin)
    (let [^Twig root (root-twig (.-twig node))
          large? (and (.-right root) (.-left root) (.-left ^Twig (.-left root)))]
      (cond
        walking? (cut-twig! (.-twig node))
        large? (do (cut-twig! (.-twig node)) (put-root-first! bins bin))
        :else (fell-tree! (k/aget bins bin))))))
