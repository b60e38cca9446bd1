;; An exception's frames, as text and as objects.
(ns clojure.core)

(def ^:private longest-repeat 40)
(def ^:private innermost-lines 60)
(def ^:private outermost-lines 20)

(defn- frames-of [^Throwable e]
  (if-let [trace (.-trace e)] (k/trace-frames trace) (k/array)))

(defn- repeat-count
  "How many more times the run of `size` lines at `start` follows itself."
  [lines start size]
  (loop [copies 0 offset 0 index (k/+ start size)]
    (cond
      (k/= offset size) (recur (k/+ copies 1) 0 index)
      (and (k/< index (k/alength lines)) (k/= (k/aget lines index) (k/aget lines (k/+ start offset))))
      (recur copies (k/+ offset 1) (k/+ index 1))
      :else copies)))

(defn- fold-repeats
  "Shows once each run of lines that comes at least four times in a row."
  [lines]
  (loop [folded (k/array) start 0 size 1]
    (cond
      (k/= start (k/alength lines)) folded
      (k/< longest-repeat size) (recur (k/apush folded (k/aget lines start)) (k/+ start 1) 1)
      :else
      (let [copies (repeat-count lines start size)]
        (if (k/< copies 3)
          (recur folded start (k/+ size 1))
          (do
            (loop [offset 0]
              (when (k/< offset size)
                (k/apush folded (k/aget lines (k/+ start offset)))
                (recur (k/+ offset 1))))
            (k/apush folded (k/concat "  ... the last "
                                      (if (k/= size 1) "frame" (k/concat (k/integer-text size) " frames"))
                                      " " (k/integer-text copies) " more times\n"))
            (recur folded (k/+ start (k/* size (k/+ copies 1))) 1)))))))

(defn- frame-line [frame]
  (k/concat "  at " (k/aget frame :Site/name) " (" (k/aget frame :Site/file) ":"
            (k/integer-text (k/aget frame :Site/line)) ")\n"))

(defn- trace-lines [frames]
  (loop [lines (k/array) index 0]
    (if (k/< index (k/alength frames))
      (recur (k/apush lines (frame-line (k/aget frames index))) (k/+ index 1))
      (fold-repeats lines))))

(defn- trace-text
  "A line for each frame, without the middle of a trace that is still long after folding."
  [frames]
  (let [lines (trace-lines frames)
        resume (k/- (k/alength lines) outermost-lines)]
    (loop [text "" index 0]
      (cond
        (k/= index (k/alength lines)) text
        (and (k/= index innermost-lines) (k/< (k/+ index 1) resume))
        (recur (k/concat text "  ... " (k/integer-text (k/- resume index)) " more lines\n") resume)
        :else (recur (k/concat text (k/aget lines index)) (k/+ index 1))))))

(defclass java.lang.StackTraceElement [class-name method-name file line] [Serializable]
  (getClassName [_] class-name)
  (getMethodName [_] method-name)
  (getFileName [_] file)
  (getLineNumber [_] line)
  (isNativeMethod [_] false)
  (equals [this other] (and (instance? StackTraceElement other) (= (.toString this) (.toString other))))
  (hashCode [this] (.hashCode (.toString this)))
  (toString [_] (str class-name "." method-name "(" file ":" line ")")))

(defn- frame-class-name
  "Spells a frame's function as the JVM names its class."
  [frame]
  (munged-text (k/replace-text "/" "$" (k/aget frame :Site/name))))

(defn- stack-trace-element [frame]
  (k/make StackTraceElement (frame-class-name frame) "invoke" (k/aget frame :Site/file) (k/aget frame :Site/line)))

(defn StackTraceElement->vec
  "A frame as [class method file line]."
  [o]
  [(symbol (.getClassName o)) (symbol (.getMethodName o)) (.getFileName o) (.getLineNumber o)])

(defn- current-stack-trace
  "As on the JVM, a function has two frames. Callers count on that, and on at least two in all."
  []
  (let [twice (fn [frame]
                (let [^StackTraceElement outer (stack-trace-element frame)]
                  [(k/make StackTraceElement (.-class-name outer) "invokeStatic" (.-file outer) (.-line outer)) outer]))]
    (cons (k/make StackTraceElement "java.lang.Thread" "getStackTrace" nil -1)
          (or (seq (mapcat twice (array-seq (k/current-frames) 0)))
              [(k/make StackTraceElement "clojure.lang.Reflector" "invokeMatchingMethod" nil -1)]))))
