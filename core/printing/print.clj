;; The printing functions. Each class prints itself with (.printTo x writer), so a program links
;; only the printers of the classes that it has.
(ns clojure.core)

;; Printing that few programs use is reached through these fields, which stay nil until the var
;; that turns it on is first used. A program that never names the var links none of it.
;; Until `vars` is set, *out* and the vars that shape printing are known to have their first values.
(defclass jolt.PrintHooks [value metadata shows-metadata? vars] [])

;; A class, so that a method is linked only if the program both uses the vars and calls it.
(defclass jolt.PrintVars [] []
  (printStringLine [_ text] (println-elsewhere text))
  (printNumberLine [_ n] (println n)))

(def ^:private print-hooks (PrintHooks. nil nil nil nil))

(defn- printing-default
  "Returns x, the first value of a var that shapes printing."
  [x]
  (let [^PrintHooks hooks print-hooks]
    (set! (.-vars hooks) (PrintVars.))
    x))

(def ^:dynamic ^{:setting :library} *print-readably*
  "When false, strings and characters print bare, without quotes or escapes."
  (printing-default true))

(def ^:dynamic ^:settable ^{:setting :library} *print-length*
  "How many items of each collection are printed before ... stands for the rest. nil means all."
  (printing-default nil))

(def ^:dynamic ^:settable ^{:setting :library} *print-level*
  "How many levels of nested collections are printed before # stands for one. nil means all."
  (printing-default nil))

(def ^:dynamic ^:settable ^{:setting :library} *print-namespace-maps*
  "When true, a map whose keys share one namespace prints as #:ns{…}."
  true)

(def ^:dynamic ^:settable ^{:setting :library} *print-meta*
  "When true, readable output shows each value's metadata before it."
  (let [^PrintHooks hooks print-hooks]
    (set! (.-metadata hooks) print-metadata)
    (set! (.-shows-metadata? hooks) (fn [] *print-meta*))
    (printing-default false)))

(def ^:dynamic *flush-on-newline*
  "When true, prn and println flush *out*. Standard output is flushed as needed in either case."
  true)

(defn- pr-on
  "Prints x to a writer, honouring print-method."
  [x writer]
  (let [^PrintHooks hooks print-hooks]
    (if-let [custom (.-value hooks)]
      (k/call custom x writer)
      (send-printout (push-argument (new-printout writer (prints-readably?)) "" x)))
    nil))

(defn- ^:inline print-vars-used? []
  (.-vars ^PrintHooks print-hooks))

(defn- ^:rare bound-readably? [] *print-readably*)

(defn- ^:inline prints-readably? []
  (if (print-vars-used?) (bound-readably?) true))

(defn- ^:rare bound-printout [readably?]
  (new-printout *out* readably?))

(defn- start-printout
  "A printout for *out*."
  [readably?]
  (if (print-vars-used?) (bound-printout readably?) (Printout. (k/buffer-clear unsent-text) nil readably? false)))

(defn- print-spaced [x more readably?]
  (send-printout (push-arguments (start-printout readably?) x more)))

(defn- send-line [^Printout out]
  (if (.-writer out)
    (do (send-printout out) (end-printed-line))
    (do (k/buffer-push (.-buffer out) "\n") (send-printout out))))

(defn- printed-arguments
  "What print-spaced would print, and anything that the program prints meanwhile."
  [x more readably?]
  (let [^StringWriter writer (StringWriter.)]
    (push-arguments (Printout. (.-buffer writer) writer readably? true) x more)
    (k/buffer-text (.-buffer writer))))

(defn newline
  "Writes a line break to *out*."
  {:io :prints}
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
  {:io :prints}
  ([] nil)
  ([x] (send-printout (push-argument (start-printout (prints-readably?)) "" x)))
  ([x & more] (print-spaced x more (prints-readably?))))

(defn prn
  "Like pr, then ends the line."
  {:io :prints}
  ([] (end-printed-line))
  ([x] (send-line (push-argument (start-printout (prints-readably?)) "" x)))
  ([x & more] (send-line (push-arguments (start-printout (prints-readably?)) x more))))

(defn print
  "Prints the arguments to *out*, with spaces between, for people: strings and characters are bare."
  {:io :prints}
  ([] nil)
  ([x] (send-printout (push-argument (start-printout nil) "" x)))
  ([x & more] (print-spaced x more nil)))

(defn ^{:for-number println-number} println
  "Like print, then ends the line."
  {:fast-paths [(println-string :string)], :io :prints}
  ([] (end-printed-line))
  ([x] (send-line (push-argument (start-printout nil) "" x)))
  ([x y] (-> (start-printout nil) (push-argument "" x) (push-argument " " y) send-line))
  ([x y z] (-> (start-printout nil) (push-argument "" x) (push-argument " " y) (push-argument " " z) send-line))
  ([x y z & more]
   (-> (start-printout nil) (push-argument "" x) (push-argument " " y) (push-argument " " z) (push-more more) send-line)))

(defn- println-elsewhere [text]
  (let [^PrintHooks hooks print-hooks]
    (if-let [custom (.-value hooks)]
      (binding [*print-readably* nil] (k/call custom text *out*))
      (.write *out* text))
    (end-printed-line)))

(defn- ^:rare println-string-by-vars [text] (.printStringLine (print-vars-used?) text))

(defn- ^:rare println-number-by-vars [n] (.printNumberLine (print-vars-used?) n))

(defn- println-string
  "What println of one string compiles to. It links no other printer."
  [text]
  (if (print-vars-used?)
    (println-string-by-vars text)
    (do (k/write-out text) (k/write-out "\n") nil)))

(defn- println-number
  "The same for one number."
  [n]
  (if (print-vars-used?)
    (println-number-by-vars n)
    (do (k/write-out (if (k/narrow? n) (k/integer-text n) (.numberLiteral n))) (k/write-out "\n") nil)))

(defn ^:pure ^{:returns :string} pr-str
  "What pr would print, as a string."
  ([] "")
  ([x] (printed-arguments x nil (prints-readably?)))
  ([x & more] (printed-arguments x more (prints-readably?))))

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
