;; The streams that text gives.
(ns clojure.core
  (:require [jolt.text :as text]))

(defn- line-stream
  "A stream of the lines that a reader has left. Closing it leaves the reader open."
  [reader]
  (pull->stream ObjectPipeline
                (fn [] (or (try (.readLine reader) (catch IOException e (throw (UncheckedIOException. e)))) drained))))

(extend-class BufferedReader
  (lines [this] (line-stream this)))

(extend-class String
  (lines [this] (line-stream (StringReader. this))))

(extend-class CharSequence
  (chars [this] (coll->stream IntPipeline (mapv int (.toString this))))
  (codePoints [this] (coll->stream IntPipeline (array->vector (text/code-points (.toString this))))))

(extend-class Pattern
  (splitAsStream [this input] (coll->stream ObjectPipeline (array->vector (.splitText this (text/text-of input) 0))))
  (asPredicate [this] (Lambda. (fn [s] (re-find this s))))
  (asMatchPredicate [this] (Lambda. (fn [s] (re-matches this s)))))

(extend-class Matcher
  (results [this] (pull->stream ObjectPipeline (fn [] (if (.find this) (.toMatchResult this) drained)))))
