;; How a sequence is passed on without its head being held.
(ns clojure.core)

;; A box that a caller puts a sequence in, and that the callee empties, so that no frame holds its head.
(defclass jolt.Handoff [items] [])

;; A seq, or a view of one, that keeps what is realized after it.
(definterface jolt.GrowingSeq [])

(defn- hand-off
  {:types [([eager] itself) ([a] a)]}
  [coll]
  (if (instance? GrowingSeq coll) (k/make Handoff coll) coll))

(defn- ^:inline take-over
  {:types [([eager] itself) ([a] a)]
   :fast-paths [(quick-take-over _)]}
  [coll]
  (if (instance? Handoff coll) (k/apop coll) coll))

(defn- ^:inline may-grow? [coll]
  (or (instance? Handoff coll) (instance? GrowingSeq coll)))

(defn- box-to-capture [coll]
  (hand-off (take-over (k/forward coll))))

(defn- ^:may-give-seq take-captured
  "As on the JVM, a lazy sequence's body that has thrown finds nil here the next time."
  [box]
  (if (instance? Handoff box)
    (let [coll (k/aget box :Handoff/items)] (k/aset box :Handoff/items nil) coll)
    box))

(defn- apply-opening
  "apply, where the raw array of leading arguments may hold boxes, and args may be one."
  [f leading args]
  (let [size (k/alength leading)
        args (take-over args)]
    (cond
      (instance? Var f) (recur (.deref f) leading args)
      (instance? MultiFn f) (recur (.methodForBoxes f leading args) leading args)
      :else (let [boxes (if (k/callable? f) (or (k/required-count f) size) 0)]
              ;; Those for a rest parameter leave their boxes now.
              (loop [index boxes]
                (when (k/< index size)
                  (k/aset leading index (take-over (k/aget leading index)))
                  (recur (k/+ index 1))))
              (if (k/callable? f)
                (k/apply-opening f (spread-arguments f (prepend-items leading args)))
                (apply-to f (prepend-items leading args)))))))
