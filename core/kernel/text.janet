# Janet's `string` allocates a buffer and grows it, where these know the size.
(defmacro kernel/concat [& parts]
  (if (= 1 (length parts)) ~(,string/slice ,;parts) ~(,string/join [,;parts])))

(defmacro kernel/text? [x]
  ~(,>= ',(symbol "\xFF") ,x ""))

(defmacro kernel/buffer []
  ~(,buffer/new 56))

(defmacro kernel/buffer-push-integer [buffer n]
  ~(,buffer/format ,buffer "%d" ,n))

(defmacro kernel/buffer-push-slice [buffer s start end]
  ~(,buffer/blit ,buffer ,s -1 ,start ,end))

# A character that cannot be written as a quoted symbol. As a macro, it costs nothing at run time.
(defmacro jolt/char [text]
  ~(quote ,(symbol text)))

# string/check-set is quicker when neighbours in its set fall in different 32-bit words.
(def kernel/ascii-bytes (string/from-bytes ;(map |(% (* 33 $) 128) (range 128))))

(def kernel/ascii-chars (map symbol (map string/from-bytes (range 128))))

(defmacro kernel/continuation? [byte]
  ~(,= 0x80 (,band ,byte 0xC0)))

(defn kernel/ascii? [s]
  (var offset (length s))
  (if (> offset 4)
    (string/check-set kernel/ascii-bytes s)
    (do
      (while (if (> offset 0) (< (in s (- offset 1)) 128))
        (set offset (- offset 1)))
      (= offset 0))))

(defn kernel/char-code [c]
  (def lead (in c 0))
  (if (< lead 128)
    lead
    (do
      (def size (length c))
      (if (= size (if (< lead 0xC0) 0 (if (< lead 0xE0) 2 (if (< lead 0xF0) 3 4))))
        (do
          (var code (band lead (brshift 0x7F size)))
          (for offset 1 size
            (set code (+ (* code 64) (band (in c offset) 0x3F))))
          (if (> code 0x10FFFF) 0xFFFD code))
        0xFFFD))))

(defn kernel/code-char [code]
  (if (< code 128)
    (in kernel/ascii-chars code)
    (do
      (def size (if (< code 0x800) 2 (if (< code 0x10000) 3 4)))
      (var shift (* 6 (- size 1)))
      (def bytes (buffer/from-bytes (bor (brshift 0xF00 size) (brshift code shift))))
      (while (> shift 0)
        (set shift (- shift 6))
        (buffer/push-byte bytes (bor 0x80 (band (brshift code shift) 0x3F))))
      (symbol bytes))))

(defn kernel/offset-after [s offset]
  (var end (+ offset 1))
  (if (>= (in s offset) 128)
    (while (kernel/continuation? (or (get s end) 0))
      (set end (+ end 1))))
  end)

(defn kernel/offset-before [s offset]
  (var start (- offset 1))
  (while (and (kernel/continuation? (in s start)) (> start 0) (>= (in s (- start 1)) 128))
    (set start (- start 1)))
  start)

(defn kernel/wide-char [s offset]
  (if (get s offset) (symbol/slice s offset (kernel/offset-after s offset))))

(defmacro kernel/offset-char [& forms]
  (kernel/with-operands
    forms
    (fn [[s offset]]
      (def c (gensym))
      ~(if (def ,c (,get ',kernel/ascii-chars (,get ,s ,offset))) ,c (,kernel/wide-char ,s ,offset)))))

(defn kernel/offset-of [s part from]
  (if (= part "") from (string/find part s from)))

(defn kernel/scan-offsets [s]
  (def offsets @[0])
  (var offset 0)
  (while (< offset (length s))
    (set offset (kernel/offset-after s offset))
    (array/push offsets offset))
  offsets)

# Strings compare by content, which is quick only for the very same string or an unequal one.
# So every hit in these caches stores the string again, in place of what may be a copy.
# Loops over two strings at once need three places: the last ASCII string, and any two others.
(var kernel/last-ascii "")

(var kernel/last-text "")

(var kernel/last-offsets false)

(var kernel/older-text "")

(var kernel/older-offsets false)

(def kernel/known-offsets (table/weak-keys 8))

(defn kernel/long-text-offsets [s]
  (def known (in kernel/known-offsets s))
  (def offsets (if (= known nil) (if (kernel/ascii? s) false (kernel/scan-offsets s)) known))
  (when (or (= known nil) (> (length s) 4096))
    (put kernel/known-offsets s nil)
    (put kernel/known-offsets s offsets))
  offsets)

(defn kernel/new-offsets :rare [s]
  (if (> (length s) 64) (kernel/long-text-offsets s) (kernel/scan-offsets s)))

# The offset of each character and of the end, or false for an ASCII string.
(defn kernel/offsets [s]
  (cond
    (= s kernel/last-text) (do (set kernel/last-text s) kernel/last-offsets)
    (= s kernel/older-text) (do (set kernel/older-text s) kernel/older-offsets)
    (if (def offsets (if (if (<= (length s) 256) (kernel/ascii? s)) false (kernel/new-offsets s)))
      (do
        (set kernel/older-text kernel/last-text)
        (set kernel/older-offsets kernel/last-offsets)
        (set kernel/last-text s)
        (set kernel/last-offsets offsets))
      (do
        (set kernel/last-text kernel/last-ascii)
        (set kernel/last-ascii s)
        (set kernel/last-offsets false)))))

(defmacro kernel/offsets-of [s]
  ~(if (,= ,s kernel/last-ascii)
     (do (set kernel/last-ascii ,s) false)
     (kernel/offsets ,s)))

(defn kernel/text-length [s]
  (if (def offsets (kernel/offsets-of s))
    (- (length offsets) 1)
    (length s)))

(defn kernel/indexed-char [s index]
  (if (def offsets (if (= s kernel/last-text) (do (set kernel/last-text s) kernel/last-offsets) (kernel/offsets s)))
    (kernel/offset-char s (get offsets index))
    (get kernel/ascii-chars (get s index))))

(defmacro kernel/char-at [& forms]
  (kernel/with-operands
    forms
    (fn [[s index]]
      ~(if (,= ,s kernel/last-ascii)
         (,get ',kernel/ascii-chars (,get (set kernel/last-ascii ,s) ,index))
         (,kernel/indexed-char ,s ,index)))))

(defn kernel/substring [s start end]
  (if (def offsets (kernel/offsets-of s))
    (string/slice s (in offsets start) (in offsets end))
    (string/slice s start end)))

(defn kernel/index->offset [s index]
  (if (def offsets (kernel/offsets-of s))
    (in offsets index)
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
  (if (def offset (kernel/offset-of s part (kernel/index->offset s from)))
    (kernel/offset->index s offset)))

(def kernel/small-integer-texts @[])

(def kernel/digits (buffer/new 32))

(defn kernel/integer-text [n]
  (or (get kernel/small-integer-texts n)
      (do
        (def text (string/slice (buffer/format (buffer/clear kernel/digits) "%d" n)))
        (if (if (< n 1024) (>= n 0)) (put kernel/small-integer-texts n text))
        text)))

(defn kernel/decode-pair [pair]
  (def high (- (kernel/char-code (string/slice pair 0 3)) 0xD800))
  (def low (- (kernel/char-code (string/slice pair 3)) 0xDC00))
  (kernel/code-char (+ 0x10000 (* high 1024) low)))

(defn kernel/pair-surrogates [s]
  (if (string/find "\xED" s)
    (string (peg/replace-all '(* "\xED" (range "\xA0\xAF") 1 "\xED" (range "\xB0\xBF") 1) kernel/decode-pair s))
    s))
