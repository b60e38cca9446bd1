;; The exceptions of java.nio.file.
(ns clojure.core)

(defclass java.nio.file.FileSystemException [file other reason] [IOException]
  (getFile [_] file)
  (getOtherFile [_] other)
  (getReason [_] reason))

(defn FileSystemException/construct
  ([type file] (FileSystemException/construct type file nil nil))
  ([type file other reason]
   (let [message (if (or file other) (str file (when other " -> ") other (when reason ": ") reason) reason)]
     (k/make type message nil nil nil file other reason))))

(defclass java.nio.file.AccessDeniedException [] [FileSystemException])
(defclass java.nio.file.AtomicMoveNotSupportedException [] [FileSystemException])
(defclass java.nio.file.DirectoryNotEmptyException [] [FileSystemException])
(defclass java.nio.file.FileAlreadyExistsException [] [FileSystemException])
(defclass java.nio.file.FileSystemLoopException [] [FileSystemException])
(defclass java.nio.file.NoSuchFileException [] [FileSystemException])
(defclass java.nio.file.NotDirectoryException [] [FileSystemException])
(defclass java.nio.file.NotLinkException [] [FileSystemException])

(defn- path-exception
  "The exception for the latest failure of a primitive."
  [path other]
  (let [file (.toString path)
        other (when other (.toString other))]
    (case (k/failure-reason)
      "No such file or directory" (NoSuchFileException. file other nil)
      "Permission denied" (AccessDeniedException. file other nil)
      "File exists" (FileAlreadyExistsException. file other nil)
      "Directory not empty" (DirectoryNotEmptyException. file)
      (FileSystemException. file other (k/failure-reason)))))

(defn- path-failure
  ([path] (path-failure path nil))
  ([path other] (throw (path-exception path other))))

(defn- failed-for? [reason]
  (k/= (k/failure-reason) reason))
