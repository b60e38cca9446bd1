;; Checksums, the streams that feed one or a digest, and randomness that is fit for secrets.
(ns jolt.digest)

(definterface java.util.zip.Checksum []
  (update [this x] (update-with this x))
  (update [this bytes start length]
    (let [end (clojure.core/byte-range-end bytes start length)]
      (.updateOctets this (clojure.core/bytes->octets bytes) (long start) end)
      nil)))

(defn- crc-table [polynomial]
  (clojure.core/to-raw-array
   (for [octet (range 256)]
     (nth (iterate (fn [bits] (xor (shift-down bits 1) (k/* polynomial (k/bit-and bits 1)))) octet) 8))))

;; inverse is the value with every bit flipped.
(defclass jolt.CyclicChecksum [table inverse] [Checksum]
  (getValue [_] (k/mod (xor inverse -1) 4294967296))
  (reset [_]
    (set! inverse -1)
    nil)
  (updateOctets [_ octets start end]
    (let [steps table]
      (loop [bits inverse, at start]
        (if (k/< at end)
          (recur (xor (k/aget steps (k/bit-and (xor bits (k/octet-at octets at)) 255)) (shift-down bits 8)) (k/+ at 1))
          (set! inverse bits))))))

(defclass java.util.zip.CRC32 [] [CyclicChecksum])
(defn CRC32/new [] (k/make CRC32 (k/constant (crc-table (wrap 0xEDB88320))) -1))

(defclass java.util.zip.CRC32C [] [CyclicChecksum])
(defn CRC32C/new [] (k/make CRC32C (k/constant (crc-table (wrap 0x82F63B78))) -1))

(defclass java.util.zip.Adler32 [low high] [Checksum]
  (getValue [_] (k/+ (k/* high 65536) low))
  (reset [_]
    (set! low 1)
    (set! high 0)
    nil)
  (updateOctets [_ octets start end]
    (loop [sum low, sum-of-sums high, at start]
      (if (k/< at end)
        (let [sum (k/mod (k/+ sum (k/octet-at octets at)) 65521)]
          (recur sum (k/+ sum-of-sums sum) (k/+ at 1)))
        (do (set! low sum)
            (set! high (k/mod sum-of-sums 65521)))))))

(defn Adler32/new [] (k/make Adler32 1 0))

;; While on? is true, watcher is updated with the bytes that pass.
(defclass jolt.WatchedInput [watcher on?] [FilterInputStream]
  (read [_]
    (let [octet (.read in)]
      (when (and on? (>= octet 0)) (.update watcher octet))
      octet))
  (read [_ bytes start length]
    (let [size (.read in bytes start length)]
      (when (and on? (pos? size)) (.update watcher bytes start size))
      size)))

(defclass jolt.WatchedOutput [watcher on?] [FilterOutputStream]
  (write [_ x]
    (.write out x)
    (when on? (.update watcher x)))
  (write [_ bytes start length]
    (.write out bytes start length)
    (when on? (.update watcher bytes start length))))

(defclass java.security.DigestInputStream [] [WatchedInput]
  (getMessageDigest [_] watcher)
  (setMessageDigest [_ digest] (set! watcher digest) nil)
  (on [_ flag] (set! on? flag) nil))

(defclass java.security.DigestOutputStream [] [WatchedOutput]
  (getMessageDigest [_] watcher)
  (setMessageDigest [_ digest] (set! watcher digest) nil)
  (on [_ flag] (set! on? flag) nil))

(defclass java.util.zip.CheckedInputStream [] [WatchedInput]
  (getChecksum [_] watcher)
  (skip [this n] (clojure.core/skip-by-reading this n)))

(defclass java.util.zip.CheckedOutputStream [] [WatchedOutput]
  (getChecksum [_] watcher))

(defn DigestInputStream/new [in digest] (k/make DigestInputStream in digest true))
(defn DigestOutputStream/new [out digest] (k/make DigestOutputStream out digest true))
(defn CheckedInputStream/new [in checksum] (k/make CheckedInputStream in checksum true))
(defn CheckedOutputStream/new [out checksum] (k/make CheckedOutputStream out checksum true))

;; As with the JVM's default on Unix, a seed does not make it repeatable.
(defclass java.security.SecureRandom [] [Random]
  (getAlgorithm [_] "NativePRNG")
  (setSeed [_ _seed] nil)
  (nextBits [_ bits]
    (k/div (k/mod (k/aget (block-words (k/random-octets 4) true) 0) 4294967296) (k/scale 1 (k/- 32 bits))))
  (nextBytes [this bytes] (System/arraycopy (.generateSeed this (alength bytes)) 0 bytes 0 (alength bytes)))
  (generateSeed [_ size]
    (when (neg? size) (throw (IllegalArgumentException. "numBytes cannot be negative")))
    (clojure.core/octets->bytes (k/random-octets (int size)))))

(defn SecureRandom/new
  ([] (k/make SecureRandom nil nil))
  ([_seed] (SecureRandom/new)))

(defn SecureRandom/getInstanceStrong [] (SecureRandom.))
(defn SecureRandom/getSeed [size] (.generateSeed (SecureRandom.) size))

(defn SecureRandom/getInstance [name]
  (case (k/ascii-upper (clojure.core/as-string name))
    ("NATIVEPRNG" "NATIVEPRNGBLOCKING" "NATIVEPRNGNONBLOCKING" "DRBG") (SecureRandom.)
    "SHA1PRNG" (k/make UnseededRandom nil nil)
    (throw (NoSuchAlgorithmException. (k/concat name " SecureRandom not available")))))

;; A seed would make SHA1PRNG repeatable.
(defclass jolt.UnseededRandom [] [SecureRandom]
  (getAlgorithm [_] "SHA1PRNG")
  (setSeed [_ _seed] (clojure.core/unavailable "Seeding SHA1PRNG")))
