;; Sorting in the order of compare, without calling it. Host keys are numbers, strings, characters or keywords
;; without a namespace, all of one kind, which the host orders itself.
(ns clojure.core)

(defn- ^:inline plain-keyword? [x]
  (if (k/keyword? x) (nil? (k/aget (parts-of x) 0)) false))

(defn- ^:inline host-order [a b]
  (if (k/precedes? a b) -1 (if (k/precedes? b a) 1 0)))

;; Janet orders text by code point, and the JVM by UTF-16 unit. They agree where either side is ASCII.
(defn- ^:inline ordered-alike? [a b]
  (if (k/= (k/unit-at a 0) (k/unit-at b 0)) (k/ascii? a) (k/< (or (k/unit-at a 0) 0) 128)))

(defn- natural-order
  "A number with the sign of (compare a b)."
  [a b]
  (cond
    (host-number? a) (if (host-number? b) (host-order a b) (compare a b))
    (or (instance? ShortVector a) (instance? MapEntry a))
    (if (and (k/= (k/tag a) (k/tag b)) (k/= (k/alength a) (k/alength b)))
      (loop [slot 1]
        (if (k/< slot (k/alength a))
          (let [x (k/aget a slot)
                y (k/aget b slot)
                order (if (and (host-number? x) (host-number? y)) (k/- x y) (natural-order x y))]
            (cond (k/< order 0) -1, (k/> order 0) 1, :else (recur (k/+ slot 1))))
          0))
      (compare a b))

    (cond
      (k/string? a) (and (k/string? b) (ordered-alike? a b))
      (k/char? a) (k/char? b)
      :else (and (plain-keyword? a) (plain-keyword? b) (ordered-alike? a b)))
    (host-order a b)

    :else (compare a b)))

(defmacro ^:private every-item? [[x items] test]
  `(loop [index# 0]
     (if (jolt.kernel/< index# (jolt.kernel/alength ~items))
       (let [~x (jolt.kernel/aget ~items index#)]
         (if ~test (recur (jolt.kernel/+ index# 1)) false))
       true)))

(defn- host-keys? [keys numbers-only?]
  (let [model (k/aget keys 0)]
    (cond
      (k/number? model) (every-item? [x keys] (host-number? x))
      numbers-only? false
      (k/string? model) (and (every-item? [x keys] (k/string? x)) (k/host-ordered? keys))
      (k/char? model) (every-item? [x keys] (k/char? x))
      :else (and (every-item? [x keys] (plain-keyword? x)) (k/host-ordered? keys)))))

(defn- insert-host-keys! [keys start end]
  (loop [index (k/+ start 1)]
    (when (k/< index end)
      (let [x (k/aget keys index)]
        (loop [slot index]
          (let [before (k/- slot 1)]
            (if (and (k/>= before start) (k/precedes? x (k/aget keys before)))
              (do (k/aset keys slot (k/aget keys before)) (recur before))
              (k/aset keys slot x)))))
      (recur (k/+ index 1)))))

(defn- insert-by-host-keys!
  "Stably sorts a few items together with their keys."
  [items keys descending?]
  (loop [index 1]
    (if (k/< index (k/alength keys))
      (let [key (k/aget keys index), x (k/aget items index)]
        (loop [slot index]
          (let [before (k/- slot 1), other (k/at keys before)]
            (if (and other (if descending? (k/precedes? other key) (k/precedes? key other)))
              (do (k/aset keys slot other) (k/aset items slot (k/aget items before)) (recur before))
              (do (k/aset keys slot key) (k/aset items slot x)))))
        (recur (k/+ index 1)))
      items)))

(defn- partition-host-keys!
  "Moves the lesser keys before the greater, and returns where the greater start. Neither part is empty."
  [keys start end]
  ;; The pivot is picked as if at random, so that no regular input takes quadratic time.
  (let [pivot (k/aget keys (k/+ start (k/mod (k/* end 1000003) (k/- (k/- end start) 1))))]
    (loop [low start, high (k/- end 1)]
      (let [x (k/aget keys low)]
        (if (k/precedes? x pivot)
          (recur (k/+ low 1) high)
          (let [high (loop [high high] (if (k/precedes? pivot (k/aget keys high)) (recur (k/- high 1)) high))]
            (if (k/< low high)
              (do (k/aset (k/aset keys low (k/aget keys high)) high x)
                  (recur (k/+ low 1) (k/- high 1)))
              (k/+ high 1))))))))

(defn- sort-host-keys!
  "A quicksort. It need not be stable, since equal host keys cannot be told apart."
  [keys start end]
  (if (k/< (k/- end start) 10)
    (do (insert-host-keys! keys start end) keys)
    (let [middle (partition-host-keys! keys start end)]
      (sort-host-keys! keys start middle)
      (recur keys middle end))))

(defn- reverse-array! [items]
  (loop [low 0, high (k/- (k/alength items) 1)]
    (if (k/< low high)
      (let [x (k/aget items low)]
        (k/aset (k/aset items low (k/aget items high)) high x)
        (recur (k/+ low 1) (k/- high 1)))
      items)))

(defn- arrange-host-keys! [keys comparator]
  (sort-host-keys! keys 0 (k/alength keys))
  (if (k/= comparator >) (reverse-array! keys) keys))

(defn- group-indexes
  "Fills the raw table groups with the index, or raw array of indexes, that each key has, and returns a raw array of the
  distinct keys. column is nil for whole keys, or an index into each. Returns nil for a key that is no host key."
  [groups indexes keys column]
  (loop [at 0, distinct (k/array)]
    (if (k/< at (k/alength indexes))
      (let [index (k/aget indexes at)
            x (if column (nth (k/aget keys index) column) (k/aget keys index))]
        (when-let [key (cond
                         (k/scalar? x) (when (k/= x x) x)
                         (k/= (k/tag x) Double) (k/+ (.-value ^Double x) 0))]
          (if-let [group (k/table-get groups key)]
            (if (k/number? group) (k/table-put groups key (k/array group index)) (k/apush group index))
            (do (k/table-put groups key index) (k/apush distinct key)))
          (recur (k/+ at 1) distinct)))
      distinct)))

(defn- push-in-key-order
  "Appends indexes to sorted in the stable order of their keys, which are vectors of `width` items that agree before
  column, unless both are nil. comparator is compare, < or >."
  [sorted indexes keys comparator column width]
  (let [groups (when (k/> (k/alength indexes) 6) (k/table))
        distinct (when groups (group-indexes groups indexes keys column))
        next-column (when (and column (k/< (k/+ column 1) width)) (k/+ column 1))]
    (if (and distinct (host-keys? distinct (k/not (k/= comparator compare))))
      (let [distinct (arrange-host-keys! distinct comparator)]
        (loop [at 0]
          (when (k/< at (k/alength distinct))
            (let [group (k/table-get groups (k/aget distinct at))]
              (cond
                (k/number? group) (k/apush sorted group)
                next-column (push-in-key-order sorted group keys comparator next-column width)
                :else (k/aconcat sorted group)))
            (recur (k/+ at 1))))
        sorted)
      (k/aconcat sorted (merge-sort indexes keys comparator)))))

(defn- vector-width [x]
  (cond
    (instance? PersistentVector x) (vector-size x)
    (instance? MapEntry x) 2))

(defn- indexes-in-key-order [indexes keys comparator]
  (let [width (vector-width (k/aget keys 0))]
    (if (and width (k/> width 0) (k/= comparator compare) (every-item? [x keys] (k/= width (vector-width x))))
      (push-in-key-order (k/array) indexes keys comparator 0 width)
      (push-in-key-order (k/array) indexes keys comparator nil nil))))
