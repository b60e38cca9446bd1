;; What the expansions of destructuring and case call at run time.
(ns clojure.core)

(defn seq-to-map-for-destructuring
  "The map that a seq of keyword arguments stands for: keys and values, then perhaps one map of more."
  [s]
  (cond
    (next s) (PersistentArrayMap/createAsIfByAssoc s)
    (seq s) (first s)
    :else {}))

(defn- ^:wraps ^:pure as-map
  {:types [([eager] itself)]
   :fast-paths [(quick-as-map _)]
   :when-known (fn [x] (if (k/known-map? x) x (k/as-written)))}
  [x]
  (if (instance? ISeq x) (.asKeywordArguments x) x))

;; A method, so that callers of as-map do not box every map as they would a seq whose head is to be freed.
(extend-class ISeq
  (asKeywordArguments [this] (seq-to-map-for-destructuring this)))

(defn- ^{:pure :object, :makes :exception} no-matching-clause [value]
  (IllegalArgumentException. (str "No matching clause: " value)))

(defn- leading-items
  "Something whose slots from 1 on hold the first n items of coll, or all if there are fewer."
  [coll n]
  (let [s (if (instance? LazySeq coll) (open-lazy coll) coll)]
    (cond
      (and (instance? ArraySeq s) (k/= 0 (.-index ^ArraySeq s)) (k/<= (k/alength (.-items ^ArraySeq s)) 16))
      (k/tuple-of ShortVector (.-items ^ArraySeq s))

      (nil? s) no-default
      (and (instance? ChunkedCons s) (k/= (.-offset ^BlockSeq s) 1) (k/> (.-end ^BlockSeq s) n)) (.-array ^BlockSeq s)
      (and (instance? ItemRun s) (k/= (.-offset ^ItemRun s) 1) (k/> (.-end ^ItemRun s) n)) (.-array ^ItemRun s)
      (instance? StringSeq s) (loop [items (k/array nil (.-head ^StringSeq s)), s s]
                                (if-let [more (when (k/<= (k/alength items) n) (.next s))]
                                  (recur (k/apush items (.-head ^StringSeq more)) more)
                                  items))
      (or (instance? ASeq s) (instance? LazySeq s)) (push-first-items (k/array nil) n s)
      (k/string? s) (loop [items (k/array nil), index 0]
                      (if-let [c (when (k/< index n) (k/ascii-char s index))]
                        (recur (append! items c) (k/+ index 1))
                        (if (and (k/< index n) (k/< index (k/text-size s))) (push-first-items (k/array nil) n s) items)))
      :else (loop [items (k/array nil), index 0]
              (if (k/< index n) (recur (k/apush items (nth s index nil)) (k/+ index 1)) items)))))
