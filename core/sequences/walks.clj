;; How the lazy functions step through a collection, and the sources that base/runs.clj does not define.
(ns clojure.core)

(defn- chunk-source-of
  "Like source-of, but gives a BlockSeq where the collection is chunked."
  [coll]
  (if (instance? ShortVector coll)
    (when (k/> (k/alength coll) 1) (k/make ChunkedCons nil coll 1 (k/alength coll) nil))
    (when-let [s (cond (instance? ASeq coll) coll, (short-string? coll) (whole-string-run coll), :else (open-seq coll))]
      (cond
        (instance? BlockSeq s) s
        (open-cell? s) s
        (instance? ItemRun s) s
        (instance? IChunkedSeq s) (.asBlock s)
        :else (.asSource s)))))

(defn- ^:inline quick-source [coll]
  (if (own-source? coll) coll (source-of coll)))

(defn- ^:inline quick-chunk-source [coll]
  (if (own-source? coll) coll (chunk-source-of coll)))

(defn- ^:inline chunk-source? [source]
  (if (instance? LazySeq source) false (instance? BlockSeq source)))

;; A cursor is two locals, index and coll. With an index, coll is a ItemRun and its items start there.
;; Without, coll is any collection.
(defmacro ^:private from-source
  "Binds x to the first item of a cursor whose coll has become a source, and the cursor to the rest."
  [[x index coll] body]
  `(let [at# (or ~index (when (instance? ItemRun ~coll) (jolt.kernel/aget ~coll 4)))
         ~x (if at# (jolt.kernel/aget (jolt.kernel/aget ~coll 2) at#) (jolt.kernel/aget ~coll 2))
         ~index (when at# (when (jolt.kernel/< (jolt.kernel/+ at# 1) (jolt.kernel/aget ~coll 5)) (jolt.kernel/+ at# 1)))
         ~coll (if ~index ~coll (jolt.kernel/aget ~coll 3))]
     ~body))

(defmacro ^:private with-item
  "Unless the cursor is at its end, binds x to its first item and the cursor to the rest."
  [[x index coll] body]
  `(when-let [~coll (if ~index ~coll (quick-source ~coll))]
     (from-source [~x ~index ~coll] ~body)))

(defmacro ^:private with-chunk-or-item
  "Like with-item, but where the collection is chunked, evaluates on-chunk with coll bound to a BlockSeq."
  [[x index coll] on-chunk on-item]
  `(when-let [~coll (if ~index ~coll (quick-chunk-source ~coll))]
     (if (if ~index false (chunk-source? ~coll))
       ~on-chunk
       (from-source [~x ~index ~coll] ~on-item))))

(defn- ^:inline open-cursor
  "A coll for the cursor that has been through seq, and so is nil at the end."
  [index coll]
  (if index coll (if (instance? ShortVector coll) (source-of coll) (open-seq coll))))

(defn- ^:inline ^{:returns :seq} cursor-items [index coll]
  (if index (k/aset (k/aclone coll) 4 index) coll))

(defn- ^:inline may-change? [run]
  (k/at run :ItemRun/may-change))

(defn- settled-size
  "How many items may be copied from a run before they are asked for."
  [^ItemRun run]
  (let [size (k/- (.-end run) (.-offset run))]
    (cond (may-change? run) 1, (k/< size 64) size, :else 64)))

(defn- ^:inline run-items [^ItemRun run n]
  (k/aslice (.-array run) (.-offset run) (k/+ (.-offset run) n)))

(defn- ^:inline copy-run
  "The first n items of a run, followed by tail. A copy keeps none of the others alive."
  [^ItemRun run n tail]
  (array->run (run-items run n) tail))

(defn- push-realized!
  "Fills a raw array up to limit with the items that coll has realized, and gives a collection of the others.
  Without chunks?, it stops at a chunked seq."
  [items limit chunks? coll]
  (loop [^ItemRun coll coll, size (k/alength items)]
    (cond
      (k/>= size limit) coll
      (open-cell? coll) (do (k/aset items size (k/aget coll :Cons/head)) (recur (source-tail coll) (k/+ size 1)))
      (instance? LazySeq coll) (if (k/= (.-state ^LazySeq coll) false) (recur (source-tail coll) size) coll)
      (and chunks? (instance? ChunkedCons coll)) (recur (.asSource coll) size)
      (and (instance? ItemRun coll) (not (may-change? coll)))
      (let [added (if (k/< (source-size coll) (k/- limit size)) (source-size coll) (k/- limit size))]
        (push-slice! items (.-array coll) (.-offset coll) (k/+ (.-offset coll) added))
        (recur (run-after coll added) (k/+ size added)))

      :else coll)))

(defn- ^:inline leads-to-more?
  "True for a cell whose next item is at hand too."
  [cell]
  (if (open-cell? (source-tail cell)) true (instance? ItemRun (source-tail cell))))

(defn- gathered
  "A run of a cell's item and of the realized ones after it, up to any that are chunked."
  [cell]
  (let [items (k/array)
        later (push-realized! items (longest-run) false cell)]
    (array->run items later)))

(defn- run-at-hand
  "An open seq as a run, or nil where it has only one item at hand."
  [s]
  (cond
    (instance? ItemRun s) s
    (open-cell? s) (when (leads-to-more? s) (gathered s))
    (instance? Iterate s) (when (k/= (.-advance ^Iterate s) successor) (.asSource s))
    (instance? ASeq s) (let [source (.asSource s)] (when (instance? ItemRun source) source))))

(defmacro ^:private passing-on
  "The items that a chunk source has at hand, chunked if it is, followed by (f args… later-items)."
  [source f & args]
  `(cond
     (instance? ItemRun ~source) (let [size# (settled-size ~source)]
                               (copy-run ~source size# (~f ~@args (run-after ~source size#))))
     (chunk-source? ~source) (jolt.kernel/make ChunkedCons nil (jolt.kernel/aget ~source 2) (jolt.kernel/aget ~source 3) (jolt.kernel/aget ~source 4)
                                     (~f ~@args (later-blocks ~source)))
     (and (leads-to-more? ~source) (open-cell? ~source))
     (let [items# (jolt.kernel/array)
           later# (push-realized! items# (longest-run) false ~source)]
       (array->run items# (~f ~@args later#)))

     :else (jolt.kernel/make Cons nil (jolt.kernel/aget ~source 2) (~f ~@args (jolt.kernel/aget ~source 3)))))

;; The seq of an array that programs can change.
(defclass jolt.LiveArraySeq [] [ArraySeq]
  (asSource [_] (k/make ItemRun nil items nil index (k/alength items) true)))

(defn- live-array-seq [items]
  (when (k/> (k/alength items) 0) (k/make LiveArraySeq nil items 0)))

(extend-class ChunkedCons
  (asSource [^BlockSeq this] (make-run (.-array this) (.-offset this) (.-end this) (later-blocks this))))

(extend-class BlockSeq
  (asSource [^BlockSeq this] (make-run (.-array this) (.-offset this) (.-end this) (.laterBlocks this))))

(extend-class LongVector
  (runFrom [^LongVector this start]
    (let [size (.-size this)
          end (if (k/< (k/+ start 128) size) (k/+ start 128) size)]
      (when (k/< start end)
        (array->run (.itemsBetween this start end) (when (k/< end size) (.drop this end)))))))

(extend-class PersistentVector$ChunkedSeq
  (skip [^BlockSeq this n]
    (if (k/< (k/+ (.-offset this) n) (.-end this)) (k/aset (k/aset (k/aclone this) 1 nil) 3 (k/+ (.-offset this) n)) (.drop this n)))
  (asSource [^PersistentVector$ChunkedSeq this]
    (if (k/= (.-offset this) 0)
      (.runFrom (.-source this) (.-base this))
      (make-run (.-array this) (.-offset this) (.-end this) (.laterBlocks this)))))

(extend-class IndexedWalk
  (skip [^IndexedWalk this n] (indexed-seq (.-source this) (k/+ (.-index this) (k/* n (.-step this))) (.-step this)))
  (asSource [^IndexedWalk this]
    (let [source (.-source this)
          index (.-index this)
          size (if (k/< (.count this) (longest-run)) (.count this) (longest-run))
          start (if (k/= (.-step this) 1) index (k/+ (k/- index size) 1))]
      (if-let [items (vector-part source start (k/+ start size))]
        (array->run (if (k/= (.-step this) 1) items (reverse-array! items)) (.skip this size))
        (Cons. nil (.first this) (.next this))))))

(defn- vector-part
  "A new raw array of the items from start up to end, if v is one of the library's own vectors or a view of one."
  [^APersistentVector$SubVector v start end]
  (cond
    (instance? PersistentVector v) (vector-slice v start end)
    (instance? APersistentVector$SubVector v) (recur (.-source v) (k/+ (.-start v) start) (k/+ (.-start v) end))))

;; A walk that stops early should have made few characters, so only a seq that follows a run gives a long one.
(defn- string-run [^StringSeq s size]
  (let [text (.-text s)
        end (if (k/< (k/+ (.-offset s) (k/+ size 12)) (k/text-size text)) (k/+ (.-offset s) size) (k/text-size text))
        items (k/aset (k/new-array (k/+ (k/- end (.-offset s)) 1)) 0 (.-head s))]
    (loop [at 1, offset (.-offset s)]
      (if (k/< offset end)
        (if-let [c (k/ascii-char text offset)]
          (do (k/aset items at c) (recur (k/+ at 1) (k/+ offset 1)))
          (do (k/aset items at (k/offset-unit text offset)) (recur (k/+ at 1) (k/unit-after text offset))))
        (let [more (string-seq text offset)]
          (make-run items 0 at (when more (k/aset more 5 true))))))))

(extend-class StringSeq
  (asSource [this] (string-run this (if (k/at this 5) 64 7))))
