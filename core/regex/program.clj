;; A parsed pattern, and the choice of how to run it. Its matchers are built when first needed.
(ns jolt.regex
  (:require [jolt.text :as text]))

;; A way of matching: the host's regex or nil, its Plan, and the backtracker once there is one.
(defclass jolt.regex.Engine [tree search? native plan backtracker] [])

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

(defn- new-engine [^Program program mode]
  (let [tree (if (k/= mode :whole) {:op :cat :parts [(.-tree program) {:op :end}]} (.-tree program))
        search? (and (or (k/= mode :first) (k/= mode :many)) (not (anchored? tree)))
        ^Plan plan (Plan. (k/> (.-size program) longest-native-source) false false)
        translated (when-not (.-refused? plan) (native-tree plan tree sure-sequel))
        native (when-not (.-refused? plan)
                 (k/regex translated
                          (native-initials tree)
                          (cond
                            (not search?) 0
                            (and (k/= mode :many) (consumes? tree)) 128
                            :else 1)))]
    (Engine. tree search? native plan nil)))

(defn- engine-for [^Program program mode]
  (or (k/table-get (.-engines program) mode)
      (let [engine (new-engine program mode)]
        (k/table-put (.-engines program) mode engine)
        engine)))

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

(defn- scanner
  "A function that gives the marks of the matches in text that follow the one from start to end, or nil.
  It gives one match at a time in mode :first, and perhaps several in :many. At first, start is nil."
  [program text mode]
  (let [engine (engine-for program mode)
        native (native-for engine text)]
    (fn [start end]
      (when-let [from (if (k/= start end)
                        (when-let [c (k/offset-char text end)] (k/+ end (k/text-size c)))
                        end)]
        (if native
          (k/regex-scan native text from)
          (backtrack program engine text from end))))))

(defn- scan-on
  "The batch of matches that follows one."
  [^Program program scan batch]
  (let [size (k/alength batch)]
    (scan (k/aget batch (k/- size (.-marks program))) (k/aget batch (k/- size 1)))))

;; In a batch, at is the index of a match's first mark.
(defn- group-text [^Program program text batch at group]
  (when-let [start (k/aget batch (k/+ at (k/aget (.-opens program) group)))]
    (k/offset-slice text start (k/aget batch (k/+ at (k/aget (.-closes program) group))))))

(defn- match-value
  "The text of a match, or a vector of it and its groups if the pattern has any."
  [^Program program text batch at]
  (if (k/= 2 (.-marks program))
    (k/offset-slice text (k/aget batch at) (k/aget batch (k/+ at 1)))
    (loop [groups (k/array)]
      (if (k/< (k/alength groups) (k/alength (.-opens program)))
        (recur (k/apush groups (group-text program text batch at (k/alength groups))))
        (array->vector groups)))))

(defn- match-seq [^Program program text scan batch at]
  (when batch
    (if (k/< at (k/alength batch))
      (cons (match-value program text batch at)
            (lazy-seq (match-seq program text scan batch (k/+ at (.-marks program)))))
      (match-seq program text scan (scan-on program scan batch) 0))))

(defn- split-at-matches
  "A raw array of the pieces of text around matches: at most limit, if that is positive."
  [^Program program text limit]
  (let [scan (scanner program text :many)
        marks (.-marks program)
        pieces (k/array)]
    (loop [batch (scan nil 0)
           at 0
           kept 0]
      (cond
        (or (nil? batch) (k/= limit (k/+ (k/alength pieces) 1))) (k/apush pieces (k/offset-slice text kept (k/text-size text)))
        (k/= at (k/alength batch)) (recur (scan-on program scan batch) 0 kept)
        :else (let [following (k/+ at marks)
                    end (k/aget batch (k/- following 1))]
                (when (k/> end 0)
                  (k/apush pieces (k/offset-slice text kept (k/aget batch at))))
                (recur batch following end))))))

(defn- split-text [^Program program text limit]
  (let [literal (.-literal program)
        pieces (if (and literal (k/> (k/text-size literal) 0) (k/<= limit 0))
                 (k/split-text literal text)
                 (split-at-matches program text limit))]
    (if (and (k/= limit 0) (k/> (k/alength pieces) 1))
      (text/drop-empty-tail pieces)
      pieces)))

(defn- replace-matches
  "text with (replacement batch at) in place of every match, or of the first."
  [^Program program text replacement all?]
  (let [scan (scanner program text (if all? :many :first))
        buffer (k/buffer)]
    (loop [batch (scan nil 0)
           at 0
           kept 0]
      (cond
        (nil? batch) (k/buffer-text (k/buffer-push buffer (k/offset-slice text kept (k/text-size text))))
        (k/= at (k/alength batch)) (recur (when all? (scan-on program scan batch)) 0 kept)
        :else (let [following (k/+ at (.-marks program))]
                (k/buffer-push buffer (k/offset-slice text kept (k/aget batch at)))
                (k/buffer-push buffer (replacement batch at))
                (recur batch following (k/aget batch (k/- following 1))))))))
