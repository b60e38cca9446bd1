;; Compression. It searches as hard as zlib does at each level, so that programs see the sizes that they see on the JVM.
(ns jolt.zip)

(def Deflater/DEFLATED 8)
(def Deflater/NO_COMPRESSION 0)
(def Deflater/BEST_SPEED 1)
(def Deflater/BEST_COMPRESSION 9)
(def Deflater/DEFAULT_COMPRESSION -1)
(def Deflater/DEFAULT_STRATEGY 0)
(def Deflater/NO_FLUSH 0)
(def Deflater/SYNC_FLUSH 2)
(def Deflater/FULL_FLUSH 3)

;; For levels 1 to 9. After a match of `good` octets the search is shorter, and after one of `enough` there is none for
;; a better one. A search ends at a match of `nice` octets, or after `tries` candidates.
(def ^:private efforts
  (k/array nil [4 4 8 4] [4 5 16 8] [4 6 32 32] [4 4 16 16] [8 16 32 32] [8 16 128 128] [8 32 128 256]
           [32 128 258 1024] [32 258 258 4096]))

;; Places count octets from the start of all input. The window holds those from the place base on.
(defn- remember-place!
  "Links a place to the latest one whose next three octets have the same hash, and gives that, or 0."
  [^Deflater z place]
  (let [window (.-window z)
        at (k/- place (.-base z))]
    (if-let [third (k/octet-at window (k/+ at 2))]
      (let [hash (k/bit-and 0x7FFF (k/bit-xor (k/bit-xor (k/* (k/octet-at window at) 1024) (k/* (k/octet-at window (k/+ at 1)) 32)) third))
            earlier (or (k/table-get (.-latest z) hash) 0)]
        (k/table-put (.-latest z) hash place)
        (k/aset (.-links z) (k/mod place 32768) earlier)
        earlier)
      0)))

(defn- longest-match
  "The symbol for the longest match at a place that is longer than to-beat, or nil."
  [^Deflater z place candidate to-beat nice tries]
  (let [window (.-window z), base (.-base z), links (.-links z)
        at (k/- place base)
        left (k/- (k/octet-count window) at)
        most (if (k/< left 258) left 258)
        oldest (if (k/> place 32506) (k/- place 32506) 0)]
    (when (and (k/> candidate 0) (k/>= candidate oldest) (k/< to-beat most))
      (loop [candidate candidate, tries tries, best to-beat, found nil]
        (let [from (k/- candidate base)
              length (if (k/= (k/octet-at window (k/+ from best)) (k/octet-at window (k/+ at best)))
                       (loop [length 0]
                         (if (and (k/< length most) (k/= (k/octet-at window (k/+ from length)) (k/octet-at window (k/+ at length))))
                           (recur (k/+ length 1))
                           length))
                       0)
              better? (k/> length best)
              found (if better? (k/+ (k/* (k/- at from) 512) length) found)
              earlier (k/aget links (k/mod candidate 32768))]
          (if (and (k/> earlier oldest) (k/> tries 1) (k/not (and better? (or (k/>= length nice) (k/= length most)))))
            (recur earlier (k/- tries 1) (if better? length best) found)
            found))))))

(defn- end-block! [^Deflater z end last?]
  (put-block! z (.-symbols z) (.-window z) (k/- (.-block-start z) (.-base z)) (k/- end (.-base z)) last?)
  (set! (.-symbols z) (k/array))
  (set! (.-block-start z) end))

(defn- add-symbol!
  "end is the place after the octets that the symbol stands for."
  [^Deflater z symbol end]
  (when (k/= 16383 (k/alength (k/apush (.-symbols z) symbol)))
    (end-block! z end false)))

(defn- remember-places! [z start end]
  (loop [place start]
    (when (k/< place end)
      (remember-place! z place)
      (recur (k/+ place 1)))))

(defn- ^:inline octet-at-place [^Deflater z place]
  (k/octet-at (.-window z) (k/- place (.-base z))))

(defn- match-greedily! [^Deflater z stop [_ enough nice tries]]
  (loop [place (.-place z)]
    (if (k/< place stop)
      (let [match (longest-match z place (remember-place! z place) 2 nice tries)
            length (if match (k/bit-and match 511) 1)]
        (when (k/<= length enough) (remember-places! z (k/+ place 1) (k/+ place length)))
        (add-symbol! z (or match (octet-at-place z place)) (k/+ place length))
        (recur (k/+ place length)))
      (set! (.-place z) place))))

(defn- match-lazily!
  "Holds each symbol back by one octet, in case a longer match starts there."
  [^Deflater z stop [good enough nice tries]]
  (loop [place (.-place z), held (.-held z)]
    (if (k/< place stop)
      (let [candidate (remember-place! z place)
            held-length (if (and held (k/>= held 512)) (k/bit-and held 511) 2)
            match (when (k/< held-length enough)
                    (longest-match z place candidate held-length nice (if (k/< held-length good) tries (k/div tries 4))))
            ;; Three octets from far back take more bits than they save.
            match (when-not (and match (k/= 3 (k/bit-and match 511)) (k/> (k/shift-right match 9) 4096)) match)]
        (if (or match (k/= held-length 2))
          (do (when held (add-symbol! z (octet-at-place z (k/- place 1)) place))
              (recur (k/+ place 1) (or match (octet-at-place z place))))
          (let [end (k/+ place (k/- held-length 1))]
            (remember-places! z (k/+ place 1) end)
            (add-symbol! z held end)
            (recur end nil))))
      (do (set! (.-place z) place)
          (set! (.-held z) held)))))

(defn- store-input! [^Deflater z stop]
  (while (k/> (k/- stop (.-block-start z)) 0xFFFF)
    (let [start (k/- (.-block-start z) (.-base z))]
      (put-stored! z (.-window z) start (k/+ start 0xFFFF) false)
      (set! (.-block-start z) (k/+ (.-block-start z) 0xFFFF))))
  (set! (.-place z) (max stop (.-place z))))

(defn- compress-up-to! [^Deflater z stop]
  (let [level (.-level z)]
    (cond
      (k/= level 0) (store-input! z stop)
      (k/< level 4) (match-greedily! z stop (k/aget efforts level))
      :else (match-lazily! z stop (k/aget efforts level)))))

(defn- start-output! [^Deflater z]
  (when (and (.-adler z) (k/= 0 (.-total-out z)) (k/= 0 (k/octet-count (.-output z))))
    (k/push-octet (.-output z) 0x78)
    (k/push-octet (.-output z) (condp > (.-level z) 2 0x01 6 0x5E 7 0x9C 0xDA))))

(defn- feed-deflater! [^Deflater z octets start end]
  (when (.-done? z)
    (throw (IllegalStateException. "The Deflater has finished")))
  (start-output! z)
  (when-let [adler (.-adler z)] (.updateOctets adler octets start end))
  (let [unneeded (k/- (k/- (.-place z) 65536) (.-base z))]
    (when (k/> unneeded 65536)
      (set! (.-window z) (octets-from (.-window z) unneeded))
      (set! (.-base z) (k/+ (.-base z) unneeded))))
  (append-octets (.-window z) octets start end)
  ;; The longest match must fit in what is left.
  (compress-up-to! z (k/- (set! (.-total-in z) (k/+ (.-total-in z) (k/- end start))) 261)))

(defn- compress-rest!
  "Writes a block that ends with all the input so far."
  [^Deflater z last?]
  (let [end (.-total-in z)]
    (start-output! z)
    (compress-up-to! z end)
    (when-let [held (.-held z)]
      (k/apush (.-symbols z) held)
      (set! (.-held z) nil))
    (when (or last? (k/< (.-block-start z) end))
      (if (k/= (.-level z) 0)
        (put-stored! z (.-window z) (k/- (.-block-start z) (.-base z)) (k/- end (.-base z)) last?)
        (end-block! z end last?))
      (set! (.-block-start z) end))))

(defn- flush-deflater! [^Deflater z mode]
  (cond
    (.-done? z) nil
    (.-finishing? z) (do (compress-rest! z true)
                         (pad-to-octet! z)
                         (when-let [adler (.-adler z)] (jolt.digest/push-number (.-output z) (.getValue adler) 4 true))
                         (set! (.-done? z) true))
    (and (k/> mode 0) (k/< (.-flushed z) (.-total-in z))) (do (compress-rest! z false)
                                                              (put-stored! z (.-window z) 0 0 false)
                                                              (when (k/= mode 3) (set! (.-latest z) (k/table)))
                                                              (set! (.-flushed z) (.-total-in z)))))

(defn- checked-level [level]
  (cond
    (== level -1) 6
    (<= 0 level 9) (long level)
    :else (throw (IllegalArgumentException. "invalid compression level"))))

;; place is the next to be matched, and held the symbol for the one before it, or nil. latest is a raw table by hash,
;; and links a raw array by place. symbols is the block so far. bits are the bit-count that do not fill an octet.
(defclass java.util.zip.Deflater [level window base place held latest links symbols block-start bits bit-count flushed finishing? done?]
  [Codec]
  (setInput [this bytes start length]
    (let [end (clojure.core/byte-range-end bytes start length)]
      (feed-deflater! this (clojure.core/bytes->octets bytes) (long start) end)
      nil))
  (setLevel [this new-level]
    (let [new-level (checked-level new-level)]
      (when (and (k/> total-in 0) (k/not done?) (k/not (k/= level new-level))) (compress-rest! this false))
      (set! level new-level)
      nil))
  (finish [_]
    (set! finishing? true)
    nil)
  (finished [this] (and done? (k/= 0 (waiting-count this))))
  (needsInput [this] (k/= 0 (waiting-count this)))
  (deflate [this bytes] (.deflate this bytes 0 (alength bytes) 0))
  (deflate [this bytes start length] (.deflate this bytes start length 0))
  (deflate [this bytes start length mode]
    (flush-deflater! this (long mode))
    (let [size (hand-out this bytes start length)]
      (when (k/= 0 (waiting-count this))
        (k/clear-octets output)
        (set! given 0))
      size))
  (reset [_]
    (set! output (k/new-octets 0))
    (set! window (k/new-octets 0))
    (set! given (set! total-in (set! total-out (set! base (set! place (set! block-start (set! bits (set! bit-count 0))))))))
    (set! finishing? (set! done? false))
    (set! flushed -1)
    (set! held nil)
    (set! latest (k/table))
    (set! symbols (k/array))
    (when adler (.reset adler))
    nil))

(defn Deflater/new
  ([] (Deflater/new -1 false))
  ([level] (Deflater/new level false))
  ([level bare?]
   (doto (k/make Deflater nil 0 0 0 (when-not bare? (Adler32.))
                 (checked-level level) nil 0 0 nil nil (k/filled-array 32768 0) nil 0 0 0 0 false false)
     .reset)))
