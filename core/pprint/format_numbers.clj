;; The text of cl-format's numeric directives.
(ns clojure.pprint)

(defn- pad-left [text width c]
  (str (repeated (- (or width 0) (count text)) (or c \space)) text))

(defn- sign-text [x always?]
  (cond (.startsWith (str x) "-") "-" always? "+" :else ""))

(defn- grouped [digits separator size]
  (apply str (reverse (apply concat (interpose [separator] (partition-all size (reverse digits)))))))

(defn- integer-text [x base {:keys [colon? at?]} [width pad separator group-size]]
  (pad-left (if (and (number? x) (== x (bigint x)))
              (let [digits (integer-in-base (abs (bigint x)) base)]
                (str (sign-text (bigint x) at?)
                     (if colon? (grouped digits (or separator \,) (or group-size 3)) digits)))
              (or (binding [*print-base* base] (number-in-print-base x)) (print-str x)))
            width
            pad))

(defn- exact-magnitude [x]
  (.abs (bigdec (if (and (ratio? x) (< 0 (abs (double x)) ##Inf)) (double x) x))))

(defn- decimal-digits
  "The magnitude of x times 10^scale, rounded to places if that is not nil."
  [x scale places]
  (let [exact (.movePointRight (exact-magnitude x) scale)
        text (.toPlainString (if places
                               (.setScale exact places java.math.RoundingMode/HALF_UP)
                               (.stripTrailingZeros exact)))]
    (cond
      (.contains text ".") text
      places (str text ".")
      :else (str text ".0"))))

(defn- fixed-text [x {:keys [at?]} [width places scale overflow pad]]
  (let [sign (sign-text x at?)
        scale (or scale 0)
        in-full (decimal-digits x scale places)
        excess (if width (- (+ (count sign) (count in-full)) width) 0)
        fraction-size (- (count in-full) (.indexOf in-full ".") 1)
        zero-size (if (.startsWith in-full "0.") 1 0)
        digits (if (and (nil? places) (> excess zero-size))
                 (decimal-digits x scale (max 0 (- fraction-size (- excess zero-size))))
                 in-full)
        text (str sign (if (and (pos? excess) (.startsWith digits "0.")) (subs digits 1) digits))]
    (if (and overflow width (> (count text) width))
      (repeated width overflow)
      (pad-left text width pad))))

(defn- whole-digit-count
  "The n for which the magnitude of x is below 10^n but not below 10^(n-1)."
  [x]
  (let [exact (exact-magnitude x)]
    (if (zero? exact) 0 (- (.precision exact) (.scale exact)))))

(defn- exponential-text [x {:keys [at?]} [width places exponent-size scale overflow pad marker]]
  (let [scale (or scale 1)
        sign (sign-text x at?)
        render (fn [exponent fraction-size]
                 (let [digits (decimal-digits x (- exponent) fraction-size)]
                   ;; Rounding may carry into one more digit.
                   (if (and (not (zero? x)) (> (whole-digit-count (bigdec digits)) scale))
                     (recur (inc exponent) fraction-size)
                     (str digits (or marker \E) (if (neg? exponent) "-" "+")
                          (pad-left (str (abs exponent)) exponent-size \0)))))
        exponent (if (zero? x) 0 (- (whole-digit-count x) scale))
        in-full (render exponent (when places (if (pos? scale) (inc (- places scale)) places)))
        excess (if width (- (+ (count sign) (count in-full)) width) 0)
        fitted (cond
                 (not (pos? excess)) in-full
                 (not (pos? scale)) (subs in-full 1)
                 places in-full
                 :else (render exponent (max 0 (- (count (re-find #"(?<=\.)\d*" in-full)) excess))))
        text (str sign fitted)]
    (if (and overflow width (or (> (count text) width) (> (count (re-find #"\d+$" text)) (or exponent-size width))))
      (repeated width overflow)
      (pad-left text width pad))))

(defn- general-text
  "Fixed notation where that shows the same digits, with blanks for the exponent. Otherwise exponential."
  [x directive [width places exponent-size _ overflow pad :as params]]
  (let [whole-size (whole-digit-count x)
        blanks (+ 2 (or exponent-size 2))
        significant (or places (max (.precision (.stripTrailingZeros (exact-magnitude x))) (min whole-size 7)))]
    (if (<= 0 whole-size significant)
      (str (fixed-text x directive [(when width (- width blanks)) (- significant whole-size) 0 overflow pad])
           (repeated blanks \space))
      (exponential-text x directive params))))

(defn- money-text [x {:keys [colon? at?]} [places whole-size width pad]]
  (let [digits (decimal-digits x 0 (or places 2))
        digits (pad-left digits (+ (or whole-size 1) 1 (or places 2)) \0)
        sign (sign-text x at?)]
    (if colon?
      (str sign (pad-left digits (- (or width 0) (count sign)) pad))
      (pad-left (str sign digits) width pad))))

(def ^:private small-number-words
  ["zero" "one" "two" "three" "four" "five" "six" "seven" "eight" "nine" "ten" "eleven" "twelve" "thirteen"
   "fourteen" "fifteen" "sixteen" "seventeen" "eighteen" "nineteen"])

(def ^:private tens-words [nil nil "twenty" "thirty" "forty" "fifty" "sixty" "seventy" "eighty" "ninety"])

(def ^:private thousands-words
  ["" " thousand" " million" " billion" " trillion" " quadrillion" " quintillion" " sextillion" " septillion"
   " octillion" " nonillion" " decillion"])

(defn- cardinal-words [n]
  (let [followed (fn [text separator remainder]
                   (if (zero? remainder) text (str text separator (cardinal-words remainder))))]
    (cond
      (neg? n) (str "minus " (cardinal-words (-' n)))
      (< n 20) (small-number-words (long n))
      (< n 100) (followed (tens-words (long (quot n 10))) "-" (rem n 10))
      (< n 1000) (followed (str (cardinal-words (quot n 100)) " hundred") " " (rem n 100))
      :else (let [power (quot (dec (count (str n))) 3)
                  unit (apply *' (repeat power 1000))]
              (followed (str (cardinal-words (quot n unit)) (thousands-words power)) ", " (rem n unit))))))

(defn- ordinal-words [n]
  (let [words (cardinal-words n)
        endings [["one" "first"] ["two" "second"] ["three" "third"] ["five" "fifth"] ["eight" "eighth"]
                 ["nine" "ninth"] ["twelve" "twelfth"] ["y" "ieth"] ["" "th"]]
        [ending ordinal] (first (filter #(.endsWith words (first %)) endings))]
    (str (subs words 0 (- (count words) (count ending))) ordinal)))

(defn- roman-numeral [n subtractive?]
  (let [numerals [[1000 "M"] [900 "CM"] [500 "D"] [400 "CD"] [100 "C"] [90 "XC"] [50 "L"] [40 "XL"]
                  [10 "X"] [9 "IX"] [5 "V"] [4 "IV"] [1 "I"]]]
    (when-let [[value numeral] (first (filter (fn [[value numeral]]
                                                (and (<= value n) (or subtractive? (= 1 (count numeral)))))
                                              numerals))]
      (str numeral (roman-numeral (- n value) subtractive?)))))

(defn- radix-text [n {:keys [colon? at?] :as directive} [base & params]]
  (cond
    base (integer-text n base directive params)
    (and at? (< 0 n 4000)) (roman-numeral n (not colon?))
    at? (integer-text n 10 {:colon? true} nil)
    colon? (ordinal-words n)
    :else (cardinal-words n)))
