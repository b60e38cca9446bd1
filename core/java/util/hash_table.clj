;; The table under java.util's hash maps. It keeps its entries in bins as the JVM does, so that they come in the same order.
;; A scalar key is found without its hash code, through the raw table `index`.
(ns clojure.core)

;; `next` and `previous` link the entries of a bin, and `before` and `after` those of a LinkedHashMap.
;; `twig` is the entry's place in its bin's tree, if that has one. `code` is nil for an entry that is in no bin.
(defclass java.util.HashMap$Node [code next previous twig before after] [MutableEntry])

;; `bins` is nil until the first entry comes, and until then `threshold` is the capacity asked for, or 0.
;; No bin before `lowest` has an entry.
(defclass jolt.HashTable [size index bins threshold load-factor lowest] [AbstractMap Serializable])

(defn- ^:inline indexed-key? [key]
  (if (k/scalar? key) (if (nil? key) false (k/= key key)) false))

(defn- ^:inline bin-of [bins code]
  (k/bit-and code (k/- (k/alength bins) 1)))

(defn- bin-code [table key]
  (let [code (.codeOf table key)]
    (k/bit-xor code (k/bit-and (k/shift-right code 16) 65535))))

(defn- find-in-bin [^HashTable table key code]
  (when-let [^HashMap$Node head (when (.-bins table) (k/aget (.-bins table) (bin-of (.-bins table) code)))]
    (if (.-twig head)
      (find-in-twig table (root-twig (.-twig head)) key code)
      (loop [^HashMap$Node node head]
        (cond
          (nil? node) nil
          (and (k/= code (.-code node)) (.sameKey table key (.-key node))) node
          :else (recur (.-next node)))))))

(defn- ^:inline find-node [^HashTable table key]
  (if (indexed-key? key) (k/table-get (.-index table) key) (find-in-bin table key (bin-code table key))))

(defn- link-in-bin!
  "Puts node after the entry `previous` of a bin, or first if that is nil."
  [bins bin ^HashMap$Node previous ^HashMap$Node node]
  (let [^HashMap$Node following (if previous (.-next previous) (k/aget bins bin))]
    (set! (.-previous node) previous)
    (set! (.-next node) following)
    (when following (set! (.-previous following) node))
    (if previous (set! (.-next previous) node) (k/aset bins bin node))))

(defn- unlink-from-bin! [bins bin ^HashMap$Node node]
  (let [^HashMap$Node previous (.-previous node)
        ^HashMap$Node following (.-next node)]
    (when following (set! (.-previous following) previous))
    (if previous (set! (.-next previous) following) (k/aset bins bin following))))

(defn- bin-nodes [head]
  (loop [^HashMap$Node node head, nodes (k/array)]
    (if node (recur (.-next node) (k/apush nodes node)) nodes)))

(defn- split-bin!
  "Shares the entries from head on between two of the new bins, in their order."
  [bins low ^HashMap$Node head]
  (loop [^HashMap$Node node head, last-low nil, last-high nil]
    (when node
      (let [following (.-next node)
            bin (bin-of bins (.-code node))]
        (if (k/= bin low)
          (do (link-in-bin! bins bin last-low node) (recur following node last-high))
          (do (link-in-bin! bins bin last-high node) (recur following last-low node))))))
  (when (.-twig head) (split-tree! bins low (k/+ low (k/shift-right (k/alength bins) 1)))))

(defn- grow-bins! [^HashTable table]
  (let [old (or (.-bins table) (k/array))
        old-capacity (k/alength old)
        capacity (cond
                   (k/> old-capacity 0) (k/* old-capacity 2)
                   (k/> (.-threshold table) 0) (.-threshold table)
                   :else 16)
        bins (k/new-array capacity)]
    (set! (.-threshold table) (if (k/>= old-capacity 16)
                                (k/* (.-threshold table) 2)
                                (k/div (k/* capacity (.-load-factor table)) 1)))
    (set! (.-bins table) bins)
    (loop [bin 0]
      (when (k/< bin old-capacity)
        (when-let [^HashMap$Node head (k/aget old bin)]
          (if (.-next head) (.splitBin table bin head) (k/aset bins (bin-of bins (.-code head)) head)))
        (recur (k/+ bin 1))))))

(defn- add-to-bin!
  "Adds node at the end of its bin, or with first? at the start. A bin that has become long is made a tree."
  [^HashTable table ^HashMap$Node node first?]
  (when-not (.-bins table) (grow-bins! table))
  (when-not (.-code node) (set! (.-code node) (bin-code table (.-key node))))
  (let [bins (.-bins table)
        bin (bin-of bins (.-code node))
        ^HashMap$Node head (k/aget bins bin)]
    (when (k/< bin (.-lowest table)) (set! (.-lowest table) bin))
    (cond
      (nil? head) (k/aset bins bin node)
      (.-twig head) (add-to-tree! bins bin node)
      :else (loop [^HashMap$Node tail head, length 1]
              (if (.-next tail)
                (recur (.-next tail) (k/+ length 1))
                (do (link-in-bin! bins bin (when-not first? tail) node)
                    (when (k/>= length (if first? 7 8))
                      (if (k/< (k/alength bins) 64) (grow-bins! table) (plant-tree! bins bin)))))))))

(defn- put-in-table!
  "Gives the value that it replaces. computed? is true for a value from compute or its kin, which the JVM adds differently."
  [^HashTable table key val computed?]
  (let [code (when-not (indexed-key? key) (bin-code table key))]
    (if-let [^HashMap$Node node (if code (find-in-bin table key code) (k/table-get (.-index table) key))]
      (let [replaced (.-val node)]
        (set! (.-val node) val)
        (when (.-after node) (.touch table node))
        replaced)
      (let [node (HashMap$Node. key val code nil nil nil nil nil)]
        (when-not code (k/table-put (.-index table) key node))
        (note-change! table)
        (set! (.-size table) (k/+ (.-size table) 1))
        (.addNode table node computed?)
        nil))))

(defn- place-node! [^HashTable table ^HashMap$Node node computed?]
  (add-to-bin! table node computed?)
  (when (and (k/> (.-size table) (.-threshold table)) (k/not computed?)) (grow-bins! table)))

(defn- remove-node!
  "With walking?, the other entries of its bin keep their order."
  [^HashTable table ^HashMap$Node node walking?]
  (when (indexed-key? (.-key node)) (k/table-put (.-index table) (.-key node) nil))
  (when (.-after node) (leave-ring! node))
  (when (.-code node)
    (let [bins (.-bins table)
          bin (bin-of bins (.-code node))]
      (unlink-from-bin! bins bin node)
      (when (.-twig node) (remove-from-tree! bins bin node walking?))))
  (note-change! table)
  (set! (.-size table) (k/- (.-size table) 1))
  (.-val node))

(defn- first-bin-from [bins bin]
  (if (and (k/< bin (k/alength bins)) (nil? (k/aget bins bin))) (recur bins (k/+ bin 1)) bin))

(defn- capacity-for
  "The least power of two that is at least n."
  [n]
  (loop [capacity 1]
    (if (k/< capacity n) (recur (k/* capacity 2)) capacity)))

(defn- clear-table! [^HashTable table]
  (note-change! table)
  (when (k/> (.-size table) 0)
    (set! (.-size table) 0)
    (set! (.-index table) (k/table))
    (when (.-bins table) (set! (.-bins table) (k/new-array (k/alength (.-bins table))))))
  nil)

(extend-class HashTable
  (size [^HashTable table] (.-size table))
  (codeOf [_ key] (if (int32? key) (k/bit-xor key (k/shift-right key 31)) (host-hash-code key)))
  (sameKey [_ a b] (host-equals? a b))
  (containsKey [table key] (some? (find-node table key)))
  (get [table key] (when-let [^HashMap$Node node (find-node table key)] (.-val node)))
  (getOrDefault [table key not-found] (if-let [^HashMap$Node node (find-node table key)] (.-val node) not-found))
  (put [table key val] (put-in-table! table key val false))
  (putComputed [table key val] (put-in-table! table key val true))
  (startComputing [^HashTable table]
    (when (or (nil? (.-bins table)) (k/> (.-size table) (.-threshold table))) (grow-bins! table))
    (.-changes table))
  (addNode [table node computed?] (place-node! table node computed?))
  (splitBin [^HashTable table bin head] (split-bin! (.-bins table) bin head))
  (remove [table key] (when-let [node (find-node table key)] (remove-node! table node false)))
  (clear [table] (clear-table! table))
  (makeRoom [^HashTable table size]
    (cond
      (k/= size 0) nil
      (nil? (.-bins table)) (let [needed (k// size (.-load-factor table))]
                              (when (k/> needed (.-threshold table)) (set! (.-threshold table) (capacity-for needed))))
      (k/> size (.-threshold table)) (do (grow-bins! table) (.makeRoom table size))))
  (clone [table]
    (let [^HashTable copy (k/aclone table)]
      (set! (.-bins copy) nil)
      (set! (.-index copy) (k/table))
      (set! (.-threshold copy) 0)
      (.clear copy)
      (filled-map copy table)))
  (firstNode [^HashTable table]
    (when (k/> (.-size table) 0)
      (set! (.-lowest table) (first-bin-from (.-bins table) (.-lowest table)))
      (k/aget (.-bins table) (.-lowest table))))
  (nodeAfter [^HashTable table ^HashMap$Node node]
    (or (.-next node)
        (k/at (.-bins table) (first-bin-from (.-bins table) (k/+ (bin-of (.-bins table) (.-code node)) 1)))))
  (partIterator [^HashTable table part] (HashIterator. table part (.firstNode table) nil (.-changes table))))

(defclass jolt.HashIterator [table part upcoming given expected] [Iterator]
  (hasNext [_] (some? upcoming))
  (next [_]
    (check-unchanged table expected)
    (set! given (or upcoming (throw-no-element)))
    (set! upcoming (.nodeAfter table given))
    (if part (k/aget given part) given))
  (remove [_]
    (when-not given (throw-nothing-to-change))
    (check-unchanged table expected)
    (remove-node! table given true)
    (set! given nil)
    (set! expected (.-changes ^Mutable table))
    nil))

(defn- new-hash-table
  "source is a constructor's first argument, if it has one. Only a capacity matters here."
  [type source load-factor]
  (let [capacity (when (instance? Number source) (int source))
        load-factor (if load-factor (unbox-double (float load-factor)) 0.75)]
    (when (and capacity (k/< capacity 0)) (throw (IllegalArgumentException. (str "Illegal initial capacity: " capacity))))
    (when-not (k/> load-factor 0) (throw (IllegalArgumentException. (str "Illegal load factor: " load-factor))))
    (k/make type 0 0 (k/table) nil (if capacity (capacity-for capacity) 0) load-factor 0)))
