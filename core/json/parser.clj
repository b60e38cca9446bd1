(ns cheshire.parse
  "Turns JSON text into data."
  (:require [cheshire.factory :as factory]))

(def ^:dynamic *use-bigdecimals?* "When true, a number with a fraction or an exponent is read as a BigDecimal." false)

(def ^:dynamic *chunk-size* "How many items of a top-level array are parsed at a time." 32)

(defn- new-input [text source key-fn array-fn]
  (let [^JsonInput in (JsonInput. text 0 source 1 1 (or (k/offset-of text "\\" 0) (k/text-size text))
                                  (factory/current-options) key-fn array-fn *use-bigdecimals?*)]
    (when (and (k/> (or (unit-ahead in 0) 0) 127) (k/prefix? "\uFEFF" (.-text in)))
      (advance! in (k/text-size "\uFEFF")))
    in))

(defn- ^:rare read-word
  "An unquoted value, in any of the cases that are not quick."
  [in]
  (let [size (word-size in)
        word (text-ahead in size)
        value (case word
                "true" true
                "false" false
                "null" nil
                (or (when (allows? in :allow-non-numeric-numbers)
                      (case word
                        "NaN" ##NaN
                        ("Infinity" "+Infinity" "+INF") ##Inf
                        ("-Infinity" "-INF") ##-Inf
                        nil))
                    (if (k/< 0 size)
                      (fail in JsonParseException (str "Unrecognized token '" (subs word 0 (min (count word) 40)) "'"))
                      (unexpected in "a value"))))]
    (advance! in size)
    value))

(defn- read-literal [^JsonInput in word value]
  (let [text (.-text in)
        end (k/+ (.-offset in) (k/text-size word))
        following (k/unit-at text end)]
    (if (and (or (k/= following 44) (k/= following 125) (k/= following 93) (k/= following 10))
             (k/= word (k/offset-slice text (.-offset in) end)))
      (do (set! (.-offset in) end) value)
      (read-word in))))

(defn- boxed-integer
  "As in Jackson, a small integer is an Integer, for a program that can tell."
  [n]
  (if-let [box (k/table-get clojure.core/item-boxes "int")] (box n) n))

(defn- read-any-number [^JsonInput in]
  (let [start (if (k/= 45 (unit-ahead in 0)) 1 0)
        whole-end (digits-end in start)
        fraction-end (if (k/= 46 (unit-ahead in whole-end)) (digits-end in (k/+ whole-end 1)) whole-end)
        end (if (k/= 101 (k/bit-or 32 (or (unit-ahead in fraction-end) 0)))
              (let [sign (unit-ahead in (k/+ fraction-end 1))]
                (digits-end in (k/+ fraction-end (if (or (k/= sign 43) (k/= sign 45)) 2 1))))
              fraction-end)]
    (when (and (k/= 48 (unit-ahead in start)) (k/> whole-end (k/+ start 1)) (not (allows? in :allow-numeric-leading-zeros)))
      (fail in JsonParseException "A number may not have leading zeros"))
    (let [token (take-text in end)]
      (cond
        (k/= end whole-end) (if-let [n (parse-long token)] (boxed-integer n) (BigInteger. token))
        (.-decimals? in) (BigDecimal. token)
        :else (Double/parseDouble token)))))

(defn- read-number
  "Up to 15 digits, with or without a point, make an exact integer. One division then rounds it rightly."
  [^JsonInput in negative?]
  (let [text (.-text in)
        start (if negative? (k/+ (.-offset in) 1) (.-offset in))]
    (loop [offset start, n 0, point nil]
      (let [unit (k/unit-at text offset)]
        (cond
          (digit? unit) (recur (k/+ offset 1) (k/+ (k/* n 10) (k/- unit 48)) point)
          (and (k/= unit 46) (nil? point)) (recur (k/+ offset 1) n offset)
          (and negative? (k/= offset start) (k/= 73 (unit-ahead in 1))) (read-word in)

          (or (nil? unit) (k/= 101 (k/bit-or unit 32)) (k/> (k/- offset start) 15)
              (k/> (k/- offset start) (:max-input-number-length (.-options in)))
              (k/= start (or point offset))
              (and (k/= 48 (k/unit-at text start)) (k/> (or point offset) (k/+ start 1)))
              (and point (or (.-decimals? in) (k/= offset (k/+ point 1)))))
          (read-any-number in)

          :else (do (set! (.-offset in) offset)
                    (if point
                      (clojure.core/box-double (k// n (k/* (if negative? -1 1) (k/pow 10 (k/- (k/- offset point) 1)))))
                      (boxed-integer (if negative? (k/- 0 n) n)))))))))

(defn- enter
  "Steps past an opening bracket, and gives the first unit after it."
  [^JsonInput in depth]
  (when (k/> depth (:max-input-nesting-depth (.-options in)))
    (fail in StreamConstraintsException (str "The nesting depth exceeds " (k/- depth 1))))
  (advance! in 1)
  (next-unit in))

(defn- more-items?
  "Steps past the comma or the closing bracket that follows an item."
  [^JsonInput in closer]
  (let [unit (k/unit-at (.-text in) (.-offset in))
        unit (if (k/= unit 44) unit (next-unit in))]
    (when-not (or (k/= unit 44) (k/= unit closer))
      (unexpected in (if (k/= closer 93) "',' or ']'" "',' or '}'")))
    (advance! in 1)
    (if (and (k/= unit 44) (:allow-trailing-comma (.-options in)) (k/= closer (next-unit in)))
      (do (advance! in 1) false)
      (k/= unit 44))))

(defn- read-array [^JsonInput in depth field]
  (let [items (k/array)
        target (when-let [array-fn (.-array-fn in)] (array-fn field))]
    (if (k/= 93 (enter in depth))
      (advance! in 1)
      (loop []
        (k/apush items (read-value in depth nil))
        (when (more-items? in 93) (recur))))
    (if target (into target (clojure.core/array->vector items)) (clojure.core/array->vector items))))

(defn- ^:rare read-unusual-name [in unit]
  (cond
    (and (k/= unit 39) (allows? in :allow-single-quotes)) (read-single-quoted in)
    (and (allows? in :allow-unquoted-field-names) (k/> (word-size in) 0)) (take-text in (word-size in))
    :else (unexpected in "a name in double quotes")))

(defn- read-name [^JsonInput in]
  (let [unit (k/unit-at (.-text in) (.-offset in))
        unit (if (k/= unit 34) unit (next-unit in))
        name (if (k/= unit 34) (read-quoted in) (read-unusual-name in unit))]
    (when-not (or (k/= 58 (k/unit-at (.-text in) (.-offset in))) (k/= 58 (next-unit in)))
      (unexpected in "':'"))
    (advance! in 1)
    name))

(defn- read-object [^JsonInput in depth]
  (if (k/= 125 (enter in depth))
    (do (advance! in 1) {})
    (let [key-fn (.-key-fn in)
          seen (when (:strict-duplicate-detection (.-options in)) (k/table))]
      (loop [m (transient {})]
        (let [name (read-name in)
              key (cond (k/not key-fn) name (k/= key-fn true) (k/keyword name) :else (key-fn name))]
          (when seen
            (when (k/table-get seen name) (fail in JsonParseException (k/concat "Duplicate field '" name "'")))
            (k/table-put seen name true))
          (let [m (.assoc m key (read-value in depth name))]
            (if (more-items? in 125) (recur m) (.persistent m))))))))

(defn- read-value
  "depth is how many brackets are open, and field the name that the value has in an object, or nil."
  [^JsonInput in depth field]
  (let [unit (k/unit-at (.-text in) (.-offset in))
        unit (if (if unit (k/> unit 47) false) unit (if (k/= unit 34) unit (next-unit in)))]
    (cond
      (k/= unit 34) (read-quoted in)
      (digit? unit) (read-number in false)
      (k/= unit 123) (read-object in (k/+ depth 1))
      (k/= unit 91) (read-array in (k/+ depth 1) field)
      (k/= unit 116) (read-literal in "true" true)
      (k/= unit 102) (read-literal in "false" false)
      (k/= unit 110) (read-literal in "null" nil)
      (k/= unit 45) (read-number in true)
      (and (k/= unit 39) (allows? in :allow-single-quotes)) (read-single-quoted in)
      :else (read-word in))))

(defn- lazy-items [in]
  (lazy-seq
   (loop [items (k/array (read-value in 1 nil))]
     (cond
       (k/not (more-items? in 93)) (clojure.core/prepend-array items nil)
       (k/< (k/alength items) *chunk-size*) (recur (k/apush items (read-value in 1 nil)))
       :else (clojure.core/prepend-array items (lazy-items in))))))

(defn- read-document
  "The next top-level value, or nil at the end. With lazy?, an array is a lazy sequence."
  [in lazy?]
  (when-let [unit (next-unit in)]
    (if (and lazy? (k/= unit 91))
      (lazy-seq (when-not (k/= 93 (enter in 1)) (lazy-items in)))
      (let [value (read-value in 0 nil)]
        (when (and (number? value) (k/> (or (unit-ahead in 0) 0) 32))
          (unexpected in "white space after a number"))
        value))))

(defn- documents [in]
  (lazy-seq (when (next-unit in) (cons (read-document in false) (documents in)))))
