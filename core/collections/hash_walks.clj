;; Walks over a hash map or set. `part` is 0 for keys, 1 for values and nil for entries.
(ns clojure.core)

;; The contents of one version in order, which no update changes. A map's `vals` grow as a walk needs them, from the
;; `codes` of its order and a copy of its `cells`. Only a large one has an `account`.
(defclass jolt.View [keys vals codes cells account] [])

(defn- ^:inline stops-early?
  "Counts the start of a walk. True once several in a row have not been finished."
  [^Account account]
  (k/> (set! (.-unfinished account) (k/+ (.-unfinished account) 1)) 4))

(defn- new-view
  "A view costs a copy. So a large store whose walks keep stopping early gets nil instead, and becomes a branch."
  [^Versioned store]
  (let [account (when (k/> (.-size store) 2048) (account-of store))
        cells (when (instance? PersistentHashMap store) (k/aclone (.-cells store)))]
    (if-let [order (when-not (and account (stops-early? account)) (order-of store))]
      (let [view (View. (k/aget order :Order/keys) (when cells (k/array)) (k/aget order :Order/codes) cells account)]
        (k/aset order :Order/shared? true)
        (when (.-cells store) (set! (.-view store) view))
        view)
      (when (k/= store (with-cells store))
        (change-to-trie! store (account-of store))
        nil))))

(defn- view-of
  "The view of a store that is not empty. nil if it is a branch."
  [^Versioned store]
  (when (note? store) (with-cells store))
  (when (.-cells store)
    (or (.-view store) (new-view store))))

(defn- ready-up-to
  "Readies some items of a view from start on, and gives the index at which they end. Each such block is twice as long
  as the last, so that a walk that stops early has done little."
  [^View view start part]
  (let [size (k/alength (.-keys view))
        vals (.-vals view)
        limit (k/+ (k/* 2 start) 8)
        end (cond
              (k/>= limit size) size
              (or (nil? part) (.-account view)) limit
              (or (k/= part 0) (k/= (k/alength vals) size)) size
              :else limit)]
    (when-not (k/= part 0)
      (let [codes (.-codes view), cells (.-cells view)]
        (loop [index (k/alength vals)]
          (when (k/< index end)
            (k/aset vals index (k/aget cells (k/+ (k/* (coded-number (k/aget codes index)) 2) 1)))
            (recur (k/+ index 1))))))
    (when (and (.-account view) (k/= end size))
      (set! (.-unfinished ^Account (.-account view)) 0))
    end))

(defmacro ^:private fold-view
  "Reduces by evaluating step, which sees acc and index, for each index of the view from start."
  [[acc init index start] view part step]
  `(loop [~acc ~init, ~index ~start, end# ~start]
     (cond
       (k/< ~index end#) (let [result# ~step]
                           (if (instance? Reduced result#)
                             (k/aget result# :Reduced/value)
                             (recur result# (k/+ ~index 1) end#)))
       (k/< ~index (k/alength (k/aget ~view :View/keys))) (recur ~acc ~index (ready-up-to ~view ~index ~part))
       :else ~acc)))

(defn- reduce-view [^View view start part f init]
  (let [f (if (k/callable? f) f (binary-caller f))
        items (k/aget view (k/+ (or part 0) 1))
        vals (.-vals view)]
    (if part
      (fold-view [acc init index start] view part (k/call f acc (k/aget items index)))
      (fold-view [acc init index start] view 1 (k/call f acc (MapEntry. (k/aget items index) (k/aget vals index)))))))

(defn- kvreduce-store [^Branch store f init]
  (if (k/= (.-size store) 0)
    init
    (if-let [^View view (view-of store)]
      (let [keys (.-keys view), vals (.-vals view)]
        (fold-view [acc init index 0] view 1 (f acc (k/aget keys index) (k/aget vals index))))
      (reduce-entries f init (trie-seq (.-tree store) 0 nil nil)))))

(defn- reduce-store [^Branch store part f init]
  (if (k/= (.-size store) 0)
    init
    (if-let [view (view-of store)]
      (reduce-view view 0 part f init)
      (reduce f init (trie-seq (.-tree store) 0 nil part)))))

(defn- view-source [^View view start part]
  (let [keys (.-keys view)
        end (ready-up-to view start part)
        more (when (k/< end (k/alength keys)) (ViewSeq. nil view end part end))]
    (if part
      (make-run (k/aget view (k/+ part 1)) start end more)
      (let [vals (.-vals view)
            entries (k/new-array (k/- end start))]
        (loop [index start]
          (if (k/< index end)
            (do (k/aset entries (k/- index start) (MapEntry. (k/aget keys index) (k/aget vals index)))
                (recur (k/+ index 1)))
            (array->run entries more)))))))

;; The view's items are known to be ready before `end`.
(defclass jolt.ViewSeq [view index part end] [ASeq]
  (withMeta [_ new-meta] (ViewSeq. new-meta view index part end))
  (first [_]
    (when (k/>= index end) (set! end (ready-up-to view index part)))
    (if part
      (k/aget (k/aget view (k/+ part 1)) index)
      (MapEntry. (k/aget (.-keys ^View view) index) (k/aget (.-vals ^View view) index))))
  (next [_] (when (k/< (k/+ index 1) (k/alength (.-keys ^View view))) (ViewSeq. nil view (k/+ index 1) part end)))
  (asSource [_] (view-source view index part))
  (reduce [this f] (reduce-view view (k/+ index 1) part f (.first this)))
  (reduce [_ f init] (reduce-view view index part f init)))

(defn- ordered-seq [^Branch store part]
  (if-let [view (view-of store)]
    (ViewSeq. nil view 0 part 0)
    (trie-seq (.-tree store) 0 nil part)))

(defn- first-position
  "The position of the first entry of a store that has cells, found without a view. nil says nothing."
  [^Versioned store]
  (when-let [order (when (k/< (.-size store) 32768) (order-of store))]
    (when (.-cells store)
      (k/* (coded-number (k/aget (k/aget order :Order/codes) 0)) (entry-width store)))))

(defn- store-seq [^Versioned store part]
  (when (k/> (.-size store) 0) (StoreSeq. nil store part nil)))

;; Puts off the view, since seq is often just a test for emptiness, or a way to the first item.
(defclass jolt.StoreSeq [store part ordered] [ASeq]
  (withMeta [_ new-meta] (StoreSeq. new-meta store part ordered))
  (inOrder [_] (or ordered (set! ordered (ordered-seq store part))))
  (first [this]
    (if-let [position (when (.-cells ^Versioned store) (first-position store))]
      (let [cells (.-cells ^Versioned store)]
        (if part (k/aget cells (k/+ position part)) (MapEntry. (k/aget cells position) (k/aget cells (k/+ position 1)))))
      (.first (.inOrder this))))
  (next [this] (.next (.inOrder this)))
  (asSource [this] (if-let [view (view-of store)] (view-source view 0 part) (.asSource (.inOrder this))))
  (reduce [this f] (reduce f (.inOrder this)))
  (reduce [_ f init] (reduce-store store part f init)))
