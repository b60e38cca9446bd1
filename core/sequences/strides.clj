;; What the loops of stride-loops.ts call. Such a loop has a collection and an index. Without an index, the collection
;; is any other. With one, it is a Stride, and stands for its seq from the item at that index.
(ns clojure.core)

;; The items from start through last are those that origin has at hand.
(defclass jolt.Stride [items last start origin] [])

;; A seq that has items at hand, and that can skip some at once.
(definterface jolt.SkippingSeq [])

(defn- stride-over [^BlockSeq s]
  (cond
    (instance? BlockSeq s) (Stride. (.-array s) (k/- (.-end s) 1) (.-offset s) s)
    ;; Looking at a cycle must realize nothing.
    (and (instance? Cycle s) (not (instance? Counted (.-lap ^Cycle s)))) s
    :else (let [^ItemRun run (if (instance? StringSeq s) (string-run s 31) (.asSource s))]
            (if (instance? ItemRun run) (Stride. (.-array run) (k/- (.-end run) 1) (.-offset run) s) s))))

(defn- stride-seq [^Stride coll at]
  (cond
    (nil? at) coll
    (k/= at (.-start coll)) (.-origin coll)
    :else (.skip (.-origin coll) (k/- at (.-start coll)))))

(defn- stride-next [coll at]
  (if (instance? PersistentList coll)
    (.-tail ^PersistentList coll)
    (let [s (next (if at (stride-seq coll at) coll))]
      (if (instance? SkippingSeq s) (stride-over s) s))))

(defn- stride-rest [coll at]
  (if (instance? PersistentList coll)
    (or (.-tail ^PersistentList coll) empty-list)
    (let [s (rest (if at (stride-seq coll at) coll))]
      (if (instance? SkippingSeq s) (stride-over s) s))))
