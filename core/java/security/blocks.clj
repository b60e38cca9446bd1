;; The block functions of MD5 (RFC 1321), SHA-1 and SHA-2 (FIPS 180-4). Each mixes a raw array of words, which it may
;; overwrite, into a raw array of state. A word is a signed 32-bit integer, and a 64-bit word is two, the high one first.
(ns jolt.digest)

(defmacro ^:private wrap [& terms]
  (list 'jolt.kernel/-
        (list 'jolt.kernel/mod (reduce (fn [sum term] (list 'jolt.kernel/+ sum term)) 2147483648 terms) 4294967296)
        2147483648))

(defmacro ^:private xor [& terms]
  (reduce (fn [a b] (list 'jolt.kernel/bit-xor a b)) terms))

(defmacro ^:private shift-down [x bits]
  `(k/bit-and (k/shift-right ~x ~bits) ~(dec (bit-shift-left 1 (- 32 bits)))))

(defmacro ^:private funnel
  "The low word of the locals high and low, shifted right by 1 to 31 bits."
  [high low bits]
  `(k/bit-or (k/shift-left ~high ~(- 32 bits)) (shift-down ~low ~bits)))

(defmacro ^:private rotate [x bits]
  `(funnel ~x ~x ~bits))

(defmacro ^:private choose [x y z]
  `(xor ~z (k/bit-and ~x (xor ~y ~z))))

(defmacro ^:private majority [x y z]
  `(k/bit-or (k/bit-and ~x ~y) (k/bit-and ~z (k/bit-or ~x ~y))))

(defn- add-words! [state words]
  (dotimes [index (k/alength state)]
    (k/aset state index (wrap (k/aget state index) (k/aget words index)))))

(defn- hex-words [text]
  (let [words (k/split-text " " (k/replace-text "\n" " " text))]
    (clojure.core/to-raw-array (for [word (clojure.core/array->vector words) :when (not= word "")]
                                 (wrap (jolt.reader/small-integer word 0 8 16))))))

(def ^:private md5-sines
  (clojure.core/to-raw-array (for [n (range 1 65)] (wrap (k/floor (k/* (k/abs (k/sin n)) 4294967296))))))

(defn- mix-md5 [state words]
  (let [shifts (k/constant (k/array 7 12 17 22 5 9 14 20 4 11 16 23 6 10 15 21))
        sines md5-sines]
    (loop [step 0, a (k/aget state 0), b (k/aget state 1), c (k/aget state 2), d (k/aget state 3)]
      (if (k/< step 64)
        (let [mixed (cond
                      (k/< step 16) (k/+ (choose b c d) (k/aget words step))
                      (k/< step 32) (k/+ (choose d b c) (k/aget words (k/mod (k/+ (k/* step 5) 1) 16)))
                      (k/< step 48) (k/+ (xor b c d) (k/aget words (k/mod (k/+ (k/* step 3) 5) 16)))
                      :else (k/+ (xor c (k/bit-or b (xor d -1))) (k/aget words (k/mod (k/* step 7) 16))))
              sum (wrap a mixed (k/aget sines step))
              bits (k/aget shifts (k/+ (k/* 4 (k/shift-right step 4)) (k/bit-and step 3)))
              carried (k/bit-and (k/shift-right sum (k/- 32 bits)) (k/- (k/shift-left 1 bits) 1))]
          (recur (k/+ step 1) d (wrap b (k/shift-left sum bits) carried) b c))
        (add-words! state (k/array a b c d))))))

(defn- mix-sha-1 [state words]
  (loop [at 16]
    (when (k/< at 80)
      (let [x (xor (k/aget words (k/- at 3)) (k/aget words (k/- at 8)) (k/aget words (k/- at 14)) (k/aget words (k/- at 16)))]
        (k/aset words at (rotate x 31))
        (recur (k/+ at 1)))))
  (loop [step 0, a (k/aget state 0), b (k/aget state 1), c (k/aget state 2), d (k/aget state 3), e (k/aget state 4)]
    (if (k/< step 80)
      (let [mixed (cond
                    (k/< step 20) (k/+ (choose b c d) 0x5A827999)
                    (k/< step 40) (k/+ (xor b c d) 0x6ED9EBA1)
                    (k/< step 60) (k/+ (majority b c d) 0x8F1BBCDC)
                    :else (k/+ (xor b c d) 0xCA62C1D6))]
        (recur (k/+ step 1) (wrap (rotate a 27) mixed e (k/aget words step)) a (rotate b 2) c d))
      (add-words! state (k/array a b c d e)))))

;; The first 64 bits after the point of the cube roots of the first 80 primes, and of the square roots of the first 16.
(def ^:private cube-roots
  (hex-words "428a2f98 d728ae22 71374491 23ef65cd b5c0fbcf ec4d3b2f e9b5dba5 8189dbbc 3956c25b f348b538 59f111f1 b605d019
              923f82a4 af194f9b ab1c5ed5 da6d8118 d807aa98 a3030242 12835b01 45706fbe 243185be 4ee4b28c 550c7dc3 d5ffb4e2
              72be5d74 f27b896f 80deb1fe 3b1696b1 9bdc06a7 25c71235 c19bf174 cf692694 e49b69c1 9ef14ad2 efbe4786 384f25e3
              0fc19dc6 8b8cd5b5 240ca1cc 77ac9c65 2de92c6f 592b0275 4a7484aa 6ea6e483 5cb0a9dc bd41fbd4 76f988da 831153b5
              983e5152 ee66dfab a831c66d 2db43210 b00327c8 98fb213f bf597fc7 beef0ee4 c6e00bf3 3da88fc2 d5a79147 930aa725
              06ca6351 e003826f 14292967 0a0e6e70 27b70a85 46d22ffc 2e1b2138 5c26c926 4d2c6dfc 5ac42aed 53380d13 9d95b3df
              650a7354 8baf63de 766a0abb 3c77b2a8 81c2c92e 47edaee6 92722c85 1482353b a2bfe8a1 4cf10364 a81a664b bc423001
              c24b8b70 d0f89791 c76c51a3 0654be30 d192e819 d6ef5218 d6990624 5565a910 f40e3585 5771202a 106aa070 32bbd1b8
              19a4c116 b8d2d0c8 1e376c08 5141ab53 2748774c df8eeb99 34b0bcb5 e19b48a8 391c0cb3 c5c95a63 4ed8aa4a e3418acb
              5b9cca4f 7763e373 682e6ff3 d6b2b8a3 748f82ee 5defb2fc 78a5636f 43172f60 84c87814 a1f0ab72 8cc70208 1a6439ec
              90befffa 23631e28 a4506ceb de82bde9 bef9a3f7 b2c67915 c67178f2 e372532b ca273ece ea26619c d186b8c7 21c0c207
              eada7dd6 cde0eb1e f57d4f7f ee6ed178 06f067aa 72176fba 0a637dc5 a2c898a6 113f9804 bef90dae 1b710b35 131c471b
              28db77f5 23047d84 32caab7b 40c72493 3c9ebe0a 15c9bebc 431d67c4 9c100d4c 4cc5d4be cb3e42b6 597f299c fc657e2a
              5fcb6fab 3ad6faec 6c44198c 4a475817"))

(def ^:private square-roots
  (hex-words "6a09e667 f3bcc908 bb67ae85 84caa73b 3c6ef372 fe94f82b a54ff53a 5f1d36f1 510e527f ade682d1 9b05688c 2b3e6c1f
              1f83d9ab fb41bd6b 5be0cd19 137e2179 cbbb9d5d c1059ed8 629a292a 367cd507 9159015a 3070dd17 152fecd8 f70e5939
              67332667 ffc00b31 8eb44a87 68581511 db0c2e0d 64f98fa7 47b5481d befa4fa4"))

(defn- mix-sha-256 [state words]
  (loop [at 16]
    (when (k/< at 64)
      (let [x (k/aget words (k/- at 15))
            y (k/aget words (k/- at 2))]
        (k/aset words at (wrap (k/aget words (k/- at 16)) (xor (rotate x 7) (rotate x 18) (shift-down x 3))
                               (k/aget words (k/- at 7)) (xor (rotate y 17) (rotate y 19) (shift-down y 10))))
        (recur (k/+ at 1)))))
  (let [roots cube-roots]
    (loop [step 0
           a (k/aget state 0), b (k/aget state 1), c (k/aget state 2), d (k/aget state 3)
           e (k/aget state 4), f (k/aget state 5), g (k/aget state 6), h (k/aget state 7)]
      (if (k/< step 64)
        (let [sum (k/+ (k/+ (k/+ h (xor (rotate e 6) (rotate e 11) (rotate e 25))) (choose e f g))
                       (k/+ (k/aget roots (k/* step 2)) (k/aget words step)))]
          (recur (k/+ step 1)
                 (wrap sum (xor (rotate a 2) (rotate a 13) (rotate a 22)) (majority a b c)) a b c
                 (wrap sum d) e f g))
        (add-words! state (k/array a b c d e f g h))))))

;; Each gives one word of a function of a 64-bit word: x is the half on the same side, and y the other.
(defmacro ^:private small-sigma-0 [x y above]
  `(xor (funnel ~y ~x 1) (funnel ~y ~x 8) (funnel ~above ~x 7)))

(defmacro ^:private small-sigma-1 [x y above]
  `(xor (funnel ~y ~x 19) (funnel ~x ~y 29) (funnel ~above ~x 6)))

(defmacro ^:private big-sigma-0 [x y]
  `(xor (funnel ~y ~x 28) (funnel ~x ~y 2) (funnel ~x ~y 7)))

(defmacro ^:private big-sigma-1 [x y]
  `(xor (funnel ~y ~x 14) (funnel ~y ~x 18) (funnel ~x ~y 9)))

(defmacro ^:private unsigned-sum [& words]
  (reduce (fn [sum word] `(k/+ ~sum (k/mod ~word 4294967296))) 0 words))

(defmacro ^:private back [words at distance]
  `(k/aget ~words (k/- ~at ~distance)))

(defmacro ^:private put-wide!
  "Stores a 64-bit word, given a local with the unsigned sum of the low halves, and the high halves."
  [words at low & highs]
  `(k/aset (k/aset ~words ~at (wrap (k/div ~low 4294967296) ~@highs)) (k/+ ~at 1) (wrap ~low)))

(defn- spread-sha-512 [words]
  (loop [at 32]
    (when (k/< at 160)
      (let [xh (back words at 30), xl (back words at 29)
            yh (back words at 4), yl (back words at 3)
            low (unsigned-sum (back words at 31) (small-sigma-0 xl xh xh) (back words at 13) (small-sigma-1 yl yh yh))]
        (put-wide! words at low (back words at 32) (small-sigma-0 xh xl 0) (back words at 14) (small-sigma-1 yh yl 0))
        (recur (k/+ at 2))))))

;; Each step makes a new a and a new e, and b to d and f to h are their earlier values. So two arrays keep them all.
(defn- mix-sha-512 [state words]
  (spread-sha-512 words)
  (let [history (fn [from] (reduce (fn [items at] (k/aconcat items (k/aslice state at (k/+ at 2)))) (k/array) (range (k/+ from 6) (k/- from 1) -2)))
        as (history 0)
        es (history 8)
        roots cube-roots]
    (loop [at 8]
      (when (k/< at 168)
        (let [ah (back as at 2), al (back as at 1), bh (back as at 4), bl (back as at 3)
              eh (back es at 2), el (back es at 1), gh (back es at 6), gl (back es at 5)
              low (unsigned-sum (back es at 7) (big-sigma-1 el eh) (choose el (back es at 3) gl) (back roots at 7) (back words at 7))
              high (wrap (back es at 8) (big-sigma-1 eh el) (choose eh (back es at 4) gh) (back roots at 8) (back words at 8))
              e-low (k/+ low (unsigned-sum (back as at 7)))
              a-low (k/+ low (unsigned-sum (big-sigma-0 al ah) (majority al bl (back as at 5))))]
          (put-wide! es at e-low high (back as at 8))
          (put-wide! as at a-low high (big-sigma-0 ah al) (majority ah bh (back as at 6)))
          (recur (k/+ at 2)))))
    (doseq [at (range 0 16 2)]
      (let [latest (if (k/< at 8) as es)
            from (k/- 166 (k/mod at 8))
            low (unsigned-sum (k/aget state (k/+ at 1)) (k/aget latest (k/+ from 1)))]
        (put-wide! state at low (k/aget state at) (k/aget latest from))))))
