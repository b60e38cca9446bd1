;; A pattern parses to a tree of maps, by :op:
;;   :set        one character among :codes; :choice? when it was written as alternatives
;;   :cat, :alt  all of :parts in order, or one of them
;;   :repeat     :body from :fewest to :most times (nil for no limit), perhaps :lazy?
;;   :group      captures :body as group :index
;;   :atomic     the first match of :body and no other
;;   :look       :body matches ahead or :behind?, or does not if :negated?
;;               Java looks behind :by-unit? unless the pattern goes on to spell out a pair
;;   :backref    the text of group :index, compared after :fold
;;   :boundary   between a word and anything else, or elsewhere if :negated?
;;   :start, :end, :resume   \A, \z and \G
(ns jolt.regex
  (:require [jolt.code-set :as code-set]
            [jolt.text :as text]
            [jolt.unicode :as unicode]))

(defn- set-node [codes]
  {:op :set :codes codes})

(defn- set-node? [node]
  (k/= :set (:op node)))

(defn- combined [op parts]
  (cond
    (k/= 1 (count parts)) (nth parts 0)
    (and (k/= op :alt) (every? set-node? parts))
    {:op :set :codes (initials {:op op :parts parts} code-set/all) :choice? true}
    :else {:op op :parts parts}))

(defn- new-parser [source flags]
  (Parser. source (expand-quotes source) 0 flags (k/array 0) (k/array nil) 1 nil
           (when (k/> (k/bit-and flags Pattern/CANON_EQ) 0) "The flag CANON_EQ")))

(defn- shorthand
  "The tree of a construct that can be written with simpler ones."
  [source]
  (assoc (parse-alternatives (new-parser source 0)) :shorthand? true))

(defn- line-anchor [parser unix-source source]
  (shorthand (if (flag? parser Pattern/UNIX_LINES) unix-source (k/concat "(?!(?<=\\r)\\n)" source))))

(defn- line-start [parser]
  (line-anchor parser "(?<![^\\n])(?!\\z)" "(?<![^\\n\\r\\x85\\u2028\\u2029])(?!\\z)"))

(defn- line-end [parser]
  (line-anchor parser "(?=\\n|\\z)" "(?=[\\n\\r\\x85\\u2028\\u2029]|\\z)"))

(defn- last-line-end [parser]
  (line-anchor parser "(?=\\n?\\z)" "(?=(?:\\r\\n|[\\n\\r\\x85\\u2028\\u2029]|)\\z)"))

(defn- any-character [parser]
  (set-node (code-set/complement
             (code-set/of-ranges (cond
                                   (flag? parser Pattern/DOTALL) ""
                                   (flag? parser Pattern/UNIX_LINES) "\n\n"
                                   :else "\n\n\r\r\u0085\u0085\u2028\u2029")))))

(defn- parse-group-name [parser]
  (when-not (ascii-letter? (peek-char parser))
    (syntax-error parser "capturing group name does not start with a Latin letter"))
  (loop [name ""]
    (let [c (take-char parser)]
      (cond
        (or (ascii-letter? c) (digit-in c 10)) (recur (k/concat name c))
        (k/= c \>) name
        :else (syntax-error parser "named capturing group is missing trailing '>'")))))

(defn- backref [parser index]
  {:op :backref
   :index index
   :fold (cond
           (not (flag? parser Pattern/CASE_INSENSITIVE)) identity
           (flag? parser Pattern/UNICODE_CASE) unicode/fold
           :else unicode/ascii-lower)})

(defn- parse-named-backref [^Parser parser]
  (expect parser \< "\\k is not followed by '<' for named capturing group")
  (let [name (parse-group-name parser)]
    (backref parser (or (get (.-names parser) name)
                        (syntax-error parser (str "named capturing group <" name "> does not exist"))))))

(defn- parse-numbered-backref
  "Further digits belong to the number for as long as there is such a group."
  [^Parser parser index]
  (let [digit (digit-in (peek-char parser) 10)]
    (if (and digit (k/< (k/+ (k/* index 10) digit) (k/alength (.-opens parser))))
      (do (take-raw parser)
          (recur parser (k/+ (k/* index 10) digit)))
      (backref parser index))))

(defn- parse-backslash [parser]
  (let [c (take-raw parser)]
    (case c
      \A {:op :start}
      \z {:op :end}
      \G {:op :resume}
      \Z (last-line-end parser)
      \R (shorthand (case (peek-char parser) (\* \+ \? \{) "(?>\\r\\n|\\v)" "\\r\\n|\\v"))
      \X (set-node (absent-codes parser "\\X"))
      (\b \B) (if (and (k/= c \b) (text/part-at? (.-text ^Parser parser) "{g}" (.-offset ^Parser parser)))
                (set-node (absent-codes parser (k/concat "\\b" (take-until parser "}" "") "}")))
                {:op :boundary :negated? (k/= c \B) :unicode? (flag? parser Pattern/UNICODE_CHARACTER_CLASS)})
      \k (parse-named-backref parser)
      (\1 \2 \3 \4 \5 \6 \7 \8 \9) (parse-numbered-backref parser (digit-in c 10))
      (let [escaped (parse-escape parser c)]
        (set-node (if (k/number? escaped) (range-codes parser escaped escaped) escaped))))))

(defn- next-mark [^Parser parser]
  (let [mark (.-marks parser)]
    (set! (.-marks parser) (k/+ mark 1))
    mark))

(defn- parse-enclosed
  "Parses up to a closing parenthesis, and then sets the flags back to outer-flags."
  [^Parser parser outer-flags]
  (let [body (parse-alternatives parser)]
    (expect parser \) "Unclosed group")
    (set! (.-flags parser) outer-flags)
    body))

(defn- parse-capture [^Parser parser name]
  (let [index (k/alength (.-opens parser))]
    (when name
      (when (get (.-names parser) name)
        (syntax-error parser (str "Named capturing group <" name "> is already defined")))
      (set! (.-names parser) (assoc (.-names parser) name index)))
    (k/apush (.-opens parser) (next-mark parser))
    (k/apush (.-closes parser) nil)
    (let [body (parse-enclosed parser (.-flags parser))]
      (k/aset (.-closes parser) index (next-mark parser))
      {:op :group :body body :index index})))

(defn- holds-pair? [s]
  (k/< (k/alength (text/code-points s)) (k/text-length s)))

(defn- parse-look [^Parser parser behind? sign]
  (let [by-unit? (and behind? (not (holds-pair? (text-from (.-text parser) (.-offset parser)))))
        body (parse-enclosed parser (.-flags parser))]
    (when (and behind? (not (longest body)))
      (syntax-error parser "Look-behind group does not have an obvious maximum length"))
    {:op :look :body body :behind? behind? :by-unit? by-unit? :negated? (k/= sign \!)}))

(defn- flag-named [c]
  (case c
    \d Pattern/UNIX_LINES
    \i Pattern/CASE_INSENSITIVE
    \x Pattern/COMMENTS
    \m Pattern/MULTILINE
    \s Pattern/DOTALL
    \u Pattern/UNICODE_CASE
    \U (k/bit-or Pattern/UNICODE_CHARACTER_CLASS Pattern/UNICODE_CASE)
    nil))

(defn- parse-flags
  "Parses (?flags:…), or (?flags), which gives nil and lasts to the end of the enclosing group."
  [^Parser parser]
  (let [outer-flags (.-flags parser)]
    (loop [on? true]
      (let [c (take-char parser)
            flag (flag-named c)]
        (cond
          flag (let [flags (k/bit-or (.-flags parser) flag)]
                 (set! (.-flags parser) (if on? flags (k/- flags flag)))
                 (recur on?))
          (and on? (k/= c \-)) (recur false)
          (k/= c \:) (parse-enclosed parser outer-flags)
          (k/= c \)) nil
          :else (syntax-error parser "Unknown inline modifier"))))))

(defn- parse-group [^Parser parser]
  (if (take-if parser \?)
    (let [behind? (take-if parser \<)
          sign (or (take-if parser \=) (take-if parser \!))]
      (cond
        sign (parse-look parser behind? sign)
        behind? (parse-capture parser (parse-group-name parser))
        (take-if parser \>) {:op :atomic :body (parse-enclosed parser (.-flags parser))}
        :else (parse-flags parser)))
    (parse-capture parser nil)))

(defn- parse-atom [parser]
  (if (k/= \{ (peek-char parser))
    {:op :cat :parts []}
    (let [c (take-raw parser)]
      (case c
        \( (parse-group parser)
        \[ (set-node (parse-class parser))
        \\ (parse-backslash parser)
        \. (any-character parser)
        \^ (if (flag? parser Pattern/MULTILINE) (line-start parser) {:op :start})
        \$ (if (flag? parser Pattern/MULTILINE) (line-end parser) (last-line-end parser))
        (\* \+ \?) (syntax-error parser (str "Dangling meta character '" c "'"))
        (set-node (range-codes parser (k/char-code c) (k/char-code c)))))))

(defn- repeat-node [body fewest most lazy?]
  (let [captured (when (and (k/= :group (:op body)) (not (k/= most 1)) (not (k/= most 0))) (:body body))]
    (cond
      ;; Only the last turn of (x)+ is captured, so it is x*(x), which needs no way back into each turn.
      (and captured (set-node? captured))
      (let [earlier (repeat-node captured (if (k/> fewest 0) (k/- fewest 1) 0) (when most (k/- most 1)) lazy?)
            turns {:op :cat :parts [earlier body]}]
        (if (k/> fewest 0) turns (repeat-node turns 0 1 lazy?)))

      ;; Java takes no optional turn of a group that is always empty.
      (and captured (not (k/= most fewest)) (rigid? captured) (k/= 0 (longest captured)) (not (holds? captured :group)))
      (repeat-node body fewest fewest lazy?)

      :else {:op :repeat :body body :fewest fewest :most most :lazy? lazy?})))

(defn- repeated [parser body fewest most]
  (cond
    (take-if parser \?) (repeat-node body fewest most true)
    (take-if parser \+) {:op :atomic
                         :body (repeat-node (if (set-node? body) body {:op :atomic :body body}) fewest most false)}
    :else (repeat-node body fewest most false)))

(defn- parse-counts [parser body]
  (let [fewest (or (take-number parser 10 1 99 0x7FFFFFFF) (syntax-error parser "Illegal repetition"))
        most (if (take-if parser \,) (take-number parser 10 1 99 0x7FFFFFFF) fewest)]
    (expect parser \} "Unclosed counted closure")
    (when (and most (k/< most fewest))
      (syntax-error parser "Illegal repetition range"))
    (repeated parser body fewest most)))

(defn- parse-quantifier [parser body]
  (cond
    (take-if parser \*) (repeated parser body 0 nil)
    (take-if parser \+) (repeated parser body 1 nil)
    (take-if parser \?) (repeated parser body 0 1)
    (take-if parser \{) (parse-counts parser body)
    :else body))

(defn- parse-sequence [parser]
  (loop [parts []]
    (let [c (peek-char parser)]
      (if (or (nil? c) (k/= c \|) (k/= c \)))
        (combined :cat parts)
        (recur (if-let [atom (parse-atom parser)]
                 (conj parts (parse-quantifier parser atom))
                 parts))))))

(defn- parse-alternatives [parser]
  (loop [parts [(parse-sequence parser)]]
    (if (take-if parser \|)
      (recur (conj parts (parse-sequence parser)))
      (combined :alt parts))))

(defn- parse-pattern [^Parser parser]
  (let [tree (parse-alternatives parser)]
    (when (peek-char parser)
      (syntax-error parser "Unmatched closing ')'"))
    (k/aset (.-closes parser) 0 (next-mark parser))
    tree))
