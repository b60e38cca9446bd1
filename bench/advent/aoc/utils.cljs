(ns aoc.utils
  "Stands in on nbb for the helpers of advent-of-cljc, which need libraries that nbb lacks."
  (:require [clojure.edn :as edn]
            [cljs.test]
            [goog.string :as gstring]
            [goog.string.format]))

(defmacro deftest [test-name & body]
  `(cljs.test/deftest ~test-name ~@body))

(def format gstring/format)
(def read-string edn/read-string)
(defn parse-int [text] (js/parseInt text 10))
(defn parse-float [text] (js/parseFloat text))

(defn count' [items]
  (reduce (fn [total _] (inc total)) 0 items))

(defn nth'
  ([items index] (nth' items index nil))
  ([items index default] (transduce (drop index) (fn ([found] found) ([_ item] (reduced item))) default items)))

(defn some' [wanted? items]
  (reduce (fn [_ item] (if (wanted? item) (reduced item) nil)) nil items))

(defn fixed-point [step start]
  (let [following (step start)]
    (if (= start following) start (recur step following))))

(defn map-vals [f m]
  (update-vals m f))
