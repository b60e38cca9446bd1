;; How the lazy functions step through a collection, and the sources that base/runs.clj does not define.
(ns clojure.core)

(defn- chunk-source-of
  "Like source-of, but gives a BlockSeq where the collection is chunked."
  [coll]
  (if (instance? ShortVector coll)
    (when (k/> (k/alength coll) 1) (k/make ChunkedCons nil coll 1 (k/alength coll) nil))
    (when-let [s (if (instance? ASeq coll) coll (open-seq coll))]
      (cond
        (instance? BlockSeq s) s
        (open-cell? s) s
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

(defn- settled-size
  "How many items may be copied from a run before they are asked for."
  [^ItemRun run]
  (let [size (k/- (.-end run) (.-offset run))]
    (cond (k/at run 6) 1, (k/< size 64) size, :else 64)))

(defn- ^:inline run-items [^ItemRun run n]
  (k/aslice (.-array run) (.-offset run) (k/+ (.-offset run) n)))

(defn- ^:inline copy-run
  "The first n items of a run, followed by tail. A copy keeps none of the others alive."
  [^ItemRun run n tail]
  (array->run (run-items run n) tail))

(defmacro ^:private passing-on
  "The items that a chunk source has at hand, chunked if it is, followed by (f args… later-items)."
  [source f & args]
  `(cond
     (instance? ItemRun ~source) (let [size# (settled-size ~source)]
                               (copy-run ~source size# (~f ~@args (run-after ~source size#))))
     (chunk-source? ~source) (jolt.kernel/make ChunkedCons nil (jolt.kernel/aget ~source 2) (jolt.kernel/aget ~source 3) (jolt.kernel/aget ~source 4)
                                     (~f ~@args (later-blocks ~source)))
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
        end (if (k/< (k/+ (.-offset s) size) (k/text-size text)) (k/+ (.-offset s) size) (k/text-size text))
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

(extend-class StoreSeq
  (asSource [this] (.asSource (.inOrder this))))

(extend-class ViewSeq
  (asSource [^ViewSeq this]
    (let [^View view (.-view this)
          start (.-index this)
          size (k/alength (.-keys view))
          ;; Runs double, so that a walk that stops early has made few entries.
          limit (k/+ (k/* 2 start) 8)
          end (if (k/< limit size) limit size)
          more (if (k/< end size) (ViewSeq. nil view end (.-part this)) (finish-walk! view))]
      (if-let [part (.-part this)]
        (make-run (k/aget view (k/+ part 1)) start end more)
        (loop [entries (k/array), index start]
          (if (k/< index end)
            (recur (k/aset entries (k/- index start) (view-item view index nil)) (k/+ index 1))
            (array->run entries more)))))))
