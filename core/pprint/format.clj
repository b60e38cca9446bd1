;; Running a parsed format. Each step returns nil to go on, or :stop or :stop-all after ~^.
(ns clojure.pprint)

;; remaining is the tail of all that starts at position. Within ~:{…~}, outer holds the sublists.
(defclass jolt.pprint.Arguments [all remaining position outer] [])

(defn- arguments-of [items outer]
  (Arguments. items (seq items) 0 outer))

(defn- move-to [^Arguments arguments position]
  (set! (.-remaining arguments) (seq (if (< position (.-position arguments))
                                       (drop position (.-all arguments))
                                       (drop (- position (.-position arguments)) (.-remaining arguments)))))
  (set! (.-position arguments) position)
  nil)

(defn- take-argument [^Arguments arguments]
  (let [remaining (or (.-remaining arguments) (format-error "Not enough arguments for format definition"))]
    (set! (.-remaining arguments) (next remaining))
    (set! (.-position arguments) (inc (.-position arguments)))
    (first remaining)))

(defn- move-by [^Arguments arguments distance]
  (move-to arguments (+ (.-position arguments) distance)))

(defn- exhausted? [^Arguments arguments]
  (nil? (.-remaining arguments)))

(defn- parameter-values [params ^Arguments arguments]
  (mapv #(case % :argument (take-argument arguments) :remaining (count (.-remaining arguments)) %) params))

(defn- put [text]
  (.write *out* (str text))
  nil)

(defn- padded-text [text {:keys [at?]} [width step least pad]]
  (let [size (first (filter #(>= (+ % (count text)) (or width 0)) (iterate #(+ % (or step 1)) (or least 0))))
        padding (repeated size (or pad \space))]
    (if at? (str padding text) (str text padding))))

(defn- spelled-character [c]
  (let [code (bit-and (int c) 127)]
    (str (when (bit-test (int c) 7) "Meta-")
         (or (get {8 "Backspace" 9 "Tab" 10 "Newline" 13 "Return" 32 "Space"} code)
             (when (or (< code 32) (= code 127)) (str "Control-" (char (bit-xor code 64))))
             (char code)))))

(defn- character-text [c {:keys [colon? at?]} [notation]]
  (cond
    colon? (spelled-character c)
    (not at?) (print-str c)
    :else (case notation
            nil (pr-str c)
            \o (str "\\o" (pad-left (integer-in-base (long c) 8) 3 \0))
            \u (str "\\u" (pad-left (integer-in-base (long c) 16) 4 \0)))))

(defn- tabulate [{:keys [at?]} [column step]]
  (let [current (current-column (pretty-out))
        column (or column 1)
        step (or step 1)
        to-multiple (fn [n] (if (zero? step) 0 (mod (- n) step)))]
    (put (repeated (cond
                     at? (+ column (to-multiple (+ current column)))
                     (< current column) (- column current)
                     (zero? step) 0
                     :else (inc (to-multiple (inc (- current column)))))
                   \space))))

(defn- raised-at
  "The text with an upper-case letter at each index for which the test holds."
  [text raise?]
  (apply str (map-indexed (fn [index c] (if (raise? index) (Character/toUpperCase c) c)) text)))

(defn- word-character? [c]
  (or (= c \_) (and (< (int c) 128) (Character/isLetterOrDigit c))))

;; What ~( writes through. raise-next is true when the next text starts a word, or for ~@( the first word.
(defclass jolt.pprint.CaseWriter [target colon? at? raise-next] [Writer]
  (flush [_] (.flush target))
  (write [_ written]
    (let [text (written-text written)
          lower (.toLowerCase text)
          raise? raise-next
          start (count (take-while #(Character/isWhitespace %) lower))]
      (when (seq lower)
        (set! raise-next (if at? (and raise? (= start (count lower))) (Character/isWhitespace (last lower)))))
      (.write target (cond
                       (and colon? at?) (.toUpperCase text)
                       at? (raised-at lower #(and raise? (= % start)))
                       colon? (raised-at lower #(if (zero? %)
                                                  raise?
                                                  (and (word-character? (nth lower %))
                                                       (not (word-character? (nth lower (dec %)))))))
                       :else lower)))))

(defn- captured
  "[text signal] of running a clause."
  [clause arguments]
  (binding [*out* (StringWriter.)]
    (let [signal (run-clause clause arguments)]
      [(str *out*) signal])))

(defn- run-choice [{:keys [colon? at? clauses separators]} [index] arguments]
  (run-clause (cond
                colon? (get clauses (if (take-argument arguments) 1 0))
                at? (when (take-argument arguments)
                      (move-by arguments -1)
                      (first clauses))
                :else (get clauses
                           (+ 0 (or index (take-argument arguments)))
                           (when (:colon? (peek separators)) (peek clauses))))
              arguments))

(defn- run-iteration [{:keys [colon? at? clauses end]} [limit] arguments]
  (let [body (or (not-empty (first clauses)) (parse-format (take-argument arguments)))
        ^Arguments items (if at? arguments (arguments-of (take-argument arguments) nil))]
    (loop [round 0]
      (when-not (or (and limit (>= round limit))
                    (and (exhausted? items) (not (and (zero? round) (:colon? end)))))
        (let [start (.-position items)
              signal (run-clause body (if colon?
                                        (arguments-of (when-not (exhausted? items) (take-argument items)) items)
                                        items))]
          (cond
            (if colon? (= signal :stop-all) signal) nil
            (and (nil? limit) (= start (.-position items)) (not (exhausted? items)))
            (format-error "%{ construct not consuming any arguments: Infinite loop!")
            :else (recur (inc round))))))))

(defn- run-block [{:keys [colon? clauses]} arguments]
  (let [[prefix body suffix] (if (next clauses) clauses [nil (first clauses) nil])
        items (arguments-of (take-argument arguments) nil)]
    (call-in-block (if prefix (apply str prefix) (when colon? "("))
                   nil
                   (if suffix (apply str suffix) (when colon? ")"))
                   #(run-clause body items))))

(defn- justified-size [pieces gaps [width step least]]
  (let [needed (+ (reduce + (map count pieces)) (* gaps (or least 0)))]
    (first (filter #(>= % needed) (iterate #(+ % (or step 1)) (or width 0))))))

(defn- run-justification
  "A first clause that ends with ~:; is written only if the rest would not fit on the line."
  [{:keys [colon? at? clauses separators]} [_ _ _ pad :as params] arguments]
  (let [overflow? (:colon? (first separators))
        [line-break] (when overflow? (captured (first clauses) arguments))
        [spare line-width] (when overflow? (parameter-values (:params (first separators)) arguments))
        texts (into [] (comp (map #(captured % arguments)) (take-while (complement second)) (map first))
                    (if overflow? (rest clauses) clauses))
        pieces (concat (when (or colon? (and (not at?) (not (next texts)))) [""]) texts (when at? [""]))
        gaps (max 1 (dec (count pieces)))
        total (justified-size pieces gaps params)
        room (- total (reduce + (map count pieces)))
        gap (fn [index] (repeated (quot (+ room (- gaps index 1)) gaps) (or pad \space)))
        ^PrettyWriter writer (when overflow? (pretty-out))]
    (when (and overflow? (> (+ (current-column writer) (or spare 0) total) (or line-width (.-margin writer))))
      (put line-break))
    (when (seq texts)
      (put (apply str (first pieces) (map-indexed (fn [index piece] (str (gap index) piece)) (rest pieces)))))))

(defn- escape [{:keys [colon?]} [a b c] ^Arguments arguments]
  (when (cond
          c (<= a b c)
          b (= a b)
          a (= a 0)
          :else (exhausted? (or (and colon? (.-outer arguments)) arguments)))
    (if colon? :stop-all :stop)))

(defn- rational-text [x]
  (or (number-in-print-base x) (when (integer? x) (str x))))

(defn- value-text
  "The text of a directive that shows one argument."
  [x directive params]
  (case (:char directive)
    \A (padded-text (or (rational-text x) (print-str x)) directive params)
    \S (padded-text (or (rational-text x) (pr-str x)) directive params)
    \D (integer-text x 10 directive params)
    \B (integer-text x 2 directive params)
    \O (integer-text x 8 directive params)
    \X (integer-text x 16 directive params)
    \R (radix-text x directive params)
    \F (fixed-text x directive params)
    \E (exponential-text x directive params)
    \G (general-text x directive params)
    \$ (money-text x directive params)
    \C (character-text x directive params)
    \P (if (:at? directive) (if (= x 1) "y" "ies") (if (= x 1) "" "s"))))

(defn- run-directive [{:keys [colon? at?] :as directive} arguments]
  (let [[n :as params] (parameter-values (:params directive) arguments)]
    (case (:char directive)
      (\A \S \D \B \O \X \R \F \E \G \$ \C) (put (value-text (take-argument arguments) directive params))
      \P (do (when colon? (move-by arguments -1))
             (put (value-text (take-argument arguments) directive params)))
      \W (binding [*print-pretty* (or colon? *print-pretty*)
                   *print-level* (when-not at? *print-level*)
                   *print-length* (when-not at? *print-length*)]
           (when (write-out (take-argument arguments)) :stop))
      \% (put (repeated (or n 1) \newline))
      \| (put (repeated (or n 1) \formfeed))
      \~ (put (repeated (or n 1) \~))
      \& (when (pos? (or n 1))
           (fresh-line)
           (put (repeated (dec (or n 1)) \newline)))
      \newline (when at? (put "\n"))
      \T (tabulate directive params)
      \* (if at? (move-to arguments (or n 0)) (move-by arguments (* (or n 1) (if colon? -1 1))))
      \? (let [parts (parse-format (take-argument arguments))]
           (if at?
             (run-clause parts arguments)
             (do (run-clause parts (arguments-of (take-argument arguments) nil)) nil)))
      \( (binding [*out* (CaseWriter. *out* colon? at? true)]
           (run-clause (first (:clauses directive)) arguments))
      \[ (run-choice directive params arguments)
      \{ (run-iteration directive params arguments)
      \< (if (:colon? (:end directive))
           (run-block directive arguments)
           (run-justification directive params arguments))
      \^ (escape directive params arguments)
      \_ (pprint-newline (cond (and colon? at?) :mandatory colon? :fill at? :miser :else :linear))
      \I (pprint-indent (if colon? :current :block) (or n 0)))))

(defn- run-clause [parts arguments]
  (some (fn [part] (if (string? part) (put part) (run-directive part arguments))) parts))

(defn- run-format [destination parts arguments]
  (call-with-destination destination
                         (fn [writer]
                           (call-with-pretty-writer writer #(run-clause parts (arguments-of arguments nil))))))

(defn cl-format
  "Formats the arguments as Common Lisp's format does. destination is a writer, true for *out*, or nil
  to return a string."
  [destination format & arguments]
  (run-format destination (parse-format format) arguments))
