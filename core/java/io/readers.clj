(ns clojure.core)

(definterface java.lang.Readable [])

;; A subclass supplies read of no arguments, which gives a UTF-16 unit or -1 at the end, or of three.
(defclass java.io.Reader [] [Readable Closeable]
  (read [this]
    (let [chars (make-array Character/TYPE 1)]
      (if (neg? (.read this chars 0 1)) -1 (k/char-code (aget chars 0)))))
  (read [this chars] (.read this chars 0 (alength chars)))
  (read [this chars start length] (read-chars this chars start length (fn [] true)))
  (skip [this n]
    (when (neg? n)
      (throw (IllegalArgumentException. "skip value is negative")))
    (loop [skipped 0]
      (if (and (< skipped n) (>= (.read this) 0)) (recur (inc skipped)) skipped)))
  ;; The next piece of text, of any length, or nil at the end.
  (readPiece [this]
    (let [chars (make-array Character/TYPE 1024)
          size (.read this chars 0 1024)]
      (when (>= size 0)
        (chars-text chars 0 size))))
  (readRemaining [this]
    (loop [buffer (k/buffer)]
      (if-let [piece (.readPiece this)]
        (recur (k/buffer-push buffer piece))
        (k/buffer-text buffer))))
  (readAllAsString [this] (.readRemaining this))
  (readAllLines [this] (vec (line-seq (BufferedReader. this))))
  (transferTo [this writer]
    (loop [total 0]
      (if-let [piece (.readPiece this)]
        (do (.write writer piece)
            (recur (k/+ total (k/text-length piece))))
        total)))
  (ready [_] false)
  (markSupported [_] false)
  (mark [_ _limit] (throw (IOException. "mark() not supported")))
  (reset [_] (throw (IOException. "reset() not supported")))
  (close [_] nil))

(defn- read-chars
  "Fills part of an array with one character, and with more for as long as (more?) is true."
  [reader chars start length more?]
  (let [end (checked-end start length (alength chars))]
    (loop [index (long start)]
      (let [code (if (and (k/< index end) (or (== index start) (more?))) (long (.read reader)) -1)]
        (cond
          (k/>= code 0) (do (aset chars index (k/code-char code))
                            (recur (k/+ index 1)))
          (and (== index start) (pos? length)) -1
          :else (- index start))))))

;; Reads text from the offset position up to size, and then more pieces from source, a Reader or nil.
;; text is nil once the reader is closed. marked is nil, or an offset that is kept for mark-limit characters.
;; The next line feed and carriage return are not before newline-at and return-at.
(defclass jolt.TextReader [text position size source marked mark-limit newline-at return-at] [Reader]
  (read [this] (read-code this))
  (read [this chars start length] (read-chars this chars start length (fn [] (.ready this))))
  (readPiece [this]
    (when (more-text? this)
      (let [piece (if (k/= position 0) text (k/unit-slice text position size))]
        (set! position size)
        piece)))
  (readLine [this] (read-text-line this))
  (ready [_]
    (cond
      (nil? text) (stream-closed)
      (or (k/< position size) (nil? source)) true
      :else (.ready source)))
  (markSupported [_] true)
  (mark [_ limit]
    (set! mark-limit (long limit))
    (set! marked position)
    nil)
  (reset [this]
    (set-text! this (or text (stream-closed)) (or marked (if source (throw (IOException. "Stream not marked")) 0)))
    nil)
  (close [_]
    (when text
      (set! text nil)
      (set! position size)
      (when source (.close source)))))

(defn- text-reader [type text source]
  (k/make type text 0 (k/text-size text) source nil 0 -1 -1))

(defn- set-text! [^TextReader reader text position]
  (set! (.-text reader) text)
  (set! (.-position reader) position)
  (set! (.-size reader) (k/text-size text))
  (set! (.-newline-at reader) -1)
  (set! (.-return-at reader) -1))

(defn- refill
  "Fetches more text for a reader that has none left. False at the end."
  [^TextReader reader]
  (when-not (.-text reader)
    (stream-closed))
  (if-let [piece (when-let [source (.-source reader)] (.readPiece source))]
    (let [kept (when-let [marked (.-marked reader)] (k/unit-slice (.-text reader) marked (.-size reader)))
          keeps? (and kept (k/< (k/text-length kept) (max (.-mark-limit reader) stream-buffer-size)))]
      (set! (.-marked reader) (when keeps? 0))
      (if keeps?
        (let [text (k/concat kept piece)]
          (set-text! reader text (k/index->offset text (k/text-length kept))))
        (set-text! reader piece 0))
      (more-text? reader))
    false))

(defn- more-text? [^TextReader reader]
  (or (k/< (.-position reader) (.-size reader)) (refill reader)))

(defn- read-code [^TextReader reader]
  (if (more-text? reader)
    (let [position (.-position reader)
          unit (k/unit-at (.-text reader) position)]
      (if (k/< unit 128)
        (do (set! (.-position reader) (k/+ position 1))
            unit)
        (do (set! (.-position reader) (k/unit-after (.-text reader) position))
            (k/char-code (k/offset-unit (.-text reader) position)))))
    -1))

(defn- skip-newline [^TextReader reader]
  (when (and (more-text? reader) (k/= 10 (k/unit-at (.-text reader) (.-position reader))))
    (set! (.-position reader) (k/+ (.-position reader) 1))))

(defn- line-end
  "The offset of the next line break in the reader's text, or else of its end."
  [^TextReader reader]
  (let [start (.-position reader)]
    (when (k/< (.-newline-at reader) start)
      (set! (.-newline-at reader) (or (k/offset-of (.-text reader) "\n" start) (.-size reader))))
    (when (k/< (.-return-at reader) start)
      (set! (.-return-at reader) (or (k/offset-of (.-text reader) "\r" start) (.-size reader))))
    (if (k/< (.-return-at reader) (.-newline-at reader)) (.-return-at reader) (.-newline-at reader))))

(defn- read-text-line [^TextReader reader]
  (loop [earlier nil]
    (if (more-text? reader)
      (let [end (line-end reader)
            piece (k/unit-slice (.-text reader) (.-position reader) end)]
        (if (k/< end (.-size reader))
          (do (set! (.-position reader) (k/+ end 1))
              (when (k/= end (.-return-at reader))
                (skip-newline reader))
              (if earlier (k/buffer-text (k/buffer-push earlier piece)) piece))
          (do (set! (.-position reader) end)
              (recur (k/buffer-push (or earlier (k/buffer)) piece)))))
      (when earlier (k/buffer-text earlier)))))

(defclass java.io.BufferedReader [] [TextReader])

(defn BufferedReader/construct
  ([type source] (text-reader type "" (expect-instance Reader source)))
  ([type source size]
   (buffer-size size)
   (BufferedReader/construct type source)))

(defclass java.io.StringReader [] [TextReader])

(defn StringReader/new [s]
  (text-reader StringReader (expect-instance String s) nil))

(defn Reader/nullReader []
  (StringReader. ""))

(defclass java.io.CharArrayReader [] [TextReader])

(defn CharArrayReader/new
  ([chars] (text-reader CharArrayReader (chars-text chars) nil))
  ([chars start length] (text-reader CharArrayReader (chars-text chars start (min length (- (alength chars) start))) nil)))

(defn- leading-octets
  "Makes no copy of a full buffer. On the interpreter, those would pile up between collections."
  [octets size]
  (if (k/= size (k/octet-count octets)) octets (k/octet-slice octets 0 size)))

;; Gives the text of a stream in pieces. The first `kept` of bytes are a character that the last piece left unfinished.
(defclass jolt.StreamDecoder [in charset bytes kept] [Reader]
  (readPiece [this]
    (let [buffer (bytes->octets bytes)
          size (long (.read in bytes kept (k/- (k/octet-count buffer) kept)))
          filled (k/+ kept (max size 0))
          octets (leading-octets buffer filled)
          whole (if (k/< size 0) filled ((.-whole-count ^Charset charset) octets))
          piece (when (k/> whole 0) (octets->text (leading-octets octets whole) charset))]
      (when piece
        (set! charset (.after charset octets)))
      (k/copy-octets buffer (k/octet-slice octets whole filled) 0 0 (k/- filled whole))
      (set! kept (k/- filled whole))
      (or piece (when (k/>= size 0) (.readPiece this)))))
  (ready [_] (pos? (.available in)))
  (close [_] (.close in)))

(defclass java.io.InputStreamReader [] [TextReader]
  (getEncoding [_] (when text (historical-name (.-charset ^StreamDecoder source))))
  (markSupported [_] false))

(defn- historical-name [charset]
  (let [name (.name charset)]
    (get {"UTF-8" "UTF8" "US-ASCII" "ASCII" "ISO-8859-1" "ISO8859_1" "ISO-8859-2" "ISO8859_2"
          "ISO-8859-15" "ISO8859_15" "windows-1250" "Cp1250" "windows-1251" "Cp1251" "windows-1252" "Cp1252" "KOI8-R" "KOI8_R"
          "UTF-32" "UTF_32" "UTF-32BE" "UTF_32BE" "UTF-32LE" "UTF_32LE"
          "UTF-16BE" "UnicodeBigUnmarked" "UTF-16LE" "UnicodeLittleUnmarked"}
         name name)))

(defn InputStreamReader/construct
  ([type in] (InputStreamReader/construct type in StandardCharsets/UTF_8))
  ([type in charset]
   (let [bytes (blank-bytes stream-buffer-size)]
     (text-reader type "" (StreamDecoder. (expect-instance InputStream in) (as-charset charset) bytes 0)))))

(defn ^{:returns :seq} line-seq
  "A lazy sequence of the lines that a reader holds."
  [rdr]
  (when-let [line (.readLine rdr)]
    (cons line (lazy-seq (line-seq rdr)))))
