(ns clojure.datafy
  "Turning objects into data, and navigating from that data."
  (:require [clojure.core.protocols :as protocols]))

(defn datafy
  "x as data, by the Datafiable protocol. A new value that can hold metadata records x and its class there."
  [x]
  (let [data (protocols/datafy x)]
    (if (and (not (identical? data x)) (instance? IObj data))
      (vary-meta data assoc :clojure.datafy/obj x :clojure.datafy/class (symbol (class-name x)))
      data)))

(defn nav
  "What the value v, found under k in coll, stands for, by the Navigable protocol. By default v."
  [coll k v]
  (protocols/nav coll k v))

(defn- sorted-by-name [m]
  (into (sorted-map) m))

(extend-protocol protocols/Datafiable
  Throwable
  (datafy [error] (Throwable->map error))

  IRef
  (datafy [reference] (with-meta [(deref reference)] (meta reference)))

  Namespace
  (datafy [n]
    (with-meta {:name (ns-name n)
                :publics (sorted-by-name (ns-publics n))
                :imports (sorted-by-name (ns-imports n))
                :interns (sorted-by-name (ns-interns n))}
      (meta n))))
