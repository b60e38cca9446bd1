;; Walks of a tree, depth first. The siblings that wait are open cursors on a stack, so a node takes the same time
;; at any depth. As mapcat would, a walk realizes four children at once, and then stays one sibling ahead.
(ns clojure.core)

(defclass jolt.Siblings [index coll outer] [])

(defn- ^:inline siblings-before [index coll outer]
  (if coll (Siblings. index coll outer) outer))

(defn- ^{:returns :seq} opened-children [coll]
  (let [s (open-cursor nil coll)]
    (when (and s (not (and (instance? ItemRun s) (nil? (source-tail s)))))
      (realize-first-four s))
    s))

(defn- nodes-from [branch? children ^Siblings waiting]
  (lazy-seq
   (let [index (.-index waiting), coll (.-coll waiting)]
     (with-item [node index coll]
       (let [waiting (siblings-before index (open-cursor index coll) (.-outer waiting))
             waiting (if (k/call branch? node) (siblings-before nil (opened-children (k/call children node)) waiting) waiting)]
         (Cons. nil node (when waiting (nodes-from branch? children waiting))))))))

(defn ^:lazy ^{:returns :seq} tree-seq
  "A lazy seq of the nodes of a tree, depth first. children is called on the nodes that satisfy branch?."
  [^:unary branch? ^:unary children root]
  (nodes-from (unary-function branch?) (unary-function children) (Siblings. nil (list root) nil)))

(defn- leaves-end
  "The index of the first item of a run, from start on, that is sequential or whose next sibling is not at hand."
  [^ItemRun run start]
  (let [items (.-array run)
        end (cond (may-change? run) start, (.-tail run) (k/- (.-end run) 1), :else (.-end run))]
    (loop [at start]
      (if (and (k/< at end) (or (k/scalar? (k/aget items at)) (not (sequential? (k/aget items at)))))
        (recur (k/+ at 1))
        at))))

(defn- leaves-from [waiting]
  (lazy-seq
   (loop [^Siblings waiting waiting, skipped 0]
     (when waiting
       (let [index (.-index waiting)
             ^ItemRun coll (if index (.-coll waiting) (quick-source (.-coll waiting)))
             start (or index (when (instance? ItemRun coll) (.-offset coll)))
             end (when start (leaves-end coll start))]
         (if (k/= start end)
           (from-source [x index coll]
             (let [waiting (siblings-before index (open-cursor index coll) (.-outer waiting))]
               (cond
                 (not (sequential? x)) (Cons. nil x (when waiting (leaves-from waiting)))
                 (k/< skipped (longest-skip)) (recur (siblings-before nil (opened-children x) waiting) (k/+ skipped 1))
                 :else (leaves-from (siblings-before nil (opened-children x) waiting)))))
           (let [waiting (siblings-before end (when (k/< end (.-end coll)) coll) (.-outer waiting))]
             (make-run (.-array coll) start end (when waiting (leaves-from waiting))))))))))

(defn ^:pure ^{:returns :seq} flatten
  "A lazy seq of the items inside nested sequential collections. Empty when x is not sequential."
  {:walks :past-items}
  [x]
  (leaves-from (when (sequential? x) (siblings-before nil (opened-children x) nil))))

(defn ^{:returns :seq} xml-seq
  "A lazy seq of the elements and strings of a parsed XML tree, depth first."
  [root]
  (tree-seq (fn [node] (not (string? node))) (fn [node] (seq (:content node))) root))
