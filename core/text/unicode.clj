(ns jolt.unicode
  "Character properties and case mapping, by code point."
  (:require [jolt.code-set :as code-set]))

(defn- decode
  "The raw array of numbers in a generated table."
  [data]
  (let [numbers (k/array)]
    (loop [offset 0
           n 0]
      (let [unit (k/unit-at data offset)
            offset (k/+ offset 1)]
        (cond
          (k/= unit nil) numbers
          (k/< unit 40) (recur offset n)
          (k/>= unit 93) (recur offset (k/* 32 (k/+ n (k/- unit 93))))
          :else (do (k/apush numbers (k/+ n (k/- unit 40)))
                    (recur offset 0)))))))

(defn- running-totals [numbers stride]
  (let [totals (k/array)]
    (loop [index 0
           total 0]
      (if (k/< index (k/alength numbers))
        (let [total (k/+ total (k/aget numbers index))]
          (k/apush totals total)
          (recur (k/+ index stride) total))
        totals))))

(defn- decode-set [data]
  (running-totals (decode data) 1))

(defn- named-set
  "The set of a script or an emoji property, by its name in lower case, or nil."
  [name]
  (let [decoded (k/constant (k/table))]
    (or (k/table-get decoded name)
        (when-let [data (get named-set-data name)]
          (k/table-get (k/table-put decoded name (decode-set data)) name)))))

;; Categories are numbered as by Character/getType. A mask has the bit of each category that it stands for.
(def ^:private category-runs (decode category-data))
(def ^:private category-ends (running-totals category-runs 2))

(def ^:private other-alphabetic (decode-set other-alphabetic-data))
(def ^:private other-lowercase (decode-set other-lowercase-data))
(def ^:private other-uppercase (decode-set other-uppercase-data))
(def ^:private ideographic (decode-set ideographic-data))

(defn- run-category [run]
  (k/aget category-runs (k/+ (k/* run 2) 1)))

(defn- category [code]
  (if (and (k/>= code 0) (k/< code 0x110000))
    (run-category (code-set/bounds-up-to category-ends code))
    0))

(defn- in-mask? [category mask]
  (k/= 1 (k/bit-and (k/shift-right mask category) 1)))

(defn- category-set
  "The code points of the categories in a mask."
  [mask]
  (let [codes (k/array)]
    (loop [run 0
           start 0
           inside? false]
      (if (k/< run (k/alength category-ends))
        (let [member? (in-mask? (run-category run) mask)]
          (when-not (k/= member? inside?)
            (k/apush codes start))
          (recur (k/+ run 1) (k/aget category-ends run) member?))
        (if inside? (k/apush codes start) codes)))))

(defn- ^:inline ^{:returns :boolean} within? [code lowest highest]
  (if (k/>= code lowest) (k/<= code highest) false))

(defn- lower? [code]
  (if (k/< code 128)
    (within? code 97 122)
    (or (k/= 2 (category code)) (code-set/contains? other-lowercase code))))

(defn- upper? [code]
  (if (k/< code 128)
    (within? code 65 90)
    (or (k/= 1 (category code)) (code-set/contains? other-uppercase code))))

(defn- letter? [code]
  (if (k/< code 128)
    (within? (k/bit-or code 32) 97 122)
    (in-mask? (category code) 2r111110)))

(defn- digit? [code]
  (if (k/< code 128)
    (within? code 48 57)
    (k/= 9 (category code))))

(defn- letter-or-digit? [code]
  (or (letter? code) (digit? code)))

(defn- decimal-value
  "The value of a digit of any script, or nil. Each script has its ten digits in order."
  [code]
  (when (digit? code)
    (if (k/< code 128)
      (k/- code 48)
      (k/mod (k/- code (k/aget category-ends (k/- (code-set/bounds-up-to category-ends code) 1))) 10))))

(defn- whitespace?
  "True for what Java calls white space, which leaves out the spaces that do not break."
  [code]
  (if (k/< code 0x1680)
    (or (within? code 28 32) (within? code 9 13))
    (or (k/= code 0x1680)
        (within? code 0x2000 0x2006)
        (within? code 0x2008 0x200A)
        (within? code 0x2028 0x2029)
        (k/= code 0x205F)
        (k/= code 0x3000))))

(defn- decode-mapping [data]
  (let [numbers (decode data)
        mapping (k/table)]
    (loop [index 0
           start 0]
      (if (k/< index (k/alength numbers))
        (let [start (k/+ start (k/aget numbers index))
              stride (k/aget numbers (k/+ index 2))
              end (k/+ start (k/* stride (k/aget numbers (k/+ index 1))))
              signed (k/aget numbers (k/+ index 3))
              shift (k/bit-xor (k/shift-right signed 1) (k/- 0 (k/bit-and signed 1)))]
          (loop [code start]
            (when (k/< code end)
              (k/table-put mapping code (k/+ code shift))
              (recur (k/+ code stride))))
          (recur (k/+ index 4) start))
        mapping))))

(def ^:private upper-mapping (decode-mapping upper-data))
(def ^:private lower-mapping (decode-mapping lower-data))

(defn- ascii-lower [code]
  (if (within? code 65 90) (k/+ code 32) code))

(defn- upper [code]
  (cond
    (k/>= code 128) (or (k/table-get upper-mapping code) code)
    (within? code 97 122) (k/- code 32)
    :else code))

(defn- lower [code]
  (if (k/>= code 128)
    (or (k/table-get lower-mapping code) code)
    (ascii-lower code)))

(defn- fold
  "The same code point for all the cases of a letter."
  [code]
  (lower (upper code)))

(defn- title [code]
  (cond
    (within? code 0x1C4 0x1CC) (k/+ 0x1C5 (k/* 3 (k/div (k/- code 0x1C4) 3)))
    (within? code 0x1F1 0x1F3) 0x1F2
    (within? code 0x10D0 0x10FF) code
    :else (upper code)))

(def ^:private expansions
  "The upper case of each letter that becomes several."
  (let [numbers (decode expansion-data)
        texts (k/table)]
    (loop [index 0]
      (if (k/< index (k/alength numbers))
        (let [end (k/+ (k/+ index 2) (k/aget numbers (k/+ index 1)))]
          (loop [at (k/+ index 2)
                 text ""]
            (if (k/< at end)
              (recur (k/+ at 1) (k/concat text (k/code-char (k/aget numbers at))))
              (k/table-put texts (k/aget numbers index) text)))
          (recur end))
        texts))))

(defn- map-text
  "Joins (f code offset) of each character of s that is not ASCII, keeping those for which it is nil."
  [s f]
  (let [buffer (k/buffer)]
    (loop [offset 0
           kept 0]
      (let [unit (k/unit-at s offset)]
        (cond
          (k/= unit nil) (k/buffer-text (k/buffer-push buffer (k/offset-slice s kept offset)))
          (k/< unit 128) (recur (k/+ offset 1) kept)
          :else (let [c (k/offset-char s offset)
                      end (k/+ offset (k/text-size c))]
                  (if-let [mapped (f (k/char-code c) offset)]
                    (do (k/buffer-push (k/buffer-push buffer (k/offset-slice s kept offset)) mapped)
                        (recur end end))
                    (recur end kept))))))))

(defn- mapped-char [mapping code]
  (when-let [mapped (k/table-get mapping code)]
    (k/code-char mapped)))

(defn- ^{:returns :string} upper-text [s]
  (k/ascii-upper
   (if (k/ascii? s)
     s
     (map-text s (fn [code _] (or (k/table-get expansions code) (mapped-char upper-mapping code)))))))

(defn- cased-neighbour?
  "True when a letter with case comes before or after an offset, combining accents and apostrophes aside."
  [s offset before?]
  (loop [offset offset]
    (when (if before? (k/> offset 0) (k/< offset (k/text-size s)))
      (let [start (if before? (k/offset-before s offset) offset)
            c (k/offset-char s start)
            code (k/char-code c)]
        (if (or (within? code 0x300 0x36F) (k/= c \') (k/= c \.) (within? code 48 57))
          (recur (if before? start (k/+ start (k/text-size c))))
          (or (within? (k/bit-or code 32) 97 122)
              (k/table-get upper-mapping code)
              (k/table-get lower-mapping code)))))))

(defn- final-sigma? [s offset]
  (and (cased-neighbour? s offset true)
       (not (cased-neighbour? s (k/+ offset (k/text-size \Σ)) false))))

(defn- ^{:returns :string} lower-text [s]
  (k/ascii-lower
   (if (k/ascii? s)
     s
     (map-text s (fn [code offset]
                   (cond
                     (k/= code 0x130) "i\u0307"
                     (and (k/= code 0x3A3) (final-sigma? s offset)) \ς
                     :else (mapped-char lower-mapping code)))))))
