;; Floating-point primitives. They take and give raw doubles: host numbers, whole or not.
(ns jolt.kernel)

(defprimitive below?
  "True when x is a host number less than limit. x may be any value; this is the cheapest test for a number."
  [x limit]
  {:janet < :returns :boolean})

(defprimitive binary-exponent "The floor of the base-2 logarithm of |x|, which is finite and not zero." [x])
(defprimitive scale "x times 2 to the power n, rounded once." [x n] {:janet math/ldexp})
(defslots Digits [text exponent])
(defprimitive shortest-decimal
  "For a finite positive x, a raw array of the fewest digits that identify it, and the power of ten of the first.
  As in Java, two digits are preferred to one when they are nearer."
  [x])
(defprimitive fraction-text
  "For x from 0.001 up to 10^7 that is not whole, the fewest digits that identify it, with their point."
  [x]
  {:returns :string})
(defprimitive scan-short-number
  "The host number for 1 to 15 characters that are digits, points and signs; nil if they are not a number."
  [text]
  {:janet scan-number})
(defprimitive decimal->double "The double nearest to a string of digits times 10 to the power exponent." [digits exponent])
(defprimitive random "A random double from 0 up to 1. Each run has its own sequence." [])

(defprimitive pow "x to the power y, with Java's special cases." [x y])
(defprimitive cbrt "Cube root; exact for a perfect cube." [x])
(defprimitive atan2 "The angle of the point (x, y)." [y x] {:janet math/atan2})
(defprimitive hypot "The distance of the point (x, y) from the origin." [x y] {:janet math/hypot})
(defprimitive abs "Magnitude." [x] {:janet math/abs})
(defprimitive floor "Rounds down." [x] {:janet math/floor})
(defprimitive ceil "Rounds up." [x] {:janet math/ceil})
(defprimitive trunc "Rounds toward zero." [x] {:janet math/trunc})
(defprimitive sqrt "Square root." [x] {:janet math/sqrt})
(defprimitive exp "e to the power x." [x] {:janet math/exp})
(defprimitive expm1 "e to the power x, less 1." [x] {:janet math/expm1})
(defprimitive log "Natural logarithm." [x] {:janet math/log})
(defprimitive log10 "Base-10 logarithm." [x] {:janet math/log10})
(defprimitive log1p "The natural logarithm of 1 + x." [x] {:janet math/log1p})
(defprimitive sin "Sine." [x] {:janet math/sin})
(defprimitive cos "Cosine." [x] {:janet math/cos})
(defprimitive tan "Tangent." [x] {:janet math/tan})
(defprimitive asin "Arc sine." [x] {:janet math/asin})
(defprimitive acos "Arc cosine." [x] {:janet math/acos})
(defprimitive atan "Arc tangent." [x] {:janet math/atan})
(defprimitive sinh "Hyperbolic sine." [x] {:janet math/sinh})
(defprimitive cosh "Hyperbolic cosine." [x] {:janet math/cosh})
(defprimitive tanh "Hyperbolic tangent." [x] {:janet math/tanh})
