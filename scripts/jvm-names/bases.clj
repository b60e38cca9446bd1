;; Run by JVM Clojure, this prints core/jvm/bases.txt.
(require '[clojure.string :as string])
(import '(java.lang.reflect Modifier))

(defn public? [c] (Modifier/isPublic (.getModifiers c)))

(def outermost
  (for [line (string/split-lines (slurp "core/jvm/packages.txt"))
        :let [[package & names] (string/split line #" ")]
        :when (re-find #"^(java|clojure)\." package)
        label names]
    (Class/forName (str package "." label) false (clojure.lang.RT/baseLoader))))

(defn public-bases [c]
  (distinct (mapcat #(if (public? %) [%] (public-bases %)) (bases c))))

(defn names [classes] (string/join " " (map #(.getName %) classes)))

(println "# The public classes of the packages in packages.txt, from scripts/jvm-names/bases.clj.")
(println "# a superclass and interfaces | the classes that have just those")
(doseq [[own classes] (->> (filter public? outermost)
                           (mapcat #(cons % (sort-by str (filter public? (.getDeclaredClasses %)))))
                           (group-by (comp names public-bases))
                           (sort-by key))]
  (println (string/trim (str own " | " (names classes)))))
