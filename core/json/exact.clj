(ns cheshire.exact
  "Reads JSON that must have nothing after its one value."
  (:require [cheshire.core :as json]
            [cheshire.parse :as parse]))

(defn- only-value [s key-fn array-fn lazy?]
  (when s
    (let [in (json/string-input s key-fn array-fn)
          value (parse/read-document in lazy?)]
      (when (seq? value) (dorun value))
      (when (parse/next-unit in)
        (parse/fail in IllegalArgumentException "Invalid JSON, expected exactly one value but found more"))
      value)))

(defn parse-string
  "Like cheshire.core/parse-string, but throws if text follows the value."
  ([s] (parse-string s nil nil))
  ([s key-fn] (parse-string s key-fn nil))
  ([s key-fn array-fn] (only-value s key-fn array-fn true)))

(defn parse-string-strict
  "Like cheshire.core/parse-string-strict, but throws if text follows the value."
  ([s] (parse-string-strict s nil nil))
  ([s key-fn] (parse-string-strict s key-fn nil))
  ([s key-fn array-fn] (only-value s key-fn array-fn false)))

(def decode "Another name for parse-string." parse-string)
(def decode-strict "Another name for parse-string-strict." parse-string-strict)
