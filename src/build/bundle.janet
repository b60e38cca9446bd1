# Lets Janet import the files in `sources` as if they were on disk. A native module is there as its environment.

(defn find-bundled [path]
  (def folder (if (string/has-prefix? "." path) ":cur:" installed-folder))
  (find |(in sources $)
        (map |(string (module/expand-path path (string folder "/:all:" $)))
             [".janet" "/init.janet" "" ".jimage" ".native"])))

# Gives the text's forms one at a time, since a file may stop its own loading part of the way.
(defn form-reader [text]
  (def parser (parser/new))
  (var index 0)
  (fn [env source]
    (while (and (<= index (length text)) (not (parser/has-more parser)))
      (def end (min (+ index 1024) (length text)))
      (if (< index end) (parser/consume parser (string/slice text index end)) (parser/eof parser))
      (set index (max end (+ index 1)))
      (when (def problem (parser/error parser))
        (errorf "%s:%d: %s" source (first (parser/where parser)) problem)))
    (unless (parser/has-more parser) (put env :exit true))
    (parser/produce parser)))

(defn load-bundled [path env & options]
  (def text (in sources path))
  (put env :jolt/text text)
  # dofile wants a file even when it is given a reader, and leaves it alone.
  (dofile stdin :env env :source path :read (form-reader text) ;options))

(defn install-bundle []
  (def load-file (in module/loaders :source))
  (array/insert module/paths 0 [find-bundled :source])
  (put module/loaders :source
       (fn [path options]
         (def content (in sources path))
         (cond
           (= nil content) (load-file path options)
           (table? content) content
           (string/has-suffix? ".jimage" path) (load-image content)
           (load-bundled path (make-env) ;options)))))
