(ns clojure.core.protocols
  "The protocols by which a type takes part in reduce, reduce-kv, datafy and nav.")

(defprotocol ^:reducible CollReduce
  "A collection that reduces itself."
  (coll-reduce [coll f] [coll f val] "Reduces coll with f, from val if it is given."))

(defprotocol InternalReduce
  "A sequence that reduces itself."
  (internal-reduce [seq f start] "Reduces seq with f, from start."))

(defprotocol IKVReduce
  "An associative collection that reduces its own keys and values."
  (kv-reduce [amap f init] "Reduces amap by calling (f result key value), from init."))

(defprotocol Datafiable
  "An object that has a representation as data."
  :extend-via-metadata true
  (datafy [o] "o as data."))

(defprotocol Navigable
  "Data whose values lead on to other objects."
  :extend-via-metadata true
  (nav [coll k v] "What v, found under k in coll, stands for."))

(extend-protocol CollReduce
  nil
  (coll-reduce ([_ f] (f)) ([_ _f val] val))
  Object
  (coll-reduce ([coll f] (reduce f coll)) ([coll f val] (reduce f val coll))))

(extend-protocol InternalReduce
  nil
  (internal-reduce [_ _f start] start)
  Object
  (internal-reduce [items f start] (reduce f start items)))

(extend-protocol IKVReduce
  nil
  (kv-reduce [_ _f init] init)
  Object
  (kv-reduce [amap f init] (reduce-kv f init amap)))

(extend-protocol Datafiable
  nil
  (datafy [_] nil)
  Object
  (datafy [o] o))

(extend-protocol Navigable
  Object
  (nav [_ _k v] v))
