;; The parts of the JVM's compiler and reader that libraries reach into.
(ns clojure.core
  (:require [jolt.reader :as reader]))

(defclass clojure.lang.Compiler [] [])

(def Compiler/specials (zipmap special-symbols (repeat nil)))
(def Compiler/CHAR_MAP
  (into {} (keep #(some->> (munged-spelling %) (vector %))) (map char (range 128))))

(defn Compiler/munge [s] (munge (as-string s)))

(defn Compiler/demunge [s]
  (let [spellings (cons [\/ "$"] (sort-by (comp - count val) Compiler/CHAR_MAP))]
    (loop [buffer (k/buffer) index 0]
      (if (< index (.length s))
        (let [[c spelling] (some #(when (.startsWith s (second %) index) %) spellings)]
          (recur (k/buffer-push buffer (or c (k/char-at s index))) (+ index (if c (count spelling) 1))))
        (k/buffer-text buffer)))))

(defn ^{:compiler :evaluates} Compiler/eval [form] (eval form))

(defn RT/nextID [] (parse-long (name (gensym ""))))

(def ^:dynamic ^:settable RT/checkSpecAsserts (= "true" (System/getProperty "clojure.spec.check-asserts")))

;; Reads the rest of a string literal, whose opening quote has been consumed.
(defclass clojure.lang.LispReader$StringReader [] [AFn]
  (invoke [_ stream _quote _options _pending]
    (reader/read-escaped-string (FormReader. nil 0 stream nil nil false))))
