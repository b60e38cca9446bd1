;; Run by JVM Clojure, this prints core/jvm/packages.txt.
(require '[clojure.string :as string])
(import '(java.net URI) '(java.nio.file Files FileSystems FileVisitOption) '(java.util.zip ZipFile))

(def jdk-files
  (let [modules (.getPath (FileSystems/getFileSystem (URI. "jrt:/")) "/modules" (make-array String 0))]
    (for [path (stream-seq! (Files/walk modules (make-array FileVisitOption 0)))]
      (string/replace-first (str path) #"^/modules/[^/]+/" ""))))

(def clojure-files
  (let [jar (-> clojure.lang.RT .getProtectionDomain .getCodeSource .getLocation .getPath)]
    (map str (enumeration-seq (.entries (ZipFile. jar))))))

(println "# The outermost classes of the packages that only the JDK or Clojure can add to, from scripts/jvm-names/packages.clj.")
(doseq [[package files] (->> (concat jdk-files clojure-files)
                             (keep #(re-matches #"(java/.*|clojure/lang)/(\w+)\.class" %))
                             (group-by second)
                             (sort-by key))]
  (apply println (string/replace package "/" ".") (sort (map peek files))))
(println "# Those that every namespace imports.")
(apply println "imported" (sort (keys clojure.lang.RT/DEFAULT_IMPORTS)))
