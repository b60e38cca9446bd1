;; Integers of any size. A "big" is a host number while it is below 2^53 in magnitude, and opaque beyond that.
;; Programs never see one: BigInt, Ratio and BigDecimal keep them in their fields.
(ns jolt.kernel)

;; For bigint.janet.
(defslots Big [sign limbs])

(defprimitive big-add "Sum." [a b])
(defprimitive big-negate "Negation." [a])
(defprimitive big-multiply "Product." [a b])
(defslots Division [quotient remainder])
(defprimitive big-divide "A raw array of the quotient, rounded toward zero, and the remainder. b is not 0." [a b])
(defprimitive big-compare "-1, 0 or 1." [a b])
(defprimitive big-text "The decimal digits, after a minus sign if there is one." [a] {:returns :string})
(defprimitive parse-big "The big that one or more decimal digits stand for." [digits])
