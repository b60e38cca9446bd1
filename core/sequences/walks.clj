;; What jolt/each calls to go through a collection without making a seq for each item.
;; A walk is a raw array [start end source stepped? item]. The items in hand are those of some raw array from start
;; up to end. After them come the items of source, less its first if stepped? is true.
(ns clojure.core)

(defn- ^:inline take-in-hand [walk items start end source]
  (do (k/aset walk 0 start)
      (k/aset walk 1 end)
      (k/aset walk 2 source)
      (k/aset walk 3 false)
      items))

(defn- advance-walk
  "Realizes the next items, and returns the raw array that has them, or nil if there are none."
  [walk]
  (let [source (k/aget walk 2)]
    (when-let [s (cond
                   (k/aget walk 3) (.next source)
                   (instance? PersistentList source) source
                   :else (seq-of source))]
      (if (cell? s)
        (take-in-hand walk s 2 3 (.-tail ^Cons s))
        (.spill s walk)))))

(defn- ^:inline longest-spill [] 32)

(defn- spill-items [walk items source]
  (take-in-hand walk items 0 (k/alength items) source))

(extend-class ISeq
  (spill [this walk]
    (k/aset (take-in-hand walk (k/aset walk 4 (.first this)) 4 5 this) 3 true)))

(extend-class ArraySeq
  (spill [^ArraySeq this walk] (take-in-hand walk (.-items this) (.-index this) (k/alength (.-items this)) nil)))

(extend-class SliceSeq
  (spill [^SliceSeq this walk] (take-in-hand walk (.-array this) (.-offset this) (.-end this) nil)))

(extend-class BlockSeq
  (spill [^BlockSeq this walk] (take-in-hand walk (.-array this) (.-offset this) (.-end this) (.laterBlocks this))))

(extend-class LongRange
  (spill [this walk] (.spill (.asBlock this) walk)))

(extend-class StringSeq
  (spill [^StringSeq this walk]
    (let [text (.-text this)
          items (k/array (.-head this))
          end (k/+ (.-offset this) (k/- (longest-spill) 1))
          reached (push-chars items text (.-offset this) (if (k/< end (k/text-size text)) end (k/text-size text)))]
      (spill-items walk items (string-seq text reached)))))

(extend-class TrieSeq
  (spill [^TrieSeq this walk]
    (let [part (.-part this)
          items (k/array)
          more (trie-gather items (longest-spill) (.-node this) (.-slot this) (.-resume this) part)]
      (spill-items walk items more))))
