;; The static helpers of java.util.
(ns clojure.core)

(defclass java.util.Arrays [] [])

(defn Arrays/asList [array]
  (k/make ArrayList 0 (array-items array)))

(defn Arrays/toString [array]
  (if array (host-listing "[" (map shown-text array) "]") "null"))

(defn Arrays/equals [a b]
  (if (and a b) (same-items? (vec a) (vec b) host-equals?) (k/= a b)))

(defn Arrays/hashCode [array]
  (if array (ordered-hash-code array) 0))

(defn- overwrite-from! [array start items]
  (reduce (fn [index x] (aset array index x) (inc index)) start items)
  nil)

(defn Arrays/fill
  {:changes :object}
  ([array x] (Arrays/fill array 0 (alength array) x))
  ([array start end x] (overwrite-from! array start (repeat (- end start) x))))

(defn Arrays/sort
  {:changes :object}
  ([array] (Arrays/sort array compare))
  ([array comparator] (Arrays/sort array 0 (alength array) comparator))
  ([array start end] (Arrays/sort array start end compare))
  ([array start end comparator]
   (overwrite-from! array start (sort (or comparator compare) (subvec (vec array) start end)))))

(defn Arrays/copyOfRange [array start end]
  (when (> start end) (throw (IllegalArgumentException. (str start " > " end))))
  (let [copy (make-array (.getComponentType (class array)) (- end start))]
    (System/arraycopy array start copy 0 (- (min end (alength array)) start))
    copy))

(defn Arrays/copyOf [array size]
  (Arrays/copyOfRange array 0 size))

(defn- binary-search [coll x comparator]
  (loop [low 0, high (k/- (count coll) 1)]
    (if (k/<= low high)
      (let [middle (k/div (k/+ low high) 2)
            order (compare-with comparator (nth coll middle) x)]
        (cond
          (k/< order 0) (recur (k/+ middle 1) high)
          (k/> order 0) (recur low (k/- middle 1))
          :else middle))
      (k/- -1 low))))

(defn Arrays/binarySearch
  ([array x] (binary-search array x compare))
  ([array x comparator] (binary-search array x comparator)))

(defclass java.util.Collections [] [])

(defn Collections/binarySearch
  ([list x] (binary-search list x compare))
  ([list x comparator] (binary-search list x comparator)))

(defn Collections/sort
  {:changes :object}
  ([list] (.sort list nil))
  ([list comparator] (.sort list comparator)))

(defn ^{:changes :object} Collections/reverse [list]
  (overwrite-list! list (reverse list)))

(defn Collections/shuffle
  {:changes :object}
  ([list] (overwrite-list! list (shuffle list)))
  ([list random]
   (run! (fn [size] (Collections/swap list (dec size) (.nextInt random size))) (range (.size list) 1 -1))))

(defn ^{:changes :object} Collections/swap [list i j]
  (.set list i (.set list j (.get list i)))
  nil)

(defn Collections/reverseOrder
  ([] (Collections/reverseOrder compare))
  ([comparator] (fn [a b] (compare-with comparator b a))))

(defn Collections/min
  ([coll] (Collections/min coll compare))
  ([coll comparator]
   (reduce (fn [least x] (if (k/< (compare-with comparator x least) 0) x least)) (present-item coll (seq coll)))))

(defn Collections/max
  ([coll] (Collections/max coll compare))
  ([coll comparator] (Collections/min coll (Collections/reverseOrder comparator))))

(defn Collections/frequency [coll x]
  (count (filter (fn [item] (host-equals? x item)) coll)))

;; Nothing runs in parallel, so every collection is already synchronized.
(defn Collections/synchronizedList [list] list)
(defn Collections/synchronizedMap [m] m)
(defn Collections/synchronizedSet [s] s)

(defclass java.util.Objects [] [])

(defn Objects/equals [a b] (host-equals? a b))
(defn Objects/hashCode [x] (host-hash-code x))
(defn Objects/hash [array] (Arrays/hashCode array))
(defn Objects/toString [x] (shown-text x))
(defn Objects/isNull [x] (nil? x))
(defn Objects/nonNull [x] (some? x))

(defn Objects/requireNonNull
  ([x] (Objects/requireNonNull x nil))
  ([x message] (if (nil? x) (throw (NullPointerException. message)) x)))
