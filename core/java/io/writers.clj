(ns clojure.core)

(definterface java.lang.AutoCloseable [])
(definterface java.io.Closeable [AutoCloseable])
(definterface java.io.Flushable [])
(definterface java.lang.Appendable [])

(defn- ^:rare written-text
  "The text that a writer is given as a string, a character, a code point or an array of characters."
  [x]
  (cond
    (k/string? x) x
    (k/char? x) (k/concat x)
    (number? x) (k/concat (k/code-char (k/mod (.intValue x) 65536)))
    (instance? JavaArray x) (.joinChars x)
    :else (expect-instance String x)))

(extend-class JavaArray
  (joinChars [this]
    (loop [buffer (k/buffer) chars (seq this)]
      (if chars
        (recur (k/buffer-push buffer (expect-instance Character (first chars))) (next chars))
        (k/buffer-text buffer)))))

(defn- shown-text [x]
  (if (nil? x) "null" (.toString x)))

;; A subclass supplies write of one argument.
(defclass java.io.Writer [] [Appendable Closeable Flushable]
  (write [this text start length]
    (.write this (if (k/string? text) (subs text start (+ start length)) (chars-text text start length))))
  (append [this x]
    (.write this (shown-text x))
    this)
  (append [this text start end] (.append this (subs (shown-text text) start end)))
  (flush [_] nil)
  (close [this] (.flush this)))

(defclass jolt.StandardOutput [] [Writer LinePrinter]
  (write [_ text] (k/write-out (if (k/string? text) text (written-text text))))
  (printText [this text _line?] (.write this text))
  (flush [_] (k/flush-out)))

(defclass jolt.StandardError [] [PrintWriter]
  (write [_ text] (k/write-error (written-text text)))
  (flush [_] nil)
  (close [_] nil))

(def ^:private standard-output (StandardOutput.))

(def ^:dynamic *out* "The writer that printing goes to. At its root, standard output." (printing-default standard-output))
(def ^:dynamic *err* "The writer for error messages. At its root, standard error." (k/make StandardError nil false false))

(defclass java.io.StringWriter [buffer] [Writer]
  (write [_ text]
    (k/buffer-push buffer (if (k/string? text) text (written-text text)))
    nil)
  (toString [_] (k/buffer-text buffer)))

(extend-class StringWriter
  (getBuffer [writer] (WrittenText. writer)))

;; What a StringWriter holds, as it changes.
(defclass jolt.WrittenText [writer] [CharSequence Appendable]
  (toString [_] (.toString writer))
  (length [this] (count (.toString this)))
  (charAt [this index] (.charAt (.toString this) index))
  (subSequence [this start end] (subs (.toString this) start end))
  (substring [this start] (subs (.toString this) start))
  (substring [this start end] (subs (.toString this) start end))
  (append [this x]
    (.append writer x)
    this)
  (edit [this f]
    (let [edited (.toString (doto (StringBuilder. (.toString this)) f))]
      (k/buffer-push (k/buffer-clear (.-buffer ^StringWriter writer)) edited)
      this))
  (delete [this start end] (.edit this (fn [builder] (.delete builder start end))))
  (setLength [this n]
    (.edit this (fn [builder] (.setLength builder n)))
    nil))

(defn StringWriter/new
  ([] (k/make StringWriter (k/buffer)))
  ([_capacity] (StringWriter/new)))

;; Collects text, and gives it to deliver when it is flushed or has about `limit` characters.
;; pending is nil once the writer is closed.
(defclass jolt.BatchingWriter [pending size limit] [Writer]
  (write [this x]
    (let [text (if (k/string? x) x (written-text x))]
      (k/buffer-push (or pending (stream-closed)) text)
      (when (k/>= (set! size (k/+ size (k/text-size text))) limit)
        (drain-text this))
      nil))
  (flush [this]
    (drain-text this)
    (.flushTarget this)
    nil)
  (flushTarget [_] nil)
  (close [this]
    (when pending
      (try
        (drain-text this)
        (finally
          (set! pending nil)
          (.closeTarget this)))
      nil)))

(defn- drain-text [^BatchingWriter writer]
  (let [text (k/buffer-text (or (.-pending writer) (stream-closed)))]
    (k/buffer-clear (.-pending writer))
    (set! (.-size writer) 0)
    (when-not (k/= text "")
      (.deliver writer text))))

(defclass java.io.BufferedWriter [target] [BatchingWriter]
  (newLine [this] (.write this "\n"))
  (deliver [_ text] (.write target text))
  (flushTarget [_] (.flush target))
  (closeTarget [_] (.close target)))

(defn BufferedWriter/construct
  ([type target] (BufferedWriter/construct type target stream-buffer-size))
  ([type target size] (k/make type (k/buffer) 0 (buffer-size size) (expect-instance Writer target))))

;; held is a high surrogate whose partner has yet to be written, or nil.
(defclass java.io.OutputStreamWriter [out charset held] [BatchingWriter]
  (deliver [this piece]
    (let [text (if held (k/concat held piece) piece)
          last-at (k/offset-before text (k/text-size text))
          unfinished? (<= 0xD800 (k/char-code (k/offset-char text last-at)) 0xDBFF)]
      (set! held (when unfinished? (k/offset-slice text last-at (k/text-size text))))
      (.writeEncoded this (if unfinished? (k/offset-slice text 0 last-at) text))))
  (writeEncoded [_ text]
    (let [octets (text->octets text charset)]
      (set! charset (.after charset octets))
      (write-octets out octets)))
  (getEncoding [_] (when pending (historical-name charset)))
  (flushTarget [_] (.flush out))
  (closeTarget [this]
    (try
      (when held (.writeEncoded this held))
      (.flush out)
      (finally (.close out)))))

(defn OutputStreamWriter/construct
  ([type out] (OutputStreamWriter/construct type out StandardCharsets/UTF_8))
  ([type out charset]
   (k/make type (k/buffer) 0 stream-buffer-size (expect-instance OutputStream out) (as-charset charset) nil)))

(defn Writer/nullWriter []
  (OutputStreamWriter. (NullOutputStream.)))
