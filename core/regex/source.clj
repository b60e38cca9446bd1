(ns jolt.regex
  "Java's regular expressions."
  (:require [jolt.text :as text]))

;; The state of a parse. A match records its start, then each group's parenthesis in the order
;; written, then its end: opens and closes give each group's two places among those marks.
;; absent names something in the pattern that Java has and Jolt lacks, or is nil.
(defclass jolt.regex.Parser [source text offset flags opens closes marks names absent] [])

(defn- flag? [^Parser parser flag]
  (k/= flag (k/bit-and (.-flags parser) flag)))

(defn- syntax-error [^Parser parser description]
  (throw (PatternSyntaxException. description
                                  (.-source parser)
                                  (k/- (k/offset->index (.-text parser) (.-offset parser)) 1))))

(defn- absent-codes
  "A set to stand in for what Jolt lacks. Only matching fails, so that code which holds the pattern can load."
  [^Parser parser what]
  (set! (.-absent parser) (k/concat what " in a regular expression"))
  jolt.code-set/all)

(defn- escape-all
  "s as Java rewrites a quotation. A leading digit is spelled in hexadecimal, so that it joins no escape before it."
  [s]
  (let [escaped (reduce-string (fn [buffer c]
                                 (if (or (k/> (k/char-code c) 127) (digit-in c 36))
                                   (k/buffer-push buffer c)
                                   (k/buffer-push buffer "\\" c)))
                               (k/buffer) s 0)]
    (k/concat (if (digit-at s 0 10) "\\x3" "") (k/buffer-text escaped))))

(defn- expand-quotes
  "Rewrites each \\Q…\\E as escapes, so that the parser never sees one."
  [source]
  (loop [s source
         from 0]
    (if-let [at (and (k/< from (k/text-size s)) (k/offset-of s "\\" from))]
      (if (k/= \Q (k/offset-char s (k/+ at 1)))
        (let [size (k/text-size s)
              end (k/offset-of s "\\E" at)
              done (k/concat (k/offset-slice s 0 at) (escape-all (k/offset-slice s (k/+ at 2) (or end size))))]
          (recur (k/concat done (k/offset-slice s (if end (k/+ end 2) size) size)) (k/text-size done)))
        (recur s (k/+ at 2)))
      s)))

(defn- peek-raw [^Parser parser]
  (k/offset-char (.-text parser) (.-offset parser)))

(defn- take-raw [^Parser parser]
  (when-let [c (peek-raw parser)]
    (set! (.-offset parser) (k/+ (.-offset parser) (k/text-size c)))
    c))

(defn- skip-comments [parser]
  (loop [in-comment? false]
    (when-let [c (peek-raw parser)]
      (when (or in-comment? (k/= c \#) (text/includes? " \t\n\u000b\f\r" (k/concat c)))
        (take-raw parser)
        (recur (or (k/= c \#) (and in-comment? (not (k/= c \newline)) (not (k/= c \return)))))))))

(defn- peek-char
  "The next character that counts, or nil at the end."
  [parser]
  (when (flag? parser Pattern/COMMENTS)
    (skip-comments parser))
  (peek-raw parser))

(defn- take-char [parser]
  (peek-char parser)
  (take-raw parser))

(defn- take-if [parser c]
  (when (k/= c (peek-char parser))
    (take-raw parser)))

(defn- expect [parser c description]
  (when-not (k/= c (take-char parser))
    (syntax-error parser description)))

(defn- take-until
  "The text before the next closing character, which is consumed too."
  [^Parser parser closing description]
  (let [start (.-offset parser)
        end (or (k/offset-of (.-text parser) closing start) (syntax-error parser description))]
    (set! (.-offset parser) (k/+ end 1))
    (k/offset-slice (.-text parser) start end)))

(defn- take-number
  "Reads from fewest to most digits, stopping before the number would pass highest. Returns nil for too few."
  [parser radix fewest most highest]
  (loop [n 0
         taken 0]
    (let [digit (and (k/< taken most) (digit-in (peek-char parser) radix))]
      (cond
        (and digit (k/<= (k/+ (k/* n radix) digit) highest)) (do (take-raw parser)
                                                                 (recur (k/+ (k/* n radix) digit) (k/+ taken 1)))
        (k/>= taken fewest) n))))
