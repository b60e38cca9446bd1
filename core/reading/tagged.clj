;; Tags, and the values that stand for syntax that was read but not applied.
(ns clojure.core)

(def default-data-readers
  "The reader functions of the built-in tags, #inst and #uuid."
  {'uuid read-uuid 'inst read-instant})

(def ^:dynamic ^:settable ^{:setting :library} *data-readers*
  "A map from tag symbols to functions, which read and read-string call on the form after the tag."
  {})

(def ^:dynamic ^:settable ^{:setting :library} *default-data-reader-fn*
  "nil, or a function of a tag and a form, for the tags that have no reader."
  nil)

(defclass clojure.lang.TaggedLiteral [tag form] [ILookup]
  (valAt [this key] (.valAt this key nil))
  (valAt [_ key missing] (cond (k/= key :tag) tag (k/= key :form) form :else missing))
  (equals [_ other] (and (instance? TaggedLiteral other) (= tag (:tag other)) (= form (:form other))))
  (hashCode [_] (wrap-int (k/+ (k/* 31 (host-hash-code tag)) (host-hash-code form))))
  (printTo [_ writer]
    (print-labelled "#" tag writer)
    (print-labelled " " form writer)))

(defn tagged-literal
  "The data form of #tag form. Look up :tag and :form in it."
  [tag form]
  (TaggedLiteral. tag form))

(defn tagged-literal?
  "True for a value made by tagged-literal."
  [x]
  (instance? TaggedLiteral x))

(defclass clojure.lang.ReaderConditional [form splicing] [ILookup]
  (valAt [this key] (.valAt this key nil))
  (valAt [_ key missing] (cond (k/= key :form) form (k/= key :splicing?) splicing :else missing))
  (equals [_ other] (and (instance? ReaderConditional other) (= form (:form other)) (= splicing (:splicing? other))))
  (hashCode [_] (wrap-int (k/+ (k/* 31 (host-hash-code form)) (host-hash-code splicing))))
  (printTo [_ writer] (print-labelled (if splicing "#?@" "#?") form writer)))

(defn reader-conditional
  "The data form of #?form, or of #?@form. Look up :form and :splicing? in it."
  [form splicing?]
  (ReaderConditional. form splicing?))

(defn reader-conditional?
  "True for a value made by reader-conditional."
  [x]
  (instance? ReaderConditional x))

(def ^{:doc "Unbound. It heads what ~form reads as outside a syntax quote."} unquote)

(def ^{:doc "Unbound. It heads what ~@form reads as outside a syntax quote."} unquote-splicing)
