;; Writes a block of DEFLATE in the shortest of its three forms.
;; A symbol in a block is a literal octet, or 512 times a distance plus a length.
(ns jolt.zip)

(defn- put-bits! [^Deflater z value width]
  (loop [bits (k/bit-or (.-bits z) (k/shift-left value (.-bit-count z)))
         held (k/+ (.-bit-count z) width)]
    (if (k/>= held 8)
      (do (k/push-octet (.-output z) bits)
          (recur (k/shift-right bits 8) (k/- held 8)))
      (do (set! (.-bits z) bits)
          (set! (.-bit-count z) held)))))

(defn- pad-to-octet! [^Deflater z]
  (put-bits! z 0 (k/mod (k/- 8 (.-bit-count z)) 8)))

(defn- symbols-by-value
  "For each value, the index of the last base that is not above it."
  [bases most]
  (let [symbols (k/filled-array (k/aget bases 0) 0)]
    (dotimes [index (k/alength bases)]
      (k/aconcat symbols (k/filled-array (max 0 (k/- (min (or (k/at bases (k/+ index 1)) most) most) (k/alength symbols))) index)))
    symbols))

(def ^:private length-symbols (symbols-by-value (k/aslice length-bases 0 29) 259))
(def ^:private distance-symbols (symbols-by-value distance-bases 32769))

(defn- sift-down! [heap lighter? start]
  (let [node (k/aget heap start)]
    (loop [at start]
      (let [left (k/+ (k/* at 2) 1)
            right (k/at heap (k/+ left 1))
            child (if (and right (lighter? right (k/aget heap left))) (k/+ left 1) left)]
        (if (and (k/at heap child) (not (lighter? node (k/aget heap child))))
          (do (k/aset heap at (k/aget heap child)) (recur child))
          (k/aset heap at node))))))

(defn- huffman-tree
  "Joins the two lightest nodes until one is left. Gives each node's parent, and the nodes in the order of joining."
  [counts]
  (let [weights (k/aclone counts)
        heights (k/filled-array (k/alength counts) 0)
        heap (raw (filter (fn [symbol] (k/> (k/aget counts symbol) 0)) (range (k/alength counts))))
        lighter? (fn [a b]
                   (if (k/= (k/aget weights a) (k/aget weights b))
                     (k/<= (k/aget heights a) (k/aget heights b))
                     (k/< (k/aget weights a) (k/aget weights b))))
        parents (k/table)
        joined (k/array)]
    ;; A code needs two symbols.
    (while (k/< (k/alength heap) 2)
      (let [only (or (k/at heap 0) -1)
            added (if (k/< only 2) (k/+ only 1) 0)]
        (k/aset weights added 1)
        (k/apush heap added)))
    (doseq [at (range (k/- (k/div (k/alength heap) 2) 1) -1 -1)]
      (sift-down! heap lighter? at))
    (while (k/> (k/alength heap) 1)
      (let [a (k/aget heap 0)
            last-node (k/apop heap)
            b (k/aget (sift-down! (k/aset heap 0 last-node) lighter? 0) 0)
            parent (k/alength weights)]
        (k/apush weights (k/+ (k/aget weights a) (k/aget weights b)))
        (k/apush heights (k/+ 1 (max (k/aget heights a) (k/aget heights b))))
        (k/table-put (k/table-put parents a parent) b parent)
        (k/apush (k/apush joined a) b)
        (sift-down! (k/aset heap 0 parent) lighter? 0)))
    [parents (clojure.core/array->vector joined)]))

(defn- shorten-widths!
  "Mends widths that were cut down to widest, by making other codes longer. leaves has the rarest symbols first."
  [widths leaves widest]
  (let [tally (reduce (fn [tally leaf] (let [width (k/aget widths leaf)] (increment! tally width)))
                      (k/filled-array (k/+ widest 1) 0) leaves)
        add! (fn [width n] (k/aset tally width (k/+ (k/aget tally width) n)))
        excess (k/- (reduce + (map (fn [leaf] (k/shift-left 1 (k/- widest (k/aget widths leaf)))) leaves)) (k/shift-left 1 widest))]
    (when (k/> excess 0)
      (dotimes [_ excess]
        (let [width (first (filter (fn [width] (k/> (k/aget tally width) 0)) (range (k/- widest 1) 0 -1)))]
          (add! width -1)
          (add! (k/+ width 1) 2)
          (add! widest -1)))
      (dorun (map (fn [leaf width] (k/aset widths leaf width))
                  leaves
                  (mapcat (fn [width] (repeat (k/aget tally width) width)) (range widest 0 -1)))))))

(defn- huffman-widths
  "The width of each symbol's code, up to the last symbol that has one."
  [counts widest]
  (let [[parents joined] (huffman-tree counts)
        leaves (filterv (fn [node] (k/< node (k/alength counts))) joined)
        widths (k/filled-array (k/+ (k/alength counts) (count leaves)) 0)]
    (doseq [node (rseq joined)]
      (k/aset widths node (min widest (k/+ 1 (k/aget widths (k/table-get parents node))))))
    (shorten-widths! widths leaves widest)
    (k/aslice widths 0 (k/+ 1 (reduce max leaves)))))

(defn- run-symbols
  "The header's symbols for so many equal widths. Each is [symbol count]."
  [width times]
  (lazy-seq
   (let [size (min times 138)
         repeats (fn repeats [times]
                   (if (k/< times 3) (repeat times [width 1]) (cons [16 (min times 6)] (repeats (k/- times (min times 6))))))]
     (cond
       (k/> width 0) (cons [width 1] (repeats (k/- times 1)))
       (k/< size 3) (repeat size [0 1])
       :else (cons [(if (k/> size 10) 18 17) size] (run-symbols 0 (k/- times size)))))))

(defn- header-symbols [widths]
  (mapcat (fn [run] (run-symbols (first run) (count run)))
          (partition-by identity (clojure.core/array->vector (k/aclone widths)))))

(defn- coded-size
  "The bits that counted symbols take. Those from first-extra on have extra bits."
  [counts widths extras first-extra]
  (reduce (fn [size symbol]
            (k/+ size (k/* (k/aget counts symbol) (k/+ (or (k/at widths symbol) 0) (or (k/at extras (k/- symbol first-extra)) 0)))))
          0 (range (k/alength counts))))

(defn- code-header
  "The size in bits of the header for two codes, and a function that writes it."
  [literal-widths distance-widths]
  (let [symbols (concat (header-symbols literal-widths) (header-symbols distance-widths))
        counts (reduce (fn [counts [symbol]] (increment! counts symbol)) (k/filled-array 19 0) symbols)
        widths (huffman-widths counts 7)
        ordered (mapv (fn [index] (or (k/at widths (k/aget header-order index)) 0)) (range 19))
        listed (subvec ordered 0 (max 4 (count (drop-while zero? (rseq ordered)))))]
    [(+ 14 (* 3 (count listed)) (coded-size counts widths run-extras 16))
     (fn [z]
       (put-bits! z (k/- (k/alength literal-widths) 257) 5)
       (put-bits! z (k/- (k/alength distance-widths) 1) 5)
       (put-bits! z (k/- (count listed) 4) 4)
       (doseq [width listed] (put-bits! z width 3))
       (let [codes (canonical-codes widths)]
         (doseq [[symbol times] symbols]
           (put-bits! z (k/aget codes symbol) (k/aget widths symbol))
           (when (k/>= symbol 16)
             (put-bits! z (k/- times (k/aget run-bases (k/- symbol 16))) (k/aget run-extras (k/- symbol 16)))))))]))

(defn- put-symbols! [z symbols literal-widths distance-widths]
  (let [literal-codes (canonical-codes literal-widths)
        distance-codes (canonical-codes distance-widths)]
    (dotimes [index (k/alength symbols)]
      (let [symbol (k/aget symbols index)]
        (if (k/< symbol 512)
          (put-bits! z (k/aget literal-codes symbol) (k/aget literal-widths symbol))
          (let [length (k/bit-and symbol 511), by-length (k/aget length-symbols length)
                distance (k/shift-right symbol 9), by-distance (k/aget distance-symbols distance)
                width (k/aget literal-widths (k/+ by-length 257))]
            (put-bits! z (k/+ (k/aget literal-codes (k/+ by-length 257)) (k/shift-left (k/- length (k/aget length-bases by-length)) width))
                       (k/+ width (k/aget length-extras by-length)))
            (put-bits! z (k/aget distance-codes by-distance) (k/aget distance-widths by-distance))
            (put-bits! z (k/- distance (k/aget distance-bases by-distance)) (k/aget distance-extras by-distance))))))))

(defn- put-stored! [^Deflater z octets start end last?]
  (put-bits! z (if last? 1 0) 3)
  (pad-to-octet! z)
  (-> (.-output z) (push-little (k/- end start) 2) (push-little (k/- 0xFFFF (k/- end start)) 2) (append-octets octets start end)))

(defn- put-block!
  "Writes symbols, which stand for the octets from start up to end. A negative start means that those are gone."
  [z symbols octets start end last?]
  (let [literal-counts (k/filled-array 286 0)
        distance-counts (k/filled-array 30 0)]
    (k/apush symbols 256)
    (dotimes [index (k/alength symbols)]
      (let [symbol (k/aget symbols index)]
        (if (k/< symbol 512)
          (increment! literal-counts symbol)
          (let [by-length (k/+ 257 (k/aget length-symbols (k/bit-and symbol 511)))
                by-distance (k/aget distance-symbols (k/shift-right symbol 9))]
            (increment! literal-counts by-length)
            (increment! distance-counts by-distance)))))
    (let [literal-widths (huffman-widths literal-counts 15)
          distance-widths (huffman-widths distance-counts 15)
          [header-size put-header!] (code-header literal-widths distance-widths)
          size-with (fn [header-size literal-widths distance-widths]
                      (k/div (+ 10 header-size (coded-size literal-counts literal-widths length-extras 257)
                                (coded-size distance-counts distance-widths distance-extras 0))
                             8))
          own-size (size-with header-size literal-widths distance-widths)
          fixed-size (size-with 0 fixed-literal-widths fixed-distance-widths)]
      (cond
        (and (k/>= start 0) (k/<= (k/+ (k/- end start) 4) (min own-size fixed-size 0xFFFF))) (put-stored! z octets start end last?)
        (k/<= fixed-size own-size) (do (put-bits! z (if last? 3 2) 3)
                                       (put-symbols! z symbols fixed-literal-widths fixed-distance-widths))
        :else (do (put-bits! z (if last? 5 4) 3)
                  (put-header! z)
                  (put-symbols! z symbols literal-widths distance-widths))))))
