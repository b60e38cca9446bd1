(ns clojure.set
  "Set algebra, and relational algebra over sets of maps.")

;; The argument that an operation starts from gives the result its type and metadata, so the choice among
;; sets of equal size is visible: it is the last.
(defn- starting-with
  "The sets with the one that pick (max-key or min-key) chooses by size moved to the front."
  [pick sets]
  (let [chosen (apply pick count sets)]
    (cons chosen (remove (fn [s] (identical? s chosen)) sets))))

(defn- add-all [target items]
  (if (instance? PersistentHashSet target)
    (conj-all target items)
    (reduce (fn [result x] (conj result x)) target items)))

(defn- remove-where [pred s]
  (let [owner (new-owner)]
    (reduce (fn [result x] (if (pred x) (disj-owned owner result x) result)) s s)))

(defn- keep-members
  "s with only the members for which (contains? other member) is wanted."
  [s other wanted]
  (if (instance? PersistentHashSet s)
    (members-where s other wanted)
    (remove-where (fn [x] (not= wanted (contains? other x))) s)))

(defn- fold-unordered [f init coll]
  (if (instance? PersistentHashSet coll) (.foldMembers coll f init) (reduce f init coll)))

(defn ^{:pure :collection} union
  "The set of the items that are in any of the sets."
  ([] #{})
  ([a] a)
  ([a b] (if (< (count a) (count b)) (add-all b a) (add-all a b)))
  ([a b & more] (reduce into (starting-with max-key (conj more b a)))))

(defn ^{:pure :collection} intersection
  "The set of the items that are in all of the sets."
  ([a] a)
  ([a b]
   (if (< (count b) (count a))
     (recur b a)
     (keep-members a b true)))
  ([a b & more] (reduce intersection (starting-with min-key (conj more b a)))))

(defn ^{:pure :collection} difference
  "The first set without the items of the others."
  ([a] a)
  ([a b]
   ;; A new set costs less than removing many members.
   (if (or (< (count a) (count b))
           (and (instance? PersistentHashSet a) (instance? PersistentHashSet b) (< (count a) (* 2 (count b)))))
     (keep-members a b false)
     (fold-unordered (fn [result x] (disj result x)) a b)))
  ([a b & more] (reduce difference (difference a b) more)))

(defn ^:pure ^{:returns :boolean} subset?
  "True when every item of a is in b."
  [a b]
  (and (<= (count a) (count b))
       (fold-unordered (fn [_ x] (or (contains? b x) (reduced false))) true a)))

(defn ^:pure ^{:returns :boolean} superset?
  "True when every item of b is in a."
  [a b]
  (subset? b a))

(defn select
  "The set of the items of s that satisfy pred."
  [pred s]
  (remove-where (fn [x] (not (pred x))) s))

(defn map-invert
  "A map from each value of m to its key."
  [m]
  (persistent! (reduce-kv (fn [result k v] (assoc! result v k)) (transient {}) m)))

(defn rename-keys
  "m with each key that is in renames changed to its value there."
  [m renames]
  (reduce (fn [result [from to]]
            (if (contains? m from) (assoc result to (get m from)) result))
          (reduce dissoc m (keys renames))
          renames))

(defn- map-rows [f relation]
  (with-meta (set (map f relation)) (meta relation)))

(defn project
  "The set of the maps of relation, each cut down to the keys ks."
  [relation ks]
  (map-rows (fn [row] (select-keys row ks)) relation))

(defn rename
  "The set of the maps of relation, each with its keys changed as by rename-keys."
  [relation renames]
  (map-rows (fn [row] (rename-keys row renames)) relation))

(defn index
  "A map from each distinct (select-keys row ks) to the set of the rows of relation that give it."
  [relation ks]
  (reduce (fn [result row] (update result (select-keys row ks) (fn [rows] (conj (or rows #{}) row))))
          {}
          relation))

(defn- join-indexed
  "Merges each of rows into the rows that it finds in row-index under (lookup-key row)."
  [row-index lookup-key rows]
  (reduce (fn [result row]
            (add-all result (map (fn [match] (merge match row)) (get row-index (lookup-key row)))))
          #{}
          rows))

(defn join
  "The set of the merged pairs of rows that agree on their shared keys, or on the keys that key-map pairs up,
  from left to right."
  ([left right]
   (if (and (seq left) (seq right))
     (let [shared (intersection (set (keys (first left))) (set (keys (first right))))
           [smaller larger] (if (<= (count left) (count right)) [left right] [right left])]
       (join-indexed (index smaller shared) (fn [row] (select-keys row shared)) larger))
     #{}))
  ([left right key-map]
   (let [[smaller larger renames] (if (<= (count left) (count right))
                                    [left right (map-invert key-map)]
                                    [right left key-map])]
     (join-indexed (index smaller (vals renames))
                   (fn [row] (rename-keys (select-keys row (keys renames)) renames))
                   larger))))
