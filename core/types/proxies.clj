;; A proxy is a copy of an instance of its superclass, with two more slots: that instance, and its methods.
(ns clojure.core)

(defn- proxy-base [object]
  (k/aget object (k/- (k/alength object) 2)))

(defn- proxy-forwarder [position]
  (fn [object & args]
    (apply (nth (k/aget object (k/- (k/alength object) 1)) position) object args)))

(defn- proxy-type [supers selectors]
  (let [type-name (k/concat (k/type-name (first supers)) "$proxy")
        type (k/make-type type-name (k/apush (to-raw-array (remove #(k/= % Object) supers)) Object) (k/array) 1)]
    (dotimes [position (count selectors)]
      (k/add-method type (nth selectors position) (proxy-forwarder position)))
    type))

(defn- make-proxy [type base methods]
  (-> (k/aclone base) (k/aset 0 type) (k/apush base) (k/apush methods)))

(defn- missing-super-method [method]
  (throw (UnsupportedOperationException. method)))
