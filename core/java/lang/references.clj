;; java.lang.ref. The collector never clears a reference, which the JVM's contract allows.
(ns clojure.core)

(defclass java.lang.ref.ReferenceQueue [waiting] []
  (poll [_] (k/apop waiting))
  (accept [_ reference] (k/ainsert waiting 0 reference)))

(defn ReferenceQueue/new []
  (k/make ReferenceQueue (k/array)))

(defclass java.lang.ref.Reference [referent queue] []
  (get [_] referent)
  (refersTo [_ x] (identical? x referent))
  (clear [_] (set! referent nil))
  (enqueue [this]
    (let [target queue]
      (set! referent nil)
      (set! queue nil)
      (some? (when target (.accept target this))))))

(defn Reference/construct
  ([type referent] (k/make type referent nil))
  ([type referent queue] (k/make type referent queue)))

(defclass java.lang.ref.SoftReference [] [Reference])
(defclass java.lang.ref.WeakReference [] [Reference])
