;; Streams, readers and writers that are built on others.
(ns clojure.core)

;; pushed is a stack of octets.
(defclass java.io.PushbackInputStream [pushed capacity] [FilterInputStream]
  (read [_] (or (k/apop pushed) (.read in)))
  (read [this bytes start length]
    (byte-range-end bytes start length)
    (let [taken (min (long length) (k/alength pushed))]
      (dotimes [index taken]
        (k/set-octet (bytes->octets bytes) (+ start index) (k/apop pushed)))
      (let [size (if (< taken length) (.read in bytes (+ start taken) (- length taken)) 0)]
        (if (pos? taken) (+ taken (max size 0)) size))))
  (unread [this x] (if (number? x) (.unread this (byte-array [x]) 0 1) (.unread this x 0 (alength x))))
  (unread [_ bytes start length]
    (when (> (+ (k/alength pushed) length) capacity)
      (throw (IOException. "Push back buffer is full")))
    (run! (fn [index] (k/apush pushed (k/octet-at (bytes->octets bytes) index)))
          (range (dec (byte-range-end bytes start length)) (dec start) -1)))
  (skip [this n] (skip-by-reading this n))
  (available [_] (+ (k/alength pushed) (.available in)))
  (markSupported [_] false)
  (mark [_ _limit] nil)
  (reset [_] (throw (IOException. "mark/reset not supported"))))

(defn PushbackInputStream/new
  ([in] (PushbackInputStream/new in 1))
  ([in size] (k/make PushbackInputStream (expect-instance InputStream in) (k/array) (buffer-size size))))

;; in is nil after the last stream.
(defclass java.io.SequenceInputStream [in more] [InputStream]
  (advance [_]
    (when in (.close in))
    (set! in (when (.hasMoreElements more) (non-null (.nextElement more)))))
  (read [this bytes start length]
    (loop []
      (let [size (if in (.read in bytes start length) -1)]
        (if (and in (neg? size)) (do (.advance this) (recur)) size))))
  (available [_] (if in (.available in) 0))
  (close [this] (while in (.advance this))))

(defn SequenceInputStream/new
  ([streams] (doto (k/make SequenceInputStream nil streams) .advance))
  ([a b] (SequenceInputStream/new (Collections/enumeration [a b]))))

(defclass java.io.FilterReader [in] [Reader]
  (read [_] (.read in))
  (read [_ chars start length] (.read in chars start length))
  (skip [_ n] (.skip in n))
  (ready [_] (.ready in))
  (markSupported [_] (.markSupported in))
  (mark [_ limit] (.mark in limit))
  (reset [_] (.reset in))
  (close [_] (.close in)))

(defclass java.io.FilterWriter [out] [Writer]
  (write [_ x] (.write out x))
  (flush [_] (.flush out))
  (close [_] (.close out)))

;; in-line? is true after a character that has ended no line.
(defclass java.io.LineNumberReader [line in-line? marked-line] [BufferedReader]
  (read [this]
    (let [code (read-code this)
          break? (or (k/= code 10) (k/= code 13))]
      (when (k/= code 13) (skip-newline this))
      (when (or break? (and in-line? (k/= code -1))) (set! line (k/+ line 1)))
      (set! in-line? (not (or break? (k/= code -1))))
      (if break? 10 code)))
  (readLine [this]
    (let [found (read-text-line this)]
      (when (or found in-line?) (set! line (k/+ line 1)))
      (set! in-line? false)
      found))
  (readPiece [this] (let [code (.read this)] (when (k/>= code 0) (k/concat (k/code-char code)))))
  (mark [_ limit]
    (set! mark-limit (long limit))
    (set! marked position)
    (set! marked-line line)
    nil)
  (reset [this]
    (set-text! this (or text (stream-closed)) (or marked (throw (IOException. "Stream not marked"))))
    (set! line marked-line)
    nil)
  (getLineNumber [_] line)
  (setLineNumber [_ n]
    (set! line (long n))
    nil))

(defn LineNumberReader/new
  ([source] (-> (BufferedReader/construct LineNumberReader source) (k/apush 0) (k/apush false) (k/apush 0)))
  ([source _size] (LineNumberReader/new source)))

(defclass java.io.CharArrayWriter [text] [Writer]
  (write [_ x] (.write text x))
  (writeTo [_ out] (.write out (.toString text)))
  (reset [_]
    (set! text (StringWriter.))
    nil)
  (size [_] (count (.toString text)))
  (toCharArray [_] (.toCharArray (.toString text)))
  (toString [_] (.toString text)))

(defn CharArrayWriter/new
  ([] (k/make CharArrayWriter (StringWriter.)))
  ([_capacity] (CharArrayWriter/new)))
