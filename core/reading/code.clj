;; The syntax that only code has.
(ns jolt.reader)

(def ^:private token-stops (char-table "\";@^`~()[]{}\\"))

;; parameters maps a position, or :rest, to its symbol inside #(…).
(defclass jolt.reader.CodeReader [parameters] [FormReader]
  (readToken [this initial] (read-until this initial token-stops))
  (readNumber [this initial] (parse-number (read-until this initial macro-characters)))
  (readList [this]
    (if (instance? LineNumberingPushbackReader stream)
      (let [position {:line (box-int (.getLineNumber stream)) :column (box-int (k/- (.getColumnNumber stream) 1))}
            form (read-list this)]
        (if (seq form) (with-meta form position) form))
      (read-list this)))
  (unusualName [this token]
    (if (k/prefix? ":" token) (auto-keyword this token) (array-class-symbol token)))
  (readOther [this c]
    (case c
      \' (list 'quote (read-form this))
      \@ (list 'clojure.core/deref (read-form this))
      \` (syntax-quote (read-form this) (k/table))
      \~ (if (skip-char? this \@)
           (list 'clojure.core/unquote-splicing (read-form this))
           (list 'clojure.core/unquote (read-form this)))
      \% (if parameters (read-parameter this) (read-atom this c))))
  (readDispatch [this c]
    (case c
      \' (list 'var (read-form this))
      \" (read-regex this)
      \( (read-function this)
      \? (read-conditional this)
      \! (do (skip-line this) nothing)
      \= (read-constructed this)
      (read-tagged this c)))
  (mapNamespace [this]
    (cond
      (not (skip-char? this \:)) (read-map-namespace this)
      (let [c (peek-char this)] (or (nil? c) (k/= c \{) (blank? c))) (current-label)
      :else (let [alias (read-map-namespace this)]
              (or (aliased-namespace alias) (fail "Unknown auto-resolved namespace alias: " alias)))))
  (metadataMap [_ annotation]
    (if (vector? annotation)
      {:param-tags annotation}
      (reject "Metadata must be Symbol,Keyword,String,Vector or Map")))
  (applyTag [_ tag form]
    (cond
      (or skipping *suppress-read*) (tagged-literal tag form)
      (k/offset-of (name tag) "." 0) (construct-record tag form)
      :else (apply-data-reader tag form *data-readers* *default-data-reader-fn*))))

(defn- skip-char?
  "Consumes the next character if it is expected."
  [reader expected]
  (let [c (next-char reader)]
    (or (k/= c expected) (do (unread-char reader c) false))))

(defn- aliased-namespace [alias]
  (k/ns-get (current-label) :aliases alias))

(defn- auto-keyword [^FormReader reader token]
  (when (and (k/prefix? "::" token) (well-formed-name? token))
    (let [written (symbol (text-from token 2))
          alias (namespace written)]
      (when-let [ns-name (if alias
                           (or (aliased-namespace alias) (and (.-skipping reader) alias))
                           (current-label))]
        (keyword ns-name (name written))))))

(defn- array-class-symbol [token]
  (let [dimensions (last-segment token)]
    (when (and (k/= 1 (k/text-size dimensions))
               (k/> (or (digit-in (k/offset-char dimensions 0) 10) 0) 0)
               (not (k/prefix? "/" token)))
      (symbol token))))

(defn- read-regex [reader]
  (loop [buffer (k/buffer) escaped? false]
    (let [c (or (next-char reader) (fail "EOF while reading regex"))]
      (if (and (k/= c \") (not escaped?))
        (re-pattern (k/buffer-text buffer))
        (recur (k/buffer-push buffer c) (and (k/= c \\) (not escaped?)))))))

(defn- parameter-symbol [^CodeReader reader position]
  (or (get (.-parameters reader) position)
      (let [generated (symbol (str (gensym (if (k/= position :rest) "rest__" (str "p" position "__"))) "#"))]
        (set! (.-parameters reader) (assoc (.-parameters reader) position generated))
        generated)))

(defn- read-parameter [reader]
  (let [token (.readToken reader \%)]
    (parameter-symbol reader (cond
                               (k/= token "%") 1
                               (k/= token "%&") :rest
                               :else (or (integer-from token 1 10)
                                         (throw (IllegalStateException. "arg literal must be %, %& or %integer")))))))

(defn- read-function [^CodeReader reader]
  (when (.-parameters reader)
    (throw (IllegalStateException. "Nested #()s are not allowed")))
  (set! (.-parameters reader) {})
  (let [body (read-list reader)
        used (.-parameters reader)
        arity (reduce max 0 (keys (dissoc used :rest)))
        fixed (mapv #(parameter-symbol reader (inc %)) (range arity))]
    (set! (.-parameters reader) nil)
    (list 'fn* (if (:rest used) (conj fixed '& (:rest used)) fixed) body)))

(defn- read-skipping
  "Calls (read reader \\)) with tags left unapplied."
  [^FormReader reader read]
  (let [was-skipping (.-skipping reader)]
    (set! (.-skipping reader) true)
    (let [result (read reader \))]
      (set! (.-skipping reader) was-skipping)
      result)))

(defn- feature-on? [^FormReader reader feature]
  (cond
    (or (k/= feature :else) (k/= feature :none)) (fail "Feature name " feature " is reserved.")
    (not (keyword? feature)) (fail "Feature should be a keyword: " feature)
    :else (or (k/= feature :jolt) (k/= feature :clj) (k/= feature :default)
              (contains? (:features (.-options reader)) feature))))

(defn- read-chosen-branch [reader]
  (loop []
    (let [feature (read-next reader \))]
      (cond
        (k/= feature finished) nothing
        (feature-on? reader feature) (let [form (read-next reader \))]
                                       (when (k/= form finished)
                                         (fail "read-cond requires an even number of forms."))
                                       (read-skipping reader read-items)
                                       form)
        (k/= finished (read-skipping reader read-next)) nothing
        :else (recur)))))

(defn- splice [^FormReader reader forms]
  (cond
    (not (instance? List forms)) (fail "Spliced form list in read-cond-splicing must implement java.util.List")
    (nil? (.-pending reader)) (fail "Reader conditional splicing not allowed at the top level.")
    :else (doseq [form (reverse forms)]
            (k/apush (.-pending reader) form)))
  nothing)

(defn- read-conditional [^FormReader reader]
  (let [mode (:read-cond (.-options reader))
        splicing? (skip-char? reader \@)
        outer-pending (.-pending reader)]
    (cond
      (not (or (k/= mode :allow) (k/= mode :preserve))) (fail "Conditional read not allowed")
      (not (k/= \( (next-nonblank reader))) (fail "read-cond body must be a list")
      (k/= mode :preserve) (reader-conditional (array->list (read-skipping reader read-items)) splicing?)
      :else (let [form (do (allow-splices reader) (read-chosen-branch reader))]
              (set! (.-pending reader) outer-pending)
              (if (and splicing? (not (k/= form nothing))) (splice reader form) form)))))

(defn- read-code [text stream options]
  (when (k/= *read-eval* :unknown)
    (fail "Reading disallowed - *read-eval* bound to :unknown"))
  (let [eof (get options :eof :eofthrow)]
    (read-top-level (CodeReader. text 0 stream options nil false nil) (k/= eof :eofthrow) eof)))
