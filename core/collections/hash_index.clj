;; A trie that is read often gets an index: a raw table from each simple key to its entry. Until then its `index`
;; is nil or a count of reads. An owner changes the trie and its index together.
(ns clojure.core)

(defn- simple-number [x]
  (when (and (instance? Number x) (integer? x) (k/narrow? (unbox-double x)))
    (unbox-double x)))

(defn- ^:inline simple-key
  "The raw-table key that stands for x, or nil when it has none. 1N is the same key as 1."
  [x]
  (cond
    (k/scalar? x) (when (and x (k/= x x)) x)
    (instance? PersistentVector x) nil
    :else (simple-number x)))

(defn- ^:inline built-index? [index]
  (if index (k/not (k/number? index)) false))

(defn- ^:inline quick-entry
  "The entry for key if the index has it. nil says nothing."
  [^HashTrie trie key]
  (k/table-at (.-index trie) key))

(defn- index-entry! [index ^MapEntry entry]
  (if-let [simple (simple-key (.-key entry))] (k/table-put index simple entry) index))

;; `root` may be nil. Lookup is a method so that `get` links no hashing into a program that has no trie.
(defclass jolt.HashTrie [size root index] []
  (count [_] size)
  (findEntry [this key]
    (if-let [simple (cond
                      (instance? PersistentVector key) nil
                      (nil? index) (do (set! index 0) nil)
                      ;; An index costs about one read for every three entries, and far more when they outgrow the cache.
                      (k/below? index (k/+ size 48)) (do (set! index (k/+ index (if (k/< size 16384) 3 0.5))) nil)
                      :else (simple-key key))]
      (k/table-get (if (k/number? index) (.buildIndex this) index) simple)
      (trie-find root key)))
  (buildIndex [_] (set! index (trie-reduce root nil index-entry! (k/table)))))

(defn- ^:inline entry-for [trie key]
  (or (quick-entry trie key) (.findEntry trie key)))

(defn- put-owned!
  "Sets key in a trie whose root is editable by token, and returns the trie. No one else may have its own entries."
  [^HashTrie trie token key val]
  (let [^MapEntry known (quick-entry trie key)]
    (if (k/= (k/at known 4) token)
      (set! (.-val known) val)
      (let [entry (k/make MapEntry key val (hash-of key) token)]
        (cond
          (nil? (trie-put-entry! (.-root trie) token entry)) (set! (.-size trie) (k/+ (.-size trie) 1))
          ;; Finding the key there counts as a read.
          (and (nil? known) (k/scalar? key)) (.findEntry trie key))
        (when (built-index? (.-index trie))
          (index-entry! (.-index trie) entry))))
    trie))

(defn- remove-owned!
  "Removes a key that is present, as put-owned! sets one."
  [^HashTrie trie token key]
  (trie-without (.-root trie) token key)
  (set! (.-size trie) (k/- (.-size trie) 1))
  (when-let [simple (when (built-index? (.-index trie)) (simple-key key))]
    (k/table-put (.-index trie) simple nil))
  trie)
