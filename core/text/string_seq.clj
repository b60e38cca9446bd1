;; Strings as collections of characters.
(ns clojure.core)

(defn- string-seq [s offset]
  (if-let [c (k/ascii-char s offset)]
    (k/make StringSeq nil c s (k/+ offset 1))
    (when (k/< offset (k/text-size s)) (wide-string-seq s offset))))

(defn- ^:rare wide-string-seq [s offset]
  (StringSeq. nil (k/offset-unit s offset) s (k/unit-after s offset)))

(defn- reduce-string [f init s offset]
  (loop [result init
         offset offset]
    (let [ascii (k/ascii-char s offset)]
      (if-let [c (or ascii (when (k/< offset (k/text-size s)) (k/offset-unit s offset)))]
        (let [result (f result c)]
          (if (instance? Reduced result)
            (.-value ^Reduced result)
            (recur result (if ascii (k/+ offset 1) (k/unit-after s offset)))))
        result))))

(defn- chars-of
  "A new raw array of the characters of s."
  [s]
  (let [chars (k/new-array (k/text-size s))]
    (loop [at 0]
      (if-let [c (k/ascii-char s at)]
        (do (k/aset chars at c) (recur (k/+ at 1)))
        (if (k/< at (k/alength chars)) (push-units! (k/aslice chars 0 at) s at) chars)))))

(defn- push-units! [chars s offset]
  (if-let [c (k/offset-unit s offset)]
    (recur (append! chars c) s (if (k/ascii-char s offset) (k/+ offset 1) (k/unit-after s offset)))
    chars))

(defn- ^:inline short-string?
  "True for a string whose characters are best made all at once."
  [x]
  (if (k/string? x) (k/< (k/text-size x) 20) false))

(defn- whole-string-run [s]
  (if (k/= s "") nil (let [chars (chars-of s)] (array->run chars nil))))

(defn- reversed-chars [s]
  (loop [reversed nil, size 1, offset 0]
    (if-let [c (k/ascii-char s offset)]
      (recur (k/make PersistentList nil c reversed size) (k/+ size 1) (k/+ offset 1))
      (if-let [c (k/offset-unit s offset)]
        (recur (k/make PersistentList nil c reversed size) (k/+ size 1) (k/unit-after s offset))
        (or reversed ())))))

;; offset is where the characters after head start.
(defclass clojure.lang.StringSeq [head text offset] [ASeq Counted IReduceInit IDrop HeadedSeq SkippingSeq]
  (first [_] head)
  (next [_]
    (if-let [c (k/ascii-char text offset)]
      (k/make StringSeq nil c text (k/+ offset 1))
      (string-seq text offset)))
  (count [_] (k/+ 1 (k/- (k/text-length text) (k/offset->index text offset))))
  (drop [this n]
    (cond
      (k/<= n 0) this
      (k/= n 1) (string-seq text offset)
      (and (k/= n 2) (k/ascii-char text offset)) (string-seq text (k/+ offset 1))
      :else (let [index (k/+ (k/offset->index text offset) (k/- n 1))]
              (when (k/< index (k/text-length text)) (string-seq text (k/index->offset text index))))))
  (skip [this n] (.drop this n))
  (remainingText [_] (k/concat head (k/unit-slice text offset (k/text-size text))))
  (withMeta [_ new-meta] (StringSeq. new-meta head text offset))
  (reduce [_ f] (reduce-string f head text offset))
  (reduce [_ f init] (reduce-string f init text (k/unit-before text offset))))

(defn- index-out-of-text [index length]
  (throw (StringIndexOutOfBoundsException. (str "Index " index " out of bounds for length " length))))

(defn- ^:rare string-char [s index]
  (or (k/char-at s (as-index index)) (index-out-of-text index (k/text-length s))))

(extend-class String
  (seq [this] (string-seq this 0))
  (reduce [this f]
    (if-let [c (k/offset-unit this 0)]
      (reduce-string f c this (k/unit-after this 0))
      (f)))
  (reduce [this f init] (reduce-string f init this 0)))

(extend-class CharSequence
  (seq [this] (live-characters this 0))
  (isEmpty [this] (k/= 0 (.length this))))

(defn- live-characters [text index]
  (when (k/< index (.length text))
    (CharSequenceSeq. nil text index)))

;; Sees what changes in a StringBuilder while it is walked.
(defclass jolt.CharSequenceSeq [text index] [ASeq Counted]
  (withMeta [_ new-meta] (CharSequenceSeq. new-meta text index))
  (first [_] (.charAt text index))
  (next [_] (live-characters text (k/+ index 1)))
  (count [_] (k/- (.length text) index)))
