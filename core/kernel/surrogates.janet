# A pair of surrogates is always stored as the four bytes of its code point, so equal strings have equal bytes.
# A lone surrogate takes three bytes, like its neighbours. The offset between the halves of a pair is two past its start.

(var kernel/surrogates-exist false)

# Once they do, the function that text goes through on its way out.
(var kernel/mend-output nil)

(defn kernel/pair-at? [s offset]
  (and (>= (or (get s offset) 0) 0xF0)
       (= (kernel/offset-after s offset) (+ offset 4))))

(defmacro kernel/within-pair? [s offset]
  ~(kernel/pair-at? ,s (,- ,offset 2)))

(defn kernel/decode-pair [pair]
  (def high (- (kernel/wide-code (string/slice pair 0 3)) 0xD800))
  (def low (- (kernel/wide-code (string/slice pair 3)) 0xDC00))
  (kernel/encode-code (+ 0x10000 (* high 1024) low)))

(var kernel/pair-pattern nil)

(defn kernel/pair-surrogates [s]
  (if (string/find "\xED" s)
    (string (peg/replace-all kernel/pair-pattern kernel/decode-pair s))
    s))

(defn kernel/half-at [s offset]
  (def high? (>= (in s offset) 0xF0))
  (def start (if high? offset (- offset 2)))
  (def code (kernel/wide-code (string/slice s start (+ start 4))))
  (kernel/encode-code (if high? (+ 0xD7C0 (brshift code 10)) (+ 0xDC00 (band code 0x3FF)))))

(defn kernel/cut-anywhere [s start end]
  (def low? (if (>= (or (get s start) 0) 128) (kernel/pair-at? s (- start 2))))
  (def high? (if (>= (or (get s end) 0) 128) (kernel/pair-at? s (- end 2))))
  (if (and (or low? high?) (< start end))
    (string (if low? (kernel/half-at s start) "")
            (string/slice s (if low? (+ start 2) start) (if high? (- end 2) end))
            (if high? (kernel/half-at s (- end 2)) ""))
    (string/slice s start end)))

# Called before a program gets hold of a lone surrogate, or of an offset within a pair.
# Until then, joining and cutting text need not look for either.
(defn kernel/expect-surrogates :rare []
  (unless kernel/surrogates-exist
    (set kernel/surrogates-exist true)
    (set kernel/pair-pattern (peg/compile '(* "\xED" (range "\xA0\xAF") 1 "\xED" (range "\xB0\xBF") 1)))
    (set kernel/mend-output (fn [held piece] (kernel/without-surrogates held piece)))
    (set kernel/unit-slice kernel/cut-anywhere)
    (set kernel/join-text (fn [parts &opt separator] (kernel/pair-surrogates (string/join parts (or separator "")))))
    (set kernel/buffer-text (fn [buffer] (kernel/pair-surrogates (string/slice buffer))))
    (set kernel/replace-text (fn [part new s] (kernel/pair-surrogates (string/replace-all part new s))))))

# A literal that holds a lone surrogate.
(defn jolt/unpaired [s]
  (kernel/expect-surrogates)
  s)

(defn kernel/surrogate-at :rare [s offset]
  (kernel/expect-surrogates)
  (kernel/half-at s offset))

(defn kernel/enter-pair [start]
  (kernel/expect-surrogates)
  (+ start 2))

(defn kernel/holds-surrogate? :rare [s]
  (var offset (string/find "\xED" s))
  (while (and offset (< (or (get s (+ offset 1)) 0) 0xA0))
    (set offset (string/find "\xED" s (+ offset 1))))
  (not= offset nil))

(defmacro kernel/unpaired? [s]
  ~(if kernel/surrogates-exist (kernel/holds-surrogate? ,s) false))

(def kernel/bytes-below-pairs (string/from-bytes ;(map |(% (* 37 $) 0xF0) (range 0xF0))))

# UTF-8 puts a pair after U+FFFF, where UTF-16 has it among the surrogates.
(defn kernel/host-ordered? [texts]
  (string/check-set kernel/bytes-below-pairs (string/join texts)))

(defn kernel/mask-surrogates [s]
  (peg/replace-all '(* "\xED" (range "\xA0\xBF") 1) "?" s))

(defn kernel/without-surrogates :rare [held piece]
  (def s (if (def high (array/pop held)) (kernel/pair-surrogates (string high piece)) piece))
  (def tail (- (length s) 3))
  (def waits? (and (= (get s tail) 0xED) (<= 0xA0 (in s (+ tail 1)) 0xAF)))
  (if waits? (array/push held (string/slice s tail)))
  (if (kernel/holds-surrogate? s)
    (string (kernel/mask-surrogates (if waits? (string/slice s 0 tail) s)))
    s))

(defmacro kernel/writable [held form]
  (kernel/with-operands [form] (fn [[s]] ~(if kernel/mend-output (kernel/mend-output ,held ,s) ,s))))
