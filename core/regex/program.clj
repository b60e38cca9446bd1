;; A parsed pattern, and the choice of how to run it. Its matchers are built when first needed.
(ns jolt.regex)

;; A way of matching: the host's regex or nil, its Plan, and the backtracker once there is one.
;; batches? is true when the host's regex finds many matches at once. exact is that regex if it suits every subject.
(defclass jolt.regex.Engine [tree search? native plan backtracker batches? exact] [])

;; marks is the number of offsets in one match. literal is the text of a pattern of plain characters, or nil.
;; engines is a raw table by mode. template is the latest replacement template, kept with its parts.
(defclass jolt.regex.Program [tree size flags opens closes marks names literal looks-back? engines template template-parts absent] [])

(defn- parse-program [source flags]
  (let [^Parser parser (new-parser (if (k/= 0 (k/bit-and flags Pattern/LITERAL)) source (escape-all source)) flags)
        tree (parse-pattern parser)
        literal (when-not (.-absent parser) (literal-text tree))]
    (Program. tree (k/text-size source) (.-flags parser) (.-opens parser) (.-closes parser)
              (.-marks parser) (.-names parser) (when-not (k/= literal "") literal) (looks-back? tree)
              (k/table) nil nil (.-absent parser))))

(def ^:private recent-programs (k/table))

(def ^:private recent-keys (k/array))

(defn- program-for
  "Parses a pattern, or finds it among the last few, since String's methods take a pattern's source at each call."
  [source flags]
  (let [key (k/concat (k/code-char flags) source)]
    (or (k/table-get recent-programs key)
        (let [program (parse-program source flags)]
          (when (k/> (k/alength (k/apush recent-keys key)) 100)
            (k/table-put recent-programs (k/aget recent-keys 0) nil)
            (k/aremove recent-keys 0))
          (k/table-put recent-programs key program)
          program))))

(def ^:private matches-per-batch 128)

(defn- new-engine [^Program program mode]
  (when (.-absent program)
    (clojure.core/unavailable (.-absent program)))
  (let [tree (if (k/= mode :whole) {:op :cat :parts [(.-tree program) {:op :end}]} (.-tree program))
        search? (and (or (k/= mode :first) (k/= mode :many)) (not (anchored? tree)))
        ;; Java can find an empty match between the halves of a pair, and the hosts cannot.
        ^Plan plan (Plan. (too-deep? (.-size program) tree) (and search? (not (consumes? tree))) false (k/table))
        translated (when-not (.-refused? plan) (native-tree plan (with-sure-groups plan tree) sure-sequel))
        batches? (and search? (k/= mode :many) (consumes? tree))
        native (when-not (.-refused? plan)
                 (k/regex translated (native-initials tree) (cond batches? matches-per-batch, search? 1, :else 0)))]
    (Engine. tree search? native plan nil batches?
             (when-not (or (.-recursive? plan) (.-ascii-only? plan)) native))))

(defn- add-engine! [^Program program mode]
  (let [engine (new-engine program mode)]
    (k/table-put (.-engines program) mode engine)
    engine))

(defn- ^:inline engine-for [^Program program mode]
  (if (k/table-get (.-engines program) mode) (k/table-get (.-engines program) mode) (add-engine! program mode)))

(defn- native-for
  "The host's regex, if it is exact for text from an offset on."
  [^Engine engine text from]
  (let [^Plan plan (.-plan engine)]
    (when-not (or (and (.-recursive? plan) (k/> (k/- (k/text-size text) from) longest-recursive-subject))
                  (and (.-ascii-only? plan) (not (k/known-ascii? text))))
      (.-native engine))))

(defn- backtrack [^Program program ^Engine engine text floor from resume]
  (when-not (.-backtracker engine)
    (set! (.-backtracker engine) (backtracker (.-tree engine) (.-opens program) (.-closes program) (.-search? engine))))
  ((.-backtracker engine) text floor from resume))

(defn- ^:inline chosen-native [^Engine engine text]
  (if (.-exact engine) (.-exact engine) (native-for engine text 0)))

(defn- match-from
  "The marks of a match from an offset on, in a subject that starts at floor, or nil. mode is :first, :prefix or :whole."
  [^Program program text mode floor from resume]
  (let [engine (engine-for program mode)]
    (if-let [native (and (or (k/= floor 0) (not (.-looks-back? program)))
                         (not (k/within-pair? text from))
                         (native-for engine text from))]
      (k/regex-scan native text from)
      (backtrack program engine text floor from resume))))

(defn- search-start
  "Where to search after the match from start to end, or nil if nothing is left."
  [text start end]
  (if (k/= start end)
    (when (k/< end (k/text-size text)) (k/unit-after text end))
    end))

(defn- ^:inline first-batch
  "The marks of the first matches in text, or nil. native is what chosen-native gives."
  [program engine native text]
  (if native (k/regex-scan native text 0) (backtrack program engine text 0 0 0)))

(defn- ^:inline last-batch?
  "A batch that is not full is the last."
  [^Program program ^Engine engine native batch]
  (if (if native (.-batches? engine) false) (k/< (k/alength batch) (k/* (.-marks program) matches-per-batch)) false))

(defn- next-batch
  "The batch of matches that follows one, or nil."
  [^Program program ^Engine engine native text batch]
  (let [size (k/alength batch)
        marks (.-marks program)]
    (when-not (last-batch? program engine native batch)
      (let [end (k/aget batch (k/- size 1))]
        (when-let [from (search-start text (k/aget batch (k/- size marks)) end)]
          (if native (k/regex-scan native text from) (backtrack program engine text 0 from end)))))))
