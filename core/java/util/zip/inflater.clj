;; Decompression. Each step reads a whole header or symbol, or else nothing, so input may stop anywhere.
(ns jolt.zip)

(defn- corrupt [problem]
  (throw (DataFormatException. problem)))

;; Zeros follow the input, so that a step can read first and then see whether it went too far.
(def ^:private input-padding 16)

(defmacro ^:private bits-at
  "At least 17 bits of input, from the bit at the local position on."
  [input position]
  `(let [at# (k/div ~position 8)]
     (k/shift-right (k/+ (k/+ (k/octet-at ~input at#) (k/* (k/octet-at ~input (k/+ at# 1)) 256))
                         (k/* (k/octet-at ~input (k/+ at# 2)) 65536))
                    (k/mod ~position 8))))

(defn- decoding-table
  "For every value of the next bits, 16 times the symbol that they start with, plus its width. 0 stands for none."
  [widths]
  (let [used (remove zero? (clojure.core/array->vector (k/aclone widths)))
        widest (reduce max 1 used)
        size (k/shift-left 1 widest)
        filled (reduce (fn [sum width] (k/+ sum (k/shift-right size width))) 0 used)
        table (k/filled-array size 0)
        codes (canonical-codes widths)]
    (when (or (k/> filled size) (and (k/< filled size) (k/> widest 1)))
      (corrupt "invalid code lengths set"))
    (dotimes [symbol (k/alength widths)]
      (let [width (k/aget widths symbol)]
        (when (k/> width 0)
          (loop [at (k/aget codes symbol)]
            (when (k/< at size)
              (k/aset table at (k/+ (k/* symbol 16) width))
              (recur (k/+ at (k/shift-left 1 width))))))))
    table))

(defn- take-bits
  "The next bits, up to 16, or nil if the input has too few."
  [^Inflater z width]
  (let [position (.-position z)]
    (when (k/<= (k/+ position width) (.-limit z))
      (set! (.-position z) (k/+ position width))
      (low-bits (bits-at (.-input z) position) width))))

(defn- take-symbol [^Inflater z table]
  (let [position (.-position z)
        entry (k/aget table (k/bit-and (bits-at (.-input z) position) (k/- (k/alength table) 1)))]
    (when (take-bits z (max 1 (k/bit-and entry 15)))
      (if (k/= entry 0) (corrupt "invalid code") (k/shift-right entry 4)))))

(defn- align! [^Inflater z]
  (set! (.-position z) (k/* 8 (k/ceil (k// (.-position z) 8)))))

(defn- take-widths [z table total]
  (loop [widths (k/array)]
    (if (k/= (k/alength widths) total)
      widths
      (when-let [symbol (take-symbol z table)]
        (if (k/< symbol 16)
          (recur (k/apush widths symbol))
          (when-let [extra (take-bits z (k/aget run-extras (k/- symbol 16)))]
            (let [width (if (k/= symbol 16) (k/at widths (k/- (k/alength widths) 1)) 0)
                  times (k/+ extra (k/aget run-bases (k/- symbol 16)))]
              (when (or (nil? width) (k/> (k/+ (k/alength widths) times) total))
                (corrupt "invalid bit length repeat"))
              (recur (k/aconcat widths (k/filled-array times width))))))))))

(defn- use-codes! [^Inflater z literals distances]
  (set! (.-literals z) literals)
  (set! (.-distances z) distances)
  :symbols)

;; Each step gives the next stage, or nil for want of input.
(defn- read-codes [z]
  (when-let [sizes (take-bits z 14)]
    (let [literal-count (k/+ 257 (low-bits sizes 5))
          distance-count (k/+ 1 (low-bits (k/shift-right sizes 5) 5))
          header (reduce (fn [widths index]
                           (if-let [width (take-bits z 3)] (k/aset widths (k/aget header-order index) width) (reduced nil)))
                         (k/filled-array 19 0) (range (k/+ 4 (k/shift-right sizes 10))))]
      (when (or (k/> literal-count 286) (k/> distance-count 30))
        (corrupt "too many length or distance symbols"))
      (when-let [widths (and header (take-widths z (decoding-table header) (k/+ literal-count distance-count)))]
        (when (k/= 0 (k/aget widths 256))
          (corrupt "invalid code -- missing end-of-block"))
        (use-codes! z (decoding-table (k/aslice widths 0 literal-count))
                    (decoding-table (k/aslice widths literal-count (k/alength widths))))))))

(defn- read-block-header [^Inflater z]
  (when-let [header (take-bits z 3)]
    (set! (.-last? z) (k/= 1 (low-bits header 1)))
    (case (k/shift-right header 1)
      0 (when-let [size (do (align! z) (take-bits z 16))]
          (when-let [check (take-bits z 16)]
            (when-not (k/= (k/+ size check) 0xFFFF) (corrupt "invalid stored block lengths"))
            (set! (.-stored z) size)
            :stored))
      1 (use-codes! z (k/constant (decoding-table fixed-literal-widths)) (k/constant (decoding-table fixed-distance-widths)))
      2 (read-codes z)
      (corrupt "invalid block type"))))

(defn- after-block [^Inflater z]
  (if (.-last? z) :trailer :block))

(defn- copy-stored [^Inflater z]
  (let [start (k// (.-position z) 8)
        size (min (.-stored z) (k/- (k// (.-limit z) 8) start))]
    (append-octets (.-output z) (.-input z) start (k/+ start size))
    (set! (.-position z) (k/* 8 (k/+ start size)))
    (cond
      (k/= 0 (set! (.-stored z) (k/- (.-stored z) size))) (after-block z)
      (k/> size 0) :stored)))

(defn- copy-back! [output length distance]
  (let [start (k/- (k/octet-count output) distance)]
    (when (k/< start 0) (corrupt "invalid distance too far back"))
    (loop [left length]
      (let [end (k/octet-count output)
            size (k/- end start)]
        (k/copy-octets output output end start (k/+ start (if (k/< left size) left size)))
        (when (k/> left size) (recur (k/- left size)))))))

(defn- stop-at [^Inflater z position stage]
  (let [moved? (k/> position (.-position z))]
    (set! (.-position z) position)
    (or stage (when moved? :symbols))))

(defn- read-symbols
  "Stops after about 64 KiB of output, since a little input may stand for a great deal."
  [^Inflater z]
  (let [input (.-input z), limit (.-limit z), output (.-output z)
        literals (.-literals z), literal-mask (k/- (k/alength literals) 1)
        distances (.-distances z), distance-mask (k/- (k/alength distances) 1)
        enough (k/+ (k/octet-count output) 65536)]
    (loop [position (.-position z)]
      (let [entry (k/aget literals (k/bit-and (bits-at input position) literal-mask))
            after (k/+ position (k/bit-and entry 15))
            symbol (k/shift-right entry 4)]
        (cond
          (k/> after limit) (stop-at z position nil)
          (k/= entry 0) (if (k/< position limit) (corrupt "invalid literal/length code") (stop-at z position nil))
          (k/< symbol 256) (do (k/push-octet output symbol) (recur after))
          (k/= symbol 256) (stop-at z after (after-block z))
          :else
          (let [extra (or (k/at length-extras (k/- symbol 257)) (corrupt "invalid literal/length code"))
                length (k/+ (k/aget length-bases (k/- symbol 257)) (low-bits (bits-at input after) extra))
                after (k/+ after extra)
                entry (k/aget distances (k/bit-and (bits-at input after) distance-mask))
                after (k/+ after (if (k/= entry 0) 1 (k/bit-and entry 15)))
                symbol (k/shift-right entry 4)
                extra (k/at distance-extras symbol)
                end (k/+ after (or extra 0))]
            (cond
              (k/> end limit) (stop-at z position nil)
              (or (k/= entry 0) (nil? extra)) (corrupt "invalid distance code")
              :else (do (copy-back! output length (k/+ (k/aget distance-bases symbol) (low-bits (bits-at input after) extra)))
                        (if (k/< (k/octet-count output) enough) (recur end) (stop-at z end :symbols))))))))))

(defn- take-big-word [z]
  (when-let [bits (take-bits z 16)]
    (k/+ (k/* 256 (low-bits bits 8)) (k/shift-right bits 8))))

(defn- read-zlib-header [z]
  (when-let [header (take-big-word z)]
    (cond
      (k/> (k/mod header 31) 0) (corrupt "incorrect header check")
      (k/not (k/= (k/bit-and header 0x8F00) 0x0800)) (corrupt "unknown compression method")
      (k/> (k/bit-and header 0x20) 0) (clojure.core/unavailable "A preset dictionary")
      :else :block)))

(defn- read-trailer [^Inflater z]
  (align! z)
  (if-let [adler (.-adler z)]
    (when-let [high (take-big-word z)]
      (when-let [low (take-big-word z)]
        (if (k/= (.getValue adler) (k/+ (k/* high 65536) low)) :done (corrupt "incorrect data check"))))
    :done))

(defn- inflate-more!
  "Takes steps until there is output to hand out, or no step can be taken."
  [^Inflater z]
  (when (and (k/= 0 (waiting-count z)) (k/not (k/= (.-stage z) :done)))
    (when (k/> (.-given z) 131072)
      (set! (.-output z) (octets-from (.-output z) (k/- (.-given z) 32768)))
      (set! (.-given z) 32768))
    (let [start (.-position z)
          stage (case (.-stage z)
                  :header (read-zlib-header z)
                  :block (read-block-header z)
                  :stored (copy-stored z)
                  :symbols (read-symbols z)
                  :trailer (read-trailer z))]
      (when-let [adler (.-adler z)]
        (.updateOctets adler (.-output z) (.-given z) (k/octet-count (.-output z))))
      (if stage
        (do (set! (.-stage z) stage) (recur z))
        (do (set! (.-position z) start) (set! (.-starved? z) true))))))

(defn- feed-inflater! [^Inflater z octets start end]
  (let [used (k/div (.-position z) 8)
        input (append-octets (k/octet-slice (.-input z) used (k// (.-limit z) 8)) octets start end)]
    (set! (.-total-in z) (k/+ (.-total-in z) (k/- end start)))
    (set! (.-position z) (k/mod (.-position z) 8))
    (set! (.-limit z) (k/* 8 (k/octet-count input)))
    (set! (.-input z) (append-all input (k/new-octets input-padding)))
    (set! (.-starved? z) false)
    nil))

;; position and limit count bits of input. output keeps the last 32 KiB that it has given, which later symbols copy.
(defclass java.util.zip.Inflater [input position limit starved? stage last? stored literals distances] [Codec]
  (setInput [this bytes start length]
    (let [end (clojure.core/byte-range-end bytes start length)]
      (feed-inflater! this (clojure.core/bytes->octets bytes) (long start) end)))
  (inflate [this bytes] (.inflate this bytes 0 (alength bytes)))
  (inflate [this bytes start length]
    (loop [filled 0]
      (inflate-more! this)
      (let [size (hand-out this bytes (+ start filled) (- length filled))]
        (if (k/> size 0) (recur (k/+ filled size)) filled))))
  (finished [this] (and (k/= stage :done) (k/= 0 (waiting-count this))))
  (needsInput [this] (and (k/= 0 (waiting-count this)) (k/= 0 (.getRemaining this))))
  (needsDictionary [_] false)
  (getRemaining [_] (if starved? 0 (k/div (k/- limit position) 8)))
  (getBytesRead [this] (k/- total-in (.getRemaining this)))
  (reset [_]
    (set! output (k/new-octets 0))
    (set! input (k/new-octets input-padding))
    (set! given (set! total-in (set! total-out (set! position (set! limit 0)))))
    (set! stage (if adler :header :block))
    (when adler (.reset adler))
    nil))

(defn Inflater/new
  ([] (Inflater/new false))
  ([bare?] (doto (k/make Inflater nil 0 0 0 (when-not bare? (Adler32.)) nil 0 0 false nil false 0 nil nil) .reset)))
