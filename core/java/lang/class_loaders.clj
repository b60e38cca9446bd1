;; Class loaders, which here find only resources.
(ns clojure.core)

;; A subclass supplies findResources, which gives a sequence of URLs.
(defclass java.lang.ClassLoader [parent] []
  (getParent [_] parent)
  (findResources [_ _name] nil)
  (allResources [this name] (concat (when parent (.allResources parent name)) (lazy-seq (.findResources this name))))
  (getResource [this name] (first (.allResources this (as-string name))))
  (getResources [this name] (Collections/enumeration (vec (.allResources this (as-string name)))))
  (getResourceAsStream [this name] (some-> (.getResource this name) .openStream)))

(defn- resource-under
  "The URL of a resource in a folder or a jar, or nil. As on the JVM, a name never leads out of its root."
  [root name]
  (let [path (file-url-path (.getPath root))
        quoted (subs (.toASCIIString (URI. nil nil (k/concat "/-/" name) nil)) 3)]
    (cond
      (or (k/prefix? "/" name) (k/prefix? "../" (k/concat (without-dot-segments name) "/"))) nil
      (k/suffix? "/" path) (when (.exists (File. path name)) (URL. root (k/concat "./" quoted)))
      (and (.isFile (File. path)) (.getEntry (shared-jar path) name)) (URL. (str "jar:" root "!/" quoted)))))

(defn- resources-under [roots name]
  (keep (fn [root] (resource-under root name)) (apply list roots)))

(defclass java.net.URLClassLoader [roots] [ClassLoader Closeable]
  (getURLs [_] (into-array URL roots))
  (findResources [_ name] (resources-under roots name))
  (close [_] nil))

(defn URLClassLoader/new
  ([roots] (URLClassLoader/new roots search-path-loader))
  ([roots parent]
   (when-not (every? (fn [root] (k/= "file" (.getProtocol root))) roots)
     (unavailable "A class loader for a URL that is no file"))
   (k/make URLClassLoader parent (vec roots))))

(defclass jolt.SearchPathLoader [] [ClassLoader]
  (findResources [_ name]
    (let [paths (remove empty? (array-seq (k/split-text "\n" (k/resource-roots name)) 0))]
      (resources-under (map (fn [path] (.toURL (.toURI (File. path)))) paths) name))))

(def ^:private search-path-loader (k/make SearchPathLoader (k/make ClassLoader nil)))

(defn ClassLoader/getSystemClassLoader [] search-path-loader)
(defn ClassLoader/getPlatformClassLoader [] (.getParent search-path-loader))
(defn ClassLoader/getSystemResource [name] (.getResource search-path-loader name))
(defn ClassLoader/getSystemResourceAsStream [name] (.getResourceAsStream search-path-loader name))

(def ^:private context-loaders (k/weak-table))

(extend-class Thread
  (getContextClassLoader [this] (or (k/table-get context-loaders this) search-path-loader))
  (setContextClassLoader [this loader]
    (k/table-put context-loaders this loader)
    nil))

(defn RT/baseLoader []
  (.getContextClassLoader (Thread/currentThread)))
