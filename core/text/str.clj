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

(defn ^:pure ^{:returns :string} str
  "The text of each argument, joined. nil gives no text."
  {:fast-paths [(quick-str several)]
   :types [([& _] string)]
   :sees :digits}
  ([] "")
  ([x]
   (cond
     (k/number? x) (if (k/narrow? x) (k/integer-text x) (host-double-text x))
     (k/string? x) x
     :else (or (k/table-at char-texts x) (if (k/char? x) (new-char-text x) (object-text x)))))
  ([x y] (k/concat (text-part x) (text-part y)))
  ([x y z] (k/concat (text-part x) (text-part y) (text-part z)))
  ([x y z w] (k/concat (text-part x) (text-part y) (text-part z) (text-part w)))
  ([x y z w & more]
   (k/buffer-text (push-texts (k/buffer-push (k/buffer) (text-part x) (text-part y) (text-part z) (text-part w)) more))))

(defn- ^:inline text-part
  "The text of x as a string or a character."
  [x]
  (if (k/text? x) x (str x)))

(defn- push-texts [buffer coll]
  (loop [items coll]
    (cond
      (instance? PersistentList items) (let [x (.-head ^PersistentList items)]
                                         (k/buffer-push buffer (text-part x))
                                         (recur (.-tail ^PersistentList items)))
      (instance? StringSeq items) (k/buffer-push buffer (.remainingText items))
      :else (push-each-text buffer items))))

(defn- push-each-text [buffer coll]
  (loop [items (seq coll)]
    (if items
      (let [x (first items)]
        (k/buffer-push buffer (text-part x))
        (recur (next items)))
      buffer)))

(defn- to-texts!
  "Replaces each item of a raw array by its text-part."
  [parts]
  (let [size (k/alength parts)]
    (loop [index 0]
      (if (k/< index size)
        (let [x (k/aget parts index)]
          (when-not (k/text? x) (k/aset parts index (str x)))
          (recur (k/+ index 1)))
        parts))))

(defn- ^:pure ^{:returns :string} joined-text
  "What (apply str coll) gives. That realizes three items before it makes text of any."
  [coll]
  (let [coll (take-over (k/forward coll))]
    (if (instance? PersistentVector coll)
      (k/join-text (to-texts! (copy-items coll)) "")
      (let [s (open-seq coll)]
        (if-let [items (all-at-hand s)]
          (k/join-text (to-texts! items) "")
          (if (instance? StringSeq s)
            (.remainingText s)
            (do (when (instance? GrowingSeq s) (skip-items 2 s))
                (k/buffer-text (push-texts (k/buffer) s)))))))))

(defn- ^{:pure :scalar} add-text!
  "Appends an item to a raw array. It becomes text when joined-text would make it so."
  [parts x]
  (if (k/> (k/alength parts) 2)
    (append! parts (text-part x))
    (when (k/= (k/alength (append! parts x)) 3) (to-texts! parts)))
  nil)

(defn- ^:template text-of-pipeline [coll]
  (if (k/lazy-effects?)
    (let [parts (k/array)]
      (each-item! (fn [x] (add-text! parts x)) coll)
      (joined-text (array->vector parts)))
    (let [buffer (k/buffer)]
      (each-item! (fn [x] (k/buffer-push buffer (if (k/text? x) x (str x)))) coll)
      (k/buffer-text buffer))))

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

(defn ^:numeric ^{:returns :string} subs
  "The part of the string s from index start up to end, or up to its end."
  {:types [([& _] string)]
   :sees [:object :value]}
  ([s start]
   (or (when (k/string? s) (k/substring s start nil))
       (checked-substring s start (k/text-length (as-string s)))))
  ([s start end]
   (or (when (and end (k/string? s)) (k/substring s start end))
       (checked-substring s start end))))

(defn- ^:rare checked-substring [s start end]
  (let [start (as-index start)
        end (as-index end)]
    (check-text-range start end (k/text-length (as-string s)))
    (k/substring s start end)))
