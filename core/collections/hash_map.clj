(ns clojure.core)

(defn- hash-map-assoc [^PersistentHashMap m key val]
  (let [root (if (.-root m) (k/aclone (.-root m)) (new-trie-node nil))
        ^MapEntry replaced (trie-put! root nil key val)]
    (cond
      (nil? replaced) (PersistentHashMap. (k/+ (.-size m) 1) root nil (.-meta m) nil)
      (k/= val (.-val replaced)) m
      :else (PersistentHashMap. (.-size m) root nil (.-meta m) nil))))

(defclass clojure.lang.PersistentHashMap [meta cached-hash] [HashTrie APersistentMap IObj IEditableCollection]
  (meta [_] meta)
  (withMeta [_ new-meta] (PersistentHashMap. size root nil new-meta cached-hash))
  (valAt [this key not-found] (get this key not-found))
  (entryAt [this key] (entry-for this key))
  (assoc [this key val] (hash-map-assoc this key val))
  (without [this key]
    (if (.findEntry this key) (PersistentHashMap. (k/- size 1) (trie-without root nil key) nil meta nil) this))
  (empty [_] (PersistentHashMap. 0 nil nil meta nil))
  (seq [_] (trie-seq root nil))
  (asTransient [_] (transient-hash-map root size))
  (hasheq [this]
    (when-not cached-hash (set! cached-hash (entries-hash this)))
    cached-hash)
  (mapValues [_ f] (PersistentHashMap. size (when root (trie-map-values f root)) nil meta nil))
  (reduce [_ f init] (trie-reduce root nil f init))
  (kvreduce [_ f init] (trie-reduce root nil (fn [acc ^MapEntry entry] (f acc (.-key entry) (.-val entry))) init)))

(def PersistentHashMap/EMPTY (PersistentHashMap. 0 nil nil nil nil))

(defn hash-map
  "A hash map of the given keys and values. Of equal keys, the last value wins."
  [& keyvals]
  (if keyvals (PersistentHashMap/create keyvals) {}))

(defn PersistentHashMap/create [source]
  (let [m (transient-hash-map nil 0)]
    (.persistentWith (if (instance? Map source)
                       (conj-entries m source hash-map-put!)
                       (put-alternating m hash-map-put! source))
                     nil)))
