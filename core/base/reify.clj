(ns clojure.core)

;; An instance's methods follow its metadata, as closures.
(defclass jolt.Reified [meta] [IObj]
  (meta [_] meta)
  (withMeta [this m] (k/aset (k/aclone this) :Reified/meta m)))

(defn- forwarding-method [slot parameter-count]
  (cond
    (k/= parameter-count 1) (fn [this] ((k/aget this slot) this))
    (k/= parameter-count 2) (fn [this a] ((k/relay (k/aget this slot)) this a))
    (k/= parameter-count 3) (fn [this a b] ((k/relay (k/aget this slot)) this a b))
    (k/= parameter-count 4) (fn [this a b c] ((k/relay (k/aget this slot)) this a b c))
    (k/= parameter-count 5) (fn [this a b c d] ((k/relay (k/aget this slot)) this a b c d))
    :else (fn [this & args] (apply (k/aget this slot) this args))))

(defn- ^{:harmless :object} reified-type [name supers selectors parameter-counts]
  (let [type (k/make-type name (k/ainsert supers 0 Reified) (k/array) 2)]
    (loop [index 0]
      (when (k/< index (k/alength selectors))
        (k/add-method type (k/aget selectors index) (forwarding-method (k/+ index 2) (k/aget parameter-counts index)))
        (recur (k/+ index 1))))
    type))
