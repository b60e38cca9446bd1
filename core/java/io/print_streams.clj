;; PrintWriter and PrintStream. As on the JVM they throw no IOException, and checkError tells of one.
(ns clojure.core)

;; A class supplies printText, and flushes? for whether the end of a line flushes.
(definterface jolt.LinePrinter [])

(defn- text-to-print [x]
  (if (char-array? x) (chars-text x) (shown-text x)))

(extend-class LinePrinter
  (print [this x] (.printText this (text-to-print x) false))
  (println [this] (.printText this "\n" true))
  (println [this x] (.printText this (k/concat (text-to-print x) "\n") true))
  (format [this template arguments]
    (.printText this (apply format template arguments) true)
    this)
  (format [this _locale template arguments] (.format this template arguments))
  (printf [this template arguments] (.format this template arguments))
  (printf [this _locale template arguments] (.format this template arguments)))

(defmacro ^:private noting-failure [failed & body]
  `(try
     ~@body
     nil
     (catch IOException _#
       (set! ~failed true)
       nil)))

(defclass java.io.PrintWriter [target flushes? failed?] [Writer LinePrinter]
  (write [_ text] (noting-failure failed? (.write target text)))
  (printText [this text line?]
    (.write this text)
    (when (and line? flushes?) (.flush this)))
  (flush [_] (noting-failure failed? (.flush target)))
  (close [_] (noting-failure failed? (.close target)))
  (checkError [this]
    (when-not (and (instance? BatchingWriter target) (nil? (.-pending ^BatchingWriter target)))
      (.flush this))
    failed?))

(defn PrintWriter/new
  ([target] (PrintWriter/new target false))
  ([target option]
   (if (boolean? option) (PrintWriter/new target option nil) (PrintWriter/new target false option)))
  ([target flushes? charset]
   (let [charset (as-charset (or charset StandardCharsets/UTF_8))]
     (k/make PrintWriter
             (if (instance? Writer target) target (OutputStreamWriter. (printed-stream target) charset))
             flushes? false))))

(defn- printed-stream [target]
  (if (instance? OutputStream target) target (FileOutputStream. target)))

(defclass jolt.CallbackWriter [on-flush on-close] [BatchingWriter]
  (deliver [_ text] (on-flush text))
  (closeTarget [_] (when on-close (on-close))))

(defn PrintWriter-on
  "A PrintWriter that passes what was written to flush-fn when flushed, and calls close-fn, if any, when closed."
  ([flush-fn close-fn] (PrintWriter-on flush-fn close-fn false))
  ([flush-fn close-fn autoflush?]
   (k/make PrintWriter (k/make CallbackWriter (k/buffer) 0 ##Inf flush-fn close-fn) autoflush? false)))

;; out is nil once the stream is closed.
(defclass java.io.PrintStream [charset flushes? failed?] [FilterOutputStream Appendable LinePrinter]
  (write [this x]
    (if (number? x)
      (noting-failure failed?
                      (.write (or out (stream-closed)) x)
                      (when (and flushes? (== x 10)) (.flush out)))
      (.write this x 0 (k/octet-count (bytes->octets x)))))
  (write [_ bytes start length]
    (noting-failure failed?
                    (.write (or out (stream-closed)) bytes start length)
                    (when flushes? (.flush out))))
  (writeBytes [this bytes] (.write this bytes))
  (printText [this text _line?]
    (let [octets (text->octets text charset)]
      (set! charset (.after charset octets))
      (write-octets this octets)))
  (append [this x]
    (.print this (shown-text x))
    this)
  (append [this text start end] (.append this (subs (shown-text text) start end)))
  (charset [_] (as-charset (.name charset)))
  (flush [_] (noting-failure failed? (.flush (or out (stream-closed)))))
  (close [_]
    (when-let [open out]
      (set! out nil)
      (noting-failure failed? (.close open))))
  (checkError [this]
    (when out (.flush this))
    failed?))

(defn PrintStream/new
  ([target] (PrintStream/new target false))
  ([target option]
   (if (boolean? option) (PrintStream/new target option nil) (PrintStream/new target false option)))
  ([target flushes? charset]
   (let [charset (as-charset (or charset StandardCharsets/UTF_8))]
     (k/make PrintStream (printed-stream target) charset flushes? false))))

(def ^:dynamic ^:settable System/out (k/make PrintStream (StandardStream. false) StandardCharsets/UTF_8 false false))
(def ^:dynamic ^:settable System/err (k/make PrintStream (StandardStream. true) StandardCharsets/UTF_8 false false))

;; As on the JVM, *out*, *err* and *in* keep the streams that the program started with.
(defn System/setOut [out] (set! System/out out) nil)
(defn System/setErr [out] (set! System/err out) nil)
(defn System/setIn [in] (set! System/in in) nil)
