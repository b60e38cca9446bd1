;; Listing directories and walking trees, in the order of the names.
(ns clojure.core)

(defclass java.nio.file.FileVisitOption [] [Enum])
(defconstants FileVisitOption FOLLOW_LINKS)

(defclass java.nio.file.FileVisitResult [] [Enum])
(defconstants FileVisitResult CONTINUE TERMINATE SKIP_SUBTREE SKIP_SIBLINGS)

(defn- directory-entries [directory]
  (if-let [names (k/list-directory (system-name directory))]
    (mapv (fn [name] (.resolve directory name)) (array-seq names 0))
    (do (path-status directory true)
        (if (Files/isDirectory directory nil)
          (throw (AccessDeniedException. (str directory)))
          (throw (NotDirectoryException. (str directory)))))))

(definterface java.nio.file.DirectoryStream [Closeable Iterable])
(definterface java.nio.file.DirectoryStream$Filter []
  (invoke [this path] (.accept this path)))

;; entries is nil once they have been asked for.
(defclass jolt.DirectoryListing [entries] [DirectoryStream]
  (iterator [_]
    (let [given (or entries (throw (IllegalStateException. "Iterator already obtained, or directory stream is closed")))]
      (set! entries nil)
      (.iterator given)))
  (forEach [this f] (run! f this))
  (close [_] (set! entries nil)))

(defn Files/newDirectoryStream
  ([directory] (DirectoryListing. (directory-entries directory)))
  ([directory wanted]
   (let [wanted? (if (k/string? wanted)
                   (let [matcher (path-matcher (k/concat "glob:" wanted))] (fn [path] (.matches matcher (.getFileName path))))
                   wanted)]
     (DirectoryListing. (filterv wanted? (directory-entries directory))))))

(defn Files/list [directory]
  (coll->stream ObjectPipeline (directory-entries directory)))

(defn- inspect-entry
  "What a walk finds at a path: :attributes and, for a directory to enter, :entries; or else a :failure."
  [path follow-links? depth above]
  (try
    (let [attributes (path-attributes path (and follow-links? (Files/exists path nil)))]
      (cond
        (not (and (pos? depth) (.isDirectory attributes))) {:attributes attributes}
        (and follow-links? (some #{(.fileKey attributes)} above)) {:failure (FileSystemLoopException. (str path))}
        :else {:attributes attributes :entries (directory-entries path)}))
    (catch IOException e {:failure e})))

(defn- check-depth [depth]
  (when (neg? depth)
    (throw (IllegalArgumentException. "'maxDepth' is negative"))))

(definterface java.nio.file.FileVisitor [])

(defclass java.nio.file.SimpleFileVisitor [] [FileVisitor]
  (preVisitDirectory [_ _directory _attributes] FileVisitResult/CONTINUE)
  (visitFile [_ _file _attributes] FileVisitResult/CONTINUE)
  (visitFileFailed [_ _file failure] (throw failure))
  (postVisitDirectory [_ _directory failure] (if failure (throw failure) FileVisitResult/CONTINUE)))

(defn- visit-tree [visitor path follow-links? depth above]
  (let [{:keys [attributes entries failure]} (inspect-entry path follow-links? depth above)
        result (expect-instance FileVisitResult
                                (cond
                                  failure (.visitFileFailed visitor path failure)
                                  entries (.preVisitDirectory visitor path attributes)
                                  :else (.visitFile visitor path attributes)))]
    (if (and entries (k/= result FileVisitResult/CONTINUE))
      (let [above (cons (.fileKey attributes) above)
            stop (some (fn [entry]
                         (#{FileVisitResult/TERMINATE FileVisitResult/SKIP_SIBLINGS}
                          (visit-tree visitor entry follow-links? (dec depth) above)))
                       entries)]
        (if (k/= stop FileVisitResult/TERMINATE)
          stop
          (or (#{FileVisitResult/TERMINATE} (expect-instance FileVisitResult (.postVisitDirectory visitor path nil)))
              FileVisitResult/CONTINUE)))
      result)))

(defn Files/walkFileTree
  ([start visitor] (Files/walkFileTree start nil Integer/MAX_VALUE visitor))
  ([start options depth visitor]
   (check-depth depth)
   (visit-tree visitor start (boolean (seq options)) depth nil)
   start))

(defn Files/find [start depth wanted? options]
  (check-depth depth)
  (let [inspect (fn [[path depth above]] (inspect-entry path (boolean (seq options)) depth above))
        waiting (k/array [start depth nil])]
    (some-> (inspect (k/aget waiting 0)) :failure throw)
    (pull->stream ObjectPipeline
                  (fn []
                    (if-let [[path depth above :as step] (k/apop waiting)]
                      (let [{:keys [attributes entries failure]} (inspect step)]
                        (when failure
                          (throw (UncheckedIOException. failure)))
                        (run! (fn [entry] (k/apush waiting [entry (dec depth) (cons (.fileKey attributes) above)]))
                              (reverse entries))
                        (if (wanted? path attributes) path (recur)))
                      drained)))))

(defn Files/walk
  ([start options] (Files/walk start Integer/MAX_VALUE options))
  ([start depth options] (Files/find start depth (fn [_ _] true) options)))
