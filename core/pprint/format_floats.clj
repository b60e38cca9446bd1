;; The text of ~F, ~E, ~G and ~$. Where Clojure's answers differ from Common Lisp's, these are Clojure's.
;; A figure is [digits exponent]: a magnitude's significant digits, and the power of ten of the first.
(ns clojure.pprint)

(defn- figure-of [x]
  (let [magnitude (if (neg? x) (-' x) x)
        approximate (double magnitude)]
    (cond
      (and (float? x) (not (Double/isFinite approximate))) (let [word (.toLowerCase (str magnitude))]
                                                             [word (dec (count word))])
      (= "-0.0" (str magnitude)) ["-" 1]
      (zero? x) ["0" 0]
      :else (let [exact (.stripTrailingZeros
                         (bigdec (cond
                                   (and (ratio? x) (< 0 approximate ##Inf)) approximate
                                   (instance? Float magnitude) (str magnitude)
                                   :else magnitude)))]
              [(str (.unscaledValue exact)) (- (.precision exact) (.scale exact) 1)]))))

(defn- rounded-figure
  "The figure with at most size digits. A nil size keeps them all."
  [[digits exponent :as figure] size]
  (cond
    (or (nil? size) (>= size (count digits))) figure
    (neg? size) ["0" 0]
    (zero? size) (recur [(str "0" digits) (inc exponent)] 1)
    (< (int (nth digits size)) (int \5)) [(subs digits 0 size) exponent]
    :else (let [raised (pad-left (str (inc (bigint (subs digits 0 size)))) size \0)]
            [(subs raised 0 size) (+ exponent (- (count raised) size))])))

(defn- digits-that-fit
  "How many digits to keep for that many places, or else for that much room. Nil if there is neither."
  [exponent places room]
  (cond
    places (+ exponent places 1)
    (nil? room) nil
    (neg? exponent) (+ exponent (max room 2))
    :else (max (inc exponent) (dec room))))

(defn- positional-text
  "A figure's digits around a point, with no 0 added before a bare point."
  [[digits exponent] places]
  (let [whole-size (max 0 (inc exponent))
        led (str (repeated (- -1 exponent) \0) digits)
        filled (str led (repeated (- (+ whole-size (or places 0)) (count led)) \0))]
    (str (subs filled 0 whole-size) "." (subs filled whole-size))))

(defn- fitted-text [text width overflow pad]
  (if (and overflow width (> (count text) width))
    (repeated width overflow)
    (pad-left text width pad)))

(defn- fixed-text [x {:keys [at?]} [width places scale overflow pad]]
  (let [sign (sign-text x at?)
        room (when width (- width (count sign)))
        [digits unscaled] (figure-of x)
        exponent (+ unscaled (or scale 0))
        full (positional-text (rounded-figure [digits exponent] (digits-that-fit exponent places room)) places)
        body (if (and room places (pos? places) (.startsWith full "0.") (> (count full) room)) (subs full 1) full)
        spare? (or (nil? room) (< (count body) room))
        whole? (and (nil? places) (<= (count digits) (inc exponent)))]
    (fitted-text (str sign (when (and spare? (.startsWith body ".")) "0") body (when (and spare? whole?) "0"))
                 width overflow pad)))

(defn- exponential-text [x {:keys [at?]} [width places exponent-size scale overflow pad marker]]
  (let [sign (sign-text x at?)
        scale (or scale 1)]
    (loop [[digits exponent] (figure-of x)]
      (let [power (- (inc exponent) scale)
            power-digits (pad-left (str (abs power)) exponent-size \0)
            suffix (str (or marker \E) (if (neg? power) "-" "+") power-digits)
            room (when width (- width (count sign) (count suffix)))
            led (str (repeated (- scale) \0) digits)
            filled (str led (when places (repeated (- (inc places) (count led)) \0)))
            size (digits-that-fit 0 (if (pos? scale) places (dec places)) room)
            [kept shift] (rounded-figure [filled 0] size)]
        (if (and (pos? shift) (pos? size))
          (recur [kept (inc exponent)])
          (let [point (max 0 scale)
                pointed (str (subs kept 0 point) "." (subs kept point))
                body (str (when (and (not (pos? scale)) (not= room (count pointed))) "0") pointed)
                whole? (and (nil? places) (= scale (count kept)) (or (nil? room) (< (count body) room)))]
            (if (and overflow width exponent-size (> (count power-digits) exponent-size))
              (repeated width overflow)
              (fitted-text (str sign body (when whole? "0") suffix) width overflow pad))))))))

(defn- general-text
  "Fixed notation where that shows the same digits, with blanks for the exponent. Otherwise exponential."
  [x directive [width places exponent-size _ overflow pad :as params]]
  (let [[digits exponent] (figure-of x)
        whole-size (if (= x 0.0) 0 (inc exponent))
        blanks (+ 2 (or exponent-size 2))
        significant (or places (max (count digits) (min whole-size 7)))]
    (if (<= 0 whole-size significant)
      (str (fixed-text x directive [(when width (- width blanks)) (- significant whole-size) 0 overflow pad])
           (repeated blanks \space))
      (exponential-text x directive params))))

(defn- money-text [x {:keys [colon? at?]} [places whole-size width pad]]
  (let [places (or places 2)
        [_ exponent :as figure] (figure-of (abs (double x)))
        digits (pad-left (positional-text (rounded-figure figure (+ exponent places 1)) places)
                         (+ (or whole-size 1) 1 places)
                         \0)
        sign (sign-text x at?)]
    (if colon?
      (str sign (pad-left digits (- (or width 0) (count sign)) pad))
      (pad-left (str sign digits) width pad))))
