;; The alphabets and Huffman codes of DEFLATE (RFC 1951).
(ns jolt.zip)

(defclass java.util.zip.ZipException [] [IOException])
(defclass java.util.zip.DataFormatException [] [Exception])

(defn- raw [coll]
  (clojure.core/to-raw-array coll))

(defn- ^:inline low-bits [n width]
  (k/bit-and n (k/- (k/shift-left 1 width) 1)))

;; For each length symbol, counted from 257, and each distance symbol: how many extra bits follow, and the least value.
(def ^:private length-extras (raw (concat (for [index (range 28)] (max 0 (dec (quot index 4)))) [0])))
(def ^:private distance-extras (raw (for [index (range 30)] (max 0 (dec (quot index 2))))))

(defn- least-values [extras least]
  (raw (reductions (fn [value bits] (k/+ value (k/shift-left 1 bits))) least (clojure.core/array->vector (k/aclone extras)))))

(def ^:private length-bases (k/aset (least-values length-extras 3) 28 258))
(def ^:private distance-bases (least-values distance-extras 1))

(def ^:private fixed-literal-widths (raw (concat (repeat 144 8) (repeat 112 9) (repeat 24 7) (repeat 8 8))))
(def ^:private fixed-distance-widths (k/filled-array 32 5))

;; A block's header gives the widths of its codes in a third code, whose own widths come in this order.
(def ^:private header-order (k/array 16 17 18 0 8 7 9 6 10 5 11 4 12 3 13 2 14 1 15))

;; The extra bits and the least count of the header's symbols 16 to 18, which stand for runs.
(def ^:private run-extras (k/array 2 3 7))
(def ^:private run-bases (k/array 3 3 11))

(defn- ^:inline increment! [counts index]
  (k/aset counts index (k/+ (k/aget counts index) 1)))

(defn- reversed-bits [code width]
  (loop [code code, reversed 0, left width]
    (if (k/> left 0)
      (recur (k/shift-right code 1) (k/+ (k/* reversed 2) (k/bit-and code 1)) (k/- left 1))
      reversed)))

(defn- canonical-codes
  "The code of each symbol, with its first bit lowest."
  [widths]
  (let [upcoming (k/filled-array 17 0)
        codes (k/filled-array (k/alength widths) 0)]
    (dotimes [symbol (k/alength widths)]
      (let [after (k/+ (k/aget widths symbol) 1)]
        (increment! upcoming after)))
    (k/aset upcoming 1 0)
    (doseq [width (range 2 16)]
      (k/aset upcoming width (k/* 2 (k/+ (k/aget upcoming (k/- width 1)) (k/aget upcoming width)))))
    (dotimes [symbol (k/alength widths)]
      (let [width (k/aget widths symbol)]
        (k/aset codes symbol (reversed-bits (k/aget upcoming width) width))
        (increment! upcoming width)))
    codes))

(defn- push-little
  "Appends a number as so many octets, the lowest first."
  [octets n size]
  (jolt.digest/push-number octets n size false))

(defn- little-number [octets start size]
  (reduce (fn [n at] (+ (* n 256) (k/octet-at octets at))) 0 (range (k/- (k/+ start size) 1) (k/- start 1) -1)))

(defn- append-octets [target source start end]
  (k/copy-octets target source (k/octet-count target) start end))

(defn- append-all [target source]
  (append-octets target source 0 (k/octet-count source)))

(defn- octets-from [octets start]
  (k/octet-slice octets start (k/octet-count octets)))

;; What Inflater and Deflater share. The octets of output from given on have not been handed out yet.
(defclass jolt.Codec [output given total-in total-out adler] [AutoCloseable]
  (getBytesRead [_] total-in)
  (getTotalIn [this] (unchecked-int (.getBytesRead this)))
  (getBytesWritten [_] total-out)
  (getTotalOut [_] (unchecked-int total-out))
  (getAdler [_] (if adler (unchecked-int (.getValue adler)) 1))
  (setInput [this bytes] (.setInput this bytes 0 (alength bytes)))
  (end [_] nil)
  (close [_] nil))

(defn- waiting-count [^Codec codec]
  (k/- (k/octet-count (.-output codec)) (.-given codec)))

(defn- hand-out
  "Moves waiting output into part of an array, and returns how much."
  [^Codec codec bytes start length]
  (clojure.core/byte-range-end bytes start length)
  (let [size (min (long length) (waiting-count codec))
        from (.-given codec)]
    (k/copy-octets (clojure.core/bytes->octets bytes) (.-output codec) (long start) from (k/+ from size))
    (set! (.-given codec) (k/+ from size))
    (set! (.-total-out codec) (k/+ (.-total-out codec) size))
    size))
