;; Strings as collections of characters.
(ns clojure.core)

(defn- string-seq [s offset]
  (when-let [c (k/offset-char s offset)]
    (StringSeq. nil c s (k/+ offset (k/text-size c)))))

(defn- reduce-string [f init s offset]
  (loop [result init
         offset offset]
    (if-let [c (k/offset-char s offset)]
      (let [result (f result c)]
        (if (instance? Reduced result)
          (.-value ^Reduced result)
          (recur result (k/+ offset (k/text-size c)))))
      result)))

;; offset is where the characters after head start.
(defclass clojure.lang.StringSeq [head text offset] [ASeq Counted IReduceInit]
  (first [_] head)
  (next [_] (string-seq text offset))
  (count [_] (k/+ 1 (k/- (k/text-length text) (k/offset->index text offset))))
  (withMeta [_ new-meta] (StringSeq. new-meta head text offset))
  (reduce [_ f] (reduce-string f head text offset))
  (reduce [_ f init] (reduce-string f init text (k/- offset (k/text-size head)))))

(defn- index-out-of-text [index length]
  (throw (StringIndexOutOfBoundsException. (str "Index " index " out of bounds for length " length))))

(defn- string-char [s index]
  (or (and (k/number? index) (k/char-at s index))
      (k/char-at s (as-index index))
      (index-out-of-text index (k/text-length s))))

(extend-class String
  (seq [this] (string-seq this 0))
  (reduce [this f]
    (if-let [c (k/offset-char this 0)]
      (reduce-string f c this (k/text-size c))
      (f)))
  (reduce [this f init] (reduce-string f init this 0)))

(extend-class CharSequence
  (seq [this] (string-seq (.toString this) 0))
  (isEmpty [this] (k/= 0 (.length this))))
