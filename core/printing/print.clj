;; The printing functions. Each class prints itself with (.printTo x writer), so a program links
;; only the printers of the classes that it has.
(ns clojure.core)

;; Printing that few programs use is reached through these fields, which stay nil until the var
;; that turns it on is first used. A program that never names the var links none of it.
(defclass jolt.PrintHooks [value metadata shows-metadata? vars options] [])

;; These two are classes so that a program which makes neither links no branch that tests for one.
;; Until the first is made, *out*, *print-readably* and the options are known to have their first values.
(defclass jolt.PrintVars [] [])

;; Until this is made, the options are: the vars and multimethods that shape how a collection prints.
(defclass jolt.PrintOptions [] [])

(def ^:private print-hooks (PrintHooks. nil nil nil nil nil))

(defn- printing-default
  "Returns x, the first value of a var that printing reads."
  [x]
  (let [^PrintHooks hooks print-hooks]
    (set! (.-vars hooks) (PrintVars.))
    x))

(defn- option-default
  "Returns x, the first value of an option."
  [x]
  (let [^PrintHooks hooks print-hooks]
    (set! (.-options hooks) (PrintOptions.))
    (printing-default x)))

(def ^:dynamic ^{:setting :library} *print-readably*
  "When false, strings and characters print bare, without quotes or escapes."
  (printing-default true))

(def ^:dynamic ^:settable ^{:setting :library} *print-length*
  "How many items of each collection are printed before ... stands for the rest. nil means all."
  (option-default nil))

(def ^:dynamic ^:settable ^{:setting :library} *print-level*
  "How many levels of nested collections are printed before # stands for one. nil means all."
  (option-default nil))

(def ^:dynamic ^:settable ^{:setting :library} *print-namespace-maps*
  "When true, a map whose keys share one namespace prints as #:ns{…}."
  (option-default true))

(def ^:dynamic ^:settable ^{:setting :library} *print-meta*
  "When true, readable output shows each value's metadata before it."
  (let [^PrintHooks hooks print-hooks]
    (set! (.-metadata hooks) print-metadata)
    (set! (.-shows-metadata? hooks) (fn [] *print-meta*))
    (option-default false)))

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
  (instance? PrintVars (.-vars ^PrintHooks print-hooks)))

(defn- ^:inline print-options-used? []
  (instance? PrintOptions (.-options ^PrintHooks print-hooks)))

(defn- ^:inline prints-namespace-maps? []
  (if (print-options-used?) *print-namespace-maps* true))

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

(defn ^{:for-scalars println-scalars} println
  "Like print, then ends the line."
  {:fast-paths [(println-string :string)], :io :prints}
  ([] (end-printed-line))
  ([x] (send-line (push-argument (start-printout nil) "" x)))
  ([x y] (-> (start-printout nil) (push-argument "" x) (push-argument " " y) send-line))
  ([x y z] (-> (start-printout nil) (push-argument "" x) (push-argument " " y) (push-argument " " z) send-line))
  ([x y z & more]
   (-> (start-printout nil) (push-argument "" x) (push-argument " " y) (push-argument " " z) (push-more more) send-line)))

(defn- ^:rare println-elsewhere [text]
  (let [^PrintHooks hooks print-hooks]
    (if-let [custom (.-value hooks)]
      (binding [*print-readably* nil] (k/call custom text *out*))
      (.write *out* text))
    (end-printed-line)))

(defn- println-string
  "What println of one string compiles to. It links no other printer."
  [text]
  (if (print-vars-used?)
    (println-elsewhere text)
    (do (k/write-out text) (k/write-out "\n") nil)))

(defn- println-scalars
  "The same for values that are known to be numbers, strings, characters, keywords, booleans or nil."
  {:fast-paths [(println-string :string)]}
  ([x] (if (print-vars-used?) (println x) (println-string (plain-text x))))
  ([x y] (if (print-vars-used?) (println x y) (println-string (k/concat (plain-text x) " " (plain-text y)))))
  ([x y z]
   (if (print-vars-used?)
     (println x y z)
     (println-string (k/concat (plain-text x) " " (plain-text y) " " (plain-text z)))))
  ([w x y z]
   (if (print-vars-used?)
     (println w x y z)
     (println-string (k/concat (plain-text w) " " (plain-text x) " " (plain-text y) " " (plain-text z))))))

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
