(ns clojure.core)

(defn- hash-map-assoc [^PersistentHashMap m key val]
  (let [root (if (.-root m) (k/aclone (.-root m)) (new-trie-node nil))
        ^MapEntry replaced (trie-put! root nil key val)]
    (cond
      (nil? replaced) (PersistentHashMap. (.-meta m) (k/+ (.-size m) 1) root nil)
      (k/= val (.-val replaced)) m
      :else (PersistentHashMap. (.-meta m) (.-size m) root nil))))

(defclass clojure.lang.PersistentHashMap [meta size root cached-hash] [APersistentMap IObj IEditableCollection]
  (meta [_] meta)
  (withMeta [_ new-meta] (PersistentHashMap. new-meta size root cached-hash))
  (count [_] size)
  (valAt [this key not-found] (get this key not-found))
  (entryAt [_ key] (trie-find root key))
  (assoc [this key val] (hash-map-assoc this key val))
  (without [this key]
    (if (trie-find root key) (PersistentHashMap. meta (k/- size 1) (trie-without root nil key) nil) this))
  (empty [_] (PersistentHashMap. meta 0 nil nil))
  (seq [_] (trie-seq root 1 nil nil))
  (asTransient [_] (transient-hash-map root size))
  (hasheq [this]
    (when-not cached-hash (set! cached-hash (hash-unordered-coll this)))
    cached-hash)
  (reduce [_ f init] (trie-reduce root f init))
  (kvreduce [_ f init] (trie-reduce root (fn [acc ^MapEntry entry] (f acc (.-key entry) (.-val entry))) init)))

(def PersistentHashMap/EMPTY (PersistentHashMap. nil 0 nil nil))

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
