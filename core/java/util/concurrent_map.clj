;; ConcurrentHashMap sizes and splits its bins in its own way, holds no nil, and may change while it is walked.
(ns clojure.core)

(definterface java.util.concurrent.ConcurrentMap [Map])

(defclass java.util.concurrent.ConcurrentHashMap [] [HashTable ConcurrentMap]
  (put [this key val] (put-in-table! this (non-null key) (non-null val) false))
  (putComputed [this key val] (.put this key val))
  (startComputing [_] nil)
  (checkComputed [_ _] nil)
  (addNode [this node _]
    (add-to-bin! this node false)
    (when (k/>= size threshold) (grow-bins! this)))
  (makeRoom [this added]
    (when (and bins (k/> (capacity-for (k/+ (k/div (k/* (k/+ size added) 1.5) 1) 1)) threshold))
      (grow-bins! this)
      (.makeRoom this added)))
  ;; The last run of entries that go to one bin keeps its order, and those before it are reversed.
  (splitBin [_ bin ^HashMap$Node head]
    (if (.-twig head)
      (split-bin! bins bin head)
      (let [nodes (array->vector (bin-nodes head))
            new-bin (fn [^HashMap$Node node] (bin-of bins (.-code node)))
            last-run (take-while (fn [node] (k/= (new-bin node) (new-bin (peek nodes)))) (rseq nodes))]
        (run! (fn [node] (link-in-bin! bins (new-bin node) nil node))
              (concat last-run (drop-last (count last-run) nodes))))))
  (partIterator [this part]
    (let [nodes (loop [node (.firstNode this), nodes (k/array)]
                  (if node (recur (.nodeAfter this node) (k/apush nodes node)) nodes))]
      (TolerantIterator. this part nodes 0 nil))))

(defn ConcurrentHashMap/new
  ([] (new-hash-table ConcurrentHashMap nil nil))
  ([source & [load-factor]]
   (let [expected (if (instance? Number source) (long source) (.size source))
         capacity (k/div (k/+ (k// expected (if load-factor (unbox-double load-factor) 0.75)) 1) 1)]
     (filled-map (new-hash-table ConcurrentHashMap capacity nil) source))))

;; Gives those of the entries that the map had at the start which it still has.
(defclass jolt.TolerantIterator [table part nodes position given] [Iterator]
  (hasNext [this]
    (let [^HashMap$Node node (k/at nodes position)]
      (cond
        (nil? node) false
        (.containsKey table (.-key node)) true
        :else (do (set! position (k/+ position 1)) (recur)))))
  (next [this]
    (set! given (or (k/at nodes position) (throw-no-element)))
    (set! position (k/+ position 1))
    (if part (k/aget given part) given))
  (remove [_]
    (.remove table (key (or given (throw-nothing-to-change))))
    (set! given nil)))
