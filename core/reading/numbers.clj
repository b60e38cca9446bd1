(ns jolt.reader)

(defn- after-sign [text offset]
  (let [c (k/offset-char text offset)]
    (if (or (k/= c \-) (k/= c \+)) (k/+ offset 1) offset)))

(defn- integer-from
  "The integer whose digits run from an offset to the end of text, with the sign of text. nil if they are not digits."
  [text start radix]
  (when (digits-from? text start radix)
    (let [negative? (k/prefix? "-" text)
          end (k/text-size text)]
      (if (k/<= (k/- end start) (if (k/<= radix 10) 15 10))
        (let [magnitude (small-integer text start end radix)]
          (if negative? (k/- 0 magnitude) magnitude))
        (loop [offset start value 0]
          (if-let [digit (digit-in (k/offset-char text offset) radix)]
            (recur (k/+ offset 1) (+' (*' value radix) (if negative? (k/- 0 digit) digit)))
            value))))))

(defn- plain-integer
  "Decimal, or after a leading zero hexadecimal or octal."
  [text start]
  (if (k/= \0 (k/offset-char text start))
    (let [marker (k/offset-char text (k/+ start 1))]
      (if (or (k/= marker \x) (k/= marker \X))
        (integer-from text (k/+ start 2) 16)
        (integer-from text start 8)))
    (integer-from text start 10)))

(defn- radix-integer [text start end]
  (when (and (k/<= (k/- end start) 2) (not (k/= \0 (k/offset-char text start))))
    (let [radix (small-integer text start end 10)]
      (when (and (k/>= radix 2) (k/<= radix 36))
        (integer-from text (k/+ end 1) radix)))))

(defn- decimal-tail?
  "True when all of text after an offset is an optional fraction and an optional exponent."
  [text offset]
  (let [offset (if (k/= \. (k/offset-char text offset)) (skip-digits text (k/+ offset 1) 10) offset)
        c (k/offset-char text offset)]
    (or (nil? c)
        (and (or (k/= c \e) (k/= c \E))
             (digits-from? text (after-sign text (k/+ offset 1)) 10)))))

(defn- without-suffix [text]
  (k/offset-slice text 0 (k/- (k/text-size text) 1)))

(defn- short-integer
  "The value of text if that is just a few decimal digits, perhaps after a minus sign. Otherwise nil."
  [text]
  (let [size (k/text-size text)
        start (if (k/= 45 (k/unit-at text 0)) 1 0)]
    (when (and (k/< start size) (k/< size 16) (or (k/> (k/unit-at text start) 48) (k/= size 1)))
      (loop [offset start, n 0]
        (if-let [unit (k/unit-at text offset)]
          (when (and (k/>= unit 48) (k/<= unit 57))
            (recur (k/+ offset 1) (k/+ (k/* n 10) (k/- unit 48))))
          (if (k/= start 0) n (k/- 0 n)))))))

(defn- parse-number
  "The number that a token stands for. The token starts with a digit, perhaps after a sign."
  [text]
  (or (short-integer text) (parse-any-number text)))

(defn- parse-any-number [text]
  (let [start (after-sign text 0)
        end (skip-digits text start 10)
        c (k/offset-char text end)]
    (or (cond
          (nil? c) (plain-integer text start)
          (or (k/= c \r) (k/= c \R)) (radix-integer text start end)
          (k/= c \/) (when (digits-from? text (k/+ end 1) 10)
                       (/ (integer-from (k/offset-slice text 0 end) start 10)
                          (integer-from (text-from text (k/+ end 1)) 0 10)))
          (k/suffix? "N" text) (when-let [n (plain-integer (without-suffix text) start)]
                                 (bigint n))
          (k/suffix? "M" text) (when (decimal-tail? (without-suffix text) end)
                                 (bigdec (without-suffix text)))
          (decimal-tail? text end) (Double/parseDouble text)
          :else (plain-integer text start))
        (throw (NumberFormatException. (k/concat "Invalid number: " text))))))
