(ns jolt.text
  "What the String class and clojure.string share. Arguments named s are strings."
  (:require [jolt.unicode :as unicode]))

(defn- other-text-of [x]
  (if (instance? CharSequence x) (.toString x) (throw-wrong-kind x "java.lang.CharSequence")))

(defn- ^:inline ^{:returns :string} text-of
  "The text of a CharSequence."
  [x]
  (if (k/string? x) x (other-text-of x)))

(defn- code-points
  "A new raw array of the code points of s."
  [s]
  (let [codes (k/array)]
    (loop [offset 0]
      (if-let [c (k/offset-char s offset)]
        (do (k/apush codes (k/char-code c))
            (recur (k/+ offset (k/text-size c))))
        codes))))

(defn- ^{:returns :string} code-point-text [code]
  (let [code (as-index code)]
    (if (unicode/within? code 0 0x10FFFF)
      (k/concat (k/code-char code))
      (throw (IllegalArgumentException. (str "Not a valid Unicode code point: " code))))))

(defn- ^{:returns :string} reversed [s]
  (if (k/ascii? s) (k/ascii-reverse s) (reversed-by-character s)))

(defn- ^:rare reversed-by-character [s]
  (let [buffer (k/buffer)]
    (loop [offset (k/text-size s)]
      (if (k/> offset 0)
        (let [start (k/offset-before s offset)]
          (k/buffer-push buffer (k/offset-char s start))
          (recur start))
        (k/buffer-text buffer)))))

(defn- ^{:returns :string} repeated [s times]
  (when (k/< times 0)
    (throw (IllegalArgumentException. (str "count is negative: " times))))
  (if (k/unpaired? s) (join-with "" identity (repeat times s)) (repeat-text s times)))

(defn- clamp [index length]
  (cond
    (k/< index 0) 0
    (k/> index length) length
    :else index))

(defn- sought-text
  "What indexOf looks for: a string, a character or a code point. nil for a number that is no code point."
  [x]
  (cond
    (k/string? x) x
    (k/char? x) (k/concat x)
    (number? x) (when (unicode/within? (as-index x) 0 0x10FFFF) (code-point-text x))
    :else (text-of x)))

;; A lone surrogate may match half of a pair, which takes a search by index.
(defn- units-at? [s part index]
  (let [end (k/+ index (k/text-length part))]
    (and (k/>= index 0) (k/<= end (k/text-length s)) (k/= part (k/substring s index end)))))

(defn- ^:rare search-units [s part from step]
  (loop [index from]
    (when (k/index? index (k/+ (k/text-length s) 1))
      (if (units-at? s part index) index (recur (k/+ index step))))))

(defn- ^:rare replace-units [s part replacement all?]
  (loop [buffer (k/buffer), from 0]
    (if-let [index (when (or all? (k/= from 0)) (search-units s part from 1))]
      (recur (k/buffer-push buffer (k/substring s from index) replacement) (k/+ index (k/text-length part)))
      (k/buffer-text (k/buffer-push buffer (subs s from))))))

(defn- index-of [s part from]
  (let [from (if (k/> from 0) (clamp from (k/text-length s)) 0)]
    (if (k/unpaired? part) (search-units s part from 1) (k/index-of s part from))))

(defn- ^:inline ^{:returns :boolean} starts-with? [s part]
  (if (k/unpaired? part) (units-at? s part 0) (k/prefix? part s)))

(defn- ^:inline ^{:returns :boolean} ends-with? [s part]
  (if (k/unpaired? part) (units-at? s part (k/- (k/text-length s) (k/text-length part))) (k/suffix? part s)))

(defn- part-at?
  "True when the string part stands at an offset of s."
  [s part offset]
  (loop [at 0]
    (let [unit (k/unit-at part at)]
      (cond
        (k/= unit nil) true
        (k/= unit (k/unit-at s (k/+ offset at))) (recur (k/+ at 1))
        :else false))))

(defn- search-back [s part initial offset]
  (loop [offset offset]
    (cond
      (and (k/= initial (k/unit-at s offset)) (part-at? s part offset)) (k/offset->index s offset)
      (k/> offset 0) (recur (k/- offset 1)))))

(defn- last-index-of [s part from]
  (when (k/>= from 0)
    (let [initial (k/unit-at part 0)
          from (clamp from (k/text-length s))]
      (if (k/unpaired? part)
        (search-units s part from -1)
        (if initial (search-back s part initial (k/index->offset s from)) from)))))

(defn- ^{:returns :boolean} includes? [s part]
  (if (if (k/unpaired? part) (search-units s part 0 1) (k/offset-of s part 0)) true false))

(defn- ^{:returns :string} replace-all [s part replacement]
  (cond
    (k/unpaired? part) (replace-units s part replacement true)
    (k/not (k/= part "")) (if (k/offset-of s part 0) (k/replace-text part replacement s) s)
    (k/= s "") replacement
    :else (k/concat replacement (k/join-text (chars-of s) replacement) replacement)))

(defn- ^{:returns :string} replace-first [s part replacement]
  (if (k/unpaired? part)
    (replace-units s part replacement false)
    (if-let [start (k/offset-of s part 0)]
      (k/concat (k/offset-slice s 0 start)
                replacement
                (k/offset-slice s (k/+ start (k/text-size part)) (k/text-size s)))
      s)))

(defn- ^:inline visible-ascii? [unit]
  (if (k/> unit 32) (k/< unit 128) false))

;; A drop? is a test of a code point. It holds for no visible ASCII character.
(defn- kept-start
  "The offset of the first character that is not dropped."
  [s drop?]
  (loop [offset 0]
    (let [unit (k/unit-at s offset)]
      (cond
        (or (k/not unit) (visible-ascii? unit)) offset
        (k/< unit 128) (if (k/call drop? unit) (recur (k/+ offset 1)) offset)
        :else (let [c (k/offset-char s offset)]
                (if (k/call drop? (k/char-code c)) (recur (k/+ offset (k/text-size c))) offset))))))

(defn- kept-end
  "The offset after the last character that is not dropped, and at least start."
  [s start drop?]
  (loop [offset (k/text-size s)]
    (let [unit (k/unit-at s (k/- offset 1))]
      (cond
        (or (k/<= offset start) (visible-ascii? unit)) offset
        (k/< unit 128) (if (k/call drop? unit) (recur (k/- offset 1)) offset)
        :else (let [before (k/offset-before s offset)]
                (if (k/call drop? (k/char-code (k/offset-char s before))) (recur before) offset))))))

(defn- ^{:returns :string} kept-text [s start end]
  (if (k/< (k/- end start) (k/text-size s)) (k/offset-slice s start end) s))

(defn- ^{:returns :string} trim-start [s drop?]
  (kept-text s (kept-start s drop?) (k/text-size s)))

(defn- ^{:returns :string} trim-end [s drop?]
  (kept-text s 0 (kept-end s 0 drop?)))

(defn- visible-ends? [s]
  (let [initial (k/unit-at s 0)
        final (k/unit-at s (k/- (k/text-size s) 1))]
    (if initial (if (visible-ascii? initial) (visible-ascii? final) false) true)))

(defn- ^{:returns :string} trim [s]
  (if (visible-ends? s)
    s
    (let [s (k/trim-among s " \n\t\r")]
      (if (visible-ends? s) s (trim-end (trim-start s unicode/whitespace?) unicode/whitespace?)))))

(defn- ^{:returns :boolean} blank? [s]
  (let [unit (k/unit-at s 0)]
    (if (and unit (visible-ascii? unit)) false (k/= (kept-start s unicode/whitespace?) (k/text-size s)))))

(defn- compare-ignoring-case [a b]
  (loop [in-a 0
         in-b 0]
    (let [x (k/offset-char a in-a)
          y (k/offset-char b in-b)]
      (if (and x y)
        (let [difference (if (k/= x y) 0 (k/- (unicode/fold (k/char-code x)) (unicode/fold (k/char-code y))))]
          (if (k/= difference 0)
            (recur (k/+ in-a (k/text-size x)) (k/+ in-b (k/text-size y)))
            difference))
        (k/- (k/text-length a) (k/text-length b))))))

(defn- ^:rare compare-units [a b]
  (loop [offset 0]
    (let [x (k/offset-unit a offset)
          y (k/offset-unit b offset)]
      (cond
        (k/not (and x y)) (k/- (k/text-length a) (k/text-length b))
        (k/not (k/= x y)) (k/- (k/char-code x) (k/char-code y))
        (k/= (k/unit-after a offset) (k/unit-after b offset)) (recur (k/unit-after a offset))
        ;; Only one of two equal surrogates is in a pair.
        :else (compare-units (k/unit-slice a (k/unit-after a offset) (k/text-size a))
                             (k/unit-slice b (k/unit-after b offset) (k/text-size b)))))))

(defn- compare-strings [a b]
  (if (k/= a b)
    0
    (loop [offset 0]
      (let [x (k/unit-at a offset)
            y (k/unit-at b offset)]
        (cond
          (k/= x y) (recur (k/+ offset 1))
          (k/not (and x y)) (k/- (k/text-length a) (k/text-length b))
          (and (k/< x 128) (k/< y 128)) (k/- x y)
          :else (compare-units a b))))))

(defn- drop-empty-tail
  "Removes the empty strings from the end of a raw array, and returns it."
  [pieces]
  (loop []
    (let [size (k/alength pieces)]
      (if (and (k/> size 0) (k/= "" (k/aget pieces (k/- size 1))))
        (do (k/apop pieces) (recur))
        pieces))))

(defn- join-with
  "Joins (f item) of each item with a string between them."
  [separator f coll]
  (k/join-text (reduce (fn [parts item] (k/apush parts (f item))) (k/array) coll) separator))
