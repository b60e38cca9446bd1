;; java.util.BitSet, as a raw array of booleans that never ends in a false one.
(ns clojure.core)

(defn- bit-index [index]
  (if (neg? index)
    (throw (IndexOutOfBoundsException. (str "bitIndex < 0: " index)))
    (int index)))

(defn- bit-at [bits index]
  (and (k/< index (k/alength bits)) (k/aget bits index)))

(defn- store-bit! [bits index on?]
  (while (and on? (k/<= (k/alength bits) index))
    (k/apush bits false))
  (when (k/< index (k/alength bits))
    (k/aset bits index on?))
  (while (and (k/> (k/alength bits) 0) (not (k/aget bits (k/- (k/alength bits) 1))))
    (k/apop bits)))

(defn- update-bits!
  "Sets each bit from start up to end to (f index bit)."
  [bits start end f]
  (when (> (bit-index start) (bit-index end))
    (throw (IndexOutOfBoundsException. (str "fromIndex: " start " > toIndex: " end))))
  (loop [index (int start)]
    (when (< index end)
      (store-bit! bits index (f index (bit-at bits index)))
      (recur (inc index)))))

(defn- combine-bits! [bits other f]
  (update-bits! bits 0 (max (k/alength bits) (.length other)) (fn [index on?] (f on? (.get other index)))))

(defn- set-bit-indexes [bits]
  (filterv #(k/aget bits %) (range (k/alength bits))))

(defclass java.util.BitSet [bits] [Serializable]
  (get [_ index] (bit-at bits (bit-index index)))
  (set [_ index] (store-bit! bits (bit-index index) true))
  (set [this index value-or-end]
    (if (boolean? value-or-end)
      (store-bit! bits (bit-index index) value-or-end)
      (.set this index value-or-end true)))
  (set [_ start end on?] (update-bits! bits start end (fn [_ _] (boolean on?))))
  (clear [_] (set! bits (k/array)) nil)
  (clear [this index] (.set this index false))
  (clear [this start end] (.set this start end false))
  (flip [this index] (.set this index (not (.get this index))))
  (flip [_ start end] (update-bits! bits start end (fn [_ on?] (not on?))))
  (and [_ other] (combine-bits! bits other (fn [a b] (and a b))))
  (or [_ other] (combine-bits! bits other (fn [a b] (or a b))))
  (xor [_ other] (combine-bits! bits other (fn [a b] (not (k/= a b)))))
  (andNot [_ other] (combine-bits! bits other (fn [a b] (and a (not b)))))
  (intersects [_ other] (boolean (some #(.get other %) (set-bit-indexes bits))))
  (length [_] (k/alength bits))
  (isEmpty [_] (k/= 0 (k/alength bits)))
  (cardinality [_] (count (set-bit-indexes bits)))
  (nextSetBit [_ start]
    (loop [index (bit-index start)]
      (cond (k/>= index (k/alength bits)) -1 (k/aget bits index) index :else (recur (k/+ index 1)))))
  (nextClearBit [_ start]
    (loop [index (bit-index start)]
      (if (bit-at bits index) (recur (k/+ index 1)) index)))
  (previousSetBit [_ start]
    (loop [index (min (int start) (dec (k/alength bits)))]
      (if (or (k/< index 0) (k/aget bits index)) index (recur (k/- index 1)))))
  (clone [_] (k/make BitSet (k/aclone bits)))
  (equals [_ other]
    (and (instance? BitSet other) (= (set-bit-indexes bits) (set-bit-indexes (.-bits ^BitSet other)))))
  (hashCode [_]
    (let [words (reduce (fn [words index] (update words (quot index 64) (fnil bit-set 0) (rem index 64)))
                        {}
                        (set-bit-indexes bits))]
      (.hashCode (reduce-kv (fn [code place word] (bit-xor code (unchecked-multiply (long word) (long (inc place))))) 1234 words))))
  (toString [_] (host-listing "{" (map str (set-bit-indexes bits)) "}")))

(defn BitSet/new
  ([] (k/make BitSet (k/array)))
  ([_capacity] (k/make BitSet (k/array))))
