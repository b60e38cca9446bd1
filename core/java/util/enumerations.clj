;; Enumeration, StringTokenizer, and what every Iterator and Iterable can do.
(ns clojure.core)

(extend-class Iterator
  (remove [_] (throw (UnsupportedOperationException. "remove")))
  (forEachRemaining [this action] (reduce-iterator (fn [_ x] (action x) nil) nil this)))

(extend-class Iterable
  (forEach [this action] (.forEachRemaining (.iterator this) action)))

(definterface java.util.Enumeration []
  (asIterator [this] (PullIterator. (fn [] (if (.hasMoreElements this) (.nextElement this) drained)) nil)))

(defclass jolt.IteratorEnumeration [source] [Enumeration]
  (hasMoreElements [_] (.hasNext source))
  (nextElement [_] (.next source)))

(defn Collections/enumeration [coll] (IteratorEnumeration. (.iterator coll)))
(defn Collections/emptyEnumeration [] (Collections/enumeration []))
(defn Collections/emptyIterator [] (.iterator []))
(defn Collections/list [enumeration] (ArrayList. (vec (enumeration-seq enumeration))))

(defn- delimiter-at? [^StringTokenizer tokenizer offset]
  (if (k/offset-of (.-delimiters tokenizer) (k/offset-char (.-text tokenizer) offset) 0) true false))

(defn- run-end
  "The offset where a run ends of delimiters, or of other characters."
  [^StringTokenizer tokenizer offset delimiters?]
  (let [text (.-text tokenizer)]
    (if (and (k/< offset (k/text-size text)) (k/= delimiters? (delimiter-at? tokenizer offset)))
      (recur tokenizer (k/offset-after text offset) delimiters?)
      offset)))

(defn- token-start [^StringTokenizer tokenizer]
  (if (.-delimiters-too? tokenizer) (.-offset tokenizer) (run-end tokenizer (.-offset tokenizer) true)))

(defclass java.util.StringTokenizer [text delimiters delimiters-too? offset] [Enumeration]
  (hasMoreTokens [this] (k/< (token-start this) (k/text-size text)))
  (nextToken [this]
    (let [start (token-start this)]
      (set! offset start)
      (when (k/= start (k/text-size text)) (throw-no-element))
      (set! offset (if (delimiter-at? this start) (k/offset-after text start) (run-end this start false)))
      (k/offset-slice text start offset)))
  (nextToken [this new-delimiters]
    (set! delimiters (as-string new-delimiters))
    (.nextToken this))
  (countTokens [this] (count (enumeration-seq (k/aclone this))))
  (hasMoreElements [this] (.hasMoreTokens this))
  (nextElement [this] (.nextToken this)))

(defn StringTokenizer/new
  ([text] (StringTokenizer/new text " \t\n\r\f"))
  ([text delimiters] (StringTokenizer/new text delimiters false))
  ([text delimiters delimiters-too?] (k/make StringTokenizer (as-string text) (as-string delimiters) delimiters-too? 0)))
