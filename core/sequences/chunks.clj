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
  (reduce [this f init] (reduce-chunk f init this)))

(defclass clojure.lang.ChunkBuffer [items] [Counted]
  (count [this] (k/alength items))
  (add [this x] (k/apush items x) nil)
  (chunk [this]
    (let [filled items]
      (set! items nil)
      (ArrayChunk. filled 0 (k/alength filled)))))

;; Holds its chunk's fields rather than the chunk, so that a step makes one object.
(defclass clojure.lang.ChunkedCons [array offset end tail] [ASeq IChunkedSeq]
  (first [this] (k/aget array offset))
  (next [this]
    (if (k/< (k/+ offset 1) end)
      (ChunkedCons. nil array (k/+ offset 1) end tail)
      (seq tail)))
  (more [this]
    (if (k/< (k/+ offset 1) end)
      (ChunkedCons. nil array (k/+ offset 1) end tail)
      (or tail ())))
  (chunkedFirst [this] (ArrayChunk. array offset end))
  (chunkedNext [this] (seq tail))
  (chunkedMore [this] (or tail ()))
  (withMeta [this new-meta] (ChunkedCons. new-meta array offset end tail)))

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

(defn- leading-chunk [s]
  (as-array-chunk (.chunkedFirst s)))

(defn ^{:returns :seq} chunk-cons
  "The items of a chunk followed by those of more."
  [block more]
  (let [^ArrayChunk block (as-array-chunk block)]
    (if (k/< (.-offset block) (.-end block))
      (ChunkedCons. nil (.-array block) (.-offset block) (.-end block) more)
      more)))

(defn- prepend-array
  "The items of a raw array, as one chunk, followed by those of more."
  [items more]
  (let [size (k/alength items)]
    (if (k/= size 0)
      more
      (ChunkedCons. nil items 0 size more))))
