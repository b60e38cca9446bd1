;; What the expansions of destructuring and case call at run time.
(ns clojure.core)

(defn seq-to-map-for-destructuring
  "The map that a seq of keyword arguments stands for: keys and values, then perhaps one map of more."
  [s]
  (if (and (seq s) (nil? (next s)))
    (first s)
    (loop [result {} items (seq s)]
      (if items
        (if-let [more (next items)]
          (recur (assoc result (first items) (first more)) (next more))
          (conj result (first items)))
        result))))

(defn- as-map [x]
  (if (instance? ISeq x) (.asKeywordArguments x) x))

;; A method, so that callers of as-map do not box every map as they would a seq whose head is to be freed.
(extend-class ISeq
  (asKeywordArguments [this] (seq-to-map-for-destructuring this)))

(defn- no-matching-clause [value]
  (IllegalArgumentException. (str "No matching clause: " value)))

(defn- leading-items
  "A raw array, not to be changed, that starts with the first n items of coll, or holds all if there are fewer."
  [coll n]
  (let [s (if (instance? LazySeq coll) (open-lazy coll) coll)]
    (cond
      (instance? MapEntry s) (k/aslice s 1 3)
      (and (instance? ArraySeq s) (k/= 0 (.-index ^ArraySeq s))) (.-items ^ArraySeq s)
      (nil? s) no-default
      (or (instance? ASeq s) (instance? LazySeq s)) (take-array n s)
      :else (loop [items (k/array)]
              (if (k/< (k/alength items) n) (recur (k/apush items (nth s (k/alength items) nil))) items)))))
