;; format, by the rules of java.util.Formatter in an English locale.
(ns clojure.core)

(defn- format-mismatch [^FormatDirective directive x]
  (throw (IllegalFormatConversionException. (k/concat (.-conversion directive) " != " (class-name x)))))

(defn- format-general [^FormatDirective directive text]
  (let [precision (.-precision directive)]
    (if (and precision (k/< precision (k/text-length text))) (k/substring text 0 precision) text)))

;; Its item is the function for %t, in a program that src/passes/time-templates.ts finds to need it.
(def ^:private time-formatter (k/array nil))

(defn- format-times! []
  (k/aset time-formatter 0 (fn [directive x] (jolt.time/format-time directive x)))
  nil)

(defn- format-moment [directive x]
  ((or (k/aget time-formatter 0) (unavailable "In a program whose source has no such template, the %t of format")) directive x))

(defn- format-argument [^FormatDirective directive x]
  (let [conversion (.-conversion directive)]
    (cond
      (k/= conversion \b) (format-general directive (if x "true" "false"))
      (nil? x) (format-general directive "null")
      (k/= conversion \s) (format-general directive (str x))
      (or (k/= conversion \d) (k/= conversion \x) (k/= conversion \o)) (format-integer directive x)
      (or (k/= conversion \f) (conversion-among? directive "ega")) (format-fractional directive x)
      (k/= conversion \h) (format-general directive (Integer/toHexString (.hashCode x)))
      (k/= conversion \t) (format-moment directive x)
      (k/char? x) (k/concat x)
      ;; Where ints are not boxed, a long stands for one.
      (or (instance? NarrowInteger x) (and (int32? x) (k/not (boxes-every-integer?)))) (Character/toString (widened x))
      :else (format-mismatch directive x))))

(defn- push-justified [buffer ^FormatDirective directive text]
  (let [width (.-width directive)
        missing (if width (k/- width (k/text-length text)) 0)]
    (cond
      (k/<= missing 0) (k/buffer-push buffer text)
      (format-flag? directive "-") (k/buffer-push buffer text (repeat-text " " missing))
      :else (k/buffer-push buffer (repeat-text " " missing) text))))

(defn- format-one [^FormatDirective directive arguments index]
  (cond
    (k/= (.-conversion directive) \n) "\n"
    (k/= (.-conversion directive) \%) "%"
    (or (k/< index 0) (k/>= index (k/alength arguments)))
    (throw (MissingFormatArgumentException. (k/concat "Format specifier '" (.-source directive) "'")))

    (.-upper? directive) (.toUpperCase (format-argument directive (k/aget arguments index)))
    :else (format-argument directive (k/aget arguments index))))

(defn- ^{:returns :string} format-all [locale template arguments]
  (let [pieces (format-pieces template)
        buffer (k/buffer-push (k/buffer) (k/aget pieces 0))]
    (loop [at 1, taken 0, previous -1]
      (if (k/< at (k/alength pieces))
        (let [^FormatDirective directive (k/aget pieces at)
              conversion (.-conversion directive)
              chosen (cond
                       (or (k/= conversion \n) (k/= conversion \%) (format-flag? directive "<")) previous
                       (.-position directive) (k/- (.-position directive) 1))
              text (format-one directive arguments (or chosen taken))]
          (push-justified buffer directive (if locale (.localized locale directive text) text))
          (k/buffer-push buffer (k/aget pieces (k/+ at 1)))
          (recur (k/+ at 2) (if chosen taken (k/+ taken 1)) (or chosen taken)))
        (k/buffer-text buffer)))))

(defn ^:pure ^{:returns :string} format
  "Fills the directives of fmt, such as %s, %5d and %.2f, with the arguments, as Java's String.format does."
  {:shows :by-template}
  ([fmt] (format-all nil (as-string fmt) (k/array)))
  ([fmt a] (format-all nil (as-string fmt) (k/array a)))
  ([fmt a b] (format-all nil (as-string fmt) (k/array a b)))
  ([fmt a b c] (format-all nil (as-string fmt) (k/array a b c)))
  ([fmt a b c & more] (format-all nil (as-string fmt) (push-items (k/array a b c) more))))

(defn printf
  "Prints what format returns."
  {:shows :by-template, :io :prints}
  [fmt & args]
  (print (format-all nil (as-string fmt) (to-raw-array args))))

(defn ^{:returns :string} String/format
  {:shows :by-template}
  ([template arguments] (String/format nil template arguments))
  ([locale template arguments]
   (format-all (when locale (expect-instance Locale locale)) (as-string template) (to-raw-array arguments))))

(extend-class String
  (formatted [template arguments] (String/format template arguments)))
