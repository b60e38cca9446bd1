(ns clojure.core)

(defn- convert-from!
  "Replaces each item of a raw array from start on by what the host function f gives for it, and returns the array."
  [items start f]
  (let [size (k/alength items)]
    (loop [index start]
      (when (k/< index size)
        (k/aset items index (k/call f (k/aget items index)))
        (recur (k/+ index 1))))
    items))

(defn- ^:inline convert-items! [items f]
  (convert-from! items 0 (unary-function f)))

(defn- map-array
  "A new raw array of f of each item of a raw array."
  [f items]
  (convert-items! (k/aclone items) f))

(defn- rows-from
  "A lazy seq of f of a new raw array of the first items of colls, then of the second, until one runs out.
  colls is a raw array, which it changes."
  [f colls]
  (lazy-seq
   (let [size (k/alength colls)
         row (k/new-array size)]
     (when (loop [at 0]
             (or (k/= at size)
                 (when-let [s (open-seq (k/aget colls at))]
                   (k/aset colls at s)
                   (recur (k/+ at 1)))))
       (loop [at 0]
         (when (k/< at size)
           (let [s (k/aget colls at)]
             (k/aset row at (seq-first s))
             (k/aset colls at (seq-rest s)))
           (recur (k/+ at 1))))
       (Cons. nil (k/call f row) (rows-from f colls))))))

(defn- columns-from
  "rows-from for a raw array of vectors, from an index up to end."
  [f vectors index end]
  (lazy-seq
   (when (k/< index end)
     (let [size (k/alength vectors)]
       (loop [row (k/new-array size), at 0]
         (if (k/< at size)
           (let [v (k/aget vectors at)] (recur (k/aset row at (vector-item v index)) (k/+ at 1)))
           (Cons. nil (k/call f row) (columns-from f vectors (k/+ index 1) end))))))))

(defn- map-rows
  "rows-from, which needs no seqs where every collection is a vector or a short string."
  [f colls]
  (if (every-item? [coll colls] (or (instance? PersistentVector coll) (and (k/string? coll) (k/< (k/text-size coll) 256))))
    (loop [at 0, end nil]
      (if (k/< at (k/alength colls))
        (let [coll (k/aget colls at)
              v (if (k/string? coll) (array->vector (chars-of coll)) coll)]
          (k/aset colls at v)
          (recur (k/+ at 1) (if (and end (k/< end (vector-size v))) end (vector-size v))))
        (columns-from f colls 0 end)))
    (rows-from f colls)))

(defn- rows
  "A lazy seq of seqs of the first items of colls, then the second items, until one runs out."
  [colls]
  (lazy-seq (map-rows (fn [row] (array-seq row 0)) (seq->array colls))))

(defn- shorter-size [xs ys]
  (if (k/< (vector-size xs) (vector-size ys)) (vector-size xs) (vector-size ys)))

(defn- ^{:returns :seq} map-from [f index coll]
  (lazy-seq
   (if (instance? ShortVector coll)
     (when (k/> (k/alength coll) 1)
       (ChunkedCons. nil (convert-from! (k/aclone coll) 1 f) 1 (k/alength coll) spent-seq))
     (with-chunk-or-item [x index coll]
       (let [items (convert-from! (block-items coll) 0 f)]
         (ChunkedCons. nil items 0 (k/alength items) (after-block coll map-from f nil)))
       (Cons. nil (k/call f x) (map-from f index coll))))))

(defn- map-two-from [f i j xs ys]
  (lazy-seq
   (let [xs (open-cursor i xs), ys (open-cursor j ys)]
     (when ys
       (with-item [x i xs]
         (with-item [y j ys]
           (Cons. nil (k/call f x y) (map-two-from f i j xs ys))))))))

(defn- ^:inline small-number? [x]
  (if (host-number? x) (k/< (k/* x x) 1e15) false))

(defn- first-of-two [x _] x)

(def ^:private quiet-functions
  "From functions of two arguments that have no effects, to the arguments for which they cannot throw."
  (let [table (k/table)]
    (k/table-put table (k/arity + 2) :small-numbers)
    (k/table-put table (k/arity - 2) :small-numbers)
    (k/table-put table (k/arity * 2) :small-numbers)
    (k/table-put table (k/arity = 2) :scalars)
    (k/table-put table (k/arity not= 2) :scalars)
    (k/table-put table first-of-two :any)
    (k/table-put table (k/arity list 2) :any)
    (k/table-put table (k/arity vector 2) :any)))

(defn- zip-quietly
  "Replaces the items of a raw array from start on by f of each and of the next of others, from index from.
  Returns where it stopped: at end, or before a pair that is outside the domain."
  [f domain items start end others from]
  (let [shift (k/- from start)
        numeric? (k/= domain :small-numbers)
        any? (k/= domain :any)]
    (loop [at start]
      (if (k/< at end)
        (let [x (k/aget items at), y (k/aget others (k/+ at shift))]
          (if (if numeric? (and (small-number? x) (small-number? y)) (or any? (and (k/scalar? x) (k/scalar? y))))
            (do (k/aset items at (k/call f x y)) (recur (k/+ at 1)))
            at))
        at))))

(defn- quiet-map-two-from
  "Nothing shows that a quiet function is called ahead of need, on the items that are at hand."
  [f domain xs ys]
  (lazy-seq
   (let [xs (open-cursor nil xs), ys (open-cursor nil ys)]
     (when (and xs ys)
       (let [^ItemRun xs (or (run-at-hand xs) (quick-source xs))
             ^ItemRun ys (or (run-at-hand ys) (quick-source ys))
             limit (if (and (instance? ItemRun xs) (instance? ItemRun ys))
                     (let [a (settled-size xs), b (settled-size ys)] (if (k/< a b) a b))
                     0)
             items (when (k/> limit 0) (k/aslice (.-array xs) (.-offset xs) (k/+ (.-offset xs) limit)))
             size (if items (zip-quietly f domain items 0 limit (.-array ys) (.-offset ys)) 0)]
         (if (k/> size 0)
           (make-run items 0 size (quiet-map-two-from f domain (run-after xs size) (run-after ys size)))
           (Cons. nil (k/call f (source-first xs) (source-first ys))
                  (quiet-map-two-from f domain (source-rest xs) (source-rest ys)))))))))

(defn- quiet-map-short-vectors [f domain xs ys]
  (lazy-seq
   (let [items (k/aclone xs)
         end (if (k/< (k/alength xs) (k/alength ys)) (k/alength xs) (k/alength ys))]
     (if (and (k/> end 1) (k/= end (zip-quietly f domain items 1 end ys 1)))
       (make-run items 1 end nil)
       (map-two-from f nil nil xs ys)))))

(defn- ^{:returns :seq} map-two [f xs ys]
  (if-let [domain (k/table-get quiet-functions f)]
    (if (and (instance? ShortVector xs) (instance? ShortVector ys))
      (quiet-map-short-vectors f domain xs ys)
      (quiet-map-two-from f domain xs ys))
    (map-two-from f nil nil xs ys)))

(defn- map-three-from [f i j k xs ys zs]
  (lazy-seq
   (let [xs (open-cursor i xs), ys (open-cursor j ys), zs (open-cursor k zs)]
     (when (and ys zs)
       (with-item [x i xs]
         (with-item [y j ys]
           (with-item [z k zs]
             (Cons. nil (f x y z) (map-three-from f i j k xs ys zs)))))))))

(defn- ^:transparent mapping [f]
  (fn [rf]
    (let [step (step-of rf)
          convert (unary-function f)
          map-step (fn [acc x] (step acc (k/call convert x)))]
      (remember-step (fn
                       ([] (rf))
                       ([acc] (rf acc))
                       ([acc x] (map-step acc x))
                       ([acc x & more] (step acc (apply f x more))))
                     map-step))))

(defn ^:lazy ^{:returns :seq} map
  "A lazy seq of f applied to the first item of each collection, then to the second, until one runs out.
  With no collection, a transducer."
  {:types [([(fn a r) (items a)] (coll r)) ([(fn a b r) (items a) (items b)] (coll r))]
   :fold (fn ([f coll] (by-chunks (map f) coll))
             ([f xs ys] (side-by-side f xs ys))
             ([f xs ys zs] (side-by-side f xs ys zs)))}
  (^:transducer [^:called f] (mapping f))
  ([^:unary f coll] (map-from (unary-function f) nil coll))
  ([^:binary f ^:walked xs ^:walked ys] (map-two (binary-function f) xs ys))
  ([^:ternary f ^:walked xs ^:walked ys ^:walked zs] (map-three-from (k/arity f 3) nil nil nil xs ys zs))
  ([^:called f xs ys zs & colls]
   (lazy-seq (map-rows (if (k/= f vector) array->vector (fn [row] (apply-to f (array-seq row 0))))
                       (push-items (k/array xs ys zs) colls)))))

(defn- list-items [list]
  (loop [items (k/array), ^PersistentList cell list]
    (if cell (recur (append! items (.-head cell)) (.-tail cell)) items)))

(defn- map-pairs
  "A raw array of f of the items of two vectors at each index."
  [f xs ys]
  (let [size (shorter-size xs ys)
        results (vector-slice xs 0 size)
        others (vector-slice ys 0 size)]
    (loop [index 0]
      (when (k/< index size)
        (k/aset results index (k/call f (k/aget results index) (k/aget others index)))
        (recur (k/+ index 1))))
    results))

(defn- map-triples
  "The same, for three short vectors."
  [f xs ys zs]
  (loop [results (k/array), slot 1]
    (if (and (k/< slot (k/alength xs)) (k/< slot (k/alength ys)) (k/< slot (k/alength zs)))
      (recur (k/aset results (k/- slot 1) (f (k/aget xs slot) (k/aget ys slot) (k/aget zs slot))) (k/+ slot 1))
      results)))

(defn- ^:template known-pair? [v]
  (and (k/known-vector? v) (k/= (k/size v) 2) (k/has-part? v 0) (k/has-part? v 1)))

(defn- ^:template short-pair? [v]
  (and (instance? ShortVector v) (k/= (k/alength v) 3)))

(defn- ^:template both-pairs? [xs ys]
  (cond
    (known-pair? xs) (or (known-pair? ys) (short-pair? ys))
    (known-pair? ys) (short-pair? xs)
    :else (and (short-pair? xs) (short-pair? ys))))

(defn- ^:template pair-part [v index]
  (if (known-pair? v) (k/part v index) (k/aget v (k/+ index 1))))

(defn- ^{:pure :collection} mapv-two
  {:types [([(fn a b r) (items a) (items b)] (vector r))]}
  [^:binary f ^:walked xs ^:walked ys]
  (let [f (binary-function f)]
    (cond
      (and (instance? ShortVector xs) (instance? ShortVector ys) (k/= (k/alength xs) (k/alength ys)))
      (let [end (k/alength xs)]
        (cond
          (k/= end 3) [(k/call f (k/aget xs 1) (k/aget ys 1)) (k/call f (k/aget xs 2) (k/aget ys 2))]
          (k/= end 4) [(k/call f (k/aget xs 1) (k/aget ys 1)) (k/call f (k/aget xs 2) (k/aget ys 2))
                       (k/call f (k/aget xs 3) (k/aget ys 3))]
          (k/= end 1) []
          :else (loop [results (k/aclone xs), slot 1]
                  (if (k/< slot end)
                    (recur (k/aset results slot (k/call f (k/aget xs slot) (k/aget ys slot))) (k/+ slot 1))
                    (k/freeze results)))))

      (and (instance? PersistentVector xs) (instance? PersistentVector ys)) (array->vector (map-pairs f xs ys))
      :else (array->vector (seq->array (map-two f xs ys))))))

(defn ^{:pure :collection} mapv
  "Like map, but gives a vector at once."
  {:types [([(fn a r) (items a)] (vector r)) ([(fn a b r) (items a) (items b)] (vector r))]
   :when-known (fn ([f coll]
                    (if (worth-looping? f coll)
                      (collect (fn [items x] (k/apush items (f x))) (reducible-items coll))
                      (k/as-written)))
                   ([f xs ys]
                    (cond
                      (not (and (k/repeats?) (k/known-function? f))) (k/as-written)
                      (both-pairs? xs ys) [(f (pair-part xs 0) (pair-part ys 0)) (f (pair-part xs 1) (pair-part ys 1))]
                      :else (mapv-two f xs ys))))}
  ([^:unary f coll]
   (let [f (unary-function f)]
     (if (and (instance? ShortVector coll) (k/> (k/alength coll) 1))
       (k/freeze (convert-from! (k/aclone coll) 1 f))
       (array->vector (cond
                        (instance? PersistentVector coll) (convert-from! (copy-items coll) 0 f)
                        (instance? PersistentList coll) (convert-from! (list-items coll) 0 f)
                        :else (reduce (fn [items x] (append! items (k/call f x))) (k/array) coll))))))
  ([^:binary f ^:walked xs ^:walked ys] (mapv-two f (k/forward xs) (k/forward ys)))
  ([^:ternary f xs ys zs]
   (array->vector (if (and (instance? ShortVector xs) (instance? ShortVector ys) (instance? ShortVector zs))
                    (map-triples (k/arity f 3) xs ys zs)
                    (seq->array (map f xs ys zs)))))
  ([^:called f xs ys zs & colls] (into [] (apply map f xs ys zs colls))))

(defn- ^:transparent with-index
  "A function of one argument that calls f with the number of earlier calls and that argument."
  [f]
  (let [calls (k/array 0)
        f (binary-function f)]
    (fn [x]
      (let [index (k/aget calls 0)]
        (k/aset calls 0 (k/+ index 1))
        (k/call f index x)))))

(defn- map-indexed-chunk [f number ^BlockSeq block]
  (let [items (block-items block)
        size (k/alength items)]
    (loop [at 0]
      (when (k/< at size)
        (k/aset items at (k/call f (k/+ number at) (k/aget items at)))
        (recur (k/+ at 1))))
    items))

(defn- ^{:returns :seq} map-indexed-from [f number index coll]
  (lazy-seq
   (with-chunk-or-item [x index coll]
     (let [items (map-indexed-chunk f number coll)]
       (prepend-array items (after-block coll map-indexed-from f (k/+ number (k/alength items)) nil)))
     (Cons. nil (k/call f number x) (map-indexed-from f (k/+ number 1) index coll)))))

(defn ^:lazy ^{:returns :seq} map-indexed
  "A lazy seq of (f index item) for the items of coll. With no collection, a transducer."
  {:types [([(fn natural a r) (items a)] (coll r))]
   :fold (fn [f coll] (by-chunks (map-indexed f) coll))}
  (^:transducer [^:called f] (fn [rf] ((map (with-index f)) rf)))
  ([^:binary f coll] (map-indexed-from (binary-function f) 0 nil coll)))

(defn replace
  "Swaps each item of coll that is a key of replacements for its value. Gives a vector for a vector, otherwise
  a lazy seq. With no collection, a transducer."
  ([replacements] (map (replacer replacements)))
  ([replacements coll]
   (if (vector? coll)
     (reduce (fn [result index]
               (if-let [entry (find replacements (nth result index))]
                 (assoc result index (val entry))
                 result))
             coll
             (range (count coll)))
     (map (replacer replacements) coll))))

(defn- replacer [replacements]
  (fn [x]
    (if-let [entry (find replacements x)]
      (val entry)
      x)))

(defn- reductions-from [f acc index coll]
  (lazy-seq
   (with-item [x index coll]
     (let [acc (k/call f acc x)]
       (if (reduced? acc)
         (list (unreduced acc))
         (Cons. nil acc (reductions-from f acc index coll)))))))

(defn- ^:template accumulating
  "Each result of reducing coll with f. The raw array latest has the one so far, and whether there is one."
  [f latest coll]
  (until-done (fn [step]
                (fn [acc x]
                  (let [result (if (k/aget latest 1) (f (k/aget latest 0) x) (do (k/aset latest 1 true) x))
                        item (unreduced result)
                        _ (k/aset latest 0 item)
                        acc (step acc item)]
                    (if (reduced? result) (ensure-reduced acc) acc))))
              coll))

(defn ^:pure ^{:returns :seq} reductions
  "A lazy seq of the successive results of reducing coll with f, starting with init or the first item."
  {:fold (fn ([f coll]
              (fn [step acc _]
                (let [latest (k/array nil false)
                      acc ((accumulating f latest coll) step acc nil)]
                  (cond
                    (k/aget latest 1) acc
                    (k/lacks-arity? f 0) (arity-error "fn" 0)
                    :else (step acc (f))))))
             ([f init coll]
              (if (k/known-as? (reduced? init) false)
                (fn [step acc _]
                  (let [acc (step acc init)]
                    (if (k/may-stop (reduced? acc)) acc ((accumulating f (k/array init true) coll) step (k/ordinary acc) nil))))
                (k/as-written))))}
  ([^:called f coll]
   (lazy-seq
    (if-let [s (seq coll)]
      (reductions f (first s) (rest s))
      (list (f)))))
  ([^:binary f init coll]
   (if (reduced? init)
     (list (unreduced init))
     (Cons. nil init (reductions-from (binary-function f) init nil coll)))))
