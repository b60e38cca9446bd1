(ns jolt.digest)

(defclass java.security.GeneralSecurityException [] [Exception])
(defclass java.security.NoSuchAlgorithmException [] [GeneralSecurityException])
(defclass java.security.DigestException [] [GeneralSecurityException])
(defclass java.security.InvalidKeyException [] [GeneralSecurityException])

;; size and block-size count bytes. start is the first state.
(defclass jolt.DigestAlgorithm [size block-size big-endian? mix start] [])

(defn- root-halves [from]
  (clojure.core/to-raw-array (for [at (range from (k/+ from 16) 2)] (k/aget square-roots at))))

(defn- counting-words []
  (hex-words "67452301 efcdab89 98badcfe 10325476 c3d2e1f0"))

(defn- md5 []
  (DigestAlgorithm. 16 64 false mix-md5 (k/aslice (counting-words) 0 4)))

(defn- truncated-sha-512
  "Its first state is the digest of its name, from a state with other bits."
  [bits]
  (let [start (clojure.core/to-raw-array (for [at (range 16)] (xor (k/aget square-roots at) -0x5A5A5A5B)))
        octets (digest-of (DigestAlgorithm. 64 128 true mix-sha-512 start) (k/text->utf-8 (str "SHA-512/" bits)))]
    (DigestAlgorithm. (k// bits 8) 128 true mix-sha-512 (block-words octets true))))

(defn- algorithm-named
  "label is in upper case, and has no hyphen."
  [label]
  (case label
    "MD5" (md5)
    ("SHA" "SHA1") (DigestAlgorithm. 20 64 true mix-sha-1 (counting-words))
    "SHA224" (DigestAlgorithm. 28 64 true mix-sha-256 (root-halves 17))
    "SHA256" (DigestAlgorithm. 32 64 true mix-sha-256 (root-halves 0))
    "SHA384" (DigestAlgorithm. 48 128 true mix-sha-512 (k/aslice square-roots 16 32))
    "SHA512" (DigestAlgorithm. 64 128 true mix-sha-512 (k/aslice square-roots 0 16))
    "SHA512/224" (truncated-sha-512 224)
    "SHA512/256" (truncated-sha-512 256)
    ("MD2" "SHA3-224" "SHA3-256" "SHA3-384" "SHA3-512") (clojure.core/unavailable (k/concat "The digest " label))
    nil))

(def ^:private known-algorithms (k/table))

(defn- find-algorithm [name]
  (let [label (k/replace-text "SHA-" "SHA" (k/ascii-upper (clojure.core/as-string name)))]
    (or (k/table-get known-algorithms label)
        (when-let [algorithm (algorithm-named label)]
          (k/table-put known-algorithms label algorithm)
          algorithm))))

(defn- block-words [octets big-endian?]
  (let [end (k/octet-count octets)]
    (loop [words (k/array), at 0]
      (if (k/< at end)
        (let [a (k/octet-at octets at), b (k/octet-at octets (k/+ at 1))
              c (k/octet-at octets (k/+ at 2)), d (k/octet-at octets (k/+ at 3))]
          (recur (k/apush words (if big-endian?
                                  (k/+ (k/+ (k/shift-left a 24) (k/* b 65536)) (k/+ (k/* c 256) d))
                                  (k/+ (k/+ (k/shift-left d 24) (k/* c 65536)) (k/+ (k/* b 256) a))))
                 (k/+ at 4)))
        words))))

(defn- push-number [octets n size big-endian?]
  (dotimes [index size]
    (k/push-octet octets (k/mod (k/div n (k/scale 1 (k/* 8 (if big-endian? (k/- (k/- size index) 1) index)))) 256)))
  octets)

(defn- absorb!
  "Mixes in the whole blocks of what was pending and the octets from start up to end, and keeps the rest."
  [^MessageDigest digest octets start end]
  (let [^DigestAlgorithm algorithm (.-algorithm digest)
        size (.-block-size algorithm)
        pending (.-pending digest)]
    (set! (.-total digest) (k/+ (.-total digest) (k/- end start)))
    (loop [at start]
      (let [held (k/octet-count pending)
            stop (k/+ at (k/- size held))]
        (k/copy-octets pending octets held at (if (k/< stop end) stop end))
        (when (k/<= stop end)
          ((.-mix algorithm) (.-state digest) (block-words pending (.-big-endian? algorithm)))
          (k/clear-octets pending)
          (recur stop))))))

(defn- absorb-all! [digest octets]
  (absorb! digest octets 0 (k/octet-count octets))
  digest)

(defn- finish!
  "The octets of the digest, which then starts afresh."
  [^MessageDigest digest]
  (let [^DigestAlgorithm algorithm (.-algorithm digest)
        size (.-block-size algorithm)
        big-endian? (.-big-endian? algorithm)
        total (.-total digest)
        length-size (k// size 8)
        zeros (k/mod (k/- (k/- -1 length-size) total) size)
        padding (k/set-octet (k/new-octets (k/+ 1 (k/+ zeros (k/- length-size 8)))) 0 0x80)
        octets (k/new-octets 0)]
    (absorb-all! digest (push-number padding (k/* total 8) 8 big-endian?))
    (dotimes [index (k/alength (.-state digest))]
      (push-number octets (k/aget (.-state digest) index) 4 big-endian?))
    (.reset digest)
    (k/octet-slice octets 0 (.-size algorithm))))

(defn- new-digest [name algorithm]
  (doto (k/make MessageDigest name algorithm nil (k/new-octets 0) 0) .reset))

(defn- digest-of [algorithm octets]
  (finish! (absorb-all! (new-digest nil algorithm) octets)))

(defn- update-with
  "What update of one argument does, for a byte, an array or a ByteBuffer."
  [target x]
  (let [bytes (cond
                (number? x) (clojure.core/octets->bytes (k/push-octet (k/new-octets 0) (clojure.core/low-octet x)))
                (bytes? x) x
                :else (let [bytes (byte-array (.remaining x))] (.get x bytes) bytes))]
    (.update target bytes 0 (alength bytes))))

(defclass java.security.MessageDigest [name algorithm state pending total] []
  (getAlgorithm [_] name)
  (getDigestLength [_] (.-size ^DigestAlgorithm algorithm))
  (reset [_]
    (set! state (k/aclone (.-start ^DigestAlgorithm algorithm)))
    (set! total 0)
    (k/clear-octets pending)
    nil)
  (update [this x] (update-with this x))
  (update [this bytes start length]
    (when (or (neg? start) (neg? length) (> (+ start length) (alength bytes)))
      (throw (IllegalArgumentException. "Input buffer too short")))
    (absorb! this (clojure.core/bytes->octets bytes) (long start) (+ start length)))
  (digest [this] (clojure.core/octets->bytes (finish! this)))
  (digest [this bytes] (clojure.core/octets->bytes (finish! (absorb-all! this (clojure.core/bytes->octets bytes)))))
  (digest [this target start length]
    (let [size (.getDigestLength this)]
      (when (> (+ start length) (alength target)) (throw (IllegalArgumentException. "Output buffer too small")))
      (when (< length size) (throw (DigestException. (str "Length must be at least " size))))
      (System/arraycopy (.digest this) 0 target start size)
      size))
  (clone [_] (k/make MessageDigest name algorithm (k/aclone state) (k/octet-slice pending 0 (k/octet-count pending)) total)))

(defn MessageDigest/getInstance [name]
  (new-digest name (or (find-algorithm name) (throw (NoSuchAlgorithmException. (k/concat name " MessageDigest not available"))))))

(defn MessageDigest/isEqual
  "It does not stop at the first difference, whose place would then show in the time taken."
  [a b]
  (if (and a b)
    (let [a (clojure.core/bytes->octets a), b (clojure.core/bytes->octets b)]
      (k/= 0 (reduce (fn [difference at] (k/bit-or difference (xor (k/octet-at a at) (or (k/octet-at b at) 0))))
                     (xor (k/octet-count a) (k/octet-count b))
                     (range (k/octet-count a)))))
    (k/= a b)))

(defn UUID/nameUUIDFromBytes [bytes]
  (clojure.core/uuid-of-version 3 (digest-of (md5) (clojure.core/bytes->octets bytes))))

(definterface java.security.Key [])
(definterface javax.crypto.SecretKey [Key])

(defclass javax.crypto.spec.SecretKeySpec [bytes name] [SecretKey]
  (getAlgorithm [_] name)
  (getFormat [_] "RAW")
  (getEncoded [_] (aclone bytes)))

(defn SecretKeySpec/new [bytes name]
  (when (zero? (count bytes)) (throw (IllegalArgumentException. "Empty key")))
  (k/make SecretKeySpec (aclone bytes) name))

(defn- masked-key [key size mask]
  (reduce (fn [octets at] (k/push-octet octets (xor mask (or (k/octet-at key at) 0)))) (k/new-octets 0) (range size)))

(defn- keyed-digest [^Mac mac]
  (if (.-key mac) (.-inner mac) (throw (IllegalStateException. "MAC not initialized"))))

;; HMAC (RFC 2104). key is nil, or octets that fit a block.
(defclass javax.crypto.Mac [name algorithm inner key] []
  (getAlgorithm [_] name)
  (getMacLength [_] (.getDigestLength inner))
  (init [this secret]
    (let [octets (clojure.core/bytes->octets (.getEncoded (or secret (throw (InvalidKeyException. "Secret key expected")))))]
      (set! key (if (k/> (k/octet-count octets) (.-block-size ^DigestAlgorithm algorithm)) (digest-of algorithm octets) octets))
      (.reset this)))
  (reset [_]
    (.reset inner)
    (when key (absorb-all! inner (masked-key key (.-block-size ^DigestAlgorithm algorithm) 0x36)))
    nil)
  (update [this x] (.update (keyed-digest this) x))
  (update [this bytes start length] (.update (keyed-digest this) bytes start length))
  (doFinal [this]
    (let [hashed (finish! (keyed-digest this))]
      (absorb-all! inner (masked-key key (.-block-size ^DigestAlgorithm algorithm) 0x5C))
      (let [result (finish! (absorb-all! inner hashed))]
        (.reset this)
        (clojure.core/octets->bytes result))))
  (doFinal [this bytes]
    (when bytes (.update this bytes))
    (.doFinal this)))

(defn Mac/getInstance [name]
  (let [algorithm (or (when (k/prefix? "HMAC" (k/ascii-upper (clojure.core/as-string name))) (find-algorithm (subs name 4)))
                      (throw (NoSuchAlgorithmException. (k/concat "Algorithm " name " not available"))))]
    (k/make Mac name algorithm (new-digest name algorithm) nil)))
