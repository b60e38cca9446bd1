;; The remainder of a * b + c without a wide product, for src/passes/natural-paths.ts.
;; Each gives nil unless its operands are natural numbers that are small enough.
(ns clojure.core)

(defmacro ^:private when-naturals-below [limit a b c form]
  `(when (k/index? ~a ~limit)
     (when (k/index? ~b ~limit)
       (when (k/index? ~c ~limit) ~form))))

(defn- ^:inline fits-long? [a b]
  (k/< (k/* a b) 9.2e18))

(defn- product-mod
  "The modulus is at most 2^32. b is split at 16 bits, so that every product is exact."
  [a b c modulus]
  (when-naturals-below 0x100000000 a b c
                       (when (fits-long? a b)
                         (let [high (k/mod (k/* a (k/div b 0x10000)) modulus)]
                           (k/mod (k/+ (k/+ (k/* high 0x10000) (k/* a (k/mod b 0x10000))) c) modulus)))))

(defn- ^:inline low-product
  "A number below 2^50 that ends in the low 48 bits of the product."
  [a-high a-low b-high b-low]
  (k/+ (k/* (k/mod (k/+ (k/* a-high b-low) (k/* a-low b-high)) 0x1000000) 0x1000000) (k/* a-low b-low)))

(defn- wrapped-product-mask
  "The modulus is a power of two, up to 2^48. The product may overflow."
  [a b c modulus]
  (when-naturals-below 0x1000000000000 a b c
                       (k/mod (k/+ (low-product (k/div a 0x1000000) (k/mod a 0x1000000) (k/div b 0x1000000) (k/mod b 0x1000000))
                                   c)
                              modulus)))

(defn- product-mask [a b c modulus]
  (when-let [masked (wrapped-product-mask a b c modulus)]
    (when (fits-long? a b) masked)))
