;; How BigDecimal operations round.
(ns clojure.core)

(defclass java.math.RoundingMode [mode position] [Comparable]
  (name [_] (k/keyword-text mode))
  (ordinal [_] position)
  (compareTo [_ other] (k/- position (.ordinal other)))
  (toString [_] (k/keyword-text mode)))

(def RoundingMode/UP (RoundingMode. :UP 0))
(def RoundingMode/DOWN (RoundingMode. :DOWN 1))
(def RoundingMode/CEILING (RoundingMode. :CEILING 2))
(def RoundingMode/FLOOR (RoundingMode. :FLOOR 3))
(def RoundingMode/HALF_UP (RoundingMode. :HALF_UP 4))
(def RoundingMode/HALF_DOWN (RoundingMode. :HALF_DOWN 5))
(def RoundingMode/HALF_EVEN (RoundingMode. :HALF_EVEN 6))
(def RoundingMode/UNNECESSARY (RoundingMode. :UNNECESSARY 7))

(defn RoundingMode/valueOf [name-or-ordinal]
  (or (some (fn [mode] (when (or (k/= name-or-ordinal (.name mode)) (k/= name-or-ordinal (.ordinal mode))) mode))
            [RoundingMode/UP RoundingMode/DOWN RoundingMode/CEILING RoundingMode/FLOOR
             RoundingMode/HALF_UP RoundingMode/HALF_DOWN RoundingMode/HALF_EVEN RoundingMode/UNNECESSARY])
      (throw (IllegalArgumentException. (str "Invalid rounding mode: " name-or-ordinal)))))

(defn- rounding-keyword
  "The keyword for a RoundingMode, or for one of BigDecimal's older integer constants."
  [mode]
  (let [^RoundingMode known (if (instance? RoundingMode mode) mode (RoundingMode/valueOf mode))]
    (.-mode known)))

(defclass java.math.MathContext [digits rounding] [Serializable]
  (getPrecision [_] digits)
  (getRoundingMode [_] rounding)
  (equals [this other] (and (instance? MathContext other) (k/= (.toString this) (.toString other))))
  (hashCode [this] (hash (.toString this)))
  (toString [_] (str "precision=" digits " roundingMode=" rounding)))

(defn MathContext/new
  ([precision] (MathContext/new precision RoundingMode/HALF_UP))
  ([precision rounding]
   (cond
     (neg? precision) (throw (IllegalArgumentException. "Digits < 0"))
     (instance? RoundingMode rounding) (k/make MathContext (int precision) rounding)
     :else (throw-wrong-kind rounding "java.math.RoundingMode"))))

(def MathContext/UNLIMITED (MathContext. 0))
(def MathContext/DECIMAL32 (MathContext. 7 RoundingMode/HALF_EVEN))
(def MathContext/DECIMAL64 (MathContext. 16 RoundingMode/HALF_EVEN))
(def MathContext/DECIMAL128 (MathContext. 34 RoundingMode/HALF_EVEN))

(defn- context-precision
  "The number of digits to keep, or nil for all of them. context may be nil."
  [context]
  (when (and context (k/> (.getPrecision context) 0))
    (.getPrecision context)))

(defn- context-rounding [^MathContext context]
  (let [^RoundingMode rounding (.-rounding context)]
    (.-mode rounding)))

(def ^:dynamic *math-context*
  "The MathContext by which arithmetic on decimals rounds, or nil to keep it exact."
  nil)

(defmacro with-precision
  "Runs the body with decimal arithmetic rounded to precision digits. The body may start with :rounding and one of
  UP, DOWN, CEILING, FLOOR, HALF_UP (the default), HALF_DOWN, HALF_EVEN and UNNECESSARY."
  [precision & exprs]
  (let [chosen? (= :rounding (first exprs))
        mode (symbol "java.math.RoundingMode" (if chosen? (name (second exprs)) "HALF_UP"))]
    `(binding [*math-context* (new java.math.MathContext ~precision ~mode)]
       ~@(if chosen? (nnext exprs) exprs))))
