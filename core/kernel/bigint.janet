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

(defn kernel/add-limbs [larger factor smaller]
  (def sum (array/push (array/slice larger) 0))
  (var carry (kernel/accumulate-limbs sum 0 factor smaller))
  (var at (length smaller))
  (while (not= carry 0)
    (def total (+ (in sum at) carry))
    (set carry (div total kernel/limb-base))
    (put sum at (mod total kernel/limb-base))
    (++ at))
  sum)

(defn kernel/big-add [a b]
  (if (and (kernel/number? a) (kernel/number? b) (< -9007199254740992 (+ a b) 9007199254740992))
    (+ a b)
    (do
      (def [a-sign a-limbs] (kernel/big-parts a))
      (def [b-sign b-limbs] (kernel/big-parts b))
      (if (< (kernel/compare-limbs a-limbs b-limbs) 0)
        (kernel/make-big b-sign (kernel/add-limbs b-limbs (* a-sign b-sign) a-limbs))
        (kernel/make-big a-sign (kernel/add-limbs a-limbs (* a-sign b-sign) b-limbs))))))

(defn kernel/big-negate [a]
  (if (kernel/number? a) (- 0 a) [(- (in a :Big/sign)) (in a :Big/limbs)]))

(defn kernel/multiply-limbs [shorter longer]
  (def product (array/new-filled (+ (length shorter) (length longer)) 0))
  (for i 0 (length shorter)
    (put product (+ i (length longer)) (kernel/accumulate-limbs product i (in shorter i) longer)))
  product)

(defn kernel/big-multiply [a b]
  (if (and (kernel/number? a) (kernel/number? b) (< -9007199254740992 (* a b) 9007199254740992))
    (* a b)
    (do
      (def [a-sign a-limbs] (kernel/big-parts a))
      (def [b-sign b-limbs] (kernel/big-parts b))
      (kernel/make-big (* a-sign b-sign)
                       (if (< (length a-limbs) (length b-limbs))
                         (kernel/multiply-limbs a-limbs b-limbs)
                         (kernel/multiply-limbs b-limbs a-limbs))))))

# Each division returns the quotient, and leaves the remainder in left.
(defn kernel/divide-by-limb [left divisor]
  (def quotient (array/new-filled (length left) 0))
  (var remainder 0)
  (while (def limb (array/pop left))
    (def part (+ (* remainder kernel/limb-base) limb))
    (put quotient (length left) (div part divisor))
    (set remainder (mod part divisor)))
  (array/push left remainder)
  quotient)

# Long division. A guess from the three leading limbs is never too small, and at most 1 too large.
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
  (when (and (kernel/number? a) (kernel/number? b))
    (break @[(math/trunc (/ a b)) (% a b)]))
  (def [a-sign a-limbs] (kernel/big-parts a))
  (def [b-sign b-limbs] (kernel/big-parts b))
  (def left (array/slice a-limbs))
  (def quotient
    (cond
      (< (length left) (length b-limbs)) @[]
      (= (length b-limbs) 1) (kernel/divide-by-limb left (in b-limbs 0))
      (kernel/divide-by-limbs left b-limbs)))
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
