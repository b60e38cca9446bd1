;; The layout of data.
(ns clojure.pprint)

(defn- write-separated [items write-item separator break]
  (print-length-loop [items (seq items)]
    (when items
      (write-item (first items))
      (when (next items)
        (.write *out* separator)
        (pprint-newline break)
        (recur (next items))))))

(defn- write-meta [x]
  (when-let [m (and *print-meta* (meta x))]
    (.write *out* "^")
    (write-out m)
    (.write *out* " ")
    (pprint-newline :linear)))

(defn- write-collection [prefix coll separator break suffix]
  (write-meta coll)
  (pprint-logical-block :prefix prefix :suffix suffix
    (write-separated coll write-out separator break)))

(defn- write-abbreviated
  "Writes a form such as (quote x) as the reader's shorthand and returns true, if it has one."
  [form]
  (when-let [prefix (and (symbol? (first form))
                         (next form)
                         (nil? (nnext form))
                         (get '{quote "'" var "#'" clojure.core/deref "@" clojure.core/unquote "~"} (first form)))]
    (.write *out* prefix)
    (write-out (second form))
    true))

(defn- write-entry [[k v]]
  (pprint-logical-block
    (write-out k)
    (.write *out* " ")
    (pprint-newline :linear)
    (vreset! *items-written* 0)
    (write-out v)))

(defn- write-map [m]
  (write-meta m)
  (let [shared (when (and *print-namespace-maps* (not (record? m))) (shared-key-namespace m))]
    (pprint-logical-block :prefix (if shared (str "#:" shared "{") "{") :suffix "}"
      (write-separated (if shared (map (fn [[k v]] [(without-namespace k) v]) m) m) write-entry ", " :linear))))

(defn- reference-kind [reference]
  (if (future? reference) "Future" (.getSimpleName (class reference))))

(defn- write-reference [reference]
  (let [prefix (str "#<" (reference-kind reference) "@" (identity-text reference) ": ")]
    (pprint-logical-block :prefix prefix :suffix ">"
      (pprint-indent :block (- 2 (count prefix)))
      (pprint-newline :linear)
      (write-out (cond
                   (and (future? reference) (not (future-done? reference))) :pending
                   (and (instance? IPending reference) (not (realized? reference))) :not-delivered
                   :else @reference)))))

(defn- write-atom [x]
  (cond
    (instance? JavaArray x) (write-collection "[" x ", " :fill "]")
    (and *print-suppress-namespaces* (symbol? x)) (print (name x))
    :else (write-plain x)))

(defmulti simple-dispatch
  "The dispatch function that lays values out as data."
  type)

(defmethod simple-dispatch ISeq [form]
  (when-not (write-abbreviated form)
    (write-collection "(" form " " :linear ")")))

(defmethod simple-dispatch IPersistentVector [v] (write-collection "[" v " " :linear "]"))
(defmethod simple-dispatch IPersistentSet [s] (write-collection "#{" s " " :linear "}"))
(defmethod simple-dispatch PersistentQueue [queue] (write-collection "<-(" queue " " :linear ")-<"))
(defmethod simple-dispatch IPersistentMap [m] (write-map m))
(defmethod simple-dispatch IDeref [reference] (write-reference reference))
(defmethod simple-dispatch Var [v] (write-plain v))
(defmethod simple-dispatch :default [x] (write-atom x))
