;; NumberFormat and DecimalFormat.
(ns clojure.core
  (:require [jolt.text :as text]))

(defclass java.text.DecimalFormatSymbols [point grouping currency] [Serializable]
  (getDecimalSeparator [_] point)
  (setDecimalSeparator [_ c] (set! point (as-char c)) nil)
  (getGroupingSeparator [_] grouping)
  (setGroupingSeparator [_ c] (set! grouping (as-char c)) nil)
  (getCurrencySymbol [_] currency)
  (setCurrencySymbol [_ s] (set! currency (as-string s)) nil)
  (clone [this] (k/aclone this)))

(defn DecimalFormatSymbols/new
  ([] (DecimalFormatSymbols/new (Locale/getDefault)))
  ([locale]
   (let [[point grouping] (number-marks (expect-instance Locale locale))]
     (k/make DecimalFormatSymbols point grouping
             (case (.getCountry locale) "" "¤" ("US" "CA" "AU") "$" "GB" "£" "BR" "R$" "JP" "￥" "CN" "¥" "€")))))

(defn DecimalFormatSymbols/getInstance
  ([] (DecimalFormatSymbols.))
  ([locale] (DecimalFormatSymbols. locale)))

(defn- affix-text [affix symbols]
  (when (text/includes? affix "¤¤")
    (unavailable "A currency code in a DecimalFormat"))
  (clojure.string/replace affix #"''|'((?:[^']|'')*)'|¤"
                          (fn [[whole quoted]]
                            (case whole "''" "'" "¤" (.getCurrencySymbol symbols) (text/replace-all quoted "''" "'")))))

(defn- pattern-parts
  "The prefix, whole digits, fraction digits or nil, and suffix of one side of a pattern."
  [side pattern]
  (when (re-find #"[#0]E0" side)
    (unavailable "An exponent in a DecimalFormat"))
  (or (next (re-matches #"((?:'[^']*'|[^'#0,.;])*)([#,]*[0,]*(?<!,))(?:\.(0*#*))?((?:'[^']*'|[^'#0,.;])*)" side))
      (throw (IllegalArgumentException. (str "Malformed pattern \"" pattern "\"")))))

(defn- apply-number-pattern! [^DecimalFormat format pattern]
  (let [[_ positive negative] (re-matches #"(?s)((?:'[^']*'|[^;])*)(?:;(.+)?)?" pattern)
        [prefix whole fraction suffix] (pattern-parts positive pattern)
        [negative-prefix _ _ negative-suffix] (when negative (pattern-parts negative pattern))
        own-negative? (and negative (not= [prefix suffix] [negative-prefix negative-suffix]))
        zeros (fn [digits] (count (filter #{\0} digits)))
        ;; Without any 0, the digit beside the point counts as one.
        implied? (and fraction (not (text/includes? (k/concat whole fraction) "0")))
        unquoted (.replaceAll (k/concat prefix suffix) "'[^']*'" "")
        comma (.lastIndexOf whole ",")]
    (set! (.-affixes format) (mapv (fn [affix] (affix-text affix (.-symbols format)))
                                   (if own-negative? [prefix suffix negative-prefix negative-suffix] [prefix suffix (k/concat "-" prefix) suffix])))
    (set! (.-fewest-whole format) (if (and implied? (seq whole)) 1 (zeros whole)))
    (set! (.-fewest-places format) (if (and implied? (empty? whole) (seq fraction)) 1 (zeros fraction)))
    (set! (.-most-places format) (if (k/= pattern "") Integer/MAX_VALUE (count fraction)))
    (set! (.-group-size format) (cond (k/= pattern "") 3 (neg? comma) 0 :else (- (count whole) comma 1)))
    (set! (.-grouped? format) (pos? (.-group-size format)))
    (set! (.-point-shown? format) (if fraction (or (empty? fraction) (empty? whole)) false))
    (set! (.-multiplier format) (cond (text/includes? unquoted "%") 100 (text/includes? unquoted "‰") 1000 :else 1))
    (set! (.-pattern format) pattern)
    nil))

(defn- rounded-decimal
  "A double counts as its shortest digits, but its exact value settles a tie."
  [x places mode]
  (let [shortest (bigdec x)]
    (cond
      (<= (.scale (.stripTrailingZeros shortest)) places) shortest
      ;; In every mode, Java drops digits that start past the first one to be dropped.
      (< (- (.precision shortest) (.scale shortest)) (- places)) 0M
      (and (float? x) (k/prefix? "HALF" (.name mode))) (.setScale (BigDecimal. x) places mode)
      :else (.setScale shortest places mode))))

(defn- unsigned-number-text [^DecimalFormat format x]
  (let [^DecimalFormatSymbols symbols (.-symbols format)
        rounded (rounded-decimal x (.-most-places format) (.-mode format))
        [_ whole fraction] (re-matches #"0*(\d*)\.?(\d*?)0*" (.toPlainString (.abs rounded)))
        fraction (k/concat fraction (zero-digits (- (.-fewest-places format) (count fraction))))
        whole (k/concat (zero-digits (- (max (.-fewest-whole format) (if (k/= fraction "") 1 0)) (count whole))) whole)
        size (if (.-grouped? format) (.-group-size format) 0)]
    (str (apply str (map-indexed (fn [at digit]
                                   (if (and (pos? at) (pos? size) (zero? (rem (- (count whole) at) size))) (str (.-grouping symbols) digit) digit))
                                 whole))
         (when (or (seq fraction) (.-point-shown? format)) (.-point symbols))
         fraction)))

(defn- number-text [^DecimalFormat format n]
  (let [x (if (or (decimal? n) (int? n) (instance? BigInteger n)) (*' n (.-multiplier format)) (* (double n) (.-multiplier format)))
        [prefix suffix] (drop (if (if (float? x) (sign-bit? (unbox-double x)) (neg? x)) 2 0) (.-affixes format))]
    (cond
      (and (float? x) (NaN? x)) "NaN"
      (and (float? x) (infinite? x)) (k/concat prefix "∞" suffix)
      :else (k/concat prefix (unsigned-number-text format x) suffix))))

(defn- read-number-text
  "The number that s starts with, as a BigDecimal or -0.0, or nil."
  [^DecimalFormat format s]
  (let [^DecimalFormatSymbols symbols (.-symbols format)
        quoted (fn [x] (Pattern/quote (str x)))
        digits (str "(\\d*" (when (.-grouped? format) (str "(?:" (quoted (.-grouping symbols)) "+\\d+)*")) ")"
                    (if (.-integers? format) "()()" (str "(?:" (quoted (.-point symbols)) "(\\d*))?(E-?\\d{1,9})?")))
        read (fn [[prefix suffix]]
               (when-let [[_ whole fraction exponent] (re-find (re-pattern (str "^" (quoted prefix) "(?>" digits ")" (quoted suffix))) s)]
                 (when (seq (str whole fraction))
                   (/ (bigdec (str "0" (text/replace-all whole (str (.-grouping symbols)) "") (when (seq fraction) ".") fraction exponent))
                      (.-multiplier format)))))]
    (if-let [size (read (drop 2 (.-affixes format)))]
      (if (and (zero? size) (not (.-integers? format)) (not (.-decimals? format))) -0.0 (- size))
      (read (.-affixes format)))))

(defclass java.text.NumberFormat [] [Serializable])

;; affixes has the prefix and the suffix of a positive number, and then those of a negative one.
(defclass java.text.DecimalFormat
  [symbols pattern affixes fewest-whole fewest-places most-places group-size grouped? point-shown? multiplier mode integers? decimals?]
  [NumberFormat]
  (applyPattern [this new-pattern] (apply-number-pattern! this (as-string new-pattern)))
  (format [this n]
    (if (number? n) (number-text this n) (throw (IllegalArgumentException. "Cannot format given Object as a Number"))))
  (parse [this s]
    (let [n (or (read-number-text this (as-string s)) (throw (ParseException. (k/concat "Unparseable number: \"" s "\"") 0)))]
      (cond
        (or decimals? (float? n)) n
        (and (<= (.scale (.stripTrailingZeros n)) 0) (<= Long/MIN_VALUE n Long/MAX_VALUE)) (long n)
        :else (double n))))
  (getDecimalFormatSymbols [_] (.clone symbols))
  (setDecimalFormatSymbols [this new-symbols]
    (let [copy (.clone this)]
      (set! symbols (set! (.-symbols ^DecimalFormat copy) (.clone (expect-instance DecimalFormatSymbols new-symbols))))
      (.applyPattern copy pattern)
      (set! affixes (.-affixes ^DecimalFormat copy))
      nil))
  (getMinimumIntegerDigits [_] fewest-whole)
  (setMinimumIntegerDigits [_ n] (set! fewest-whole (max 0 (int n))) nil)
  (getMinimumFractionDigits [_] fewest-places)
  (setMinimumFractionDigits [_ n] (set! most-places (max most-places (set! fewest-places (max 0 (int n))))) nil)
  (getMaximumFractionDigits [_] most-places)
  (setMaximumFractionDigits [_ n] (set! fewest-places (min fewest-places (set! most-places (max 0 (int n))))) nil)
  (isGroupingUsed [_] grouped?)
  (setGroupingUsed [_ flag] (set! grouped? flag) nil)
  (getGroupingSize [_] group-size)
  (setGroupingSize [_ n] (set! group-size (int n)) nil)
  (getRoundingMode [_] mode)
  (setRoundingMode [_ new-mode] (set! mode (expect-instance RoundingMode new-mode)) nil)
  (setDecimalSeparatorAlwaysShown [_ flag] (set! point-shown? flag) nil)
  (setParseIntegerOnly [_ flag] (set! integers? flag) nil)
  (setParseBigDecimal [_ flag] (set! decimals? flag) nil)
  (clone [this] (k/aclone this)))

(defn DecimalFormat/new
  ([] (DecimalFormat/new "#,##0.###"))
  ([pattern] (DecimalFormat/new pattern (DecimalFormatSymbols.)))
  ([pattern symbols]
   (doto (k/make DecimalFormat (.clone (expect-instance DecimalFormatSymbols symbols)) nil nil 0 0 0 0 false false 1 RoundingMode/HALF_EVEN false false)
     (.applyPattern pattern))))

(defn NumberFormat/getInstance
  ([] (DecimalFormat.))
  ([locale] (DecimalFormat. "#,##0.###" (DecimalFormatSymbols. locale))))

(defn NumberFormat/getNumberInstance
  ([] (NumberFormat/getInstance))
  ([locale] (NumberFormat/getInstance locale)))

(defn NumberFormat/getIntegerInstance
  ([] (NumberFormat/getIntegerInstance (Locale/getDefault)))
  ([locale] (doto (DecimalFormat. "#,##0" (DecimalFormatSymbols. locale)) (.setParseIntegerOnly true))))

(defn NumberFormat/getPercentInstance
  ([] (NumberFormat/getPercentInstance (Locale/getDefault)))
  ([locale] (DecimalFormat. (case (.getLanguage locale) ("de" "es" "fr") "#,##0\u00a0%" "#,##0%") (DecimalFormatSymbols. locale))))

(defn NumberFormat/getCurrencyInstance
  ([] (NumberFormat/getCurrencyInstance (Locale/getDefault)))
  ([locale]
   (DecimalFormat. (case (data-name locale)
                     ("de" "de_DE" "es" "es_ES" "fr" "fr_FR" "it" "it_IT") "#,##0.00\u00a0¤"
                     ("" "pt" "pt_BR") "¤\u00a0#,##0.00"
                     ("nl" "nl_NL") "¤\u00a0#,##0.00;¤\u00a0-#,##0.00"
                     "ja_JP" "¤#,##0"
                     "¤#,##0.00")
                   (DecimalFormatSymbols. locale))))
