(defn kernel/binary-exponent [x]
  (- (in (math/frexp x) 1) 1))

# Below 2^-1022, scan-number rounds twice. This counts units of 2^-1074 in decimal instead.
(defn kernel/decimal->subnormal [digits exponent]
  (def reversed (buffer (string/reverse digits) (string/repeat "0" 324)))
  (repeat 179
    (var carry 0)
    (for i 0 (length reversed)
      (def product (+ carry (* 64 (- (in reversed i) 48))))
      (put reversed i (+ 48 (mod product 10)))
      (set carry (div product 10))))
  (def scaled (string/reverse reversed))
  (def point (+ (length scaled) exponent))
  (def units (scan-number (string "0" (string/slice scaled 0 point))))
  (def fraction (string/trimr (string/slice scaled point) "0"))
  (def up? (if (= fraction "5") (odd? units) (> fraction "5")))
  (math/ldexp (if up? (+ units 1) units) -1074))

(defn kernel/decimal->double [padded-digits padded-exponent]
  # A short fraction is neither subnormal nor halfway between two doubles.
  (when (and (< (length padded-digits) 17) (< -300 padded-exponent 0))
    (break (scan-number (string padded-digits "e" padded-exponent))))
  (def digits (string/trim padded-digits "0"))
  (def exponent (+ padded-exponent (- (length padded-digits) (length (string/trimr padded-digits "0")))))
  (def size (length digits))
  (cond
    (or (= size 0) (< (+ size exponent) -323)) 0
    (> (+ size exponent) 309) math/inf
    # Digits this far out only say that the number is not halfway between two doubles.
    (> size 801) (kernel/decimal->double (string (string/slice digits 0 800) "1") (+ exponent (- size 801)))
    (do
      (def nearest (scan-number (string digits "e" exponent)))
      (def last-digit (- (in digits (- size 1)) 48))
      (cond
        (<= nearest 2.2250738585072014e-308) (kernel/decimal->subnormal digits exponent)
        (if (< exponent 0) (or (< size 17) (not= last-digit 5)) (or (> exponent 23) (< nearest 9007199254740992)))
        nearest
        # scan-number rounds a tie up. A shade less then reads as the double below, and their mean rounds to even.
        (do
          (def nines (+ 24 (math/abs exponent)))
          (def shade-less (string (string/slice digits 0 -2) (- last-digit 1) (string/repeat "9" nines)))
          (def lower (scan-number (string shade-less "e" (- exponent nines))))
          (if (= lower nearest) nearest (+ (/ lower 2) (/ nearest 2))))))))

(defn kernel/shortest-decimal [x]
  (var found nil)
  (var size (if (< x 2.2250738585072014e-308) 2 15))
  (while (not found)
    (def text (string/format (string "%." (- size 1) "e") x))
    (def digits (string (string/slice text 0 1) (string/slice text 2 (+ size 1))))
    (def exponent (scan-number (string/slice text (+ size 2))))
    (def unit (- exponent (- size 1)))
    # Doubles are twice as far apart above a power of two, so there the next decimal up may serve instead.
    (def candidates (if (= (in (math/frexp x) 0) 0.5) [digits (string (+ (int/s64 digits) 1))] [digits]))
    (each candidate candidates
      (when (or (= size 17) (= x (kernel/decimal->double candidate unit)))
        (set found @[(string/trimr candidate "0") (+ unit (- (length candidate) 1))])
        (break)))
    (++ size))
  found)

(defn kernel/fraction-text [x]
  (var scale 1e8)
  (while (< (* x scale) 1e14)
    (set scale (* scale 10)))
  # Fifteen digits and the scale are exact as doubles, so their quotient is what those digits read as.
  (def short? (= x (/ (math/round (* x scale)) scale)))
  (def text (buffer/format (buffer/clear kernel/digits) (if short? "%.15g" "%.16g") x))
  (string/slice (if (or short? (= x (scan-number text))) text (buffer/format (buffer/clear text) "%.17g" x))))

# Made on first use, so that an image does not carry its seed.
(var kernel/generator nil)

(defn kernel/random []
  (unless kernel/generator
    (set kernel/generator (math/rng (os/cryptorand 16))))
  (math/rng-uniform kernel/generator))

# C answers 1 for any power of 1, and for an infinite power of -1.
(defn kernel/pow [x y]
  (if (= (- y y) 0)
    (math/pow x y)
    (if (= (math/abs x) 1) math/nan (math/pow x y))))

# C's answer may be a unit off. Cut to 17 bits it has an exact cube, from which a short series finds the rest.
(defn kernel/cbrt [x]
  (if (< 1e-290 (math/abs x) 1e290)
    (do
      (def [fraction exponent] (math/frexp (math/cbrt x)))
      (def rough (math/ldexp (math/round (math/ldexp fraction 17)) (- exponent 17)))
      (def cube (* rough rough rough))
      (def excess (/ (- x cube) cube))
      (+ rough (* rough excess (+ (/ 1 3) (* excess (- (* excess (/ 5 81)) (/ 1 9)))))))
    (math/cbrt x)))
