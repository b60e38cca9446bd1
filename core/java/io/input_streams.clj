;; Streams that give bytes.
(ns clojure.core)

(def ^:private stream-buffer-size 8192)

(defn- stream-closed []
  (throw (IOException. "Stream closed")))

(defn- checked-end
  "The end of a range, which must lie within size."
  [start length size]
  (let [end (+ (int start) (int length))]
    (if (or (neg? start) (neg? length) (> end size))
      (throw (IndexOutOfBoundsException. (str "Range [" start ", " start " + " length ") out of bounds for length " size)))
      end)))

(defn- byte-range-end [bytes start length]
  (checked-end start length (k/octet-count (bytes->octets bytes))))

(defn- blank-bytes [size]
  (octets->bytes (k/new-octets size)))

(defn- copy-stream
  "Writes the rest of an input stream to an output stream, and returns how many bytes that was."
  [in out]
  (let [bytes (blank-bytes 65536)]
    (loop [total 0]
      (let [size (long (.read in bytes 0 65536))]
        (if (neg? size)
          total
          (do (.write out bytes 0 size)
              (recur (+ total size))))))))

(defn- skip-by-reading [in n]
  (let [bytes (blank-bytes stream-buffer-size)]
    (loop [skipped 0]
      (let [size (if (< skipped n) (.read in bytes 0 (min (- n skipped) stream-buffer-size)) -1)]
        (if (neg? size) skipped (recur (+ skipped size)))))))

;; A subclass supplies read of no arguments, or of three.
(defclass java.io.InputStream [] [Closeable]
  (read [this]
    (let [bytes (blank-bytes 1)]
      (if (neg? (.read this bytes 0 1)) -1 (k/octet-at (bytes->octets bytes) 0))))
  (read [this bytes] (.read this bytes 0 (alength bytes)))
  (read [this bytes start length]
    (let [end (byte-range-end bytes start length)]
      (loop [index (long start)]
        (let [octet (if (< index end) (long (.read this)) -1)]
          (cond
            (>= octet 0) (do (k/set-octet (bytes->octets bytes) index octet)
                             (recur (inc index)))
            (and (== index start) (pos? length)) -1
            :else (- index start))))))
  (readNBytes [this bytes start length]
    (byte-range-end bytes start length)
    (loop [filled 0]
      (let [size (if (< filled length) (long (.read this bytes (+ start filled) (- length filled))) -1)]
        (if (neg? size) filled (recur (+ filled size))))))
  (readNBytes [this limit]
    (when (neg? limit)
      (throw (IllegalArgumentException. "len < 0")))
    (let [bytes (blank-bytes (long (min limit 65536)))]
      (loop [octets (k/new-octets 0)]
        (let [filled (k/octet-count octets)
              size (if (< filled limit) (long (.read this bytes 0 (min (- limit filled) 65536))) -1)]
          (if (neg? size)
            (octets->bytes octets)
            (recur (k/copy-octets octets (bytes->octets bytes) filled 0 size)))))))
  (readAllBytes [this] (.readNBytes this 2147483647))
  (skip [this n] (skip-by-reading this n))
  (skipNBytes [this n]
    (loop [n n]
      (when (pos? n)
        (let [skipped (.skip this n)]
          (cond
            (pos? skipped) (recur (- n skipped))
            (neg? (.read this)) (throw (EOFException.))
            :else (recur (dec n)))))))
  (available [_] 0)
  (transferTo [this out] (copy-stream this (expect-instance OutputStream out)))
  (markSupported [_] false)
  (mark [_ _limit] nil)
  (reset [_] (throw (IOException. "mark/reset not supported")))
  (close [_] nil))

;; Gives octets from position up to end. When those are used up it calls refill, which is false if there are no more.
(defclass jolt.HeldInput [octets position end marked] [InputStream]
  (read [this]
    (if (or (k/< position end) (.refill this))
      (k/octet-at octets (k/- (set! position (k/+ position 1)) 1))
      -1))
  (read [this bytes start length]
    (byte-range-end bytes start length)
    (cond
      (zero? length) 0
      (or (k/< position end) (.refill this)) (take-held this bytes (long start) (long length))
      :else -1))
  (refill [_] false)
  (available [_] (k/- end position)))

(defn- take-held [^HeldInput in bytes start length]
  (let [from (.-position in)
        to (min (.-end in) (k/+ from length))]
    (k/copy-octets (bytes->octets bytes) (.-octets in) start from to)
    (set! (.-position in) to)
    (k/- to from)))

(defclass java.io.ByteArrayInputStream [] [HeldInput]
  (markSupported [_] true)
  (mark [_ _limit]
    (set! marked position)
    nil)
  (reset [_]
    (set! position marked)
    nil))

(defn ByteArrayInputStream/new
  ([bytes] (ByteArrayInputStream/new bytes 0 (k/octet-count (bytes->octets bytes))))
  ([bytes start length]
   (let [octets (bytes->octets bytes)
         start (checked-end start 0 (k/octet-count octets))]
     (k/make ByteArrayInputStream octets start (min (+ start (long length)) (k/octet-count octets)) start))))

(defn InputStream/nullInputStream []
  (ByteArrayInputStream. (blank-bytes 0)))

;; source is nil once the stream is closed. marked is nil, or a position that is kept for up to mark-limit bytes.
(defclass java.io.BufferedInputStream [source size mark-limit] [HeldInput]
  (refill [this]
    (when (and marked (k/>= (k/- end marked) (max mark-limit size)))
      (set! marked nil))
    (let [kept (if marked (k/- end marked) 0)
          storage (if (k/>= (k/octet-count octets) (k/+ kept size)) octets (k/new-octets (k/+ (k/* 2 kept) size)))]
      (set! octets (k/copy-octets storage octets 0 (k/- end kept) end))
      (set! marked (when marked 0))
      (set! position (set! end kept))
      (set! end (k/+ kept (max 0 (long (.read (open-source this) (octets->bytes octets) kept size)))))
      (k/< position end)))
  (read [this bytes start length]
    (byte-range-end bytes start length)
    (open-source this)
    (loop [filled 0]
      (let [at (+ start filled)
            wanted (- length filled)
            taken (cond
                    (zero? wanted) 0
                    (k/< position end) (take-held this bytes at wanted)
                    (and (>= wanted size) (nil? marked)) (long (.read source bytes at wanted))
                    (.refill this) (take-held this bytes at wanted)
                    :else -1)]
        (cond
          (neg? taken) (if (zero? filled) -1 filled)
          (and (< 0 taken wanted) (pos? (.available source))) (recur (+ filled taken))
          :else (+ filled taken)))))
  (skip [this n]
    (cond
      (not (pos? n)) 0
      (and (k/= position end) (nil? marked)) (.skip (open-source this) n)
      (or (k/< position end) (.refill this)) (let [skipped (min (long n) (k/- end position))]
                                               (set! position (k/+ position skipped))
                                               skipped)
      :else 0))
  (available [this] (min (+ (.available (open-source this)) (k/- end position)) 2147483647))
  (markSupported [_] true)
  (mark [_ limit]
    (set! mark-limit (long limit))
    (set! marked position)
    nil)
  (reset [this]
    (open-source this)
    (set! position (or marked (throw (IOException. "Resetting to invalid mark"))))
    nil)
  (close [_]
    (when-let [open source]
      (set! source nil)
      (set! position end)
      (.close open))))

(defn- open-source [^BufferedInputStream in]
  (or (.-source in) (stream-closed)))

(defn- buffer-size [size]
  (if (pos? size) (long size) (throw (IllegalArgumentException. "Buffer size <= 0"))))

(defn BufferedInputStream/new
  ([source] (BufferedInputStream/new source stream-buffer-size))
  ([source size]
   (k/make BufferedInputStream (k/new-octets 0) 0 0 nil (expect-instance InputStream source) (buffer-size size) 0)))

(defclass java.io.FilterInputStream [in] [InputStream]
  (read [_] (.read in))
  (read [_ bytes start length] (.read in bytes start length))
  (skip [_ n] (.skip in n))
  (available [_] (.available in))
  (markSupported [_] (.markSupported in))
  (mark [_ limit] (.mark in limit))
  (reset [_] (.reset in))
  (close [_] (.close in)))

(defclass jolt.StandardInput [] [HeldInput]
  (refill [this] (hold-input this true))
  (available [this]
    (when (k/= position end)
      (hold-input this false))
    (k/- end position)))

(defn- hold-octets
  "False if there are none."
  [^HeldInput in octets]
  (set! (.-octets in) octets)
  (set! (.-position in) 0)
  (k/> (set! (.-end in) (k/octet-count octets)) 0))

(defn- hold-input [in wait?]
  (if-let [octets (k/read-input wait?)] (hold-octets in octets) false))

(def ^:private standard-input (BufferedInputStream. (k/make StandardInput nil 0 0 nil)))
(def ^:dynamic ^:settable System/in standard-input)
