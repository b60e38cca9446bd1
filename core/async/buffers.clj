(ns clojure.core.async.impl.buffers
  "The buffers of channels."
  (:require [clojure.core.async.impl.protocols :as impl]))

;; A queue: the items from index start on.
(defclass jolt.async.Line [items start] [])

(defn- new-line []
  (k/make Line (k/array) 0))

(defn- line-size [^Line line]
  (k/- (k/alength (.-items line)) (.-start line)))

(defn- line-add [^Line line x]
  (k/apush (.-items line) x)
  nil)

(defn- line-first [^Line line]
  (when (k/< (.-start line) (k/alength (.-items line)))
    (k/aget (.-items line) (.-start line))))

(defn- line-remove
  "Removes and returns the first item, which must exist."
  [^Line line]
  (let [items (.-items line)
        x (k/aget items (.-start line))
        start (k/+ (.-start line) 1)]
    (cond
      (k/= (k/alength items) 1) (k/apop items)
      (k/< (k/* start 2) (k/alength items)) (do (k/aset items (.-start line) nil)
                                                (set! (.-start line) start))
      :else (do (set! (.-items line) (k/aslice items start (k/alength items)))
                (set! (.-start line) 0)))
    x))

(defclass jolt.async.ChannelBuffer [line n] [Counted]
  (count [_] (line-size line))
  (isFull [_] false)
  (addValue [_ x] (line-add line x))
  (removeValue [_] (line-remove line))
  (noteClosed [_] nil))

(defclass clojure.core.async.impl.buffers.FixedBuffer [] [ChannelBuffer]
  (isFull [_] (k/>= (line-size line) n)))

(defclass clojure.core.async.impl.buffers.DroppingBuffer [] [ChannelBuffer]
  (addValue [_ x]
    (when (k/< (line-size line) n)
      (line-add line x))))

(defclass clojure.core.async.impl.buffers.SlidingBuffer [] [ChannelBuffer]
  (addValue [_ x]
    (line-add line x)
    (when (k/> (line-size line) n)
      (line-remove line))))

(defclass clojure.core.async.impl.buffers.PromiseBuffer [] [DroppingBuffer]
  (removeValue [_] (line-first line)))

;; A program's own implementation of the Buffer protocol.
(defclass jolt.async.ForeignBuffer [target] [Counted]
  (count [_] (count target))
  (isFull [_] (impl/full? target))
  (addValue [_ x] (impl/add!* target x))
  (removeValue [_] (impl/remove! target))
  (noteClosed [_] (impl/close-buf! target)))

(defn- as-buffer [buf]
  (if (instance? ChannelBuffer buf) buf (ForeignBuffer. buf)))

(defn- capacity [n]
  (unbox-double (long n)))

(defn fixed-buffer
  "A buffer that makes puts wait once it holds n values."
  [n]
  (FixedBuffer. (new-line) (capacity n)))

(defn dropping-buffer
  "A buffer that discards new values while it holds n."
  [n]
  (DroppingBuffer. (new-line) (capacity n)))

(defn sliding-buffer
  "A buffer that keeps the latest n values."
  [n]
  (SlidingBuffer. (new-line) (capacity n)))

(defn promise-buffer
  "A buffer that keeps its first value for ever."
  []
  (PromiseBuffer. (new-line) 1))

(extend-protocol impl/Buffer
  ChannelBuffer
  (full? [b] (.isFull b))
  (remove! [b] (.removeValue b))
  (add!* [b itm] (.addValue b itm) b)
  (close-buf! [b] (.noteClosed b)))

(extend-protocol impl/UnblockingBuffer
  DroppingBuffer
  SlidingBuffer)
