(ns clojure.core)

(defclass java.util.InputMismatchException [] [NoSuchElementException])

(def ^:private line-break-pattern #"\r\n|[\n\r\u2028\u2029\u0085]")

(defn- scanned-integer [token radix parse]
  (try
    (parse (if (re-matches #"[-+]?[1-9]\d{0,2}(,\d{3})+" token) (.replace token "," "") token) radix)
    (catch NumberFormatException _ nil)))

(defn- scanned-decimal [token parse]
  (when (re-matches #"[-+]?(NaN|Infinity|((\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?|\.\d+)([eE][-+]?\d+)?)" token)
    (try (parse (.replace token "," "")) (catch NumberFormatException _ nil))))

(defn- scanned-boolean [token]
  (parse-boolean (k/ascii-lower token)))

;; text is what has been read from source and not yet passed, from the index position on. It is nil once it is closed.
(defclass java.util.Scanner [source text position ended? delimiter radix] [Iterator Closeable]
  ;; Reads at least as much again if that needs no wait, so that a long token is not searched once for each piece.
  (readMore [_]
    (let [kept (subs text position)
          buffer (k/buffer-push (k/buffer) kept)]
      (loop [size 0]
        (if-let [piece (.readPiece source)]
          (let [size (+ size (count piece))]
            (k/buffer-push buffer piece)
            (when (and (< size (count kept)) (.ready source)) (recur size)))
          (set! ended? true)))
      (set! text (k/buffer-text buffer))
      (set! position 0)))
  (matcherOf [_ pattern] (re-matcher pattern (or text (throw (IllegalStateException. "Scanner closed")))))
  ;; [start end] of the next token, or nil.
  (tokenBounds [this]
    (loop []
      (let [matcher (.matcherOf this delimiter)
            size (count text)
            start (if (and (.find matcher position) (== (.start matcher) position)) (long (.end matcher)) position)
            found? (and (< start size)
                        (.find matcher start)
                        (or (> (.end matcher) start) (.find matcher (inc start))))
            end (if found? (long (.start matcher)) size)]
        (cond
          (and (not ended?) (== end size)) (do (.readMore this) (recur))
          (< start size) [start end]))))
  (peekToken [this] (when-let [[start end] (.tokenBounds this)] (subs text start end)))
  (takeToken [this parse]
    (let [[start end] (or (.tokenBounds this) (throw (NoSuchElementException.)))
          token (subs text start end)
          value (parse token)]
      (set! position (if (nil? value) start end))
      (if (nil? value) (throw (InputMismatchException. (str "For input string: \"" token "\""))) value)))
  (hasToken [this parse] (some? (some-> (.peekToken this) parse)))
  (hasNext [this] (some? (.tokenBounds this)))
  (hasNext [this pattern] (.hasToken this (fn [token] (re-matches (re-pattern pattern) token))))
  (next [this] (.takeToken this identity))
  (next [this pattern] (.takeToken this (fn [token] (when (re-matches (re-pattern pattern) token) token))))
  (hasNextInt [this] (.hasNextInt this radix))
  (hasNextInt [this base] (.hasToken this (fn [token] (scanned-integer token base Integer/parseInt))))
  (nextInt [this] (.nextInt this radix))
  (nextInt [this base] (.takeToken this (fn [token] (scanned-integer token base Integer/parseInt))))
  (hasNextLong [this] (.hasNextLong this radix))
  (hasNextLong [this base] (.hasToken this (fn [token] (scanned-integer token base Long/parseLong))))
  (nextLong [this] (.nextLong this radix))
  (nextLong [this base] (.takeToken this (fn [token] (scanned-integer token base Long/parseLong))))
  (hasNextBigInteger [this] (.hasToken this (fn [token] (scanned-integer token radix BigInteger/new))))
  (nextBigInteger [this] (.takeToken this (fn [token] (scanned-integer token radix BigInteger/new))))
  (hasNextDouble [this] (.hasToken this (fn [token] (scanned-decimal token Double/parseDouble))))
  (nextDouble [this] (.takeToken this (fn [token] (scanned-decimal token Double/parseDouble))))
  (hasNextFloat [this] (.hasNextDouble this))
  (nextFloat [this] (.takeToken this (fn [token] (scanned-decimal token Float/parseFloat))))
  (hasNextBigDecimal [this] (.hasToken this (fn [token] (scanned-decimal token bigdec))))
  (nextBigDecimal [this] (.takeToken this (fn [token] (scanned-decimal token bigdec))))
  (hasNextBoolean [this] (.hasToken this scanned-boolean))
  (nextBoolean [this] (.takeToken this scanned-boolean))
  ;; [end-of-text end-of-break] of the present line, or nil.
  (lineBounds [this]
    (loop []
      (let [matcher (.matcherOf this line-break-pattern)
            size (count text)
            found? (.find matcher position)]
        (cond
          (and (not ended?) (or (not found?) (and (== (.end matcher) size) (= "\r" (.group matcher)))))
          (do (.readMore this) (recur))
          found? [(.start matcher) (.end matcher)]
          (< position size) [size size]))))
  (hasNextLine [this] (some? (.lineBounds this)))
  (nextLine [this]
    (let [[end following] (or (.lineBounds this) (throw (NoSuchElementException. "No line found")))
          line (subs text position end)]
      (set! position following)
      line))
  (findInLine [this pattern]
    (when-let [[end] (.lineBounds this)]
      (let [matcher (re-matcher (re-pattern pattern) (subs text position end))]
        (when (.find matcher)
          (set! position (+ position (.end matcher)))
          (.group matcher)))))
  (tokens [this] (pull->stream ObjectPipeline (fn [] (if (.hasNext this) (.next this) drained))))
  (delimiter [_] delimiter)
  (useDelimiter [this pattern]
    (set! delimiter (re-pattern pattern))
    this)
  (radix [_] radix)
  (useRadix [this base]
    (set! radix (long base))
    this)
  (ioException [_] nil)
  (close [_]
    (set! text nil)
    (.close source)))

(defn Scanner/new
  ([source] (Scanner/new source StandardCharsets/UTF_8))
  ([source charset]
   (let [reader (cond
                  (k/string? source) (StringReader. source)
                  (instance? Reader source) source
                  (instance? Path source) (InputStreamReader. (Files/newInputStream source nil) charset)
                  (instance? File source) (FileReader. source charset)
                  :else (InputStreamReader. source charset))]
     (k/make Scanner reader "" 0 false #"\p{javaWhitespace}+" 10))))
