;; Tim Peters' adaptive merge sort. It asks the comparator what the JVM asks, in the same order, so the two agree even
;; on a comparator that is inconsistent or has effects. An order is a host function that gives a number, as compare does.
(ns clojure.core)

(defn- run-end!
  "Where the items that are in order from start end. A strictly descending run is turned round."
  [order items start]
  (let [size (k/alength items)]
    (if (k/= (k/+ start 1) size)
      size
      (let [descending? (k/< (k/call order (k/aget items (k/+ start 1)) (k/aget items start)) 0)
            end (loop [at (k/+ start 2)]
                  (if (and (k/< at size)
                           (k/= descending? (k/< (k/call order (k/aget items at) (k/aget items (k/- at 1))) 0)))
                    (recur (k/+ at 1))
                    at))]
        (when descending? (copy-over! items start (reverse-array! (k/aslice items start end))))
        end))))

(defn- copy-over! [target start items]
  (loop [at 0]
    (when (k/< at (k/alength items))
      (k/aset target (k/+ start at) (k/aget items at))
      (recur (k/+ at 1)))))

(defn- extend-run!
  "Sorts the items from start up to end, by inserting those from `from` on among the earlier ones."
  [order items start from end]
  (let [sorted (k/aslice items start from)]
    (loop [at from]
      (when (k/< at end)
        (let [x (k/aget items at)]
          (loop [low 0, high (k/alength sorted)]
            (if (k/< low high)
              (let [middle (k/shift-right (k/+ low high) 1)]
                (if (k/< (k/call order x (k/aget sorted middle)) 0) (recur low middle) (recur (k/+ middle 1) high)))
              (k/ainsert sorted low x))))
        (recur (k/+ at 1))))
    (copy-over! items start sorted)))

(defn- gallop
  "How many of the sorted items from start up to end belong before x. The search leaps from one end, and then halves."
  [order x after-equals? items start end from-start?]
  (let [least (if after-equals? 0 1)
        origin (if from-start? start (k/- end 1))
        rightwards? (k/>= (k/call order x (k/aget items origin)) least)
        step (if rightwards? 1 -1)
        reach (if rightwards? (k/- end origin) (k/+ (k/- origin start) 1))]
    (loop [passed 0, leap 1]
      (if (and (k/< leap reach) (k/= rightwards? (k/>= (k/call order x (k/aget items (k/+ origin (k/* step leap)))) least)))
        (recur leap (k/+ (k/* leap 2) 1))
        (let [near (k/+ origin (k/* step passed))
              far (k/+ origin (k/* step (if (k/< leap reach) leap reach)))]
          (loop [low (k/+ (if rightwards? near far) 1), high (if rightwards? far near)]
            (if (k/< low high)
              (let [middle (k/shift-right (k/+ low high) 1)]
                (if (k/>= (k/call order x (k/aget items middle)) least) (recur (k/+ middle 1) high) (recur low middle)))
              (k/- low start))))))))

;; Two neighbouring runs, copied to spare, on their way back into items: from the front for a step of 1, and from the
;; back for -1. i and j are the next indexes in each. The merge ends when one reaches its stop, which spares the
;; shorter run its last item. patience is how many wins in a row start a gallop.
(defclass jolt.Merge [order items spare step i i-stop j j-stop to patience] []
  (isOver [_] (or (k/>= (k/* step (k/- i i-stop)) 0) (k/>= (k/* step (k/- j j-stop)) 0)))
  (move [_ from-first? n]
    (loop [n n]
      (when (k/> n 0)
        (k/aset items to (k/aget spare (if from-first? i j)))
        (if from-first? (set! i (k/+ i step)) (set! j (k/+ j step)))
        (set! to (k/+ to step))
        (recur (k/- n 1)))))
  (alternate [_]
    (let [order order, items items, spare spare, step step, forwards? (k/= step 1)]
      ;; A streak of the first run is positive.
      (loop [x i, y j, at to, streak 0]
        (cond
          (or (k/= x i-stop) (k/= y j-stop) (k/>= (k/* streak streak) (k/* patience patience)))
          (do (set! i x) (set! j y) (set! to at))

          (k/= forwards? (k/< (k/call order (k/aget spare y) (k/aget spare x)) 0))
          (do (k/aset items at (k/aget spare y))
              (recur x (k/+ y step) (k/+ at step) (if (k/< streak 0) (k/- streak 1) -1)))

          :else (do (k/aset items at (k/aget spare x))
                    (recur (k/+ x step) y (k/+ at step) (if (k/> streak 0) (k/+ streak 1) 1)))))))
  ;; Moves all that one run has ahead of the other's next item, and then that. Gives how many, or nil at the end.
  (leap [this in-first? middle]
    (let [forwards? (k/= step 1)
          next-index (if in-first? i j)
          start (cond forwards? next-index, in-first? 0, :else middle)
          end (cond (not forwards?) (k/+ next-index 1), in-first? middle, :else (k/alength spare))
          before (gallop order (k/aget spare (if in-first? j i)) in-first? spare start end forwards?)
          n (if forwards? before (k/- (k/- end start) before))]
      (.move this in-first? n)
      (when-not (.isOver this)
        (.move this (not in-first?) 1)
        (when-not (.isOver this) n))))
  (complete [this middle]
    (let [forwards? (k/= step 1)]
      (.move this (not forwards?) 1)
      (loop [galloping? false]
        (when-not (.isOver this)
          (if galloping?
            (when-let [a (.leap this true middle)]
              (when-let [b (.leap this false middle)]
                (set! patience (k/- patience 1))
                (when (and (k/< a 7) (k/< b 7)) (set! patience (k/+ (if (k/< patience 0) 0 patience) 2)))
                (recur (or (k/>= a 7) (k/>= b 7)))))
            (do (.alternate this) (recur true)))))
      (let [first-left (k/* step (k/- i-stop i))
            second-left (k/* step (k/- j-stop j))]
        (when (or (k/< first-left 0) (k/< second-left 0))
          (throw (IllegalArgumentException. "Comparison method violates its general contract!")))
        (.move this (not forwards?) (if forwards? second-left first-left))
        (.move this forwards? (k/+ (if forwards? first-left second-left) 1))
        (if (k/< patience 1) 1 patience)))))

(defn- merge-runs!
  "Merges the runs on either side of middle, less the items that are in place already. Gives the new patience."
  [order items start middle end patience]
  (let [start (k/+ start (gallop order (k/aget items middle) true items start middle true))
        end (if (k/= start middle) middle (k/+ middle (gallop order (k/aget items (k/- middle 1)) false items middle end false)))
        spare (k/aslice items start end)
        split (k/- middle start)
        size (k/- end start)]
    (cond
      (k/= end middle) patience
      (k/<= split (k/- size split)) (.complete (Merge. order items spare 1 0 (k/- split 1) split size start patience) split)
      :else (.complete (Merge. order items spare -1 (k/- split 1) -1 (k/- size 1) split (k/- end 1) patience) split))))

(defn- next-merge
  "Which of the bounds between the runs so far to merge across, or nil while the runs shrink fast enough."
  [bounds finished?]
  (let [top (k/- (k/alength bounds) 1)
        size (fn [depth] (when (k/< depth top) (k/- (k/aget bounds (k/- top depth)) (k/aget bounds (k/- (k/- top depth) 1)))))
        a (size 0), b (size 1), c (size 2), d (size 3)]
    (cond
      (nil? b) nil
      (or finished? (and c (k/<= c (k/+ b a))) (and d (k/<= d (k/+ c b)))) (k/- top (if (and c (k/< c a)) 2 1))
      (k/<= b a) (k/- top 1))))

(defn- merge-pending! [order items bounds finished? patience]
  (if-let [at (next-merge bounds finished?)]
    (let [patience (merge-runs! order items (k/aget bounds (k/- at 1)) (k/aget bounds at) (k/aget bounds (k/+ at 1)) patience)]
      (recur order items (k/aremove bounds at) finished? patience))
    patience))

(defn- shortest-run [size]
  (loop [n size, odd 0]
    (if (k/< n 32) (k/+ n odd) (recur (k/shift-right n 1) (k/bit-or odd (k/bit-and n 1))))))

(defn- merge-sort!
  "Stably sorts a raw array of one or more items, and returns it."
  [order items]
  (let [size (k/alength items)
        shortest (shortest-run size)]
    (loop [start 0, bounds (k/array 0), patience 7]
      (let [sorted-end (run-end! order items start)
            wanted (if (k/< (k/+ start shortest) size) (k/+ start shortest) size)
            end (if (k/< sorted-end wanted) (do (extend-run! order items start sorted-end wanted) wanted) sorted-end)]
        (if (k/= (k/- end start) size)
          items
          (let [patience (merge-pending! order items (k/apush bounds end) false patience)]
            (if (k/< end size)
              (recur end bounds patience)
              (do (merge-pending! order items bounds true patience) items))))))))
