(ns word-count
  "Prints the commonest words in the files named on the command line, or in a sample."
  (:require [clojure.string :as str]))

(def sample
  "How much wood would a woodchuck chuck if a woodchuck could chuck wood?
  As much wood as a woodchuck could chuck, if a woodchuck could chuck wood.")

(defn words
  "The words of a text, in lower case."
  [text]
  (re-seq #"\w+" (str/lower-case text)))

(defn commonest
  "The n entries with the highest counts. Ties are in alphabetical order."
  [n counts]
  (take n (sort-by (fn [[word total]] [(- total) word]) counts)))

(defn -main [& paths]
  (let [counts (frequencies (mapcat words (if paths (map slurp paths) [sample])))
        top (commonest 5 counts)
        width (reduce max 1 (map (comp count key) top))]
    (println (reduce + (vals counts)) "words," (count counts) "distinct")
    (doseq [[word total] top]
      (println (format (str "%-" width "s %4d  %s") word total (str/join (repeat (min total 60) "#")))))))
