;; Pipes between tasks.
(ns clojure.core)

;; pieces is a queue of octets, of `held` bytes in all. changed is raised when there is more, or room for more.
(defclass java.io.PipedInputStream [pieces held changed connected? ended? closed?] [HeldInput]
  (connect [this source] (.connect source this))
  (announce [_]
    (k/raise changed)
    (set! changed (k/signal))
    nil)
  (receive [this piece]
    ;; A reader that cannot run yet, as on the interpreter, only slows the writer down.
    (when (k/> held 1000000) (k/await changed 1))
    (when (or closed? ended?)
      (throw (IOException. "Pipe closed")))
    (set! pieces (conj pieces piece))
    (set! held (k/+ held (k/octet-count piece)))
    (.announce this))
  (refill [this]
    (loop []
      (cond
        (not connected?) (throw (IOException. "Pipe not connected"))
        closed? (throw (IOException. "Pipe closed"))
        (seq pieces) (let [piece (peek pieces)]
                       (set! pieces (pop pieces))
                       (set! held (k/- held (k/octet-count piece)))
                       (.announce this)
                       (hold-octets this piece))
        ended? false
        :else (do (k/await changed nil) (recur)))))
  (available [_] (k/+ held (k/- end position)))
  (close [this]
    (set! closed? true)
    (set! position end)
    (.announce this)))

(defn PipedInputStream/new
  ([] (k/make PipedInputStream nil 0 0 nil PersistentQueue/EMPTY 0 (k/signal) false false false))
  ([x] (if (number? x) (PipedInputStream/new) (doto (PipedInputStream/new) (.connect x))))
  ([source _size] (PipedInputStream/new source)))

(defclass java.io.PipedOutputStream [sink] [OutputStream]
  (connect [_ ^PipedInputStream in]
    (when (or sink (.-connected? (expect-instance PipedInputStream in)))
      (throw (IOException. "Already connected")))
    (set! (.-connected? in) true)
    (set! sink in)
    nil)
  (write [_ bytes start length]
    (let [piece (append-bytes (k/new-octets 0) bytes start length)]
      (when (or (pos? length) (nil? sink))
        (.receive (or sink (throw (IOException. "Pipe not connected"))) piece))))
  (close [_]
    (when sink
      (set! (.-ended? ^PipedInputStream sink) true)
      (.announce sink))))

(defn PipedOutputStream/new
  ([] (k/make PipedOutputStream nil))
  ([in] (doto (PipedOutputStream/new) (.connect in))))

;; These two pass their text through a pipe of bytes.
(defclass java.io.PipedReader [in] [TextReader]
  (connect [this source] (.connect source this)))

(defn PipedReader/new
  ([] (let [in (PipedInputStream.)] (k/apush (text-reader PipedReader "" (InputStreamReader. in)) in)))
  ([x] (if (number? x) (PipedReader/new) (doto (PipedReader/new) (.connect x))))
  ([source _size] (PipedReader/new source)))

(defclass java.io.PipedWriter [out encoder] [Writer]
  (connect [_ reader] (.connect out (.-in ^PipedReader (expect-instance PipedReader reader))))
  (write [_ x] (.write encoder x) (.flush encoder))
  (close [_] (.close encoder)))

(defn PipedWriter/new
  ([] (let [out (PipedOutputStream.)] (k/make PipedWriter out (OutputStreamWriter. out))))
  ([reader] (doto (PipedWriter/new) (.connect reader))))
