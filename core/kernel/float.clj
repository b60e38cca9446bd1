;; Floating-point primitives. They take and give raw doubles: host numbers, whole or not.
(ns jolt.kernel)

(defprimitive below?
  "True when x is a host number less than limit. x may be any value; this is the cheapest test for a number."
  [x limit]
  {:janet < :returns :boolean :effects :none})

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

(defprimitive pow "x to the power y, with Java's special cases." [x y] {:effects :none})
(defprimitive cbrt "Cube root; exact for a perfect cube." [x] {:effects :none})
(defprimitive atan2 "The angle of the point (x, y)." [y x] {:janet math/atan2 :effects :none})
(defprimitive hypot "The distance of the point (x, y) from the origin." [x y] {:janet math/hypot :effects :none})
(defprimitive abs "Magnitude." [x] {:janet math/abs :effects :none})
(defprimitive floor "Rounds down." [x] {:janet math/floor :effects :none})
(defprimitive ceil "Rounds up." [x] {:janet math/ceil :effects :none})
(defprimitive trunc "Rounds toward zero." [x] {:janet math/trunc :effects :none})
(defprimitive sqrt "Square root." [x] {:janet math/sqrt :effects :none})
(defprimitive exp "e to the power x." [x] {:janet math/exp :effects :none})
(defprimitive expm1 "e to the power x, less 1." [x] {:janet math/expm1 :effects :none})
(defprimitive log "Natural logarithm." [x] {:janet math/log :effects :none})
(defprimitive log10 "Base-10 logarithm." [x] {:janet math/log10 :effects :none})
(defprimitive log1p "The natural logarithm of 1 + x." [x] {:janet math/log1p :effects :none})
(defprimitive sin "Sine." [x] {:janet math/sin :effects :none})
(defprimitive cos "Cosine." [x] {:janet math/cos :effects :none})
(defprimitive tan "Tangent." [x] {:janet math/tan :effects :none})
(defprimitive asin "Arc sine." [x] {:janet math/asin :effects :none})
(defprimitive acos "Arc cosine." [x] {:janet math/acos :effects :none})
(defprimitive atan "Arc tangent." [x] {:janet math/atan :effects :none})
(defprimitive sinh "Hyperbolic sine." [x] {:janet math/sinh :effects :none})
(defprimitive cosh "Hyperbolic cosine." [x] {:janet math/cosh :effects :none})
(defprimitive tanh "Hyperbolic tangent." [x] {:janet math/tanh :effects :none})
