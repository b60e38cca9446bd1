;; The hash maps and hash sets of java.util.
(ns clojure.core)

(defclass java.util.HashMap [] [HashTable])

(defn HashTable/construct
  ([type] (k/make type 0 0 (k/table) nil 0 0.75 0))
  ([type source] (HashTable/construct type (non-null source) nil))
  ([type source load-factor] (filled-map (new-hash-table type source load-factor) source)))

(defn- capacity-to-hold [size]
  (k/- 0 (k/div size -0.75)))

(defn HashMap/newHashMap [size]
  (HashMap. (capacity-to-hold (long size))))

;; Its entries are never collected, which the JVM is free to do too.
(defclass java.util.WeakHashMap [] [HashTable])

(defclass ^:sees-identity java.util.IdentityHashMap [] [HashTable]
  (codeOf [_ key] (if (k/scalar? key) (host-hash-code key) (System/identityHashCode key)))
  (sameKey [_ a b] (identical? a b)))

(defn- leave-ring! [^HashMap$Node node]
  (set! (.-after ^HashMap$Node (.-before node)) (.-after node))
  (set! (.-before ^HashMap$Node (.-after node)) (.-before node)))

(defn- join-ring! [^HashMap$Node node ^HashMap$Node following]
  (set! (.-before node) (.-before following))
  (set! (.-after node) following)
  (set! (.-after ^HashMap$Node (.-before node)) node)
  (set! (.-before following) node))

(defn- empty-ring []
  (let [^HashMap$Node end (HashMap$Node. nil nil nil nil nil nil nil nil)]
    (set! (.-before end) end)
    (set! (.-after end) end)))

;; Its entries form a ring with `end`, which is no entry. Only a key that the index cannot hold needs a bin.
(defclass java.util.LinkedHashMap [end access-order?] [HashMap]
  (touch [this ^HashMap$Node node]
    (when (and access-order? (k/not (k/= (.-after node) end)))
      (note-change! this)
      (leave-ring! node)
      (join-ring! node end)))
  (get [this key] (.getOrDefault this key nil))
  (getOrDefault [this key not-found]
    (if-let [^HashMap$Node node (find-node this key)]
      (do (when access-order? (.touch this node)) (.-val node))
      not-found))
  (addNode [this ^HashMap$Node node _]
    (when (.-code node) (place-node! this node false))
    (join-ring! node end)
    (when (.removeEldestEntry this (.-after ^HashMap$Node end)) (remove-node! this (.-after ^HashMap$Node end) false)))
  (removeEldestEntry [_ _] false)
  (startComputing [_] changes)
  ;; Reading a key in access order counts as a change.
  (checkComputed [this expected] (when-not access-order? (check-unchanged this expected)))
  (clear [this] (set! end (empty-ring)) (clear-table! this))
  (nodeAfter [_ ^HashMap$Node node] (when-not (k/= (.-after node) end) (.-after node)))
  (firstNode [this] (.nodeAfter this end))
  (firstEntry [this] (.firstNode this))
  (lastEntry [_] (when (k/> size 0) (.-before ^HashMap$Node end))))

(defn LinkedHashMap/new [& [source load-factor access-order?]]
  (filled-map (k/apush (k/apush (new-hash-table LinkedHashMap source load-factor) (empty-ring)) access-order?) source))

(defclass java.util.HashSet [] [MapBackedSet])

(defn HashSet/new
  ([] (k/make HashSet 0 (HashMap.)))
  ([source] (HashSet/new (non-null source) nil))
  ([source load-factor]
   (let [capacity (if (instance? Collection source) (capacity-to-hold (max (count source) 12)) source)]
     (filled-set HashSet (HashMap. capacity load-factor) source))))

(defclass java.util.LinkedHashSet [] [HashSet])

(defn LinkedHashSet/new [& [source]]
  (filled-set LinkedHashSet (LinkedHashMap.) source))
