;; How the library steps through a collection without making a seq for each item. A source is nil, a ItemRun, or an object
;; with one item where a Cons has its head. Either has the later items where a Cons has its tail.
;; The first macros run on these definitions, so they use no macro themselves.
(ns clojure.core)

;; The items of a raw array from offset up to end, which are all realized. To a program it is a seq that is not chunked.
;; The slot `may-change` marks a run whose array may yet change.
(defclass jolt.ItemRun [array tail offset end] [ASeq GrowingSeq SkippingSeq]
  (first [_] (k/aget array offset))
  (next [this]
    (if (k/< (k/+ offset 1) end)
      (k/aset (k/aset (k/aclone this) :ItemRun/meta nil) :ItemRun/offset (k/+ offset 1))
      (seq tail)))
  (more [this] (let [later (run-after this 1)] (defer-seq (fn* [] later))))
  (withMeta [_ m] (k/make ItemRun m array tail offset end))
  (skip [this n] (run-after this n))
  (asSource [this] this))

(defslots ^:extra ItemRun [may-change])

(defn- ^:inline make-run [array offset end tail]
  (k/make ItemRun nil array tail offset end))

(defn- ^:inline array->run [items tail]
  (k/make ItemRun nil items tail 0 (k/alength items)))

(defn- ^:inline longest-run [] 32)

(defn- ^:inline source-size [^ItemRun source]
  (if (instance? ItemRun source) (k/- (.-end source) (.-offset source)) 1))

(defn- ^:inline source-tail [source]
  (k/aget source :Cons/tail))

(defn- ^:inline source-first [^ItemRun source]
  (if (instance? ItemRun source) (k/aget (.-array source) (.-offset source)) (k/aget source :Cons/head)))

(defn- ^:inline source-rest [source]
  (if (instance? ItemRun source) (run-after source 1) (source-tail source)))

(defn- run-after
  "The collection of the items after the first n of a run, which has at least so many."
  [^ItemRun run n]
  (if (k/< (k/+ (.-offset run) n) (.-end run))
    (k/aset (k/aset (k/aclone run) :ItemRun/meta nil) :ItemRun/offset (k/+ (.-offset run) n))
    (.-tail run)))

(defn- ^:inline source-of-open [s]
  (if s (if (instance? ItemRun s) s (if (open-cell? s) s (.asSource s))) nil))

(defn- ^{:returns :seq} source-of
  "Realizes the first item of coll, and no more than that takes."
  [coll]
  (if (instance? LazySeq coll)
    (do (if (k/callable? (.-state ^LazySeq coll)) (k/call-claiming coll 4 (.-state ^LazySeq coll) coll))
        (if (k/= (.-state ^LazySeq coll) nil) coll (source-of-open (open-lazy coll))))
    (if (k/= coll nil)
      nil
      (if (instance? ShortVector coll)
        (if (k/> (k/alength coll) 1) (make-run coll 1 (k/alength coll) nil) nil)
        (if (instance? ASeq coll)
          (if (if (instance? ItemRun coll) true (cell? coll)) coll (.asSource coll))
          (if (instance? LongVector coll)
            (.runFrom coll 0)
            (if (short-string? coll) (whole-string-run coll) (source-of-open (seq coll)))))))))

(defn- ^:inline append!
  "k/apush without the call, for the busiest loops."
  [items x]
  (k/aset items (k/alength items) x))

;; skip gives the seq after fewer items than its source has.
(extend-class ISeq
  (asSource [this] (k/make Cons nil (.first this) (defer-seq (fn* [] (.next this)))))
  (skip [this n] (loop [s this, n n] (if (k/> n 0) (recur (.next s) (k/- n 1)) s))))

(extend-class ASeq
  (asSource [this] (k/make Cons nil (.first this) (.more this))))

(defn- ^:inline lazy-cell? [coll]
  (if (instance? LazySeq coll) (k/= (.-state ^LazySeq coll) nil) false))

(defn- skip-cells!
  "Moves over lazy seqs that are cells already, and takes their number off the count in the raw array left."
  [left cell]
  (loop [cell cell, n (k/aget left 0)]
    (let [later (source-tail cell)]
      (if (if (k/> n 0) (lazy-cell? later) false)
        (recur later (k/- n 1))
        (do (k/aset left 0 n) cell)))))

(defn- list-after [^PersistentList cell n]
  (if (k/< n (.-size cell))
    (loop [^PersistentList cell cell, n n] (if (k/> n 0) (recur (.-tail cell) (k/- n 1)) cell))
    nil))

(defn- ^{:returns :seq} skip-items
  "The open seq of coll after n items."
  [n coll]
  (loop [s (opened coll), n n]
    (if (if s (k/> n 0) false)
      (if (open-cell? s)
        (if (if (k/> n 8) (lazy-cell? (source-tail s)) false)
          (let [left (k/array n), cell (skip-cells! left s)] (recur cell (k/aget left 0)))
          (if (instance? PersistentList s) (list-after s n) (recur (open-seq (.-tail ^Cons s)) (k/- n 1))))
        (if (k/< n 2)
          (recur (.next s) (k/- n 1))
          (if (instance? IDrop s)
            (.drop s n)
            (if (instance? Iterate s)
              (if (if (k/= (.-advance ^Iterate s) successor) (k/< n 2147483648) false)
                (.skip s n)
                (recur (.skip s (if (k/< n 32) n 32)) (k/- n 32)))
              (let [n (if (instance? Cycle s) (.withinLap s n) n)
                    source (.asSource s)
                    size (source-size source)]
                (if (k/< n size)
                  (if (k/= n 0) s (.skip s n))
                  (recur (open-seq (source-tail source))
                         (if (k/= (source-tail source) source) (k/mod n size) (k/- n size)))))))))
      s)))

(defn- push-slice!
  "Appends the items of a raw array from start up to end. A few are quicker to move than to slice."
  [items others start end]
  (if (k/< (k/- end start) 5)
    (loop [at start] (if (k/< at end) (do (append! items (k/aget others at)) (recur (k/+ at 1))) items))
    (k/aconcat items (if (k/= (k/- end start) (k/alength others)) others (k/aslice others start end)))))

(defn- all-at-hand
  "A new raw array of the items of an open seq, if they are all in one array. Otherwise nil."
  [^BlockSeq s]
  (if (instance? ArraySeq s)
    (k/aslice (.-array s) (.-offset s) (k/alength (.-array s)))
    (if (instance? ItemRun s)
      (if (source-tail s) nil (k/aslice (.-array s) (.-offset ^ItemRun s) (.-end ^ItemRun s)))
      (if (if (instance? ChunkedCons s)
            (k/not (later-blocks s))
            (if (instance? PersistentVector$ChunkedSeq s) (instance? ShortVector (.-array s)) false))
        (block-items s)
        nil))))

(defn- push-items [items coll]
  (loop [^ItemRun source (source-of coll)]
    (if source
      (do (if (instance? ItemRun source)
            (push-slice! items (.-array source) (.-offset source) (.-end source))
            (append! items (k/aget source :Cons/head)))
          (recur (if (source-tail source) (if (instance? PersistentList source) (source-tail source) (source-of (source-tail source))) nil)))
      items)))

(defn- ^:inline own-source?
  "True for a collection that is its own source, once it is realized."
  [coll]
  (if (instance? LazySeq coll)
    (do (if (k/callable? (.-state ^LazySeq coll)) (k/call-claiming coll 4 (.-state ^LazySeq coll) coll))
        (k/= (.-state ^LazySeq coll) nil))
    (if (instance? ItemRun coll) true (instance? PersistentList coll))))
