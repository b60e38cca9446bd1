;; Parsing and checking the templates of format.
(ns clojure.core)

;; %[position$][flags][width][.precision]conversion. The conversion is in lower case.
;; flag-set is a raw table with each of the flags as a key.
(defclass jolt.FormatDirective [source position flags flag-set width precision conversion upper?] [])

(defn- ^:inline format-flag? [^FormatDirective directive flag]
  (k/table-get (.-flag-set directive) flag))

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
        flags (k/offset-slice template flags-start flags-end)
        width-end (skip-digits template flags-end 10)
        point? (and (k/= (k/offset-char template width-end) \.) (digit-at template (k/+ width-end 1) 10))
        end (if point? (skip-digits template (k/+ width-end 1) 10) width-end)
        letter (k/concat (or (k/offset-char template end) ""))
        suffix (if (or (k/= letter "t") (k/= letter "T")) (k/concat (or (k/offset-char template (k/+ end 1)) "%")) "")]
    (when-not (k/only? "HIklMSLNpzZsQBbhAaCYyjmdeRTrDFc" suffix)
      (throw (UnknownFormatConversionException. (k/concat "Conversion = '" letter (if (k/= suffix "%") "" suffix) "'"))))
    (when (or (k/= letter "") (k/not (k/offset-of "bBhHsScCdoxXeEfgGaAtTn%" letter 0)))
      (throw (UnknownFormatConversionException. (k/concat "Conversion = '" (if (k/= letter "") "%" letter) "'"))))
    (FormatDirective. (k/offset-slice template start (k/+ end (k/+ 1 (k/text-size suffix))))
                      position
                      flags
                      (reduce-string (fn [found c] (k/table-put found (k/concat c) true)) (k/table) flags 0)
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

(defn- scan-format-template
  "A raw array of the template's pieces: plain text first and last, and a directive between each two texts."
  [template]
  (loop [offset 0, pieces (k/array)]
    (if-let [start (k/offset-of template "%" offset)]
      (let [^FormatDirective directive (scan-format-directive template start)]
        (check-format-directive directive)
        (recur (k/+ start (k/text-size (.-source directive)))
               (k/apush (k/apush pieces (k/offset-slice template offset start)) directive)))
      (k/apush pieces (text-from template offset)))))

;; The cache is bounded, because a program may build its templates as it runs.
(def ^:private format-templates (k/table))
(def ^:private cached-format-templates (k/array))

(defn- format-pieces [template]
  (or (k/table-get format-templates template)
      (let [pieces (scan-format-template template)]
        (when (k/>= (k/alength cached-format-templates) 256)
          (k/table-put format-templates (k/apop cached-format-templates) nil))
        (k/apush cached-format-templates template)
        (k/table-put format-templates template pieces)
        pieces)))
