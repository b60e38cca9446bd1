(ns clojure.core
  (:require [jolt.reader :as reader]))

(def ^:dynamic ^:settable *read-eval*
  "When false, read and read-string reject record literals and #=. When :unknown, they reject everything."
  true)

(def ^:dynamic *suppress-read*
  "When true, read and read-string give a tagged-literal for each tag, and call no reader function."
  nil)

(defn ^:reads-names ^:unrepeatable read
  "The next form from a PushbackReader, by default *in*. The options are :eof, the value at the end of the input
  (without it, that is an error); :read-cond, :allow or :preserve; and :features, a set of more features to turn on."
  ([] (read *in*))
  ([stream] (read {} stream))
  ([options stream] (reader/read-code nil stream options))
  ([stream eof-error? eof-value] (read (if eof-error? {} {:eof eof-value}) stream))
  ([stream eof-error? eof-value _recursive?] (read stream eof-error? eof-value)))

(defn ^:pure ^:dispatches ^:reads-names read-string
  "The first form in the string s. The options are those of read. For data from elsewhere, use clojure.edn."
  ([s]
   (or (when (and (k/string? s) (k/not (k/= *read-eval* :unknown))) (reader/short-integer s))
       (read-string {} s)))
  ([options s] (reader/read-code (as-string s) nil options)))

;; Keeps the characters that were read from source and not given back.
(defclass jolt.RecordingReader [source characters] []
  (read [_]
    (let [code (.read source)]
      (when (k/>= code 0) (k/apush characters (k/code-char code)))
      code))
  (unread [_ code]
    (k/apop characters)
    (.unread source code)))

(defn ^:reads-names read+string
  "Like read, but returns a vector of the form and the text that it was read from, trimmed."
  ([] (read+string *in*))
  ([stream] (read+string {} stream))
  ([options stream]
   (let [characters (k/array)
         form (read options (RecordingReader. stream characters))]
     [form (.trim (k/join-text characters ""))]))
  ([stream eof-error? eof-value] (read+string (if eof-error? {} {:eof eof-value}) stream))
  ([stream eof-error? eof-value _recursive?] (read+string stream eof-error? eof-value)))
