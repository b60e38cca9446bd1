;; Macros call these functions, so they and what they call use only the basic macros.
(ns clojure.core)

(defn- object-text [x]
  (cond
    (k/= x nil) ""
    (k/keyword? x) (keyword-literal x)
    (k/= x true) "true"
    (k/= x false) "false"
    :else (.toString x)))

(defn- ^:rare host-double-text [x]
  (raw-double-text x))

(def ^:private char-texts (k/table))

(defn- new-char-text [c]
  (let [text (k/concat c)]
    (when (k/< (k/text-size c) 2) (k/table-put char-texts c text))
    text))

(defn ^{:returns :string} str
  "The text of each argument, joined. nil gives no text."
  ([] "")
  ([x]
   (cond
     (k/number? x) (if (k/narrow? x) (k/integer-text x) (host-double-text x))
     (k/string? x) x
     (k/char? x) (or (k/table-get char-texts x) (new-char-text x))
     :else (object-text x)))
  ([x & more]
   (k/buffer-text (reduce push-text (push-text (k/buffer) x) more))))

(defn- push-text [buffer x]
  (cond
    (k/text? x) (k/buffer-push buffer x)
    (k/narrow? x) (k/buffer-push-integer buffer x)
    :else (k/buffer-push buffer (str x))))

(defn- ^{:returns :string} as-string [x]
  (if (k/string? x) x (throw-wrong-kind x "java.lang.String")))

(defn- as-index
  "Any number as a narrow long."
  [x]
  (cond
    (k/narrow? x) x
    (instance? Number x) (.intValue x)
    :else (throw-wrong-kind x "java.lang.Number")))

(defn- check-text-range [start end length]
  (when (or (k/< start 0) (k/> start end) (k/> end length))
    (throw (StringIndexOutOfBoundsException.
            (k/concat "begin " (str start) ", end " (str end) ", length " (str length))))))

(defn ^{:returns :string} subs
  "The part of the string s from index start up to end, or up to its end."
  ([s start]
   (subs s start (k/text-length (as-string s))))
  ([s start end]
   (if (and (k/string? s) (k/index? end (k/+ (k/text-length s) 1)) (k/index? start (k/+ end 1)))
     (k/substring s start end)
     (let [start (as-index start)
           end (as-index end)]
       (check-text-range start end (k/text-length (as-string s)))
       (k/substring s start end)))))
