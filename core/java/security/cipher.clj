;; AES (FIPS 197), in the modes ECB and CBC. A block is 16 octets, column by column.
(ns jolt.digest)

(defclass java.security.InvalidAlgorithmParameterException [] [GeneralSecurityException])
(defclass javax.crypto.BadPaddingException [] [GeneralSecurityException])
(defclass javax.crypto.IllegalBlockSizeException [] [GeneralSecurityException])

(defclass javax.crypto.spec.IvParameterSpec [bytes] []
  (getIV [_] (aclone bytes)))

(defn IvParameterSpec/new [bytes]
  (k/make IvParameterSpec (aclone bytes)))

(defn- field-product
  "The product of two octets in AES's field."
  [a b]
  (loop [product 0, a a, b b]
    (if (k/= b 0)
      product
      (recur (if (odd? b) (k/bit-xor product a) product)
             (k/bit-xor (k/shift-left a 1) (if (k/< a 128) 0 0x11B))
             (k/shift-right b 1)))))

(defn- octets-of [size f]
  (reduce (fn [octets index] (k/push-octet octets (f index))) (k/new-octets 0) (range size)))

;; Each octet's inverse in the field, which the powers of 3 give, through an affine map.
(def ^:private substitution
  (let [powers (vec (take 256 (iterate (fn [n] (field-product n 3)) 1)))
        affine (fn [n]
                 (let [spread (reduce (fn [sum shift] (k/bit-xor sum (k/shift-left n shift))) 0x63 (range 5))]
                   (k/bit-xor spread (k/shift-right spread 8))))]
    (reduce (fn [table exponent] (k/set-octet table (powers exponent) (affine (powers (- 255 exponent)))))
            (k/set-octet (k/new-octets 256) 0 (affine 0))
            (range 255))))

(def ^:private inverse-substitution
  (reduce (fn [table n] (k/set-octet table (k/octet-at substitution n) n)) (k/new-octets 256) (range 256)))

(defn- product-tables [factors]
  (to-raw-array (map (fn [factor] (octets-of 256 (fn [n] (field-product n factor)))) factors)))

(def ^:private mixing (product-tables [2 3 1 1]))
(def ^:private unmixing (product-tables [14 11 13 9]))

(defn- round-keys
  "The key, extended to a block for each round."
  [key]
  (let [size (k/octet-count key)]
    (reduce (fn [keys at]
              (let [place (k/mod at size)
                    word (k/- at (k/mod at 4))
                    earlier (cond
                              (k/< place 4) (k/bit-xor (k/octet-at substitution (k/octet-at keys (k/+ (k/- word 4) (k/mod (k/+ at 1) 4))))
                                                       (if (k/= place 0) (nth (iterate (fn [n] (field-product n 2)) 1) (dec (quot at size))) 0))
                              (and (k/= size 32) (<= 16 place 19)) (k/octet-at substitution (k/octet-at keys (k/- at 4)))
                              :else (k/octet-at keys (k/- at 4)))]
                (k/push-octet keys (k/bit-xor earlier (k/octet-at keys (k/- at size))))))
            (k/octet-slice key 0 size)
            (range size (k/+ (k/* size 4) 112)))))

(defmacro ^:private block-of
  "The block that has the value of octet for each index."
  [[index] octet]
  `(loop [block# (k/new-octets 16), ~index 0]
     (if (k/< ~index 16) (recur (k/set-octet block# ~index ~octet) (k/+ ~index 1)) block#)))

(defn- masked-block [block mask start]
  (block-of [at] (k/bit-xor (k/octet-at block at) (k/octet-at mask (k/+ start at)))))

(defn- shifted-block
  "Substitutes each octet, and turns the rows: a stride of 5 turns them left, and 13 back."
  [block table stride]
  (block-of [at] (k/octet-at table (k/octet-at block (k/bit-and (k/* at stride) 15)))))

(defn- mixed-block [block tables]
  (block-of [at] (loop [sum 0, row 0]
                   (if (k/< row 4)
                     (let [octet (k/octet-at block (k/+ (k/bit-and at 12) (k/bit-and (k/+ at row) 3)))]
                       (recur (k/bit-xor sum (k/octet-at (k/aget tables row) octet)) (k/+ row 1)))
                     sum))))

(defn- encrypt-block [keys block]
  (loop [block (masked-block block keys 0), start 16]
    (let [shifted (shifted-block block substitution 5)]
      (if (k/< (k/+ start 16) (k/octet-count keys))
        (recur (masked-block (mixed-block shifted mixing) keys start) (k/+ start 16))
        (masked-block shifted keys start)))))

(defn- decrypt-block [keys block]
  (loop [block (masked-block block keys (k/- (k/octet-count keys) 16)), start (k/- (k/octet-count keys) 32)]
    (let [unmasked (masked-block (shifted-block block inverse-substitution 13) keys start)]
      (if (k/> start 0) (recur (mixed-block unmasked unmixing) (k/- start 16)) unmasked))))

(defn- crypt-blocks
  "iv is nil for ECB."
  [keys iv encrypts? input]
  (loop [output (k/new-octets 0), start 0, previous iv]
    (if (k/< start (k/octet-count input))
      (let [block (k/octet-slice input start (k/+ start 16))
            chained (fn [block] (if iv (masked-block block previous 0) block))
            result (if encrypts? (encrypt-block keys (chained block)) (chained (decrypt-block keys block)))]
        (recur (k/copy-octets output result start 0 16) (k/+ start 16) (if encrypts? result block)))
      output)))

(defn- with-padding [octets]
  (let [size (k/octet-count octets)
        added (k/- 16 (k/mod size 16))]
    (reduce (fn [padded _] (k/push-octet padded added)) (k/octet-slice octets 0 size) (range added))))

(defn- without-padding [octets]
  (let [size (k/octet-count octets)
        added (or (k/octet-at octets (k/- size 1)) 0)]
    (if (or (k/= size 0) (and (<= 1 added 16) (every? (fn [at] (k/= added (k/octet-at octets at))) (range (- size added) size))))
      (k/octet-slice octets 0 (k/- size added))
      (throw (BadPaddingException. "Given final block not properly padded")))))

(def Cipher/ENCRYPT_MODE 1)
(def Cipher/DECRYPT_MODE 2)

(defclass javax.crypto.Cipher [name chains pads encrypts keys iv] []
  (getAlgorithm [_] name)
  (getBlockSize [_] 16)
  (getIV [_] (some-> iv .getIV))
  (init [this mode secret]
    (when (and chains (== mode Cipher/DECRYPT_MODE))
      (throw (InvalidKeyException. "Parameters missing")))
    (.init this mode secret (when chains (IvParameterSpec. (.generateSeed (SecureRandom.) 16)))))
  (init [_ mode secret parameters]
    (let [key (bytes->octets (.getEncoded secret))]
      (cond
        (not (<= 1 mode 2)) (unavailable (str "The cipher mode " mode))
        (not (#{16 24 32} (k/octet-count key))) (throw (InvalidKeyException. (str "Invalid AES key length: " (k/octet-count key) " bytes")))
        (not (if chains (and (instance? IvParameterSpec parameters) (== 16 (alength (.getIV parameters)))) (nil? parameters)))
        (throw (InvalidAlgorithmParameterException. (if chains "Wrong IV length: must be 16 bytes long" "ECB mode cannot use IV"))))
      (set! encrypts (== mode Cipher/ENCRYPT_MODE))
      (set! keys (round-keys key))
      (set! iv parameters)
      nil))
  (doFinal [this bytes start length] (.doFinal this (Arrays/copyOfRange bytes start (byte-range-end bytes start length))))
  (doFinal [this bytes]
    (let [input (if (and pads encrypts) (with-padding (bytes->octets bytes)) (bytes->octets bytes))]
      (cond
        (nil? keys) (throw (IllegalStateException. "Cipher not initialized"))
        (k/> (k/mod (k/octet-count input) 16) 0) (throw (IllegalBlockSizeException. "Input length not multiple of 16 bytes")))
      (let [output (crypt-blocks keys (some-> (.getIV this) bytes->octets) encrypts input)]
        (octets->bytes (if (and pads (not encrypts)) (without-padding output) output))))))

(defn Cipher/getInstance [name]
  (let [make (fn [chains? pads?] (k/make Cipher name chains? pads? false nil nil))]
    (case (k/ascii-upper name)
      ("AES" "AES/ECB/PKCS5PADDING") (make false true)
      "AES/ECB/NOPADDING" (make false false)
      "AES/CBC/PKCS5PADDING" (make true true)
      "AES/CBC/NOPADDING" (make true false)
      (unavailable (k/concat "The cipher " name)))))
