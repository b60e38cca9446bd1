# These are vars because the first lone surrogate replaces them. See surrogates.janet.
(var kernel/join-text string/join)

(var kernel/buffer-text string/slice)

(var kernel/replace-text string/replace-all)

(var kernel/unit-slice string/slice)

# Janet's `string` allocates a buffer and grows it, where these know the size.
(defmacro kernel/concat [& parts]
  (if (= 1 (length parts)) ~(,string/slice ,;parts) ~(kernel/join-text [,;parts])))

(defmacro kernel/text? [x]
  (kernel/between-kinds string x keyword))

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

(defmacro kernel/ascii-char [s offset]
  ~(,get ',kernel/ascii-chars (,get ,s ,offset)))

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

# Saves a call, where most strings are too long for the loop.
(defmacro kernel/all-ascii? [s]
  ~(if (,> (,length ,s) 3) (,string/check-set ,kernel/ascii-bytes ,s) (,kernel/ascii? ,s)))

(defn kernel/wide-code [c]
  (def lead (in c 0))
  (def size (length c))
  (if (= size (if (< lead 0xC0) 0 (if (< lead 0xE0) 2 (if (< lead 0xF0) 3 4))))
    (do
      (var code (band lead (brshift 0x7F size)))
      (for offset 1 size
        (set code (+ (* code 64) (band (in c offset) 0x3F))))
      (if (> code 0x10FFFF) 0xFFFD code))
    0xFFFD))

(defmacro kernel/char-code [form]
  (def lead (gensym))
  (kernel/with-operands [form] (fn [[c]] ~(if (,< (def ,lead (,in ,c 0)) 128) ,lead (,kernel/wide-code ,c)))))

(defn kernel/encode-code [code]
  (def size (if (< code 0x800) 2 (if (< code 0x10000) 3 4)))
  (var shift (* 6 (- size 1)))
  (def bytes (buffer/from-bytes (bor (brshift 0xF00 size) (brshift code shift))))
  (while (> shift 0)
    (set shift (- shift 6))
    (buffer/push-byte bytes (bor 0x80 (band (brshift code shift) 0x3F))))
  (symbol bytes))

(defn kernel/code-char [code]
  (if (< code 128)
    (in kernel/ascii-chars code)
    (do
      (if (<= 0xD800 code 0xDFFF) (kernel/expect-surrogates))
      (kernel/encode-code code))))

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
  (if (def lead (get s offset))
    (if (if (< lead 0xC0) (kernel/pair-at? s (- offset 2)))
      (kernel/surrogate-at s offset)
      (symbol/slice s offset (kernel/offset-after s offset)))))

(defn kernel/wide-unit [s offset]
  (if (kernel/pair-at? s offset) (kernel/surrogate-at s offset) (kernel/wide-char s offset)))

(defn kernel/ascii-or [wide forms]
  (kernel/with-operands
    forms
    (fn [[s offset]]
      (def c (gensym))
      ~(if (def ,c (,get ',kernel/ascii-chars (,get ,s ,offset))) ,c (,wide ,s ,offset)))))

(defmacro kernel/offset-char [& forms] (kernel/ascii-or kernel/wide-char forms))

(defmacro kernel/offset-unit [& forms] (kernel/ascii-or kernel/wide-unit forms))

(defn kernel/unit-after [s offset]
  (if (kernel/pair-at? s offset) (kernel/enter-pair offset) (kernel/offset-after s offset)))

(defn kernel/unit-before [s offset]
  (if (kernel/pair-at? s (- offset 4)) (kernel/enter-pair (- offset 4)) (kernel/offset-before s offset)))

(defmacro kernel/offset-of [& forms]
  (kernel/with-operands
    forms
    (fn [[s part from]]
      (def search ~(,string/find ,part ,s ,from))
      (if (and (string? part) (not= part "")) search ~(if (,= 0 (,length ,part)) ,from ,search)))))

(def kernel/digits (buffer/new 32))

(def kernel/small-integer-texts @[])

(defn kernel/integer-text [n]
  (or (get kernel/small-integer-texts n)
      (do
        (def text (string/format "%d" n))
        (if (if (< n 1024) (>= n 0)) (put kernel/small-integer-texts n text))
        text)))

# Four steps of h * 31 + unit stay below 2^53, so one mod serves them all.
(defn kernel/string-hash [s]
  (def size (length s))
  (var hash 0)
  (var offset 0)
  (if (if (> size 7) (string/check-set kernel/ascii-bytes s))
    (while (<= (+ offset 4) size)
      (set hash (mod (+ (* hash 923521) (* (in s offset) 29791) (* (in s (+ offset 1)) 961)
                        (* (in s (+ offset 2)) 31) (in s (+ offset 3)))
                     0x100000000))
      (set offset (+ offset 4))))
  (while (< offset size)
    (var unit (in s offset))
    (if (< unit 128)
      (set offset (+ offset 1))
      (do
        (set unit (kernel/wide-code (kernel/wide-unit s offset)))
        (set offset (kernel/unit-after s offset))))
    (set hash (mod (+ (* hash 31) unit) 0x100000000)))
  (if (< hash 0x80000000) hash (- hash 0x100000000)))
