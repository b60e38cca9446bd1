;; The printing functions. Each class prints itself with (.printTo x writer), so a program links
;; only the printers of the classes that it has.
(ns clojure.core)

;; Printing that few programs use is reached through these fields, which stay nil until the var
;; that turns it on is first used. A program that never names the var links none of it.
(defclass jolt.PrintHooks [value metadata shows-metadata?] [])

(def ^:private print-hooks (PrintHooks. nil nil nil))

(def ^:dynamic *print-readably*
  "When false, strings and characters print bare, without quotes or escapes."
  true)

(def ^:dynamic ^:settable *print-length*
  "How many items of each collection are printed before ... stands for the rest. nil means all."
  nil)

(def ^:dynamic ^:settable *print-level*
  "How many levels of nested collections are printed before # stands for one. nil means all."
  nil)

(def ^:dynamic ^:settable *print-namespace-maps*
  "When true, a map whose keys share one namespace prints as #:ns{…}."
  true)

(def ^:dynamic ^:settable *print-meta*
  "When true, readable output shows each value's metadata before it."
  (let [^PrintHooks hooks print-hooks]
    (set! (.-metadata hooks) print-metadata)
    (set! (.-shows-metadata? hooks) (fn [] *print-meta*))
    false))

(def ^:dynamic *flush-on-newline*
  "When true, prn and println flush *out*. Standard output is flushed as needed in either case."
  true)

(defn- pr-on
  "Prints x to a writer, honouring print-method."
  [x writer]
  (let [^PrintHooks hooks print-hooks]
    (if-let [custom (.-value hooks)]
      (k/call custom x writer)
      (send-printout (push-argument (new-printout writer *print-readably*) "" x)))
    nil))

(defn- print-spaced [x more readably?]
  (send-printout (push-arguments (new-printout *out* readably?) x more)))

(defn- print-line [x more readably?]
  (let [^Printout out (push-arguments (new-printout *out* readably?) x more)]
    (if (instance? StandardOutput (.-writer out))
      (do (k/buffer-push (.-buffer out) "\n") (send-printout out))
      (do (send-printout out) (end-printed-line)))))

(defn- printed-arguments
  "What print-spaced would print, and anything that the program prints meanwhile."
  [x more readably?]
  (let [^StringWriter writer (StringWriter.)]
    (push-arguments (Printout. (.-buffer writer) writer readably? true) x more)
    (k/buffer-text (.-buffer writer))))

(defn newline
  "Writes a line break to *out*."
  []
  (.write *out* "\n")
  nil)

(defn flush
  "Sends on whatever *out* has buffered."
  []
  (.flush *out*)
  nil)

(defn- ^:rare end-printed-line []
  (let [writer *out*]
    (.write writer "\n")
    (when (and (not (instance? StandardOutput writer)) *flush-on-newline*)
      (.flush writer))
    nil))

(defn pr
  "Prints the arguments to *out*, with spaces between, in a form that the reader can read back."
  ([] nil)
  ([x] (pr-on x *out*))
  ([x & more] (print-spaced x more *print-readably*)))

(defn prn
  "Like pr, then ends the line."
  ([] (end-printed-line))
  ([x] (print-line x nil *print-readably*))
  ([x & more] (print-line x more *print-readably*)))

(defn print
  "Prints the arguments to *out*, with spaces between, for people: strings and characters are bare."
  ([] nil)
  ([x] (print-spaced x nil nil))
  ([x & more] (print-spaced x more nil)))

(defn println
  "Like print, then ends the line."
  ([] (end-printed-line))
  ([x] (print-line x nil nil))
  ([x & more] (print-line x more nil)))

(defn- ^:rare println-elsewhere [text]
  (let [^PrintHooks hooks print-hooks]
    (if-let [custom (.-value hooks)]
      (binding [*print-readably* nil] (k/call custom text *out*))
      (.write *out* text))
    (end-printed-line)))

(defn- println-string
  "What println of one string compiles to. It links no other printer."
  [text]
  (let [^PrintHooks hooks print-hooks]
    (if (and (instance? StandardOutput *out*) (nil? (.-value hooks)))
      (do (k/write-out text) (k/write-out "\n") nil)
      (println-elsewhere text))))

(defn ^{:returns :string} pr-str
  "What pr would print, as a string."
  ([] "")
  ([x] (printed-arguments x nil *print-readably*))
  ([x & more] (printed-arguments x more *print-readably*)))

(defn ^{:returns :string} prn-str
  "What prn would print, as a string."
  [& xs]
  (k/concat (apply pr-str xs) "\n"))

(defn ^{:returns :string} print-str
  "What print would print, as a string."
  ([] "")
  ([x & more] (printed-arguments x more nil)))

(defn ^{:returns :string} println-str
  "What println would print, as a string."
  [& xs]
  (k/concat (apply print-str xs) "\n"))

(defn- printed-text
  "x as pr prints it. Unlike pr-str, it leaves *out* alone."
  [x]
  (let [writer (StringWriter.)]
    (pr-on x writer)
    (.toString writer)))

(defn- print-meta
  "Prints the metadata of x, if metadata is being printed."
  [x writer]
  (let [^PrintHooks hooks print-hooks]
    (when-let [custom (.-metadata hooks)]
      (k/call custom x writer))))

(defn- print-metadata [x writer]
  (when-let [m (and *print-meta* *print-readably* (not-empty (meta x)))]
    (.write writer "^")
    (pr-on (or (and (k/= 1 (count m)) (:tag m)) m) writer)
    (.write writer " ")))

(defn print-simple
  "Writes (str x) to the writer, after the metadata of x if that is being printed."
  [x writer]
  (print-meta x writer)
  (.write writer (str x))
  nil)
