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
    (k/number? x) (k/concat (k/code-char x))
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
  (write [this text start length] (.write this (subs (written-text text) start (k/+ start length))))
  (append [this x]
    (.write this (shown-text x))
    this)
  (append [this text start end] (.append this (subs (shown-text text) start end)))
  (flush [_] nil)
  (close [this] (.flush this)))

(definterface jolt.LinePrinter [])

(extend-class LinePrinter
  (print [this x] (.write this (shown-text x)))
  (println [this] (.write this "\n"))
  (println [this x] (.write this (k/concat (shown-text x) "\n"))))

(defclass java.io.PrintStream [] [Writer LinePrinter])

(defclass jolt.StandardOutput [] [PrintStream]
  (write [_ text] (k/write-out (if (k/string? text) text (written-text text))))
  (flush [_] (k/flush-out)))

(defclass jolt.StandardError [] [PrintStream]
  (write [_ text] (k/write-error (written-text text))))

(def System/out (StandardOutput.))
(def System/err (StandardError.))

(def ^:dynamic *out* "The writer that printing goes to. At its root, standard output." (printing-default System/out))
(def ^:dynamic *err* "The writer for error messages. At its root, standard error." System/err)

(defclass java.io.StringWriter [buffer] [Writer]
  (write [_ text]
    (k/buffer-push buffer (if (k/string? text) text (written-text text)))
    nil)
  (toString [_] (k/buffer-text buffer)))

(defn StringWriter/new
  ([] (k/make StringWriter (k/buffer)))
  ([_capacity] (StringWriter/new)))

(defclass jolt.ForwardingWriter [target] [Writer]
  (write [_ text] (.write target text))
  (flush [_] (.flush target))
  (close [_] (.close target)))

(defn ForwardingWriter/construct
  ([type target] (ForwardingWriter/construct type target nil))
  ([type target option]
   (k/make type (if (instance? OutputStream target)
                  (.asWriter target (when-not (boolean? option) option))
                  (expect-instance Writer target)))))

(defclass java.io.PrintWriter [] [ForwardingWriter LinePrinter])
(defclass java.io.OutputStreamWriter [] [ForwardingWriter])
(defclass java.io.BufferedWriter [] [ForwardingWriter]
  (newLine [this] (.write this "\n")))

;; Collects text, and hands it to on-flush in one piece.
(defclass jolt.BatchingWriter [pending on-flush on-close] [Writer]
  (write [this text]
    (when-not pending
      (throw (IOException. "Stream closed")))
    (k/buffer-push pending (written-text text))
    nil)
  (flush [_]
    (when pending
      (let [text (k/buffer-text pending)]
        (set! pending (k/buffer))
        (when-not (k/= text "")
          (on-flush text))
        nil)))
  (close [this]
    (when pending
      (.flush this)
      (set! pending nil)
      (when on-close (on-close))
      nil)))

(defn PrintWriter-on
  "A PrintWriter that passes what was written to flush-fn when flushed, and calls close-fn, if any, when closed."
  [flush-fn close-fn]
  (PrintWriter. (BatchingWriter. (k/buffer) flush-fn close-fn)))
