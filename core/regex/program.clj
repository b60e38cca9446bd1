;; A parsed pattern, and the choice of how to run it. Its matchers are built when first needed.
(ns jolt.regex
  (:require [jolt.text :as text]))

;; A way of matching: the host's regex or nil, its Plan, and the backtracker once there is one.
;; batches? is true when the host's regex finds many matches at once.
(defclass jolt.regex.Engine [tree search? native plan backtracker batches?] [])

;; marks is the number of offsets in one match. engines is a raw table by mode.
(defclass jolt.regex.Program [tree size flags opens closes marks names literal engines] [])

(defn- parse-program [source flags]
  (let [^Parser parser (new-parser (if (k/= 0 (k/bit-and flags Pattern/LITERAL)) source (escape-all source)) flags)
        tree (parse-pattern parser)]
    (Program. tree (k/text-size source) (.-flags parser) (.-opens parser) (.-closes parser) (.-marks parser) (.-names parser)
              (literal-text tree) (k/table))))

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
  (let [tree (if (k/= mode :whole) {:op :cat :parts [(.-tree program) {:op :end}]} (.-tree program))
        search? (and (or (k/= mode :first) (k/= mode :many)) (not (anchored? tree)))
        ^Plan plan (Plan. (k/> (.-size program) longest-native-source) false false)
        translated (when-not (.-refused? plan) (native-tree plan tree sure-sequel))
        batches? (and search? (k/= mode :many) (consumes? tree))
        native (when-not (.-refused? plan)
                 (k/regex translated (native-initials tree) (cond batches? matches-per-batch, search? 1, :else 0)))]
    (Engine. tree search? native plan nil batches?)))

(defn- add-engine! [^Program program mode]
  (let [engine (new-engine program mode)]
    (k/table-put (.-engines program) mode engine)
    engine))

(defn- ^:inline engine-for [^Program program mode]
  (if (k/table-get (.-engines program) mode) (k/table-get (.-engines program) mode) (add-engine! program mode)))

(defn- native-for
  "The host's regex, if it is exact for this text."
  [^Engine engine text]
  (let [^Plan plan (.-plan engine)]
    (when-not (or (and (.-recursive? plan) (k/> (k/text-size text) longest-recursive-subject))
                  (and (.-ascii-only? plan) (not (k/ascii? text))))
      (.-native engine))))

(defn- backtrack [^Program program ^Engine engine text from resume]
  (when-not (.-backtracker engine)
    (set! (.-backtracker engine) (backtracker (.-tree engine) (.-opens program) (.-closes program) (.-search? engine))))
  ((.-backtracker engine) text from resume))

(defn- match-once
  "The marks of a match in text, or nil. mode is :first, :prefix or :whole."
  [program text mode]
  (let [engine (engine-for program mode)]
    (if-let [native (native-for engine text)]
      (k/regex-scan native text 0)
      (backtrack program engine text 0 0))))

(defn- scan-after
  "The marks of the matches in text that follow the one from start to end, or nil. At first, start is nil.
  native is what native-for gives."
  [program engine native text start end]
  (when-let [from (if (k/= start end)
                    (when-let [c (k/offset-char text end)] (k/+ end (k/text-size c)))
                    end)]
    (if native
      (k/regex-scan native text from)
      (backtrack program engine text from end))))

(defn- scanner
  "A function of start and end that gives one match at a time, as scan-after does."
  [program text]
  (let [engine (engine-for program :first)
        native (native-for engine text)]
    (fn [start end] (scan-after program engine native text start end))))

(defn- next-batch
  "The batch of matches that follows one, or nil. A batch that is not full is the last."
  [^Program program ^Engine engine native text batch]
  (let [size (k/alength batch)
        marks (.-marks program)]
    (when-not (and native (.-batches? engine) (k/< size (k/* marks matches-per-batch)))
      (scan-after program engine native text (k/aget batch (k/- size marks)) (k/aget batch (k/- size 1))))))

;; In a batch, at is the index of a match's first mark.
(defn- group-text [^Program program text batch at group]
  (when-let [start (k/aget batch (k/+ at (k/aget (.-opens program) group)))]
    (k/offset-slice text start (k/aget batch (k/+ at (k/aget (.-closes program) group))))))

(defn- match-value
  "The text of a match, or a vector of it and its groups if the pattern has any."
  [^Program program text batch at]
  (if (k/= 2 (.-marks program))
    (k/offset-slice text (k/aget batch at) (k/aget batch (k/+ at 1)))
    (let [opens (.-opens program)
          closes (.-closes program)
          groups (k/new-array (k/alength opens))]
      (loop [group 0]
        (if (k/< group (k/alength opens))
          (do (when-let [start (k/aget batch (k/+ at (k/aget opens group)))]
                (k/aset groups group (k/offset-slice text start (k/aget batch (k/+ at (k/aget closes group))))))
              (recur (k/+ group 1)))
          (array->vector groups))))))

(defn- batch-seq
  "The values of the matches in a batch, and then, lazily, of those after it."
  [^Program program engine native text batch]
  (when batch
    (let [marks (.-marks program)]
      (loop [at (k/- (k/alength batch) marks)
             tail (lazy-seq (batch-seq program engine native text (next-batch program engine native text batch)))]
        (if (k/< at 0)
          tail
          (recur (k/- at marks) (k/make Cons nil (match-value program text batch at) tail)))))))

(defn- match-seq [program text]
  (let [engine (engine-for program :many)
        native (native-for engine text)]
    (batch-seq program engine native text (scan-after program engine native text nil 0))))

(defn- split-at-matches
  "A raw array of the pieces of text around matches: at most limit, if that is positive."
  [^Program program text limit]
  (let [engine (engine-for program :many)
        native (native-for engine text)
        marks (.-marks program)
        pieces (k/array)]
    (loop [batch (scan-after program engine native text nil 0)
           at 0
           kept 0]
      (cond
        (or (k/not batch) (and (k/> limit 0) (k/>= (k/+ (k/alength pieces) 1) limit)))
        (k/apush pieces (k/offset-slice text kept (k/text-size text)))

        (k/< at (k/alength batch)) (let [following (k/+ at marks)
                                         end (k/aget batch (k/- following 1))]
                                     (when (k/> end 0)
                                       (k/apush pieces (k/offset-slice text kept (k/aget batch at))))
                                     (recur batch following end))
        :else (recur (next-batch program engine native text batch) 0 kept)))))

(defn- split-text [^Program program text limit]
  (let [literal (.-literal program)
        pieces (if (and literal (k/> (k/text-size literal) 0) (k/<= limit 0))
                 (k/split-text literal text)
                 (split-at-matches program text limit))]
    (if (and (k/= limit 0) (k/> (k/alength pieces) 1))
      (text/drop-empty-tail pieces)
      pieces)))

(defn- replace-matches
  "text with a replacement for every match, or for the first. That is a string, or a function of a batch and an index."
  [^Program program text replacement all?]
  (let [mode (if all? :many :first)
        engine (engine-for program mode)
        native (native-for engine text)
        fixed? (k/string? replacement)]
    (if-let [batch (scan-after program engine native text nil 0)]
      (loop [batch batch, at 0, kept 0, buffer (k/buffer)]
        (cond
          (k/not batch) (k/buffer-text (k/buffer-push-slice buffer text kept (k/text-size text)))
          (k/< at (k/alength batch))
          (let [following (k/+ at (.-marks program))]
            (k/buffer-push-slice buffer text kept (k/aget batch at))
            (k/buffer-push buffer (if fixed? replacement (k/call replacement batch at)))
            (recur batch following (k/aget batch (k/- following 1)) buffer))

          :else (recur (when all? (next-batch program engine native text batch)) 0 kept buffer)))
      text)))
