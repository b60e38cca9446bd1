;; Keys with equal hashes walk in the order in which they came. But where the JVM's transient removes one of them,
;; the last takes its place, which shows if two or more follow it.
(ns clojure.core)

(defn- ^:inline surely-well-hashed? [key]
  (if (k/index? key 2147483648) (k/> key 0) (k/keyword? key)))

(defn- well-hashed?
  "True for a key whose hash two others share only by a chance that is too small to meet."
  [key]
  (cond
    (surely-well-hashed? key) true
    (k/number? key) (and (int32? key) (k/not (k/= key 0)))
    (instance? ShortVector key) (every? (fn [x] (or (k/= x 0) (well-hashed? x))) key)
    :else (or (k/char? key) (nil? key))))

(defn- count-in-census! [census cells position]
  (let [key (k/at cells position)]
    (when-not (or (nil? key) (k/= key vacant))
      (let [by-rank (k/aget census :Census/by-rank)
            rank (rank-of key)
            known (k/table-get by-rank rank)]
        (k/table-put by-rank rank (if (or (nil? known) (k/= known position)) position (with-position known position)))))))

(defn- ^:rare with-position [known position]
  (let [positions (if (k/number? known) [known] known)]
    (-> (filterv (fn [other] (k/< other position)) positions)
        (conj position)
        (into (filterv (fn [other] (k/> other position)) positions)))))

(defn- full-census
  "It is shared by the versions that share the cells, so that each key is hashed once."
  [^Versioned store]
  (let [cells (.-cells store)
        census (or (census-of cells) (k/array (k/table) 2 (k/array)))]
    (k/table-put (k/aget cells :Cells/index) census-marker census)
    (loop []
      (let [position (k/aget census :Census/end)]
        (when (k/< position (k/alength cells))
          (count-in-census! census cells position)
          (k/aset census :Census/end (k/+ position (entry-width store)))
          (recur))))
    (loop []
      (when-let [position (k/apop (k/aget census :Census/restored))]
        (count-in-census! census cells position)
        (recur)))
    census))

(defn- colliding-keys
  "The keys of a store with the hash of key, in order, or nil if there are surely fewer than three."
  [^Branch coll key]
  (let [rank (rank-of key)
        ^Versioned store (with-cells coll)]
    (if store
      (let [cells (.-cells store)
            positions (k/table-get (k/aget (full-census store) :Census/by-rank) rank)]
        (when (vector? positions)
          (filter (fn [other] (and (some? other) (k/not (k/= other vacant)) (k/= rank (rank-of other))))
                  (mapv (fn [position] (k/at cells position)) positions))))
      (loop [child (.-tree coll), scale (top-scale)]
        (cond
          (nil? child) nil
          (trie-node? child) (recur (k/aget child (trie-slot rank scale)) (k// scale 16))
          (k/aget child :Leaf/next) (keep (fn [leaf] (k/aget leaf :Leaf/key))
                                          (take-while some? (iterate (fn [leaf] (k/aget leaf :Leaf/next)) child))))))))

(defn- ^:rare without-colliding [transient store key group]
  (reduce (fn [result other] (.movedLast transient result other))
          (.removed transient store key)
          (butlast (rest (drop-while (fn [other] (not (same-value? key other))) group)))))

(defn- transient-without
  "store is the draft of transient."
  [transient ^Versioned store key]
  (if-let [group (when (and (k/> (.-size store) 2) (not (well-hashed? key))) (colliding-keys store key))]
    (without-colliding transient store key group)
    (.removed transient store key)))
