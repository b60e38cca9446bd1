;; The static methods of clojure.lang that libraries call when they define collections of their own.
(ns clojure.core)

(defclass clojure.lang.Util [] [])

(defn Util/equiv [a b] (= a b))
(defn Util/equals [a b] (host-equals? a b))
(defn Util/identical [a b] (identical? a b))
(defn Util/compare [a b] (compare a b))
(defn Util/hasheq [x] (hash x))
(defn Util/hash [x] (host-hash-code x))
(defn Util/hashCombine [seed h] (combine-hashes (int seed) (int h)))
(defn Util/isInteger [x] (integer? x))
(defn Util/sneakyThrow [exception] (throw exception))

(defclass clojure.lang.Murmur3 [] [])

(defn Murmur3/hashOrdered [coll] (hash-ordered-coll coll))
(defn Murmur3/hashUnordered [coll] (hash-unordered-coll coll))
(defn Murmur3/mixCollHash [basis size] (mix-collection-hash basis size))
(defn Murmur3/hashLong [n] (hash n))
(defn Murmur3/hashInt [n] (hash-int (unbox-double (int n))))
(defn Murmur3/hashUnencodedChars [text] (hash-units (str text)))

(defclass clojure.lang.RT [] [])

(def RT/DEFAULT_COMPARATOR compare)
(defn RT/seq [coll] (seq coll))
(defn RT/first [coll] (first coll))
(defn RT/next [coll] (next coll))
(defn RT/more [coll] (rest coll))
(defn RT/cons [x coll] (cons x coll))
(defn RT/conj [coll x] (conj coll x))
(defn RT/count [coll] (count coll))
(defn RT/assoc [coll key val] (assoc coll key val))
(defn RT/dissoc [m key] (dissoc m key))
(defn RT/contains [coll key] (contains? coll key))
(defn RT/find [m key] (find m key))
(defn RT/keys [m] (keys m))
(defn RT/vals [m] (vals m))
(defn RT/iter [coll] (iterator-of coll))
(defn RT/toArray [coll] (to-array coll))
(defn RT/seqToArray [coll] (to-array coll))
(defn RT/printString [x] (pr-str x))

(defn RT/map [keyvals] (array->map (to-raw-array keyvals)))
(defn RT/set [items] (array->set (to-raw-array items)))
(defn RT/vector [items] (vec items))
(defn RT/readString [s] (read-string s))
(defn RT/booleanCast [x] (boolean x))
(defn RT/intCast [x] (int x))
(defn RT/longCast [x] (long x))
(defn RT/doubleCast [x] (double x))

(defn RT/get
  ([coll key] (get coll key))
  ([coll key not-found] (get coll key not-found)))

(defn RT/nth
  ([coll index] (nth coll index))
  ([coll index not-found] (nth coll index not-found)))

(defclass clojure.lang.LazilyPersistentVector [] [])

(defn LazilyPersistentVector/create [coll] (vec coll))
(defn LazilyPersistentVector/createOwning [array] (vec array))

(defn PersistentList/create [items] (apply list items))
(defn PersistentHashSet/createWithCheck [items] (RT/set items))

(defn Symbol/intern
  ([label] (symbol label))
  ([space label] (symbol space label)))

(defn Keyword/intern
  ([label] (keyword label))
  ([space label] (keyword space label)))

(defn RT/boundedLength [s limit] (count (take (inc limit) s)))
(defn RT/seqToPassedArray [s array] (.toArray (vec s) array))
(defn APersistentSet/setEquals [s other] (same-members? s other))

(extend-class IPersistentMap
  (keyIterator [this] (iterator-of (keys this)))
  (valIterator [this] (iterator-of (vals this))))

(defclass clojure.lang.Box [val] [])

(defn PersistentHashMap/createWithCheck [keyvals] (PersistentHashMap/create (RT/map keyvals)))
(defn Util/runtimeException ([message] (RuntimeException. message)) ([message cause] (RuntimeException. message cause)))
(defn Util/classOf [x] (class x))

(def RT/T true)
(def RT/F false)
(def RT/EMPTY_ARRAY (object-array 0))
(defn RT/byteCast [x] (byte x))
(defn RT/shortCast [x] (short x))
(defn RT/floatCast [x] (float x))
(defn RT/charCast [x] (char x))
(defn RT/uncheckedIntCast [x] (unchecked-int x))
(defn RT/uncheckedLongCast [x] (unchecked-long x))
(defn RT/alength [array] (alength array))
(defn RT/aclone [array] (aclone array))
(defn RT/aget [array index] (aget array index))
(defn RT/aset [array index x] (aset array index x))
(defn RT/meta [x] (meta x))
(defn RT/second [coll] (second coll))
(defn RT/peek [coll] (peek coll))
(defn RT/pop [coll] (pop coll))
(defn RT/subvec [v start end] (subvec v start end))
(defn RT/isReduced [x] (reduced? x))
(defn RT/chunkIteratorSeq [iterator] (iterator-seq iterator))

(def ^:private system-newline "\n")
(def ^:private ^:dynamic print-initialized true)

(defn- imap-cons
  "What a map type of a library's own does for conj."
  [m entries]
  (reduce (fn [m [k v]] (assoc m k v)) m (if (or (vector? entries) (instance? Map$Entry entries)) [entries] entries)))
