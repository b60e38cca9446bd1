;; What the templates of the sequence functions are made from. See docs/internals/optimizer.md.
;;
;; A :fold gives a function of a step, the result so far, and the later stages that work a chunk at a time. Once the
;; result is reduced, those still get the rest of their chunk, and pass the result on as it is.
(ns clojure.core)

(defn- ^:template unless-stopped [step]
  (fn [acc x] (if (reduced? acc) acc (step (k/ordinary acc) x))))

(defn- ^:template keeping-reduced
  "Wraps a reduced result again, for a stage that takes one wrapper off when it ends."
  [step]
  (fn [acc x]
    (let [acc (step acc x)]
      (if (reduced? acc) (reduced acc) (k/ordinary acc)))))

(defn- ^:template by-chunks [xform coll]
  (fn [step acc ahead] (k/fold (xform step) acc (k/running-ahead ahead) coll)))

(defn- ^:template by-items [xform coll]
  (fn [step acc _] (k/fold (unless-stopped (xform step)) acc nil coll)))

(defn- ^:template until-done
  "For a transducer that may end before its items do."
  [xform coll]
  (fn [step acc _] (unreduced (k/fold (unless-stopped (xform (keeping-reduced step))) acc nil coll))))

(defn- ^:template after-dropping
  "For a transducer that only leaves out the first items, and so keeps the chunks of the others."
  [xform coll]
  (fn [step acc ahead] (k/fold (xform step) acc ahead coll)))

(defn- ^:template flattening
  "The items of each collection that f gives."
  [f coll]
  (fn [step acc ahead]
    (k/fold (unless-stopped (fn [acc x]
                              (let [items (f x)]
                                (if (k/known-as? items nil) acc (k/fold step acc ahead items)))))
            acc nil coll)))

(defn- ^:template fold-steps
  "Folds start, (advance start) and so on, for as long as they satisfy more?. Their chunks have 32 items."
  [step acc ahead start more? advance]
  (if (k/finishes-chunks? ahead)
    (loop [acc acc, n start, taken 0]
      (if (and (more? n) (not (and (k/may-stop (reduced? acc)) (k/= (k/mod taken 32) 0))))
        (recur (step acc n) (advance n) (k/+ taken 1))
        acc))
    (loop [acc acc, n start]
      (if (more? n)
        (let [acc (step acc n)]
          (if (k/may-stop (reduced? acc)) acc (recur (k/ordinary acc) (advance n))))
        acc))))

(defn- ^:template endlessly [start advance]
  (fn [step acc _] (fold-steps step acc nil start (fn [_] true) advance)))

(defn- ^:template calling-repeatedly
  "The results of so many calls of f, or of endless calls."
  ([f] (fn [step acc _] ((endlessly nil (fn [_] nil)) (fn [acc _] (step acc (f))) acc nil)))
  ([times f] (fn [step acc _] (fold-steps (fn [acc _] (step acc (f))) acc nil 0 (fn [n] (k/< n times)) (fn [n] (k/+ n 1))))))

(defn- ^:pure ^{:returns :seq} rest-of-chunk
  "The items of a seq after the first, as far as they are in its chunk."
  {:types [([(items a)] (maybe (cursor a)))]
   :steps [rest-of-chunk]}
  [s]
  (let [^BlockSeq source (chunk-source-of s)]
    (when (and (chunk-source? source) (k/< (k/+ (.-offset source) 1) (.-end source)))
      (k/make ChunkedCons nil (.-array source) (k/+ (.-offset source) 1) (.-end source) nil))))

(defn- blocks-after [block]
  (later-blocks block))

(defn- ^:template fold-by-walking [step acc ahead coll]
  (if (k/finishes-chunks? ahead)
    (loop [acc acc, items (seq coll)]
      (if items
        (let [after (step acc (first items))]
          (if (and (not (k/same-value? after acc)) (k/may-stop (reduced? after)))
            (recur after (rest-of-chunk items))
            (recur after (next items))))
        acc))
    (loop [acc acc, items (seq coll)]
      (if items
        (let [acc (step acc (first items))]
          (if (k/may-stop (reduced? acc)) acc (recur (k/ordinary acc) (next items))))
        acc))))

(defn- ^:template in-plain-sight
  "The step, with each reduced result taken apart, so that the loops can carry a flag in its place."
  [step start]
  (fn [acc x]
    (let [acc (step (k/or-start acc start) x)]
      (if (reduced? acc) (reduced (if (k/unmade-reduced? acc) (k/unwrapped acc) (.-value ^Reduced acc))) (k/ordinary acc)))))

(defn- ^:template fold-items
  "Reduces the items of the seq of coll."
  [f init coll]
  (k/or-start (unreduced (k/fused (fn [] (k/fold (unless-stopped (in-plain-sight f init)) (k/ordinary init) nil coll)))) init))

(defn- ^:template each-item! [f coll]
  (fold-items (fn [_ x] (f x) nil) nil coll))

(defn- ^:template collect
  "A vector of what (add! raw-array item) appends for each item."
  [add! coll]
  (let [items (k/array)]
    (each-item! (fn [x] (add! items x)) coll)
    (array->vector items)))

(defn- ^:template items-for-text
  "A vector to join in place of coll. An item that a later one might change becomes text at once."
  [coll]
  (if (k/lazy-effects?) (mapv str coll) (vec coll)))

(defn- ^:template worth-looping?
  "True when a reduction of coll that calls f is better as a loop."
  [f coll]
  (or (k/sequence? coll) (and (k/walkable? coll) (k/inlinable? f))))

(defn- ^:pure ^{:returns :seq} to-reduce
  "What to walk in place of reducing coll."
  {:types [([eager] itself) ([(maybe (coll a))] (maybe (coll a)))]}
  [coll]
  (if-let [method (when-not (or (instance? ShortVector coll) (k/string? coll)) (reducing-method coll :itemsToReduce:1))] (k/call method coll) coll))

;; Reducing iterations neither keeps them nor uses those that were kept.
(extend-class Iterate
  (itemsToReduce [^Iterate this] (Iterate. nil (.first this) nil (.-advance this) true)))

(defn- ^:template reducible-items [coll]
  (if (or (k/known-collection? coll) (k/sequence? coll)) coll (to-reduce coll)))

;; One of the collections that a loop walks together. The item at hand is at index in the raw array.
(defclass jolt.Follower [items index end later] [])

(defn- ^:lazy follower-of [coll]
  (cond
    (instance? ShortVector coll) (Follower. coll 0 (k/alength coll) nil)
    (short-string? coll) (let [chars (chars-of coll)] (Follower. chars -1 (k/alength chars) nil))
    :else (Follower. nil 0 0 (take-over (k/forward coll)))))

(defn- ^:inline next-at-hand? [^Follower follower]
  (k/< (k/+ (.-index follower) 1) (.-end follower)))

(defmacro ^:private followed-item [follower]
  `(jolt.kernel/aget (jolt.kernel/aget ~follower :Follower/items) (jolt.kernel/aget ~follower :Follower/index)))

(defn- has-next? [^Follower follower]
  (or (next-at-hand? follower) (set! (.-later follower) (open-seq (.-later follower)))))

(defn- advance! [^Follower follower]
  (if (next-at-hand? follower)
    (set! (.-index follower) (k/+ (.-index follower) 1))
    (let [^ItemRun source (source-of (.-later follower))
          run? (instance? ItemRun source)]
      (set! (.-later follower) (source-tail source))
      (set! (.-items follower) (if run? (.-array source) source))
      (set! (.-end follower) (if run? (.-end source) 0))
      (set! (.-index follower) (if run? (.-offset source) :Cons/head)))))

(defn- ^:pure ^{:returns :boolean} advance-both!
  "Moves on to the next pair of items, if there is one. As on the JVM, both are asked even when the first has none."
  [^Follower ^:walked a ^Follower ^:walked b]
  (if (and (next-at-hand? a) (next-at-hand? b))
    (do (k/aset a :Follower/index (k/+ (.-index a) 1))
        (k/aset b :Follower/index (k/+ (.-index b) 1))
        true)
    (if (or (.-later a) (.-later b))
      (let [more-a? (has-next? a), more-b? (has-next? b)]
        (if (and more-a? more-b?) (do (advance! a) (advance! b) true) false))
      false)))

(defn- ^:pure ^{:returns :boolean} advance-three!
  [^Follower ^:walked a ^Follower ^:walked b ^Follower ^:walked c]
  (let [more-a? (has-next? a), more-b? (has-next? b), more-c? (has-next? c)]
    (if (and more-a? more-b? more-c?) (do (advance! a) (advance! b) (advance! c) true) false)))

(defn- ^:template while-advancing [step acc advance item]
  (fold-steps (fn [acc _] (step acc (item))) acc nil nil (fn [_] (advance)) (fn [_] nil)))

(defn- ^:template side-by-side
  "What f gives for the first item of each collection, then for the second, until one runs out."
  ([f xs ys]
   (fn [step acc _]
     (let [left (follower-of xs), right (follower-of ys)]
       (while-advancing step acc #(advance-both! left right) #(f (followed-item left) (followed-item right))))))
  ([f xs ys zs]
   (fn [step acc _]
     (let [left (follower-of xs), middle (follower-of ys), right (follower-of zs)]
       (while-advancing step acc #(advance-three! left middle right)
                        #(f (followed-item left) (followed-item middle) (followed-item right)))))))
