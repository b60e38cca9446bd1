;; What core.async had before transducers.
(ns clojure.core.async
  (:require [clojure.core :as core]
            [jolt.async :as async]))

(defn onto-chan
  "An older name of onto-chan!."
  ([ch coll] (onto-chan! ch coll))
  ([ch coll close?] (onto-chan! ch coll close?)))

(defn to-chan
  "An older name of to-chan!."
  [coll]
  (to-chan! coll))

;; The port target, with (on-take value) for what is taken, and (on-put value handler) in place of a put.
(defclass jolt.async.PortView [target on-take on-put] [Port]
  (tryTake [_ handler]
    (let [convert (fn [x] (when (some? x) (on-take x)))
          relay (async/relay-handler handler convert)
          result (.tryTake target relay)]
      (if (k/= result relay) handler (convert result))))
  (tryPut [_ x handler] (on-put target x handler))
  (shut [_] (.shut target))
  (isShut [_] (.isShut target)))

(defn map<
  "ch, with f applied to each value that is taken."
  [f ch]
  (PortView. (async/as-port ch) f (fn [port x handler] (.tryPut port x handler))))

(defn map>
  "ch, with f applied to each value that is put."
  [f ch]
  (PortView. (async/as-port ch) identity (fn [port x handler] (.tryPut port (f x) handler))))

(defn filter>
  "ch, ignoring the puts of values that do not satisfy p."
  [p ch]
  (PortView. (async/as-port ch) identity
             (fn [port x handler]
               (cond
                 (p x) (.tryPut port x handler)
                 (.isActive handler) (do (.commit handler) (not (.isShut port)))
                 :else handler))))

(defn remove>
  "ch, ignoring the puts of values that satisfy p."
  [p ch]
  (filter> (complement p) ch))

(defn- transform [xform in out]
  (let [step (xform (fn ([result] result) ([result x] (>!! out x) result)))]
    (step (reduce-now step nil in))))

(defn- transformed [xform ch buf-or-n]
  (producing buf-or-n (fn [out] (transform xform ch out))))

(defn filter<
  "A channel of the values of ch that satisfy p."
  ([p ch] (filter< p ch nil))
  ([p ch buf-or-n] (transformed (filter p) ch buf-or-n)))

(defn remove<
  "A channel of the values of ch that do not satisfy p."
  ([p ch] (remove< p ch nil))
  ([p ch buf-or-n] (transformed (remove p) ch buf-or-n)))

(defn mapcat<
  "A channel of the items of (f value) for each value of in."
  ([f in] (mapcat< f in nil))
  ([f in buf-or-n] (transformed (mapcat f) in buf-or-n)))

(defn mapcat>
  "A channel that, for each value put on it, puts the items of (f value) on out."
  ([f out] (mapcat> f out nil))
  ([f out buf-or-n]
   (let [in (chan buf-or-n)]
     (go (transform (mapcat f) in out)
         (close! out))
     in)))

(defn unique
  "A channel of the values of ch, without immediate repeats."
  ([ch] (unique ch nil))
  ([ch buf-or-n] (transformed (dedupe) ch buf-or-n)))

(defn partition
  "A channel of the values of ch in vectors of n. The last may be shorter."
  ([n ch] (partition n ch nil))
  ([n ch buf-or-n] (transformed (partition-all n) ch buf-or-n)))

(defn partition-by
  "A channel of the values of ch in vectors, with a new one whenever (f value) changes."
  ([f ch] (partition-by f ch nil))
  ([f ch buf-or-n] (transformed (core/partition-by f) ch buf-or-n)))
