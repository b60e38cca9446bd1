(ns clojure.java.io
  "Files, readers and writers. Only text is supported, in UTF-8.")

(defprotocol Coercions
  "Things that stand for a file."
  (as-file [x] "The File that x stands for."))

(extend-protocol Coercions
  nil
  (as-file [_] nil)
  String
  (as-file [path] (File. path))
  File
  (as-file [f] f))

(defn as-relative-path
  "The path of x as a string. Throws if it is absolute."
  [x]
  (let [f (as-file x)]
    (when (.isAbsolute f)
      (throw (IllegalArgumentException. (str f " is not a relative path"))))
    (.getPath f)))

(defn file
  "The File for a path. Each further argument is a path relative to the one before."
  ([arg] (as-file arg))
  ([parent child] (File. (as-file parent) (as-relative-path child)))
  ([parent child & more] (reduce file (file parent child) more)))

(defn reader
  "A BufferedReader on a file, path or reader."
  [x & {:as opts}]
  (open-reader x opts))

(defn writer
  "A BufferedWriter on a file, path or writer. With :append true, a file keeps its text."
  [x & {:as opts}]
  (open-writer x opts))

(defn delete-file
  "Deletes a file and returns true. If it cannot, returns silently when that is truthy, and otherwise throws."
  [f & [silently]]
  (or (.delete (file f))
      silently
      (throw (IOException. (str "Couldn't delete " f)))))

(defn make-parents
  "Creates the missing directories above the file that the arguments name, as for file."
  [f & more]
  (when-let [parent (.getParentFile (apply file f more))]
    (.mkdirs parent)))

(defn copy
  "Copies the text of a string, reader or File to a writer or File."
  [input output & {:as opts}]
  (let [text (cond
               (string? input) input
               (instance? Reader input) (.readRemaining input)
               :else (slurp (expect-instance File input) opts))]
    (if (instance? Writer output)
      (.write output text)
      (spit (expect-instance File output) text opts))))

(defn resource
  "The URL of a text file on the search path, for slurp or reader. Nil if there is none."
  ([n] (resource-url n (k/resource-text (as-string n))))
  ([n _loader] (resource n)))
