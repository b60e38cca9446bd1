(ns clojure.core)

;; Items leave from the seq `front`, which is nil only in an empty queue, and arrive in the vector `rear`.
(defclass clojure.lang.PersistentQueue [meta size front rear]
  [IPersistentList Collection Counted IHashEq IObj Serializable]
  (meta [_] meta)
  (withMeta [_ new-meta] (PersistentQueue. new-meta size front rear))
  (count [_] size)
  (peek [_] (first front))
  (pop [this]
    (if front
      (if-let [more (next front)]
        (PersistentQueue. meta (k/- size 1) more rear)
        (PersistentQueue. meta (k/- size 1) (seq rear) []))
      this))
  (cons [_ x]
    (if front
      (PersistentQueue. meta (k/+ size 1) front (conj rear x))
      (PersistentQueue. meta 1 (list x) rear)))
  (empty [_] (PersistentQueue. meta 0 nil []))
  (seq [_] (when front (PersistentQueue$Seq. nil front (seq rear))))
  (equiv [this other] (items-equiv? this other))
  (equals [this other] (same-items? this other host-equals?))
  (hasheq [this] (hash-ordered-coll this))
  (hashCode [this] (ordered-hash-code this)))

(def PersistentQueue/EMPTY (PersistentQueue. nil 0 nil []))

(defclass clojure.lang.PersistentQueue$Seq [front rear] [ASeq]
  (withMeta [_ new-meta] (PersistentQueue$Seq. new-meta front rear))
  (first [_] (first front))
  (next [_]
    (if-let [more (next front)]
      (PersistentQueue$Seq. nil more rear)
      (when rear (PersistentQueue$Seq. nil rear nil)))))
