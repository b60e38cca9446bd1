;; Unicode's four normal forms (UAX 15).
(ns jolt.unicode)

(defn- decode-lists
  "Calls (add table code codes) for each entry, and returns the raw table."
  [data add]
  (let [numbers (decode data)]
    (loop [table (k/table), index 0, code 0]
      (if (k/< index (k/alength numbers))
        (let [code (k/+ code (k/aget numbers index))
              end (k/+ (k/+ index 2) (k/aget numbers (k/+ index 1)))]
          (recur (add table code (k/aslice numbers (k/+ index 2) end)) end code))
        table))))

(defn- put-list [table code codes]
  (k/table-put table code codes))

(defn- pair-key [start mark]
  (k/+ (k/* start 0x200000) mark))

(def ^:private pairs (decode-lists pair-data put-list))
(def ^:private excluded (decode-lists excluded-data put-list))
(def ^:private compatibilities (decode-lists compatibility-data put-list))
(def ^:private mark-ranks (decode-lists mark-data (fn [table code codes] (k/table-put table code (k/aget codes 0)))))

(def ^:private composites
  (decode-lists pair-data (fn [table code codes] (k/table-put table (pair-key (k/aget codes 0) (k/aget codes 1)) code))))

(defn- mark-rank [code]
  (or (k/table-get mark-ranks code) 0))

(defn- syllable-parts
  "A Hangul syllable is a leading consonant, a vowel and perhaps a trailing consonant."
  [code]
  (when (within? code 0xAC00 0xD7A3)
    (let [index (k/- code 0xAC00)
          trailing (k/mod index 28)]
      (if (k/> trailing 0)
        (k/array (k/- code trailing) (k/+ 0x11A7 trailing))
        (k/array (k/+ 0x1100 (k/div index 588)) (k/+ 0x1161 (k/div (k/mod index 588) 28)))))))

(defn- push-decomposed [codes code compatible?]
  (if-let [parts (when (k/>= code 128)
                   (or (when compatible? (k/table-get compatibilities code))
                       (k/table-get pairs code) (k/table-get excluded code) (syllable-parts code)))]
    (dotimes [index (k/alength parts)]
      (push-decomposed codes (k/aget parts index) false))
    (k/apush codes code)))

(defn- order-marks!
  "Sorts each run of marks by rank."
  [codes]
  (loop [start 0, end 0]
    (when (k/< start (k/alength codes))
      (if (k/table-at mark-ranks (k/at codes end))
        (recur start (k/+ end 1))
        (do (when (k/> (k/- end start) 1)
              (reduce (fn [at code] (k/aset codes at code) (k/+ at 1))
                      start (sort-by mark-rank (clojure.core/array->vector (k/aslice codes start end)))))
            (recur (k/+ end 1) (k/+ end 1))))))
  codes)

(defn- composite [start code]
  (cond
    (and (within? start 0x1100 0x1112) (within? code 0x1161 0x1175))
    (k/+ 0xAC00 (k/* 28 (k/+ (k/* 21 (k/- start 0x1100)) (k/- code 0x1161))))

    (and (within? start 0xAC00 0xD7A3) (k/= 0 (k/mod (k/- start 0xAC00) 28)) (within? code 0x11A8 0x11C2))
    (k/+ start (k/- code 0x11A7))

    :else (k/table-get composites (pair-key start code))))

(defn- composed
  "starter is the index in result of the last code that is no mark, and blocking the rank of the last mark after it."
  [codes]
  (loop [result (k/array), index 0, starter nil, blocking -1]
    (if-let [code (k/at codes index)]
      (let [rank (mark-rank code)
            joined (when (and starter (k/>= code 128) (k/< blocking rank)) (composite (k/aget result starter) code))]
        (cond
          joined (recur (k/aset result starter joined) (k/+ index 1) starter blocking)
          (k/> rank 0) (recur (k/apush result code) (k/+ index 1) starter rank)
          :else (recur (k/apush result code) (k/+ index 1) (k/- (k/alength result) 1) -1)))
      result)))

(defclass java.text.Normalizer$Form [label position] [Comparable]
  (name [_] label)
  (toString [_] label)
  (ordinal [_] position)
  (compareTo [_ other] (k/- position (.ordinal other))))

(def Normalizer$Form/NFD (Normalizer$Form. "NFD" 0))
(def Normalizer$Form/NFC (Normalizer$Form. "NFC" 1))
(def Normalizer$Form/NFKD (Normalizer$Form. "NFKD" 2))
(def Normalizer$Form/NFKC (Normalizer$Form. "NFKC" 3))

(defn Normalizer$Form/values []
  (into-array [Normalizer$Form/NFD Normalizer$Form/NFC Normalizer$Form/NFKD Normalizer$Form/NFKC]))

(defn Normalizer$Form/valueOf [name]
  (or (first (filter (fn [form] (k/= name (.name form))) (Normalizer$Form/values)))
      (throw (IllegalArgumentException. (str "No enum constant java.text.Normalizer.Form." name)))))

(defclass java.text.Normalizer [] [])

(defn Normalizer/normalize [input form]
  (let [s (jolt.text/text-of input)
        position (.ordinal (clojure.core/expect-instance Normalizer$Form form))]
    (if (k/ascii? s)
      s
      (let [original (jolt.text/code-points s)
            codes (k/array)]
        (dotimes [index (k/alength original)]
          (push-decomposed codes (k/aget original index) (k/>= position 2)))
        (order-marks! codes)
        (k/join-text (clojure.core/convert-items! (if (odd? position) (composed codes) codes) (fn [code] (k/code-char code))) "")))))

(defn Normalizer/isNormalized [input form]
  (k/= (jolt.text/text-of input) (Normalizer/normalize input form)))
