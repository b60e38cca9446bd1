;; A decimal is the big `unscaled` divided by 10 to the power `places`. A context is a MathContext or nil.
(ns clojure.core)

(defn- ^:inline make-decimal [unscaled places]
  (k/make BigDecimal unscaled places))

(defn- unscaled-at
  "The unscaled value of x with at least as many places as it has now."
  [^BigDecimal x places]
  (big-times-ten-to (.-unscaled x) (k/- places (.-places x))))

(defn- common-places [^BigDecimal a ^BigDecimal b]
  (max (.-places a) (.-places b)))

(defn- rescale-decimal [^BigDecimal x places mode]
  (make-decimal (big-rounded-quot (.-unscaled x) 1 (k/- places (.-places x)) mode) places))

(defn- round-decimal [^BigDecimal x context]
  (let [precision (context-precision context)
        excess (if precision (k/- (big-digit-count (.-unscaled x)) precision) 0)]
    (if (k/> excess 0)
      ;; Rounding up from nines adds a digit, which the second pass drops.
      (round-decimal (rescale-decimal x (k/- (.-places x) excess) (context-rounding context)) context)
      x)))

(defn- strip-decimal
  "x without trailing zeros, but with no fewer places than least."
  [^BigDecimal x least]
  (let [digits (big-digits (.-unscaled x))
        zeros (k/- (k/text-size digits) (k/text-size (trim-zero-digits digits)))
        places (max least (k/- (.-places x) zeros))]
    (if (k/< places (.-places x)) (rescale-decimal x places :DOWN) x)))

(defn- prefer-places
  "x with as near to the preferred number of places as its value allows."
  [^BigDecimal x preferred]
  (if (or (k/< (.-places x) preferred) (k/= (.-unscaled x) 0))
    (rescale-decimal x preferred :DOWN)
    (strip-decimal x preferred)))

(defn- compare-decimals [a b]
  (let [places (common-places a b)]
    (k/big-compare (unscaled-at a places) (unscaled-at b places))))

(defn- negate-decimal [^BigDecimal x context]
  (round-decimal (make-decimal (k/big-negate (.-unscaled x)) (.-places x)) context))

(defn- add-decimals [a b context]
  (let [places (common-places a b)]
    (round-decimal (make-decimal (k/big-add (unscaled-at a places) (unscaled-at b places)) places) context)))

(defn- subtract-decimals [a b context]
  (add-decimals a (negate-decimal b nil) context))

(defn- multiply-decimals [^BigDecimal a ^BigDecimal b context]
  (round-decimal (make-decimal (k/big-multiply (.-unscaled a) (.-unscaled b)) (k/+ (.-places a) (.-places b))) context))

(defn- quotient-places [^BigDecimal a ^BigDecimal b]
  (k/- (.-places a) (.-places b)))

(defn- divide-to-places [^BigDecimal a ^BigDecimal b places mode]
  (when (k/= (.-unscaled b) 0)
    (divide-by-zero))
  (make-decimal (big-rounded-quot (.-unscaled a) (.-unscaled b) (k/- places (quotient-places a b)) mode) places))

(defn- divide-decimals [^BigDecimal a ^BigDecimal b context]
  (let [limit (context-precision context)
        ;; A quotient that ends at all does so within this many digits.
        precision (or limit (k/+ (big-digit-count (.-unscaled a)) (k/* 4 (big-digit-count (.-unscaled b)))))
        preferred (quotient-places a b)
        places (k/+ preferred (shift-for-precision (.-unscaled a) (.-unscaled b) precision))
        quotient (divide-to-places a b places (if limit (context-rounding context) :DOWN))]
    (cond
      (k/= (compare-decimals (multiply-decimals quotient b nil) a) 0)
      (round-decimal (prefer-places quotient preferred) context)
      limit (round-decimal quotient context)
      :else (throw (ArithmeticException.
                    "Non-terminating decimal expansion; no exact representable decimal result.")))))

(defn- quot-decimals [a b context]
  (let [whole (prefer-places (divide-to-places a b 0 :DOWN) (quotient-places a b))
        rounded (round-decimal whole context)]
    (if (k/= (compare-decimals whole rounded) 0)
      rounded
      (throw (ArithmeticException. "Division impossible")))))

(defn- rem-decimals [a b context]
  (subtract-decimals a (multiply-decimals (quot-decimals a b context) b nil) nil))

(defn- decimal-power
  "With a precision, this squares and multiplies at a few digits more, as ANSI X3.274 lays down."
  [^BigDecimal x n context]
  (let [precision (context-precision context)]
    (cond
      precision (let [working (MathContext. (+ precision (big-digit-count n) 1) (.getRoundingMode context))
                      one (make-decimal 1 0)
                      power (loop [result one, bit 30]
                              (if (k/< bit 0)
                                result
                                (let [square (multiply-decimals result result working)]
                                  (recur (if (bit-test (abs n) bit) (multiply-decimals square x working) square)
                                         (k/- bit 1)))))]
                  (round-decimal (if (k/< n 0) (divide-decimals one power working) power) context))
      (k/< n 0) (throw (ArithmeticException. "Invalid operation"))
      :else (make-decimal (big-power (.-unscaled x) n) (k/* (.-places x) n)))))

(defn- decimal-sqrt [^BigDecimal x context]
  (when (neg? x)
    (throw (ArithmeticException. "Attempted square root of negative BigDecimal")))
  (let [limit (context-precision context)
        places (k/+ (k/div (.-places x) 2) (k/+ (or limit 0) 2))
        square (unscaled-at x (k/* places 2))
        root (big-sqrt square)]
    (cond
      (k/= (k/big-compare (k/big-multiply root root) square) 0)
      (round-decimal (prefer-places (make-decimal root places) (quot (.-places x) 2)) context)

      ;; A last digit of 1 stands for all that was cut off.
      limit (let [rounded (round-decimal (make-decimal (k/big-add (k/big-multiply root 10) 1) (k/+ places 1)) context)]
              (strip-decimal rounded (quot (.-places x) 2)))
      :else (throw (ArithmeticException. "Computed square root not exact.")))))
