;; The text that the parser reads, its tokens, and errors that say where they are.
(ns cheshire.parse)

;; Reads text from offset on, and then pieces from source, a Reader or nil. text starts at line and column.
;; There is no backslash from offset up to backslash-at.
(defclass jolt.JsonInput [text offset source line column backslash-at options key-fn array-fn decimals?] [])

(defslots TextPlace [line column])

(defn- place-of
  "The line and column of an offset, as a raw array."
  [^JsonInput in offset]
  (let [lines (k/split-text "\n" (k/offset-slice (.-text in) 0 offset))
        breaks (k/- (k/alength lines) 1)]
    (k/array (k/+ (.-line in) breaks)
             (k/+ (if (k/= breaks 0) (.-column in) 1) (k/text-length (k/aget lines breaks))))))

(defn- fail [^JsonInput in type problem]
  (let [place (place-of in (.-offset in))]
    (throw (Throwable/construct type
                                (str problem " at line " (k/aget place :TextPlace/line) ", column "
                                     (k/aget place :TextPlace/column))))))

(defn- unexpected [^JsonInput in expected]
  (if-let [c (k/offset-char (.-text in) (.-offset in))]
    (fail in JsonParseException (k/concat "Unexpected character '" c "': expected " expected))
    (fail in JsonEOFException (k/concat "Unexpected end of input: expected " expected))))

(defn- allows? [^JsonInput in option]
  (get (.-options in) option))

(defn- refill
  "Drops the text before the offset, and adds the source's next piece. False at the end."
  [^JsonInput in]
  (let [source (.-source in)]
    (if-let [piece (when source (.readPiece source))]
      (let [place (place-of in (.-offset in))]
        (set! (.-line in) (k/aget place :TextPlace/line))
        (set! (.-column in) (k/aget place :TextPlace/column))
        (set! (.-text in) (k/concat (clojure.core/text-from (.-text in) (.-offset in)) piece))
        (set! (.-offset in) 0)
        (set! (.-backslash-at in) -1)
        true)
      (do (set! (.-source in) nil)
          (when (and source (allows? in :auto-close-source)) (.close source))
          false))))

(defn- unit-ahead
  "The unit so far past the offset, or nil past the end of the input."
  [^JsonInput in distance]
  (or (k/unit-at (.-text in) (k/+ (.-offset in) distance))
      (when (refill in) (recur in distance))))

(defn- ^:inline advance! [^JsonInput in distance]
  (set! (.-offset in) (k/+ (.-offset in) distance)))

(defn- skip-comment [in]
  (let [block? (k/= 42 (unit-ahead in 1))]
    (when-not (or block? (k/= 47 (unit-ahead in 1)))
      (unexpected in "a comment"))
    (advance! in 2)
    (loop []
      (let [unit (unit-ahead in 0)]
        (cond
          (nil? unit) (when block? (unexpected in "the end of a comment"))
          (and block? (k/= unit 42) (k/= 47 (unit-ahead in 1))) (advance! in 2)
          (or block? (not (or (k/= unit 10) (k/= unit 13)))) (do (advance! in 1) (recur)))))))

(defn- next-unit
  "Moves to the start of the next token and gives its first unit, or nil at the end."
  [^JsonInput in]
  (let [text (.-text in)]
    (loop [offset (.-offset in)]
      (let [unit (k/unit-at text offset)]
        (if (or (k/= unit 32) (k/= unit 10) (k/= unit 13) (k/= unit 9))
          (recur (k/+ offset 1))
          (do (set! (.-offset in) offset)
              (cond
                (nil? unit) (when (refill in) (next-unit in))
                (and (k/= unit 47) (allows? in :allow-comments)) (do (skip-comment in) (next-unit in))
                :else unit)))))))

(defn- read-hex-escape [in]
  (loop [code 0, left 4]
    (if (k/= left 0)
      (k/code-char code)
      (let [unit (or (unit-ahead in 0) 0)
            digit (if (k/< unit 128) (Character/digit unit 16) -1)]
        (when (k/< digit 0) (unexpected in "a hexadecimal digit"))
        (advance! in 1)
        (recur (k/+ (k/* code 16) digit) (k/- left 1))))))

(defn- read-escape
  "The character that the text after a backslash stands for."
  [^JsonInput in]
  (let [c (when (unit-ahead in 0) (k/offset-char (.-text in) (.-offset in)))
        meant (case c
                (\" \\ \/ \u) c
                \n \newline \t \tab \r \return \b \backspace \f \formfeed
                (or (when (or (allows? in :allow-backslash-escaping) (and (k/= c \') (allows? in :allow-single-quotes))) c)
                    (unexpected in "an escape")))]
    (advance! in (k/text-size c))
    (if (k/= c \u) (read-hex-escape in) meant)))

(defn- check-controls [^JsonInput in end]
  (loop [offset (.-offset in)]
    (when (k/< offset end)
      (when (k/< (k/unit-at (.-text in) offset) 32)
        (set! (.-offset in) offset)
        (fail in JsonParseException "A control character in a string must be escaped"))
      (recur (k/+ offset 1)))))

(defn- read-string-slowly
  "The rest of a string that has escapes, or that comes in pieces."
  [^JsonInput in quote-mark]
  (let [buffer (k/buffer)]
    (loop [quote-at -1]
      (let [text (.-text in)
            start (.-offset in)
            size (k/text-size text)
            quote-at (if (k/< quote-at start) (or (k/offset-of text quote-mark start) size) quote-at)
            backslash-at (if (k/< (.-backslash-at in) start) (or (k/offset-of text "\\" start) size) (.-backslash-at in))
            end (if (k/< quote-at backslash-at) quote-at backslash-at)]
        (when-not (:allow-unquoted-control-chars (.-options in))
          (check-controls in end))
        (k/buffer-push-slice buffer text start end)
        (set! (.-backslash-at in) backslash-at)
        (set! (.-offset in) (if (k/< end size) (k/+ end 1) end))
        (cond
          (k/= end size) (if (refill in) (recur -1) (unexpected in "the end of a string"))
          (k/= end quote-at) (k/buffer-text buffer)
          :else (do (k/buffer-push buffer (read-escape in))
                    ;; A refill forgets backslash-at, and moves the quote.
                    (recur (if (k/< (.-backslash-at in) 0) -1 quote-at))))))))

(defn- read-quoted
  "The string whose opening quote is at the offset."
  [^JsonInput in]
  (let [start (k/+ (.-offset in) 1)
        end (k/offset-of (.-text in) "\"" start)]
    (if (and end (k/< end (.-backslash-at in)) (:allow-unquoted-control-chars (.-options in)))
      (do (set! (.-offset in) (k/+ end 1))
          (k/offset-slice (.-text in) start end))
      (do (set! (.-offset in) start)
          (read-string-slowly in "\"")))))

(defn- read-single-quoted [in]
  (advance! in 1)
  (read-string-slowly in "'"))

(defn- word-size
  "The size of the unquoted word at the offset."
  [in]
  (loop [size 0]
    (let [unit (or (unit-ahead in size) 0)]
      (if (or (k/> unit 127)
              (k/only? "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$@#*+-" (k/concat (k/code-char unit))))
        (recur (k/+ size 1))
        size))))

(defn- text-ahead [^JsonInput in size]
  (k/offset-slice (.-text in) (.-offset in) (k/+ (.-offset in) size)))

(defn- take-text [in size]
  (let [taken (text-ahead in size)]
    (advance! in size)
    taken))

(defn- ^:inline digit? [unit]
  (if unit (if (k/> unit 47) (k/< unit 58) false) false))

(defn- digits-end
  "How far past the offset the digits end that start at a distance. There must be one."
  [in distance]
  (loop [end distance]
    (let [unit (unit-ahead in end)]
      (cond
        (k/> (k/- end distance) (allows? in :max-input-number-length)) (fail in StreamConstraintsException "A number is too long")
        (digit? unit) (recur (k/+ end 1))
        (k/> end distance) end
        :else (do (advance! in end) (unexpected in "a digit"))))))
