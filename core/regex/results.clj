;; What is made of matches: their values, the pieces between them, and text with them replaced.
(ns jolt.regex
  (:require [jolt.text :as text]))

;; In a batch, at is the index of a match's first mark.
(defn- group-text [^Program program text batch at group]
  (when-let [start (k/aget batch (k/+ at (k/aget (.-opens program) group)))]
    (k/unit-slice text start (k/aget batch (k/+ at (k/aget (.-closes program) group))))))

(defn- match-value
  "The text of a match, or a vector of it and its groups if the pattern has any."
  [^Program program text batch at]
  (if (k/= 2 (.-marks program))
    (k/unit-slice text (k/aget batch at) (k/aget batch (k/+ at 1)))
    (let [opens (.-opens program)
          closes (.-closes program)
          groups (k/new-array (k/alength opens))]
      (loop [group 0]
        (if (k/< group (k/alength opens))
          (do (when-let [start (k/aget batch (k/+ at (k/aget opens group)))]
                (k/aset groups group (k/unit-slice text start (k/aget batch (k/+ at (k/aget closes group))))))
              (recur (k/+ group 1)))
          (array->vector groups))))))

(defn- first-match
  "The value of the first match in text, or of one of all of it, or nil. mode is :first or :whole."
  [^Program program text mode]
  (if-let [literal (.-literal program)]
    (when (if (k/= mode :first) (k/offset-of text literal 0) (k/= text literal)) literal)
    (let [engine (engine-for program mode)
          native (chosen-native engine text)]
      (when-let [marks (first-batch program engine native text)]
        (match-value program text marks 0)))))

(defn- later-matches [program engine native text batch]
  (lazy-seq (batch-seq program engine native text (next-batch program engine native text batch))))

(defn- batch-seq
  "The values of the matches in a batch, and then, lazily, of those after it."
  [^Program program engine native text batch]
  (when batch
    (let [marks (.-marks program)
          size (k// (k/alength batch) marks)
          values (k/new-array size)]
      (loop [index 0, at 0]
        (when (k/< index size)
          (k/aset values index (if (k/= marks 2)
                                 (k/unit-slice text (k/aget batch at) (k/aget batch (k/+ at 1)))
                                 (match-value program text batch at)))
          (recur (k/+ index 1) (k/+ at marks))))
      (array->run values (when-not (last-batch? program engine native batch) (later-matches program engine native text batch))))))

(defn- match-seq [program text]
  (let [engine (engine-for program :many)
        native (chosen-native engine text)]
    (batch-seq program engine native text (first-batch program engine native text))))

(defn- split-at-matches
  "A raw array of the pieces of text around matches: at most limit, if that is positive."
  [^Program program text limit]
  (let [engine (engine-for program :many)
        native (chosen-native engine text)
        marks (.-marks program)
        most (if (k/> limit 0) (k/- limit 1) 0x7FFFFFFF)
        pieces (k/array)]
    (loop [batch (first-batch program engine native text), at 0, kept 0, taken 0]
      (if (if batch (k/< taken most) false)
        (if-let [start (k/at batch at)]
          (let [following (k/+ at marks)
                end (k/aget batch (k/- following 1))]
            (if (k/> end 0)
              (do (k/aset pieces taken (k/unit-slice text kept start))
                  (recur batch following end (k/+ taken 1)))
              (recur batch following end taken)))
          (recur (when-not (last-batch? program engine native batch) (next-batch program engine native text batch))
                 0 kept taken))
        (k/aset pieces taken (k/unit-slice text kept (k/text-size text)))))))

(defn- split-text [^Program program text limit]
  (let [literal (.-literal program)
        pieces (cond
                 (and literal (k/<= limit 0)) (k/split-text literal text)
                 (and (k/= (.-size program) 0) (k/= limit 0) (not (k/= text ""))) (convert-items! (chars-of text) str)
                 :else (split-at-matches program text limit))]
    (if (and (k/= limit 0) (k/> (k/alength pieces) 1) (k/= "" (k/aget pieces (k/- (k/alength pieces) 1))))
      (text/drop-empty-tail pieces)
      pieces)))

(defn- replace-matches
  "text with a replacement for every match, or for the first. That is a string, or a function of a batch and an index."
  [^Program program text replacement all?]
  (let [mode (if all? :many :first)
        engine (engine-for program mode)
        native (chosen-native engine text)
        fixed? (k/string? replacement)]
    (if-let [batch (first-batch program engine native text)]
      (loop [batch batch, at 0, kept 0, buffer (k/buffer)]
        (cond
          (k/not batch) (k/buffer-text (k/buffer-push buffer (k/unit-slice text kept (k/text-size text))))
          (k/< at (k/alength batch))
          (let [following (k/+ at (.-marks program))]
            (if native
              (k/buffer-push-slice buffer text kept (k/aget batch at))
              (k/buffer-push buffer (k/unit-slice text kept (k/aget batch at))))
            (k/buffer-push buffer (if fixed? replacement (k/call replacement batch at)))
            (recur batch following (k/aget batch (k/- following 1)) buffer))

          :else (recur (when all? (next-batch program engine native text batch)) 0 kept buffer)))
      text)))
