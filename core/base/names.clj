;; Symbols and keywords.
(ns clojure.core)

(defn- qualified-text [ns name]
  (if ns (k/concat ns "/" name) name))

(defn- separator-offset [text]
  (if (k/= text "/") nil (k/offset-of text "/" 0)))

(defn- text-namespace [text]
  (when-let [slash (separator-offset text)]
    (k/offset-slice text 0 slash)))

(defn- text-name [text]
  (let [slash (separator-offset text)]
    (if slash (k/offset-slice text (k/+ slash 1) (k/text-size text)) text)))

(defn- compare-names [a b]
  (let [ns-a (.getNamespace a), ns-b (.getNamespace b)]
    (cond
      (k/= ns-a ns-b) (.compareTo (.getName a) (.getName b))
      (nil? ns-a) -1
      (nil? ns-b) 1
      :else (.compareTo ns-a ns-b))))

(defclass clojure.lang.Symbol [meta ns name] [AFn IObj Named IHashEq Comparable Serializable]
  (meta [_] meta)
  (withMeta [_ m] (k/make Symbol m ns name))
  (getNamespace [_] ns)
  (getName [_] name)
  (toString [_] (qualified-text ns name))
  (equals [this other] (same-symbol? this other))
  (hasheq [_] (hash-name ns name))
  (hashCode [_] (combine-hashes (.hashCode name) (host-hash-code ns)))
  (compareTo [this other]
    (if (instance? Symbol other) (compare-names this other) (throw-wrong-kind other "clojure.lang.Symbol")))
  (invoke [this m] (get m this))
  (invoke [this m default] (get m this default)))

(def ^:private keyword-parts (k/weak-table))

;; A keyword's first slash ends its namespace. So these noncharacters stand for any slash that comes before that.
(def ^:private early-slash "\uFDEF\uFDD0")

(defn- with-slashes [text] (when text (k/replace-text early-slash "/" text)))
(defn- without-slashes [text] (k/replace-text "/" early-slash text))

(defslots KeywordParts [ns name printed])

(defn- parts-of
  "A raw array of a keyword's namespace, name and printed text."
  [keyword]
  (or (k/table-get keyword-parts keyword)
      (let [text (k/keyword-text keyword)
            parts (k/array (with-slashes (text-namespace text)) (with-slashes (text-name text))
                           (k/concat ":" (with-slashes text)))]
        (k/table-put keyword-parts keyword parts)
        parts)))

(defn- ^{:returns :string} keyword-literal [keyword]
  (k/aget (or (k/table-get keyword-parts keyword) (parts-of keyword)) :KeywordParts/printed))

(extend-class Keyword
  (getNamespace [this] (k/aget (parts-of this) :KeywordParts/ns))
  (getName [this] (k/aget (parts-of this) :KeywordParts/name))
  (sym [this] (symbol this))
  (toString [this] (keyword-literal this))
  (hasheq [this] (keyword-variant (hash-name (.getNamespace this) (.getName this))))
  (hashCode [this] (keyword-variant (.hashCode (symbol this))))
  (compareTo [this other]
    (if (k/keyword? other) (compare-names this other) (throw-wrong-kind other "clojure.lang.Keyword")))
  (invoke [this m] (keyword-get m this))
  (invoke [this m default] (keyword-get m this default)))

(defn ^:inline ^{:returns :boolean} symbol? "True for a symbol." [x] (instance? Symbol x))
(defn ^:inline ^{:returns :boolean} keyword? "True for a keyword." [x] (k/keyword? x))

(defn ^:numeric ^{:returns :string} name
  "The name of a symbol or keyword, without its namespace. A string is its own name."
  [x]
  (cond
    (k/keyword? x) (k/aget (or (k/table-get keyword-parts x) (parts-of x)) :KeywordParts/name)
    (k/string? x) x
    (instance? Named x) (.getName x)
    :else (throw-wrong-kind x "clojure.lang.Named")))

(defn ^:numeric namespace
  "The namespace of a symbol or keyword as a string, or nil."
  [x]
  (if (instance? Named x) (.getNamespace x) (throw-wrong-kind x "clojure.lang.Named")))

(defn ^:numeric symbol
  "The symbol for a string, keyword, symbol or var, or for a namespace and a name."
  ([x]
   (cond
     (k/string? x) (if (k/offset-of x "/" 0)
                     (k/make Symbol nil (text-namespace x) (text-name x))
                     (k/make Symbol nil nil x))
     (symbol? x) x
     (k/keyword? x) (k/make Symbol nil (k/aget (parts-of x) :KeywordParts/ns) (k/aget (parts-of x) :KeywordParts/name))
     (instance? Var x) (.toSymbol x)
     :else (throw (IllegalArgumentException. (k/concat "cannot make a symbol from " (class-name x))))))
  ([ns name]
   (k/make Symbol nil (if (nil? ns) nil (as-string ns)) (as-string name))))

(defn ^:numeric keyword
  "The keyword for a string, symbol or keyword (nil for anything else), or for a namespace and a name."
  ([x]
   (cond
     (k/string? x) (k/keyword x)
     (k/keyword? x) x
     (symbol? x) (keyword (.-ns ^Symbol x) (.-name ^Symbol x))))
  ([ns name]
   (k/keyword (cond
                (some? ns) (k/concat (without-slashes (as-string ns)) "/" (as-string name))
                (k/= name "/") name
                :else (without-slashes (as-string name))))))

(defn find-keyword
  "Like keyword. Every keyword counts as already interned."
  ([x] (keyword x))
  ([ns name] (keyword ns name)))

(def ^:private gensym-counter (k/array 0))

(defn ^:unrepeatable gensym
  "A symbol that no other call returns."
  ([] (gensym "G__"))
  ([prefix]
   (let [n (k/+ (k/aget gensym-counter 0) 1)]
     (k/aset gensym-counter 0 n)
     (k/make Symbol nil nil (k/concat (if (k/string? prefix) prefix (str prefix)) (k/integer-text n))))))

(defn- merge-meta [x m]
  (vary-meta x merge m))

(defn- data-reader [tag]
  (if-let [reader (or (get *data-readers* tag) (get default-data-readers tag))]
    (fn [form] (reader form))
    (when-let [fallback *default-data-reader-fn*]
      (fn [form] (fallback tag form)))))
