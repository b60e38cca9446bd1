;; How BigDecimal operations round.
(ns clojure.core)

(defclass java.math.RoundingMode [mode] [Enum])

(def RoundingMode/UP (k/make RoundingMode "UP" 0 :UP))
(def RoundingMode/DOWN (k/make RoundingMode "DOWN" 1 :DOWN))
(def RoundingMode/CEILING (k/make RoundingMode "CEILING" 2 :CEILING))
(def RoundingMode/FLOOR (k/make RoundingMode "FLOOR" 3 :FLOOR))
(def RoundingMode/HALF_UP (k/make RoundingMode "HALF_UP" 4 :HALF_UP))
(def RoundingMode/HALF_DOWN (k/make RoundingMode "HALF_DOWN" 5 :HALF_DOWN))
(def RoundingMode/HALF_EVEN (k/make RoundingMode "HALF_EVEN" 6 :HALF_EVEN))
(def RoundingMode/UNNECESSARY (k/make RoundingMode "UNNECESSARY" 7 :UNNECESSARY))

(defn- rounding-modes []
  [RoundingMode/UP RoundingMode/DOWN RoundingMode/CEILING RoundingMode/FLOOR
   RoundingMode/HALF_UP RoundingMode/HALF_DOWN RoundingMode/HALF_EVEN RoundingMode/UNNECESSARY])

(defn RoundingMode/values [] (into-array RoundingMode (rounding-modes)))

(defn RoundingMode/valueOf [name-or-ordinal]
  (or (some (fn [mode] (when (or (k/= name-or-ordinal (.name mode)) (k/= name-or-ordinal (.ordinal mode))) mode))
            (rounding-modes))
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

(def ^:dynamic ^{:setting :library} *math-context*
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
