;; format, by the rules of java.util.Formatter in an English locale.
(ns clojure.core)

;; %[position$][flags][width][.precision]conversion. The conversion is in lower case.
(defclass jolt.FormatDirective [source position flags width precision conversion upper?] [])

(defn- format-flag? [^FormatDirective directive flag]
  (k/offset-of (.-flags directive) flag 0))

(defn- skip-format-flags [template start]
  (loop [offset start]
    (let [c (k/offset-char template offset)]
      (if (and c (k/offset-of "-#+ 0,(<" (k/concat c) 0)) (recur (k/+ offset 1)) offset))))

(defn- scan-format-directive
  "The directive whose % is at start."
  [template start]
  (let [number (fn [from to] (when (k/< from to) (scan-long (k/offset-slice template from to) 10)))
        position-end (skip-digits template (k/+ start 1) 10)
        position (when (k/= (k/offset-char template position-end) \$) (number (k/+ start 1) position-end))
        flags-start (k/+ (if position position-end start) 1)
        flags-end (skip-format-flags template flags-start)
        width-end (skip-digits template flags-end 10)
        point? (and (k/= (k/offset-char template width-end) \.) (digit-at template (k/+ width-end 1) 10))
        end (if point? (skip-digits template (k/+ width-end 1) 10) width-end)
        letter (k/concat (or (k/offset-char template end) ""))]
    (when (or (k/= letter "") (k/not (k/offset-of "bBhHsScCdoxXeEfgGaAtTn%" letter 0)))
      (throw (UnknownFormatConversionException. (k/concat "Conversion = '" (if (k/= letter "") "%" letter) "'"))))
    (FormatDirective. (k/offset-slice template start (k/+ end 1))
                      position
                      (k/offset-slice template flags-start flags-end)
                      (number flags-end width-end)
                      (number (k/+ width-end 1) end)
                      (k/offset-char (k/ascii-lower letter) 0)
                      (k/= letter (k/ascii-upper letter)))))

(defn- conversion-among? [^FormatDirective directive letters]
  (k/offset-of letters (k/concat (.-conversion directive)) 0))

(defn- check-format-flags
  "Throws if the directive has a flag twice, or one that is not allowed."
  [^FormatDirective directive allowed]
  (let [flags (.-flags directive)]
    (loop [offset 0]
      (when-let [c (k/offset-char flags offset)]
        (let [flag (k/concat c)]
          (cond
            (k/offset-of flags flag (k/+ offset 1))
            (throw (DuplicateFormatFlagsException. (k/concat "Flags = '" flag "'")))

            (k/offset-of allowed flag 0) (recur (k/+ offset 1))
            (conversion-among? directive "n%") (throw (IllegalFormatFlagsException. (k/concat "Flags = '" flags "'")))
            :else (throw (FormatFlagsConversionMismatchException.
                          (k/concat "Conversion = " (.-conversion directive) ", Flags = " flag)))))))))

(defn- allowed-format-flags [directive]
  (cond
    (conversion-among? directive "bhsct") "<-"
    (conversion-among? directive "dg") "<-+ 0,("
    (conversion-among? directive "oxe") "<-#+ 0("
    (conversion-among? directive "f") "<-#+ 0,("
    (conversion-among? directive "a") "<-#+ 0"
    (conversion-among? directive "%") "-"
    :else ""))

(defn- check-format-directive [^FormatDirective directive]
  (when (and (.-precision directive) (conversion-among? directive "cdoxtn%"))
    (throw (IllegalFormatPrecisionException. (k/integer-text (.-precision directive)))))
  (when (and (.-width directive) (k/= (.-conversion directive) \n))
    (throw (IllegalFormatWidthException. (k/integer-text (.-width directive)))))
  (when-not (k/= (.-flags directive) "")
    (check-format-flags directive (allowed-format-flags directive))
    (when (and (nil? (.-width directive)) (or (format-flag? directive "-") (format-flag? directive "0")))
      (throw (MissingFormatWidthException. (.-source directive))))
    (when (or (and (format-flag? directive "+") (format-flag? directive " "))
              (and (format-flag? directive "-") (format-flag? directive "0")))
      (throw (IllegalFormatFlagsException. (k/concat "Flags = '" (.-flags directive) "'"))))))

(defn- format-mismatch [^FormatDirective directive x]
  (throw (IllegalFormatConversionException. (k/concat (.-conversion directive) " != " (class-name x)))))

(defn- format-general [^FormatDirective directive text]
  (let [precision (.-precision directive)]
    (if (and precision (k/< precision (k/text-length text))) (k/substring text 0 precision) text)))

(defn- format-argument [^FormatDirective directive x]
  (let [conversion (.-conversion directive)]
    (cond
      (k/= conversion \b) (format-general directive (if x "true" "false"))
      (nil? x) (format-general directive "null")
      (k/= conversion \s) (format-general directive (str x))
      (conversion-among? directive "dox") (format-integer directive x)
      (conversion-among? directive "efga") (format-fractional directive x)
      (k/= conversion \h) (format-general directive (Integer/toHexString (.hashCode x)))
      (k/= conversion \t) (throw (UnsupportedOperationException. "format does not support the date and time conversion %t"))
      (k/char? x) (k/concat x)
      ;; An int is a long here, so a long may stand for a code point.
      (and (int32? x) (k/>= x 0) (k/<= x 0x10FFFF)) (k/concat (k/code-char x))
      :else (format-mismatch directive x))))

(defn- justify-formatted [^FormatDirective directive text]
  (if-let [width (.-width directive)]
    (let [padding (repeat-text " " (k/- width (k/text-length text)))]
      (if (format-flag? directive "-") (k/concat text padding) (k/concat padding text)))
    text))

(defn- format-one [^FormatDirective directive arguments index]
  (check-format-directive directive)
  (justify-formatted
   directive
   (cond
     (k/= (.-conversion directive) \n) "\n"
     (k/= (.-conversion directive) \%) "%"
     (or (k/< index 0) (k/>= index (k/alength arguments)))
     (throw (MissingFormatArgumentException. (k/concat "Format specifier '" (.-source directive) "'")))

     (.-upper? directive) (.toUpperCase (format-argument directive (k/aget arguments index)))
     :else (format-argument directive (k/aget arguments index)))))

(defn- ^{:returns :string} format-all [template arguments]
  (let [buffer (k/buffer)]
    (loop [offset 0, taken 0, previous -1]
      (if-let [start (k/offset-of template "%" offset)]
        (let [^FormatDirective directive (scan-format-directive template start)
              chosen (cond
                       (or (format-flag? directive "<") (conversion-among? directive "n%")) previous
                       (.-position directive) (k/- (.-position directive) 1))]
          (k/buffer-push buffer (k/offset-slice template offset start))
          (k/buffer-push buffer (format-one directive arguments (or chosen taken)))
          (recur (k/+ start (k/text-size (.-source directive))) (if chosen taken (k/+ taken 1)) (or chosen taken)))
        (k/buffer-text (k/buffer-push buffer (text-from template offset)))))))

(defn ^{:returns :string} format
  "Fills the directives of fmt, such as %s, %5d and %.2f, with the arguments, as Java's String.format does."
  [fmt & args]
  (format-all (as-string fmt) (to-raw-array args)))

(defn printf
  "Prints what format returns."
  [fmt & args]
  (print (format-all (as-string fmt) (to-raw-array args))))

(defn ^{:returns :string} String/format
  ([template arguments] (format-all (as-string template) (to-raw-array arguments)))
  ([_locale template arguments] (String/format template arguments)))

(extend-class String
  (formatted [template arguments] (String/format template arguments)))
