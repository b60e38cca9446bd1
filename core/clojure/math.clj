(ns clojure.math
  "Mathematical functions on doubles and longs.")

(def E "The base of the natural logarithm." Math/E)

(def PI "The ratio of a circle's circumference to its diameter." Math/PI)

(defn ^:inline sqrt
  "The square root of a."
  [a]
  (Math/sqrt a))

(defn ^:inline cbrt
  "The cube root of a."
  [a]
  (Math/cbrt a))

(defn ^:inline exp
  "e to the power a."
  [a]
  (Math/exp a))

(defn ^:inline expm1
  "e to the power a, less 1; accurate near zero."
  [a]
  (Math/expm1 a))

(defn ^:inline log
  "The natural logarithm of a."
  [a]
  (Math/log a))

(defn ^:inline log10
  "The base-10 logarithm of a."
  [a]
  (Math/log10 a))

(defn ^:inline log1p
  "The natural logarithm of 1 + a; accurate near zero."
  [a]
  (Math/log1p a))

(defn ^:inline sin
  "The sine of an angle in radians."
  [a]
  (Math/sin a))

(defn ^:inline cos
  "The cosine of an angle in radians."
  [a]
  (Math/cos a))

(defn ^:inline tan
  "The tangent of an angle in radians."
  [a]
  (Math/tan a))

(defn ^:inline asin
  "The angle, from -pi/2 to pi/2, whose sine is a."
  [a]
  (Math/asin a))

(defn ^:inline acos
  "The angle, from 0 to pi, whose cosine is a."
  [a]
  (Math/acos a))

(defn ^:inline atan
  "The angle, from -pi/2 to pi/2, whose tangent is a."
  [a]
  (Math/atan a))

(defn ^:inline sinh
  "The hyperbolic sine of a."
  [a]
  (Math/sinh a))

(defn ^:inline cosh
  "The hyperbolic cosine of a."
  [a]
  (Math/cosh a))

(defn ^:inline tanh
  "The hyperbolic tangent of a."
  [a]
  (Math/tanh a))

(defn ^:inline floor
  "The greatest whole double that is not above a."
  [a]
  (Math/floor a))

(defn ^:inline ceil
  "The least whole double that is not below a."
  [a]
  (Math/ceil a))

(defn ^:inline pow
  "a to the power b."
  [a b]
  (Math/pow a b))

(defn ^:inline atan2
  "The angle, from -pi to pi, of the point (x, y)."
  [y x]
  (Math/atan2 y x))

(defn ^:inline hypot
  "The distance of the point (x, y) from the origin."
  [x y]
  (Math/hypot x y))

(defn ^:inline random
  "A random double from 0 up to 1."
  []
  (Math/random))

(defn ^:inline to-radians
  "An angle in degrees, in radians."
  [deg]
  (Math/toRadians deg))

(defn ^:inline to-degrees
  "An angle in radians, in degrees."
  [r]
  (Math/toDegrees r))

(defn ^:inline rint
  "The whole double nearest to a; the even one in a tie."
  [a]
  (Math/rint a))

(defn ^:inline round
  "The long nearest to a; the greater one in a tie."
  [a]
  (Math/round a))

(defn ^:inline signum
  "-1.0 or 1.0 by the sign of d. Zero and NaN are returned as they are."
  [d]
  (Math/signum d))

(defn ^:inline copy-sign
  "A double with the magnitude of one number and the sign of the other."
  [magnitude sign]
  (Math/copySign magnitude sign))

(defn ^:inline IEEE-remainder
  "The dividend less the nearest multiple of the divisor; the even one in a tie."
  [dividend divisor]
  (Math/IEEEremainder dividend divisor))

(defn ^:inline get-exponent
  "The power of two in the representation of d."
  [d]
  (Math/getExponent d))

(defn ^:inline scalb
  "d times 2 to the power scale-factor."
  [d scale-factor]
  (Math/scalb d scale-factor))

(defn ^:inline ulp
  "The distance from d to the next double of greater magnitude."
  [d]
  (Math/ulp d))

(defn ^:inline next-up
  "The least double above d."
  [d]
  (Math/nextUp d))

(defn ^:inline next-down
  "The greatest double below d."
  [d]
  (Math/nextDown d))

(defn ^:inline next-after
  "The double next to start on the side of direction."
  [start direction]
  (Math/nextAfter start direction))

(defn ^:inline add-exact
  "The sum of two longs. Throws on overflow."
  [x y]
  (Math/addExact x y))

(defn ^:inline subtract-exact
  "The difference of two longs. Throws on overflow."
  [x y]
  (Math/subtractExact x y))

(defn ^:inline multiply-exact
  "The product of two longs. Throws on overflow."
  [x y]
  (Math/multiplyExact x y))

(defn ^:inline increment-exact
  "One more than a long. Throws on overflow."
  [a]
  (Math/incrementExact a))

(defn ^:inline decrement-exact
  "One less than a long. Throws on overflow."
  [a]
  (Math/decrementExact a))

(defn ^:inline negate-exact
  "The negation of a long. Throws on overflow."
  [a]
  (Math/negateExact a))

(defn ^:inline floor-div
  "The quotient of two longs, rounded down."
  [x y]
  (Math/floorDiv x y))

(defn ^:inline floor-mod
  "The remainder of floor-div, with the sign of y."
  [x y]
  (Math/floorMod x y))
