;; ByteBuffer and CharBuffer.
(ns clojure.core)

(defclass java.nio.BufferOverflowException [] [RuntimeException])
(defclass java.nio.BufferUnderflowException [] [RuntimeException])
(defclass java.nio.InvalidMarkException [] [IllegalStateException])
(defclass java.nio.ReadOnlyBufferException [] [UnsupportedOperationException])

(defclass java.nio.ByteOrder [label] []
  (toString [_] label))

(def ByteOrder/BIG_ENDIAN (ByteOrder. "BIG_ENDIAN"))
(def ByteOrder/LITTLE_ENDIAN (ByteOrder. "LITTLE_ENDIAN"))

(defn ByteOrder/nativeOrder []
  (if (#{:s390x :sparc :ppc :ppc64} (k/architecture)) ByteOrder/BIG_ENDIAN ByteOrder/LITTLE_ENDIAN))

(defn- integer-at
  "The signed integer in size octets."
  [octets index size big-endian?]
  (let [step (if big-endian? 1 -1)
        top (if big-endian? index (k/+ index (k/- size 1)))]
    (loop [n (octet->byte (k/octet-at octets top)) taken 1]
      (if (k/< taken size)
        (recur (+ (* n 256) (k/octet-at octets (k/+ top (k/* step taken)))) (k/+ taken 1))
        n))))

(defn- set-integer [octets index size big-endian? n]
  (loop [n (long n) place 0]
    (if (k/< place size)
      (do (k/set-octet octets (k/+ index (if big-endian? (k/- (k/- size 1) place) place)) (bit-and n 255))
          (recur (bit-shift-right n 8) (k/+ place 1)))
      octets)))

(defn- within [n highest role]
  (if (<= 0 n highest) (long n) (throw (IllegalArgumentException. (str role " is out of range: " n)))))

;; Its items are those of the array `items` from offset on. marked is nil, or a position.
(defclass java.nio.Buffer [items offset size at end marked read-only? direct?] []
  (capacity [_] (narrowed Integer/TYPE size))
  (position [_] (narrowed Integer/TYPE at))
  (position [this n]
    (set! at (within n end "position"))
    (when (and marked (k/> marked at)) (set! marked nil))
    this)
  (limit [_] (narrowed Integer/TYPE end))
  (limit [this n]
    (set! end (within n size "limit"))
    (.position this (min at end)))
  (remaining [_] (narrowed Integer/TYPE (k/- end at)))
  (hasRemaining [_] (k/< at end))
  (mark [this]
    (set! marked at)
    this)
  (reset [this] (.position this (or marked (throw (InvalidMarkException.)))))
  (rewind [this]
    (set! marked nil)
    (.position this 0))
  (flip [this] (.rewind (.limit this at)))
  (clear [this] (.rewind (.limit this size)))
  (isReadOnly [_] read-only?)
  (isDirect [_] direct?)
  (hasArray [_] (not (or read-only? direct?)))
  (array [this] (if direct? (throw (UnsupportedOperationException.)) (writable-items this)))
  (arrayOffset [this]
    (.array this)
    (narrowed Integer/TYPE offset))
  (view [this start length] (k/make (k/type-of this) items (k/+ offset start) length 0 length nil read-only? direct? true))
  (slice [this] (.view this at (k/- end at)))
  (slice [this start length] (.view this (long start) (- (checked-end start length end) (long start))))
  (duplicate [this] (k/make (k/type-of this) items offset size at end marked read-only? direct? true))
  (asReadOnlyBuffer [this]
    (let [^Buffer copy (.duplicate this)]
      (set! (.-read-only? copy) true)
      copy))
  (compact [this]
    (let [length (k/- end at)]
      (System/arraycopy items (k/+ offset at) (writable-items this) offset length)
      (.position (.clear this) length)))
  (itemAt [_ index] (nth items index))
  (get [this] (.itemAt this (index-to-read this 1)))
  (get [this x] (if (number? x) (.itemAt this (index-within this x 1)) (.get this x 0 (alength x))))
  (get [this index target] (.get this index target 0 (alength target)))
  (get [this target start length]
    (checked-end start length (alength target))
    (System/arraycopy items (index-to-read this (long length)) target start length)
    this)
  (get [this index target start length]
    (checked-end start length (alength target))
    (System/arraycopy items (index-within this index length) target start length)
    this)
  (put [this x]
    (cond
      (instance? JavaArray x) (.put this x 0 (alength x))
      (k/string? x) (.put this (.toCharArray x))
      (identical? x this) (throw (IllegalArgumentException. "The source buffer is this buffer"))
      (instance? Buffer x) (let [^Buffer source x]
                             (.put this (.-items source) (k/+ (.-offset source) (.-at source)) (long (.remaining source)))
                             (.position source (.-end source)))
      :else (.setItem this (index-to-write this 1) x))
    this)
  (put [this index x]
    (if (instance? JavaArray x)
      (.put this index x 0 (alength x))
      (do (writable-items this) (.setItem this (index-within this index 1) x)))
    this)
  (put [this source start length]
    (if (k/string? source)
      (.put this (subs source start length))
      (do (checked-end start length (alength source))
          (System/arraycopy source start items (index-to-write this (long length)) length)
          this)))
  (put [this index source start length]
    (checked-end start length (alength source))
    (System/arraycopy source start (writable-items this) (index-within this index length) length)
    this)
  (codes [this] (map (fn [index] (long (.itemAt this (k/+ offset index)))) (range at end)))
  (equals [this other] (and (k/= (k/type-of this) (k/type-of other)) (= (.codes this) (.codes other))))
  (hashCode [this] (reduce (fn [code n] (unchecked-int (+ (* 31 code) n))) 1 (reverse (.codes this))))
  (compareTo [this other]
    (or (first (remove zero? (map - (.codes this) (.codes (same-class this other))))) (- (.remaining this) (.remaining other))))
  (mismatch [this other] (if (.equals this other) -1 (count (take-while true? (map = (.codes this) (.codes other)))))))

(defn- writable-items [^Buffer buffer]
  (if (.-read-only? buffer) (throw (ReadOnlyBufferException.)) (.-items buffer)))

(defn- advance-buffer
  "Moves past some items, and gives the index of the first in the array. Nil if there are too few."
  [^Buffer buffer length]
  (let [at (.-at buffer)]
    (when (k/<= (k/+ at length) (.-end buffer))
      (set! (.-at buffer) (k/+ at length))
      (k/+ (.-offset buffer) at))))

(defn- index-to-read [buffer length]
  (or (advance-buffer buffer length) (throw (BufferUnderflowException.))))

(defn- index-to-write [buffer length]
  (writable-items buffer)
  (or (advance-buffer buffer length) (throw (BufferOverflowException.))))

(defn- index-within [^Buffer buffer index length]
  (checked-end index length (.-end buffer))
  (k/+ (.-offset buffer) (long index)))

(defn- wrap-array [type items start length]
  (k/make type items 0 (alength items) (long start) (checked-end start length (alength items)) nil false false true))

(defclass java.nio.ByteBuffer [big-endian?] [Buffer Comparable]
  (setItem [_ index n] (k/set-octet (bytes->octets items) index (low-octet (byte n))))
  (order [_] (if big-endian? ByteOrder/BIG_ENDIAN ByteOrder/LITTLE_ENDIAN))
  (order [this order]
    (set! big-endian? (k/= order ByteOrder/BIG_ENDIAN))
    this)
  ;; An index of nil is the position, which then moves.
  (getInteger [this index width]
    (integer-at (bytes->octets items) (if index (index-within this index width) (index-to-read this width)) width big-endian?))
  (putInteger [this index width n]
    (set-integer (bytes->octets (writable-items this))
                 (if index (index-within this index width) (index-to-write this width)) width big-endian? n)
    this)
  (getShort [this] (.getShort this nil))
  (getShort [this index] (narrowed Short/TYPE (.getInteger this index 2)))
  (getChar [this] (.getChar this nil))
  (getChar [this index] (unchecked-char (.getInteger this index 2)))
  (getInt [this] (.getInt this nil))
  (getInt [this index] (narrowed Integer/TYPE (.getInteger this index 4)))
  (getLong [this] (.getInteger this nil 8))
  (getLong [this index] (.getInteger this index 8))
  (getFloat [this] (.getFloat this nil))
  (getFloat [this index] (Float/intBitsToFloat (.getInteger this index 4)))
  (getDouble [this] (.getDouble this nil))
  (getDouble [this index] (Double/longBitsToDouble (.getInteger this index 8)))
  (putShort [this n] (.putShort this nil n))
  (putShort [this index n] (.putInteger this index 2 (short n)))
  (putChar [this c] (.putChar this nil c))
  (putChar [this index c] (.putInteger this index 2 (int c)))
  (putInt [this n] (.putInt this nil n))
  (putInt [this index n] (.putInteger this index 4 (int n)))
  (putLong [this n] (.putLong this nil n))
  (putLong [this index n] (.putInteger this index 8 (long n)))
  (putFloat [this x] (.putFloat this nil x))
  (putFloat [this index x] (.putInteger this index 4 (Float/floatToRawIntBits x)))
  (putDouble [this x] (.putDouble this nil x))
  (putDouble [this index x] (.putInteger this index 8 (Double/doubleToRawLongBits x)))
  (takeOctets [this]
    (let [start (index-to-read this (k/- end at))]
      (k/octet-slice (bytes->octets items) start (k/+ offset end))))
  (toString [_] (str "java.nio." (if direct? "Direct" "Heap") "ByteBuffer" (when read-only? "R") "[pos=" at " lim=" end " cap=" size "]")))

(defn ByteBuffer/wrap
  ([bytes] (ByteBuffer/wrap bytes 0 (k/octet-count (bytes->octets bytes))))
  ([bytes start length] (wrap-array ByteBuffer bytes start length)))

(defn ByteBuffer/allocate [size]
  (ByteBuffer/wrap (blank-bytes (within size Integer/MAX_VALUE "capacity"))))

(defn ByteBuffer/allocateDirect [size]
  (let [^Buffer buffer (ByteBuffer/allocate size)]
    (set! (.-direct? buffer) true)
    buffer))

;; It has a last field only so that it is made as a ByteBuffer is.
(defclass java.nio.CharBuffer [big-endian?] [Buffer Comparable CharSequence Appendable]
  (setItem [_ index c] (aset items index (char c)))
  (length [_] (k/- end at))
  (isEmpty [_] (k/= end at))
  (charAt [this index] (.charAt (.toString this) index))
  (subSequence [this start stop]
    (checked-end start (- stop start) (k/- end at))
    (.position (.limit (.duplicate this) (+ at stop)) (+ at start)))
  (append [this x] (.put this (shown-text x)))
  (append [this text start stop] (.put this (subs (shown-text text) start stop)))
  (toString [_] (chars-text items (k/+ offset at) (k/- end at))))

(defn CharBuffer/wrap
  ([chars] (CharBuffer/wrap chars 0 (count chars)))
  ([chars start n]
   (if (char-array? chars)
     (wrap-array CharBuffer chars start n)
     (.asReadOnlyBuffer (wrap-array CharBuffer (.toCharArray (.toString chars)) start (- n start))))))

(defn CharBuffer/allocate [size]
  (CharBuffer/wrap (char-array (within size Integer/MAX_VALUE "capacity"))))
