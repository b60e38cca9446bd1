;; A writer that holds text, blocks and optional line breaks, and then decides which breaks to take.
(ns clojure.pprint
  "A pretty printer, and Common Lisp's format.")

;; start is the column after the prefix. broken is true once any line has ended inside the block.
;; spilled is true when one has ended in a nested block since this block's own last break.
(defclass jolt.pprint.Block [parent line-prefix start indent broken spilled] [])

;; kind is :text, :open, :close, :indent, or a kind of break. offset is the width of all tokens before it.
;; The value of :text is the space at its end, which a break removes.
(defclass jolt.pprint.Token [kind block text value offset] [])

;; block is the innermost open block, and width that of all the tokens. space is written before the next text.
(defclass jolt.pprint.PrettyWriter [target margin miser-width tokens block width column space] [Writer IDeref]
  (deref [_] (clojure.core/unavailable "The inner state of a pretty writer"))
  (write [this text] (write-lines this (written-text text)))
  (flush [this]
    (lay-out this)
    (.flush target)))

(defn- pretty-writer [target margin miser-width]
  (PrettyWriter. target margin miser-width (k/array) (Block. nil nil 0 0 false false) 0 0 ""))

(defn- add-token [^PrettyWriter writer kind text value]
  (k/apush (.-tokens writer) (Token. kind (.-block writer) text value (.-width writer)))
  (set! (.-width writer) (k/+ (.-width writer) (k/text-length text)))
  nil)

(defn- add-text [^PrettyWriter writer text]
  (let [end (loop [end (k/text-size text)]
              (if (and (k/> end 0) (k/= \space (k/offset-char text (k/offset-before text end))))
                (recur (k/- end 1))
                end))
        space (k/offset-slice text end (k/text-size text))]
    (add-token writer :text (k/offset-slice text 0 end) space)
    (set! (.-width writer) (k/+ (.-width writer) (k/text-size space)))))

(defn- write-lines [^PrettyWriter writer text]
  (if-let [end (k/offset-of text "\n" 0)]
    (let [^Block block (.-block writer)]
      (add-token writer :text (k/offset-slice text 0 end) "")
      (lay-out writer)
      (start-line writer (.-line-prefix block))
      (recur writer (k/offset-slice text (k/+ end 1) (k/text-size text))))
    (do (when-not (k/= text "") (add-text writer text))
        nil)))

(defn- open-block [^PrettyWriter writer prefix line-prefix]
  (set! (.-block writer) (Block. (.-block writer) line-prefix 0 0 false false))
  (add-token writer :open (or prefix "") nil))

(defn- close-block [^PrettyWriter writer suffix]
  (let [^Block block (.-block writer)]
    (add-token writer :close (or suffix "") nil)
    (set! (.-block writer) (.-parent block))
    nil))

(defn- emit [^PrettyWriter writer text]
  (let [text (k/concat (.-space writer) text)]
    (.write (.-target writer) text)
    (set! (.-space writer) "")
    (set! (.-column writer) (k/+ (.-column writer) (k/text-length text)))))

(defn- start-line [^PrettyWriter writer text]
  (.write (.-target writer) "\n")
  (set! (.-space writer) "")
  (set! (.-column writer) 0)
  (emit writer (or text "")))

(defn- repeated [n c]
  (apply str (repeat n c)))

(defn- take-break [writer ^Block block]
  (let [prefix (.-line-prefix block)]
    (start-line writer (str prefix (repeated (k/- (.-indent block) (count prefix)) \space))))
  (set! (.-broken block) true)
  (set! (.-spilled block) false)
  (loop [^Block outer (.-parent block)]
    (when outer
      (set! (.-broken outer) true)
      (set! (.-spilled outer) true)
      (recur (.-parent outer)))))

(defn- break? [kind]
  (or (k/= kind :linear) (k/= kind :fill) (k/= kind :miser) (k/= kind :mandatory)))

(defn- within? [^Block block outer]
  (and block (or (k/= block outer) (recur (.-parent block) outer))))

(defn- section-fits?
  "True when the line has room for the text from the break at index to the next break of block or of one around it."
  [^PrettyWriter writer index block]
  (let [tokens (.-tokens writer)
        limit (k/+ (.-offset ^Token (k/aget tokens index)) (k/- (.-margin writer) (.-column writer)))]
    (loop [index (k/+ index 1)]
      (if (k/< index (k/alength tokens))
        (let [^Token token (k/aget tokens index)]
          (cond
            (k/>= (.-offset token) limit) false
            (and (break? (.-kind token)) (within? block (.-block token))) true
            :else (recur (k/+ index 1))))
        (k/< (.-width writer) limit)))))

(defn- break-needed? [^PrettyWriter writer index ^Token token]
  (let [kind (.-kind token)
        ^Block block (.-block token)
        margin (.-margin writer)]
    (cond
      (k/= kind :mandatory) true

      (or (nil? margin) (k/< (k/+ (.-column writer) (k/- (.-width writer) (.-offset token))) margin))
      (and (.-broken block) (not (k/= kind :fill)))

      (and (k/= kind :fill) (or (.-spilled block) (not (section-fits? writer index block)))) true

      :else (and (or (k/= kind :linear)
                     (and (.-miser-width writer) (k/>= (.-start block) (k/- margin (.-miser-width writer)))))
                 (or (.-broken block) (not (section-fits? writer index (.-parent block))))))))

(defn- lay-out-token [^PrettyWriter writer index ^Token token]
  (let [^Block block (.-block token)]
    (case (.-kind token)
      :text (do (emit writer (.-text token))
                (set! (.-space writer) (.-value token)))
      :open (do (emit writer (.-text token))
                (set! (.-start block) (.-column writer))
                (set! (.-indent block) (.-column writer)))
      :close (emit writer (.-text token))
      :indent (let [[relative-to offset] (.-value token)]
                (emit writer "")
                (set! (.-indent block) (+ offset (if (k/= relative-to :block) (.-start block) (.-column writer)))))
      (when (break-needed? writer index token)
        (take-break writer block)))))

(defn- lay-out
  "Writes out all that is held."
  [^PrettyWriter writer]
  (let [tokens (.-tokens writer)]
    (loop [index 0]
      (when (k/< index (k/alength tokens))
        (lay-out-token writer index (k/aget tokens index))
        (recur (k/+ index 1))))
    (set! (.-tokens writer) (k/array))
    (emit writer "")))

(defn- current-column
  "The column of the next text, if no break that is still undecided is taken. As on the JVM, spaces that a break
  could still remove do not count."
  [^PrettyWriter writer]
  (let [tokens (.-tokens writer)]
    (if (k/= 0 (k/alength tokens))
      (.-column writer)
      (let [^Token newest (k/aget tokens (k/- (k/alength tokens) 1))
            end (if (k/= (.-kind newest) :text)
                  (k/+ (.-offset newest) (k/text-length (.-text newest)))
                  (.-width writer))]
        (k/+ (.-column writer) (k/- end (.-offset ^Token (k/aget tokens 0))))))))
