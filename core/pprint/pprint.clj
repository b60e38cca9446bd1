(ns clojure.pprint)

(def ^:dynamic *print-pretty* "When true, write lays out its output." true)
(def ^:dynamic *print-right-margin* "The column that lines should end before, or nil for no limit." 72)
(def ^:dynamic *print-miser-width* "How near the right margin a block must start to be laid out compactly, or nil." 40)
(def ^:dynamic *print-pprint-dispatch* "The function that pretty-prints one value." simple-dispatch)
(def ^:dynamic *print-suppress-namespaces* "When true, symbols print without their namespaces." nil)
(def ^:dynamic *print-base* "The base that integers and ratios print in." 10)
(def ^:dynamic *print-radix* "When true, integers and ratios print with a mark of their base." nil)

;; How many blocks are open, and how many values the innermost has been given.
(def ^:private ^:dynamic *depth* 0)
(def ^:private ^:dynamic *items-written* nil)

(defn get-pretty-writer
  "A writer that lays out what it is given and passes it to writer. Flush it at the end."
  [writer]
  (if (instance? PrettyWriter writer)
    writer
    (pretty-writer writer (widened *print-right-margin*) (widened *print-miser-width*))))

(defn- call-with-pretty-writer [target f]
  (let [writer (get-pretty-writer target)]
    (binding [*out* writer]
      (f))
    (when-not (identical? writer target)
      (lay-out writer))
    nil))

(defn- integer-in-base [n base]
  (if (neg? n)
    (str "-" (integer-in-base (-' n) base))
    (loop [n n digits ()]
      (let [digits (cons (Character/forDigit (long (rem n base)) base) digits)]
        (if (< n base) (apply str digits) (recur (quot n base) digits))))))

(defn- number-in-print-base
  "The text of an integer or ratio if *print-base* or *print-radix* changes it, and otherwise nil."
  [x]
  (let [base *print-base*]
    (when (and (or *print-radix* (not= base 10)) (or (integer? x) (ratio? x)))
      (let [digits (if (ratio? x)
                     (str (integer-in-base (numerator x) base) "/" (integer-in-base (denominator x) base))
                     (integer-in-base x base))]
        (cond
          (not *print-radix*) digits
          (and (= base 10) (integer? x)) (str digits ".")
          :else (str (get {2 "#b" 8 "#o" 16 "#x"} base (str "#" base "r")) digits))))))

(defn- write-plain [x]
  (if-let [text (number-in-print-base x)] (print text) (pr x)))

(defn write-out
  "Writes x to *out*, which is a pretty writer, through the current dispatch function. For use in such functions.
  Returns true if *print-length* has been reached."
  [x]
  (let [written *items-written*
        full? (and written *print-length* (>= @written *print-length*))]
    (cond
      (not *print-pretty*) (write-plain x)
      full? (print "...")
      :else (do (when written (vswap! written inc))
                (*print-pprint-dispatch* x)))
    full?))

(defn pprint
  "Prints x laid out over lines, to writer or to *out*, and ends the line."
  ([x] (pprint x *out*))
  ([x writer]
   (call-with-pretty-writer writer (fn []
                                     (binding [*print-pretty* true]
                                       (write-out x))
                                     (fresh-line)))
   (binding [*out* writer]
     (when (and *flush-on-newline* (not (instance? StandardOutput writer)) (not (instance? PrettyWriter writer)))
       (flush)))))

(defn write
  "Writes x. The option :stream is a writer, true for *out* (the default), or nil to return a string. The options
  :base, :radix, :length, :level, :readably, :pretty, :right-margin, :miser-width, :dispatch and
  :suppress-namespaces bind the matching vars."
  [x & {:as options}]
  (binding [*print-base* (get options :base *print-base*)
            *print-radix* (get options :radix *print-radix*)
            *print-length* (get options :length *print-length*)
            *print-level* (get options :level *print-level*)
            *print-readably* (get options :readably *print-readably*)
            *print-pretty* (get options :pretty *print-pretty*)
            *print-right-margin* (get options :right-margin *print-right-margin*)
            *print-miser-width* (get options :miser-width *print-miser-width*)
            *print-pprint-dispatch* (get options :dispatch *print-pprint-dispatch*)
            *print-suppress-namespaces* (get options :suppress-namespaces *print-suppress-namespaces*)]
    (call-with-destination (get options :stream true)
                           (fn [writer] (call-with-pretty-writer writer #(write-out x))))))

(defn- call-with-destination
  "Calls f with a writer: destination itself, *out* for true, or for nil one whose text is returned."
  [destination f]
  (let [writer (cond (true? destination) *out* destination destination :else (StringWriter.))]
    (f writer)
    (when-not destination (str writer))))

(defn fresh-line
  "Ends the line, unless *out* is a pretty writer at the start of one."
  []
  (when-not (and (instance? PrettyWriter *out*) (zero? (current-column *out*)))
    (newline)))

(defn- pretty-out []
  (expect-instance PrettyWriter *out*))

(defn pprint-newline
  "Marks a place where the line may break. kind is :linear (all of a block's breaks, or none), :fill (only where the
  next item would not fit), :miser (as :linear, but only near the right margin) or :mandatory."
  [kind]
  (when-not (break? kind)
    (throw (IllegalArgumentException. (str "Bad argument: " kind ". It must be :linear, :miser, :fill or :mandatory"))))
  (add-token (pretty-out) kind "" nil))

(defn pprint-indent
  "Indents the block's later lines by n from its start (for :block) or from this column (for :current)."
  [relative-to n]
  (when-not (contains? #{:block :current} relative-to)
    (throw (IllegalArgumentException. (str "Bad argument: " relative-to ". It must be :block or :current"))))
  (add-token (pretty-out) :indent "" [relative-to n]))

(defn- call-in-block [prefix line-prefix suffix f]
  (let [writer (pretty-out)]
    (if (and *print-level* (>= *depth* *print-level*))
      (.write writer "#")
      (binding [*depth* (inc *depth*) *items-written* (volatile! 0)]
        (open-block writer prefix line-prefix)
        (f)
        (close-block writer suffix)))
    nil))

(defn set-pprint-dispatch
  "Makes f the dispatch function wherever no other is bound."
  [f]
  (alter-var-root #'*print-pprint-dispatch* (constantly f))
  nil)

(defn- table-row [cells widths open separator close]
  (let [padded (map (fn [cell width] (str (repeated (- width (count cell)) \space) cell)) cells widths)]
    (str open (apply str (interpose separator padded)) close)))

(defn print-table
  "Prints maps as the rows of a table, with a column for each of ks, by default the keys of the first row."
  ([rows] (print-table (keys (first rows)) rows))
  ([ks rows]
   (when (seq rows)
     (let [heading (map str ks)
           body (map (fn [row] (map #(str (get row %)) ks)) rows)
           widths (apply map (fn [& column] (apply max (map count column))) heading body)]
       (println)
       (println (table-row heading widths "| " " | " " |"))
       (println (table-row (map #(repeated % \-) widths) widths "|-" "-+-" "-|"))
       (doseq [cells body]
         (println (table-row cells widths "| " " | " " |")))))))
