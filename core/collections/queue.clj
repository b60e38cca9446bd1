(ns clojure.core)

;; A queue holds the raw array `front` from start up to end, then the raw arrays of 32 items in the queue `middle`, then
;; the first `added` items of the raw array `rear`. Versions share rear, and the first to add an item appends in place.
;; Only an empty queue has nothing in front. middle and rear are nil until they are needed.
(defclass clojure.lang.PersistentQueue [meta size front start end middle rear added cached-hash]
  [IPersistentList Collection Counted IHashEq IObj Serializable]
  (meta [_] meta)
  (withMeta [_ new-meta] (PersistentQueue. new-meta size front start end middle rear added cached-hash))
  (count [_] size)
  (peek [_] (k/at front start))
  (pop [this]
    (cond
      (k/< (k/+ start 1) end) (PersistentQueue. meta (k/- size 1) front (k/+ start 1) end middle rear added nil)
      (k/> size (k/+ added 1)) (PersistentQueue. meta (k/- size 1) (.peek middle) 0 32 (.pop middle) rear added nil)
      front (PersistentQueue. meta added rear 0 added nil nil 0 nil)
      :else this))
  (cons [_ x]
    (let [grown (k/+ size 1)]
      (cond
        (nil? front) (PersistentQueue. meta 1 (k/array x) 0 1 nil nil 0 nil)
        (nil? rear) (PersistentQueue. meta grown front start end middle (k/array x) 1 nil)
        (k/< added 32) (let [items (if (k/= added (k/alength rear)) rear (k/aslice rear 0 added))]
                         (PersistentQueue. meta grown front start end middle (k/apush items x) (k/+ added 1) nil))
        :else (PersistentQueue. meta grown front start end (.cons (or middle PersistentQueue/EMPTY) rear) (k/array x) 1 nil))))
  (empty [_] (.withMeta PersistentQueue/EMPTY meta))
  (seq [this] (when front (PersistentQueue$Seq. nil this)))
  (equiv [this other] (items-equiv? this other))
  (equals [this other] (same-items? this other host-equals?))
  (hasheq [this] (or cached-hash (set! cached-hash (hash-ordered-coll this))))
  (hashCode [this] (ordered-hash-code this)))

(def ^{:type (coll nothing)} PersistentQueue/EMPTY (PersistentQueue. nil 0 nil 0 0 nil nil 0 nil))

(defclass clojure.lang.PersistentQueue$Seq [queue] [ASeq]
  (withMeta [_ new-meta] (PersistentQueue$Seq. new-meta queue))
  (first [_] (.peek queue))
  (next [_] (.seq (.pop queue)))
  (count [_] (.count queue)))
