;; The parts that a DateTimeFormatter is made of, apart from those for zones.
;; (emit part printing buffer) appends the part's text, and gives nil if a field is absent in an optional section.
;; (scan part parsed text offset) gives the offset after the part, or (failure-at offset).
(ns jolt.time)

(defclass jolt.Printing [temporal locale optional?] [])

(defn- ^:inline failure-at [offset] (k/- -1 offset))

(defn- printed-value [^Printing printing field]
  (if (.-optional? printing)
    (supported-value (.-temporal printing) field)
    (.getLong (.-temporal printing) field)))

(defn- text-after
  "The offset after a word that the text has at an offset, or nil."
  [^Parsed parsed text offset word]
  (let [size (k/text-size word)]
    (if (loop [index 0]
          (or (k/= index size)
              (and (k/= (k/unit-at word index) (k/unit-at text (k/+ offset index))) (recur (k/+ index 1)))))
      (k/+ offset size)
      (when (and (not (.-exact-case? parsed))
                 (.regionMatches text true (k/offset->index text offset) word 0 (k/text-length word)))
        (k/index->offset text (k/+ (k/offset->index text offset) (k/text-length word)))))))

(def ^:private blanks [" " "\u202f" "\u00a0"])

(defn- blank-word? [word]
  (some (fn [blank] (k/= blank word)) blanks))

(defn- after-any-blank
  "A lenient parse takes one kind of space for another."
  [parsed text offset]
  (some (fn [blank] (text-after parsed text offset blank)) blanks))

(defclass jolt.LiteralPart [word] []
  (emit [_ _printing buffer] (k/buffer-push buffer word))
  (scan [_ parsed text offset]
    (or (text-after parsed text offset word)
        (when (and (not (.-exact-form? ^Parsed parsed)) (blank-word? word)) (after-any-blank parsed text offset))
        (failure-at offset)))
  (toString [_] (if (k/= word "'") "''" (k/concat "'" (k/replace-text "'" "''" word) "'"))))

;; (change parsed) alters the state of a parse, and reads no text.
(defclass jolt.SettingPart [label change] []
  (emit [_ _printing buffer] buffer)
  (scan [_ parsed _text offset] (change parsed) offset)
  (toString [_] label))

(defn- emit-parts [parts printing buffer]
  (loop [index 0]
    (if (k/< index (k/alength parts))
      (when (.emit (k/aget parts index) printing buffer) (recur (k/+ index 1)))
      buffer)))

(defn- scan-parts [parts parsed text start]
  (loop [index 0, offset start]
    (if (and (k/< index (k/alength parts)) (k/>= offset 0))
      (recur (k/+ index 1) (.scan (k/aget parts index) parsed text offset))
      offset)))

(defclass jolt.SectionPart [parts optional?] []
  (emit [_ printing buffer]
    (if optional?
      (let [^Printing outer printing
            own (emit-parts parts (Printing. (.-temporal outer) (.-locale outer) true) (k/buffer))]
        (if own (k/buffer-push buffer (k/buffer-text own)) buffer))
      (do (emit-parts parts printing buffer) buffer)))
  (scan [_ parsed text offset]
    (if optional?
      (let [mark (parse-mark parsed)
            end (scan-parts parts parsed text offset)]
        (if (k/< end 0) (do (restore-mark! parsed mark) offset) end))
      (scan-parts parts parsed text offset)))
  (toString [_] (str (if optional? "[" "(") (apply str (array-seq parts 0)) (if optional? "]" ")"))))

(defclass jolt.PaddedPart [part width filler] []
  (emit [_ printing buffer]
    (when-let [text (some-> (.emit part printing (k/buffer)) (as-> own (k/buffer-text own)))]
      (when (k/> (k/text-length text) width)
        (fail (str "Cannot print as output of " (k/text-length text) " characters exceeds pad width of " width)))
      (k/buffer-push buffer (repeat-text filler (k/- width (k/text-length text))) text)))
  (scan [_ parsed text offset]
    (let [exact? (.-exact-form? ^Parsed parsed)
          wanted (k/+ (k/offset->index text offset) width)
          end (k/index->offset text (min wanted (k/text-length text)))
          within (k/offset-slice text 0 end)
          start (loop [at offset] (if-let [after (text-after parsed within at filler)] (recur after) at))]
      (if (or (k/= offset end) (and exact? (k/> wanted (k/text-length text))))
        (failure-at offset)
        (let [stop (.scan part parsed within start)]
          (if (and exact? (k/not (k/= stop end))) (failure-at (k/+ offset start)) stop)))))
  (toString [_] (str "Pad(" part "," width (when-not (k/= filler " ") (str ",'" filler "'")) ")")))

;; (choose locale) gives the part to use.
(defclass jolt.LocalizedPart [label choose chosen] []
  (partFor [_ locale]
    (let [key (.toString locale)]
      (or (k/table-get chosen key) (k/table-get (k/table-put chosen key (choose locale)) key))))
  (emit [this printing buffer] (.emit (.partFor this (.-locale ^Printing printing)) printing buffer))
  (scan [this parsed text offset] (.scan (.partFor this (.-locale ^Parsed parsed)) parsed text offset))
  (toString [_] label))

(defclass java.time.format.SignStyle [] [Enum])
(defconstants SignStyle NORMAL ALWAYS NEVER NOT_NEGATIVE EXCEEDS_PAD)

;; field may be a function of the locale. reserved is the number of digits to leave for the numbers that follow at once,
;; or -1 in one of those. With a base, only the last digits are written, and they are read as a value from the base on.
(defclass jolt.NumberPart [field least most sign reserved base] []
  (emit [this printing buffer]
    (when-let [value (printed-value printing (part-field field (.-locale ^Printing printing)))]
      (k/buffer-push buffer (number-text this (if base (reduced-value this value) value)))))
  (scan [this parsed text offset] (scan-number this parsed text offset))
  (toString [_]
    (cond
      base (str "ReducedValue(" field "," least "," most "," base ")")
      (and (k/= least 1) (k/= most 19) (k/= sign SignStyle/NORMAL)) (str "Value(" field ")")
      (and (k/= least most) (k/= sign SignStyle/NOT_NEGATIVE)) (str "Value(" field "," least ")")
      :else (str "Value(" field "," least "," most "," sign ")"))))

(defn- part-field [field locale]
  (if (k/fn? field) (field locale) field))

(defn- ten-to [n]
  (loop [n n, power 1] (if (k/> n 0) (recur (k/- n 1) (k/* power 10)) power)))

(defn- reduced-value [^NumberPart part value]
  (let [span (ten-to (.-least part))]
    (rem (abs value) (if (k/index? (- value (.-base part)) span) span (ten-to (.-most part))))))

(defn- number-text [^NumberPart part value]
  (let [written (k/integer-text value)
        negative? (k/prefix? "-" written)
        digits (if negative? (text-from written 1) written)
        missing (k/- (.-least part) (k/text-size digits))
        style (.-sign part)
        refuse (fn [reason] (fail (str "Field " (.-field part) " cannot be printed as the value " value reason)))]
    (k/concat (cond
                (k/> (k/text-size digits) (.-most part))
                (refuse (str " exceeds the maximum print width of " (.-most part)))

                (k/= style SignStyle/NEVER) ""
                negative? (if (k/= style SignStyle/NOT_NEGATIVE)
                            (refuse " cannot be negative according to the SignStyle")
                            "-")
                (or (k/= style SignStyle/ALWAYS) (and (k/= style SignStyle/EXCEEDS_PAD) (k/< missing 0))) "+"
                :else "")
              (if (k/> missing 0) (zero-digits missing) "")
              digits)))

(defn- digits-end [text start most]
  (let [limit (k/+ start most)]
    (loop [at start]
      (if (and (k/< at limit) (k/index? (k/- (or (k/unit-at text at) 0) 48) 10)) (recur (k/+ at 1)) at))))

(defn- digits-value
  "The number that the digits between two offsets stand for, or nil if it is beyond a long."
  [text start end]
  (if (k/< (k/- end start) 16)
    (loop [at start, n 0]
      (if (k/< at end) (recur (k/+ at 1) (k/+ (k/* n 10) (k/- (k/unit-at text at) 48))) n))
    (scan-long (k/offset-slice text start end) 10)))

(defn- sign-allowed? [^NumberPart part plus? exact?]
  (let [style (.-sign part)]
    (cond
      (k/= style SignStyle/NORMAL) (not (and plus? exact?))
      (or (k/= style SignStyle/ALWAYS) (k/= style SignStyle/EXCEEDS_PAD)) true
      :else (not (or exact? (k/= (.-least part) (.-most part)))))))

(defn- fixed-width? [^NumberPart part]
  (and (k/= (.-least part) (.-most part)) (k/= (.-sign part) SignStyle/NOT_NEGATIVE)))

(defn- scan-number [^NumberPart part ^Parsed parsed text offset]
  (let [exact? (.-exact-form? parsed)
        lead (k/unit-at text offset)
        plus? (k/= lead 43)
        minus? (k/= lead 45)
        start (if (or plus? minus?) (k/+ offset 1) offset)
        reserved (max 0 (.-reserved part))
        bounded? (or exact? (and (nil? (.-base part))
                                 (or (k/< (.-reserved part) 0) (and (k/> reserved 0) (fixed-width? part)))))
        least (if bounded? (.-least part) 1)
        found (k/- (digits-end text start (k/+ (if bounded? (.-most part) 9) reserved)) start)
        size (max least (k/- found reserved))
        padded? (and exact? (k/= (.-sign part) SignStyle/EXCEEDS_PAD))]
    (cond
      (if (k/= start offset) (and exact? (k/= (.-sign part) SignStyle/ALWAYS)) (not (sign-allowed? part plus? exact?)))
      (failure-at offset)

      (k/< found least) (failure-at start)
      (and padded? (not minus?) (k/= plus? (k/<= size (.-least part)))) (failure-at offset)

      :else
      (let [end (if (digits-value text start (k/+ start size)) (k/+ start size) (k/+ start (k/- size 1)))
            n (digits-value text start end)
            base (.-base part)]
        (if (and minus? exact? (zero? n))
          (failure-at offset)
          (store-parsed parsed (part-field (.-field part) (.-locale parsed))
                        (cond
                          minus? (- n)
                          (and base (k/= size (.-least part))) (+ base (mod (- n base) (ten-to size)))
                          :else n)
                        start end))))))

(defn- field-span [field]
  (inc (- (.getMaximum (.range field)) (.getMinimum (.range field)))))

(defn- scaled
  "n * numerator / denominator, rounded down, where the product may be beyond a long."
  [n numerator denominator]
  (if (== numerator denominator) n (long (quot (*' n numerator) denominator))))

(defclass jolt.FractionPart [point?] [NumberPart]
  (emit [_ printing buffer]
    (when-let [value (printed-value printing field)]
      (let [valid (.range field)
            nanos (scaled (- (.checkValidValue valid value field) (.getMinimum valid)) second-nanos (field-span field))
            digits (zero-padded nanos 9)
            size (min most (max least (k/text-size (trim-zero-digits digits))))]
        (k/buffer-push buffer (if (and point? (k/> size 0)) "." "") (k/offset-slice digits 0 size)))))
  (scan [_ parsed text offset]
    (let [bounded? (.-exact-form? ^Parsed parsed)
          needed (if bounded? least 0)
          start (if point? (k/+ offset 1) offset)
          end (digits-end text start (if bounded? most 9))]
      (cond
        (or (k/= offset (k/text-size text)) (and point? (k/not (k/= 46 (k/unit-at text offset)))))
        (if (k/> needed 0) (failure-at offset) offset)

        (k/< (k/- end start) needed) (failure-at start)
        :else (store-parsed parsed field
                            (+ (.getMinimum (.range field))
                               (scaled (k/* (digits-value text start end) (ten-to (k/- 9 (k/- end start))))
                                       (field-span field) second-nanos))
                            start end))))
  (toString [_] (str "Fraction(" field "," least "," most (when point? ",DecimalPoint") ")")))

(defn- longest-match
  "[end item] for the first of the items whose (spelling item) reaches furthest from an offset, or nil."
  [parsed text offset spelling items]
  (reduce (fn [best item]
            (let [end (text-after parsed text offset (spelling item))]
              (if (and end (or (nil? best) (k/> end (nth best 0)))) [end item] best)))
          nil
          items))

;; (names style locale) gives a map from values to their names.
(defclass jolt.TextPart [field style names] []
  (emit [_ printing buffer]
    (when-let [value (printed-value printing field)]
      (k/buffer-push buffer (or (get (names style (.-locale ^Printing printing)) value) (k/integer-text value)))))
  (scan [_ state text offset]
    (let [^Parsed parsed state
          exact? (.-exact-form? parsed)
          entries (if exact?
                    (names style (.-locale parsed))
                    (mapcat (fn [any] (names any (.-locale parsed))) (TextStyle/values)))]
      ;; Of two values with one narrow name, the JVM reads the later.
      (if-let [[end entry] (longest-match parsed text offset val (if (k/= (.asNormal style) TextStyle/NARROW)
                                                                   (sort-by key > entries)
                                                                   entries))]
        (store-parsed parsed field (key entry) offset end)
        (if (and exact? (seq entries))
          (failure-at offset)
          (scan-number (NumberPart. field 1 19 SignStyle/NORMAL 0 nil) parsed text offset)))))
  (toString [_] (str "Text(" field (when-not (k/= style TextStyle/FULL) (str "," style)) ")")))
