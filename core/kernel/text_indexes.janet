# Indexes count UTF-16 units. In an ASCII string they are offsets, and any other has a table of those.

# A unit starts at any byte that does not continue a character, and in the middle of a pair.
(def kernel/unit-start
  '(+ (range "\0\x7F" "\xC0\xFF")
      (not (look -1 (range "\x80\xFF")))
      (look -2 (* (range "\xF0\xFF") (3 (range "\x80\xBF")) (not (range "\x80\xBF"))))))

(var kernel/unit-start-pattern nil)

(defn kernel/scan-offsets [s]
  (unless kernel/unit-start-pattern (set kernel/unit-start-pattern (peg/compile kernel/unit-start)))
  (array/push (peg/find-all kernel/unit-start-pattern s) (length s)))

# Strings compare by content, which is quick only for the very same string or an unequal one.
# So every hit in these caches stores the string again, in place of what may be a copy.
(var kernel/last-ascii "")

(var kernel/last-text "")

(var kernel/last-offsets false)

(var kernel/older-text "")

(var kernel/older-offsets false)

# For long strings: false for ASCII, and otherwise the offsets, or true until those are needed.
(def kernel/known-offsets (table/weak-keys 8))

(defn kernel/long-text-offsets [s needed?]
  (def known (in kernel/known-offsets s))
  (var offsets (if (= known nil) (not (kernel/ascii? s)) known))
  (if (and needed? (= offsets true)) (set offsets (kernel/scan-offsets s)))
  (when (or (not= known offsets) (> (length s) 4096))
    (put kernel/known-offsets s nil)
    (put kernel/known-offsets s offsets))
  offsets)

(defn kernel/known-ascii? [s]
  (if (> (length s) 256) (not (kernel/long-text-offsets s false)) (kernel/ascii? s)))

(defn kernel/new-offsets :rare [s]
  (if (> (length s) 64) (kernel/long-text-offsets s true) (kernel/scan-offsets s)))

(defmacro kernel/remember-offsets [s offsets]
  ~(do
     (set kernel/older-text kernel/last-text)
     (set kernel/older-offsets kernel/last-offsets)
     (set kernel/last-text ,s)
     (set kernel/last-offsets ,offsets)))

# The offset of each unit and of the end, or false for an ASCII string.
# The string before last is tried first, so that two copies which are read by turns each meet themselves.
(defn kernel/offsets [s]
  (def offsets
    (cond
      (= s kernel/older-text) kernel/older-offsets
      (= s kernel/last-text) kernel/last-offsets
      (if (<= (length s) 256) (kernel/ascii? s)) false
      (kernel/new-offsets s)))
  (if offsets
    (kernel/remember-offsets s offsets)
    (do
      (set kernel/last-ascii s)
      false)))

(defmacro kernel/offsets-of [s]
  ~(if (,= ,s kernel/last-ascii)
     (do (set kernel/last-ascii ,s) false)
     (kernel/offsets ,s)))

(defn kernel/text-length [s]
  (if (def offsets (kernel/offsets-of s))
    (- (length offsets) 1)
    (length s)))

(defn kernel/indexed-char [recent s index]
  (if (def offsets (kernel/offsets-of s))
    (if (def offset (get offsets index)) (kernel/offset-unit s offset))
    (do
      (put recent 0 (in recent 1))
      (put recent 1 s)
      (kernel/ascii-char s index))))

# Each site keeps the last two ASCII strings that it saw, and likewise expects the older.
(defmacro kernel/char-at [& forms]
  (def [recent older newer] [(gensym) (gensym) (gensym)])
  (kernel/with-operands
    forms
    (fn [[s index]]
      ~(do
         (def ,recent ',(array "" ""))
         (def [,older ,newer] ,recent)
         (if (,= ,s ,older)
           (do (,put ,recent 0 ,newer) (,put ,recent 1 ,s) (,get ',kernel/ascii-chars (,get ,s ,index)))
           (,kernel/indexed-char ,recent ,s ,index))))))

(defn kernel/wide-offset [s offsets index]
  (def offset (in offsets index))
  (if (<= 0x80 (or (get s offset) 0) 0xBF) (kernel/expect-surrogates))
  offset)

(def kernel/ascii-texts (map string/from-bytes (range 128)))

(defn kernel/substring [s start end]
  (def offsets (kernel/offsets-of s))
  (def size (if offsets (- (length offsets) 1) (length s)))
  (def stop (if (= nil end) size end))
  (if (if (<= 0 start stop size) (= 0 (+ (mod start 1) (mod stop 1))))
    (cond
      offsets (let [from (kernel/wide-offset s offsets start) to (kernel/wide-offset s offsets stop)]
                (kernel/unit-slice s from to))
      (= stop (+ start 1)) (in kernel/ascii-texts (in s start))
      (string/slice s start stop))))

(defn kernel/index->offset [s index]
  (if (def offsets (if (> index 0) (kernel/offsets-of s)))
    (kernel/wide-offset s offsets index)
    index))

(defn kernel/offset->index [s offset]
  (if (def offsets (kernel/offsets-of s))
    (do
      (var low 0)
      (var high (- (length offsets) 1))
      (while (< low high)
        (def middle (div (+ low high) 2))
        (if (< (in offsets middle) offset)
          (set low (+ middle 1))
          (set high middle)))
      low)
    offset))

(defn kernel/index-of [s part from]
  (def offset (kernel/offset-of s part (if (= from 0) 0 (kernel/index->offset s from))))
  (if (if offset (kernel/offsets-of s)) (kernel/offset->index s offset) offset))
