;; Comparing sequential collections, item by item.
(ns clojure.core)

(defn- same-slices?
  "True when so many items of two raw arrays match, from these indexes on."
  [size xs from ys to same?]
  (let [end (k/+ from size), shift (k/- to from)]
    (loop [at from]
      (if (k/< at end)
        (let [x (k/aget xs at), y (k/aget ys (k/+ at shift))]
          (if (or (k/= x y) (k/call same? x y)) (recur (k/+ at 1)) false))
        true))))

(defn- ^:inline counted-otherwise?
  "True when coll knows its count, and other has another. A lazy seq knows it once it has turned out to be a list."
  [coll other]
  (if (if (instance? LazySeq coll) (instance? PersistentList (open-lazy coll)) (instance? Counted coll))
    (k/not (k/= (.count coll) (.count other)))
    false))

(defn- same-items?
  "True when other is a sequential collection whose items match those of coll, pair by pair."
  [coll other same?]
  (cond
    (k/not (or (instance? Sequential other) (instance? List other))) (do (when (instance? LazySeq coll) (open-lazy coll)) false)
    (and (instance? Counted other) (counted-otherwise? coll other)) false
    :else (loop [left (open-cursor nil coll), right (open-cursor nil other)]
            (cond
              (nil? left) (nil? right)
              (nil? right) false
              (let [x (first left), y (first right)] (not (or (k/= x y) (k/call same? x y)))) false
              :else (let [^ItemRun xs (when-not (open-cell? left) (run-at-hand left))
                          ^ItemRun ys (when xs (run-at-hand right))]
                      (if ys
                        (let [size (if (k/< (source-size xs) (source-size ys)) (source-size xs) (source-size ys))]
                          (if (same-slices? (k/- size 1) (.-array xs) (k/+ (.-offset xs) 1) (.-array ys) (k/+ (.-offset ys) 1) same?)
                            (recur (open-seq (run-after xs size)) (open-seq (run-after ys size)))
                            false))
                        (recur (open-next left) (open-next right))))))))

(defn- ^:inline open-next [s]
  (if (open-cell? s) (open-seq (source-tail s)) (.next s)))

(defn- ^:inline realized-array-seq
  "The ArraySeq that a lazy seq has turned out to be, as a group of partition is, or nil."
  [^LazySeq coll]
  (if (if (instance? LazySeq coll) (if (k/= (.-state coll) false) (instance? ArraySeq (.-tail coll)) false) false)
    (.-tail coll)
    nil))

(defn- items-equiv? [coll other]
  (let [^ArraySeq xs (realized-array-seq coll)
        ^ArraySeq ys (when xs (realized-array-seq other))
        same? (fn [a b] (= a b))]
    (if ys
      (let [size (k/- (k/alength (.-items xs)) (.-index xs))
            other-size (k/- (k/alength (.-items ys)) (.-index ys))]
        ;; The items come first, as comparing them may realize them.
        (and (same-slices? (if (k/< size other-size) size other-size) (.-items xs) (.-index xs) (.-items ys) (.-index ys) same?)
             (k/= size other-size)))
      (same-items? coll other same?))))
