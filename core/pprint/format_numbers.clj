;; The text of cl-format's directives for integers.
(ns clojure.pprint)

(defn- pad-left [text width c]
  (str (repeated (- (or width 0) (count text)) (or c \space)) text))

(defn- sign-text [x always?]
  (cond (neg? x) "-" always? "+" :else ""))

(defn- grouped [digits separator size]
  (apply str (reverse (apply concat (interpose [separator] (partition-all size (reverse digits)))))))

(defn- integer-text [x base {:keys [colon? at?]} [width pad separator group-size]]
  (pad-left (if (or (integer? x) (and (number? x) (Double/isFinite (double x)) (== x (bigint x))))
              (let [digits (integer-in-base (abs (bigint x)) base)]
                (str (sign-text (bigint x) at?)
                     (if colon? (grouped digits (or separator \,) (or group-size 3)) digits)))
              (or (number-in-print-base x) (print-str x)))
            width
            pad))

(def ^:private small-number-words
  ["zero" "one" "two" "three" "four" "five" "six" "seven" "eight" "nine" "ten" "eleven" "twelve" "thirteen"
   "fourteen" "fifteen" "sixteen" "seventeen" "eighteen" "nineteen"])

(def ^:private tens-words [nil nil "twenty" "thirty" "forty" "fifty" "sixty" "seventy" "eighty" "ninety"])

(def ^:private thousands-words
  ["" " thousand" " million" " billion" " trillion" " quadrillion" " quintillion" " sextillion" " septillion"
   " octillion" " nonillion" " decillion" " undecillion" " duodecillion" " tredecillion" " quattuordecillion"
   " quindecillion" " sexdecillion" " septendecillion" " octodecillion" " novemdecillion" " vigintillion"])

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
  (let [in-digits #(integer-text n 10 {:colon? true} nil)
        has-words? #(< (abs n) (apply *' (repeat (count thousands-words) 1000)))]
    (cond
      base (integer-text n base directive params)
      at? (if (and (number? n) (< 0 n 4000)) (roman-numeral n (not colon?)) (in-digits))
      (has-words?) (if colon? (ordinal-words n) (cardinal-words n))
      :else (str (in-digits) (when colon? (get {1 "st" 2 "nd" 3 "rd"} (rem n 10) "th"))))))
