(def kernel/least-wide-above (int/s64 9007199254740992))

(def kernel/least-wide-below (int/s64 -9007199254740992))

(def kernel/least-long (int/s64 "-9223372036854775808"))

(def kernel/greatest-long (int/s64 "9223372036854775807"))

# Janet orders values by their type first, so nothing else lies between two of these.
(defmacro kernel/wide? [x]
  ~(,<= kernel/least-long ,x kernel/greatest-long))

(defmacro kernel/normal-long [form]
  (def wide (gensym))
  ~(if (,> kernel/least-wide-above (def ,wide ,form) kernel/least-wide-below) (,int/to-number ,wide) ,wide))

# Operators work in 64 bits when their first operand is an int/s64. The argument is a local.
(defmacro kernel/widen [n]
  ~(if (,< ,n 9007199254740992) (,int/s64 ,n) ,n))

(defn kernel/wide-add [a b]
  (kernel/normal-long (+ (kernel/widen a) b)))

(defn kernel/wide-subtract [a b]
  (kernel/normal-long (- (kernel/widen a) b)))

(defn kernel/wide-multiply [a b]
  (kernel/normal-long (* (kernel/widen a) b)))

# Janet refuses to divide the least long by -1.
(defn kernel/wide-quot [a b]
  (if (= b -1)
    (kernel/wide-subtract 0 a)
    (kernel/normal-long (/ (kernel/widen a) b))))

(defn kernel/wide-rem [a b]
  (if (= b -1)
    0
    (kernel/normal-long (% (kernel/widen a) b))))

(defn kernel/wide-mod [a b]
  (kernel/normal-long (mod (kernel/widen a) b)))

# A wide long is further from zero than any narrow one.
(defn kernel/wide-compare [a b]
  (cond
    (= (< a nil) (< b nil)) (cmp a b)
    (< a nil) (if (> b kernel/least-wide-below) -1 1)
    (if (> a kernel/least-wide-below) 1 -1)))

(defn kernel/wide-and [a b]
  (kernel/normal-long (band (kernel/widen a) b)))

(defn kernel/wide-or [a b]
  (kernel/normal-long (bor (kernel/widen a) b)))

(defn kernel/wide-xor [a b]
  (kernel/normal-long (bxor (kernel/widen a) b)))

(defn kernel/wide-shift-left [a bits]
  (kernel/normal-long (blshift (kernel/widen a) bits)))

(defn kernel/wide-shift-right [a bits]
  (kernel/normal-long (brshift (kernel/widen a) bits)))

(defn kernel/wide-shift-unsigned [a bits]
  (def shifted (brshift (int/u64 (kernel/widen a)) bits))
  (if (> bits 10) (int/to-number shifted) (kernel/normal-long (int/s64 shifted))))

# Both halves are exact, so the sum rounds once.
(defn kernel/wide->double [a]
  (def wide (kernel/widen a))
  (+ (* (int/to-number (brshift wide 32)) 0x100000000)
     (int/to-number (band wide 0xFFFFFFFF))))

(defn kernel/double->wide [x]
  (def high (div x 0x100000000))
  (kernel/normal-long (+ (blshift (int/s64 high) 32) (- x (* high 0x100000000)))))

(defn kernel/parse-wide [text]
  (kernel/normal-long (int/s64 text)))
