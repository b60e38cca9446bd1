(ns clojure.edn
  "Reading data in the extensible data notation, with no evaluation."
  (:refer-clojure :exclude [read read-string])
  (:require [jolt.reader :as reader]))

(def ^:private token-stops (reader/char-table "\";^()[]{}\\@`~"))
(def ^:private number-stops (reader/char-table "\";^()[]{}\\#"))
(def ^:private code-only-characters (reader/char-table "@`~"))

(defn- read-token [^FormReader input initial]
  (let [token (reader/read-until input initial token-stops)
        following (if-let [text (.-text input)] (k/ascii-char text (.-offset input)) (reader/peek-char input))]
    (if (and following (k/table-get code-only-characters following))
      (reader/fail "Invalid constituent character: " following)
      token)))

(defclass jolt.reader.EdnReader [] [FormReader]
  (readToken [this initial] (read-token this initial))
  (readNumber [this initial] (reader/parse-number (reader/read-until this initial number-stops)))
  (readList [this] (reader/read-list this))
  (unusualName [_ _] nil)
  (readOther [this c]
    (if (k/table-get code-only-characters c)
      (reader/fail "Invalid leading character: " c)
      (reader/read-atom this c)))
  (readDispatch [this c]
    (if (or (k/> (k/char-code c) 127) (k/>= (or (digit-in c 36) 0) 10))
      (reader/read-tagged this c)
      (reader/fail "No dispatch macro for: " c)))
  (mapNamespace [this] (reader/read-map-namespace this))
  (metadataMap [_ _] (reader/reject "Metadata must be Symbol,Keyword,String or Map"))
  (applyTag [_ tag form] (reader/apply-data-reader tag form (:readers options) (:default options))))

(defn- read-from [text stream options]
  (reader/read-top-level (EdnReader. text 0 stream options nil false) (not (contains? options :eof)) (:eof options)))

(defn read
  "The next value from a PushbackReader, by default *in*. The options are :eof, the value at the end of the input
  (without it, that is an error); :readers, a map from tag to function; and :default, a function of a tag and a value."
  ([] (read *in*))
  ([stream] (read {} stream))
  ([options stream] (read-from nil stream options)))

(defn ^:pure ^:dispatches read-string
  "The first value in the string s, or nil if s is nil or holds none. The options are those of read."
  ([s] (or (when (k/string? s) (reader/short-integer s)) (read-string {:eof nil} s)))
  ([options s] (when s (read-from (as-string s) nil options))))
