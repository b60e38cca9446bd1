(ns clojure.core)

(defclass java.lang.Math [] [])

(def Math/PI 3.141592653589793)
(def Math/TAU 6.283185307179586)
(def Math/E 2.718281828459045)

(defn ^:inline ^{:returns :double} Math/sqrt [x] (box-double (k/sqrt (unbox-double x))))
(defn ^:inline ^{:returns :double} Math/cbrt [x] (box-double (k/cbrt (unbox-double x))))
(defn ^:inline ^{:returns :double} Math/exp [x] (box-double (k/exp (unbox-double x))))
(defn ^:inline ^{:returns :double} Math/expm1 [x] (box-double (k/expm1 (unbox-double x))))
(defn ^:inline ^{:returns :double} Math/log [x] (box-double (k/log (unbox-double x))))
(defn ^:inline ^{:returns :double} Math/log10 [x] (box-double (k/log10 (unbox-double x))))
(defn ^:inline ^{:returns :double} Math/log1p [x] (box-double (k/log1p (unbox-double x))))
(defn ^:inline ^{:returns :double} Math/sin [x] (box-double (k/sin (unbox-double x))))
(defn ^:inline ^{:returns :double} Math/cos [x] (box-double (k/cos (unbox-double x))))
(defn ^:inline ^{:returns :double} Math/tan [x] (box-double (k/tan (unbox-double x))))
(defn ^:inline ^{:returns :double} Math/asin [x] (box-double (k/asin (unbox-double x))))
(defn ^:inline ^{:returns :double} Math/acos [x] (box-double (k/acos (unbox-double x))))
(defn ^:inline ^{:returns :double} Math/atan [x] (box-double (k/atan (unbox-double x))))
(defn ^:inline ^{:returns :double} Math/sinh [x] (box-double (k/sinh (unbox-double x))))
(defn ^:inline ^{:returns :double} Math/cosh [x] (box-double (k/cosh (unbox-double x))))
(defn ^:inline ^{:returns :double} Math/tanh [x] (box-double (k/tanh (unbox-double x))))
(defn ^:inline ^{:returns :double} Math/floor [x] (box-double (k/floor (unbox-double x))))
(defn ^:inline ^{:returns :double} Math/ceil [x] (box-double (k/ceil (unbox-double x))))
(defn ^:inline ^{:returns :double} Math/pow [x y] (box-double (k/pow (unbox-double x) (unbox-double y))))
(defn ^:inline ^{:returns :double} Math/atan2 [y x] (box-double (k/atan2 (unbox-double y) (unbox-double x))))
(defn ^:inline ^{:returns :double} Math/hypot [x y] (box-double (k/hypot (unbox-double x) (unbox-double y))))
(defn ^:inline ^{:returns :double} Math/random
  {:unrepeatable true}
  [] (box-double (k/random)))
(defn ^:inline ^{:returns :double} Math/toRadians [x] (box-double (k/* (unbox-double x) 0.017453292519943295)))
(defn ^:inline ^{:returns :double} Math/toDegrees [x] (box-double (k/* (unbox-double x) 57.29577951308232)))

(defn ^:inline ^{:overloads #{:doubles}} Math/abs [x] (abs x))
(defn ^:numeric ^{:overloads #{:doubles}} Math/max [x y] (if (host-number? x) (max x y) (extreme-primitive 1 x y)))
(defn ^:numeric ^{:overloads #{:doubles}} Math/min [x y] (if (host-number? x) (min x y) (extreme-primitive -1 x y)))

(defn ^:numeric Math/clamp [x low high]
  (if (<= low high)
    (Math/min high (Math/max x low))
    (throw (IllegalArgumentException. (str low " > " high)))))

(defn ^:numeric ^{:returns :double} Math/rint [x]
  (box-double (round-raw-to-even (unbox-double x))))

(defn ^:numeric ^{:returns :long} Math/round [x]
  (let [raw (unbox-double x)
        below (k/floor raw)]
    (raw->long (if (k/>= (k/- raw below) 0.5) (k/+ below 1) below))))

(defn ^:numeric ^{:returns :double} Math/signum [x]
  (let [raw (unbox-double x)]
    (box-double (cond (k/> raw 0) 1, (k/< raw 0) -1, :else raw))))

(defn ^:numeric ^{:returns :double} Math/copySign [magnitude sign]
  (box-double (copy-sign-raw (unbox-double magnitude) (unbox-double sign))))

(defn ^:numeric ^{:returns :double} Math/IEEEremainder [dividend divisor]
  (let [x (unbox-double dividend)
        y (k/abs (unbox-double divisor))
        ;; Within two periods, it is plain whether the nearest multiple is even.
        within (k/abs (k/rem x (k/* y 2)))
        past-one (k/- within y)
        nearest (cond
                  (k/<= (k/* within 2) y) within
                  (k/< (k/* past-one 2) y) past-one
                  :else (k/- past-one y))]
    (box-double (if (sign-bit? x) (negate-raw nearest) nearest))))

(defn ^:numeric ^{:returns :long} Math/getExponent [x]
  (stored-exponent (unbox-double x)))

(defn ^:numeric ^{:returns :double} Math/scalb [x n]
  (box-double (k/scale (unbox-double x) (max -4000 (min 4000 (int n))))))

(defn ^:numeric ^{:returns :double} Math/ulp [x]
  (let [raw (unbox-double x)]
    (box-double (cond
                  (k/not (finite-raw? raw)) (k/abs raw)
                  (instance? Float x) (k/scale 1 (max -149 (k/+ (unit-exponent raw) 29)))
                  :else (k/scale 1 (unit-exponent raw))))))

(defn ^:numeric ^{:returns :double} Math/nextUp [x]
  (let [raw (unbox-double x)]
    (cond
      (k/not (k/< raw ##Inf)) raw
      (k/= raw 0) (if (instance? Float x) Float/MIN_VALUE Double/MIN_VALUE)
      (instance? Float x) (Float/intBitsToFloat (k/+ (Float/floatToIntBits x) (if (k/< raw 0) -1 1)))
      :else (Double/longBitsToDouble (+ (raw->bits raw) (if (k/< raw 0) -1 1))))))

(defn ^:numeric ^{:returns :double} Math/nextDown [x]
  (let [negation (- (double x))]
    (- (Math/nextUp (if (instance? Float x) (box-float negation) negation)))))

(defn ^:numeric ^{:returns :double} Math/nextAfter [start direction]
  (let [from (double start), to (double direction)]
    (cond
      (< from to) (Math/nextUp from)
      (> from to) (Math/nextDown from)
      (== from to) to
      :else ##NaN)))

(defn ^:numeric ^{:returns :long} Math/addExact [x y] (+ (long x) (long y)))
(defn ^:numeric ^{:returns :long} Math/subtractExact [x y] (- (long x) (long y)))
(defn ^:numeric ^{:returns :long} Math/multiplyExact [x y] (* (long x) (long y)))
(defn ^:numeric ^{:returns :long} Math/incrementExact [x] (inc (long x)))
(defn ^:numeric ^{:returns :long} Math/decrementExact [x] (dec (long x)))
(defn ^:numeric ^{:returns :long} Math/negateExact [x] (- (long x)))
(defn ^:numeric ^{:returns :long} Math/absExact [x] (if (neg? x) (- (long x)) (long x)))
(defn ^:numeric ^{:returns :long} Math/toIntExact [x] (int (long x)))
(defn ^:numeric ^{:returns :long} Math/floorMod [x y] (mod (long x) (long y)))

(defn ^:numeric ^{:returns :long} Math/floorDiv [x y]
  (let [a (long x), b (long y)]
    (if (== (rem a b) (mod a b)) (quot a b) (dec (quot a b)))))

(defn ^:numeric ^{:returns :long} Math/ceilDiv [x y]
  (if (zero? (Math/floorMod x y)) (Math/floorDiv x y) (inc (Math/floorDiv x y))))

(defclass java.lang.StrictMath [] [])

(def StrictMath/PI Math/PI)
(def StrictMath/E Math/E)

(defn ^:inline StrictMath/abs [x] (Math/abs x))
(defn ^:inline StrictMath/sqrt [x] (Math/sqrt x))
(defn ^:inline StrictMath/floor [x] (Math/floor x))
(defn ^:inline StrictMath/ceil [x] (Math/ceil x))
(defn ^:inline StrictMath/rint [x] (Math/rint x))
(defn ^:inline StrictMath/round [x] (Math/round x))
(defn ^:inline StrictMath/signum [x] (Math/signum x))
(defn ^:inline StrictMath/exp [x] (Math/exp x))
(defn ^:inline StrictMath/log [x] (Math/log x))
(defn ^:inline StrictMath/log10 [x] (Math/log10 x))
(defn ^:inline StrictMath/sin [x] (Math/sin x))
(defn ^:inline StrictMath/cos [x] (Math/cos x))
(defn ^:inline StrictMath/tan [x] (Math/tan x))
(defn ^:inline StrictMath/pow [x y] (Math/pow x y))
(defn ^:inline StrictMath/max [x y] (Math/max x y))
(defn ^:inline StrictMath/min [x y] (Math/min x y))
(defn ^:inline StrictMath/floorDiv [x y] (Math/floorDiv x y))
(defn ^:inline StrictMath/floorMod [x y] (Math/floorMod x y))
