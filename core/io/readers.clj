(ns clojure.core)

(definterface java.lang.Readable [])

;; A subclass supplies read of no arguments, which gives a code point, or -1 at the end.
(defclass java.io.Reader [] [Readable Closeable]
  (read [this chars] (.read this chars 0 (alength chars)))
  (read [this chars start length]
    (loop [filled 0]
      (let [code (if (k/< filled length) (.read this) -1)]
        (cond
          (k/>= code 0) (do (aset chars (k/+ start filled) (k/code-char code))
                            (recur (k/+ filled 1)))
          (and (k/= filled 0) (k/> length 0)) -1
          :else filled))))
  (skip [this n]
    (loop [skipped 0]
      (if (and (k/< skipped n) (k/>= (.read this) 0)) (recur (k/+ skipped 1)) skipped)))
  ;; The next piece of text, of any length, or nil at the end.
  (readPiece [this]
    (let [code (.read this)]
      (when (k/>= code 0)
        (k/concat (k/code-char code)))))
  (readRemaining [this]
    (loop [buffer (k/buffer)]
      (if-let [piece (.readPiece this)]
        (recur (k/buffer-push buffer piece))
        (k/buffer-text buffer))))
  (transferTo [this writer]
    (let [text (.readRemaining this)]
      (.write writer text)
      (k/text-length text)))
  (close [_] nil))

;; Reads text from position up to size, and then more pieces from source, a Reader or nil.
;; text is nil once the reader is closed. marked is a position that reset returns to, or nil.
(defclass jolt.TextReader [text position size source marked] [Reader]
  (read [this] (read-code this))
  (readPiece [this]
    (when (more-text? this)
      (let [piece (if (k/= position 0) text (k/substring text position size))]
        (set! position size)
        piece)))
  (readLine [this] (read-text-line this))
  (ready [this] (or (more-text? this) (nil? source)))
  (markSupported [_] true)
  (mark [_ _limit]
    (set! marked position)
    nil)
  (reset [_]
    (set! position (or marked (if source (throw (IOException. "Stream not marked")) 0)))
    nil)
  (close [_]
    (set! text nil)
    (set! position size)
    (when source (.close source))))

(defn- text-reader [type text source]
  (k/make type text 0 (k/text-length text) source nil))

(defn- set-text! [^TextReader reader text position]
  (set! (.-text reader) text)
  (set! (.-position reader) position)
  (set! (.-size reader) (k/text-length text)))

(defn- refill
  "Fetches more text for a reader that has none left. False at the end."
  [^TextReader reader]
  (when-not (.-text reader)
    (throw (IOException. "Stream closed")))
  (if-let [piece (when-let [source (.-source reader)] (.readPiece source))]
    (do (if (.-marked reader)
          (set-text! reader (k/concat (.-text reader) piece) (.-size reader))
          (set-text! reader piece 0))
        true)
    false))

(defn- more-text? [^TextReader reader]
  (or (k/< (.-position reader) (.-size reader)) (refill reader)))

(defn- read-code [^TextReader reader]
  (if (more-text? reader)
    (let [position (.-position reader)]
      (set! (.-position reader) (k/+ position 1))
      (k/char-code (k/char-at (.-text reader) position)))
    -1))

(defn- skip-newline [^TextReader reader]
  (when (and (more-text? reader) (k/= (k/char-at (.-text reader) (.-position reader)) \newline))
    (set! (.-position reader) (k/+ (.-position reader) 1))))

(defn- read-text-line [^TextReader reader]
  (loop [line nil]
    (if (more-text? reader)
      (let [start (.-position reader)
            newline-at (k/index-of (.-text reader) "\n" start)
            piece (k/substring (.-text reader) start (or newline-at (.-size reader)))
            return-at (k/index-of piece "\r" 0)
            head (if return-at (k/substring piece 0 return-at) piece)
            line (if line (k/concat line head) head)]
        (cond
          return-at (do (set! (.-position reader) (k/+ start (k/+ return-at 1)))
                        (skip-newline reader)
                        line)
          newline-at (do (set! (.-position reader) (k/+ newline-at 1))
                         line)
          :else (do (set! (.-position reader) (.-size reader))
                    (recur line))))
      line)))

(defn TextReader/construct
  ([type source] (TextReader/construct type source nil))
  ([type source option]
   (text-reader type "" (if (instance? InputStream source) (.asReader source option) (expect-instance Reader source)))))

(defclass java.io.BufferedReader [] [TextReader])
(defclass java.io.InputStreamReader [] [TextReader])
(defclass java.io.StringReader [] [TextReader])

(defn StringReader/new [s]
  (text-reader StringReader (expect-instance String s) nil))

(defclass jolt.StandardInput [] [Reader]
  (readPiece [_] (k/read-input)))

(def System/in (InputStreamReader. (StandardInput.)))

(defn ^{:returns :seq} line-seq
  "A lazy sequence of the lines that a reader holds."
  [rdr]
  (when-let [line (.readLine rdr)]
    (cons line (lazy-seq (line-seq rdr)))))
