# A big beyond narrow range is a tuple of its sign and its limbs, least significant first.
# Limbs are base 10^7: a product of two fits in a double, and decimal text needs no division.
(def kernel/limb-base 10000000)

(defn kernel/big-parts [n]
  (if (kernel/number? n)
    (do
      (def limbs @[])
      (var left (math/abs n))
      (while (> left 0)
        (array/push limbs (mod left kernel/limb-base))
        (set left (div left kernel/limb-base)))
      [(cmp n 0) limbs])
    n))

(defn kernel/make-big [sign limbs]
  (while (= (array/peek limbs) 0)
    (array/pop limbs))
  (def size
    (if (<= (length limbs) 3)
      (+ (get limbs 0 0) (* kernel/limb-base (+ (get limbs 1 0) (* kernel/limb-base (get limbs 2 0)))))
      math/inf))
  (if (< size 9007199254740992) (* sign size) [sign limbs]))

(defn kernel/compare-limbs [a b]
  (var order (cmp (length a) (length b)))
  (var i (length a))
  (while (and (= order 0) (> i 0))
    (-- i)
    (set order (cmp (in a i) (in b i))))
  order)

# Adds factor times the limbs of b to those of sum, from offset on. Returns what is carried out of the last.
(defn kernel/accumulate-limbs [sum offset factor b]
  (def base kernel/limb-base)
  (var carry 0)
  (var at offset)
  (for i 0 (length b)
    (def total (+ (in sum at) carry (* factor (in b i))))
    (set carry (div total base))
    (put sum at (- total (* carry base)))
    (++ at))
  carry)

# sign is 1 to add and -1 to subtract.
(defn kernel/add-limbs [larger sign smaller]
  (def base kernel/limb-base)
  (def sum (array/slice larger))
  (def size (length smaller))
  (var carry 0)
  (var at 0)
  (while (if (< at size) true (not= carry 0))
    (def total (+ (get sum at 0) carry (* sign (get smaller at 0))))
    (if (< total base)
      (if (< total 0)
        (do (set carry -1) (put sum at (+ total base)))
        (do (set carry 0) (put sum at total)))
      (do (set carry 1) (put sum at (- total base))))
    (++ at))
  sum)

(defn kernel/big-add [a b]
  (if (and (kernel/number? a) (kernel/number? b) (< -9007199254740992 (+ a b) 9007199254740992))
    (+ a b)
    (do
      (def [a-sign a-limbs] (kernel/big-parts a))
      (def [b-sign b-limbs] (kernel/big-parts b))
      (if (if (= a-sign b-sign) (< (length a-limbs) (length b-limbs)) (< (kernel/compare-limbs a-limbs b-limbs) 0))
        (kernel/make-big b-sign (kernel/add-limbs b-limbs (* a-sign b-sign) a-limbs))
        (kernel/make-big a-sign (kernel/add-limbs a-limbs (* a-sign b-sign) b-limbs))))))

(defn kernel/big-negate [a]
  (if (kernel/number? a) (- 0 a) [(- (in a :Big/sign)) (in a :Big/limbs)]))

# A limb times a number below this, with a carry, is still exact.
(def kernel/small-factor 900000000)

(defn kernel/scale-big [[sign limbs] factor]
  (def base kernel/limb-base)
  (def size (math/abs factor))
  (def product (array/new (+ (length limbs) 2)))
  (var carry 0)
  (var at 0)
  (while (def limb (get limbs at))
    (def total (+ (* size limb) carry))
    (set carry (div total base))
    (put product at (- total (* carry base)))
    (++ at))
  (while (> carry 0)
    (put product (length product) (mod carry base))
    (set carry (div carry base)))
  [(if (< factor 0) (- sign) sign) product])

# Column by column. A sum of up to 90 products is exact, so it carries only once.
(defn kernel/convolve-limbs [shorter longer]
  (def base kernel/limb-base)
  (def [short-size long-size] [(length shorter) (length longer)])
  (def product (array/new (+ short-size long-size)))
  (var total 0)
  (for column 0 (+ short-size long-size)
    (def end (if (< column short-size) (+ column 1) short-size))
    (var at (if (< column long-size) 0 (- column long-size -1)))
    (while (< at end)
      (+= total (* (in shorter at) (in longer (- column at))))
      (++ at))
    (def carry (div total base))
    (put product column (- total (* carry base)))
    (set total carry))
  product)

(defn kernel/multiply-limbs [shorter longer]
  (if (<= (length shorter) 90)
    (kernel/convolve-limbs shorter longer)
    (let [product (array/new-filled (+ (length shorter) (length longer)) 0)]
      (loop [start :range [0 (length shorter) 90]]
        (def part (array/slice shorter start (min (+ start 90) (length shorter))))
        (kernel/accumulate-limbs product start 1 (kernel/convolve-limbs part longer)))
      product)))

(defn kernel/multiply-parts [[a-sign a-limbs] [b-sign b-limbs]]
  (kernel/make-big (* a-sign b-sign)
                   (if (< (length a-limbs) (length b-limbs))
                     (kernel/multiply-limbs a-limbs b-limbs)
                     (kernel/multiply-limbs b-limbs a-limbs))))

(defn kernel/big-multiply [a b]
  (cond
    (not (kernel/number? b)) (if (kernel/number? a) (kernel/big-multiply b a) (kernel/multiply-parts a b))
    (if (kernel/number? a) (< -9007199254740992 (* a b) 9007199254740992)) (* a b)
    (= b 0) 0
    (= b 1) a
    (< (math/abs b) kernel/small-factor) (kernel/scale-big (kernel/big-parts a) b)
    (kernel/multiply-parts (kernel/big-parts a) (kernel/big-parts b))))

(defn kernel/divide-by-small [[sign limbs] divisor]
  (def size (math/abs divisor))
  (var at (length limbs))
  (def quotient (array/new-filled at 0))
  (var remainder 0)
  (while (> at 0)
    (-- at)
    (def part (+ (* remainder kernel/limb-base) (in limbs at)))
    (def limb (div part size))
    (put quotient at limb)
    (set remainder (- part (* limb size))))
  @[(kernel/make-big (if (< divisor 0) (- sign) sign) quotient) (* sign remainder)])

# Long division, which leaves the remainder in left. A guess from the three leading limbs is never too small, and at most 1 too large.
(defn kernel/divide-by-limbs [left divisor]
  (def base kernel/limb-base)
  (def size (length divisor))
  (def leading (+ (* base (in divisor (- size 1))) (in divisor (- size 2)) (/ (get divisor (- size 3) 0) base)))
  (var at (- (length left) size))
  (def quotient (array/new-filled (+ at 1) 0))
  (array/push left 0)
  (while (>= at 0)
    (def top (array/pop left))
    (def window (+ (* base (+ (* base top) (in left (+ at size -1)))) (in left (+ at size -2)) 1))
    (def guess (div (* window 1.000000000001) leading))
    (def too-large? (< (+ top (kernel/accumulate-limbs left at (- guess) divisor)) 0))
    (when too-large?
      (kernel/accumulate-limbs left at 1 divisor))
    (put quotient at (if too-large? (- guess 1) guess))
    (-- at))
  quotient)

(defn kernel/big-divide [a b]
  (when (kernel/number? b)
    (cond
      (kernel/number? a) (break @[(math/trunc (/ a b)) (% a b)])
      (< (math/abs b) kernel/small-factor) (break (kernel/divide-by-small a b))))
  (def [a-sign a-limbs] (kernel/big-parts a))
  (def [b-sign b-limbs] (kernel/big-parts b))
  (def left (array/slice a-limbs))
  (def quotient (if (< (length left) (length b-limbs)) @[] (kernel/divide-by-limbs left b-limbs)))
  @[(kernel/make-big (* a-sign b-sign) quotient) (kernel/make-big a-sign left)])

(defn kernel/big-compare [a b]
  (cond
    (kernel/number? a) (if (kernel/number? b) (cmp a b) (- (in b :Big/sign)))
    (or (kernel/number? b) (not= (in a :Big/sign) (in b :Big/sign))) (in a :Big/sign)
    (* (in a :Big/sign) (kernel/compare-limbs (in a :Big/limbs) (in b :Big/limbs)))))

(defn kernel/big-text [a]
  (if (kernel/number? a)
    (string a)
    (do
      (def [sign limbs] a)
      (def text (buffer (* sign (array/peek limbs))))
      (loop [i :down-to [(- (length limbs) 2) 0]]
        (buffer/format text "%07d" (in limbs i)))
      (string text))))

(defn kernel/parse-big [digits]
  (kernel/make-big 1 (seq [end :down [(length digits) 0 7]]
                       (scan-number (string/slice digits (max 0 (- end 7)) end)))))
