;; A chunked seq hands over its items a block at a time, and lazy functions process a whole block at once.
(ns clojure.core)

(defclass clojure.lang.ArrayChunk [array offset end] [IChunk Serializable]
  (count [this] (k/- end offset))
  (nth [this index]
    (if (and (k/>= index 0) (k/< index (k/- end offset)))
      (k/aget array (k/+ offset index))
      (throw (IndexOutOfBoundsException.))))
  (nth [this index default]
    (if (and (k/>= index 0) (k/< index (k/- end offset)))
      (k/aget array (k/+ offset index))
      default))
  (dropFirst [this]
    (if (k/= offset end)
      (throw (IllegalStateException. "dropFirst of empty chunk"))
      (ArrayChunk. array (k/+ offset 1) end)))
  (reduce [this f init] (reduce-array f init array offset end)))

(defclass clojure.lang.ChunkBuffer [items] [Counted]
  (count [this] (k/alength items))
  (add [this x] (k/apush items x) nil)
  (chunk [this]
    (let [filled items]
      (set! items nil)
      (ArrayChunk. filled 0 (k/alength filled)))))

;; The library's chunked seqs hold their chunk's fields rather than the chunk, so that a step makes one object.
;; A subclass supplies next, and laterBlocks: nil, or a collection of the items after this chunk.
(defclass jolt.BlockSeq [array offset end] [ASeq IChunkedSeq WindowSeq SkippingSeq]
  (first [_] (k/aget array offset))
  (chunkedFirst [_] (ArrayChunk. array offset end))
  (chunkedNext [this] (seq (.laterBlocks this)))
  (chunkedMore [this] (or (.laterBlocks this) ()))
  (asBlock [this] this)
  (skip [this n] (k/aset (k/aset (k/aclone this) 1 nil) 3 (k/+ offset n)))
  (withMeta [this new-meta] (k/aset (k/aclone this) 1 new-meta)))

(defclass clojure.lang.ChunkedCons [tail] [BlockSeq GrowingSeq]
  (next [_]
    (if (k/< (k/+ offset 1) end)
      (ChunkedCons. nil array (k/+ offset 1) end tail)
      (seq tail)))
  (more [_]
    (if (k/< (k/+ offset 1) end)
      (ChunkedCons. nil array (k/+ offset 1) end tail)
      (or tail ())))
  (laterBlocks [_] tail))

(extend-class IChunkedSeq
  (asBlock [this]
    (let [^ArrayChunk block (as-array-chunk (.chunkedFirst this))]
      (ChunkedCons. nil (.-array block) (.-offset block) (.-end block) (.chunkedMore this)))))

(defn- ^:inline block-items
  "A new raw array of the items of the first chunk."
  [^BlockSeq block]
  (k/aslice (.-array block) (.-offset block) (.-end block)))

(defn- ^:inline later-blocks [block]
  (if (instance? ChunkedCons block)
    (if (k/= (.-tail ^ChunkedCons block) spent-seq) nil (.-tail ^ChunkedCons block))
    (.laterBlocks block)))

(def ^:private spent-seq (k/make LazySeq nil nil nil false))

(defmacro ^:private after-block
  "What a lazy function puts after the results of a chunk: (f args… later-items), which is not called if there are none."
  [block f & args]
  `(if-let [later# (later-blocks ~block)] (~f ~@args later#) spent-seq))

(defn ^:inline ^{:returns :boolean} chunked-seq?
  "True when s is a seq that can give its items a chunk at a time."
  [s]
  (instance? IChunkedSeq s))

(defn chunk-buffer
  "An empty buffer in which to gather a chunk of up to capacity items."
  [capacity]
  (ChunkBuffer. (k/array)))

(defn chunk-append
  "Adds x to a chunk buffer."
  [buffer x]
  (if (instance? ChunkBuffer buffer)
    (do (k/apush (.-items ^ChunkBuffer buffer) x) nil)
    (.add buffer x)))

(defn chunk
  "The chunk of the items gathered in buffer, which must not be used again."
  [buffer]
  (.chunk buffer))

(defn chunk-first
  "The first chunk of a chunked seq."
  [s]
  (.chunkedFirst s))

(defn ^{:returns :seq} chunk-rest
  "The possibly empty seq that follows the first chunk of s."
  [s]
  (.chunkedMore s))

(defn ^{:returns :seq} chunk-next
  "The seq that follows the first chunk of s, or nil."
  [s]
  (.chunkedNext s))

(defn- as-array-chunk
  "Any chunk as an ArrayChunk: a program may implement IChunk itself."
  [block]
  (if (instance? ArrayChunk block)
    block
    (let [size (.count block)]
      (loop [items (k/array) index 0]
        (if (k/< index size)
          (recur (k/apush items (.nth block index)) (k/+ index 1))
          (ArrayChunk. items 0 size))))))

(defn ^{:returns :seq} chunk-cons
  "The items of a chunk followed by those of more."
  [block more]
  (let [^ArrayChunk block (as-array-chunk block)]
    (if (k/< (.-offset block) (.-end block))
      (ChunkedCons. nil (.-array block) (.-offset block) (.-end block) more)
      more)))

(defn- ^:inline prepend-array
  "The items of a raw array, as one chunk, followed by those of more."
  [items more]
  (if (k/= (k/alength items) 0) more (k/make ChunkedCons nil items 0 (k/alength items) more)))
