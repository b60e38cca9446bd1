;; Run by JVM Clojure from the repository's root, this prints core/jvm/classes.txt.
(require '[clojure.java.io :as io] '[clojure.string :as string])
(import '(java.lang.reflect Modifier))

(def provided
  (set (for [file (file-seq (io/file "core"))
             :when (string/ends-with? (str file) ".clj")
             [_ label] (re-seq #"(?m)^\((?:defclass|definterface) (?:\^\{[^}]*\}\s+|\^\S+\s+)*((?:javax?|clojure|org)\.\S+)" (slurp file))
             :let [found (try (Class/forName label false (clojure.lang.RT/baseLoader)) (catch ClassNotFoundException _))]
             :when found]
         found)))

(defn static? [member] (Modifier/isStatic (.getModifiers member)))

(defn instance-members [c]
  (set (concat (for [m (.getMethods c) :when (not (static? m))] (str (.getName m) ":" (inc (.getParameterCount m))))
               (for [f (.getFields c) :when (not (static? f))] (str "-" (.getName f))))))

(defn static-members [c]
  (set (concat (for [m (.getMethods c) :when (static? m)] (str (.getName m) ":" (.getParameterCount m)))
               (for [f (.getFields c) :when (static? f)] (.getName f))
               (for [m (.getConstructors c)] (str "new:" (.getParameterCount m))))))

(println "# The public members of the JVM's classes that the library has, from scripts/jvm-names/classes.clj.")
(println "# class | its ancestors | instance members that no listed ancestor has | static members and constructors")
(doseq [c (sort-by #(.getName %) provided)
        :let [ancestors (filter #(Modifier/isPublic (.getModifiers %)) (supers c))
              inherited (set (mapcat instance-members (filter provided ancestors)))]]
  (println (string/join " | " (map #(string/join " " (sort %))
                                   [[(.getName c)]
                                    (map #(.getName %) ancestors)
                                    (remove inherited (instance-members c))
                                    (static-members c)]))))
