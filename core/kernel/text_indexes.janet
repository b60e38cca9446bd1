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

# For strings that are not short: false for ASCII, and otherwise the offsets, or true until those are needed.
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
  (if (> (length s) 32) (not (kernel/long-text-offsets s false)) (kernel/ascii? s)))

(defn kernel/new-offsets :rare [s]
  (if (> (length s) 32) (kernel/long-text-offsets s true) (kernel/scan-offsets s)))

# Strings compare by content, which is quick only for the very same string or an unequal one.
# So every hit in these caches stores the string again, in place of what may be a copy.
(var kernel/last-ascii "")

(var kernel/last-text "")

(var kernel/last-offsets false)

(var kernel/older-text "")

(var kernel/older-offsets false)

# The offset of each unit and of the end, or false for an ASCII string.
(defn kernel/offsets [s]
  (cond
    (= s kernel/last-text) (do (set kernel/last-text s) kernel/last-offsets)
    (= s kernel/older-text) (do (set kernel/older-text s) kernel/older-offsets)
    (if (def offsets (if (if (<= (length s) 32) (kernel/all-ascii? s)) false (kernel/new-offsets s)))
      (do
        (set kernel/older-text kernel/last-text)
        (set kernel/older-offsets kernel/last-offsets)
        (set kernel/last-text s)
        (set kernel/last-offsets offsets))
      (do
        (set kernel/last-text kernel/last-ascii)
        (set kernel/last-ascii s)
        (set kernel/last-offsets false)))))

# For very long strings that is not enough. Each site keeps the last two that it saw, and tries the older first,
# so that two copies which are read by turns each meet themselves.
(defn kernel/site-offsets [recent s]
  (def [older newer older-offsets newer-offsets] recent)
  (def offsets (cond (= s older) older-offsets (= s newer) newer-offsets (kernel/new-offsets s)))
  (put recent :RecentTexts/older newer)
  (put recent :RecentTexts/newer s)
  (when (or offsets older-offsets newer-offsets)
    (put recent :RecentTexts/older-offsets newer-offsets)
    (put recent :RecentTexts/newer-offsets offsets))
  offsets)

(defmacro kernel/offsets-of [s]
  ~(if (,= ,s kernel/last-ascii)
     (do (set kernel/last-ascii ,s) false)
     (if (,> (,length ,s) 0x10000) (kernel/site-offsets ',(array "" "" false false) ,s) (kernel/offsets ,s))))

(var kernel/older-counted "")

(var kernel/last-counted "")

# A loop's test may count a string at every turn, so the site's own two are kept in vars.
(defn kernel/text-length [s]
  (if (def offsets (if (= s kernel/older-counted) false (kernel/offsets-of s)))
    (- (length offsets) 1)
    (do
      (set kernel/older-counted kernel/last-counted)
      (set kernel/last-counted s)
      (length s))))

(defn kernel/indexed-char [recent s index]
  (if (def offsets (kernel/offsets-of s))
    (if (def offset (get offsets index)) (kernel/offset-unit s offset))
    (do
      (put recent :RecentTexts/older (in recent :RecentTexts/newer))
      (put recent :RecentTexts/newer s)
      (kernel/ascii-char s index))))

# Likewise, each site keeps the last two ASCII strings that it saw.
(defmacro kernel/char-at [& forms]
  (def [recent older newer] [(gensym) (gensym) (gensym)])
  (kernel/with-operands
    forms
    (fn [[s index]]
      ~(do
         (def ,recent ',(array "" ""))
         (def [,older ,newer] ,recent)
         (if (,= ,s ,older)
           (do (,put ,recent :RecentTexts/older ,newer)
               (,put ,recent :RecentTexts/newer ,s)
               (,get ',kernel/ascii-chars (,get ,s ,index)))
           (,kernel/indexed-char ,recent ,s ,index))))))

(defn kernel/wide-offset [s offsets index]
  (def offset (in offsets index))
  (if (<= 0x80 (or (get s offset) 0) 0xBF) (kernel/expect-surrogates))
  offset)

(def kernel/ascii-texts (map string/from-bytes (range 128)))

(defn kernel/any-substring [s start end]
  (def offsets (kernel/offsets-of s))
  (def size (if offsets (- (length offsets) 1) (length s)))
  (def stop (if (= nil end) size end))
  (if (if (<= 0 start stop size) (= 0 (+ (mod start 1) (mod stop 1))))
    (cond
      offsets (let [from (kernel/wide-offset s offsets start) to (kernel/wide-offset s offsets stop)]
                (kernel/unit-slice s from to))
      (= stop (+ start 1)) (in kernel/ascii-texts (in s start))
      (if (= stop size) (> (- stop start) 32))
      # A loop that eats a string from its start asks about the remainder next.
      (do
        (set kernel/last-text s)
        (set kernel/last-offsets false)
        (set kernel/last-ascii (string/slice s start stop)))
      (string/slice s start stop))))

# One character of the latest ASCII string needs no call. Finding a byte shows that start is an index in range.
(defmacro kernel/substring [& forms]
  (def byte (gensym))
  (kernel/with-operands
    forms
    (fn [[s start end]]
      ~(do
         (def ,byte (,get ,s ,start))
         (if (if ,byte (if (,= ,end (,+ ,start 1)) (,= ,s kernel/last-ascii)))
           (do (set kernel/last-ascii ,s) (,in ',kernel/ascii-texts ,byte))
           (,kernel/any-substring ,s ,start ,end))))))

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
